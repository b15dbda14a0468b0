"""The controls that every lab shares, used by mouse and keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import layout
from tests.browser.jupyter import SLIDERS, Notebook, choose, type_into
from tests.browser.pictures import eventually, is_drawn, pixels

ROCKS = "01-throwing-rocks.ipynb"
# In JupyterLab these cut, add, delete, convert, merge, select and run cells, or restart the kernel.
COMMANDS = [
    *"xabddmjk00",
    "Shift+M",
    "Control+Backspace",
    "Control+Shift+ArrowUp",
    "Shift+ArrowDown",
]
COMMANDS += ["ArrowDown", "Shift+Enter", "Control+Enter", "Alt+Enter"]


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


def cells(notebook):
    """Whatever a command of JupyterLab's would change."""
    return notebook.page.locator(".jp-Cell, .jp-Dialog").evaluate_all(
        """(cells) => cells.map((cell) => [
          ["jp-CodeCell", "jp-mod-active", "jp-mod-selected"].map((kind) => cell.classList.contains(kind)),
          cell.querySelector(".jp-InputPrompt")?.textContent])"""
    )


def press(lab, *keys):
    for key in keys:
        lab.page.keyboard.press(key)


def test_a_click_on_a_number_and_typing_replace_it(lab):
    box, line = lab.get_by_role("spinbutton", name="Speed"), lab.locator(".rl-restore code")
    for text, speed in (("27", 27), ("41,27", 41.27), ("90 km/h", 25), ("3e1", 30)):
        box.click()
        press(lab, *text, "Enter")
        expect(line).to_contain_text(f"speed={speed},")
        expect(box).to_have_value(str(speed))
    assert is_drawn(lab.locator(".rl-view"))
    for text, words in (("500", "from 0 to 60 m/s, not 500"), ("fast", "a number, not 'fast'")):
        type_into(box, text)
        expect(lab.get_by_role("alert")).to_contain_text(words)
        expect(box).to_have_value("30")
    type_into(box, "55", then="Escape")
    expect(box).to_have_value("30")
    type_into(box, "44", then="Tab")
    expect(line).to_contain_text("speed=44,")
    expect(lab.get_by_role("slider", name="Speed")).to_be_focused()
    expect(lab.get_by_role("alert")).to_have_count(0)


def test_arrow_keys_move_a_clicked_slider_and_its_box(lab):
    slider, line = lab.get_by_role("slider", name="Speed"), lab.locator(".rl-restore code")
    step = float(slider.get_attribute("step"))
    slider.click()
    press(lab, "Home", "ArrowRight", "ArrowRight", "ArrowUp", "ArrowLeft")
    expect(line).to_contain_text(f"speed={2 * step:g},")
    press(lab, "Shift+Tab", "ArrowUp", "ArrowUp", "ArrowDown")
    expect(line).to_contain_text(f"speed={3 * step:g},")
    lab.get_by_role("slider", name="Time").click()
    press(lab, "Home", "ArrowRight")
    expect(lab.locator(".rl-player output")).to_have_text(re.compile(r"0\.50* s"))
    menu = lab.get_by_label("Playing speed")
    choose(menu, "2×")
    press(lab, "ArrowDown")
    expect(menu).to_have_value("4")
    choose(menu, "1×")


def test_a_checkbox_and_a_held_key_on_a_button(lab):
    line, report = lab.locator(".rl-restore code"), lab.locator(".rl-report")
    lab.get_by_role("checkbox").click()
    expect(line).to_contain_text("drop_one=True")
    press(lab, "Space")
    expect(line).to_contain_text("drop_one=False")
    lab.page.wait_for_timeout(600)
    runs = int(report.get_attribute("data-drawn"))
    lab.get_by_role("button", name="Off the cliff").dblclick()
    lab.page.wait_for_timeout(600)
    for _ in range(5):
        lab.page.keyboard.down("Enter")  # all but the first are repeats
    lab.page.keyboard.up("Enter")
    type_into(lab.get_by_role("spinbutton", name="Speed"), "11")
    expect(line).to_contain_text("speed=11,")
    expect(report).to_have_attribute("data-drawn", str(runs + 3))


def test_no_key_anywhere_in_a_lab_is_a_command_to_jupyterlab(notebook, lab):
    parts = [".rl-title", ".rl-view", ".rl-story", SLIDERS, ".rl-slider input", ".rl-head button"]
    for part in parts:
        lab.locator(part).first.click()
        before = cells(notebook)
        press(lab, *COMMANDS)
        assert cells(notebook) == before, part
        assert lab.evaluate("(lab) => lab.contains(document.activeElement)"), part


def test_saving_still_works_and_escape_gives_the_keys_back(notebook, lab):
    page = notebook.page
    for part in (".rl-slider input", SLIDERS):
        lab.locator(part).first.click()
        with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
            press(lab, "Control+s")
    count = len(cells(notebook))
    press(lab, "Escape", "b")
    expect(page.locator(".jp-Cell")).to_have_count(count + 1)
    press(lab, "z")
    expect(page.locator(".jp-Cell")).to_have_count(count)


def test_a_chart_is_saved_as_a_picture_and_as_data(lab):
    lab.get_by_role("button", name="Save charts").click()
    for kind, opening in (("SVG", b"<?xml"), ("PNG", b"\x89PNG"), ("CSV", b"\xef\xbb\xbfSeries,")):
        with lab.page.expect_download() as download:
            lab.locator(".rl-saving button", has_text=kind).first.click()
        assert download.value.suggested_filename.endswith(kind.lower())
        assert download.value.path().read_bytes().startswith(opening)
    lab.get_by_role("button", name="Save charts").click()
    expect(lab.locator(".rl-saving")).to_be_hidden()
    expect(
        lab.get_by_role("button", name="US units")
    ).to_be_hidden()  # it is only for model rockets


