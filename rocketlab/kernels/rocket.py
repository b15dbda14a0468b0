"""A model rocket in six degrees of freedom, over flat ground: x east, y north, z up."""

import math
from collections import namedtuple
from typing import NamedTuple

from rocketlab.kernels import rocket_air
from rocketlab.kernels.air import Air, air_at, drag_force, dynamic_pressure, wind_at
from rocketlab.kernels.disturbance import Disturbance, added_force, added_moment
from rocketlab.kernels.extensions import by_reference
from rocketlab.kernels.flat import FREE, ON_RAIL
from rocketlab.kernels.integrators import RK4, Rates, copy_state, integrate
from rocketlab.kernels.jit import Array, Fields, Table, called, inlined, integers, kernel
from rocketlab.kernels.motor import (
    IMPULSE,
    SAME_MOMENT,
    TIME,
    burn,
    next_corner,
    thrust_and_impulse,
)
from rocketlab.kernels.rocket_air import Aero, air_loads, at_mach, drag_area, lift_moments
from rocketlab.kernels.rotation import Quaternion, quaternion_rate, spin_rate, to_body, to_world
from rocketlab.kernels.stepping import Clock, Watches, Work, run_until_something_happens
from rocketlab.kernels.vectors import UP, ZERO, Vector, direction, dot, length, vector_at

POSITION, VELOCITY, ATTITUDE, SPIN, STATE_SIZE = integers(0, 3, 6, 10, 13)
ALTITUDE, VERTICAL_SPEED = POSITION + 2, VELOCITY + 2
LONGEST_FLYING, LONGEST_HANGING = 10.0, 100.0  # in steps of dt
WATCHED_FLYING, WATCHED_HANGING = 5.0, 25.0  # the same, if someone acts at the end of each step
FEWEST_RADIANS, MOST_RADIANS = 0.6, 2.0  # of the quickest motion in a step. RK4 is stable to 2.8
SWING_ERROR = 1.5e-4  # radians gained or lost, in each radian of a swing
THRUST_CHANGE = 0.02  # of a motor's peak, in a step longer than dt
BULGE = 0.04  # m by which interpolating between rows may miss the path
GUST_SAMPLES = 8.0  # the fewest steps in a gust's length
MOST_PIECES = 20_000  # of one step
# For each of RK4's. With fewer, Euler's method feeds a swing faster than the air damps it.
FIRST_ORDER_PIECES = 50.0
IMPULSE_ERROR = 1e-6  # the part of a motor's impulse that one piece may miss

Channels = namedtuple(
    "Channels",
    """time_s x_m y_m altitude_m vx_m_s vy_m_s vertical_speed_m_s
    quaternion_w quaternion_x quaternion_y quaternion_z spin_x_deg_s spin_y_deg_s roll_rate_deg_s
    speed_m_s range_m distance_m pitch_deg aoa_deg airspeed_m_s mach dynamic_pressure_pa
    acceleration_m_s2 mass_kg thrust_n thrust_to_weight drag_n cg_m cp_m margin_cal""",
)
CHANNELS = Channels._fields
Engine = tuple[float, float, float, Vector]  # thrust, mass, centre of gravity, inertia about it
Surroundings = tuple[Air, Vector, float]  # the air, the velocity through it, and gravity


class Status(Fields):
    mass: float  # of all that is not burning, as are the moment and the inertias
    moment: float
    inertia_x: float
    inertia_y: float
    inertia_z: float
    held: float
    is_hanging: float
    canopy: float
    gravity: float
    radius: float
    elevation: float
    dt: float
    is_watched: float
    linear_burn: float
    cylinder: float


class Motor(Fields):
    """A motor, or a cluster of them."""

    burning: float
    lit_at: float
    first: int  # its rows among the curves
    last: int
    flow_last: int  # any rows from `last` to here say how its propellant leaves, if not as thrust
    strength: float  # how many times the curve's thrust it gives
    most_thrust: float
    propellant: float
    place: float
    across: float
    about: float


@by_reference
class Model(NamedTuple):
    status: Status
    motors: Table[Motor]
    curves: Array
    aero: Aero
    air: Array
    wind: Array
    outside: Disturbance


@kernel
def attitude_of(state: Array) -> Quaternion:
    return state[ATTITUDE], state[ATTITUDE + 1], state[ATTITUDE + 2], state[ATTITUDE + 3]


