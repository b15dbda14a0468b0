"""04: what does air do?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "04-air.ipynb",
    title="04 · What does air do?",
    writes="drag",
    exercises=["terminal_exercise", "drag_exercise", "mission"],
    labs=["lab", "climb_lab", "drag_lab", "nose_lab"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
