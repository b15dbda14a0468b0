"""The manoeuvres that every ascent shares."""

import math
from collections.abc import Callable

from rocketlab.errors import BadInput
from rocketlab.flight.crafts.launcher.craft import Launcher
from rocketlab.flight.crafts.orbital import KARMAN_LINE
from rocketlab.flight.hooks import craft_of
from rocketlab.flight.simulation import Simulation
from rocketlab.kernels import ascent_model, guidance
from rocketlab.kernels.constants import G0
from rocketlab.kernels.kepler import circular_speed
from rocketlab.models.simple import tsiolkovsky
from rocketlab.models.world import World

SHORT_BURN = 10.0  # s: over too soon to sag, or to be steered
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


def time_to_spend(craft: Launcher, delta_v: float) -> float:
    """Seconds from ignition at full throttle, going on into the stages above if need be."""
    vehicle, now = craft.vehicle, craft.makeup.stage
    mass, propellant, seconds = craft.sim["mass_kg"], craft.sim["fuel_kg"], 0.0
    for index, stage in enumerate(vehicle.stages[now:], now):
        if index > now:
            mass = vehicle.top_mass + sum(above.full_mass for above in vehicle.stages[index:])
            propellant, seconds = stage.propellant, seconds + stage.delay
        exhaust = G0 * stage.engine.isp_vacuum
        burned = min(-mass * math.expm1(-delta_v / exhaust), propellant - stage.reserve)
        seconds += burned / stage.flow + stage.engine.spool_time / 2
        delta_v -= tsiolkovsky(exhaust, mass, mass - burned)
        if delta_v < 1e-6:
            break
    return seconds


def coast_to_burn(craft: Launcher, delta_v: float, lit: Callable[[], object]) -> bool:
    """Coast, then light pointing level, half of the burn before apoapsis. False if nothing will light."""
    if not craft.can_ignite and not craft.is_top_stage:
        craft.separate()
    sim, orbit = craft.sim, craft.orbit
    if not (craft.can_ignite and math.isfinite(orbit.period)):
        return False

    def light() -> None:
        levelling.cancel()
        craft.steer("horizontal")
        craft.throttle(1.0)
        lit()

    craft.steer("prograde")
    levelling = sim.when(
        "altitude_m",
        above=min(KARMAN_LINE, craft.world.space),
        then=lambda: craft.steer("horizontal"),
    )
    held_back = delta_v / 2 / craft.model.commands.max_acceleration
    sim.after(
        max(orbit.time_to_apoapsis - max(time_to_spend(craft, delta_v / 2), held_back), 0.0), light
    )
    return True


def guide_to(craft: Launcher, radius: float, speed: float, tangent: float, to_go: float) -> None:
    """Steer to arrive level at a radius and a speed, from a first guess at the slope and the Δv."""
    sim, commands = craft.sim, craft.model.commands
    commands.mode, commands.target_radius, commands.target_speed = (
        ascent_model.GUIDED,
        radius,
        speed,
    )
    commands.tangent, commands.tangent_rate, commands.to_go = tangent, 0.0, to_go
    commands.planned_at, commands.spent_when_planned = sim.time, sim["delta_v_spent_m_s"]
    guidance.replan(sim.time, craft.state, 60, craft.model)
