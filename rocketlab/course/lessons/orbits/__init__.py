from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="07 · Why don't satellites fall?",
    writes="an orbit's size and shape",
    exercises=["stationary_exercise", "elements_exercise", "mission"],
    labs=["lab", "shape_lab", "tower_lab"],
)
