"""With no dt given, a launch vehicle takes long steps under thrust, and loses nothing by them."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

import rocketlab as rl
from rocketlab.kernels.air import DENSITY, LOWEST, SPACING
from tests.validation.default_step import FINE, errors_of
from tests.validation.random_stacks import stack

FALCON, PILOT = rl.Vehicle.preset("falcon9"), rl.Autopilot()
CAPE = rl.World(wind=rl.Wind.cape())
ENDING = {"periapsis_m": 3.0, "apoapsis_m": 3.0, "fuel_kg": 0.5, "time_s": 0.03}


def steps_of(flight):
    return np.diff(flight["time_s"])


@pytest.mark.parametrize(
    ("vehicle", "pilot", "world"),
    [
        (FALCON, PILOT, None),
        (FALCON, rl.Autopilot(max_q=28e3, max_g=3), CAPE),
        (FALCON, rl.GravityTurn(kick_deg=3.5), None),
        (*stack(3), CAPE),
    ],
    ids=["usual", "throttled", "open loop", "random"],
)
def test_it_is_nearer_a_very_fine_step_than_steps_of_dt_are(vehicle, pilot, world):
    long, short, fine = (rl.fly(vehicle, pilot, world=world, dt=dt) for dt in (None, 0.02, FINE))
    ours, theirs = errors_of(long, fine), errors_of(short, fine)
    assert len(long.rows) < len(short.rows) / 3
    assert ours.pop("Periapsis, m") < 5 and ours.pop("Apoapsis, m") < 5
    assert [name for name in ours if ours[name] > theirs[name]] == []


def with_no_step(vehicle, pilot, world):
    """A fixed step's error is in proportion to it, so two flights give the limit (Richardson)."""
    coarse, fine = (rl.fly(vehicle, pilot, world=world, dt=dt).last for dt in (0.01, 0.005))
    return {channel: 2 * fine[channel] - coarse[channel] for channel in ENDING}


@pytest.mark.parametrize(
    ("preset", "payload", "world"),
    [
        ("shuttle", 20e3, None),
        ("shuttle", 20e3, CAPE),
        ("single-stage", 15e3, CAPE),
        ("single-stage", 2e3, None),
        ("single-stage", 0, CAPE),
    ],
)
def test_it_ends_where_ever_shorter_steps_would(preset, payload, world):
    vehicle = rl.Vehicle.preset(preset, payload=payload)
    last, limit = rl.fly(vehicle, PILOT, world=world).last, with_no_step(vehicle, PILOT, world)
    for channel, allowed in ENDING.items():
        assert last[channel] == pytest.approx(limit[channel], abs=allowed), channel


@pytest.mark.parametrize("dt", [None, 0.02, 0.1])
def test_guidance_corrects_at_each_whole_second_whatever_the_step(dt):
    sim, times = rl.Simulation(FALCON, PILOT, dt=dt), set()
    sim.advance(200)
    for _ in range(200):
        times.add(round(sim.craft.steering.plan.planned_at, 9))
        sim.advance(0.5)
    assert times == set(range(200, 300))


@pytest.mark.parametrize("payload", [19e3, 20e3, 21e3, 22e3, 23e3])
@pytest.mark.parametrize("altitude", [200e3, 220e3])
def test_a_feeble_last_burn_arrives_with_no_trim(payload, altitude):
    flight = rl.fly(rl.Vehicle.preset("shuttle", payload=payload), rl.Autopilot(altitude=altitude))
    assert [event.name for event in flight.events].count("ignition") == 2
    apsides = flight.last["periapsis_m"], flight.last["apoapsis_m"]
    assert apsides == pytest.approx((altitude, altitude), abs=50)


def test_a_gravity_turn_agrees_with_scipy():
    """The nose follows the path by the documented loop, over a planet with no air and no spin."""
    world = rl.World(atmosphere="vacuum", body=rl.EARTH.but(rotation=0))
    sim = rl.Simulation(FALCON, rl.GravityTurn(kick_deg=4, apoapsis=1e7), world=world)
    sim.advance(40)
    engine, count = FALCON.stages[0].engine, FALCON.stages[0].engines
    angle, mass = math.radians, sim["mass_kg"]
    start = [rl.EARTH.radius + sim["altitude_m"], sim["vertical_speed_m_s"]]
    start += [sim["horizontal_speed_m_s"], angle(sim["pitch_deg"]), -angle(sim["turn_rate_deg_s"])]

    def rates(t, state):
        radius, climb, level, pitch, spin = state
        push = count * engine.thrust / (mass - count * engine.flow * t)
        rising = push * math.sin(pitch) + level**2 / radius - rl.EARTH.mu / radius**2
        turning = 2.6 * (0.9 * math.sin(math.atan2(climb, level) - pitch) - spin)
        speeding = push * math.cos(pitch) - climb * level / radius
        return climb, rising, speeding, spin + level / radius, turning

    expected = solve_ivp(rates, (0, 100), start, "DOP853", rtol=1e-11, atol=1e-11).y[:, -1]
    sim.advance(100)
    assert steps_of(sim.flight)[-200:] == pytest.approx(0.5)
    # The gimbal's own sideways push, which these equations leave out, is worth 0.1 m/s.
    assert (sim["vertical_speed_m_s"], sim["horizontal_speed_m_s"]) == pytest.approx(
        expected[1:3], abs=0.2
    )


