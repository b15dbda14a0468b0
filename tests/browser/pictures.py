"""Judging what is on the screen from its pixels."""

import base64
import io
import time
from weakref import WeakKeyDictionary

import numpy as np
from PIL import Image

# Scrolls to an element, and gives its place in the window once the page has drawn it there.
PLACE = """async (part) => {
  let box, before;
  do {
    part.scrollIntoViewIfNeeded();
    before = JSON.stringify(part.getBoundingClientRect());
    await new Promise(requestAnimationFrame);
    box = part.getBoundingClientRect();
  } while (JSON.stringify(box) !== before);
  const frame = frameElement?.getBoundingClientRect() ?? {x: 0, y: 0};
  const sides = {x: frame.x + box.x, y: frame.y + box.y, width: box.width, height: box.height};
  return Object.fromEntries(Object.entries(sides).map(([name, side]) => [name, Math.round(side)]));
}"""
_debuggers = WeakKeyDictionary()


def pixels(element):
    return pixels_of_each([element])[0]


def pixels_of_each(elements):
    """For elements that fit the window together. This is quicker than Playwright's screenshots."""
    page = elements[0].page
    if page not in _debuggers:
        _debuggers[page] = page.context.new_cdp_session(page)
    boxes = [_box_of(element) for element in elements]
    # The whole window, since asking for a part would undo Playwright's setting of the screen's size.
    shot = _debuggers[page].send("Page.captureScreenshot", {"optimizeForSpeed": True})
    window = Image.open(io.BytesIO(base64.b64decode(shot["data"])))
    return [np.asarray(window.crop(box).convert("RGB"), dtype=int) for box in boxes]


def _box_of(element):
    place = {}
    eventually(lambda: place.update(element.evaluate(PLACE)) or place["width"] * place["height"])
    return place["x"], place["y"], place["x"] + place["width"], place["y"] + place["height"]


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)


def is_drawn(view):
    """Axes and an empty sky are grey or black: a real picture has colour, in more than one shade."""
    picture = view.locator("canvas, img, svg.svg-figure, table").first
    if picture.evaluate_all("([first]) => !first || first.tagName === 'TABLE'"):
        return view.locator("td, summary, select").count() > 0  # a table, a tree or a form
    return is_colourful(pixels(picture))


def is_colourful(image):
    coloured = image[np.ptp(image, axis=2) > 40]
    return len(coloured) > 60 and len(np.unique(coloured @ (65536, 256, 1))) > 5


def differs(before, after):
    return before.shape != after.shape or (np.abs(before - after).max(axis=2) > 24).sum() > 12
