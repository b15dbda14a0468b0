"""The learner's throw beside ours."""

import math
from functools import partial

from rocketlab.course.projects.own_file.file import for_a_lab
from rocketlab.course.projects.own_file.session import Runner, call_of
from rocketlab.course.projects.track import ours
from rocketlab.course.projects.track.beside import Flights, ends, side_by_side
from rocketlab.course.projects.track.common import THROW
from rocketlab.ui import Chart, Lab, Shot, Slider


def _steps(shot: Shot) -> dict[str, str]:
    steps = math.ceil(shot.flight.last["time_s"] / shot.settings["dt"] - 1e-9)
    return {"Time steps in the flight": str(steps)}


def lab(file: Runner | None = None) -> Lab:
    runner = for_a_lab(file, "simulator.py")

    def fly(speed: float = 30, pitch_deg: float = 50, dt: float = 0.5) -> Flights:
        call = call_of("throw", speed, pitch_deg, 0, dt)
        fly_ours = partial(ours.throw, speed, pitch_deg, 0)
        return side_by_side(runner, call, THROW, fly_ours, ours.flat_rows)

    return Lab(
        fly,
        title="Your throw beside ours",
        speed=Slider(10, 60, 1, unit="m/s"),
        pitch_deg=Slider(10, 90, 1),
        dt=Slider(0.01, 1, 0.01, label="Your time step", unit="s"),
        views=[
            Chart("range_m", "altitude_m", ghosts=False),
            Chart("time_s", "altitude_m", ghosts=False),
        ],
        presets={"Short steps": {"dt": 0.01}, "Straight up": {"pitch_deg": 90, "dt": 1}},
        readouts=[ends, _steps],
    )
