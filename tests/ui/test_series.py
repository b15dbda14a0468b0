import numpy as np
from numpy.testing import assert_array_equal

from rocketlab.ui.charts.series import ghost_line, joined, sampled, series_lines, through

RISE, FALL = np.array([[0, 1], [2, 3]]), (np.array([4, 5]), np.array([7, 6]))


def test_joined_curves_have_a_break_after_each():
    assert_array_equal(
        joined([RISE, FALL]), [[0, 1, np.nan, 4, 5, np.nan], [2, 3, np.nan, 7, 6, np.nan]]
    )
    assert joined([]).shape == (2, 0)


def test_a_sampled_curve_keeps_its_ends():
    assert_array_equal(sampled((np.arange(11), -np.arange(11)), 3), [[0, 5, 10], [0, -5, -10]])


def test_ghosts_are_in_the_legend_only_if_there_are_some():
    assert (ghost_line([RISE]).label, ghost_line([]).label) == ("Earlier", "")


def test_series_differ_in_dashes_as_well_as_colour():
    up, down = series_lines({"Up": RISE, "Down": FALL}, lambda curve: curve)
    assert (up.label, down.label) == ("Up", "Down")
    assert up.colour != down.colour
    assert up.dash != down.dash
    assert_array_equal(down.points, FALL)


def test_a_curve_through_moments_takes_two_of_their_channels():
    moments = [{"a": 0, "b": 2, "c": 9}, {"a": 1, "b": 3, "c": 9}]
    assert_array_equal(through(moments, "a", "b"), RISE)
    assert through([], "a", "b").shape == (2, 0)
