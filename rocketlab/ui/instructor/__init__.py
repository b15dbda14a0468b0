"""The instructor's console, a tab of the cockpit."""

from rocketlab.ui.instructor.console import Instructor

__all__ = ["Instructor"]
