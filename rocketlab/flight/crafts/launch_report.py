"""Judging a launch from what was recorded, never from what was intended."""

import math
from typing import Any

from rocketlab.flight.channels import spoken
from rocketlab.flight.crafts import orbital
from rocketlab.flight.crafts.stack import Makeup
from rocketlab.flight.result import Event, Recording
from rocketlab.kernels.constants import G0
from rocketlab.models.orbit import compass
from rocketlab.models.simple import tsiolkovsky
from rocketlab.models.vehicle import Vehicle
from rocketlab.models.world import World

LOSSES = ("gravity_loss_m_s", "drag_loss_m_s", "steering_loss_m_s", "back_pressure_loss_m_s")


def outcome(recording: Recording, ending: str | None, under_way: bool, space: float) -> str:
    reached_space = recording.peak("altitude_m") >= orbital.KARMAN_LINE
    if ending in ("crashed", "landed") and reached_space:
        return "suborbital"
    if ending:
        return ending
    if lasting := orbital.lasting_outcome(recording.last, space):
        return lasting
    if under_way:
        return "in flight"
    if not (recording.event("liftoff") or recording.event("separation")):
        return "did not lift off"
    return "suborbital" if reached_space else "in flight"


def _end_of_thrust(recording: Recording) -> Event | dict[str, float]:
    """The moment by which an ascent is judged. After it, a fall would muddle the figures."""
    stops = [event for event in recording.events if event.name in ("cutoff", "burnout")]
    return stops[-1] if stops and not recording.last["thrust_n"] else recording.last


def delta_v_left(vehicle: Vehicle, makeup: Makeup, mass: float, propellant: float) -> float:
    """In vacuum, from this stage and those above it. Boosters still attached are dead weight."""
    total = 0.0
    for index in range(makeup.stage, len(vehicle.stages)):
        stage = vehicle.stages[index]
        if index > makeup.stage:
            mass = vehicle.top_mass + sum(above.full_mass for above in vehicle.stages[index:])
            propellant = stage.propellant
        usable = max(propellant - stage.reserve, 0.0)
        total += tsiolkovsky(G0 * stage.engine.isp_vacuum, mass, mass - usable)
    return total


def summary(recording: Recording, vehicle: Vehicle, makeup: Makeup, space: float) -> dict[str, Any]:
    last, judged = recording.last, _end_of_thrust(recording)
    orbit = last if orbital.lasting_outcome(last, space) else judged
    # The ascent runs to the top of the climb or the end of thrust, whichever is later.
    ascent = recording["time_s"] <= max(judged["time_s"], recording.time_of_peak("altitude_m"))
    touchdown = recording.event("landing") or recording.event("impact")
    return {
        "periapsis_m": orbit["periapsis_m"],
        "apoapsis_m": orbit["apoapsis_m"],
        "inclination_deg": orbit["inclination_deg"],
        "max_q_pa": float(recording["dynamic_pressure_pa"][ascent].max()),
        "max_acceleration_m_s2": float(recording["acceleration_m_s2"][ascent].max()),
        "liftoff_mass_kg": float(recording["mass_kg"][0]),
        "landing_speed_m_s": touchdown["speed_m_s"] if touchdown else None,
        "delta_v_left_m_s": delta_v_left(vehicle, makeup, last["mass_kg"], last["fuel_kg"]),
        "delta_v_spent_m_s": judged["delta_v_spent_m_s"],
        "speed_gained_m_s": judged["speed_m_s"] - float(recording["speed_m_s"][0]),
        **{loss: judged[loss] for loss in LOSSES},
    }


def from_the_pad(now: dict[str, float], world: World) -> dict[str, float]:
    """The distance over the ground, split by the direction in which it lies."""
    east, north, _ = compass(world.site.latitude_deg, world.site.longitude_deg)
    here = compass(now["latitude_deg"], now["longitude_deg"])[2]
    bearing = math.atan2(here @ east, here @ north)
    return {
        "east_m": now["range_m"] * math.sin(bearing),
        "north_m": now["range_m"] * math.cos(bearing),
    }


def story(recording: Recording, summary: dict[str, Any]) -> str:
    last, peak = recording.last, spoken(summary["apogee_m"], "m")
    time, height = spoken(last["time_s"], "s"), spoken(last["altitude_m"], "m")
    match summary["outcome"]:
        case "orbit":
            return orbital.orbit_story(summary)
        case "escape":
            return "Escaped: it is going too fast ever to come back."
        case "suborbital" if not recording.event("landing"):
            is_down = recording.event("impact") is not None
            return orbital.fell_back_story(summary["periapsis_m"], summary["apogee_m"], is_down)
        case "suborbital" | "landed":
            return f"Reached {peak}, fell back, and landed at {spoken(summary['landing_speed_m_s'], 'm/s')}."
        case "crashed":
            return f"Crashed after {time}, at {spoken(last['speed_m_s'], 'm/s')}, having reached {peak}."
        case "broke up":
            angle, q = spoken(last["aoa_deg"], "°"), spoken(last["dynamic_pressure_pa"], "Pa")
            return f"Broke up after {time}, {height} up: it met the air at {angle}, with q at {q}."
        case "did not lift off":
            return "Did not lift off: its thrust never overcame its weight."
        case "in flight":
            return f"In flight after {time}: {height} up, at {spoken(last['speed_m_s'], 'm/s')}."
    return f"{summary['outcome'].capitalize()} after {time}, {height} up."
