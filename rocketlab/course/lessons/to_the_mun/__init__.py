"""14: whose gravity counts?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "14-to-the-mun.ipynb",
    title="14 · Whose gravity counts?",
    writes="a change of frame",
    exercises=["sphere_exercise", "frame_exercise", "mission"],
    labs=["lab", "free_return_lab", "toy_lab", "voyage_lab", "cockpit"],
    extras=["flights.toy_gain"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
