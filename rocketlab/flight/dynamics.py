"""What a simulation needs to know about a kind of craft."""

from collections.abc import Callable
from functools import singledispatch
from typing import TYPE_CHECKING, Any

import numpy as np

from rocketlab.errors import BadInput, NeedsRestart
from rocketlab.flight.result import Flight, Recording, Summary
from rocketlab.kernels.contract import CraftKernel
from rocketlab.kernels.disturbance import Disturbance
from rocketlab.kernels.jit import Array, record, unchecked
from rocketlab.models.world import World, usual_world

if TYPE_CHECKING:
    from rocketlab.flight.simulation import Simulation


class Dynamics:
    """One flight's worth of a craft: its kernel, its changing state, and its own rules.

    A subclass sets `kernel`, `dimensions` and `usual_dt`; makes `state` and `_model` in its
    `__init__(description, sim)`; and is registered with `dynamics_for`. The model is the kernel's
    view of the craft, and is private: hooks and labs use the craft's commands and channels.
    """

    kernel: CraftKernel[Any]
    _model: Any
    state: Array
    dimensions: int  # the state starts with this many positions, then as many velocities
    usual_dt: float
    usual_method = "rk4"
    adapts = False  # whether its kernel can choose steps by their error
    aligns_steps = True  # to multiples of their length, which costs a short one at each change
    longest_dt = 1e4
    time_cap = 86_400.0
    start_time = 0.0
    takes: tuple[str, ...] = ()  # of "force", "moment" and "gusts"
    ignores: tuple[str, ...] = ("moons", "oblate")  # the World's settings that it cannot use
    _last_run: tuple[object, Callable[..., int] | None] = None, None

    def __init__(self, sim: "Simulation") -> None:
        """Of `sim`, only `world`, `seed` and `hooks` can be read before `start`."""
        self.sim = sim
        self.outside = record(Disturbance)  # added forces, gusts and kicks

    def world_flown(self, world: World) -> World:
        """The world, as far as this craft heeds it."""
        return world

    def unused_parts_of(self, given: World) -> list[str]:
        """A sentence for what the user's world states, and this flight takes no account of."""
        usual = usual_world()
        stated = [name for name in self.ignores if getattr(given, name) != getattr(usual, name)]
        if given.atmosphere and given.atmosphere.is_vacuum and "atmosphere" in stated:
            stated.remove("atmosphere")
        if stated:
            return [f"This craft takes no account of the world's {' or '.join(stated)}."]
        if not given.wind.is_calm and self.sim.world.air.is_vacuum:
            return ["There is no air here, so the wind has no effect."]
        return []

    def expect_gusts(self) -> None:
        """A craft whose usual world has no air gets some."""

    def keep_steps_short(self) -> None:
        """Someone looks or acts at the end of every step, so their error must not lengthen them."""

    def expect_sampling(self) -> None:
        """A sampled watch has been set, which must be read as often as it would be at every dt."""
        self.keep_steps_short()

    def start(self) -> None:
        """Set the watches that end the flight or change it."""

    def retune(self, craft: Any, world: World) -> None:
        """Take on an edited description and world, keeping the state."""
        raise NeedsRestart(type(craft).__name__)

    def hit_ground(self) -> None:
        """The usual end of a flight over flat ground."""
        self.sim.log("landing")
        self.sim.end("landed")

    def is_settled(self) -> bool:
        """Whether nothing more will happen unless a hook makes it."""
        return False

    def outcome(self, recording: Recording) -> str:
        return self.sim.ending or "in flight"

    def summary(self, recording: Recording) -> Summary:
        """Figures beyond those that every flight has."""
        return {}

    def warnings(self, recording: Recording, summary: Summary) -> list[str] | None:
        """Sentences for the summary's "warnings", if this kind of craft has them."""
        return None

    def story(self, recording: Recording, summary: Summary) -> str:
        """One sentence on what happened."""
        raise NotImplementedError

    def dropped(self) -> dict[str, Callable[[], Flight]]:
        return {}

    # How a Simulation reaches the kernel

    def run(self, loop: Callable[..., int], *arguments: object) -> int:
        """numba checks a model's types only once. Those of the other arguments never change."""
        model, (checked, quicker) = self._model, self._last_run
        if quicker and model is checked:
            return quicker(model, *arguments)
        status = loop(model, *arguments)
        self._last_run = model, unchecked(loop)
        return status

    def snapshot(self) -> tuple[int, bytes]:
        """It differs after any command that the kernel would notice."""
        changing = (self.state, *_records_in((self.outside, self._model)))
        return id(self._model), b"".join([part.tobytes() for part in changing])


def _records_in(model: tuple[object, ...]) -> list[np.void | Array]:
    found = []
    for part in model:
        if isinstance(part, tuple):
            found += _records_in(part)
        elif isinstance(part, (np.void, np.ndarray)) and part.dtype.names:
            found.append(part)
    return found


@singledispatch
def dynamics_for(craft: object, sim: "Simulation") -> Dynamics:
    raise BadInput(f"{craft!r:.60} is not something that flies. Try a Rock, or Vehicle.preset(…).")


def common_summary(recording: Recording) -> Summary:
    summary: Summary = {}
    if "altitude_m" in recording.channels:
        summary["apogee_m"], summary["time_to_apogee_s"] = recording.peak_and_time("altitude_m")
    if "speed_m_s" in recording.channels:
        summary["max_speed_m_s"] = recording.peak("speed_m_s")
    if "range_m" in recording.channels:
        summary["range_m"] = float(recording["range_m"][-1])
    summary["flight_time_s"] = float(recording["time_s"][-1])
    return summary
