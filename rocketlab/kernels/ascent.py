"""A staged, steered launch vehicle over a round, turning planet."""

import math
from typing import Any

from rocketlab.kernels.air import air_at, dynamic_pressure
from rocketlab.kernels.ascent_forces import (
    air_loads,
    attitude_control,
    carried,
    engines,
    mass_properties,
    quickest_response,
    through_air,
)
from rocketlab.kernels.ascent_model import (
    BOOSTER_PROPELLANT,
    GRAVITY_TURN,
    GUIDED,
    HORIZONTAL,
    LEDGER,
    NOSE,
    PITCH,
    POSITION,
    PROGRADE,
    PROPELLANT,
    RETROGRADE,
    SPIN,
    VELOCITY,
    Model,
    Planet,
)
from rocketlab.kernels.guidance import guided_aim
from rocketlab.kernels.integrators import integrate_in_pieces
from rocketlab.kernels.jit import Array, kernel
from rocketlab.kernels.kepler import conic, gravity, inclination
from rocketlab.kernels.stepping import Work, run_until_something_happens
from rocketlab.kernels.vectors import (
    Vector,
    across,
    add,
    angle_between,
    cross,
    direction,
    dot,
    east_north_up,
    length,
    mix,
    put_vector,
    scale,
    subtract,
    vector_at,
)

CHANNELS = (
    *("time_s", "x_m", "y_m", "z_m", "vx_m_s", "vy_m_s", "vz_m_s", "nose_x", "nose_y", "nose_z"),
    *("altitude_m", "range_m", "latitude_deg", "longitude_deg"),
    *("speed_m_s", "vertical_speed_m_s", "horizontal_speed_m_s", "orbital_speed_m_s"),
    *("path_angle_deg", "pitch_deg", "turn_rate_deg_s", "gimbal_deg", "aoa_deg"),
    *("mass_kg", "fuel_kg", "booster_fuel_kg", "throttle", "thrust_n", "thrust_to_weight"),
    *(
        "acceleration_m_s2",
        "dynamic_pressure_pa",
        "q_alpha_pa_deg",
        "airspeed_m_s",
        "mach",
        "margin_cal",
    ),
    *("energy_j_kg", "periapsis_m", "apoapsis_m", "inclination_deg"),
    *("delta_v_spent_m_s", "gravity_loss_m_s", "drag_loss_m_s", "steering_loss_m_s"),
    "back_pressure_loss_m_s",
)


@kernel
def loads(t: float, state: Array, model: Model) -> tuple[Any, ...]:
    """All that pushes and turns the vehicle, gravity aside."""
    planet = model.planet
    r, nose, spin = vector_at(state, POSITION), vector_at(state, NOSE), vector_at(state, SPIN)
    altitude = length(r) - planet.radius
    over_ground = subtract(vector_at(state, VELOCITY), carried(r, planet))
    flow = through_air(r, over_ground, altitude, planet)
    air = air_at(planet.air, altitude)
    body = mass_properties(state, model.stack)
    mass, centre, inertia = body
    firing = engines(t, air.pressure, model)
    air_force, air_torque = air_loads(t, flow, nose, spin, centre, air, model)
    along, steering = attitude_control(nose, spin, air_torque, firing[0], body, model)
    outside = planet.outside
    air_force = add(air_force, (outside.force_x, outside.force_y, outside.force_z))
    steering = add(steering, (outside.moment_x, outside.moment_y, outside.moment_z))
    turning = scale(1 / inertia, add(air_torque, steering))
    return mass, firing, along, air_force, turning, over_ground, flow, air, centre


@kernel
def rates(t: float, state: Array, model: Model) -> tuple[float, ...]:
    planet = model.planet
    r, v = vector_at(state, POSITION), vector_at(state, VELOCITY)
    nose, spin = vector_at(state, NOSE), vector_at(state, SPIN)
    mass, firing, along, air_force, turning, over_ground, _, _, _ = loads(t, state, model)
    thrust, in_vacuum, flow, booster_flow = firing
    g = gravity(r, planet.mu)
    a = add(g, mix(thrust / mass, along, 1 / mass, air_force))

    # The ledger: how much of each push goes into speed over the ground.
    forward = direction(over_ground, nose)
    felt_gravity = subtract(g, carried(carried(r, planet), planet))
    to_gravity = -dot(felt_gravity, forward)
    to_drag = -dot(air_force, forward) / mass
    to_steering = thrust * (1 - dot(along, forward)) / mass
    swing = cross(spin, nose)

    if model.stack.on_pad:
        a, swing, turning = carried(v, planet), carried(nose, planet), (0.0, 0.0, 0.0)
        to_gravity, to_drag, to_steering = thrust / mass, 0.0, 0.0
    ledger = (in_vacuum / mass, to_gravity, to_drag, to_steering, (in_vacuum - thrust) / mass)
    return (*v, *a, *swing, *turning, -flow, -booster_flow, *ledger)


@kernel
def step(t: float, dt: float, model: Model, work: Work) -> None:
    # A finned stage diving into thick air swings faster than the step can follow: cut it finer.
    quickest = quickest_response(work.state, model)
    integrate_in_pieces(rates, t, dt, quickest, model, work, model.scratch[3])
    nose = direction(vector_at(work.new, NOSE), (0.0, 0.0, 1.0))
    put_vector(work.new, NOSE, nose)
    put_vector(work.new, SPIN, across(vector_at(work.new, SPIN), nose))  # roll is not modelled


@kernel
def pad_direction(t: float, planet: Planet) -> Vector:
    longitude, latitude = planet.pad_longitude + planet.rotation * t, planet.pad_latitude
    level = math.cos(latitude)
    return level * math.cos(longitude), level * math.sin(longitude), math.sin(latitude)


