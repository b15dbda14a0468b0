"""Labs that change while they are watched."""
