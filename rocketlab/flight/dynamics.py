"""What a simulation needs to know about a kind of craft."""

from collections.abc import Callable
from functools import cached_property, singledispatch
from typing import TYPE_CHECKING, Any

from rocketlab.errors import BadInput, NeedsRestart
from rocketlab.flight.result import Flight, Recording
from rocketlab.kernels.disturbance import DISTURBANCE
from rocketlab.kernels.jit import Array, Record, record
from rocketlab.models.world import World

if TYPE_CHECKING:
    from rocketlab.flight.simulation import Simulation


class Dynamics:
    """One flight's worth of a craft: its kernel, its changing state, and its own rules.

    `kernel` has CHANNELS, rates, step, observe, steer and run, as kernels/rock.py does.
    """

    kernel: Any
    model: Any
    state: Array
    dimensions: int
    usual_dt: float
    usual_method = "rk4"
    longest_dt = 1e4
    time_cap = 86_400.0
    start_time = 0.0

    takes: tuple[str, ...] = ()  # of "force", "moment" and "gusts"

    sim: "Simulation"

    @cached_property
    def outside(self) -> Record:
        """Added forces, gusts and kicks: shared by the kernel's model and the stepping loop."""
        return record(DISTURBANCE)

    def world_flown(self, world: World) -> World:
        """The world, as far as this craft heeds it."""
        return world

    def start(self) -> None:
        """Set the watches that end the flight or change it."""

    def retune(self, craft: Any, world: World) -> None:
        """Take on an edited description and world, keeping the state."""
        raise NeedsRestart(type(craft).__name__)

    def is_settled(self) -> bool:
        """Whether nothing more will happen unless a hook makes it."""
        return False

    def outcome(self, recording: Recording) -> str:
        return self.sim.ending or "in flight"

    def summary(self, recording: Recording) -> dict[str, Any]:
        """Figures beyond those that every flight has."""
        return {}

    def story(self, recording: Recording, summary: dict[str, Any]) -> str:
        """One sentence on what happened."""
        raise NotImplementedError

    def dropped(self) -> dict[str, Callable[[], Flight]]:
        return {}


@singledispatch
def dynamics_for(craft: object, world: World) -> Dynamics:
    raise BadInput(f"{craft!r:.60} is not something that flies. Try a Rock, or Vehicle.preset(…).")


def common_summary(recording: Recording) -> dict[str, Any]:
    summary: dict[str, Any] = {}
    if "altitude_m" in recording.channels:
        summary["apogee_m"] = recording.peak("altitude_m")
        summary["time_to_apogee_s"] = recording.time_of_peak("altitude_m")
    if "speed_m_s" in recording.channels:
        summary["max_speed_m_s"] = recording.peak("speed_m_s")
    if "range_m" in recording.channels:
        summary["range_m"] = float(recording["range_m"][-1])
    summary["flight_time_s"] = float(recording["time_s"][-1])
    return summary
