"""Lesson 07's ellipse, with its measurements drawn on it."""

import math
from collections.abc import Iterator

import rocketlab as rl
from rocketlab.course.lessons.orbits.views import earth, flat, loaded
from rocketlab.flight.crafts.orbital import in_km
from rocketlab.kernels import kepler
from rocketlab.ui import Arrows, Dots, Lab, Line, Mark, Shot, Sketch, Slider, Text
from rocketlab.ui.page import theme

GAP = 2.5e6  # m between the ellipse and its measurements


def from_apoapsis(a_km: float = 18_000, e: float = 0.55) -> rl.Flight:
    a = 1000 * a_km
    r = a * (1 + e)
    return rl.fly(loaded(r - rl.EARTH.radius, kepler.speed_at(r, a, rl.EARTH.mu)), dt=20)


def _measured(shot: Shot) -> Iterator[Mark]:
    """On its side, to suit the shape of a screen: periapsis is on the left."""
    orbit = shot.flight.craft
    a, e = orbit.semi_major_axis, orbit.eccentricity
    near, middle, far = -a * (1 - e), a * e, a * (1 + e)
    edge = a * math.sqrt(1 - e**2) + GAP
    across, up = flat(orbit.path(121, math.inf))
    yield earth()
    yield Line(up, -across, colour=theme.ORANGE)
    spans = [(middle, far, edge), (0, near, -edge), (0, far, -edge)]
    starts, _, levels = zip(*spans, strict=True)
    guides = [
        point
        for x, z in [(middle, edge), (far, edge), (near, -edge), (0, -edge), (far, -edge)]
        for point in [(x, 0), (x, z), (math.nan, math.nan)]
    ]
    yield Line(*zip(*guides, strict=True), colour=theme.GREY, width=1, dash="dotted")
    lengths = [stop - start for start, stop, _ in spans]
    yield Arrows(starts, levels, lengths, 0, colour=theme.INK, width=1.5)
    yield Dots([near, 0, middle, far], 0, colour=theme.INK, size=6, shape="diamond")
    yield Text(
        [(start + stop) / 2 for start, stop, _ in spans],
        [level + math.copysign(0.8 * GAP, level) for level in levels],
        ["a", "a(1 − e)", "a(1 + e)"],
        align="middle",
        size=13,
    )
    yield Text(near, 0, "periapsis", align="end", offset=(-8, 0))
    yield Text(far, 0, "apoapsis", offset=(8, 0))
    yield Text(0, 0, "focus", align="middle", offset=(0, 14))


def _ball(shot: Shot, time: float) -> Iterator[Mark]:
    now = shot.flight.at(time)
    across, up = flat([now[f"{axis}_m"] for axis in "xyz"])
    yield Dots(up, -across, colour=theme.ORANGE, size=11)


def _story(shot: Shot) -> str:
    orbit = shot.flight.craft
    lap = f"{orbit.period / 60:.1f} min"
    if orbit.periapsis < 0:
        return f"A lap would take {lap}, but periapsis is {in_km(-orbit.periapsis)} underground."
    if not shot.settings["e"]:
        return f"A lap takes {lap}, at a steady {in_km(orbit.apoapsis)} above the ground."
    return (
        f"A lap takes {lap}, between {in_km(orbit.periapsis)} and {in_km(orbit.apoapsis)} "
        "above the ground."
    )


def shape_lab() -> Lab:
    ellipse = Sketch(
        _measured,
        None,
        None,
        title="To scale",
        x_range=(-28e6, 42e6),
        y_range=(-23e6, 23e6),
        equal=True,
        at_cursor=_ball,
    )
    return Lab(
        from_apoapsis,
        title="Measure an ellipse",
        name="shape",
        a_km=Slider(10_000, 20_000, 500, label="Size, a"),
        e=Slider(0, 0.8, 0.01, label="Shape, e", unit=""),
        views=[ellipse],
        presets={"Circle": {"e": 0}, "Too thin": {"e": 0.8}},
        readouts=["altitude_m", "speed_m_s"],
        story=_story,
    )
