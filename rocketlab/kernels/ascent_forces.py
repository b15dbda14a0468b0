"""Mass, thrust, air loads and attitude control of a launch vehicle."""

import math
from typing import NamedTuple

from rocketlab.kernels import ascent_model
from rocketlab.kernels.air import Air, air_at, bracket, drag_force, interpolate, look_up, wind_at
from rocketlab.kernels.ascent_model import Commands, Model, Planet, Stack, motion_of
from rocketlab.kernels.disturbance import added_force, added_moment
from rocketlab.kernels.jit import Array, called, kernel
from rocketlab.kernels.vectors import (
    ZERO,
    Triple,
    Vector,
    across,
    capped,
    cross,
    direction,
    dot,
    east_north_up,
    length,
    vector,
)

CROSSFLOW_CD = 1.2  # a cylinder, side on
INFLATION_TIME = 4.0  # s for a parachute to open
ATTITUDE_GAIN = 0.9  # 1/s: turn rate asked for, per radian of error
RATE_GAIN = 2.6  # 1/s: angular acceleration, per rad/s of error in the turn rate
THRUSTER_GAIN = 0.25  # of both: thrusters are weak, and must stay stable over long steps
FASTEST_TURN = math.radians(5.0)  # per second


class MassProperties(NamedTuple):
    mass: float
    centre: float
    inertia: float  # in pitch, about the centre


class Engines(NamedTuple):
    thrust: float
    vacuum_thrust: float
    flow: float
    booster_flow: float


class Loads(NamedTuple):
    """All that pushes and turns the vehicle, gravity aside."""

    body: MassProperties
    engines: Engines
    thrust_direction: Vector
    air: Air
    air_velocity: Vector  # the vehicle's, through the air
    air_force: Vector  # with any that a plugin adds
    torque: Vector


@kernel
def mass_properties(state: Array, stack: Stack) -> MassProperties:
    """Propellant settles aft."""
    core = max(state[ascent_model.PROPELLANT], 0.0)
    side = max(state[ascent_model.BOOSTER_PROPELLANT], 0.0)
    depth = core * stack.tank_height_per_kg
    middle = stack.tank_bottom + depth / 2
    mass = stack.fixed_mass + core + side
    centre = (stack.fixed_moment + core * middle + side * stack.booster_centre) / mass
    about_tail = (
        stack.fixed_inertia
        + core * (middle**2 + depth**2 / 12)
        + side * (stack.booster_centre**2 + stack.booster_length**2 / 12)
    )
    return MassProperties(mass - state[ascent_model.ABLATED], centre, about_tail - mass * centre**2)


@kernel
def shares(curve: Array, seconds: float) -> tuple[float, float]:
    row, part = bracket(curve, seconds)
    thrust = interpolate(curve, row, part, ascent_model.THRUST_SHARE)
    return thrust, interpolate(curve, row, part, ascent_model.FLOW_SHARE)


@kernel
def full_throttle(t: float, model: Model) -> tuple[float, float, float, float]:
    """Vacuum thrust and flow of the core, and then of the boosters, by their thrust curves."""
    stack, core, side = model.stack, (1.0, 1.0), (1.0, 1.0)
    if stack.has_curves:
        core = shares(model.curves[ascent_model.CORE_CURVE], t - stack.curve_from)
        side = shares(model.curves[ascent_model.BOOSTER_CURVE], t)
    thrust, boost = core[0] * stack.vacuum_thrust, side[0] * stack.booster_vacuum_thrust
    return thrust, core[1] * stack.flow, boost, side[1] * stack.booster_flow


@kernel
def throttle_level(t: float, model: Model) -> float:
    stack = model.stack
    spooled = min((t - stack.lit_at) / stack.spool_time, 1.0) if stack.spool_time > 0 else 1.0
    return model.commands.applied_throttle * spooled


@kernel
def fire_engines(t: float, pressure: float, model: Model) -> Engines:
    """Thrust = vacuum thrust − pressure × nozzle area, for the core and for the boosters."""
    stack, level = model.stack, throttle_level(t, model)
    thrust, flow, boost, booster_flow = full_throttle(t, model)
    core = level * max(thrust - pressure * stack.back_pressure_area, 0.0)
    side = max(boost - pressure * stack.booster_back_pressure_area, 0.0)
    return Engines(core + side, level * thrust + boost, level * flow, booster_flow)


@kernel
def carried(a: Vector, planet: Planet) -> Vector:
    """Ω × a: how fast a vector changes if it turns with the planet."""
    return Vector(-planet.rotation * a.y, planet.rotation * a.x, 0.0)


@kernel
def through_air(r: Vector, v: Vector, altitude: float, planet: Planet) -> Vector:
    """The velocity through the air: that over the ground, less the wind."""
    over_ground, gust = v - carried(r, planet), planet.outside
    to_east, to_north = wind_at(planet.wind, altitude)
    to_east, to_north = to_east + gust.gust_east, to_north + gust.gust_north
    if to_east == 0.0 and to_north == 0.0:
        return over_ground
    east, north, up = east_north_up(r)
    return over_ground - gust.gust_up * up - (to_east * east + to_north * north)


