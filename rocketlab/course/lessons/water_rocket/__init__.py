"""05: how much water?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "05-water-rocket.ipynb",
    title="05 · How much water?",
    writes="the thrust of a bottle rocket",
    exercises=["pressure_exercise", "thrust_exercise", "mission"],
    labs=["lab", "thrust_lab", "egg_lab"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
