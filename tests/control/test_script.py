"""Every word of the language, shown to change a flight."""

import math
import pickle
import random

import numpy as np
import pytest

import rocketlab as rl
from rocketlab.control.script import Condition, timeline
from rocketlab.control.script.language import ACTIONS, COMPARISONS, UNITS, VARIABLES
from rocketlab.control.script.watcher import ConditionWatcher

TRAINER, FALCON = rl.Vehicle.preset("trainer"), rl.Vehicle.preset("falcon9")
DT = 0.1
ORBIT = rl.Script.example("orbit").text
BASE = "WHEN TIME > 10 THEN PITCH 80\nWHEN TIME > 70 THEN THROTTLE 90\nWHEN FUEL == 0 THEN STAGE\n"


def fly(text, vehicle=TRAINER, until=200, **options):
    return rl.fly(vehicle, rl.Script(text), until=until, **{"dt": DT} | options)


def first_firings(flight):
    return [fate.fired and round(fate.fired.time_s, 6) for fate in timeline(flight)]


def times_of(flight, name):
    return [event.time_s for event in flight.events if event.name == name]


@pytest.fixture(scope="module")
def base():
    return fly(BASE)


def time_to_apogee(flight):
    return np.array([flight.orbit(time).time_to_apoapsis for time in flight["time_s"][:900]])


# Each condition, and the same worked out from the true channels of a flight without it.
CONDITIONS = {
    "ALTITUDE > 5000": lambda f: f["altitude_m"] > 5000,
    "ALTITUDE > 6000 m": lambda f: f["altitude_m"] > 6000,
    "ALTITUDE > 7 km": lambda f: f["altitude_m"] > 7000,
    "APOGEE > 50000": lambda f: f["apoapsis_m"] > 50_000,
    "PERIGEE > -6350 km": lambda f: f["periapsis_m"] > -6_350_000,
    "VELOCITY > 400": lambda f: f["speed_m_s"] > 400,
    "VELOCITY > 450 m/s": lambda f: f["speed_m_s"] > 450,
    "VELOCITY > 1.2 km/s": lambda f: f["speed_m_s"] > 1200,
    "VERTICAL_VEL > 400": lambda f: f["vertical_speed_m_s"] > 400,
    "HORIZONTAL_VEL > 100": lambda f: f["horizontal_speed_m_s"] > 100,
    "FUEL < 0.6": lambda f: f["fuel_kg"] < 0.6 * 160_000,
    "FUEL < 30%": lambda f: f["fuel_kg"] < 0.3 * 160_000,
    "THROTTLE < 0.95": lambda f: f["time_s"] > 70.15,
    "TIME > 33.33": lambda f: f["time_s"] > 33.33,
    "TIME > 44.44 s": lambda f: f["time_s"] > 44.44,
    "TIME > 1.111 min": lambda f: f["time_s"] > 66.66,
    "TIME > 5 AND TIME_TO_APOGEE > 40": lambda f: (
        (time_to_apogee(f) > 40) & (f["time_s"][:900] > 5)
    ),
    "DYNAMIC_PRESSURE > 20": lambda f: f["dynamic_pressure_pa"] > 20_000,
    "DYNAMIC_PRESSURE > 25 kPa": lambda f: f["dynamic_pressure_pa"] > 25_000,
    "DYNAMIC_PRESSURE > 3000 Pa": lambda f: f["dynamic_pressure_pa"] > 3000,
    "MACH > 2": lambda f: f["mach"] > 2,
    "G_LOAD > 3": lambda f: f["acceleration_m_s2"] > 3 * 9.80665,
    "STAGE_NUMBER > 1 AND G_LOAD > 1": lambda f: (
        (f["mass_kg"] < 41_000) & (f["fuel_kg"] > 30_000) & (f["acceleration_m_s2"] > 9.80665)
    ),
    "TIME >= 20": lambda f: f["time_s"] >= 20,
    "TIME > 20": lambda f: f["time_s"] > 20,
    "THROTTLE <= 90%": lambda f: f["time_s"] > 70.15,
    "THROTTLE < 90% OR TIME > 80": lambda f: f["time_s"] > 80,
    "THROTTLE == 0.9": lambda f: f["time_s"] > 70.15,
    "THROTTLE != 1": lambda f: f["time_s"] > 70.15,
    "ALTITUDE == 3000": lambda f: f["altitude_m"] >= 3000,
    "MACH > 1 AND ALTITUDE > 20 km": lambda f: f["altitude_m"] > 20_000,
    "ALTITUDE > 20 km OR MACH > 1": lambda f: f["mach"] > 1,
    "(TIME > 5 OR MACH > 9) AND MACH > 1": lambda f: f["mach"] > 1,
    "TIME > 5 OR (MACH > 9 AND MACH > 1)": lambda f: f["time_s"] > 5,
}


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_condition_stops_the_engines_at_the_first_step_in_which_it_holds(base, condition):
    due = base["time_s"][np.flatnonzero(CONDITIONS[condition](base))[0]]
    flight = fly(f"{BASE}WHEN {condition} THEN THROTTLE 0")
    assert 0 < times_of(flight, "cutoff")[0] == pytest.approx(due, abs=1e-6)
    assert flight.summary["apogee_m"] < base.summary["apogee_m"]


