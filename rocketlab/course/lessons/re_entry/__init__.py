from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="15 · Can we come home?",
    writes="the heating of a capsule",
    exercises=["braking_exercise", "heat_flux_exercise", "mission"],
    labs=["lab", "corridor_lab", "shield_lab"],
    extras=["flights.capsule", "flights.corridor"],
)
