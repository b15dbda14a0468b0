"""Lesson 12 in Chromium: a spreadsheet's copy of a black box, and the instructor at work."""

import pytest
from playwright.sync_api import expect

import rocketlab as rl
from rocketlab.flight.channels import spoken
from tests.analysis.test_black_box import resaved
from tests.browser.jupyter import choose, type_into
from tests.browser.pictures import is_drawn


@pytest.fixture(scope="module")
def notebook(open_notebook, excerpt):
    with open_notebook(excerpt("12-mission-control.ipynb", "inquiry", "simulator")) as opened:
        opened.run_all()
        yield opened


def lab_called(notebook, title):
    lab = notebook.page.locator(".rl-lab", has_text=title)
    notebook.bring_into_view(lab)
    return lab


def test_a_box_opens_by_upload_and_by_path(notebook, tmp_path):
    flight = rl.fly(rl.Vehicle.preset("trainer"), until=20)
    saved = rl.save_black_box(flight, tmp_path / "saved.csv")
    lab = lab_called(notebook, "The inquiry")
    with notebook.page.expect_file_chooser() as chooser:
        lab.get_by_role("button", name="Upload a black box").click()
    copy = resaved(saved.read_bytes(), ";", ",", "utf-8-sig", padding=2)
    chooser.value.set_files({"name": "copy.csv", "mimeType": "text/csv", "buffer": copy})
    expect(lab.locator(".rl-story")).to_contain_text(f"copy.csv: {flight.story}")
    type_into(lab.get_by_label("Path of a black box"), str(saved))
    expect(lab.locator(".rl-story")).to_contain_text("saved.csv: In flight")
    choose(lab.get_by_label("Overlay", exact=True), "copy.csv (yours)")
    lab.get_by_role("button", name="Speed", exact=True).click()
    speeds = lab.locator(".rl-readouts strong", has_text=spoken(flight.last["speed_m_s"], "m/s"))
    expect(speeds).to_have_count(4)  # true and sensed, in both files
    assert is_drawn(lab.locator(".rl-view").first)
    assert notebook.problems() == []


def test_the_instructor_hides_a_fault_and_destroys_the_vehicle(notebook):
    lab = lab_called(notebook, "The simulator")
    lab.get_by_role("button", name="Instructor").click()
    desk = lab.locator(".rl-instructor")
    choose(desk.get_by_label("Fault", exact=True), "Leak")
    choose(desk.get_by_label("Strikes"), "On a condition")
    type_into(desk.get_by_label("Condition", exact=True), "altitude > 1 m", then=None)
    for key in ("Tab", "Tab", "Space"):  # past Inject, to the checkbox
        lab.page.keyboard.press(key)
    expect(desk.get_by_label("Hidden")).to_be_checked()
    for key in ("Shift+Tab", "Space", "Space"):
        lab.page.keyboard.press(key)
    expect(desk.locator("li")).to_have_text(["A hidden fault"])
    expect(lab.locator(".rl-story")).to_contain_text("to launch")  # typing pressed no controls
    lab.get_by_role("button", name="Stage").click()
    desk.get_by_role("button", name="Arm").dblclick()
    desk.get_by_role("button", name="Destruct").click()
    expect(lab.locator(".rl-story")).to_contain_text("Terminated")
    desk.get_by_role("button", name="Reveal").click()
    expect(desk.locator("li")).to_have_text(["Leak, 1% of the tank a second, when altitude > 1 m"])
    assert notebook.problems() == []
