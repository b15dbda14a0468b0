"""One Lab for the whole course: a function from keywords to flights, with knobs and views."""

import asyncio
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets
import psutil

from rocketlab.errors import BadInput, choose, suggestion
from rocketlab.flight.result import Flight, Recording
from rocketlab.models.model_rocket.rocket import Rocket
from rocketlab.ui.charts.charts import Chart
from rocketlab.ui.knobs.basic import as_knob
from rocketlab.ui.knobs.leader import Leader
from rocketlab.ui.lab.base import BaseLab, flight_button
from rocketlab.ui.lab.panels import PanelRow, Place
from rocketlab.ui.lab.player import Player, TimeControls
from rocketlab.ui.lab.readouts import WHOLE_FLIGHT, Groups, Readout, Readouts
from rocketlab.ui.lab.still import Moment
from rocketlab.ui.lab.view import Settings, Shot
from rocketlab.ui.page.updates import update
from rocketlab.ui.scenes.globe import Globe
from rocketlab.ui.scenes.model_rocket.scene import RocketScene

AT_REST_AFTER = 0.6  # s without a move


def _by_label(result: object) -> dict[str, Flight]:
    if isinstance(result, Recording):
        result = {"": result}
    elif isinstance(result, list | tuple):
        result = {f"Flight {place}": flight for place, flight in enumerate(result, 1)}
    if isinstance(result, dict) and {isinstance(f, Recording) for f in result.values()} == {True}:
        return result
    raise BadInput(f"A lab's function must return a Flight, or a dict of them, not {result!r:.60}.")


def _return_freed_memory() -> None:
    """The C library would keep about 10 MB of earlier flights. Not every system offers this."""
    if hasattr(psutil, "heap_trim"):
        psutil.heap_trim()


def _usual_views(flight: Recording) -> list[Place]:
    """For a lab that names none: the path, and whatever else is worth seeing against time."""
    worth_seeing = ("altitude_m", "speed_m_s", "dynamic_pressure_pa", "mass_kg")
    names = [name for name in worth_seeing if name in flight.channels] or flight.channels[1:5]
    charts = [Chart("time_s", name) for name in names]
    if "periapsis_m" in flight.channels:
        return [Globe(), charts]
    if isinstance(flight, Flight) and isinstance(flight.craft, Rocket):
        return [RocketScene(), charts]
    if {"range_m", "altitude_m"} <= set(flight.channels):
        return [Chart("range_m", "altitude_m", rocket="pitch_deg" in flight.channels), charts]
    return [charts]


