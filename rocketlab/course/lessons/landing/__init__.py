from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="17 · Can it land upright?",
    writes="a controller that lands a rocket",
    exercises=["burn_exercise", "gimbal_exercise", "mission"],
    labs=["lab", "tuning_lab", "mars_descent.mars_lab", "suicide_burn.burn_lab", "pilot_lab"],
)
