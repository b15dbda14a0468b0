"""An ascent flown by three numbers, with nothing to correct them."""

import math
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from rocketlab.control import ascent
from rocketlab.flight.crafts.launcher import Launcher
from rocketlab.flight.simulation import Simulation
from rocketlab.models.description import Description, Inclination, NonNegative, Positive, number
from rocketlab.models.orbit import Orbit


class GravityTurn(Description):
    """Kick over, follow the path until apoapsis is high enough, coast up to it, and burn level.

    `burn` is that last Δv: a number, a function of the coasting Orbit, or None for just enough.
    """

    kick_deg: Annotated[float, Field(ge=0, le=60)]
    apoapsis: Positive = 200e3
    burn: NonNegative | Callable[[Orbit], float] | None = None
    inclination_deg: Inclination | None = None

    def start(self, sim: Simulation) -> "_Pilot":
        return _Pilot(self, ascent.launcher_of(sim, self))


class _Pilot:
    def __init__(self, plan: GravityTurn, craft: Launcher) -> None:
        self.plan, self.craft, self.busy = plan, craft, True
        inclination = ascent.reachable_inclination(plan.inclination_deg, craft.world)
        ascent.begin_gravity_turn(
            craft, plan.kick_deg, ascent.launch_heading(inclination, craft.world)
        )
        self._cutoff = craft.sim.when("apoapsis_m", above=plan.apoapsis, then=self.coast)
        craft.on_spent = self.stand_down

    def coast(self) -> None:
        craft, burn = self.craft, self.plan.burn
        craft.throttle(0.0)
        if burn is None:
            burn = craft.orbit.delta_v_to_circularise
        elif callable(burn):
            burn = number("The burn that the function returned", burn(craft.orbit), 0)
        delta_v = burn

        def lit() -> None:
            total = craft.sim["delta_v_spent_m_s"] + delta_v
            craft.sim.when("delta_v_spent_m_s", at_least=total, then=self.stand_down)

        if not (0 < delta_v < math.inf and ascent.burn_at_apoapsis(craft, delta_v, lit)):
            self.stand_down()

    def stand_down(self) -> None:
        self._cutoff.cancel()
        self.craft.throttle(0.0)
        self.craft.steer("prograde")
        self.busy = False
