"""Air loads on a finned rocket, in its own axes: z runs forward through the nose.

Places along it are measured aft from the nose tip.
Coefficients come multiplied by their area, so they are in m².
"""

import math
from typing import NamedTuple, cast

import numpy as np

from rocketlab.kernels.air import Air, bracket, dynamic_pressure, interpolate
from rocketlab.kernels.extensions import by_reference
from rocketlab.kernels.jit import Array, Fields, called, integers, kernel
from rocketlab.kernels.vectors import UP, ZERO, Triple, Vector, length

MACH_STEP = 0.01
# Columns of the table by Mach number. LIFT is the fins' normal-force slope, and its moments are
# about the nose tip. OVER_OPENROCKET is only for the report: our drag, less OpenRocket's.
COASTING, POWERED, LIFT, LIFT_MOMENT, LIFT_SECOND_MOMENT = integers(*range(5))
ROLL_FORCING, ROLL_DAMPING, SMOOTH_SKIN, ROUGH_SKIN = integers(*range(5, 9))
OVER_OPENROCKET, COLUMNS = integers(9, 10)
WETTED_AREA, LEAST_FRICTION = range(2)  # of the table of skins
AXIAL, NORMAL, SIDE, ROLL, PITCH, YAW = range(6)  # measured: CA, CN, CY, Cl, Cm and Cn
NOSE_FIRST = cast(bool, np.False_)  # for `tail_first`. A plain False would compile a callee twice

BODY_LIFT = 1.1  # Galejs: a body at an angle lifts as its side area times sin²α
STALL = math.sin(math.radians(20.0))
MOST_DRAG_AT = math.radians(17.0)


class Geometry(Fields):
    length: float
    diameter: float
    area: float
    body_lift: float
    body_moment: float
    body_second_moment: float
    reversed_moment: float  # the body's, when it flies tail first
    reversed_second_moment: float
    plates: float  # the fins' Cd·A when side on
    plates_moment: float
    plates_second_moment: float
    side_area: float
    side_cd: float  # the body's, when side on
    side_centre: float
    side_spread: float
    classic_moment: float


@by_reference
class Aero(NamedTuple):
    shape: Geometry
    by_mach: Array
    skins: Array  # rows of wetted area, and the friction that its roughness will not go under
    measured: Array  # six coefficients by Mach and angle, which replace all else; or empty
    measured_machs: Array
    measured_angles: Array
    drag_factor: float


@kernel
def mach_number(speed: float, air: Air) -> float:
    return speed * (1 / air.sound_speed)  # so that the slow division need not wait for the speed


@kernel
def at_mach(table: Array, mach: float, column: int) -> float:
    place = min(mach * (1 / MACH_STEP), len(table) - 1.001) if mach > 0.0 else 0.0
    row = int(place)
    return interpolate(table, row, place - row, column)


@kernel
def reynolds_number(speed: float, size: float, air: Air) -> float:
    viscosity = 1.458e-6 * air.temperature * math.sqrt(air.temperature) / (air.temperature + 110.4)
    return air.density * speed * size / viscosity


@kernel
def friction_area(reynolds: float, mach: float, aero: Aero) -> float:
    """A turbulent boundary layer's friction falls with Reynolds number, until roughness stops it."""
    if len(aero.skins) == 0:
        return 0.0
    log_law = (1.5 * math.log(max(reynolds, 1e4)) - 5.6) ** 2
    smooth = at_mach(aero.by_mach, mach, SMOOTH_SKIN) / log_law
    rough, total = at_mach(aero.by_mach, mach, ROUGH_SKIN), 0.0
    for skin in aero.skins:
        total += skin[WETTED_AREA] * max(smooth, rough * skin[LEAST_FRICTION])
    return total


@kernel
def drag_area(speed: float, air: Air, powered: bool, aero: Aero) -> float:
    """Cd·A, nose first."""
    mach = mach_number(speed, air)
    friction = friction_area(reynolds_number(speed, aero.shape.length, air), mach, aero)
    pressure_drag = at_mach(aero.by_mach, mach, POWERED if powered else COASTING)
    return aero.drag_factor * (friction + pressure_drag)


