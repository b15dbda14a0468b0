"""The only clock."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from rocketlab.errors import BadInput, FlightError, NeedsRestart, choose, suggestion
from rocketlab.flight.dynamics import common_summary, dynamics_for
from rocketlab.flight.event_names import MISSES
from rocketlab.flight.hooks import Hook, Hooks
from rocketlab.flight.outside import Outside
from rocketlab.flight.plain_python import Stepper, run_with_stepper
from rocketlab.flight.recorder import FIRST_VALUES, Recorder
from rocketlab.flight.result import Dropped, Event, Flight, Recording, Summary
from rocketlab.flight.watches import Watch, Watches
from rocketlab.kernels import integrators, stepping
from rocketlab.kernels.jit import record
from rocketlab.models.description import number
from rocketlab.models.tables import columns_of
from rocketlab.models.world import World, usual_world

METHODS = {
    "tick": integrators.TICK,
    "euler": integrators.EULER,
    "symplectic": integrators.SYMPLECTIC,
    "rk4": integrators.RK4,
    "adaptive": integrators.ADAPTIVE,
}
SHORTEST_DT = 1e-6
MOST_STEPS = 1e9


class Simulation:
    """A flight in progress. How it is cut into calls of `advance` never changes the result.

    `sim["altitude_m"]` reads a channel now. `sim.craft` takes the craft's own commands, and
    `sim.outside` a plugin's. Commands given between advances are taken in by the next one.
    """

    def __init__(
        self,
        craft: object,
        *hooks: Hook,
        world: World | None = None,
        method: str | Stepper | None = None,
        dt: float | None = None,
        until: float | None = None,
        seed: int = 0,
    ) -> None:
        if world is not None and not isinstance(world, World):
            raise BadInput(
                f"world must be a World, such as World(atmosphere=…), not {world!r:.60}."
            )
        is_whole = isinstance(seed, int | np.integer) and not isinstance(seed, bool)
        if not (is_whole and 0 <= seed < 2**63):
            raise BadInput(f"seed must be a whole number from 0 to 2⁶³ − 1, not {seed!r}.")
        self.description, self.seed = craft, int(seed)
        self._given_world = self.world = world or usual_world()
        self._hooks = Hooks(hooks, self)
        self.craft = dynamics_for(craft, self)
        self.world = self.craft.world_flown(self.world)
        self.method = method = self._method_for(method, dt)
        code = integrators.RK4 if callable(method) else METHODS[method]
        self.in_ticks = code == integrators.TICK
        usual = min(1.0, self.craft.longest_dt) if self.in_ticks else self.craft.usual_dt
        self.dt = number("dt", usual if dt is None else dt, SHORTEST_DT, self.craft.longest_dt)
        self.until = None if until is None else number("until", until, 0, MOST_STEPS * self.dt)

        kernel, state = self.craft.kernel, self.craft.state
        self.channels: tuple[str, ...] = kernel.CHANNELS
        self.events: list[Event] = []
        self.ending: str | None = None
        self.is_over = False
        self._index = columns_of(self.channels)
        self._loop = run_with_stepper(kernel, method) if callable(method) else kernel.run
        arrays = state, state.copy(), state.copy(), np.zeros(len(self.channels))
        spare = np.zeros((integrators.SPARE_ROWS, len(state)))
        self._work = stepping.Work(code, self.craft.dimensions, *arrays, self.craft.outside, spare)
        self._clock = record(stepping.Clock, dt=self.dt, into_step=self.craft.start_time)
        self._clock.last_whole = int(self.craft.start_time / self.dt)
        self._clock.is_aligned = self.craft.aligns_steps
        self._wanted = self.craft.start_time
        self.outside = Outside(self)
        self._recorder = Recorder(len(self.channels), self._clock)
        # A memoryview is quicker than NumPy for one number at a time.
        self._reading = self._work.reading.data.cast("B").cast("d")
        self._watches = Watches(self._reading)
        self._stepped = True
        self._as_left: object = None

        self._run_kernel(stepping.ONLY_LOOK)
        self.craft.start()
        self._hooks.call("start")
        if self._hooks.act_at_every_step:
            self.craft.keep_steps_short()
        cap = self.craft.start_time + min(self.craft.time_cap, MOST_STEPS * self.dt)
        end = cap if self.until is None else self.until
        self.when("time_s", at_least=end, then=self.end, exact=True)
        self.refresh()

    def _method_for(self, method: str | Stepper | None, dt: float | None) -> str | Stepper:
        """Whoever gives no step gets RK4 that checks its own error, if the craft has it."""
        if callable(method):
            return method
        offered = {name: name for name in METHODS if self.craft.adapts or name != "adaptive"}
        name = choose("method", self.craft.usual_method if method is None else method, offered)
        return "adaptive" if name == "rk4" and dt is None and self.craft.adapts else name

    @property
    def time(self) -> float:
        return self._reading[stepping.TIME]

    def __getitem__(self, channel: str) -> float:
        return self._reading[self._column(channel)]

    def _column(self, channel: str) -> int:
        if channel not in self._index:
            raise BadInput(f"There is no channel {channel!r}. {suggestion(channel, self.channels)}")
        return self._index[channel]

    def when(
        self,
        channel: str,
        *,
        then: Callable[[], object],
        above: float | None = None,
        below: float | None = None,
        at_least: float | None = None,
        at_most: float | None = None,
        repeat: bool = False,
        sampled: bool = False,
        exact: bool = False,
        order: int = 0,
    ) -> Watch:
        """Call `then` once, as soon as a channel passes a threshold; or at every crossing.

        The crossing is located inside the step, unless it is `sampled` at the ends of steps.
        Ticks are whole, so there only an `exact` watch, such as the ground, cuts one short.
        Watches that fire together act in the order in which they were set. One of a higher
        `order` waits for all those of a lower one, and for any that they set off in turn.
        """
        if (above is None) + (below is None) + (at_least is None) + (at_most is None) != 3:
            raise BadInput("A watch takes one of above, below, at_least and at_most.")
        if above is not None:
            side, threshold = 1.0, number("above", above)
        elif below is not None:
            side, threshold = -1.0, number("below", below)
        elif at_least is not None:
            side, threshold = 1.0, number("at_least", at_least)
        else:
            side, threshold = -1.0, number("at_most", at_most)
        then = self._hooks.answering_for(then)
        kind = stepping.SAMPLED if sampled or (self.in_ticks and not exact) else stepping.PHYSICAL
        if sampled:
            self.craft.expect_sampling()
        watch = Watch(then, self._column(channel), threshold, side, kind, repeat, order)
        return self._watches.add(watch, inclusive=above is None and below is None)

    def after(self, seconds: float, then: Callable[[], object]) -> Watch:
        return self.when("time_s", at_least=self.time + seconds, then=then)

    def mark(self, name: str, channel: str, side: float, threshold: float = 0.0) -> Watch:
        """Log an event whenever a channel crosses upward (+1) or downward (-1), changing nothing."""
        kind = stepping.SAMPLED if self.in_ticks else stepping.MARK
        column, log = self._column(channel), partial(self.log, name)
        return self._watches.add(Watch(log, column, threshold, side, kind, repeat=True))

    def log(self, name: str, detail: str = "", values: dict[str, float] | None = None) -> None:
        """Note an event, with every channel's value now, and any other `values`."""
        reading = self._reading.tolist()
        now = dict(zip(self.channels, reading, strict=True))
        self.events.append(
            Event(name, reading[stepping.TIME], detail, now | values if values else now)
        )

    def end(self, ending: str | None = None) -> None:
        """Stop the flight here. The craft works out the outcome, from `ending` and its state."""
        if not self.is_over:
            self.ending, self.is_over = ending, True

    def advance(self, seconds: float) -> None:
        """Take every whole step that ends within so many more seconds, or until the flight ends."""
        self._wanted += seconds if seconds == math.inf else number("seconds", seconds, 0)
        last = int(min(self._wanted / self.dt + 1e-6, 4 * MOST_STEPS))
        clock = self._clock
        if self._snapshot() != self._as_left or (self._watches.holds_already and not self.is_over):
            self._settle([])
        while not self.is_over:
            if not self._hooks.act_at_every_step:
                if self._run_to(last) == stepping.ARRIVED:
                    break
                continue
            end_of_step = stepping.end_of_step(clock)
            if end_of_step > last:
                break
            if self._stepped:
                self.outside.clear_loads()
                self._hooks.call("before_step")
                self._settle([])
                self._stepped = False
                continue  # the hook may have ended the flight, or changed the step's length
            self._run_to(end_of_step)
            if clock.steps == end_of_step and not self.is_over:
                self._stepped = True
                self._hooks.call("after_step")
                self._settle([])
        self._as_left = self._snapshot()

    def _snapshot(self) -> object:
        """To look again when nothing has changed would let the cuts between calls show."""
        return self.is_over or (self.craft.snapshot(), self._watches.cancelled)

    def _run_kernel(self, last: int) -> int:
        table, log = self._watches.table, self._recorder.log
        return self.craft.run(self._loop, self._work, self._clock, table, log, last)

    def _run_to(self, last: int) -> int:
        status = self._run_kernel(last)
        if status == stepping.LOG_FULL:
            self._recorder.make_room()
        elif status == stepping.NOT_FINITE:
            raise FlightError(
                f"The numbers stopped being finite at {stepping.now(self._clock):.6g} s. Most "
                f"likely the step (dt = {self.dt:g} s) is too long for the forces acting then."
            )
        elif status == stepping.WATCH_FIRED:
            fired = self._act()
            if self._watches.queued or any(watch.kind != stepping.MARK for watch in fired):
                self._settle(fired)
        return status

    def _act(self) -> list[Watch]:
        fired = self._watches.take_due()
        self._snap(fired)
        for watch in fired:
            if watch.active and not self.is_over:
                watch.then()
        return fired

    def _snap(self, fired: list[Watch]) -> None:
        """A located crossing is a rounding error past its threshold: report it as on it."""
        reading = self._reading
        for watch in fired:
            value = reading[watch.channel] if watch.kind != stepping.SAMPLED else 0.0
            if value and math.isclose(value, watch.threshold, rel_tol=1e-11, abs_tol=1e-6):
                reading[watch.channel] = watch.threshold

    def refresh(self) -> None:
        """Take in the latest commands now, so that the channels show them before the next advance."""
        self._settle([])
        self._as_left = self._snapshot()

    def _settle(self, fired: list[Watch]) -> None:
        """Read the channels, and act on the watches that hold, until none is left."""
        while True:
            has_fired = self._run_kernel(stepping.ONLY_LOOK) == stepping.WATCH_FIRED
            self._watches.holds_already = False
            if self.is_over or not (has_fired or self._watches.queued):
                break
            if not (more := self._act()):
                break
            fired += more
        if self.until is None and self.is_idle:
            self.end()
        self._snap(fired)
        self._recorder.add(self._work.reading)
        if self.is_over:
            self._hooks.finish()

    def retune(self, craft: object, *hooks: Hook, world: World | None = None) -> None:
        """Fly on from this state with edited descriptions, given as they were at the start."""
        world, old = world or usual_world(), (self.description, *self._hooks.given)
        if list(map(type, (craft, *hooks))) != list(map(type, old)):
            raise NeedsRestart("The kind of craft, or of hook,")
        if (craft, world) != (self.description, self._given_world):
            self.craft.retune(craft, world)
            self.description, self._given_world = craft, world
            self.world = self.craft.world_flown(world)
        self._hooks.retune(hooks)
        self.refresh()

    @property
    def is_idle(self) -> bool:
        """Whether nothing more will happen, unless someone steps in."""
        return self.is_over or (self.craft.is_settled() and not self._hooks.busy)

    @property
    def hooks(self) -> tuple[Hook, ...]:
        return self._hooks.given

    @property
    def hooks_are_busy(self) -> bool:
        return self._hooks.busy

    @property
    def recording(self) -> Recording:
        """The rows and events so far, at a cost that does not grow with the rows."""
        return Recording(self.channels, self._recorder.rows, tuple(self.events), self.world)

    def summary_of(self, recording: Recording) -> Summary:
        """The outcome and the figures of its recording so far, with nothing put into words."""
        outcome = self.craft.outcome(recording)
        return {"outcome": outcome, **common_summary(recording), **self.craft.summary(recording)}

    @property
    def flight(self) -> Flight:
        """The flight so far."""
        recording = self.recording
        summary = self.summary_of(recording)
        if (warnings := self.craft.warnings(recording, summary)) is not None:
            summary["warnings"] = warnings
        story = [self.craft.story(recording, summary), *self._remarks()]
        return Flight(
            recording.channels,
            recording.rows,
            recording.events,
            outcome=summary["outcome"],
            summary=summary,
            story=" ".join(story),
            dropped=Dropped(self.craft.dropped()),
            craft=self.description,
            hooks=self._hooks.given,
            world=self.world,
            method=self.method,
            dt=self.dt,
            until=self.until,
            seed=self.seed,
        )

    def _remarks(self) -> list[str]:
        """What was asked for, and did not happen or was not used."""
        misses = [
            f"{MISSES[event.name]}: {event.detail.rstrip('.')}."
            for event in self.events
            if event.name in MISSES
        ]
        return [*dict.fromkeys(misses), *self.craft.unused_parts_of(self._given_world)]

    def keep_log_small(self) -> None:
        """Thin the log at 2 MB and not at 64, for a flight whose brief peaks do not matter."""
        self._recorder.most_values = FIRST_VALUES

    def release(self) -> None:
        """Let go of everything that points back here, so that the memory is freed at once."""
        del self.craft, self.outside, self._hooks, self._recorder, self._watches


class Unattended(Simulation):
    """Nobody holds it between advances, so it need not look for their commands."""

    def _snapshot(self) -> None:
        return None

    def finish(self) -> Flight:
        self.advance(math.inf)
        self._recorder.trim()
        flight = self.flight
        self.release()
        return flight


def fly(
    craft: object,
    *hooks: Hook,
    world: World | None = None,
    method: str | Stepper | None = None,
    dt: float | None = None,
    until: float | None = None,
    seed: int = 0,
) -> Flight:
    """Fly a craft until it is down, destroyed, in orbit or escaping; or `until` a time.

    `method` is "tick", "euler", "symplectic", "rk4", or your own step(rates, t, state, dt).
    It is "rk4" by default, except for the lander, whose springs suit "symplectic".
    With no `dt`, steps are as short as the motion needs.
    """
    sim = Unattended(craft, *hooks, world=world, method=method, dt=dt, until=until, seed=seed)
    return sim.finish()
