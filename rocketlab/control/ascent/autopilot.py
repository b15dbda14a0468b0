"""Closed-loop flight to a circular orbit."""

import math
from collections.abc import Callable
from functools import partial
from typing import Annotated

from pydantic import Field

from rocketlab.control.ascent import manoeuvres
from rocketlab.errors import BadInput
from rocketlab.flight.crafts.launcher.craft import Launcher
from rocketlab.flight.simulation import Simulation, fly
from rocketlab.flight.watches import Watch
from rocketlab.kernels import ascent_model
from rocketlab.kernels.constants import G0
from rocketlab.kernels.kepler import speed_at
from rocketlab.models.description import Description, Inclination, Positive
from rocketlab.models.launcher.performance import burns
from rocketlab.models.launcher.vehicle import Vehicle

PARKING_ALTITUDE = 200e3  # a higher orbit is cheaper by way of an ellipse from here
LOAD_MARGIN = 0.5  # of the vehicle's limit on q·α is steered for; the rest is for the wind
STEEPEST_DIVE = -0.5  # tangent of the pitch: if a plan ends steeper, coasting would be better
THIN_AIR = 1500.0  # Pa: guidance may steer off the airflow below this dynamic pressure
GATE_ALTITUDE = 40e3  # the kick is chosen to pass this height at the right slope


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
        return _Pilot(self, manoeuvres.launcher_of(sim, self))

    def begin(self, craft: Launcher, kick_deg: float) -> None:
        inclination = manoeuvres.reachable_inclination(self.inclination_deg, craft.world)
        commands = craft.model.commands
        commands.max_q, commands.max_acceleration = self.max_q, self.max_g * G0
        commands.max_q_alpha = LOAD_MARGIN * math.radians(craft.vehicle.max_q_alpha)
        commands.target_inclination = math.radians(inclination)
        manoeuvres.begin_gravity_turn(
            craft, kick_deg, manoeuvres.launch_heading(inclination, craft.world)
        )


class _Rehearsal:
    """Flies only the gravity turn, as far as the gate."""

    def __init__(self, plan: Autopilot, kick_deg: float) -> None:
        self.plan, self.kick_deg = plan, kick_deg

    def start(self, sim: Simulation) -> None:
        self.plan.begin(manoeuvres.launcher_of(sim, self), self.kick_deg)
        sim.when("altitude_m", above=GATE_ALTITUDE, then=sim.end)
        sim.when("path_angle_deg", below=0, then=sim.end, sampled=True)


def gate_angle(vehicle: Vehicle) -> float:
    """A weak second stage needs throwing high, and a quick stack must stay low to turn in time."""
    table = burns(vehicle)
    if min(burn.thrust_to_weight_vacuum for burn in table[:2]) < 0.6:
        return 58.0
    return 25.0 if sum(burn.burn_time for burn in table) < 260 and len(table) > 1 else 36.0


def choose_kick(plan: Autopilot, craft: Launcher) -> float:
    """A gravity turn magnifies its kick many times over, so rehearse it before launch."""
    gate = gate_angle(craft.vehicle)
    low, high, kick = 0.02, 40.0, 4.0
    for _ in range(12):
        trial = fly(craft.vehicle, _Rehearsal(plan, kick), world=craft.world, dt=craft.longest_dt)
        lean = 90.0 if trial.outcome == "broke up" else 90 - trial.last["path_angle_deg"]
        if abs(90 - lean - gate) < 1.5 or trial.outcome == "did not lift off":
            break
        low, high = (low, kick) if lean > 90 - gate else (kick, high)
        kick *= ((90 - gate) / max(lean, 1.0)) ** 1.5  # lean grows about as kick to the ⅔
        if not low < kick < high or lean >= 90:
            kick = math.sqrt(low * high)
    else:
        return low  # the gate is out of reach: take the most that was safe
    return kick


