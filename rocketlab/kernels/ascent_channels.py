"""Everything that is recorded of a launch vehicle.

Position and velocity are from the home planet, so that they never jump. Heights, speeds and
apsides are about the body whose sphere of influence the vehicle is in.
"""

import math
from collections import namedtuple
from typing import NamedTuple

from rocketlab.kernels import ascent_model
from rocketlab.kernels.air import dynamic_pressure
from rocketlab.kernels.ascent_forces import aim_of, carried, loads_on, throttle_level
from rocketlab.kernels.ascent_model import ABLATED, PROPELLANT, SKIN, Model, motion_of
from rocketlab.kernels.ascent_sensors import impact_point, is_healthy, pad_direction, sensed_motion
from rocketlab.kernels.bulge import bulge_gravity
from rocketlab.kernels.heating import heat_flux, skin_rates
from rocketlab.kernels.jit import Array, called, kernel
from rocketlab.kernels.kepler import conic, inclination, time_to_apoapsis
from rocketlab.kernels.moons import HOME, change_frame, nearest_sphere
from rocketlab.kernels.vectors import Vector, across, angle_between, dot, length

Channels = namedtuple(
    "Channels",
    """time_s x_m y_m z_m vx_m_s vy_m_s vz_m_s nose_x nose_y nose_z
    altitude_m range_m latitude_deg longitude_deg
    speed_m_s vertical_speed_m_s horizontal_speed_m_s orbital_speed_m_s
    path_angle_deg pitch_deg turn_rate_deg_s gimbal_deg aoa_deg
    mass_kg fuel_kg booster_fuel_kg throttle thrust_n thrust_to_weight acceleration_m_s2
    dynamic_pressure_pa q_alpha_pa_deg airspeed_m_s mach margin_cal
    energy_j_kg periapsis_m apoapsis_m inclination_deg
    delta_v_spent_m_s gravity_loss_m_s drag_loss_m_s steering_loss_m_s back_pressure_loss_m_s
    fuel_fraction stage_number throttle_setting heading_deg
    heat_flux_w_m2 skin_temperature_k shield_kg ablating body sphere_gap_m
    impact_downrange_m impact_crossrange_m corridor_fraction
    sensed_altitude_m sensed_speed_m_s sensed_vertical_speed_m_s sensed_horizontal_speed_m_s
    sensed_energy_j_kg sensed_periapsis_m sensed_apoapsis_m sensed_time_to_apoapsis_s""",
)
CHANNELS = Channels._fields


class Navigation(NamedTuple):
    """From a true state or a sensed one. Speeds are over the ground, and apsides are altitudes."""

    altitude: float
    speed: float
    climb: float
    level_speed: float
    energy: float
    periapsis: float
    apoapsis: float


@kernel
def navigate(r: Vector, v: Vector, model: Model) -> Navigation:
    planet, radius = model.planet, length(r)
    up, over_ground = r / radius, v - carried(r, planet)
    altitude, climb = radius - planet.pad_radius, dot(over_ground, up)
    level = length(across(over_ground, up))
    if model.stack.on_pad and abs(altitude) + abs(climb) + level < 0.01:  # only rounding
        altitude = climb = level = 0.0
    speed, orbit = math.sqrt(climb**2 + level**2), conic(r, v, planet.mu)
    low, high = orbit.periapsis - planet.radius, orbit.apoapsis - planet.radius
    return Navigation(altitude, speed, climb, level, orbit.energy, low, high)


@kernel
def compass_heading(nose: Vector, up: Vector, if_upright: float) -> float:
    east, north = up.x * nose.y - up.y * nose.x, nose.z - dot(nose, up) * up.z
    heading = math.atan2(east, north) if abs(east) + abs(north) > 1e-6 else if_upright
    return heading - math.tau * math.floor(heading / math.tau)


