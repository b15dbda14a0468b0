from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="18 · What is in a motor?",
    writes="total impulse",
    exercises=["isp_exercise", "impulse_exercise", "mission"],
    labs=["lab", "egg_lab"],
    extras=["flights.wren", "flights.climb"],
)
