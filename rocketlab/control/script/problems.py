"""Mistakes in a script, and guesses at what was meant."""

import difflib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rocketlab.errors import BadInput

# What people write that is too unlike the right word for its spelling to give it away.
MEANT = {
    **{"IF": "WHEN", "AT": "WHEN", "DO": "THEN", "&&": "AND", "&": "AND", "||": "OR", "|": "OR"},
    **{"=": "==", "===": "==", "=>": ">=", "=<": "<=", "<>": "!=", "≥": ">=", "≤": "<=", "≠": "!="},
    **{"ALT": "ALTITUDE", "HEIGHT": "ALTITUDE", "SPEED": "VELOCITY", "VEL": "VELOCITY"},
    **{"APOAPSIS": "APOGEE", "PERIAPSIS": "PERIGEE", "Q": "DYNAMIC_PRESSURE", "T": "TIME"},
    **{"G": "G_LOAD", "STAGE": "STAGE_NUMBER", "SEPARATE": "STAGE", "THRUST": "THROTTLE"},
    **{"ON": "STABILITY", "HOLD": "STABILITY", "CHUTE": "PARACHUTE", "GEAR": "LEGS"},
}


class Problem(NamedTuple):
    """Lines and columns count from 1."""

    line: int
    column: int
    message: str
    suggestion: str
    length: int = 1

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.message} {self.suggestion}"


class ScriptError(BadInput):
    """A script that cannot run. `problems` lists every mistake in it."""

    def __init__(self, problems: Sequence[Problem], noun: str = "script") -> None:
        self.problems, self.noun = tuple(problems), noun
        self.count = "a mistake" if len(problems) == 1 else f"{len(problems):,} mistakes"
        super().__init__("\n  ".join([f"The {noun} has {self.count}:", *map(str, problems)]))

    def __reduce__(self) -> tuple[object, ...]:
        return ScriptError, (self.problems, self.noun)


def one_of(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} or {last}" if most else last


@lru_cache(maxsize=1000)
def nearest(typed: str, known: tuple[str, ...]) -> str | None:
    words = {word.upper(): word for word in known}
    if (meant := MEANT.get(typed.upper())) in words:
        return meant
    close = difflib.get_close_matches(typed.upper(), words, n=1)
    return words[close[0]] if close else None


def instead_of(typed: str, known: Iterable[str]) -> str:
    words = tuple(known)
    meant = nearest(typed, words)
    return f"Did you mean {meant}?" if meant else f"Write {one_of(words)}."
