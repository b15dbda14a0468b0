from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="05 · How much water?",
    writes="the thrust of a bottle rocket",
    exercises=["pressure_exercise", "thrust_exercise", "mission"],
    labs=["lab", "thrust_lab", "egg_lab"],
)
