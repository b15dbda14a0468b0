from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="19 · Why fins?",
    writes="the centre of pressure",
    exercises=["clay_exercise", "cp_exercise", "mission"],
    labs=["lab", "tube_lab"],
)
