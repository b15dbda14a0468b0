"""20: which way does it turn?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "20-six-degrees.ipynb",
    title="20 · Which way does it turn?",
    writes="a step that turns a body in three dimensions",
    exercises=["angle_exercise", "step_exercise", "mission"],
    labs=["lab", "classic_lab", "brick_lab"],
    extras=["flights.launch", "views.diagram", "exercises.quaternion_rate"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
