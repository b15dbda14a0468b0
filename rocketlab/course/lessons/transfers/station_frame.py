"""Lesson 13's station, and a flight as its crew would see it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar

import rocketlab as rl
from rocketlab.analysis.missions import NEAR_ENOUGH, positions_on_circle
from rocketlab.course.lessons.re_entry.views import joined
from rocketlab.kernels.jit import Array
from rocketlab.ui import Arrows, Dots, Line, Mark, Shape, Shot, Sketch, Text
from rocketlab.ui.charts.axes import Range
from rocketlab.ui.page import theme
from rocketlab.ui.space.tracks import state_at

CLOSE_UP = 400.0  # s either side of the closest pass
_BOX = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, complex(math.nan, math.nan)])
# In pixels: the middle, half the width and half the height of the truss, the cabin and two panels.
_PARTS = ((0, 12, 1), (0, 3.5, 4), (-12, 2.5, 9), (12, 2.5, 9))
_ICON = np.concatenate([x + wide * _BOX.real + 1j * tall * _BOX.imag for x, wide, tall in _PARTS])


class StationIcon(Mark):
    """A truss and its solar panels, the same size at any scale."""

    def simplified(self, per_pixel: tuple[float, float]) -> list[Mark]:
        x, y = self.x + _ICON.real * per_pixel[0], self.y + _ICON.imag * per_pixel[1]
        return [Shape(x, y, colour=self.colour, edge=theme.GREY)]


def seen_from(station: rl.Orbit, times: Array, positions: Array) -> Array:
    """Rows: metres ahead of a station, round its circle, and metres above that circle."""
    there, radius = positions_on_circle(station, times), math.hypot(*station.r)
    normal = np.cross(station.r, station.v) / station.angular_momentum
    angle = np.arctan2(np.cross(there, positions) @ normal, (there * positions).sum(axis=1))
    return np.array([radius * np.unwrap(angle), np.linalg.norm(positions, axis=1) - radius])


def path_from(station: rl.Orbit, flight: rl.Flight) -> Array:
    # A burn has hundreds of rows and a coast few, so choose them evenly in time.
    times = flight["time_s"]
    rows = np.unique(np.searchsorted(times, np.linspace(0, times[-1], 400)))
    return seen_from(station, times[rows], flight.rows[rows, 1:4])


def places_from(station: rl.Orbit, flight: rl.Flight, *times: float) -> Array:
    moments = np.minimum(times, flight["time_s"][-1])
    return seen_from(station, moments, np.array([state_at(flight, t).r for t in moments]))


class Pass(NamedTuple):
    time: float
    distance: float


def closest_pass(station: rl.Orbit, flight: rl.Flight) -> Pass:
    """Found between the rows, which on a coast are hundreds of kilometres apart."""
    times = flight["time_s"]
    apart = np.linalg.norm(flight.rows[:, 1:4] - positions_on_circle(station, times), axis=1)
    best = int(apart.argmin())
    found = minimize_scalar(
        lambda time: math.dist(state_at(flight, time).r, station.after(time).r),
        bounds=(times[max(best - 1, 0)], times[min(best + 1, len(times) - 1)]),
        method="bounded",
        options={"xatol": 0.05},
    )
    return min(
        Pass(float(found.x), float(found.fun)),
        Pass(float(times[best]), float(apart[best])),
        key=lambda one: one.distance,
    )


def _burns(station: rl.Orbit, flight: rl.Flight) -> Array:
    times = [burn["time_s"][1] for burn in rl.plan.beside_the_plan(flight)]
    return places_from(station, flight, *times) if times else np.zeros((2, 0))


def station_view(station: rl.Orbit, x_range: Range, y_range: Range) -> Sketch:
    def draw(shot: Shot) -> Iterator[Mark]:
        ghosts = joined(path_from(station, ghost)[:, ::3] for ghost in shot.ghosts)
        label = "Earlier" if shot.ghosts else ""
        yield Line(*ghosts, colour=theme.GHOST, width=1.2, opacity=0.7, framed=False, label=label)
        yield Line(*path_from(station, shot.flight), label=next(iter(shot.flights)) or "You")
        burns = _burns(station, shot.flight)
        yield Dots(*burns, colour=theme.THRUST, shape="diamond", size=8, label="Burn")
        yield StationIcon(0, 0, colour=theme.YELLOW)
        yield Arrows(0, y_range[1] * 0.75, 30, 0, in_pixels=True, colour=theme.GREY)
        words = "both orbit this way"
        yield Text(0, y_range[1] * 0.75, words, align="end", offset=(-5, 0), size=11)

    return Sketch(
        draw,
        "ahead_m",
        "above_m",
        title="From the station",
        x_label="Ahead of the station",
        y_label="Above it",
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

    return Sketch(
        draw,
        "ahead_m",
        "above_m",
        title="Close up",
        x_label="Ahead of the station",
        y_label="Above it",
        x_range=(-4e3, 4e3),
        y_range=(-2.5e3, 2.5e3),
        equal=True,
    )
