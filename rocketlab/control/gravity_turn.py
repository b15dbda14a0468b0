"""An ascent flown by three numbers, right or wrong."""

import math
from collections.abc import Callable
from functools import partial
from typing import Annotated

from pydantic import Field

from rocketlab.control import ascent
from rocketlab.flight.crafts.launcher import Launcher
from rocketlab.flight.crafts.orbital import KARMAN_LINE
from rocketlab.flight.simulation import Simulation
from rocketlab.kernels import ascent_model, guidance
from rocketlab.kernels.constants import G0
from rocketlab.models.description import Description, Inclination, NonNegative, Positive, number
from rocketlab.models.orbit import Orbit
from rocketlab.models.simple import tsiolkovsky

SHORT_BURN = 10.0  # s: over too soon to sag, or to be steered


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
        return _Pilot(self, ascent.launcher_of(sim, self))


def time_to_spend(craft: Launcher, delta_v: float) -> float:
    """Seconds from ignition at full throttle, going on into the stages above if need be."""
    vehicle, now = craft.vehicle, craft.makeup.stage
    mass, propellant, seconds = craft.sim["mass_kg"], craft.sim["fuel_kg"], 0.0
    for index, stage in enumerate(vehicle.stages[now:], now):
        if index > now:
            mass = vehicle.top_mass + sum(above.full_mass for above in vehicle.stages[index:])
            propellant, seconds = stage.propellant, seconds + stage.delay
        exhaust = G0 * stage.engine.isp_vacuum
        burned = min(-mass * math.expm1(-delta_v / exhaust), propellant - stage.reserve)
        seconds += burned / stage.flow + stage.engine.spool_time / 2
        delta_v -= tsiolkovsky(exhaust, mass, mass - burned)
        if delta_v < 1e-6:
            break
    return seconds


class _Pilot:
    def __init__(self, plan: GravityTurn, craft: Launcher) -> None:
        self.plan, self.craft, self.sim, self.busy = plan, craft, craft.sim, True
        inclination = ascent.reachable_inclination(plan.inclination_deg, craft.world)
        craft.model.commands.target_inclination = math.radians(inclination)
        ascent.begin_gravity_turn(
            craft, plan.kick_deg, ascent.launch_heading(inclination, craft.world)
        )
        self._waiting = self.sim.when("apoapsis_m", above=plan.apoapsis, then=self.coast)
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
        if burn > 0 and not craft.can_ignite and not craft.is_top_stage:
            craft.separate()
        if not (0 < burn < math.inf and math.isfinite(orbit.period) and craft.can_ignite):
            self.stand_down()
            return
        craft.steer("prograde")
        self._waiting = self.sim.when(
            "altitude_m",
            above=min(KARMAN_LINE, craft.world.space),
            then=lambda: craft.steer("horizontal"),
        )
        # Half of the burn comes before apoapsis, and half after.
        wait = orbit.time_to_apoapsis - time_to_spend(craft, burn / 2)
        self.sim.after(max(wait, 0.0), partial(self.light, orbit, burn))

    def light(self, coasting: Orbit, burn: float) -> None:
        craft, sim, commands = self.craft, self.sim, self.craft.model.commands
        self._waiting.cancel()
        sim.log("last burn")
        craft.steer("horizontal")
        craft.throttle(1.0)
        if time_to_spend(craft, burn) < SHORT_BURN:
            total = sim["delta_v_spent_m_s"] + burn
            self._waiting = sim.when("delta_v_spent_m_s", at_least=total, then=self.stand_down)
            return
        radius = coasting.body.radius + coasting.apoapsis
        speed = coasting.angular_momentum / radius + burn
        commands.mode = ascent_model.GUIDED
        commands.target_radius, commands.target_speed = radius, speed
        commands.tangent, commands.tangent_rate, commands.to_go = 0.0, 0.0, burn
        commands.planned_at, commands.spent_when_planned = sim.time, sim["delta_v_spent_m_s"]
        guidance.replan(sim.time, craft.state, 60, craft.model)
        energy = speed**2 / 2 - coasting.body.mu / radius
        self._waiting = sim.when("energy_j_kg", at_least=energy, then=self.stand_down)

    def stand_down(self) -> None:
        self._waiting.cancel()
        self.craft.throttle(0.0)
        self.craft.steer("prograde")
        self.busy = False
