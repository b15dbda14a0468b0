"""Where a rocket may come down, when neither it nor the wind is quite as planned."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from rocketlab.analysis.monte_carlo import statistics
from rocketlab.analysis.monte_carlo.batch import Batch
from rocketlab.analysis.monte_carlo.distributions import Normal, draw
from rocketlab.analysis.monte_carlo.variation import Inputs
from rocketlab.control.turbulence import Gusts
from rocketlab.flight.channels import spoken
from rocketlab.flight.crafts.model_rocket.craft import FEWEST_READINGS
from rocketlab.flight.hooks import Hook
from rocketlab.flight.result import Recording, Summary
from rocketlab.flight.simulation import Simulation
from rocketlab.kernels.air import TO_EAST, TO_NORTH
from rocketlab.kernels.jit import Array
from rocketlab.models.model_rocket.rocket import Rocket
from rocketlab.models.model_rocket.systems import Rail
from rocketlab.models.wind import Wind
from rocketlab.models.world import World

ITS_OWN = World()  # which names nothing, and so leaves a rocket its own
LONGER_STEP = 0.025  # s: it moves a landing by a few centimetres
PARTS = (0.5, 0.95)
FEWEST = 10  # flights for an ellipse
SPREAD = {
    "thrust": Normal(1, 0.03),
    "mass": Normal(1, 0.02),
    "drag": Normal(1, 0.05),
    "canopy": Normal(1, 0.1, low=0.5),
    "lean_east_deg": Normal(0, 1),
    "lean_north_deg": Normal(0, 1),
    # The whole profile is scaled and turned. Scaling it to match a drawn wind at the ground
    # would multiply the winds aloft many times over on a calm morning.
    "wind": Normal(1, 0.2, low=0),
    "wind_turn_deg": Normal(0, 15),
    "wind_east_m_s": Normal(0, 1),
    "wind_north_m_s": Normal(0, 1),
}


def spread_in_words(rocket: Rocket) -> str:
    sd = {name: spread.sd for name, spread in SPREAD.items()}
    gusts = f" The design's gusts of {spoken(rocket.turbulence, 'm/s')} are flown too."
    return (
        f"From flight to flight, one standard deviation is {sd['thrust']:.0%} of thrust, "
        f"{sd['mass']:.0%} of mass, {sd['drag']:.0%} of drag, {sd['canopy']:.0%} of the "
        f"parachutes' drag and {sd['lean_east_deg']:g}° of the rail's aim. For the wind it is "
        f"{sd['wind']:.0%} of its speed and {sd['wind_turn_deg']:g}° of its direction, and a "
        f"further {spoken(sd['wind_east_m_s'], 'm/s')} each way.{gusts * bool(rocket.turbulence)}"
    )


def _leaning(rail: Rail, east_deg: float, north_deg: float) -> Rail:
    lean = cmath.rect(90 - rail.pitch_deg, math.radians(rail.heading_deg))
    tilt, heading = cmath.polar(lean + complex(north_deg, east_deg))
    return Rail(length=rail.length, pitch_deg=90 - tilt, heading_deg=math.degrees(heading))


def _blown(wind: Wind, values: dict[str, float]) -> Wind:
    table = wind.table.copy()
    flow = table[:, TO_EAST] + 1j * table[:, TO_NORTH]
    flow *= cmath.rect(values["wind"], math.radians(values["wind_turn_deg"]))
    flow += complex(values["wind_east_m_s"], values["wind_north_m_s"])
    table[:, TO_EAST], table[:, TO_NORTH] = flow.real, flow.imag
    return Wind("profile(…)", table)


@dataclass(frozen=True)
class _ToTheGround(Inputs):
    """Makes each rocket in one go, and sums up only where it ends: both save time."""

    craft: Rocket

    def varied(self, values: dict[str, Any]) -> Self:
        rocket = self.craft
        rocket = rocket.but(
            thrust_factor=rocket.thrust_factor * values["thrust"],
            mass_factor=rocket.mass_factor * values["mass"],
            drag_factor=rocket.drag_factor * values["drag"],
            rail=_leaning(rocket.rail, values["lean_east_deg"], values["lean_north_deg"]),
            recovery=[d.but(drag_area=d.drag_area * values["canopy"]) for d in rocket.recovery],
            world=rocket.world.but(wind=_blown(rocket.world.wind, values)),
        )
        return replace(self, craft=rocket)

    def summary_of(self, sim: Simulation, recording: Recording) -> Summary:
        return {
            "outcome": sim.craft.outcome(recording),
            "east_m": sim["x_m"],
            "north_m": sim["y_m"],
            "apogee_m": recording.peak("altitude_m"),
        }


@dataclass(frozen=True, eq=False, repr=False)
class Landings:
    """Of the flights that came down. `lost` counts the others: those that failed, or never left."""

    east: Array
    north: Array
    apogee: Array
    crashed: int = 0
    lost: int = 0

    def __len__(self) -> int:
        return len(self.east)

    def __repr__(self) -> str:
        return f"<{len(self):,} landings>"

    @property
    def ellipses(self) -> dict[float, statistics.Ellipse]:
        parts = PARTS if len(self) >= FEWEST else ()
        return {part: statistics.ellipse(self.east, self.north, part) for part in parts}

    @property
    def reach(self) -> float | None:
        """The distance from the pad within which 95% of them lie."""
        if len(self) < FEWEST:
            return None
        return float(np.quantile(np.hypot(self.east, self.north), PARTS[-1]))


def landings_of(rocket: Rocket, hooks: Sequence[Hook], count: int, seed: int) -> Landings:
    if not count:
        return Landings(*np.zeros((3, 0)))
    # A controller needs the usual step, and a short burn would be cut into pieces anyway.
    is_plain = not hooks and all(
        mount.motor.burnout_time > FEWEST_READINGS * LONGER_STEP for mount in rocket.mounts
    )
    options = {"dt": LONGER_STEP} if is_plain else {}
    if rocket.turbulence and not any(isinstance(hook, Gusts) for hook in hooks):
        hooks = [*hooks, Gusts(intensity=rocket.turbulence)]
    batch = Batch(rocket, *hooks, flights=count, seed=seed)
    batch.inputs = _ToTheGround(rocket.but(stored=()), tuple(hooks), ITS_OWN, options)
    batch.drawn = {name: draw(name, spread, count, seed) for name, spread in SPREAD.items()}
    if len(batch.run()) < count:  # a batch keeps what it has at Ctrl-C, and a review must be whole
        raise KeyboardInterrupt
    outcomes = batch["outcome"]
    is_down = np.isin(outcomes, ("landed", "crashed"))
    east, north, apogee = (batch[key][is_down] for key in ("east_m", "north_m", "apogee_m"))
    return Landings(east, north, apogee, int((outcomes == "crashed").sum()), count - len(east))
