"""Newton's cannon at the north pole, and flat drawings of the plane that it fires in."""

import math

import numpy as np
from numpy.typing import ArrayLike

import rocketlab as rl
from rocketlab.kernels.jit import Array
from rocketlab.models.orbit import compass
from rocketlab.ui import Line, Shape
from rocketlab.ui.page import theme

LONGITUDE = 20.0  # turns Africa and Europe towards the camera
ACROSS, _, UP = compass(90, LONGITUDE)
CIRCLE = np.exp(1j * np.linspace(0, math.tau, 97))


def cannonball(altitude: float, speed: float, pitch_deg: float = 0.0) -> rl.Orbit:
    return rl.Orbit.from_launch(
        altitude, speed, pitch_deg, latitude_deg=90, longitude_deg=LONGITUDE
    )


def flat(vectors: ArrayLike) -> tuple[Array, Array]:
    """Across and up, with the cannon at the top firing to the right."""
    return np.asarray(vectors) @ ACROSS, np.asarray(vectors) @ UP


def track(flight: rl.Flight) -> tuple[Array, Array]:
    return flat(np.column_stack([flight[f"{axis}_m"] for axis in "xyz"]))


def earth() -> Shape:
    rim = rl.EARTH.radius * CIRCLE
    return Shape(rim.real, rim.imag, colour=theme.SKY, opacity=0.35, edge=theme.GREY)


def rings(*radii: float, colour: str, label: str) -> Line:
    points = np.concatenate([np.append(radius * CIRCLE, math.nan) for radius in radii])
    return Line(points.real, points.imag, colour=colour, label=label, width=1.5, dash="dashed")
