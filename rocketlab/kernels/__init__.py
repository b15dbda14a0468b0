"""The arithmetic of flight, compiled by numba. SI units and radians; no input or output."""
