"""12: go or no-go?"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import rocketlab as rl
from rocketlab.control.ascent.manoeuvres import launcher_of
from rocketlab.course import FunctionExercise, Guess, Prediction
from rocketlab.course.lessons.mission_control import views
from rocketlab.course.lessons.mission_control.inquiry import (
    abort_lab,
    diagnosis,
    inquiry_lab,
    mission,
    onset_exercise,
)
from rocketlab.course.lessons.mission_control.views import FENCE, TOWN
from rocketlab.flight.channels import spoken
from rocketlab.flight.crafts.orbital import in_km
from rocketlab.ui import Chart, Choice, Closeup, Lab, Shot, Slider, Table
from rocketlab.ui.cockpit import Cockpit
from rocketlab.ui.instructor import Instructor

__all__ = ["abort_lab", "diagnosis", "inquiry_lab", "mission", "onset_exercise"]

prediction = Prediction(
    "An autopilot is aiming for a 200 km orbit. Its altimeter starts to read 25% too high, and "
    "everything else works perfectly. How does the flight end?",
    Guess(
        "It notices, and corrects",
        "With what? The altimeter is all it knows of its height. Press “Bad altimeter” below, and "
        "compare the two periapsides.",
    ),
    Guess(
        "In a lower orbit, at about 160 km",
        "It does level off too low, but it also stops at the speed that suits 200 km, and a lower "
        "circle needs more. Press “Bad altimeter” below.",
    ),
    Guess(
        "It reports an orbit, and falls back",
        "It stops the engine on an orbit that exists only in its own numbers. Press “Bad "
        "altimeter” below, and compare the two periapsides.",
        is_right=True,
    ),
)

STEP = 0.1
CAPE = rl.World(wind="cape")
WRONG_WAY = "wrong heading"
FAULTS: dict[str, dict[str, Any]] = {
    "one engine out": {"kind": "flame-out"},
    "all engines out": {"kind": "flame-out", "engines": "all"},
    "leak": {"kind": "leak"},
    "stuck throttle": {"kind": "stuck throttle"},
    "gimbal hard over": {"kind": "locked gimbal", "angle_deg": 5},
    "altimeter 25% high": {"kind": "altimeter scale", "factor": 1.25},
    "explosion": {"kind": "explosion"},
}


class Curtain:
    """Ends a flight that is past saving, before its long fall through the air."""

    def start(self, sim: rl.Simulation) -> None:
        def await_the_fall() -> None:
            sim.when("altitude_m", below=70e3, then=sim.end)

        sim.when("altitude_m", above=100e3, then=await_the_fall)


def fly_faulty(fault: str = "one engine out", at_s: float = 60, payload_t: float = 15) -> rl.Flight:
    """The wrong heading is loaded on the ground, so it has no time."""
    pilot = rl.Autopilot(kick_deg=3, inclination_deg=70 if fault == WRONG_WAY else None)
    faults = [] if fault == WRONG_WAY else [rl.Fault(**FAULTS[fault], at=at_s)]
    falcon = rl.Vehicle.preset("falcon9", payload=payload_t * 1000)
    hooks = pilot, rl.Termination(azimuth_deg=90), Curtain(), *faults
    return rl.fly(falcon, *hooks, world=CAPE, dt=STEP, until=700)


def _periapsides(shot: Shot, time: float) -> dict[str, str]:
    now = shot.flight.at(time)
    return {
        "True periapsis": in_km(now["periapsis_m"]).replace("-", "−"),
        "What the computer believes": in_km(now["sensed_periapsis_m"]).replace("-", "−"),
    }


def _fate(shot: Shot) -> str:
    flight = shot.flight
    if flight.outcome == "in flight" and flight.last["vertical_speed_m_s"] < 0:
        return f"Lost: after {flight.last['time_s']:.0f} s it is falling back into the air."
    return flight.story


def lab() -> Lab:
    heights = Chart(
        "time_s",
        ["altitude_m", "sensed_altitude_m"],
        events=("fault", "staging", "cutoff", "range destruct"),
        x_range=(0, 700),
        y_range=(0, 260e3),
        ghosts=False,
    )
    return Lab(
        fly_faulty,
        title="Break a Falcon",
        fault=Choice({name.capitalize(): name for name in (*FAULTS, WRONG_WAY)}),
        at_s=Slider(5, 450, 5, label="Strikes at"),
        payload_t=Slider(5, 24, 0.5),
        views=[[Closeup(title="Rocket"), views.log()], [heights, views.corridor()]],
        shares=(4, 5),
        presets={
            "Bad altimeter": {"fault": "altimeter 25% high"},
            "Leak": {"fault": "leak", "at_s": 100},
            "Hard over": {"fault": "gimbal hard over", "at_s": 200},
            "Wrong heading": {"fault": WRONG_WAY},
        },
        readouts=["time_s", "altitude_m", "turn_rate_deg_s", _periapsides],
        story=_fate,
    )


class Day(NamedTuple):
    surface: float
    sigma: float
    jet: float
    checklist: rl.Checklist

    @property
    def world(self) -> rl.World:
        speeds = [self.surface, self.surface + 4, 0.5 * self.jet, self.jet, 12]
        return rl.World(wind=rl.Wind.profile([0, 1e3, 5e3, 11e3, 20e3], speeds, [250] * 5))

    @property
    def hooks(self) -> tuple[Any, ...]:
        return rl.Gusts(intensity=self.sigma), self.checklist


READY = rl.Checklist.all_go()
DAYS = {
    "Monday": Day(11, 2.0, 24, READY),
    "Tuesday": Day(13, 0.5, 22, READY),
    "Wednesday": Day(4, 1.0, 18, READY.no_go("pad clear", "a boat is in the hazard area")),
    "Thursday": Day(6, 1.5, 42, READY),
    "Friday": Day(3, 0.5, 15, READY.mark("telemetry", "pending", "no answer yet")),
}


def fly_day(day: str = "Monday", call: str = "") -> rl.Flight:
    """Until the call is go, the rocket only stands on its pad."""
    today, falcon = DAYS[day], rl.Vehicle.preset("falcon9")
    if call != "go":
        return rl.fly(falcon, world=today.world, until=0)
    pilot = rl.Autopilot(kick_deg=3)
    return rl.fly(falcon, *today.hooks, pilot, world=today.world, dt=STEP, until=100)


def _verdict(shot: Shot) -> str:
    today, call = DAYS[shot.settings["day"]], shot.settings["call"]
    poll = today.checklist.poll(today.world, today.hooks)
    aloft = f" The winds aloft earn a warning, not a hold: {poll.warning}." if poll.warning else ""
    if not call:
        return "Flight director, what is your call?"
    if call == "go":
        mark = "✓ Liftoff!" if poll.is_go else "✗ The checklist overrules you."
        return f"{mark} {shot.flight.story}{aloft}"
    if poll.is_go:
        return f"✗ Safe, but a day is lost: all six items were go.{aloft}"
    return f"✓ A good hold. {poll.reason[0].upper()}{poll.reason[1:]}."


class _Week(Lab):
    def _knob_moved(self) -> None:
        """A new day needs a new call, or the last one would give its answer away."""
        if not self._busy and self.shot and self.settings["day"] != self.shot.settings["day"]:
            self.set(call="")
        else:
            super()._knob_moved()


def weather_lab() -> Lab:
    def reports(shot: Shot) -> list[list[str]]:
        today = DAYS[shot.settings["day"]]
        calls = list(today.checklist.poll().items.values())[:-1]
        rows = [[call.item.capitalize(), call.note or call.state.capitalize()] for call in calls]
        wind = f"{today.surface:g} m/s at the pad, with gusts of σ = {today.sigma:g} m/s"
        return [["Item", "Report"], *rows, ["Winds", wind]]

    def strongest(shot: Shot, _: float) -> dict[str, str]:
        return {"Strongest wind aloft": spoken(DAYS[shot.settings["day"]].jet, "m/s")}

    return _Week(
        fly_day,
        title="Launch week",
        name="week",
        day=list(DAYS),
        call=Choice({"Not made yet": "", "Go": "go", "No-go": "no-go"}, label="Your call"),
        views=[Table(reports, title="The poll"), views.winds()],
        presets={day: {"day": day} for day in DAYS},
        readouts=[strongest, "altitude_m", "speed_m_s"],
        story=_verdict,
        knob_width=150,
        view_height=270,
    )


def impact_point(x: float, z: float, vx: float, vz: float, g: float) -> float:
    fall_time = (vz + math.sqrt(vz**2 + 2 * g * z)) / g
    return x + vx * fall_time


impact_exercise = FunctionExercise(
    impact_point,
    [
        (0, 500, 30, 0, 9.8),
        (200, 1500, 60, 140, 9.8),
        (-900, 4000, -80, -50, 9.8),
        (10, 90, 5, 20, 1.62),
    ],
    slips={
        lambda x, z, vx, vz, g: impact_point(0, z, vx, vz, g): (
            "That is how much further it goes. Add the x that it has already reached."
        ),
        lambda x, z, vx, vz, g: impact_point(x, z, vx, 0, g): (
            "That drops it from rest. A climbing rocket coasts on upward first: use vz too."
        ),
        lambda x, z, vx, vz, g: impact_point(x, z, vx, -vz, g): (
            "Check the sign of vz: a rocket that is climbing takes longer to come down."
        ),
        lambda x, z, vx, vz, g: x + vx * (vz - math.sqrt(vz**2 + 2 * g * z)) / g: (
            "That is the quadratic's other root, a time in the past. Take the one with the plus."
        ),
        lambda x, z, vx, vz, g: x + vx * 2 * vz / g: (
            "That brings it back only to its present height. It has z still to fall."
        ),
        lambda x, z, vx, vz, g: impact_point(x, z, vx, vz, 9.8): (
            "That works only on Earth. Use the g that you are given."
        ),
    },
    tolerance=2e-3,
    praise="Run the next cell, and a town will depend on it.",
    hints=[
        "Find the time $t$ at which $z + v_z t - g t^2/2 = 0$. It is a quadratic.",
        "Its later root is $t = (v_z + \\sqrt{v_z^2 + 2gz})/g$. All that while, $v_x$ stays the same.",
    ],
    working="The fall takes the same time whatever $v_x$ is, as it did for the rocks of lesson 01.",
)


class Stray:
    """Leans towards the town. Five times a second, an officer may stop its engines."""

    def __init__(self, lean_deg: float, at_s: float, watched: Callable[..., Any]) -> None:
        self.lean_deg, self.at_s, self.watched = lean_deg, at_s, watched

    def start(self, sim: rl.Simulation) -> None:
        craft = launcher_of(sim, self)

        def look() -> None:
            state = "range_m", "altitude_m", "horizontal_speed_m_s", "vertical_speed_m_s"
            if self.watched(*(sim[name] for name in state), rl.G0) > FENCE:
                craft.abort()
                craft.steer("free")
            else:
                sim.when("time_s", above=sim.time + 0.15, then=look, sampled=True)

        sim.after(self.at_s, lambda: craft.pitch(90 - self.lean_deg, heading_deg=270))
        sim.after(self.at_s, look)


def town_lab(impact_point: Callable[..., Any] | None = None) -> Lab:
    """The officer watches the learner's function, once there is one."""
    is_theirs = impact_exercise.is_tried(impact_point)
    predict = impact_point if impact_point and is_theirs else impact_exercise.solution

    def fly(watch: str = "rocket", lean_deg: float = 12, at_s: float = 10) -> rl.Flight:
        watched = predict if watch == "impact point" else lambda x, *_: x
        trainer = rl.Vehicle.preset("trainer")
        return rl.fly(trainer, Stray(lean_deg, at_s, watched), dt=STEP, until=400)

    def story(shot: Shot) -> str:
        flight = shot.flight
        if not (abort := flight.event("abort")):
            return f"Nobody stopped it. {flight.story}"
        stop = f"The engines stopped at {abort.time_s:.0f} s, {abort['range_m'] / 1e3:.1f} km out."
        fell = flight.last["range_m"]
        where = "short of the town" if fell < TOWN else f"and the town begins at {in_km(TOWN)}"
        return f"{stop} It came down {fell / 1e3:.1f} km out, {where}."

    return Lab(
        fly,
        title=f"Protect the town, with {'your' if is_theirs else 'our'} impact_point",
        name="town",
        watch=Choice({"The rocket": "rocket", "Its impact point": "impact point"}, label="Watch"),
        lean_deg=Slider(8, 30, 1, label="Leans inland by"),
        at_s=Slider(3, 20, 1, label="From"),
        views=[views.town(predict)],
        presets={"Watch the impact point": {"watch": "impact point"}},
        readouts=["time_s", "altitude_m", "now:range_m", "horizontal_speed_m_s"],
        story=story,
        cursor=30,
        view_height=300,
    )


def simulator() -> Cockpit:
    """For two: one flies, and one breaks things."""
    return Cockpit(
        rl.Vehicle.preset("falcon9"),
        rl.Script.example("orbit"),
        rl.Termination(),
        READY,
        extra_views=[Instructor()],
        title="The simulator",
        name="simulator",
        presets={"Calm": {}, "Cape wind": {"world": CAPE}},
    )


LABS = (lab, weather_lab, town_lab, inquiry_lab, abort_lab, simulator)
