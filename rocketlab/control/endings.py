"""Hooks that end a flight once the rest of it would show nothing new."""

from dataclasses import dataclass
from typing import Unpack

from rocketlab.flight.crafts.orbital import KARMAN_LINE
from rocketlab.flight.procedure import Procedure, Steps, until
from rocketlab.flight.simulation import Simulation
from rocketlab.flight.watches import Condition


@dataclass(frozen=True)
class TimeLimit:
    """Unlike `until`, it lets a flight end sooner, as one does on reaching orbit."""

    seconds: float

    def start(self, sim: Simulation) -> None:
        sim.after(self.seconds, sim.end)


class EndWhen:
    """Ends it as a channel passes a threshold. The keywords are those of `Simulation.when`."""

    def __init__(self, channel: str, **condition: Unpack[Condition]) -> None:
        self.channel, self.condition = channel, condition

    def start(self, sim: Simulation) -> None:
        sim.when(self.channel, then=sim.end, **self.condition)


@dataclass(frozen=True)
class EndOnFallingBack:
    """Ends a flight that has been in space as it sinks to an altitude, before its long fall."""

    altitude: float

    def start(self, sim: Simulation) -> None:
        def steps() -> Steps:
            yield [until("altitude_m", above=KARMAN_LINE)]
            yield [until("altitude_m", below=self.altitude)]
            sim.end()

        Procedure(sim, steps())
