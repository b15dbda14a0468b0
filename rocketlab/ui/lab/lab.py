"""One Lab for the whole course: a function from keywords to flights, with knobs and views."""

import asyncio
import base64
import html
import inspect
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import ipywidgets

from rocketlab.errors import BadInput, choose, suggestion
from rocketlab.flight.result import Flight, Recording
from rocketlab.ui.charts import stills
from rocketlab.ui.knobs.basic import as_knob
from rocketlab.ui.lab.panels import Panel, usual_views
from rocketlab.ui.lab.player import Player
from rocketlab.ui.lab.readouts import Readout, read, usual_readouts
from rocketlab.ui.lab.report import Report
from rocketlab.ui.lab.view import Shot, View
from rocketlab.ui.page.guard import in_words, later
from rocketlab.ui.page.updates import batched, update

GHOSTS = 3
AT_REST_AFTER = 0.6  # s without a move
GAP = 10  # px between columns


def _by_label(result: Any) -> dict[str, Any]:
    if isinstance(result, Recording):
        return {"": result}
    if isinstance(result, list | tuple):
        result = {f"Flight {place}": flight for place, flight in enumerate(result, 1)}
    if not (
        isinstance(result, dict)
        and result
        and all(isinstance(f, Recording) for f in result.values())
    ):
        raise BadInput(
            f"A lab's function must return a Flight, or a dict of them, not {result!r:.60}."
        )
    return result


