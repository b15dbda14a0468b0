"""Black boxes, opened: any column against any other, with the events, one flight over another."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from rocketlab.control.ascent.autopilot import Autopilot
from rocketlab.errors import BadInput
from rocketlab.flight.channels import channel, spoken
from rocketlab.flight.result import Dropped, Event, Flight
from rocketlab.flight.simulation import fly
from rocketlab.formats.black_box.file import BlackBox
from rocketlab.kernels.jit import Array
from rocketlab.models.launcher.vehicle import Vehicle
from rocketlab.models.world import World
from rocketlab.ui.black_box_viewer.knobs import BoxMenu, Column, Overlay, Stretch, as_box
from rocketlab.ui.charts.charts import Sketch
from rocketlab.ui.charts.marks import Dots, Line, Mark, Text
from rocketlab.ui.charts.table import Table
from rocketlab.ui.lab.lab import Lab
from rocketlab.ui.lab.view import Shot
from rocketlab.ui.page import theme

PRESETS = {
    "Height": {"y": "altitude_m", "also": "sensed_altitude_m"},
    "Speed": {"y": "speed_m_s", "also": "sensed_speed_m_s"},
    "Thrust": {"y": "thrust_n"},
    "Fuel": {"y": "fuel_kg"},
    "Attitude": {"y": "pitch_deg", "also": "gimbal_deg"},
    "Path": {"x": "range_m", "y": "altitude_m"},
}
MOST_LISTED = 500  # events


def flight_of(box: BlackBox, start: float = -math.inf, end: float = math.inf) -> Flight:
    """A stretch of a box, as views take it. Its craft is the box."""
    rows = box.rows[(start <= box["time_s"]) & (box["time_s"] <= end)]
    events = tuple(
        Event(*note[:3], dict(zip(box.channels, box.rows[note.row].tolist(), strict=True)))
        for note in box.events
        if start <= note.time_s <= end
    )
    told: dict[str, Any] = {key: box.about.get(key, "") for key in ("outcome", "story")}
    unknown: dict[str, Any] = {"method": None, "dt": 0.0, "until": None, "seed": 0, "hooks": ()}
    rest: dict[str, Any] = {"summary": {}, "dropped": Dropped({}), "craft": box, "world": World()}
    return Flight(box.channels, rows, events, **told, **unknown, **rest)


def _columns(shot: Shot) -> list[str]:
    """Those to draw upward. They share an axis, so they must share a unit."""
    y, also = shot.settings["y"], shot.settings["also"]
    return [y, also] if also and also != y and channel(also).unit == channel(y).unit else [y]


def _series(shot: Shot) -> list[tuple[str, Flight, str]]:
    columns = _columns(shot)

    def words(label: str, name: str) -> str:
        parts = [label * (len(shot.flights) > 1), channel(name).label * (len(columns) > 1)]
        return ": ".join(filter(None, parts)) or label

    return [
        (words(label, name), flight, name)
        for label, flight in shot.flights.items()
        for name in columns
        if {shot.settings["x"], name} <= set(flight.channels)
    ]


class _Plot(Sketch):
    """Its axes are the columns that the knobs name, framed afresh for every choice."""

    def __init__(self, title: str) -> None:
        super().__init__(self._marks, "time_s", "altitude_m", title=title, at_cursor=self._cursors)
        self._framed: Shot | None = None

    def _curves(self, shot: Shot) -> list[tuple[str, Flight, Array]]:
        return [(label, flight, flight[name]) for label, flight, name in _series(shot)]

    def _nothing(self) -> str:
        return "These columns were not recorded."

    def _y_label(self, shot: Shot) -> str:
        return ", ".join(channel(name).label for name in _columns(shot))

    def _marks(self, shot: Shot) -> Iterator[Mark]:
        curves, x = self._curves(shot), shot.settings["x"]
        for (label, flight, y), (colour, dash) in zip(curves, theme.SERIES, strict=False):
            yield Line(flight[x], y, label=label, colour=colour, dash=dash)
        if not any(np.isfinite(flight[x] + y).any() for _, flight, y in curves):
            yield Text(0.5, 0.5, self._nothing(), align="middle")
            yield Dots([0, 1], [0, 1], opacity=0)
            return
        marked: list[Flight] = []
        for (_, flight, y), (colour, _) in zip(curves, theme.SERIES, strict=False):
            if flight not in marked:
                yield from _event_marks(flight, x, y, colour if marked else None)
                marked.append(flight)

    def _cursors(self, shot: Shot, time: float) -> Iterator[Mark]:
        for (_, flight, y), (colour, _) in zip(self._curves(shot), theme.SERIES, strict=False):
            row = min(int(np.searchsorted(flight["time_s"], time)), len(y) - 1)
            yield Dots(flight[shot.settings["x"]][row], y[row], colour=colour, size=10)

    def frame(self, shot: Shot, afresh: bool) -> None:
        self.x.name, self.y.name = shot.settings["x"], shot.settings["y"]
        self.y.label, self._framed = self._y_label(shot), shot
        super().frame(shot, afresh=True)

    def show(self, shot: Shot) -> None:
        if shot is not self._framed:
            self.frame(shot, afresh=True)
        super().show(shot)


class _Difference(_Plot):
    """One flight less the other at the same time; or, with one flight, one column less the other."""

    def _curves(self, shot: Shot) -> list[tuple[str, Flight, Array]]:
        series = _series(shot)
        if len(shot.flights) > 1:
            series = [one for one in series if one[2] == shot.settings["y"]]
        if len(series) < 2:
            return []
        (label, flight, name), (other_label, other, other_name) = series[:2]
        less = other[other_name]
        if other is not flight:
            less = _at_the_same_moments(flight["time_s"], other["time_s"], less)
        with np.errstate(invalid="ignore"):
            return [(f"{label} − {other_label}", flight, flight[name] - less)]

    def _nothing(self) -> str:
        return "Overlay a second flight, or add a second column."

    def _y_label(self, shot: Shot) -> str:
        return "Difference"


def _at_the_same_moments(times: Array, other_times: Array, values: Array) -> Array:
    """A time comes twice at an event: a row from before it is matched with one from before."""
    result = np.interp(times, other_times, values, math.nan, math.nan)
    first = np.searchsorted(other_times, times).clip(max=len(values) - 1)
    is_before = np.append(np.diff(times) == 0, False) & (other_times[first] == times)
    return np.where(is_before, values[first], result)


def _event_marks(flight: Flight, x: str, y: Array, overlay_colour: str | None) -> Iterator[Mark]:
    """Every event gets a mark. Those close together share a label; an overlay's go without."""
    points = [
        (event[x], y[np.searchsorted(flight["time_s"], event.time_s)], event.name)
        for event in flight.events[:MOST_LISTED]
    ]
    points = [point for point in points if math.isfinite(point[0] + point[1])]
    if not points:
        return
    spots = np.array([point[:2] for point in points]).T
    if overlay_colour:
        yield Dots(
            *spots, colour=overlay_colour, size=6, shape="square", label="The overlay's events"
        )
        return
    yield Dots(*spots, colour=theme.INK, size=6, shape="diamond")
    xs, ys = flight[x][np.isfinite(flight[x])], y[np.isfinite(y)]
    width, height = np.ptp(xs) / 4, np.ptp(ys) / 14
    places: dict[tuple[float, float], list[str]] = {}
    for across, up, name in points:
        near = [p for p in places if abs(p[0] - across) <= width and abs(p[1] - up) <= height]
        if not near:
            places[across, up] = [name]
        elif abs(near[0][0] - across) <= width / 16:
            places[near[0]].append(name)
    for is_right in (False, True):
        side = {p: n for p, n in places.items() if (p[0] > xs.min() + 3.2 * width) == is_right}
        labels = [", ".join(list(dict.fromkeys(names))[:2]) for names in side.values()]
        text = Text([p[0] for p in side], [p[1] for p in side], labels, offset=(7, 9), size=11)
        yield replace(text, align="end", offset=(-7, 9)) if is_right else text


