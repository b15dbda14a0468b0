"""A model rocket with air brakes or a gimbal, and the computer that works them.

The computer samples at its own times, wherever they fall in a step. A step may be tried several
times, so all that the computer remembers is kept in the state, after the rocket's own numbers.
"""

import math
from collections import namedtuple
from typing import NamedTuple

from rocketlab.kernels import rocket
from rocketlab.kernels.air import drag_force
from rocketlab.kernels.controllers import (
    Coasting,
    Leaning,
    brake_opening,
    clipped,
    pid,
    servo_position,
)
from rocketlab.kernels.flat import FREE
from rocketlab.kernels.integrators import copy_state
from rocketlab.kernels.jit import Array, Fields, inlined, integers, kernel
from rocketlab.kernels.motor import burn
from rocketlab.kernels.noise import normal_pair
from rocketlab.kernels.rocket import ALTITUDE, SPIN, VELOCITY, VERTICAL_SPEED, attitude_of
from rocketlab.kernels.rotation import quaternion_rate, to_body, to_world
from rocketlab.kernels.stepping import Clock, Watches, Work, run_until_something_happens
from rocketlab.kernels.vectors import UP, ZERO, Vector, angle_between, length, vector_at

# Each servo's numbers: the time of the last sample, its position then, its command, the total of
# its error over time, and whether it waits for a command from Python.
SAMPLED_AT, START, COMMAND, TOTAL, IS_WAITING = integers(*range(5))
BRAKES, GIMBAL_X, GIMBAL_Y, STATE_SIZE = integers(*(rocket.STATE_SIZE + 5 * n for n in range(4)))
UNCHANGING = (0.0,) * (STATE_SIZE - BRAKES)
ALTIMETER, ACCELEROMETER, TILT_SENSOR, GYROSCOPE = integers(40, 41, 42, 43)  # streams of noise
SAME_TIME = 1e-9  # s
SHORTEST_PIECE, LONGEST_PIECE = 1e-6, 0.01  # s, while a servo may be moving

Extras = namedtuple(
    "Extras",
    """tilt_deg tilt_x_deg tilt_y_deg brake_opening_percent brake_command_percent brake_drag_n
    gimbal_x_deg gimbal_y_deg gimbal_x_command_deg gimbal_y_command_deg""",
)
CHANNELS = rocket.CHANNELS + Extras._fields
ACCELERATION, DRAG = map(CHANNELS.index, ("acceleration_m_s2", "drag_n"))
AFTER_ACCELERATION, AFTER_DRAG = ACCELERATION + 1, DRAG + 1


class Loop(Fields):
    """A controller and its servos. Positions are openings for the brakes, and else degrees."""

    is_aboard: int
    is_compiled: int
    sample_rate: float
    rate: float
    lag: float
    low: float
    high: float


class Settings(Fields):
    seed: int
    target: float
    drag_area: float
    altitude_noise: float
    speed_noise: float
    acceleration_noise: float
    kp: float
    ki: float
    kd: float
    misalignment_deg: float
    tilt_noise: float
    turn_noise: float


class Model(NamedTuple):
    body: rocket.Model
    brakes: Loop
    gimbal: Loop
    settings: Settings
    nozzles: Array  # where each motor's is


@kernel
def position(t: float, state: Array, servo: int, loop: Loop) -> float:
    if not loop.is_aboard:
        return 0.0
    seconds = max(t - state[servo + SAMPLED_AT], 0.0)
    return servo_position(
        state[servo + START], state[servo + COMMAND], seconds, loop.rate, loop.lag
    )


@kernel
def is_flying(model: Model) -> bool:
    """Off the rail, and not yet under a canopy."""
    return model.body.status.held == FREE and not model.body.status.is_hanging


@kernel
def is_burning(model: Model) -> bool:
    burning = 0.0
    for motor in model.body.motors:
        burning += motor.burning
    return burning > 0.0


@kernel
def can_brake(state: Array, model: Model) -> bool:
    is_coasting_up = state[VERTICAL_SPEED] > 0.0 and not is_burning(model)
    return model.brakes.is_aboard != 0 and is_flying(model) and is_coasting_up


@kernel
def can_steer(model: Model) -> bool:
    return model.gimbal.is_aboard != 0 and is_flying(model) and is_burning(model)


@kernel
def brake_force(t: float, state: Array, model: Model) -> Vector:
    """In the world's axes, through the centre of gravity."""
    if not is_flying(model):
        return ZERO
    air, air_velocity, _ = rocket.surroundings(state, model.body)
    area = model.settings.drag_area * position(t, state, BRAKES, model.brakes)
    return drag_force(air.density, area, *air_velocity)


