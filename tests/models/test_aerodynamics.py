"""Drag and normal forces against theory and published measurements."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import solve_ivp
from scipy.interpolate import interpn

import rocketlab as rl
from rocketlab.kernels.rocket_air import OVER_OPENROCKET, air_loads
from rocketlab.models.model_rocket.aerodynamics import Coefficients
from rocketlab.models.model_rocket.airframe import FinSet, Lump, Shell
from rocketlab.models.model_rocket.lift import MACH
from rocketlab.models.model_rocket.shell_drag import shell_pressure

SPARROW = rl.sample("sparrow")
SHAPES = ["conical", "ogive", "ellipsoid", "power", "parabolic", "haack"]


def nose(shape, fineness, parameter=None):
    return Shell(length=2 * fineness, fore_radius=0, aft_radius=1, shape=shape, parameter=parameter)


def cd(shell, mach):
    area = math.pi * abs(shell.aft_radius**2 - shell.fore_radius**2)
    return np.interp(mach, MACH, shell_pressure(shell)) / area


def cone(half_angle):
    return nose("conical", 0.5 / math.tan(half_angle))


def taylor_maccoll(mach, shock):
    """The half angle and the pressure coefficient of the cone that makes a shock of this angle."""
    across = (mach * math.sin(shock)) ** 2
    speed = (1 + 5 / mach**2) ** -0.5  # over the greatest that the air can reach
    start = speed * math.cos(shock), -speed * math.sin(shock) * (5 + across) / (6 * across)

    def rates(angle, y):
        out, round_ = y
        sound = 0.2 * (1 - out**2 - round_**2)
        turning = round_**2 * out - sound * (2 * out + round_ / math.tan(angle))
        return round_, turning / (sound - round_**2)

    def surface(angle, y):
        return y[1]

    surface.terminal = True
    path = solve_ivp(rates, (shock, 1e-3), start, events=surface, rtol=1e-9, atol=1e-12)
    squeezed = ((1 - path.y[0, -1] ** 2) / (1 - math.hypot(*start) ** 2)) ** 3.5
    return path.t[-1], ((7 * across - 1) / 6 * squeezed - 1) / (0.7 * mach**2)


def linear_theory(shell, mach):
    """Kármán and Moore's line of sources, for a shell that follows a long, sharp nose and tube."""
    beta, r0 = math.sqrt(mach**2 - 1), shell.fore_radius
    own = np.linspace(0, 1, 121)
    x, r = shell.length * own, shell.radius_at(own)
    if r0:
        ahead = np.linspace(-200 * r0, 0, 101)[:-1]
        x, r = np.append(ahead, x), np.append(np.minimum(r0, (ahead + 200 * r0) / 50), r)
    starts, slopes = (x - beta * r)[:-1], np.diff(r) / np.diff(x)
    reach = np.maximum((x[1:, None] - starts) / (beta * r[1:, None]), 1)
    along, outward = -np.arccosh(reach), beta * np.sqrt(reach**2 - 1)
    strengths = np.linalg.solve(outward - slopes[:, None] * along, slopes)
    u, v = 1 + along @ strengths, outward @ strengths
    pressure = ((1 + 0.2 * mach**2 * (1 - u**2 - v**2)) ** 3.5 - 1) / (0.7 * mach**2)
    rings = np.diff(r**2)[-120:]
    return pressure[-120:] @ rings / abs(rings.sum())


@pytest.mark.parametrize("mach", [1.3, 1.5, 2, 3, 5])
@pytest.mark.parametrize("shock_deg", [0.2, 1.5, 5])
def test_cones_against_exact_conical_flow(mach, shock_deg):
    half_angle, exact = taylor_maccoll(mach, math.asin(1 / mach) + math.radians(shock_deg))
    assert cd(cone(half_angle), mach) == pytest.approx(exact, rel=0.05)


