"""11: can you fly it?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "11-cockpit.ipynb",
    title="11 · Can you fly it?",
    writes="the pitch that holds your height",
    exercises=["time_exercise", "pitch_exercise", "mission"],
    labs=["cockpit", "burn_lab"],
    extras=["exercises.FLIGHT_PLAN"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
