"""The rock tick by tick, the castle, and the arrow that aims a throw."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from rocketlab.ui import Arrows, Dots, Handle, Line, Mark, Shape, Shot, Text
from rocketlab.ui.page import theme

from .flights import TARGET, WALL_DISTANCE, WALL_HEIGHT, height_at_wall

ARROW_SECONDS = 1.0  # a velocity is drawn as the distance that it covers in this time


def _launch_arrow(settings: dict[str, float]) -> tuple[float, float]:
    reach, pitch = settings["speed"] * ARROW_SECONDS, math.radians(settings["pitch_deg"])
    return reach * math.cos(pitch), settings.get("height", 0) + reach * math.sin(pitch)


def strobe(shot: Shot) -> Iterator[Mark]:
    """A dot for every tick, and the arrow that started it."""
    height = shot.settings["height"]
    cliff = [-40, -1.5, -1.5, -40], [0, 0, height, height]
    yield Shape(*cliff, colour=theme.GREY, opacity=0.5, framed=False)
    styles = (theme.BLUE, "circle"), (theme.ORANGE, "square")
    for flight, (colour, shape) in zip(shot.flights.values(), styles, strict=False):
        yield Dots(flight["range_m"], flight["altitude_m"], colour=colour, size=6, shape=shape)
    x, z = _launch_arrow(shot.settings)
    yield Arrows(0, height, x, z - height, colour=theme.ORANGE, width=3, label="Your throw")


def forces(shot: Shot, time: float) -> Iterator[Mark]:
    """Gravity at every tick so far, and the velocity that the next tick will use."""
    flight, now = shot.flight, shot.flight.at(time)
    flying = time < flight["time_s"][-1]
    so_far = np.flatnonzero(flight["time_s"][:-1] <= time)
    so_far = so_far[:: max(len(flight.rows) // 16, 1)]
    x, z = flight["range_m"][so_far], flight["altitude_m"][so_far]
    yield Arrows(x, z, 0, -22, in_pixels=True, colour=theme.GRAVITY, width=1.5, label="Weight")
    speed = [flying * ARROW_SECONDS * now[f"{way}_speed_m_s"] for way in ("horizontal", "vertical")]
    yield Arrows(now["range_m"], now["altitude_m"], *speed, colour=theme.INK, label="Velocity")


def aiming(height: Callable[[], float]) -> Handle:
    def settings(x: float, z: float) -> dict[str, float]:
        rise = z - height()
        speed = math.hypot(x, rise) / ARROW_SECONDS
        return {"speed": speed, "pitch_deg": math.degrees(math.atan2(rise, x))}

    return Handle(_launch_arrow, settings)


def castle(shot: Shot) -> Iterator[Mark]:
    wall = WALL_DISTANCE + np.array([0, 3, 3, 0])
    yield Shape(wall, [0, 0, WALL_HEIGHT, WALL_HEIGHT], colour=theme.GREY)
    yield Line([TARGET, TARGET, TARGET + 9, TARGET], [0, 16, 12.5, 9], colour=theme.RED, width=2)
    beside = [WALL_DISTANCE + 3, TARGET + 9], [WALL_HEIGHT - 5, 12]
    yield Text(*beside, ["wall", "flag"], offset=(4, 0))
    if (at_wall := height_at_wall(shot.flight)) < WALL_HEIGHT:
        yield Text(WALL_DISTANCE, at_wall, "✕", colour=theme.RED, align="middle", size=22)
    yield Arrows(0, 0, *_launch_arrow(shot.settings), colour=theme.ORANGE, width=3)
