"""The cockpit beyond low orbit: nodes, moons, full warp and the way home."""

import ast

import numpy as np
import pytest

import rocketlab as rl
from rocketlab.ui.cockpit import Cockpit
from tests.ui.test_cockpit import figure, frames, launched, press, shown, visit_every_tab

EXPLORER = rl.Vehicle.preset("explorer")
LANDER = EXPLORER.from_stage(3)
WORLD = rl.World(moons=[rl.MUN.but(phase_deg=81), "Minmus"])


def in_orbit(orbit=None):
    return Cockpit(rl.InOrbit(vehicle=LANDER, orbit=orbit or rl.Orbit.circular(200e3)), world=WORLD)


def plan_a_burn(cockpit, time, **parts):
    cockpit.map.place_node(time)
    for part, value in parts.items():
        cockpit.map.press("move", part, value)


def at_full_warp_until(cockpit, is_done):
    """Like a pilot who leans on the key. Gives the warp at which each event was first seen."""
    seen = {}
    for _ in range(2000):
        while cockpit.dashboard.warp < cockpit.piloted.fastest_warp:
            cockpit.dashboard.warp = cockpit.piloted.shifted_warp(cockpit.dashboard.warp, 1)
        before, count = cockpit.dashboard.warp, len(cockpit.sim.events)
        cockpit.loop.tick(0.1)
        assert cockpit.error is None
        seen |= {
            event.name: (before, cockpit.dashboard.warp) for event in cockpit.sim.events[count:]
        }
        if is_done():
            return seen
    raise AssertionError("it never happened")


def assert_it_replays(cockpit):
    flight, log = cockpit.flight, ast.literal_eval(repr(cockpit.commands))
    again = rl.fly(flight.craft, rl.Replay(log), world=flight.world)
    assert again.rows.tobytes() == flight.rows.tobytes()
    assert again.events == flight.events


def test_full_warp_skips_no_hand_off_no_air_and_no_ground_and_replays_to_the_bit():
    cockpit = in_orbit()
    plan_a_burn(cockpit, 1166, prograde=774)
    planned = cockpit.map.plan.prediction.encounter("Mun")
    cockpit.map.press("fly")
    seen = at_full_warp_until(cockpit, lambda: cockpit.sim["body"])
    assert cockpit.sim["sphere_gap_m"] < 30e3
    seen |= at_full_warp_until(cockpit, lambda: not cockpit.sim["body"])
    press(cockpit, "stage")
    seen |= at_full_warp_until(cockpit, lambda: cockpit.sim["altitude_m"] < 140e3)
    assert (cockpit.dashboard.warp, cockpit.sim["altitude_m"] > 100e3) == (1, True)
    seen |= at_full_warp_until(cockpit, lambda: cockpit.sim.is_over)

    assert seen["ignition"] == seen["encounter"] == seen["departure"] == (10_000, 1)
    flight = cockpit.flight
    story = ["manoeuvre", "encounter", "departure", "capsule", "entry", "parachute", "landing"]
    assert [event.name for event in flight.events if event.name in story] == story
    for name in ("encounter", "departure"):
        event = flight.event(name)
        apart = [event[f"{axis}_m"] for axis in "xyz"] - WORLD.state_of("Mun", event.time_s)[0]
        assert np.linalg.norm(apart) == pytest.approx(rl.MUN.sphere, abs=0.01)
    assert flight.event("encounter").time_s == pytest.approx(planned.start, abs=20)
    assert flight.event("entry")["altitude_m"] == pytest.approx(120e3, abs=0.01)
    assert flight.event("landing")["altitude_m"] == pytest.approx(0, abs=0.01)
    assert 50 < figure(cockpit, "Shield") < 100
    assert_it_replays(cockpit)
    for time in (1166, 3000, flight.event("entry").time_s + 100):
        cockpit.replay.seek(time)
        visit_every_tab(cockpit)