@kernel
def observe(t: float, state: Array, model: Model) -> tuple[float, ...]:
    planet, stack = model.planet, model.stack
    r, v, nose = vector_at(state, POSITION), vector_at(state, VELOCITY), vector_at(state, NOSE)
    mass, firing, along, air_force, _, over_ground, flow, air, centre = loads(t, state, model)
    thrust, radius = firing[0], length(r)
    up = scale(1 / radius, r)
    weight = mass * (planet.mu / radius**2 - planet.rotation**2 * radius * (1 - up[2] ** 2))
    climb, level_speed = dot(over_ground, up), length(across(over_ground, up))
    felt = length(mix(thrust, along, 1.0, air_force))
    longitude = math.atan2(r[1], r[0]) - planet.rotation * t
    airspeed, aoa = length(flow), math.degrees(angle_between(nose, flow))
    q = dynamic_pressure(air.density, airspeed)
    orbit = conic(r, v, planet.mu)
    if stack.on_pad:
        radius, climb, level_speed, felt = planet.pad_radius, 0.0, 0.0, weight
    motion = (
        radius - planet.pad_radius,
        planet.radius * angle_between(up, pad_direction(t, planet)),
        math.degrees(math.asin(up[2])),
        math.degrees(longitude - math.tau * math.floor(longitude / math.tau + 0.5)),
        math.sqrt(climb**2 + level_speed**2),
        climb,
        level_speed,
        length(v),
        90.0 if stack.on_pad else math.degrees(math.atan2(climb, level_speed)),
        90.0 - math.degrees(angle_between(nose, up)),
        math.degrees(length(vector_at(state, SPIN))),
        math.degrees(math.asin(length(across(along, nose)))),
        aoa if airspeed > 1e-3 else 0.0,
    )
    effort = (
        mass,
        state[PROPELLANT],
        state[BOOSTER_PROPELLANT],
        firing[2] / stack.flow if stack.flow > 0 else 0.0,
        thrust,
        thrust / weight,
        felt / mass,
        q,
        q * aoa,
        airspeed,
        airspeed / air.sound_speed,
        (centre - stack.centre_of_pressure) / math.sqrt(4 * stack.frontal_area / math.pi),
    )
    result = (
        orbit.energy,
        orbit.periapsis - planet.radius,
        orbit.apoapsis - planet.radius,
        math.degrees(inclination(r, v)),
        state[LEDGER],
        state[LEDGER + 1],
        state[LEDGER + 2],
        state[LEDGER + 3],
        state[LEDGER + 4],
    )
    return (t,) + r + v + nose + motion + effort + result


@kernel
def aim_for(t: float, state: Array, model: Model) -> Vector:
    """Where the steering mode wants the nose."""
    commands = model.commands
    r, v, nose = vector_at(state, POSITION), vector_at(state, VELOCITY), vector_at(state, NOSE)
    if commands.mode == GUIDED:
        return guided_aim(t, state, model)
    east, north, up = east_north_up(r)
    over_ground = subtract(v, carried(r, model.planet))
    if commands.mode == PITCH or commands.mode == GRAVITY_TURN:
        pitch = commands.pitch
        level = mix(math.sin(commands.heading), east, math.cos(commands.heading), north)
        if commands.mode == GRAVITY_TURN:
            pitch = math.atan2(dot(over_ground, up), dot(over_ground, level))
        return mix(math.cos(pitch), level, math.sin(pitch), up)
    if commands.mode == PROGRADE or commands.mode == RETROGRADE:
        in_air = length(r) - model.planet.radius < model.planet.space
        sign = 1.0 if commands.mode == PROGRADE else -1.0
        return direction(scale(sign, over_ground if in_air else v), nose)
    if commands.mode == HORIZONTAL:
        return direction(across(v, up), nose)
    return commands.aim_x, commands.aim_y, commands.aim_z


@kernel
def steer(t: float, state: Array, model: Model) -> int:
    """Set the aim and the throttle that hold through the next step."""
    commands, stack, planet = model.commands, model.stack, model.planet
    r = vector_at(state, POSITION)
    altitude = length(r) - planet.radius
    air = air_at(planet.air, altitude)
    over_ground = subtract(vector_at(state, VELOCITY), carried(r, planet))
    q = dynamic_pressure(air.density, length(over_ground))
    aim = aim_for(t, state, model)
    if q * math.pi > commands.max_q_alpha:  # stay close enough to the airflow to survive it
        forward, widest = direction(over_ground, aim), commands.max_q_alpha / q
        if dot(aim, forward) < math.cos(widest):
            aim = mix(
                math.cos(widest),
                forward,
                math.sin(widest),
                direction(across(aim, forward), forward),
            )
    commands.aim_x, commands.aim_y, commands.aim_z = aim
    throttle = min(commands.throttle, 1 - 4 * (q / commands.max_q - 0.9))
    if stack.vacuum_thrust > 0:
        allowed = commands.max_acceleration * mass_properties(state, stack)[0]
        throttle = min(throttle, (allowed - stack.booster_vacuum_thrust) / stack.vacuum_thrust)
    commands.applied_throttle = max(throttle, stack.lowest_throttle)
    coasting = stack.flow == 0.0 and stack.booster_flow == 0.0 and altitude > planet.space
    return int(model.coast_stride) if coasting else 1


@kernel
def run(model: Model, work: Work, clock: Any, watches: Any, log: Array, last: int) -> int:
    return run_until_something_happens(step, observe, steer, model, work, clock, watches, log, last)
