"""The manoeuvres that every ascent shares."""

import math
from collections.abc import Callable

from rocketlab.errors import BadInput
from rocketlab.flight.crafts.launcher import Launcher
from rocketlab.flight.hooks import craft_of
from rocketlab.flight.simulation import Simulation
from rocketlab.kernels.constants import G0
from rocketlab.kernels.kepler import circular_speed
from rocketlab.models.world import World

KICK_SPEED = 50.0  # m/s: clear of the tower, and slow enough to turn cheaply


def launcher_of(sim: Simulation, hook: object) -> Launcher:
    return craft_of(sim, hook, Launcher, "Vehicle")


def reachable_inclination(inclination_deg: float | None, world: World) -> float:
    """An orbit passes over its launch site, so it leans at least as far as the site's latitude."""
    least = abs(world.site.latitude_deg)
    if inclination_deg is None:
        return least
    if not least - 1e-9 <= inclination_deg <= 180 - least + 1e-9:
        raise BadInput(
            f"inclination_deg must be from {least:g} to {180 - least:g} for a launch from "
            f"latitude {world.site.latitude_deg:g}°, not {inclination_deg:g}."
        )
    return inclination_deg


def launch_heading(inclination_deg: float, world: World) -> float:
    """The compass heading that, added to the planet's spin, gives this inclination."""
    body, level = world.planet, math.cos(math.radians(world.site.latitude_deg))
    eastward = min(max(math.cos(math.radians(inclination_deg)) / max(level, 1e-9), -1.0), 1.0)
    speed = circular_speed(body.radius, body.mu)
    east = speed * eastward - body.rotation * body.radius * level
    return math.degrees(math.atan2(east, speed * math.sqrt(1 - eastward**2)))


def begin_gravity_turn(craft: Launcher, kick_deg: float, heading_deg: float) -> None:
    """Rise, lean over by the kick, and once the path has leaned as far, follow the path."""
    sim = craft.sim

    def kick() -> None:
        sim.log("pitch kick")
        craft.pitch(90 - kick_deg)
        sim.when("path_angle_deg", below=90 - kick_deg, then=lambda: craft.steer("gravity turn"))

    craft.pitch(90, heading_deg)
    if kick_deg > 0:
        sim.when("vertical_speed_m_s", above=KICK_SPEED, then=kick)


def lead_time(craft: Launcher, delta_v: float) -> float:
    """How early to light the engines so that half of a burn's Δv comes before its moment."""
    stage = craft.stage
    burned = craft.sim["mass_kg"] * -math.expm1(-delta_v / 2 / (G0 * stage.engine.isp_vacuum))
    limited = delta_v / 2 / craft.model.commands.max_acceleration
    return max(burned / stage.flow, limited) + stage.engine.spool_time / 2


def burn_at_apoapsis(craft: Launcher, delta_v: float, lit: Callable[[], object]) -> bool:
    """Coast up, then light the engines pointing level. False if there is nothing left to light."""
    if not craft.can_ignite and not craft.is_top_stage:
        craft.separate()
    if not craft.can_ignite:
        return False

    def light() -> None:
        craft.steer("horizontal")
        craft.throttle(1.0)
        lit()

    sim, orbit = craft.sim, craft.orbit
    rising = sim["vertical_speed_m_s"] > 0 or orbit.periapsis > craft.world.space
    wait = orbit.time_to_apoapsis if rising and math.isfinite(orbit.period) else 0.0
    craft.steer("prograde")
    sim.when(
        "altitude_m", above=min(100e3, craft.world.space), then=lambda: craft.steer("horizontal")
    )
    sim.after(max(wait - lead_time(craft, delta_v), 0.0), light)
    return True
