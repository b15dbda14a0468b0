import math

import numpy as np
import pytest

import rocketlab as rl
from rocketlab.models.model_rocket.airframe import FinSet, Lump, Shell
from rocketlab.models.model_rocket.lift import shell_lift


def nose(shape, **rest):
    return Shell(
        **{"length": 0.5, "fore_radius": 0, "aft_radius": 0.025, "shape": shape, "density": 1000}
        | rest
    )


@pytest.mark.parametrize(
    ("shape", "part"),
    [
        ("conical", 2 / 3),
        ("ogive", 0.466),
        ("haack", 1 / 2),
        ("ellipsoid", 1 / 3),
        ("power", 1 / 2),
    ],
)
def test_where_a_nose_lifts(shape, part):
    lift = shell_lift(nose(shape))
    assert lift.slope[0] == pytest.approx(2 * math.pi * 0.025**2)
    assert lift.place[0] / 0.5 == pytest.approx(part, abs=1e-3)


def test_a_solid_cone_and_a_tube_by_their_closed_forms():
    cone = nose("conical").weight
    assert cone == pytest.approx(
        (
            1000 * math.pi * 0.025**2 * 0.5 / 3,
            0.375,
            3 / 20 * 0.025**2 + 3 / 80 * 0.25,
            0.3 * 0.025**2,
        ),
        rel=1e-3,
    )
    tube = nose("conical", fore_radius=0.025, thickness=0.005).weight
    assert tube.mass == pytest.approx(1000 * math.pi * (0.025**2 - 0.02**2) * 0.5)
    assert tube.about == pytest.approx((0.025**2 + 0.02**2) / 2)


@pytest.mark.parametrize("shape", ["conical", "ogive", "ellipsoid", "power", "parabolic", "haack"])
@pytest.mark.parametrize("clipped", [False, True])
def test_every_transition_meets_both_its_radii(shape, clipped):
    for fore, aft in ((0.01, 0.03), (0.03, 0.01)):
        radii = nose(shape, fore_radius=fore, aft_radius=aft, clipped=clipped).radius_at(
            np.linspace(0, 1, 20)
        )
        assert radii[[0, -1]] == pytest.approx((fore, aft), rel=1e-3)
        assert np.all(np.diff(radii) * (aft - fore) > 0)


def test_a_notched_fin_has_only_the_area_that_is_there():
    notched = FinSet(
        outline=[
            (0, 0),
            (0, 0.1),
            (0.04, 0.1),
            (0.04, 0.05),
            (0.06, 0.05),
            (0.06, 0.1),
            (0.1, 0.1),
            (0.1, 0),
        ],
        body_radius=0.02,
    )
    assert notched.planform.area == pytest.approx(0.009)
    assert FinSet.ellipse(0.1, 0.05, body_radius=0.02).planform.area == pytest.approx(
        math.pi * 0.05 * 0.05 / 2, rel=2e-3
    )


def test_the_centre_of_pressure_by_barrowmans_own_equations():
    root, tip, span, sweep, radius, at = 0.1, 0.04, 0.06, 0.05, 0.025, 0.9
    tube = Shell(position=0.5, length=0.5, fore_radius=radius, aft_radius=radius)
    fins = FinSet.trapezoid(root, tip, span, sweep, count=4, body_radius=radius, position=at)
    rocket = rl.Rocket(pieces=[nose("conical"), tube, fins, Lump(mass=1)])
    mid_chord = math.hypot(span, sweep + tip / 2 - root / 2)
    slope = (
        (1 + radius / (span + radius))
        * 16
        * (span / 0.05) ** 2
        / (1 + math.hypot(1, 2 * mid_chord / (root + tip)))
    )
    place = (
        at
        + sweep / 3 * (root + 2 * tip) / (root + tip)
        + (root + tip - root * tip / (root + tip)) / 6
    )
    assert rocket.cp(mach=0) == pytest.approx(
        (2 * 0.5 * 2 / 3 + slope * place) / (2 + slope), rel=1e-3
    )
    assert rocket.cp(mach=0, aoa_deg=10) < rocket.cp(mach=0) < rocket.cp(mach=0.8)


def test_drag_rises_through_the_speed_of_sound_and_with_roughness():
    rocket = rl.sample("kestrel")
    assert rocket.cd(0.5) < rocket.cd(1.1) > rocket.cd(3)
    assert (
        rocket.but(pieces=[piece.but(roughness=500e-6) for piece in rocket.pieces]).cd()
        > 1.2 * rocket.cd()
    )
    assert rocket.but(classic=["drag"]).cd(0.9) == pytest.approx(0.75)


def test_a_drag_table_may_be_unsorted_and_repeat_itself():
    table = rl.DragTable(power_off=[(1, 0.7), (0, 0.3), (0, 0.5)])
    assert rl.sample("sparrow").but(drag=table).cd(0.5) == pytest.approx(0.55)
