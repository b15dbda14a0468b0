"""Whatever a lesson offers to be copied must run where the learner pastes it."""

import ast
import math
import re
from math import sqrt

import pytest

from rocketlab.course import FunctionExercise
from rocketlab.course.contents import contents
from rocketlab.course.lesson import code_of
from rocketlab.course.source import pasteable
from rocketlab.ui import BaseLab

WATER = 1000.0
FUNCTION_EXERCISES = [
    pytest.param(exercise, id=f"{lesson.name}.{name}")
    for lesson in contents()
    for name, exercise in lesson.exercises().items()
    if isinstance(exercise, FunctionExercise)
]


def run_cell(code, names):
    """What the cell shows: the value of its last line."""
    cell = ast.parse(code)
    last = cell.body.pop().value if isinstance(cell.body[-1], ast.Expr) else ast.Constant(None)
    exec(compile(cell, "<cell>", "exec"), names)
    return eval(ast.unparse(last), names)


def paste_worked_function(exercise, names):
    after_a_wrong_try = exercise.check(lambda *_: "wrong")._repr_markdown_()
    code = re.search(r"```python\n(.*?)```", after_a_wrong_try, re.DOTALL)[1]
    exec(code, names)
    function = names[exercise.solution.__name__]
    assert not function.__annotations__
    feedback = exercise.check(function)
    assert feedback, feedback.message


def paste_copy_lines(lab, names):
    """Each line is pasted while the lab shows another preset, or else its defaults."""
    assert names.get(lab.name) is lab, f"{lab.title!r} is not in the variable {lab.name}"
    copied = []
    for label in (None, *lab.presets):
        if label:
            runs = lab.report.runs
            lab.preset(label)
            assert lab.report.runs > runs, f"the page would wait for {label!r} for ever"
        copied.append((label, lab.report.restore, lab.settings, lab.report.story))
    for label, line, settings, story in copied:
        exec(line, names)
        assert (lab.error, lab.settings, lab.report.story) == (None, settings, story), label
        assert lab.report.restore == line or not lab.knobs
    runs = lab.report.runs
    lab.reset()
    assert lab.report.runs > runs


@pytest.mark.parametrize("exercise", FUNCTION_EXERCISES)
def test_a_worked_function_needs_nothing_from_the_notebook(exercise):
    paste_worked_function(exercise, {})


@pytest.mark.parametrize("lesson", contents(), ids=lambda lesson: lesson.name)
def test_worked_functions_and_copy_lines_run_at_their_own_cells(lesson, home, monkeypatch):
    monkeypatch.chdir(home)
    names, shown = {"__name__": "__main__"}, []
    functions = {n: e for n, e in lesson.exercises().items() if isinstance(e, FunctionExercise)}
    for code in code_of(lesson.cells):
        for name in [name for name in functions if f".{name}.check(" in code]:
            run_cell(code, trial := dict(names))
            paste_worked_function(functions.pop(name), trial)
        if isinstance(value := run_cell(code, names), BaseLab) and value not in shown:
            paste_copy_lines(value, names)
            shown.append(value)
    assert not functions
    assert len(shown) >= len(lesson.lab_names)
    # After Run All, a line must still reach the lab that it was copied from.
    assert [lab.title for lab in shown if names[lab.name] is not lab] == []


def jet(
    pressure: float,
    density: float = WATER,
) -> float:
    # Bernoulli's equation
    return math.pi * sqrt(2.0e3 * pressure / density)


def test_a_worked_function_brings_its_imports_and_constants_and_keeps_its_comments():
    assert pasteable(jet).splitlines() == [
        "import math",
        "from math import sqrt",
        "WATER = 1000.0",
        "",
        "",
        "def jet(pressure, density=WATER):",
        "    # Bernoulli's equation",
        "    return math.pi * sqrt(2.0e3 * pressure / density)",
    ]
