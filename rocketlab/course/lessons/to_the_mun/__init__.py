from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="14 · Whose gravity counts?",
    writes="a change of frame",
    exercises=["sphere_exercise", "frame_exercise", "mission"],
    labs=["lab", "free_return_lab", "toy_lab", "voyage_lab", "cockpit"],
    extras=["flights.toy_gain"],
)
