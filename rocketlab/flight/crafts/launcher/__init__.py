"""A launch vehicle in flight."""