@kernel
def gimbal_loads(t: float, state: Array, cg: float, model: Model) -> tuple[Vector, Vector]:
    """What turning the thrust adds to the force, and its torque, in the rocket's own axes."""
    force = torque = ZERO
    if can_steer(model):
        x = position(t, state, GIMBAL_X, model.gimbal) + model.settings.misalignment_deg
        y = position(t, state, GIMBAL_Y, model.gimbal)
        along = Vector(math.tan(math.radians(x)), math.tan(math.radians(y)), 1.0)
        along, body = along / length(along), model.body
        for i, motor in enumerate(body.motors):
            if motor.burning:
                curve, arm = body.curves[motor.first : motor.last], model.nozzles[i] - cg
                thrust = motor.strength * burn(curve, t - motor.lit_at, body.status.linear_burn)[0]
                force = force + thrust * (along - UP)
                torque = torque + thrust * arm * Vector(along.y, -along.x, 0.0)
    return force, torque


@kernel
def accelerations(t: float, state: Array, model: Model) -> tuple[Vector, Vector]:
    """The plain rocket's, and what the brakes and the gimbal add."""
    body = model.body
    _, mass, cg, inertia = driven = rocket.engine(t, body)
    a, turning = rocket.accelerations(state, driven, rocket.surroundings(state, body), body)
    force, torque = gimbal_loads(t, state, cg, model)
    force = to_world(attitude_of(state), force) + brake_force(t, state, model)
    return a + force / mass, turning + Vector(torque.x / inertia.x, torque.y / inertia.y, 0.0)


@kernel
def rates(t: float, state: Array, model: Model) -> tuple[float, ...]:
    a, turning = accelerations(t, state, model)
    swing = quaternion_rate(attitude_of(state), vector_at(state, SPIN))
    return (*vector_at(state, VELOCITY), *a, *swing, *turning, *UNCHANGING)


@kernel
def tilt_of(axis: Vector) -> tuple[float, float]:
    """Its angle from the z axis in degrees, shared out between x and y."""
    angle, heading = math.degrees(angle_between(axis, UP)), math.atan2(axis.y, axis.x)
    return angle * math.cos(heading), angle * math.sin(heading)


@kernel
def sense_coasting(t: float, state: Array, model: Model) -> Coasting:
    """The noise depends only on the seed and the number of the sample."""
    settings, sample = model.settings, round(t * model.brakes.sample_rate)
    a, b = normal_pair(settings.seed, ALTIMETER, sample)
    c, _ = normal_pair(settings.seed, ACCELEROMETER, sample)
    air, _, g = rocket.surroundings(state, model.body)
    speed, mass = state[VERTICAL_SPEED] + settings.speed_noise * b, rocket.engine(t, model.body)[1]
    return Coasting(
        time=t,
        altitude=state[ALTITUDE] + settings.altitude_noise * a,
        vertical_speed=speed,
        slowing=-accelerations(t, state, model)[0].z - g + settings.acceleration_noise * c,
        opening=position(t, state, BRAKES, model.brakes),
        brake_slowing=0.5 * air.density * speed**2 * settings.drag_area / mass,
        gravity=g,
        target=settings.target,
    )


@kernel
def sense_leaning(t: float, state: Array, model: Model) -> Leaning:
    settings, sample = model.settings, round(t * model.gimbal.sample_rate)
    a, b = normal_pair(settings.seed, TILT_SENSOR, sample)
    c, d = normal_pair(settings.seed, GYROSCOPE, sample)
    (up_x, up_y), spin = tilt_of(to_body(attitude_of(state), UP)), vector_at(state, SPIN)
    return Leaning(
        time=t,
        tilt_x_deg=-up_x + settings.tilt_noise * a,
        tilt_y_deg=-up_y + settings.tilt_noise * b,
        turn_x_deg_s=math.degrees(spin.y) + settings.turn_noise * c,
        turn_y_deg_s=math.degrees(-spin.x) + settings.turn_noise * d,
    )


@kernel
def next_sample(t: float, loop: Loop) -> float:
    return (math.floor((t + SAME_TIME) * loop.sample_rate) + 1) / loop.sample_rate


@kernel
def begin_sample(t: float, state: Array, servo: int, loop: Loop, is_working: bool) -> bool:
    """If a sample is due, start the servo's next move. Says whether to work out its command here.

    A servo that has no work to do goes back to zero.
    """
    if not loop.is_aboard or t - state[servo + SAMPLED_AT] < 2 * SAME_TIME:
        return False
    if abs(t - round(t * loop.sample_rate) / loop.sample_rate) > SAME_TIME:
        return False
    state[servo + START] = position(t, state, servo, loop)
    state[servo + SAMPLED_AT], state[servo + COMMAND] = t, 0.0
    state[servo + IS_WAITING] = is_working and not loop.is_compiled
    if not is_working:
        state[servo + TOTAL] = 0.0
    return is_working and loop.is_compiled != 0


