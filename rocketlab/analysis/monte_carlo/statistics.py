"""Summing up a batch of flights."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rocketlab.errors import BadInput
from rocketlab.kernels.jit import Array

UNEXPLAINED = "the rest"


class Ellipse(NamedTuple):
    """Its centre, its half axes, and the compass bearing of the longer."""

    east: float
    north: float
    major: float
    minor: float
    bearing_deg: float

    def outline(self, points: int = 73) -> tuple[Array, Array]:
        turn = np.linspace(0, math.tau, points)
        rim = self.major * np.cos(turn) + 1j * self.minor * np.sin(turn)
        rim = rim * np.exp(1j * math.radians(90 - self.bearing_deg))
        return self.east + rim.real, self.north + rim.imag


def ellipse(east: Array, north: Array, part: float) -> Ellipse:
    """Shaped by the covariance, and sized by counting: landings are seldom a bell curve."""
    points = np.column_stack([east, north]).astype(float)
    points = points[np.isfinite(points).all(axis=1)]
    if len(points) < 3:
        raise BadInput("An ellipse needs at least three flights that ended somewhere.")
    centre = points.mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(points.T))
    spreads = np.sqrt(np.maximum(variances, 0.0))
    distances = np.linalg.norm((points - centre) @ axes / np.maximum(spreads, 1e-6), axis=1)
    minor, major = (np.quantile(distances, part) * spreads).tolist()
    bearing = math.degrees(math.atan2(*axes[:, 1])) % 180
    return Ellipse(float(centre[0]), float(centre[1]), major, minor, bearing)


def envelope(
    tracks: Sequence[NDArray[np.floating]], parts: Sequence[float], points: int = 120
) -> tuple[Array, Array]:
    """Quantiles of (time, value) tracks at common times. A track holds its last value once it ends."""
    if not tracks:
        raise BadInput("An envelope needs at least one flight.")
    longest = max(float(track[-1, 0]) for track in tracks)
    time = longest * np.linspace(0, 1, points) ** 2  # finer in the climb
    return time, np.quantile([np.interp(time, *track.T) for track in tracks], parts, axis=0)


def variance_shares(inputs: dict[str, Array], result: Array) -> dict[str, float]:
    """Fits the result as a sum of a cubic in each input. What is left is gusts, and inputs acting together."""
    kept = np.isfinite(result)
    drawn = {name: values[kept].astype(float) for name, values in inputs.items()}
    varying = {name: values for name, values in drawn.items() if len(values) and np.ptp(values)}
    if kept.sum() < 4 * len(varying) + 2:
        raise BadInput("There are too few flights to tell their inputs apart.")
    wanted = result[kept] - result[kept].mean()
    if not (varying and wanted.any()):
        return {UNEXPLAINED: float(wanted.any())}
    powers = np.hstack([((x - x.mean()) / x.std())[:, None] ** (1, 2, 3) for x in varying.values()])
    powers -= powers.mean(axis=0)
    effects = (powers * np.linalg.lstsq(powers, wanted)[0]).reshape(len(wanted), -1, 3).sum(axis=2)
    variances = [*effects.var(axis=0), (wanted - effects.sum(axis=1)).var()]
    shares = (np.array(variances) / sum(variances)).tolist()
    return dict(sorted(zip([*varying, UNEXPLAINED], shares, strict=True), key=lambda one: -one[1]))
