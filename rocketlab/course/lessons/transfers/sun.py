"""Lesson 13's last lab: an orbit whose plane keeps its angle to the Sun."""

from collections.abc import Iterator

import numpy as np

import rocketlab as rl
from rocketlab.kernels.jit import Array
from rocketlab.models.orbit import SUN_DEG_PER_DAY
from rocketlab.ui import Axis, Dots, Lab, Line, Mark, Shot, Sketch, Slider, Switch
from rocketlab.ui.charts.series import ghost_line
from rocketlab.ui.ground_track import GroundTrack
from rocketlab.ui.page import theme

DAY, DAYS, STEP = 86_400.0, 20, 30.0
FIRST_HOUR = 10.5  # the local time at which it first crosses the equator northward
CLOSE_ENOUGH = 1.0  # minutes, in all those days


def survey(altitude_km: float = 700, inclination_deg: float = 80, oblate: bool = True) -> rl.Flight:
    orbit = rl.Orbit.circular(1e3 * altitude_km, inclination_deg)
    flight = rl.fly(orbit, world=rl.World(oblate=oblate), dt=STEP, until=DAYS * DAY)
    return flight.thinned(2)  # the lab keeps four, and each would fill 7 MB


def crossing_hours(flight: rl.Flight) -> Array:
    """Days, and the local time below the orbit's northward crossing. The Sun moves evenly."""
    rows = flight.rows[:: len(flight.rows) // 200]
    days, normal = rows[:, 0] / DAY, np.cross(rows[:, 1:4], rows[:, 4:7])
    node = np.degrees(np.unwrap(np.arctan2(normal[:, 0], -normal[:, 1])))
    return np.array([days, FIRST_HOUR + (node - SUN_DEG_PER_DAY * days) / 15])


def _hours(shot: Shot) -> Iterator[Mark]:
    yield ghost_line(map(crossing_hours, shot.ghosts))
    yield Line([0, DAYS], [FIRST_HOUR] * 2, colour=theme.ORANGE, dash="dashed", label="10:30")
    yield Line(*crossing_hours(shot.flight), label="Yours")


def _hour_now(shot: Shot, time: float) -> Iterator[Mark]:
    yield Dots(time / DAY, np.interp(time / DAY, *crossing_hours(shot.flight)), size=10)


def _minutes_late(flight: rl.Flight) -> float:
    """After all the days, by the straight line that fits best."""
    days, hours = crossing_hours(flight)
    return 60 * DAYS * float(np.polyfit(days, hours, 1)[0])


def _turning(shot: Shot) -> dict[str, str]:
    turn = _minutes_late(shot.flight) / 4 / DAYS + SUN_DEG_PER_DAY
    return {
        "The plane turns east": f"{turn:z.3f}° a day".replace("-", "−"),
        "The Sun moves east": f"{SUN_DEG_PER_DAY:.3f}° a day",
    }


def _story(shot: Shot) -> str:
    if abs(late := _minutes_late(shot.flight)) < CLOSE_ENOUGH:
        return "Sun-synchronous! Every northward crossing of the equator is at 10:30, local time."
    change = f"{abs(late):,.0f} minutes {'later' if late > 0 else 'earlier'}"
    return f"After {DAYS} days, you cross the equator {change} in the day."


def sun_lab() -> Lab:
    x, y = Axis("day", (0, DAYS), "Days"), Axis("hour", (8, 12), "Local time (hours)")
    return Lab(
        survey,
        title="Follow the Sun",
        name="survey",
        altitude_km=Slider(300, 1500, 1, label="Altitude"),
        inclination_deg=Slider(20, 120, 0.05),
        oblate=Switch("The Earth has its bulge"),
        views=[
            GroundTrack(title="Ground track of the last day", last=DAY),
            Sketch(_hours, x, y, title="Crossing the equator", at_cursor=_hour_now),
        ],
        shares=(1.3, 1),
        presets={
            "Space station": {"altitude_km": 424, "inclination_deg": 51.65},
            "Sun-synchronous": {"inclination_deg": 98.15},
            "No bulge": {"inclination_deg": 98.15, "oblate": False},
        },
        readouts=[_turning],
        story=_story,
        view_height=280,
        still_preset="Sun-synchronous",
    )
