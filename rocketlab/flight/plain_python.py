"""The stepping loop as plain Python, for equations and integrators that learners write."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rocketlab.errors import BadInput
from rocketlab.kernels.contract import CraftKernel
from rocketlab.kernels.jit import Array, uncompiled
from rocketlab.kernels.stepping import Model, Numbers, Work, run_until_something_happens

# step(rates, t, state, dt) gives the state at t + dt; rates(t, state) gives an array.
Stepper = Callable[[Callable[[float, Array], Array], float, Array, float], Any]


def like_state(result: object, size: int, source: str) -> Array:
    """Check that a learner's function gave one number for each in the state."""
    try:
        values = np.asarray(result, dtype=np.float64)
    except (TypeError, ValueError):
        values = np.zeros(0)
    if values.shape != (size,):
        raise BadInput(f"{source} must return {size} numbers, but it returned {result!r:.80}.")
    return values


def python_run(
    step: Callable[[float, float, Model, Work], None],
    observe: Callable[[float, Array, Model], Numbers],
    steer: Callable[[float, Array, Model], int],
) -> Callable[..., int]:
    loop = uncompiled(run_until_something_happens)
    return lambda *arguments: loop(step, observe, steer, *arguments)


def run_with_stepper(kernel: CraftKernel[Model], stepper: Stepper) -> Callable[..., int]:
    """A craft's `run`, with a learner's step in place of ours."""

    def step(t: float, dt: float, model: Model, work: Work) -> None:
        def rates(t: float, state: Array) -> Array:
            return np.array(kernel.rates(float(t), np.array(state, dtype=np.float64), model))

        result = stepper(rates, float(t), work.state.copy(), float(dt))
        work.new[:] = like_state(result, len(work.new), "The step function")

    return python_run(step, kernel.observe, kernel.steer)
