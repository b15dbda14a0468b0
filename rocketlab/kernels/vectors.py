"""Three-vectors as tuples, which live in registers where arrays would need memory."""

import math
from typing import NamedTuple

from rocketlab.kernels.extensions import compile_arithmetic
from rocketlab.kernels.jit import Array, kernel

Triple = tuple[float, float, float]  # a Vector, or the plain tuple that Python callers give


class Vector(NamedTuple):
    """Vectors add and subtract, and a number multiplies or divides one."""

    x: float
    y: float
    z: float

    def __add__(a, b: "Vector") -> "Vector":  # type: ignore[override]
        return Vector(a.x + b.x, a.y + b.y, a.z + b.z)

    def __sub__(a, b: "Vector") -> "Vector":
        return Vector(a.x - b.x, a.y - b.y, a.z - b.z)

    def __mul__(a, b: float) -> "Vector":  # type: ignore[override]
        return Vector(a.x * b, a.y * b, a.z * b)

    def __rmul__(a, b: float) -> "Vector":  # type: ignore[override]
        return a * b

    def __truediv__(a, b: float) -> "Vector":
        return 1 / b * a  # one division costs less than three


# So that a NumPy number times a Vector is a Vector too, and not an array.
Vector.__array_priority__ = -1.0  # type: ignore[attr-defined]
ZERO, UP = Vector(0.0, 0.0, 0.0), Vector(0.0, 0.0, 1.0)


compile_arithmetic(Vector)


@kernel
def vector(a: Triple) -> Vector:
    return Vector(float(a[0]), float(a[1]), float(a[2]))


@kernel
def vector_at(values: Array, first: int) -> Vector:
    return Vector(values[first], values[first + 1], values[first + 2])


@kernel
def put_vector(values: Array, first: int, a: Vector) -> None:
    values[first], values[first + 1], values[first + 2] = a


@kernel
def dot(a: Triple, b: Triple) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@kernel
def cross(a: Triple, b: Triple) -> Vector:
    return Vector(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


@kernel
def length(a: Triple) -> float:
    return math.sqrt(dot(a, a))


@kernel
def direction(a: Vector, otherwise: Vector) -> Vector:
    """The unit vector along a, or `otherwise` if a is too short to point anywhere."""
    size = length(a)
    return a / size if size > 1e-9 else otherwise


@kernel
def across(a: Vector, axis: Vector) -> Vector:
    """The part of a that is at right angles to a unit axis."""
    return a - dot(a, axis) * axis


@kernel
def capped(a: Vector, limit: float) -> Vector:
    size = length(a)
    return limit / size * a if size > limit else a


@kernel
def angle_between(a: Triple, b: Triple) -> float:
    return math.atan2(length(cross(a, b)), dot(a, b))


@kernel
def pointing(angle: float) -> tuple[float, float]:
    """Cosine and sine, with straight up exact: cos(π/2) is 6e-17, enough to topple a rocket."""
    return math.sin(math.pi / 2 - angle), math.sin(angle)


@kernel
def east_north_up(position: Triple) -> tuple[Vector, Vector, Vector]:
    """The local compass on a planet whose axis is z."""
    up = direction(vector(position), UP)
    east = direction(Vector(-up.y, up.x, 0.0), Vector(0.0, 1.0, 0.0))
    return east, cross(up, east), up


@kernel
def size_of(value: complex) -> float:
    """abs(), without the care over overflow that makes it slow."""
    return math.sqrt(value.real**2 + value.imag**2)
