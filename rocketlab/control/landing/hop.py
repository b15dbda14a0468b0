"""Lift off, cross, and land on a target."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rocketlab.control.landing.descent import Path
from rocketlab.control.landing.optimal_hop import NoPlan, Request, as_table, plan_hop
from rocketlab.errors import BadInput, FlightError
from rocketlab.flight.crafts.lander.craft import LanderDynamics
from rocketlab.flight.hooks import craft_of
from rocketlab.flight.plain_python import like_state
from rocketlab.flight.procedure import Procedure, Steps, Wait, until
from rocketlab.flight.simulation import Simulation
from rocketlab.kernels import lander_control
from rocketlab.models.description import Description, NonNegative, Positive, number

Coordinate = Annotated[float, Field(ge=-1e5, le=1e5)]
CONTROL_PERIOD = 0.02  # s between calls of a learner's controller
# The tinkered controller starts down once it has been this close, and this slow, for this long.
CLOSE_ENOUGH, SLOW_ENOUGH, LONG_ENOUGH = 1.2, 0.6, 2.0


class Gains(Description):
    """The tinkered cascade. Each, in 1/s, turns an error into the rate at which to close it.

    They are for Earth's gravity, and are scaled by the root of any other.
    """

    height: NonNegative = 0.6
    climb: NonNegative = 2.5
    distance: NonNegative = 0.3
    speed: NonNegative = 0.32
    tilt: NonNegative = 1.1
    turn: NonNegative = 3.5


class State(NamedTuple):
    """What a learner's controller is told. Tilts and their rates are towards east and north."""

    time: float
    x: float
    y: float
    altitude: float
    vx: float
    vy: float
    vz: float
    tilt_x_deg: float
    tilt_y_deg: float
    turn_x_deg_s: float
    turn_y_deg_s: float
    mass: float
    fuel: float
    gravity: float
    most_thrust: float
    target_x: float
    target_y: float


_SENSED = (
    *("time_s", "x_m", "y_m", "altitude_m", "vx_m_s", "vy_m_s", "vertical_speed_m_s"),
    *("tilt_x_deg", "tilt_y_deg", "turn_x_deg_s", "turn_y_deg_s", "mass_kg", "fuel_kg"),
)


class Hop(Description):
    """Rise to `height`, cross to (x, y) and land; or with `land` off, hover there.

    `controller` is "tinkered", "guided", "manual" (for keys), or your own function from a State
    to (throttle, gimbal_x_deg, gimbal_y_deg). The engine stops at touchdown.
    """

    x: Coordinate = 50.0
    y: Coordinate = 0.0
    height: Annotated[Positive, Field(le=1e4)] = 30.0
    controller: Literal["tinkered", "guided", "manual"] | Callable[[State], object] = "tinkered"
    gains: Gains = Gains()
    land: bool = True

    def start(self, sim: Simulation) -> "HopPilot":
        return HopPilot(self, craft_of(sim, self, LanderDynamics, "Lander"))


class HopPilot:
    def __init__(self, hop: Hop, craft: LanderDynamics) -> None:
        self.hop, self.craft, self.sim = hop, craft, craft.sim
        self._leg: Procedure | None = None
        craft.touched_down.listen(self._touch_down)
        self._set_out()

    def retune(self, hop: Hop) -> None:
        """New gains take hold at once. A new target starts a new leg from wherever we are."""
        before, self.hop = self.hop, hop
        self.craft.set_gains(hop.gains)
        if before.but(gains=hop.gains) != hop:
            self._set_out()

    def _set_out(self) -> None:
        hop, craft = self.hop, self.craft
        craft.set_gains(hop.gains)
        path = None
        if hop.controller == "guided" and hop.land and not (path := self._plan()):
            return
        self._end_leg()
        craft.set_target(hop.x, hop.y, hop.height)
        self.sim.log("target", f"{hop.x:g}, {hop.y:g}")
        if callable(hop.controller):
            self._leg = Procedure(self.sim, self._obey(hop.controller))
        elif path:
            self.sim.log("plan", values={"plan_fuel_kg": path.fuel})
            craft.light(lander_control.GUIDED)
        elif hop.controller == "manual":
            craft.lean(0.0, 0.0)
        else:
            craft.light(lander_control.TINKERED)
            self._leg = Procedure(self.sim, self._settle_over_the_target())

    def _end_leg(self) -> None:
        if self._leg:
            self._leg.stop()

    def _after(self, seconds: float) -> Wait:
        return until("time_s", at_least=self.sim.time + seconds - 1e-9, sampled=True)

    def _plan(self) -> Path | None:
        craft, hop = self.craft, self.hop
        gravity, target = self.sim.world.flat_gravity, complex(hop.x, hop.y)
        height = 0.0 if craft.is_airborne else hop.height
        request = Request(craft.craft, gravity, craft.body, self.sim["fuel_kg"], target, height)
        try:
            path = plan_hop(request)
        except NoPlan as refusal:
            self.sim.log("no plan", str(refusal))
            return None
        craft.set_plan(as_table(path, target, gravity))
        return path

    def _settle_over_the_target(self) -> Steps:
        sim, hop, away_at = self.sim, self.hop, self.sim.time
        while True:
            pace = lander_control.pace(sim.world.flat_gravity)
            miss = abs(complex(sim["x_m"] - hop.x, sim["y_m"] - hop.y))
            miss = max(miss, abs(sim["altitude_m"] - hop.height))
            if miss > CLOSE_ENOUGH or sim["speed_m_s"] > SLOW_ENOUGH * pace:
                away_at = sim.time
            if sim.time - away_at >= LONG_ENOUGH / pace:
                sim.log("settled")
                self.craft.set_target(hop.x, hop.y, 0.0 if hop.land else hop.height)
                return
            if not self.craft.is_lit:
                return
            yield [self._after(0.25)]

    def _obey(self, controller: Callable[[State], object]) -> Steps:
        sim, craft, hop = self.sim, self.craft, self.hop
        period = getattr(controller, "control_period", CONTROL_PERIOD)
        period = number("control_period", period, 0.001, 1)
        while True:
            most, sensed = craft.craft.most_thrust, [sim[name] for name in _SENSED]
            state = State._make([*sensed, sim.world.flat_gravity, most, hop.x, hop.y])
            try:
                throttle, gimbal_x, gimbal_y = like_state(controller(state), 3, "It").tolist()
                craft.command(throttle * most, gimbal_x, gimbal_y)
            except Exception as error:
                kind = "" if isinstance(error, BadInput) else f"{type(error).__name__}: "
                message = f"Your controller failed at {sim.time:.2f} s. {kind}{error}"
                raise FlightError(message) from error
            yield [self._after(period)]

    def _touch_down(self) -> None:
        # A foot that brushes the ground on the way up does not end the hop.
        if self.sim["vertical_speed_m_s"] < 0:
            self.craft.shut_down()
            self.craft.thrust = 0.0
            self._end_leg()
