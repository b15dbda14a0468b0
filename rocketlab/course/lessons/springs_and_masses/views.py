"""Lesson 16's pictures: a spring's stretch, and the frame as built."""

from collections.abc import Iterator

import numpy as np

import rocketlab as rl
from rocketlab.ui import Axis, Chart, Dots, Line, Mark, Shot, Sketch, Text
from rocketlab.ui.charts.series import Curve, joined, series_lines
from rocketlab.ui.page import theme

from .flights import MILLI, RING_FOR, SETTLE_WITHIN


def _stretch(flight: rl.Flight) -> Curve:
    return flight["time_s"] / MILLI, flight["stretch_m"] / MILLI


def _zigzag(shot: Shot) -> list[Mark]:
    ticks = Dots(*_stretch(shot.flight), size=5, label="Ticks")
    return [*series_lines(shot.flights, _stretch, width=1.5), ticks]


def _this_tick(shot: Shot, time: float) -> Iterator[Mark]:
    stretch = shot.flight.at(time)["stretch_m"]
    yield Dots(time / MILLI, stretch / MILLI, colour=theme.INK, size=10)


def stretch_chart() -> Sketch:
    x, y = Axis("time", (0, RING_FOR / MILLI), "Time (ms)"), Axis("stretch_mm", (-20, 20))
    return Sketch(_zigzag, x, y, title="200 kg on one link", at_cursor=_this_tick)


def _blueprint(shot: Shot) -> Iterator[Mark]:
    """The frame as built, seen from the south and a little above."""
    lander = shot.flight.craft
    page = np.array([(node.x + 0.4 * node.y, node.z + 0.3 * node.y) for node in lander.nodes])
    links = joined(page[[link.a, link.b]].T for link in lander.links)
    yield Line(*links, colour=theme.GREY, width=1.2)
    yield Dots(*page.T, colour=theme.RED, size=9)
    labels = [f"{n} {node.name}" if node.z else str(n) for n, node in enumerate(lander.nodes)]
    yield Text(page[:, 0], page[:, 1], labels, offset=(8, 0))


def workshop_charts() -> list[Sketch]:
    x, y = Axis(None, (-12, 16)), Axis(None, (-4, 34))
    numbers = Sketch(_blueprint, x, y, title="Node numbers", equal=True)
    return [numbers, Chart("time_s", Axis("tilt_deg", (0, 100)))]


def leg_charts() -> tuple[Chart, Chart]:
    def breaking_point(shot: Shot) -> Iterator[Mark]:
        limit, span = shot.flight.craft.breaking_force, [0, SETTLE_WITHIN]
        yield Line(span, limit, colour=theme.RED, dash="dashed", width=1.5, label="A link snaps")

    times = Axis("time_s", (0, SETTLE_WITHIN))
    feet = Chart(times, Axis("clearance_m", (-4, 32)), title="Height of the feet")
    return feet, Chart(times, Axis("link_force_n", (0, 1.6e6)), extras=breaking_point)