def test_full_warp_gives_warning_of_a_moons_ground_and_never_passes_through_it():
    cockpit = in_orbit(rl.Orbit.from_launch(1100e3, 1500, -89, body=rl.MUN))
    at_full_warp_until(cockpit, lambda: cockpit.dashboard.warp == 1)
    assert 60 < cockpit.sim["altitude_m"] / cockpit.sim["speed_m_s"] < 90
    at_full_warp_until(cockpit, lambda: cockpit.sim.is_over)
    assert (cockpit.flight.outcome, cockpit.flight.event("impact").detail) == ("crashed", "Mun")
    assert cockpit.flight["altitude_m"].min() > -0.01


def test_a_landing_and_a_lift_off_by_hand():
    cockpit = in_orbit(rl.Orbit.from_launch(60, 0, body=rl.MUN))
    press(cockpit, "deploy legs")
    cockpit.command("pitch", 90)
    cockpit.advance(10)
    chase = cockpit.panels[0].front
    assert (shown(cockpit, "Near"), "Falling to Mun" in cockpit.report.story) == ("Mun", True)
    cockpit.advance(30)
    assert cockpit.flight.event("landing").detail == "Mun"
    assert "Standing on Mun" in cockpit.report.story
    assert chase._moon._plain.visible and chase._legs.visible and not chase.site.visible
    assert chase._moon._plain.position[1] == pytest.approx(-0.5)
    assert cockpit.piloted.fastest_warp == 10_000
    visit_every_tab(cockpit)
    press(cockpit, "throttle full")
    cockpit.advance(60)
    assert cockpit.flight.event("liftoff").detail == "Mun"
    assert chase._moon._ball.object.visible and not chase._planet.object.visible
    press(cockpit, "end flight")
    cockpit.advance(1)
    assert_it_replays(cockpit)


def test_drafts_are_not_logged_and_two_burns_make_a_circle():
    cockpit = in_orbit()
    plan_a_burn(cockpit, 400, prograde=100)
    plan_a_burn(cockpit, 900)
    cockpit.map.press("snap", "Ap")
    cockpit.map.move_node(1, "prograde", 98.7)
    cockpit.advance(10)
    assert cockpit.commands == []
    cockpit.map.press("fly")
    cockpit.advance(400)
    assert len(cockpit.map.plan.nodes) == 1  # the one under way is in the path already
    cockpit.advance(4000)
    assert cockpit.sim["apoapsis_m"] == pytest.approx(cockpit.sim["periapsis_m"], abs=3e3)
    assert cockpit.sim["periapsis_m"] > 500e3
    assert cockpit.map.editor.form == {"can_plan": True, "is_armed": False}


@pytest.mark.parametrize(
    "interfere",
    [
        lambda cockpit: press(cockpit, "pitch up"),
        lambda cockpit: cockpit.map.press("fly"),
        lambda cockpit: cockpit.map.move_node(0, "radial", 5),
        lambda cockpit: cockpit.command("script", "WHEN TIME > 9999 THEN STAGE"),
    ],
)
def test_burns_can_be_taken_back_and_the_node_stays(interfere):
    cockpit = in_orbit()
    plan_a_burn(cockpit, 400, prograde=100)
    cockpit.map.press("fly")
    cockpit.advance(100)
    interfere(cockpit)
    cockpit.advance(100)
    assert [burn[:2] for burn in cockpit.piloted.navigator.burns] == [(400, 100)]
    cockpit.advance(400)
    assert cockpit.flight.event("burns cancelled") and not cockpit.flight.event("ignition")
    press(cockpit, "end flight")
    cockpit.advance(1)
    assert_it_replays(cockpit)


def test_a_control_cuts_a_burn_short():
    cockpit = in_orbit()
    plan_a_burn(cockpit, 400, prograde=500)
    cockpit.map.press("fly")
    cockpit.advance(400)
    press(cockpit, "sas prograde")
    cockpit.advance(200)
    assert cockpit.sim["delta_v_spent_m_s"] == pytest.approx(240, abs=15)


