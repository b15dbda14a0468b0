"""A launch vehicle in flight. It passes commands to its parts, and judges how the flight ends."""

import math
from collections.abc import Callable
from functools import partial, wraps

import numpy as np

from rocketlab.errors import BadInput, NeedsRestart
from rocketlab.flight.crafts.launcher import report, stack
from rocketlab.flight.crafts.launcher.entry import Canopy, FreeCapsule
from rocketlab.flight.crafts.launcher.location import Location
from rocketlab.flight.crafts.launcher.sensors import Sensors
from rocketlab.flight.crafts.launcher.staging import Stages
from rocketlab.flight.crafts.launcher.steering import Steering
from rocketlab.flight.crafts.orbital import KARMAN_LINE, lasting_outcome
from rocketlab.flight.dynamics import Dynamics
from rocketlab.flight.result import Flight, Recording, Summary
from rocketlab.flight.simulation import Simulation, fly
from rocketlab.flight.watches import Signal
from rocketlab.kernels import ascent, ascent_model
from rocketlab.kernels.heating import SURROUNDINGS
from rocketlab.kernels.moons import GRACE
from rocketlab.kernels.stepping import SHORTER
from rocketlab.kernels.vectors import vector_at
from rocketlab.models.description import number
from rocketlab.models.launcher.in_space import Capsule
from rocketlab.models.launcher.vehicle import Stage, Vehicle
from rocketlab.models.orbit import Orbit
from rocketlab.models.parts import Parachute
from rocketlab.models.prediction import stays_with_its_body
from rocketlab.models.world import Body, World

COAST_STEP, LONGEST_BURN_STEP = 1.0, 0.5  # s
LONGEST_VOYAGE = 30 * 86_400.0  # s
SURVIVABLE_SPEED, SURVIVABLE_ON_LEGS = 10.0, 12.0  # m/s of descent
FALLS = ("crashed", "landed", "burned up")
OF_IGNITION = ("ignition", "flow separation")
LEAST_PITCH = 60.0  # degrees: a rocket that sets down on its engine at less falls over


def _to_the_stages(command: Callable[[Stages], None]) -> Callable[["Launcher"], None]:
    """Offer one of the stages' commands as the vehicle's own. A capsule ignores it."""
    return wraps(command)(lambda craft: None if craft.capsule else command(craft.stages))


