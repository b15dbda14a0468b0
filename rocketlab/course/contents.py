"""The course: its parts, and the lessons in each."""

import importlib
import re
from typing import Any

from rocketlab.course import lessons
from rocketlab.course.lesson import Lesson
from rocketlab.folders import NOTEBOOKS

# The packages in course/lessons, in order. The start page is in no part.
PARTS = {
    "": ["start"],
    "Rocks and ticks": ["throwing_rocks", "rocket_ticks", "euler_and_rk4", "air", "water_rocket"],
    "To orbit": [
        "staging",
        "orbits",
        "drifting_orbits",
        "orbital_insertion",
        "flight_computer",
        "cockpit",
        "mission_control",
    ],
    "In space, and back": ["transfers", "to_the_mun", "re_entry"],
    "Landing": ["springs_and_masses", "landing"],
    "Real model rockets": ["motors", "fins", "six_degrees", "random_wind", "is_it_right"],
}
WRITES = {
    "01": "a physics engine, in three lines",
    "02": "a rocket's burn",
    "03": "the integrator that professionals use",
    "04": "drag",
    "05": "the thrust of a bottle rocket",
    "06": "the Δv of a whole stack",
    "07": "an orbit's size and shape",
    "08": "a step that keeps them steady",
    "09": "the burn that makes an orbit",
    "10": "a script that flies to orbit",
    "11": "the pitch that holds your height",
    "12": "an impact point, and an abort rule",
    "13": "the two burns of a transfer",
    "14": "a change of frame",
    "15": "the heating of a capsule",
    "16": "the force in a spring",
    "17": "a controller that lands a rocket",
    "18": "total impulse",
    "19": "the centre of pressure",
    "20": "a step that turns a body in three dimensions",
    "21": "a plugin that pushes at random",
    "22": "the error of a fit",
}


class _Undeclared(Lesson):
    def load(self, name: str) -> Any:
        return getattr(importlib.import_module(self.package), name)


def _lesson(name: str) -> Lesson:
    """One that has no declaration is read from its notebook."""
    module = importlib.import_module(f"{lessons.__name__}.{name}")
    if hasattr(module, "LESSON"):
        return module.LESSON
    if name not in _READ:
        (path,) = NOTEBOOKS.glob(f"??-{name.replace('_', '-')}.ipynb")
        text = "\n".join(cell.source for cell in Lesson("", notebook=path, title="").cells)
        _READ[name] = _Undeclared(
            module.__name__,
            notebook=path,
            title=re.findall(r"^# (.+)", text, re.M)[0],
            writes=WRITES[path.name[:2]],
            exercises=re.findall(r"^lesson\.(\w+)\.check\(", text, re.M),
            labs=[make.__name__ for make in module.LABS],
        )
    return _READ[name]


_READ: dict[str, Lesson] = {}


def parts() -> dict[str, list[Lesson]]:
    return {part: [_lesson(name) for name in names] for part, names in PARTS.items()}


def contents() -> list[Lesson]:
    """Every lesson, in order, the start page among them."""
    return [lesson for part in parts().values() for lesson in part]
