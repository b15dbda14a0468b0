import numba
import numpy as np
import pytest

import rocketlab as rl
from rocketlab.kernels import kepler, moons
from rocketlab.kernels.vectors import Vector

A, B = Vector(1.0, 2.0, 3.0), Vector(0.5, -4.0, 8.0)


def arithmetic(a, b, k):
    return a + b, a - b, k * a, a * k, a / k, 2 * a, (*a, *b)


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("k", [4.0, np.float64(4)])
def test_vectors_do_the_same_arithmetic_in_python_and_compiled(compiled, k):
    *vectors, joined = (numba.njit(arithmetic) if compiled else arithmetic)(A, B, k)
    assert all(type(vector) is Vector for vector in vectors)
    assert vectors == [
        (1.5, -2, 11),
        (0.5, 6, -5),
        (4, 8, 12),
        (4, 8, 12),
        (0.25, 0.5, 0.75),
        (2, 4, 6),
    ]
    assert joined == (1, 2, 3, 0.5, -4, 8)


def test_compiled_vectors_may_hold_whole_numbers():
    assert numba.njit(lambda a: Vector(0, 0, 1) / 2 + Vector(0, a.y, 1))(A) == (0, 2, 1.5)


def test_compiled_plain_tuples_still_join():
    assert numba.njit(lambda a, b: a + b)(tuple(A), tuple(B)) == (*A, *B)


@pytest.mark.parametrize("r", [(2.0, 0.0, 0.0), (2.0, 0, 0), np.array([2.0, 0.0, 0.0])])
def test_the_kernels_that_lessons_show_take_any_three_numbers(r):
    assert kepler.gravity(r, 8.0) == (-2, 0, 0)
    assert kepler.conic(r, (0.0, 2.0, 0.0), 8.0).eccentricity == 0
    world = rl.World(moons="Mun")
    from_earth, _ = moons.change_frame(r, r, 0.0, world.moon_table, 1, 0)
    assert from_earth == (rl.MUN.orbit_radius + 2, 0, 0)


def test_an_orbit_keeps_plain_tuples():
    assert type(rl.Orbit.circular(200e3).after(60).r) is tuple
