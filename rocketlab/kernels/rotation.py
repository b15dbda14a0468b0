"""Attitude as a unit quaternion (w, x, y, z) that turns body axes into world axes."""

from rocketlab.kernels.jit import kernel
from rocketlab.kernels.vectors import Vector, add, cross, mix, scale

Quaternion = tuple[float, float, float, float]


@kernel
def to_world(q: Quaternion, v: Vector) -> Vector:
    axis = (q[1], q[2], q[3])
    twice = scale(2.0, cross(axis, v))
    return add(v, mix(q[0], twice, 1.0, cross(axis, twice)))


@kernel
def to_body(q: Quaternion, v: Vector) -> Vector:
    return to_world((q[0], -q[1], -q[2], -q[3]), v)


@kernel
def quaternion_rate(q: Quaternion, spin: Vector) -> Quaternion:
    """½·q·ω, for a spin ω measured in the body's own axes."""
    w, x, y, z = q
    p, r, s = spin
    return (
        0.5 * (-x * p - y * r - z * s),
        0.5 * (w * p + y * s - z * r),
        0.5 * (w * r + z * p - x * s),
        0.5 * (w * s + x * r - y * p),
    )


@kernel
def spin_rate(spin: Vector, inertia: Vector, torque: Vector) -> Vector:
    """Euler's equations, about principal axes: I·ω̇ = τ − ω × Iω."""
    x, y, z = spin
    return (
        (torque[0] - (inertia[2] - inertia[1]) * y * z) / inertia[0],
        (torque[1] - (inertia[0] - inertia[2]) * z * x) / inertia[1],
        (torque[2] - (inertia[1] - inertia[0]) * x * y) / inertia[2],
    )
