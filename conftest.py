"""Keeps every test, and every notebook's kernel, away from what a learner has saved."""

import os
import tempfile

import pytest

_home = tempfile.TemporaryDirectory()
os.environ["ROCKETLAB_HOME"] = _home.name


def pytest_unconfigure():
    _home.cleanup()


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A home of its own, for a test that saves things."""
    monkeypatch.setenv("ROCKETLAB_HOME", str(tmp_path))
    return tmp_path
