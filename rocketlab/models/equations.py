"""A craft made of your own equations."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from rocketlab.kernels.jit import Array
from rocketlab.models.description import Description


class Equations(Description):
    """Flies `rates(t, state)`, a plain Python function, through the same integrators.

    `start` names each number in the state and gives its first value; names end in their unit.
    If the state begins with positions and then their velocities, `dimensions` says how many of
    each, for the symplectic method. A flight ends when "altitude_m", if there is one, falls
    below zero.
    """

    rates: Callable[[float, Array], object]
    start: Annotated[dict[str, float], Field(min_length=1)]
    dimensions: Annotated[int, Field(ge=0)] = 0

    def model_post_init(self, context: object) -> None:
        if 2 * self.dimensions > len(self.start):
            raise ValueError("start needs a position and a velocity for each of the dimensions.")
