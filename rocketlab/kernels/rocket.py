"""A model rocket in six degrees of freedom, over flat ground: x east, y north, z up."""

import math
from typing import Any, NamedTuple

from rocketlab.kernels.air import Air, air_at, drag_force, dynamic_pressure, wind_at
from rocketlab.kernels.flat import FREE, ON_RAIL
from rocketlab.kernels.integrators import integrate_in_pieces
from rocketlab.kernels.jit import Array, Record, kernel, numbers
from rocketlab.kernels.motor import burn
from rocketlab.kernels.rocket_air import (
    LIFT,
    ROLL_DAMPING,
    ROLL_FORCING,
    Aero,
    air_loads,
    at_mach,
    centre_of_pressure,
    drag_area,
    lift_moments,
)
from rocketlab.kernels.rotation import Quaternion, quaternion_rate, spin_rate, to_body, to_world
from rocketlab.kernels.stepping import Work, run_until_something_happens
from rocketlab.kernels.vectors import Vector, add, dot, length, scale, subtract, vector_at

POSITION, VELOCITY, ATTITUDE, SPIN, STATE_SIZE = 0, 3, 6, 10, 13
LONGEST_COAST, LONGEST_DESCENT = 5.0, 25.0  # in steps of dt

STATUS = numbers(
    *("mass", "moment", "inertia_x", "inertia_y", "inertia_z"),  # of all that is not burning
    *(
        "held",
        "is_hanging",
        "canopy",
        "gravity",
        "radius",
        "elevation",
        "dt",
        "linear_burn",
        "cylinder",
    ),
)
# A motor, or a cluster of them. `first` and `last` are its rows among the curves,
# and `strength` is how many times the curve's thrust it gives.
MOTOR = numbers(
    "burning", "lit_at", "first", "last", "strength", "propellant", "place", "across", "about"
)

CHANNELS = (
    *("time_s", "x_m", "y_m", "altitude_m", "vx_m_s", "vy_m_s", "vertical_speed_m_s"),
    *("quaternion_w", "quaternion_x", "quaternion_y", "quaternion_z"),
    *("spin_x_deg_s", "spin_y_deg_s", "roll_rate_deg_s", "speed_m_s", "range_m", "distance_m"),
    *("pitch_deg", "aoa_deg", "airspeed_m_s", "mach", "dynamic_pressure_pa", "acceleration_m_s2"),
    *("mass_kg", "thrust_n", "thrust_to_weight", "drag_n", "cg_m", "cp_m", "margin_cal"),
)


class Model(NamedTuple):
    status: Record
    motors: Any
    curves: Array
    aero: Aero
    air: Array
    wind: Array
    spare: Array
    outside: Record


@kernel
def attitude_of(state: Array) -> Quaternion:
    return state[ATTITUDE], state[ATTITUDE + 1], state[ATTITUDE + 2], state[ATTITUDE + 3]


@kernel
def engine(t: float, model: Model) -> tuple[float, float, float, Vector]:
    """Thrust, mass, the centre of gravity, and the inertia about it."""
    status = model.status
    thrust, mass, moment, across, about = 0.0, status.mass, status.moment, 0.0, 0.0
    for motor in model.motors:
        if motor.burning:
            curve = model.curves[int(motor.first) : int(motor.last)]
            push, left = burn(curve, t - motor.lit_at, status.linear_burn)
            kg = left * motor.propellant
            thrust, mass, moment = (
                thrust + motor.strength * push,
                mass + kg,
                moment + kg * motor.place,
            )
            across, about = across + kg * (motor.across + motor.place**2), about + kg * motor.about
    cg = moment / mass
    if status.cylinder:
        radius, tall = model.aero.shape.diameter / 2, model.aero.shape.length
        pitching = mass * (3 * radius**2 + tall**2) / 12
        return thrust, mass, cg, (pitching, pitching, mass * radius**2 / 2)
    across -= mass * cg**2
    return (
        thrust,
        mass,
        cg,
        (status.inertia_x + across, status.inertia_y + across, status.inertia_z + about),
    )


@kernel
def surroundings(state: Array, model: Model) -> tuple[Air, Vector, float]:
    """The air, the velocity through it, and gravity."""
    status, altitude = model.status, model.status.elevation + state[2]
    east, north = wind_at(model.wind, altitude)
    wind = (east + model.outside.gust_east, north + model.outside.gust_north, model.outside.gust_up)
    flow = subtract(vector_at(state, VELOCITY), wind)
    return (
        air_at(model.air, altitude),
        flow,
        status.gravity * (status.radius / (status.radius + altitude)) ** 2,
    )


