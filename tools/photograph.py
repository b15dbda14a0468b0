"""Opens a lesson in Chromium, runs it, and saves pictures of its labs and of the whole page.

python -m tools.photograph 01-throwing-rocks FOLDER [--dark] [--presets] [--tabs] [--page]
    [--projector] [--no-webgl]

The path of any .ipynb file will do in place of a lesson's name.
"""

import argparse
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Locator, Page

from tests.browser.jupyter import SLIDERS, Notebook, Projected, Window, chromium, server


def photograph(notebook: Window, folder: Path, options: argparse.Namespace) -> None:
    page, stem = notebook.page, Path(options.lesson).name[:2] + "-dark" * options.dark
    stem += "-projector" * options.projector + "-flat" * options.no_webgl

    problems: list[str] = []

    def save(thing: Page | Locator, name: str) -> None:
        page.wait_for_timeout(900)
        thing.screenshot(path=(path := folder / f"{stem}-{name}.png"))
        problems.extend(notebook.problems())
        print(path)

    if isinstance(notebook, Projected) and notebook.content.locator(".rl-poll").count():
        save(page, "vote")
        notebook.press("Reveal the answer")
        save(page, "answer")
    for number, lab in enumerate(notebook.labs, 1):
        notebook.bring_into_view(lab)
        save(lab, f"lab{number}")
        handle = lab.locator(SLIDERS).first
        if handle.count():
            times = notebook.time_moves(handle, 8)
            print(
                f"  {lab.bounding_box()['height']:.0f} px tall; a move takes {statistics.median(times):.0f} ms"
            )
        for kind, wanted, buttons in (
            ("preset", options.presets, ".rl-head button"),
            ("tab", options.tabs, ".rl-tabs button:not(.mod-active)"),
        ):
            for place, button in enumerate(
                lab.locator(buttons).element_handles() if wanted else [], 1
            ):
                is_reset = "Reset" in button.inner_text()
                button.click()
                if not is_reset:
                    save(lab, f"lab{number}-{kind}{place}")
    if options.page and options.projector:
        for place in range(
            notebook.content.evaluate("rendered_cells.scrollHeight / innerHeight + 1 | 0")
        ):
            notebook.content.evaluate("(n) => rendered_cells.scrollTo(0, n * innerHeight)", place)
            save(page, f"page{place + 1}")
    elif options.page:
        page.set_viewport_size({"width": 1366, "height": 1800})
        scroller, place = page.locator(".jp-WindowedPanel-outer").first, 0
        while place == 0 or 1600 * place < scroller.evaluate("(e) => e.scrollHeight") - 100:
            scroller.evaluate("(e, top) => (e.scrollTop = top)", 1600 * place)
            save(scroller, f"page{(place := place + 1)}")
    print("Problems:", problems + notebook.problems() or "none")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lesson")
    parser.add_argument("folder", type=Path)
    for flag in ("--dark", "--presets", "--tabs", "--page", "--projector", "--no-webgl"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    given = Path(options.lesson)
    is_own = given.suffix == ".ipynb"
    words = ["present", str(given.resolve() if is_own else given)] + ["--dark"] * options.dark
    with (
        tempfile.TemporaryDirectory() as home,
        server(Path(home), words=words if options.projector else ["start"]) as address,
        chromium(webgl=not options.no_webgl) as browser,
    ):
        if is_own and not options.projector:
            shutil.copy(given, Path(home, "lessons"))
        with (
            Projected(browser, address)
            if options.projector
            else Notebook(browser, address, f"{given.stem}.ipynb", options.dark)
        ) as notebook:
            if isinstance(notebook, Notebook):
                notebook.run_all()
            photograph(notebook, options.folder, options)
