"""The outlines of noses and transitions."""

import math
from typing import Literal

import numpy as np

from rocketlab.kernels.jit import Array

Shape = Literal["conical", "ogive", "ellipsoid", "power", "parabolic", "haack"]
USUAL_PARAMETER = {"ogive": 1.0, "power": 0.5, "parabolic": 1.0}
CAN_CLIP = ("ellipsoid", "power", "haack")


def nose_radius(shape: Shape, parameter: float, part: Array, slenderness: float) -> Array:
    """Radius over the base's, at a part of the length. `slenderness` is length over base radius."""
    if shape == "ogive" and parameter > 1e-3:
        # An arc through tip and base: the front of a tangent ogive that is 1/parameter as long.
        length, k = max(slenderness, 1.0), parameter
        arc = math.sqrt((length**2 + 1) * (((2 - k) * length) ** 2 + k**2)) / (2 * k)
        middle = length / k
        sunk = math.sqrt(max(arc**2 - middle**2, 0.0))
        return np.sqrt(np.maximum(arc**2 - (middle - part * length) ** 2, 0.0)) - sunk
    if shape == "ellipsoid":
        return np.sqrt(part * (2 - part))
    if shape == "power":
        return np.where(part > 0, part**parameter, 0.0)
    if shape == "parabolic":
        return (2 * part - parameter * part**2) / (2 - parameter)
    if shape == "haack":
        angle = np.arccos(1 - 2 * part)
        return np.sqrt(
            np.maximum(angle - np.sin(2 * angle) / 2 + parameter * np.sin(angle) ** 3, 0) / math.pi
        )
    return part


def radii(
    shape: Shape,
    parameter: float,
    clipped: bool,
    length: float,
    fore: float,
    aft: float,
    part: Array,
) -> Array:
    """A transition is a nose's curve set out by the smaller radius; or, `clipped`, a nose less its tip."""
    if fore > aft:
        return radii(shape, parameter, clipped, length, aft, fore, 1 - part)
    if fore == aft:
        return np.full_like(part, aft)
    if clipped and fore > 0 and shape in CAN_CLIP:
        fine = np.linspace(0, 1, 400) ** 2
        cut = np.interp(fore / aft, nose_radius(shape, parameter, fine, 1.0), fine)
        return np.maximum(aft * nose_radius(shape, parameter, cut + (1 - cut) * part, 1.0), fore)
    return fore + (aft - fore) * nose_radius(shape, parameter, part, length / (aft - fore))
