"""02: what pushes a rocket?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "02-rocket-ticks.ipynb",
    title="02 · What pushes a rocket?",
    writes="a rocket's burn",
    exercises=["fuel_exercise", "burn_exercise", "mission"],
    labs=["lab", "space_lab"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
