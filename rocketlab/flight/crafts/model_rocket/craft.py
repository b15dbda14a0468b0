"""A model rocket in flight: the rail, and the chain of ignitions, separations and deployments."""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from operator import attrgetter

import numpy as np

from rocketlab.errors import BadInput, NeedsRestart
from rocketlab.flight.crafts.model_rocket import report
from rocketlab.flight.crafts.model_rocket.history import Canopy, History, stage_below
from rocketlab.flight.crafts.model_rocket.six_dof import SixDegrees, new_model
from rocketlab.flight.procedure import Procedure, Steps, until
from rocketlab.flight.result import Flight, Recording, Summary
from rocketlab.flight.simulation import Simulation, fly
from rocketlab.flight.watches import Signal, Watch
from rocketlab.kernels import flat, rocket_air
from rocketlab.kernels.rocket import ATTITUDE, SPIN, STATE_SIZE, VERTICAL_SPEED
from rocketlab.models.model_rocket.airframe import combined
from rocketlab.models.model_rocket.rocket import Rocket
from rocketlab.models.model_rocket.systems import Mount, Rail, Recovery
from rocketlab.models.tables import frozen
from rocketlab.models.world import World

SHORTEST_RAIL = 0.01  # m: with no rail at all, the pad still bears the rocket as it starts to rise
WOBBLE = math.radians(2.0)  # per second
FEWEST_READINGS = 25  # in a burn
NOSE_FIRST_SPEED = 50.0  # m/s, typically


def _on_the_rail(rail: Rail) -> tuple[float, float, float, float]:
    """The quaternion that tips the nose from straight up towards the heading."""
    half_tilt, heading = math.radians(90 - rail.pitch_deg) / 2, math.radians(rail.heading_deg)
    sine = math.sin(half_tilt)
    return math.cos(half_tilt), -sine * math.cos(heading), sine * math.sin(heading), 0.0


