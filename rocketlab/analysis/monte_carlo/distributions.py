"""How an input may vary. Anything with a `ppf`, such as a SciPy distribution, will do as well."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import Any, Protocol, runtime_checkable

import numpy as np

from rocketlab.errors import BadInput
from rocketlab.kernels.jit import Array
from rocketlab.models.description import Description, NonNegative


@runtime_checkable
class Distribution(Protocol):
    def ppf(self, parts: Array, /) -> Array:
        """The value below which each of these parts of all draws lies."""


class Normal(Description):
    """With `low` or `high`, values beyond them are never drawn."""

    mean: float
    sd: NonNegative
    low: float | None = None
    high: float | None = None

    def __init__(self, mean: float, sd: float, **limits: float) -> None:
        super().__init__(mean=mean, sd=sd, **limits)

    def ppf(self, parts: Array) -> Array:
        if not self.sd:
            return np.full_like(parts, self.mean)
        bell = NormalDist(self.mean, self.sd)
        below = 0.0 if self.low is None else bell.cdf(self.low)
        within = (1.0 if self.high is None else bell.cdf(self.high)) - below
        if not within > 1e-9:
            raise BadInput(f"{self!r} has nothing between its low and its high.")
        return np.array(list(map(bell.inv_cdf, np.clip(below + within * parts, 1e-16, 1 - 1e-16))))


class Uniform(Description):
    low: float
    high: float

    def __init__(self, low: float, high: float) -> None:
        super().__init__(low=low, high=high)

    def ppf(self, parts: Array) -> Array:
        return self.low + (self.high - self.low) * parts


def draw(name: str, distribution: object, count: int, seed: int) -> list[Any]:
    """Each input has a stream of its own: more flights, or more inputs, leave the others' draws alone."""
    parts = np.random.default_rng([seed, *name.encode()]).random(count)
    if isinstance(distribution, Distribution):
        return np.asarray(distribution.ppf(parts)).tolist()
    if isinstance(distribution, Sequence) and distribution and not isinstance(distribution, str):
        return [distribution[int(part * len(distribution))] for part in parts]
    raise BadInput(
        f"{name} must vary as a Normal, a Uniform or a list of choices, not {distribution!r:.60}."
    )
