import cmath
import math
import sys

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import rocketlab as rl
from rocketlab.control.landing.descent import Descent

LANDER = rl.Lander()


def assert_lands(flight):
    assert flight.outcome == "landed", flight.story
    assert flight.summary["miss_m"] < 1
    assert flight.summary["landing_speed_m_s"] < 2


@settings(max_examples=12)
@given(st.floats(20, 200), st.floats(0, math.tau))
@example(20, 0)
@example(200, 4)
def test_both_controllers_on_any_hop(distance, direction):
    target = cmath.rect(distance, direction)
    tinkered, guided = (
        rl.fly(LANDER, rl.Hop(x=target.real, y=target.imag, controller=name))
        for name in ("tinkered", "guided")
    )
    for flight in (tinkered, guided):
        assert_lands(flight)
        assert flight.summary["apogee_m"] > 29.5
    assert tinkered.summary["overshoot_m"] > 0.1 * distance
    assert guided.summary["overshoot_m"] < 0.5
    assert guided.summary["fuel_used_kg"] < 0.7 * tinkered.summary["fuel_used_kg"]
    assert guided.summary["fuel_used_kg"] == pytest.approx(
        guided.event("plan")["plan_fuel_kg"], rel=0.15
    )


def test_the_tinkered_one_settles_within_30_s_and_its_base_first_moves_away():
    flight = rl.fly(LANDER, rl.Hop(x=50, height=50))
    assert flight.event("settled").time_s < 30
    assert flight["base_x_m"].min() < -1


@pytest.mark.parametrize("body", [rl.MOON, rl.MARS], ids=lambda body: body.name)
@pytest.mark.parametrize("controller", ["tinkered", "guided"])
def test_other_gravities(body, controller):
    assert_lands(rl.fly(LANDER, rl.Hop(controller=controller), world=rl.World(body=body)))


def test_the_mars_landing_of_acikmese_and_ploen():
    exhaust = 225 * rl.G0 * math.cos(math.radians(27))
    mars = Descent(
        gravity=3.7114,
        mass=1905,
        least_thrust=4972,
        most_thrust=13_258,
        exhaust_velocity=exhaust,
        position=(2000, 0, 1500),
        velocity=(100, 0, -75),
        glide_slope_deg=4,
    )
    path = mars.cheapest(30, 200)
    assert path.fuel == pytest.approx(399.3, rel=0.005)
    assert (path.thrust.min(), path.thrust.max()) == pytest.approx(
        (4972, 13_258), rel=1e-3
    )  # lossless
    assert np.all(
        path.position[:, 2] >= math.tan(math.radians(4)) * abs(path.position[:, 0]) - 1e-3
    )


@pytest.mark.parametrize(("lander", "x"), [(LANDER, 20e3), (LANDER.but(fuel=150), 100)])
def test_a_target_out_of_reach_is_a_result(lander, x):
    flight = rl.fly(lander, rl.Hop(x=x, controller="guided"))
    assert (flight.outcome, flight.summary["fuel_used_kg"]) == ("did not lift off", 0)
    assert "out of reach" in flight.story


@pytest.mark.parametrize("controller", ["tinkered", "guided"])
@pytest.mark.parametrize("when", [1, 4, 7, 11, 45])
def test_a_new_target_in_flight_or_after_landing(controller, when):
    hop = rl.Hop(controller=controller)
    sim = rl.Simulation(LANDER, hop, until=110)
    sim.advance(when)
    sim.retune(LANDER, hop.but(x=-20, y=30))
    sim.advance(200)
    assert_lands(sim.flight)
    assert (sim["x_m"], sim["y_m"]) == pytest.approx((-20, 30), abs=1)


def test_it_recovers_from_a_shove():
    flight = rl.fly(LANDER, rl.Hop(x=0, land=False), rl.Shove(at=10), until=40)
    assert flight.peak("tilt_deg") > 8
    assert flight.last["tilt_deg"] < 0.5
    assert flight.last["miss_m"] < 1


def test_a_suicide_burn_in_time_and_too_late():
    falling = LANDER.but(height=300)
    assert_lands(rl.fly(falling, rl.SuicideBurn()))
    assert rl.fly(falling, rl.SuicideBurn(altitude=70)).outcome == "broke up"


def test_a_learners_controller_flies_it_and_its_errors_are_named():
    def climb(state):
        return 1.5 * state.mass * state.gravity / state.most_thrust, 0, 0

    assert rl.fly(LANDER.but(height=1), rl.Hop(controller=climb), until=4).last[
        "altitude_m"
    ] == pytest.approx(1 + 4 * rl.G0, rel=2e-3)
    with pytest.raises(rl.FlightError, match=r"controller failed at 2\.0\d s. ZeroDivisionError"):
        rl.fly(
            LANDER, rl.Hop(controller=lambda state: climb(state) if state.time < 2.001 else 1 / 0)
        )
    with pytest.raises(rl.FlightError, match="must return 3 numbers"):
        rl.fly(LANDER, rl.Hop(controller=lambda state: 0.5))


def test_a_controller_may_choose_how_often_it_is_called():
    times = []

    def idle(state):
        times.append(state.time)
        return 0.5, 0, 0

    idle.control_period = 0.1
    rl.fly(rl.Lander(height=50), rl.Hop(controller=idle), until=0.45)
    assert times == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])
    idle.control_period = 0
    with pytest.raises(rl.BadInput, match="control_period must be from"):
        rl.fly(rl.Lander(), rl.Hop(controller=idle))


def test_without_cvxpy_the_guided_hop_says_what_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "cvxpy", None)
    with pytest.raises(rl.BadInput, match="needs the package cvxpy"):
        rl.fly(rl.Lander(), rl.Hop(x=31.5, y=0, controller="guided"))
