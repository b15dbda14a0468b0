from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="04 · What does air do?",
    writes="drag",
    exercises=["terminal_exercise", "drag_exercise", "mission"],
    labs=["lab", "climb_lab", "drag_lab", "nose_lab"],
)
