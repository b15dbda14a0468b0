import numpy as np
from scipy.spatial.transform import Rotation

from rocketlab.ui.scenes.geometry import about, quaternion


def test_a_quaternion_is_scipys_even_for_half_turns():
    half_turns = Rotation.from_rotvec(np.pi * np.eye(3)).as_matrix()
    for matrix in (*Rotation.random(200, 0).as_matrix(), *half_turns, np.eye(3)):
        expected = Rotation.from_matrix(matrix).as_quat()
        np.testing.assert_allclose(quaternion(matrix), expected, atol=1e-12)


def test_a_turn_about_each_axis_is_scipys():
    for axis in "xyz":
        expected = Rotation.from_euler(axis, 0.7).as_matrix()
        np.testing.assert_allclose(about(axis, 0.7), expected, atol=1e-12)
