"""10: can a script reach orbit?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "10-flight-computer.ipynb",
    title="10 · Can a script reach orbit?",
    writes="a script that flies to orbit",
    exercises=["energy_exercise", "pitch_exercise", "mission"],
    labs=["lab", "tangent_lab", "crew_lab"],
    extras=["flights.FOUR_LINES"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
