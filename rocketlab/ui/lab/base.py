"""What every kind of lab has, the cockpit included."""

import html
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any
from weakref import WeakSet

import ipywidgets

from rocketlab.errors import BadInput, suggestion
from rocketlab.flight.result import Flight
from rocketlab.models import units
from rocketlab.models.model_rocket.rocket import Rocket
from rocketlab.ui.knobs.basic import Knob
from rocketlab.ui.lab import saving
from rocketlab.ui.lab.panels import PanelRow
from rocketlab.ui.lab.report import Report
from rocketlab.ui.lab.screen import Screen
from rocketlab.ui.lab.still import Moment, Still, is_publishing
from rocketlab.ui.lab.view import Settings, Shot, View
from rocketlab.ui.memory.notice import Notice
from rocketlab.ui.memory.settings import SettingsMemory
from rocketlab.ui.page import theme
from rocketlab.ui.page.guard import in_words
from rocketlab.ui.page.updates import batched, update

_ON_THE_PAGE: "WeakSet[BaseLab]" = WeakSet()


def button(label: str, hint: str, action: Callable[[], object]) -> ipywidgets.Button:
    made = ipywidgets.Button(description=label, tooltip=hint)
    made.on_click(lambda _: action())
    return made


def flight_button(label: str, hint: str, action: Callable[[], object]) -> ipywidgets.Button:
    """Its action must make a `new_run`, since the page fades the lab until one arrives."""
    return button(label, hint, action).add_class("rl-flies")


