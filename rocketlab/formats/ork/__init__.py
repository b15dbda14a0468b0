"""OpenRocket designs."""
