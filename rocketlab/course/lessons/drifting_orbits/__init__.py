"""08: why do simulated orbits drift?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "08-drifting-orbits.ipynb",
    title="08 · Why do simulated orbits drift?",
    writes="a step that keeps them steady",
    exercises=["patience_exercise", "step_exercise", "mission"],
    labs=["lab", "steps_lab", "budget_lab"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
