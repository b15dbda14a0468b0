import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation

import rocketlab as rl
from rocketlab.models.model_rocket.airframe import Lump

SPARROW, KESTREL, RELAY = map(rl.sample, ("sparrow", "kestrel", "relay"))
CALM = rl.World(wind="calm")


def steady(thrust, seconds, **rest):
    return rl.Motor(
        samples=[(0, thrust), (seconds, thrust)], propellant_mass=0.01, total_mass=0.02, **rest
    )


def weighing(rocket, mass):
    return rocket.but(
        pieces=[
            *(piece.but(mass=0) for piece in rocket.pieces),
            Lump(mass=mass, position=0.1, length=0.2, radius=0.01),
        ]
    )


def with_mounts(rocket, *changes):
    return rocket.but(
        mounts=[mount.but(**change) for mount, change in zip(rocket.mounts, changes, strict=True)]
    )


def times(flight, name):
    return [event.time_s for event in flight.events if event.name == name]


def test_a_vertical_flight_agrees_with_scipy():
    rocket = KESTREL.but(drag=rl.DragTable.constant(0.5), recovery=[])
    motor, air = rocket.mounts[0].motor, rl.Atmosphere.standard()

    def rates(t, y):
        mass = rocket.mass - motor.total_mass + motor.mass(t)
        drag = 0.5 * air.at(y[0]).density * y[1] * abs(y[1]) * 0.5 * math.pi * 0.033**2
        return y[1], max(
            (motor.thrust(t) - drag) / mass - 9.8062 * (1 + y[0] / 6.371e6) ** -2,
            0 if t < 0.1 else -math.inf,
        )

    top = solve_ivp(
        rates,
        (0, 30),
        (0, 0),
        events=lambda t, y: y[1] + (t < 1),
        rtol=1e-8,
        atol=1e-8,
        max_step=0.05,
    ).y_events[0][0, 0]
    assert rl.fly(rocket, world=CALM).summary["apogee_m"] == pytest.approx(top, rel=3e-4)


@settings(max_examples=15)
@given(st.floats(0, 360), st.floats(2, 8))
def test_a_stable_rocket_turns_into_the_wind_and_drifts_back_with_it(source, speed):
    flight = rl.fly(SPARROW, world=rl.World(wind=rl.Wind.steady(speed, source)))
    upwind = np.array([math.sin(math.radians(source)), math.cos(math.radians(source))])
    burnout = flight.event("burnout")
    assert np.array([burnout["x_m"], burnout["y_m"]]) @ upwind == pytest.approx(burnout["range_m"])
    assert burnout["range_m"] > 1
    assert [flight.last["vx_m_s"], flight.last["vy_m_s"]] == pytest.approx(
        -speed * upwind, abs=1e-3
    )
    assert not flight.summary["tumbled"]


def test_an_unstable_one_tumbles_and_is_flagged():
    flight = rl.fly(SPARROW.with_fin_span(0.008))
    assert flight.summary["margin_cal"] < 0
    assert flight.summary["tumbled"]
    assert flight.summary["apogee_m"] < 0.3 * rl.fly(SPARROW).summary["apogee_m"]
    assert "under 1" in flight.story


def test_under_the_classic_moment_fins_cannot_matter():
    assert not rl.fly(SPARROW.with_fin_span(0.008).but(classic=["moment"])).summary["tumbled"]


@pytest.mark.parametrize("variant", ["propellant", "cut-out", "drag", "inertia", "moment"])
def test_each_classic_variant_changes_the_flight(variant):
    assert rl.fly(SPARROW.but(classic=[variant])).summary["range_m"] != pytest.approx(
        rl.fly(SPARROW).summary["range_m"], rel=1e-4
    )


def test_the_rail_points_where_it_is_told_and_holds_the_rocket():
    leaving = rl.fly(SPARROW.but(rail=rl.Rail(length=2, pitch_deg=60, heading_deg=30))).event(
        "rail exit"
    )
    assert [leaving[name] for name in ("x_m", "y_m", "altitude_m", "pitch_deg")] == pytest.approx(
        [0.5, 0.75**0.5, 3**0.5, 60]
    )


