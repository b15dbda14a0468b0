"""Frozen, validated descriptions of worlds and of the things that fly in them."""
