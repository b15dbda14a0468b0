"""The loop that every craft flies in: step, record, and stop when something happens."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rocketlab.kernels.disturbance import disturb
from rocketlab.kernels.jit import Array, Record, inlined, kernel

ARRIVED, WATCH_FIRED, LOG_FULL, NOT_FINITE = range(4)

# A PHYSICAL watch cuts the step short at the crossing, since what follows differs (burnout).
# A MARK is located too, but changes nothing, so the step is kept whole (apogee).
# A SAMPLED watch is read at the ends of steps, as a flight computer would read it.
PHYSICAL, MARK, SAMPLED = range(3)

WATCH = np.dtype(
    [
        ("channel", np.int64),
        ("threshold", np.float64),
        ("side", np.float64),  # +1 watches for above, -1 for below
        ("kind", np.int64),
        ("past", np.int64),  # already beyond the threshold, so it cannot fire
        ("fired", np.int64),
    ]
)
CLOCK = np.dtype(
    [
        ("dt", np.float64),
        ("steps", np.int64),  # whole steps of dt behind us
        ("last_whole", np.int64),  # the number at which the last whole step ended
        ("into_step", np.float64),  # seconds more, after a physical watch cut a step short
        ("stride", np.int64),  # how many dt the next step spans: more than 1 on a coast
        ("rows", np.int64),
        ("log_every", np.int64),
        ("unlogged", np.int64),
    ]
)
INSTANT = 1e-12  # of a step: how closely a crossing is located


class Work(NamedTuple):
    method: int
    dimensions: int  # the state starts with this many positions, then as many velocities
    state: Array
    new: Array
    trial: Array
    reading: Array  # every channel's latest value; the first is time
    outside: Record


@kernel
def is_past(watch: Record, reading: Array) -> bool:
    return watch.side * (reading[watch.channel] - watch.threshold) > 0.0


@kernel
def crossed_inside(watches: Any, reading: Array) -> bool:
    """Whether a watch that must be located inside the step has been crossed."""
    for i in range(len(watches)):
        watch = watches[i]
        if is_past(watch, reading) and not watch.past and watch.kind != SAMPLED:
            return True
    return False


@kernel
def fire(watches: Any, reading: Array, step_is_over: bool) -> tuple[bool, bool]:
    """Flag the watches just crossed. Says whether any were, and whether one is physical."""
    any_fired, physical = False, False
    for i in range(len(watches)):
        watch = watches[i]
        if step_is_over or watch.kind != SAMPLED:
            past = is_past(watch, reading)
            if past and not watch.past:
                watch.fired = 1
                any_fired = True
                physical |= watch.kind == PHYSICAL
            # A step is taken again after a mark, so only a whole step may re-arm a watch.
            if past or step_is_over:
                watch.past = past
    return any_fired, physical


@kernel
def log_reading(clock: Record, reading: Array, log: Array) -> None:
    """Add a row to the log. An instant has one row: the latest reading of it."""
    row = clock.rows
    if row > 0 and reading[0] - log[row - 1, 0] < 1e3 * INSTANT * clock.dt:
        row -= 1
    for i in range(len(reading)):
        log[row, i] = reading[i]
    clock.rows = row + 1
    clock.unlogged = 0


@kernel
def every_step(t: float, state: Array, model: Any) -> int:
    """The `steer` of a craft that has nothing to decide between steps."""
    return 1


@inlined
def run_until_something_happens(
    step: Callable[[float, float, Any, Work], None],
    observe: Callable[[float, Array, Any], Any],
    steer: Callable[[float, Array, Any], int],
    model: Any,
    work: Work,
    clock: Record,
    watches: Any,
    log: Array,
    last_step: int,
) -> int:
    """Fly up to step number `last_step`, and say why we stopped.

    `step` fills work.new, and `observe` turns a state into channel values. `steer` runs between
    steps: it updates the craft's commands, and says how many dt the next step may span.
    """
    while True:
        end_step = clock.steps + 1
        if clock.stride > 1:
            end_step = (clock.steps // clock.stride + 1) * clock.stride
        if end_step > last_step:
            return ARRIVED
        if clock.rows >= len(log) - 2:
            return LOG_FULL
        start = clock.steps * clock.dt + clock.into_step
        whole = (end_step - clock.steps) * clock.dt - clock.into_step

        # Try the whole step. If that crosses a watch, close in on the first crossing by halves.
        before, after, span = 0.0, whole, whole
        while True:
            step(start, span, model, work)
            values = observe(
                end_step * clock.dt if span == whole else start + span, work.new, model
            )
            for i in range(len(values)):
                work.reading[i] = values[i]
            if crossed_inside(watches, work.reading):
                after = span
            else:
                before = span
            if after - before > INSTANT * whole:
                span = (before + after) / 2
            elif span == after:
                break
            else:
                span = after

        total = 0.0
        for i in range(len(work.new)):
            total += work.new[i]
        if not np.isfinite(total):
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
                disturb(
                    work.outside, end_step * clock.dt, since, end_step, velocities, work.reading
                )
            clock.steps, clock.last_whole, clock.into_step = end_step, end_step, 0.0
            clock.stride = steer(end_step * clock.dt, work.state, model)
        elif physical:
            clock.into_step += span
        if fired:
            return WATCH_FIRED
