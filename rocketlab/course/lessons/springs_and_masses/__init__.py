"""16: what holds a rocket together?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "16-springs-and-masses.ipynb",
    title="16 · What holds a rocket together?",
    writes="the force in a spring",
    exercises=["tick_exercise", "force_exercise", "mission"],
    labs=["lab", "spring_lab", "workshop", "legs_lab"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
