"""Lesson 17's hops from one pad to another."""

from collections.abc import Callable
from functools import cache

import rocketlab as rl
from rocketlab.control.landing.hop import State
from rocketlab.course.lessons.common.samples import WORLDS

SHOVE = rl.Shove(at=8)
GAINS = rl.Gains()
TARGET, TRIAL_TIME = 50.0, 35.0  # m, s
MOST_OVERSHOOT, MOST_FUEL = 1.0, 450.0  # m, kg

Pilot = Callable[[State], object]


def hop(
    controller: str = "tinkered",
    x: float = TARGET,
    y: float = 0,
    task: str = "land",
    place: str = "Earth",
) -> dict[str, object]:
    plan = rl.Hop(x=x, y=y, controller=controller, land=task == "land")
    parts: dict[str, object] = {"lander": rl.Lander(), "hop": plan, "world": WORLDS[place]}
    return parts | {"shove": SHOVE} if task == "shove" else parts


def _hop_to_the_target(plan: rl.Hop, until: float | None = None) -> rl.Flight:
    """The springs need 600 steps a second, which would fill 10 MB."""
    return rl.fly(rl.Lander(), plan, until=until).thinned(10)


def tinkered_hop(**gains: float) -> rl.Flight:
    return _hop_to_the_target(rl.Hop(x=TARGET, gains=rl.Gains(**gains)), TRIAL_TIME)


@cache
def guided_hop() -> rl.Flight:
    return _hop_to_the_target(rl.Hop(x=TARGET, controller="guided"))


def both_hops(
    distance: float = GAINS.distance,
    speed: float = GAINS.speed,
    tilt: float = GAINS.tilt,
    turn: float = GAINS.turn,
    height: float = GAINS.height,
    climb: float = GAINS.climb,
) -> dict[str, rl.Flight]:
    tinkered = tinkered_hop(
        distance=distance, speed=speed, tilt=tilt, turn=turn, height=height, climb=climb
    )
    return {"Tinkered": tinkered, "Guided": guided_hop()}


def judge(flight: rl.Flight) -> str | None:
    if flight.outcome == "in flight":
        past, last = flight.summary["overshoot_m"], flight.last
        swing = f"It swings {past:.1f} m past the target. " * (past > MOST_OVERSHOOT)
        where = f"{last['altitude_m']:.1f} m up, and {last['miss_m']:.1f} m to one side"
        if last["altitude_m"] < 0.1:
            where = "only just touching down"
        return f"{swing}After {TRIAL_TIME:g} s it has still not settled: it is {where}."
    if flight.outcome != "landed":
        return flight.story
    if (overshoot := flight.summary["overshoot_m"]) > MOST_OVERSHOOT:
        return f"It lands, but first swings {overshoot:.1f} m past the target."
    if (fuel := flight.summary["fuel_used_kg"]) > MOST_FUEL:
        return f"A good landing, but a slow one: it burns {fuel:.0f} kg."
    return None
