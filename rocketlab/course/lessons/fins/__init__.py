"""19: why fins?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "19-fins.ipynb",
    title="19 · Why fins?",
    writes="the centre of pressure",
    exercises=["clay_exercise", "cp_exercise", "mission"],
    labs=["lab", "tube_lab"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
