import math

import numpy as np
import pytest
from scipy.integrate import solve_ivp

import rocketlab as rl
from rocketlab.flight.crafts.launcher.report import LOSSES
from rocketlab.models.parts import ENGINES

FALCON = rl.Vehicle.preset("falcon9")
AIRLESS_AND_STILL = rl.World(body=rl.EARTH.but(rotation=0), atmosphere="vacuum")
BOOSTED = FALCON.but(
    boosters=rl.Boosters(engine="Medium solid", propellant=40e3, dry_mass=4e3, diameter=1.6)
)


class At:
    """Gives the craft one command at one time."""

    def __init__(self, time, command):
        self.time, self.command = time, command

    def start(self, sim):
        sim.when("time_s", at_least=self.time, then=lambda: self.command(sim.craft))


def names(flight):
    return [event.name for event in flight.events]


def test_a_parked_rocket_moves_at_408_m_s_and_keeps_its_longitude():
    flight = rl.fly(FALCON, At(0, lambda craft: craft.throttle(0)), until=3600, dt=0.1)
    np.testing.assert_allclose(flight["orbital_speed_m_s"], 408.28, atol=0.005)
    np.testing.assert_allclose(flight["longitude_deg"], -80.5, atol=1e-9)
    assert flight.outcome == "did not lift off"


def test_too_heavy_to_lift():
    flight = rl.fly(FALCON.but(payload=900e3))
    assert (flight.outcome, flight.summary["apogee_m"]) == ("did not lift off", 0)


def test_a_vertical_climb_agrees_with_scipy():
    engine = ENGINES["Merlin-class"].but(spool_time=0)
    flight = rl.fly(FALCON.with_stage(1, engine=engine), world=AIRLESS_AND_STILL, until=120)

    def rates(t, y):
        return y[1], 9 * 914e3 / (561_600 - 9 * 914e3 / (311 * 9.80665) * t) - 3.986004418e14 / y[
            0
        ] ** 2

    radius, speed = solve_ivp(rates, (0, 120), (6_371_000, 0), "DOP853", rtol=1e-12).y[:, -1]
    assert (flight.last["altitude_m"], flight.last["speed_m_s"]) == pytest.approx(
        (radius - 6_371_000, speed), rel=1e-7
    )


def test_thrust_runs_from_its_sea_level_to_its_vacuum_value_after_spooling_up():
    flight = rl.fly(FALCON, until=150)
    assert flight.at(0.5)["thrust_n"] == pytest.approx(0.5 * 9 * 914e3 * 282 / 311)
    assert flight.at(1.0)["thrust_n"] == pytest.approx(9 * 914e3 * 282 / 311, rel=1e-5)
    assert flight.last["thrust_n"] == pytest.approx(9 * 914e3, rel=1e-5)


@pytest.mark.parametrize(
    "vehicle", [FALCON, BOOSTED, rl.Vehicle.preset("saturn-v")], ids=lambda v: v.name
)
def test_the_vehicle_that_is_built_is_the_one_that_flies(vehicle):
    # The table leaves out the second for which the boosters push alone, while the core spools up.
    instant = vehicle.stages[0].engine.but(spool_time=0)
    vehicle = vehicle.but(fairing=None).with_stage(1, engine=instant)
    flight = rl.fly(vehicle, until=1100)
    assert flight.summary["liftoff_mass_kg"] == pytest.approx(vehicle.liftoff_mass)
    assert flight.summary["delta_v_spent_m_s"] == pytest.approx(rl.delta_v(vehicle), abs=0.5)
    assert flight.last["mass_kg"] == pytest.approx(rl.burns(vehicle)[-1].dry_mass)


@pytest.mark.parametrize(
    "vehicle", [FALCON, BOOSTED, FALCON.but(payload=40e3), rl.Vehicle.preset("trainer")]
)
@pytest.mark.parametrize("wind", ["calm", "cape"])
def test_the_ledger_closes(vehicle, wind):
    summary = rl.fly(
        vehicle, rl.Autopilot(altitude=400e3, inclination_deg=51.6), world=rl.World(wind=wind)
    ).summary
    accounted = summary["speed_gained_m_s"] + sum(summary[loss] for loss in LOSSES)
    assert summary["delta_v_spent_m_s"] == pytest.approx(accounted, abs=0.05)
    assert all(summary[loss] > 10 for loss in LOSSES)


def test_a_pitch_command_is_a_target_that_the_gimbal_works_towards():
    flight = rl.fly(FALCON, At(10, lambda craft: craft.pitch(80)), until=25)
    assert flight.at(10.5)["pitch_deg"] > 89
    assert flight.last["pitch_deg"] == pytest.approx(80, abs=0.3)
    assert flight["pitch_deg"].min() > 79
    assert 1 < flight.peak("gimbal_deg") <= 5 + 1e-9


