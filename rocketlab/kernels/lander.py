"""The springy frame, with an engine."""

import math
from typing import Any, NamedTuple

from rocketlab.kernels.frame import (
    Frame,
    as_rigid,
    break_overloaded,
    mass_of,
    motion_of,
    press_ground,
    pull_links,
    push,
    spine_axis,
    straighten,
    tilt_of,
)
from rocketlab.kernels.integrators import integrate
from rocketlab.kernels.jit import Array, Record, array_kernel, kernel
from rocketlab.kernels.lander_control import command_engine
from rocketlab.kernels.stepping import Work, run_until_something_happens
from rocketlab.kernels.vectors import Vector, cross, direction, dot, length, mix

# Each node's position follows these.
CHANNELS = (
    *("time_s", "x_m", "y_m", "altitude_m", "vx_m_s", "vy_m_s", "vertical_speed_m_s", "speed_m_s"),
    *("range_m", "miss_m", "base_x_m", "base_y_m", "clearance_m"),
    *("tilt_deg", "tilt_x_deg", "tilt_y_deg", "turn_x_deg_s", "turn_y_deg_s"),
    *("thrust_n", "gimbal_x_deg", "gimbal_y_deg", "fuel_kg", "mass_kg"),
    *("kinetic_energy_j", "link_force_n", "leg_force_n", "links_broken"),
)


class Model(NamedTuple):
    frame: Frame
    commands: Record
    plan: Array
    slope: Array
    values: Array
    outside: Record


@kernel
def thrust_direction(axis: Vector, gimbal_x: float, gimbal_y: float) -> Vector:
    """The spine's axis, deflected towards east and north."""
    east = direction(cross((0.0, 1.0, 0.0), axis), (1.0, 0.0, 0.0))
    return direction(mix(1.0, axis, 1.0, mix(gimbal_x, east, gimbal_y, cross(axis, east))), axis)


@array_kernel
def rates(t: float, state: Array, model: Model) -> Array:
    """Every node gathers its forces; force over mass is acceleration."""
    frame, commands, slope = model.frame, model.commands, model.slope
    size = len(frame.forces)
    for i in range(size):
        frame.forces[i] = 0.0
    pull_links(state, frame)
    straighten(state, frame)
    press_ground(state, frame)
    thrust = commands.thrust * commands.lit
    along = thrust_direction(spine_axis(state, frame)[0], commands.gimbal_x, commands.gimbal_y)
    push(frame.forces, frame.build.engine, thrust, along)
    push(
        frame.forces,
        frame.build.tank,
        1.0,
        (model.outside.force_x, model.outside.force_y, model.outside.force_z),
    )
    for node in range(len(frame.nodes)):
        per_newton = 1 / mass_of(state, node, frame)
        for i in range(3 * node, 3 * node + 3):
            slope[i] = state[size + i]
            slope[size + i] = frame.forces[i] * per_newton
        slope[size + 3 * node + 2] -= frame.build.gravity
    slope[-1] = -thrust * frame.build.flow_per_newton
    return slope


@kernel
def step(t: float, dt: float, model: Model, work: Work) -> None:
    integrate(rates, t, dt, model, work)


@array_kernel
def observe(t: float, state: Array, model: Model) -> Array:
    frame, commands, values = model.frame, model.commands, model.values
    body = as_rigid(state, frame)
    (x, y, _), axis = body.centre, body.axis
    energy = link_force = leg_force = broken = 0.0
    clearance = math.inf
    for node in range(len(frame.nodes)):
        place, speed = motion_of(state, node)
        energy += 0.5 * mass_of(state, node, frame) * dot(speed, speed)
        clearance, leg_force = (
            min(clearance, place[2]),
            max(leg_force, frame.nodes[node].ground_force),
        )
    for link in frame.links:
        link_force, broken = max(link_force, abs(link.tension)), broken + 1 - link.intact
    base = motion_of(state, frame.build.engine)[0]
    named = (
        t,
        x,
        y,
        body.altitude,
        body.velocity[0],
        body.velocity[1],
        body.velocity[2],
        length(body.velocity),
        math.sqrt(x**2 + y**2),
        math.sqrt((x - commands.target_x) ** 2 + (y - commands.target_y) ** 2),
        base[0],
        base[1],
        clearance,
        math.degrees(tilt_of(axis)),
        math.degrees(math.asin(axis[0])),
        math.degrees(math.asin(axis[1])),
        math.degrees(body.swing[0]),
        math.degrees(body.swing[1]),
        commands.thrust * commands.lit,
        math.degrees(math.atan(commands.gimbal_x)) * commands.lit,
        math.degrees(math.atan(commands.gimbal_y)) * commands.lit,
        state[-1],
        body.mass,
        energy,
        link_force,
        leg_force,
        broken,
    )
    for i in range(len(named)):
        values[i] = named[i]
    for i in range(len(frame.forces)):
        values[len(named) + i] = state[i]
    return values


@kernel
def steer(t: float, state: Array, model: Model) -> int:
    break_overloaded(model.frame)
    if model.commands.lit:
        command_engine(
            t, as_rigid(state, model.frame), model.frame.build, model.plan, model.commands
        )
    return 1


@kernel
def run(model: Model, work: Work, clock: Any, watches: Any, log: Array, last: int) -> int:
    return run_until_something_happens(step, observe, steer, model, work, clock, watches, log, last)