@kernel
def axial_share(sine: float) -> float:
    """Axial force over its nose-first value: 1.3 at 17°, and nothing side on."""
    angle = sine + sine**3 * (1 / 6) if sine < 0.25 else math.asin(min(sine, 1.0))
    if angle < MOST_DRAG_AT:
        part = angle * (1 / MOST_DRAG_AT)
        return 1 + 0.3 * part**2 * (3 - 2 * part)
    part = (angle - MOST_DRAG_AT) / (math.pi / 2 - MOST_DRAG_AT)
    return 1.3 * (1 - part) ** 3 * (1 + 3 * part)


@kernel
def smooth_flow(sine: float) -> tuple[float, float]:
    """How much of their lift the body and the fins keep: all up to the stall, and none side on."""
    if sine <= STALL:
        return 1.0, 1.0
    along = math.sqrt(max(1 - sine**2, 0.0) / (1 - STALL**2))
    return along, along * STALL / sine


@kernel
def lift_moments(mach: float, sine: float, aero: Aero, tail_first: bool) -> Triple:
    """The normal force of nose, shoulders and fins over q·sin α, and its first and second moments.

    Past the stall, the fins become flat plates. Tail first, the body's lift is mirrored (Jorgensen).
    """
    shape, table, (body, fins) = aero.shape, aero.by_mach, smooth_flow(sine)
    moment = shape.reversed_moment if tail_first else shape.body_moment
    second = shape.reversed_second_moment if tail_first else shape.body_second_moment
    stalled = 1 - fins
    return (
        body * shape.body_lift + fins * at_mach(table, mach, LIFT) + stalled * shape.plates,
        body * moment + fins * at_mach(table, mach, LIFT_MOMENT) + stalled * shape.plates_moment,
        body * second
        + fins * at_mach(table, mach, LIFT_SECOND_MOMENT)
        + stalled * shape.plates_second_moment,
    )


@kernel
def crossflow_area(sine: float, aero: Aero) -> float:
    """Cd·A of the body's side, in the part of the air's flow that crosses it."""
    _, smooth = smooth_flow(sine)
    return aero.shape.side_area * (smooth * BODY_LIFT + (1 - smooth) * aero.shape.side_cd)


@called
def measured(mach: float, angle: float, aero: Aero) -> tuple[Vector, Vector]:
    """(CN, CY, CA) and (Cm, Cn, Cl), from the four corners of their cell in the table."""
    i, s = bracket(aero.measured_machs, mach)
    j, t = bracket(aero.measured_angles, angle)
    forces = moments = ZERO
    for corner in range(4):
        faster, steeper = corner // 2, corner % 2
        row = aero.measured[i + faster, j + steeper]
        share = (s if faster else 1 - s) * (t if steeper else 1 - t)
        forces = forces + share * Vector(row[NORMAL], row[SIDE], row[AXIAL])
        moments = moments + share * Vector(row[PITCH], row[YAW], row[ROLL])
    return forces, moments


@called
def measured_centre(mach: float, sine: float, aero: Aero, tail_first: bool) -> float:
    """CP = −d·Cm/CN."""
    angle = max(math.asin(min(sine, 1.0)), 1e-3)
    angle = math.pi - angle if tail_first else angle
    forces, moments = measured(mach, angle, aero)
    return -aero.shape.diameter * moments.x / forces.x if forces.x else 0.0


@kernel
def centre_of_pressure(mach: float, sine: float, aero: Aero, tail_first: bool = False) -> float:
    """CP = Σ(normal force × place) / Σ normal force, over the parts. `sine` is sin α."""
    if len(aero.measured):  # a wind tunnel's table knows better
        return measured_centre(mach, sine, aero, tail_first)
    slope, moment, _ = lift_moments(mach, sine, aero, tail_first)  # of nose, shoulders and fins
    tube = crossflow_area(sine, aero) * sine
    total = slope + tube
    return (moment + tube * aero.shape.side_centre) / total if abs(total) > 1e-12 else 0.0


@kernel
def sideways(a: Triple) -> float:
    """The length of its part across the rocket."""
    return math.sqrt(a[0] ** 2 + a[1] ** 2)


@kernel
def torque_of(leverage: Vector, roll: float) -> Vector:
    """`leverage` is Σ(sideways force × how far ahead of the centre of gravity it acts)."""
    return Vector(-leverage.y, leverage.x, roll)


