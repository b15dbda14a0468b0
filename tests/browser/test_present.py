"""Projector mode, in a 1366 × 768 window with no network."""

import httpx2
import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from rocketlab import workspace
from rocketlab.course.contents import contents
from rocketlab.course.lessons.throwing_rocks import prediction
from tests.browser import jupyter
from tests.browser.access import barriers, summaries
from tests.browser.jupyter import SLIDERS, Projected, type_into
from tests.browser.layout import WINDOWS
from tests.browser.pictures import eventually, is_drawn, pixels

ROCKS = "01-throwing-rocks.ipynb"
TOP = "(part) => part.getBoundingClientRect().top"
IS_WHOLE = """(part) => {
  const box = part.getBoundingClientRect();
  return box.height > 0 && box.top >= 0 && box.bottom <= innerHeight && part.scrollWidth <= part.clientWidth;
}"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# Hides every cell before a vote's own opening words.
AS_IF_FIRST = """(poll) => {
  const index = (cell) => cell.getAttribute("cell-index"), own = index(poll.closest("[cell-index]"));
  for (const cell of document.querySelectorAll("[cell-index]")) cell.hidden = index(cell) < own - 1;
  rendered_cells.scrollTop = 0;
}"""
# What ipywidgets leaves behind when it gives up on one.
LOSE_A_WIDGET = """() => document.querySelector(".rl-poll").replaceWith(
  Object.assign(document.createElement("div"),
  {className: "jupyter-widgets", textContent: "Error displaying widget: model not found"}))"""


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    """The teacher has edited the lesson, and left a mistake in it."""
    home = tmp_path_factory.mktemp("teacher")
    workspace.copy_lessons(home / "lessons")
    lesson = nbformat.read(home / "lessons" / ROCKS, 4)
    lesson.cells[0].source += "\n\nWelcome, class 4B."
    lesson.cells += [
        nbformat.v4.new_code_cell("import ipywidgets; ipywidgets.Button(icon='upload')"),
        nbformat.v4.new_code_cell("misspelt"),
        nbformat.v4.new_markdown_cell("Homework is due on Friday."),
    ]
    nbformat.write(lesson, home / "lessons" / ROCKS)
    (home / "lessons" / "marks.svg").write_text("<svg/>")
    with jupyter.server(home, words=("present", "1")) as running:
        yield running


@pytest.fixture(scope="module")
def opened(browser, address):
    with Projected(browser, address) as window:
        yield window


@pytest.fixture
def screen(opened):
    """At the vote."""
    poll = opened.content.locator(".rl-poll")
    back = {"trying": "Hide the lab", "revealed": "Conceal"}.get(poll.get_attribute("data-stage"))
    if back:
        opened.press(back)
    expect(poll).to_have_attribute("data-stage", "voting")
    return opened


def seen(screen):
    return screen.content.locator("body").inner_text()


def test_the_class_votes_and_tries_it_before_anything_gives_the_answer_away(screen):
    poll, lab = screen.content.locator(".rl-poll"), screen.content.locator(".rl-lab")
    assert "Welcome, class 4B" in seen(screen)
    assert seen(screen).strip().endswith("Reveal the answer")
    assert prediction.guesses[0].reply not in screen.content.content()
    type_into(poll.get_by_label("Votes for A"), "3")
    screen.press("One more vote for C")
    expect(poll.locator("output")).to_have_text(["75%", "0%", "25%"])
    assert not barriers(poll)

    screen.press("Try it in the lab")
    expect(lab.first).to_be_visible()
    expect(lab.last).to_be_hidden()
    assert "Two independent motions" not in seen(screen)
    assert "✓" not in poll.inner_text()

    screen.press("Reveal the answer")
    expect(poll.locator(".rl-right")).to_contain_text("They land together")
    expect(poll).to_contain_text(prediction.guesses[0].reply)
    assert "Two independent motions" in seen(screen)
    expect(poll.locator("output").first).to_have_text("75%")


def test_a_lab_is_large_and_thick_and_fits_and_works(screen):
    screen.press("Try it in the lab")
    screen.bring_into_view(lab := screen.labs[0])
    box = lab.bounding_box()
    assert 1250 < box["width"] <= 1366
    assert box["height"] <= 768
    assert lab.locator(".rl-readouts strong").first.bounding_box()["height"] > 30
    widths = lab.locator("path.line").evaluate_all("(all) => all.map((l) => l.style.strokeWidth)")
    assert "3.75" in [width.removesuffix("px") for width in widths]
    assert is_drawn(lab.locator(".rl-view"))
    assert not barriers(lab)

    dot, mouse = lab.locator(".dot").last.bounding_box(), screen.page.mouse
    x, y = dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 80, y + 50, steps=5)
    mouse.up()
    eventually(lambda: float(lab.get_by_role("spinbutton", name="Angle").input_value()) < 35)
    dot = lab.locator(".dot").last.bounding_box()
    assert dot["x"] + dot["width"] / 2 == pytest.approx(x + 80, abs=8)  # under the pointer

    before = summaries(lab)
    lab.locator(SLIDERS).first.press("End")
    expect(lab.locator(".rl-restore code")).to_contain_text("speed=60,")
    eventually(lambda: summaries(lab) != before)


def test_a_lab_fills_the_screen_and_a_clicker_turns_the_page_from_its_slider(screen):
    screen.press("Try it in the lab")
    lab = screen.labs[0]
    eventually(lambda: lab.evaluate(IS_WHOLE) and lab.bounding_box()["height"] > 680)
    screen.press("Full screen")
    eventually(lambda: lab.bounding_box()["height"] == 768)
    screen.press("Leave full screen")
    eventually(lambda: lab.bounding_box()["height"] < 768 and lab.evaluate(IS_WHOLE))

    (slider := lab.locator(SLIDERS).first).click()
    value = slider.input_value()
    screen.page.keyboard.press("PageUp")
    eventually(lambda: screen.content.locator(".rl-poll").evaluate(IS_WHOLE))
    screen.page.keyboard.press("PageDown")
    eventually(lambda: lab.evaluate(IS_WHOLE))
    assert slider.input_value() == value
    screen.press("Reset")


def test_equations_and_icons_need_no_network_and_the_code_is_hidden(screen):
    screen.press("Reveal the answer")
    expect(screen.content.locator(".rl-right")).to_be_visible()
    scrolled = "rendered_cells.scrollTop"
    top = screen.content.evaluate(f"document.activeElement.blur(), {scrolled}")
    screen.page.keyboard.press("PageDown")  # as a presenter's clicker does
    eventually(lambda: screen.content.evaluate(scrolled) > top + 300)
    expect(screen.content.locator("mjx-container[display=true]").first).to_be_visible()
    expect(screen.content.get_by_text("Homework is due")).to_be_visible()
    loaded = (
        "() => [...document.fonts].filter((f) => f.status == 'loaded').map((f) => f.family) + ''"
    )
    screen.content.locator(".fa-upload").scroll_into_view_if_needed()
    eventually(lambda: all(font in screen.content.evaluate(loaded) for font in ("MJX", "Awesome")))
    for hidden in ("$", "\\alpha", "import rocketlab", "three dots"):
        assert hidden not in seen(screen)
    assert "Hint 1" in seen(screen)
    (problem,) = screen.problems()  # so no request left this machine
    assert "misspelt" in problem


@pytest.mark.parametrize("path", ["/", f"/voila/render/{ROCKS}", "/voila/files/marks.svg"])
def test_nothing_is_served_without_the_token(address, path):
    for query in ("", "?token=wrong"):
        assert httpx2.get(address[0] + path + query, trust_env=False).status_code in (302, 403)


def test_a_picture_beside_the_lesson_is_served_with_it(address):
    base, token = address
    assert (
        httpx2.get(f"{base}/voila/files/marks.svg?token={token}", trust_env=False).text == "<svg/>"
    )


def write(path, *cells):
    makers = {"markdown": nbformat.v4.new_markdown_cell, "code": nbformat.v4.new_code_cell}
    nbformat.write(nbformat.v4.new_notebook(cells=[makers[k](text) for k, text in cells]), path)


def openings():
    """Each vote of the course, under the words that its lesson opens with."""
    for place, lesson in enumerate(contents()):
        for number, _ in enumerate(lesson.predictions()):
            yield "markdown", lesson.cells[0].source * (number == 0)
            yield "code", f"contents()[{place}].predictions()[{number}]"


@pytest.fixture(scope="module")
def votes(browser, tmp_path_factory):
    """Two notebooks with no labs, which are quick to run. The first links to the second."""
    home = tmp_path_factory.mktemp("votes")
    imports = ("code", "from rocketlab.course.contents import contents")
    write(home / "votes.ipynb", imports, *openings(), ("markdown", "[Onward](next.ipynb)"))
    write(
        home / "next.ipynb",
        imports,
        ("code", "contents()[1].predictions()[0]"),
        ("code", "import json, rocketlab.course.source as s; s.show_source(json.dumps)"),
        *(("markdown", f"Part {n}. " + "Many words. " * 60) for n in range(12)),
        ("code", "from rocketlab.course.lessons import start; start.course()"),
    )
    with (
        jupyter.server(home, words=("present", "votes.ipynb")) as address,
        Projected(browser, address) as screen,
    ):
        yield screen


def test_every_vote_fits_every_screen_and_then_a_reload_keeps_the_lesson_and_the_place(votes):
    page, content = votes.page, votes.content
    polls = content.locator(".rl-poll")
    count = sum(len(lesson.predictions()) for lesson in contents())
    expect(polls).to_have_count(count, timeout=180_000)  # a busy page may load itself again

    def assert_fits(poll):
        for width, height in WINDOWS.items():
            page.set_viewport_size({"width": width, "height": height})
            content.evaluate(TWO_FRAMES)
            eventually(lambda: poll.evaluate(IS_WHOLE))
            assert poll.evaluate("(poll) => parseFloat(poll.style.fontSize)") >= 16

    for poll in polls.all():
        page.mouse.move(300, 300)
        page.mouse.wheel(0, -1)  # or the page would keep the last vote at its top
        content.evaluate(TWO_FRAMES)
        poll.evaluate(AS_IF_FIRST)
        assert_fits(poll)
        poll.get_by_role("button", name="Reveal").click()
        expect(poll.locator(".rl-right")).to_be_visible()
        assert_fits(poll)

    page.set_viewport_size({"width": 1366, "height": 768})
    content.get_by_role("link", name="Onward").click()
    expect(polls).to_have_count(1)
    votes.press("One more vote for B")
    votes.press("Reveal")
    expect(content.get_by_role("link", name="Why stage?")).to_be_visible()
    assert "You have solved" not in seen(votes)  # the teacher's own progress
    listing = content.locator(".rl-listing")
    assert 100 < listing.bounding_box()["height"] < 768 / 2
    listing.locator("summary").click()
    assert listing.bounding_box()["height"] > 768
    listing.locator("summary").click()
    for _ in range(3):
        page.keyboard.press("PageDown")
    place = content.get_by_text("Part 5.").evaluate(TOP)

    page.reload()
    content = votes.content = page.frames[1]
    expect(content.locator(".rl-poll output")).to_have_text(["0%", "100%", "0%"])
    eventually(lambda: abs(content.get_by_text("Part 5.").evaluate(TOP) - place) < 3)
    assert content.evaluate("rendered_cells.scrollTop") > 1000

    kernel = content.evaluate("JSON.parse(document.getElementById('jupyter-config-data').text)")
    status = f"{votes.base}/api/kernels/{kernel['kernelId']}"
    assert page.request.get(status).ok
    page.get_by_role("button", name="Start again").click()
    eventually(lambda: page.request.get(status).status == 404)  # or each reload would leak one
    expect(content.locator(".rl-poll")).to_have_attribute("data-stage", "voting")
    expect(content.locator(".rl-poll output")).to_have_text(["", "", ""])
    assert not votes.problems()

    with page.expect_event("framenavigated"):
        content.evaluate(LOSE_A_WIDGET)
    expect(content.locator(".rl-poll")).to_be_visible(timeout=60_000)


def test_a_3d_lesson_in_the_dark(browser, excerpt, server_home, tmp_path):
    lesson = server_home / "lessons" / excerpt("07-orbits.ipynb", "lab")
    with (
        jupyter.server(tmp_path, words=("present", str(lesson), "--dark")) as address,
        Projected(browser, address) as screen,
    ):
        screen.press("Try it in the lab")
        screen.bring_into_view(lab := screen.labs[0])
        eventually(lambda: is_drawn(lab.locator(".rl-scene")))
        assert np.median(pixels(lab)) < 60
        assert lab.bounding_box()["height"] <= 768
        assert not screen.problems()
