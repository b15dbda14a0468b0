"""A solid motor, from its thrust curve."""

from rocketlab.kernels.air import bracket, interpolate
from rocketlab.kernels.jit import Array, integers, kernel

TIME, THRUST, IMPULSE = integers(0, 1, 2)  # a curve's columns; the impulse is that so far
SAME_MOMENT = 1e-11  # s


@kernel
def thrust_and_impulse(curve: Array, t: float) -> tuple[float, float]:
    """J(t) = ∫ F dt, the area under the curve. Between rows, the thrust F is a straight line."""
    row, part = bracket(curve, t)
    thrust = interpolate(curve, row, part, THRUST)
    width = part * (curve[row + 1, TIME] - curve[row, TIME])
    trapezium = width * (curve[row, THRUST] + thrust) / 2
    return thrust, curve[row, IMPULSE] + trapezium


@kernel
def next_corner(curve: Array, t: float) -> tuple[float, float]:
    """When the curve next turns, and how steep it is until then."""
    row, _ = bracket(curve, t + SAME_MOMENT)
    corner, rise = curve[row + 1, TIME], curve[row + 1, THRUST] - curve[row, THRUST]
    return corner, rise / max(corner - curve[row, TIME], SAME_MOMENT)


@kernel
def burn(curve: Array, t: float, linear: float) -> tuple[float, float]:
    """Propellant left = 1 − J(t)/J; or, if `linear`, 1 − t/burn time. Gives thrust, and that."""
    thrust, impulse = thrust_and_impulse(curve, t)
    gone = t / curve[-1, TIME] if linear else impulse / curve[-1, IMPULSE]
    return thrust, min(max(1.0 - gone, 0.0), 1.0)
