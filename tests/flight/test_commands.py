"""When commands and watches take effect, and in what order."""

import math

import numpy as np
import pytest

import rocketlab as rl
from rocketlab.flight.procedure import Procedure, at, interrupted_by, until
from rocketlab.flight.watches import Signal

FALCON = rl.Vehicle.preset("falcon9")


def push_east(sim):
    sim.outside.velocity[1] += 30


def end_if_past_100_m(sim):
    sim.when("altitude_m", above=100, then=sim.end)


@pytest.mark.parametrize(
    "command",
    [
        lambda sim: sim.craft.throttle(0.6),
        lambda sim: sim.craft.throttle(0),
        lambda sim: sim.craft.pitch(88),
        lambda sim: sim.craft.separate(),
        lambda sim: sim.craft.abort(),
        lambda sim: sim.outside.add_force((1e5, 0, 0)),
        lambda sim: sim.end(),
        rl.Fault("flame-out", engines=2).inject,
        rl.Script("WHEN TIME > 0 THEN PITCH 87").start,
        push_east,
        end_if_past_100_m,
    ],
)
def test_advance_takes_in_a_command_as_refresh_does(command):
    flights = []
    for is_refreshed in (True, False):
        sim = rl.Simulation(FALCON, rl.Gusts(), until=22)
        sim.advance(20)
        command(sim)
        if is_refreshed:
            sim.refresh()
        sim.advance(math.inf)
        flights.append(sim.flight)
    refreshed, forgotten = flights
    assert np.array_equal(refreshed.rows, forgotten.rows)
    assert list(map(repr, refreshed.events)) == list(map(repr, forgotten.events))
    assert not np.array_equal(forgotten.rows, rl.fly(FALCON, rl.Gusts(), until=22).rows)


def test_an_advance_with_no_command_does_not_read_a_kick_early():
    craft, kicks = rl.Rock(), rl.GBMTurbulence(sigma=0.2)
    sim = rl.Simulation(craft, kicks)
    while not sim.is_over:
        sim.advance(0.1)
    assert np.array_equal(sim.flight.rows, rl.fly(craft, kicks).rows)


def test_a_higher_order_waits_for_a_chain_of_any_length():
    sim, acted = rl.Simulation(rl.Rock()), []

    def chain(left):
        acted.append(left)
        if left:
            sim.after(0.0, lambda: chain(left - 1))

    sim.when("time_s", at_least=1, then=lambda: acted.append("last"), order=2)
    sim.when("time_s", at_least=1, then=lambda: acted.append("next"), order=1)
    sim.when("time_s", at_least=1, then=lambda: chain(20))
    sim.advance(1)
    assert acted == [*range(20, -1, -1), "next", "last"]


def test_a_watch_that_waits_its_turn_can_be_cancelled():
    sim = rl.Simulation(rl.Rock())
    ending = sim.when("time_s", at_least=1, then=sim.end, order=1)
    sim.when("time_s", at_least=1, then=ending.cancel)
    sim.advance(2)
    assert not sim.is_over


@pytest.mark.parametrize("is_first", [True, False])
def test_everyone_hears_that_the_vehicle_is_spent(is_first):
    class Listening:
        def start(self, sim):
            sim.craft.spent.listen(lambda: sim.log("heard"))

    hooks = (Listening(), rl.Autopilot())[:: 1 if is_first else -1]
    sim = rl.Simulation(FALCON.but(payload=40e3), *hooks, dt=0.1)
    sim.advance(600)
    assert sim.flight.event("heard")["fuel_fraction"] == pytest.approx(0, abs=1e-9)
    assert not sim.hooks_are_busy


def test_a_procedure_is_told_which_wait_ended_and_drops_the_rest():
    sim, seen = rl.Simulation(rl.Rock(speed=50, pitch_deg=90)), []

    def steps():
        waits = [at(3), until("vertical_speed_m_s", below=40)]
        seen.append((waits.index((yield waits)), sim.time))
        yield [at(4)]
        seen.append(sim.time)

    procedure = Procedure(sim, steps())
    sim.advance(3.5)
    assert procedure.busy
    sim.advance(1)
    assert seen == [(1, pytest.approx(10 / sim.world.flat_gravity)), 4]
    assert not procedure.busy


@pytest.mark.parametrize("how", ["stop", "signal"])
def test_a_procedure_that_is_cut_short_tidies_up_and_does_no_more(how):
    sim, signal, seen = rl.Simulation(rl.Rock()), Signal(), []

    def steps():
        try:
            yield [at(2)]
            seen.append("went on")
        finally:
            seen.append("tidied")

    procedure = Procedure(sim, interrupted_by(signal, steps()))
    sim.advance(1)
    (procedure.stop if how == "stop" else signal.send)()
    sim.advance(2)
    assert (seen, procedure.busy) == (["tidied"], False)


def test_a_capsule_has_no_stages_and_shrugs_off_commands_to_them():
    capsule = rl.Capsule.entering(7800, 2)
    sim = rl.Simulation(capsule, rl.Fault("leak", at=1), rl.Fault("locked gimbal", angle_deg=5))
    for command in ("separate", "drop_fairing", "release_payload", "deploy_legs", "follow_booster"):
        getattr(sim.craft, command)()
    sim.advance(math.inf)
    assert (sim.craft.tanks, sim.craft.can_ignite, len(sim.flight.dropped)) == ([], False, 0)
    assert sim.flight.summary == pytest.approx(rl.fly(capsule).summary)
    with pytest.raises(rl.BadInput, match="A capsule has no stages"):
        rl.fly(capsule, rl.Autopilot())


def test_a_watch_set_after_the_end_leaves_the_last_row_alone():
    sim = rl.Simulation(rl.Rock())
    sim.advance(math.inf)
    landed = sim.flight.rows.copy()
    sim.after(0.0, sim.end)
    sim.advance(1)
    assert np.array_equal(sim.flight.rows, landed)


def test_a_command_to_the_stages_keeps_its_help():
    assert "Drop the boosters" in rl.Simulation(FALCON).craft.separate.__doc__
