"""Three ways to take one step through time.

`rates(t, state, model)` says how fast each number in the state is changing. A step leaves
`state` alone and writes the state at t + dt into `new`. A state lists positions, then velocities.
"""

import math
from collections.abc import Callable

from rocketlab.kernels.jit import Array, inlined, kernel
from rocketlab.kernels.stepping import Model, Numbers, Work

TICK, EULER, SYMPLECTIC, RK4, ADAPTIVE = range(5)
MOST_PIECES = 1000.0
TOLERANCE, NEGLIGIBLE = (
    1e-7,
    1e-10,
)  # the error allowed in a piece of a step: relative, and absolute
SHORTEST_PIECE, MOST_TRIES = 2.0**-40, 100_000  # of a step, and in one
SPARE_ROWS = 4
START, WHOLE, HALFWAY, HALVES = range(SPARE_ROWS)

Rates = Callable[[float, Array, Model], Numbers]


@inlined
def euler_step(rates: Rates, t: float, state: Array, dt: float, model: Model, new: Array) -> None:
    """y ← y + Δt·f(t, y): pretend that the rates at the start hold for the whole step."""
    slope = rates(t, state, model)
    for i in range(len(slope)):
        new[i] = state[i] + dt * slope[i]


@inlined
def move_at_new_velocity(state: Array, dt: float, dimensions: int, new: Array) -> None:
    """x ← x + Δt·v, with the new v. This turns an Euler step into a symplectic one."""
    for i in range(dimensions):
        new[i] = state[i] + dt * new[dimensions + i]


@inlined
def rk4_step(
    rates: Rates, t: float, state: Array, dt: float, model: Model, new: Array, trial: Array
) -> None:
    """y ← y + Δt·(k₁ + 2k₂ + 2k₃ + k₄)/6. Each slope is taken where the one before it leads."""
    k1 = rates(t, state, model)
    for i in range(len(k1)):
        new[i] = state[i] + dt / 6 * k1[i]
        trial[i] = state[i] + dt / 2 * k1[i]
    k2 = rates(t + dt / 2, trial, model)
    for i in range(len(k2)):
        new[i] += dt / 3 * k2[i]
        trial[i] = state[i] + dt / 2 * k2[i]
    k3 = rates(t + dt / 2, trial, model)
    for i in range(len(k3)):
        new[i] += dt / 3 * k3[i]
        trial[i] = state[i] + dt * k3[i]
    k4 = rates(t + dt, trial, model)
    for i in range(len(k4)):
        new[i] += dt / 6 * k4[i]


@inlined
def integrate_from(
    rates: Rates, t: float, start: Array, dt: float, model: Model, work: Work
) -> None:
    """Step `start` into `work.new` by the method that the run has chosen."""
    if work.method == RK4 or work.method == ADAPTIVE:
        rk4_step(rates, t, start, dt, model, work.new, work.trial)
    else:
        euler_step(rates, t, start, dt, model, work.new)
        if work.method == SYMPLECTIC:
            move_at_new_velocity(start, dt, work.dimensions, work.new)


@inlined
def integrate(rates: Rates, t: float, dt: float, model: Model, work: Work) -> None:
    integrate_from(rates, t, work.state, dt, model, work)


@inlined
def integrate_in_pieces(
    rates: Rates, t: float, dt: float, quickest: float, model: Model, work: Work
) -> None:
    """Cut a step finer if something in the motion responds, at `quickest` per second, within it."""
    pieces, start = int(min(1.0 + dt * quickest, MOST_PIECES)), work.state
    for piece in range(pieces):
        if piece:
            start = work.spare[START]
            copy_state(work.new, start)
        integrate_from(rates, t + piece * dt / pieces, start, dt / pieces, model, work)


@kernel
def disagreement(whole: Array, halves: Array, start: Array) -> float:
    """The worst difference between two results, as a multiple of what is allowed."""
    worst = 0.0
    for i in range(len(start)):
        allowed = TOLERANCE * (abs(start[i]) + abs(halves[i])) + NEGLIGIBLE
        excess = abs(whole[i] - halves[i]) / allowed
        worst = max(worst, excess if excess < 1e9 else 1e9)  # an overflow is only a large error
    return worst


@kernel
def copy_state(source: Array, target: Array) -> None:
    for i in range(len(source)):
        target[i] = source[i]


@inlined
def integrate_with_care(rates: Rates, t: float, dt: float, model: Model, work: Work) -> None:
    """As `integrate`, but ADAPTIVE is RK4 in pieces, each as long as its own error allows.

    The error shows when a piece is taken again as two halves (step doubling).
    """
    if work.method != ADAPTIVE:
        integrate(rates, t, dt, model, work)
        return
    rows, done, piece = work.spare, 0.0, 1.0  # as fractions of the step
    copy_state(work.state, rows[START])
    for _ in range(MOST_TRIES):
        for source, target in ((START, WHOLE), (START, HALFWAY), (HALFWAY, HALVES)):
            begins = t + dt * (done + piece / 2 * (source == HALFWAY))
            span = dt * piece / (1 if target == WHOLE else 2)
            rk4_step(rates, begins, rows[source], span, model, rows[target], work.trial)
        error = disagreement(rows[WHOLE], rows[HALVES], rows[START])
        if error > 1.0 and piece > SHORTEST_PIECE:
            piece /= 2
            continue
        copy_state(rows[WHOLE], rows[START])
        done += piece
        if done == 1.0:
            break
        piece = min(2 * piece if error < 1 / 32 else piece, 1.0 - done)
    copy_state(rows[START], work.new)
    if done < 1.0:
        work.new[0] = math.nan  # the motion is too quick to follow, and the loop reports that
