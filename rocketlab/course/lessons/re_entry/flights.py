"""Lesson 15's capsules, and the corridor that is found by flying them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

import rocketlab as rl
from rocketlab.control.ascent.manoeuvres import launcher_of
from rocketlab.errors import choose
from rocketlab.kernels import heating
from rocketlab.kernels.jit import Array
from rocketlab.models.description import number
from rocketlab.models.parts import PARACHUTES

WORLD = rl.World(site=rl.Site(latitude_deg=0, longitude_deg=0))  # range counts from the entry
STEP = 0.1  # s
DIAMETER, NOSE_RADIUS, MASS, SHIELD = 3.9, 4.7, 5000.0, 400.0
PARACHUTE = PARACHUTES["Capsule parachutes"]
FROM_THE_MOON = 11_000.0  # m/s
SLOW = 300.0  # m/s: the heat and the braking are over
ASK_EVERY = 4.0  # s
SHALLOWEST, STEEPEST, FINEST = 3.0, 9.0, 0.01  # degrees: where corridors are looked for

SKIPS, SURVIVES, LOST = range(3)  # the fates, in order of steepness

BUILDS: dict[str, dict[str, float]] = {
    "cargo": {"g_limit": 20},
    "crew": {"g_limit": 10},
    "ceramic": {"g_limit": 20, "shield": 0, "max_skin_temperature": 2400},
}

HeatLaw = Callable[[float, float, float], Any]


def capsule(
    speed: float,
    angle_deg: float,
    mass: float = MASS,
    nose_radius: float = NOSE_RADIUS,
    shield: float = SHIELD,
    **limits: Any,
) -> rl.Capsule:
    """`mass` is all of it, with the shield and the parachute."""
    given: dict[str, Any] = {
        "payload": mass - shield - PARACHUTE.mass,
        "heat_shield": rl.HeatShield(mass=shield, diameter=DIAMETER, nose_radius=nose_radius),
        "parachute": PARACHUTE,
    }
    return rl.Capsule.entering(speed, angle_deg, **given | limits)


class UntilSlow:
    def start(self, sim: rl.Simulation) -> None:
        sim.when("speed_m_s", below=SLOW, then=sim.end)


@dataclass(frozen=True)
class HeatedBy:
    """Heats the skin by another law, which is asked every few seconds until the capsule is slow.

    The nose radius enters nothing but the heating, so the kernel is given the radius at which
    its own law agrees with this one.
    """

    law: HeatLaw

    def start(self, sim: rl.Simulation) -> None:
        capsule = launcher_of(sim, self).capsule
        assert capsule
        radius = capsule.nose_radius

        def ask() -> None:
            density, speed = sim.world.air.at(sim["altitude_m"]).density, sim["airspeed_m_s"]
            theirs = number("The heat flux", self.law(density, speed, radius), 0, 1e30)
            ratio = heating.heat_flux(density, speed, radius) / theirs if theirs else math.inf
            capsule.nose_radius = radius * ratio * ratio
            if speed > SLOW:
                sim.after(ASK_EVERY, ask)

        ask()


def fly(craft: rl.Capsule, *hooks: Any) -> rl.Flight:
    return rl.fly(craft, *hooks, world=WORLD, dt=STEP)


def fate(flight: rl.Flight) -> int:
    if flight.outcome == "skipped out":
        return SKIPS
    return SURVIVES if flight.outcome in ("landed", "in flight") else LOST


class Trial(NamedTuple):
    """As much of a flight as a picture needs."""

    angle_deg: float
    fate: int
    outcome: str
    peak_g: float
    hottest: float
    path: Array  # range and altitude


def _trial(speed: float, angle_deg: float, build: str) -> Trial:
    flight = fly(capsule(speed, angle_deg, **choose("build", build, BUILDS)), UntilSlow())
    rows = np.linspace(0, len(flight.rows) - 1, 50).astype(int)
    path = np.array([flight["range_m"][rows], flight["altitude_m"][rows]])
    peak_g, hottest = (flight.summary[key] for key in ("peak_g", "max_skin_temperature_k"))
    return Trial(angle_deg, fate(flight), flight.outcome, peak_g, hottest, path)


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
