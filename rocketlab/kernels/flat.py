"""What every craft over flat ground shares. Its state starts x, z, vx, vz; x runs east."""

import math
from collections import namedtuple
from typing import NamedTuple

from rocketlab.kernels.air import air_at, drag_force, dynamic_pressure, wind_at
from rocketlab.kernels.disturbance import Disturbance
from rocketlab.kernels.jit import Array, kernel
from rocketlab.kernels.vectors import pointing

X, Z, VX, VZ = range(4)
ON_PAD, ON_RAIL, FREE = 0.0, 1.0, 2.0

Channels = namedtuple(
    "Channels",
    """time_s range_m altitude_m horizontal_speed_m_s vertical_speed_m_s speed_m_s path_angle_deg
    mass_kg density_kg_m3 dynamic_pressure_pa mach drag_n airspeed_m_s""",
)
RocketChannels = namedtuple("RocketChannels", "thrust_n thrust_to_weight pitch_deg distance_m")


class Ground(NamedTuple):
    gravity: float
    elevation: float  # above sea level
    air: Array
    wind: Array
    outside: Disturbance


@kernel
def through_air(state: Array, ground: Ground) -> tuple[float, float]:
    tailwind = wind_at(ground.wind, ground.elevation + state[Z])[0] + ground.outside.gust_east
    return state[VX] - tailwind, state[VZ] - ground.outside.gust_up


@kernel
def drag_on(state: Array, drag_area: float, ground: Ground) -> tuple[float, float]:
    """With whatever force a plugin adds."""
    density = air_at(ground.air, ground.elevation + state[Z]).density
    vx, vz = through_air(state, ground)
    drag = drag_force(density, drag_area, vx, 0.0, vz)
    return drag.x + ground.outside.force_x, drag.z + ground.outside.force_z


@kernel
def acceleration(
    state: Array, mass: float, drag_area: float, thrust: float, angle: float, ground: Ground
) -> tuple[float, float]:
    """Newton's second law for thrust, drag and weight."""
    drag_x, drag_z = drag_on(state, drag_area, ground)
    across, up = pointing(angle)
    return (thrust * across + drag_x) / mass, (thrust * up + drag_z) / mass - ground.gravity


@kernel
def nose_angle(state: Array, launch_angle: float, held: float) -> float:
    """Along the rail while on it; after that, along the velocity."""
    if held != FREE or (state[VX] == 0.0 and state[VZ] == 0.0):
        return launch_angle
    return math.atan2(state[VZ], state[VX])


@kernel
def constrained(x: float, z: float, launch_angle: float, held: float) -> tuple[float, float]:
    """The pad allows no motion, and the rail only motion along itself."""
    if held == FREE:
        return x, z
    across, up = pointing(launch_angle)
    along = x * across + z * up if held == ON_RAIL else 0.0
    return along * across, along * up


@kernel
def observe_flat(t: float, state: Array, mass: float, drag_area: float, ground: Ground) -> Channels:
    vx, vz = state[VX], state[VZ]
    air = air_at(ground.air, ground.elevation + state[Z])
    airspeed = math.hypot(*through_air(state, ground))
    q = dynamic_pressure(air.density, airspeed)
    return Channels(
        time_s=t,
        range_m=state[X],
        altitude_m=state[Z],
        horizontal_speed_m_s=vx,
        vertical_speed_m_s=vz,
        speed_m_s=math.hypot(vx, vz),
        path_angle_deg=math.degrees(math.atan2(vz, vx)),
        mass_kg=mass,
        density_kg_m3=air.density,
        dynamic_pressure_pa=q,
        mach=airspeed / air.sound_speed,
        drag_n=q * drag_area,
        airspeed_m_s=airspeed,
    )


@kernel
def observe_rocket(state: Array, thrust: float, weight: float, angle: float) -> RocketChannels:
    return RocketChannels(
        thrust_n=thrust,
        thrust_to_weight=thrust / weight,
        pitch_deg=math.degrees(angle),
        distance_m=math.hypot(state[X], state[Z]),
    )