@kernel
def rates(t: float, state: Array, model: Model) -> tuple[float, ...]:
    status, attitude, spin = model.status, attitude_of(state), vector_at(state, SPIN)
    thrust, mass, cg, inertia = engine(t, model)
    air, flow, g = surroundings(state, model)
    if status.is_hanging:  # under a canopy, the airframe's own shape no longer matters
        force, torque = (
            drag_force(air.density, status.canopy, flow[0], flow[1], flow[2]),
            (0.0, 0.0, 0.0),
        )
        push = to_world(attitude, (0.0, 0.0, thrust))
        force = (force[0] + push[0], force[1] + push[1], force[2] + push[2])
    else:
        force, torque = air_loads(to_body(attitude, flow), spin, cg, air, thrust > 0.0, model.aero)
        force = to_world(attitude, (force[0], force[1], force[2] + thrust))
    outside = model.outside
    force = add(force, (outside.force_x, outside.force_y, outside.force_z))
    torque = add(torque, to_body(attitude, (outside.moment_x, outside.moment_y, outside.moment_z)))
    acceleration = (force[0] / mass, force[1] / mass, force[2] / mass - g)
    if status.held != FREE:
        nose, torque = to_world(attitude, (0.0, 0.0, 1.0)), (0.0, 0.0, 0.0)
        acceleration = scale(dot(acceleration, nose) if status.held == ON_RAIL else 0.0, nose)
    return (
        vector_at(state, VELOCITY)
        + acceleration
        + quaternion_rate(attitude, spin)
        + spin_rate(spin, inertia, torque)
    )


@kernel
def quickest_response(t: float, state: Array, model: Model) -> float:
    """An upper estimate, in 1/s, of how fast the air can slow, swing or spin the rocket."""
    aero, (_, mass, cg, inertia) = model.aero, engine(t, model)
    air, flow, g = surroundings(state, model)
    speed, spin = length(flow), length(vector_at(state, SPIN))
    if model.status.is_hanging:
        per_metre = air.density * model.status.canopy / mass
        return per_metre * speed + math.sqrt(per_metre * g) + 4 * spin
    mach, pressure = speed / air.sound_speed, 0.5 * air.density * speed
    slope, moment, second = lift_moments(mach, 0.0, aero)
    leverage = abs(cg * slope - moment) + aero.shape.side_area * aero.shape.side_spread
    swinging = math.sqrt(pressure * speed * leverage / inertia[0]) + 2 * spin
    damping = (
        abs(cg * cg * slope - 2 * cg * moment + second) / inertia[0]
        + at_mach(aero.by_mach, mach, LIFT) / mass
    )
    if (
        state[SPIN + 2]
        or aero.by_mach[0, ROLL_FORCING]
        or model.outside.moment_z
        or len(aero.measured)
    ):
        damping = max(damping, at_mach(aero.by_mach, mach, ROLL_DAMPING) / inertia[2])
    return max(swinging, pressure * damping)


@kernel
def step(t: float, dt: float, model: Model, work: Work) -> None:
    integrate_in_pieces(
        rates, t, dt, quickest_response(t, work.state, model), model, work, model.spare
    )
    w, x, y, z = attitude_of(work.new)
    size = math.sqrt(w * w + x * x + y * y + z * z)  # rounding would slowly stretch it
    for i in range(ATTITUDE, ATTITUDE + 4):
        work.new[i] /= size


@kernel
def observe(t: float, state: Array, model: Model) -> tuple[float, ...]:
    status, attitude = model.status, attitude_of(state)
    place, velocity, spin = (
        vector_at(state, POSITION),
        vector_at(state, VELOCITY),
        vector_at(state, SPIN),
    )
    thrust, mass, cg, _ = engine(t, model)
    air, flow, g = surroundings(state, model)
    nose, airspeed, slope = (
        to_world(attitude, (0.0, 0.0, 1.0)),
        length(flow),
        rates(t, state, model),
    )
    cosine = min(max(dot(nose, flow) / airspeed, -1.0), 1.0) if airspeed > 0.0 else 1.0
    mach, q = airspeed / air.sound_speed, dynamic_pressure(air.density, airspeed)
    cp = centre_of_pressure(mach, math.sqrt(1 - cosine**2), model.aero)
    rest = (
        length(velocity),
        math.sqrt(place[0] ** 2 + place[1] ** 2),
        length(place),
        math.degrees(math.asin(min(max(nose[2], -1.0), 1.0))),
        0.0 if status.is_hanging else math.degrees(math.acos(cosine)),
        airspeed,
        mach,
        q,
        length((slope[3], slope[4], slope[5])),
        mass,
        thrust,
        thrust / (mass * g),
        q
        * (
            status.canopy
            if status.is_hanging
            else drag_area(airspeed, air, thrust > 0.0, model.aero)
        ),
        cg,
        cp,
        (cp - cg) / model.aero.shape.diameter,
    )
    return (t,) + place + velocity + attitude + scale(180 / math.pi, spin) + rest


@kernel
def steer(t: float, state: Array, model: Model) -> int:
    """With the motors out, steps can be longer: as long as the air's quickest response allows."""
    status = model.status
    for motor in model.motors:
        if motor.burning:
            return 1
    if status.held != FREE:
        return 1
    allowed = 1 / (quickest_response(t, state, model) + 1e-9)
    if status.is_hanging:
        return max(int(min(0.9 * allowed / status.dt, LONGEST_DESCENT)), 1)
    return max(int(min(0.6 * allowed / status.dt, LONGEST_COAST)), 1)


@kernel
def run(model: Model, work: Work, clock: Any, watches: Any, log: Array, last: int) -> int:
    return run_until_something_happens(step, observe, steer, model, work, clock, watches, log, last)
