"""01: where does a rock land?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "01-throwing-rocks.ipynb",
    title="01 · Where does a rock land?",
    writes="a physics engine, in three lines",
    exercises=["cliff_exercise", "tick_exercise", "mission"],
    labs=["lab", "wall_lab"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
