"""A launch vehicle coming apart as it should: stages, boosters, fairing, payload and capsule."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rocketlab.flight.crafts.launcher import stack
from rocketlab.flight.crafts.launcher.engines import Engines
from rocketlab.flight.result import Flight
from rocketlab.flight.simulation import Simulation, fly
from rocketlab.kernels.ascent_model import ABLATED, BOOSTER_PROPELLANT, NOSE, PROPELLANT, VELOCITY
from rocketlab.kernels.jit import Array
from rocketlab.models.launcher.vehicle import Stage, Vehicle
from rocketlab.models.world import World

SEPARATION_SPEED = 1.5  # m/s that springs give a dropped stage


@dataclass(frozen=True, eq=False)
class SpentStage:
    """What was let go, and its state then, from body number `body`. If `lit`, it burns on."""

    vehicle: Vehicle
    time: float
    state: Array
    body: int = 0
    lit: bool = False


class Staging(Engines):
    """While `automatic`, empty stages and the fairing drop by themselves."""

    world: World

    def __init__(self, vehicle: Vehicle) -> None:
        super().__init__(vehicle)
        self.automatic = True
        self.is_booster = False
        self._spent_stages: dict[str, SpentStage] = {}
        self._booster: tuple[str, int] | None = None  # the last stage dropped, and its ignitions
        self._wants_booster = False

    def separate(self) -> None:
        """Drop the boosters if there are any; or else the lowest stage, and light the next.

        The top stage goes only if there is a heat shield above it, and leaves a capsule.
        """
        if self.makeup.boosters:
            self._drop_boosters()
            return
        if self.makeup.capsule or (self.is_top_stage and not self.vehicle.heat_shield):
            return
        if self.makeup.engines_lit:
            self._stop("cutoff")
        name = self.vehicle.stage_name(self.makeup.stage)
        key = self._let_go(name, self.stage, self.state[PROPELLANT])
        self.sim.log("staging", name)
        if self.is_top_stage:
            self.drop_fairing()
            self._become_capsule()
            return
        self._booster = key, self.ignitions_used
        self.makeup.stage += 1
        self.state[PROPELLANT] = self.stage.propellant
        self._fresh_engines()
        self._rebuild()
        if self._wants_booster:
            self.follow_booster()
        elif self.model.commands.throttle > 0:
            self._next_ignition = self.sim.after(self.stage.delay, self.ignite)

    def drop_fairing(self) -> None:
        if self.makeup.fairing:
            self.sim.log("fairing")
            self.makeup.fairing = False
            self._rebuild()

    def release_payload(self) -> None:
        """Set the payload free. It is among `flight.dropped`, on its own orbit."""
        if self.vehicle.payload and not self.makeup.capsule:
            self.drop_fairing()
            self.sim.log("payload release")
            body = stack.inert_stage(self.vehicle.payload, 0.7 * self.vehicle.stages[-1].diameter)
            self._let_go("Payload", body, 0.0, push=-0.5)
            self.vehicle = self.vehicle.but(payload=0.0)
            self._rebuild()

    def follow_booster(self) -> None:
        """From now, or from the next staging, fly the dropped stage, which may burn its reserve.

        The rest flies on alone, among `flight.dropped`.
        """
        if self.is_booster or self.makeup.capsule:
            return
        self._wants_booster = self._booster is None
        if self._booster is None:
            return
        (key, ignitions), sim = self._booster, self.sim
        alone = Simulation(self._spent_stages[key], world=self.world, dt=sim.dt, until=sim.time)
        alone.advance(math.inf)
        if alone.ending or alone["body"] != sim["body"]:
            sim.log("booster lost", key)
            return
        sim.log("follow booster", key)
        rest, commands = self.vehicle.from_stage(self.makeup.stage + 1), self.model.commands
        self._spent_stages[rest.stage_name(0)] = SpentStage(
            rest, sim.time, self.state.copy(), int(sim["body"]), lit=commands.throttle > 0
        )
        self.state[:ABLATED] = alone.craft.state[:ABLATED]
        self.vehicle = self._spent_stages.pop(key).vehicle.with_stage(1, reserve=0.0)
        self.makeup = stack.Makeup(fairing=False, boosters=False, stages_gone=self.makeup.stage - 1)
        self._fresh_engines()
        self.engine_state, self.ignitions_used, commands.throttle = "shut down", ignitions, 0.0
        self.is_booster = True
        self._rebuild()

    def dropped(self) -> dict[str, Callable[[], Flight]]:
        flown = partial(fly, world=self.world, dt=self.sim.dt)
        return {name: partial(flown, spent) for name, spent in self._spent_stages.items()}

    def _rebuild(self) -> None:
        stack.write_body(self.vehicle, self.makeup, self.model.stack)
        self._relight()

    def _become_capsule(self) -> None:
        raise NotImplementedError

    def _shape_as_capsule(self) -> None:
        self.makeup.capsule, self.state[PROPELLANT], self.model.commands.throttle = True, 0.0, 0.0
        self._fresh_engines()
        self._rebuild()

    def _light_boosters(self) -> None:
        if side := self.vehicle.boosters:
            self.makeup.boosters_lit = True
            empty = side.count * side.reserve
            self.sim.when("booster_fuel_kg", at_most=empty, then=self._boosters_empty)

    def _boosters_empty(self) -> None:
        if self.makeup.boosters:
            self.sim.log("burnout", "Boosters")
            self.makeup.boosters_lit = False
            self._relight()
            if self.automatic and not self.model.stack.on_pad:
                self._drop_boosters()
            self._carry_on()

    def _carry_on(self) -> None:
        if self.is_burning or self.has_propellant:
            return
        if self.model.stack.on_pad and not self.sim["body"]:
            self.sim.end("did not lift off")
        elif self.is_top_stage:
            self.on_spent()
        elif self.automatic:
            self._drop_boosters()
            self.separate()

    def _drop_boosters(self) -> None:
        if self.makeup.boosters and (side := self.vehicle.boosters):
            self.sim.log("staging", "Boosters")
            self._let_go("Boosters", side, self.state[BOOSTER_PROPELLANT] / side.count)
            self.makeup.boosters = self.makeup.boosters_lit = False
            self.state[BOOSTER_PROPELLANT] = 0.0
            self._rebuild()

    def _let_go(
        self, name: str, stage: Stage, propellant: float, push: float = SEPARATION_SPEED
    ) -> str:
        state = self.state.copy()
        state[VELOCITY : VELOCITY + 3] -= push * state[NOSE : NOSE + 3]
        state[PROPELLANT], state[BOOSTER_PROPELLANT] = max(propellant, 0.0), 0.0
        state[ABLATED:] = 0.0  # and the ledger
        while name in self._spent_stages:
            name += "′"
        limits = {
            key: getattr(self.vehicle, key) for key in ("max_q_alpha", "max_skin_temperature")
        }
        alone = Vehicle(name=name, stages=(stage,), **limits)
        self._spent_stages[name] = SpentStage(
            alone, self.sim.time, state, self.model.planet.sky.body
        )
        return name
