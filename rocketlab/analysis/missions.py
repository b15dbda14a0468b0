"""The mission list. Each is judged from the recorded flight alone, however it was flown."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from rocketlab.control import plan
from rocketlab.control.ascent.autopilot import Autopilot
from rocketlab.errors import BadInput, choose
from rocketlab.flight.channels import spoken
from rocketlab.flight.crafts.orbital import KARMAN_LINE
from rocketlab.flight.result import Event, Flight, Recording
from rocketlab.flight.simulation import fly
from rocketlab.kernels.jit import Array
from rocketlab.kernels.kepler import circular_speed
from rocketlab.models.launcher.vehicle import Vehicle
from rocketlab.models.orbit import Orbit
from rocketlab.models.world import EARTH, MINMUS, MUN, TOP_OF_AIR, Moon, Site, World

# From 28.5° N a craft would cross the toy moons' paths steeply, and arrive far faster.
WORLD = World(site=Site(latitude_deg=0, longitude_deg=-50), moons=(MUN, MINMUS))
STATION_ALTITUDE, STATION_LONGITUDE = 200e3, -75.0  # over the equator, at time 0
NEAR_ENOUGH = 1000.0  # m

Judge = Callable[[Recording], str | None]  # says what fell short, or None


def station() -> Orbit:
    speed = circular_speed(EARTH.radius + STATION_ALTITUDE, EARTH.mu)
    return Orbit.from_launch(STATION_ALTITUDE, speed, longitude_deg=STATION_LONGITUDE)


def positions_on_circle(circle: Orbit, times: Array) -> Array:
    angle, (r, v) = math.tau / circle.period * times[:, None], circle.state()
    return np.cos(angle) * r + np.sin(angle) * v * circle.period / math.tau


def closest_to_station(flight: Recording) -> float:
    """In metres. Between rows, the one moves past the other in a straight line."""
    places = np.column_stack([flight[f"{axis}_m"] for axis in "xyz"])
    apart = places - positions_on_circle(station(), flight["time_s"])
    start, moved = apart[:-1], np.diff(apart, axis=0)
    along = -(start * moved).sum(axis=1) / np.maximum((moved**2).sum(axis=1), 1e-30)
    nearest = start + np.clip(along, 0, 1)[:, None] * moved
    return float(np.linalg.norm(np.vstack([nearest, apart[-1:]]), axis=1).min())


def _events(flight: Recording, name: str, detail: str) -> list[Event]:
    return [event for event in flight.events if (event.name, event.detail) == (name, detail)]


def _coasting_round(flight: Recording, body: int) -> NDArray[np.bool_]:
    return (flight["body"] == body) & (flight["thrust_n"] == 0) & (flight["energy_j_kg"] < 0)


def _space(flight: Recording) -> str | None:
    top = flight.peak("altitude_m")
    if top >= KARMAN_LINE:
        return None
    return f"It stopped {spoken(KARMAN_LINE - top, 'm')} short of 100 km."


def _orbit(flight: Recording) -> str | None:
    if (flight["periapsis_m"][_coasting_round(flight, 0)] > TOP_OF_AIR).any():
        return None
    return "It never coasted on a closed orbit with its periapsis above 140 km."


def _reached(moon: Moon, flight: Recording) -> str | None:
    flown = next((one for one in flight.world.moons if one.name == moon.name), None)
    if flown is None or flown.but(phase_deg=0) != moon.but(phase_deg=0):
        return f"The world that it flew in does not have the usual {moon.name}."
    if _events(flight, "encounter", moon.name):
        return None
    return f"It never entered {moon.name}'s sphere of influence."


def _fly_by(moon: Moon, flight: Recording) -> str | None:
    if (shortfall := _reached(moon, flight)) or _events(flight, "departure", moon.name):
        return shortfall
    return f"It reached {moon.name}, but did not come out again."


def _moon_orbit(moon: Moon, flight: Recording) -> str | None:
    if shortfall := _reached(moon, flight):
        return shortfall
    is_closed = (flight["periapsis_m"] > 0) & (flight["apoapsis_m"] < moon.sphere - moon.radius)
    if (is_closed & _coasting_round(flight, flight.world.body_number(moon))).any():
        return None
    return f"It never coasted on an orbit that clears {moon.name}'s ground and stays in its sphere."


def _landing(moon: Moon, limit: float, flight: Recording) -> str | None:
    if shortfall := _reached(moon, flight):
        return shortfall
    if any(event["speed_m_s"] < limit for event in _events(flight, "landing", moon.name)):
        return None
    touches = _events(flight, "landing", moon.name) + _events(flight, "impact", moon.name)
    if not touches:
        return f"It reached {moon.name}, but never touched down."
    speed = min(event["speed_m_s"] for event in touches)
    if speed >= limit:
        return f"It met {moon.name} at {spoken(speed, 'm/s')}, and the limit is {limit:g} m/s."
    return f"It met {moon.name} at {spoken(speed, 'm/s')}, but did not stay standing."


def _return(flight: Recording) -> str | None:
    is_home = flight.outcome == "landed" and not flight.last["body"]
    shortfall = None if is_home else f"It did not land safely at home. {flight.story}"
    return _landing(MUN, 12, flight) or shortfall


def _station(flight: Recording) -> str | None:
    if (closest := closest_to_station(flight)) <= NEAR_ENOUGH:
        return None
    return f"The nearest that it came was {spoken(closest, 'm')}."


@dataclass(frozen=True)
class Goal:
    """`solution` is a worked answer, for the Explorer in WORLD."""

    task: str
    judge: Judge
    solution: tuple[object, ...]

    def shortfall(self, flight: Recording) -> str | None:
        """Why a flight does not count, or None if it does."""
        if "body" not in flight.channels or not _events(flight, "liftoff", ""):
            return "A mission is one flight of a launch vehicle, from the pad."
        try:
            if flight.world.planet != EARTH or flight.world.air.is_vacuum:
                return "A mission starts from Earth, with its own gravity and air."
            return self.judge(flight)
        except BadInput as unknown:
            return f"It cannot be judged. {unknown}"

    def fly_solution(self, vehicle: Vehicle | None = None) -> Flight:
        vehicle = vehicle or Vehicle.preset("explorer")
        return fly(vehicle, plan.FlightPlan(self.solution), world=WORLD)


def goals() -> dict[str, Goal]:
    up, capture = Autopilot(), plan.Circularise(at="periapsis")
    mun, minmus = (up, plan.TransferTo("Mun")), (up, plan.TransferTo("Minmus"))
    back = plan.Enter(periapsis=45e3)
    meet = (up, plan.Rendezvous(station()))
    down, on_minmus = (*mun, capture, plan.Land()), (*minmus, capture, plan.Land())
    home = (plan.Coast(seconds=60), plan.LiftOff(), plan.ReturnHome(), plan.Enter())
    return {
        "Space": Goal("Reach 100 km.", _space, (up,)),
        "Orbit": Goal("Coast with periapsis above 140 km.", _orbit, (up,)),
        "Station": Goal("Come within 1 km of the station, 200 km up.", _station, meet),
        "Mun fly-by": Goal(
            "Enter the Mun's sphere, and leave it.", partial(_fly_by, MUN), (*mun, back)
        ),
        "Mun orbit": Goal("Coast round the Mun.", partial(_moon_orbit, MUN), (*mun, capture)),
        "Mun landing": Goal("Land at under 12 m/s.", partial(_landing, MUN, 12), down),
        "Mun and back": Goal("Land on the Mun, then safely at home.", _return, (*down, *home)),
        "Minmus fly-by": Goal(
            "Enter Minmus's sphere, and leave it.", partial(_fly_by, MINMUS), (*minmus, back)
        ),
        "Minmus landing": Goal("Land at under 8 m/s.", partial(_landing, MINMUS, 8), on_minmus),
    }


def goal(name: str) -> Goal:
    return choose("mission", name, goals())


def judge(flight: Recording) -> dict[str, str | None]:
    """For each mission, what fell short, or None if this flight achieved it."""
    return {name: one.shortfall(flight) for name, one in goals().items()}


def achieved(flight: Recording) -> list[str]:
    return [name for name, shortfall in judge(flight).items() if shortfall is None]
