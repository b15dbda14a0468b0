"""Air loads on a finned rocket, in its own axes: z runs forward through the nose.

Places along it are measured aft from the nose tip. Sideways quantities are complex, x + iy.
Coefficients come multiplied by their area, so they are in m².
"""

import math
from typing import NamedTuple

from rocketlab.kernels.air import Air, bracket
from rocketlab.kernels.jit import Array, Record, kernel, numbers
from rocketlab.kernels.vectors import Vector, size_of

MACH_STEP = 0.01
# Columns of the table by Mach number. LIFT is the fins' normal-force slope, followed by its
# first and second moments about the nose tip.
COASTING, POWERED, LIFT, ROLL_FORCING, ROLL_DAMPING, SMOOTH_SKIN, ROUGH_SKIN = 0, 1, 2, 5, 6, 7, 8
COLUMNS = 9

SHAPE = numbers(
    *("length", "diameter", "area"),
    *("body_lift", "body_moment", "body_second_moment"),
    *("side_area", "side_centre", "side_spread", "classic_moment"),
)
BODY_LIFT = 1.1  # Galejs: a body at an angle lifts as its side area times sin²α
STALL = math.sin(math.radians(20.0))
MOST_DRAG_AT = math.radians(17.0)


class Aero(NamedTuple):
    shape: Record
    by_mach: Array
    skins: Array  # rows of wetted area, and the friction that its roughness will not go under
    measured: Array  # six coefficients by Mach and angle, which replace all else; or empty
    measured_machs: Array
    measured_angles: Array
    drag_factor: float


@kernel
def at_mach(table: Array, mach: float, column: int) -> float:
    place = min(mach / MACH_STEP, len(table) - 1.001) if mach > 0.0 else 0.0
    row = int(place)
    return table[row, column] + (place - row) * (table[row + 1, column] - table[row, column])


@kernel
def reynolds_number(speed: float, length: float, air: Air) -> float:
    viscosity = 1.458e-6 * air.temperature * math.sqrt(air.temperature) / (air.temperature + 110.4)
    return air.density * speed * length / viscosity


@kernel
def friction_area(reynolds: float, mach: float, aero: Aero) -> float:
    """A turbulent boundary layer's friction falls with Reynolds number, until roughness stops it."""
    if len(aero.skins) == 0:
        return 0.0
    smooth = (
        at_mach(aero.by_mach, mach, SMOOTH_SKIN) / (1.5 * math.log(max(reynolds, 1e4)) - 5.6) ** 2
    )
    rough, total = at_mach(aero.by_mach, mach, ROUGH_SKIN), 0.0
    for skin in range(len(aero.skins)):
        total += aero.skins[skin, 0] * max(smooth, rough * aero.skins[skin, 1])
    return total


@kernel
def drag_area(speed: float, air: Air, powered: bool, aero: Aero) -> float:
    """Cd·A, nose first."""
    mach = speed / air.sound_speed
    friction = friction_area(reynolds_number(speed, aero.shape.length, air), mach, aero)
    return aero.drag_factor * (
        friction + at_mach(aero.by_mach, mach, POWERED if powered else COASTING)
    )


@kernel
def axial_share(sine: float) -> float:
    """Axial force over its nose-first value: 1.3 at 17°, and nothing side on."""
    angle = sine * (1 + sine**2 / 6) if sine < 0.25 else math.asin(min(sine, 1.0))
    if angle < MOST_DRAG_AT:
        part = angle / MOST_DRAG_AT
        return 1 + 0.3 * part**2 * (3 - 2 * part)
    part = (angle - MOST_DRAG_AT) / (math.pi / 2 - MOST_DRAG_AT)
    return 1.3 * (1 - part) ** 3 * (1 + 3 * part)


@kernel
def lift_moments(mach: float, sine: float, aero: Aero) -> Vector:
    """The normal-force slope of body and fins, and its first and second moments. Fins stall."""
    shape, unstalled = aero.shape, STALL / max(sine, STALL)
    return (
        shape.body_lift + unstalled * at_mach(aero.by_mach, mach, LIFT),
        shape.body_moment + unstalled * at_mach(aero.by_mach, mach, LIFT + 1),
        shape.body_second_moment + unstalled * at_mach(aero.by_mach, mach, LIFT + 2),
    )


