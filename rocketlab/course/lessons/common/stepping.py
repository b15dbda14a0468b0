"""For labs that step a flight in plain Python."""

from collections.abc import Callable

from rocketlab.kernels import integrators
from rocketlab.kernels.jit import Array, uncompiled

Rates = Callable[[float, Array], Array]  # as a flight hands them to a step function


def kernel_rk4(rates: Rates, t: float, state: Array, dt: float) -> Array:
    """One step of the kernel's own RK4, for rates that are not compiled."""
    new, step = state.copy(), uncompiled(integrators.rk4_step)
    step(lambda t, trial, _: rates(t, trial), t, state, dt, None, new, state.copy())
    return new
