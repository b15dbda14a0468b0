"""Model and high-power rockets, and their motors."""
