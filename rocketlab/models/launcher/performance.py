"""What a launch vehicle can do on paper, before it flies."""

import math
from typing import NamedTuple

from rocketlab.kernels.constants import G0
from rocketlab.kernels.kepler import circular_speed, speed_at
from rocketlab.models.description import number
from rocketlab.models.launcher.vehicle import Boosters, Stage, Vehicle
from rocketlab.models.parts import combined_isp
from rocketlab.models.simple import tsiolkovsky
from rocketlab.models.world import World

TYPICAL_LOSSES = 1550.0  # m/s to gravity, drag, steering and back pressure, leaving Earth


class Burn(NamedTuple):
    """One row of the staging table. Masses include all that is carried; Δv is in vacuum."""

    name: str
    wet_mass: float
    dry_mass: float
    isp: float
    delta_v: float
    thrust_to_weight_sea_level: float
    thrust_to_weight_vacuum: float
    burn_time: float


def _burn(name: str, mass: float, seconds: float, firing: list[tuple[Stage, int]]) -> Burn:
    thrusts = [(count * stage.thrust, stage.engine.isp_vacuum) for stage, count in firing]
    at_sea = sum(count * stage.engines * stage.engine.sea_level_thrust for stage, count in firing)
    after = mass - seconds * sum(count * stage.flow for stage, count in firing)
    isp, weight = combined_isp(thrusts), mass * G0
    in_vacuum = sum(thrust for thrust, _ in thrusts)
    delta_v = tsiolkovsky(G0 * isp, mass, after)
    return Burn(name, mass, after, isp, delta_v, at_sea / weight, in_vacuum / weight, seconds)


def _full_throttle_time(stage: Stage) -> float:
    return (stage.propellant - stage.reserve) / stage.flow


def _with_boosters(name: str, mass: float, core: Stage, side: Boosters) -> list[Burn]:
    """The first stage's burn beside its boosters, and theirs alone if they outlast it."""
    core_time, side_time = _full_throttle_time(core), _full_throttle_time(side)
    boosters = (side, side.count)
    rows = [_burn(f"{name} + boosters", mass, min(core_time, side_time), [(core, 1), boosters])]
    if side_time > core_time:
        rows.append(_burn("Boosters", rows[0].dry_mass, side_time - core_time, [boosters]))
    return rows


def burns(vehicle: Vehicle) -> list[Burn]:
    """Δv = g₀·Isp·ln(mass before / mass after), for each burn in turn, at full throttle.

    The fairing is counted off with the first stage.
    """
    rows: list[Burn] = []
    mass = vehicle.liftoff_mass
    for index, stage in enumerate(vehicle.stages):
        name, seconds = vehicle.stage_name(index), _full_throttle_time(stage)
        if index == 0 and (side := vehicle.boosters):
            rows += _with_boosters(name, mass, stage, side)
            mass = rows[-1].dry_mass - side.count * (side.empty_mass + side.reserve)
            seconds -= _full_throttle_time(side)
        if seconds > 0:
            rows.append(_burn(name, mass, seconds, [(stage, 1)]))
            mass = rows[-1].dry_mass
        mass -= stage.empty_mass + stage.reserve  # staging
        if index == 0 and vehicle.fairing:
            mass -= vehicle.fairing.mass
    return rows


def delta_v(vehicle: Vehicle) -> float:
    return sum(burn.delta_v for burn in burns(vehicle))


def delta_v_needed(
    altitude: float, inclination_deg: float | None = None, world: World | None = None
) -> float:
    """An estimate for a circular orbit: the ideal two burns, less the spin, plus usual losses."""
    world = world or World()
    body = world.planet
    low, high = body.radius, body.radius + number("altitude", altitude, 0)
    rising = speed_at(low, (low + high) / 2, body.mu)
    circularising = circular_speed(high, body.mu) - rising * low / high
    tilt = world.site.latitude_deg if inclination_deg is None else inclination_deg
    spin = body.rotation * body.radius * math.cos(math.radians(number("inclination_deg", tilt)))
    return rising + circularising - spin + TYPICAL_LOSSES * world.flat_gravity / G0
