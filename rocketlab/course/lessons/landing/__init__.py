"""17: can it land upright?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "17-landing.ipynb",
    title="17 · Can it land upright?",
    writes="a controller that lands a rocket",
    exercises=["burn_exercise", "gimbal_exercise", "mission"],
    labs=["lab", "tuning_lab", "mars_descent.mars_lab", "suicide_burn.burn_lab", "pilot_lab"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