class Lab(BaseLab):
    """`Lab(function, pitch_deg=(0, 90))` gives a slider for each keyword, and shows the flights.

    views: one entry for each place on screen; a list in a place makes tabs. `shares` divides the
        width between the places.
    presets: names for sets of settings. Settings that one leaves out go back to their defaults.
    presets_keep: knobs that a preset leaves as they are.
    resets: for a knob, the others that go back to their defaults when the learner moves it.
    readouts: summary keys, channels (read at the cursor), or functions of (shot) or (shot, time).
    story: a function from the shot to the sentence under the views; by default the flight's own.
    cursor: the time at which the player starts; by default, the end.
    ticks: whether the player steps through the recorded rows one by one.
    still_preset, still_at: a preset and a time for its published still, if it opens on a dull one.
    name: the variable that holds the lab, for the line that restores its settings.

    In a notebook, settings changed by hand come back the next time that its cell is run.

    A subclass may override `rerun`, `fly`, `story_of`, `readouts_of`, `make_player` and `bars`.
    """

    presets: dict[str, Settings]
    most_ghosts = 3
    heading_of_whole = WHOLE_FLIGHT  # over the readouts that do not follow the cursor
    is_live = False  # whether its flight is still under way

    def __init__(
        self,
        function: Callable[..., object],
        /,
        *,
        title: str = "",
        views: Sequence[Place] | None = None,
        shares: Sequence[float] | None = None,
        presets: Mapping[str, Mapping[str, object]] | None = None,
        presets_keep: Sequence[str] = (),
        resets: Mapping[str, Sequence[str]] | None = None,
        readouts: Sequence[Readout] | None = None,
        story: Callable[[Shot], str] | None = None,
        cursor: float | None = None,
        ticks: bool | None = None,
        still_preset: str | None = None,
        still_at: float | None = None,
        name: str = "lab",
        knob_width: int = 205,
        view_height: int = 330,
        **knobs: Any,
    ) -> None:
        super().__init__(title, name, PanelRow(shares, view_height, knob_width))
        self.function = function
        self.presets = {label: dict(values) for label, values in (presets or {}).items()}
        self._views, self._story = views, story
        self._fresh_readouts = partial(Readouts, readouts, self.is_live, self.heading_of_whole)
        self._readouts = self._fresh_readouts()
        self._still_preset = still_preset and self._preset_named(still_preset)
        self._still_at = still_at
        self._presets_keep, self._resets = presets_keep, resets or {}
        self._rest_timer: asyncio.TimerHandle | None = None
        self._rested: Shot | None = None

        self.knobs = {key: as_knob(key, shorthand) for key, shorthand in knobs.items()}
        parameters = inspect.signature(function).parameters
        takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
        for key, knob in self.knobs.items():
            if key not in parameters and not takes_any:
                hint = suggestion(key, parameters)
                raise BadInput(f"The lab's function has no keyword {key!r}. {hint}")
            default = parameters[key].default if key in parameters else inspect.Parameter.empty
            if default is inspect.Parameter.empty:
                default = knobs[key] if isinstance(knobs[key], bool) else None
            knob.build(key, default, partial(self.unless_busy, self._moved, key))
        self.defaults = self.settings
        for values in self.presets.values():
            self._checked(values)
        for key in (*presets_keep, *self._resets, *(k for r in self._resets.values() for k in r)):
            self.knob(key)

        column = ipywidgets.VBox([knob.widget for knob in self.knobs.values()])
        column.layout.width = f"{knob_width}px"
        self.panels.widget.children = [column.add_class("rl-knobs")]
        self.player = self.make_player(ticks, cursor)
        reset = flight_button(
            "↺ Reset", "Back to the start, with no earlier runs or saved changes", self.reset
        )
        rows = [self.heading(reset), self.panels.widget, *self.bars(), self.report]
        self.widget = ipywidgets.VBox(rows).add_class("rl-lab")
        self._open()
        _return_freed_memory()

    @property
    def time(self) -> float:
        return self.player.time

    def set(self, **settings: object) -> None:
        """Move several knobs, and fly once."""
        checked = self._checked(settings)
        for leader in self._leaders:
            checked = leader.with_starts(checked)
        self.rerun(checked)

    def preset(self, label: str) -> None:
        label = self._preset_named(label)
        with self.guard():
            changes = self._changes_in(label)
            self.panels.forget_framing()
            self.rerun(changes)

    def reset(self) -> None:
        with self.guard():
            self._rested = None
            self.panels.forget_framing()
            self.rerun(self.defaults)
            self.memory.forget()
            self.show_notice()

    def drag(self, settings: Mapping[str, object]) -> None:
        self.rerun(self._nearest(settings), at_rest=False)

    def restoring_line(self) -> str:
        settings = ", ".join(f"{key}={knob.pasteable()}" for key, knob in self.knobs.items())
        return f"{self.name}.set({settings})"

    def rerun(self, changes: Settings, at_rest: bool = True) -> None:
        """Put these values on the knobs, fly, and draw. In a drag, the lab is not yet `at_rest`."""
        with self.new_run():
            if self._rest_timer:
                self._rest_timer.cancel()
            for key, value in changes.items():
                self.knobs[key].value = value
            settings = self.settings
            self.shot = shot = Shot(self.fly(settings), settings, self._ghosts(settings))
            if not self.panels:
                self.panels.fill(self._views or _usual_views(shot.flight), self)
            self.player.load(shot.flight)
            if at_rest:
                self._rested = shot
            self.draw(at_rest)
            self.update_report(shot)
            if not at_rest:
                try:
                    loop = asyncio.get_running_loop()
                    self._rest_timer = loop.call_later(AT_REST_AFTER, self._come_to_rest)
                except RuntimeError:  # a script has no event loop, and no drag to wait for
                    self._come_to_rest()

    def fly(self, settings: Settings) -> dict[str, Flight]:
        return _by_label(self.function(**settings))

    def follow_cursor(self) -> None:
        if self.shot and self.error is None:
            super().follow_cursor()
            self.report.show_readouts(self.readouts_of(self.shot))

    def retell(self) -> None:
        if self.shot and self.error is None and not self.is_live:
            # A flight's own story and warnings are in the units of the time when it flew.
            self.shot = replace(self.shot, flights=self.fly(self.shot.settings))
            self.update_report(self.shot)
        super().retell()

    def update_report(self, shot: Shot) -> None:
        update(self.report, story=self.story_of(shot))
        self.report.show_readouts(self.readouts_of(shot))

    def story_of(self, shot: Shot) -> str:
        return self._story(shot) if self._story else shot.flight.story

    def readouts_of(self, shot: Shot) -> Groups:
        """The story goes under the last of their headings."""
        return self._readouts.read(shot, self.time)

    def make_player(self, ticks: bool | None, cursor: float | None) -> TimeControls:
        return Player(self, ticks, cursor)

    def bars(self) -> list[ipywidgets.DOMWidget]:
        """What goes between the views and the report."""
        return [self.player]

    @contextmanager
    def posed(self, telling: bool) -> Iterator[Moment]:
        if not (telling and self.shot and (self._still_preset or self._still_at is not None)):
            with super().posed(telling) as moment:
                yield moment
            return
        shot = self.shot
        if self._still_preset:
            shot = Shot(self.fly(settings := self._still_settings(telling)), settings)
        end = shot.flight.last["time_s"]
        moment = self._moment_of(shot, end if self._still_at is None else min(self._still_at, end))
        lead = f"With the preset “{self._still_preset}”. " if self._still_preset else ""
        yield moment._replace(story=lead + moment.story)

    def _still_settings(self, telling: bool) -> Settings:
        label = self._still_preset if telling else None
        return self.settings | (self._changes_in(label) if label else {})

    def _moment_of(self, shot: Shot, time: float) -> Moment:
        return Moment(shot, time, self.story_of(shot), self._fresh_readouts().read(shot, time))

    def _preset_named(self, label: str) -> str:
        return choose("preset", label, {name: name for name in self.presets})

    def _changes_in(self, label: str) -> Settings:
        usual = {k: value for k, value in self.defaults.items() if k not in self._presets_keep}
        given = self._checked(self.presets[label])
        for leader in self._leaders:
            given = leader.in_preset(label, given)
        return usual | given

    @property
    def _leaders(self) -> list[Leader[Any]]:
        return [knob for knob in self.knobs.values() if isinstance(knob, Leader)]

    def _open(self) -> None:
        with self.guard():
            self.memory.restore(self.knobs)
        self.rerun({})
        if self.shot is None and self.memory.differences:
            # As when it was left: the error, over views and a `flight` that later cells can use.
            saved, differences = self.settings, self.memory.differences
            self.rerun(self.defaults)
            self.rerun(saved)
            self.memory.differences = differences
            self.show_notice()

    def _checked(self, settings: Mapping[str, object]) -> Settings:
        return {key: self.knob(key).checked(value) for key, value in settings.items()}

    def _nearest(self, settings: Mapping[str, object]) -> Settings:
        return {key: self.knob(key).nearest(value) for key, value in settings.items()}

    def _ghosts(self, settings: Settings) -> tuple[Flight, ...]:
        if (before := self._rested) and before.settings != settings:
            return (before.flight, *before.ghosts)[: self.most_ghosts]
        return before.ghosts if before else ()

    def _moved(self, key: str) -> None:
        others = {other: self.defaults[other] for other in self._resets.get(key, ())}
        if isinstance(knob := self.knobs[key], Leader):
            others |= knob.starts_after_move()
        self.rerun(others, at_rest=bool(others))

    def _come_to_rest(self) -> None:
        with self.guard():
            self._rested = self.shot
            self.draw()
        _return_freed_memory()