def test_those_conditions_use_the_whole_language():
    words = set(" ".join(CONDITIONS).replace("%", " %").replace("(", "").split())
    units = {unit for kind, names in UNITS.items() if kind != "angle" for unit in names}
    assert {*VARIABLES, *COMPARISONS, *units, "AND", "OR"} <= words


def test_equality_lasts_one_step_and_a_jump_is_not_a_crossing():
    flight = fly(
        "WHEN ALTITUDE != 3000 THEN THROTTLE 1\nWHEN ALTITUDE == 3000 THEN THROTTLE 0.5\n"
        "WHEN FUEL == 0 THEN STAGE\nWHEN FUEL == 50% AND STAGE_NUMBER == 2 THEN ABORT\n"
        "WHEN THROTTLE == 0.75 THEN ABORT",
        until=260,
    )
    assert np.count_nonzero(flight["throttle_setting"] == 0.5) == 1
    halfway, never = (fate.fired for fate in timeline(flight)[3:])
    assert halfway["fuel_kg"] == pytest.approx(17_500, abs=30)
    assert never is None


def test_apogee_is_infinite_when_unbound():
    text = ORBIT.replace("PERIGEE > 180 km", "APOGEE > 1e300")
    flight = fly(text, FALCON.but(payload=0), until=None)
    assert flight.outcome == "escape"
    assert 0 <= flight.event("cutoff")["energy_j_kg"] < 3e5


@pytest.mark.parametrize("unit", ["", "°", " deg", " degrees"])
def test_pitch(unit):
    flight = fly(f"WHEN TIME > 10 THEN PITCH 75{unit}", until=30)
    assert flight.at(10)["pitch_deg"] == pytest.approx(90, abs=0.1)
    assert flight.last["pitch_deg"] == pytest.approx(75, abs=0.2)


def test_throttle_sets_the_flow_and_persists():
    flight = fly("WHEN TIME > 10 AND TIME < 11 THEN THROTTLE 70", until=30)
    flow = (flight.at(20)["fuel_kg"] - flight.last["fuel_kg"]) / 10
    assert flow == pytest.approx(0.7 * 4 * 914e3 / (9.80665 * 311))


def test_sas_modes():
    def under(mode, start=100, until=260):
        text = f"WHEN TIME > 10 THEN PITCH 70\nWHEN TIME > 100 THEN THROTTLE 0\nWHEN TIME > {start} THEN"
        return fly(f"{text} SAS {mode}", until=until)

    assert under("PROGRADE", until=150).last["aoa_deg"] < 4
    assert under("RETROGRADE", until=300).last["aoa_deg"] > 160
    # Both take over in the middle of a turn: one stops it, and the other lets it run on.
    held, loose = under("STABILITY", 12, 20), under("OFF", 12, 20)
    assert held.last["pitch_deg"] == pytest.approx(held.at(12.1)["pitch_deg"], abs=0.3)
    assert held.last["turn_rate_deg_s"] < 0.1
    assert loose.last["pitch_deg"] < held.last["pitch_deg"] - 8
    assert loose.last["gimbal_deg"] == pytest.approx(0, abs=1e-6)


