"""22: is the model right?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "22-is-it-right.ipynb",
    title="22 · Is the model right?",
    writes="the error of a fit",
    exercises=["warm_day_exercise", "rmse_exercise", "mission"],
    labs=["lab", "suspects_lab"],
    extras=["flights.simulated_log"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