@pytest.mark.parametrize(
    ("half_angle", "machs", "measured"),
    [
        (30, [1.6, 2, 2.5, 3.2, 5], [0.76, 0.65, 0.59, 0.58, 0.55]),
        (20, [0.6, 0.7, 0.8, 0.9, 1.3], [0.05, 0.08, 0.15, 0.25, 0.44]),
        (20, [1.7, 2, 3, 4.2], [0.37, 0.32, 0.30, 0.27]),
        (10, [1.3, 1.5, 3.1, 4.3], [0.16, 0.13, 0.09, 0.09]),
    ],
)
def test_cones_against_the_measurements_that_niskanen_plots(half_angle, machs, measured):
    assert cd(cone(math.radians(half_angle)), machs) == pytest.approx(measured, abs=0.08)


@pytest.mark.parametrize("fineness", [3, 4, 5, 7.5, 10])
@pytest.mark.parametrize("parameter", [0.5, 1], ids=["secant", "tangent"])
@pytest.mark.parametrize("mach", [1.3, 1.5])
def test_ogives_against_linear_theory(fineness, parameter, mach):
    ogive = nose("ogive", fineness, parameter)
    assert cd(ogive, mach) == pytest.approx(linear_theory(ogive, mach), rel=0.11)


def test_an_ogive_has_the_outline_of_the_parabola_whose_drag_it_takes():
    parts = np.linspace(0, 1, 50)
    ogive, parabola = (nose(shape, 3, 1).radius_at(parts) for shape in ("ogive", "parabolic"))
    assert abs(ogive - parabola).max() < 0.007


@pytest.mark.parametrize("fineness", [5, 8])
def test_a_long_von_karman_nose_nears_slender_body_theory(fineness):
    assert cd(nose("haack", fineness), 1.4) == pytest.approx(1 / fineness**2, rel=0.16)


@pytest.mark.parametrize(
    ("shape", "parameter", "machs", "measured"),
    [
        ("power", 0.5, [0.925, 0.95], [0, 0.014]),
        ("power", 0.75, [0.8, 0.9], [0, 0.015]),
        ("parabolic", 0.5, [0.8, 0.9, 0.95], [0, 0.016, 0.042]),
        ("parabolic", 0.75, [0.9, 0.95], [0, 0.023]),
        ("parabolic", 1, [0.95, 0.975], [0, 0.016]),
        ("haack", 0, [0.9, 0.95], [0, 0.010]),
        ("haack", 1 / 3, [0.9, 0.95], [0, 0.010]),
    ],
)
def test_the_rise_below_mach_1_against_stoneys_flights(shape, parameter, machs, measured):
    assert cd(nose(shape, 3, parameter), machs) == pytest.approx(measured, abs=0.016)


@pytest.mark.parametrize(
    ("fore", "aft", "length"), [(0.5, 1, 4), (0.8, 1, 3), (1, 0.8, 2), (1, 0.6, 4), (1, 0.9, 2)]
)
@pytest.mark.parametrize("mach", [1.3, 2])
def test_flares_and_boat_tails_against_linear_theory(fore, aft, length, mach):
    shell = Shell(length=length, fore_radius=fore, aft_radius=aft)
    assert cd(shell, mach) == pytest.approx(linear_theory(shell, mach), rel=0.1)


def test_slow_noses_against_hoerners_measurements():
    noses = nose("ellipsoid", 1), nose("ellipsoid", 0.5), nose("conical", 0.5), nose("power", 1, 0)
    assert [cd(one, 0) for one in noses] == pytest.approx([0, 0.01, 0.4, 0.8], abs=0.01)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_becomes_a_flat_face_as_it_gets_shorter(shape):
    machs = [0.3, 0.9, 1.2, 3]
    drags = np.array([cd(nose(shape, f), machs) for f in (1e-7, 0.005, 0.2, 0.5, 1, 2, 3, 5, 10)])
    assert drags[1] == pytest.approx(drags[0], rel=0.07)
    assert np.all(np.diff(drags[1:], axis=0) <= 1e-9)
    assert drags[2, 0] > 0.2