def test_a_preset(lab):
    lab.get_by_role("button", name="Off the cliff").click()
    expect(lab.locator(".rl-story")).to_contain_text("Both land")


def test_the_player_scrubs_steps_by_ticks_and_plays_to_the_end(lab):
    clock = lab.locator(".rl-player output")
    lab.get_by_role("slider", name="Time").press("Home")
    expect(clock).to_have_text("0 s")
    lab.get_by_role("button", name="One tick on").click()
    expect(clock).to_have_text("0.50 s")
    expect(lab.locator(".rl-readouts")).to_contain_text("21.9 m/s")
    lab.get_by_role("button", name="Play").click()
    expect(clock).to_have_text(re.compile(r"5\.9[67] s"))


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
    page.locator(".rl-prediction").first.get_by_text("shorter path").click()
    before = cells(notebook)
    press(notebook, *COMMANDS)
    assert cells(notebook) == before
    hint = page.get_by_text("How long would a")
    expect(hint).to_be_hidden()
    page.get_by_text("Hint 1").first.click()
    expect(hint).to_be_visible()


def test_a_cold_cache_says_that_it_is_compiling_and_then_stops_saying_so(
    open_notebook, excerpt, tmp_path
):
    with open_notebook(excerpt(ROCKS, "lab")) as opened:
        opened.run_in_new_cell(f"%env ROCKETLAB_CACHE={tmp_path}")
        opened.menu("Run", "Run All Cells")
        notice = opened.page.get_by_text("Compiling the physics")
        notice.wait_for(state="attached")
        opened.page.wait_for_selector(".rl-lab", state="attached")
        expect(notice).to_have_count(0)


def test_the_assembly_building_by_keys(open_notebook, excerpt):
    with open_notebook(excerpt("06-staging.ipynb", "building")) as staging:
        staging.run_all()
        building = staging.labs[0]
        staging.bring_into_view(building)
        line = building.locator(".rl-restore code")
        building.get_by_label("Payload (t)").click()
        before = cells(staging)
        press(building, "2", "Enter")
        expect(line).to_contain_text("payload=2000")

        menu = building.get_by_label("How many")
        choose(menu, "3")
        expect(line).to_contain_text("engines=3")
        press(building, "ArrowDown")
        expect(line).to_contain_text("engines=4")

        first, second = building.locator(".rl-tabs button").all()[:2]
        first.click()
        press(building, *COMMANDS, "Tab", "Space")
        expect(second).to_have_attribute("aria-pressed", "true")
        assert cells(staging) == before

        building.get_by_role("button", name="Falcon 9-class").click()
        expect(building.locator(".rl-story")).to_contain_text("In orbit")
        first.click()
        staging.page.set_viewport_size({"width": 1024, "height": 768})
        expect(building.get_by_role("button", name="To scale")).to_be_visible()
        layout.settle(building)
        assert building.bounding_box()["height"] <= building.evaluate(layout.ROOM)
        assert layout.faults(building) == []

        building.get_by_role("button", name="Globe").click()
        globe = building.locator(".rl-scene")
        eventually(lambda: is_drawn(globe))
        picture = pixels(globe)
        staging.save_and_reload()
        staging.bring_into_view(building)

        def is_as_before():
            now, rows = pixels(globe), len(picture) * 3 // 4  # its height may differ a little
            return abs(now[:rows].mean(axis=(0, 1)) - picture[:rows].mean(axis=(0, 1))).max() < 8

        eventually(is_as_before)


def test_a_logarithmic_slider_is_dragged_to_both_of_its_ends(notebook):
    page = notebook.page
    notebook.run_in_new_cell(
        "from rocketlab.course.lessons import springs_and_masses; springs_and_masses.spring_lab()"
    )
    lab = page.locator(".jp-Cell.jp-mod-active .rl-lab")
    notebook.bring_into_view(lab)
    layout.settle(lab)
    track = lab.get_by_role("slider", name="Stiffness").bounding_box()
    middle, level = track["x"] + track["width"] / 2, track["y"] + track["height"] / 2
    for way, end in ((1, 1000), (-1, 3)):  # which are not a whole number of steps apart
        page.mouse.move(middle, level)
        page.mouse.down()
        page.mouse.move(middle + way * 0.6 * track["width"], level, steps=4)
        page.mouse.up()
        expect(lab.locator(".rl-restore code")).to_contain_text(f"stiffness={end},")


HELD_UP = """import pathlib, time
def held_up(**settings):
    while pathlib.Path("../hold").exists(): time.sleep(0.05)
    return usual(**settings)
usual, lab.function = lab.function, held_up; print("ok")"""


def test_a_lab_shows_that_a_slow_flight_is_still_to_come(notebook, lab, server_home):
    hold, readouts = server_home / "hold", lab.locator(".rl-readouts")
    box = lab.get_by_role("spinbutton", name="Speed")
    notebook.run_in_new_cell(HELD_UP)
    notebook.bring_into_view(lab)
    for move, speed in (
        (lambda: lab.locator(SLIDERS).first.press("ArrowRight"), 35.5),
        (lambda: type_into(box, "27"), 27),
        (lab.get_by_role("button", name="Reset").click, 35),
    ):
        hold.touch()
        try:
            move()
            expect(readouts).to_have_css("opacity", "0.4")
        finally:
            hold.unlink()
        expect(readouts).to_have_css("opacity", "1")
        expect(lab.locator(".rl-restore code")).to_contain_text(f"speed={speed},")

    type_into(box, "fast")
    expect(lab.get_by_role("alert").filter(has_text="fast")).to_be_visible()
    notebook.page.wait_for_timeout(800)  # longer than a lab waits before it fades
    expect(readouts).to_have_css("opacity", "1")
