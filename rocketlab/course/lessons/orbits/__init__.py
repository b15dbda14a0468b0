"""07: why don't satellites fall?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "07-orbits.ipynb",
    title="07 · Why don't satellites fall?",
    writes="an orbit's size and shape",
    exercises=["stationary_exercise", "elements_exercise", "mission"],
    labs=["lab", "shape_lab", "tower_lab"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
