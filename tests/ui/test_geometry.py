import numpy as np
from scipy.spatial.transform import Rotation

from rocketlab.ui.scenes.geometry import quaternion


def test_a_quaternion_is_scipys_even_for_half_turns():
    half_turns = Rotation.from_rotvec(np.pi * np.eye(3)).as_matrix()
    for matrix in (*Rotation.random(200, 0).as_matrix(), *half_turns, np.eye(3)):
        expected = Rotation.from_matrix(matrix).as_quat()
        np.testing.assert_allclose(quaternion(matrix), expected, atol=1e-12)
