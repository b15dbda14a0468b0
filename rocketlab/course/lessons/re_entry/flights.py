"""Lesson 15's capsules, and the corridor that is found by flying them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

import rocketlab as rl
from rocketlab.control.ascent.manoeuvres import launcher_of
from rocketlab.control.endings import EndWhen
from rocketlab.errors import choose
from rocketlab.flight.channels import spoken
from rocketlab.flight.procedure import Procedure, Steps, at
from rocketlab.kernels import heating
from rocketlab.kernels.jit import Array
from rocketlab.models.description import number
from rocketlab.models.parts import PARACHUTES
from rocketlab.ui.charts.series import sampled

WORLD = rl.World(site=rl.Site(latitude_deg=0, longitude_deg=0))  # range counts from the entry
STEP = 0.1  # s
DIAMETER, NOSE_RADIUS, MASS, SHIELD = 3.9, 4.7, 5000.0, 400.0
PARACHUTE = PARACHUTES["Capsule parachutes"]
FROM_THE_MOON = 11_000.0  # m/s
SLOW = 300.0  # m/s: the heat and the braking are over


UNTIL_SLOW = EndWhen("speed_m_s", below=SLOW)
ASK_EVERY = 4.0  # s

HEAVIER = 16
MISSION_SHIELD, MISSION_G = 80.0, 10.0
SHALLOWEST, STEEPEST, FINEST = 3.0, 9.0, 0.01  # degrees: where corridors are looked for

SKIPS, SURVIVES, LOST = range(3)  # the fates, in order of steepness

BUILDS: dict[str, dict[str, float]] = {
    "cargo": {"g_limit": 20},
    "crew": {"g_limit": 10},
    "ceramic": {"g_limit": 20, "shield": 0, "max_skin_temperature": 2400},
}

HeatLaw = Callable[[float, float, float], float]


def capsule(
    speed: float,
    angle_deg: float,
    mass: float = MASS,
    nose_radius: float = NOSE_RADIUS,
    shield: float = SHIELD,
    **limits: Any,
) -> rl.Capsule:
    """`mass` is all of it, with the shield and the parachute."""
    heat_shield = rl.HeatShield(mass=shield, diameter=DIAMETER, nose_radius=nose_radius)
    payload = mass - shield - PARACHUTE.mass
    given: dict[str, Any] = {"payload": payload, "heat_shield": heat_shield, "parachute": PARACHUTE}
    return rl.Capsule.entering(speed, angle_deg, **given | limits)


@dataclass(frozen=True)
class HeatedBy:
    """Heats the skin by another law, which is asked every few seconds until the capsule is slow.

    The nose radius enters nothing but the heating, so the kernel is given the radius at which
    its own law agrees with this one.
    """

    law: HeatLaw

    def start(self, sim: rl.Simulation) -> None:
        Procedure(sim, self._steps(sim))

    def _steps(self, sim: rl.Simulation) -> Steps:
        capsule = launcher_of(sim, self).capsule
        assert capsule
        radius = capsule.nose_radius
        while True:
            density, speed = sim.world.air.at(sim["altitude_m"]).density, sim["airspeed_m_s"]
            theirs = number("The heat flux", self.law(density, speed, radius), 0, 1e30)
            ratio = heating.heat_flux(density, speed, radius) / theirs if theirs else math.inf
            capsule.nose_radius = radius * ratio * ratio
            if speed <= SLOW:
                return
            yield [at(sim.time + ASK_EVERY)]


def fly_capsule(craft: rl.Capsule, *hooks: EndWhen | HeatedBy) -> rl.Flight:
    return _paced(rl.fly(craft, *hooks, world=WORLD, dt=STEP))


def _paced(flight: rl.Flight) -> rl.Flight:
    """With fewer rows of the long, quiet fall, which would take up most of a replay."""
    times = flight["time_s"]
    is_kept = flight["speed_m_s"] >= SLOW
    for moment in (*(event.time_s for event in flight.events), times[-1]):
        is_kept |= abs(times - moment) < 10
    return flight.thinned(6, keeping=is_kept)


def dive(
    speed: float = 7800,
    angle_deg: float = 3,
    mass: float = MASS,
    nose_radius: float = NOSE_RADIUS,
    shield: float = 100,
    twin: bool = False,
) -> dict[str, rl.Flight]:
    """The twin has more shield too. No parachute would hold it, so a pair stop once they are slow."""
    scales = {"Light": 1, "Heavy": HEAVIER} if twin else {"": 1}
    flights = {}
    for label, scale in scales.items():
        craft = capsule(speed, angle_deg, scale * mass, nose_radius, scale * shield)
        flights[label] = fly_capsule(craft, *[UNTIL_SLOW] * twin)
    return flights


def come_home(
    angle_deg: float = 4.5, arrival: float = FROM_THE_MOON, build: str = "cargo"
) -> rl.Flight:
    return fly_capsule(capsule(arrival, angle_deg, **BUILDS[build]))


def thin_shield(angle_deg: float = 5.6, nose_radius: float = 2, *hooks: HeatedBy) -> rl.Flight:
    craft = capsule(FROM_THE_MOON, angle_deg, nose_radius=nose_radius, shield=MISSION_SHIELD)
    return fly_capsule(craft, *hooks)


def judge(flight: rl.Flight) -> str | None:
    if flight.outcome != "landed":
        return flight.story
    if gone := flight.event("shield gone"):
        speed = spoken(gone["speed_m_s"], "m/s")
        return f"It landed by luck: the shield was gone while it still flew at {speed}."
    if (peak := flight.summary["peak_g"]) > MISSION_G:
        return f"It landed, but the crew felt {peak:.2f} g, and their limit is {MISSION_G:g}."
    return None


def fate_of(flight: rl.Flight) -> int:
    if flight.outcome == "skipped out":
        return SKIPS
    return SURVIVES if flight.outcome in ("landed", "in flight") else LOST


class Trial(NamedTuple):
    """As much of a flight as a picture needs."""

    angle_deg: float
    fate: int
    outcome: str
    peak_g: float
    path: Array  # range and altitude


def _trial(speed: float, angle_deg: float, build: str) -> Trial:
    flight = fly_capsule(capsule(speed, angle_deg, **choose("build", build, BUILDS)), UNTIL_SLOW)
    path = sampled((flight["range_m"], flight["altitude_m"]), 50)
    if fate_of(flight) == SURVIVES:  # from here it drifts by less than a pixel
        path = np.column_stack([path, (path[0, -1], 0.0)])
    return Trial(angle_deg, fate_of(flight), flight.outcome, flight.summary["peak_g"], path)


class Corridor(NamedTuple):
    """Every trial in order of angle. Those that survive are the corridor, and there may be none."""

    trials: tuple[Trial, ...]
    sweep: tuple[Trial, ...]  # the evenly spaced ones

    @property
    def edges(self) -> tuple[Trial, Trial] | None:
        inside = [trial for trial in self.trials if trial.fate == SURVIVES]
        return (inside[0], inside[-1]) if inside else None

    def __str__(self) -> str:
        if not self.edges:
            return "no corridor"
        low, high = (edge.angle_deg for edge in self.edges)
        return f"{low:.2f}° to {high:.2f}°, which is {high - low:.2f}° wide"


@lru_cache(maxsize=32)
def corridor(speed: float = FROM_THE_MOON, build: str = "cargo") -> Corridor:
    """Sweep the angles, then halve each gap in which the fate changes, down to 0.01°."""

    def between(low: Trial, high: Trial) -> list[Trial]:
        if low.fate == high.fate or high.angle_deg - low.angle_deg < 1.5 * FINEST:
            return []
        middle = _trial(speed, round((low.angle_deg + high.angle_deg) / 2, 2), build)
        return [*between(low, middle), middle, *between(middle, high)]

    angles = np.arange(SHALLOWEST, STEEPEST + 0.1, 0.5).tolist()
    sweep = [_trial(speed, angle, build) for angle in angles]
    trials = sweep[:1]
    for trial in sweep[1:]:
        trials += [*between(trials[-1], trial), trial]
    return Corridor(tuple(trials), tuple(sweep))
