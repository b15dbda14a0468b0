"""00: a launch to orbit, at once, and the map of the course."""

from rocketlab.course import Lesson

LESSON = Lesson(__name__, title="rocketlab", labs=["lab"], predictions=[], extras=["course"])
