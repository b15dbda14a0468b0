"""Saved runs, reopened: any channel against any other, one run over another."""

from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import ipywidgets

from rocketlab.analysis import records
from rocketlab.analysis.records import Record
from rocketlab.errors import BadInput
from rocketlab.flight.channels import channel
from rocketlab.flight.result import Flight
from rocketlab.ui import theme
from rocketlab.ui.charts import Sketch
from rocketlab.ui.knobs import Choice
from rocketlab.ui.lab import Lab
from rocketlab.ui.marks import Dots, Line, Mark, Text
from rocketlab.ui.table import Table
from rocketlab.ui.traits import update
from rocketlab.ui.view import Shot

COMPARED = (
    "outcome",
    "apogee_m",
    "time_to_apogee_s",
    "max_speed_m_s",
    "range_m",
    "flight_time_s",
    "landing_speed_m_s",
    "margin_cal",
)


class Explorer(Sketch):
    """Its axes are the channels that the lab's knobs `x` and `y` name."""

    def __init__(self, *, title: str = "Explorer") -> None:
        super().__init__(self._lines, "time_s", "altitude_m", title=title, at_cursor=self._cursors)

    def _flights(self, shot: Shot) -> Iterator[tuple[str, Flight, str, str]]:
        for (label, flight), style in zip(shot.flights.items(), theme.SERIES, strict=False):
            if {shot.settings["x"], shot.settings["y"]} <= set(flight.channels):
                yield label, flight, *style

    def _lines(self, shot: Shot) -> Iterator[Mark]:
        x, y = shot.settings["x"], shot.settings["y"]
        for place, (label, flight, colour, dash) in enumerate(self._flights(shot)):
            yield Line(flight[x], flight[y], label=label, colour=colour, dash=dash)
            if not place:
                events = [
                    event
                    for event in flight.events
                    if event.name in ("burnout", "apogee", "deployment", "staging")
                ]
                xs, ys = [event[x] for event in events], [event[y] for event in events]
                yield Dots(xs, ys, colour=theme.INK, size=6, shape="diamond")
                yield Text(xs, ys, [event.name for event in events], offset=(7, 8), size=11)

    def _cursors(self, shot: Shot, time: float) -> Iterator[Mark]:
        for _, flight, colour, _ in self._flights(shot):
            yield Dots(
                *(flight.at(time)[shot.settings[axis]] for axis in "xy"), colour=colour, size=10
            )

    def frame(self, shot: Shot, afresh: bool) -> None:
        names = shot.settings["x"], shot.settings["y"]
        afresh, (self.x.name, self.y.name) = afresh or names != (self.x.name, self.y.name), names
        super().frame(shot, afresh)

    def show(self, shot: Shot) -> None:
        if (shot.settings["x"], shot.settings["y"]) != (self.x.name, self.y.name):
            self.frame(shot, afresh=True)
        super().show(shot)


def _label(record: Record) -> str:
    return f"{record.manifest.title if record.manifest else 'DAMAGED'} · {record.name[:6]}"


class _RunKnob(Choice):
    """The menu of runs, with a button that deletes one on a second press."""

    def __init__(self, found: list[Record], folder: Path | str | None) -> None:
        super().__init__({_label(record): record.name for record in found}, label="Run")
        self._folder = folder
        self.delete = ipywidgets.Button(description="Delete this run")
        self.delete.on_click(lambda _: self._pressed())

    def build(self, name: str, start: Any, changed: Any) -> None:
        super().build(name, start, changed)
        self.menu, self._changed = self.widget, changed
        self.menu.observe(lambda _: update(self.delete, description="Delete this run"), "value")
        self.widget = ipywidgets.VBox([self.menu, self.delete], layout={"grid_gap": "4px"})

    @property
    def value(self) -> Any:
        return self.menu.value

    @value.setter
    def value(self, value: Any) -> None:
        self.menu.value = value if value in self.options.values() else self.menu.value

    def _pressed(self) -> None:
        if self.delete.description == "Delete this run":
            self.delete.description = "Press again to delete it"
            return
        try:
            records.delete(self.value or "", self._folder)
        except BadInput as error:
            self.delete.description = str(error)
            return
        self.options = {label: name for label, name in self.options.items() if name != self.value}
        self.menu.options, self.menu.index = list(self.options.items()), 0 if self.options else None
        self.delete.description = "Delete this run"
        self._changed()


def _side_by_side(shot: Shot) -> list[list[str]]:
    flights = shot.flights.values()
    keys = [key for key in COMPARED if any(key in flight.summary for flight in flights)]
    rows = [
        [channel(key).label, *(channel(key).format(flight.summary.get(key)) for flight in flights)]
        for key in keys
    ]
    return [["", *shot.flights], *rows, ["Seed", *(str(flight.seed) for flight in flights)]]


def run_browser(folder: Path | str | None = None, name: str = "browser") -> Lab:
    """The runs that are saved now. The one on show is `browser.flight`."""
    found = records.runs(folder)
    if not any(record.manifest for record in found):
        raise BadInput("There are no saved runs to browse. rl.records.save(flight) makes one.")
    channels = dict.fromkeys(
        key for record in found if record.manifest for key in record.manifest.channels
    )
    axes = {
        f"{channel(key).label} ({channel(key).unit})".removesuffix(" ()"): key for key in channels
    }

    @lru_cache(maxsize=4)
    def opened(record: str) -> tuple[str, Flight]:
        kept = records.find(record, folder)
        return _label(kept), kept.flight

    def show(
        run: str | None, beside: str = "", x: str = "time_s", y: str = list(channels)[-1]
    ) -> dict[str, Flight]:
        if run is None:
            raise BadInput("There are no saved runs left.")
        return dict(opened(record) for record in (run, beside) if record)

    return Lab(
        partial(show, y="altitude_m") if "altitude_m" in channels else show,
        title="Saved runs",
        name=name,
        run=_RunKnob(found, folder),
        beside=Choice(
            {"nothing": ""} | {_label(record): record.name for record in found if record.manifest},
            label="Compare with",
        ),
        x=Choice(axes, label="Across"),
        y=Choice(axes, label="Up"),
        views=[[Explorer(), Table(_side_by_side, title="Side by side")]],
        presets={"Path": {"x": "range_m", "y": "altitude_m"}}
        if {"range_m", "altitude_m"} <= set(channels)
        else {},
        readouts=[
            "time_s",
            lambda shot, time: {
                channel(key).label: channel(key).format(shot.flight.at(time).get(key))
                for key in (shot.settings["x"], shot.settings["y"])
                if key != "time_s"
            },
        ],
    )
