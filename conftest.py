"""Orders the tests, and keeps them and every notebook's kernel away from what a learner has saved."""

import gc
import os
import sys
import tempfile
import uuid
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest

_home = tempfile.TemporaryDirectory()
os.environ["ROCKETLAB_HOME"] = _home.name
os.environ["ROCKETLAB_HANGAR"] = str(Path(_home.name, "hangar"))
os.environ["JUPYTER_DATA_DIR"] = str(Path(_home.name, "jupyter"))  # where notebooks are signed
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin in every new process

# The processes of a browser test wake one another all the time. If each wakening waits its turn,
# there are half as many switches between them, and they take a tenth less processor time.
if "PYTEST_XDIST_WORKER" in os.environ and sys.platform == "linux":
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))

# A kernel would spend a third of a second collecting garbage as it starts, and more as it ends.
os.environ["IPYTHONDIR"] = str(Path(_home.name, "ipython"))
(_startup := Path(_home.name, "ipython/profile_default/startup")).mkdir(parents=True)
(_startup / "thrift.py").write_text(
    "__import__('gc').set_threshold(50_000); __import__('atexit').register(__import__('gc').freeze)"
)


def pytest_unconfigure():
    _home.cleanup()


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(items):
    """A worker takes a whole file, but the browser's lessons one at a time.

    The largest files compile the kernels before any test with a time limit waits for them. A worker
    starts its browser only once. The short notebooks come last, so that the workers finish together.
    """
    browser = Path(__file__).parent / "tests/browser"
    lessons, sizes = browser / "test_lessons.py", Counter(item.path for item in items)

    def turn(item):
        path = item.path
        return path.suffix == ".ipynb", path.parent == browser, path == lessons, -sizes[path]

    items.sort(key=turn)
    for item in items:
        if item.path != lessons:
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}/{item.path.stem}"))


def pytest_collection_finish():
    gc.set_threshold(50_000)
    gc.freeze()  # or every full collection would walk through all the tests and their imports


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A home of its own, for a test that saves things."""
    monkeypatch.setenv("ROCKETLAB_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture(autouse=True)
def hangar(monkeypatch):
    """An empty one for each test, since every upload goes there."""
    folder = Path(_home.name, "hangars", uuid.uuid4().hex)
    monkeypatch.setenv("ROCKETLAB_HANGAR", str(folder))
    return folder


@pytest.fixture(autouse=True, scope="module")
def no_labs_left_watching():
    """Or each upload would also redraw every lab that an earlier module of tests made."""
    yield
    if watch := sys.modules.get("rocketlab.ui.knobs.hangar.watch"):
        watch.WATCH._watchers.clear()  # noqa: SLF001


class Notebook:
    """What is made inside `with notebook.cell():` is remembered, and what follows is done by hand."""

    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def cell(self, id="cell-01", source="lab", name="lesson.ipynb"):
        from rocketlab.ui.memory import cell

        running = cell.Cell(self.folder / name, id, source, uuid.uuid4().hex)
        with mock.patch.object(cell, "running_cell", return_value=running):
            yield

    def run(self, make, *arguments, **cell):
        with self.cell(**cell):
            return make(*arguments)


@pytest.fixture
def notebook(home):
    return Notebook(home)


def pytest_collectstart(collector):
    """A lab's HTML holds its picture, whose bytes differ between machines. nbval compares its text."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
