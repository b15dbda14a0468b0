from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="11 · Can you fly it?",
    writes="the pitch that holds your height",
    exercises=["time_exercise", "pitch_exercise", "mission"],
    labs=["cockpit", "burn_lab"],
    extras=["exercises.FLIGHT_PLAN"],
)
