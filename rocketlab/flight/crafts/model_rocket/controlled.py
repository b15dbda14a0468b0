"""A model rocket with air brakes or a gimbal. It has a kernel of its own, so others pay nothing."""

from collections.abc import Callable, Sequence

import numpy as np

from rocketlab.errors import BadInput
from rocketlab.flight.crafts.model_rocket import control_report
from rocketlab.flight.crafts.model_rocket.craft import RocketDynamics
from rocketlab.flight.dynamics import dynamics_for
from rocketlab.flight.result import Recording, Summary
from rocketlab.flight.simulation import Simulation
from rocketlab.flight.watches import Signal
from rocketlab.kernels import controlled_rocket
from rocketlab.kernels.controlled_rocket import (
    BRAKES,
    COMMAND,
    GIMBAL_X,
    GIMBAL_Y,
    IS_WAITING,
    Loop,
    Settings,
)
from rocketlab.kernels.controllers import Coasting, Leaning
from rocketlab.kernels.jit import record
from rocketlab.models.description import Description
from rocketlab.models.model_rocket.airframe import combined
from rocketlab.models.model_rocket.rocket import Rocket
from rocketlab.models.model_rocket.systems import Mount
from rocketlab.models.units import about_a_model_rocket

SERVOS = {"AirBrakes": (BRAKES,), "Gimbal": (GIMBAL_X, GIMBAL_Y)}


class Equipment(Description):
    """A hook that adds servos to a model rocket."""


@dynamics_for.register(Rocket)
def _plain_or_controlled(design: Rocket, sim: Simulation) -> RocketDynamics:
    is_equipped = any(isinstance(hook, Equipment) for hook in sim.hooks)
    return (ControlledRocket if is_equipped else RocketDynamics)(design, sim)


class ControlledRocket(RocketDynamics):
    """Its `settings` are the computer's, and each piece of equipment fills in its own."""

    kernel = controlled_rocket  # type: ignore[assignment]  # whose model holds the plain one

    def __init__(self, design: Rocket, sim: Simulation) -> None:
        self.settings = record(Settings, seed=sim.seed)
        self.changed = Signal()  # a motor has lit or burned out, or a stage has gone
        self._loops = {name: record(Loop) for name in SERVOS}
        self._nozzles = np.array([mount.aft for mount in design.mounts])
        super().__init__(design, sim)
        self.state = np.append(self.state, controlled_rocket.UNCHANGING)
        self.keep_steps_short()  # so that the servos' moves are recorded

    @property
    def _whole(self) -> controlled_rocket.Model:
        brakes, gimbal = self._loops.values()
        return controlled_rocket.Model(self._model, brakes, gimbal, self.settings, self._nozzles)

    def run(self, loop: Callable[..., int], *arguments: object) -> int:
        return loop(self._whole, *arguments)

    def _weigh(self) -> None:
        super()._weigh()
        if 0 not in self.attached:  # the brakes are on the top stage
            self._loops["AirBrakes"].is_aboard = False
        self.changed.send()

    def _announce(self, event: str, mount: Mount) -> None:
        super()._announce(event, mount)
        if event == "burnout":
            self.changed.send()

    def fit(self, name: str, **loop: float) -> None:
        """Add the servos of one of `SERVOS`, given the fields of its `Loop`."""
        if self._loops[name].sample_rate:
            raise BadInput(f"{name} was given twice, and a rocket takes only one.")
        self._loops[name] = record(Loop, is_aboard=True, **loop)
        self._weigh()

    def gimbal_authority(self) -> float:
        """Thrust × lever arm ÷ inertia, in 1/s², for the motors now burning, half way through.

        The thrust is the catalogue's mean: a computer cannot know how this flight's motor differs.
        """
        design, weights, burning = self.rocket, [self._structure], []
        for mount, state in zip(design.mounts, self.motor_states, strict=True):
            if mount.stage in self.attached:
                motor, gone = mount.motor, {"burning": 0.5, "coast": 1.0}.get(state, 0.0)
                mass = (motor.total_mass or 0.0) - gone * (motor.propellant_mass or 0.0)
                weights.append(mount.weight(mass))
                burning += [mount] * (state == "burning")
        mass, centre, across, _ = combined(weights)
        torque = sum(
            one.count * one.motor.total_impulse / one.motor.burnout_time * (one.aft - centre)
            for one in burning
        )
        return torque / (mass * max(across, 1e-9))

    # For controllers and steps that are plain Python

    @property
    def is_burning(self) -> bool:
        return bool(self._model.motors["burning"].any())

    def next_sample(self, name: str) -> float:
        return controlled_rocket.next_sample(self.sim.time, self._loops[name])

    def sample(self, name: str) -> Coasting | Leaning | None:
        """At the time of a sample: the sensors' readings, if the servos wait for a command."""
        now = self.sim.time, self.state, self._whole
        if callable(self.sim.method):  # a learner's step does not sample, as the kernel's does
            controlled_rocket.take_samples(*now)
        if not self.state[SERVOS[name][0] + IS_WAITING]:
            return None
        if name == "Gimbal":
            return controlled_rocket.sense_leaning(*now)
        return controlled_rocket.sense_coasting(*now)

    def command(self, name: str, positions: Sequence[float]) -> None:
        """Answer a sample. A servo that is asked for more than its travel goes to its end."""
        loop = self._loops[name]
        for servo, wanted in zip(SERVOS[name], positions, strict=True):
            self.state[servo + COMMAND] = min(max(wanted, loop.low), loop.high)
            self.state[servo + IS_WAITING] = False

    def summary(self, recording: Recording) -> Summary:
        figures = super().summary(recording)
        if self._loops["AirBrakes"].is_aboard:
            figures |= control_report.of_brakes(recording, self.settings.target)
        if self._loops["Gimbal"].is_aboard:
            figures |= control_report.of_gimbal(recording)
        if self._loops["Gimbal"].is_compiled:
            figures |= {f"gimbal_{k}": float(self.settings[k]) for k in ("kp", "ki", "kd")}
        return figures

    @about_a_model_rocket()
    def story(self, recording: Recording, summary: Summary) -> str:
        told = control_report.sentences(summary, self.settings.target, self._loops["Gimbal"].high)
        return " ".join([super().story(recording, summary), *told])
