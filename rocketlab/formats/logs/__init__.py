"""Measurements of real flights."""
