import math

import numpy as np
import pytest

import rocketlab as rl
from rocketlab.control.pilot import Pilot

TRAINER = rl.Vehicle.preset("trainer")
RULES = (
    "WHEN TIME > 1 THEN PITCH 85\nWHEN THROTTLE < 0.9 THEN THROTTLE 1\nWHEN FUEL == 0 THEN STAGE"
)
WHIMS = [
    *[("throttle", setting) for setting in (0.7, 0.85, 1)],
    *[("pitch", angle) for angle in (84, 88)],
    *[("sas", mode) for mode in ("stability", "prograde")],
    ("heading", 80),
    ("deploy", "fairing"),
    ("script", RULES),
    ("fault", rl.Fault("sensor noise", duration=3)),
    ("arm destruct", None),
    ("disarm destruct", None),
]


def live(*hooks, vehicle=TRAINER, **options):
    pilot = Pilot()
    return rl.Simulation(vehicle, *hooks, pilot, **options), pilot


def assert_same(one, other):
    assert one.rows.tobytes() == other.rows.tobytes()
    assert (one.events, one.summary) == (other.events, other.summary)


@pytest.mark.parametrize("seed", range(6))
def test_any_commands_in_any_frames_replay_to_the_bit(seed):
    random = np.random.default_rng(seed)
    hooks = rl.Termination(automatic=False), rl.Gusts(), rl.Fault("flame-out", at=50)
    sim, pilot = live(*hooks, seed=seed)
    while not sim.is_over:
        for whim in random.integers(len(WHIMS), size=random.integers(3)):
            pilot.give(*WHIMS[whim])
        if sim["fuel_fraction"] == 0:
            pilot.give("stage")
        if sim.time > 500:
            pilot.give("end")
        sim.advance(random.choice([0.007, 0.02, 0.033, 0.5, 9]))
    assert len(pilot.commands) > 30
    pasted = eval(repr(pilot.commands), {"Fault": rl.Fault})
    assert_same(sim.flight, rl.fly(TRAINER, *hooks, rl.Replay(pasted), seed=seed))


def test_a_command_comes_after_a_rule_of_the_same_step_live_and_in_replay():
    script = "WHEN TIME > 5 THEN PITCH 70\nWHEN TIME > 5.03 THEN PITCH 75"
    for frames in range(248, 255):
        sim, pilot = live()
        pilot.give("script", script)
        sim.advance(0.02 * frames)
        pilot.give("pitch", 88)
        sim.advance(3)
        pilot.give("end")
        sim.advance(1)
        assert sim.craft.steering.pitch_deg == pytest.approx(88)
        assert_same(sim.flight, rl.fly(TRAINER, rl.Replay(pilot.commands)))


def test_a_command_given_inside_a_step_that_a_burnout_cut_short():
    burnout = rl.fly(TRAINER, rl.Replay([(140, "stage")])).events
    time = [event.time_s for event in burnout if event.name == "burnout"][-1]
    sim, pilot = live()
    sim.advance(139.98)
    pilot.give("stage")
    sim.advance(math.ceil(time / 0.02) * 0.02 - 139.98)
    assert sim.time == time
    pilot.give("sas", "retrograde")
    sim.advance(20)
    pilot.give("end")
    sim.advance(1)
    assert_same(sim.flight, rl.fly(TRAINER, rl.Replay(pilot.commands)))


def test_the_pilot_takes_over_from_the_script_and_hands_back():
    script = (0, "script", "WHEN TIME > 2 THEN PITCH 85\nWHEN TIME > 10 THEN PITCH 80")

    def pitch_at_the_end(*commands):
        return rl.fly(TRAINER, rl.Replay([script, *commands]), until=25).last["pitch_deg"]

    assert pitch_at_the_end() == pytest.approx(80, abs=0.5)
    assert pitch_at_the_end((5, "throttle", 0.9)) == pytest.approx(85, abs=0.5)
    assert pitch_at_the_end((5, "pitch", 88), (15, "computer", "armed")) == pytest.approx(
        80, abs=0.5
    )


def test_only_a_command_drops_a_stage_unless_an_autopilot_flies():
    assert not rl.fly(TRAINER, rl.Replay([]), until=200).event("staging")
    assert rl.fly(TRAINER, rl.Replay([(150, "stage")]), until=200).event("staging").time_s == 150
    assert rl.fly(TRAINER, rl.Autopilot(), rl.Replay([])).outcome == "orbit"


@pytest.mark.parametrize(
    ("commands", "outcome"),
    [
        ([(20, "abort")], "aborted"),
        ([(20, "fault", "explosion")], "broke up"),
        ([(20, "arm destruct"), (21, "destruct"), (30, "end")], "terminated"),
        (
            [(20, "arm destruct"), (21, "disarm destruct"), (22, "destruct"), (30, "end")],
            "in flight",
        ),
    ],
)
def test_the_ways_to_stop_a_flight(commands, outcome):
    assert rl.fly(TRAINER, rl.Termination(), rl.Replay(commands)).outcome == outcome


@pytest.mark.parametrize(
    ("commands", "words"),
    [
        ("pitch 80", "give a list"),
        ([(1, "stage"), 7], "number 2 is 7"),
        ([(1, "trottle", 1)], "Did you mean 'throttle'"),
        ([(1, "throttle", 70)], "from 0 to 1"),
        ([(1, "pitch")], "needs a value"),
        ([(1, "stage", 2)], "takes no value"),
        ([(math.nan, "stage")], "finite"),
        ([(5, "stage"), (4, "stage")], "in order of time"),
        ([(1, "script", "WHEN ALTITUD > 1 THEN STAGE")], "ALTITUDE"),
        ([(1, "destruct")], "no termination system"),
        ([(1, "computer", "armed")], "no script"),
    ],
)
def test_a_bad_log_is_named(commands, words):
    with pytest.raises(rl.BadInput, match=words):
        rl.fly(TRAINER, rl.Replay(commands), until=10)


def test_a_refused_command_leaves_the_flight_as_it_was():
    sim, pilot = live()
    for command in (("destruct",), ("computer", "armed"), ("pitch", "up")):
        with pytest.raises(rl.BadInput):
            pilot.give(*command)
    sim.advance(5)
    assert (sim.time, pilot.commands) == (5, [])


def test_a_command_does_not_wait_behind_a_later_part_of_the_plan():
    pilot = Pilot(rl.Replay([(5, "pitch", 85)]).commands)
    sim = rl.Simulation(TRAINER, pilot)
    sim.advance(2)
    pilot.give("throttle", 0.9)
    sim.advance(4)
    assert pilot.commands == [(2.02, "throttle", 0.9), (5, "pitch", 85)]
