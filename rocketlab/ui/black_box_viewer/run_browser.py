"""Saved runs, reopened: any channel against any other, one run over another."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import ipywidgets
import numpy as np

from rocketlab.analysis import records
from rocketlab.analysis.records import Record
from rocketlab.errors import BadInput, choose
from rocketlab.flight.channels import channel
from rocketlab.flight.result import Flight
from rocketlab.ui.charts.charts import Sketch
from rocketlab.ui.charts.marks import Dots, Line, Mark, Text
from rocketlab.ui.charts.table import Table
from rocketlab.ui.knobs.basic import Choice
from rocketlab.ui.knobs.uploads import note
from rocketlab.ui.lab.lab import Lab
from rocketlab.ui.lab.view import Shot
from rocketlab.ui.page import theme
from rocketlab.ui.page.updates import update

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
MARKED = ("burnout", "apogee", "deployment", "staging")
PRESETS = {
    "Height": {"x": "time_s", "y": "altitude_m"},
    "Speed": {"x": "time_s", "y": "speed_m_s"},
    "Range": {"x": "range_m", "y": "altitude_m"},
    "Drag": {"x": "mach", "y": "drag_n"},
}


def _event_marks(flight: Flight, x: str, y: str) -> Iterator[Mark]:
    """Events that would be written over one another share a label."""
    width, height = (float(np.ptp(np.nan_to_num(flight[name]))) for name in (x, y))
    places: dict[tuple[float, float], list[str]] = {}
    for event in flight.events:
        if event.name in MARKED:
            near = (
                place
                for place in places
                if abs(place[0] - event[x]) <= width / 10
                and abs(place[1] - event[y]) <= height / 20
            )
            places.setdefault(next(near, (event[x], event[y])), []).append(event.name)
    xs, ys = [place[0] for place in places], [place[1] for place in places]
    yield Dots(xs, ys, colour=theme.INK, size=6, shape="diamond")
    words = [", ".join(dict.fromkeys(names)) for names in places.values()]
    yield Text(xs, ys, words, offset=(7, 8), size=11)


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
                yield from _event_marks(flight, x, y)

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


def _labels(found: list[Record]) -> dict[str, str]:
    """Words for each run's name, since a hash tells a person nothing. Twins are numbered by age."""
    titles = Counter(record.manifest.title for record in found if record.manifest)
    labels: dict[str, str] = {}
    for record in reversed(found):
        if record.manifest is None:
            words = f"Damaged: {record.name[:6]}"
        else:
            words, apogee = record.manifest.title, record.manifest.summary.get("apogee_m")
            if titles[words] > 1 and apogee is not None:
                words += f", {channel('apogee_m').format(apogee)}"
        label, twins = words, 1
        while label in labels.values():
            label = f"{words} ({(twins := twins + 1)})"
        labels[record.name] = label
    return {record.name: labels[record.name] for record in found}


class _RunMenu(Choice):
    """A menu from which runs can go."""

    def build(self, name: str, start: Any, changed: Callable[[], None]) -> None:
        super().build(name, start, changed)
        self.menu = self.widget

    @property
    def value(self) -> Any:
        return self.menu.value

    @value.setter
    def value(self, value: Any) -> None:
        if value in self.options.values():  # Reset may ask for one that has gone
            self.menu.value = value

    def drop(self, run: str) -> None:
        self.options = {label: name for label, name in self.options.items() if name != run}
        kept = self.value if self.value != run else next(iter(self.options.values()), None)
        self.menu.options, self.menu.value = list(self.options.items()), kept


class _RunKnob(_RunMenu):
    """The run on show: its name and date, and a button that deletes it on a second press."""

    def __init__(
        self,
        found: list[Record],
        labels: dict[str, str],
        folder: Path | str | None,
        beside: _RunMenu,
    ) -> None:
        super().__init__({label: name for name, label in labels.items()}, label="Run")
        self._records = {record.name: record for record in found}
        self._folder, self._beside = folder, beside
        self.message, self.delete = ipywidgets.HTML(), ipywidgets.Button()
        self.delete.on_click(lambda _: self._pressed())

    def build(self, name: str, start: Any, changed: Callable[[], None]) -> None:
        super().build(name, start, changed)
        self._changed = changed
        self.menu.observe(lambda _: self._describe(), "value")
        self.widget = ipywidgets.VBox(
            [self.menu, self.message, self.delete], layout={"grid_gap": "4px", "flex": "none"}
        )
        self._describe()

    def _describe(self) -> None:
        record = self._records.get(self.value)
        told = record.name[:8] if record else ""
        if record and record.manifest:
            told += f", {record.manifest.saved_at.astimezone():%d %b %Y, %H:%M}"
        self.message.value = note(told)
        update(self.delete, description="Delete this run", button_style="", disabled=not record)

    def _pressed(self) -> None:
        if not self.delete.button_style:
            update(self.delete, description="Press again to delete it", button_style="danger")
            return
        run = self.value or ""
        try:
            records.delete(run, self._folder)
        except BadInput as error:
            self._describe()
            self.message.value = note(str(error), is_error=True)
            return
        self._beside.drop(run)
        self.drop(run)
        self._describe()
        self._changed()


class _Browser(Lab):
    def preset(self, label: str) -> None:
        """A preset chooses the axes, and leaves the runs as they are."""
        self.set(**choose("preset", label, self.presets))


def _figures(shot: Shot, time: float) -> dict[str, str]:
    """The run's own, and then the chart's at the cursor. Not every craft has every one."""
    summary, now = shot.flight.summary, shot.flight.at(time)
    return {
        channel(key).label: channel(key).format(summary[key])
        for key in ("apogee_m", "time_to_apogee_s", "max_speed_m_s")
        if key in summary
    } | {
        f"{channel(key).label} at the cursor": channel(key).format(now.get(key))
        for key in (shot.settings["x"], shot.settings["y"])
    }


def _story(shot: Shot) -> str:
    axes = shot.settings["x"], shot.settings["y"]
    lines = []
    for label, flight in shot.flights.items():
        lacking = [channel(key).label for key in axes if key not in flight.channels]
        told = f"not drawn, since it has no channel “{lacking[0]}”." if lacking else flight.story
        lines.append(f"{label}: {told}")
    return "\n".join(lines)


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

    labels = _labels(found)

    @lru_cache(maxsize=4)
    def opened(record: str) -> tuple[str, Flight]:
        return labels[record], records.find(record, folder).flight

    def show(
        run: str | None, beside: str = "", x: str = "time_s", y: str = list(channels)[-1]
    ) -> dict[str, Flight]:
        if run is None:
            raise BadInput("There are no saved runs left.")
        return dict(opened(record) for record in (run, beside) if record)

    others = _RunMenu(
        {"nothing": ""} | {labels[record.name]: record.name for record in found if record.manifest},
        label="Compare with",
    )
    return _Browser(
        partial(show, y="altitude_m") if "altitude_m" in channels else show,
        title="Saved runs",
        name=name,
        run=_RunKnob(found, labels, folder, others),
        beside=others,
        x=Choice(axes, label="Across"),
        y=Choice(axes, label="Up"),
        views=[[Explorer(), Table(_side_by_side, title="Side by side")]],
        presets={
            label: preset for label, preset in PRESETS.items() if {*preset.values()} <= {*channels}
        },
        readouts=[_figures],
        story=_story,
    )