@kernel
def hold_upright(state: Array, servo: int, tilt: float, turn: float, model: Model) -> None:
    """One axis of the gimbal. The total is capped at what the gimbal can give (anti-windup)."""
    loop, gains = model.gimbal, model.settings
    most = loop.high / abs(gains.ki) if gains.ki else 0.0
    total = clipped(state[servo + TOTAL] + tilt / loop.sample_rate, -most, most)
    command = pid(tilt, total, turn, gains.kp, gains.ki, gains.kd)
    state[servo + TOTAL], state[servo + COMMAND] = total, clipped(command, loop.low, loop.high)


@kernel
def take_samples(t: float, state: Array, model: Model) -> None:
    if begin_sample(t, state, BRAKES, model.brakes, can_brake(state, model)):
        state[BRAKES + COMMAND] = brake_opening(sense_coasting(t, state, model))
    begin_sample(t, state, GIMBAL_Y, model.gimbal, can_steer(model))
    if begin_sample(t, state, GIMBAL_X, model.gimbal, can_steer(model)):
        now = sense_leaning(t, state, model)
        hold_upright(state, GIMBAL_X, now.tilt_x_deg, now.turn_x_deg_s, model)
        hold_upright(state, GIMBAL_Y, now.tilt_y_deg, now.turn_y_deg_s, model)


@kernel
def end_of_piece(t: float, state: Array, servo: int, loop: Loop) -> float:
    """A servo with little lag jumps just after a sample, so the pieces start short, and grow."""
    piece = max(loop.lag / 2, 4 * (t - state[servo + SAMPLED_AT]))
    return min(next_sample(t, loop), t + clipped(piece, SHORTEST_PIECE, LONGEST_PIECE))


@kernel
def next_stop(t: float, state: Array, model: Model) -> float:
    """The next sample that matters; or sooner, to follow a moving servo or a very hard braking."""
    stop = math.inf
    if can_steer(model) or state[GIMBAL_X + COMMAND] or state[GIMBAL_Y + COMMAND]:
        stop = end_of_piece(t, state, GIMBAL_X, model.gimbal)
    is_open = is_flying(model) and position(t, state, BRAKES, model.brakes) > 1e-12
    if can_brake(state, model) or state[BRAKES + COMMAND] or is_open:
        air, air_velocity, _ = rocket.surroundings(state, model.body)
        per_metre = air.density * model.settings.drag_area / model.body.status.mass
        slowing_time = max(0.5 / (per_metre * length(air_velocity)), SHORTEST_PIECE)
        stop = min(stop, end_of_piece(t, state, BRAKES, model.brakes), t + slowing_time)
    return stop


@inlined  # as the plain rocket's is
def step(t: float, dt: float, model: Model, work: Work) -> None:
    """From one sample to the next. In between, the commands hold still (a zero-order hold)."""
    start, left = work.spare[1], dt
    copy_state(work.state, start)
    while True:
        now = t + (dt - left)
        span = next_stop(now, work.state, model) - now
        if not span < left - SAME_TIME / 2:
            span = left
        rocket.step_in_pieces(rates, now, span, model, model.body, work)
        take_samples(now + span, work.new, model)
        left -= span
        if not left > 0.0:
            break
        copy_state(work.new, work.state)
    copy_state(start, work.state)


@kernel
def observe(t: float, state: Array, model: Model) -> tuple[float, ...]:
    """The plain rocket's channels, with the acceleration and the drag made whole; and more."""
    plain, nose = rocket.observe(t, state, model.body)[:], to_world(attitude_of(state), UP)
    a, braking = length(accelerations(t, state, model)[0]), length(brake_force(t, state, model))
    east, north = tilt_of(nose)
    extras = Extras(
        tilt_deg=math.hypot(east, north),
        tilt_x_deg=east,
        tilt_y_deg=north,
        brake_opening_percent=100 * position(t, state, BRAKES, model.brakes),
        brake_command_percent=100 * state[BRAKES + COMMAND],
        brake_drag_n=braking,
        gimbal_x_deg=position(t, state, GIMBAL_X, model.gimbal),
        gimbal_y_deg=position(t, state, GIMBAL_Y, model.gimbal),
        gimbal_x_command_deg=state[GIMBAL_X + COMMAND],
        gimbal_y_command_deg=state[GIMBAL_Y + COMMAND],
    )
    before, between = plain[:ACCELERATION], plain[AFTER_ACCELERATION:DRAG]
    return (*before, a, *between, plain[DRAG] + braking, *plain[AFTER_DRAG:], *extras[:])


@kernel
def steer(t: float, state: Array, model: Model) -> int:
    return rocket.steer(t, state, model.body)


@kernel
def run(model: Model, work: Work, clock: Clock, watches: Watches, log: Array, last: int) -> int:
    return run_until_something_happens(step, observe, steer, model, work, clock, watches, log, last)
