"""Newton's cannon at the north pole, and flat drawings of the plane that it fires in."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.kernels.jit import Array
from rocketlab.models.orbit import compass
from rocketlab.ui import Arrows, Dots, Line, Mark, Shape, Shot, Sketch, Text
from rocketlab.ui.charts.charts import Draw
from rocketlab.ui.page import theme
from rocketlab.ui.scenes.globe import path_of

LONGITUDE = 20.0  # turns Africa and Europe towards the camera
ACROSS, _, UP = compass(90, LONGITUDE)
CIRCLE = np.exp(1j * np.linspace(0, math.tau, 97))
FARTHEST = 60 * rl.EARTH.radius
ARROW_SPEED, ARROW_GRAVITY = 170.0, 0.25  # m/s and m/s² to a pixel


def loaded(altitude: float, speed: float, pitch_deg: float = 0.0) -> rl.Orbit:
    return rl.Orbit.from_launch(
        altitude, speed, pitch_deg, latitude_deg=90, longitude_deg=LONGITUDE
    )


def flat(vectors: Any) -> tuple[Array, Array]:
    """Across and up, with the cannon at the top firing to the right."""
    return np.asarray(vectors) @ ACROSS, np.asarray(vectors) @ UP


def track(flight: rl.Flight) -> tuple[Array, Array]:
    return flat(np.column_stack([flight[f"{axis}_m"] for axis in "xyz"]))


def earth() -> Shape:
    rim = rl.EARTH.radius * CIRCLE
    return Shape(rim.real, rim.imag, colour=theme.SKY, opacity=0.35, edge=theme.GREY)


def mountain(altitude: float) -> Shape:
    """What the cannon stands on. Its foot is sunk, to meet the curve of the ground."""
    foot = math.sqrt(rl.EARTH.radius**2 - altitude**2)
    peak = rl.EARTH.radius + altitude
    return Shape([-altitude, 0, altitude], [foot, peak, foot], colour=theme.GREY)


def rings(*radii: float, colour: str, label: str) -> Line:
    points = np.concatenate([np.append(radius * CIRCLE, math.nan) for radius in radii])
    return Line(points.real, points.imag, colour=colour, label=label, width=1.5, dash="dashed")


def ends(shot: Shot) -> Iterator[Mark]:
    """The whole conic, underground or not, with the Earth's centre marked and the apsides named."""
    orbit = shot.flight.craft
    x, z = flat(orbit.path(181, FARTHEST))
    yield Line(x, z, colour=theme.GREY, width=1.5, dash="dashed", label="Whole orbit", framed=False)
    names = ["periapsis", "apoapsis"] if orbit.apoapsis < FARTHEST / 2 else ["periapsis"]
    if orbit.eccentricity < 5e-4:
        names = []
    at = [90, 0][: len(names)]  # the path runs from apoapsis, through periapsis, and back
    x, z = x[at], z[at]
    yield Dots([*x, 0], [*z, 0], colour=theme.INK, size=6, shape="diamond", framed=False)
    # Names sit outside the curve, by a gap that grows with the picture.
    size = 2 * orbit.semi_major_axis if len(names) == 2 else 30e6
    gap = 0.09 * max(size, 19e6)
    across = gap * np.cos(np.arctan2(z, x))
    yield Text(x + across, z + np.copysign(gap, z), names, align="middle", size=11)


def _arrows(shot: Shot, time: float) -> Iterator[Mark]:
    now = shot.flight.at(time)
    x, z = flat([now[f"{axis}_m"] for axis in "xyz"])
    vx, vz = flat([now[f"v{axis}_m_s"] / ARROW_SPEED for axis in "xyz"])
    pull = -now["gravity_m_s2"] / ARROW_GRAVITY / math.hypot(x, z)
    yield Arrows(x, z, vx, vz, in_pixels=True, colour=theme.VELOCITY, label="Velocity")
    yield Arrows(
        x, z, pull * x, pull * z, in_pixels=True, colour=theme.GRAVITY, width=3.5, label="Gravity"
    )


def diagram(extras: Draw, *, title: str, reach: tuple[float, float] = (-9e6, 10e6)) -> Sketch:
    """The flight round a see-through Earth. `reach` is the usual range of the upward axis."""

    def draw(shot: Shot) -> Iterator[Mark]:
        yield earth()
        yield mountain(shot.flight["altitude_m"][0])
        yield from extras(shot)
        x, z = flat(path_of(shot.flight) * rl.EARTH.radius)
        yield Line(x, z, colour=theme.ORANGE, label="Flown")

    return Sketch(
        draw,
        "across_m",
        "up_m",
        title=title,
        x_range=(-9e6, 9e6),
        y_range=reach,
        equal=True,
        at_cursor=_arrows,
    )
