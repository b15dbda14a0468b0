"""Lesson 20's charts of a rocket's path and lean, and of the brick's spin."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby

import numpy as np

import rocketlab as rl
from rocketlab.kernels.jit import Array
from rocketlab.ui import Chart, Dots, Line, Mark, RocketIcon, Shot, Sketch, Table, Text
from rocketlab.ui.charts.series import Curve, joined, series_lines
from rocketlab.ui.page import theme
from rocketlab.ui.scenes.model_rocket.scene import canopies_at

from .flights import AXES, SPINS

FIRST_SECONDS = 2.5


def lean_deg(moment: rl.Flight | Mapping[str, float]) -> Array:
    """Of the nose from straight up, towards the east: at one moment, or through a whole flight."""
    w, x, y, z = (moment[f"quaternion_{part}"] for part in "wxyz")
    return np.degrees(np.arctan2(2 * (x * z + w * y), w * w + z * z - x * x - y * y))


def _boosters_and_events(shot: Shot) -> Iterator[Mark]:
    flight, boosters = shot.flight, []
    for name in flight.dropped:
        with suppress(rl.BadInput, rl.FlightError):  # not every dropped part can fly alone
            stage = flight.dropped[name]
            parted = max(event.time_s for event in stage.events if event.name == "separation")
            alone = stage["time_s"] >= parted
            boosters.append((stage["x_m"][alone], stage["altitude_m"][alone]))
    label = "Dropped stage" if boosters else ""
    yield Line(*joined(boosters), colour=theme.ORANGE, dash="dashed", width=1.5, label=label)

    # The rarer events claim their places first, and any that would be written over them give way.
    names = ("apogee", "separation", "deployment", "burnout")
    room, shown = 0.07 * flight.peak("altitude_m"), list[rl.Event]()
    for event in (event for name in names for event in flight.events if event.name == name):
        if all(abs(event["altitude_m"] - other["altitude_m"]) > room for other in shown):
            shown.append(event)
    x, z = ([event[channel] for event in shown] for channel in ("x_m", "altitude_m"))
    yield Dots(x, z, colour=theme.INK, size=6, shape="diamond")
    for group, align, across in (
        (("separation", "burnout"), "end", -8),
        (("apogee", "deployment"), "start", 8),
    ):
        side = [event for event in shown if event.name in group]
        x, z = ([event[channel] for event in side] for channel in ("x_m", "altitude_m"))
        words = ["parachute" if event.name == "deployment" else event.name for event in side]
        yield Text(x, z, words, align=align, offset=(across, 5), size=11)


class _PathChart(Chart):
    """Its cursor is a rocket that can lean either way, which the pitch alone cannot tell."""

    def moment_marks(self, shot: Shot, time: float) -> list[Mark]:
        now = shot.flight.at(time)
        lean = 0.0 if canopies_at(shot.flight, time) else lean_deg(now)
        flame = float(now["thrust_n"] > 0)
        return [RocketIcon(now["x_m"], now["altitude_m"], 90 - float(lean), flame, size=26)]


def path_chart(with_events: bool = True) -> Chart:
    return (_PathChart if with_events else Chart)(
        "x_m",
        "altitude_m",
        title="Path",
        x_label="East of the pad",
        x_range=(-200, 500),
        y_range=(0, 850),
        equal=True,
        ghosts=with_events,
        extras=_boosters_and_events if with_events else None,
    )


def lean_chart() -> Sketch:
    def lean(flight: rl.Flight) -> Curve:
        early = flight["time_s"] <= FIRST_SECONDS
        return flight["time_s"][early], np.unwrap(lean_deg(flight)[early], period=360)

    def cursor(shot: Shot, time: float) -> Iterator[Mark]:
        early = shot.flight["time_s"] <= time
        lean = np.unwrap(
            np.append(lean_deg(shot.flight)[early], lean_deg(shot.flight.at(time))), period=360
        )
        yield Dots(time if time <= FIRST_SECONDS else math.nan, lean[-1], size=10)

    return Sketch(
        lambda shot: series_lines(shot.flights, lean),
        "time_s",
        "lean_deg",
        title="Lean",
        y_label="Lean to the east",
        x_range=(0, FIRST_SECONDS),
        y_range=(-20, 5),
        at_cursor=cursor,
    )


def events_table() -> Table:
    def rows(shot: Shot) -> list[list[str]]:
        table = [["Time", "Event", "Height", "Airspeed"]]
        for time, together in groupby(shot.flight.events, lambda event: f"{event.time_s:.1f}\xa0s"):
            events = list(together)
            names = [e.detail if e.name == "deployment" else e.name for e in events]
            height, speed = max(events[-1]["altitude_m"], 0), events[-1]["airspeed_m_s"]
            words = ", ".join(dict.fromkeys(names))
            table.append([time, words, f"{height:,.0f}\xa0m", f"{speed:.0f} m/s"])
        return table

    return Table(rows, title="Events")


def spin_chart() -> Sketch:
    def spins(shot: Shot) -> Iterator[Mark]:
        names = {f"{axis} axis": name for axis, name in zip(AXES, SPINS, strict=True)}
        return series_lines(names, lambda name: (shot.flight["time_s"], shot.flight[name]))

    def cursor(shot: Shot, time: float) -> Iterator[Mark]:
        yield Dots(time, [shot.flight.at(time)[name] for name in SPINS], colour=theme.INK)

    return Sketch(
        spins, "time_s", "spin_deg_s", title="Spin", y_range=(-400, 400), at_cursor=cursor
    )