class Launcher(Dynamics):
    """It has `steering`, `sensors`, and either `stages` or, with none left, a `capsule`.

    `spent` is sent when no more thrust will come: the top stage is empty or broken, the flight is
    aborted, or a capsule is freed. `lost` is sent just before the air or the ground destroys it.
    The classes in starts.py say how each flight begins.
    """

    kernel = ascent
    dimensions = 3
    takes = ("force", "moment", "gusts")
    ignores = ()
    usual_dt = 0.02
    adapts = True
    longest_dt = 0.1  # the attitude loop needs no more
    starts_in_space = False
    breaks_while_climbing = True  # and not only under power
    termination: object = None  # the range's system, which fits itself and is never called here

    def __init__(self, design: Vehicle | Capsule, world: World, sim: Simulation) -> None:
        super().__init__(sim)
        self.state = np.zeros(ascent_model.STATE_SIZE)
        self.state[ascent_model.SKIN] = SURROUNDINGS
        stage_count = len(design.stages) if isinstance(design, Vehicle) else 0
        model = stack.new_model(stage_count, world, self.outside)
        self._commands, self._location = model.commands, Location(sim, world, model, self.state)
        self.steering, self.sensors = Steering(self._location), Sensors(sim, model)
        self.pitch, self.steer = self.steering.pitch, self.steering.steer
        self.point = self.steering.point
        self.lost = Signal()
        self.spent, self._canopy, self._is_aborted = Signal(), Canopy(sim, model.stack), False
        self._is_voyage = self.starts_in_space or bool(world.moons)  # coasts may go on rails
        self.capsule: FreeCapsule | None = None
        self._stages: Stages | None = None
        if isinstance(design, Vehicle):
            self._stages = Stages(self._location, design, self.spent)
            self._stages.all_gone.listen(self._free_the_capsule)
        else:  # numbered as if it had left a single stage
            self.capsule = FreeCapsule(self._location, design, stage_number=2)
        self._dropped = self._stages.dropped if self._stages else {}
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
        return Orbit(r=vector_at(self.state, 0), v=vector_at(self.state, 3), body=self.body)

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
    def design(self) -> Vehicle | Capsule:
        """Its description, less any payload that it has released."""
        return self.capsule.design if self.capsule else self.stages.makeup.vehicle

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
        if not (stages := self._stages):
            return []
        sim = self.sim
        return stages.makeup.tanks(sim["mass_kg"], sim["fuel_kg"], stages.engines.burned_for)

    @property
    def delta_v_left(self) -> float:
        """In vacuum. Boosters still attached are dead weight."""
        return sum((tank.delta_v for tank in self.tanks), 0.0)

    @property
    def parachute(self) -> Parachute | None:
        """The parachute, if nothing is in its way."""
        return self.design.parachute if self.is_top_stage else None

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
        if self._stages:
            self._stages.engines.follow_throttle()

    separate = _to_the_stages(Stages.separate)
    drop_fairing = _to_the_stages(Stages.drop_fairing)
    release_payload = _to_the_stages(Stages.release_payload)
    deploy_legs = _to_the_stages(Stages.deploy_legs)
    follow_booster = _to_the_stages(Stages.follow_booster)

    def open_parachute(self) -> None:
        if self.parachute and not self._location.body_number:
            self._canopy.open(self.parachute)

    def abort(self) -> None:
        """Stop every engine that can be stopped, for good. The vehicle is flown to the ground."""
        if not self._is_aborted:
            self.sim.log("abort")
            self._is_aborted, self._commands.throttle = True, 0.0
            if self._stages:
                self._stages.shut_down_for_good()
            self.spent.send()

    def scrub(self, reason: str) -> None:
        """Call the launch off, before any time has passed."""
        if self.sim.time > 0 or not self.is_on_ground:
            raise BadInput("A launch can be scrubbed only before it begins.")
        self.sim.events[:] = [event for event in self.sim.events if event.name not in OF_IGNITION]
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
        self.keep_steps_short()

    def keep_steps_short(self) -> None:
        self._commands.burn_stride = 1

    def expect_sampling(self) -> None:
        """Its long steps are trials, and one that crosses any watch gives way to short ones."""

    def wait_in_orbit(self, is_waiting: bool) -> None:
        """While it waits for days, it takes long steps in thin air too, and logs no apogees."""
        self._commands.is_waiting = is_waiting
        self._location.mark_apogees(not is_waiting)

    # What happens by itself

    def start(self) -> None:
        sim, commands, design = self.sim, self._commands, self.design
        self.outside.seed = sim.seed
        commands.coast_stride = max(round(COAST_STEP / sim.dt), 1)
        commands.dt, commands.burn_stride = sim.dt, 1
        if sim.method == "adaptive":
            commands.burn_stride = SHORTER ** int(
                math.log(LONGEST_BURN_STEP / sim.dt, SHORTER) + 1e-9
            )
        if self._is_voyage:
            self.time_cap = LONGEST_VOYAGE
            if sim.method in ("rk4", "adaptive"):
                commands.rails_from = commands.coast_stride * sim.dt
        self._location.mark_apogees()
        # A millimetre of grace: at liftoff, rounding in the planet's radius exceeds the climb.
        sim.when("altitude_m", below=-GRACE, then=self._hit_ground, exact=True, repeat=True)
        if isinstance(design, Vehicle):
            sim.when("q_alpha_pa_deg", above=design.max_q_alpha, then=self._overload, repeat=True)
        burn_up = partial(self._lose, "burn-up", "burned up")
        sim.when("skin_temperature_k", above=design.max_skin_temperature, then=burn_up)
        if chute := design.parachute:
            sim.when("altitude_m", below=chute.opens_at, then=self.open_parachute, repeat=True)
        if self.world.moons:
            self._location.watch_for_spheres()

    def _free_the_capsule(self) -> None:
        makeup, self._stages = self.stages.makeup, None
        self.capsule = FreeCapsule(self._location, makeup.vehicle, makeup.stage_number + 1)
        self._commands.throttle = 0.0
        self.capsule.start()
        self.steering.limit_loads()
        self.steer("retrograde")
        self.spent.send()

    def _lose(self, event: str, outcome: str) -> None:
        self.lost.send()
        self.destroy(event, outcome)

    def _overload(self) -> None:
        # The limit is for a stack under power. What the fall does to a spent one is re-entry.
        is_climbing = self.sim["vertical_speed_m_s"] > 0 and not self.capsule
        if self.is_powered or (is_climbing and self.breaks_while_climbing):
            self._lose("break-up", "broke up")

    def _hit_ground(self) -> None:
        sim, stages, on_moon = self.sim, self._stages, bool(self._location.body_number)
        on_legs = stages and stages.makeup.lowest.legs and (self.automatic or stages.has_legs_down)
        limit = SURVIVABLE_ON_LEGS if on_legs else SURVIVABLE_SPEED
        gently = -sim["vertical_speed_m_s"] <= limit and sim["speed_m_s"] <= 2 * limit
        if on_moon or self.is_booster:
            gently = sim["speed_m_s"] <= limit and sim["pitch_deg"] >= LEAST_PITCH
        if not gently:
            self.lost.send()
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
        if (
            not (isinstance(craft, Vehicle) and isinstance(self.design, Vehicle))
            or len(craft.stages) != len(self.design.stages)
            or (world.site, world.moons) != (self.world.site, self.world.moons)
            or (self.capsule and not craft.heat_shield)
        ):
            raise NeedsRestart("The number of stages, the site or the moons")
        self._location.world = world
        self._location.enter(self._location.body_number)
        (self.capsule or self.stages).refit(craft)

    def _lasting_outcome(self) -> str | None:
        """ "orbit" or "escape", if no ground, air or sphere of influence lies ahead."""
        lasting = lasting_outcome(self.sim, self.space)
        if lasting and self.world.moons:
            return lasting if stays_with_its_body(self.orbit, self.sim.time, self.world) else None
        return lasting

    def is_settled(self) -> bool:
        return not self.is_powered and bool(self.is_on_ground or self._lasting_outcome())

    def outcome(self, recording: Recording) -> str:
        ending = self.sim.ending
        if self._is_aborted and ending != "terminated":
            return "aborted"
        in_orbit = (recording["periapsis_m"] > self.world.space) | (recording["body"] > 0)
        is_return = self.is_booster or self.starts_in_space or in_orbit.any()
        is_suborbital = not is_return and recording.peak("altitude_m") >= KARMAN_LINE
        if ending:  # a launch that reached space but never orbit is that, however its fall ended
            fell = ending in FALLS and recording.last["vertical_speed_m_s"] <= 0
            return "suborbital" if fell and is_suborbital else ending
        if self._location.body_number and self.is_on_ground:
            return "landed"
        if lasting := self._lasting_outcome():
            return lasting
        if is_return or self.is_powered or self.sim.hooks_are_busy:
            return "in flight"
        if self.is_on_ground:
            return "did not lift off"
        return "suborbital" if is_suborbital else "in flight"

    def summary(self, recording: Recording) -> Summary:
        figures = report.summary(recording, self.space) | {"delta_v_left_m_s": self.delta_v_left}
        figures |= report.from_the_pad(recording.last, self.world) | report.of_entry(recording)
        if self._is_voyage:  # far out, speed over the ground is mostly the planet's spin
            speeds = np.minimum(recording["speed_m_s"], recording["orbital_speed_m_s"])
            figures["max_speed_m_s"] = float(speeds.max())
        return figures | ({"body": self.body.name} if self.world.moons else {})

    def story(self, recording: Recording, summary: Summary) -> str:
        story = report.story(recording, summary)
        if isinstance(self.sim.description, Vehicle) and not self.is_booster:
            story += report.of_a_wait_on_the_pad(recording, self.sim.description)
        return story + report.of_separated_flow(recording) + report.of_remarks(recording)

    def dropped(self) -> dict[str, Callable[[], Flight]]:
        flown = partial(fly, world=self.world, dt=self.sim.dt)
        return {name: partial(flown, spent) for name, spent in self._dropped.items()}
