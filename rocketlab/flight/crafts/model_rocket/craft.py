"""A model rocket in flight: the rail, and the chain of ignitions, separations and deployments."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from rocketlab.errors import BadInput, NeedsRestart
from rocketlab.flight.crafts.model_rocket import report
from rocketlab.flight.crafts.model_rocket.six_dof import SixDegrees, new_model
from rocketlab.flight.dynamics import dynamics_for
from rocketlab.flight.result import Flight, Recording, Summary
from rocketlab.flight.simulation import Simulation, fly
from rocketlab.kernels import flat
from rocketlab.kernels.rocket import ATTITUDE, SPIN, STATE_SIZE, VERTICAL_SPEED
from rocketlab.models.model_rocket.airframe import combined
from rocketlab.models.model_rocket.rocket import Rocket
from rocketlab.models.model_rocket.systems import Mount, Rail, Recovery
from rocketlab.models.world import World


def _on_the_rail(rail: Rail) -> tuple[float, float, float, float]:
    """The quaternion that tips the nose from straight up towards the heading."""
    half_tilt, heading = math.radians(90 - rail.pitch_deg) / 2, math.radians(rail.heading_deg)
    return (
        math.cos(half_tilt),
        -math.sin(half_tilt) * math.cos(heading),
        math.sin(half_tilt) * math.sin(heading),
        0.0,
    )


def _world_of(rocket: Rocket, given: World) -> World:
    named = {name: getattr(given, name) for name in given.model_fields_set}
    return rocket.world.but(**named) if named else rocket.world


@dynamics_for.register(Rocket)
class RocketDynamics(SixDegrees):
    """Parts wait for signals, such as ("burnout", stage). Each acts on the first that it hears."""

    def __init__(self, rocket: Rocket, sim: Simulation) -> None:
        super().__init__(sim)
        if not rocket.mounts:
            raise BadInput(f"{rocket.name} has no motor to fly on.")
        self.rocket, self.world = rocket, _world_of(rocket, sim.world)
        self.attached = set(range(len(rocket.stages)))
        self.motor_states = ["idle"] * len(rocket.mounts)  # then ignited, burning and coast
        self.state = np.zeros(STATE_SIZE)
        self.state[ATTITUDE:SPIN] = _on_the_rail(rocket.rail)
        self._open: list[Recovery] = []
        self._waiting: dict[tuple[str, int | None], list[Callable[[], None]]] = {}
        self._scheduled = 0
        self._left_behind: dict[str, int] = {}
        self._build()

    def world_flown(self, world: World) -> World:
        return self.world

    def _build(self) -> None:
        rocket, (_, aero) = self.rocket, self.rocket.built()
        curves = [mount.motor.curve for mount in rocket.mounts]
        self._model = new_model(self.world, aero, curves, self.outside)
        self._model.status.linear_burn = "propellant" in rocket.classic
        self._model.status.cylinder = "inertia" in rocket.classic
        first = 0
        for motor, mount in zip(self._model.motors, rocket.mounts, strict=True):
            motor.first, motor.last = first, first + len(mount.motor.curve)
            motor.strength = mount.count * rocket.thrust_factor
            grain = mount.weight(mount.motor.propellant_mass or 0.0)
            motor.propellant, motor.place, motor.across, motor.about = grain
            first = motor.last
        self._weigh()

    def _weigh(self) -> None:
        """Everything still attached, except the propellant that the kernel is burning."""
        structure, aero = self.rocket.built(self.attached)
        weights = [structure]
        for mount, state in zip(self.rocket.mounts, self.motor_states, strict=True):
            if mount.stage in self.attached:
                gone = mount.motor.propellant_mass if state in ("burning", "coast") else 0.0
                weights.append(mount.weight((mount.motor.total_mass or 0.0) - (gone or 0.0)))
        mass, centre, across, about = combined(weights)
        status = self._model.status
        status.mass, status.moment, status.inertia_z = mass, mass * centre, max(mass * about, 1e-12)
        status.inertia_x = status.inertia_y = mass * (max(across, 1e-9) + centre**2)
        if aero.shape is not self._model.aero.shape:
            self._model = self._model._replace(aero=aero)

    def retune(self, craft: Rocket, world: World) -> None:
        if any(
            getattr(craft, name) != getattr(self.rocket, name)
            for name in ("mounts", "recovery", "stages", "rail", "follow")
        ):
            raise NeedsRestart("A motor, a stage, a parachute or the rail")
        old, self.rocket, self.world = self._model, craft, _world_of(craft, world)
        self._build()
        self._model.motors[:] = old.motors
        for name in ("held", "is_hanging", "canopy", "dt"):
            self._model.status[name] = old.status[name]

    # Who waits for what

    def _below(self, stage: int) -> int | None:
        """The next stage down the core, if it is not on the pad itself."""
        stages = self.rocket.stages
        if stages[stage].beside is not None:
            return None
        return next((n for n in range(stage + 1, len(stages)) if stages[n].beside is None), None)

    def _listen(self, signal: str, stage: int | None, lag: float, act: Callable[[], None]) -> None:
        self._waiting.setdefault((signal, stage), []).append(partial(self._after, lag, act))

    def _after(self, lag: float, act: Callable[[], None]) -> None:
        def due() -> None:
            self._scheduled -= 1
            act()
            self._take_stock()

        if lag:
            self._scheduled += 1
            self.sim.after(lag, due)
        else:
            act()

    def _signal(self, signal: str, stage: int | None = None) -> None:
        for act in self._waiting.pop((signal, stage), ()):
            act()

    def _on_the_way_down(self, altitude: float, lag: float, act: Callable[[], None]) -> None:
        def watch() -> None:
            self.sim.when("altitude_m", at_most=altitude, then=partial(self._after, lag, act))

        self._listen("apogee", None, 0.0, watch)

    def start(self) -> None:
        super().start()
        sim, rocket = self.sim, self.rocket
        for index, mount in enumerate(rocket.mounts):
            self._arm_motor(index, mount)
        for device in rocket.recovery:
            deploy = partial(self._deploy, device)
            if device.trigger == "altitude":
                self._on_the_way_down(device.altitude or 0.0, device.lag, deploy)
            else:
                senders = {"ejection": device.stage, "separation": self._below(device.stage)}
                self._listen(device.trigger, senders.get(device.trigger), device.lag, deploy)
        for number in range(1, len(rocket.stages)):
            self._arm_separation(number)
        self._await_liftoff()
        sim.when("vertical_speed_m_s", below=0, then=self._peak, repeat=True)
        self._signal("launch")
        self._take_stock()

    def _arm_motor(self, index: int, mount: Mount) -> None:
        def fire() -> None:
            self.motor_states[index] = "ignited"
            self._after(mount.lag, partial(self._ignite, index))

        below, trigger = self._below(mount.stage), mount.trigger
        if trigger == "launch" or (trigger == "automatic" and below is None):
            self._listen("launch", None, 0.0, fire)
        elif below is not None:
            self._listen("ejection" if trigger == "automatic" else trigger, below, 0.0, fire)

    def _arm_separation(self, number: int) -> None:
        stages, separate = self.rocket.stages, partial(self._separate, number)
        stage = stages[number]
        if stage.trigger == "climbing":
            soon = partial(self._after, stage.lag, separate)
            self.sim.when("altitude_m", at_least=stage.altitude, then=soon)
        elif stage.trigger == "descending":
            self._on_the_way_down(stage.altitude, stage.lag, separate)
        elif stage.trigger == "upper ignition":
            above = next((n for n in range(number) if self._below(n) == number), stage.beside)
            self._listen("ignition", above, stage.lag, separate)
        else:
            sender = None if stage.trigger in ("launch", "apogee") else number
            self._listen(stage.trigger, sender, stage.lag, separate)

    # What happens

    def _ignite(self, index: int) -> None:
        mount, motor = self.rocket.mounts[index], self._model.motors[index]
        self.motor_states[index] = "burning"
        if mount.stage in self.attached:
            self.sim.log("ignition", mount.motor.designation)
            motor.burning, motor.lit_at = True, self.sim.time
            self._weigh()
        self._after(mount.motor.burnout_time, partial(self._burn_out, index))
        self._signal("ignition", mount.stage)

    def _burn_out(self, index: int) -> None:
        mount = self.rocket.mounts[index]
        self.motor_states[index], self._model.motors[index].burning = "coast", False
        if mount.stage in self.attached:
            self.sim.log("burnout", mount.motor.designation)
        self._signal("burnout", mount.stage)
        if mount.ejection_delay is not None:
            self._after(mount.ejection_delay, partial(self._eject, mount))

    def _eject(self, mount: Mount) -> None:
        if mount.stage in self.attached:
            self.sim.log("ejection", mount.motor.designation)
        self._signal("ejection", mount.stage)

    def _separate(self, number: int) -> None:
        stages = self.rocket.stages
        is_core = stages[number].beside is None
        leaving = {
            n
            for n in self.attached
            if n == number
            or (is_core and (n if stages[n].beside is None else stages[n].beside or 0) >= number)
        }
        if number not in self.attached or leaving == self.attached:
            return
        if self.rocket.follow in leaving:
            self.attached = leaving
        else:
            self.attached -= leaving
            name = stages[number].name
            self._left_behind[f"{name} {number}" if name in self._left_behind else name] = number
        kept = {f"stage_{n}_attached": float(n in self.attached) for n in range(len(stages))}
        self.sim.log("separation", stages[number].name, kept)
        for motor, mount in zip(self._model.motors, self.rocket.mounts, strict=True):
            motor.burning *= mount.stage in self.attached
        self._weigh()
        self._spread_canopies()
        self._signal("separation", number)

    def _deploy(self, device: Recovery) -> None:
        if device.stage in self.attached:
            self._open.append(device)
            self.sim.log("deployment", device.name)
            self._spread_canopies()

    def _spread_canopies(self) -> None:
        status = self._model.status
        status.canopy = sum(
            device.drag_area for device in self._open if device.stage in self.attached
        )
        status.is_hanging = status.canopy > 0
        if status.is_hanging:
            self.state[SPIN:] = 0.0

    def _await_liftoff(self) -> None:
        self._model.status.held, self.outside.is_held = flat.ON_PAD, True
        rise = math.sin(math.radians(self.rocket.rail.pitch_deg))
        self.sim.when("thrust_to_weight", above=rise * 1.001, then=self._lift_off)

    def _lift_off(self) -> None:
        self.sim.log("liftoff")
        self._model.status.held = flat.ON_RAIL
        self._rail_end = self.sim.when(
            "distance_m", at_least=self.rocket.rail.length, then=self._leave_rail
        )

    def _leave_rail(self) -> None:
        self.sim.log("rail exit")
        self._model.status.held, self.outside.is_held = flat.FREE, False

    @property
    def _has_thrust_to_come(self) -> bool:
        pairs = zip(self.rocket.mounts, self.motor_states, strict=True)
        return any(
            state in ("ignited", "burning")
            for mount, state in pairs
            if mount.stage in self.attached
        )

    def _peak(self) -> None:
        """Apogee is the highest peak of all. A dip with a motor still to burn sets nothing off."""
        events = self.sim.events
        if self._model.status.held == flat.FREE:
            earlier = next((event for event in events if event.name == "apogee"), None)
            if earlier is None or earlier["altitude_m"] < self.sim["altitude_m"]:
                events[:] = [event for event in events if event is not earlier]
                self.sim.log("apogee")
            self._take_stock(is_falling=True)

    def _take_stock(self, is_falling: bool = False) -> None:
        held = self._model.status.held
        if self._has_thrust_to_come:
            return
        if held == flat.FREE and (is_falling or self.state[VERTICAL_SPEED] < 0):
            self._signal("apogee")
        elif held == flat.ON_PAD and not (self._scheduled and "idle" in self.motor_states):
            self.sim.end("did not lift off")

    def hit_ground(self) -> None:
        if self._model.status.held == flat.FREE:
            self.sim.log("landing")
            self.sim.end("down")
            return
        # It slid back down the rail, as after a motor's first cough.
        self.state[:ATTITUDE] = 0.0
        self.sim.events[:] = [event for event in self.sim.events if event.name != "liftoff"]
        self._rail_end.cancel()
        self.sim.after(self.sim.dt, self._await_liftoff)
        self._model.status.held = flat.ON_PAD
        self._take_stock()

    def outcome(self, recording: Recording) -> str:
        return report.outcome(recording, self.sim.ending)

    def summary(self, recording: Recording) -> Summary:
        return report.summary(recording, self.rocket)

    def story(self, recording: Recording, summary: Summary) -> str:
        return report.story(recording, summary)

    def dropped(self) -> dict[str, Callable[[], Flight]]:
        """Each is the same flight from the pad, staying with that stage."""
        sim, rocket = self.sim, self.rocket
        again = partial(fly, world=self.world, method=sim.method, dt=sim.dt, seed=sim.seed)
        hooks = sim.hooks

        def follow(stage: int) -> Flight:
            return again(rocket.but(follow=stage), *hooks)

        return {name: partial(follow, stage) for name, stage in self._left_behind.items()}
