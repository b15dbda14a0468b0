"""Lesson 12's inquiry: a lost flight's black box, and the rule that would have caught its fault."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.control.ascent.manoeuvres import launcher_of
from rocketlab.control.faults import reveal
from rocketlab.course import Mission, NumberExercise
from rocketlab.formats.black_box.file import BlackBox, black_box_of
from rocketlab.ui import Dots, Lab, Line, Mark, Shot, Sketch, Table
from rocketlab.ui.black_box_viewer import black_box_viewer
from rocketlab.ui.charts.marks import thinned
from rocketlab.ui.page import theme
from rocketlab.ui.script_editor import ScriptEditor
from rocketlab.ui.script_lab import ScriptLab

STEP = 0.1
PILOT = rl.Autopilot(kick_deg=3)
PAYLOAD = 20e3
ONSET = 47.0
LEAST_LEFT = 0.10  # of the first stage's propellant, when a faulty flight is stopped


def _leak(at: float, rate: float) -> rl.Fault:
    return rl.Fault("leak", at=at, rate=rate, hidden=True)


def _falcon(name: str, payload: float = PAYLOAD, thrust: float = 1.0) -> rl.Vehicle:
    falcon = rl.Vehicle.preset("falcon9", payload=payload)
    first, second = falcon.stages
    first = first.but(engine=first.engine.but(thrust=thrust * first.engine.thrust))
    return falcon.but(name=name, stages=(first, second))


@cache
def _flight(*faults: rl.Fault, until: float = 600) -> rl.Flight:
    return rl.fly(
        _falcon("Falcon"), PILOT, *faults, world=rl.World(wind="cape"), dt=0.05, until=until
    )


@cache
def boxes() -> tuple[BlackBox, BlackBox]:
    """Flight 7, which was lost, and its healthy twin."""
    return black_box_of(_flight(_leak(ONSET, 0.003)), "Flight 7"), black_box_of(
        _flight(), "Flight 6"
    )


def inquiry_lab() -> Lab:
    return black_box_viewer(*boxes(), title="The inquiry", name="inquiry")


def _symptoms(flight: rl.Flight) -> set[str]:
    """How it differs from the healthy flight, just after the fault."""
    time = ONSET + 1.5
    if flight.last["time_s"] < time:
        return {"the recording stops at once"}
    now, healthy = flight.at(time), _flight().at(time)
    lies = [abs(now[f"sensed_{name}"] - now[name]) for name in ("altitude_m", "speed_m_s")]
    signs = {
        "the thrust drops": now["thrust_n"] < 0.98 * healthy["thrust_n"],
        "the tank empties faster": now["fuel_kg"] < healthy["fuel_kg"] - 100,
        "the nozzle stops moving": now["gimbal_deg"] < 1e-6 < healthy["gimbal_deg"],
        "the sensed values part from the true ones": max(lies) > 1,
    }
    return set(filter(signs.get, signs))


def _suppose(fault: str) -> rl.Flight:
    if (guess := rl.Fault(fault, at=ONSET)).kind == "random":
        raise rl.BadInput("An inquiry must name one fault.")
    return _flight(guess, until=ONSET + 2)


def _compare(flight: rl.Flight) -> str | None:
    supposed, seen = _symptoms(flight), _symptoms(_flight(_leak(ONSET, 0.003)))
    if supposed == seen:
        return None
    if not supposed:
        return "We flew that, and it stays just like Flight 6 where Flight 7 begins to differ."
    return f"We flew that, and {' and '.join(sorted(supposed))}. That is not how Flight 7 began to fail."


diagnosis = Mission(
    _suppose,
    _compare,
    solution={"fault": "leak"},
    slips=[
        {"fault": kind} for kind in ("flame-out", "stuck throttle", "locked gimbal", "sensor bias")
    ],
    praise="The engines pushed as usual, yet the tank drained faster. Being lighter, the doomed "
    "rocket even flew better for a while.",
    hints=[
        "Go through the buttons at the top. Which quantity parts from Flight 6 first?",
        "Thrust is flow times exhaust velocity. If the thrust is the same, should the fuel be?",
    ],
    working='`fault="leak"`. Thrust and sensors match Flight 6, but the line of fuel has a kink.',
)

onset_exercise = NumberExercise(
    ONSET,
    "s",
    tolerance=0.05,
    slips={
        119.7: "That is when the first stage stopped. The trouble had begun long before.",
        153.1: "That is when the healthy first stage stopped. Look for where the two flights part.",
    },
    praise="The first sign came more than a minute before anything stopped.",
    hints=[
        "Choose the column that gave the fault away, and open the **Difference** tab.",
        "The difference is zero until the fault strikes. Type times into From and To to zoom in.",
    ],
    working="The difference in fuel is zero until 47 s, and then grows steadily.",
)


class Watchdog:
    """Runs abort rules beside the autopilot, which goes on dropping the stages itself."""

    def __init__(self, script: rl.Script) -> None:
        self.script = script

    def start(self, sim: rl.Simulation) -> None:
        self.script.start(sim)
        craft = launcher_of(sim, self)
        craft.automatic = True
        craft.spent.listen(sim.end)  # an abort, or the last drop: the fall tells us nothing more


@cache
def fleet() -> dict[str, tuple[Any, ...]]:
    """By name, the vehicle and its hooks. The faulty ones come first."""
    usual = _falcon("Falcon")
    return {
        "Faulty: Flight 7": (usual, _leak(ONSET, 0.003)),
        "Faulty: early and mild": (usual, _leak(20, 0.0018)),
        "Faulty: late and severe": (usual, _leak(100, 0.012)),
        "Healthy: Flight 6": (usual,),
        "Healthy: light load": (_falcon("Falcon", payload=5e3),),
        "Healthy: engines 4% strong": (_falcon("Falcon", thrust=1.04),),
        "Healthy: altimeter glitch": (usual, rl.Fault("sensor glitch", at=70)),
    }


def is_faulty(flight: rl.Flight) -> bool:
    return any(fault.kind == "leak" for fault in reveal(flight))


@lru_cache(maxsize=2)
def fly_fleet(rule: str) -> dict[str, rl.Flight]:
    script = rl.Script(rule)
    if any(str(line.action) != "ABORT" for line in script.rules):
        raise rl.BadInput("The autopilot does the flying here: every rule must end in THEN ABORT.")
    return {
        name: rl.fly(
            vehicle.but(name=name),
            PILOT,
            Watchdog(script),
            *faults,
            world=rl.World(wind="cape"),
            dt=STEP,
            until=160 if name.startswith("Faulty") else 600,
        )
        for name, (vehicle, *faults) in fleet().items()
    }


def _fate(flight: rl.Flight) -> tuple[bool, str]:
    abort = flight.event("abort")
    if not is_faulty(flight):
        if abort:
            return False, f"thrown away at {abort.time_s:.0f} s"
        return (
            flight.outcome == "orbit",
            "in orbit" if flight.outcome == "orbit" else flight.outcome,
        )
    if not abort:
        return False, "missed"
    if abort.time_s < (reveal(flight)[0].at or 0.0):
        return False, f"stopped at {abort.time_s:.0f} s, before anything was wrong"
    if abort["stage_number"] > 1 or abort["fuel_fraction"] < LEAST_LEFT:
        return False, f"caught too late, at {abort.time_s:.0f} s"
    return True, f"caught at {abort.time_s:.0f} s"


def _worst_flight(rule: str | rl.Script) -> rl.Flight:
    """One that the rule gets wrong, if there is one. A healthy flight lost comes first."""
    flights = fly_fleet((rule if isinstance(rule, rl.Script) else rl.Script(rule)).text).values()
    return min(flights, key=lambda flight: (_fate(flight)[0], is_faulty(flight)))


def _judge(flight: rl.Flight) -> str | None:
    is_right, fate = _fate(flight)
    return None if is_right else f"“{flight.craft.name}” was {fate}."


def _spread(name: str, title: str, y_label: str, unit: float = 1.0, start: float = 0.0) -> Sketch:
    """One of the script's variables, on every flight's first stage."""

    def draw(shot: Shot) -> Iterator[Mark]:
        for faulty, colour, dash in ((False, theme.BLUE, "solid"), (True, theme.ORANGE, "dashed")):
            pieces = []
            for flight in shot.flights.values():
                if is_faulty(flight) == faulty:
                    first = (flight["stage_number"] == 1) & (flight["time_s"] >= start)
                    x, y = flight["time_s"][first], flight[name][first] / unit
                    keep = thinned(x, y, 90)
                    pieces += [np.array([x[keep], y[keep]]), np.full((2, 1), np.nan)]
            label = "Faulty" if faulty else "Healthy"
            yield Line(*np.hstack(pieces), colour=colour, dash=dash, width=1.8, label=label)
        aborts = [abort for flight in shot.flights.values() if (abort := flight.event("abort"))]
        xs, ys = [abort.time_s for abort in aborts], [abort[name] / unit for abort in aborts]
        yield Dots(xs, ys, colour=theme.RED, shape="cross", size=11, label="Abort", framed=False)

    y_name = name if unit == 1 else "g_load"
    return Sketch(draw, "time_s", y_name, title=title, x_range=(start, 160), y_label=y_label)


def abort_lab() -> Lab:
    def fly(rule: str = "# Yours goes here.\nWHEN ALTITUDE > 500 km THEN ABORT") -> Any:
        return fly_fleet(rule)

    def verdicts(shot: Shot) -> list[list[str]]:
        fates = {name: _fate(flight) for name, flight in shot.flights.items()}
        rows = [[name, f"{words} {'✓' if ok else '✗'}"] for name, (ok, words) in fates.items()]
        return [["Flight", "Fate"], *rows]

    def score(shot: Shot, _: float) -> dict[str, str]:
        def tally(faulty: bool) -> str:
            marks = [_fate(f)[0] for f in shot.flights.values() if is_faulty(f) == faulty]
            return f"{sum(marks)} of {len(marks)}"

        return {"Faulty flights caught": tally(True), "Healthy flights spared": tally(False)}

    def story(shot: Shot) -> str:
        return _judge(_worst_flight(shot.settings["rule"])) or "Every flight is judged rightly."

    tries = {
        "Too high?": "WHEN ALTITUDE > 25 km AND TIME < 90 THEN ABORT",
        "Too fast?": "WHEN VELOCITY > 1100 AND TIME < 105 THEN ABORT",
    }
    return ScriptLab(
        fly,
        title="One rule, seven flights",
        name="rules",
        rule=ScriptEditor(tries, label="Abort rule", height=270),
        views=[
            [
                Table(verdicts, title="Fates"),
                _spread("sensed_speed_m_s", "Speed", "VELOCITY"),
                _spread("acceleration_m_s2", "g", "G_LOAD", rl.G0),
                _spread("fuel_fraction", "Fuel", "FUEL", start=70),
            ]
        ],
        presets={label: {"rule": text} for label, text in tries.items()},
        readouts=[score],
        story=story,
        knob_width=430,
        view_height=300,
    )


mission = Mission(
    _worst_flight,
    _judge,
    solution={"rule": "WHEN FUEL < 0.15 AND TIME < 120 THEN ABORT"},
    slips=[
        {"rule": "WHEN FUEL < 0.15 THEN ABORT"},
        {"rule": "WHEN FUEL < 0.5 AND TIME < 70 THEN ABORT"},
        {"rule": "WHEN FUEL < 0.02 AND TIME < 135 THEN ABORT"},
        {"rule": "WHEN FUEL < 0.15 THEN THROTTLE 0"},
    ],
    praise="Three caught and four spared. A flight rule is a line drawn between two families of flights.",
    hints=[
        "Every tank runs low in the end. What marks out the faulty flights is *when*.",
        "On the Fuel tab, find a corner that every dashed line enters, and no solid one does. "
        "Describe it with `FUEL < … AND TIME < …`.",
    ],
    working="`WHEN FUEL < 0.15 AND TIME < 120 THEN ABORT`. At 120 s even the thirstiest healthy "
    "flight has 18% left, and every faulty one has already passed 15%.",
)