@lru_cache(maxsize=64)
def _not_to_miss(curve: bytes, dt: float) -> list[float]:
    """Times in a burn that is too short, or peaks too sharply, to be seen at the ends of steps.

    Unseen, a spike would not lift the rocket off, nor count towards its top speed or acceleration.
    """
    time, thrust, _ = np.frombuffer(curve).reshape(-1, 3).T
    row = thrust.argmax()
    peak = time[row]
    if time[-1] < FEWEST_READINGS * dt:
        corners = time[:: 1 + len(time) // FEWEST_READINGS]
        return np.union1d(np.linspace(0, time[-1], FEWEST_READINGS), [*corners, peak]).tolist()
    beside = np.interp((peak - dt / 2, peak + dt / 2), time, thrust).tolist()
    return [float(peak)] if max(beside) < 0.98 * thrust[row] else []


class RocketDynamics(SixDegrees):
    """Each motor, parachute and stage follows a procedure, set off by a signal or a height."""

    def __init__(self, rocket: Rocket, sim: Simulation) -> None:
        super().__init__(sim)
        if not rocket.mounts:
            raise BadInput(f"{rocket.name} has no motor to fly on.")
        self.rocket = rocket
        self.attached = set(range(len(rocket.stages)))
        self.motor_states = ["idle"] * len(rocket.mounts)  # then ignited, burning and coast
        self.state = np.zeros(STATE_SIZE)
        self.state[ATTITUDE:SPIN] = _on_the_rail(rocket.rail)
        self._canopies: list[Canopy] = []
        self._lit: list[tuple[Mount, float]] = []
        self._separations: list[tuple[float, int, set[int]]] = []
        self._signals: dict[tuple[str, int | None], Signal] = defaultdict(Signal)
        self._scheduled = 0  # delays that are running
        self._left_behind: dict[str, int] = {}
        self._build(sim.world)

    def world_flown(self, world: World) -> World:
        if world.model_fields_set >= self.rocket.world.model_fields_set:
            return world
        named = {name: getattr(world, name) for name in world.model_fields_set}
        return self.rocket.world.but(**named) if named else self.rocket.world

    def _build(self, world: World) -> None:
        rocket = self.rocket
        self._structure, aero = rocket.built(self.attached)
        curves = [
            one.curve if one.flow is one.curve else frozen(np.vstack([one.curve, one.flow]))
            for one in (mount.motor for mount in rocket.mounts)
        ]
        self._model = new_model(self.world_flown(world), aero, curves, self.outside)
        if rocket.classic:
            self._model.status.linear_burn = "propellant" in rocket.classic
            self._model.status.cylinder = "inertia" in rocket.classic
        first = 0
        for index, (mount, curve) in enumerate(zip(rocket.mounts, curves, strict=True)):
            motor, strength = mount.motor, mount.count * rocket.thrust_factor
            unlit, rows = (False, 0.0), (first, first + len(motor.curve), first + len(curve))
            thrust = strength, strength * motor.peak_thrust
            grain = mount.weight(motor.propellant_mass or 0.0)
            self._model.motors[index] = (*unlit, *rows, *thrust, *grain)
            first += len(curve)
        self._weigh()

    def _weigh(self) -> None:
        """Everything still attached, except the propellant that the kernel is burning."""
        weights = [self._structure]
        for mount, state in zip(self.rocket.mounts, self.motor_states, strict=True):
            if mount.stage in self.attached:
                gone = mount.motor.propellant_mass if state in ("burning", "coast") else 0.0
                weights.append(mount.weight((mount.motor.total_mass or 0.0) - (gone or 0.0)))
        mass, centre, across, about = combined(weights)
        status = self._model.status
        status.mass, status.moment, status.inertia_z = mass, mass * centre, max(mass * about, 1e-12)
        status.inertia_x = status.inertia_y = mass * (max(across, 1e-9) + centre**2)

    def retune(self, craft: Rocket, world: World) -> None:
        fixed_parts = attrgetter("mounts", "recovery", "stages", "rail", "follow")
        if fixed_parts(craft) != fixed_parts(self.rocket):
            raise NeedsRestart("A motor, a stage, a parachute or the rail")
        old, self.rocket = self._model, craft
        self._build(world)
        self._model.motors[:] = old.motors
        for name in ("held", "is_hanging", "canopy", "dt", "is_watched"):
            self._model.status[name] = old.status[name]

    # Who waits for what

    def _signal(self, name: str, stage: int | None = None) -> Signal:
        """Launch and apogee are the whole rocket's. Any other signal comes from one stage."""
        return self._signals[name, None if name in ("launch", "apogee") else stage]

    def _delay(self, seconds: float) -> Steps:
        def wait(sim: Simulation, go_on: Callable[[], None]) -> Watch:
            def due() -> None:
                self._scheduled -= 1
                go_on()
                self._take_stock()

            return sim.after(seconds, due)

        if seconds:
            self._scheduled += 1
            yield [wait]

    def _fall_to(self, altitude: float) -> Steps:
        yield [self._signal("apogee")]
        yield [until("altitude_m", at_most=altitude)]

    def start(self) -> None:
        super().start()
        sim, rocket = self.sim, self.rocket
        for index, mount in enumerate(rocket.mounts):
            Procedure(sim, self._ignition(index, mount))
        for device in rocket.recovery:
            Procedure(sim, self._deployment(device))
        for number in range(1, len(rocket.stages)):
            Procedure(sim, self._separation(number))
        self._await_liftoff()
        sim.when("vertical_speed_m_s", below=0, then=self._peak, repeat=True)
        self._signal("launch").send()
        self._take_stock()

    def _ignition(self, index: int, mount: Mount) -> Steps:
        below = stage_below(self.rocket, mount.stage)
        automatic = "launch" if below is None else "ejection"
        yield [self._signal(automatic if mount.trigger == "automatic" else mount.trigger, below)]
        self.motor_states[index] = "ignited"
        yield from self._delay(mount.lag)
        self.motor_states[index], motor = "burning", self._model.motors[index]
        if mount.stage in self.attached:
            motor.burning, motor.lit_at = True, self.sim.time
            self._lit.append((mount, self.sim.time))
            self._weigh()
            for moment in _not_to_miss(mount.motor.curve.tobytes(), self.sim.dt):
                self.sim.after(moment, lambda: None)  # a step ends there, and is recorded
        # Timed first, so that a burnout comes before anything else that falls due with it.
        Procedure(self.sim, self._burnout(index, mount))
        self._announce("ignition", mount)

    def _burnout(self, index: int, mount: Mount) -> Steps:
        yield from self._delay(mount.motor.burnout_time)
        self.motor_states[index], self._model.motors[index].burning = "coast", False
        self._announce("burnout", mount)
        if mount.ejection_delay is not None:
            yield from self._delay(mount.ejection_delay)
            self._announce("ejection", mount)

    def _announce(self, event: str, mount: Mount) -> None:
        if mount.stage in self.attached:
            self.sim.log(event, mount.motor.designation)
        self._signal(event, mount.stage).send()

    def _deployment(self, device: Recovery) -> Steps:
        if device.trigger == "altitude":
            yield from self._fall_to(device.altitude or 0.0)
        else:
            sender: int | None = device.stage
            if device.trigger == "separation":
                sender = stage_below(self.rocket, device.stage)
            yield [self._signal(device.trigger, sender)]
        yield from self._delay(device.lag)
        if device.stage in self.attached:
            self._canopies.append(Canopy(device, self.sim.time))
            self.sim.log("deployment", device.name)
            self._spread_canopies()

    def _separation(self, number: int) -> Steps:
        stage = self.rocket.stages[number]
        if stage.trigger == "climbing":
            yield [until("altitude_m", at_least=stage.altitude)]
        elif stage.trigger == "descending":
            yield from self._fall_to(stage.altitude)
        elif stage.trigger == "upper ignition":
            over = (n for n in range(number) if stage_below(self.rocket, n) == number)
            above = next(over, stage.beside)
            yield [self._signal("ignition", above)]
        else:
            yield [self._signal(stage.trigger, number)]
        yield from self._delay(stage.lag)
        self._separate(number)

    # What happens

    def _separate(self, number: int) -> None:
        stages = self.rocket.stages
        leaving = {number}
        if stages[number].beside is None:  # a core stage takes all that is on it, or below it
            cores = [n if stage.beside is None else stage.beside for n, stage in enumerate(stages)]
            leaving = {n for n in self.attached if cores[n] >= number}
        if number not in self.attached or leaving == self.attached:
            return
        if self.rocket.follow in leaving:
            self.attached = leaving
        else:
            self.attached -= leaving
            name = stages[number].name
            self._left_behind[f"{name} {number}" if name in self._left_behind else name] = number
        self._separations.append((self.sim.time, number, set(self.attached)))
        kept = {f"stage_{n}_attached": float(n in self.attached) for n in range(len(stages))}
        self.sim.log("separation", stages[number].name, kept)
        for motor, mount in zip(self._model.motors, self.rocket.mounts, strict=True):
            motor.burning *= mount.stage in self.attached
        self._structure, aero = self.rocket.built(self.attached)
        self._model = self._model._replace(aero=aero)
        self._weigh()
        self._spread_canopies()
        self.sim.after(0, self._upset_if_unstable)  # once the channels show what is left
        self._signal("separation", number).send()

    def _spread_canopies(self) -> None:
        status = self._model.status
        aboard = [device for device, _ in self._canopies if device.stage in self.attached]
        status.canopy = sum(device.drag_area for device in aboard)
        status.is_hanging = status.canopy > 0
        if status.is_hanging:
            self.state[SPIN:STATE_SIZE] = 0.0
        aero = self._model.aero
        if 0 < status.canopy < aero.shape.side_area + aero.shape.area:
            # The least of streamers cannot make it fall faster than it would nose first.
            air = self.sim.world.air.at(status.elevation)
            own = rocket_air.drag_area(NOSE_FIRST_SPEED, air, False, aero)
            status.canopy = max(status.canopy, own)

    def _await_liftoff(self) -> None:
        self._launching = Procedure(self.sim, self._launch())

    def _launch(self) -> Steps:
        self._model.status.held, self.outside.is_held = flat.ON_PAD, True
        rise = math.sin(math.radians(self.rocket.rail.pitch_deg))
        yield [until("thrust_to_weight", above=rise * 1.001)]
        self.sim.log("liftoff")
        self._model.status.held = flat.ON_RAIL
        yield [until("distance_m", at_least=max(self.rocket.rail.length, SHORTEST_RAIL))]
        self.sim.log("rail exit")
        self._model.status.held, self.outside.is_held = flat.FREE, False
        self._upset_if_unstable()

    def _upset_if_unstable(self) -> None:
        if self.sim["margin_cal"] < 0 and self.sim["aoa_deg"] < 1e-3:
            self._upset()

    def _upset(self) -> None:
        """In perfectly still air it could balance for ever, as a real rocket cannot."""
        status = self._model.status
        is_steady = math.hypot(*self.state[SPIN : SPIN + 2]) < 1e-6
        if is_steady and status.held == flat.FREE and not status.is_hanging:
            self.state[SPIN + 1] = WOBBLE

    def _peak(self) -> None:
        """Apogee is the highest peak of all. A dip with a motor still to burn sets nothing off."""
        events = self.sim.events
        if self._model.status.held == flat.FREE:
            earlier = next((event for event in events if event.name == "apogee"), None)
            if earlier is None or earlier["altitude_m"] < self.sim["altitude_m"]:
                events[:] = [event for event in events if event is not earlier]
                self.sim.log("apogee")
            self._take_stock(is_falling=True)
            self._upset()

    def _take_stock(self, is_falling: bool = False) -> None:
        """Once no thrust is to come, a fall is apogee, and the pad is the end of the flight."""
        motors = zip(self.rocket.mounts, self.motor_states, strict=True)
        aboard = [state for mount, state in motors if mount.stage in self.attached]
        if "ignited" in aboard or "burning" in aboard:
            return
        held = self._model.status.held
        if held == flat.FREE and (is_falling or self.state[VERTICAL_SPEED] < 0):
            self._signal("apogee").send()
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
        self._launching.stop()
        self.sim.after(self.sim.dt, self._await_liftoff)
        self._model.status.held = flat.ON_PAD
        self._take_stock()

    def _history(self) -> History:
        return History(
            self.rocket,
            self.attached,
            self.motor_states,
            self._lit,
            self._canopies,
            self._separations,
        )

    def outcome(self, recording: Recording) -> str:
        return report.outcome(recording, self._history(), self.sim.ending)

    def summary(self, recording: Recording) -> Summary:
        return report.summary(recording, self._history())

    def warnings(self, recording: Recording, summary: Summary) -> list[str]:
        return report.warnings(recording, self._history(), summary, self.sim.ending)

    def story(self, recording: Recording, summary: Summary) -> str:
        return report.story(recording, self._history(), summary)

    def dropped(self) -> dict[str, Callable[[], Flight]]:
        """Each is the same flight from the pad, staying with that stage."""
        if not self._left_behind:
            return {}
        sim = self.sim
        again = partial(fly, world=sim.world, method=sim.method, dt=sim.dt, seed=sim.seed)
        rockets = {name: self.rocket.but(follow=n) for name, n in self._left_behind.items()}
        return {name: partial(again, rocket, *sim.hooks) for name, rocket in rockets.items()}
