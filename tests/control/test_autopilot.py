import math
import random
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rocketlab as rl
from rocketlab.kernels import guidance
from rocketlab.kernels.ascent_model import Leg, Plan
from rocketlab.kernels.jit import record, records
from rocketlab.models.launcher.vehicle import PRESETS
from tests.validation import random_stacks

FALCON = rl.Vehicle.preset("falcon9")
ONE_LIGHT = FALCON.with_stage(2, engine=FALCON.stages[1].engine.but(ignitions=1))


def assert_arrives(vehicle, altitude, inclination_deg, **options):
    flight = rl.fly(
        vehicle, rl.Autopilot(altitude=altitude, inclination_deg=inclination_deg), **options
    )
    orbit = flight.orbit()
    assert flight.outcome == "orbit", flight.story
    assert (orbit.periapsis, orbit.apoapsis) == pytest.approx((altitude, altitude), abs=3e3)
    assert orbit.inclination_deg == pytest.approx(inclination_deg, abs=0.2)


@pytest.mark.parametrize("name", ["falcon9", "saturn-v", "trainer"])
@pytest.mark.parametrize("altitude", [200e3, 400e3])
@pytest.mark.parametrize("inclination_deg", [28.5, 51.6])
def test_presets_reach_the_usual_orbits(name, altitude, inclination_deg):
    assert_arrives(rl.Vehicle.preset(name), altitude, inclination_deg)


@settings(max_examples=40)
@given(
    payload=st.floats(0, 12e3),
    altitude=st.floats(160e3, 2000e3),
    latitude=st.floats(-60, 60),
    tilt=st.floats(0, 1),
    wind=st.sampled_from(["calm", "cape"]),
)
def test_any_reachable_orbit_from_any_site(payload, altitude, latitude, tilt, wind):
    world = rl.World(site=rl.Site(latitude_deg=latitude), wind=wind)
    inclination = abs(latitude) + tilt * (180 - 2 * abs(latitude))
    assert_arrives(FALCON.but(payload=payload), altitude, inclination, world=world, dt=0.1)


SOLID = ("40 t solid case", "Medium solid", 1)
FIRST_STAGES = [
    ("400 t tank", "Merlin-class", 9),
    ("400 t tank", "Raptor-class", 4),
    ("1000 t tank", "Raptor-class", 9),
    ("200 t tank", "Merlin-class", 6),
    ("140 t solid case", "Large solid", 1),
]
UPPER_STAGES = [  # heaviest first
    ("110 t tank", "J-2", 1),
    ("50 t tank", "Merlin Vacuum-class", 1),
    ("20 t tank", "RL10-class", 2),
    ("5 t tank", "RL10-class", 1),
]


def stack(stages, boosted, payload):
    return rl.Vehicle(
        payload=payload,
        stages=[rl.Stage.from_parts(*parts) for parts in stages],
        fairing="Medium fairing",
        boosters=rl.Boosters.from_parts("40 t solid case", "Medium solid") if boosted else None,
    )


def capable_vehicle(seed):
    """Not by Hypothesis, whose examples vary with the modules that happen to be imported."""
    chance = random.Random(seed)
    while True:
        upper = sorted(chance.sample(UPPER_STAGES, chance.choice([1, 2])), key=UPPER_STAGES.index)
        stages = [chance.choice(FIRST_STAGES), *upper]
        vehicle = stack(stages, chance.random() < 0.5, chance.uniform(500, 15e3))
        altitude = chance.uniform(180e3, 800e3)
        lifts_off = rl.burns(vehicle)[0].thrust_to_weight_sea_level > 1.15
        if lifts_off and rl.delta_v(vehicle) > rl.delta_v_needed(altitude, 45) + 800:
            return vehicle, altitude


@pytest.mark.parametrize("seed", range(60))
def test_any_capable_vehicle(seed):
    assert_arrives(*capable_vehicle(seed), 45, dt=0.1)


def test_a_stage_that_lights_as_it_separates_keeps_its_one_ignition_through_a_coast():
    flight = rl.fly(rl.Vehicle.preset("soyuz", payload=4000), rl.Autopilot(altitude=600e3))
    names = [event.name for event in flight.events]
    assert names[names.index("coast") - 1 :][:3] == ["staging", "coast", "ignition"]
    assert flight.summary["periapsis_m"] == pytest.approx(600e3, abs=2e3)


def test_it_waits_for_its_boosters_before_it_coasts():
    assert_arrives(stack([FIRST_STAGES[1], UPPER_STAGES[3]], True, 500), 180e3, 45)


