"""Launch vehicles, and what they carry."""