def test_only_stage_drops_a_stage_and_it_lights_the_next_at_the_present_throttle():
    unstaged = fly("")
    assert unstaged.event("burnout") and not unstaged.event("staging")
    assert not unstaged.event("fairing") and unstaged.peak("altitude_m") > 120e3
    flight = fly("WHEN TIME > 20 THEN THROTTLE 0.6\nWHEN TIME > 100 THEN STAGE", until=120)
    assert times_of(flight, "staging") == [pytest.approx(100.1)]
    burned = flight.at(119)["fuel_kg"] - flight.last["fuel_kg"]
    assert burned == pytest.approx(0.6 * 750e3 / (9.80665 * 348))
    coasting = fly("WHEN TIME > 99 THEN THROTTLE 0\nWHEN TIME > 100 THEN STAGE", until=120)
    assert coasting.event("staging") and coasting.last["thrust_n"] == 0


def test_each_stage_rule_fires_once_and_one_to_a_step():
    saturn, rule = rl.Vehicle.preset("saturn-v"), "WHEN FUEL == 0 THEN STAGE\n"
    assert len(times_of(fly(rule, saturn, 600), "staging")) == 1
    flight = fly(rule * 2, saturn, 600)
    assert times_of(flight, "staging") == pytest.approx(times_of(flight, "burnout"), abs=DT)
    assert first_firings(fly("WHEN TIME > 100 THEN STAGE\n" * 2, saturn, 101)) == [100.1, 100.2]


def test_abort_is_for_good():
    flight = fly("WHEN TIME > 20 THEN ABORT\nWHEN TIME > 25 THEN THROTTLE 1", until=None)
    assert flight.outcome == "aborted"
    assert flight["thrust_n"][flight["time_s"] > 20.15].max() == 0


def test_deploy_fairing():
    kept, dropped = fly("", until=100), fly("WHEN TIME > 90 THEN DEPLOY FAIRING", until=100)
    assert kept.last["mass_kg"] - dropped.last["mass_kg"] == pytest.approx(800)


def test_deploy_parachute():
    probe = rl.Vehicle.preset("sounding", payload=3000, parachute="Capsule parachutes")
    early = fly("WHEN VERTICAL_VEL < -5 THEN DEPLOY PARACHUTE", probe, None)
    usual = fly("", probe.but(parachute=probe.parachute.but(opens_at=1.0)), None)
    assert early.event("parachute")["vertical_speed_m_s"] == pytest.approx(-5, abs=1.1)
    assert (early.outcome, usual.outcome) == ("landed", "crashed")


def test_the_last_true_line_wins_and_an_earlier_one_takes_over_again():
    flight = fly(
        "WHEN TIME > 5 THEN THROTTLE 0.9\n"
        "WHEN TIME > 15 AND TIME < 18 THEN THROTTLE 0.5\n"
        "WHEN TIME > 10 AND TIME < 20 THEN THROTTLE 0.7\n"
        "WHEN TIME > 12 THEN SAS PROGRADE\n"
        "WHEN TIME > 10 THEN PITCH 80",
        until=30,
    )
    assert [flight.at(t)["throttle"] for t in (4, 8, 16, 25)] == pytest.approx([1, 0.9, 0.7, 0.9])
    assert flight.last["pitch_deg"] == pytest.approx(80, abs=0.2)
    verdicts = [fate.verdict for fate in timeline(flight)]
    assert verdicts == ["5.1 s", "never: line 3 won", "10.1 s", "never: line 5 won", "10.1 s"]


