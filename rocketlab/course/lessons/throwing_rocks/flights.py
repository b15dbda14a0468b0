"""The throws, and the wall that the mission must clear."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.flight.channels import spoken

WALL_DISTANCE, WALL_HEIGHT, TARGET, TARGET_REACH = 100.0, 70.0, 130.0, 3.0
MISSION_TICK = 0.1


def throw(
    speed: float = 35,
    pitch_deg: float = 50,
    height: float = 0,
    dt: float = 0.5,
    drop_one: bool = False,
) -> dict[str, rl.Flight]:
    rock = rl.Rock(speed=speed, pitch_deg=pitch_deg, height=height)
    rocks = {"Thrown": rock, "Dropped": rock.but(speed=0)} if drop_one else {"": rock}
    return {label: rl.fly(one, method="tick", dt=dt) for label, one in rocks.items()}


def fly_with(tick: Callable[..., Any], speed: float, pitch_deg: float) -> rl.Flight:
    def step(rates: Any, t: float, state: Any, dt: float) -> Any:
        return tick(*state.tolist(), dt)

    return rl.fly(rl.Rock(speed=speed, pitch_deg=pitch_deg), method=step, dt=MISSION_TICK, until=30)


def at_the_wall(speed: float = 35, pitch_deg: float = 50) -> rl.Flight:
    return rl.fly(rl.Rock(speed=speed, pitch_deg=pitch_deg), method="tick", dt=MISSION_TICK)


def height_at_wall(flight: rl.Flight) -> float:
    """NaN if it never gets there."""
    x, z = flight["range_m"], flight["altitude_m"]
    return float(np.interp(WALL_DISTANCE, x, z, right=math.nan))


def judge(flight: rl.Flight) -> str | None:
    landed = flight.summary["range_m"]
    if landed < WALL_DISTANCE:
        return f"It lands at {spoken(landed, 'm')}, and never reaches the wall."
    at_wall = height_at_wall(flight)
    if at_wall < WALL_HEIGHT:
        return f"It hits the wall {spoken(WALL_HEIGHT - at_wall, 'm')} below the top."
    if abs(landed - TARGET) > TARGET_REACH:
        side = "beyond" if landed > TARGET else "short of"
        return f"It clears the wall, but lands {spoken(abs(landed - TARGET), 'm')} {side} the flag."
    return None