def test_canted_fins_roll_it_until_their_strips_meet_the_air_edge_on():
    fins = KESTREL.fins[0]
    rocket = KESTREL.but(
        pieces=[piece.but(cant_deg=1) if piece is fins else piece for piece in KESTREL.pieces]
    )
    now, y = rl.fly(rocket, world=CALM).at(3), np.linspace(0, 0.075, 999)
    chord, arm = 0.13 - y, 0.033 + y
    assert now["roll_rate_deg_s"] == pytest.approx(
        now["speed_m_s"] * (chord @ arm) / (chord @ arm**2), rel=0.02
    )


def test_a_free_body_keeps_its_energy_and_its_angular_momentum_in_world_axes():
    inertia = np.array([1.0, 2.0, 2.5])
    data = rl.fly(
        rl.RigidBody(mass=1, inertia=inertia, height=5000, spin_deg_s=(5, 200, 5)), until=20
    ).data
    spin = np.radians(data[["spin_x_deg_s", "spin_y_deg_s", "roll_rate_deg_s"]].to_numpy())
    momentum = Rotation.from_quat(
        data[[f"quaternion_{part}" for part in "xyzw"]].to_numpy().copy()
    ).apply(inertia * spin)
    assert spin[:, 1].min() < -3  # about its middle axis, it flips
    assert np.abs(momentum - momentum[0]).max() < 1e-5 * np.linalg.norm(momentum[0])
    assert np.ptp(spin**2 @ inertia) < 1e-6 * (spin[0] ** 2 @ inertia)


def test_a_light_rocket_under_a_big_parachute_settles_smoothly():
    rocket = weighing(SPARROW.with_motor(steady(5, 1), ejection_delay=0), 0.04).but(
        recovery=[rl.Recovery(drag_area=0.5)]
    )
    flight = rl.fly(rocket, world=rl.World(wind="calm", gravity=rl.G0), dt=0.05)
    assert flight.summary["landing_speed_m_s"] == pytest.approx(1.265, abs=5e-4)
    assert flight["vertical_speed_m_s"].min() > -1.27
    assert "opened fast" in flight.story


def test_parachutes_add_up_and_one_set_above_apogee_opens_at_apogee():
    high = rl.Recovery(drag_area=0.25, trigger="altitude", altitude=5000, lag=1)
    two, one = (
        rl.fly(KESTREL.but(recovery=devices))
        for devices in ([high, high], [high.but(drag_area=0.5)])
    )
    assert times(two, "deployment") == pytest.approx([two.event("apogee").time_s + 1] * 2)
    assert two.summary["landing_speed_m_s"] == one.summary["landing_speed_m_s"]


def test_dual_deployment_and_a_ballistic_fall():
    main = [event for event in rl.fly(KESTREL).events if event.name == "deployment"][-1]
    assert (main.detail, main["altitude_m"]) == ("Main", 150)
    assert rl.fly(KESTREL.but(recovery=[], rail=rl.Rail(pitch_deg=80))).outcome == "crashed"


def test_triggers_are_taken_in_any_case_and_a_slip_gets_a_suggestion():
    assert rl.Recovery(drag_area=1, trigger="APOGEE").trigger == "apogee"
    with pytest.raises(rl.BadInput, match="Did you mean 'apogee'"):
        rl.Recovery(drag_area=1, trigger="apoge")


def test_a_curve_that_starts_8_s_late_gives_the_same_apogee_8_s_later():
    motor = SPARROW.mounts[0].motor
    late = motor.but(samples=[(time + 8, thrust) for time, thrust in motor.samples])
    prompt, delayed = (rl.fly(SPARROW.with_motor(one)).summary for one in (motor, late))
    assert delayed["apogee_m"] == pytest.approx(prompt["apogee_m"], rel=1e-6)
    assert delayed["time_to_apogee_s"] == pytest.approx(prompt["time_to_apogee_s"] + 8, abs=1e-4)


def test_a_stage_lit_by_the_ejection_charge():
    flight = rl.fly(with_mounts(RELAY, {}, {"motor": steady(20, 2), "ejection_delay": 3}))
    assert times(flight, "ignition") == pytest.approx([0, 5])


def test_an_upper_stage_that_dips_and_climbs_has_one_apogee_at_the_highest_point():
    rocket = with_mounts(RELAY, {"lag": 4}, {"motor": steady(20, 0.25)}).but(
        recovery=[rl.Recovery(drag_area=0.1, trigger="apogee")]
    )
    flight = rl.fly(rocket, world=CALM)
    assert (
        flight.events[[e.name for e in flight.events].index("ignition", 2)]["vertical_speed_m_s"]
        < 0
    )
    assert (
        times(flight, "apogee")
        == times(flight, "deployment")
        == [flight.summary["time_to_apogee_s"]]
    )
    assert flight.event("apogee")["altitude_m"] == flight["altitude_m"].max() > 150


