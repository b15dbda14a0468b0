"""The main kinds of lab in Firefox, with real keys."""

import base64
import io
import math
import re

import nbformat
import numpy as np
import pytest
from marionette_driver.keys import Keys
from PIL import Image

from tests.browser import jupyter
from tests.browser.firefox import HOW_TO_GET_FIREFOX, Lesson, firefox, firefox_path
from tests.browser.pictures import differs, is_colourful
from tests.browser.test_hangar import cells_of_labs, ork
from tests.conftest import skip_or_fail

LANDER = ".rl-lab:not(.rl-cockpit):has(.rl-pad[tabindex])"


@pytest.fixture(scope="module")
def open_lesson(address, tmp_path_factory):
    if firefox_path() is None:
        skip_or_fail(HOW_TO_GET_FIREFOX)
    jupyter.set_theme(address, dark=False)
    with firefox(tmp_path_factory.mktemp("firefox")) as driver:
        yield lambda name: Lesson(driver, address, name)
    jupyter.shut_down_kernels(address)


def pixels(lesson, selector):
    png = base64.b64decode(lesson.driver.screenshot(lesson.find(selector), scroll=False))
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)


def is_drawn(lesson, selector):
    return is_colourful(pixels(lesson, selector))


@pytest.fixture(scope="module")
def lesson(open_lesson, excerpt, server_home):
    """Lesson 01's first lab and three others, since opening a page takes longer than a test."""
    path = server_home / "lessons" / excerpt("01-throwing-rocks.ipynb", "lab")
    notebook = nbformat.read(path, 4)
    notebook.cells += cells_of_labs(["fins.lab", "landing.lab", "cockpit.cockpit"])
    nbformat.write(notebook, path)
    opened = open_lesson(path.name)
    opened.find(".rl-cockpit")
    return opened


def test_a_chart_follows_typing_and_arrow_keys(lesson):
    cells = lesson.count_cells()
    lesson.click(".rl-prediction button")
    lesson.wait_for_text(".rl-prediction", "Not so.")
    lesson.type_into(".rl-slider input[type=text]", "27")
    lesson.wait_for_text(".rl-restore code", "speed=27,")
    lesson.press(Keys.TAB + Keys.ARROW_RIGHT + "x")
    lesson.wait_for_text(".rl-restore code", "speed=27.")
    lesson.drag(".rl-slider input[type=range]", right=60)
    lesson.wait(lambda: "speed=27" not in lesson.text(".rl-restore code"))
    lesson.wait(lambda: is_drawn(lesson, ".rl-view"))
    assert lesson.count_cells() == cells and not lesson.problems()


def test_a_design_is_uploaded_and_a_menu_follows_the_keys(lesson, tmp_path):
    (path := tmp_path / "mine.ork").write_bytes(ork("kestrel"))
    lesson.upload(".rl-upload-rocket", path)
    lesson.wait_for_text(".rl-restore code", "design='hangar/mine.ork'")
    lesson.click(".rl-hangar-menu label")
    lesson.press(Keys.HOME)
    lesson.wait_for_text(".rl-restore code", "design='kestrel'")
    assert not lesson.problems()


def test_a_3d_view_is_drawn_and_turns_with_the_mouse(lesson):
    lesson.show(LANDER)
    if not lesson.driver.execute_script(
        "return !!document.createElement('canvas').getContext('webgl')"
    ):
        skip_or_fail("Firefox has no WebGL. On Debian: apt install xvfb libgl1-mesa-dri")
    lesson.click(f"{LANDER} [aria-label='One step on']")  # which pauses it
    canvas = f"{LANDER} .rl-scene canvas"
    lesson.show(canvas)
    lesson.wait(lambda: is_drawn(lesson, canvas))
    lesson.find(f"{LANDER} [aria-label=Play]")
    lesson.wait(lambda: not differs(pixels(lesson, canvas), pixels(lesson, canvas)))
    before = pixels(lesson, canvas)
    lesson.drag(canvas, right=90)
    lesson.wait(lambda: differs(before, pixels(lesson, canvas)))
    assert not lesson.problems()


def test_a_live_lab_follows_a_key_that_is_held_and_released(lesson):
    def readout(label):
        found = re.search(rf"{label}(−?[\d.]+)", lesson.text(f"{LANDER} .rl-readouts"))
        return float(found[1].replace("−", "-")) if found else math.nan

    lesson.click(f"{LANDER} select")
    lesson.press("m" + Keys.RETURN)
    lesson.wait_for_text(f"{LANDER} .rl-restore code", "manual")
    for play in lesson.all(f"{LANDER} [aria-label=Play]"):
        play.click()
    lesson.click(f"{LANDER} .rl-pad")
    with lesson.holding("w"):
        lesson.wait(lambda: readout("Altitude") > 3)
    with lesson.holding(Keys.ARROW_RIGHT):
        lesson.wait(lambda: readout("Tilt") > 6)
    lesson.wait(lambda: readout("Tilt") < 2)
    lesson.click(f"{LANDER} [aria-label=Pause]")
    assert not lesson.problems()


def test_the_cockpit_launches_by_keyboard(lesson):
    lesson.click(".rl-cockpit .rl-scene")
    lesson.press(Keys.RETURN * 5 + " ")
    lesson.wait_for_text(".rl-cockpit [role=log]", "Liftoff")
    lesson.wait(lambda: is_drawn(lesson, ".rl-cockpit .rl-scene"))
    lesson.press("x")
    lesson.wait_for_text(".rl-cockpit [role=log]", "Cutoff")
    assert not lesson.problems()
