"""00: a launch to orbit, at once, and the map of the course."""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "00-start.ipynb",
    title="rocketlab",
    labs=["lab"],
    predictions=[],
    extras=["course"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
