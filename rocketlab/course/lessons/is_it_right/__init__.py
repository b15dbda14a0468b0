from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="22 · Is the model right?",
    writes="the error of a fit",
    exercises=["warm_day_exercise", "rmse_exercise", "mission"],
    labs=["lab", "suspects_lab"],
    extras=["flights.simulated_log"],
)
