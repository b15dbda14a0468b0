"""Every lesson, top to bottom, in Chromium with no network."""

import re

import pytest
from playwright.sync_api import expect

from rocketlab.workspace import shipped_lessons
from tests.browser.access import barriers
from tests.browser.jupyter import SLIDERS, type_into
from tests.browser.pictures import differs, eventually, is_drawn, pixels_of_each

ROOM_FOR_A_LAB = 640  # px of a 768 px screen that JupyterLab leaves to the notebook
# Tabs, a view and its summary. A bare widget holds the place of one that is still being made.
IS_WHOLE = """(panel) =>
  panel.children.length === 3 && [...panel.children].every((child) => child.className !== "lm-Widget")"""


def turn_to(tab, panel):
    """The kernel changes the view, and takes the focus from whatever was in the old one."""
    panel = panel.element_handle()
    eventually(lambda: panel.evaluate(IS_WHOLE))
    old = panel.evaluate_handle("(panel) => panel.children[1]")
    is_in_front = "mod-active" in tab.get_attribute("class")
    tab.click()
    eventually(lambda: is_in_front or not old.evaluate("(view) => view.isConnected"))
    eventually(lambda: panel.evaluate(IS_WHOLE))


def check_lab(notebook, lab):
    live = lab.locator(".rl-player:has(.rl-pad)")
    for step in live.get_by_label("One step on").all():
        step.click()  # which usually pauses it, and so spares the drawing while we wait
    notebook.bring_into_view(lab)
    for pause in live.locator("[aria-label=Pause]").all():
        pause.click()  # or its pictures would change whether or not it answered its controls
    assert lab.bounding_box()["height"] <= ROOM_FOR_A_LAB
    assert lab.evaluate("(lab) => lab.scrollWidth <= lab.clientWidth + 1")
    for panel in lab.locator(".rl-panel").all():
        for tab in panel.locator(".rl-tabs button").all()[::-1] or [None]:
            if tab:
                turn_to(tab, panel)
            for view in panel.locator(".rl-view").all():
                eventually(lambda view=view: is_drawn(view))
            assert not barriers(lab)
    assert lab.locator(".rl-view").count() == lab.locator(".rl-panel .rl-view").count()
    assert lab.locator(".rl-tabs").count() == lab.locator(".rl-panel .rl-tabs").count()

    def pictures():
        return pixels_of_each(lab.locator(".rl-view").all())

    before = pictures()
    if (slider := lab.locator(SLIDERS).first).count():
        is_low = slider.evaluate("(s) => s.value - s.min < s.max - s.value")
        slider.press("End" if is_low else "Home")
    elif presets := lab.locator(".rl-head button[title^=Preset]").all():
        presets[:2][-1].click()  # the first of several is often how the lab opens
    else:
        type_into(lab.get_by_label(re.compile(r"^(Span \(mm\)|Rail tilt)$")).first, "9")
    eventually(lambda: any(map(differs, before, pictures())))
    assert not notebook.problems()


@pytest.mark.parametrize("name", [path.name for path in shipped_lessons()])
def test_it_runs_clean_draws_everything_and_answers_its_controls(name, open_notebook):
    with open_notebook(name) as notebook:
        notebook.run_all()
        assert not notebook.problems()
        assert notebook.labs
        expect(notebook.page.locator(".rl-lesson-bar")).to_be_hidden()
        for prediction in notebook.page.locator("plain=.rl-prediction").all():
            prediction.scroll_into_view_if_needed()
            assert not barriers(prediction)
        for lab in notebook.labs:
            check_lab(notebook, lab)
