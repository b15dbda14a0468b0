"""18: what is in a motor?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "18-motors.ipynb",
    title="18 · What is in a motor?",
    writes="total impulse",
    exercises=["isp_exercise", "impulse_exercise", "mission"],
    labs=["lab", "egg_lab"],
    extras=["flights.wren", "flights.climb"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
