"""The controls of a lab."""
