"""21: where might it land?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "21-random-wind.ipynb",
    title="21 · Where might it land?",
    writes="a plugin that pushes at random",
    exercises=["spread_exercise", "force_exercise", "mission"],
    labs=["lab", "noise_lab", "plugin_lab"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
