"""Closed-loop flight to a circular orbit."""

import math
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from rocketlab.control import ascent
from rocketlab.errors import BadInput
from rocketlab.flight.crafts.launcher import Launcher
from rocketlab.flight.simulation import Simulation, fly
from rocketlab.flight.watches import Watch
from rocketlab.kernels import ascent_model, guidance
from rocketlab.kernels.constants import G0
from rocketlab.kernels.kepler import speed_at
from rocketlab.models.description import Description, Inclination, Positive

PARKING_ALTITUDE = 200e3  # a higher orbit is cheaper by way of an ellipse from here
THIN_AIR = 1500.0  # Pa: guidance may steer off the airflow below this dynamic pressure
GATE_ALTITUDE, GATE_ANGLE = 40e3, 36.0  # the kick is chosen to pass this height at this slope


class Autopilot(Description):
    """A gravity turn through the air, then explicit guidance to `altitude` and the inclination.

    By default it launches due east and chooses its own pitch kick. Engines that can are
    throttled to stay under `max_q` (Pa) and `max_g`.
    """

    altitude: Annotated[float, Field(gt=0, le=5e7)] = 200e3
    inclination_deg: Inclination | None = None
    kick_deg: Annotated[float, Field(gt=0, le=60)] | None = None
    max_q: Positive = 45e3
    max_g: Annotated[float, Field(gt=1)] = 5.0

    def start(self, sim: Simulation) -> "_Pilot":
        return _Pilot(self, ascent.launcher_of(sim, self))

    def begin(self, craft: Launcher, kick_deg: float) -> None:
        inclination = ascent.reachable_inclination(self.inclination_deg, craft.world)
        commands = craft.model.commands
        commands.max_q, commands.max_acceleration = self.max_q, self.max_g * G0
        commands.target_inclination = math.radians(inclination)
        ascent.begin_gravity_turn(craft, kick_deg, ascent.launch_heading(inclination, craft.world))


class _Rehearsal:
    """Flies only the gravity turn, as far as the gate."""

    def __init__(self, plan: Autopilot, kick_deg: float) -> None:
        self.plan, self.kick_deg = plan, kick_deg

    def start(self, sim: Simulation) -> None:
        self.plan.begin(ascent.launcher_of(sim, self), self.kick_deg)
        sim.when("altitude_m", above=GATE_ALTITUDE, then=sim.end)
        sim.when("path_angle_deg", below=0, then=sim.end, sampled=True)


def choose_kick(plan: Autopilot, craft: Launcher) -> float:
    """A gravity turn magnifies its kick many times over, so rehearse it before launch."""
    low, high, kick = 0.02, 40.0, 4.0
    for _ in range(12):
        trial = fly(craft.vehicle, _Rehearsal(plan, kick), world=craft.world, dt=craft.longest_dt)
        lean = 90.0 if trial.outcome == "broke up" else 90 - trial.last["path_angle_deg"]
        if abs(90 - lean - GATE_ANGLE) < 1.5 or trial.outcome == "did not lift off":
            break
        low, high = (low, kick) if lean > 90 - GATE_ANGLE else (kick, high)
        kick *= ((90 - GATE_ANGLE) / max(lean, 1.0)) ** 1.5  # lean grows about as kick to the ⅔
        if not low < kick < high or lean >= 90:
            kick = math.sqrt(low * high)
    return kick


class _Pilot:
    def __init__(self, plan: Autopilot, craft: Launcher) -> None:
        self.plan, self.craft, self.sim, self.busy = plan, craft, craft.sim, True
        self._cutoff: Watch | None = None
        if plan.altitude <= craft.world.space:
            raise BadInput(
                f"Autopilot: altitude is in metres, and must be above the air, at more than "
                f"{craft.world.space:,.0f}; not {plan.altitude:g}."
            )
        craft.on_spent = self.stand_down
        if craft.world.air.is_vacuum:
            plan.begin(craft, 0.0)
            self.sim.when("vertical_speed_m_s", above=ascent.KICK_SPEED, then=self.guide)
        else:
            plan.begin(craft, plan.kick_deg or choose_kick(plan, craft))
            self.sim.when("altitude_m", above=0.75 * GATE_ALTITUDE, then=self.await_thin_air)

    def await_thin_air(self) -> None:
        self.sim.when("dynamic_pressure_pa", below=THIN_AIR, then=self.guide)

    def guide(self) -> None:
        craft, sim, commands = self.craft, self.sim, self.craft.model.commands
        if not self.busy or not craft.is_powered:
            return
        body, top = craft.world.planet, craft.vehicle.stages[-1].engine
        final = body.radius + self.plan.altitude
        can_coast = (
            top.ignitions > 1 and not top.solid and self.plan.altitude > 1.1 * PARKING_ALTITUDE
        )
        insertion = body.radius + PARKING_ALTITUDE if can_coast else final
        axis = (insertion + final) / 2
        sim.log("guidance")
        commands.mode, commands.target_radius = ascent_model.GUIDED, insertion
        commands.target_speed = speed_at(insertion, axis, body.mu)
        commands.tangent, commands.to_go = 0.5, commands.target_speed - sim["horizontal_speed_m_s"]
        commands.planned_at, commands.spent_when_planned = sim.time, sim["delta_v_spent_m_s"]
        guidance.replan(sim.time, craft.state, 60, craft.model)
        self.cut_off_at(axis, self.coast if can_coast else self.stand_down)

    def cut_off_at(self, semi_major_axis: float, then: Callable[[], None]) -> None:
        """An orbit's size depends on its energy alone, so that is what stops the engines."""
        energy = -self.craft.world.planet.mu / (2 * semi_major_axis)
        self._cutoff = self.sim.when("energy_j_kg", at_least=energy, then=then)

    def coast(self) -> None:
        craft = self.craft
        craft.throttle(0.0)
        final = craft.world.planet.radius + self.plan.altitude
        burn = craft.orbit.delta_v_to_circularise
        if craft.is_burning or not ascent.burn_at_apoapsis(
            craft, burn, lambda: self.cut_off_at(final, self.stand_down)
        ):
            self.stand_down()

    def stand_down(self) -> None:
        if self._cutoff:
            self._cutoff.cancel()
        self.craft.throttle(0.0)
        self.craft.steer("prograde")
        self.busy = False
