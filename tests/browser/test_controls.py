"""The controls that every lab shares, used by mouse and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser import jupyter
from tests.browser.jupyter import Notebook
from tests.browser.pictures import eventually, is_drawn

ROCKS = "01-throwing-rocks.ipynb"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def notebook(browser, address):
    with Notebook(browser, address, ROCKS, dark=True) as opened:
        opened.run_all()
        yield opened


@pytest.fixture
def lab(notebook):
    first = notebook.labs[0]
    notebook.bring_into_view(first)
    runs = first.locator(".rl-report").get_attribute("data-drawn")
    first.get_by_role("button", name="Reset").click()
    expect(first.locator(".rl-report")).not_to_have_attribute("data-drawn", runs)
    expect(first.locator(".rl-restore code")).to_contain_text("speed=35, pitch_deg=50")
    return first


def test_a_typed_value_is_flown_exactly(lab):
    box = lab.get_by_role("spinbutton", name="Speed")
    box.fill("41.27")
    box.press("Enter")
    expect(lab.locator(".rl-restore code")).to_contain_text("speed=41.27,")
    assert is_drawn(lab.locator(".rl-view"))


def test_a_preset(lab):
    lab.get_by_role("button", name="Off the cliff").click()
    expect(lab.locator(".rl-story")).to_contain_text("Both land")


def test_the_player_scrubs_steps_by_ticks_and_plays_to_the_end(lab):
    clock = lab.locator(".rl-player output")
    lab.get_by_role("slider", name="Time").press("Home")
    expect(clock).to_have_text("0 s")
    lab.get_by_role("button", name="One tick on").click()
    expect(clock).to_have_text("0.500 s")
    expect(lab.locator(".rl-readouts")).to_contain_text("21.91 m/s")
    lab.get_by_role("button", name="Play").click()
    expect(clock).to_have_text("5.965 s")


def test_dragging_the_arrow(notebook, lab):
    notebook.page.wait_for_timeout(500)
    dot, mouse = lab.locator(".dot").last.bounding_box(), notebook.page.mouse
    x, y = dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 60, y + 40, steps=5)
    mouse.up()
    eventually(lambda: float(lab.get_by_role("spinbutton", name="Angle").input_value()) < 35)


def test_a_prediction_replies_and_hints_unfold(notebook):
    page = notebook.page
    page.get_by_role("button", name="The dropped one").click()
    expect(page.locator(".rl-prediction")).to_contain_text("shorter path")
    hint = page.get_by_text("How long would a")
    expect(hint).to_be_hidden()
    page.get_by_text("Hint 1").first.click()
    expect(hint).to_be_visible()


def test_a_cold_cache_says_that_it_is_compiling_and_then_stops_saying_so(browser, tmp_path):
    with (
        jupyter.server(tmp_path, ROCKETLAB_CACHE=str(tmp_path / "cache")) as cold,
        Notebook(browser, cold, ROCKS) as opened,
    ):
        opened.menu("Run", "Run All Cells")
        notice = opened.page.get_by_text("Compiling the physics")
        notice.wait_for(state="attached")
        opened.page.wait_for_selector(".rl-lab", state="attached")
        expect(notice).to_have_count(0)


def test_a_number_typed_in_the_assembly_building_is_flown(browser, address):
    with Notebook(browser, address, "06-staging.ipynb") as staging:
        staging.run_all()
        building = staging.labs[1]
        staging.bring_into_view(building)
        box = building.get_by_label("Payload (t)")
        box.fill("2")
        box.press("Enter")
        expect(building.locator(".rl-restore code")).to_contain_text("payload=2000")