@kernel
def air_loads(
    t: float, velocity: Vector, nose: Vector, spin: Vector, centre: float, air: Air, model: Model
) -> tuple[Vector, Vector]:
    """Force, and torque about the centre of mass, at a velocity through the air."""
    stack, speed = model.stack, length(velocity)
    cd = stack.blunt_cd + stack.drag_scale * look_up(model.drag_curve, speed / air.sound_speed)
    opened = min(max((t - stack.parachute_at) / INFLATION_TIME, 0.0), 1.0)
    drag_area = cd * stack.frontal_area + stack.parachute_area * opened**3
    drag = drag_force(air.density, drag_area, *velocity)

    # Each side force feels the flow at its own place on the turning body, which damps the turn.
    sideways, swing = across(velocity, nose), cross(spin, nose)
    arm = stack.centre_of_pressure - centre
    slope = -0.5 * air.density * speed * stack.frontal_area * stack.normal_slope
    normal = slope * sideways + slope * arm * swing
    force, leverage = drag + normal, arm * normal
    for place in (0.2, 0.8):
        arm = place * stack.length - centre
        local = sideways + arm * swing
        half = drag_force(air.density, CROSSFLOW_CD * stack.side_area / 2, *local)
        force, leverage = force + half, leverage + arm * half
    return force, cross(nose, leverage)


@kernel
def quickest_response(state: Array, dt: float, model: Model) -> float:
    """An upper estimate, in 1/s, of how fast the vehicle can swing, slow or grow lighter."""
    planet, stack, (r, v, _, _) = model.planet, model.stack, motion_of(state)
    density = air_at(planet.air, length(r) - planet.radius).density
    mass, centre, inertia = mass_properties(state, stack)
    flow, thrust = (
        stack.flow + stack.booster_flow,
        stack.vacuum_thrust + stack.booster_vacuum_thrust,
    )
    lightest = max(mass - flow * dt, stack.fixed_mass - state[ascent_model.ABLATED])
    speed = length(v - carried(r, planet)) + thrust / mass * dt
    lift, arm = stack.frontal_area * stack.normal_slope, abs(stack.centre_of_pressure - centre)
    leverage = lift * arm + CROSSFLOW_CD * stack.side_area * stack.length / 4
    swinging = speed * math.sqrt(0.5 * density * leverage / inertia)
    slowing = lift * arm**2 / inertia + (stack.parachute_area + stack.frontal_area) / lightest
    return swinging + density * speed * slowing + 4 * flow / lightest


@kernel
def aim_of(commands: Commands) -> Vector:
    return Vector(commands.aim_x, commands.aim_y, commands.aim_z)


@kernel
def wanted_turn(nose: Triple, spin: Triple, gain: float, commands: Commands) -> Vector:
    """Angular acceleration = k₂·(k₁·error − spin): it brings the nose to its aim, and stops it."""
    k1, k2 = gain * ATTITUDE_GAIN, gain * RATE_GAIN
    error = cross(nose, aim_of(commands))
    if dot(nose, aim_of(commands)) < 0.0:  # facing away, any way round will do
        sideways, _, _ = east_north_up(nose)
        error = direction(error, sideways)
    wanted_spin = capped(k1 * error, gain * FASTEST_TURN)
    return k2 * wanted_spin - k2 * vector(spin)


@kernel
def attitude_control(
    state: Array, air_torque: Vector, thrust: float, body: MassProperties, model: Model
) -> tuple[Vector, Vector]:
    """The direction of thrust, and the torque from swinging it or from the thrusters."""
    stack, commands, (_, _, nose, spin) = model.stack, model.commands, motion_of(state)
    is_steered, thrusters = commands.mode != ascent_model.FREE, ZERO
    if is_steered and thrust > 0.0 and stack.gimbal_limit > 0.0 and not stack.gimbal_locked:
        # The gimbal also trims out the air's torque, which can outgrow the gain on a light stack.
        torque = body.inertia * wanted_turn(nose, spin, 1.0, commands) - air_torque
        swing = capped(cross(nose, torque) / (thrust * body.centre), stack.gimbal_limit)
    else:
        if is_steered:
            torque = body.inertia * wanted_turn(nose, spin, THRUSTER_GAIN, commands)
            thrusters = capped(torque, stack.thruster_force * stack.length / 2)
        if not stack.locked_swing:
            return nose, thrusters
        axis = Vector(stack.locked_axis_x, stack.locked_axis_y, stack.locked_axis_z)
        swing = stack.locked_swing * cross(nose, axis)
    along = math.sqrt(1 - dot(swing, swing)) * nose + swing
    return along, thrusters - thrust * body.centre * cross(nose, swing)


@called
def loads_on(t: float, state: Array, model: Model) -> Loads:
    planet, (r, v, nose, spin) = model.planet, motion_of(state)
    altitude = length(r) - planet.radius
    air, air_velocity = air_at(planet.air, altitude), through_air(r, v, altitude, planet)
    body, engines = mass_properties(state, model.stack), fire_engines(t, air.pressure, model)
    air_force, air_torque = air_loads(t, air_velocity, nose, spin, body.centre, air, model)
    thrust_direction, steering = attitude_control(state, air_torque, engines.thrust, body, model)
    air_force = air_force + added_force(planet.outside)
    torque = air_torque + (steering + added_moment(planet.outside))
    return Loads(body, engines, thrust_direction, air, air_velocity, air_force, torque)
