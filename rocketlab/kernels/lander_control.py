"""The lander's compiled controllers. Sideways quantities are complex numbers, x + iy."""

import math

from rocketlab.kernels.air import bracket, interpolate
from rocketlab.kernels.constants import G0
from rocketlab.kernels.frame import Body, Build
from rocketlab.kernels.jit import Array, Fields, integers, kernel
from rocketlab.kernels.vectors import Vector, size_of

DIRECT, LEAN, TINKERED, GUIDED, BRAKE = (float(n) for n in range(5))
TOP_SPEED, TOP_CLIMB = 30.0, 12.0  # m/s
TOP_LEAN = math.tan(math.radians(20.0))
TOP_TURN = 0.3  # rad/s: any faster, and the gimbal could not stop the turn in time
TOUCHDOWN_SPEED = 0.8  # m/s
TRACKING = 1.3  # rad/s: where the guided controller puts all four of its poles

# A plan's columns: time, then height, climb and vertical push; then, as x and y pairs, the
# place and the speed of the centre of percussion, the lean, and its first two derivatives.
TIME, HEIGHT, CLIMB, PUSH = integers(*range(4))
PLACE, SPEED, PLANNED_LEAN, LEAN_RATE, LEAN_ACCELERATION, PLAN_COLUMNS = integers(*range(4, 15, 2))


class Commands(Fields):
    mode: float
    lit: float
    thrust: float
    gimbal_x: float  # the tangent of the deflection
    gimbal_y: float
    lean_x: float
    lean_y: float
    target_x: float
    target_y: float
    height: float
    plan_start: float
    height_gain: float
    climb_gain: float
    distance_gain: float
    speed_gain: float
    tilt_gain: float
    turn_gain: float


@kernel
def level(a: Vector) -> complex:
    return complex(a.x, a.y)


@kernel
def limited(value: complex, limit: float) -> complex:
    size = size_of(value)
    return value * (limit / size) if size > limit else value


@kernel
def pace(gravity: float) -> float:
    """In low gravity a hovering engine turns the frame slowly, so every loop must be slower."""
    return math.sqrt(gravity / G0)


@kernel
def lean_of(body: Body) -> tuple[complex, complex]:
    """The tangent of the tilt, and its rate of change."""
    upright = 1 / max(body.axis.z, 0.1)
    lean = level(body.axis) * upright
    return lean, (level(body.swing) - lean * body.swing.z) * upright


@kernel
def upright_enough(lean: complex, body: Body) -> complex:
    """Near the ground, a lean would drag a foot."""
    return limited(lean, min(TOP_LEAN, 0.01 + max(body.altitude, 0.0) / 20))


@kernel
def turn_towards(lean: complex, body: Body, commands: Commands) -> complex:
    """wish = gain × (wanted − actual), twice more: from tilt to rate of turn, to a twist."""
    lean_now, rate_now = lean_of(body)
    rate = limited(commands.tilt_gain * (lean - lean_now), TOP_TURN)
    return commands.turn_gain * (rate - rate_now)


@kernel
def hold_height(body: Body, gravity: float, commands: Commands) -> float:
    """From height to climb, to an upward push. It never asks for a climb that it could not stop."""
    to_go = commands.height - body.altitude
    climb = commands.height_gain * to_go
    if commands.height <= 0.0:
        climb -= TOUCHDOWN_SPEED
    safe = min(TOP_CLIMB, math.sqrt(0.5 * gravity * abs(to_go)) + TOUCHDOWN_SPEED)
    return gravity + commands.climb_gain * (min(max(climb, -safe), safe) - body.velocity.z)


@kernel
def tinkered(body: Body, gravity: float, commands: Commands) -> tuple[float, complex]:
    """wish = gain × (wanted − actual), from distance to speed, to tilt. Gives a push and a turn."""
    to_go = complex(commands.target_x, commands.target_y) - level(body.centre)
    speed = limited(commands.distance_gain * to_go, TOP_SPEED)
    acceleration = commands.speed_gain * (speed - level(body.velocity))
    lean = upright_enough(acceleration * (1 / gravity), body)
    return hold_height(body, gravity, commands), turn_towards(lean, body, commands)


@kernel
def planned_pair(plan: Array, row: int, part: float, column: int) -> complex:
    return complex(interpolate(plan, row, part, column), interpolate(plan, row, part, column + 1))


@kernel
def guided(
    t: float, body: Body, gravity: float, plan: Array, commands: Commands
) -> tuple[float, complex]:
    """Fly the plan, and correct what departs from it.

    Swinging the engine pushes the base one way and tips the nose the other. At the centre of
    percussion the two cancel, so that point moves as a plan's point mass does.
    """
    row, part = bracket(plan, t - commands.plan_start)
    push = (
        interpolate(plan, row, part, PUSH)
        + 4.0 * (interpolate(plan, row, part, HEIGHT) - body.altitude)
        + 4.0 * (interpolate(plan, row, part, CLIMB) - body.velocity.z)
    )
    above = body.inertia / (body.mass * body.arm)
    place, speed = level(body.centre + above * body.axis), level(body.velocity + above * body.swing)
    lean, rate = lean_of(body)
    w = TRACKING * pace(gravity)
    return push, (
        planned_pair(plan, row, part, LEAN_ACCELERATION)
        + 4 * w * (planned_pair(plan, row, part, LEAN_RATE) - rate)
        + 6 * w**2 * (planned_pair(plan, row, part, PLANNED_LEAN) - lean)
        + 4 * w**3 / gravity * (planned_pair(plan, row, part, SPEED) - speed)
        + w**4 / gravity * (planned_pair(plan, row, part, PLACE) - place)
    )


@kernel
def braking_push(body: Body, gravity: float) -> float:
    """The steady push that arrives at the ground at touchdown speed."""
    falling = max(-body.velocity.z, 0.0)
    if falling < 1.2 * TOUCHDOWN_SPEED:
        return gravity + 3.0 * (-TOUCHDOWN_SPEED - body.velocity.z)
    return gravity + (falling**2 - TOUCHDOWN_SPEED**2) / (2 * max(body.altitude - 0.2, 0.05))


@kernel
def command_engine(t: float, body: Body, build: Build, plan: Array, commands: Commands) -> None:
    """Turn a controller's wishes into a thrust and a gimbal that the engine can give."""
    gimbal, up = complex(commands.gimbal_x, commands.gimbal_y), body.axis
    if commands.mode != DIRECT:
        if commands.mode == TINKERED:
            push, turn = tinkered(body, build.gravity, commands)
        elif commands.mode == GUIDED:
            push, turn = guided(t, body, build.gravity, plan, commands)
        else:
            push = braking_push(body, build.gravity)
            turn = turn_towards(complex(commands.lean_x, commands.lean_y), body, commands)
        axial = commands.thrust if commands.mode == LEAN else body.mass * push / max(up.z, 0.5)
        axial = min(max(axial, build.least_thrust, 1.0), build.most_thrust)
        # To tip the nose east, push the base west.
        gimbal = limited(turn * (-body.inertia * up.z**2 / (axial * body.arm)), build.gimbal_limit)
        if commands.mode != LEAN:
            lift = up.z - gimbal.real * up.x - gimbal.imag * up.y
            slant = math.sqrt(1 + gimbal.real**2 + gimbal.imag**2)
            commands.thrust = body.mass * push * slant / max(lift, 0.5)
    gimbal = limited(gimbal, build.gimbal_limit)
    commands.gimbal_x, commands.gimbal_y = gimbal.real, gimbal.imag
    commands.thrust = min(max(commands.thrust, build.least_thrust), build.most_thrust)
