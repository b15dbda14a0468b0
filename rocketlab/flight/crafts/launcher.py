"""A launch vehicle in flight: its engines, its staging, and the commands that it takes."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from rocketlab.errors import NeedsRestart, choose
from rocketlab.flight.crafts import launch_report, orbital, stack
from rocketlab.flight.dynamics import Dynamics, dynamics_for
from rocketlab.flight.result import Flight, Recording
from rocketlab.flight.simulation import fly
from rocketlab.flight.watches import Watch
from rocketlab.kernels import ascent, ascent_model
from rocketlab.kernels.ascent_model import BOOSTER_PROPELLANT, LEDGER, NOSE, PROPELLANT, VELOCITY
from rocketlab.kernels.jit import Array
from rocketlab.models.description import number
from rocketlab.models.orbit import Orbit, compass
from rocketlab.models.vehicle import Stage, Vehicle
from rocketlab.models.world import World

STEERING = {
    "free": ascent_model.FREE,
    "gravity turn": ascent_model.GRAVITY_TURN,
    "prograde": ascent_model.PROGRADE,
    "retrograde": ascent_model.RETROGRADE,
    "horizontal": ascent_model.HORIZONTAL,
}
FAIRING_ALTITUDE = 110_000.0
COAST_STEP = 1.0  # s
SEPARATION_SPEED = 1.5  # m/s that springs give a dropped stage
SURVIVABLE_SPEED, SURVIVABLE_ON_LEGS = 10.0, 12.0  # m/s of descent


@dataclass(frozen=True, eq=False)
class SpentStage:
    """A dropped stage, and the state in which it was let go."""

    vehicle: Vehicle
    time: float
    state: Array


@dynamics_for.register(Vehicle)
class Launcher(Dynamics):
    """It lights at full throttle, pointing up. While `automatic`, empty stages drop themselves."""

    kernel = ascent
    dimensions = 3
    takes = ("force", "moment", "gusts")
    usual_dt = 0.02
    longest_dt = 0.1  # the attitude loop needs no more

    def __init__(self, vehicle: Vehicle, world: World) -> None:
        self.vehicle, self.world = vehicle, world
        self.model = stack.new_model(vehicle, world, self.outside)
        self.makeup = stack.Makeup(fairing=bool(vehicle.fairing), boosters=bool(vehicle.boosters))
        self.automatic = True
        self.engine_state = "off"  # then starting, running and shut down
        self.ignitions_used = 0
        self.on_spent: Callable[[], object] = lambda: None
        self._spent_stages: dict[str, SpentStage] = {}
        self._burn_watches: list[Watch] = []
        self._next_ignition: Watch | None = None
        self._engines_working = vehicle.stages[0].engines

        _, _, up = compass(world.site.latitude_deg, world.site.longitude_deg)
        x, y, z = self.model.planet.pad_radius * up
        spin = self.model.planet.rotation
        self.state = np.zeros(ascent_model.STATE_SIZE)
        self.state[: NOSE + 3] = x, y, z, -spin * y, spin * x, 0.0, *up
        self.state[PROPELLANT] = self.stage.propellant
        if side := vehicle.boosters:
            self.state[BOOSTER_PROPELLANT] = side.count * side.propellant
        self.model.stack.on_pad = True
        self.model.commands.throttle = 1.0
        self.pitch(90, heading_deg=90)
        self._rebuild()

    @property
    def stage(self) -> Stage:
        return self.vehicle.stages[self.makeup.stage]

    @property
    def is_top_stage(self) -> bool:
        return self.makeup.stage == len(self.vehicle.stages) - 1

    @property
    def is_burning(self) -> bool:
        return bool(self.makeup.engines_lit or self.makeup.boosters_lit)

    @property
    def has_propellant(self) -> bool:
        return bool(self.state[PROPELLANT] > self.stage.reserve)

    @property
    def can_ignite(self) -> bool:
        return self.has_propellant and self.ignitions_used < self.stage.engine.ignitions

    @property
    def is_powered(self) -> bool:
        """Burning, or between one stage and the next."""
        return self.is_burning or self._next_ignition is not None

    @property
    def orbit(self) -> Orbit:
        return Orbit.from_state(self.state[:3], self.state[3:6], self.world.planet)

    def _rebuild(self) -> None:
        stack.write_body(self.vehicle, self.makeup, self.model.stack)
        self._relight()

    def _relight(self) -> None:
        stack.write_engines(self.vehicle, self.makeup, self.model.stack)
        unlit = self.makeup.stage + (self.engine_state != "off")
        stack.write_unlit_stages(self.vehicle, unlit, self.model.stages)

    def start(self) -> None:
        sim = self.sim
        self._watch_the_flight()
        sim.when("thrust_to_weight", above=1, then=self._lift_off)
        sim.when("q_alpha_pa_deg", above=self.vehicle.max_q_alpha, then=self._overload, repeat=True)
        sim.when("altitude_m", above=FAIRING_ALTITUDE, then=self._clear_of_the_air)
        if side := self.vehicle.boosters:
            self.makeup.boosters_lit = True
            sim.when(
                "booster_fuel_kg", at_most=side.count * side.reserve, then=self._boosters_empty
            )
        self.ignite()

    def _watch_the_flight(self) -> None:
        sim = self.sim
        self.model = self.model._replace(coast_stride=max(float(round(COAST_STEP / sim.dt)), 1.0))
        sim.mark("apogee", "vertical_speed_m_s", -1, threshold=-1e-6)
        # A millimetre of grace: at liftoff, rounding in the planet's radius exceeds the climb.
        sim.when("altitude_m", below=-1e-3, then=self._hit_ground, exact=True)
        if chute := self.vehicle.parachute:
            sim.when("altitude_m", below=chute.opens_at, then=self.open_parachute, repeat=True)

    def retune(self, craft: Vehicle, world: World) -> None:
        """Masses, engines and air take hold at once. What is in the burning tank stays."""
        if len(craft.stages) != len(self.vehicle.stages) or world.site != self.world.site:
            raise NeedsRestart("The number of stages, or the site,")
        self.vehicle, self.world = craft, world
        self.model = self.model._replace(planet=stack.new_model(craft, world, self.outside).planet)
        self._rebuild()

    # Commands

    def pitch(self, pitch_deg: float, heading_deg: float | None = None) -> None:
        """Aim the nose at an angle above the horizon, on a heading clockwise from north."""
        commands = self.model.commands
        commands.mode = ascent_model.PITCH
        commands.pitch = math.radians(number("pitch_deg", pitch_deg, -180, 180))
        if heading_deg is not None:
            commands.heading = math.radians(number("heading_deg", heading_deg))

    def steer(self, mode: str) -> None:
        """One of free, gravity turn, prograde, retrograde and horizontal."""
        self.model.commands.mode = choose("steering mode", mode, STEERING)

    def throttle(self, setting: float) -> None:
        """From 0 to 1. Zero shuts the engines down, and more lights them again if they can."""
        self.model.commands.throttle = number("throttle", setting, 0, 1)
        if setting == 0:
            self.shut_down()
        elif self._next_ignition is None:
            self.ignite()

    def ignite(self) -> None:
        self._cancel_ignition()
        if self.makeup.engines_lit or not self.can_ignite:
            return
        sim, stage = self.sim, self.stage
        sim.log("ignition", self.vehicle.stage_name(self.makeup.stage))
        self.engine_state, self.makeup.engines_lit = "starting", self._engines_working
        self.ignitions_used += 1
        self.model.stack.lit_at = sim.time
        self._burn_watches = [
            sim.after(stage.engine.spool_time, lambda: setattr(self, "engine_state", "running")),
            sim.when("fuel_kg", at_most=stage.reserve, then=self._burn_out),
        ]
        if stage.early_cutoff and self.ignitions_used == 1:
            self._burn_watches.append(sim.after(stage.early_cutoff, self._cut_one_engine))
        self._relight()

    def shut_down(self) -> None:
        """Stop the engines, unless they are solid."""
        self._cancel_ignition()
        if self.makeup.engines_lit and not self.stage.engine.solid:
            self._stop("cutoff")

    def separate(self) -> None:
        """Drop the boosters if there are any; or else the lowest stage, and light the next."""
        if self.makeup.boosters:
            self._drop_boosters()
            return
        if self.is_top_stage:
            return
        if self.makeup.engines_lit:
            self._stop("cutoff")
        name = self.vehicle.stage_name(self.makeup.stage)
        self._let_go(name, self.stage, self.state[PROPELLANT])
        self.sim.log("staging", name)
        self.makeup.stage += 1
        self.state[PROPELLANT], self._engines_working = self.stage.propellant, self.stage.engines
        self.engine_state, self.ignitions_used = "off", 0
        self._rebuild()
        self._cancel_ignition()
        if self.model.commands.throttle > 0:
            self._next_ignition = self.sim.after(self.stage.delay, self.ignite)

    def drop_fairing(self) -> None:
        if self.makeup.fairing:
            self.sim.log("fairing")
            self.makeup.fairing = False
            self._rebuild()

    def release_payload(self) -> None:
        """Set the payload free. It is among `flight.dropped`, on its own orbit."""
        if self.vehicle.payload:
            self.drop_fairing()
            self.sim.log("payload release")
            shell = self.vehicle.stages[-1]
            motor = shell.engine.but(mass=0.0)
            size = 0.7 * shell.diameter
            body = Stage(engine=motor, propellant=1, dry_mass=self.vehicle.payload, diameter=size)
            self._let_go("Payload", body, 0.0, push=-0.5)
            self.vehicle = self.vehicle.but(payload=0.0)
            self._rebuild()

    def open_parachute(self) -> None:
        chute = self.vehicle.parachute
        if not chute or self.model.stack.parachute_area or not self.is_top_stage:
            return
        if self.sim["dynamic_pressure_pa"] > chute.max_q:
            self.sim.log("parachute torn")
        else:
            self.sim.log("parachute")
            self.model.stack.parachute_area = chute.drag_area
            self.model.stack.parachute_at = self.sim.time

    # What happens by itself

    def _cancel_ignition(self) -> None:
        if self._next_ignition:
            self._next_ignition.cancel()
            self._next_ignition = None

    def _lift_off(self) -> None:
        self.sim.log("liftoff")
        self.model.stack.on_pad = False

    def _clear_of_the_air(self) -> None:
        if self.automatic:
            self.drop_fairing()

    def _cut_one_engine(self) -> None:
        self.sim.log("engine cutoff", self.vehicle.stage_name(self.makeup.stage))
        self._engines_working = self.makeup.engines_lit = self._engines_working - 1
        self._relight()

    def _stop(self, event: str) -> None:
        self.sim.log(event, self.vehicle.stage_name(self.makeup.stage))
        self.engine_state, self.makeup.engines_lit = "shut down", 0
        for watch in self._burn_watches:
            watch.cancel()
        self._relight()

    def _burn_out(self) -> None:
        self.state[PROPELLANT] = self.stage.reserve
        self._stop("burnout")
        self._carry_on()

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
        if self.model.stack.on_pad:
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
    ) -> None:
        state = self.state.copy()
        state[VELOCITY : VELOCITY + 3] -= push * state[NOSE : NOSE + 3]
        state[PROPELLANT], state[BOOSTER_PROPELLANT], state[LEDGER:] = (
            max(propellant, 0.0),
            0.0,
            0.0,
        )
        while name in self._spent_stages:
            name += "′"
        self._spent_stages[name] = SpentStage(
            Vehicle(name=name, stages=(stage,)), self.sim.time, state
        )

    def _overload(self) -> None:
        # The limit is for a stack under power. What the fall does to a spent one is re-entry.
        if self.is_powered or self.sim["vertical_speed_m_s"] > 0:
            self.sim.log("break-up")
            self.sim.end("broke up")

    def _hit_ground(self) -> None:
        limit = SURVIVABLE_ON_LEGS if self.stage.legs else SURVIVABLE_SPEED
        gently = -self.sim["vertical_speed_m_s"] <= limit and self.sim["speed_m_s"] <= 2 * limit
        self.sim.log("landing" if gently else "impact")
        self.sim.end("landed" if gently else "crashed")

    def is_settled(self) -> bool:
        if self.is_powered:
            return False
        return bool(self.model.stack.on_pad or orbital.lasting_outcome(self.sim, self.world.space))

    def outcome(self, recording: Recording) -> str:
        under_way = self.is_powered or self.sim.hooks_are_busy
        return launch_report.outcome(recording, self.sim.ending, under_way, self.world.space)

    def summary(self, recording: Recording) -> dict[str, Any]:
        figures = launch_report.summary(recording, self.vehicle, self.makeup, self.world.space)
        return figures | launch_report.from_the_pad(recording.last, self.world)

    def story(self, recording: Recording, summary: dict[str, Any]) -> str:
        return launch_report.story(recording, summary)

    def dropped(self) -> dict[str, Callable[[], Flight]]:
        settings: dict[str, Any] = {"world": self.world, "dt": self.sim.dt}
        return {name: partial(fly, spent, **settings) for name, spent in self._spent_stages.items()}


@dynamics_for.register(SpentStage)
class Falling(Launcher):
    def __init__(self, spent: SpentStage, world: World) -> None:
        super().__init__(spent.vehicle, world)
        self.state[:], self.start_time = spent.state, spent.time
        self.model.stack.on_pad = False
        self.steer("free")

    def start(self) -> None:
        self._watch_the_flight()
        self.sim.log("separation")
