"""What every simulation gives back."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from rocketlab.errors import BadInput
from rocketlab.flight.event_names import lookalikes_in, misspelling_of
from rocketlab.flight.plain_python import Stepper
from rocketlab.kernels.jit import Array
from rocketlab.models.description import number
from rocketlab.models.orbit import Orbit
from rocketlab.models.tables import Columns
from rocketlab.models.units import Figures, about_a_model_rocket
from rocketlab.models.world import World

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Summary = dict[str, Any]  # numbers, mostly; also words, lists, and None for what did not happen


@dataclass(frozen=True)
class Event:
    """Something that happened. `event["altitude_m"]` is a channel's value just before it."""

    name: str
    time_s: float
    detail: str = ""
    values: Mapping[str, float] = field(default_factory=dict, repr=False)

    def __getitem__(self, channel: str) -> float:
        return self.values[channel] if channel in self.values else Figures(self.values)[channel]

    def __repr__(self) -> str:
        return f"<{self.time_s:.2f} s: {self.name}{f' ({self.detail})' if self.detail else ''}>"


class NotRecorded(BadInput, AttributeError):
    """Something that a Flight has, and a recording of it does not."""


class PartialWorld(World):
    """As much of a world as a file tells. Asking for any other part is an error, never a default."""

    def __getattribute__(self, name: str) -> Any:
        if name in World.model_fields and name not in self.model_fields_set:
            raise BadInput(f"The recording's file does not state the {name} of its world.")
        return super().__getattribute__(name)

    def __iter__(self) -> Any:
        return ((name, getattr(self, name)) for name in sorted(self.model_fields_set))

    def __repr_args__(self) -> list[tuple[str, object]]:
        return list(self)


@dataclass(frozen=True, eq=False, repr=False)
class Recording(Columns):
    """What happened, and in which world. `recording["altitude_m"]` is a NumPy array.

    Its outcome, summary and story are empty until it has been summed up.
    """

    channels: tuple[str, ...]
    rows: Array
    events: tuple[Event, ...]
    world: World = field(default_factory=PartialWorld.model_construct)
    outcome: str = ""
    summary: Summary = field(default_factory=dict)
    story: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "summary", Figures(self.summary))

    @property
    def is_a_model_rocket(self) -> bool:
        return "quaternion_w" in self.channels  # no other craft has six degrees of freedom

    @property
    def title(self) -> str:
        """The name of what flew."""
        return "Recording"

    @property
    def own_event_names(self) -> frozenset[str]:
        """Names that look like misspellings of ours, but that a user's hook may log."""
        return frozenset()

    @property
    def last(self) -> dict[str, float]:
        return Figures(zip(self.channels, self.rows[-1].tolist(), strict=True))

    def at(self, time: float) -> dict[str, float]:
        """Every channel at one time, interpolated. The ends hold beyond the flight."""
        times = self.rows[:, 0]
        after = min(int(np.searchsorted(times, time)), len(times) - 1)
        row = self.rows[after]
        if after > 0 and time < times[after]:
            part = (time - times[after - 1]) / (times[after] - times[after - 1])
            row = (1 - part) * self.rows[after - 1] + part * row
        return Figures(zip(self.channels, row.tolist(), strict=True))

    def thinned(self, every: int, keeping: ArrayLike = False) -> Self:
        """One row in so many, the last, and any that `keeping` marks. Its summary and events stay."""
        is_kept = np.logical_or(keeping, np.arange(len(self.rows)) % number("every", every, 1) < 1)
        is_kept[-1] = True
        return replace(self, rows=self.rows[is_kept])

    def event(self, name: str) -> Event | None:
        """The first event of this name, or None if it did not happen. A misspelling is an error."""
        for event in self.events:
            if event.name == name:
                return event
        meant = misspelling_of(str(name))
        if meant and name not in self.own_event_names:
            raise BadInput(f"There is no event called {name!r}. Did you mean {meant!r}?")
        return None

    def peak(self, channel: str) -> float:
        """The greatest value, counting the instant before each event."""
        return self.peak_and_time(channel)[0]

    def time_of_peak(self, channel: str) -> float:
        return self.peak_and_time(channel)[1]

    def peak_and_time(self, channel: str) -> tuple[float, float]:
        values = self[channel]
        row = values.argmax()
        most, time = values.item(row), self.rows.item(row, 0)
        for event in self.events:
            if (value := event[channel]) > most:
                most, time = value, event.time_s
        return most, time

    def orbit(self, time: float | None = None) -> Orbit:
        """The orbit that the craft was on at a time, by default the end, about its body then."""
        now = self.last if time is None else self.at(time)
        if "periapsis_m" not in now and "sun_distance_m" not in now:
            raise AttributeError("A flight over flat ground has no orbit.")
        before = max(int(np.searchsorted(self["time_s"], now["time_s"], side="right")) - 1, 0)
        gap = np.ptp(self["time_s"][before : before + 2])
        has_moons = "body" in now and self.world.moons
        if not (has_moons or (gap > 1.5 and not now.get("thrust_n"))):
            r, v = state_vectors(now)
            return Orbit.from_state(r, v, self.world.planet)
        # Rows can be far apart on a coast: go from the last one along its conic.
        row = dict(zip(self.channels, self.rows[before].tolist(), strict=True))
        body = self.world.bodies[int(row["body"])] if has_moons else self.world.planet
        r, v = state_vectors(row) - (self.world.state_of(body, row["time_s"]) if has_moons else 0)
        orbit, since = Orbit.from_state(r, v, body), now["time_s"] - row["time_s"]
        return orbit.after(since) if since > 0 else orbit

    def plot(self, *channels: str, x: str = "time_s") -> "Figure":
        """A matplotlib figure, with a panel for each channel; or for the usual ones."""
        from rocketlab.flight.plots import plot_flight  # matplotlib is slow to import

        with about_a_model_rocket(lambda: self.is_a_model_rocket):
            return plot_flight(self, channels, x)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.story}>"

    if not TYPE_CHECKING:  # or a type checker would let every attribute pass

        def __getattr__(self, name: str) -> object:
            if name in ("craft", "hooks", "dropped", "method", "dt", "until"):
                raise NotRecorded(
                    f"A recording keeps what happened, and has no {name!r}. "
                    "This needs a Flight, from rl.fly. A saved run lists its inputs in its manifest."
                )
            return object.__getattribute__(self, name)


def state_vectors(values: Mapping[str, float]) -> Array:
    return np.array([[values[name.format(a)] for a in "xyz"] for name in ("{}_m", "v{}_m_s")])


class Dropped(Mapping[str, "Flight"]):
    """The flights of dropped stages, by name. Each is flown when it is first asked for."""

    def __init__(self, pending: Mapping[str, Callable[[], "Flight"]]) -> None:
        self._pending = dict(pending)
        self._flown: dict[str, Flight] = {}

    def __getitem__(self, name: str) -> "Flight":
        if name not in self._flown:
            self._flown[name] = self._pending[name]()
        return self._flown[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._pending)

    def __len__(self) -> int:
        return len(self._pending)

    def __repr__(self) -> str:
        return f"<dropped: {', '.join(self) or 'nothing'}>"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Flight(Recording):
    """A recording, and what it was made from."""

    dropped: Dropped
    craft: Any  # whichever description was flown: only the caller knows its kind
    hooks: tuple[Any, ...]
    method: str | Stepper
    dt: float
    until: float | None
    seed: int

    @property
    def title(self) -> str:
        return str(getattr(self.craft, "name", type(self.craft).__name__))

    @property
    def own_event_names(self) -> frozenset[str]:
        return lookalikes_in(self.hooks)
