"""Things to do to a lander, other than hopping it."""

import math

from rocketlab.control.landing.hop import Gains
from rocketlab.flight.crafts.lander.craft import LanderDynamics
from rocketlab.flight.hooks import craft_of
from rocketlab.flight.procedure import Procedure, Steps, until
from rocketlab.flight.simulation import Simulation
from rocketlab.kernels import lander_control
from rocketlab.models.description import Description, NonNegative, Positive


class Burn(Description):
    """A steady thrust in newtons, along the spine, with no control at all."""

    thrust: Positive

    def start(self, sim: Simulation) -> None:
        craft_of(sim, self, LanderDynamics, "Lander").command(self.thrust)


class Shove(Description):
    """A sideways blow on the nose, in N·s, towards a compass heading."""

    at: NonNegative = 10.0
    impulse: NonNegative = 4000.0
    heading_deg: float = 90.0

    def start(self, sim: Simulation) -> Procedure:
        return Procedure(sim, self._strike(craft_of(sim, self, LanderDynamics, "Lander")))

    def _strike(self, craft: LanderDynamics) -> Steps:
        yield [until("time_s", at_least=self.at, sampled=True)]
        heading = math.radians(self.heading_deg)
        blow = self.impulse * math.sin(heading), self.impulse * math.cos(heading), 0
        craft.shove(craft.craft.spine[-1], blow)


class SuicideBurn(Description):
    """Fall with the engine off, and light it at the last moment.

    Given an `altitude`, the engine lights there and holds `thrust` until the fall is stopped.
    Without one, it lights when `thrust` will just do, and is trimmed all the way down.
    """

    thrust: Positive = 150e3
    altitude: Positive | None = None

    def start(self, sim: Simulation) -> None:
        Procedure(sim, self._fly(sim, craft_of(sim, self, LanderDynamics, "Lander")))

    def _fly(self, sim: Simulation, craft: LanderDynamics) -> Steps:
        craft.set_gains(Gains())
        craft.touched_down.listen(craft.shut_down)
        # Falling from rest at height h, a push a stops it at the ground if lit at h·g/a.
        g = sim.world.flat_gravity
        top = sim["altitude_m"] + sim["vertical_speed_m_s"] ** 2 / (2 * g)
        yield [until("altitude_m", at_most=self.altitude or top * g * sim["mass_kg"] / self.thrust)]
        craft.thrust = self.thrust
        craft.light(lander_control.LEAN if self.altitude else lander_control.BRAKE)
        if self.altitude:
            yield [until("vertical_speed_m_s", above=0)]
            craft.shut_down()