@pytest.mark.parametrize(("payload", "altitude"), [(8000, 400e3), (15e3, 600e3), (1500, 500e3)])
def test_an_engine_that_lights_once_goes_straight_to_the_orbit(payload, altitude):
    assert_arrives(ONE_LIGHT.but(payload=payload), altitude, 28.5)


ORBITAL = sorted(set(PRESETS) - {"hopper", "sounding", "single-stage"})


@pytest.mark.parametrize("name", ORBITAL)
def test_every_orbital_preset_arrives_in_a_wind_from_any_side(name):
    for side in range(0, 360, 60):
        wind = rl.Wind.steady(17 if name == "falcon9" else 15, from_deg=side + 30)
        assert_arrives(rl.Vehicle.preset(name), 200e3, 28.5, world=rl.World(wind=wind), dt=0.1)


def test_a_given_kick_means_the_same_turn_in_a_wind():
    saturn, pilot = rl.Vehicle.preset("saturn-v"), rl.Autopilot(kick_deg=1)
    worlds = [rl.World(wind=rl.Wind.steady(speed)) for speed in (0, 15)]
    calm, windy = (rl.fly(saturn, pilot, world=world, dt=0.1, until=120) for world in worlds)
    assert windy.last["pitch_deg"] == pytest.approx(calm.last["pitch_deg"], abs=1)


@pytest.mark.parametrize(("latitude", "inclination"), [(90, 90), (-90, 90), (89, 89), (80, 98)])
def test_from_a_pole(latitude, inclination):
    world = rl.World(site=rl.Site(latitude_deg=latitude), wind=rl.Wind.steady(10))
    assert_arrives(FALCON, 200e3, inclination, world=world, dt=0.1)


@pytest.mark.parametrize(("altitude", "inclination"), [(200e3, 28.5), (400e3, 51.6), (700e3, 98)])
def test_round_an_oblate_earth(altitude, inclination):
    assert_arrives(
        FALCON.but(payload=8000), altitude, inclination, world=rl.World(oblate=True), dt=0.1
    )


@pytest.mark.parametrize(
    ("vehicle", "periapsis", "apoapsis"),
    [(ONE_LIGHT, 200e3, 35_786e3), (FALCON, 207e3, 363e3), (FALCON, 600e3, 39_700e3)],
)
def test_an_ellipse(vehicle, periapsis, apoapsis):
    pilot = rl.Autopilot(altitude=periapsis, apoapsis=apoapsis)
    flight = rl.fly(vehicle.but(payload=5000), pilot, dt=0.1)
    assert flight.orbit().periapsis == pytest.approx(periapsis, abs=1e3)
    assert flight.orbit().apoapsis == pytest.approx(apoapsis, abs=1e3)
    assert "missed" not in flight.story


VANDENBERG = rl.Site(latitude_deg=34.63, longitude_deg=-120.61)


@pytest.mark.parametrize(
    ("site", "southward", "sign"),
    [(VANDENBERG, None, -1), (VANDENBERG, False, 1), (rl.Site(), None, 1), (rl.Site(), True, -1)],
)
def test_which_side_the_first_stage_falls(site, southward, sign):
    pilot = rl.Autopilot(inclination_deg=98, southward=southward)
    flight = rl.fly(FALCON.but(payload=8000), pilot, world=rl.World(site=site), dt=0.1)
    assert flight.orbit().inclination_deg == pytest.approx(98, abs=0.05)
    assert sign * (flight.dropped["First stage"].last["latitude_deg"] - site.latitude_deg) > 5


def test_a_throttle_schedule_holds_until_the_orbit():
    pilot = rl.Autopilot(throttle=[(45, 0.7), (70, 1), (300, 0.8)])
    burn = rl.Manoeuvre(time=900, prograde=100)
    flight = rl.fly(FALCON, rl.FlightPlan(pilot, burn), dt=0.1)
    settings = [flight.at(time)["throttle"] for time in (40, 50, 75, 290, 310, 900)]
    assert settings == pytest.approx([1, 0.7, 1, 1, 0.8, 1])
    assert flight.at(800)["periapsis_m"] == pytest.approx(200e3, abs=1e3)


def test_guidance_agrees_with_the_flat_planets_closed_form():
    """With steady acceleration and no gravity, tan θ runs from +k to −k, and the integrals are known."""
    a, seconds, k, radius = 20.0, 200.0, 0.6, 1e9
    speed = a * seconds * math.asinh(k) / k
    rise = a * seconds**2 / (4 * k**2) * (k * math.hypot(1, k) - math.asinh(k))
    plan = record(Plan, target_radius=radius + rise, target_speed=speed, to_go=speed, leg_count=1)
    plan.max_acceleration, plan.throttle_limit = a, 1.0
    leg = record(Leg, full_mass=1e3, empty_mass=1, core_thrust=1e6, exhaust_velocity=3e3)
    air = rl.Atmosphere.vacuum().table
    known = guidance.Guidance(plan, records(Leg, [leg]), 0.0, 0.0, air, np.zeros((3, 4)))
    start = guidance.Start(radius, 0.0, 0.0, 1e3, 0.0)
    assert guidance.survey(40, start, known)
    expected = k, -2 * k / seconds, a * seconds
    assert (plan.tangent, plan.tangent_rate, plan.to_go) == pytest.approx(expected, rel=5e-3)


