"""Lesson 12's inquiry: a lost flight's black box, and the rule that would have caught its fault."""

from functools import cache, lru_cache

import rocketlab as rl
from rocketlab.analysis.black_box import black_box_of
from rocketlab.analysis.black_box.box import BlackBox
from rocketlab.control.ascent.manoeuvres import launcher_of
from rocketlab.control.faults import reveal
from rocketlab.flight.hooks import Hook

from .flights import CAPE, PILOT, STEP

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


FALCON, FLIGHT_7_LEAK = _falcon("Falcon"), _leak(ONSET, 0.003)


def _flight(*faults: rl.Fault, until: float = 600) -> rl.Flight:
    return rl.fly(FALCON, PILOT, *faults, world=CAPE, dt=0.05, until=until)


@cache
def boxes() -> tuple[BlackBox, BlackBox]:
    """Flight 7, which was lost, and its healthy twin."""
    return black_box_of(_flight(FLIGHT_7_LEAK), "Flight 7"), black_box_of(_flight(), "Flight 6")


@cache
def _opening(*faults: rl.Fault) -> rl.Flight:
    return _flight(*faults, until=ONSET + 2)


def _symptoms(flight: rl.Flight) -> set[str]:
    """How it differs from the healthy flight, just after the fault."""
    time = ONSET + 1.5
    if flight.last["time_s"] < time:
        return {"the recording stops at once"}
    now, healthy = flight.at(time), _opening().at(time)
    lies = [abs(now[f"sensed_{name}"] - now[name]) for name in ("altitude_m", "speed_m_s")]
    signs = {
        "the thrust drops": now["thrust_n"] < 0.98 * healthy["thrust_n"],
        "the tank empties faster": now["fuel_kg"] < healthy["fuel_kg"] - 100,
        "the nozzle stops moving": now["gimbal_deg"] < 1e-6 < healthy["gimbal_deg"],
        "the sensed values differ from the true ones": max(lies) > 1,
    }
    return set(filter(signs.get, signs))


def fly_supposed(fault: str) -> rl.Flight:
    if (guess := rl.Fault(fault, at=ONSET)).kind == "random":
        raise rl.BadInput("An inquiry must name one fault.")
    return _opening(guess)


def judge_diagnosis(flight: rl.Flight) -> str | None:
    supposed, seen = _symptoms(flight), _symptoms(_opening(FLIGHT_7_LEAK))
    if supposed == seen:
        return None
    if not supposed:
        return "We flew that, and it stays just like Flight 6 where Flight 7 begins to differ."
    return (
        f"We flew that, and {' and '.join(sorted(supposed))}. That is not how Flight 7 began to "
        "fail."
    )


class AbortRules:
    """Runs abort rules beside the autopilot, which goes on dropping the stages itself."""

    def __init__(self, script: rl.Script) -> None:
        self.script = script

    def start(self, sim: rl.Simulation) -> None:
        self.script.start(sim)
        craft = launcher_of(sim, self)
        craft.automatic = True
        craft.spent.listen(sim.end)  # an abort, or the last drop: the fall tells us nothing more


TOO_LATE = 160  # s: no rule can catch a leak after this
# By name, the vehicle and its faults. The faulty ones come first.
FLEET: dict[str, tuple[rl.Vehicle, *tuple[rl.Fault, ...]]] = {
    "Faulty: Flight 7": (FALCON, FLIGHT_7_LEAK),
    "Faulty: early and mild": (FALCON, _leak(20, 0.0018)),
    "Faulty: late and severe": (FALCON, _leak(100, 0.012)),
    "Healthy: Flight 6": (FALCON,),
    "Healthy: light load": (_falcon("Falcon", payload=5e3),),
    "Healthy: engines 4% strong": (_falcon("Falcon", thrust=1.04),),
    "Healthy: altimeter glitch": (FALCON, rl.Fault("sensor glitch", at=70)),
}


def is_faulty(flight: rl.Flight) -> bool:
    return any(fault.kind == "leak" for fault in reveal(flight))


@lru_cache(maxsize=2)
def fly_fleet(rule: str) -> dict[str, rl.Flight]:
    script = rl.Script(rule)
    if any(str(line.action) != "ABORT" for line in script.rules):
        raise rl.BadInput("The autopilot does the flying here: every rule must end in THEN ABORT.")
    flights = {}
    for name, (vehicle, *faults) in FLEET.items():
        hooks: list[Hook] = [PILOT, AbortRules(script), *faults]
        until = TOO_LATE if name.startswith("Faulty") else 600
        flight = rl.fly(vehicle.but(name=name), *hooks, world=CAPE, dt=STEP, until=until)
        flights[name] = flight.thinned(10, keeping=flight["time_s"] < TOO_LATE)
    return flights


def fate_of(flight: rl.Flight) -> tuple[bool, str]:
    abort = flight.event("abort")
    if not is_faulty(flight):
        if abort:
            return False, f"aborted without need at {abort.time_s:.0f} s"
        return (True, "in orbit") if flight.outcome == "orbit" else (False, flight.outcome)
    if not abort:
        return False, "missed"
    if abort.time_s < (reveal(flight)[0].at or 0.0):
        return False, f"stopped at {abort.time_s:.0f} s, before anything was wrong"
    if abort["stage_number"] > 1 or abort["fuel_fraction"] < LEAST_LEFT:
        return False, f"caught too late, at {abort.time_s:.0f} s"
    return True, f"caught at {abort.time_s:.0f} s"


def worst_flight(rule: str | rl.Script) -> rl.Flight:
    """One that the rule gets wrong, if there is one. A healthy flight lost comes first."""
    script = rule if isinstance(rule, rl.Script) else rl.Script(rule)
    flights = fly_fleet(rule=script.text).values()
    return min(flights, key=lambda flight: (fate_of(flight)[0], is_faulty(flight)))


def judge_rule(flight: rl.Flight) -> str | None:
    is_right, fate = fate_of(flight)
    return None if is_right else f"“{flight.craft.name}” was {fate}."
