"""The run browser's menus, as runs are compared and deleted."""

import pytest

import rocketlab as rl
from rocketlab.ui import Text, run_browser


@pytest.fixture
def names(tmp_path):
    flights = [rl.fly(rl.sample("kestrel"), seed=seed) for seed in (0, 1)] + [rl.fly(rl.Rock())]
    return [rl.records.save(flight, tmp_path).name for flight in flights]


@pytest.fixture
def browser(names, tmp_path):
    return run_browser(tmp_path)


def delete(browser):
    for _ in range(2):
        browser.knobs["run"].delete.click()


def test_twins_are_told_apart_in_words_and_a_preset_keeps_them(browser, names):
    browser.set(run=names[0], beside=names[1])
    browser.preset("Range")
    assert browser.settings["x"] == "range_m"
    assert set(browser.flights) == {"Kestrel, 743.9 m", "Kestrel, 743.9 m (2)"}


def test_events_at_one_place_share_a_label(browser, names):
    browser.set(run=names[0])
    (text,) = (m for m in browser.panels[0].front.marks(browser.shot) if isinstance(m, Text))
    assert text.texts == ["burnout", "apogee, deployment", "deployment"]


def test_a_run_that_lacks_a_channel_says_so(browser, names):
    browser.set(run=names[0], beside=names[2], y="margin_cal")
    assert "not drawn" in browser.report.story.splitlines()[1]


def test_a_deleted_run_leaves_both_menus(browser, names, tmp_path):
    browser.set(run=names[2], beside=names[2])
    delete(browser)
    assert set(browser.knobs["beside"].extremes()) == {"", *names[:2]}
    browser.reset()
    assert (browser.error, len(browser.flights)) == (None, 1)
    delete(browser)
    delete(browser)
    assert rl.records.runs(tmp_path) == []
    assert browser.report.story == "There are no saved runs left."
    assert browser.knobs["run"].delete.disabled


def test_choosing_another_run_calls_off_a_deletion(browser, names, tmp_path):
    browser.set(run=names[0])
    browser.knobs["run"].delete.click()
    browser.set(run=names[1])
    browser.knobs["run"].delete.click()
    assert len(rl.records.runs(tmp_path)) == 3
