"""A frame of point masses and springs, over flat ground in vacuum. z is up.

Its state is every node's position, then every node's velocity, then the fuel. Each internal
force comes with its reaction, along a line that leaves no net torque.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from rocketlab.kernels.jit import Array, Record, kernel, numbers
from rocketlab.kernels.vectors import (
    Vector,
    across,
    capped,
    direction,
    dot,
    length,
    mix,
    scale,
    subtract,
    vector_at,
)

DAMPER_TRAVEL = 0.02  # m over which a leg's damper takes hold, so that contact starts smoothly
GRIP_TIME = (
    0.03  # s: the sideways damper of a foot that is not slipping, over the ground's stiffness
)

# `lever` is a spine node's height above the spine's middle, and zero for any other node.
NODE = numbers("dry_mass", "height", "lever", "ground_force")
LINK = np.dtype(
    [("a", np.int64), ("b", np.int64), *numbers("rest", "stiffness", "intact", "tension").descr]
)
BEND = np.dtype(
    [*((name, np.int64) for name in ("a", "b", "c", "lower", "upper")), ("load", np.float64)]
)
BUILD = np.dtype(
    [
        ("engine", np.int64),
        ("tank", np.int64),
        *numbers("gravity", "bending_stiffness", "damping_time", "breaking_force").descr,
        *numbers("ground_stiffness", "leg_damping_time", "friction").descr,
        *numbers("most_thrust", "least_thrust", "gimbal_limit", "flow_per_newton").descr,
    ]
)


class Frame(NamedTuple):
    build: Record
    nodes: Any
    links: Any
    bends: Any
    forces: Array  # three numbers for each node


class Body(NamedTuple):
    """The frame as if it were rigid."""

    mass: float
    centre: Vector
    velocity: Vector
    axis: Vector
    swing: Vector  # the axis's rate of change
    altitude: float  # of the centre, above where it is when standing
    inertia: float
    arm: float  # from the centre of mass down to the engine


@kernel
def spring_force(stretch: float, stretching: float, stiffness: float, damping_time: float) -> float:
    """Tension: Hooke's law, and a damper that resists the rate of stretching."""
    return stiffness * (stretch + damping_time * stretching)


@kernel
def push(forces: Array, node: int, size: float, along: Vector) -> None:
    for axis in range(3):
        forces[3 * node + axis] += size * along[axis]


@kernel
def motion_of(state: Array, node: int) -> tuple[Vector, Vector]:
    return vector_at(state, 3 * node), vector_at(state, len(state) // 2 + 3 * node)


@kernel
def mass_of(state: Array, node: int, frame: Frame) -> float:
    return frame.nodes[node].dry_mass + (max(state[-1], 0.0) if node == frame.build.tank else 0.0)


@kernel
def pull_links(state: Array, frame: Frame) -> None:
    for link in frame.links:
        (a, a_speed), (b, b_speed) = motion_of(state, link.a), motion_of(state, link.b)
        distance = max(length(subtract(b, a)), 1e-9)
        along = scale(1 / distance, subtract(b, a))
        stretching = dot(subtract(b_speed, a_speed), along)
        tension = spring_force(
            distance - link.rest, stretching, link.stiffness, frame.build.damping_time
        )
        link.tension = tension * link.intact
        push(frame.forces, link.a, link.tension, along)  # equal...
        push(frame.forces, link.b, -link.tension, along)  # ...and opposite


@kernel
def straighten(state: Array, frame: Frame) -> None:
    """A spring pulls the middle of three nodes onto the line through the other two."""
    for bend in frame.bends:
        bend.load = 0.0
        if frame.links[bend.lower].intact and frame.links[bend.upper].intact:
            (a, a_speed), (b, b_speed) = motion_of(state, bend.a), motion_of(state, bend.b)
            c, c_speed = motion_of(state, bend.c)
            chord = subtract(c, a)
            part = dot(subtract(b, a), chord) / dot(chord, chord)
            offset = mix(1.0, subtract(b, a), -part, chord)
            out = direction(offset, (0.0, 0.0, 0.0))
            bowing = dot(subtract(b_speed, mix(1 - part, a_speed, part, c_speed)), out)
            bend.load = spring_force(
                dot(offset, out), bowing, frame.build.bending_stiffness, frame.build.damping_time
            )
            push(frame.forces, bend.b, -bend.load, out)
            push(frame.forces, bend.a, (1 - part) * bend.load, out)
            push(frame.forces, bend.c, part * bend.load, out)


@kernel
def press_ground(state: Array, frame: Frame) -> None:
    """The ground is a spring that can only push. Friction is a damper that slips."""
    build = frame.build
    for n in range(len(frame.nodes)):
        place, speed = motion_of(state, n)
        support = 0.0
        if place[2] < 0.0:
            damping = build.leg_damping_time * min(-place[2] / DAMPER_TRAVEL, 1.0)
            support = max(spring_force(-place[2], -speed[2], build.ground_stiffness, damping), 0.0)
            grip = scale(-build.ground_stiffness * GRIP_TIME, (speed[0], speed[1], 0.0))
            grip = capped(grip, build.friction * support)
            push(frame.forces, n, 1.0, (grip[0], grip[1], support))
        frame.nodes[n].ground_force = support


@kernel
def break_overloaded(frame: Frame) -> None:
    limit = frame.build.breaking_force
    for link in frame.links:
        if abs(link.tension) > limit:
            link.intact = 0.0
    for bend in frame.bends:
        if abs(bend.load) > limit:
            frame.links[bend.upper].intact = 0.0


@kernel
def spine_axis(state: Array, frame: Frame) -> tuple[Vector, Vector]:
    """The line that best fits the spine, so that flexing hardly moves it; and its rate of change."""
    line, change = (0.0, 0.0, 0.0), (0.0, 0.0, 0.0)
    for n in range(len(frame.nodes)):
        place, speed = motion_of(state, n)
        line = mix(1.0, line, frame.nodes[n].lever, place)
        change = mix(1.0, change, frame.nodes[n].lever, speed)
    axis = direction(line, (0.0, 0.0, 1.0))
    return axis, scale(1 / max(length(line), 1e-9), across(change, axis))


@kernel
def as_rigid(state: Array, frame: Frame) -> Body:
    axis, swing = spine_axis(state, frame)
    engine = vector_at(state, 3 * frame.build.engine)
    mass = standing = spread = 0.0
    moment, momentum = (0.0, 0.0, 0.0), (0.0, 0.0, 0.0)
    for n in range(len(frame.nodes)):
        place, speed = motion_of(state, n)
        kg, offset = mass_of(state, n, frame), subtract(place, engine)
        mass, standing = mass + kg, standing + kg * frame.nodes[n].height
        moment, momentum = mix(1.0, moment, kg, offset), mix(1.0, momentum, kg, speed)
        spread += kg * (dot(offset, offset) + dot(offset, axis) ** 2) / 2
    centre, arm = mix(1.0, engine, 1 / mass, moment), dot(moment, axis) / mass
    altitude = centre[2] - standing / mass
    return Body(
        mass, centre, scale(1 / mass, momentum), axis, swing, altitude, spread - mass * arm**2, arm
    )


@kernel
def tilt_of(axis: Vector) -> float:
    return math.atan2(math.sqrt(axis[0] ** 2 + axis[1] ** 2), axis[2])
