"""17: can it land upright?"""

import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.control.landing.hop import State
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.course.exercises import is_blank
from rocketlab.course.lessons.landing.mars_descent import mars_lab
from rocketlab.course.lessons.landing.suicide_burn import BRAKING_THRUST, FALL, burn_lab
from rocketlab.course.lessons.landing.suicide_burn import late_burn as late_burn
from rocketlab.course.lessons.springs_and_masses import WORLDS
from rocketlab.ui import (
    Arrows,
    Chart,
    Choice,
    Dots,
    FrameScene,
    Inspector,
    Lab,
    Line,
    LiveLab,
    Mark,
    Monitor,
    Shot,
    Sketch,
    Slider,
    Text,
)
from rocketlab.ui.live.lander_keys import KEY_HELP, fly_by_keys
from rocketlab.ui.page import theme

prediction = Prediction(
    "A tall rocket is balanced on its one engine, which can swivel. It sets off for a landing "
    "pad to the east. Which way does its base move first?",
    Guess(
        "East, towards the pad",
        "Push the foot of a broom east, and the broom falls west, which is the wrong way to "
        "lean. In the lab, choose “Base x” from a graph's menu, and watch the first few seconds.",
    ),
    Guess(
        "It stays put while the nose tips over",
        "Nothing pushes on the nose. The only way to tip it is to push the base sideways. In the "
        "lab, choose “Base x” from a graph's menu, and watch the first few seconds.",
    ),
    Guess(
        "West, away from the pad",
        "It must lean east before it can go east. Choose “Base x” from a graph's menu in the lab, "
        "to see how far it backs away.",
        is_right=True,
    ),
)

TASKS = {"Land": "land", "Hover": "hover", "Hover, get shoved": "shove"}
SHOVE = rl.Shove(at=8)
GAINS = rl.Gains()
TARGET, TRIAL_TIME = 50.0, 35.0  # m, s
MOST_OVERSHOOT, MOST_FUEL = 1.0, 450.0  # m, kg

Pilot = Callable[[State], Any]


def _gain(name: str, low: float, high: float, step: float) -> Slider:
    return Slider(low, high, step, label=f"{name} gain", unit="1/s")


def _outer_gains() -> dict[str, Any]:
    return {"distance": _gain("Distance", 0.05, 0.6, 0.01), "speed": _gain("Speed", 0.1, 0.8, 0.01)}


def _target_knobs(reach: float) -> dict[str, Any]:
    return {
        axis: Slider(-reach, reach, 1, label=f"Target {way}", unit="m")
        for axis, way in (("x", "east"), ("y", "north"))
    }


def hop(
    controller: str = "tinkered",
    x: float = TARGET,
    y: float = 0,
    task: str = "land",
    place: str = "Earth",
) -> dict[str, Any]:
    parts = {
        "lander": rl.Lander(),
        "hop": rl.Hop(x=x, y=y, controller=controller, land=task == "land"),
        "world": WORLDS[place],
    }
    return parts | {"shove": SHOVE} if task == "shove" else parts


def lab() -> LiveLab:
    return LiveLab(
        hop,
        key="17-hop",
        title="Hop",
        controller=Choice(["tinkered", "guided", "manual"], label="Controller"),
        **_target_knobs(200),
        task=Choice(TASKS, label="Task"),
        place=Choice(list(WORLDS), label="Gravity of"),
        restarts=["controller", "task", "place"],
        views=[FrameScene(target=("x", "y")), [Monitor("altitude_m", "tilt_x_deg"), Inspector()]],
        shares=(4, 3),
        presets={
            "Far": {"x": 150},
            "Hover": {"x": 0, "task": "hover"},
            "Shove": {"x": 0, "task": "shove"},
            "On the Moon": {"place": "Moon"},
            "By hand": {"controller": "manual"},
        },
        readouts=["altitude_m", "speed_m_s", "tilt_deg", "fuel_kg", "miss_m", "mass_kg"],
        on_keys=fly_by_keys,
        key_help=KEY_HELP,
    )


def tinkered_hop(**gains: float) -> rl.Flight:
    return rl.fly(rl.Lander(), rl.Hop(x=TARGET, gains=rl.Gains(**gains)), until=TRIAL_TIME)


@cache
def guided_hop() -> rl.Flight:
    return rl.fly(rl.Lander(), rl.Hop(x=TARGET, controller="guided"))