def test_nodes_keep_their_order_and_stay_on_the_path():
    cockpit = in_orbit()
    plan_a_burn(cockpit, 900)
    plan_a_burn(cockpit, 400, prograde=-100)
    cockpit.map.move_node(0, "time", 5000)
    cockpit.map.move_node(0, "time", -5)
    cockpit.map.move_node(1, "time", 1e8)
    first, second = cockpit.piloted.navigator.burns
    assert first[:2] == (5, -100)
    assert second[0] == pytest.approx(cockpit.piloted.navigator.plan(1).outlook[0].end - 1, abs=0.1)
    cockpit.map.move_node(5, "time", 3)
    assert (cockpit.error, "no burn 6" in cockpit.report.story) == (None, True)


def test_refusals_are_notices():
    cockpit = launched(EXPLORER, world=rl.missions.WORLD)
    frames(cockpit, 3)
    for action, words in (("add", "on a coast"), ("fly", "nothing to fly"), ("remove", "no burn")):
        cockpit.map.press(action)
        assert (cockpit.error, words in cockpit.report.story) == (None, True)
    for burns in ("soon", [(1, 2)], [(1, float("nan"), 0, 0)], [(1, 0, 0, 0)] * 9):
        with pytest.raises(rl.BadInput, match="burn"):
            cockpit.command("burns", burns)


def test_the_mission_list_and_the_station_follow_the_flight():
    cockpit = launched(EXPLORER, rl.Autopilot(), world=rl.missions.WORLD)
    cockpit.advance(700)
    assert "Station" in [marker["text"] for marker in cockpit.map.chart.moment["markers"]]
    tabs = cockpit.panels[1]
    tabs.tabs.value = [view.title for view in tabs.views].index("Missions")
    assert "2 of 9 done" in tabs.front.widget.value


def test_from_the_pad_to_the_mun_and_home_with_the_cockpits_own_controls():
    cockpit = launched(EXPLORER, rl.Script.example("orbit"), world=rl.missions.WORLD)
    sim, world = cockpit.sim, rl.missions.WORLD
    craft, navigator = cockpit.piloted.pilot.craft, cockpit.piloted.navigator

    def wait_until(is_done, glance=20):
        while not is_done():
            assert not sim.is_over, cockpit.flight.story
            cockpit.piloted.advance(glance)

    def burn(node):
        plan_a_burn(
            cockpit, node.time, prograde=node.prograde, radial=node.radial, normal=node.normal
        )
        cockpit.map.press("fly")
        wait_until(lambda: not navigator.is_armed)

    wait_until(lambda: sim.time > 1000)
    burn(rl.plan.transfer_to(craft.orbit, "Mun", world, 100e3, sim.time)[0])
    wait_until(lambda: sim["body"])
    burn(rl.plan.circularise(craft.orbit, "periapsis", sim.time))
    assert craft.is_top_stage and not craft.automatic  # the second stage ran dry in that burn
    press(cockpit, "sas retrograde", "deploy legs")
    cockpit.advance(100)
    press(cockpit, "throttle full")
    wait_until(lambda: sim["horizontal_speed_m_s"] < 5, 0.5)
    while not craft.is_on_ground:  # brake whenever it is too fast for its height
        excess = sim["speed_m_s"] - 3 - 1.2 * max(sim["altitude_m"], 0) ** 0.5
        cockpit.piloted.command(
            "throttle", round(min(max(excess / 5, 0.05 * (sim["altitude_m"] < 3e3)), 1), 2)
        )
        cockpit.piloted.advance(1)
    press(cockpit, "throttle full")
    wait_until(lambda: sim["vertical_speed_m_s"] > 20, 0.5)
    cockpit.command("heading", 90)
    cockpit.command("pitch", 15)
    wait_until(lambda: sim["apoapsis_m"] > 20e3, 0.5)
    press(cockpit, "throttle cut")
    cockpit.advance(1)
    burn(rl.plan.circularise(craft.orbit, "apoapsis", sim.time))
    burn(rl.plan.return_home(craft.orbit, world, now=sim.time))
    wait_until(lambda: not sim["body"])
    burn(rl.plan.set_periapsis(craft.orbit, 45e3, sim.time, 200))
    press(cockpit, "stage")
    cockpit.advance(20_000)
    assert "Mun and back" in rl.missions.achieved(cockpit.flight), cockpit.flight.story
    assert_it_replays(cockpit)
