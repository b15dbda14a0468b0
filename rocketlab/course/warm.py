"""Compiles every kernel that a lesson needs: `python -m rocketlab.course.warm`."""

import importlib
import pkgutil
from types import ModuleType

from rocketlab.course import Exercise, FunctionExercise, Mission, lessons


def lesson_modules() -> list[ModuleType]:
    names = (module.name for module in pkgutil.iter_modules(lessons.__path__))
    modules = [importlib.import_module(f"{lessons.__name__}.{name}") for name in names]
    return [module for module in modules if hasattr(module, "LABS")]


def exercises_of(module: ModuleType) -> dict[str, Exercise]:
    return {name: value for name, value in vars(module).items() if isinstance(value, Exercise)}


def warm() -> None:
    for module in lesson_modules():
        for make_lab in module.LABS:
            lab = make_lab()
            for label in [None, *lab.presets]:
                if label:
                    lab.preset(label)
                if lab.error:
                    raise lab.error
        for exercise in exercises_of(module).values():
            if isinstance(exercise, Mission):
                exercise.check(**exercise.solution)
            elif isinstance(exercise, FunctionExercise):
                exercise.check(exercise.solution)


if __name__ == "__main__":
    warm()