def test_the_missing_delta_v_is_what_the_rocket_equation_says():
    left = rl.fly(FALCON.but(payload=22e3), rl.Autopilot(), dt=0.1).summary["delta_v_left_m_s"]
    lost = rl.delta_v(FALCON.but(payload=22e3)) - rl.delta_v(heavy := FALCON.but(payload=30e3))
    story = rl.fly(heavy, rl.Autopilot(), dt=0.1).story
    said = re.search(r"ran out of propellant about ([\d,]+) m/s of Δv short", story)
    assert float(said[1].replace(",", "")) == pytest.approx(lost - left, rel=0.25)


@pytest.mark.parametrize(
    ("stages", "words"),
    [
        (
            [FIRST_STAGES[0], ("110 t tank", "RL10-class", 1)],
            "more thrust. Stage 2 pushes with only 0.10",
        ),
        (
            [FIRST_STAGES[4], SOLID, SOLID],
            "a last stage that can be shut down",
        ),
    ],
)
def test_it_says_what_a_vehicle_lacks(stages, words):
    assert words in rl.fly(stack(stages, False, 300), rl.Autopilot(), dt=0.1).story


@pytest.mark.parametrize(
    ("seed", "taper", "words"),
    [
        (501, 2, "It dropped Stage 2 with"),
        (202, 1, "It dropped the boosters with"),
        (21, 1, "for lack of thrust"),  # it also needs guidance in thick air
        (248, 1, "for lack of thrust"),  # and this, a harder kick than its first orbit's
    ],
)
def test_it_drops_what_is_too_weak_to_carry_and_says_so(seed, taper, words):
    vehicle, pilot = random_stacks.stack(seed, taper)
    flight = rl.fly(vehicle, pilot)
    assert random_stacks.arrives(flight), flight.story
    assert words in flight.story
    assert flight.craft == vehicle


@pytest.mark.parametrize(
    ("lower", "payload", "altitude"),
    [([FIRST_STAGES[0]], 2000, 300e3), ([FIRST_STAGES[0], UPPER_STAGES[1]], 3000, 700e3)],
)
@pytest.mark.parametrize("wind", [0, 15])
def test_it_stops_the_stage_below_a_solid_so_as_not_to_overshoot(lower, payload, altitude, wind):
    world = rl.World(wind=rl.Wind.steady(wind))
    assert_arrives(stack([*lower, SOLID], False, payload), altitude, 40, world=world)


@pytest.mark.parametrize(("seed", "taper"), [(7023, 2), (8034, 1), (8098, 1)])
def test_a_climb_that_only_just_survives_in_long_steps_is_not_trusted(seed, taper):
    assert random_stacks.arrives(rl.fly(*random_stacks.stack(seed, taper)))


def test_a_stack_that_spends_its_delta_v_on_gravity_is_told_that_it_lacks_thrust():
    story = rl.fly(*random_stacks.stack(384), dt=0.1).story
    assert "It needs more thrust. Stage 2 pushes with only 0.39" in story


def test_a_near_miss_is_short_by_what_the_extra_payload_costs():
    first = rl.Stage.from_parts("110 t tank", "Merlin-class", engines=3)
    second = rl.Stage.from_parts("20 t tank", "Merlin Vacuum-class")
    full = rl.Vehicle(payload=5850, fairing="Medium fairing", stages=[first, second])
    assert_arrives(full, 200e3, 28.5)
    for payload in (6000, 6500, 7000, 8000):
        flight = rl.fly(heavy := full.but(payload=payload), rl.Autopilot())
        said = re.search(r"about (\d+) m/s of Δv short", flight.story)
        assert said, flight.story
        assert int(said[1]) == pytest.approx(rl.delta_v(full) - rl.delta_v(heavy), abs=100)
        assert flight.peak("altitude_m") < 210e3


