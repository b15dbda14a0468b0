import math
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import rocketlab as rl
from rocketlab.analysis.monte_carlo import batch as monte_carlo
from rocketlab.analysis.monte_carlo import statistics

SPARROW = rl.sample("sparrow")
VARY = {"thrust": rl.Normal(1, 0.05), "wind_speed": rl.Uniform(0, 5), "pitch_deg": rl.Normal(90, 2)}


def batch(flights=40, **options):
    class Nudge:  # written here as it would be in a notebook, where no worker could import it
        def start(self, sim):
            sim.outside.add_force((0.01, 0, 0))

    return rl.scatter(SPARROW, rl.Gusts(), Nudge(), vary=VARY, flights=flights, seed=7, **options)


def test_one_seed_gives_one_batch_whoever_flies_it():
    from distributed import Client

    alone = batch(executor=ThreadPoolExecutor(1)).data
    assert alone["apogee_m"].nunique() == 40
    pd.testing.assert_frame_equal(
        batch(executor=ThreadPoolExecutor(2)).data, alone, check_exact=True
    )
    pd.testing.assert_frame_equal(batch(60).data[:40], alone, check_exact=True)
    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        pd.testing.assert_frame_equal(
            batch(executor=cluster.get_executor()).data, alone, check_exact=True
        )


def test_helper_processes_fly_the_same_flights(monkeypatch):
    start_processes, queues = monte_carlo.WorkerPool.start_processes, []

    def call_and_wait(pool, *arguments):
        start_processes(pool, *arguments)
        queues[:] = pool._queues
        assert all(future.result() for future in queues[1].warming)

    monkeypatch.setattr(monte_carlo, "WORTH_PROCESSES", 0)
    with monkeypatch.context() as patch:
        patch.setattr(monte_carlo.WorkerPool, "start_processes", call_and_wait)
        helped = batch(workers=2).data
    assert len(queues) == 2
    pd.testing.assert_frame_equal(helped, batch(workers=1).data, check_exact=True)


def test_any_flight_can_be_flown_again():
    flown = batch(5)
    assert flown.flight(3).summary["range_m"] == flown["range_m"][3]
    figures = {key: value for key, value in flown.flight(3).summary.items() if key != "warnings"}
    assert flown._trials[3].summary == figures


def test_inputs_reach_the_flight_and_the_shares_match_the_closed_form():
    vary = {"craft.speed": rl.Normal(50, 0.5), "world.gravity": stats.norm(10, 0.1), "mass": [1, 2]}
    rocks = rl.scatter(rl.Rock(), world=rl.World(gravity=10), vary=vary, flights=600, dt=1)
    np.testing.assert_allclose(rocks["range_m"], rocks["craft.speed"] ** 2 / rocks["world.gravity"])
    assert rocks.sensitivity("range_m") == pytest.approx(
        {"craft.speed": 0.8, "world.gravity": 0.2, "mass": 0, "the rest": 0}, abs=0.04
    )


@pytest.mark.parametrize(
    ("flown", "name", "result", "sign"),
    [
        ((SPARROW,), "thrust", "apogee_m", 1),
        ((SPARROW,), "mass", "max_speed_m_s", -1),
        ((SPARROW,), "drag", "apogee_m", -1),
        ((SPARROW,), "wind_speed", "east_m", 1),
        ((rl.SimpleRocket(),), "thrust", "apogee_m", 1),
        ((rl.WaterRocket(),), "drag", "apogee_m", -1),
        ((rl.Vehicle.preset("falcon9"), rl.Autopilot(kick_deg=3)), "mass", "delta_v_left_m_s", -1),
        ((rl.Vehicle.preset("falcon9"), rl.Autopilot(kick_deg=3)), "drag", "drag_loss_m_s", 1),
        ((rl.Lander(), rl.Hop()), "hooks[0].x", "east_m", 1),
    ],
)
def test_every_craft_varies(flown, name, result, sign):
    rows = rl.scatter(*flown, vary={name: rl.Uniform(0.9, 1.1)}, flights=4, workers=1)
    assert np.corrcoef(rows[name], rows[result])[0, 1] * sign > 0.95


