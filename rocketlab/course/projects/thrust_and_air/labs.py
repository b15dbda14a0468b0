"""The learner's hop beside ours."""

from functools import partial

from rocketlab.course.projects.own_file.file import for_a_lab
from rocketlab.course.projects.own_file.session import Runner, call_of
from rocketlab.course.projects.track import ours
from rocketlab.course.projects.track.beside import Flights, ends, side_by_side
from rocketlab.course.projects.track.common import HOP
from rocketlab.course.projects.track.rockets import hopper
from rocketlab.ui import Chart, Lab, Slider


def lab(file: Runner | None = None) -> Lab:
    runner = for_a_lab(file, "simulator.py")

    def fly(fuel: float = 50, burn_rate: float = 5, drag_area: float = 0.01) -> Flights:
        rocket = hopper(50, fuel, burn_rate, 2000, drag_area)
        call, fly_ours = call_of("hop", rocket, 0.25), partial(ours.hop, rocket)
        return side_by_side(runner, call, HOP, fly_ours, partial(ours.flat_rows, mass=True))

    height, speed, mass = (
        Chart("time_s", y, ghosts=False) for y in ("altitude_m", "speed_m_s", "mass_kg")
    )
    return Lab(
        fly,
        title="Your hop beside ours",
        fuel=Slider(10, 100, 1, unit="kg"),
        burn_rate=Slider(1, 10, 0.5, unit="kg/s"),
        drag_area=Slider(0, 0.05, 0.001, unit="m²"),
        views=[height, [speed, mass]],
        presets={"No air": {"drag_area": 0}, "A slow burn": {"burn_rate": 1.5}},
        readouts=[ends],
    )
