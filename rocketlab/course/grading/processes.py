"""Starting a hand-in's process away from the teacher's files, and ending all that it starts."""

import os
import shutil
import signal
import site
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from rocketlab.kernels.jit import CACHE

# All that it learns of the teacher's environment, which may hold passwords.
INHERITED = ("PATH", "SYSTEMROOT", "LANG", "LC_", "LD_LIBRARY_PATH", "PYTHONPATH", "NUMBA_")


def isolated_environment(scratch: Path) -> dict[str, str]:
    """Make a home in a temporary folder, and give the environment that points to it."""
    places = {
        scratch / "home": ("HOME", "USERPROFILE", "ROCKETLAB_HOME"),
        scratch / "tmp": ("TMPDIR", "TEMP", "TMP"),
        scratch / "cache": ("ROCKETLAB_CACHE",),
    }
    for place in places:
        place.mkdir()
    # A copy, since the grader runs what is in its cache.
    if CACHE.is_dir():
        half_written = shutil.ignore_patterns("*.tmp.*", "*.lock")
        shutil.copytree(CACHE, scratch / "cache" / CACHE.name, ignore=half_written)
    return (
        {name: value for name, value in os.environ.items() if name.startswith(INHERITED)}
        | {name: str(place) for place, names in places.items() for name in names}
        | {"PYTHONUSERBASE": site.getuserbase(), "PYTHONUTF8": "1", "MPLBACKEND": "Agg"}
    )


def _end(group: int, members: set[psutil.Process]) -> None:
    for member in members:
        with suppress(psutil.Error):
            member.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGKILL)


def end_this_tree() -> None:
    _end(os.getpid(), set(psutil.Process().children(recursive=True)))
    os._exit(1)


class ProcessTree:
    """A process, and every other that it has been seen to start."""

    def __init__(self, arguments: list[str], folder: Path, environment: dict[str, str]) -> None:
        self.root = subprocess.Popen(
            [sys.executable, "-P", *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._first = psutil.Process(self.root.pid)
        self._members = {self._first}

    def update_members(self) -> None:
        """Note who is in it now, before a parent's death hides them."""
        with suppress(psutil.Error):
            self._members.update(self._first.children(recursive=True))
        self._members = {member for member in self._members if member.is_running()}

    def memory(self) -> int:
        """In bytes."""
        self.update_members()
        memory = 0
        for member in self._members:
            with suppress(psutil.Error):
                memory += member.memory_info().rss
        return memory

    def end(self) -> None:
        self.update_members()
        _end(self.root.pid, self._members)
        self.root.wait()
