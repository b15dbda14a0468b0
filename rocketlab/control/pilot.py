"""A person's commands to a launch vehicle: taken, logged, and flown again."""

from bisect import insort
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import Any, NamedTuple, Self

from pydantic import field_validator

from rocketlab.control.ascent.autopilot import Autopilot
from rocketlab.control.ascent.gravity_turn import GravityTurn
from rocketlab.control.ascent.manoeuvres import launcher_of
from rocketlab.control.burns import BurnQueue, as_burns
from rocketlab.control.faults import Fault
from rocketlab.control.script import Computer, Script
from rocketlab.control.script.computer import COAST_STEP, DEPLOYMENTS, operate
from rocketlab.control.script.language import SAS_MODES
from rocketlab.control.termination import System, system_of
from rocketlab.errors import BadInput, choose
from rocketlab.flight.procedure import Procedure, Steps, until
from rocketlab.flight.simulation import MOST_STEPS, Simulation
from rocketlab.models.description import Description, number

# A command is obeyed after all else that happens at its instant, whenever its watch was set. A
# replay sets that watch earlier than a person did, and must give the same flight.
LAST = 2  # an ignition has order 1


def _one_of(kind: str, *words: str) -> Callable[[str], str]:
    return partial(choose, kind, options={word: word for word in words})


def _as_fault(given: Any) -> Fault:
    if isinstance(given, dict):
        return Fault(**{str(name): value for name, value in given.items()})
    return given if isinstance(given, Fault) else Fault(given)


# Each command, and what checks its value, if it takes one.
COMMANDS: dict[str, Callable[[Any], object] | None] = {
    "throttle": partial(number, "throttle", low=0, high=1),
    "pitch": partial(number, "pitch", low=-180, high=180),
    "heading": partial(number, "heading", low=-360, high=360),
    "sas": _one_of("SAS mode", *(mode.lower() for mode in SAS_MODES)),
    "stage": None,
    "abort": None,
    "deploy": _one_of("part to deploy", *DEPLOYMENTS),
    "burns": as_burns,
    "script": lambda given: (given if isinstance(given, Script) else Script(given)).text,
    "computer": _one_of("state of the computer", "armed", "paused", "off"),
    "fault": _as_fault,
    "arm destruct": None,
    "disarm destruct": None,
    "destruct": None,
    "end": None,
}
BY_HAND = ("throttle", "pitch", "heading", "sas", "stage", "abort", "burns")  # these pause a script
RANGE_SAFETY = ("arm destruct", "disarm destruct", "destruct")


class Command(NamedTuple):
    """It prints as the plain tuple that `Replay` takes, which can be pasted with no import."""

    time_s: float
    name: str
    value: Any = None

    def __repr__(self) -> str:
        time, name, value = self
        if isinstance(value, Fault):
            value = value.model_dump(exclude_defaults=True)
        return repr((time, name) if value is None else (time, name, value))


def checked(time: float, name: str, value: object = None) -> Command:
    name = choose("command", name, {known: known for known in COMMANDS})
    check = COMMANDS[name]
    if (check is None) != (value is None):
        raise BadInput(f"The command {name!r} {'needs a' if check else 'takes no'} value.")
    return Command(number("A command's time", time, 0), name, check(value) if check else None)


class Replay(Description):
    """Flies a log of (time, name) and (time, name, value), such as a cockpit's `commands`.

    Given last, with the same vehicle, other hooks, world and seed, it gives the same flight to
    the last bit. As in the cockpit, stages and the fairing are dropped only on command.
    """

    commands: tuple[Any, ...]

    def __init__(self, commands: Iterable[object], **others: object) -> None:
        super().__init__(commands=commands, **others)

    @field_validator("commands", mode="before")
    @classmethod
    def _as_typed(cls, lines: object) -> tuple[Command, ...]:
        if isinstance(lines, str) or not isinstance(lines, Iterable):
            raise BadInput(f'give a list, such as [(10, "pitch", 80)], not {lines!r:.60}.')
        commands = []
        for place, line in enumerate(lines, 1):
            try:
                if not isinstance(line, tuple | list) or len(line) not in (2, 3):
                    raise BadInput("It must be (time, name) or (time, name, value).")
                commands.append(checked(*line))
            except BadInput as error:
                raise BadInput(f"number {place} is {line!r:.60}. {error}") from None
        for first, second in pairwise(commands):
            if second.time_s < first.time_s:
                raise BadInput(f"{second!r:.60} follows {first!r:.60}: put them in order of time.")
        return tuple(commands)

    def start(self, sim: Simulation) -> "Pilot":
        return Pilot(self.commands, stays=False).start(sim)


