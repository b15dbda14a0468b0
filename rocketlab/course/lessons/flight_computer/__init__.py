from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="10 · Can a script reach orbit?",
    writes="a script that flies to orbit",
    exercises=["energy_exercise", "pitch_exercise", "mission"],
    labs=["lab", "tangent_lab", "crew_lab"],
    extras=["flights.FOUR_LINES"],
)