@kernel
def engine(t: float, model: Model) -> Engine:
    status = model.status
    thrust, mass, moment, across, about = 0.0, status.mass, status.moment, 0.0, 0.0
    for motor in model.motors:
        if motor.burning:
            curve = model.curves[motor.first : motor.last]
            push, left = burn(curve, t - motor.lit_at, status.linear_burn)
            if motor.flow_last > motor.last:
                flow = model.curves[motor.last : motor.flow_last]
                _, left = burn(flow, t - motor.lit_at, status.linear_burn)
            kg = left * motor.propellant
            thrust += motor.strength * push
            mass, moment = mass + kg, moment + kg * motor.place
            across, about = across + kg * (motor.across + motor.place**2), about + kg * motor.about
    cg = moment / mass
    if status.cylinder:
        radius, tall = model.aero.shape.diameter / 2, model.aero.shape.length
        pitching = mass * (3 * radius**2 + tall**2) / 12
        return thrust, mass, cg, Vector(pitching, pitching, mass * radius**2 / 2)
    across -= mass * cg**2
    inertia = Vector(status.inertia_x + across, status.inertia_y + across, status.inertia_z + about)
    return thrust, mass, cg, inertia


@kernel
def surroundings(state: Array, model: Model) -> Surroundings:
    status, outside = model.status, model.outside
    altitude = status.elevation + state[ALTITUDE]
    east, north = wind_at(model.wind, altitude)
    wind = Vector(east + outside.gust_east, north + outside.gust_north, outside.gust_up)
    g = status.gravity * (status.radius / (status.radius + altitude)) ** 2
    return air_at(model.air, altitude), vector_at(state, VELOCITY) - wind, g


@kernel
def accelerations(
    state: Array, driven: Engine, around: Surroundings, model: Model
) -> tuple[Vector, Vector]:
    """a = F/m − g, in the world's axes; and Euler's equations, in the rocket's own."""
    status, outside = model.status, model.outside
    attitude, spin = attitude_of(state), vector_at(state, SPIN)
    (thrust, mass, cg, inertia), (air, air_velocity, g) = driven, around
    if status.is_hanging:  # under a canopy, the airframe's own shape no longer matters
        force, torque = drag_force(air.density, status.canopy, *air_velocity), ZERO
        if thrust:
            force = force + to_world(attitude, Vector(0.0, 0.0, thrust))
    else:
        airflow = to_body(attitude, air_velocity)
        force, torque = air_loads(airflow, spin, cg, air, thrust > 0.0, model.aero)
        force = to_world(attitude, Vector(force.x, force.y, force.z + thrust))
        if state[VERTICAL_SPEED] < 0.0 and thrust == 0.0:
            torque = torque + rocket_air.righting_torque(airflow, cg, air, model.aero)
    if outside.moment_x or outside.moment_y or outside.moment_z:
        torque = torque + to_body(attitude, added_moment(outside))
    a = (force + added_force(outside)) / mass
    a = Vector(a.x, a.y, a.z - g)
    if status.held != FREE:
        nose, torque = to_world(attitude, UP), ZERO
        a = (dot(a, nose) if status.held == ON_RAIL else 0.0) * nose
    return a, spin_rate(spin, inertia, torque)


@kernel
def rates(t: float, state: Array, model: Model) -> tuple[float, ...]:
    a, turning = accelerations(state, engine(t, model), surroundings(state, model), model)
    swing = quaternion_rate(attitude_of(state), vector_at(state, SPIN))
    return (*vector_at(state, VELOCITY), *a, *swing, *turning)


