"""Many flights of one craft, with inputs drawn at random."""
