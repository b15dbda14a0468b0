"""An ascent flown by three numbers, right or wrong."""

import math
from collections.abc import Callable
from functools import partial
from typing import Annotated

from pydantic import Field

from rocketlab.control.ascent import manoeuvres
from rocketlab.flight.crafts.launcher.craft import Launcher
from rocketlab.flight.simulation import Simulation
from rocketlab.models.description import Description, Inclination, NonNegative, Positive, number
from rocketlab.models.orbit import Orbit


class GravityTurn(Description):
    """Kick over, follow the path until apoapsis is high enough, coast up to it, and burn.

    `burn` is the speed to add at apoapsis: a number, a function of the coasting Orbit, or None for
    just enough to circularise. Pointed level, a burn of minutes would sink back into the air. So it
    is steered to end on the orbit that an instant one would give, and spends more Δv than it adds.
    """

    kick_deg: Annotated[float, Field(ge=0, le=60)]
    apoapsis: Positive = 200e3
    burn: NonNegative | Callable[[Orbit], float] | None = None
    inclination_deg: Inclination | None = None

    def start(self, sim: Simulation) -> "_Pilot":
        return _Pilot(self, manoeuvres.launcher_of(sim, self))


class _Pilot:
    def __init__(self, plan: GravityTurn, craft: Launcher) -> None:
        self.plan, self.craft, self.sim, self.busy = plan, craft, craft.sim, True
        inclination = manoeuvres.reachable_inclination(plan.inclination_deg, craft.world)
        craft.model.commands.target_inclination = math.radians(inclination)
        manoeuvres.begin_gravity_turn(
            craft, plan.kick_deg, manoeuvres.launch_heading(inclination, craft.world)
        )
        self._waiting = self.sim.when("sensed_apoapsis_m", above=plan.apoapsis, then=self.coast)
        craft.on_spent = self.stand_down

    def coast(self) -> None:
        craft, burn, orbit = self.craft, self.plan.burn, self.craft.orbit
        craft.throttle(0.0)
        if self.sim["vertical_speed_m_s"] <= 0 and orbit.periapsis <= craft.world.space:
            self.stand_down()  # the air comes before apoapsis does
            return
        self.sim.log("coast")
        if burn is None:
            burn = orbit.delta_v_to_circularise
        elif callable(burn):
            burn = number("The burn that the function returned", burn(orbit), 0)
        if not (
            0 < burn < math.inf
            and manoeuvres.coast_to_burn(craft, burn, partial(self.lit, orbit, burn))
        ):
            self.stand_down()

    def lit(self, coasting: Orbit, burn: float) -> None:
        craft, sim = self.craft, self.sim
        sim.log("last burn")
        if manoeuvres.time_to_spend(craft, burn) < manoeuvres.SHORT_BURN:
            total = sim["delta_v_spent_m_s"] + burn
            self._waiting = sim.when("delta_v_spent_m_s", at_least=total, then=self.stand_down)
            return
        radius = coasting.body.radius + coasting.apoapsis
        speed = coasting.angular_momentum / radius + burn
        manoeuvres.guide_to(craft, radius, speed, 0.0, burn)
        energy = speed**2 / 2 - coasting.body.mu / radius
        self._waiting = sim.when("sensed_energy_j_kg", at_least=energy, then=self.stand_down)

    def stand_down(self) -> None:
        self._waiting.cancel()
        self.craft.throttle(0.0)
        self.craft.steer("prograde")
        self.busy = False