@called
def quickest_response(t: float, state: Array, model: Model) -> tuple[float, float]:
    """An upper estimate, in 1/s, of how fast the air can slow, swing or spin the rocket.

    Also how large that motion is now: a swing in radians, or the acceleration under a canopy in g.
    """
    aero, (_, mass, cg, inertia) = model.aero, engine(t, model)
    air, air_velocity, push = surroundings(state, model)
    shape, table, spin = aero.shape, aero.by_mach, vector_at(state, SPIN)
    for motor in model.motors:
        push += motor.burning * motor.most_thrust / mass
    speed = length(air_velocity)
    if model.status.is_hanging:
        per_metre = air.density * model.status.canopy / mass
        unbalanced = length(per_metre / 2 * speed * air_velocity + push * UP) / push
        # The speed tends to the terminal speed. Far from it, the rate itself changes in a step.
        settling = max(per_metre * speed, math.sqrt(2 * per_metre * push))
        rate = settling * (1 + 0.7 * min(unbalanced**2, 1.0)) + 4 * length(spin)
        return rate, unbalanced + length(spin) / rate
    mach = rocket_air.mach_number(speed, air)
    slope, moment, second = lift_moments(mach, 0.0, aero, rocket_air.NOSE_FIRST)
    off_centre = abs(cg - shape.side_centre) + shape.side_spread
    leverage = abs(cg * slope - moment) + shape.side_area * shape.side_spread
    if len(aero.measured):
        forces, moments = rocket_air.measured(mach, 0.01, aero)
        leverage += shape.area * abs(cg * forces.x + shape.diameter * moments.x) / 0.01
    # Each rate is the speed times a figure per metre flown.
    swinging = math.sqrt(0.5 * air.density * leverage / inertia.x)
    damping = abs(cg * cg * slope - 2 * cg * moment + second) + shape.side_area * off_centre**2
    drag = 2 * aero.drag_factor * (at_mach(table, mach, rocket_air.COASTING) + shape.side_area / 20)
    damping = damping / inertia.x + (at_mach(table, mach, rocket_air.LIFT) + drag) / mass
    if spin.z or table[0, rocket_air.ROLL_FORCING] or model.outside.moment_z or len(aero.measured):
        damping = max(damping, at_mach(table, mach, rocket_air.ROLL_DAMPING) / inertia.z)
    per_metre = max(swinging, 0.5 * air.density * damping)
    # From rest, the speed that matters is the one gained within the response itself.
    rate = max(per_metre * speed, math.sqrt(2 * per_metre * push)) + 2 * length(spin)
    nose = to_world(attitude_of(state), UP)
    return rate, length(nose - direction(air_velocity, ZERO)) + 2 * length(spin) / rate


@kernel
def radians_in_a_step(size: float) -> float:
    """RK4's error in each radian of a motion is size·(ω·Δt)⁴/120, so a small one can be hurried."""
    radians = math.sqrt(math.sqrt(120 * SWING_ERROR / (size + 1e-12)))
    return min(radians, MOST_RADIANS) if radians > FEWEST_RADIANS else FEWEST_RADIANS


@kernel
def short_of_corners(t: float, span: float, model: Model) -> float:
    """As far as a thrust curve's next corner, if RK4's three samples would misjudge its area."""
    for motor in model.motors:
        if motor.burning:
            curve, start = model.curves[motor.first : motor.last], t - motor.lit_at
            end, (corner, _) = min(start + span, curve[-1, TIME]), next_corner(curve, start)
            if start + SAME_MOMENT < corner < end:
                first, before = thrust_and_impulse(curve, start)
                middle, _ = thrust_and_impulse(curve, (start + end) / 2)
                last, after = thrust_and_impulse(curve, end)
                sampled = (end - start) * (first + 4 * middle + last) / 6
                if abs(sampled - (after - before)) > IMPULSE_ERROR * curve[-1, IMPULSE]:
                    span = corner - start
    return span


@kernel
def next_piece(t: float, left: float, state: Array, method: int, model: Model) -> float:
    rate, size = quickest_response(t, state, model)
    radians = max(radians_in_a_step(size), 1.0) if method == RK4 else 1 / FIRST_ORDER_PIECES
    return short_of_corners(t, left / int(1.0 + min(left * rate / radians, 1e12)), model)


@inlined
def step_in_pieces(
    rates: Rates, t: float, dt: float, whole: object, model: Model, work: Work
) -> None:
    """Each is short enough for the air's quickest response and for the thrust curves.

    `whole` is what `rates` takes: the model, or something that holds it.
    """
    state, start, left = work.state, work.spare[0], dt
    is_judged = work.method == RK4 and dt > 1.5 * model.status.dt  # by `steer`, to be one piece
    for piece in range(MOST_PIECES):
        if piece == 1:
            copy_state(state, start)
        if piece:
            copy_state(work.new, state)
        now = t + (dt - left)
        span = left if is_judged else next_piece(now, left, state, work.method, model)
        integrate(rates, now, span, whole, work)
        left -= span
        if not left > 0.0:
            break
    if piece:
        copy_state(start, state)
    if left > 0.0:
        work.new[POSITION] = math.nan  # too quick to follow, which the loop reports
    w, x, y, z = attitude_of(work.new)
    shrink = 1 / math.sqrt(w * w + x * x + y * y + z * z)  # rounding would slowly stretch it
    for i in range(ATTITUDE, SPIN):
        work.new[i] *= shrink


