"""15: can we come home?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "15-re-entry.ipynb",
    title="15 · Can we come home?",
    writes="the heating of a capsule",
    exercises=["braking_exercise", "heat_flux_exercise", "mission"],
    labs=["lab", "corridor_lab", "shield_lab"],
    extras=["flights.capsule", "flights.corridor"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
