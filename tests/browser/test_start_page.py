"""The map follows the learner's progress, and their work can be taken away and brought back."""

import json
import random
import shutil
from contextlib import suppress

from playwright.sync_api import expect

from rocketlab.workspace import FIRST_LESSON, fingerprint
from tests.browser import jupyter
from tests.browser.pictures import eventually
from tests.course.notebooks import ROCKS, rocks

PATIENCE = {"timeout": 60_000}


def has_all_run(path):
    """And been saved, which a lesson does by itself."""
    with suppress(ValueError):  # it is being written
        cells = json.loads(path.read_bytes())["cells"]
        last = [cell for cell in cells if cell["cell_type"] == "code"][-1]
        return "widget-view" in str(last["outputs"])  # which no shipped output has


def test_progress_download_and_bringing_back(browser, tmp_path):
    lessons = tmp_path / "lessons"
    lessons.mkdir()
    (lessons / ROCKS.notebook.name).write_bytes(work := rocks(mission=None))
    # Larger than one message to a plain Jupyter can be, even zipped.
    (lessons / "log.bin").write_bytes(log := random.Random(1).randbytes(11_000_000))
    with (
        jupyter.server(tmp_path) as address,
        jupyter.Notebook(browser, address, FIRST_LESSON) as notebook,
    ):
        page, course = notebook.page, notebook.page.locator(".rl-course")
        notebook.run_all()
        course.scroll_into_view_if_needed()
        expect(course).to_contain_text("solved 0 of", **PATIENCE)

        with page.expect_websocket():  # until then, the status bar speaks of the start page
            course.get_by_role("link", name=ROCKS.title).first.click()
        page.get_by_role("heading", name=ROCKS.title).wait_for()
        notebook.wait_until_idle()
        notebook.menu("Run", "Run All Cells")
        eventually(lambda: has_all_run(lessons / ROCKS.notebook.name), 60)
        page.locator(".lm-DockPanel-tabBar").get_by_text(FIRST_LESSON).click()
        expect(course.get_by_role("row", name=ROCKS.title)).to_contain_text("✓ ✓ ○", **PATIENCE)
        course.get_by_role("button", name="Download my work").scroll_into_view_if_needed()

        with page.expect_download() as download:
            course.get_by_role("button", name="Download my work").click()
        assert download.value.suggested_filename == "rocketlab-work.zip"

        shutil.rmtree(tmp_path / "progress")
        page.mouse.move(0, 0)
        course.get_by_role("button", name="Bring it back").hover()
        expect(course).to_contain_text("solved 0 of", **PATIENCE)
        (lessons / "log.bin").unlink()
        shutil.copy(ROCKS.notebook, lessons)
        with page.expect_file_chooser() as chooser:
            course.get_by_role("button", name="Bring it back").press("Enter")
        chooser.value.set_files(download.value.path())
        expect(course.get_by_role("status")).to_contain_text("Brought back 4 files", **PATIENCE)
        back = (lessons / ROCKS.notebook.name).read_bytes()  # as the page saved it, once it had run
        assert fingerprint(json.loads(back)) == fingerprint(json.loads(work))
        assert (lessons / "log.bin").read_bytes() == log
        assert len(list((tmp_path / "progress").iterdir())) == 2
        assert not notebook.problems()
