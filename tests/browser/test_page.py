"""Our widgets leave the page's built-ins alone, and work on a page that is too busy for anywidget."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser import jupyter
from tests.browser.jupyter import LATE_WIDGET, SLIDERS, Notebook, Projected
from tests.browser.layout import settle
from tests.browser.pictures import differs, eventually, is_drawn, pixels

ORBITS = "07-orbits.ipynb"

# Notes every built-in function, so that `replacedBuiltIns()` can name those that have changed.
NOTE_BUILT_INS = """{
  const valueOf = (owner, name) => Object.getOwnPropertyDescriptor(owner, name)?.value;
  const owners = Object.getOwnPropertyNames(window).flatMap((name) => [
    [name, name === "globalThis" ? null : valueOf(window, name) ?? (name === "window" && window)],
    [`${name}.prototype`, valueOf(window, name)?.prototype],
  ]);
  const builtIns = owners
    .filter(([, owner]) => owner === Object(owner))
    .flatMap(([path, owner]) => Object.getOwnPropertyNames(owner).map((name) =>
      ({ path: `${path}.${name}`, owner, name, value: valueOf(owner, name) })))
    .filter(({ value }) => typeof value === "function");
  window.replacedBuiltIns = () =>
    builtIns.filter(({ owner, name, value }) => valueOf(owner, name) !== value).map(({ path }) => path);
}"""
# JupyterLab replaces these as it starts, before any cell has run.
JUPYTERS_OWN = {
    "Function.prototype.toString",
    "window.ResizeObserver",
    "window.IntersectionObserver",
}

# Every widget's JavaScript takes over two seconds to load, as some do on a busy page.
LOAD_LATE = """{
  const createObjectURL = URL.createObjectURL, type = "text/javascript";
  const pause = "await new Promise((done) => setTimeout(done, 2500));";
  URL.createObjectURL = (blob) => createObjectURL(blob.type === type ? new Blob([pause, blob], {type}) : blob);
}"""


@pytest.fixture(params=["JupyterLab", "projector"])
def window(request, browser, excerpt, server_home, tmp_path):
    """A lesson with a 3D view, on a page whose widgets load late and whose built-ins are noted."""
    name, script = excerpt(ORBITS, "lab"), LOAD_LATE + NOTE_BUILT_INS
    if request.param == "JupyterLab":
        with Notebook(browser, request.getfixturevalue("address"), name, script=script) as opened:
            opened.run_all()
            yield opened
    else:
        with (
            jupyter.server(
                tmp_path, words=("present", str(server_home / "lessons" / name))
            ) as address,
            Projected(browser, address, script) as opened,
        ):
            opened.press("Reveal the answer")
            expect(opened.content.locator(".rl-right")).to_be_visible()  # the kernel sent that
            yield opened


def move_a_slider(window):
    """The words, the player and the 3D picture of the first lab must all follow."""
    window.bring_into_view(lab := window.labs[0])
    scene, story, clock = (lab.locator(part) for part in (".rl-scene", ".rl-story", "output"))
    eventually(lambda: is_drawn(scene))
    picture, words, time = pixels(scene), story.inner_text(), clock.inner_text()
    lab.locator(SLIDERS).first.press("End")
    expect(story).not_to_have_text(words)
    expect(clock).not_to_have_text(time)
    eventually(lambda: differs(picture, pixels(scene)))
    return lab


def test_a_lab_works_though_its_widgets_loaded_late_and_no_built_in_is_replaced(window):
    window.bring_into_view(window.labs[0])
    slider = window.labs[0].get_by_role("spinbutton").first
    start = slider.input_value()
    lab = move_a_slider(window)
    lab.get_by_role("button", name="Reset").click()
    expect(slider).to_have_value(start)
    # If anywidget ever waits for longer, BrowserWidget may no longer be needed.
    assert window.script_errors.count(LATE_WIDGET) >= 4
    assert not window.problems()

    assert set(window.content.evaluate("replacedBuiltIns()")) <= JUPYTERS_OWN
    window.content.evaluate("console.debug = AbortSignal.timeout = () => {}; 0")
    replaced = window.content.evaluate("replacedBuiltIns()")
    assert {"console.debug", "AbortSignal.timeout"} <= set(replaced)  # so it can tell


SLOW_WIDGET = """import traitlets; from rocketlab.ui.page.widget import BrowserWidget
class Slow(BrowserWidget):
    _esm = '''await new Promise((done) => setTimeout(done, 2500));
    export default { render({ model, el }) {
      const show = () => (el.textContent = model.get("words"));
      model.on("msg:custom", (_, [bytes]) => el.append(new TextDecoder().decode(bytes)));
      model.on("change:words", show), show() } }'''
    words = traitlets.Unicode("first words").tag(sync=True)
