"""Moons on their circles, and coasting among them with one body pulling at a time.

A position is measured from the body whose sphere of influence it is in. Bodies are numbered:
0 is the home planet, and moon n is row n − 1 of the table.
"""

import math
from typing import NamedTuple

from rocketlab.kernels.bulge import bulge_gravity
from rocketlab.kernels.extensions import by_reference
from rocketlab.kernels.jit import Array, integers, kernel
from rocketlab.kernels.kepler import conic, gravity, propagate
from rocketlab.kernels.vectors import ZERO, Triple, Vector, dot, length, put_vector, vector

MU, SPHERE, DISTANCE, RATE, PHASE, COS_TILT, SIN_TILT, COS_NODE, SIN_NODE, MOON_COLUMNS = range(10)
TIME, POSITION, VELOCITY, PATH_COLUMNS = integers(0, 1, 4, 7)  # the columns of a predicted path
[HOME] = integers(0)
GRACE = 1e-3  # m past a boundary, so that rounding cannot hand a craft straight back
DRAWN_ARC = 0.05  # radians between the points of a predicted path
SHORTEST_SPAN = 1.0  # s: a graze briefer than this is a few metres deep at most


@by_reference
class Sky(NamedTuple):
    moons: Array
    home_mu: float
    body: int
    together: bool  # whether the other bodies pull too
    bulge: float  # the home planet's J₂·R², or zero for a sphere


@kernel
def body_state(moons: Array, body: int, t: float) -> tuple[Vector, Vector]:
    """Where a body is, and how it moves, as seen from the home planet."""
    if body == 0:
        return ZERO, ZERO
    n = body - 1
    angle, distance = moons[n, PHASE] + moons[n, RATE] * t, moons[n, DISTANCE]
    cos, sin = math.cos(angle), math.sin(angle)
    node, level = Vector(moons[n, COS_NODE], moons[n, SIN_NODE], 0.0), moons[n, COS_TILT]
    highest = Vector(-node.y * level, node.x * level, moons[n, SIN_TILT])
    out, onward = cos * node + sin * highest, cos * highest - sin * node
    return distance * out, distance * moons[n, RATE] * onward


@kernel
def change_frame(
    r: Triple, v: Triple, t: float, moons: Array, old: int, new: int
) -> tuple[Vector, Vector]:
    """r′ = r + R_old − R_new, and likewise v′: the same motion, measured from another body."""
    old_r, old_v = body_state(moons, old, t)
    new_r, new_v = body_state(moons, new, t)
    return vector(r) + old_r - new_r, vector(v) + old_v - new_v


@kernel
def nearest_sphere(r: Triple, t: float, sky: Sky) -> tuple[float, int]:
    """How far it is to the edge of this body's domain, and whose lies beyond."""
    if sky.body:
        return sky.moons[sky.body - 1, SPHERE] - length(r), 0
    gap, beyond = 0.0, 0
    for n in range(len(sky.moons)):
        moon, _ = body_state(sky.moons, n + 1, t)
        to_edge = length(vector(r) - moon) - sky.moons[n, SPHERE]
        if beyond == 0 or to_edge < gap:
            gap, beyond = to_edge, n + 1
    return gap, beyond


@kernel
def total_gravity(r: Vector, t: float, mu: float, sky: Sky) -> Vector:
    """One body's pull; or, `together`, every body's, less the acceleration of the frame."""
    if not sky.together:
        return gravity(r, mu) + bulge_gravity(r, mu, 0.0 if sky.body else sky.bulge)
    centre, _ = body_state(sky.moons, sky.body, t)
    position = r + centre
    pull = gravity(position, sky.home_mu) + bulge_gravity(position, sky.home_mu, sky.bulge)
    for n in range(len(sky.moons)):
        moon, _ = body_state(sky.moons, n + 1, t)
        on_craft = gravity(position - moon, sky.moons[n, MU])
        pull = pull + (on_craft + gravity(moon, sky.moons[n, MU]))  # the planet falls too
    if sky.body:
        return pull + sky.moons[sky.body - 1, RATE] ** 2 * centre
    return pull


@kernel
def safe_span(
    r: Vector, v: Vector, t: float, mu: float, floor: float, sky: Sky, arc: float
) -> float:
    """Seconds of coasting that span at most `arc`, and reach no sphere, nor the radius `floor`."""
    radius, speed = length(r), length(v)
    span = arc * radius / max(speed, math.sqrt(mu / radius))
    gained = mu / radius**2 * span  # the most that gravity can add to any closing speed
    if sky.together or (conic(r, v, mu).periapsis < floor and dot(r, v) < gained * radius):
        span = min(span, 0.8 * (radius - floor) / (speed + gained))
    if sky.body:
        span = min(span, 0.8 * nearest_sphere(r, t, sky)[0] / (speed + gained))
    else:
        for n in range(len(sky.moons)):
            moon, moving = body_state(sky.moons, n + 1, t)
            turned = sky.moons[n, DISTANCE] * sky.moons[n, RATE] ** 2 * span
            closing = length(v - moving) + gained + turned
            span = min(span, 0.8 * (length(r - moon) - sky.moons[n, SPHERE]) / closing)
    return max(span, SHORTEST_SPAN)


@kernel
def is_out_of_bounds(r: Vector, t: float, floor: float, sky: Sky) -> bool:
    return length(r) < floor or nearest_sphere(r, t, sky)[0] < -GRACE


@kernel
def follow_conic(
    r: Vector, v: Vector, t: float, until: float, mu: float, floor: float, sky: Sky, rows: Array
) -> tuple[int, bool]:
    """Fill rows of (t, r, v) along one conic. Says how many, and whether it met a boundary."""
    met = False
    for row in range(len(rows)):
        rows[row, TIME] = t
        put_vector(rows[row], POSITION, r)
        put_vector(rows[row], VELOCITY, v)
        if met or t >= until or row == len(rows) - 1:
            return row + 1, met
        end = min(t + safe_span(r, v, t, mu, floor, sky, DRAWN_ARC), until)
        new_r, new_v = propagate(r, v, mu, end - t)
        met = is_out_of_bounds(new_r, end, floor, sky)
        if met:
            inside = t
            for _ in range(36):
                middle = (inside + end) / 2
                if is_out_of_bounds(propagate(r, v, mu, middle - t)[0], middle, floor, sky):
                    end = middle
                else:
                    inside = middle
            new_r, new_v = propagate(r, v, mu, end - t)
        r, v, t = new_r, new_v, end
    return 0, False
