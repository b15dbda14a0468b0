"""11: can you fly it?"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import rocketlab as rl
from rocketlab.control.ascent.manoeuvres import launcher_of
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.flight.channels import spoken
from rocketlab.flight.crafts.orbital import in_km
from rocketlab.kernels.constants import G0
from rocketlab.models.description import number
from rocketlab.models.launcher.in_space import InOrbit
from rocketlab.ui import Chart, Closeup, Lab, Shot, Slider
from rocketlab.ui.cockpit import Cockpit

prediction = Prediction(
    "You are in a circular orbit, 200 km up, with the engine off. You push the nose down until "
    "it points straight at the ground, and hold it there. Where are you ten minutes later?",
    Guess(
        "Diving into the air",
        "An aeroplane would be, because its wings push on the air. Up here there is next to "
        "nothing to push on. Press “In orbit” below, then P, and hold → while you watch the altitude.",
    ),
    Guess(
        "In a slightly lower orbit",
        "Changing an orbit takes a push, and turning on the spot gives none. Press “In orbit” "
        "below, then P, and hold → while you watch the apsides.",
    ),
    Guess(
        "Still 200 km up",
        "You fly on belly first. The nose only chooses which way the engine will push, when you "
        "light it. Press “In orbit” below, then P, and hold → to see.",
        is_right=True,
    ),
)

PARKING = 200e3  # m
LOWEST, HIGHEST = 160e3, 400e3  # m: the mission's limits on the apsides
LONGEST_LOG = 3 * 3600.0  # s
TRIM_EVERY = 2.0  # s

Rule = Callable[..., Any]


@cache
def trainer() -> rl.Vehicle:
    return rl.Vehicle.preset("trainer")


def cockpit() -> Cockpit:
    falcon = rl.Vehicle.preset("falcon9")
    return Cockpit(
        trainer(),
        title="The cockpit",
        presets={
            "Trainer": {},
            "Falcon, scripted": {"vehicle": falcon, "hooks": [rl.Script.example("orbit")]},
            "Saturn V": {"vehicle": rl.Vehicle.preset("saturn-v")},
            "In orbit": {"vehicle": InOrbit(vehicle=trainer().from_stage(2))},
        },
    )


def hold_pitch(g: float, v: float, r: float, a: float) -> float:
    return math.degrees(math.asin((g - v**2 / r) / a))


class LevelBurn:
    """Burns until it has a circle's energy, asking `rule` for a pitch every few seconds.

    With no rule, the nose stays level.
    """

    def __init__(self, rule: Rule | None, throttle: float) -> None:
        self.rule, self.throttle = rule, throttle

    def start(self, sim: rl.Simulation) -> None:
        craft, body = launcher_of(sim, self), sim.world.planet

        def trim(rule: Rule) -> None:
            r = body.radius + sim["altitude_m"]
            g, v = body.mu / r**2, craft.orbit.angular_momentum / r
            a = self.throttle * craft.stage.thrust / sim["mass_kg"]
            a = max(a, abs(g - v**2 / r) * (1 + 1e-9))  # too weak to hover: do what can be done
            craft.pitch(number("The pitch", rule(g, v, r, a), -180, 180))
            sim.after(TRIM_EVERY, lambda: trim(rule))

        def finish() -> None:
            craft.throttle(0)
            sim.end()

        craft.throttle(self.throttle)
        craft.pitch(0)
        if self.rule:
            trim(self.rule)
        sim.when("energy_j_kg", at_least=-body.mu / (2 * (body.radius + PARKING)), then=finish)
        sim.when("fuel_fraction", at_most=0, then=finish)
        sim.when("altitude_m", below=80e3, then=sim.end)


def level_burn(rule: Rule | None, speed_m_s: float, throttle_percent: float) -> rl.Flight:
    start = InOrbit(vehicle=trainer().from_stage(2), orbit=rl.Orbit.from_launch(PARKING, speed_m_s))
    return rl.fly(start, LevelBurn(rule, throttle_percent / 100), dt=0.1, until=900)


def burn_lab(rule: Rule | None = None) -> Lab:
    """The last burn, flown by the learner's function once there is one."""
    theirs = rule if pitch_exercise.is_tried(rule) else None

    def fly(speed_m_s: float = 2000, throttle_percent: float = 100) -> dict[str, rl.Flight]:
        return {
            "hold_pitch": level_burn(theirs or hold_pitch, speed_m_s, throttle_percent),
            "Nose level": level_burn(None, speed_m_s, throttle_percent),
        }

    def story(shot: Shot) -> str:
        def verdict(flight: rl.Flight) -> str:
            ending = "in orbit" if flight.outcome == "orbit" else "not in orbit"
            return f"ends {in_km(flight.last['altitude_m'])} up, {ending}."

        return " ".join(f"{label} {verdict(flight)}" for label, flight in shot.flights.items())

    return Lab(
        fly,
        title=f"The last burn, with {'your' if theirs else 'our'} hold_pitch",
        name="burn",
        speed_m_s=Slider(1000, 7500, 100, label="Speed at apoapsis"),
        throttle_percent=Slider(40, 100, 5, label="Throttle"),
        views=[
            Chart("time_s", "altitude_m", x_range=(0, 160), y_range=(80e3, 220e3), ghosts=False),
            [
                Chart("time_s", "pitch_deg", x_range=(0, 160), y_range=(-5, 60), ghosts=False),
                Closeup(title="Rocket"),
            ],
        ],
        presets={"Half throttle": {"throttle_percent": 50}, "Nearly there": {"speed_m_s": 7400}},
        readouts=["time_s", "pitch_deg", "vertical_speed_m_s", "periapsis_m", "delta_v_left_m_s"],
        story=story,
        view_height=290,
        cursor=20,
    )


