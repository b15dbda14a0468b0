"""Every exercise: the solution passes, a blank is let be, and each usual slip has its own reply."""

import pytest

from rocketlab.course import FunctionExercise, Mission, NumberExercise
from rocketlab.course.feedback import BLANK, RIGHT, WRONG
from rocketlab.course.warm import exercises_of, lesson_modules


def all_of(kind):
    return [
        pytest.param(exercise, id=f"{module.__name__.rpartition('.')[2]}.{name}")
        for module in lesson_modules()
        for name, exercise in exercises_of(module).items()
        if isinstance(exercise, kind)
    ]


@pytest.mark.parametrize("exercise", all_of(NumberExercise))
def test_number(exercise):
    assert exercise.check(exercise.answer).status == RIGHT
    assert exercise.check(float(f"{exercise.answer:.4g}")).status == RIGHT
    assert exercise.check(...).status == BLANK
    assert len(exercise.slips) >= 2
    for value, message in exercise.slips.items():
        feedback = exercise.check(value)
        assert (feedback.status, feedback.message) == (WRONG, message)


@pytest.mark.parametrize("exercise", all_of(FunctionExercise))
def test_function(exercise):
    assert exercise.check(exercise.solution).status == RIGHT
    assert exercise.check(lambda *_: ...).status == BLANK
    assert exercise.check(lambda *_: 1234.5).status == WRONG
    assert "ZeroDivisionError" in exercise.check(lambda *_: 1 / 0).message
    assert len(exercise.cases) >= 3
    assert len(exercise.slips) >= 2
    for slip, message in exercise.slips.items():
        feedback = exercise.check(slip)
        assert (feedback.status, feedback.message) == (WRONG, message)


@pytest.mark.parametrize("exercise", all_of(Mission))
def test_mission(exercise):
    assert exercise.check(**exercise.solution).status == RIGHT
    assert exercise.check(**dict.fromkeys(exercise.solution, ...)).status == BLANK
    replies = [exercise.check(**slip) for slip in exercise.slips]
    assert {reply.status for reply in replies} == {WRONG}
    assert not any("Error" in reply.message for reply in replies)
    words = {"".join(filter(str.isalpha, reply.message)) for reply in replies}
    assert len(words) == len(replies) >= 2


@pytest.mark.parametrize(
    "module", [m for m in lesson_modules() if exercises_of(m)], ids=lambda m: m.__name__
)
def test_a_lesson_has_each_kind_of_exercise(module):
    exercises = exercises_of(module).values()
    assert {type(exercise) for exercise in exercises} == {NumberExercise, FunctionExercise, Mission}
    assert all(len(exercise.hints) >= 2 and exercise.working for exercise in exercises)
