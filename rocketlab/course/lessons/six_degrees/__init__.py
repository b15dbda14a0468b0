from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="20 · Which way does it turn?",
    writes="a step that turns a body in three dimensions",
    exercises=["angle_exercise", "step_exercise", "mission"],
    labs=["lab", "classic_lab", "brick_lab"],
    extras=["flights.launch", "views.diagram", "exercises.quaternion_rate"],
)
