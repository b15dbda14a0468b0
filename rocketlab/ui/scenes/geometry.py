"""Vectors and rotations for the 3D views. In a scene y is up, as three.js has it."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from rocketlab.kernels.jit import Array

NORTH_UP = np.array([(1.0, 0, 0), (0, 0, 1), (0, -1, 0)])  # from axes with z up to a scene's


def vector(now: Mapping[str, float], pattern: str) -> Array:
    """Three channels, such as "v{}_m_s" for the velocity."""
    return np.array([now[pattern.format(axis)] for axis in "xyz"])


def unit(way: Array) -> Array:
    return way / np.linalg.norm(way)


def floats(values: ArrayLike) -> tuple[float, ...]:
    """As a widget's trait takes them."""
    return tuple(np.asarray(values, float).tolist())


def quaternion(matrix: Array) -> tuple[float, ...]:
    """The (x, y, z, w) of a rotation matrix."""
    from scipy.spatial.transform import Rotation  # slow to import

    return floats(Rotation.from_matrix(matrix).as_quat())


def about_z(angle: float) -> Array:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)])


def facing(up: Array, forward: Array) -> Array:
    """The rotation that puts `up` along a scene's y, and `forward` as near to its x as can be."""
    up = unit(up)
    level = forward - (forward @ up) * up
    if np.linalg.norm(level) < 1e-9 * (1 + np.linalg.norm(forward)):
        level = np.cross((0.0, 1e-6, 1.0), up)
    level = unit(level)
    return np.array([level, up, np.cross(level, up)])


def camera_axes(back: Array) -> Array:
    """Right, up and back, for an upright camera that lies this way from its target."""
    back = unit(back)
    right = unit(np.cross((0.0, 1.0, 1e-9), back))
    return np.array([right, np.cross(back, right), back])
