"""12: go or no-go?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "12-mission-control.ipynb",
    title="12 · Go or no-go?",
    writes="an impact point, and an abort rule",
    exercises=["impact_exercise", "diagnosis", "onset_exercise", "mission"],
    labs=["lab", "weather_lab", "town_lab", "inquiry_lab", "abort_lab", "simulator"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
