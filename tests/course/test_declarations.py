"""Each lesson's declaration agrees with its notebook."""

import ast

import pytest

from rocketlab.course import Exercise, FunctionExercise, Prediction
from rocketlab.course.contents import contents
from rocketlab.course.grading.hand_ins import title_of
from rocketlab.course.lesson import code_of
from rocketlab.workspace import shipped_lessons

every_lesson = pytest.mark.parametrize(
    "lesson",
    [each for each in contents() if type(each).__name__ == "Lesson"],
    ids=lambda lesson: lesson.name,
)


def nodes_of(lesson):
    return [node for code in code_of(lesson.cells) for node in ast.walk(ast.parse(code))]


def names_used(lesson):
    """Every `lesson.NAME` in the notebook's code, under whatever name it imports the lesson."""
    (alias,) = {
        name.asname or name.name
        for node in nodes_of(lesson)
        if isinstance(node, ast.ImportFrom)
        for name in node.names
        if f"{node.module}.{name.name}" == lesson.package
    }
    attributes = (node for node in nodes_of(lesson) if isinstance(node, ast.Attribute))
    return {node.attr for node in attributes if ast.unparse(node.value) == alias}


def test_the_course_lists_every_notebook_in_order():
    assert [lesson.notebook for lesson in contents()] == shipped_lessons()


@every_lesson
def test_the_title_is_the_notebooks_heading(lesson):
    assert lesson.title == title_of(lesson.cells)


@every_lesson
def test_the_exercises_are_those_that_the_notebook_checks_in_its_order(lesson):
    checks = {
        node.func.value.attr: node
        for node in nodes_of(lesson)
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "check"
    }
    assert list(checks) == lesson.exercise_names
    for name, exercise in lesson.exercises().items():
        assert isinstance(exercise, Exercise)
        if isinstance(exercise, FunctionExercise):
            assert [ast.unparse(each) for each in checks[name].args] == [exercise.solution.__name__]


@every_lesson
def test_the_notebook_shows_every_lab_and_prediction_and_uses_only_what_is_declared(lesson):
    used = names_used(lesson)
    assert {*lesson.lab_names, *lesson.prediction_names} <= used <= set(lesson.names())
    predictions = [
        value for value in map(lesson.load, lesson.names()) if isinstance(value, Prediction)
    ]
    assert predictions == lesson.predictions()


@every_lesson
def test_no_file_hides_a_declared_name(lesson):
    package = __import__(lesson.package, fromlist=["LESSON"])
    loaded = {name: lesson.load(name) for name in lesson.names()}
    assert all(getattr(package, name) is value for name, value in loaded.items())
