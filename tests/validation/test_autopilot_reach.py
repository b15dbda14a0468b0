import re

import pytest

import rocketlab as rl
from tests.conftest import REPOSITORY
from tests.validation import payloads, random_stacks
from tests.validation.best_steering import spare_delta_v

PAGE = REPOSITORY / "docs/rocketeer/launchers.md"


def test_a_random_stack_arrives_unless_no_steering_would_get_it_there():
    missed = random_stacks.misses()
    assert len(missed) <= 3
    for story, spare in missed.values():
        assert spare < 0
        assert "It missed its target" in story
    assert f"{300 - len(missed)} of the 300" in PAGE.read_text(encoding="utf-8")


def test_the_slow_search_does_a_little_better_than_the_autopilot():
    falcon, pilot = rl.Vehicle.preset("falcon9", payload=22e3), rl.Autopilot(inclination_deg=28.5)
    left = rl.fly(falcon, pilot, dt=0.1).summary["delta_v_left_m_s"]
    assert left < spare_delta_v(falcon, pilot) < left + 400


@pytest.mark.parametrize(("seed", "taper"), [(501, 2), (191, 1)])
def test_the_slow_search_finds_a_way_for_stacks_that_must_drop_a_stage_to_arrive(seed, taper):
    vehicle, pilot = random_stacks.stack(seed, taper)
    flight = rl.fly(vehicle, pilot, dt=0.1)
    assert random_stacks.arrives(flight)
    assert flight.summary["delta_v_left_m_s"] < spare_delta_v(vehicle, pilot)


@pytest.mark.parametrize("name", payloads.PUBLISHED)
def test_real_launchers_lift_what_the_docs_say_which_is_about_what_is_published(name):
    published = payloads.PUBLISHED[name][0]
    row = rf"\| {rl.Vehicle.preset(name).name} \| {published:,} \| ([\d,]+) \|"
    ours = float(re.search(row, PAGE.read_text(encoding="utf-8"))[1].replace(",", ""))
    assert ours == pytest.approx(published, rel=0.15)
    assert payloads.arrives(payloads.fly(name, ours))
    assert not payloads.arrives(payloads.fly(name, ours + payloads.RESOLUTION * published))


def test_ariane_5_reaches_gto_on_one_ignition_of_each_stage():
    flight = payloads.fly("ariane-5", 9000)
    orbit = flight.orbit()
    assert (orbit.periapsis, orbit.apoapsis) == pytest.approx((250e3, 35_786e3), abs=3e3)
    assert orbit.inclination_deg == pytest.approx(6, abs=0.05)
    assert [e.detail for e in flight.events if e.name == "ignition"] == ["Core", "ESC-A"]