@given(
    st.sampled_from(SHAPES),
    st.floats(0, 1),
    st.floats(1e-4, 40),
    st.floats(0, 0.999),
    st.booleans(),
)
def test_any_nose_or_flare_has_a_smooth_drag_under_a_flat_faces(shape, k, length, fore, clipped):
    shell = Shell(
        length=length, fore_radius=fore, aft_radius=1, shape=shape, parameter=k, clipped=clipped
    )
    drag = cd(shell, MACH)
    assert np.all((drag >= 0) & (drag <= cd(nose("conical", 0), MACH) + 1e-9))
    assert abs(np.diff(drag)).max() < 0.05


def test_the_stubby_traps(reference_data):
    haack, ellipsoid = (
        rl.fly(rl.load(reference_data / f"wild/traps/stubby_{shape}_nose.ork"))
        for shape in ("haack", "ellipsoid")
    )
    assert haack.summary["apogee_m"] < ellipsoid.summary["apogee_m"]
    assert "OpenRocket may predict" in haack.story


def test_a_supersonic_ogive_is_told_how_far_it_is_from_having_no_wave_drag():
    kestrel = rl.sample("kestrel")
    fast = kestrel.but(thrust_factor=6)
    flight = rl.fly(fast)
    told = float(flight.story.split("an apogee about ")[1].split("%")[0]) / 100
    theirs = [
        (mach, fast.cd(mach, 500) - over / (math.pi * fast.diameter**2 / 4))
        for mach, over in zip(MACH, fast.built()[1].by_mach[:, OVER_OPENROCKET], strict=True)
    ]
    ours = [(mach, fast.cd(mach, 500)) for mach in MACH]
    high, low = (rl.fly(fast.but(drag=rl.DragTable(power_off=rows))) for rows in (theirs, ours))
    assert flight.summary["max_mach"] > 2
    assert told == pytest.approx(high.summary["apogee_m"] / low.summary["apogee_m"] - 1, abs=0.006)
    assert "higher" in flight.story
    assert "OpenRocket" not in rl.fly(kestrel).story + low.story


def finned(*sets):
    """The Sparrow, with these (count, rotation) sets of its own fins."""
    [fins] = SPARROW.fins
    new = [fins.but(count=count, rotation_deg=rotation) for count, rotation in sets]
    return SPARROW.but(pieces=[*(piece for piece in SPARROW.pieces if piece is not fins), *new])


@pytest.mark.parametrize("sets", [[(1, 0)], [(2, 0)], [(2, 33.3)], [(1, 10), (1, 190)]])
def test_fins_in_one_plane_are_no_help_in_the_other(sets):
    rocket = finned(*sets)
    assert rocket.cp() == pytest.approx(finned().cp())
    flight = rl.fly(rocket, world=rl.World())
    assert flight.summary["margin_cal"] < -5
    assert flight.summary["tumbled"]
    assert "least stable plane" in flight.story


@pytest.mark.parametrize(
    ("sets", "count"), [([(1, 5), (1, 125), (1, 245)], 3), ([(2, 0), (2, 90)], 4)]
)
def test_single_fins_that_are_evenly_spaced_are_a_full_set(sets, count):
    assert finned(*sets).cp() == pytest.approx(finned((count, 0)).cp())
    assert "uneven" not in rl.fly(finned(*sets)).story


def test_a_v_tail_by_the_sum_over_its_fins():
    (_, nose_slope, nose_place), (_, four, place) = finned((4, 0)).normal_forces()
    weakest = four / 2 * 2 * math.sin(math.radians(30)) ** 2
    expected = (nose_slope * nose_place + weakest * place) / (nose_slope + weakest)
    assert finned((1, 20), (1, 80)).cp() == pytest.approx(expected)


