"""Shots from Newton's cannon."""

import math
from collections.abc import Callable

import rocketlab as rl
from rocketlab.course.lessons.common.cannon import cannonball
from rocketlab.flight.plain_python import like_state
from rocketlab.kernels import kepler

MU, RADIUS = rl.EARTH.mu, rl.EARTH.radius
DT = 10.0
LONGEST_WATCH, ESCAPE_WATCH = 12 * 3600.0, 3600.0
TOWER, LAP, LAP_SLACK, LOWEST, HIGHEST = 400e3, 7200.0, 60.0, 200e3, 250e3

Elements = Callable[[float, float, float, float, float], tuple[float, float]]


def fire(speed: float = 5000, altitude_km: float = 800, pitch_deg: float = 0) -> rl.Flight:
    ball = cannonball(altitude_km * 1000, speed, pitch_deg)
    watch = min(ball.period, LONGEST_WATCH) if ball.energy < 0 else ESCAPE_WATCH
    return rl.fly(ball, dt=DT, until=watch)


def from_the_tower(speed: float = 7800, pitch_deg: float = 0) -> rl.Flight:
    return fire(speed, TOWER / 1000, pitch_deg)


def from_apoapsis(a_km: float = 18_000, e: float = 0.55) -> rl.Flight:
    a = 1000 * a_km
    r = a * (1 + e)
    return rl.fly(cannonball(r - RADIUS, kepler.speed_at(r, a, MU)), dt=20)


def forecast(function: Elements, speed: float, pitch_deg: float) -> tuple[float, float]:
    """The a and e that a function gives for a shot from the tower."""
    pitch = math.radians(pitch_deg)
    result = function(0.0, RADIUS + TOWER, speed * math.cos(pitch), speed * math.sin(pitch), MU)
    a, e = like_state(result, 2, "elements").tolist()
    if not (0 < a < math.inf and math.isfinite(e)):
        raise rl.BadInput(
            f"elements gave a = {a:.4g} m and e = {e:.4g}, but this orbit is an ellipse: "
            "both must be finite, and a must be positive."
        )
    return a, e
