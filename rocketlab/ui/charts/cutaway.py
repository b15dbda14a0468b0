"""A launch's orbits round a slice through the Earth."""

from collections.abc import Iterator

import numpy as np

from rocketlab.flight.result import Flight
from rocketlab.kernels.jit import Array
from rocketlab.models.orbit import Orbit
from rocketlab.models.world import EARTH
from rocketlab.ui.charts.axes import Axis
from rocketlab.ui.charts.charts import Sketch
from rocketlab.ui.charts.marks import Dots, Line, Mark, Shape, Text
from rocketlab.ui.lab.view import Shot
from rocketlab.ui.page import theme

RADIUS = EARTH.radius


def coasting_orbit(flight: Flight) -> Orbit | None:
    """The ellipse that the climb left it on, if the climb got that far."""
    coast = flight.event("coast")
    return flight.orbit(coast.time_s) if coast else None


def _upright(top: float, bottom: float) -> tuple[Array, Array]:
    """An orbit round the origin, with its apsides at these altitudes above and below it."""
    top, bottom, angle = RADIUS + top, RADIUS + bottom, np.linspace(0, 2 * np.pi, 121)
    x = np.sqrt(max(top * bottom, 0.0)) * np.sin(angle)
    return x, (top - bottom) / 2 + (top + bottom) / 2 * np.cos(angle)


def _section(shot: Shot) -> Iterator[Mark]:
    yield Shape(*_upright(0, 0), colour=theme.BLUE, opacity=0.2)
    low, high = (shot.flight.summary[key] for key in ("periapsis_m", "apoapsis_m"))
    coasting = coasting_orbit(shot.flight)
    if coasting:
        path = _upright(coasting.apoapsis, coasting.periapsis)
        yield Line(*path, colour=theme.GREY, dash="dashed", width=2, label="Coast", framed=False)
    # A burn beyond circular speed turns the top of the climb into the new periapsis.
    overshot = coasting is not None and high - coasting.apoapsis > coasting.apoapsis - low + 2e3
    top, bottom = (low, high) if overshot else (high, low)
    names = ["periapsis", "apoapsis"] if overshot else ["apoapsis", "periapsis"]
    if np.isfinite(high):
        yield Line(*_upright(top, bottom), colour=theme.ORANGE, width=2, label="Final path")
        places = [RADIUS + top, -RADIUS - bottom]
        yield Dots(0, places, colour=theme.INK, size=7)
        yield Text(0, places[0], names[0], align="middle", offset=(0, 11))
        yield Text(0, places[1], names[1], align="middle", offset=(0, -12))


def cutaway() -> Sketch:
    """The Earth sliced open, since a globe hides the part of an orbit that is underground."""
    axis = Axis(None, (-1.25 * RADIUS, 1.25 * RADIUS))
    return Sketch(_section, axis, axis, title="Cutaway", equal=True)