def test_a_dropped_stage_comes_down_by_itself_and_mass_is_accounted_for():
    flight = rl.fly(RELAY)
    booster = flight.dropped["Booster"]
    assert booster.event("landing").time_s < flight.event("landing").time_s
    burned = sum(mount.motor.propellant_mass for mount in RELAY.mounts)
    assert flight.last["mass_kg"] + booster.last["mass_kg"] + burned == pytest.approx(RELAY.mass)


def test_a_cluster_is_so_many_motors():
    triple, single = (
        with_mounts(KESTREL, {"count": 3, "motor": steady(50, 1)}),
        with_mounts(KESTREL, {"motor": steady(150, 1).but(propellant_mass=0.03, total_mass=0.06)}),
    )
    assert rl.fly(triple).summary["apogee_m"] == pytest.approx(rl.fly(single).summary["apogee_m"])


def test_too_heavy_to_lift_is_said_promptly():
    flight = rl.fly(weighing(SPARROW.with_motor(steady(100, 2)), 20))
    assert (flight.outcome, flight.summary["flight_time_s"], flight.summary["apogee_m"]) == (
        "did not lift off",
        2,
        0,
    )


def test_a_cough_before_the_real_burn_drops_it_back_onto_the_pad():
    cough = steady(1, 1).but(samples=[(0, 3), (0.05, 3), (0.051, 0), (1, 0), (1.01, 8), (2, 8)])
    flight = rl.fly(SPARROW.with_motor(cough))
    assert times(flight, "liftoff") == pytest.approx([1], abs=0.01)
    assert flight.summary["apogee_m"] > 100


def test_a_table_of_six_coefficients_flies_like_the_shape_that_it_describes():
    rocket = KESTREL.but(drag=rl.DragTable.constant(0.5))
    slope, arm = sum(lift for _, lift, _ in rocket.normal_forces()), rocket.cp() / rocket.diameter
    rows = [
        (
            0.3,
            a,
            0.5 * math.cos(math.radians(a)),
            (cn := slope * math.sin(math.radians(a))),
            0,
            0,
            -cn * arm,
            0,
        )
        for a in range(0, 181, 5)
    ]
    tabled = rocket.but(drag=rl.Coefficients(rows=rows))
    assert tabled.cp() == pytest.approx(rocket.cp())
    ours, theirs = (rl.fly(one).event("apogee") for one in (rocket, tabled))
    assert theirs["altitude_m"] == pytest.approx(ours["altitude_m"], rel=0.005)
    assert theirs["x_m"] == pytest.approx(ours["x_m"], rel=0.1)


def test_a_flights_world_replaces_only_what_it_names():
    high = SPARROW.but(world=SPARROW.world.but(site=rl.Site(elevation=2000)))
    world = rl.fly(high, world=CALM).world
    assert (world.site.elevation, world.wind) == (2000, rl.Wind.calm())


def test_the_step_is_limited_converges_and_may_be_cut_anywhere():
    with pytest.raises(rl.BadInput, match=r"dt must be from .* to 0\.05"):
        rl.fly(SPARROW, dt=0.06)
    whole = rl.fly(RELAY)
    assert whole.summary["apogee_m"] == pytest.approx(
        rl.fly(RELAY, dt=0.001).summary["apogee_m"], rel=1e-3
    )
    sim = rl.Simulation(RELAY)
    for seconds in np.random.default_rng(0).uniform(0, 1, 600):
        sim.advance(seconds)
    assert sim.flight.rows.tobytes() == whole.rows.tobytes()


def test_a_burnout_comes_before_a_separation_that_falls_due_with_it():
    relay = rl.sample("relay")
    [booster] = [mount.motor for mount in relay.mounts if mount.stage == 1]
    timed = relay.stages[1].but(trigger="ignition", lag=booster.burnout_time)
    flight = rl.fly(relay.but(stages=(relay.stages[0], timed)))
    then = [event.name for event in flight.events if event.time_s == booster.burnout_time]
    assert then.index("burnout") < then.index("separation")
