"""A solid motor, from its thrust curve."""

from rocketlab.kernels.air import bracket
from rocketlab.kernels.jit import Array, kernel


@kernel
def thrust_and_impulse(curve: Array, t: float) -> tuple[float, float]:
    """Read rows of (time, thrust, impulse so far). Between rows, thrust is a straight line."""
    row, part = bracket(curve, t)
    thrust = curve[row, 1] + part * (curve[row + 1, 1] - curve[row, 1])
    width = part * (curve[row + 1, 0] - curve[row, 0])
    return thrust, curve[row, 2] + width * (curve[row, 1] + thrust) / 2  # one more trapezium


@kernel
def burn(curve: Array, t: float, linear: float) -> tuple[float, float]:
    """Thrust, and the part of the propellant left. It goes with impulse; or, if `linear`, with time."""
    thrust, impulse = thrust_and_impulse(curve, t)
    gone = t / curve[-1, 0] if linear else impulse / curve[-1, 2]
    return thrust, min(max(1.0 - gone, 0.0), 1.0)
