"""Scripts and conditions, as descriptions, and what became of each rule in a flight."""

import re
from collections.abc import Callable
from typing import NamedTuple, Self

from rocketlab.control.ascent.manoeuvres import launcher_of
from rocketlab.control.script.computer import COAST_STEP, FIRED, OVERRULED, Computer
from rocketlab.control.script.language import Rule
from rocketlab.control.script.parser import read, read_condition
from rocketlab.control.script.problems import ScriptError
from rocketlab.control.script.watcher import ConditionWatcher
from rocketlab.errors import BadInput, choose
from rocketlab.flight.result import Event, Flight
from rocketlab.flight.simulation import Simulation
from rocketlab.folders import DATA
from rocketlab.formats.files import Source, blaming, read_bytes, text_of
from rocketlab.models.description import Description

EXAMPLES = {path.stem: path for path in sorted((DATA / "scripts").glob("*.txt"))}


class Script(Description):
    """WHEN/THEN rules that fly a Vehicle, such as "WHEN ALTITUDE > 1000 THEN PITCH 80".

    A script with mistakes raises a BadInput whose `problems` lists them all.
    """

    text: str

    def __init__(self, text: str, **others: object) -> None:
        super().__init__(text=text, **others)
        if problems := read(self.text).problems:
            raise ScriptError(problems)

    @classmethod
    def load(cls, path: Source) -> Self:
        with blaming(path):
            script = cls(re.sub(r"\r\n?", "\n", text_of(read_bytes(path))))
            if not script.rules:
                raise BadInput("it holds no rules.")
            return script

    @classmethod
    def example(cls, name: str) -> Self:
        """One of orbit, hop, booster-return and four-lines. Each says which preset it is for."""
        return cls.load(choose("example script", name, EXAMPLES))

    @property
    def rules(self) -> tuple[Rule, ...]:
        return read(self.text).rules

    def start(self, sim: Simulation) -> Computer:
        """Load it into a computer, and arm that: at launch, or at any time after."""
        computer = Computer(self, launcher_of(sim, self))
        computer.arm()
        return computer


class Condition(Description):
    """A rule's first half, such as "ALTITUDE > 10 km AND MACH > 1". Its TIME is the flight's."""

    text: str

    def __init__(self, text: str, **others: object) -> None:
        super().__init__(text=text, **others)
        read_condition(self.text)

    def watch(self, sim: Simulation, then: Callable[[], object]) -> ConditionWatcher:
        """Call `then` once, at the end of the first step in which it holds, unless cancelled."""

        def looked() -> None:
            if watcher.true:
                watcher.cancel()
                then()

        launcher_of(sim, self).limit_coast_step(COAST_STEP)
        watcher = ConditionWatcher(sim, [read_condition(self.text)], 0.0, looked)
        return watcher


class Fate(NamedTuple):
    """`fired` is a rule's first firing. `overruled_by` is the line that first kept it from one."""

    rule: Rule
    fired: Event | None
    overruled_by: int | None

    @property
    def verdict(self) -> str:
        if self.fired:
            return f"{self.fired.time_s:,.1f} s"
        return f"never: line {self.overruled_by} won" if self.overruled_by else "never"

    def __repr__(self) -> str:
        return f"<{self.rule} ({self.verdict})>"


def timeline(flight: Flight, script: Script | None = None) -> list[Fate]:
    """For each rule of the script: by default, of the one that flew."""
    scripts = [script] if script else [hook for hook in flight.hooks if isinstance(hook, Script)]
    fired: dict[str, Event] = {}
    winners: dict[str, int] = {}
    for event in flight.events:
        if event.name == FIRED:
            fired.setdefault(event.detail, event)
        elif event.name == OVERRULED:
            loser, _, winner = event.detail.removesuffix(")").rpartition(" (by line ")
            winners.setdefault(loser, int(winner))
    rules = [rule for flown in scripts for rule in flown.rules]
    return [Fate(rule, fired.get(str(rule)), winners.get(str(rule))) for rule in rules]