@kernel
def measured_coefficient(which: int, mach: float, angle: float, aero: Aero) -> float:
    i, s = bracket(aero.measured_machs, mach)
    j, t = bracket(aero.measured_angles, angle)
    table = aero.measured
    slower = table[i, j, which] + t * (table[i, j + 1, which] - table[i, j, which])
    faster = table[i + 1, j, which] + t * (table[i + 1, j + 1, which] - table[i + 1, j, which])
    return slower + s * (faster - slower)


@kernel
def centre_of_pressure(mach: float, sine: float, aero: Aero) -> float:
    """Each part's place, weighted by its normal force. The body's own lift grows with the angle."""
    if len(aero.measured):
        angle = max(math.asin(min(sine, 1.0)), 1e-3)
        normal = measured_coefficient(1, mach, angle, aero)
        return (
            -aero.shape.diameter * measured_coefficient(4, mach, angle, aero) / normal
            if normal
            else 0.0
        )
    slope, moment, _ = lift_moments(mach, sine, aero)
    body = BODY_LIFT * aero.shape.side_area * sine
    total = slope + body
    return (moment + body * aero.shape.side_centre) / total if abs(total) > 1e-12 else 0.0


@kernel
def air_loads(
    flow: Vector, spin: Vector, cg: float, air: Air, powered: bool, aero: Aero
) -> tuple[Vector, Vector]:
    """Force, and torque about the centre of gravity. `flow` is the velocity through the air."""
    shape, slip, swing = aero.shape, complex(flow[0], flow[1]), complex(spin[1], -spin[0])
    speed = math.sqrt(flow[0] ** 2 + flow[1] ** 2 + flow[2] ** 2) + 1e-12
    mach, sine, pressure = speed / air.sound_speed, size_of(slip) / speed, 0.5 * air.density * speed

    # A part d ahead of the centre of gravity slips at slip + d·swing: that is what damps a swing.
    slope, moment, second = lift_moments(mach, sine, aero)
    ahead, squared = cg * slope - moment, cg * cg * slope - 2 * cg * moment + second
    force = -pressure * (slope * slip + ahead * swing)
    leverage = -pressure * (ahead * slip + squared * swing)
    for side in (-1.0, 1.0):
        arm = cg - shape.side_centre + side * shape.side_spread
        local = slip + arm * swing
        half = -0.25 * air.density * BODY_LIFT * shape.side_area * size_of(local) * local
        force, leverage = force + half, leverage + arm * half
    axial = -math.copysign(
        pressure * speed * drag_area(speed, air, powered, aero) * axial_share(sine), flow[2]
    )
    roll = pressure * (
        at_mach(aero.by_mach, mach, ROLL_FORCING) * flow[2]
        - at_mach(aero.by_mach, mach, ROLL_DAMPING) * spin[2]
    )

    if shape.classic_moment:  # Cm = −0.1·sin 2α, whatever the fins
        leverage = 0.2 * pressure * shape.area * shape.diameter * flow[2] / speed * slip
    if len(aero.measured):  # the geometry still gives the damping, which a static table cannot
        angle, load = math.atan2(size_of(slip), flow[2]), pressure * speed * shape.area
        across = -slip * (1 / (size_of(slip) + 1e-12))
        force = (
            load
            * across
            * complex(
                measured_coefficient(1, mach, angle, aero),
                measured_coefficient(2, mach, angle, aero),
            )
        )
        turning = complex(
            measured_coefficient(4, mach, angle, aero), measured_coefficient(5, mach, angle, aero)
        )
        leverage = (
            load * shape.diameter * across * turning + cg * force - pressure * squared * swing
        )
        axial = -load * aero.drag_factor * measured_coefficient(0, mach, angle, aero)
        roll += load * shape.diameter * measured_coefficient(3, mach, angle, aero)
    return (force.real, force.imag, axial), (-leverage.imag, leverage.real, roll)
