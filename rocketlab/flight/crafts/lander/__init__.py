"""The lander in flight."""
