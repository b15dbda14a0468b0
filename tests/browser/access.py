"""What someone with no mouse, or no sight, would find wrong with a part of the page."""

import re

ROLES = (
    "button|slider|spinbutton|combobox|listbox|textbox|checkbox|radio|switch|tab|application|link"
    "|progressbar"
)
CONTROL = re.compile(rf"""^\s*- '?(?:{ROLES})\b(?: "((?:[^"\\]|\\.)*)")?""")

# Whatever can be worked, and the focus has not yet come to. Arrows move within a radio group.
UNREACHED = """(part) => {
  part.noteFocus ??= (event) => (event.target.wasReached = true);
  part.addEventListener("focusin", part.noteFocus);
  const kinds = "button, input:not([type=radio]:not(:checked)), select, textarea, summary, a[href], " +
    "[role=button], [role=slider], [role=application], [contenteditable=true]";
  return [...part.querySelectorAll("*")].filter(
    (one) => (one.matches(kinds) || one.onclick) && !one.disabled && one.checkVisibility() && !one.wasReached);
}"""
# The walk starts at a stop before everything else, so that even the first control must be reached by Tab,
# or as far on as an earlier walk has shown the way. It ends at a stop after everything else, which this
# gives, so that the page need not scroll on to the next cell.
ENTER = f"""(part) => {{
  const [first, last] = [0, 1].map(() => {{
    const stop = Object.assign(document.createElement("span"), {{tabIndex: 0}});
    stop.onblur = () => setTimeout(() => stop.remove());
    stop.style.position = "absolute";
    return stop;
  }});
  const all = [...part.querySelectorAll("*")], [next] = ({UNREACHED})(part);
  const known = all.slice(0, all.indexOf(next)).findLast(
    (one) => one.wasReached && one.tabIndex >= 0 && !one.disabled && one.checkVisibility());
  if (!known) part.prepend(first);
  part.append(last);
  // Tabs come several at a time, and those that are left over must not carry the focus further.
  last.hold = (event) => {{
    if (event.target !== last && part.contains(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
  }};
  addEventListener("keydown", last.hold, true);
  (known ?? first).focus();
  return last;
}}"""
WAY_OUT = """(last) => {
  const focused = document.activeElement;
  const way = last === focused ? "through" : last.parentNode?.contains(focused) ? "" : "taken";
  if (way) removeEventListener("keydown", last.hold, true), last.onblur = null, last.remove();
  return way;
}"""
UNDESCRIBED = """(part) => {
  const summaries = [...part.querySelectorAll("[role=img][aria-label]")]
    .filter((summary) => summary.ariaLabel.split(" ").length >= 4)
    .map((summary) => summary.getBoundingClientRect());
  return [...part.querySelectorAll("canvas, img, svg")].filter((picture) => {
    const {x, y, width, height} = picture.getBoundingClientRect();
    const covers = (box) => box.left < x + width / 2 && x + width / 2 < box.right &&
      box.top < y + height / 2 && y + height / 2 < box.bottom;
    return width > 60 && height > 60 && !picture.alt && !summaries.some(covers);
  }).map((picture) => picture.outerHTML.slice(0, 120));
}"""
MOST_STOPS = 200


def nameless(part):
    """By the names that a screen reader would be given. A bare sign is not a name."""
    found = filter(None, map(CONTROL.match, part.aria_snapshot().splitlines()))
    return [match.string.strip() for match in found if not re.search(r"\w", match[1] or "")]


def unreached(part):
    """Tabs right through it, which also shows that nothing traps the focus."""
    left = f"(part) => ({UNREACHED})(part).map((one) => one.outerHTML.slice(0, 120))"
    page, part, way, stops = part.page, part.element_handle(), "taken", 0
    # A walk goes on from where it was if JupyterLab takes the focus, as it does after running cells.
    while way == "taken" and (count := len(part.evaluate(left))):
        last, way = part.evaluate_handle(ENTER), ""
        while not way:
            if (stops := stops + count) > MOST_STOPS:
                return ["the focus never came out"]
            for _ in range(count):
                page.keyboard.down("Tab")  # held, so that it repeats
            page.keyboard.up("Tab")
            way, count = last.evaluate(WAY_OUT), 2
    return part.evaluate(left)


def barriers(part):
    return [
        *(f"no name: {control}" for control in nameless(part)),
        *(f"not reached by Tab: {control}" for control in unreached(part)),
        *(f"no summary: {picture}" for picture in part.evaluate(UNDESCRIBED)),
    ]


def summaries(part):
    return part.locator(".rl-summary [role=img]").evaluate_all(
        "(all) => all.map((summary) => summary.ariaLabel)"
    )
