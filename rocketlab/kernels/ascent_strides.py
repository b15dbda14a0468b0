"""Long steps under thrust: when a launch vehicle may try one, and whether it was good enough.

An aim that is held through a step lags by half of it. So in these steps the aim and the throttle
are worked out afresh for every slope, and what is left to check is how smooth the motion was.
"""

import math

from rocketlab.kernels import ascent_model
from rocketlab.kernels.air import air_at, bracket, dynamic_pressure
from rocketlab.kernels.ascent_forces import through_air
from rocketlab.kernels.ascent_model import SKIN, SPIN, STATE_SIZE, VELOCITY, Model, motion_of
from rocketlab.kernels.ascent_sensors import is_healthy
from rocketlab.kernels.heating import heat_flux
from rocketlab.kernels.jit import Array, integers, kernel
from rocketlab.kernels.stepping import SHORTER, Numbers
from rocketlab.kernels.vectors import length

START, MIDDLE, END, ROWS = range(
    4
)  # rows of a model's `samples`. Its columns are the state's rates,
PRESSURE, HEATING, COLUMNS = integers(*range(STATE_SIZE, STATE_SIZE + 3))  # and then these
[WARMING] = integers(SKIN)
# How far a long step may differ from the midpoint rule's, per second of dt: in m/s, rad/s and K.
SPEED_ERROR, SPIN_ERROR, SKIN_ERROR = 0.05, 1.5e-3, 0.5
FLAT = 1e-5  # of a peak: the ripple that the rows of the air's table leave in it


@kernel
def may_stride(altitude: float, model: Model) -> bool:
    """Random pushes and noisy sensors change at every dt, and a limit on q·α edits a held aim."""
    commands, outside, in_air = model.commands, model.planet.outside, altitude < model.planet.space
    if commands.burn_stride <= 1 or not (model.stack.flow or model.stack.booster_flow):
        return False
    is_gusty = outside.intensity > 0 or outside.sine_gust > 0
    if outside.sigma or (in_air and (is_gusty or commands.mode == ascent_model.HOLD)):
        return False
    return is_healthy(model.sensors)


@kernel
def stride_from(t: float, model: Model) -> int:
    """The longest of those that can begin now. Each ends where a number of shorter ones would."""
    steps, stride = t / model.commands.dt, int(model.commands.burn_stride)
    while stride > 1 and abs(steps - stride * math.floor(steps / stride + 0.5)) > 1e-6:
        stride //= SHORTER
    return stride


@kernel
def begin_trial(t: float, dt: float, model: Model) -> bool:
    """Says whether this step is a long one under thrust, and if so clears the samples for it."""
    commands = model.commands
    is_trial = commands.is_striding > 0 and dt > 2 * commands.dt
    commands.trial_from, commands.trial_span = t, dt if is_trial else 0.0
    if is_trial:
        for row in range(ROWS):
            for column in range(COLUMNS):
                model.samples[row, column] = 0.0
    return is_trial


@kernel
def sample(t: float, state: Array, slope: Numbers, model: Model) -> None:
    """RK4 takes a slope at each end of a step, and two in the middle, of which this keeps the mean."""
    commands, planet, (r, v, _, _) = model.commands, model.planet, motion_of(state)
    row = int(2 * (t - commands.trial_from) / commands.trial_span + 0.5)
    share, altitude = 0.5 if row == MIDDLE else 1.0, length(r) - planet.radius
    density, speed = (
        air_at(planet.air, altitude).density,
        length(through_air(r, v, altitude, planet)),
    )
    for i in range(len(slope)):
        model.samples[row, i] += share * slope[i]
    model.samples[row, PRESSURE] += share * dynamic_pressure(density, speed)
    model.samples[row, HEATING] += share * heat_flux(density, speed, 1.0)


@kernel
def bulge(samples: Array, column: int) -> float:
    """How far the middle of a step lies above the straight line between its ends."""
    return samples[MIDDLE, column] - (samples[START, column] + samples[END, column]) / 2


@kernel
def hides_a_peak(samples: Array, column: int) -> bool:
    """Whether a value may be higher inside the step than at its ends, where it is recorded."""
    rise, bent = samples[END, column] - samples[START, column], bulge(samples, column)
    return bent > FLAT * samples[MIDDLE, column] and abs(rise) < 10 * bent


@kernel
def has_a_corner(table: Array, first: float, last: float) -> bool:
    """Whether a row lies between two keys. Three samples could miss all that it does."""
    (row, part), (later_row, later_part) = bracket(table, first), bracket(table, last)
    return (
        row != later_row
        or (part == 0.0) != (later_part == 0.0)
        or (part == 1.0) != (later_part == 1.0)
    )


@kernel
def was_smooth(t: float, dt: float, state: Array, new: Array, model: Model) -> bool:
    """RK4 differs from the midpoint rule by Δt/3 times the bulge of each rate."""
    planet, stack, samples = model.planet, model.stack, model.samples
    weight = dt / 3 / model.commands.dt
    pushed = turned = 0.0
    for axis in range(3):
        pushed += bulge(samples, VELOCITY + axis) ** 2
        turned += bulge(samples, SPIN + axis) ** 2
    is_accurate = (
        weight * math.sqrt(pushed) < SPEED_ERROR
        and weight * math.sqrt(turned) < SPIN_ERROR
        and weight * abs(bulge(samples, WARMING)) < SKIN_ERROR
    )
    if not is_accurate or hides_a_peak(samples, PRESSURE) or hides_a_peak(samples, HEATING):
        return False
    if stack.has_curves:
        burned = t - stack.curve_from
        if has_a_corner(model.curves[ascent_model.CORE_CURVE], burned, burned + dt):
            return False
        if has_a_corner(model.curves[ascent_model.BOOSTER_CURVE], t, t + dt):
            return False
    low, high = length(motion_of(state)[0]), length(motion_of(new)[0])
    return not has_a_corner(planet.wind, low - planet.radius, high - planet.radius)
