"""How fast a frame rings, and so how short its steps must be."""

from functools import lru_cache

import numpy as np

from rocketlab.kernels.frame import GRIP_TIME
from rocketlab.kernels.jit import Array
from rocketlab.models.lander import Lander


def _matrices(lander: Lander, fuel: float) -> tuple[Array, Array]:
    """Stiffness and damping for small motions, standing on the ground, scaled by the masses."""
    places = np.array([node.place for node in lander.nodes])
    springs = np.zeros((places.size, places.size))

    def add(stiffness: float, shares: dict[int, float], along: Array) -> None:
        stretch = np.zeros_like(places)
        for node, share in shares.items():
            stretch[node] = share * along
        springs[:] += stiffness * np.outer(stretch, stretch)

    for link in lander.links:
        along = (places[link.b] - places[link.a]) / lander.length(link.a, link.b)
        add(lander.stiffness * link.firmness, {link.a: -1, link.b: 1}, along)
    for a, b, c in zip(lander.spine, lander.spine[1:], lander.spine[2:], strict=False):
        part = lander.length(a, b) / (lander.length(a, b) + lander.length(b, c))
        for sideways in np.eye(3)[:2]:
            add(lander.bending_stiffness, {a: part - 1, b: 1, c: -part}, sideways)
    ground = lander.ground_stiffness * (places[:, 2] <= places[:, 2].min() + 1e-9)
    legs = np.outer(ground, (GRIP_TIME, GRIP_TIME, lander.leg_damping_time))
    dampers = lander.damping_time * springs + np.diag(legs.ravel())
    springs += np.diag(np.outer(ground, (0, 0, 1)).ravel())
    masses = np.array([node.mass for node in lander.nodes])
    masses[lander.spine[1]] -= lander.fuel - fuel
    per_mass = np.repeat(masses**-0.5, 3)
    return springs * np.outer(per_mass, per_mass), dampers * np.outer(per_mass, per_mass)


@lru_cache(maxsize=64)
def longest_stable_step(lander: Lander) -> float:
    """Symplectic Euler holds while K·dt² + 2·C·dt stays under 4, full or empty."""
    springs, dampers = _matrices(lander, 0.0)
    size = len(springs)
    # With s = 1/dt, the edge is the largest root of 4·s² − 2·C·s − K.
    companion = np.block([[dampers / 2, springs / 4], [np.eye(size), np.zeros((size, size))]])
    return float(1 / np.linalg.eigvals(companion).real.max())
