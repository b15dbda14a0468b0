"""Labs follow the window, and fill the screen."""

from playwright.sync_api import expect

from tests.browser.layout import ILL_FITTED, ROOM, WINDOWS, faults, settle

CANNON = "from rocketlab.course.lessons import orbits; orbits.lab()"
TICK = """(lab) => {
  const {fontSize, fill} = getComputedStyle(lab.querySelector(".axis .tick text"));
  return [parseFloat(fontSize), fill];
}"""


def share_of_pictures(lab):
    boxes = [panel.bounding_box() for panel in lab.locator(".rl-panel").all()]
    whole = lab.bounding_box()
    return sum(box["width"] * box["height"] for box in boxes) / (whole["width"] * whole["height"])


def test_labs_fit_every_window_and_go_full_screen_by_keyboard(open_notebook, excerpt):
    with open_notebook(excerpt("06-staging.ipynb", "lab", "building")) as notebook:
        notebook.run_all()
        notebook.run_in_new_cell(CANNON)
        page, (race, building, *_) = notebook.page, notebook.labs
        cannon = page.locator(".rl-lab", has_text="Newton's cannon")
        page.set_viewport_size({"width": 1024, "height": 768})
        for lab in (building, cannon):
            notebook.bring_into_view(lab)
            settle(lab)
            assert not faults(lab)
        assert cannon.bounding_box()["height"] <= cannon.evaluate(ROOM)

        notebook.bring_into_view(race)
        for width, least_share, least_font in (
            (1024, 0.45, 14),
            (1920, 0.55, 17),
            (1366, 0.45, 14),
        ):
            page.set_viewport_size({"width": width, "height": WINDOWS[width]})
            settle(race)
            assert not faults(race)
            assert 0.9 < race.bounding_box()["height"] / race.evaluate(ROOM) <= 1
            assert share_of_pictures(race) > least_share
            size, colour = race.evaluate(TICK)
            assert size >= least_font and colour == "rgb(0, 0, 0)"
        now, whole = race.locator(".rl-figure-group").all()
        expect(now).to_contain_text("Now, at 120 s")
        expect(whole.locator("b")).to_have_text("Whole flight")
        expect(whole.get_by_role("status")).to_contain_text("One stage reaches")

        chart = race.locator(".svg-figure").last
        usual = chart.bounding_box()
        race.get_by_role("button", name="Reset").click()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(race.get_by_role("button", name="Leave full screen")).to_be_focused()
        settle(race)
        assert race.bounding_box() == {"x": 0, "y": 0, "width": 1366, "height": 768}
        assert all(chart.bounding_box()[side] > usual[side] + 100 for side in ("width", "height"))
        assert not faults(race)
        page.keyboard.press("Space")
        settle(race)
        assert [chart.bounding_box()[side] - usual[side] for side in ("width", "height")] == [0, 0]

        race.locator(".rl-caption").last.evaluate("(caption) => (caption.style.height = '5px')")
        assert "cut off" in faults(race)[0]  # so it can tell
        assert not notebook.problems()


# A lab with a chart behind a tab, whose first drawing cannot end until the test calls `release`.
SLOW_TO_DRAW = """
import anywidget, rocketlab as rl
from rocketlab.ui import Chart
late = Chart("time_s", "speed_m_s", title="Late", events=["apogee"])
views = [Chart("time_s", "altitude_m"), [Chart("time_s", "range_m"), late]]
lab = rl.Lab(lambda speed=30: rl.fly(rl.Rock(speed=speed)), speed=(5, 60), views=views)
late._canvas.add_handle(print)
class Stall(anywidget.AnyWidget):
    _esm = f'''export default {{ async initialize({{ model }}) {{
      const mark = await model.widget_manager.get_model("{late._canvas.figure.marks[0].model_id}");
      mark.state_change = new Promise((done) => (window.release = done));
    }} }}'''
stall = Stall()
lab
"""
WIDEST = """(lab) => Math.max(
  ...[...lab.querySelectorAll(".bqplot.figure")].map((chart) => chart.offsetWidth))"""


def test_charts_follow_the_window_out_of_sight_and_while_first_drawn(open_notebook):
    with open_notebook("01-throwing-rocks.ipynb") as notebook:
        page = notebook.page
        notebook.run_in_new_cell(SLOW_TO_DRAW)
        lab = page.locator(".rl-lab", has_text="Late")
        notebook.bring_into_view(lab)
        settle(lab)

        def until(condition):
            page.wait_for_function(f"(lab) => {condition}", arg=lab.element_handle())

        def resize(width):
            before = lab.evaluate(WIDEST)
            page.set_viewport_size({"width": width, "height": 768})
            until(f"({WIDEST})(lab) !== {before}")

        page.wait_for_function("window.release !== undefined")
        lab.get_by_role("button", name="Late").click()
        chart = lab.locator(".rl-panel").last.locator(".bqplot.figure:not(:has(.toolbar_div))")
        expect(chart.locator("canvas")).to_be_attached()  # it has taken its size
        resize(1920)
        page.wait_for_timeout(1000)  # longer than bqplot waits to lay it out
        page.evaluate("release()")
        until(f"!({ILL_FITTED})(lab)")

        lab.evaluate("(lab) => (lab.closest('.jp-WindowedPanel-outer').scrollTop += 3000)")
        expect(lab).not_to_be_in_viewport()
        resize(1366)
        until(f"!({ILL_FITTED})(lab)")
        expect(lab).not_to_be_in_viewport()
        assert not notebook.problems()