class _Pilot:
    def __init__(self, plan: Autopilot, craft: Launcher) -> None:
        self.plan, self.craft, self.sim, self.busy = plan, craft, craft.sim, True
        self.radius = craft.world.planet.radius + plan.altitude
        self._cutoff: Watch | None = None
        self._review: Watch | None = None
        self.on_done: Callable[[], object] = lambda: None
        if plan.altitude <= craft.world.space:
            raise BadInput(
                f"Autopilot: altitude is in metres, and must be above the air, at more than "
                f"{craft.world.space:,.0f}; not {plan.altitude:g}."
            )
        craft.on_spent = self.stand_down
        if craft.world.air.is_vacuum:
            plan.begin(craft, 0.0)
            self.sim.when("vertical_speed_m_s", above=manoeuvres.KICK_SPEED, then=self.guide)
        else:
            plan.begin(craft, plan.kick_deg or choose_kick(plan, craft))
            self.sim.when("altitude_m", above=0.75 * GATE_ALTITUDE, then=self.await_thin_air)

    def await_thin_air(self) -> None:
        self.sim.when("dynamic_pressure_pa", below=THIN_AIR, then=self.guide)

    def guide(self) -> None:
        craft, top = self.craft, self.craft.vehicle.stages[-1].engine
        if not self.busy or not craft.is_powered:
            return
        self.sim.log("guidance")
        can_coast = top.ignitions > 1 and not top.solid
        by_way_of_parking = can_coast and self.plan.altitude > 1.1 * PARKING_ALTITUDE
        insertion = (
            craft.world.planet.radius + PARKING_ALTITUDE if by_way_of_parking else self.radius
        )
        self.burn_to(insertion, 0.5, self.coast if by_way_of_parking else self.stand_down)
        self.consider_coasting()

    def burn_to(self, periapsis: float, tangent: float, then: Callable[[], None]) -> None:
        """Onto the orbit that runs from here to the target's radius."""
        axis, mu = (periapsis + self.radius) / 2, self.craft.world.planet.mu
        speed = speed_at(periapsis, axis, mu)
        to_go = speed - self.craft.orbit.angular_momentum / periapsis
        if tangent or manoeuvres.time_to_spend(self.craft, to_go) > manoeuvres.SHORT_BURN:
            manoeuvres.guide_to(self.craft, periapsis, speed, tangent, to_go)
        # An orbit's size depends on its energy alone, so that is what stops the engines.
        self._cutoff = self.sim.when("sensed_energy_j_kg", at_least=-mu / (2 * axis), then=then)

    def consider_coasting(self) -> None:
        """A very strong vehicle gains its speed before its height, and would have to dive."""
        craft, commands = self.craft, self.craft.model.commands
        if not (
            self.busy and craft.is_powered and self._cutoff and commands.mode == ascent_model.GUIDED
        ):
            return
        dives = commands.tangent + commands.tangent_rate * commands.burn_time < STEEPEST_DIVE
        if (
            dives
            and commands.burn_time > manoeuvres.SHORT_BURN
            and self.sim["sensed_apoapsis_m"] < self.plan.altitude
        ):
            self._cutoff.cancel()
            craft.steer("prograde")
            self._cutoff = self.sim.when(
                "sensed_apoapsis_m", at_least=self.plan.altitude, then=self.top_out
            )
        else:
            due = self.sim.time + 10
            self._review = self.sim.when(
                "time_s", above=due, then=self.consider_coasting, sampled=True
            )

    def top_out(self) -> None:
        """Apoapsis is high enough. Coast if the engine will light again, and else burn level."""
        craft, sim = self.craft, self.sim
        is_boosting = craft.makeup.boosters_lit  # they burn to the end, whatever the throttle
        if craft.can_ignite and not craft.stage.engine.solid and not is_boosting:
            self.coast()
        elif craft.is_top_stage and not is_boosting:
            self.burn_to(self.radius, 0.1, self.stand_down)
        else:
            craft.steer("horizontal")
            self._cutoff = sim.when("time_s", above=sim.time + 1, then=self.top_out, sampled=True)

    def coast(self) -> None:
        craft = self.craft
        craft.throttle(0.0)
        if self._review:
            self._review.cancel()
        burn, finish = (
            craft.orbit.delta_v_to_circularise,
            partial(self.burn_to, self.radius, 0.0, self.stand_down),
        )
        if craft.is_burning or not manoeuvres.coast_to_burn(craft, burn, finish):
            self.stand_down()

    def stand_down(self) -> None:
        if not self.busy:
            return
        if self._cutoff:
            self._cutoff.cancel()
        self.craft.throttle(0.0)
        self.craft.steer("prograde")
        self.busy = False
        self.on_done()
