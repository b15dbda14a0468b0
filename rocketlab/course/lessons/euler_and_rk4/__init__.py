"""03: can ticks be trusted?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "03-euler-and-rk4.ipynb",
    title="03 · Can ticks be trusted?",
    writes="the integrator that professionals use",
    exercises=["step_exercise", "rk4_exercise", "mission"],
    labs=["lab", "four_slopes.slopes_lab", "error_lab", "budget_lab"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
