"""A landing under the learner's controller, from any start."""

from dataclasses import replace

import rocketlab as rl
from rocketlab.course.lessons.common.figures import lander_altitude
from rocketlab.course.lessons.common.samples import WORLDS
from rocketlab.course.projects.own_file.file import for_a_lab
from rocketlab.course.projects.own_file.session import Runner, Session, Trouble, trusted
from rocketlab.ui import Chart, Choice, FrameScene, Lab, Slider, Switch

from .exercises import WORKED
from .trials import Trial


def lab(file: Runner | None = None) -> Lab:
    runner = for_a_lab(file, "lander.py")

    def fly(
        height: float = 60,
        fall: float = 10,
        pad: float = 25,
        world: str = "Earth",
        shove: bool = False,
    ) -> rl.Flight:
        trial = Trial(height, fall, pad, world, shove)
        with Session(runner) as session:
            try:
                session.require(["control"])
                flight = trial.result(session)
                return replace(
                    flight, story=f"Your controller: {trial.fault(flight) or flight.story}"
                )
            except Trouble as trouble:
                flight = trial.result(Session(trusted(WORKED.after(WORKED.steps))))
                return replace(
                    flight, story=f"{trouble.in_a_lab} So this is our controller: {flight.story}"
                )

    channels = ("altitude_m", "vertical_speed_m_s", "tilt_x_deg", "thrust_n")
    titles = ("Altitude", "vz", "Tilt", "Thrust")
    return Lab(
        fly,
        title="The landing ground",
        height=Slider(20, 250, 5, unit="m"),
        fall=Slider(0, 40, 1, label="Falling at", unit="m/s"),
        pad=Slider(-50, 50, 1, label="Pad, to the east", unit="m"),
        world=Choice(list(WORLDS)),
        shove=Switch("A blow on the nose"),
        views=[
            FrameScene(width=120, height=100, centre=0),
            [
                Chart("time_s", name, title=title)
                for name, title in zip(channels, titles, strict=True)
            ],
        ],
        presets={"Straight down": {"pad": 0}, "The Moon": {"world": "Moon"}},
        readouts=[
            lander_altitude,
            "vertical_speed_m_s",
            "landing_speed_m_s",
            "miss_m",
            "fuel_used_kg",
        ],
        cursor=3.0,
    )
