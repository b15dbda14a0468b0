"""A model rocket's drag, part by part, as Cd·A at every Mach number.

The method is Niskanen's, "OpenRocket technical documentation" (2013), section 3.4.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from rocketlab.kernels.jit import Array
from rocketlab.models.model_rocket.airframe import FinSet, Piece, RailButton, Shell, Tubes
from rocketlab.models.model_rocket.lift import MACH, bridged, mean_chord, mean_cosine

_FAST = np.maximum(MACH, 1.0)
STAGNATION = 0.85 * np.where(
    MACH <= 1,
    1 + MACH**2 / 4 + MACH**4 / 40,
    1.84 - 0.76 / _FAST**2 + 0.166 / _FAST**4 + 0.035 / _FAST**6,
)
BASE = np.where(MACH <= 1, 0.12 + 0.13 * MACH**2, 0.25 / _FAST)
ROUND_EDGE = np.select(
    [MACH < 0.9, MACH < 1],
    [(1 - np.minimum(MACH, 0.9) ** 2) ** -0.417 - 1, 1 - 1.785 * (MACH - 0.9)],
    1.214 - 0.502 / _FAST**2 + 0.1095 / _FAST**4,
)
_SUPERSONIC = np.clip((MACH - 0.9) / 0.2, 0, 1)
SMOOTH_SKIN = (1 - _SUPERSONIC) * (1 - 0.1 * MACH**2) + _SUPERSONIC * (1 + 0.15 * MACH**2) ** -0.58
ROUGH_SKIN = (1 - _SUPERSONIC) * (1 - 0.1 * MACH**2) + _SUPERSONIC / (1 + 0.18 * MACH**2)

# The wave drag of noses three diameters long, measured in free flight (Stoney, NASA TR R-100,
# 1961) and read from Niskanen's appendix B. By shape and parameter: Mach numbers, then Cd.
_MEASURED = {
    ("ellipsoid", 0.0): (
        [1.2, 1.25, 1.3, 1.4, 1.6, 2.0, 2.4],
        [0.110, 0.128, 0.140, 0.148, 0.152, 0.159, 0.162],
    ),
    ("power", 0.25): (
        [1.2, 1.4, 1.6, 1.8, 2.2, 2.6, 3.0],
        [0.140, 0.169, 0.192, 0.206, 0.227, 0.241, 0.249],
    ),
    ("power", 0.5): (
        [0.925, 0.95, 1.0, 1.05, 1.1, 1.2, 1.7, 2.0],
        [0, 0.014, 0.050, 0.060, 0.059, 0.081, 0.085, 0.078],
    ),
    ("power", 0.75): (
        [0.8, 0.9, 1.0, 1.06, 1.2, 1.4, 2.0, 3.4],
        [0, 0.015, 0.078, 0.121, 0.110, 0.098, 0.084, 0.074],
    ),
    ("parabolic", 0.5): (
        [0.8, 0.9, 0.95, 1.0, 1.05, 1.1, 1.3, 1.8],
        [0, 0.016, 0.042, 0.100, 0.126, 0.125, 0.100, 0.088],
    ),
    ("parabolic", 0.75): (
        [0.9, 0.95, 1.0, 1.05, 1.1, 1.2, 1.4, 1.7],
        [0, 0.023, 0.073, 0.098, 0.107, 0.106, 0.089, 0.082],
    ),
    ("parabolic", 1.0): (
        [0.95, 0.975, 1.0, 1.05, 1.1, 1.2, 1.4, 1.7],
        [0, 0.016, 0.041, 0.092, 0.109, 0.119, 0.113, 0.108],
    ),
    ("haack", 0.0): (
        [0.9, 0.95, 1.0, 1.05, 1.1, 1.2, 1.4, 2.0, 3.0],
        [0, 0.010, 0.027, 0.055, 0.070, 0.081, 0.095, 0.091, 0.083],
    ),
    ("haack", 1 / 3): (
        [0.9, 0.95, 1.0, 1.05, 1.1, 1.2, 1.4, 2.0],
        [0, 0.010, 0.024, 0.066, 0.084, 0.100, 0.114, 0.113],
    ),
}


class Drag(NamedTuple):
    pressure: Array
    base: Array
    fixed: float  # what overrides give
    skins: Array  # rows of wetted area, and the least friction that its roughness allows


def _eased_in(curve: Array, start: float, at_rest: float) -> Array:
    """Below the Mach number where a curve starts, a power law runs down to its value at rest."""
    i = int(np.searchsorted(MACH, start - 1e-9))
    rise, slope = curve[i] - at_rest, (curve[i + 1] - curve[i]) / (MACH[i + 1] - MACH[i])
    if rise <= 1e-3 or slope <= 0:
        return np.where(start > MACH, min(curve[i], at_rest), curve)
    eased = at_rest + rise * np.minimum(MACH / start, 1) ** (start * slope / rise)
    return np.where(start > MACH, eased, curve)


def _cone_wave_drag(sine: float) -> Array:
    sonic = sine + (MACH - 1) * 4 / 2.4 * (1 - sine / 2)
    supersonic = 2.1 * sine**2 + 0.5 * sine / np.sqrt(np.maximum(MACH, 1.2) ** 2 - 1)
    return bridged(sonic, supersonic, 1.0, 1.3)


def nose_cd(shell: Shell) -> Array:
    """On the area by which it widens."""
    widening, k = shell.aft_radius - shell.fore_radius, shell.shape_parameter
    last_rise = shell.aft_radius - float(shell.radius_at(0.99))
    at_rest = 0.8 * last_rise**2 / (last_rise**2 + (0.01 * shell.length) ** 2)  # its base's kink
    if shell.shape in ("conical", "ogive"):
        fuller = 0.72 * (k - 0.5) ** 2 + 0.82 if shell.shape == "ogive" else 1.0
        sine = widening / math.hypot(widening, shell.length)
        return _eased_in(fuller * _cone_wave_drag(sine), 1.0, at_rest)
    curves = {
        at: _eased_in(np.interp(MACH, machs, cds), machs[0], 0.0)
        for (shape, at), (machs, cds) in _MEASURED.items()
        if shape == shell.shape
    }
    cone = _eased_in(_cone_wave_drag(1 / math.sqrt(37)), 1.0, 0.0)
    curves |= {"power": {0.0: STAGNATION, 1.0: cone}, "parabolic": {0.0: cone}}.get(shell.shape, {})
    known = sorted(curves)
    shares = [np.interp(k, known, [at == other for other in known]) for at in known]
    three_long = sum(share * curves[at] for share, at in zip(shares, known, strict=True))
    # From a flat face, at no length, through that value at three diameters.
    power = math.log(shell.length / (2 * widening) + 1, 4)
    return np.maximum(STAGNATION * (three_long / STAGNATION) ** power, at_rest)


def shell_pressure(shell: Shell) -> Array:
    change = math.pi * (shell.aft_radius**2 - shell.fore_radius**2)
    if abs(change) < 1e-12:
        return np.zeros_like(MACH)
    if change > 0:
        return change * (nose_cd(shell) if shell.length > 1e-3 else STAGNATION)
    fineness = shell.length / (2 * (shell.fore_radius - shell.aft_radius))
    return -change * BASE * np.clip((3 - fineness) / 2, 0, 1)  # a gentle boat tail keeps the flow


def fin_pressure(fins: FinSet) -> Array:
    leading = STAGNATION if fins.section == "square" else ROUND_EDGE
    trailing = BASE * {"square": 1.0, "rounded": 0.5, "airfoil": 0.0}[fins.section]
    sweep = mean_cosine(fins.planform.lead, fins.planform.y)
    return fins.count * fins.span * fins.thickness * (leading * sweep**2 + trailing)


def tube_pressure(tubes: Tubes) -> Array:
    """The rims, the loss inside the pipe, and for tube fins the crannies against the body."""
    bore = math.pi * tubes.bore**2
    # Swamee and Jain's pipe friction, at the Reynolds number of 60 m/s at sea level.
    diameter = max(2 * tubes.bore, 1e-6)
    roughness = min(tubes.roughness / (3.7 * diameter) + 5.74 / (4.1e6 * diameter) ** 0.9, 0.5)
    pipe = min(0.25 / math.log10(roughness) ** 2 * tubes.length / diameter, 1.0)
    radius, body = tubes.radius, tubes.body_radius
    rim, cranny = math.pi * radius**2 - bore, 0.0
    if tubes.are_fins:
        reach = math.sqrt((body + radius) ** 2 - radius**2)
        at_tube = math.acos(radius / (radius + body))
        cranny = reach * radius - radius**2 * at_tube - body**2 * (math.pi / 2 - at_tube)
    return tubes.count * (pipe * bore + (STAGNATION + BASE) * (0.7 * rim + cranny))


def button_pressure(button: RailButton) -> Array:
    """A stub cylinder, partly sheltered by the boundary layer (taken at 60 m/s)."""
    layer = 0.37 * max(button.position, 1e-3) ** 0.8 / 4.1e6**0.2
    felt = 1 - layer / (2 * button.height) if button.height > layer else button.height / (2 * layer)
    machs, cds = [0.2, 0.5, 0.7, 1.0, 1.6, 2.0], [1.2, 1.4, 1.5, 2.1, 1.5, 1.4]
    return button.frontal_area * np.interp(MACH * felt, machs, cds) * felt**2 * STAGNATION


def _wetted_area(piece: Piece, body_factor: float) -> float:
    if isinstance(piece, Shell):
        _, radius, _, slant = piece.slices
        return body_factor * math.tau * float(radius @ slant)
    if isinstance(piece, FinSet):
        _, chord = mean_chord(piece)
        return 2 * piece.count * piece.planform.area * (1 + 2 * piece.thickness / chord)
    if isinstance(piece, Tubes) and piece.are_fins:
        at_tube = math.acos(piece.radius / (piece.radius + piece.body_radius))
        exposed = (math.pi - at_tube) * piece.radius - (math.pi / 2 - at_tube) * piece.body_radius
        return 2 * piece.count * piece.length * exposed  # less the body that it hides
    return 0.0


def _steps(shells: Sequence[Shell]) -> tuple[float, float]:
    """The areas that face forward and aft, where one radius meets another or a body ends."""
    forward = aft = 0.0
    for chain in {shell.chain for shell in shells}:
        run = sorted((s for s in shells if s.chain == chain), key=lambda shell: shell.position)
        for before, after in itertools.pairwise([None, *run, None]):
            ahead = before.aft_radius if before else 0.0
            behind = after.fore_radius if after else 0.0
            step = math.pi * (behind**2 - ahead**2)
            owner = after if step > 0 else before
            if owner and owner.cd is None:
                forward += owner.copies * max(step, 0)
                aft += owner.copies * max(-step, 0)
    return forward, aft


def component_drag(pieces: Sequence[Piece], length: float, reference_area: float) -> Drag:
    shells = [piece for piece in pieces if isinstance(piece, Shell)]
    widest = max(max(shell.fore_radius, shell.aft_radius) for shell in shells)
    body_factor = 1 + widest / (2 * length)
    forward, aft = _steps(shells)
    pressure, fixed = forward * STAGNATION, 0.0
    wetted: dict[float, float] = defaultdict(float)
    laws: dict[type[Piece], Callable[..., Array]] = {
        Shell: shell_pressure,
        FinSet: fin_pressure,
        Tubes: tube_pressure,
        RailButton: button_pressure,
    }
    for piece in pieces:
        if piece.cd is not None:
            fixed += piece.copies * getattr(piece, "count", 1) * piece.cd * reference_area
        elif law := laws.get(type(piece)):
            pressure = pressure + piece.copies * law(piece)
            wetted[piece.roughness] += piece.copies * _wetted_area(piece, body_factor)
    skins = [(area, 0.032 * (roughness / length) ** 0.2) for roughness, area in wetted.items()]
    return Drag(pressure, aft * BASE, fixed, np.reshape(skins, (-1, 2)))
