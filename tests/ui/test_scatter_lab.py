"""The scatter lab, with an event loop and `in_view` standing in for a kernel and a browser."""

import asyncio
import time

import numpy as np
import pytest

import rocketlab as rl
from rocketlab.ui.live.scatter_lab import HANDFUL, ScatterLab
from rocketlab.ui.live.scatter_views import Causes, Envelope, Histogram, Landings

KESTREL = rl.sample("kestrel")


def make(size=5000, drag=None):
    def launches(wind=3):
        vary = {"wind_speed": rl.Normal(wind, 1), "drag": drag or rl.Normal(1, 0.05)}
        return rl.Batch(KESTREL, world=rl.World(wind=rl.Wind.steady(wind)), vary=vary, flights=size)

    return ScatterLab(
        launches,
        key="test",
        wind=(0, 8),
        views=[Landings(), Histogram("range_m"), Envelope(), Causes("east_m")],
        verdict=lambda done: f"Counted {len(done)}.",
    )


async def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.01)


async def filling(size=5000):
    lab = make(size)
    lab.progress.observe(lambda change: setattr(lab.progress, "seen", change.new), "frame")
    lab.progress.in_view = True
    await until(lambda: lab.progress.done > HANDFUL)
    return lab


def test_without_a_loop_it_flies_only_the_nominal_flight_and_a_handful():
    lab = make()
    lab.progress.in_view = True
    assert (len(lab.batch), lab.batch.size, lab.loop.is_running) == (HANDFUL, 5000, False)
    assert lab.flight.summary == rl.fly(KESTREL, world=lab.flight.world).summary
    assert repr(lab) == repr(make())


def test_a_lab_that_nobody_sees_stays_idle():
    async def run():
        lab = make()
        await asyncio.sleep(0.4)
        assert len(lab.batch) == HANDFUL

    asyncio.run(run())


def test_it_fills_to_the_end_with_the_flights_of_a_plain_run():
    async def run():
        lab = await filling(60)
        await until(lambda: not lab.loop.is_running)
        assert lab.error is None
        assert lab.report.story.endswith("Counted 60.")
        assert np.array_equal(lab.done["east_m"], lab.function().run(workers=1)["east_m"])

    asyncio.run(run())


def test_stop_keeps_what_is_done_and_it_can_carry_on():
    async def run():
        lab = await filling()
        lab.stop()
        kept = lab.progress.done
        await until(lambda: not lab.batch.is_running)
        assert HANDFUL < kept == len(lab.done) <= len(lab.batch) < 5000
        assert lab.report.story.endswith(f"Counted {kept}.")
        lab.resume()
        await until(lambda: lab.progress.done > kept + 60)
        lab.stop()

    asyncio.run(run())


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda lab: lab.set(wind=5),
        lambda lab: make(),
        lambda lab: setattr(lab.progress, "in_view", False),
    ],
    ids=["a knob moves", "the cell runs again", "it leaves the screen"],
)
def test_the_old_batch_ends(interrupt):
    async def run():
        lab = await filling()
        old = lab.batch
        interrupt(lab)
        await until(lambda: not old.is_running)
        await asyncio.sleep(0.3)
        assert not old.is_running
        assert len(old) < 2500
        assert lab.loop.is_running == (lab.batch is not old)
        lab.stop()

    asyncio.run(run())


def test_failed_flights_are_counted_even_if_they_all_fail():
    lab = make(20, drag=[-1.0])
    lab.finish()
    assert lab.error is None
    assert "20 failed" in lab.report.story


def test_a_function_that_gives_no_batch_is_told_so():
    lab = ScatterLab(lambda wind=1: None, key="test", wind=(0, 8))
    lab.progress.in_view = True
    assert "must return a Batch" in lab.report.story
