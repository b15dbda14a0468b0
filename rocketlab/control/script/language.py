"""The words of the WHEN/THEN language, and what a script is once it has been read."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rocketlab.kernels.constants import G0

UP, DOWN = 1, -1


class Variable(NamedTuple):
    channel: str
    measures: str  # empty for a pure number
    bare: float = 1.0  # what a 1 with no unit is worth, in the channel's unit
    passes: tuple[int, ...] = (UP, DOWN)  # the ways in which it glides past a number, not jumps


VARIABLES = {
    "ALTITUDE": Variable("sensed_altitude_m", "length"),
    "APOGEE": Variable("sensed_apoapsis_m", "length"),
    "PERIGEE": Variable("sensed_periapsis_m", "length"),
    "VELOCITY": Variable("sensed_speed_m_s", "speed"),
    "VERTICAL_VEL": Variable("sensed_vertical_speed_m_s", "speed"),
    "HORIZONTAL_VEL": Variable("sensed_horizontal_speed_m_s", "speed"),
    "FUEL": Variable("fuel_fraction", "fraction", passes=(DOWN,)),
    "THROTTLE": Variable("throttle_setting", "fraction", passes=()),
    "TIME": Variable("time_s", "time"),
    "TIME_TO_APOGEE": Variable("sensed_time_to_apoapsis_s", "time", passes=(DOWN,)),
    "DYNAMIC_PRESSURE": Variable("dynamic_pressure_pa", "pressure", bare=1000.0),
    "MACH": Variable("mach", ""),
    "G_LOAD": Variable("acceleration_m_s2", "", bare=G0),
    "STAGE_NUMBER": Variable("stage_number", "", passes=()),
}
UNITS = {
    "length": {"m": 1.0, "km": 1000.0},
    "speed": {"m/s": 1.0, "km/s": 1000.0},
    "pressure": {"kPa": 1000.0, "Pa": 1.0},
    "fraction": {"%": 0.01},
    "time": {"s": 1.0, "min": 60.0},
    "angle": {"°": 1.0, "deg": 1.0, "degrees": 1.0},
    "": {},
}
COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    ">": operator.gt,
    "<": operator.lt,
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
}

SAS_MODES = {"OFF": "free", "STABILITY": "hold", "PROGRADE": "prograde", "RETROGRADE": "retrograde"}
# The words that may follow each verb. PITCH and THROTTLE take a number instead.
ACTIONS: dict[str, tuple[str, ...]] = {
    "PITCH": (),
    "THROTTLE": (),
    "STAGE": (),
    "SAS": tuple(SAS_MODES),
    "ABORT": (),
    "DEPLOY": ("FAIRING", "LEGS", "PARACHUTE"),
    "FOLLOW": ("BOOSTER",),
}
# What a verb sets. The other verbs act once.
CONTROLS = {"PITCH": "steering", "SAS": "steering", "THROTTLE": "throttle"}


class Clause(NamedTuple):
    """`number` is in the unit of the variable's channel."""

    variable: str
    comparison: str
    number: float


@dataclass(frozen=True)
class Test:
    """Clauses and bracketed tests, joined by AND (`all`) or by OR (`any`)."""

    __test__ = False  # not for pytest

    join: Callable[[Iterator[bool]], bool]
    parts: tuple["Clause | Test", ...]

    def holds(self, is_true: Callable[[Clause], bool]) -> bool:
        """A AND B holds if all of its parts do, and A OR B if any does. A part may be a test too."""
        return self.join(
            part.holds(is_true) if isinstance(part, Test) else is_true(part) for part in self.parts
        )

    def clauses(self) -> Iterator[Clause]:
        for part in self.parts:
            yield from part.clauses() if isinstance(part, Test) else (part,)


class Action(NamedTuple):
    verb: str
    word: str = ""
    number: float = 0.0

    def __str__(self) -> str:
        amounts = {"PITCH": f"{self.number:g}", "THROTTLE": f"{self.number * 100:g}%"}
        return f"{self.verb} {amounts.get(self.verb, self.word)}".strip()


@dataclass(frozen=True, eq=False)
class Rule:
    line: int
    text: str
    test: Test
    action: Action

    @property
    def control(self) -> str | None:
        return CONTROLS.get(self.action.verb)

    def __str__(self) -> str:
        return f"line {self.line}: {self.text}"

    def __repr__(self) -> str:
        return f"<{self}>"
