"""The loop that every craft flies in: step, record, and stop when something happens."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from rocketlab.kernels.disturbance import Disturbance, disturb
from rocketlab.kernels.extensions import by_reference, fill
from rocketlab.kernels.jit import Array, Fields, Table, inlined, kernel

ARRIVED, WATCH_FIRED, LOG_FULL, NOT_FINITE, PAUSED = range(5)
STEPS_PER_CALL = 100_000  # Ctrl-C waits for the kernel to return

# A PHYSICAL watch cuts the step short at the crossing, since what follows differs (burnout).
# A MARK is located too, but changes nothing, so the step is kept whole (apogee).
# A SAMPLED watch is read at the ends of steps, as a flight computer would read it.
PHYSICAL, MARK, SAMPLED = range(3)

TIME = 0  # every craft's first channel
INSTANT = 1e-12  # of a step: how closely a crossing is located
NONE = -1  # in place of a watch's number
ONLY_LOOK = -1  # in place of the last step's number
SHORTER = 5  # times: the step that is taken in place of a trial that failed


class WatchRow(Fields):
    channel: int
    threshold: float
    side: float  # +1 watches for above, -1 for below
    kind: int
    past: int  # already beyond the threshold, so it cannot fire
    fired: int


class Clock(Fields):
    dt: float
    steps: int  # whole steps of dt behind us
    last_whole: int  # the number at which the last whole step ended
    into_step: float  # seconds more, after a physical watch cut a step short
    stride: int  # how many dt the next step spans: more than 1 on a coast
    is_aligned: int  # a step of several dt ends on a multiple of its stride
    rows: int
    log_every: int
    unlogged: int


Watches = Table[WatchRow]
Numbers = Sequence[float] | Array
Model = TypeVar("Model")  # each craft has its own


@by_reference
class Work(NamedTuple):
    method: int
    dimensions: int  # the state starts with this many positions, then as many velocities
    state: Array
    new: Array
    trial: Array
    reading: Array  # every channel's latest value
    outside: Disturbance
    spare: Array  # rows for more states


@kernel
def time_after(clock: Clock, span: float) -> tuple[float, int, float]:
    """In seconds, and as whole steps and seconds more. So one moment is always rounded one way."""
    seconds = clock.into_step + span
    whole_steps = int(seconds / clock.dt)
    steps, rest = clock.steps + whole_steps, max(seconds - whole_steps * clock.dt, 0.0)
    return steps * clock.dt + rest, steps, rest


@kernel
def now(clock: Clock) -> float:
    """The time. Whole dt of a step that was cut short are counted, so that shorter ones can follow."""
    time, clock.steps, clock.into_step = time_after(clock, 0.0)
    return time


@kernel
def end_of_step(clock: Clock) -> int:
    """The number at which the next step ends."""
    early = clock.steps % clock.stride if clock.is_aligned and clock.stride > 1 else 0
    return clock.steps + clock.stride - early


@kernel
def beyond(watch: WatchRow, reading: Array) -> float:
    """How far a channel is past its watch's threshold."""
    return watch.side * (reading[watch.channel] - watch.threshold)


@kernel
def crossed_inside(watches: Watches, reading: Array, of_any_kind: bool) -> int:
    """Which watch has been crossed: of any kind, or of those that are located inside a step."""
    for i in range(len(watches)):
        watch = watches[i]
        counts = of_any_kind or watch.kind != SAMPLED
        if beyond(watch, reading) > 0.0 and not watch.past and counts:
            return i
    return NONE


@kernel
def next_try(width: float, short: float, over: float, widest: float) -> float:
    """Where a crossing probably is, in a stretch that begins `short` of it and ends `over` it.

    This is the ITP method of Oliveira and Takahashi (2020). It aims along a straight line, and a
    little towards the middle, so that both ends close in. Neither part is wider than `widest`,
    so a channel that jumps takes little longer than it would by halves. Widths are in steps.
    """
    half = width / 2
    off_centre = width * short / (short + over) - half
    if not (short > 0.0 and abs(off_centre) <= half):
        return half
    nudged = abs(off_centre) - max(0.01 * width**2, INSTANT / 4)
    return half + math.copysign(max(min(nudged, widest - half), 0.0), off_centre)


