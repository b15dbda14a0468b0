from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="09 · How do you get there?",
    writes="the burn that makes an orbit",
    exercises=["gravity_exercise", "circularise_exercise", "mission"],
    labs=["lab", "falcon_lab", "autopilot_lab"],
)
