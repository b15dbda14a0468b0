"""Scripts and conditions, as descriptions."""

import re
from collections.abc import Callable
from typing import Self

from rocketlab.control.ascent.manoeuvres import launcher_of
from rocketlab.control.script.computer import COAST_STEP, Computer
from rocketlab.control.script.language import Rule
from rocketlab.control.script.parser import read, read_condition
from rocketlab.control.script.problems import ScriptError
from rocketlab.control.script.watcher import ConditionWatcher
from rocketlab.errors import BadInput, choose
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
