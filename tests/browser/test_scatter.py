"""The landing scatter, in Chromium."""

from playwright.sync_api import expect

from tests.browser.jupyter import choose
from tests.browser.pictures import differs, eventually, pixels


def test_it_fills_stops_and_carries_on(open_notebook, excerpt):
    with open_notebook(excerpt("21-random-wind.ipynb", "lab")) as notebook:
        notebook.run_all()
        lab = notebook.labs[0]
        notebook.bring_into_view(lab)
        bar, landings = lab.locator("progress"), lab.locator(".rl-view").first

        def done():
            return bar.evaluate("(bar) => bar.value")

        choose(lab.get_by_label("Flights", exact=True), "5,000")
        expect(bar).to_have_attribute("max", "5000", timeout=60_000)
        early = pixels(landings)
        eventually(lambda: done() > 500)
        lab.get_by_role("button", name="Stop").click()
        expect(lab.locator(".rl-story")).to_contain_text("longest walk", timeout=60_000)
        notebook.page.wait_for_timeout(300)
        kept = done()
        notebook.page.wait_for_timeout(1000)
        assert 500 < done() == kept < 5000
        assert differs(early, pixels(landings))
        lab.get_by_role("button", name="Carry on").click()
        eventually(lambda: done() > kept)
        assert not notebook.problems()