def test_fins_on_pods_turn_with_them():
    [fins] = SPARROW.fins
    rest = [piece for piece in SPARROW.pieces if piece is not fins] + [fins.but(count=2)]
    crossed, parallel = (
        SPARROW.but(pieces=[*rest, fins.but(count=1, copies=2, angle_deg=angle)])
        for angle in (90, 0)
    )
    assert crossed.cp() == pytest.approx(finned((4, 0)).cp())
    assert parallel.cp() == pytest.approx(finned().cp())


def normal_force_and_moment(rocket, degrees):
    """Over the dynamic pressure, and about the nose tip."""
    air, angle = rl.Atmosphere.standard().at(0), math.radians(degrees)
    flow = 30 * math.sin(angle), 0.0, 30 * math.cos(angle)
    force, torque = air_loads(flow, (0.0, 0.0, 0.0), 0.0, air, False, rocket.built()[1])
    return np.array([-force[0], torque[1]]) / (0.5 * air.density * 30**2)


CONE = Shell(length=0.3, fore_radius=0, aft_radius=0.05)
TUBE = Shell(position=0.3, length=0.7, fore_radius=0.05, aft_radius=0.05)


@pytest.mark.parametrize("degrees", [45, 60, 75, 90, 105, 120, 135])
def test_a_body_at_high_angles_against_jorgensens_crossflow_theory(degrees):
    base, side, acute = math.pi * 0.05**2, 0.085, math.radians(min(degrees, 180 - degrees))
    slender = base * math.sin(2 * acute) * math.cos(acute / 2)
    crossflow = 0.68 * 1.2 * side * math.sin(acute) ** 2
    moment = slender * (0.2 if degrees <= 90 else 0.8) + crossflow * (0.003 + 0.0455) / side
    ours = normal_force_and_moment(rl.Rocket(pieces=[CONE, TUBE, Lump(mass=1)]), degrees)
    assert ours == pytest.approx([slender + crossflow, moment], rel=0.15)


def test_side_on_the_fins_are_plates_and_no_angle_has_a_jump():
    fins = FinSet.trapezoid(0.1, 0.1, 0.15, 0, count=4, body_radius=0.05, position=0.9)
    bare, whole = (rl.Rocket(pieces=[CONE, TUBE, Lump(mass=1), *more]) for more in ([], [fins]))
    force, moment = normal_force_and_moment(whole, 90) - normal_force_and_moment(bare, 90)
    assert 1.17 < force / (2 * 0.015) < 2  # between a lone stubby plate and an endless one
    assert moment / force == pytest.approx(0.95)
    sweep = np.array([normal_force_and_moment(whole, degrees) for degrees in range(181)])
    assert abs(np.diff(sweep, axis=0)).max() < 0.03 * sweep.max()


def test_all_six_coefficients_are_interpolated_and_act_about_the_nose_tip():
    dice, grid = np.random.default_rng(0), ((0, 0.5, 1.2), (0, 5, 30, 180))
    table, air = dice.normal(size=(3, 4, 6)), rl.Atmosphere.standard().at(0)
    rows = [(grid[0][i], grid[1][j], *table[i, j]) for i, j in np.ndindex(3, 4)]
    rocket = SPARROW.but(drag=Coefficients(rows=rows))
    for mach, angle in dice.uniform((0.1, 1), (1.2, 179), (10, 2)):
        speed, turn = mach * air.sound_speed, math.radians(angle)
        velocity = (-speed * math.sin(turn), 0.0, speed * math.cos(turn))
        loads = air_loads(velocity, (0.0, 0.0, 0.0), 0.0, air, False, rocket.built()[1])
        unit = air.density * speed**2 * math.pi * rocket.diameter**2 / 8
        axial, normal, side, roll, pitch, yaw = unit * interpn(grid, table, [mach, angle])[0]
        assert loads[0] == pytest.approx((normal, side, -axial))
        assert loads[1] == pytest.approx(rocket.diameter * np.array([-yaw, pitch, roll]))
