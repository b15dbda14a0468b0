"""Hooks that fly the lander."""
