"""Uploading designs and motors to lesson 19, through the browser's own file chooser."""

import io
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import Notebook
from tests.browser.pictures import is_drawn
from tests.ui.test_design_knob import eng, ork

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def notebook(browser, address):
    with Notebook(browser, address, "19-fins.ipynb") as opened:
        opened.run_all()
        yield opened


@pytest.fixture
def lab(notebook):
    first = notebook.labs[0]
    notebook.bring_into_view(first)
    first.get_by_role("button", name="Reset").click()
    expect(first.locator(".rl-restore code")).to_contain_text("design='sparrow'")
    yield first
    assert notebook.problems() == []


def upload(lab, name, content):
    with lab.page.expect_file_chooser() as chooser:
        lab.get_by_role("button", name="Upload your .ork").click()
    chooser.value.set_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )


def test_a_design_is_drawn_and_flown_and_can_be_sent_again(lab):
    upload(lab, "mine.ork", ork("kestrel", Kestrel="Mine"))
    expect(lab.locator(".rl-restore code")).to_contain_text("rl.load('mine.ork')")
    expect(lab.locator(".rl-readouts")).to_contain_text("75 mm")
    assert is_drawn(lab.locator(".rl-view").first)
    upload(lab, "mine.ork", ork("relay", Relay="Mine"))
    expect(lab.locator(".rl-story")).to_contain_text("all its stages")


def test_a_design_with_large_decals(lab):
    archive = io.BytesIO(ork("kestrel"))
    with zipfile.ZipFile(archive, "a") as file:
        file.writestr("decals/photo.png", bytes(12_000_000))
    upload(lab, "painted.ork", archive.getvalue())
    expect(lab.locator(".rl-restore code")).to_contain_text("rl.load('painted.ork')")


def test_a_truncated_zip_is_explained_and_the_lab_carries_on(lab):
    upload(lab, "cut.ork", ork("kestrel")[:300])
    expect(lab.get_by_role("alert")).to_contain_text("cut.ork: its archive is damaged")
    lab.get_by_role("button", name="Clipped fins").click()
    expect(lab.locator(".rl-story")).to_contain_text("tumbles")


def test_an_unknown_motor_is_asked_for_and_then_flown(lab):
    upload(lab, "home.ork", ork("sparrow", C6="C99"))
    expect(lab.get_by_role("alert")).to_contain_text("C99, is not in the catalogue")
    upload(lab, "c99.eng", eng("C99"))
    expect(lab.locator(".rl-upload-note")).to_contain_text("On Shed C99")
    expect(lab.locator(".rl-restore code")).to_contain_text("rl.load('home.ork', ['c99.eng'])")
    expect(lab.locator(".rl-story")).to_contain_text("It reaches")