def test_max_q_and_peak_heating_of_a_climb_agree_with_scipy():
    world = rl.World(body=rl.EARTH.but(rotation=0))
    flight = rl.fly(FALCON, world=world, until=150)
    sim = rl.Simulation(FALCON, world=world, dt=0.02)
    sim.advance(2)
    path = solve_ivp(
        lambda t, state: sim.craft.kernel.rates(t, np.ascontiguousarray(state), sim.craft._model),
        (2, 150),
        sim.craft.state,
        t_eval=np.arange(2, 150, 0.01),
        rtol=1e-10,
        atol=1e-8,
    ).y
    table, speed = world.air.table, np.linalg.norm(path[3:6], axis=0)
    altitude = np.linalg.norm(path[:3], axis=0) - rl.EARTH.radius
    density = np.interp(altitude, LOWEST + SPACING * np.arange(len(table)), table[:, DENSITY])
    heating = 1.7415e-4 * np.sqrt(density / (FALCON.fairing.diameter / 2)) * speed**3
    assert flight.summary["max_q_pa"] == pytest.approx(max(density * speed**2 / 2), rel=2e-5)
    assert flight.peak("heat_flux_w_m2") == pytest.approx(max(heating), rel=2e-5)


@settings(max_examples=10)
@given(st.floats(2000, 14_000))
def test_no_layer_of_wind_is_too_thin_to_be_felt(height):
    heights = [0, height - 15, height, height + 15]
    world = rl.World(wind=rl.Wind.profile(heights, [0, 0, 20, 0], [270] * 4))
    long, short = (rl.fly(FALCON, world=world, dt=dt, until=85) for dt in (None, 0.02))
    assert long.peak("q_alpha_pa_deg") == pytest.approx(short.peak("q_alpha_pa_deg"), rel=0.01)


@settings(max_examples=10)
@given(st.floats(5, 20))
def test_no_spike_in_a_thrust_curve_is_too_brief_to_be_felt(time):
    curve = [(0, 1), (time - 0.05, 1), (time, 2), (time + 0.05, 1)]
    vehicle = FALCON.with_stage(1, thrust_curve=curve)
    long, short = (rl.fly(vehicle, dt=dt, until=21) for dt in (None, 0.02))
    assert long.last["speed_m_s"] == pytest.approx(short.last["speed_m_s"], abs=1e-3)
    assert long.peak("thrust_n") == pytest.approx(short.peak("thrust_n"), rel=1e-6)


@settings(max_examples=8)
@given(st.lists(st.floats(0, 3) | st.floats(0, 150), max_size=30))
def test_cuts_between_calls_change_nothing(cuts):
    sim = rl.Simulation(FALCON, PILOT, world=CAPE)
    for seconds in (*cuts, math.inf):
        sim.advance(seconds)
    assert np.array_equal(sim.flight.rows, rl.fly(FALCON, PILOT, world=CAPE).rows)


def test_its_method_and_dt_fly_it_again_and_a_dt_alone_is_a_fixed_step():
    flight = rl.fly(FALCON, PILOT, until=100)
    again = rl.fly(FALCON, PILOT, method=flight.method, dt=flight.dt, until=100)
    assert np.array_equal(flight.rows, again.rows)
    assert steps_of(rl.fly(FALCON, PILOT, dt=flight.dt, until=100)).max() < 0.02001


def test_every_whole_second_has_a_row_and_every_event_one_just_before_it():
    flight = rl.fly(FALCON, PILOT)
    times = flight["time_s"]
    assert set(range(int(times[-1]))) <= set(times.round(9))
    for event in flight.events[1:]:
        assert event.time_s - times[times < event.time_s - 1e-9][-1] < 0.02001


def test_a_sampled_watch_acts_within_a_dt():
    sim, seen = rl.Simulation(FALCON, until=60), []
    sim.when("time_s", above=30.21, then=lambda: seen.append(sim.time), sampled=True)
    sim.advance(math.inf)
    assert seen == pytest.approx([30.22])


class EveryStep:
    def after_step(self, sim):
        pass


@pytest.mark.parametrize(
    "hook",
    [
        rl.Gusts(),
        rl.GBMTurbulence(sigma=0.001),
        rl.Script("WHEN TIME > 10 THEN THROTTLE 90"),
        rl.Fault("sensor noise", sensor="altitude", at=0),
        EveryStep(),
    ],
    ids=lambda hook: type(hook).__name__,
)
def test_what_acts_at_every_step_keeps_the_fixed_step(hook):
    default, fixed = (rl.fly(FALCON, hook, dt=dt, until=20, seed=4) for dt in (None, 0.02))
    assert np.array_equal(default.rows, fixed.rows)


def test_an_entry_keeps_the_fixed_step():
    capsule = rl.Capsule.entering(speed=7800, angle_deg=2)
    assert np.array_equal(rl.fly(capsule).rows, rl.fly(capsule, dt=0.02).rows)
