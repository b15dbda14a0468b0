"""Attitude as a unit quaternion (w, x, y, z) that turns body axes into world axes."""

from rocketlab.kernels.jit import kernel
from rocketlab.kernels.vectors import Triple, Vector, cross

Quaternion = tuple[float, float, float, float]


@kernel
def to_world(q: Quaternion, v: Vector) -> Vector:
    w, x, y, z = q
    axis = Vector(x, y, z)
    twice = 2.0 * cross(axis, v)
    return v + (w * twice + cross(axis, twice))


@kernel
def to_body(q: Quaternion, v: Vector) -> Vector:
    w, x, y, z = q
    return to_world((w, -x, -y, -z), v)


@kernel
def quaternion_rate(q: Quaternion, spin: Triple) -> Quaternion:
    """q̇ = ½·q·ω, for a spin ω measured in the body's own axes."""
    w, x, y, z = q
    p, r, s = spin
    return (
        0.5 * (-x * p - y * r - z * s),
        0.5 * (w * p + y * s - z * r),
        0.5 * (w * r + z * p - x * s),
        0.5 * (w * s + x * r - y * p),
    )


@kernel
def spin_rate(spin: Triple, inertia: Triple, torque: Triple) -> Vector:
    """I·ω̇ = τ − ω × Iω: Euler's equations, about the principal axes."""
    spin_x, spin_y, spin_z = spin
    inertia_x, inertia_y, inertia_z = inertia
    torque_x, torque_y, torque_z = torque
    return Vector(
        (torque_x - (inertia_z - inertia_y) * spin_y * spin_z) / inertia_x,
        (torque_y - (inertia_x - inertia_z) * spin_z * spin_x) / inertia_y,
        (torque_z - (inertia_y - inertia_x) * spin_x * spin_y) / inertia_z,
    )
