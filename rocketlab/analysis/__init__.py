"""Many flights, saved flights, and flights set beside measurements."""