def test_off_armed_and_paused():
    sim = rl.Simulation(TRAINER, dt=DT)
    sim.advance(20)
    computer = rl.Script("WHEN TIME > 5 THEN THROTTLE 0.8\nWHEN TIME > 12 THEN THROTTLE 0.6").start(
        sim
    )

    def after(seconds, command=lambda: None):
        command()
        sim.refresh()
        sim.advance(seconds)
        return computer.state, sim["throttle_setting"]

    assert after(4) == ("armed", 1)  # TIME counts from arming
    assert after(2) == ("armed", 0.8)
    computer.pause()
    assert after(10, lambda: sim.craft.throttle(0.9)) == ("paused", 0.9)
    assert after(0.1, computer.arm) == ("armed", 0.6)
    computer.off()
    assert after(1, lambda: sim.craft.throttle(1)) == ("off", 1)
    assert sim.craft.automatic
    assert after(4, computer.arm) == ("armed", 1)
    assert after(2) == ("armed", 0.8)


def test_an_edit_in_flight_does_not_stage_again():
    saturn, rule = rl.Vehicle.preset("saturn-v"), "WHEN TIME > 100 THEN STAGE"
    sim = rl.Simulation(saturn, rl.Script(rule), dt=DT)
    sim.advance(110)
    sim.retune(saturn, rl.Script(f"WHEN TIME > 111 THEN THROTTLE 0\n{rule.lower()}"))
    sim.advance(5)
    assert (sim["stage_number"], sim["thrust_n"]) == (2, 0)


def test_it_believes_its_sensors():
    sim = rl.Simulation(TRAINER, rl.Script("WHEN ALTITUDE > 5000 THEN THROTTLE 0"), until=60)
    sim.craft.sensors.add_bias("altitude", 2000)
    sim.advance(math.inf)
    assert sim.flight.event("cutoff")["altitude_m"] == pytest.approx(3000, abs=6)


def test_a_condition_calls_once_unless_cancelled():
    sim, calls = rl.Simulation(TRAINER, dt=DT), []
    sim.advance(5)
    Condition("when TIME > 10 and ALTITUDE > 1").watch(sim, lambda: calls.append(sim.time))
    Condition("TIME > 12").watch(sim, lambda: calls.append("cancelled")).cancel()
    sim.advance(20)
    assert calls == [pytest.approx(10.1)]


def test_a_flight_waits_in_orbit_only_for_rules_that_can_still_fire():
    usual = fly(ORBIT, FALCON, None).summary["flight_time_s"]
    idle = (
        "WHEN ALTITUDE > 5000 km OR G_LOAD > 20 OR MACH > 40 THEN ABORT\nWHEN TIME > 1e9 THEN STAGE"
    )
    assert fly(ORBIT + idle, FALCON, None).summary["flight_time_s"] == usual < 700

    boost = "WHEN TIME > 3000 AND TIME < 3002 THEN THROTTLE 0.4"
    flight = fly(ORBIT + boost, FALCON, None)
    assert times_of(flight, "ignition")[-1] == pytest.approx(3000.1)
    assert (flight.outcome, round(flight.summary["flight_time_s"])) == ("orbit", 3002)

    turn = "WHEN TIME > 900 THEN SAS RETROGRADE"
    assert fly(ORBIT + turn, FALCON, None).summary["flight_time_s"] == pytest.approx(900.1)

    never = "WHEN PERIGEE > 150 km AND VERTICAL_VEL > 1 AND VERTICAL_VEL < -1 THEN ABORT"
    flight = fly(ORBIT + never, FALCON, None)
    assert 0 < flight.summary["flight_time_s"] - usual - flight.orbit().period <= 600


def test_it_can_wait_on_the_pad():
    wait = "WHEN TIME < 30 THEN THROTTLE 0\n"
    assert fly(wait, until=None).outcome == "did not lift off"
    flight = fly(f"{wait}WHEN TIME >= 30 THEN THROTTLE 1", until=None)
    assert 30 < flight.event("liftoff").time_s < 31


def test_rules_that_fight_take_turns():
    flight = fly(
        "WHEN THROTTLE == 1 THEN THROTTLE 0.8\nWHEN THROTTLE < 1 THEN THROTTLE 1", until=20
    )
    assert flight["throttle_setting"][:200].tolist() == [0.8, 1] * 100
    on_and_off = "WHEN THROTTLE > 0 THEN THROTTLE 0\nWHEN THROTTLE == 0 THEN THROTTLE 1"
    assert fly(on_and_off, until=None).outcome == "did not lift off"


