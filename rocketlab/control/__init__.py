"""Hooks that fly a craft, or interfere with it."""