@kernel
def fire(watches: Watches, reading: Array, step_is_over: bool) -> tuple[bool, bool]:
    """Flag the watches just crossed. Says whether any were, and whether one is physical."""
    any_fired, physical = False, False
    for watch in watches:
        if step_is_over or watch.kind != SAMPLED:
            past = beyond(watch, reading) > 0.0
            if past and not watch.past:
                watch.fired = 1
                any_fired = True
                physical |= watch.kind == PHYSICAL
            # A step is taken again after a mark, so only a whole step may re-arm a watch.
            if past or step_is_over:
                watch.past = past
    return any_fired, physical


@kernel
def log_reading(clock: Clock, reading: Array, log: Array) -> None:
    """Add a row to the log. An instant has one row: the latest reading of it."""
    row = clock.rows
    if row > 0 and reading[TIME] - log[row - 1, TIME] < 1e3 * INSTANT * clock.dt:
        row -= 1
    for i in range(len(reading)):
        log[row, i] = reading[i]
    clock.rows = row + 1
    clock.unlogged = 0


@kernel
def every_step(t: float, state: Array, model: object) -> int:
    """The `steer` of a craft that has nothing to decide between steps."""
    return 1


@inlined
def run_until_something_happens(
    step: Callable[[float, float, Model, Work], bool | None],
    observe: Callable[[float, Array, Model], Numbers],
    steer: Callable[[float, Array, Model], int],
    model: Model,
    work: Work,
    clock: Clock,
    watches: Watches,
    log: Array,
    last_step: int,
) -> int:
    """Fly up to step number `last_step`, and say why we stopped.

    `step` fills work.new, and `observe` turns a state into channel values. `steer` runs between
    steps: it updates the craft's commands, and says how many dt the next step may span.
    A `step` that returns True was a trial. If it gave NaN or crossed a watch, a shorter is taken.
    ONLY_LOOK takes no step: it steers, reads the channels and checks the watches, after a command.
    """
    if last_step == ONLY_LOOK:
        time = now(clock)
        clock.stride = steer(time, work.state, model)
        fill(work.reading, observe(time, work.state, model))
        return WATCH_FIRED if fire(watches, work.reading, not clock.into_step)[0] else ARRIVED
    for _ in range(STEPS_PER_CALL):
        end_step = end_of_step(clock)
        if end_step > last_step:
            return ARRIVED
        if clock.rows >= len(log) - 2:
            return LOG_FULL
        start, end = clock.steps * clock.dt + clock.into_step, end_step * clock.dt
        whole = (end_step - clock.steps) * clock.dt - clock.into_step

        # Try the whole step. If that crosses a watch, close in on the first crossing.
        before, after, part, widest = 0.0, 1.0, 1.0, 16.0
        chased, short, over = NONE, 0.0, 0.0
        while True:
            span = part * whole
            is_trial = bool(step(start, span, model, work))
            time = end if span == whole else time_after(clock, span)[0]
            fill(work.reading, observe(time, work.new, model))
            crossed = crossed_inside(watches, work.reading, is_trial)
            has_failed = is_trial and (crossed != NONE or math.isnan(work.new[0]))
            if has_failed:
                break
            if crossed != NONE:
                short = short if crossed == chased else 0.0  # which means not known
                after, chased, over = part, crossed, beyond(watches[crossed], work.reading)
            elif part == after:
                break
            else:
                before, short = part, -beyond(watches[chased], work.reading)
            if after - before > INSTANT:
                widest /= 2
                part = before + next_try(after - before, short, over, widest)
            elif part == after:
                break
            else:
                part = after

        if has_failed:
            clock.stride //= SHORTER
            continue
        for value in work.new:
            if not math.isfinite(value):
                return NOT_FINITE

        step_is_over = span == whole
        fired, physical = fire(watches, work.reading, step_is_over)
        clock.unlogged += 1
        if fired or clock.unlogged >= clock.log_every:
            log_reading(clock, work.reading, log)
        if step_is_over or physical:
            for i in range(len(work.new)):
                work.state[i] = work.new[i]
        if step_is_over:
            if work.outside.is_random:
                velocities = work.state[work.dimensions : 2 * work.dimensions]
                since = (end_step - clock.last_whole) * clock.dt
                disturb(work.outside, end, since, end_step, velocities, work.reading)
            clock.steps, clock.last_whole, clock.into_step = end_step, end_step, 0.0
            clock.stride = steer(end, work.state, model)
        elif physical:
            clock.into_step += span
        if fired:
            return WATCH_FIRED
    return PAUSED
