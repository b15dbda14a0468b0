"""The cockpit itself: a live lab round a sortie."""

import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import ipywidgets

from rocketlab.analysis import missions
from rocketlab.control.checklist import MANUAL, Checklist, Poll
from rocketlab.control.pilot import Command, checked
from rocketlab.control.script import Script
from rocketlab.errors import BadInput, choose
from rocketlab.flight.result import Flight
from rocketlab.formats.black_box.file import save_black_box
from rocketlab.models.description import number
from rocketlab.models.launcher.in_space import InOrbit
from rocketlab.models.launcher.vehicle import Vehicle
from rocketlab.models.orbit import Orbit
from rocketlab.models.world import World
from rocketlab.ui.cockpit import controls, status
from rocketlab.ui.cockpit.chase import Chase
from rocketlab.ui.cockpit.dashboard import ChecklistView, Dashboard
from rocketlab.ui.cockpit.flight_map import FlightMap, FlightMissions
from rocketlab.ui.cockpit.glimpse import RECENT
from rocketlab.ui.cockpit.script_view import ScriptView
from rocketlab.ui.cockpit.sortie import Scenario, Sortie
from rocketlab.ui.ground_track import GroundTrack
from rocketlab.ui.knobs.basic import Choice
from rocketlab.ui.lab.panels import TABS_HEIGHT
from rocketlab.ui.lab.player import Player
from rocketlab.ui.lab.view import Shot, View
from rocketlab.ui.live.live_lab import WORDS_EVERY, LiveLab
from rocketlab.ui.page.updates import update
from rocketlab.ui.space import BurnTable

VIEW_HEIGHT = 285
NOTICE_FOR = 4.0  # s


