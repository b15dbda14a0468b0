"""Browser tests that follow each other share Chromium, a Jupyter server, and a page of JupyterLab.

All three end with the package, because Playwright keeps an event loop running in this thread.
"""

import shutil
from contextlib import closing

import nbformat
import pytest

from rocketlab import workspace
from tests.browser import jupyter
from tests.browser.kept_page import KeptPage
from tests.conftest import skip_or_fail

SAVING = "config/lab/user-settings/@jupyterlab/docmanager-extension/plugin.jupyterlab-settings"
THE_SERVERS = {"config", "data", "runtime", "server.log", "lessons"}
# Animations, and the file browser beside every frame, take an eighth of a page's processor time.
jupyter.Window.styles += """
  * { transition: none !important; animation: none !important }
  #jp-left-stack:not(:hover) > * { content-visibility: hidden }"""


@pytest.fixture(scope="package")
def browser():
    if jupyter.chromium_path(thrifty=True) is None:
        skip_or_fail(jupyter.HOW_TO_GET_CHROMIUM)
    with jupyter.chromium(thrifty=True) as running:
        yield running


@pytest.fixture(scope="package")
def server_home(tmp_path_factory):
    """Tests share it, so no notebook saves itself here."""
    home = tmp_path_factory.mktemp("home")
    (home / SAVING).parent.mkdir(parents=True)
    (home / SAVING).write_text('{"autosave": false}')
    workspace.copy_lessons(home / "lessons")
    return home


@pytest.fixture(autouse=True)
def no_settings_left_behind(server_home):
    yield
    shutil.rmtree(server_home / "labs", ignore_errors=True)


@pytest.fixture(autouse=True, scope="module")
def no_work_left_behind(server_home):
    yield
    for path in [*server_home.iterdir(), *server_home.glob("lessons/*")]:
        if path.name not in THE_SERVERS:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    workspace.copy_lessons(server_home / "lessons")


@pytest.fixture(scope="package")
def address(server_home):
    with jupyter.server(server_home) as running:
        yield running


@pytest.fixture(scope="package")
def open_notebook(browser, address, request):
    """Use `Notebook` itself only for a dark theme, or a script that runs before the page's own."""
    with closing(KeptPage(browser, address, request.session)) as page:
        yield page.open


@pytest.fixture(scope="package")
def excerpt(server_home):
    """Writes a lesson's opening and the labs in these variables, and gives the notebook's name.

    A test of one lab need not wait for the others. test_lessons.py runs every lesson whole.
    """

    def write(name, *labs):
        lesson = nbformat.read(server_home / "lessons" / name, 4)
        opening = [cell.cell_type for cell in lesson.cells].index("code") + 1
        chosen = [cell for cell in lesson.cells if cell.source.rpartition("\n")[2] in labs]
        assert len(chosen) == len(labs)
        lesson.cells[opening:] = chosen
        nbformat.write(lesson, path := server_home / "lessons" / f"{'-'.join(labs)}-of-{name}")
        return path.name

    return write
