"""What every craft over flat ground shares. Its state starts x, z, vx, vz; x runs east."""

import math
from typing import NamedTuple

from rocketlab.kernels.air import air_at, drag_force, dynamic_pressure, wind_at
from rocketlab.kernels.jit import Array, Record, kernel
from rocketlab.kernels.vectors import pointing

X, Z, VX, VZ = range(4)
ON_PAD, ON_RAIL, FREE = 0.0, 1.0, 2.0

CHANNELS = (
    "time_s",
    "range_m",
    "altitude_m",
    "horizontal_speed_m_s",
    "vertical_speed_m_s",
    "speed_m_s",
    "path_angle_deg",
    "mass_kg",
    "density_kg_m3",
    "dynamic_pressure_pa",
    "mach",
    "drag_n",
    "airspeed_m_s",
)


class Ground(NamedTuple):
    gravity: float
    elevation: float  # above sea level
    air: Array
    wind: Array
    outside: Record


@kernel
def through_air(state: Array, ground: Ground) -> tuple[float, float]:
    tailwind = wind_at(ground.wind, ground.elevation + state[Z])[0] + ground.outside.gust_east
    return state[VX] - tailwind, state[VZ] - ground.outside.gust_up


@kernel
def drag_on(state: Array, drag_area: float, ground: Ground) -> tuple[float, float]:
    """With whatever force a plugin adds."""
    density = air_at(ground.air, ground.elevation + state[Z]).density
    vx, vz = through_air(state, ground)
    drag_x, _, drag_z = drag_force(density, drag_area, vx, 0.0, vz)
    return drag_x + ground.outside.force_x, drag_z + ground.outside.force_z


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
def observe_flat(
    t: float, state: Array, mass: float, drag_area: float, ground: Ground
) -> tuple[float, ...]:
    vx, vz = state[VX], state[VZ]
    altitude = ground.elevation + state[Z]
    air = air_at(ground.air, altitude)
    airspeed = math.hypot(*through_air(state, ground))
    q = dynamic_pressure(air.density, airspeed)
    return (
        t,
        state[X],
        state[Z],
        vx,
        vz,
        math.hypot(vx, vz),
        math.degrees(math.atan2(vz, vx)),
        mass,
        air.density,
        q,
        airspeed / air.sound_speed,
        q * drag_area,
        airspeed,
    )
