"""Barrowman's normal forces, for slender rockets at small angles of attack.

Each function gives a slope per radian times an area (so, in m²) and where that force acts.
"""

import math

import numpy as np

from rocketlab.kernels.jit import Array


def body_lift(
    fore_area: float, aft_area: float, length: float, volume: float
) -> tuple[float, float]:
    """A nose or a transition: slope × area, and its moment about the fore end."""
    return 2 * (aft_area - fore_area), 2 * (length * aft_area - volume)


def fin_lift(span: float, area: float, mid_chord_sweep: float, mach: Array | float = 0.0) -> Array:
    """One fin, square to the flow, below the speed of sound (Diederich's formula)."""
    aspect = np.sqrt(1 - mach**2) * span**2 / (area * math.cos(mid_chord_sweep))
    return math.tau * span**2 / (1 + np.hypot(1, aspect))


def body_interference(span: float, body_radius: float) -> float:
    """The body speeds up the flow across its fins."""
    return 1 + body_radius / (span + body_radius)