def test_a_fight_over_a_dead_engine_dies_down_and_other_rules_stay_punctual():
    fight = "WHEN THROTTLE > 0 THEN THROTTLE 0\nWHEN THROTTLE == 0 THEN THROTTLE 1\n"
    flight = fly(f"{fight}WHEN TIME > 5000 THEN ABORT", until=None)
    assert first_firings(flight)[2] == 5000.1
    assert np.count_nonzero(np.diff(flight["throttle_setting"])) < 400


def a_script(dice):
    sizes = {"length": 3e4, "speed": 900, "fraction": 1, "time": 90, "pressure": 50, "": 3}
    actions = ["PITCH 85", "PITCH 70", "STAGE", "ABORT", "DEPLOY FAIRING", "FOLLOW BOOSTER"]
    actions += [f"SAS {mode}" for mode in ACTIONS["SAS"]] + [
        f"THROTTLE {n}" for n in (0, 70, 1)
    ] * 2

    def clause():
        name = dice.choice(list(VARIABLES))
        number = sizes[VARIABLES[name].measures] * dice.choice([0, 1, dice.random(), dice.random()])
        return f"{name} {dice.choice(['>', '<', '>=', '<='])} {number}"

    def rule():
        test = dice.choice([" AND ", " OR "]).join(clause() for _ in range(dice.randint(1, 3)))
        return f"WHEN TIME > {dice.randrange(60)} AND ({test}) THEN {dice.choice(actions)}"

    return rl.Script("\n".join(rule() for _ in range(dice.randint(1, 12))))


@pytest.mark.parametrize("seed", range(12))
def test_watches_agree_with_reading_every_rule_at_every_step(seed, monkeypatch):
    monkeypatch.setattr("rocketlab.control.script.computer.MOST_FLICKS", math.inf)
    script = a_script(random.Random(seed))
    watched = rl.fly(TRAINER, script, dt=DT, until=100)

    def read_everything(watcher):
        def is_true(clause):
            value = watcher.sim[VARIABLES[clause.variable].channel]
            return COMPARISONS[clause.comparison](value, clause.number)

        watcher._last_step = round(watcher.sim.time / DT)
        watcher.true = {n for n, rule in enumerate(script.rules) if rule.test.holds(is_true)}
        watcher.look_again()
        watcher._then()

    monkeypatch.setattr(ConditionWatcher, "_look", read_everything)
    polled = rl.fly(TRAINER, script, dt=DT, until=100)
    assert first_firings(watched) == first_firings(polled)
    np.testing.assert_allclose(watched.rows[-1], polled.rows[-1], rtol=1e-9, atol=1e-6)


def test_python_runs_only_when_a_clause_flips(monkeypatch):
    looks, look = [], ConditionWatcher._look
    monkeypatch.setattr(ConditionWatcher, "_look", lambda self: looks.append(look(self)))
    flight = fly(ORBIT, FALCON, None, dt=0.02)
    assert len(looks) < 60 < 20_000 < len(flight.rows)


def test_cutting_a_flight_into_calls_changes_nothing():
    sim, dice = rl.Simulation(FALCON, rl.Script(ORBIT), dt=DT), random.Random(3)
    while not sim.is_over:
        sim.advance(dice.uniform(0, 9))
    assert np.array_equal(sim.flight.rows, fly(ORBIT, FALCON, None).rows)


def test_it_scatters_and_is_recorded():
    script = rl.Script(ORBIT)
    flight = rl.fly(FALCON, script, dt=DT)
    assert rl.fly(FALCON, pickle.loads(pickle.dumps(script)), dt=DT).summary == flight.summary
    record = rl.records.save(flight)
    assert record.manifest.inputs["hooks"] == [{"type": "Script", "text": ORBIT}]
    assert repr(timeline(record.flight, script)) == repr(timeline(flight))
    batch = rl.scatter(FALCON, script, vary={"thrust": rl.Normal(1, 0.01)}, flights=4, dt=DT)
    assert not batch.failures and len(set(batch["apoapsis_m"])) == 4