slow = Slow(); slow.words = "early " + "words"; slow"""


def test_a_late_widget_misses_no_change_and_no_message_even_after_a_reload(open_notebook, excerpt):
    with open_notebook(excerpt("01-throwing-rocks.ipynb", "lab")) as notebook:
        notebook.run_all()
        notebook.run_in_new_cell(SLOW_WIDGET)
        expect(notebook.page.get_by_text("early words")).to_be_attached()
        notebook.run_in_new_cell("slow.words = 'later'; slow.send({}, [b' bytes']); print('sent')")
        expect(notebook.page.get_by_text("later bytes")).to_be_attached()
        assert LATE_WIDGET in notebook.script_errors

        notebook.save_and_reload()
        notebook.bring_into_view(lab := notebook.content.locator(".rl-lab").first)
        lab.locator(SLIDERS).first.press("End")
        expect(lab.locator(".rl-restore code")).to_contain_text("speed=60,")


@pytest.fixture(scope="module")
def cannon(open_notebook, excerpt):
    with open_notebook(excerpt(ORBITS, "lab")) as notebook:
        notebook.run_all()
        yield notebook


# Where some places lie in the picture: from its centre, in parts of its height.
PROJECT = """import numpy as np; from rocketlab.ui.scenes.geometry import camera_axes
view = lab.panels[0].front; north, east = np.radians({places}).T
ground = np.array([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)])
eye, turned = np.array(view.camera.position), view._turn @ view._spin(lab.shot, lab.time) @ ground
x, y, z = camera_axes(eye) @ (turned - eye[:, None])
print((np.array([y, -x]) / z / 2 / np.tan(np.radians(view.camera.fov / 2))).T.tolist())"""
# The channel that is strongest at each latitude and longitude.
SAND, FOREST, SEA = range(3)
PLACES = {(23, 10): SAND, (21, 48): SAND, (0, 22): FOREST, (0, -20): SEA, (-10, 60): SEA}


def test_each_place_on_the_globe_has_its_colour(cannon):
    cannon.bring_into_view(lab := cannon.labs[0])
    settle(lab)  # its size decides where the camera stands
    places = json.loads(cannon.run_in_new_cell(PROJECT.format(places=list(PLACES))))
    eventually(lambda: is_drawn(lab.locator(".rl-scene")))
    picture = pixels(lab.locator(".rl-scene canvas, .rl-scene img"))
    rows, columns = (
        (len(picture) * np.array(places) + np.divide(picture.shape[:2], 2)).astype(int).T
    )
    assert picture[rows, columns].argmax(axis=1).tolist() == list(PLACES.values())


def test_the_page_does_not_answer_a_move_in_a_3d_view(cannon):
    """Each answer would be a message for the kernel to read, and there are several to a frame."""
    move_a_slider(cannon)
    cannon.run_in_new_cell("view = lab.panels[0].front; turn = view.camera.rotation; print('ok')")
    cannon.bring_into_view(lab := cannon.labs[0])
    before = pixels(scene := lab.locator(".rl-scene"))
    scene.locator(".rl-camera").press("ArrowLeft")
    eventually(lambda: differs(before, pixels(scene)))
    assert cannon.run_in_new_cell("view.camera.rotation == turn") == "True"