def test_failures_are_counted_and_kept():
    rocks = rl.scatter(rl.Rock(), vary={"mass": rl.Normal(1, 1)}, flights=100)
    assert set(rocks.failures) == set(np.flatnonzero(rocks["mass"] <= 0)) != set()
    assert len(rocks.data) == 100
    assert all("mass must be" in error for error in rocks.failures.values())
    assert rocks.ellipse().east == pytest.approx(254.929, abs=1e-3)


def test_a_cancel_keeps_what_is_done_and_the_rest_can_follow():
    running = rl.Batch(SPARROW, rl.Gusts(), flights=100_000).start(workers=1)
    while not len(running):
        time.sleep(0.01)
    running.cancel()
    done = len(running.wait())
    assert 0 < done < 100_000
    running.size = done + 5
    assert len(running.run(workers=1).data) == done + 5


def test_an_ellipse_of_a_known_cloud():
    cloud = np.random.default_rng(0).normal(size=(2, 50_000)) * [[3], [1]]
    turned = (cloud[0] + 1j * cloud[1]) * np.exp(1j * math.radians(30)) + 5
    reach = math.sqrt(-2 * math.log(0.05))
    assert statistics.ellipse(turned.real, turned.imag, 0.95) == pytest.approx(
        (5, 0, 3 * reach, reach, 60), rel=0.02, abs=0.03
    )


def test_the_envelope_holds_the_flights():
    flown = batch()
    _, (low, middle, high) = flown.envelope(parts=(0, 0.5, 1))
    assert np.all((low <= middle) & (middle <= high))
    assert high.max() == pytest.approx(flown["apogee_m"].max(), rel=0.02)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"vary": {"thrst": rl.Normal(1, 0.1)}}, "Did you mean 'thrust'"),
        ({"vary": {"craft.rail.lenght": [1]}}, "Did you mean 'length'"),
        ({"vary": {"drag": 0.1}}, "must vary as"),
        ({"flights": 0}, "flights must be"),
        ({"flights": 10**9}, "flights must be"),
        ({"dt": 1}, "dt must be"),
    ],
)
def test_nonsense_is_refused_before_anything_flies(options, words):
    with pytest.raises(rl.BadInput, match=words):
        rl.Batch(SPARROW, **options)


def test_a_cancel_with_nothing_running_does_not_stop_the_next_run():
    idle = rl.Batch(SPARROW, flights=5)
    idle.cancel()
    assert len(idle.run(workers=1)) == 5


def test_a_sample_is_the_start_of_the_batch_and_a_snapshot_holds_still():
    some = rl.Batch(SPARROW, rl.Gusts(), vary=VARY, flights=8, seed=7)
    early = some.sample(3).snapshot()
    whole = rl.scatter(SPARROW, rl.Gusts(), vary=VARY, flights=8, seed=7, workers=1).data
    pd.testing.assert_frame_equal(some.run(workers=1).data, whole, check_exact=True)
    pd.testing.assert_frame_equal(early.data, whole[:3], check_exact=True)
    assert some.nominal().summary == rl.fly(SPARROW, rl.Gusts()).summary


def test_a_still_morning_does_not_multiply_the_winds_aloft():
    morning = rl.World(wind=rl.Wind.profile([0, 1000], [0.1, 10], [270, 270]))
    vary = {"wind_speed": [0.0, 2.0], "wind_from_deg": [0.0]}
    batch = rl.scatter(rl.sample("sparrow"), world=morning, vary=vary, flights=8)
    assert set(batch["wind_speed"]) == {0, 2}
    for number, speed in enumerate(batch["wind_speed"]):
        wind = batch.flight(number).world.wind
        assert wind.at(0).speed == pytest.approx(speed)
        assert wind.at(1000)[:2] == pytest.approx((2 + 1.5 * 9.9 if speed else 9.9 / 1.5, 0))
