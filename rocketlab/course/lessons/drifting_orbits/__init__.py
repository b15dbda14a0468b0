from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="08 · Why do simulated orbits drift?",
    writes="a step that keeps them steady",
    exercises=["patience_exercise", "step_exercise", "mission"],
    labs=["lab", "steps_lab", "budget_lab"],
)
