import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rocketlab as rl
from rocketlab.flight import recorder
from rocketlab.kernels.stepping import STEPS_PER_CALL

FALCON = rl.Vehicle.preset("falcon9")
FLIGHTS = [
    (rl.Rock(), (), 0.2),
    (rl.WaterRocket(), (), 0.05),
    (rl.SimpleRocket(pitch_deg=85), (), 10),
    (FALCON, (rl.Autopilot(altitude=400e3),), 100),
    (rl.sample("kestrel"), (rl.Gusts(),), 5),
]


@settings(max_examples=8)
@given(st.lists(st.floats(0, 1), min_size=5, max_size=60))
@pytest.mark.parametrize(
    ("craft", "hooks", "scale"), FLIGHTS, ids=["rock", "water", "rocket", "falcon", "gusty"]
)
def test_how_a_run_is_cut_never_changes_a_bit(craft, hooks, scale, cuts):
    sim = rl.Simulation(craft, *hooks)
    for cut in cuts:
        sim.advance(cut * scale)
    sim.advance(math.inf)
    whole = rl.fly(craft, *hooks)
    assert sim.flight.rows.tobytes() == whole.rows.tobytes()
    assert sim.flight.events == whole.events
    assert np.all(np.diff(whole["time_s"]) > 0)


def test_stopped_early_is_in_flight_and_an_old_flight_stays_as_it_was():
    sim = rl.Simulation(FALCON, rl.Autopilot())
    for _ in range(100):
        sim.advance(0.1)
    early = sim.flight
    rows = early.rows.copy()
    assert (early.outcome, sim.time) == ("in flight", 10)
    sim.advance(1000)
    assert sim.flight.outcome == "orbit"
    assert np.array_equal(early.rows, rows)


@pytest.mark.parametrize("until", [0, 0.3, 1.2345, 2])
def test_until_is_exact(until):
    assert rl.fly(rl.Rock(), until=until, dt=0.1).last["time_s"] == until


def test_a_physical_watch_is_located_and_a_sampled_one_waits_for_the_step():
    sim, seen = rl.Simulation(rl.Rock(speed=50, pitch_deg=90), dt=1), {}
    sim.when("altitude_m", above=60, then=lambda: seen.update(located=sim.time))
    sim.when("altitude_m", above=60, sampled=True, then=lambda: seen.update(sampled=sim.time))
    sim.advance(20)
    assert seen == pytest.approx(
        {"located": (50 - math.sqrt(2500 - 120 * rl.G0)) / rl.G0, "sampled": 2}
    )


def test_a_hook_at_every_step_is_called_once_a_step_and_changes_nothing_by_itself():
    class Counter:
        def __init__(self):
            self.calls = []

        def before_step(self, sim):
            self.calls.append(("before", sim.time))

        def after_step(self, sim):
            self.calls.append(("after", sim.time))

        def finish(self, sim):
            self.calls.append(("finish", round(sim.time, 3)))

    counter = Counter()
    flight = rl.fly(rl.Rock(speed=12, pitch_deg=90), counter, dt=1)
    expected = [
        ("before", 0),
        ("after", 1),
        ("before", 1),
        ("after", 2),
        ("before", 2),
        ("finish", 2.447),
    ]
    assert counter.calls == expected
    assert np.array_equal(flight.rows, rl.fly(flight.craft, dt=1).rows)


def test_a_hook_can_change_the_state():
    class Kick:
        def after_step(self, sim):
            sim.craft.state[2] += 1

    assert rl.fly(rl.Rock(speed=50, pitch_deg=90), Kick(), dt=1, until=3.5).last[
        "range_m"
    ] == pytest.approx(4.5)


def test_a_long_flight_is_thinned_and_keeps_its_ends_and_its_peak(monkeypatch):
    whole = rl.fly(rl.SimpleRocket())
    monkeypatch.setattr(recorder, "MOST_VALUES", 50_000)
    thin = rl.fly(rl.SimpleRocket())
    assert thin.rows.size <= 50_000 < whole.rows.size
    assert thin.last == whole.last
    assert thin.summary["apogee_m"] == whole.summary["apogee_m"]
    assert thin.summary["time_to_apogee_s"] == whole.summary["time_to_apogee_s"]


def test_a_state_that_stops_being_finite_is_an_error_with_its_time():
    runaway = rl.Equations(rates=lambda t, s: [math.inf if t > 1 else 1], start={"x_m": 0})
    with pytest.raises(rl.FlightError, match="finite at 1 s"):
        rl.fly(runaway, dt=0.5)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"dt": 0}, "dt must be"),
        ({"dt": math.nan}, "dt must be"),
        ({"dt": "1"}, "dt must be"),
        ({"until": -1}, "until must be"),
        ({"until": 1e12}, "until must be"),
        ({"method": "rk5"}, "Did you mean 'rk4'"),
        ({"seed": -1}, "seed"),
        ({"world": "mars"}, "world must be"),
    ],
)
def test_nonsense_is_refused_by_name(options, words):
    with pytest.raises(rl.BadInput, match=words):
        rl.fly(rl.Rock(), **options)


def test_what_cannot_fly_or_hook_is_refused():
    with pytest.raises(rl.BadInput, match="not something that flies"):
        rl.fly("falcon9")
    with pytest.raises(rl.BadInput, match="not a hook"):
        rl.fly(FALCON, rl.Autopilot)
    with pytest.raises(rl.BadInput, match="Autopilot flies a Vehicle, not a Rock"):
        rl.fly(rl.Rock(), rl.Autopilot())


def test_data_is_a_dataframe_that_the_user_may_change():
    flight = rl.fly(rl.Rock())
    flight.data.loc[0, "altitude_m"] = 99
    assert flight["altitude_m"][0] == 0
    assert list(flight.data) == list(flight.channels)


def test_importing_loads_no_widget_library():
    code = "import sys, rocketlab; sys.exit(bool({'ipywidgets', 'bqplot', 'pythreejs'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_long_flight_keeps_no_room_to_grow():
    rows = rl.fly(rl.Rock(speed=300), dt=0.001).rows
    assert rows.size > recorder.FIRST_VALUES
    assert rows.base.nbytes == rows.nbytes


def test_a_flight_goes_on_after_its_kernel_pauses_for_ctrl_c():
    flight = rl.fly(rl.Rock(speed=50, pitch_deg=90), dt=5e-5)
    assert len(flight.rows) > 2 * STEPS_PER_CALL
    assert flight.summary["flight_time_s"] == pytest.approx(100 / rl.G0)


def test_a_thinned_flight_keeps_its_last_row_and_those_that_are_marked():
    flight = rl.fly(rl.Rock(), dt=0.1, until=2.25)
    thin = flight.thinned(10, keeping=flight["time_s"] < 0.15)
    assert thin["time_s"] == pytest.approx([0, 0.1, 1, 2, 2.25])
    assert (thin.summary, thin.craft) == (flight.summary, flight.craft)
    with pytest.raises(rl.BadInput, match="every must be at least 1"):
        flight.thinned(0)
