"""A launch vehicle, seen from a chase camera."""
