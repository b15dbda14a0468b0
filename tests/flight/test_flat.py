import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import solve_ivp
from scipy.optimize import minimize_scalar

import rocketlab as rl

ROCKET = rl.SimpleRocket(payload=200, fuel=1000, burn_rate=20, exhaust_velocity=1000)
TEXTBOOK_AIR = rl.World(atmosphere=rl.Atmosphere.uniform(1.225))


def test_closed_forms_for_a_rock():
    assert rl.fly(rl.Rock(speed=50, pitch_deg=45)).summary["range_m"] == pytest.approx(
        254.929, abs=5e-4
    )
    assert rl.fly(rl.Rock(speed=50, pitch_deg=90), dt=1).summary["apogee_m"] == pytest.approx(
        127.465, abs=5e-4
    )


@given(
    st.floats(0.1, 300), st.floats(1, 89), st.floats(0, 200), st.floats(0.01, 50), st.floats(1, 25)
)
def test_no_result_is_quantised_to_the_step(speed, pitch_deg, height, dt, g):
    summary = rl.fly(
        rl.Rock(speed=speed, pitch_deg=pitch_deg, height=height), dt=dt, world=rl.World(gravity=g)
    ).summary
    up, across = (
        speed * math.sin(math.radians(pitch_deg)),
        speed * math.cos(math.radians(pitch_deg)),
    )
    time = (up + math.sqrt(up**2 + 2 * g * height)) / g
    assert summary["range_m"] == pytest.approx(across * time, rel=1e-6)
    assert summary["apogee_m"] == pytest.approx(height + up**2 / (2 * g), rel=1e-6)


@pytest.mark.parametrize(
    ("method", "peak"), [("tick", 152.9), ("euler", 152.9), ("symplectic", 102.9)]
)
def test_marking_apogee_does_not_disturb_a_coarse_method(method, peak):
    assert rl.fly(rl.Rock(speed=50, pitch_deg=90), method=method, dt=1).summary[
        "apogee_m"
    ] == pytest.approx(peak, abs=0.005)


def test_closed_forms_for_a_rocket():
    summary = rl.fly(ROCKET, dt=0.3).summary
    assert summary["ideal_delta_v_m_s"] == pytest.approx(1791.759, abs=5e-4)
    assert summary["burnout_time_s"] == pytest.approx(50, abs=1e-9)
    assert summary["burnout_speed_m_s"] == pytest.approx(1301.427, abs=5e-4)
    assert summary["burnout_altitude_m"] == pytest.approx(19_824.09, abs=5e-3)
    assert summary["apogee_m"] == pytest.approx(106_179.4, abs=0.05)


def test_one_second_ticks():
    flight = rl.fly(ROCKET, method="tick")
    assert flight.summary["burnout_speed_m_s"] == pytest.approx(1260.570, abs=5e-4)
    assert flight.summary["burnout_altitude_m"] == pytest.approx(18_727, abs=0.5)
    assert np.array_equal(flight["time_s"][:-1], np.arange(len(flight.rows) - 1))


def test_a_last_partial_tick_gives_partial_thrust():
    flight = rl.fly(ROCKET.but(fuel=30), method="tick")
    assert flight["fuel_kg"][:4].tolist() == [30, 10, 0, 0]
    assert flight["vertical_speed_m_s"][2] == pytest.approx(20e3 / 230 + 10e3 / 210 - 2 * rl.G0)


@pytest.mark.parametrize("method", ["tick", "rk4"])
def test_100_degrees_mirrors_80(method):
    east, west = (rl.fly(ROCKET.but(pitch_deg=pitch), method=method).summary for pitch in (80, 100))
    assert west["range_m"] == pytest.approx(-east["range_m"])
    assert east["range_m"] > 0


@pytest.mark.parametrize(("method", "liftoff"), [("tick", 9), ("rk4", (2200 - 20e3 / rl.G0) / 20)])
def test_a_heavy_rocket_burns_on_the_pad_until_it_is_light_enough(method, liftoff):
    flight = rl.fly(ROCKET.but(payload=1200, rail=0), method=method)
    assert flight.summary["liftoff_time_s"] == pytest.approx(liftoff)
    assert flight.summary["range_m"] == 0
    assert flight.story.startswith("Sat on the pad")


