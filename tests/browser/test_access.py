"""Labs with no mouse, no WebGL, and the dark theme."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser import jupyter
from tests.browser.access import barriers, summaries
from tests.browser.jupyter import SLIDERS, Notebook
from tests.browser.pictures import differs, eventually, is_drawn, pixels


def test_the_checks_find_each_kind_of_barrier(browser):
    with browser.new_page() as page:
        page.set_content(
            '<main><button>Fine</button><button>▶</button><select></select><button tabindex="-1">'
            'Skipped</button><b onclick="go()">Mouse only</b><canvas></canvas></main><input>'
        )
        found = [barrier.partition(":")[0] for barrier in barriers(page.locator("main"))]
    assert found == 2 * ["no name"] + 2 * ["not reached by Tab"] + ["no summary"]


def test_a_second_walk_judges_the_new_controls_and_finds_a_trap(browser):
    with browser.new_page() as page:
        page.set_content("<main><button>One</button><p></p><button>Last</button></main>")
        part, add = page.locator("main"), "(place, html) => (place.innerHTML = html)"
        assert not barriers(part)
        page.locator("p").evaluate(
            add, '<button>New</button><button tabindex="-1">Skipped</button>'
        )
        (barrier,) = barriers(part)
        assert "Skipped" in barrier
        page.locator("p").evaluate(add, '<button onkeydown="return false">Trap</button>')
        assert barriers(part) == ["not reached by Tab: the focus never came out"]


def test_a_lesson_in_the_dark_by_keyboard_alone(browser, address, excerpt):
    with Notebook(browser, address, excerpt("07-orbits.ipynb", "lab"), dark=True) as notebook:
        notebook.run_all()
        prediction = notebook.page.locator(".rl-prediction")
        prediction.get_by_role("button").first.press("Enter")
        expect(prediction.get_by_role("status")).to_contain_text("Not so")

        lab = notebook.labs[0]
        notebook.bring_into_view(lab)
        assert np.median(pixels(lab)) < 60
        lab.get_by_role("button", name="Speed", exact=True).press("Enter")  # a chart with axes
        expect(lab.locator(".bqplot.figure")).to_contain_text("Time")
        chart = pixels(lab.locator(".bqplot.figure"))
        assert np.median(chart) < 60
        assert (chart[-22:].min(axis=2) > 180).sum() > 20  # the axis's name, light on dark

        for name, key in (("Long ellipse", "Enter"), ("Aim high", "Space")):
            before = summaries(lab)
            lab.get_by_role("button", name=name).press(key)
            eventually(lambda before=before: summaries(lab) != before)

        camera, globe = (
            lab.get_by_role("application", name="camera"),
            lab.locator(".rl-scene canvas"),
        )
        globe.click()
        expect(camera).to_be_focused()
        notebook.page.keyboard.press("Home")  # which also shows the keys' hint
        notebook.page.wait_for_timeout(1000)
        home = pixels(globe)
        for key in ("ArrowLeft", "ArrowUp", "+"):
            before = pixels(globe)
            camera.press(key)
            eventually(lambda before=before: differs(before, pixels(globe)))
        camera.press("Home")
        eventually(lambda: not differs(home, pixels(globe)))
        assert not notebook.problems()


EVERY_SCENE = """
from rocketlab.course.lessons import landing, six_degrees, start

print("ready")
display(start.lab(), six_degrees.lab(), landing.lab())
"""


@pytest.fixture
def flat(browser, address):
    """A lesson in a second browser, which has no WebGL."""
    with (
        jupyter.launch(browser.browser_type, webgl=False) as plain,
        Notebook(plain, address, "00-start.ipynb") as notebook,
    ):
        yield notebook


def test_without_webgl_every_scene_is_flat_and_follows_the_lab(flat):
    flat.run_in_new_cell(EVERY_SCENE)
    expect(flat.page.locator(".rl-lab")).to_have_count(3, timeout=120_000)
    launch, model_rocket, lander = flat.labs

    def follows(lab, act):
        scenes = lab.locator(".rl-flat img").all()
        assert len(scenes) == lab.locator(".rl-scene").count() > 0
        eventually(lambda: all(map(is_drawn, lab.locator(".rl-scene").all())))
        before = [scene.get_attribute("src") for scene in scenes]
        act()
        for scene, old in zip(scenes, before, strict=True):
            expect(scene).not_to_have_attribute("src", old)

    flat.bring_into_view(launch)
    follows(launch, lambda: launch.locator(SLIDERS).first.press("End"))
    follows(launch, lambda: launch.get_by_role("slider", name="Time").press("Home"))
    assert not barriers(launch)
    flat.bring_into_view(model_rocket)
    follows(model_rocket, lambda: model_rocket.get_by_role("slider", name="Time").press("End"))
    flat.bring_into_view(lander)
    follows(lander, lambda: lander.get_by_role("button", name="Restart").click())
    assert not flat.page.locator(".rl-scene canvas").count()
    assert not flat.problems()
