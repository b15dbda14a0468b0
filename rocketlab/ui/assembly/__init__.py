"""The assembly building, where launch vehicles are put together."""