def _burn_time(exhaust: float, share: Callable[[float], float]) -> float:
    return 38_800 * exhaust / 750e3 * share(5000 / exhaust)


time_exercise = NumberExercise(
    _burn_time(348 * G0, lambda ratio: 1 - math.exp(-ratio)),
    "s",
    slips={
        _burn_time(348 * G0, lambda ratio: ratio): (
            "That is the time if the stage stayed as heavy as it began. It loses three quarters "
            "of its mass, and speeds up ever faster."
        ),
        _burn_time(348 * G0, lambda ratio: math.exp(-ratio)): (
            "You have timed the mass that is left. It is the mass that is burnt that takes time."
        ),
        _burn_time(348 * G0, lambda _: 1.0): (
            "That would burn the whole stage, tanks and all. Tsiolkovsky says how much must go."
        ),
    },
    praise="So the burn is no instant: start it well before apoapsis, and expect to steer.",
    hints=[
        "Tsiolkovsky's equation, turned round, gives the final mass: $m\\,e^{-\\Delta v/v_e}$.",
        "The engine burns $F/v_e$ kilograms each second. How long does the difference last?",
    ],
    working="It burns $38\\,800 \\times (1 - e^{-5000/3413}) = 29\\,830$ kg, at "
    "$750\\,000/3413 = 219.8$ kg/s, which takes 136 s.",
)

pitch_exercise = FunctionExercise(
    hold_pitch,
    [
        (9.23, 2000.0, 6.571e6, 19.3),
        (9.23, 6000.0, 6.571e6, 12.0),
        (8.7, 8200.0, 6.771e6, 5.0),
        (1.6, 400.0, 1.75e6, 2.0),
    ],
    slips={
        lambda g, v, r, a: math.radians(hold_pitch(g, v, r, a)): (
            "That is in radians. The stick takes degrees: use math.degrees."
        ),
        lambda g, v, r, a: math.degrees(math.asin(min(g / a, 1))): (
            "That carries the whole weight. The ground curves away, which takes v²/r off it."
        ),
        lambda g, v, r, a: 90 - hold_pitch(g, v, r, a): (
            "That is the angle from the vertical. Pitch counts up from the horizon: use asin."
        ),
        lambda g, v, r, a: math.degrees(math.atan((g - v**2 / r) / a)): (
            "a is the whole thrust, the triangle's long side, so this is a sine and not a tangent."
        ),
        lambda g, v, r, a: (g - v**2 / r) / a: (
            "That is the sine of the pitch. math.asin turns it into an angle, in radians."
        ),
    },
    praise="That is the pilot's trim, as a formula. Run the next cell, and it will fly the burn.",
    hints=[
        "Set the rate at which the vertical speed changes to zero, and solve for $\\sin\\theta$.",
        "`math.asin` gives radians, and `math.degrees` turns them into degrees.",
    ],
    working="Above circular speed the answer is negative: the nose must push you down.",
)


class _Curfew:
    def start(self, sim: rl.Simulation) -> None:
        sim.after(LONGEST_LOG, sim.end)


def fly_log(log: Any) -> rl.Flight:
    return rl.fly(trainer(), _Curfew(), rl.Replay(log))


def _judge(flight: rl.Flight) -> str | None:
    low, high = flight.summary["periapsis_m"], flight.summary["apoapsis_m"]
    if any(command.name == "script" for command in flight.hooks[-1].commands):
        return "The computer had a hand in that one. This time, fly it all yourself."
    if flight.outcome != "orbit":
        if flight.event("burnout") and not flight.event("staging"):
            return f"{flight.story} The second stage was never used: Space drops the first."
        left = spoken(flight.summary["delta_v_left_m_s"], "m/s")
        return f"{flight.story} You had {left} of Δv left."
    if low < LOWEST:
        return f"{flight.story} Raise the periapsis above {in_km(LOWEST)}."
    if high > HIGHEST:
        return f"{flight.story} Keep apoapsis under {in_km(HIGHEST)}: throttle down for the finish."
    return None


# The flight plan of the lesson, flown with a steady hand.
FLIGHT_PLAN: list[tuple[Any, ...]] = [
    (16, "pitch", 80),
    (31, "sas", "prograde"),
    (111, "throttle", 0),
    (112, "stage"),
    (135, "deploy", "fairing"),
    (135, "pitch", 0),
    (249, "throttle", 1),
    (292, "pitch", 10),
    (382, "pitch", 0),
    (395, "throttle", 0.1),
    (437, "throttle", 0),
]

mission = Mission(
    fly_log,
    _judge,
    solution={"log": FLIGHT_PLAN},
    slips=[
        {"log": FLIGHT_PLAN[:2]},
        {"log": FLIGHT_PLAN[:6]},
        {"log": [*FLIGHT_PLAN[:-2], (402, "throttle", 0)]},
        {"log": [(0, "script", "WHEN ALTITUDE > 1000 THEN PITCH 80")]},
    ],
    praise="You have flown a rocket to orbit by hand, and the log proves it.",
    hints=[
        "Pause with P whenever you need to think. Reset costs nothing.",
        "In the last burn, watch Vertical. Below −20 m/s, raise the nose to 10°; above +20 m/s, "
        "level it again.",
        "At full throttle the periapsis leaps by hundreds of kilometres a second at the end. Once "
        "it passes −1,500 km, hold S until the throttle is set to 10%.",
    ],
    working=f"This log does it:\n\n```python\n{FLIGHT_PLAN}\n```",
)

LABS = (cockpit, burn_lab)
