"""Compiles every kernel that the lessons need: `python -m rocketlab.course.warm [LESSON ...]`."""

import argparse
import ast
import contextlib
import io
import os
import re
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from unittest import mock

from rocketlab.course.contents import Course, load_course
from rocketlab.course.exercises import FunctionExercise, Mission
from rocketlab.course.lesson import Lesson, code_of
from rocketlab.course.warm_ahead import receipt, stay_behind
from rocketlab.errors import BadInput, NotInstalled
from rocketlab.ui import BaseLab, LiveLab
from rocketlab.ui.cockpit import Cockpit

DRAWS = 8  # of each practice problem, which may call other kernels for other numbers


def _without_magics(code: str) -> str:
    """A teacher's notebook may have lines such as `%matplotlib inline`, which need IPython."""
    try:
        ast.parse(code)
    except SyntaxError:
        return re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", code)
    return code


def _run_cells(lesson: Lesson, is_solved: bool) -> list[BaseLab]:
    """Solved, a lesson flies the learner's own function, which calls kernels that ours never do."""
    names: dict[str, object] = {"__name__": "__main__"}
    exercises = lesson.exercises()
    for code in code_of(lesson.cells):
        exec(code if lesson.is_ours else _without_magics(code), names)
        for name, exercise in exercises.items():
            if is_solved and isinstance(exercise, FunctionExercise) and f"{name}.check(" in code:
                names[exercise.solution.__name__] = partial(exercise.solution)  # no longer ours
    return [value for value in names.values() if isinstance(value, BaseLab)]


def _look_at(lab: BaseLab) -> None:
    for panel in lab.panels:
        for place in range(len(panel.views)):
            panel.tabs.value = place
    if isinstance(lab, LiveLab | Cockpit):
        lab.advance(1)


def _play_with(lab: BaseLab) -> None:
    """An error here may be the lab's point, as when a step is too long. It has compiled anyway."""
    _look_at(lab)
    for label in lab.presets:
        lab.preset(label)
        _look_at(lab)
    for knob in lab.knobs.values():
        lab.reset()
        for value in knob.extremes():
            knob.value = value
    lab.reset()


def _warm(lesson: Lesson, cells_only: bool) -> None:
    labs = _run_cells(lesson, is_solved=False)
    for lab in labs:
        if lab.error:
            raise lab.error
    missions = [each for each in lesson.exercises().values() if isinstance(each, Mission)]
    for mission in missions:
        mission.assess(**mission.solution)
    if cells_only:
        return
    for lab in labs:
        _play_with(lab)
    for lab in _run_cells(lesson, is_solved=True):
        _look_at(lab)
    for mission in missions:
        for settings in mission.failing_settings:
            mission.assess(**settings)
    for problem in lesson.problems():
        for seed in range(DRAWS):
            problem.question(seed)
    if lesson.is_ours:
        receipt(lesson).parent.mkdir(parents=True, exist_ok=True)
        receipt(lesson).touch()


def warm(names: Sequence[str] = (), cells_only: bool = False, course: Course | None = None) -> None:
    """Run these lessons, or all, and play with their labs."""
    # Lessons save things, and resetting a live lab forgets what the learner saved in it.
    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
        mock.patch.dict(os.environ, ROCKETLAB_HOME=scratch, ROCKETLAB_HANGAR=""),
    ):
        for lesson in (course or load_course(None)).lessons:
            if lesson.name in names or not names:
                print(lesson.name, flush=True)
                with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(NotInstalled):
                    _warm(lesson, cells_only)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", help="such as 07-orbits; by default, all")
    parser.add_argument("--cells-only", action="store_true", help="do not play with the labs")
    parser.add_argument("--course", type=Path, metavar="DIR", help="a teacher's own course")
    parser.add_argument("--behind", type=int, metavar="PID", help="a server to end with")
    arguments = parser.parse_args()
    if arguments.behind:
        stay_behind(arguments.behind)
    try:
        course = load_course(arguments.course, strict=False)
    except BadInput as error:
        parser.error(str(error))
    if unknown := set(arguments.lessons) - {lesson.name for lesson in course.lessons}:
        parser.error(f"there is no lesson called {min(unknown)}")
    warm(arguments.lessons, arguments.cells_only, course)
