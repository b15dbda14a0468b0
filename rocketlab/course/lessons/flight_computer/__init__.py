"""10: can a script reach orbit?"""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.orbital_insertion import STEP
from rocketlab.course.lessons.orbital_insertion.views import cutaway
from rocketlab.flight.crafts.orbital import KARMAN_LINE, in_km
from rocketlab.kernels.constants import G0
from rocketlab.ui import Chart, Closeup, Globe, Lab, Line, Mark, Shot, Slider
from rocketlab.ui.page import theme
from rocketlab.ui.script_editor import ScriptEditor
from rocketlab.ui.script_lab import RuleTimeline, ScriptLab, rule_chart

prediction = Prediction(
    "A four-line script tilts a Falcon 9 to 80° and then to 60°, drops the first stage at "
    "2,000 m/s, and stops the engines once the top of its path is 100 km up, where space begins. "
    "What becomes of the rocket?",
    Guess(
        "It is in a low orbit",
        "It does reach space. But no line asks for sideways speed, and an orbit is made of "
        "little else. Press “The four lines” below.",
    ),
    Guess(
        "It circles for a while, until the thin air drags it down",
        "It would need over 7,800 m/s to circle even once. Press “The four lines” below, and "
        "see how fast it goes.",
    ),
    Guess(
        "It falls straight back",
        "It touches space, and is down about six minutes after launch. Press “The four lines” "
        "below, and find the rule that never fires.",
        is_right=True,
    ),
)

OPENING = (
    "# Type here. It flies when you pause.\n"
    "WHEN ALTITUDE > 1 km THEN PITCH 80\n"
    "WHEN TIME > 100 s THEN THROTTLE 0\n"
)
FOUR_LINES = "".join(f"{rule.text}\n" for rule in rl.Script.example("four-lines").rules)
TURN = "WHEN VELOCITY > 50 THEN PITCH 85.5\nWHEN VELOCITY > 100 THEN SAS PROGRADE\n"
CLIMB = f"{TURN}WHEN FUEL == 0 THEN STAGE\nWHEN ALTITUDE > 110 km THEN DEPLOY FAIRING\n"
WRONG_ORDER = "WHEN ALTITUDE > 10 km THEN PITCH 60\nWHEN ALTITUDE > 1 km THEN PITCH 80\n"
LEVEL_OFF = (
    f"{CLIMB}WHEN STAGE_NUMBER == 2 THEN PITCH 25\n"
    "WHEN APOGEE > 200 km THEN PITCH 0\n"
    "WHEN STAGE_NUMBER == 2 AND VERTICAL_VEL < 0 THEN PITCH 20\n"
)
CUT_OFF = "WHEN PERIGEE > 180 km THEN THROTTLE 0\n"
EASE_OFF = "WHEN G_LOAD > 3.8 THEN THROTTLE 65\n"
OPEN_UP = "WHEN STAGE_NUMBER == 2 AND FUEL > 50% THEN THROTTLE 100\n"

LOWEST, HIGHEST, MOST_G = 160e3, 300e3, 4.0
FIRST_TABLE_TIME, BURN_TIME, TABLE_STEP = 155, 340, 20  # s
LONGEST_FLIGHT = 4000.0  # s
ORBITAL_GROUND_SPEED = 7385  # m/s


class TimeLimit:
    """A path that skims the air would go round for hours."""

    def start(self, sim: rl.Simulation) -> None:
        sim.after(LONGEST_FLIGHT, sim.end)


def fly_script(script: str = OPENING) -> rl.Flight:
    return rl.fly(rl.Vehicle.preset("falcon9"), rl.Script(script), TimeLimit(), dt=STEP)


def peak_g(flight: rl.Flight) -> float:
    return float(flight.summary["max_acceleration_m_s2"] / G0)


def verdict(flight: rl.Flight) -> str:
    if flight.outcome in ("orbit", "escape", "did not lift off"):
        return flight.story
    return f"Not in orbit. {flight.story}"


def _speeds(shot: Shot, time: float) -> dict[str, str]:
    return {
        "Top sideways speed": f"{shot.flight.peak('horizontal_speed_m_s'):,.0f} m/s",
        "Peak load": f"{peak_g(shot.flight):.2f} g",
    }


