"""Talking to the browser: what every widget of ours shares."""
