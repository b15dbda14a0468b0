from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="16 · What holds a rocket together?",
    writes="the force in a spring",
    exercises=["tick_exercise", "force_exercise", "mission"],
    labs=["lab", "spring_lab", "workshop", "legs_lab"],
)
