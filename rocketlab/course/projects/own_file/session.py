"""Calling the functions of a learner's file, and saying in words what goes wrong."""

from collections.abc import Callable, Mapping, Sequence
from typing import Self

import numpy as np

from rocketlab.course.feedback import SIGNS, WRONG
from rocketlab.course.projects.own_file.advice import advice_on
from rocketlab.course.projects.own_file.child import Reply, evaluate, load
from rocketlab.kernels.jit import Array

# It answers an expression. None lets go of the file, so that the next expression reads it afresh.
# The grader is given only a proxy for this, and so never runs a learner's file itself.
Runner = Callable[[str | None], Reply]

WORDS = {
    "absent": "{words}",
    "error": "Python stopped{line}, with {words}.",
    "import": "This project is written with NumPy alone, so take out the import of {words}{line}.",
    "endless": "It ran for so long that it was stopped{line}. Look for a loop that never ends: "
    "does the time move on at each step, and can the test that ends the loop ever be true?",
    "stopped": "Python stopped without an answer. Look for an endless loop, or a huge array.",
    "nothing": "{name} gave back nothing. Does it end with a return line? So must any function "
    "whose result it passes on.",
    "not numbers": "{name} should give back only numbers, with the same count in each row, "
    "but it gave {words}.",
    "too much": "{name} gave back {words} numbers, which is far too many. Does its loop stop "
    "when it should, and does it use the dt that it is given?",
}


class Trouble(Exception):
    """`listing` quotes the learner's lines. A file that `is_blank` has no attempt in it yet."""

    def __init__(self, message: str, listing: str = "", is_blank: bool = False) -> None:
        super().__init__(message)
        self.message, self.listing, self.is_blank = message, listing, is_blank

    @property
    def in_a_lab(self) -> str:
        """It opens the story of our flight, which could otherwise be taken for theirs."""
        if self.is_blank:
            return self.message
        return f"{SIGNS[WRONG]} Your file did not fly. {self.message}"


class Code(str):
    """An argument that is given as Python source, such as a lambda."""


def _source(value: object) -> str:
    if type(value) is float:  # most are, and the tests below are slow
        return repr(value)
    if isinstance(value, Code):
        return value
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()})"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f'"{key}": {_source(each)}' for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_source, value))}]"
    return repr(value.item() if isinstance(value, np.generic) else value)


def call_of(name: str, *arguments: object) -> str:
    """A line that the learner could type."""
    return f"{name}({', '.join(map(_source, arguments))})"


def trusted(source: str) -> Runner:
    """Runs our own source, here and with no limits."""
    names = load(source, "worked")
    return lambda expression: evaluate(expression, names, "worked") if expression else {}


class Session:
    """`printed` is what the file printed during the last call."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self.printed = runner, ""

    def __enter__(self) -> Self:
        self.forget()
        return self

    def __exit__(self, *_: object) -> None:
        self.forget()

    def forget(self) -> None:
        """The next call runs the file afresh."""
        self._runner(None)

    def value(self, call: str) -> Array:
        reply = self._runner(call)
        self.printed = reply.get("printed", "")
        if "value" in reply:
            return np.array(reply["value"], dtype=float)
        where, words = reply.get("where", []), reply.get("words", "")
        line = f" at line {where[-1][0]}" if where else ""
        name = call.partition("(")[0]
        message = WORDS[reply["trouble"]].format(words=words.rstrip("."), line=line, name=name)
        advice = advice_on(words, where[-1][1] if where else "")
        listing = "\n".join(f"line {number}: {text}" for number, text in where)
        if reply["trouble"] == "absent":
            raise Trouble(words, is_blank=True)
        raise Trouble(f"{message} {advice}".strip(), listing)

    def require(self, functions: Sequence[str]) -> None:
        found = self.value(f"[callable(globals().get(name)) for name in {list(functions)}]")
        if missing := [
            name for name, is_there in zip(functions, found, strict=True) if not is_there
        ]:
            message = f"Your file has no function called {' or '.join(missing)} yet."
            raise Trouble(f"{message} If you have written it, save the file.", is_blank=True)
