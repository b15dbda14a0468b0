"""What the one live loop promises, in each of the labs that own one."""

import asyncio
import threading

import pytest

import rocketlab as rl
from rocketlab.ui import LiveLab, Monitor, ScatterLab
from rocketlab.ui.cockpit import Cockpit
from tests.ui.test_scatter_lab import until

pytestmark = pytest.mark.usefixtures("home")


def live():
    lab = LiveLab(lambda: {"orbit": rl.Orbit.circular(3e5)}, key="k", views=[Monitor("x_m")])
    lab.play()
    return lab, lab.player


def scatter():
    batch = rl.Batch(rl.Rock(), vary={"craft.speed": rl.Normal(50, 1)}, flights=100_000)
    lab = ScatterLab(lambda: batch, key="k")
    lab.progress.in_view = True
    return lab, lab.progress


def cockpit():
    lab = Cockpit(rl.Vehicle.preset("trainer"), rl.Checklist.all_go(), name="k")
    lab.launch()
    return lab, lab.dashboard


@pytest.fixture(params=[live, scatter, cockpit])
def make(request):
    return request.param


def test_running_the_cell_again_pauses_the_old_lab(make):
    async def run():
        old, widget = make()
        await until(lambda: widget.frame > 1)
        new, _ = make()
        assert (old.loop.is_running, widget.paused, new.loop.is_running) == (False, True, True)
        new.loop.pause()

    asyncio.run(run())


def test_labs_of_different_kinds_may_share_a_key():
    async def run():
        labs = [live()[0], scatter()[0], cockpit()[0]]
        assert all(lab.loop.is_running for lab in labs)
        for lab in labs:
            lab.loop.pause()

    asyncio.run(run())


def test_frames_wait_for_the_browser_and_for_the_lab_to_be_in_sight(make):
    lab, widget = make()

    def frames_drawn():
        before = widget.frame
        for _ in range(5):
            lab.loop.full_frame_due = 0
            lab.loop.tick(0.01)
        return widget.frame - before

    widget.seen = widget.frame
    assert (frames_drawn(), frames_drawn()) == (2, 0)
    widget.seen, widget.out_of_sight = widget.frame, True
    assert frames_drawn() == 0
    widget.out_of_sight = False
    assert frames_drawn() == 2
    if make is scatter:
        lab.batch.cancel()


def test_an_error_in_a_frame_is_shown_and_stops_the_loop(make):
    async def run():
        lab, widget = make()
        widget.observe(lambda change: setattr(widget, "seen", change.new), "frame")
        lab.panels[0].front.show_moment = lambda shot, time: 1 / 0
        await until(lambda: not lab.loop.is_running)
        assert "ZeroDivisionError" in lab.report.story
        assert (lab.report.is_error, widget.running) == (True, False)

    asyncio.run(run())


def test_one_reset_recovers_a_cockpit_whose_flight_cannot_be_drawn():
    lab, _ = cockpit()
    lab.panels[0].front.show_moment = lambda shot, time: time and 1 / 0
    lab.advance(1)
    assert isinstance(lab.error, ZeroDivisionError)
    lab.press("reset")
    assert (lab.error, lab.report.is_error, lab.time) == (None, False, 0)


def test_a_pause_from_another_thread_waits_for_the_frame_under_way(make):
    """Or that frame would start the scatter's batch again, with nothing left to stop it."""
    lab, widget = make()
    pausing = threading.Thread(target=lab.loop.pause)
    with lab.guard():
        pausing.start()
        pausing.join(0.2)
        was_paused = widget.paused
    pausing.join()
    assert (was_paused, widget.paused) == (False, True)