@called
def observe(t: float, state: Array, model: Model) -> Channels:
    planet, stack, commands, sky = model.planet, model.stack, model.commands, model.planet.sky
    (r, v, nose, spin), loads = motion_of(state), loads_on(t, state, model)
    mass, thrust, air, radius = loads.body.mass, loads.engines.thrust, loads.air, length(r)
    up, longitude = r / radius, math.atan2(r.y, r.x) - planet.rotation * t
    weight = mass * (planet.mu / radius**2 - planet.rotation**2 * radius * (1 - up.z**2))
    weight -= mass * dot(bulge_gravity(r, planet.mu, 0.0 if sky.body else sky.bulge), up)
    sensed_r, sensed_v = sensed_motion(t, state, model)
    true = navigate(r, v, model)
    sensed = true if is_healthy(model.sensors) else navigate(sensed_r, sensed_v, model)
    if stack.on_pad:
        true = Navigation(0.0, 0.0, 0.0, 0.0, true.energy, true.periapsis, true.apoapsis)
        felt, path_angle, to_apoapsis = weight, 90.0, 0.0
    else:
        felt = length(thrust * loads.thrust_direction + loads.air_force)
        path_angle = math.degrees(math.atan2(true.climb, true.level_speed))
        to_apoapsis = time_to_apoapsis(sensed_r, sensed_v, planet.mu)

    airspeed = length(loads.air_velocity)
    q = dynamic_pressure(air.density, airspeed)
    aoa = math.degrees(angle_between(nose, loads.air_velocity))
    is_tail_first = dot(aim_of(commands), loads.air_velocity) < 0  # on purpose, not in a tumble
    q_alpha = q * (min(aoa, 180 - aoa) if is_tail_first else aoa)
    aoa = aoa if airspeed > 1e-3 else 0.0
    throttle = throttle_level(t, model) if stack.flow > 0 else 0.0
    diameter = math.sqrt(4 * stack.frontal_area / math.pi)
    _, boiling = skin_rates(state[SKIN], state[ABLATED], airspeed, air, stack)
    ablating = 1.0 if boiling else 0.0
    home_r, home_v = change_frame(r, v, t, sky.moons, sky.body, HOME)
    sphere_gap, _ = nearest_sphere(r, t, sky)
    downrange, crossrange, corridor_fraction = impact_point(t, r, v, model)
    return Channels(  # numba allows no `if` inside a call with so many keywords
        time_s=t,
        x_m=home_r.x,
        y_m=home_r.y,
        z_m=home_r.z,
        vx_m_s=home_v.x,
        vy_m_s=home_v.y,
        vz_m_s=home_v.z,
        nose_x=nose.x,
        nose_y=nose.y,
        nose_z=nose.z,
        altitude_m=true.altitude,
        range_m=planet.radius * angle_between(up, pad_direction(t, planet)),
        latitude_deg=math.degrees(math.asin(up.z)),
        longitude_deg=math.degrees(longitude - math.tau * math.floor(longitude / math.tau + 0.5)),
        speed_m_s=true.speed,
        vertical_speed_m_s=true.climb,
        horizontal_speed_m_s=true.level_speed,
        orbital_speed_m_s=length(v),
        path_angle_deg=path_angle,
        pitch_deg=90.0 - math.degrees(angle_between(nose, up)),
        turn_rate_deg_s=math.degrees(length(spin)),
        gimbal_deg=math.degrees(math.asin(length(across(loads.thrust_direction, nose)))),
        aoa_deg=aoa,
        mass_kg=mass,
        fuel_kg=state[PROPELLANT],
        booster_fuel_kg=state[ascent_model.BOOSTER_PROPELLANT],
        throttle=throttle,
        thrust_n=thrust,
        thrust_to_weight=thrust / weight,
        acceleration_m_s2=felt / mass,
        dynamic_pressure_pa=q,
        q_alpha_pa_deg=q_alpha,
        airspeed_m_s=airspeed,
        mach=airspeed / air.sound_speed,
        margin_cal=(loads.body.centre - stack.centre_of_pressure) / diameter,
        energy_j_kg=true.energy,
        periapsis_m=true.periapsis,
        apoapsis_m=true.apoapsis,
        inclination_deg=math.degrees(inclination(r, v)),
        delta_v_spent_m_s=state[ascent_model.SPENT],
        gravity_loss_m_s=state[ascent_model.GRAVITY_LOSS],
        drag_loss_m_s=state[ascent_model.DRAG_LOSS],
        steering_loss_m_s=state[ascent_model.STEERING_LOSS],
        back_pressure_loss_m_s=state[ascent_model.BACK_PRESSURE_LOSS],
        fuel_fraction=max((state[PROPELLANT] - stack.reserve) / stack.usable, 0.0),
        stage_number=stack.stage_number,
        throttle_setting=commands.throttle,
        heading_deg=math.degrees(compass_heading(nose, up, commands.heading)),
        heat_flux_w_m2=stack.gas_factor * heat_flux(air.density, airspeed, stack.nose_radius),
        skin_temperature_k=state[SKIN],
        shield_kg=max(stack.shield_mass - state[ABLATED], 0.0),
        ablating=ablating,
        body=float(sky.body),
        sphere_gap_m=sphere_gap,
        impact_downrange_m=downrange,
        impact_crossrange_m=crossrange,
        corridor_fraction=corridor_fraction,
        sensed_altitude_m=sensed.altitude,
        sensed_speed_m_s=sensed.speed,
        sensed_vertical_speed_m_s=sensed.climb,
        sensed_horizontal_speed_m_s=sensed.level_speed,
        sensed_energy_j_kg=sensed.energy,
        sensed_periapsis_m=sensed.periapsis,
        sensed_apoapsis_m=sensed.apoapsis,
        sensed_time_to_apoapsis_s=to_apoapsis,
    )