class Lab:
    """`Lab(function, pitch_deg=(0, 90))` gives a slider for each keyword, and shows the flights.

    views: one entry for each place on screen; a list in a place makes tabs. `shares` divides the
        width between the places.
    presets: names for sets of settings. Settings that one leaves out go back to their defaults.
    presets_keep: knobs that a preset leaves as they are.
    resets: for a knob, the others that go back to their defaults when the learner moves it.
    readouts: summary keys, channels (read at the cursor), or functions of (shot, time).
    story: a function from the shot to the sentence under the views; by default the flight's own.
    cursor: the time at which the player starts; by default, the end.
    ticks: whether the player steps through the recorded rows one by one.
    name: the variable that holds the lab, for the line that restores its settings.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        /,
        *,
        title: str = "",
        views: Sequence[View | Sequence[View]] | None = None,
        shares: Sequence[float] | None = None,
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        presets_keep: Sequence[str] = (),
        resets: Mapping[str, Sequence[str]] | None = None,
        readouts: Sequence[Readout] | None = None,
        story: Callable[[Shot], str] | None = None,
        cursor: float | None = None,
        ticks: bool | None = None,
        name: str = "lab",
        knob_width: int = 205,
        view_height: int = 330,
        **knobs: Any,
    ) -> None:
        self.function, self.title, self.name = function, title, name
        self.presets = {label: dict(values) for label, values in (presets or {}).items()}
        self.error: Exception | None = None  # what the last action raised; it is shown in the lab
        self.shot: Shot | None = None
        self.panels: list[Panel] = []
        self._views, self._shares, self._readouts, self._story = views, shares, readouts, story
        self._knob_width, self._view_height = knob_width, view_height
        self._lock = threading.RLock()  # cells and widget messages can arrive on different threads
        self._busy = False
        self._presets_keep, self._resets = presets_keep, resets or {}
        self._rest_timer: asyncio.TimerHandle | None = None
        self._rested: Shot | None = None

        self.knobs = {key: as_knob(key, shorthand) for key, shorthand in knobs.items()}
        parameters = inspect.signature(function).parameters
        takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
        for key, knob in self.knobs.items():
            if key not in parameters and not takes_any:
                raise BadInput(
                    f"The lab's function has no keyword {key!r}. {suggestion(key, parameters)}"
                )
            default = parameters[key].default if key in parameters else inspect.Parameter.empty
            if default is inspect.Parameter.empty:
                default = knobs[key] if isinstance(knobs[key], bool) else None
            knob.build(key, default, partial(self._moved, key))
        self.defaults = self.settings
        for values in self.presets.values():
            self._checked(values)

        self.player, self.report = self._make_player(ticks, cursor), Report(title=title)
        self.report.observe(lambda _: self.redraw(resized=True), "lab_width")
        self.widget = self._assemble()
        self._change({}, at_rest=True)

    def _make_player(self, ticks: bool | None, cursor: float | None) -> Any:
        player = Player(ticks, cursor)
        player.observe(lambda _: self._cursor_moved(), "frame")
        return player

    def _fly(self, settings: dict[str, Any]) -> dict[str, Flight]:
        return self.fly(settings)

    def fly(self, settings: dict[str, Any]) -> dict[str, Flight]:
        return _by_label(self.function(**settings))

    def _assemble(self) -> Any:
        def button(label: str, action: Callable[[], object], hint: str) -> Any:
            made = ipywidgets.Button(description=label, tooltip=hint)
            made.on_click(lambda _: action())
            return made

        heading = ipywidgets.HTML(html.escape(self.title)).add_class("rl-title")
        presets = [
            button(label, partial(self.preset, label), f"Preset: {label}") for label in self.presets
        ]
        reset = button("↺ Reset", self.reset, "Back to the start, with no earlier runs")
        head = ipywidgets.HBox([heading, *presets, reset]).add_class("rl-head")
        controls = [knob.widget for knob in self.knobs.values()]
        self._column = ipywidgets.VBox(
            controls, layout={"width": f"{self._knob_width}px"}
        ).add_class("rl-knobs")
        self._body = ipywidgets.HBox([self._column]).add_class("rl-body")
        return ipywidgets.VBox([head, self._body, self.player, self.report]).add_class("rl-lab")

    @property
    def settings(self) -> dict[str, Any]:
        return {key: knob.value for key, knob in self.knobs.items()}

    @property
    def flight(self) -> Flight | None:
        """The last flight that flew."""
        return self.shot.flight if self.shot else None

    @property
    def flights(self) -> dict[str, Flight]:
        return self.shot.flights if self.shot else {}

    def set(self, **settings: Any) -> None:
        """Move several knobs, and fly once."""
        self._change(self._checked(settings), at_rest=True)

    def preset(self, label: str) -> None:
        with self._lock:
            settings = {k: v for k, v in self.defaults.items() if k not in self._presets_keep}
            settings |= self._checked(choose("preset", label, self.presets))
            for panel in self.panels:
                panel.forget_framing()
            self._change(settings, at_rest=True)

    def reset(self) -> None:
        with self._lock:
            self._rested = None
            for panel in self.panels:
                panel.forget_framing()
            self._change(self.defaults, at_rest=True)

    def keep_camera(self, camera: Any) -> None:
        """A view's camera was moved. Only a live lab remembers that."""

    def kept_camera(self) -> Any:
        return None

    def _checked(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        for key in settings:
            if key not in self.knobs:
                raise BadInput(f"This lab has no knob {key!r}. {suggestion(key, self.knobs)}")
        return {key: self.knobs[key].checked(value) for key, value in settings.items()}

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Ignore the echoes of our own changes, and show any error where the learner is looking."""
        with self._lock, batched():
            was_busy, self._busy = self._busy, True
            try:
                yield
            except Exception as error:
                self.error = error
                self._tell(in_words(error), [(label, "—") for label, _ in self.report.readouts])
            finally:
                self._busy = was_busy

    def _moved(self, key: str) -> None:
        if key in self._resets and not self._busy:
            self._change({k: self.defaults[k] for k in self._resets[key]}, at_rest=True)
        else:
            self._knob_moved()

    def _knob_moved(self) -> None:
        with self._lock:
            if not self._busy:
                self._change({}, at_rest=False)

    def drag(self, settings: Mapping[str, Any]) -> None:
        """Move knobs as a drag in a view does: to the nearest values that they can take."""
        self._change(
            {key: self.knobs[key].nearest(value) for key, value in settings.items()}, False
        )

    def _change(self, settings: Mapping[str, Any], at_rest: bool) -> None:
        with self._guarded():
            if self._rest_timer:
                self._rest_timer.cancel()
            for key, value in settings.items():
                self.knobs[key].value = value
            self.error, now, before = None, self.settings, self._rested
            ghosts = before.ghosts if before else ()
            if before and before.settings != now:
                ghosts = (before.flight, *ghosts)[:GHOSTS]
            self.shot = shot = Shot(self._fly(now), now, ghosts)
            if not self.panels:
                self._lay_out(shot.flight)
            self.player.load(shot.flight)
            self.player.acknowledge()
            if at_rest:
                self._rested = shot
            self._draw(shot, at_rest)
            self._tell(self._story_of(shot), self._read(shot))
        if not at_rest and self.error is None:
            self._rest_timer = later(AT_REST_AFTER, self._come_to_rest)

    def _come_to_rest(self) -> None:
        self._rested = self.shot
        self.redraw()

    def _lay_out(self, flight: Flight) -> None:
        self.panels = [Panel(views, self.redraw) for views in self._views or usual_views(flight)]
        for panel in self.panels:
            for view in panel.views:
                view.join(self)
        self._resize()
        self._body.children = [self._column, *(panel.widget for panel in self.panels)]

    def _resize(self) -> None:
        shares = self._shares or [1.0] * len(self.panels)
        room = max(self.report.lab_width - self._knob_width - GAP * len(shares), 200 * len(shares))
        for panel, share in zip(self.panels, shares, strict=True):
            panel.resize(int(room * share / sum(shares)), self._view_height)

    def _draw(self, shot: Shot, at_rest: bool) -> None:
        for panel in self.panels:
            panel.draw(shot, self.player.time, at_rest)

    def redraw(self, resized: bool = False, afresh: View | None = None) -> None:
        """Draw the same shot again, perhaps with one view framed anew."""
        with self._guarded():
            for panel in self.panels:
                if afresh in panel.views:
                    panel.forget_framing()
            if self.shot:
                if resized:
                    self._resize()
                self._draw(self.shot, at_rest=True)

    def _cursor_moved(self) -> None:
        with self._lock:
            if self._busy:
                return
            with self._guarded():
                self.player.remember()
                if self.shot and self.error is None:
                    self._draw(self.shot, at_rest=False)
                    update(self.report, readouts=self._read(self.shot))
            self.player.acknowledge()

    def _story_of(self, shot: Shot) -> str:
        return self._story(shot) if self._story else shot.flight.story

    def _read(self, shot: Shot) -> list[tuple[str, str]]:
        readouts = usual_readouts(shot.flight) if self._readouts is None else self._readouts
        return read(readouts, shot, self.player.time)

    def _tell(self, story: str, readouts: list[tuple[str, str]]) -> None:
        settings = ", ".join(f"{key}={knob.pasteable()}" for key, knob in self.knobs.items())
        restore, is_error = f"{self.name}.set({settings})", self.error is not None
        update(
            self.report,
            story=story,
            readouts=readouts,
            is_error=is_error,
            restore=restore,
            runs=self.report.runs + 1,
        )

    def __repr__(self) -> str:
        """The rounded results, which is what nbval compares."""
        readouts = "; ".join(f"{label} {value}" for label, value in self.report.readouts)
        kind = "Lab, with an error" if self.error else "Lab"
        return f"<{kind}: {self.title}\n {self.report.story}\n {readouts}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = self.widget._repr_mimebundle_(**options) | {"text/plain": repr(self)}
        if self.shot and self.error is None:
            fronts = [panel.front for panel in self.panels]
            png = stills.picture(
                fronts, self._shares or [1.0] * len(fronts), self.shot, self.player.time
            )
            bundle["image/png"] = base64.b64encode(png).decode()
        return bundle
