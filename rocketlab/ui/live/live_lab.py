"""A lab whose flight is happening now, and can be changed while it does."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar

from rocketlab.errors import BadInput, NeedsRestart
from rocketlab.flight.result import Flight
from rocketlab.flight.simulation import Simulation
from rocketlab.models import paths
from rocketlab.models.description import number
from rocketlab.ui.lab.lab import Lab
from rocketlab.ui.live.driver import Driver
from rocketlab.ui.live.saved import Saved
from rocketlab.ui.live.transport import Transport
from rocketlab.ui.page.updates import update

OPTIONS = ("method", "dt", "seed", "until")
LONGEST_FLIGHT = 3600.0  # s
WORDS_EVERY = 0.2  # s between redraws of charts and readouts, which nobody can read any faster

# Given the simulation, the keys that are down, and the seconds about to pass.
KeyHandler = Callable[[Simulation, Sequence[str], float], None]


def _cast(parts: Mapping[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    """The craft and its hooks, and the keywords for Simulation."""
    keywords = {key: value for key, value in parts.items() if key in (*OPTIONS, "world")}
    return [value for key, value in parts.items() if key not in keywords], keywords


def _edited(parts: Mapping[str, Any], edits: Mapping[str, Any]) -> dict[str, Any]:
    result = dict(parts)
    for path, value in edits.items():
        root, _, rest = path.partition(".")
        if root in result:  # an edit to a hook that this scenario lacks waits for one that has it
            result[root] = paths.with_value(result[root], rest, value)
    return result


class LiveLab(Lab):
    """Its function returns named parts, as in {"lander": Lander(), "hop": Hop(), "dt": 0.001}.

    The craft comes first. "world", "method", "dt", "seed" and "until" go to the Simulation, and
    the rest are hooks. Each part, with its edits, is an attribute of the lab, as is `sim`. A knob
    changes the flight under way, unless it is among `restarts`. It starts when it is first seen.

    key: names its saved edits. A new lab stops the last one that had its key.
    on_keys, key_help: a handler for the keyboard, and the words that explain it.
    The other keywords are those of Lab.
    """

    _latest: ClassVar[dict[str, "LiveLab"]] = {}
    transport_kind = Transport

    def __init__(
        self,
        function: Callable[..., Mapping[str, Any]],
        /,
        *,
        key: str,
        restarts: Sequence[str] = (),
        warps: Sequence[float] = (0.01, 0.1, 0.25, 0.5, 1, 2, 5, 10),
        on_keys: KeyHandler | None = None,
        key_help: str = "",
        **options: Any,
    ) -> None:
        self.parts: dict[str, Any] = {}
        self.edits: dict[str, Any] = {}
        self.sim: Simulation | None = None
        self.saved = Saved(key)
        self._unedited: dict[str, Any] = {}
        self._flown_with: dict[str, Any] = {}
        self._restarts, self._on_keys = restarts, on_keys
        self._transport = self.transport_kind(warps=list(warps), key_help=key_help)
        self._driver = Driver(self._tick)
        self._wants_to_run, self._is_steering, self._words_due = False, False, 0.0
        if earlier := self._latest.get(key):
            earlier.pause()
        self._latest[key] = self
        super().__init__(function, **options)

    def __getattr__(self, name: str) -> Any:
        if name in self.__dict__.get("parts", ()):
            return self.parts[name]
        raise AttributeError(f"This lab has no {name!r}.")

    def _make_player(self, ticks: bool | None, cursor: float | None) -> Any:
        def first_seen(_: Any) -> None:
            self._transport.unobserve(first_seen, "in_view")
            self.play()

        actions = {
            "play": self.play,
            "pause": self.pause,
            "restart": self.restart,
            "step": self.step,
        }
        self._transport.on_msg(lambda _, action, __: actions[action]())
        self._transport.observe(first_seen, "in_view")
        self._transport.observe(lambda _: self._wake(), "held")
        return self._transport

    @property
    def is_running(self) -> bool:
        return self._driver.is_running

    def play(self) -> None:
        """Carry on; or begin again, if the flight is over."""
        self._wants_to_run = True
        if self.sim is None or self.sim.is_idle or self.error:
            self.restart()
        self._wake()

    def pause(self) -> None:
        self._wants_to_run = False
        self._sleep()

    def restart(self) -> None:
        with self._lock:
            self.sim = None
            self._change({}, at_rest=True)

    def step(self) -> None:
        """Pause, and take one step of the simulation."""
        self.pause()
        if self.sim:
            self.advance(self.sim.dt)

    def advance(self, seconds: float) -> None:
        """Let simulated time pass at once, and show the result."""
        seconds = number("seconds", seconds, 0)
        with self._guarded():
            if self.sim and self.error is None:
                self.sim.advance(seconds)
                self._show(with_words=True)

    def reset(self) -> None:
        """Forget the edits and the camera too."""
        with self._guarded():
            self.saved.forget()
        self.sim = None
        super().reset()

    def preset(self, label: str) -> None:
        self.sim = None
        super().preset(label)

    def drag(self, settings: Mapping[str, Any]) -> None:
        """A click in a view steers the craft from where it is, even once it has landed."""
        self._steer(lambda: super(LiveLab, self).drag(settings))

    def edit(self, path: str, value: Any) -> None:
        """Change one value, such as "lander.nodes[1].mass", in flight and for later kernels."""
        with self._lock:
            root, _, rest = path.partition(".")
            if root not in self.parts or not rest:
                raise BadInput(
                    f"A path starts with one of {', '.join(self.parts)}, and a dot; not {path!r}."
                )
            edits = self.edits | {path: value if isinstance(value, bool) else str(value)}
            parts = _edited(self._unedited, edits)
            if paths.value_at(parts[root], rest) == paths.value_at(self._unedited[root], rest):
                del edits[path]
            self._apply(parts, afresh=False)
            self.saved.write(edits=edits)
            self._steer(lambda: self._change({}, at_rest=True))

    def keep_camera(self, camera: Any) -> None:
        with self._guarded():
            self.saved.write(camera=camera)

    def kept_camera(self) -> Any:
        return self.saved.read().camera

    def _steer(self, change: Callable[[], None]) -> None:
        with self._lock:
            self._is_steering = True
            try:
                change()
            finally:
                self._is_steering = False

    def _fly(self, settings: dict[str, Any]) -> dict[str, Flight]:
        unedited, edits = dict(self.function(**settings)), self.saved.read().edits
        self.edits = {
            path: value for path, value in edits.items() if not self._has_moved(path, unedited)
        }
        if self.edits != edits:  # a knob has taken back a value that was edited
            self.saved.write(edits=self.edits)
        self._unedited = unedited
        is_done = self.sim is not None and self.sim.is_idle and not self._is_steering
        moved = {key for key, value in settings.items() if value != self._flown_with.get(key)}
        self._apply(
            _edited(unedited, self.edits), afresh=is_done or bool(moved & set(self._restarts))
        )
        self._flown_with = settings
        assert self.sim is not None
        return {"": self.sim.flight}

    def _has_moved(self, path: str, unedited: Mapping[str, Any]) -> bool:
        root, _, rest = path.partition(".")
        with suppress(KeyError, BadInput):
            return bool(
                paths.value_at(unedited[root], rest) != paths.value_at(self._unedited[root], rest)
            )
        return False

    def _apply(self, parts: dict[str, Any], afresh: bool) -> None:
        flying, keywords = _cast(parts)
        same_options = all(parts.get(key) == self.parts.get(key) for key in OPTIONS)
        if self.sim and not self.sim.is_over and same_options and not afresh:
            with suppress(NeedsRestart):
                self.sim.retune(*flying, world=keywords.get("world"))
                self.parts = parts
                return
        keywords.setdefault("until", LONGEST_FLIGHT)
        self.sim, self.parts = Simulation(*flying, **keywords), parts

    def _change(self, settings: Mapping[str, Any], at_rest: bool) -> None:
        with self._lock:
            if self.error:  # a flight that an error cut short cannot be trusted to go on
                self.sim = None
            self._rested = None  # no ghosts: a live flight is not finished
            super()._change(settings, at_rest=True)
            self._wake()

    def _wake(self) -> None:
        if self._wants_to_run and self.error is None:
            self._driver.start()
            update(self._transport, playing=self.is_running)

    def _sleep(self) -> None:
        self._driver.stop()
        update(self._transport, playing=False)

    def _tick(self, elapsed: float) -> None:
        with self._guarded():
            sim, transport = self.sim, self._transport
            if sim is not None and self.error is None:
                seconds = elapsed * transport.warp
                if self._on_keys and not sim.is_over:
                    self._on_keys(sim, transport.held, seconds)
                sim.advance(seconds)
                if sim.is_idle and not transport.held:
                    self._sleep()
                    self._show(with_words=True)
                elif transport.is_ready:
                    self._show(with_words=time.monotonic() >= self._words_due)
        if self.error:
            self._sleep()

    def _show(self, with_words: bool) -> None:
        assert self.sim is not None and self.shot is not None
        self.shot = shot = replace(self.shot, flights={"": self.sim.flight})
        self._transport.load(shot.flight)
        for panel in self.panels:
            if with_words or panel.front.is_smooth:
                panel.draw(shot, self._transport.time, at_rest=True)
        if with_words:
            self._words_due = time.monotonic() + WORDS_EVERY
            update(self.report, readouts=self._read(shot), story=self._story_of(shot))
        self._transport.acknowledge()