def test_thrusters_turn_it_when_the_engine_is_off():
    flight = rl.fly(
        FALCON, rl.Autopilot(), At(520, lambda craft: craft.steer("retrograde")), until=800
    )
    _, v = flight.orbit().state()
    nose = [flight.last[f"nose_{axis}"] for axis in "xyz"]
    assert np.dot(nose, v) / np.linalg.norm(v) < -0.999


def test_with_a_locked_gimbal_an_unstable_stack_tumbles_and_a_finned_one_does_not():
    windy, locked = rl.World(wind="cape"), ENGINES["Merlin-class"].but(gimbal_deg=0)
    unstable = FALCON.with_stage(1, engine=locked)
    assert rl.fly(unstable, world=windy).outcome == "broke up"
    assert rl.fly(unstable.but(max_q_alpha=1e12), world=windy, until=100).peak("aoa_deg") > 90
    finned = rl.fly(unstable.with_stage(1, fins=rl.Fins(span=7, chord=8)), world=windy, until=60)
    assert finned.last["margin_cal"] > 0
    assert finned.last["aoa_deg"] < 3


def test_a_hard_turn_at_max_q_breaks_it():
    flight = rl.fly(FALCON, At(60, lambda craft: craft.pitch(40)))
    assert flight.outcome == "broke up"
    assert flight.last["q_alpha_pa_deg"] == pytest.approx(FALCON.max_q_alpha)


def test_a_dropped_stage_flies_on_to_the_ground():
    flight = rl.fly(FALCON, rl.Autopilot())
    staging, booster = flight.event("staging"), flight.dropped["First stage"]
    assert booster.at(0)["altitude_m"] == pytest.approx(staging["altitude_m"])
    assert booster["time_s"][0] == pytest.approx(staging.time_s)
    assert booster.last["mass_kg"] == 22_200
    assert booster.summary["apogee_m"] == pytest.approx(booster.orbit(0).apoapsis, rel=0.01)
    assert names(booster)[-1] == "impact"


def test_a_released_payload_keeps_the_orbit():
    flight = rl.fly(
        FALCON, rl.Autopilot(), At(520, lambda craft: craft.release_payload()), until=530
    )
    assert flight.at(519)["mass_kg"] - flight.last["mass_kg"] == pytest.approx(15_000)
    assert flight.dropped["Payload"].outcome == "orbit"


def test_a_solid_neither_throttles_nor_stops():
    sounding = rl.Vehicle.preset("sounding")
    meddled = rl.fly(
        sounding, At(5, lambda craft: craft.throttle(0.5)), At(9, lambda craft: craft.throttle(0))
    )
    assert meddled.outcome == "suborbital"
    assert meddled.summary["apogee_m"] == pytest.approx(rl.fly(sounding).summary["apogee_m"])


def test_the_lowest_throttle_and_the_count_of_ignitions():
    commands = [At(20, lambda craft: craft.throttle(0.1))]
    commands += [At(30 + n, lambda craft, n=n: craft.throttle(n % 2)) for n in range(8)]
    flight = rl.fly(FALCON, *commands, until=40)
    assert flight.at(25)["throttle"] == pytest.approx(0.4)
    assert names(flight).count("ignition") == 3
    assert flight.last["thrust_n"] == 0


def test_a_parachute_lands_it_at_terminal_speed_or_tears():
    hopper = rl.Vehicle.preset("sounding", parachute=rl.Parachute(drag_area=200)).with_stage(
        1, propellant=70, length=5
    )
    flight = rl.fly(hopper)
    assert flight.outcome == "landed"
    assert flight.summary["landing_speed_m_s"] == pytest.approx(
        math.sqrt(2 * 560 * 9.8 / (1.225 * 200)), rel=0.01
    )
    torn = rl.fly(hopper.but(parachute=rl.Parachute(drag_area=200, max_q=100)))
    assert (torn.outcome, "parachute torn" in names(torn)) == ("crashed", True)


def test_straight_up_falls_back_or_escapes_and_never_orbits():
    assert rl.fly(FALCON).outcome == "suborbital"
    assert rl.fly(FALCON.but(payload=0)).outcome == "escape"


def test_a_finned_stage_diving_into_thick_air_is_followed_at_any_step():
    fine, coarse = (
        rl.fly(rl.Vehicle.preset("sounding"), rl.Autopilot(), dt=dt).summary for dt in (0.005, 0.1)
    )
    assert coarse["landing_speed_m_s"] == pytest.approx(fine["landing_speed_m_s"], rel=0.01)