def _level(height: float, label: str) -> Callable[[Shot], list[Mark]]:
    style: dict[str, Any] = {"colour": theme.GREY, "dash": "dashed", "width": 1, "framed": False}
    return lambda shot: [Line([0, 2 * LONGEST_FLIGHT], height, label=label, **style)]


def _script_lab(function: Callable[..., rl.Flight], chart: Chart, **options: Any) -> Lab:
    heights = rule_chart(
        "time_s", "altitude_m", title="Ascent", extras=_level(KARMAN_LINE, "100 km")
    )
    pictures = [Closeup(title="Rocket"), Globe(title="Orbit")]
    return ScriptLab(
        function,
        views=[[heights, RuleTimeline(), chart, *pictures]],
        readouts=[_speeds, "periapsis_m", "apoapsis_m", "delta_v_left_m_s"],
        **options,
    )


def lab() -> Lab:
    examples = {"The four lines": FOUR_LINES, "A gravity turn": TURN, "Out of order": WRONG_ORDER}
    return _script_lab(
        fly_script,
        rule_chart("time_s", "horizontal_speed_m_s", title="Speed", y_range=(0, 8000)),
        title="Program a Falcon",
        script=ScriptEditor(examples),
        presets={name: {"script": text} for name, text in examples.items()},
        story=lambda shot: verdict(shot.flight),
    )


def tangent_pitch(t: float, burn_time: float, first_deg: float, last_deg: float) -> float:
    first, last = math.tan(math.radians(first_deg)), math.tan(math.radians(last_deg))
    return math.degrees(math.atan(first + (last - first) * t / burn_time))


def timetable(pitch: Callable[..., Any], first_deg: float, last_deg: float) -> rl.Script:
    """The usual climb, and then a rule for every twenty seconds of the second stage's burn."""
    rules = []
    for t in range(0, BURN_TIME + 1, TABLE_STEP):
        angle = pitch(t, BURN_TIME, first_deg, last_deg)
        if not isinstance(angle, Real) or not abs(float(angle)) <= 180:
            raise rl.BadInput(f"At t = {t} s your function gave {angle!r:.30}, which is no pitch.")
        rules.append(f"WHEN TIME > {FIRST_TABLE_TIME + t} THEN PITCH {float(angle):z.1f}\n")
    stop = f"WHEN HORIZONTAL_VEL > {ORBITAL_GROUND_SPEED} THEN THROTTLE 0\n"
    return rl.Script(CLIMB + "".join(rules) + stop)


def tangent_lab(pitch: Callable[..., Any] | None = None) -> Lab:
    theirs = pitch if pitch_exercise.is_tried(pitch) else None

    def fly(first_deg: float = 10, last_deg: float = -5, payload_t: float = 15) -> rl.Flight:
        falcon = rl.Vehicle.preset("falcon9", payload=payload_t * 1000)
        script = timetable(theirs or tangent_pitch, first_deg, last_deg)
        return rl.fly(falcon, script, TimeLimit(), dt=STEP)

    pitches = Chart("time_s", "pitch_deg", x_range=(0, 600), ghosts=False)
    return Lab(
        fly,
        title=f"A script written by {'your' if theirs else 'our'} tangent_pitch",
        name="tangent",
        first_deg=Slider(0, 40, 0.5, label="First pitch"),
        last_deg=Slider(-20, 15, 0.5, label="Last pitch"),
        payload_t=Slider(5, 20, 0.5),
        views=[
            [Chart("time_s", "altitude_m", x_range=(0, 700), y_range=(0, 350e3)), pitches],
            [RuleTimeline(), cutaway()],
        ],
        presets={
            "Lofted": {"first_deg": 35, "last_deg": 5},
            "Well judged": {"first_deg": 12, "last_deg": 4},
        },
        readouts=["periapsis_m", "apoapsis_m", "delta_v_left_m_s"],
        story=lambda shot: verdict(shot.flight),
        view_height=290,
    )


def _judge(flight: rl.Flight) -> str | None:
    low, high = flight.summary["periapsis_m"], flight.summary["apoapsis_m"]
    if flight.outcome != "orbit":
        return verdict(flight)
    if low < LOWEST or high > HIGHEST:
        return f"{flight.story} It must stay between {in_km(LOWEST)} and {in_km(HIGHEST)}."
    if peak_g(flight) > MOST_G:
        return (
            f"{flight.story} But the crew felt {peak_g(flight):.2f} g, and {MOST_G:g} is the limit."
        )
    return None


