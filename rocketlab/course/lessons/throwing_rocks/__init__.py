from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="01 · Where does a rock land?",
    writes="a physics engine, in three lines",
    exercises=["cliff_exercise", "tick_exercise", "mission"],
    labs=["lab", "wall_lab"],
)