class BaseLab(ABC):
    """Panels of views that show a `shot`, a report beneath them, and a guard round every change.

    Views and the course's tools may rely on this much. A subclass lays out its own `widget`.
    """

    widget: ipywidgets.DOMWidget
    presets: Collection[str]
    always_offers_units = False  # as a model rocket's lab does, whatever this one flies

    def __init__(self, title: str, name: str, panels: PanelRow) -> None:
        self.title, self.name, self.panels = title, name, panels
        self.knobs: dict[str, Knob] = {}
        self.shot: Shot | None = None  # until something has flown
        self.error: BaseException | None = None  # what the last action raised: the lab shows it
        self.lock = threading.RLock()  # cells and widget messages can arrive on different threads
        self._is_busy = False
        self.memory, self.notice = SettingsMemory(title, name), Notice()
        self.report, self.screen = Report(title=title), Screen()
        self.screen.observe(lambda _: self._resized(), "measured")
        self.report.on_msg(lambda _, request, __: self._answer(request))

    @property
    @abstractmethod
    def time(self) -> float:
        """The moment of the flight that is on show."""

    @abstractmethod
    def preset(self, label: str) -> None: ...

    @abstractmethod
    def reset(self) -> None: ...

    @abstractmethod
    def restoring_line(self) -> str:
        """Code that brings back the present settings."""

    @property
    def settings(self) -> Settings:
        return {key: knob.value for key, knob in self.knobs.items()}

    @property
    def flight(self) -> Flight | None:
        """The last flight that flew."""
        return self.shot.flight if self.shot else None

    @property
    def flights(self) -> dict[str, Flight]:
        return self.shot.flights if self.shot else {}

    def knob(self, key: str) -> Knob:
        if key not in self.knobs:
            raise BadInput(f"This lab has no knob {key!r}. {suggestion(key, self.knobs)}")
        return self.knobs[key]

    def drag(self, settings: Mapping[str, object]) -> None:
        """Move knobs as a drag in a view does: to the nearest values that they can take."""
        raise BadInput(f"A {type(self).__name__} has no knobs for a view to move.")

    def redraw(self, afresh: View | None = None) -> None:
        """Draw the same shot again, perhaps with one view framed anew."""
        if afresh:
            self.panels.forget_framing(afresh)
        self.unless_busy(self.draw)

    def draw(self, at_rest: bool = True) -> None:
        if self.shot:
            self.panels.draw(self.shot, self.time, at_rest)

    def follow_cursor(self) -> None:
        """The player has moved to another moment."""
        self.draw(at_rest=False)

    def heading(self, *buttons: ipywidgets.Button) -> ipywidgets.HBox:
        """The title, a button for each preset, these, and Full screen. A notice goes beneath."""
        title = ipywidgets.HTML(html.escape(self.title)).add_class("rl-title")
        presets = [flight_button(p, f"Preset: {p}", partial(self.preset, p)) for p in self.presets]
        row = [title, *presets, *buttons, self.screen, self.notice.widget]
        return ipywidgets.HBox(row).add_class("rl-head")

    def show_notice(self) -> None:
        """Say which saved changes the lab opened with, and which it could not use."""
        self.notice.show(*self._about_saved_changes())

    def _about_saved_changes(self) -> tuple[list[str], list[str]]:
        memory = self.memory
        with units.about_a_model_rocket(self._is_about_a_model_rocket):
            memory.describe(memory.differences)  # only a flight may show which units apply
        return [*memory.differences.values()], [*memory.left_out.values(), memory.file.trouble]

    def _is_about_a_model_rocket(self) -> bool:
        if self.always_offers_units:
            return True
        if self.shot:
            return self.shot.flight.is_a_model_rocket
        return any(isinstance(value, Rocket) for value in self.settings.values())

    def use_units(self, system: str) -> None:
        """Show the labs on the page in "us" or "si" units, and every model rocket from now on."""
        with self.guard():
            units.use_units(system, remember=True)
            self.panels.forget_framing()
            self.drag({})  # it flies again, so that its story is told in them
        for lab in list(_ON_THE_PAGE):
            if lab.report.units not in ("", units.chosen_units()):
                with lab.guard():
                    lab.retell()

    def retell(self) -> None:
        """Show it in other units. It saves nothing, since a newer lab may have taken its place."""
        self.panels.forget_framing()
        self.draw()
        self._show_units()
        self.show_notice()

    def _answer(self, request: dict[str, Any]) -> None:
        """To the buttons at the lab's foot."""
        if request["ask"] == "units":
            self.use_units("si" if self.report.units == "us" else "us")
            return
        reply: dict[str, object] = {"asker": request["asker"]}
        with self.lock, units.about_a_model_rocket(self._is_about_a_model_rocket):
            try:
                about, contents = saving.answer(request, self.panels, self.shot, self.time)
            except Exception as error:
                about, contents = {"problem": in_words(error)}, []
        self.report.send(reply | about, contents)

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Take the lock, send all updates together, and show any error in the report."""
        with self.lock:
            with batched(), units.about_a_model_rocket(self._is_about_a_model_rocket):
                was_busy, self._is_busy = self._is_busy, True
                try:
                    yield
                except (Exception, KeyboardInterrupt) as error:
                    self.error = error
                    blanks = [(label, "—") for label, _ in self.report.readouts]
                    update(self.report, story=in_words(error), readouts=blanks, is_error=True)
                    if isinstance(error, KeyboardInterrupt):  # a cell must still stop
                        raise
                finally:
                    self._is_busy = was_busy
            if self.memory.is_due and not was_busy:  # only now, so that no picture waits for a disk
                with self.guard():
                    self.memory.save()
                    self.show_notice()

    def remember(self) -> None:
        """The settings may have changed."""
        with self.guard():
            self.memory.notice_change()
            self.show_notice()

    def unless_busy(self, action: Callable[..., None], *arguments: object) -> None:
        """Answer a widget's callback, unless it is only the echo of a change of our own."""
        with self.lock:
            if not self._is_busy:
                with self.guard():
                    action(*arguments)

    @contextmanager
    def new_run(self) -> Iterator[None]:
        """Forget any error, and afterwards tell the page that a run is drawn, even if it failed."""
        with self.guard():
            self.error = None
            try:
                with self.guard():
                    yield
            finally:  # after an interrupt too
                update(self.report, runs=self.report.runs + 1)
            self.remember()  # even settings that failed: a script with a mistake is still work
            self._show_units()
            update(self.report, is_error=self.error is not None, restore=self.restoring_line())

    def still(self, telling: bool = False) -> Still:
        """For readers with no kernel. To be `telling`, it may fly for seconds. The lab is unchanged."""
        with self.lock, batched(), units.about_a_model_rocket(self._is_about_a_model_rocket):
            was_busy, self._is_busy, shown = self._is_busy, True, (self.shot, self.time)
            is_posed = False
            try:
                with self.posed(telling) as moment:
                    if is_posed := moment.shot is not shown[0] or moment.time != shown[1]:
                        self.panels.forget_framing()
                        self.panels.draw(moment.shot, moment.time, at_rest=True)
                    return Still.of(self.panels, moment)
            finally:
                if is_posed:
                    self.panels.forget_framing()
                    self.draw()
                self._is_busy = was_busy

    @contextmanager
    def posed(self, telling: bool) -> Iterator[Moment]:
        """The moment for a still. Meanwhile, whatever its views read from the lab agrees with it."""
        assert self.shot is not None
        yield Moment(self.shot, self.time, self.report.story, self.report.grouped_readouts())

    def _show_units(self) -> None:
        if self._is_about_a_model_rocket():
            update(self.report, units=units.chosen_units())
            for knob in self.knobs.values():
                knob.show_units()

    def _resized(self) -> None:
        with self.guard():
            self.panels.resize(self.screen.room)
            self.draw()

    def __repr__(self) -> str:
        """The rounded results, which is what nbval compares."""
        kind = "Lab, with an error" if self.error else "Lab"
        return f"<{kind}: {self.title}\n {self.report.story}\n {self.report.readouts_in_words()}>"

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        _ON_THE_PAGE.add(self)
        bundle = self.widget._repr_mimebundle_(**options) | {"text/plain": repr(self)}
        if self.shot and self.error is None and not theme.IS_PROJECTED:
            bundle |= self.still(telling=is_publishing()).bundle()
        return bundle
