"""The lander's compiled controllers. Sideways quantities are complex numbers, x + iy."""

import math

from rocketlab.kernels.air import bracket
from rocketlab.kernels.constants import G0
from rocketlab.kernels.frame import Body
from rocketlab.kernels.jit import Array, Record, kernel, numbers
from rocketlab.kernels.vectors import size_of

DIRECT, LEAN, TINKERED, GUIDED, BRAKE = (float(n) for n in range(5))
GAINS = ("height_gain", "climb_gain", "distance_gain", "speed_gain", "tilt_gain", "turn_gain")
COMMANDS = numbers(
    *("mode", "lit", "thrust", "gimbal_x", "gimbal_y"),  # gimbal: tangents of the deflection
    *("lean_x", "lean_y", "target_x", "target_y", "height", "plan_start"),
    *GAINS,
)

TOP_SPEED, TOP_CLIMB = 30.0, 12.0  # m/s
TOP_LEAN = math.tan(math.radians(20.0))
TOP_TURN = 0.3  # rad/s: any faster, and the gimbal could not stop the turn in time
TOUCHDOWN_SPEED = 0.8  # m/s
TRACKING = 1.3  # rad/s: where the guided controller puts all four of its poles

# A plan's columns: time, then height, climb and vertical push; then, as x and y pairs, the
# place and the speed of the centre of percussion, the lean, and its first two derivatives.
HEIGHT, CLIMB, PUSH, PLACE, SPEED, PLANNED_LEAN, LEAN_RATE, LEAN_ACCELERATION = (
    1,
    2,
    3,
    4,
    6,
    8,
    10,
    12,
)
PLAN_COLUMNS = 14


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
    upright = 1 / max(body.axis[2], 0.1)
    lean = complex(body.axis[0], body.axis[1]) * upright
    return lean, (complex(body.swing[0], body.swing[1]) - lean * body.swing[2]) * upright


@kernel
def upright_enough(lean: complex, body: Body) -> complex:
    """Near the ground, a lean would drag a foot."""
    return limited(lean, min(TOP_LEAN, 0.01 + max(body.altitude, 0.0) / 20))


@kernel
def turn_towards(lean: complex, body: Body, commands: Record) -> complex:
    """Tilt → tilt rate → angular acceleration."""
    now, rate = lean_of(body)
    return commands.turn_gain * (limited(commands.tilt_gain * (lean - now), TOP_TURN) - rate)


@kernel
def tinkered(body: Body, gravity: float, commands: Record) -> tuple[float, complex]:
    """A cascade: each error sets the target for the next loop in. Gives a push and a turn."""
    climb = commands.height_gain * (commands.height - body.altitude)
    if commands.height <= 0.0:
        climb -= TOUCHDOWN_SPEED
    # Never ask for a speed that could not be stopped in time.
    safe = min(
        TOP_CLIMB, math.sqrt(0.5 * gravity * abs(commands.height - body.altitude)) + TOUCHDOWN_SPEED
    )
    push = gravity + commands.climb_gain * (min(max(climb, -safe), safe) - body.velocity[2])

    to_go = complex(commands.target_x - body.centre[0], commands.target_y - body.centre[1])
    speed = limited(commands.distance_gain * to_go, TOP_SPEED)
    acceleration = commands.speed_gain * (speed - complex(body.velocity[0], body.velocity[1]))
    return push, turn_towards(upright_enough(acceleration * (1 / gravity), body), body, commands)


@kernel
def planned(plan: Array, row: int, part: float, column: int) -> float:
    return plan[row, column] + part * (plan[row + 1, column] - plan[row, column])


@kernel
def planned_pair(plan: Array, row: int, part: float, column: int) -> complex:
    return complex(planned(plan, row, part, column), planned(plan, row, part, column + 1))


@kernel
def guided(
    t: float, body: Body, gravity: float, plan: Array, commands: Record
) -> tuple[float, complex]:
    """Fly the plan, and correct what departs from it.

    Swinging the engine pushes the base one way and tips the nose the other. At the centre of
    percussion the two cancel, so that point moves as a plan's point mass does.
    """
    row, part = bracket(plan, t - commands.plan_start)
    push = (
        planned(plan, row, part, PUSH)
        + 4.0 * (planned(plan, row, part, HEIGHT) - body.altitude)
        + 4.0 * (planned(plan, row, part, CLIMB) - body.velocity[2])
    )
    above = body.inertia / (body.mass * body.arm)
    place = complex(body.centre[0] + above * body.axis[0], body.centre[1] + above * body.axis[1])
    speed = complex(
        body.velocity[0] + above * body.swing[0], body.velocity[1] + above * body.swing[1]
    )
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
    falling = max(-body.velocity[2], 0.0)
    if falling < 1.2 * TOUCHDOWN_SPEED:
        return gravity + 3.0 * (-TOUCHDOWN_SPEED - body.velocity[2])
    return gravity + (falling**2 - TOUCHDOWN_SPEED**2) / (2 * max(body.altitude - 0.2, 0.05))


@kernel
def command_engine(t: float, body: Body, build: Record, plan: Array, commands: Record) -> None:
    """Turn a controller's wishes into a thrust and a gimbal that the engine can give."""
    gimbal = complex(commands.gimbal_x, commands.gimbal_y)
    if commands.mode != DIRECT:
        if commands.mode == TINKERED:
            push, turn = tinkered(body, build.gravity, commands)
        elif commands.mode == GUIDED:
            push, turn = guided(t, body, build.gravity, plan, commands)
        else:
            push = braking_push(body, build.gravity)
            turn = turn_towards(complex(commands.lean_x, commands.lean_y), body, commands)
        axial = (
            commands.thrust if commands.mode == LEAN else body.mass * push / max(body.axis[2], 0.5)
        )
        axial = min(max(axial, build.least_thrust, 1.0), build.most_thrust)
        # To tip the nose east, push the base west.
        gimbal = limited(
            turn * (-body.inertia * body.axis[2] ** 2 / (axial * body.arm)), build.gimbal_limit
        )
        if commands.mode != LEAN:
            lift = body.axis[2] - gimbal.real * body.axis[0] - gimbal.imag * body.axis[1]
            commands.thrust = (
                body.mass * push * math.sqrt(1 + gimbal.real**2 + gimbal.imag**2) / max(lift, 0.5)
            )
    gimbal = limited(gimbal, build.gimbal_limit)
    commands.gimbal_x, commands.gimbal_y = gimbal.real, gimbal.imag
    commands.thrust = min(max(commands.thrust, build.least_thrust), build.most_thrust)
