"""13: how do I catch a station?"""

from rocketlab.course import Lesson
from rocketlab.folders import NOTEBOOKS

LESSON = Lesson(
    __name__,
    notebook=NOTEBOOKS / "13-transfers.ipynb",
    title="13 · How do I catch a station?",
    writes="the two burns of a transfer",
    exercises=["plane_exercise", "hohmann_exercise", "mission"],
    labs=["lab", "transfer_lab", "station_lab"],
    extras=["views.diagram"],
)
__getattr__, __dir__ = LESSON.load, LESSON.names
