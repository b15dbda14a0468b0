"""A model rocket in flight."""
