"""A launch vehicle in flight. It passes commands to its parts, and judges how the flight ends."""

from collections.abc import Callable
from functools import partial

import numpy as np

from rocketlab.errors import BadInput, NeedsRestart
from rocketlab.flight.crafts.launcher import report, stack
from rocketlab.flight.crafts.launcher.entry import Canopy, CapsuleParts, FreeCapsule
from rocketlab.flight.crafts.launcher.location import Location
from rocketlab.flight.crafts.launcher.sensors import Sensors
from rocketlab.flight.crafts.launcher.staging import SpentStage, Stages
from rocketlab.flight.crafts.launcher.steering import Steering
from rocketlab.flight.dynamics import Dynamics
from rocketlab.flight.result import Flight, Recording, Summary
from rocketlab.flight.signals import Signal
from rocketlab.flight.simulation import Simulation, fly
from rocketlab.kernels import ascent, ascent_model
from rocketlab.kernels.heating import SURROUNDINGS
from rocketlab.kernels.moons import GRACE
from rocketlab.models.description import number
from rocketlab.models.launcher.vehicle import Stage, Vehicle
from rocketlab.models.orbit import Orbit
from rocketlab.models.parts import Parachute
from rocketlab.models.world import Body, World

COAST_STEP = 1.0  # s
LONGEST_VOYAGE = 30 * 86_400.0  # s
SURVIVABLE_SPEED, SURVIVABLE_ON_LEGS = 10.0, 12.0  # m/s of descent
LEAST_PITCH = 60.0  # degrees: a rocket that sets down on its engine at less falls over