def _event_rows(shot: Shot) -> list[list[str]]:
    events = [(event, label) for label, flight in shot.flights.items() for event in flight.events]
    events.sort(key=lambda pair: pair[0].time_s)
    rows = [[e.name, spoken(e.time_s, "s"), label, e.detail] for e, label in events[:MOST_LISTED]]
    return [["Event", "Time", "Flight", "Detail"], *rows]


def _readouts(shot: Shot, time: float) -> dict[str, str]:
    x, first = shot.settings["x"], shot.flight
    across = {channel(x).label: channel(x).format(first.at(time).get(x))}
    return across | {
        label if len(_series(shot)) > 1 else channel(name).label: channel(name).format(
            flight.at(time)[name] if time <= flight["time_s"][-1] else None
        )
        for label, flight, name in _series(shot)
    }


def _story(shot: Shot) -> str:
    settings = shot.settings
    told = [
        f"{label}: {flight.story or f'{len(flight.rows):,} samples.'}"
        for label, flight in shot.flights.items()
    ]
    for label, flight in shot.flights.items():
        lacking = [name for name in (settings["x"], *_columns(shot)) if name not in flight.channels]
        told += [f"{label} has no {' or '.join(lacking)}."] if lacking else []
    if settings["overlay"] and len(shot.flights) == 1:
        told.append("The overlay recorded nothing in this stretch.")
    if settings["also"] not in ("", *_columns(shot)):
        told.append(f"{channel(settings['also']).label} is in another unit, so it is not drawn.")
    return " ".join(told)


