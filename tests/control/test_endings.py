import pytest

import rocketlab as rl
from rocketlab.control.endings import EndOnFallingBack, EndWhen, TimeLimit


def test_a_time_limit_cuts_a_long_flight_and_leaves_a_short_one():
    rock = rl.Rock(speed=50, pitch_deg=90)
    assert rl.fly(rock, TimeLimit(3)).last["time_s"] == pytest.approx(3)
    assert rl.fly(rock, TimeLimit(60)).summary == rl.fly(rock).summary


def test_a_flight_ends_as_a_channel_passes_its_threshold():
    rock = rl.Rock(speed=50, pitch_deg=90)
    assert rl.fly(rock, EndWhen("altitude_m", above=40)).last["altitude_m"] == pytest.approx(40)
    assert rl.fly(rock, EndWhen("speed_m_s", below=20)).last["speed_m_s"] == pytest.approx(20)


def test_only_a_flight_that_has_been_in_space_ends_on_falling_back():
    high, low = (
        rl.fly(rl.Rock(speed=speed, pitch_deg=90), EndOnFallingBack(70e3), dt=1)
        for speed in (1500, 1300)
    )
    assert high.peak("altitude_m") > 100e3 > low.peak("altitude_m") > 70e3
    assert high.last["altitude_m"] == pytest.approx(70e3)
    assert low.last["altitude_m"] == pytest.approx(0, abs=1e-6)
