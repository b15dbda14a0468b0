"""Three-vectors as tuples, which live in registers where arrays would need memory."""

import math

from rocketlab.kernels.jit import Array, kernel

Vector = tuple[float, float, float]


@kernel
def vector_at(values: Array, first: int) -> Vector:
    return values[first], values[first + 1], values[first + 2]


@kernel
def put_vector(values: Array, first: int, a: Vector) -> None:
    values[first], values[first + 1], values[first + 2] = a


@kernel
def add(a: Vector, b: Vector) -> Vector:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


@kernel
def subtract(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@kernel
def scale(k: float, a: Vector) -> Vector:
    return k * a[0], k * a[1], k * a[2]


@kernel
def mix(j: float, a: Vector, k: float, b: Vector) -> Vector:
    """j·a + k·b"""
    return j * a[0] + k * b[0], j * a[1] + k * b[1], j * a[2] + k * b[2]


@kernel
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel
def length(a: Vector) -> float:
    return math.sqrt(dot(a, a))


@kernel
def direction(a: Vector, otherwise: Vector) -> Vector:
    """The unit vector along a, or `otherwise` if a is too short to point anywhere."""
    size = length(a)
    return scale(1.0 / size, a) if size > 1e-9 else otherwise


@kernel
def across(a: Vector, axis: Vector) -> Vector:
    """The part of a that is at right angles to a unit axis."""
    return mix(1.0, a, -dot(a, axis), axis)


@kernel
def capped(a: Vector, limit: float) -> Vector:
    size = length(a)
    return scale(limit / size, a) if size > limit else a


@kernel
def angle_between(a: Vector, b: Vector) -> float:
    return math.atan2(length(cross(a, b)), dot(a, b))


@kernel
def pointing(angle: float) -> tuple[float, float]:
    """Cosine and sine, with straight up exact: cos(π/2) is 6e-17, enough to topple a rocket."""
    return math.sin(math.pi / 2 - angle), math.sin(angle)


@kernel
def east_north_up(position: Vector) -> tuple[Vector, Vector, Vector]:
    """The local compass on a planet whose axis is z."""
    up = direction(position, (0.0, 0.0, 1.0))
    east = direction((-up[1], up[0], 0.0), (0.0, 1.0, 0.0))
    return east, cross(up, east), up


@kernel
def size_of(value: complex) -> float:
    """abs(), without the care over overflow that makes it slow."""
    return math.sqrt(value.real**2 + value.imag**2)
