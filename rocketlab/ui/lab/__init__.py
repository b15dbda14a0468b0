"""A lab: a function from keywords to flights, with its player, readouts and panels of views."""
