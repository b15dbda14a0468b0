import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import quad

import rocketlab as rl
from rocketlab.models.model_rocket.motor import impulse_class

TRIANGLE = rl.Motor(samples=[(0.5, 20), (2, 0)], propellant_mass=0.01, total_mass=0.03)


@pytest.mark.parametrize(
    ("samples", "impulse"),
    [
        ([(0, 10), (1, 10)], 10),
        ([(0, 0), (0.5, 10), (0.5, 20), (1, 0)], 7.5),
        ([(0.5, 20), (2, 0)], 20),
    ],
)
def test_total_impulse(samples, impulse):
    assert rl.Motor(samples=samples).total_impulse == impulse


def test_metrics():
    assert TRIANGLE.burn_time == pytest.approx(1.9)
    assert (TRIANGLE.peak_thrust, TRIANGLE.isp) == pytest.approx((20, 2000 / rl.G0))
    weaker = TRIANGLE.but(nozzle_efficiency=0.9, combustion_efficiency=0.8, friction_efficiency=0.5)
    assert weaker.total_impulse == pytest.approx(20 * 0.36)


@given(st.floats(0, 2.5))
def test_propellant_leaves_with_impulse_or_classically_with_time(time):
    delivered = quad(TRIANGLE.thrust, 0, time, points=[0.5, 2])[0] if time > 1e-9 else 0
    assert TRIANGLE.mass(time) == pytest.approx(0.03 - 0.01 * delivered / 20, abs=1e-9)
    assert TRIANGLE.mass(time, linear=True) == pytest.approx(0.03 - 0.01 * min(time / 2, 1))


def test_a_motor_that_is_all_propellant_ends_at_exactly_nothing():
    assert TRIANGLE.but(total_mass=0.01).mass(5) == 0


def test_states():
    states = [TRIANGLE.state(time, ignition_delay=1) for time in (-1, 0.5, 2, 3.5)]
    assert states == ["idle", "ignited", "burning", "coast"]


@pytest.mark.parametrize(
    ("impulse", "letter"),
    [(0.5, "¼A"), (1.25, "½A"), (1.26, "A"), (2.5, "A"), (2.51, "B"), (40_960, "O"), (50_000, "P")],
)
def test_classes(impulse, letter):
    assert impulse_class(impulse) == letter


@pytest.mark.parametrize(
    "change",
    [
        {"samples": [(0, 0), (1, 0)]},
        {"samples": [(1, -5)]},
        {"samples": [(1, math.nan)]},
        {"total_mass": 0.001},
        {"nozzle_efficiency": 0},
    ],
)
def test_nonsense_is_refused(change):
    with pytest.raises(rl.BadInput):
        TRIANGLE.but(**change)