@called
def measured_loads(velocity: Triple, cg: float, air: Air, aero: Aero) -> tuple[Vector, Vector]:
    """Force and torque by a wind tunnel's table."""
    shape, speed, slip = aero.shape, length(velocity), sideways(velocity)
    angle, load = math.atan2(slip, velocity[2]), dynamic_pressure(air.density, speed) * shape.area
    forces, moments = measured(mach_number(speed, air), angle, aero)
    normal = Vector(-velocity[0], -velocity[1], 0.0) / (slip + 1e-12)
    side = Vector(-normal.y, normal.x, 0.0)
    force = load * (forces.x * normal + forces.y * side - aero.drag_factor * forces.z * UP)
    leverage = load * shape.diameter * (moments.x * normal + moments.y * side) + cg * force
    return force, torque_of(leverage, load * shape.diameter * moments.z)


@kernel
def air_loads(
    velocity: Triple, spin: Triple, cg: float, air: Air, powered: bool, aero: Aero
) -> tuple[Vector, Vector]:
    """Force, and torque about the centre of gravity, at a velocity through the air."""
    (slip_x, slip_y, forward), (spin_x, spin_y, roll_rate) = velocity, spin
    shape, slip, swing = aero.shape, Vector(slip_x, slip_y, 0.0), Vector(spin_y, -spin_x, 0.0)
    speed = length(velocity) + 1e-12
    mach, sine = mach_number(speed, air), sideways(slip) / speed
    pressure = 0.5 * air.density * speed

    # A part d ahead of the centre of gravity slips at slip + d·swing: that is what damps a swing.
    slope, moment, second = lift_moments(mach, sine, aero, forward < 0.0)
    ahead, squared = cg * slope - moment, cg * cg * slope - 2 * cg * moment + second
    forcing = at_mach(aero.by_mach, mach, ROLL_FORCING) * forward
    roll = pressure * (forcing - at_mach(aero.by_mach, mach, ROLL_DAMPING) * roll_rate)
    if len(aero.measured):  # the geometry still gives the damping, which a static table cannot
        force, torque = measured_loads(velocity, cg, air, aero)
        return force, torque + torque_of(-pressure * squared * swing, roll)

    force = -pressure * (slope * slip + ahead * swing)
    leverage = -pressure * (ahead * slip + squared * swing)
    crossflow = crossflow_area(sine, aero)
    for side in (-1.0, 1.0):
        arm = cg - shape.side_centre + side * shape.side_spread
        local = slip + arm * swing
        half = -0.25 * air.density * crossflow * sideways(local) * local
        force, leverage = force + half, leverage + arm * half
    if shape.classic_moment:  # Cm = −0.1·sin 2α, whatever the fins
        leverage = 0.2 * pressure * shape.area * shape.diameter * forward / speed * slip
    drag = pressure * speed * drag_area(speed, air, powered, aero)
    axial = -math.copysign(drag * axial_share(sine), forward)
    return Vector(force.x, force.y, axial), torque_of(leverage, roll)


@called
def righting_torque(velocity: Triple, cg: float, air: Air, aero: Aero) -> Vector:
    """What a stable rocket lacks, at this angle, of its nose-first margin or of one calibre.

    A long rocket with small fins can also balance side on, and glide down backwards. Nobody can
    count on that, so a falling rocket is given this torque, and takes the faster way down.
    """
    shape, slip, speed = aero.shape, Vector(velocity[0], velocity[1], 0.0), length(velocity) + 1e-12
    mach, sine = mach_number(speed, air), sideways(slip) / speed
    margin = min(centre_of_pressure(mach, 0.0, aero, NOSE_FIRST) - cg, shape.diameter)
    if margin <= 0.0 or len(aero.measured) or shape.classic_moment:
        return ZERO
    slope, moment, _ = lift_moments(mach, sine, aero, velocity[2] < 0.0)
    tube = crossflow_area(sine, aero) * sine
    lacking = max((slope + tube) * (cg + margin) - moment - tube * shape.side_centre, 0.0)
    return torque_of(0.5 * air.density * speed * lacking * slip, 0.0)
