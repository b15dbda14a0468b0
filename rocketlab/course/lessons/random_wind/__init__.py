from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="21 · Where might it land?",
    writes="a plugin that pushes at random",
    exercises=["spread_exercise", "force_exercise", "mission"],
    labs=["lab", "noise_lab", "plugin_lab"],
)