class Pilot:
    """The hook of one flight. It obeys a `plan`, and whatever it is given between advances.

    `commands` is what it has obeyed, and when. While it `stays`, a craft in orbit flies on.
    """

    def __init__(self, plan: Iterable[Command] = (), stays: bool = True) -> None:
        self.commands: list[Command] = []
        self.computer: Computer | None = None
        self.burner: BurnQueue | None = None
        self._plan, self._stays = deque(plan), stays

    @property
    def busy(self) -> bool:
        is_scripted = self.computer is not None and self.computer.busy
        is_burning = self.burner is not None and bool(self.burner.left)
        return self._stays or bool(self._plan) or is_scripted or is_burning

    def start(self, sim: Simulation) -> Self:
        self.sim, self.craft = sim, launcher_of(sim, self)
        self.craft.limit_coast_step(COAST_STEP)
        self.craft.time_cap = MOST_STEPS * sim.dt  # a day goes by in seconds, under warp
        if not any(isinstance(hook, Autopilot | GravityTurn) for hook in sim.hooks):
            self.craft.automatic = False
        Procedure(sim, self._follow_the_plan())
        return self

    def give(self, name: str, value: object = None) -> None:
        """It is obeyed at the end of the next step. One that makes no sense is refused now."""
        command, sim = checked(0.0, name, value), self.sim
        if sim.is_over:
            raise BadInput(f"The flight is over, so it is too late for {command.name!r}.")
        if command.name in RANGE_SAFETY:
            self._termination()
        if command.name == "computer" and self.script is None:
            self._loaded()
        due = command._replace(time_s=sim.time + sim.dt / 2)
        insort(self._plan, due, key=attrgetter("time_s"))
        Procedure(sim, self._follow_the_plan())

    def waiting(self, name: str) -> Any:
        """The value of the last such command that has yet to be obeyed, or None."""
        return next((given.value for given in reversed(self._plan) if given.name == name), None)

    def is_waiting(self, name: str) -> bool:
        return any(given.name == name for given in self._plan)

    @property
    def script(self) -> str | None:
        """The text in the computer, once what has been given is obeyed."""
        waiting = self.waiting("script")
        return self.computer.script.text if waiting is None and self.computer else waiting

    @property
    def computer_state(self) -> str:
        """Off, armed or paused, once what has been given is obeyed."""
        state = self.computer.state if self.computer else "off"
        for _, name, value in self._plan:
            if name in ("script", "computer"):
                state = "armed" if name == "script" else value
            elif name in BY_HAND and state == "armed":
                state = "paused"
        return state

    def _follow_the_plan(self) -> Steps:
        while self._plan:
            due = self._plan[0].time_s - self.sim.dt / 4  # for the rounding of a logged time
            if due > self.sim.time:
                yield [until("time_s", at_least=due, sampled=True, order=LAST)]
            else:
                self._obey(self._plan.popleft())

    def _obey(self, command: Command) -> None:
        sim, craft, computer = self.sim, self.craft, self.computer
        if sim.is_over:
            return
        self.commands.append(command._replace(time_s=round(sim.time, 8)))
        _, name, value = command
        if name in BY_HAND and computer and computer.state == "armed":
            sim.log("computer", "paused: the pilot has taken over")
            computer.pause()
        if self.burner and (name in (*BY_HAND, "script") or value == "armed"):
            self.burner.stop()
        if name == "sas":
            sim.log("SAS", value)
        match name:
            case "burns":
                self.burner = BurnQueue(craft, value)
            case "heading":
                craft.pitch(craft.steering.pitch_deg, heading_deg=value)
            case "script":
                self._load(Script(value))
            case "computer":
                computer = self._loaded()
                sim.log("computer", value)
                {"armed": computer.arm, "paused": computer.pause, "off": computer.off}[value]()
            case "fault":
                value.but().inject(sim)  # a copy, lest it be taken for one of the flight's hooks
            case "arm destruct":
                self._termination().arm()
            case "disarm destruct":
                self._termination().disarm()
            case "destruct":
                self._termination().destruct()
            case "end":
                self._stays = False
                self._plan.clear()
                if computer:
                    computer.pause()
                sim.end()
            case _:
                operate(craft, name, value)

    def _load(self, script: Script) -> None:
        self.sim.log("computer", "armed")
        if self.computer:
            self.computer.retune(script)
            self.computer.arm()
        else:
            self.computer = script.start(self.sim)

    def _loaded(self) -> Computer:
        if self.computer is None:
            raise BadInput("The computer has no script: give the command 'script' first.")
        return self.computer

    def _termination(self) -> System:
        if (system := system_of(self.sim)) is None:
            raise BadInput("This flight has no termination system: add Termination() to its hooks.")
        return system