def test_a_top_stage_that_must_sink_rises_higher_with_less_payload():
    weak = FALCON.with_stage(2, engine=rl.Stage.from_parts("20 t tank", "RL10-class").engine)
    flights = [rl.fly(weak.but(payload=kg), rl.Autopilot()) for kg in (15e3, 13.5e3, 12e3, 9e3)]
    peaks = [flight.peak("altitude_m") for flight in flights]
    assert peaks == sorted(peaks)
    assert peaks[-1] < 1.2 * peaks[0]
    assert all("pushes with only 0.09" in flight.story for flight in flights)


def test_a_vehicle_too_heavy_for_the_pad_is_told_so():
    assert (
        "On the pad it pushes with only 0.80"
        in rl.fly(FALCON.but(payload=400e3), rl.Autopilot()).story
    )


def test_a_long_wait_on_the_pad_is_in_the_story():
    first = rl.Stage.from_parts("400 t tank", "Merlin-class", engines=3)
    second = rl.Stage.from_parts("50 t tank", "Merlin Vacuum-class")
    vehicle = rl.Vehicle(payload=3000, stages=[first, second])
    story = rl.fly(vehicle, rl.Autopilot(altitude=300e3), dt=0.1).story
    excess = vehicle.liftoff_mass * (1 - rl.burns(vehicle)[0].thrust_to_weight_sea_level)
    said = re.search(r"^In orbit.* It burned on the pad for (\d+) s", story)
    assert float(said[1]) == pytest.approx(excess / first.flow, abs=3)
    assert "pad" not in rl.fly(FALCON, rl.Autopilot(), until=30).story


def test_what_is_still_rising_is_not_said_to_be_falling():
    sim = rl.Simulation(FALCON, rl.GravityTurn(kick_deg=0.5, apoapsis=900e3, burn=0), dt=0.1)
    sim.advance(400)
    top = f"towards an apoapsis of {sim['apoapsis_m'] / 1e3:,.0f} km. It will fall back"
    assert re.match(f"Rising through .* {top}", sim.flight.story)
    sim.advance(sim["sensed_time_to_apoapsis_s"] + 10)
    assert sim.flight.story.startswith("Falling back from")
    thrown = rl.Orbit(r=(7e6, 0, 0), v=(3000, 3000, 0))
    assert rl.fly(thrown, until=60).story.startswith("Rising through")


def test_a_fault_is_not_blamed_on_the_design():
    sim = rl.Simulation(FALCON, rl.Autopilot(), dt=0.1)
    sim.after(30, sim.craft.stages.engines.fail)
    sim.advance(math.inf)
    assert sim.flight.outcome in ("crashed", "broke up")
    assert "missed" not in sim.flight.story


def test_from_an_airless_moon():
    lander = rl.Vehicle(payload=2000, stages=[rl.Stage.from_parts("5 t tank", "RL10-class")])
    assert_arrives(lander, 50e3, 30, world=rl.World(body=rl.MOON))


def test_the_greatest_payload_is_near_the_advertised_and_at_the_ideal():
    def margin(payload):
        summary = rl.fly(FALCON.but(payload=payload), rl.Autopilot(), dt=0.1).summary
        return summary["periapsis_m"] - 197e3

    ideal = 25.7e3  # 13% more than the advertised 22.8 t
    assert margin(0.995 * ideal) > 0 > margin(1.005 * ideal)


@pytest.mark.parametrize("vehicle", [FALCON.but(payload=40e3), rl.Vehicle.preset("single-stage")])
def test_what_cannot_make_it_falls_back_and_burns_up(vehicle):
    flight = rl.fly(vehicle, rl.Autopilot())
    assert flight.outcome == "suborbital"
    assert flight.story.startswith("Fell back")
    assert flight.events[-1].name == "burn-up"
    fireproof = rl.fly(vehicle.but(max_skin_temperature=1e4), rl.Autopilot())
    assert fireproof.last["altitude_m"] == pytest.approx(0, abs=0.01)


def test_it_throttles_for_q_and_for_g():
    summary = rl.fly(FALCON, rl.Autopilot(max_q=25e3, max_g=3.5)).summary
    assert summary["outcome"] == "orbit"
    assert summary["max_q_pa"] < 26e3
    assert summary["max_acceleration_m_s2"] == pytest.approx(3.5 * rl.G0, rel=0.01)


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ({"inclination_deg": 10}, "from 28.5 to 151.5"),
        ({"altitude": 200}, "in metres"),
        ({"apoapsis": 35_786}, "apoapsis is in metres"),
        ({"throttle": [(9, 1), (5, 1)]}, "must rise"),
        ({"throttle": [(9, 70)]}, "less than or equal to 1"),
    ],
)
def test_an_orbit_that_cannot_be_reached_is_refused(target, words):
    with pytest.raises(rl.BadInput, match=words):
        rl.fly(FALCON, rl.Autopilot(**target))
