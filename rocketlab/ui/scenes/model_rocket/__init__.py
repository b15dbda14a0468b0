"""A model rocket, turning in the air."""
