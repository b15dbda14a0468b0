"""The teaching machinery, and each lesson's labs and exercises."""

from rocketlab.course.exercises import Exercise, FunctionExercise, Mission, NumberExercise
from rocketlab.course.lesson import Lesson
from rocketlab.course.predictions import Answer, Guess, Prediction
from rocketlab.course.source import show_source

__all__ = [
    "Answer",
    "Exercise",
    "FunctionExercise",
    "Guess",
    "Lesson",
    "Mission",
    "NumberExercise",
    "Prediction",
    "show_source",
]
