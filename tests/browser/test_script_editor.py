"""The script editor, typed into as a learner would."""

from playwright.sync_api import expect

from tests.browser.jupyter import choose


def test_typing_mending_and_choosing_an_example(open_notebook, excerpt):
    with open_notebook(excerpt("10-flight-computer.ipynb", "lab")) as notebook:
        notebook.run_all()
        lab, keys = notebook.labs[0], notebook.page.keyboard
        notebook.bring_into_view(lab)
        area = lab.get_by_role("textbox", name="Flight script")
        prompts = notebook.page.locator(".jp-InputPrompt")
        before = prompts.all_text_contents()

        # In a notebook these letters would add, cut, delete and convert cells.
        text = "# a b x dd m 00 <img src=x>\nwhen altitud > 1 km then pitch 80\nwhen time = 9 then abort"
        area.click()
        keys.press("Control+a")
        keys.type(text)
        keys.press("Shift+Enter")
        expect(area).to_have_value(text)
        mistakes = lab.get_by_role("group", name="Mistakes").get_by_role("button")
        expect(mistakes).to_have_count(2)
        expect(lab.locator(".rl-story")).to_contain_text("2 mistakes")
        assert lab.locator(".rl-script img").count() == 0

        for mend, left in (("altitude", 1), ("==", 0)):
            mistakes.first.click()  # which selects the mistake
            keys.type(mend)
            expect(mistakes).to_have_count(left)
        expect(lab.locator(".rl-story")).to_contain_text("Aborted after 9")
        expect(lab.locator(".rl-script-lines small")).to_have_text(["never", "9.0 s"])
        mended = area.input_value()

        menu = lab.get_by_role("combobox", name="Example scripts")
        choose(menu, "The four lines")
        expect(lab.locator(".rl-script-status")).to_contain_text("Never fired: line 4")
        choose(menu, "My script")
        expect(area).to_have_value(mended)
        assert prompts.all_text_contents() == before
        assert notebook.problems() == []
