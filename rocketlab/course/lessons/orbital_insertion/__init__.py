"""09: how do you get there?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "09-orbital-insertion.ipynb",
    title="09 · How do you get there?",
    writes="the burn that makes an orbit",
    exercises=["gravity_exercise", "circularise_exercise", "mission"],
    labs=["lab", "falcon_lab", "autopilot_lab"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
