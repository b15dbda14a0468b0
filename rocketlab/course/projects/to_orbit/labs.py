"""The learner's launch beside ours, on the globe."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

import rocketlab as rl
from rocketlab.course.projects.own_file.file import for_a_lab
from rocketlab.course.projects.own_file.session import Runner, call_of
from rocketlab.course.projects.track import ours
from rocketlab.course.projects.track.beside import Flights, recording_of, side_by_side
from rocketlab.course.projects.track.common import LAUNCH, orbit_at
from rocketlab.course.projects.track.rockets import falcon, plan
from rocketlab.flight.channels import spoken
from rocketlab.flight.result import Recording
from rocketlab.kernels.jit import Array
from rocketlab.models.orbit import compass
from rocketlab.ui import Axis, Chart, Globe, Lab, Line, Mark, Shot, Sketch, Slider
from rocketlab.ui.page import theme

NORTH_OF_OURS = 3.0  # degrees between the two pads, or one path would hide the other
MOST_ROWS = 1500


def _fate(last: rl.Orbit) -> str:
    if last.altitude < 100:
        return "hit the ground"
    if last.periapsis < ours.WORLD.space:
        return "is not in orbit, and will fall back"
    if last.energy >= 0:
        return "has escaped from the Earth"
    return f"is in orbit, {last.periapsis / 1e3:,.0f} by {last.apoapsis / 1e3:,.0f} km"


def _on_the_globe(rows: Array) -> Recording:
    east, _, up = compass(ours.PAD.latitude_deg + NORTH_OF_OURS, ours.PAD.longitude_deg)
    r, v = (rows[:, columns] @ np.array([east, up]) for columns in ([1, 2], [3, 4]))
    vectors = {f"{a}_m": r[:, n] for n, a in enumerate("xyz")} | {
        f"v{a}_m_s": v[:, n] for n, a in enumerate("xyz")
    }
    some = rows[np.unique(np.linspace(0, len(rows) - 1, MOST_ROWS).astype(int))]
    lowest = np.interp(rows[:, 0], some[:, 0], [orbit_at(row).periapsis for row in some])
    recording, fate = (
        recording_of(rows, LAUNCH, **vectors, periapsis_m=lowest),
        _fate(orbit_at(rows[-1])),
    )
    return replace(recording, world=ours.WORLD, outcome=fate, story=f"Yours {fate}.")


@lru_cache(maxsize=2)
def _ours(tilt_deg: float, payload: float, orbit: float) -> rl.Flight:
    flight = ours.launch(falcon(payload), plan(tilt_deg, orbit))
    return replace(flight, story=f"Ours {_fate(flight.orbit())}.")


def _speed_difference(shot: Shot) -> Iterator[Mark]:
    end = shot.flight.last["time_s"]
    yield Line(
        [0, end, np.nan, 0, end],
        [1, 1, np.nan, -1, -1],
        label="1% either way",
        colour=theme.RED,
        dash="dotted",
    )
    yield Line([0, end], [0, 0], label="Ours", colour=theme.ORANGE, dash="dashed")
    if yours := shot.flights.get("Yours"):
        yield Line(yours["time_s"], 100 * yours["speed_difference"], label="Yours")


def _at_the_end(shot: Shot) -> dict[str, str]:
    figures = {}
    for label, flight in shot.flights.items():
        figures[f"{label}: ends at"] = spoken(flight.last["time_s"], "s")
        figures[f"{label}: last speed"] = f"{flight.last['speed_m_s']:,.0f} m/s"
    return figures


def lab(file: Runner | None = None) -> Lab:
    runner = for_a_lab(file, "simulator.py")

    def fly(tilt_deg: float = 4.5, payload_t: float = 15, orbit_km: float = 200) -> Flights:
        payload, orbit = 1000 * payload_t, 1000 * orbit_km
        call = call_of("launch", falcon(payload), plan(tilt_deg, orbit), 1.0)
        fly_ours = partial(_ours, tilt_deg, payload, orbit)
        return side_by_side(runner, call, LAUNCH, fly_ours, ours.round_rows, _on_the_globe)

    difference = Axis("difference", (-1.5, 1.5), label="Your speed less ours (%)")
    charts = [
        Chart("time_s", name, ghosts=False) for name in ("altitude_m", "speed_m_s", "mass_kg")
    ]
    return Lab(
        fly,
        title="Your Falcon beside ours",
        tilt_deg=Slider(1, 7, 0.1),
        payload_t=Slider(5, 25, 0.5),
        orbit_km=Slider(160, 300, 10, label="Orbit"),
        views=[
            [
                Globe(title="Ascent", camera="ascent", ghosts=False),
                Globe(title="Orbit", ghosts=False),
            ],
            [*charts, Sketch(_speed_difference, "time_s", difference, title="Difference")],
        ],
        presets={"Too little tilt": {"tilt_deg": 2}, "Too much tilt": {"tilt_deg": 7}},
        readouts=["altitude_m", "speed_m_s", _at_the_end],
    )
