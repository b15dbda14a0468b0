"""The porkchop plot, with the real mouse and real keys."""

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import type_into


def centre(thing):
    box = thing.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_click_chooses_the_trip_under_it_and_a_typed_date_moves_the_plot(open_notebook, excerpt):
    with open_notebook(excerpt("27-to-mars.ipynb", "lab")) as notebook:
        notebook.run_all()
        lab, mouse = notebook.labs[0], notebook.page.mouse
        notebook.bring_into_view(lab)
        plot, line = lab.locator(".rl-clickable:visible"), lab.locator(".rl-restore code")

        def crossing(month, days):
            """Of two grid lines."""
            ticks = (plot.locator(".tick").filter(has_text=text).first for text in (month, days))
            across, up = (centre(tick.locator("line")) for tick in ticks)
            return across[0], up[1]

        def chosen():
            return eval(line.inner_text().replace("lab.set", "dict"))

        for month, days, dates in [
            ("Nov 2026", 300, ("2026-10-30", "2026-11-03")),
            ("Jul 2026", 400, ("2026-06-29", "2026-07-03")),
        ]:
            before = line.inner_text()
            mouse.click(*crossing(month, str(days)))
            expect(line).not_to_have_text(before)
            assert dates[0] <= chosen()["leave"] <= dates[1]
            assert chosen()["days"] == pytest.approx(days, abs=3)

        box = lab.get_by_role("textbox", name="Leave")
        type_into(box, "2028-11-27")
        expect(plot).to_contain_text("Nov 2028")
        type_into(box, "3028-11-27")
        expect(lab.locator(".rl-error")).to_contain_text("only from 1000 to 2999")
        type_into(box, "2026-10-31")
        expect(plot).to_contain_text("Nov 2026")
        assert notebook.problems() == []