@inlined  # only `run` calls it, and compiling it alone as well would take seconds
def step(t: float, dt: float, model: Model, work: Work) -> None:
    step_in_pieces(rates, t, dt, model, model, work)


@kernel
def observe(t: float, state: Array, model: Model) -> Channels:
    r, v, status = vector_at(state, POSITION), vector_at(state, VELOCITY), model.status
    w, x, y, z = attitude = attitude_of(state)
    nose, spin_deg = to_world(attitude, UP), 180 / math.pi * vector_at(state, SPIN)
    thrust, mass, cg, _ = driven = engine(t, model)
    air, air_velocity, g = around = surroundings(state, model)
    airspeed, (a, _) = length(air_velocity), accelerations(state, driven, around, model)
    cosine = min(max(dot(nose, air_velocity) / airspeed, -1.0), 1.0) if airspeed > 0.0 else 1.0
    mach, q = rocket_air.mach_number(airspeed, air), dynamic_pressure(air.density, airspeed)
    cp = rocket_air.centre_of_pressure(mach, math.sqrt(1 - cosine**2), model.aero, cosine < 0.0)
    if status.is_hanging:
        aoa, area = 0.0, status.canopy
    else:
        aoa, area = math.acos(cosine), drag_area(airspeed, air, thrust > 0.0, model.aero)
    return Channels(
        time_s=t,
        x_m=r.x,
        y_m=r.y,
        altitude_m=r.z,
        vx_m_s=v.x,
        vy_m_s=v.y,
        vertical_speed_m_s=v.z,
        quaternion_w=w,
        quaternion_x=x,
        quaternion_y=y,
        quaternion_z=z,
        spin_x_deg_s=spin_deg.x,
        spin_y_deg_s=spin_deg.y,
        roll_rate_deg_s=spin_deg.z,
        speed_m_s=length(v),
        range_m=math.sqrt(r.x**2 + r.y**2),
        distance_m=length(r),
        pitch_deg=math.degrees(math.asin(min(max(nose.z, -1.0), 1.0))),
        aoa_deg=math.degrees(aoa),
        airspeed_m_s=airspeed,
        mach=mach,
        dynamic_pressure_pa=q,
        acceleration_m_s2=length(a),
        mass_kg=mass,
        thrust_n=thrust,
        thrust_to_weight=thrust / (mass * g),
        drag_n=q * area,
        cg_m=cg,
        cp_m=cp,
        margin_cal=(cp - cg) / model.aero.shape.diameter,
    )


@kernel
def steady_thrust(t: float, model: Model) -> float:
    """For how long no motor's thrust or flow turns a corner, and no thrust changes much."""
    seconds = math.inf
    for motor in model.motors:
        if motor.burning:
            since = t - motor.lit_at
            corner, slope = next_corner(model.curves[motor.first : motor.last], since)
            if motor.flow_last > motor.last:
                flow = model.curves[motor.last : motor.flow_last]
                corner = min(corner, next_corner(flow, since)[0])
            steady = THRUST_CHANGE * motor.most_thrust / (motor.strength * abs(slope) + 1e-12)
            seconds = min(seconds, min(corner - since, steady))
    return seconds


@kernel
def steer(t: float, state: Array, model: Model) -> int:
    """A step is as long as the thrust, the gusts and the air's quickest response allow."""
    status, outside, seconds = model.status, model.outside, steady_thrust(t, model)
    if status.held != FREE or (status.is_watched and seconds < math.inf):
        return 1
    rate, size = quickest_response(t, state, model)
    if status.is_watched:
        radians, longest = FEWEST_RADIANS, WATCHED_HANGING if status.is_hanging else WATCHED_FLYING
    else:
        radians = radians_in_a_step(size)
        longest = LONGEST_HANGING if status.is_hanging else LONGEST_FLYING
    seconds = min(seconds, radians / (rate + 1e-9))
    if status.is_hanging:  # the path bulges by a·Δt²/8 from the line between two rows
        seconds = min(seconds, math.sqrt(8 * BULGE / (size * status.gravity + 1e-9)))
    if outside.intensity:
        airspeed = length(surroundings(state, model)[1])
        seconds = min(seconds, outside.length_scale / (GUST_SAMPLES * airspeed + 1e-9))
    return max(int(min(seconds / status.dt, longest)), 1)


@kernel
def run(model: Model, work: Work, clock: Clock, watches: Watches, log: Array, last: int) -> int:
    return run_until_something_happens(step, observe, steer, model, work, clock, watches, log, last)
