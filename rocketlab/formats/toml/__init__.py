"""Our own design files."""
