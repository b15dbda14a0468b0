"""Hooks that fly a launch vehicle to orbit."""
