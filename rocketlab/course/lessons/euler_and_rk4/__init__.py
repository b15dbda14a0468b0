from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="03 · Can ticks be trusted?",
    writes="the integrator that professionals use",
    exercises=["step_exercise", "rk4_exercise", "mission"],
    labs=["lab", "four_slopes.slopes_lab", "error_lab", "budget_lab"],
)