def _both_hops(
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


def _judge(flight: rl.Flight) -> str | None:
    if flight.outcome == "in flight":
        return f"After {TRIAL_TIME:g} s it has still not settled on the ground."
    if flight.outcome != "landed":
        return flight.story
    if (overshoot := flight.summary["overshoot_m"]) > MOST_OVERSHOOT:
        return f"It lands, but first swings {overshoot:.1f} m past the target."
    if (fuel := flight.summary["fuel_used_kg"]) > MOST_FUEL:
        return f"A tidy landing, but a slow one: it burns {fuel:.0f} kg."
    return None


def _scores(shot: Shot, time: float) -> dict[str, str]:
    tinkered, guided = (flight.summary for flight in shot.flights.values())
    return {
        "Tinkered overshoot": f"{tinkered['overshoot_m']:.1f} m",
        "Tinkered fuel": f"{tinkered['fuel_used_kg']:.0f} kg",
        "Guided overshoot": f"{guided['overshoot_m']:.1f} m",
        # Solvers differ in the last figure.
        "Guided fuel": f"about {round(guided['fuel_used_kg'], -1):.0f} kg",
    }


def _pad(shot: Shot) -> Iterator[Mark]:
    yield Dots(TARGET, 0, colour=theme.INK, shape="triangle-up", size=11)


def _first_seconds(shot: Shot) -> Iterator[Mark]:
    """The spine and its thrust at each second, drawn side by side, each over its own pad."""
    moments = [shot.flight.at(time) for time in (1, 2, 3, 4)]
    pads, gap = 22.0 * np.arange(len(moments)), np.full(len(moments), np.nan)
    base, nose = (
        np.array([complex(now[f"node{n}_x_m"], now[f"node{n}_z_m"]) for now in moments]) + pads
        for n in (0, 5)
    )
    swivel = np.radians([now["gimbal_x_deg"] for now in moments])
    lit = np.array([now["thrust_n"] > 0 for now in moments])
    push = 11 * lit * (nose - base) / abs(nose - base) * np.exp(-1j * swivel)
    spines, tails = np.column_stack([base, nose, gap]).ravel(), base - push
    plumb = np.column_stack([0 * pads, 0 * pads + 75, gap]).ravel()
    yield Line(np.repeat(pads, 3), plumb, colour=theme.GREY, dash="dotted", width=1, label="Start")
    yield Line(spines.real, spines.imag, width=5)
    yield Arrows(tails.real, tails.imag, push.real, push.imag, colour=theme.THRUST, label="Thrust")
    yield Text(pads, -6, [f"{now['time_s']:.0f} s" for now in moments], align="middle")


def tuning_lab() -> Lab:
    east = "Distance east"
    path = Chart(
        "x_m",
        "altitude_m",
        title="Path",
        x_label=east,
        x_range=(-10, 75),
        y_range=(0, 55),
        equal=True,
        extras=_pad,
    )
    setting_off = Sketch(
        _first_seconds,
        None,
        None,
        title="Setting off",
        x_range=(-12, 84),
        y_range=(-10, 78),
        equal=True,
    )
    progress = Chart("time_s", "x_m", title="Progress", y_label=east, y_range=(-10, 75))
    tilt = Chart("time_s", "tilt_x_deg", title="Tilt", y_range=(-30, 30))
    return Lab(
        _both_hops,
        title="Tune the cascade",
        name="tuning",
        **_outer_gains(),
        tilt=_gain("Tilt", 0.3, 3, 0.05),
        turn=_gain("Turn", 1, 8, 0.1),
        height=_gain("Height", 0.1, 2, 0.05),
        climb=_gain("Climb", 0.5, 6, 0.1),
        views=[path, [setting_off, progress, tilt]],
        presets={
            "Timid": {"distance": 0.1},
            "Eager": {"distance": 0.5},
            "Frantic": {"speed": 0.7},
        },
        readouts=[_scores],
        story=lambda shot: _judge(shot.flight) or "Straight there, and thrifty too.",
    )


def gimbal(to_go: float, speed: float, tilt: float, turn: float) -> float:
    wanted_speed = 0.15 * to_go
    wanted_tilt = 2 * (wanted_speed - speed)
    wanted_turn = wanted_tilt - tilt
    return -5 * (wanted_turn - turn)


def our_pilot(s: State) -> tuple[float, float, float]:
    east, north = s.target_x - s.x, s.target_y - s.y
    climb = 0.4 * (min(math.hypot(east, north), 30) - s.altitude) - 0.5
    return (
        s.mass * (s.gravity + 2 * (climb - s.vz)) / s.most_thrust,
        gimbal(east, s.vx, s.tilt_x_deg, s.turn_x_deg_s),
        gimbal(north, s.vy, s.tilt_y_deg, s.turn_y_deg_s),
    )


def _is_written(pilot: Pilot) -> bool:
    """A pilot that fails counts as written: its lab shows why."""
    try:
        return not is_blank(pilot(State._make([1.0] * len(State._fields))))
    except Exception as error:
        return "ellipsis" not in str(error)


def pilot_lab(pilot: Pilot | None = None) -> LiveLab:
    """A hop flown by the learner's controller, once there is one."""
    flying = pilot if pilot is not None and _is_written(pilot) else our_pilot

    def parts(x: float = 40, y: float = 0) -> dict[str, Any]:
        return {"lander": rl.Lander(), "hop": rl.Hop(x=x, y=y, controller=flying)}

    return LiveLab(
        parts,
        key="17-pilot",
        title="Our pilot, until yours is written" if flying is our_pilot else "Your pilot",
        name="own",
        **_target_knobs(50),
        views=[FrameScene(target=("x", "y")), Monitor("tilt_x_deg", "gimbal_x_deg", seconds=20)],
        shares=(4, 3),
        presets={"Next door": {"x": 10}, "North-west": {"x": -20, "y": 30}},
        readouts=["altitude_m", "speed_m_s", "miss_m", "fuel_kg"],
        view_height=300,
    )


_WEIGHT = rl.Lander().mass * rl.G0
_IGNITION = FALL * _WEIGHT / BRAKING_THRUST

burn_exercise = NumberExercise(
    _IGNITION,
    "m",
    slips={
        FALL - _IGNITION: "That is how far it falls with the engine off. How high is it then?",
        FALL * _WEIGHT / (BRAKING_THRUST + _WEIGHT): "Gravity goes on pulling during the burn.",
        FALL * _WEIGHT / (BRAKING_THRUST - _WEIGHT): (
            "That stops the speed of the whole 200 m fall. The engine lights before it is that fast."
        ),
    },
    praise="Try it below. The best height is a little lower, since the lander lightens as it burns.",
    hints=[
        "It starts at rest and ends at rest, so the engine must take away all the energy that gravity gives.",
        "Work is force × distance. Gravity acts for all 200 m, and the engine only for the last $h$.",
    ],
    working="$F h = m g H$, so $h = 5800 \\times 9.807 \\times 200 / 150{,}000 = 75.8$ m.",
)

gimbal_exercise = FunctionExercise(
    gimbal,
    [(40.0, 0.0, 0.0, 0.0), (12.0, 5.0, 3.0, -2.0), (-6.0, -1.0, -4.0, 1.5), (0.0, 0.0, 2.0, 0.0)],
    slips={
        lambda d, v, tilt, turn: -gimbal(d, v, tilt, turn): (
            "That pushes the base the way that you want the nose to go, and the rocket will fall "
            "the other way. Change the sign."
        ),
        lambda d, v, tilt, turn: gimbal(d, v, tilt, 0): (
            "You have not used turn. Without it nothing stops the swing, and it rocks ever harder."
        ),
        lambda d, v, tilt, turn: gimbal(d, 0, tilt, turn): (
            "You have not used speed, so it will lean towards the pad until it has flown past."
        ),
    },
    praise="Four lines, and they can balance a rocket. Run the next cell to fly them.",
    hints=[
        "Start with `wanted_speed = 0.15 * to_go`. Each later line uses *wanted minus actual*.",
        "To turn the nose east, the thrust must push the base west: the last factor is −5.",
    ],
    working="Each line's answer is the next line's wish.",
)

mission = Mission(
    tinkered_hop,
    _judge,
    solution={"distance": 0.2, "speed": 0.48},
    slips=[
        {"distance": 0.3, "speed": 0.32},
        {"distance": 0.14, "speed": 0.44},
        {"distance": 0.2, "speed": 0.6},
    ],
    limits={"distance": (0.05, 0.6), "speed": (0.1, 0.8)},
    praise="Asking for less got you there sooner.",
    hints=[
        "It overshoots because the distance loop changes its wish faster than the speed loop can follow.",
        "Make the speed gain a little over twice the distance gain, but keep it under half the tilt gain.",
    ],
    working="`distance=0.2, speed=0.48` does it. Each loop is then more than twice as quick as "
    "the one that gives it orders.",
)

LABS = (lab, tuning_lab, mars_lab, burn_lab, pilot_lab)
