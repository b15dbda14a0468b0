"""The cockpit, flown in Chromium."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import rocketlab as rl
from tests.browser.jupyter import type_into
from tests.browser.pictures import differs, eventually, is_drawn, pixels

REPLAY = (
    "again = rl.fly(cockpit.flight.craft, rl.Replay({log})); "
    "print(again.rows.tobytes() == cockpit.flight.rows.tobytes(), again.events == cockpit.flight.events)"
)
READ = """(lab, label) =>
  [...lab.querySelectorAll("small")].find((s) => s.textContent === label && s.nextSibling.matches("strong"))
    .nextSibling.textContent"""
CUT_OFF = """(lab) =>
  [...lab.querySelectorAll(".rl-dashboard, .rl-figures > div, .rl-lamps > div, .rl-checklist")]
  .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.textContent)"""
# As on a server that has no HTTPS.
NO_CLIPBOARD = "() => void Object.defineProperty(navigator, 'clipboard', {configurable: true})"


@pytest.fixture(scope="module")
def notebook(open_notebook, excerpt):
    with open_notebook(excerpt("11-cockpit.ipynb", "cockpit")) as opened:
        opened.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        opened.run_all()
        yield opened


@pytest.fixture
def lab(notebook):
    """On the pad, with the keyboard."""
    lab = notebook.labs[0]
    notebook.bring_into_view(lab)
    lab.get_by_role("button", name="reset").click()
    expect(lab.locator(".rl-story")).to_contain_text("on the pad")
    return lab


def shown(lab, label):
    return lab.evaluate(READ, label)


def figure(lab, label):
    return float(re.sub(r"[^\d.-]", "", shown(lab, label).replace("−", "-")))


def press(lab, *keys):
    for key in keys:
        lab.page.keyboard.press(key)  # down and up at once: far less than a frame


def launch(lab):
    press(lab, *["Enter"] * 5, "Space", "Space")  # a double tap
    eventually(lambda: figure(lab, "Altitude") > 5)


def keyword_contrast(lab):
    """Of WHEN against the cockpit, as WCAG defines it."""
    colours = lab.evaluate(
        """(lab) => [[".rl-script-lines span", "color"], [".rl-cockpit", "backgroundColor"]]
          .map(([part, colour]) => getComputedStyle(lab.querySelector(part))[colour])"""
    )
    levels = np.array([re.findall(r"\d+", colour)[:3] for colour in colours], float) / 255
    linear = np.where(levels < 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    light = linear @ (0.2126, 0.7152, 0.0722) + 0.05
    return light.max() / light.min()


def test_a_flight_by_keyboard_replays_to_the_bit(notebook, lab, tmp_path):
    story, page = lab.locator(".rl-story"), notebook.page
    lab.get_by_role("button", name="pad clear: no-go").click()
    press(lab, *["Enter"] * 5, "Space")
    expect(story).to_contain_text("Not go for launch: pad clear: no-go")
    lab.get_by_role("button", name="pad clear: go").click()
    page.wait_for_timeout(500)  # or it would be the second of a double tap
    press(lab, "Space")
    eventually(lambda: figure(lab, "Altitude") > 5)
    task = lab.locator(".rl-step [aria-current]")
    expect(task).to_contain_text("At 100 m/s")

    press(lab, *["ArrowRight"] * 4, ".", ".")
    eventually(lambda: abs(figure(lab, "Pitch") - 86) < 0.3)
    eventually(lambda: figure(lab, "Ground speed") > 150)
    press(lab, "2", ".", ".")
    eventually(lambda: shown(lab, "Warp") == "25×")
    expect(story).to_contain_text("This stage is empty")
    expect(task).to_contain_text("Drop the first stage")
    press(lab, *",,,,")
    lab.get_by_role("button", name="stage", exact=True).dblclick()
    expect(lab.get_by_role("log", name="Mission log")).to_contain_text("Ignition: Second stage")
    assert all(map(is_drawn, lab.locator(".rl-view").all()))
    press(lab, "x")
    eventually(lambda: shown(lab, "Engine").startswith("off"))

    lab.get_by_role("button", name="end flight").click()
    chase = lab.locator(".rl-scene").first
    expect(lab.get_by_role("slider", name="Time")).to_be_visible()
    at_the_end = pixels(chase)
    lab.get_by_role("slider", name="Time").press("Home")
    eventually(lambda: figure(lab, "Altitude") == 0 and differs(at_the_end, pixels(chase)))
    assert lab.bounding_box()["height"] <= 640

    with page.expect_download() as download:
        lab.get_by_role("button", name="black box").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert rl.read_black_box(path)["stage_number"][-1] == 2
    page.evaluate(NO_CLIPBOARD)
    lab.get_by_role("button", name="copy log").click()
    expect(story).to_contain_text("Copied 8 commands")
    page.evaluate("delete navigator.clipboard")
    log = page.evaluate("navigator.clipboard.readText()")
    assert notebook.run_in_new_cell(REPLAY.format(log=log)) == "True True"
    assert not notebook.problems()


def test_keys_never_reach_jupyterlab_and_losing_focus_releases_them(notebook, lab):
    page = notebook.page

    def cells():
        return page.locator(".jp-Cell").evaluate_all(
            "(cells) => cells.map((c) => c.matches('.jp-CodeCell') + ' ' + c.matches('.jp-mod-active'))"
        )

    before, cockpit = cells(), lab.element_handle()
    launch(lab)
    # Each of these would add, cut, move to, change or run a cell, or restart the kernel.
    press(lab, *"abddjkmyr1", "0", "0", "ArrowUp", "ArrowDown", "Shift+Enter", "Control+Enter", "z")
    page.keyboard.down("Shift")
    page.keyboard.down("ArrowDown")
    eventually(lambda: figure(lab, "Throttle set") < 92)
    page.keyboard.press("Escape")  # with both still down
    page.wait_for_timeout(1500)
    setting, clock = figure(lab, "Throttle set"), figure(lab, "Time")
    eventually(lambda: figure(lab, "Time") > clock + 1)
    assert figure(lab, "Throttle set") == setting > 0
    for key in ("ArrowDown", "Shift"):
        page.keyboard.up(key)
    assert (cells(), page.locator(".jp-Dialog").count()) == (before, 0)
    assert cockpit.evaluate("(lab) => lab.isConnected")


def test_f_edits_g_arms_and_a_button_takes_over(notebook, lab):
    launch(lab)
    press(lab, "f")
    expect(lab.locator("textarea")).to_be_focused()
    lab.page.keyboard.type("when altitude > 1 then pitch 83")  # its letters and spaces are keys too
    assert keyword_contrast(lab) > 7
    press(lab, "Escape", "g", "g")  # a double tap, which must not pause it again
    eventually(lambda: abs(figure(lab, "Pitch") - 83) < 0.5)
    assert (shown(lab, "Computer"), shown(lab, "Throttle set")) == ("armed", "100%")
    lab.get_by_role("button", name="throttle down").click()
    eventually(lambda: shown(lab, "Computer") == "paused")
    press(lab, "p")
    expect(lab.locator(".rl-story")).to_contain_text("Paused")
    stopped = shown(lab, "Altitude")
    lab.page.wait_for_timeout(600)
    assert shown(lab, "Altitude") == stopped
    assert not notebook.problems()


def test_leaving_the_full_screen_from_the_script_gives_the_keys_to_the_pilot(lab):
    lab.get_by_role("button", name="Full screen").click()
    expect(lab.get_by_role("button", name="Leave full screen")).to_be_visible()
    press(lab, "f")
    expect(lab.locator("textarea")).to_be_focused()
    lab.page.evaluate("document.exitFullscreen()")  # what Escape does, in a browser with a window
    expect(lab.locator(".rl-cockpit")).to_be_focused()


def test_a_burn_is_typed_nudged_and_refused(notebook, lab):
    lab.get_by_role("button", name="In orbit").click()
    lab.get_by_role("button", name="Map", exact=True).click()
    lab.get_by_role("button", name="Add a burn").dblclick()
    box = lab.get_by_role("spinbutton", name="Prograde")
    box.click()
    press(lab, *"0,25 km/s", "Enter")
    expect(box).to_have_value("250")
    press(lab, "ArrowUp")
    expect(box).to_have_value("251")
    expect(lab.get_by_role("button", name="Next burn")).to_have_text("1 of 1")
    type_into(box, "lots")
    expect(lab.locator(".rl-story")).to_contain_text("Prograde must be a number, not 'lots'")
    expect(box).to_have_value("251")
    lab.get_by_role("button", name="Trainer", exact=True).click()


def test_it_fits_a_small_window(notebook, lab):
    usual = notebook.page.viewport_size
    notebook.page.set_viewport_size({"width": 1024, "height": 768})
    try:
        notebook.bring_into_view(lab)
        eventually(lambda: lab.bounding_box()["height"] <= 645)
        eventually(lambda: lab.evaluate(CUT_OFF) == [])
    finally:
        notebook.page.set_viewport_size(usual)


def test_a_flight_goes_on_through_a_reload_of_the_page(notebook, lab):
    launch(lab)
    height, clock = shown(lab, "Altitude"), figure(lab, "Time")
    notebook.save_and_reload()
    notebook.bring_into_view(lab)
    eventually(lambda: figure(lab, "Time") > clock)
    clock = figure(lab, "Time")
    eventually(lambda: figure(lab, "Time") > clock + 1)
    assert shown(lab, "Altitude") != height
    lab.get_by_role("button", name="pause").click()
    expect(lab.locator(".rl-story")).to_contain_text("Paused")
    assert all(map(is_drawn, lab.locator(".rl-view").all()))
