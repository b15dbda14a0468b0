"""A notebook as a list of statements, so that one which fails takes no other with it."""

import ast
import re
import warnings
from collections.abc import Sequence
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from rocketlab.course.lesson import Lesson, code_of
from rocketlab.formats.notebook import Cell

SUBMIT = "_rocketlab_submit"  # takes an exercise's name, and then what its check was given


class Statement(NamedTuple):
    code: str
    place: str = ""  # for the teacher; empty if the statement is ours
    answers: tuple[str, ...] = ()  # the exercises that it checks


def _redirect_checks(statement: ast.stmt, names: Sequence[str]) -> tuple[str, ...]:
    """Send each `lesson.NAME.check(...)` to the grader, whatever has been done to `check`."""
    found = []
    for call in ast.walk(statement):
        match call:
            case ast.Call(ast.Attribute(ast.Attribute(attr=name) | ast.Name(name), "check")):
                if name in names:
                    found.append(name)
                    call.func, call.args = ast.Name(SUBMIT), [ast.Constant(name), *call.args]
    return tuple(found)


def _parse(code: str) -> list[ast.stmt]:
    code = re.sub(r"\A\s*%%(time|capture)\b.*", "", code)  # these only wrap ordinary Python
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(TransformerManager().transform_cell(code)).body


def _statements(code: str, cell: str, lesson: Lesson) -> list[Statement]:
    statements = []
    for node in _parse(code):
        answers = _redirect_checks(node, lesson.exercise_names)
        place = cell and f"{cell}, line {node.lineno}"
        statements.append(Statement(ast.unparse(node), place, answers))
    return statements


def _only_shows_a_lab(code: str, cells: Sequence[str], lesson: Lesson) -> bool:
    """Nobody is looking, and a function that never returns would hang in there a second time."""
    if code.strip() not in code_of(lesson.cells):
        return False
    match _parse(code.strip()):
        case [
            ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(attr=made), given)),
            ast.Expr(ast.Name(shown)),
        ] if made in lesson.lab_names and shown == name:
            is_used = any(re.search(rf"(?<![\w.]){name}\b", cell) for cell in cells if cell != code)
            return not is_used and all(isinstance(each, ast.Name) for each in given)
    return False


def program_of(cells: Sequence[Cell], lesson: Lesson) -> tuple[list[Statement], list[str]]:
    """The statements, and a note on each cell that is not Python."""
    ours = [each for code in code_of(lesson.cells) for each in _statements(code, "", lesson)]
    theirs, notes, sources = [], [], code_of(cells)
    for number, code in enumerate(sources, 1):
        if not _only_shows_a_lab(code, sources, lesson):
            try:
                theirs += _statements(code, f"Code cell {number}", lesson)
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                notes.append(f"Code cell {number}: {type(error).__name__}: {error}")

    # A lost import or a deleted check should cost no marks, so ours stand in for them.
    imports = [each for each in ours if each.code.startswith(("import ", "from "))]
    checked = {name for each in theirs for name in each.answers}
    missing = [each for each in ours if each.answers and checked.isdisjoint(each.answers)]
    return [*imports, *theirs, *missing], notes
