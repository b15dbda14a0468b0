from rocketlab.course import Lesson

LESSON = Lesson(
    __name__,
    title="12 · Go or no-go?",
    writes="an impact point, and an abort rule",
    exercises=["impact_exercise", "diagnosis", "onset_exercise", "mission"],
    labs=["lab", "weather_lab", "town_lab", "inquiry_lab", "abort_lab", "simulator"],
)