class _Viewer(Lab):
    def preset(self, label: str) -> None:
        """A preset chooses columns, and keeps the files that are open."""
        with self.guard.lock:
            usual = self.defaults
            self.defaults = usual | {key: self.settings[key] for key in ("box", "overlay")}
            try:
                super().preset(label)
            finally:
                self.defaults = usual


def black_box_viewer(
    box: Any = None,
    overlay: Any = None,
    *,
    others: Mapping[str, Any] | None = None,
    title: str = "Black box",
    name: str = "viewer",
) -> Lab:
    """Each of `box`, `overlay` and the `others` in the menu is a path, a BlackBox or a Flight."""
    if box is None:
        box = replace(as_box(fly(Vehicle.preset("trainer"), Autopilot())), name="Example")
    boxes: dict[str, BlackBox] = {}
    recipes: dict[str, str] = {}
    for label, source in [("", box), ("", overlay), *(others or {}).items()]:
        if source is not None:
            opened = as_box(source)
            label = label or opened.name
            while label in boxes:
                label += "′"
            boxes[label] = opened
            recipes[label] = repr(str(source) if isinstance(source, str | Path) else label)
    library, (first, *rest) = BoxMenu(boxes, recipes), boxes.values()
    usual_overlay = None if overlay is None else rest[0]
    usual_y = "altitude_m" if "altitude_m" in first.channels else first.channels[1]

    def look(
        box: BlackBox = first,
        overlay: BlackBox | None = usual_overlay,
        x: str = "time_s",
        y: str = usual_y,
        also: str = "",
        between: Any = (None, None),
    ) -> dict[str, Flight]:
        start, end = stretch.checked(between)
        limits = -math.inf if start is None else start, math.inf if end is None else end
        labels = {id(item): label.removesuffix(" (yours)") for label, item in library.boxes.items()}
        flights: dict[str, Flight] = {}
        for shown in filter(None, (box, overlay)):
            flight, label = flight_of(shown, *limits), labels.get(id(shown), shown.name)
            if len(flight.rows):
                flights[label + "′" * (label in flights)] = flight
            elif shown is box:
                times = " to ".join(spoken(time, "s") for time in box["time_s"][[0, -1]])
                raise BadInput(f"Nothing was recorded in that stretch. {label} runs from {times}.")
        return flights

    stretch = Stretch()
    presets = {
        label: {key: v for key, v in columns.items() if v in first.channels}
        for label, columns in PRESETS.items()
        if {columns.get("x", "time_s"), columns["y"]} <= set(first.channels)
    }
    return _Viewer(
        look,
        title=title,
        name=name,
        box=library,
        overlay=Overlay(library, "Overlay"),
        x=Column(library, "Across"),
        y=Column(library, "Up"),
        also=Column(library, "And also", optional=True),
        between=stretch,
        views=[[_Plot("Chart"), _Difference("Difference"), Table(_event_rows, title="Events")]],
        presets=presets,
        readouts=[_readouts],
        story=_story,
        view_height=370,
    )
