"""Hooks that end a flight once the rest of it would show nothing new."""

from dataclasses import asdict, dataclass

from rocketlab.flight.crafts.orbital import KARMAN_LINE
from rocketlab.flight.simulation import Simulation


@dataclass(frozen=True)
class TimeLimit:
    """Unlike `until`, it lets a flight end sooner, as one does on reaching orbit."""

    seconds: float

    def start(self, sim: Simulation) -> None:
        sim.after(self.seconds, sim.end)


@dataclass(frozen=True)
class EndWhen:
    """Ends it as a channel passes a threshold. The keywords are those of `Simulation.when`."""

    channel: str
    above: float | None = None
    below: float | None = None
    at_least: float | None = None
    sampled: bool = False

    def start(self, sim: Simulation) -> None:
        sim.when(**asdict(self), then=sim.end)


@dataclass(frozen=True)
class EndOnFallingBack:
    """Ends a flight that has been in space as it sinks to an altitude, before its long fall."""

    altitude: float

    def start(self, sim: Simulation) -> None:
        fall = EndWhen("altitude_m", below=self.altitude)
        sim.when("altitude_m", above=KARMAN_LINE, then=lambda: fall.start(sim))
