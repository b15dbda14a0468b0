"""Random air, and the plugins that come with rocketlab."""

import math
from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from rocketlab.errors import BadInput
from rocketlab.flight.simulation import Simulation
from rocketlab.kernels import disturbance, noise
from rocketlab.kernels.jit import Array
from rocketlab.models.description import Description, NonNegative, Positive, number

MOST_VALUES = 50_000_000


class GBMTurbulence(Description):
    """Black–Scholes "wind": after each step, each velocity component changes by σ·speed·√dt.

    It is a noise envelope and not air. It ignores mass and drag, works in vacuum, and adds energy.
    """

    name: ClassVar[str] = "gbm-turbulence"
    version: ClassVar[str] = "1"
    sigma: Annotated[float, Field(ge=0, le=2)] = 0.05

    def start(self, sim: Simulation) -> None:
        outside = sim.outside.noise()
        outside.sigma = math.hypot(outside.sigma, self.sigma)


class SideForce(Description):
    """A force that swings east and west, added at every step as any plugin could add it."""

    name: ClassVar[str] = "side-force"
    version: ClassVar[str] = "1"
    amplitude: float = 1.0
    period: Positive = 2.0

    def before_step(self, sim: Simulation) -> None:
        sim.outside.add_force((self.amplitude * math.sin(math.tau * sim.time / self.period), 0, 0))


class Gusts(Description):
    """Gusts on top of the wind, which act through the air.

    Dryden's have a standard deviation of `intensity` (1.5 m/s unless given) in each direction, and
    last while `length_scale` of air goes by. The classic sinusoidal ones peak at it (8 m/s).
    """

    name: ClassVar[str] = "gusts"
    version: ClassVar[str] = "1"
    intensity: NonNegative | None = None
    length_scale: Positive = 150.0
    kind: Literal["dryden", "sinusoidal"] = "dryden"

    @property
    def strength(self) -> float:
        """`intensity`, or what is usual for this kind."""
        usual = 8.0 if self.kind == "sinusoidal" else 1.5
        return usual if self.intensity is None else self.intensity

    def start(self, sim: Simulation) -> None:
        outside = sim.outside.noise(needs_air=True)
        if self.kind == "sinusoidal":
            outside.sine_gust = self.strength
        else:
            outside.intensity = self.strength
            outside.length_scale = self.length_scale
            source = math.radians(sim.world.wind.at(sim.world.site.elevation).from_deg)
            outside.downwind_east, outside.downwind_north = -math.sin(source), -math.cos(source)
        disturbance.blow(outside, sim.time, 0, math.inf, sim["altitude_m"])  # the air has a past


def gbm_paths(
    start: float = 1.0,
    drift: float = 0.0,
    sigma: float = 0.2,
    dt: float = 0.01,
    steps: int = 100,
    paths: int = 1,
    seed: int = 0,
) -> Array:
    """Geometric Brownian motion: a row for each path, of `steps` + 1 values."""
    shape = int(number("paths", paths, 1)), int(number("steps", steps, 1)) + 1
    if shape[0] * shape[1] > MOST_VALUES:
        raise BadInput(f"paths × steps is over the limit of {MOST_VALUES:,}.")
    table = np.full(shape, number("start", start, 0))
    rates = number("drift", drift), number("sigma", sigma, 0), number("dt", dt, 1e-12)
    noise.fill_gbm_paths(table, *rates, int(number("seed", seed, 0, 2**53)))
    return table
