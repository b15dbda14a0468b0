"""Time passes here: the simulation, what it watches for, and the flight that results."""
