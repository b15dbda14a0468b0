from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="06 · Why stage?",
    writes="the Δv of a whole stack",
    exercises=["two_stage_exercise", "stack_exercise", "mission"],
    labs=["lab", "building", "race_lab", "mission_building"],
)
