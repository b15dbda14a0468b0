"""A planned burn."""

import math
from typing import Self

import numpy as np

from rocketlab.kernels.jit import Array
from rocketlab.kernels.kepler import orbit_normal
from rocketlab.kernels.vectors import cross, direction, vector
from rocketlab.models.description import Description, NonNegative
from rocketlab.models.orbit import Orbit


def burn_axes(orbit: Orbit) -> Array:
    """prograde = v/|v|, normal = (r × v)/|r × v|, and radial = prograde × normal, as rows."""
    normal = orbit_normal(orbit.r, orbit.v)
    level = direction(cross(normal, orbit.r), normal)
    prograde = direction(vector(orbit.v), level)  # a craft at rest has no way of its own
    radial = cross(prograde, normal)
    return np.array([prograde, normal, radial])


class Manoeuvre(Description):
    """A manoeuvre node: so many m/s along the orbit's own axes, at a time in the flight.

    Flown, it is a burn of the same Δv in one direction, centred on that time. A long burn falls a
    little short; with `trim` it goes on until the orbit reaches as far as was planned.
    """

    time: NonNegative
    prograde: float = 0.0
    normal: float = 0.0
    radial: float = 0.0
    trim: bool = False

    @classmethod
    def from_vector(cls, orbit: Orbit, time: float, change: Array, trim: bool = False) -> Self:
        """`orbit` is the state at the burn."""
        prograde, normal, radial = (burn_axes(orbit) @ change).tolist()
        return cls(time=time, prograde=prograde, normal=normal, radial=radial, trim=trim)

    @property
    def delta_v(self) -> float:
        return math.hypot(self.prograde, self.normal, self.radial)

    def vector(self, orbit: Orbit) -> Array:
        """The change of velocity, given the state at the burn."""
        return np.array([self.prograde, self.normal, self.radial]) @ burn_axes(orbit)

    def applied_to(self, orbit: Orbit) -> Orbit:
        """The state just after an instant burn, from the state just before."""
        return orbit.kicked(self.vector(orbit))