class Launcher(Dynamics):
    """It has `steering`, `sensors`, and either `stages` or, with none left, a `capsule`.

    `spent` is sent when no more thrust will come: the top stage is empty or broken, the flight is
    aborted, or a capsule is freed. The classes in starts.py say how each flight begins.
    """

    kernel = ascent
    dimensions = 3
    takes = ("force", "moment", "gusts")
    usual_dt = 0.02
    longest_dt = 0.1  # the attitude loop needs no more
    starts_in_space = False
    breaks_while_climbing = True  # and not only under power

    def __init__(self, vehicle: Vehicle | CapsuleParts, world: World, sim: Simulation) -> None:
        super().__init__(sim)
        self.state = np.zeros(ascent_model.STATE_SIZE)
        self.state[ascent_model.SKIN] = SURROUNDINGS
        stage_count = len(vehicle.stages) if isinstance(vehicle, Vehicle) else 0
        model = stack.new_model(stage_count, world, self.outside)
        self._commands, self._location = model.commands, Location(sim, world, model, self.state)
        self.steering, self.sensors = Steering(sim, self._location, self.state), Sensors(sim, model)
        self.pitch, self.steer = self.steering.pitch, self.steering.steer
        self.point = self.steering.point
        self.spent, self._canopy, self._is_aborted = Signal(), Canopy(sim, model.stack), False
        self.capsule: FreeCapsule | None = None
        self._stages: Stages | None = None
        self._dropped: dict[str, SpentStage] = {}
        if isinstance(vehicle, Vehicle):
            self._stages = Stages(sim, vehicle, self._location, self.state)
            self._stages.spent.listen(self.spent.send)
            self._stages.all_gone.listen(self._free_the_capsule)
            self._dropped = self._stages.dropped
        else:  # numbered as if it had left a single stage
            self.capsule = FreeCapsule(sim, self._location, vehicle, stage_number=2)
        self.pitch(90, heading_deg=90)

    @property
    def _model(self) -> ascent_model.Model:
        return self._location.model

    # Where it is

    @property
    def world(self) -> World:
        return self._location.world

    @property
    def body(self) -> Body:
        """The planet or moon whose sphere of influence it is in."""
        return self._location.body

    @property
    def orbit(self) -> Orbit:
        return self._location.orbit

    @property
    def space(self) -> float:
        """The altitude at which space begins, over this body."""
        return self._model.planet.space

    @property
    def is_on_ground(self) -> bool:
        return self._location.is_on_ground

    # What is left of it

    @property
    def stages(self) -> Stages:
        if self._stages is None:
            raise BadInput("A capsule has no stages and no engines.")
        return self._stages

    @property
    def stage(self) -> Stage:
        """The lowest."""
        return self.stages.makeup.lowest

    @property
    def is_top_stage(self) -> bool:
        return not self._stages or self._stages.makeup.is_top_stage

    @property
    def is_burning(self) -> bool:
        return bool(self._stages and self._stages.is_burning)

    @property
    def is_powered(self) -> bool:
        """Burning, or between one stage and the next."""
        return self.is_burning or bool(self._stages and self._stages.engines.is_about_to_ignite)

    @property
    def can_ignite(self) -> bool:
        return bool(self._stages and self._stages.engines.can_ignite)

    @property
    def tanks(self) -> list[stack.Tank]:
        """Each stage that is left, from the lowest up."""
        sim = self.sim
        return self._stages.makeup.tanks(sim["mass_kg"], sim["fuel_kg"]) if self._stages else []

    @property
    def delta_v_left(self) -> float:
        return report.delta_v_left(self.tanks)

    @property
    def parachute(self) -> Parachute | None:
        """The parachute, if nothing is in its way."""
        if self.capsule:
            return self.capsule.parts.parachute
        return self.stages.makeup.vehicle.parachute if self.is_top_stage else None

    @property
    def automatic(self) -> bool:
        """Whether empty stages and the fairing drop by themselves, and legs count as lowered."""
        return bool(self._stages and self._stages.automatic)

    @automatic.setter
    def automatic(self, is_automatic: bool) -> None:
        if self._stages:
            self._stages.automatic = is_automatic

    @property
    def is_booster(self) -> bool:
        return bool(self._stages and self._stages.is_booster)

    # Commands. `pitch`, `steer` and `point` are the steering's.

    @property
    def throttle_setting(self) -> float:
        return float(self._commands.throttle)

    def throttle(self, setting: float) -> None:
        """From 0 to 1. Zero shuts the engines down, and more lights them again if they can."""
        self._commands.throttle = number("throttle", setting, 0, 1)
        self._tell_stages(lambda stages: stages.engines.follow_throttle())

    def separate(self) -> None:
        self._tell_stages(Stages.separate)

    def drop_fairing(self) -> None:
        self._tell_stages(Stages.drop_fairing)

    def release_payload(self) -> None:
        self._tell_stages(Stages.release_payload)

    def deploy_legs(self) -> None:
        self._tell_stages(Stages.deploy_legs)

    def follow_booster(self) -> None:
        self._tell_stages(Stages.follow_booster)

    def open_parachute(self) -> None:
        if self.parachute and not self._location.body_number:
            self._canopy.open(self.parachute)

    def abort(self) -> None:
        """Stop every engine that can be stopped, for good. The vehicle is flown to the ground."""
        if not self._is_aborted:
            self.sim.log("abort")
            self._is_aborted, self._commands.throttle = True, 0.0
            self._tell_stages(Stages.shut_down_for_good)
            self.spent.send()

    def scrub(self, reason: str) -> None:
        """Call the launch off, before any time has passed."""
        if self.sim.time > 0 or not self.is_on_ground:
            raise BadInput("A launch can be scrubbed only before it begins.")
        self.sim.events[:] = [event for event in self.sim.events if event.name != "ignition"]
        self._commands.throttle = 0.0
        self.stages.shut_down_for_good(even_solids=True)
        self.destroy("scrub", "did not lift off", reason)

    def destroy(self, event: str, outcome: str, detail: str = "") -> None:
        self.sim.log(event, detail)
        self.sim.end(outcome)

    def limit_coast_step(self, seconds: float) -> None:
        """For a pilot or a computer that must be able to act at any moment."""
        commands = self._commands
        stride = max(int(number("seconds", seconds, 0) / self.sim.dt + 1e-9), 1)
        commands.coast_stride, commands.rails_from = min(commands.coast_stride, stride), 0.0

    def _tell_stages(self, command: Callable[[Stages], None]) -> None:
        if self._stages:
            command(self._stages)

    # What happens by itself

    def start(self) -> None:
        sim, commands = self.sim, self._commands
        whole = self.capsule.parts if self.capsule else self.stages.makeup.vehicle
        self.outside.seed = sim.seed
        commands.coast_stride = max(round(COAST_STEP / sim.dt), 1)
        if self._is_voyage:
            self.time_cap = LONGEST_VOYAGE
            commands.rails_from = commands.coast_stride * sim.dt if sim.method == "rk4" else 0.0
        self._location.mark_apogees()
        # A millimetre of grace: at liftoff, rounding in the planet's radius exceeds the climb.
        sim.when("altitude_m", below=-GRACE, then=self._hit_ground, exact=True, repeat=True)
        if isinstance(whole, Vehicle):
            sim.when("q_alpha_pa_deg", above=whole.max_q_alpha, then=self._overload, repeat=True)
        burn_up = partial(self.destroy, "burn-up", "burned up")
        sim.when("skin_temperature_k", above=whole.max_skin_temperature, then=burn_up)
        if chute := whole.parachute:
            sim.when("altitude_m", below=chute.opens_at, then=self.open_parachute, repeat=True)
        if self.world.moons:
            self._location.watch_for_spheres()

    @property
    def _is_voyage(self) -> bool:
        """Whether coasts may go on rails, for weeks."""
        return self.starts_in_space or bool(self.world.moons)

    def _free_the_capsule(self) -> None:
        makeup, self._stages = self.stages.makeup, None
        parts = CapsuleParts.of(makeup.vehicle)
        self.capsule = FreeCapsule(self.sim, self._location, parts, makeup.stage_number + 1)
        self._commands.throttle = 0.0
        self.capsule.start()
        self.steering.limit_loads()
        self.steer("retrograde")
        self.spent.send()

    def _overload(self) -> None:
        # The limit is for a stack under power. What the fall does to a spent one is re-entry.
        is_climbing = self.sim["vertical_speed_m_s"] > 0 and not self.capsule
        if self.is_powered or (is_climbing and self.breaks_while_climbing):
            self.destroy("break-up", "broke up")

    def _hit_ground(self) -> None:
        sim, stages, on_moon = self.sim, self._stages, bool(self._location.body_number)
        on_legs = stages and stages.makeup.lowest.legs and (self.automatic or stages.has_legs_down)
        limit = SURVIVABLE_ON_LEGS if on_legs else SURVIVABLE_SPEED
        gently = -sim["vertical_speed_m_s"] <= limit and sim["speed_m_s"] <= 2 * limit
        if on_moon or self.is_booster:
            gently = sim["speed_m_s"] <= limit and sim["pitch_deg"] >= LEAST_PITCH
        sim.log("landing" if gently else "impact", self.body.name if on_moon else "")
        if gently and on_moon:
            self._location.stand()
            self.throttle(0.0)
            self.pitch(90)
        else:
            sim.end("landed" if gently else "crashed")

    # What a Simulation asks of every craft

    def retune(self, craft: object, world: World) -> None:
        """Masses, engines and air take hold at once. What is in the burning tank stays."""
        before = self._stages.makeup.vehicle if self._stages else self.sim.description
        if (
            not (isinstance(craft, Vehicle) and isinstance(before, Vehicle))
            or len(craft.stages) != len(before.stages)
            or (world.site, world.moons) != (self.world.site, self.world.moons)
            or (self.capsule and not craft.heat_shield)
        ):
            raise NeedsRestart("The number of stages, the site or the moons")
        self._location.world = world
        self._location.enter(self._location.body_number)
        if self.capsule:
            self.capsule.refit(CapsuleParts.of(craft))
        else:
            self.stages.refit(craft)

    def is_settled(self) -> bool:
        return not self.is_powered and bool(self.is_on_ground or self._location.lasting_outcome())

    def outcome(self, recording: Recording) -> str:
        ending = self.sim.ending
        if self._is_aborted and ending != "terminated":
            return "aborted"
        is_return = self.is_booster or self.starts_in_space
        is_return = is_return or report.has_orbited(recording, self.world)
        if ending:
            return ending if is_return else report.ending_of_launch(recording, ending)
        if self._location.body_number and self.is_on_ground:
            return "landed"
        if lasting := self._location.lasting_outcome():
            return lasting
        if is_return or self.is_powered or self.sim.hooks_are_busy:
            return "in flight"
        if self.is_on_ground:
            return "did not lift off"
        return "suborbital" if report.reached_space(recording) else "in flight"

    def summary(self, recording: Recording) -> Summary:
        figures = report.summary(recording, self.space) | {"delta_v_left_m_s": self.delta_v_left}
        figures |= report.from_the_pad(recording.last, self.world) | report.of_entry(recording)
        if self._is_voyage:  # far out, speed over the ground is mostly the planet's spin
            speeds = np.minimum(recording["speed_m_s"], recording["orbital_speed_m_s"])
            figures["max_speed_m_s"] = float(speeds.max())
        return figures | ({"body": self.body.name} if self.world.moons else {})

    def story(self, recording: Recording, summary: Summary) -> str:
        return report.story(recording, summary)

    def dropped(self) -> dict[str, Callable[[], Flight]]:
        flown = partial(fly, world=self.world, dt=self.sim.dt)
        return {name: partial(flown, spent) for name, spent in self._dropped.items()}
