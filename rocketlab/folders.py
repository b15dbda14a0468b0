"""Where rocketlab keeps things on this computer."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parent
DATA = PACKAGE / "data"
# The wheel carries the lessons' notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"


def _chosen_home() -> Path | None:
    chosen = os.environ.get("ROCKETLAB_HOME")
    return Path(chosen).expanduser() if chosen else None


def home() -> Path:
    """Saved things."""
    return _chosen_home() or platformdirs.user_data_path("rocketlab", appauthor=False)


def lessons() -> Path:
    """The learner's own copy of the course: somewhere that they will find again."""
    chosen = _chosen_home()
    return chosen / "lessons" if chosen else Path.home() / "rocketlab-lessons"


def cache() -> Path:
    """Compiled kernels, which are safe to delete."""
    chosen = os.environ.get("ROCKETLAB_CACHE")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_cache_path("rocketlab", appauthor=False)
