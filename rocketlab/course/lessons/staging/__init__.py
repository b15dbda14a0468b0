"""06: why stage?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "06-staging.ipynb",
    title="06 · Why stage?",
    writes="the Δv of a whole stack",
    exercises=["two_stage_exercise", "stack_exercise", "mission"],
    labs=["lab", "building", "race_lab", "mission_building"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
