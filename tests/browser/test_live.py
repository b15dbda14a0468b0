"""The live lander, in Chromium."""

import math
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser import layout
from tests.browser.jupyter import choose, type_into
from tests.browser.pictures import differs, eventually, is_drawn, pixels

MASS = "lander.nodes[1].mass"
COUNT_RUNNING = (
    "import gc; print(sum(o.loop.is_running for o in gc.get_objects() "
    "if type(o) is type(lab) and o.saved.path == lab.saved.path), 'running')"
)


@pytest.fixture(scope="module")
def notebook(open_notebook, excerpt):
    with open_notebook(excerpt("17-landing.ipynb", "lab")) as opened:
        opened.run_all()
        yield opened


def live_lab(notebook):
    lab = notebook.page.locator(".rl-lab", has=notebook.page.locator(".rl-pad[tabindex]")).first
    notebook.bring_into_view(lab)
    return lab


@pytest.fixture
def lab(notebook):
    """Back at the start, and flying."""
    lab = live_lab(notebook)
    hold_at_the_start(lab)
    lab.get_by_role("button", name="Reset").click()
    choose(lab.get_by_label("Speed of time"), "1×")
    lab.get_by_role("button", name="Play").click()
    eventually(lambda: clock(lab) > 0.3)
    return lab


def hold_at_the_start(lab):
    for name in ("One step on", "Restart"):  # a step pauses it, whether or not it was playing
        lab.get_by_role("button", name=name).click()
    eventually(lambda: clock(lab) == 0)
    lab.page.wait_for_timeout(1000)


def clock(lab):
    return float(lab.locator(".rl-player output").inner_text().split()[0])


def readout(lab, label):
    read = """(lab, label) =>
      [...lab.querySelectorAll("small")].find((s) => s.textContent === label).nextSibling.textContent"""
    return float(re.sub(r"[^\d.-]", "", lab.evaluate(read, label).replace("−", "-")))


def open_the_tank(lab):
    lab.get_by_role("button", name="Inspector").click()
    for path in ("lander", "lander.nodes", "lander.nodes[1]"):
        group = lab.locator(f'details[data-path="{path}"]')
        if group.get_attribute("open") is None:
            group.locator("summary").first.click()
    return lab.get_by_label(MASS)


def test_a_click_moves_the_target_in_flight_and_it_lands_there(notebook, lab):
    eventually(lambda: readout(lab, "Altitude") > 15)
    before, scene = clock(lab), lab.locator(".rl-scene")
    box = scene.bounding_box()
    scene.click(position={"x": 0.45 * box["width"], "y": 0.85 * box["height"]})
    expect(lab.locator(".rl-restore code")).not_to_contain_text("x=50, y=0")
    assert clock(lab) >= before
    choose(lab.get_by_label("Speed of time"), "10×")
    expect(lab.locator(".rl-story")).to_contain_text("Landed")
    assert readout(lab, "From the target") < 1
    assert not notebook.problems()


def test_pause_and_a_single_step(lab):
    lab.get_by_role("button", name="Pause").click()
    lab.get_by_role("button", name="One step on").click()
    lab.page.wait_for_timeout(2000)
    stopped = clock(lab)
    lab.get_by_role("button", name="One step on").click()
    eventually(lambda: clock(lab) != stopped)
    assert clock(lab) - stopped == pytest.approx(1 / 600, abs=1e-3)


def test_the_help_for_the_keys_is_whole_in_a_narrow_window(notebook):
    lab, usual = live_lab(notebook), notebook.page.viewport_size
    notebook.page.set_viewport_size({"width": 1024, "height": 768})
    try:
        layout.settle(lab)
        assert lab.locator(".rl-pad").evaluate("(pad) => pad.scrollWidth <= pad.clientWidth")
    finally:
        notebook.page.set_viewport_size(usual)
        layout.settle(lab)


def test_keys_fly_it_and_never_reach_jupyterlab(notebook, lab):
    cells, keyboard = notebook.page.locator(".jp-Cell").count(), notebook.page.keyboard
    choose(lab.get_by_label("Controller"), "manual")
    expect(lab.locator(".rl-restore code")).to_contain_text("manual")
    lab.locator(".rl-pad").click()
    keyboard.down("w")
    eventually(lambda: readout(lab, "Altitude") > 3)
    keyboard.up("w")
    keyboard.down("ArrowRight")
    eventually(lambda: readout(lab, "Tilt") > 6)
    keyboard.press("b")  # JupyterLab would add a cell
    lab.locator(".rl-story").click()  # with the arrow still down
    eventually(lambda: readout(lab, "Tilt") < 2)
    keyboard.up("ArrowRight")
    assert notebook.page.locator(".jp-Cell").count() == cells


def target_in(picture):
    """Where the yellow ring is, from the centre, in picture heights: a notice can shorten a scene."""
    is_yellow = abs(picture - (255, 210, 63)).max(axis=2) < 25
    is_yellow[:40] = False  # the caption is yellow too
    return (np.argwhere(is_yellow).mean(axis=0) - np.divide(is_yellow.shape, 2)) / len(picture)


def test_an_edit_changes_the_flight_under_way_and_outlives_the_kernel(notebook, lab):
    page, field = notebook.page, open_the_tank(lab)
    type_into(field, "-4")
    expect(lab.get_by_role("alert").filter(has_text="greater than 0")).to_be_visible()
    expect(field).to_have_value("2000")
    before = clock(lab)
    type_into(field, "3,5 t")
    eventually(lambda: readout(lab, "Mass") > 6000)
    assert clock(lab) >= before
    expect(lab.locator(".rl-changed", has_text=MASS)).to_be_visible()

    hold_at_the_start(lab)
    scene = lab.locator(".rl-scene")
    usual, box = pixels(scene), scene.bounding_box()
    page.mouse.move(box["x"] + 100, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + 170, box["y"] + 240, steps=4)
    page.mouse.up()
    page.wait_for_timeout(2000)
    turned = pixels(scene)
    assert differs(usual, turned)
    expect(lab.locator(".rl-restore code")).to_contain_text("x=50, y=0")  # a drag is not a click

    notebook.restart_and_run_all()
    lab = live_lab(notebook)
    expect(open_the_tank(lab)).to_have_value("3500")
    assert readout(lab, "Mass") > 6000
    hold_at_the_start(lab)
    assert is_drawn(lab.locator(".rl-scene"))
    again = pixels(lab.locator(".rl-scene"))
    assert math.dist(target_in(again), target_in(turned)) < 0.01
    assert math.dist(target_in(again), target_in(usual)) > 0.1
    lab.get_by_role("button", name="Reset").click()
    expect(lab.get_by_label(MASS)).to_have_value("2000")


def test_running_the_cell_again_leaves_one_simulation_running(notebook, lab):
    page = notebook.page
    for _ in range(2):
        old = lab.element_handle()
        page.locator(".jp-Cell", has=page.locator(".rl-pad[tabindex]")).first.locator(
            ".cm-content"
        ).click()
        page.keyboard.press("Control+Enter")
        page.wait_for_function("(lab) => !lab.isConnected", arg=old)
        lab = live_lab(notebook)
        choose(lab.get_by_label("Speed of time"), "0.1×")  # so that it cannot land by itself
        eventually(lambda lab=lab: clock(lab) > 0.1)
    assert notebook.run_in_new_cell(COUNT_RUNNING) == "1 running"