class Cockpit(LiveLab):
    """Fly a Vehicle by keys, buttons or script. `hooks`, `world` and `seed` are those of `fly`.

    presets: buttons, each with its own "vehicle", "hooks", "world" or "seed".
    extra_views: more tabs beside the map.
    station: an Orbit at time 0, for the map. The missions' world has its own.
    name: the variable that holds it. A new cockpit stops the last one that had its name.
    """

    _transport: Dashboard
    transport_kind = Dashboard

    def __init__(
        self,
        vehicle: Vehicle | InOrbit,
        *hooks: Any,
        world: World | None = None,
        seed: int = 0,
        extra_views: Sequence[View] = (),
        station: Orbit | None = None,
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        title: str = "Cockpit",
        name: str = "cockpit",
    ) -> None:
        usual, parts = (
            Scenario(vehicle, hooks, world, seed),
            {f.name: f.name for f in fields(Scenario)},
        )
        self._scenarios = {"": usual} | {
            label: replace(
                usual, **{choose("part of a preset", k, parts): v for k, v in set_.items()}
            )
            for label, set_ in (presets or {}).items()
        }
        self.sortie = Sortie(usual)  # here, so that bad input is raised and not just shown
        self._notice, self._noticed_until = "", 0.0
        self._label: str | None = None
        self._finished: Flight | None = None
        self._checklist, self.map, self._station = ChecklistView(), FlightMap(station), station
        if any(one.world and one.world.moons for one in self._scenarios.values()):
            extra_views = [BurnTable(), FlightMissions(), *extra_views]
        self._script = ScriptView(VIEW_HEIGHT - TABS_HEIGHT)
        self.editor, self.replay = self._script.editor, Player(ticks=False, start=None)
        self.replay.observe(lambda _: self._replay_moved(), "frame")
        track = GroundTrack(ahead=True, last=RECENT)
        knobs: dict[str, Any] = {"scenario": Choice(list(self._scenarios))} if presets else {}
        super().__init__(
            lambda scenario="": {},
            key=f"cockpit-{name}",
            title=title,
            name=name,
            views=[Chase(), [self._checklist, self.map, track, self._script, *extra_views]],
            shares=(2, 3),
            presets={label: {"scenario": label} for label in presets or ()},
            readouts=(),
            knob_width=-10,  # there is no column of knobs, nor a gap beside it
            view_height=VIEW_HEIGHT,
            **knobs,
        )

    @property
    def is_launched(self) -> bool:
        return self.sortie.is_launched

    @property
    def checklist(self) -> Checklist:
        return self.sortie.checklist

    @property
    def poll(self) -> Poll:
        return self.sortie.poll

    @property
    def commands(self) -> list[Command]:
        """Those obeyed so far. `Replay(commands)` flies them again."""
        return list(self.sortie.pilot.commands)

    @property
    def flight(self) -> Flight:
        """The whole flight so far."""
        with self._lock:
            return self._finished or self.sortie.flight

    def mark(self, item: str, state: str = "go", note: str = "") -> None:
        """Call an item of the checklist "go", "no-go" or "pending"."""
        with self._acting():
            self.sortie.mark(item, state, note)

    def launch(self) -> None:
        """BadInput, unless all six items of the checklist are go."""
        with self._acting():
            self.sortie.launch()
            if self.panels[1].front is self._checklist:
                self._bring_forward(self.map)
            self.play()

    def command(self, name: str, value: Any = None) -> None:
        """One of control.pilot.COMMANDS. It is obeyed, and logged, at the end of the next step."""
        with self._acting():
            command = checked(0, name, value)
            self.sortie.command(command.name, command.value)
            if command.name == "script":
                self.editor.value = command.value

    def press(self, action: str, is_fine: bool = False) -> None:
        """Do what a button or its key does. A refusal is shown under the instruments."""
        with self.listening():
            self._press(choose("control", action, controls.ACTIONS), is_fine)

    def play(self) -> None:
        if self.is_launched and not self.sortie.sim.is_over:
            self._wants_to_run = True
            self._wake()

    def advance(self, seconds: float) -> None:
        """Let simulated time pass at once, if it has launched."""
        seconds = number("seconds", seconds, 0)
        with self._guarded():
            if self.error is None:
                self.sortie.advance(seconds)
                self._show(with_words=True)

    def edit(self, path: str, value: Any) -> None:
        raise BadInput("A cockpit's vehicle cannot be edited: its log would no longer fly it.")

    @contextmanager
    def listening(self) -> Iterator[None]:
        """For a widget's callback: a refusal becomes a notice, and the flight goes on."""
        with self._guarded():
            try:
                yield
            except BadInput as refusal:
                self._say(str(refusal))
            if not self.is_running and self.error is None:
                self._show(with_words=True)

    @contextmanager
    def _acting(self) -> Iterator[None]:
        with self._lock:
            yield
            self._noticed_until = self._words_due = 0.0
            if not (self.is_running or self._busy):
                self.advance(0)

    def _say(self, notice: str) -> None:
        self._notice, self._noticed_until = notice, time.monotonic() + NOTICE_FOR
        self._words_due = 0.0

    def _press(self, action: str, is_fine: bool) -> None:
        tabs, sortie = self.panels[1].tabs, self.sortie
        self._noticed_until = self._words_due = 0.0
        match action:
            case "next call":
                calls = [call for call in self.poll.holds if call.item in MANUAL]
                if waiting := [call for call in calls if call.state == "pending"]:
                    self.mark(waiting[0].item)
            case "stage" if not self.is_launched:
                self.launch()
            case "next view":
                tabs.value = (tabs.value + 1) % len(tabs.options)
            case "edit script":
                self._bring_forward(self._script)
                self._transport.send({"edit": True})
            case "arm script":
                self._arm()
            case "warp slower" | "warp faster":
                sortie.shift_warp(1 if action == "warp faster" else -1)
            case "pause":
                self.pause() if self._wants_to_run else self.play()
            case "reset":
                self.restart()
            case "copy log":
                self._transport.send({"copy": repr(self.commands)})
                self._say(f"Copied {len(self.commands)} commands. rl.Replay(…) flies them again.")
            case "black box":
                self._download()
            case _:
                for name, value in controls.commands_for(action, sortie.pilot, is_fine):
                    self.command(name, value)
                if action == "end flight":
                    self.play()  # it takes one more step

    def _arm(self) -> None:
        pilot, text = self.sortie.pilot, self.editor.value
        if pilot.script == text:
            self.command("computer", "paused" if pilot.computer_state == "armed" else "armed")
        elif self.editor.problems or not self.editor.script.rules:
            self._bring_forward(self._script)
            raise BadInput("The script has mistakes, or no rules yet. F edits it.")
        else:
            self.command("script", text)

    def _download(self) -> None:
        if not self.is_launched:
            raise BadInput("The black box is empty until the launch.")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "black-box.csv"
            try:
                save_black_box(self.flight, path)
            except BadInput as error:
                raise BadInput(str(error).replace(str(path), "The black box")) from None
            self._transport.send({"download": path.name}, [path.read_bytes()])

    def _bring_forward(self, view: View) -> None:
        self.panels[1].tabs.value = self.panels[1].views.index(view)

    def _make_player(self, ticks: bool | None, cursor: float | None) -> Any:
        self._transport.on_msg(lambda _, press, __: self.press(*press))
        return self._transport

    def _assemble(self) -> Any:
        head, body, dashboard, report = super()._assemble().children
        head.children = head.children[:-1]  # Reset is among the controls
        deck = ipywidgets.VBox([head, body, dashboard, self.replay, report])
        return ipywidgets.VBox([deck.add_class("rl-cockpit")]).add_class("rl-lab")

    def _lay_out(self, flight: Flight) -> None:
        super()._lay_out(flight)
        if self.is_launched:
            self._bring_forward(self.map)

    def _fly(self, settings: dict[str, Any]) -> dict[str, Flight]:
        label = settings.get("scenario", "")
        if self.sim is None or label != self._label:
            self._roll_out(label)
        return {"": self._finished or self.sortie.glimpses.take()}

    def _roll_out(self, label: str) -> None:
        """A reset keeps whatever the pilot has made of the scenario's script."""
        scenario = self._scenarios[label]
        if script := scenario.first(Script):
            if label != self._label:
                self.editor.value = script.text
            hooks = [hook for hook in scenario.hooks if hook is not script]
            edited = [] if self.editor.problems else [self.editor.script]
            scenario = replace(scenario, hooks=(*hooks, *edited))
        self.pause()
        old, self.sortie = self.sortie, Sortie(scenario)
        old.sim.release()  # or its recording would wait for the garbage collector
        self._label, self._finished = label, None
        self.sim, self._noticed_until = self.sortie.sim, 0.0
        usual = missions.station() if scenario.world == missions.WORLD else None
        self.map.station = self._station or usual
        for panel in self.panels:
            panel.forget_framing()
        if self.panels and self.panels[1].front in (self._checklist, self.map):
            self._bring_forward(self.map if self.is_launched else self._checklist)

    def _tick(self, elapsed: float) -> None:
        with self._guarded():
            if self.error is None:
                self.sortie.let_pass(elapsed)
                if self.sortie.sim.is_over or self._transport.is_ready:
                    self._show(with_words=time.monotonic() >= self._words_due)
        if self.error:
            self._sleep()

    def _show(self, with_words: bool) -> None:
        assert self.shot is not None
        if self.sortie.sim.is_over and self._finished is None:
            self.pause()
            self._finished, with_words = self.sortie.flight, True
            self.replay.load(self._finished)
            self.replay.seek(self.sortie.sim.time)
            self.replay.acknowledge()
        flight = self._finished or self.sortie.glimpses.take()
        self.shot = shot = replace(self.shot, flights={"": flight})
        self._transport.time = self.replay.time if self._finished else self.sortie.sim.time
        for panel in self.panels:
            if with_words or panel.front.is_smooth:
                panel.draw(shot, self._transport.time, at_rest=with_words)
        self._show_instruments(flight, with_words)
        if with_words:
            self._words_due = time.monotonic() + WORDS_EVERY
            update(self.report, story=self._story_of(shot))
        self._transport.acknowledge()

    def redraw(self, resized: bool = False, afresh: View | None = None) -> None:
        if not self._busy:  # whatever switched a tab will draw it, with the right flight
            super().redraw(resized, afresh)

    def _draw(self, shot: Shot, at_rest: bool) -> None:
        super()._draw(shot, at_rest)
        self._show_instruments(shot.flight, with_words=True)

    def _replay_moved(self) -> None:
        with self._lock:
            if not self._busy and self.shot:
                with self._guarded():
                    self._transport.time = self.replay.time
                    self._draw(self.shot, at_rest=False)
                self.replay.acknowledge()

    def _show_instruments(self, flight: Flight, with_words: bool) -> None:
        now = flight.at(self._transport.time)
        update(self._transport, needles=status.needles(self.sortie, flight, now))
        if with_words:
            is_paused = not self._wants_to_run
            update(self._transport, words=status.words(self.sortie, flight, now, is_paused))
            update(self.replay.layout, display=None if self._finished else "none")

    def _story_of(self, shot: Shot) -> str:
        if time.monotonic() < self._noticed_until:
            return self._notice
        if self._finished:
            return self._finished.story
        if not self.is_launched:
            name = self.settings.get("scenario") or self.sortie.scenario.vehicle.name
            return status.before_launch(name, self.poll)
        return ("" if self._wants_to_run else "Paused: P carries on. ") + status.advice(
            self.sortie.pilot
        )
