"""The poll before a launch: five calls made by people, and one made by the wind."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Self

from pydantic import field_validator

from rocketlab.control.ascent.manoeuvres import launcher_of
from rocketlab.control.turbulence import Gusts
from rocketlab.errors import BadInput, choose
from rocketlab.flight.simulation import Simulation
from rocketlab.models.description import Description
from rocketlab.models.world import World

State = Literal["pending", "go", "no-go"]
STATES: dict[str, State] = {"pending": "pending", "go": "go", "no-go": "no-go"}
MANUAL = ("tank pressure", "computer loaded", "termination system armed", "telemetry", "pad clear")
ITEMS = (*MANUAL, "winds")

SURFACE_LIMIT, ALOFT_LIMIT = 15.0, 30.0  # m/s
ALOFT = (5e3, 15e3)  # m
PEAK_SIGMAS = 3.0  # random gusts have no greatest value: this is passed 0.13% of the time
ROUNDING = 1e-9  # m/s: a wind at the limit comes back from its components a hair over


class Call(NamedTuple):
    """A line of the log."""

    item: str
    state: State
    note: str = ""

    def __str__(self) -> str:
        return f"{self.item}: {self.state}" + (f" ({self.note})" if self.note else "")


class Winds(NamedTuple):
    """In m/s: the steady wind at the pad, what gusts add to it, and the most at 5 to 15 km."""

    surface: float
    gust: float
    aloft: float

    @classmethod
    def of(cls, world: World, hooks: Iterable[object] = ()) -> Self:
        # Between two rows of the table the wind is never stronger than at both.
        heights = [*ALOFT, *(z for z in world.wind.table[:, 0] if ALOFT[0] < z < ALOFT[1])]
        gusts = {hook.kind: _peak(hook) for hook in hooks if isinstance(hook, Gusts)}
        aloft = max(world.wind.at(z).speed for z in heights)
        return cls(world.wind.at(world.site.elevation).speed, sum(gusts.values()), aloft)

    @property
    def call(self) -> Call:
        peak = self.surface + self.gust
        state: State = "no-go" if peak > SURFACE_LIMIT + ROUNDING else "go"
        gusting = f", gusting to {peak:.1f}" if self.gust else ""
        note = f"{self.surface:.1f} m/s at the pad{gusting}; the limit is {SURFACE_LIMIT:g}"
        return Call("winds", state, note)

    @property
    def warning(self) -> str:
        if self.aloft <= ALOFT_LIMIT + ROUNDING:
            return ""
        return f"{self.aloft:.1f} m/s between 5 and 15 km, which is over {ALOFT_LIMIT:g}"


def _peak(gusts: Gusts) -> float:
    return gusts.strength * (1 if gusts.kind == "sinusoidal" else PEAK_SIGMAS)


class Poll(NamedTuple):
    """Where the six items stand, how they came to, and any warning about the winds aloft."""

    items: dict[str, Call]
    log: tuple[Call, ...]
    warning: str

    @property
    def holds(self) -> list[Call]:
        return [call for call in self.items.values() if call.state != "go"]

    @property
    def is_go(self) -> bool:
        return not self.holds

    @property
    def reason(self) -> str:
        """Why it cannot launch, or nothing."""
        return "; ".join(map(str, self.holds))


class Checklist(Description):
    """Every item starts as pending. As a hook, it scrubs the launch unless all six are go.

    It is frozen: `go`, `no_go` and `mark` each give a new one, with a line added to its `log`.
    """

    log: tuple[Call, ...] = ()

    @field_validator("log", mode="before")
    @classmethod
    def _as_typed(cls, log: object) -> tuple[Call, ...]:
        if not isinstance(log, tuple | list) or not all(
            isinstance(line, tuple | list) and len(line) in (2, 3) for line in log
        ):
            raise BadInput("each line must be (item, state) or (item, state, note).")
        return tuple(_checked(*line) for line in log)

    @classmethod
    def all_go(cls) -> Self:
        """The five manual items are go. The winds still have their say."""
        return cls().go(*MANUAL)

    def mark(self, item: str, state: str, note: str = "") -> Self:
        return self.but(log=(*self.log, _checked(item, state, note)))

    def go(self, *items: str) -> Self:
        return self.but(log=(*self.log, *(_checked(item, "go") for item in items)))

    def no_go(self, item: str, note: str = "") -> Self:
        return self.mark(item, "no-go", note)

    def poll(self, world: World | None = None, hooks: Iterable[object] = ()) -> Poll:
        """The winds are those of the world, with any Gusts among the hooks."""
        winds = Winds.of(world or World(), hooks)
        log = (*self.log, winds.call)
        pending = {item: Call(item, "pending") for item in ITEMS}
        return Poll(pending | {call.item: call for call in log}, log, winds.warning)

    def start(self, sim: Simulation) -> None:
        craft, poll = launcher_of(sim, self), self.poll(sim.world, sim.hooks)
        for call in poll.log:
            sim.log("checklist", str(call))
        if poll.warning:
            sim.log("wind warning", poll.warning)
        if not poll.is_go:
            craft.scrub(poll.reason)

    def __repr_args__(self) -> list[tuple[str, object]]:
        return [("log", tuple(map(tuple, self.log)))] if self.log else []


def _checked(item: str, state: str, note: str = "") -> Call:
    item = choose("checklist item", item, {name: name for name in ITEMS})
    if item not in MANUAL:
        raise BadInput("The winds are judged automatically, from the world's wind and any gusts.")
    return Call(item, choose("checklist state", state, STATES), str(note))