@pytest.mark.parametrize("method", ["tick", "rk4"])
@pytest.mark.parametrize("change", [{"payload": 3000}, {"fuel": 0}])
def test_some_never_lift(method, change):
    flight = rl.fly(ROCKET.but(**change), method=method)
    assert (flight.outcome, flight.summary["apogee_m"]) == ("did not lift off", 0)


def test_a_tilted_start_converges_only_with_a_rail():
    def peak(dt, rail):
        return rl.fly(ROCKET.but(pitch_deg=89, rail=rail), method="tick", dt=dt).summary["apogee_m"]

    assert peak(1, 0) > 2 * peak(0.01, 0)
    assert peak(0.01, 50) == pytest.approx(
        rl.fly(ROCKET.but(pitch_deg=89)).summary["apogee_m"], rel=0.002
    )


def test_a_baseball_in_air():
    def reach(pitch_deg):
        return rl.fly(rl.Rock(speed=50, pitch_deg=pitch_deg), world=TEXTBOOK_AIR).summary["range_m"]

    best = minimize_scalar(lambda pitch: -reach(pitch), bounds=(30, 50))
    assert reach(45) == pytest.approx(107.152, abs=5e-4)
    assert best.x == pytest.approx(38.56, abs=5e-3)
    assert -best.fun == pytest.approx(109.093, abs=5e-4)


def test_drag_acts_on_the_velocity_through_the_air():
    windy = TEXTBOOK_AIR.but(wind=rl.Wind.steady(10, from_deg=270))
    carried = rl.fly(rl.Rock(speed=10, pitch_deg=0, height=100), world=windy).summary
    dropped = rl.fly(rl.Rock(speed=0, height=100), world=TEXTBOOK_AIR).summary
    assert carried["flight_time_s"] == pytest.approx(dropped["flight_time_s"])
    assert carried["range_m"] == pytest.approx(10 * dropped["flight_time_s"])


def test_the_water_rocket_without_its_air_pulse():
    def peak(fill):
        return rl.fly(rl.WaterRocket(fill=fill, air_pulse=False), world=TEXTBOOK_AIR).summary[
            "apogee_m"
        ]

    assert peak(1 / 3) == pytest.approx(44.62, abs=0.005)
    assert minimize_scalar(lambda fill: -peak(fill), bounds=(0.1, 0.7)).x == pytest.approx(
        0.37, abs=0.005
    )


def test_a_choked_air_pulse_empties_as_the_closed_form_says():
    flight = rl.fly(rl.WaterRocket(fill=0), world=TEXTBOOK_AIR, until=0.01)
    rate = math.pi * 0.011**2 / 0.002 * math.sqrt(1.4 * 287.053 * 288.15) * (2 / 2.4) ** 3
    assert flight.last["bottle_pressure_pa"] + 101_325 == pytest.approx(
        601_325 * (1 + 0.2 * rate * 0.01) ** -7, rel=1e-6
    )


def test_an_overfull_bottle_stops_with_water_aboard():
    flight = rl.fly(rl.WaterRocket(fill=0.9))
    assert flight.last["water_kg"] == pytest.approx(
        2 - 0.2 * (601_325 / 101_335) ** (1 / 1.4), rel=1e-4
    )
    assert rl.fly(rl.WaterRocket(pressure=0)).outcome == "did not lift off"


def test_a_rocket_in_the_standard_atmosphere_agrees_with_scipy():
    air = rl.Atmosphere.standard()

    def rates(t, y):
        drag = 0.5 * air.at(y[0]).density * y[1] ** 2 * ROCKET.drag_area
        return y[1], (20e3 - drag) / (1200 - 20 * t) - rl.G0

    truth = solve_ivp(rates, (0, 50), (0, 0), rtol=1e-9, atol=1e-9).y[:, -1]
    burnout = rl.fly(ROCKET, world=rl.World(atmosphere=air)).event("burnout")
    assert (burnout["altitude_m"], burnout["speed_m_s"]) == pytest.approx(truth, rel=1e-6)
