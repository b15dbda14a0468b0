"""A flight as the crew of lesson 13's station would see it."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

import rocketlab as rl
from rocketlab.analysis.missions import NEAR_ENOUGH
from rocketlab.kernels.jit import Array
from rocketlab.ui import Arrows, Dots, Line, Mark, Shape, Shot, Sketch, Text
from rocketlab.ui.charts.axes import Range
from rocketlab.ui.charts.series import ghost_line
from rocketlab.ui.page import theme

from .flights import closest_pass, path_from, places_from

CLOSE_UP = 400.0  # s either side of the closest pass
_BOX = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, complex(math.nan, math.nan)])
# In pixels: the middle, half the width and half the height of the truss, the cabin and two panels.
_PARTS = ((0, 12, 1), (0, 3.5, 4), (-12, 2.5, 9), (12, 2.5, 9))
_ICON = np.concatenate([x + wide * _BOX.real + 1j * tall * _BOX.imag for x, wide, tall in _PARTS])

_from_station = partial(
    Sketch, x="ahead_m", y="above_m", x_label="Ahead of the station", y_label="Above it"
)


class StationIcon(Mark):
    """A truss and its solar panels, the same size at any scale."""

    def simplified(self, per_pixel: tuple[float, float]) -> list[Mark]:
        x, y = self.x + _ICON.real * per_pixel[0], self.y + _ICON.imag * per_pixel[1]
        return [Shape(x, y, colour=self.colour, edge=theme.GREY)]


def _burns(station: rl.Orbit, flight: rl.Flight) -> Array:
    times = [burn["time_s"][1] for burn in rl.plan.beside_the_plan(flight)]
    return places_from(station, flight, *times) if times else np.zeros((2, 0))


def station_view(station: rl.Orbit, x_range: Range, y_range: Range) -> Sketch:
    def draw(shot: Shot) -> Iterator[Mark]:
        yield ghost_line(path_from(station, ghost)[:, ::3] for ghost in shot.ghosts)
        yield Line(*path_from(station, shot.flight), label=next(iter(shot.flights)) or "You")
        burns = _burns(station, shot.flight)
        yield Dots(*burns, colour=theme.THRUST, shape="diamond", size=8, label="Burn")
        yield StationIcon(0, 0, colour=theme.YELLOW)
        yield Arrows(0, y_range[1] * 0.75, 30, 0, in_pixels=True, colour=theme.GREY)
        words = "both orbit this way"
        yield Text(0, y_range[1] * 0.75, words, align="end", offset=(-5, 0), size=11)

    return _from_station(
        draw,
        title="From the station",
        x_range=x_range,
        y_range=y_range,
        at_cursor=lambda shot, time: [Dots(*places_from(station, shot.flight, time), size=11)],
    )


def close_up_view(station: rl.Orbit) -> Sketch:
    def draw(shot: Shot) -> Iterator[Mark]:
        flight, nearest = shot.flight, closest_pass(station, shot.flight)
        ring = NEAR_ENOUGH * np.exp(1j * np.linspace(0, math.tau, 49))
        yield Shape(ring.real, ring.imag, colour=theme.GREEN, opacity=0.3, label="Within 1 km")
        yield StationIcon(0, 0, colour=theme.YELLOW)
        times = np.maximum(nearest.time + CLOSE_UP * np.linspace(-1, 1, 25), 0)
        yield Line(*places_from(station, flight, *times), label="You", framed=False)
        there = places_from(station, flight, nearest.time)
        yield Dots(*there, colour=theme.INK, shape="cross", label="Closest")

    return _from_station(
        draw, title="Close up", x_range=(-4e3, 4e3), y_range=(-2.5e3, 2.5e3), equal=True
    )
