from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="02 · What pushes a rocket?",
    writes="a rocket's burn",
    exercises=["fuel_exercise", "burn_exercise", "mission"],
    labs=["lab", "space_lab"],
)
