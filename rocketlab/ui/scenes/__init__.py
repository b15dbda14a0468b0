"""Three-dimensional views."""
