"""A frame of point masses and springs, over flat ground in vacuum. z is up.

Its state is every node's position, then every node's velocity, then the fuel. Each internal
force comes with its reaction, along a line that leaves no net torque.
"""

from typing import NamedTuple

from rocketlab.kernels.jit import Array, Fields, Table, kernel
from rocketlab.kernels.vectors import (
    UP,
    ZERO,
    Vector,
    across,
    capped,
    direction,
    dot,
    length,
    vector_at,
)

DAMPER_TRAVEL = 0.02  # m over which a leg's damper takes hold, so that contact starts smoothly
GRIP_TIME = 0.03  # s: the sideways damper of a foot that grips, over the ground's stiffness
FUEL = -1  # its place in the state


class Node(Fields):
    dry_mass: float
    height: float
    lever: float  # a spine node's height above the spine's middle; zero for any other
    ground_force: float


class Link(Fields):
    a: int
    b: int
    rest: float
    stiffness: float
    intact: float
    tension: float


class Bend(Fields):
    """Three nodes in a row, and the two links between them."""

    a: int
    b: int
    c: int
    lower: int
    upper: int
    load: float


class Build(Fields):
    engine: int
    tank: int
    gravity: float
    bending_stiffness: float
    damping_time: float
    breaking_force: float
    ground_stiffness: float
    leg_damping_time: float
    friction: float
    most_thrust: float
    least_thrust: float
    gimbal_limit: float
    flow_per_newton: float


class Frame(NamedTuple):
    build: Build
    nodes: Table[Node]
    links: Table[Link]
    bends: Table[Bend]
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
def push(forces: Array, node: int, force: Vector) -> None:
    for axis in range(3):
        forces[3 * node + axis] += force[axis]


@kernel
def motion_of(state: Array, node: int) -> tuple[Vector, Vector]:
    return vector_at(state, 3 * node), vector_at(state, len(state) // 2 + 3 * node)


@kernel
def mass_of(state: Array, node: int, frame: Frame) -> float:
    return frame.nodes[node].dry_mass + (max(state[FUEL], 0.0) if node == frame.build.tank else 0.0)


@kernel
def pull_links(state: Array, frame: Frame) -> None:
    """T = k·(s + τ·ṡ): a link pulls its two ends together, by its stretch s and the rate of it."""
    for link in frame.links:
        (a, a_velocity), (b, b_velocity) = motion_of(state, link.a), motion_of(state, link.b)
        distance = max(length(b - a), 1e-9)
        along = (b - a) / distance
        stretch, stretching = distance - link.rest, dot(b_velocity - a_velocity, along)
        tension = spring_force(stretch, stretching, link.stiffness, frame.build.damping_time)
        link.tension = tension * link.intact
        push(frame.forces, link.a, link.tension * along)  # equal...
        push(frame.forces, link.b, -link.tension * along)  # ...and opposite


@kernel
def straighten(state: Array, frame: Frame) -> None:
    """A spring pulls the middle of three nodes onto the line through the other two."""
    stiffness, damping_time = frame.build.bending_stiffness, frame.build.damping_time
    for bend in frame.bends:
        bend.load = 0.0
        if frame.links[bend.lower].intact and frame.links[bend.upper].intact:
            (a, a_velocity), (b, b_velocity) = motion_of(state, bend.a), motion_of(state, bend.b)
            c, c_velocity = motion_of(state, bend.c)
            chord = c - a
            part = dot(b - a, chord) / dot(chord, chord)
            offset = b - a - part * chord
            out = direction(offset, ZERO)
            bowing = dot(b_velocity - ((1 - part) * a_velocity + part * c_velocity), out)
            bend.load = spring_force(dot(offset, out), bowing, stiffness, damping_time)
            push(frame.forces, bend.b, -bend.load * out)
            push(frame.forces, bend.a, (1 - part) * bend.load * out)
            push(frame.forces, bend.c, part * bend.load * out)


@kernel
def press_ground(state: Array, frame: Frame) -> None:
    """The ground is a spring that can only push. Friction is a damper that slips."""
    build = frame.build
    for n in range(len(frame.nodes)):
        place, speed = motion_of(state, n)
        support = 0.0
        if place.z < 0.0:
            damping = build.leg_damping_time * min(-place.z / DAMPER_TRAVEL, 1.0)
            support = max(spring_force(-place.z, -speed.z, build.ground_stiffness, damping), 0.0)
            grip = -build.ground_stiffness * GRIP_TIME * Vector(speed.x, speed.y, 0.0)
            grip = capped(grip, build.friction * support)
            push(frame.forces, n, Vector(grip.x, grip.y, support))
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
    line, change = ZERO, ZERO
    for n in range(len(frame.nodes)):
        place, speed = motion_of(state, n)
        line = line + frame.nodes[n].lever * place
        change = change + frame.nodes[n].lever * speed
    axis = direction(line, UP)
    return axis, across(change, axis) / max(length(line), 1e-9)


@kernel
def as_rigid(state: Array, frame: Frame) -> Body:
    axis, swing = spine_axis(state, frame)
    engine = vector_at(state, 3 * frame.build.engine)
    mass = standing = spread = 0.0
    moment, momentum = ZERO, ZERO
    for n in range(len(frame.nodes)):
        place, speed = motion_of(state, n)
        kg, offset = mass_of(state, n, frame), place - engine
        mass, standing = mass + kg, standing + kg * frame.nodes[n].height
        moment, momentum = moment + kg * offset, momentum + kg * speed
        spread += kg * (dot(offset, offset) + dot(offset, axis) ** 2) / 2
    centre, arm = engine + moment / mass, dot(moment, axis) / mass
    altitude, inertia = centre.z - standing / mass, spread - mass * arm**2
    return Body(mass, centre, momentum / mass, axis, swing, altitude, inertia, arm)