def crew_lab() -> Lab:
    def fly(script: str = CLIMB) -> rl.Flight:
        return fly_script(script)

    def story(shot: Shot) -> str:
        return _judge(shot.flight) or f"{shot.flight.story} The crew thanks you."

    examples = {"The climb": CLIMB, "Level off": LEVEL_OFF}
    return _script_lab(
        fly,
        rule_chart("time_s", "acceleration_m_s2", title="Load", extras=_level(MOST_G * G0, "4 g")),
        title="A gentle ride",
        name="crew",
        script=ScriptEditor(examples),
        presets={"The four lines": {"script": FOUR_LINES}, "Level off": {"script": LEVEL_OFF}},
        story=story,
    )


_SPEED_ENERGY, _HEIGHT_ENERGY = 7850**2 / 2, 9.8 * KARMAN_LINE

energy_exercise = NumberExercise(
    _SPEED_ENERGY / _HEIGHT_ENERGY,
    "",
    slips={
        2 * _SPEED_ENERGY / _HEIGHT_ENERGY: "Kinetic energy is half of v², and you have all of it.",
        _HEIGHT_ENERGY / _SPEED_ENERGY: "That is upside down: divide the speed's by the height's.",
        1000 * _SPEED_ENERGY / _HEIGHT_ENERGY: "The height must be in metres: 100 km is 100,000 m.",
        _SPEED_ENERGY / KARMAN_LINE: "Lifting a kilogram takes g times the height. You left out g.",
    },
    tolerance=0.02,
    praise="Getting up to space is about 3% of the job.",
    hints=[
        "Work with one kilogram. Lifting it takes $gh$, and speeding it up takes $v^2/2$.",
        "The lift is $9.8 \\times 100\\,000 = 980\\,000$ J.",
    ],
    working="$7850^2/2 = 30.8$ MJ for the speed, and $0.98$ MJ for the height: 31.4 times as much.",
)


def _slope(t: float, burn_time: float, first_deg: float, last_deg: float) -> float:
    return math.tan(math.radians(tangent_pitch(t, burn_time, first_deg, last_deg)))


def _without_radians(t: float, burn_time: float, first_deg: float, last_deg: float) -> float:
    return tangent_pitch(t, burn_time, math.degrees(first_deg), math.degrees(last_deg))


pitch_exercise = FunctionExercise(
    tangent_pitch,
    [(0, 340, 25, -5), (100, 340, 25, -5), (150, 300, 60, 0), (80, 100, 70, -30)],
    slips={
        lambda t, burn_time, first, last: first + (last - first) * t / burn_time: (
            "That changes the angle at a steady rate. It is the angle's tangent that should."
        ),
        _slope: "That is the tangent of the pitch. Turn it back into an angle with math.atan.",
        lambda t, burn_time, first, last: math.radians(tangent_pitch(t, burn_time, first, last)): (
            "That is in radians, and PITCH takes degrees: use math.degrees."
        ),
        lambda t, burn_time, first, last: tangent_pitch(t, burn_time, last, first): (
            "That runs backwards. At t = 0 it should give first_deg."
        ),
        _without_radians: ("math.tan takes radians: use math.radians on both angles first."),
    },
    praise="Run the next cell, and it will write a script for you.",
    hints=[
        "Find the two tangents first: `math.tan(math.radians(first_deg))`, and the same for the last.",
        "Go the fraction `t / burn_time` of the way from one to the other, and take `math.atan`.",
    ],
    working="Blend the tangents, not the angles, and turn the result back into degrees.",
)

_SOLUTION = LEVEL_OFF + EASE_OFF + OPEN_UP + CUT_OFF

mission = Mission(
    fly_script,
    _judge,
    solution={"script": _SOLUTION},
    slips=[{"script": text} for text in (FOUR_LINES, CLIMB, LEVEL_OFF + CUT_OFF)],
    praise="Your script has taken a crew to orbit, with nobody touching a control.",
    hints=[
        "Start from “Level off”, and stop the engine when `PERIGEE` is high enough. Then ease the "
        "throttle when `G_LOAD` nears 4.",
        "A throttle setting persists, so the second stage lights at the low one, and is too weak "
        "to hold itself up. Give it full throttle while it is heavy.",
    ],
    working=f"```text\n{_SOLUTION}```\n\nThe cut-off comes last, so that no line can overrule it.",
)

LABS = (lab, tangent_lab, crew_lab)
