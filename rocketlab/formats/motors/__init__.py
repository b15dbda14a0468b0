"""Motors, from files, the catalogue and ThrustCurve.org."""
