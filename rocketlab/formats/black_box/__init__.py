"""Recorded flights, as files."""
