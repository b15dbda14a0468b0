"""The flight computer, and its WHEN/THEN language."""

from rocketlab.control.script.computer import Computer
from rocketlab.control.script.problems import Problem, ScriptError
from rocketlab.control.script.script import EXAMPLES, Condition, Fate, Script, timeline

__all__ = [
    "EXAMPLES",
    "Computer",
    "Condition",
    "Fate",
    "Problem",
    "Script",
    "ScriptError",
    "timeline",
]
