import pytest

import rocketlab as rl
from tests.conftest import REPOSITORY
from tests.validation import model_rockets
from tests.validation.markdown import as_markdown


def test_designs_against_openrockets_stored_results(reference_data):
    errors = model_rockets.designs(reference_data).abs()
    assert len({name.partition(",")[0] for name in errors.index}) == len(
        list(reference_data.glob("ork/*.ork"))
    )
    weighed = errors.dropna(subset="Mass, g")
    assert ((weighed["Mass, %"] <= 1) | (weighed["Mass, g"] <= 1)).all()
    assert errors["CG, % of length"].max() <= 1
    assert (errors["CP, calibres"].dropna() <= 0.3).mean() >= 0.9
    apogee = errors["Apogee, %"]
    assert apogee.median() < 2.5
    assert (apogee <= 6).mean() >= 0.9
    assert apogee.max() <= 12


def test_every_simulation_of_every_design_flies_or_asks_for_its_motor(reference_data):
    flown = 0
    for path in reference_data.glob("ork/*.ork"):
        for simulation in (None, *range(12)):
            try:
                flight = rl.fly(rl.load(path, simulation=simulation))
            except rl.BadInput as error:
                assert any(
                    words in str(error)
                    for words in (
                        "no simulation",
                        "not in the catalogue",
                        "no motor to",
                        "are not known",
                    )
                ), error
                continue
            flown += 1
            assert all(stage.event("landing") for stage in (flight, *flight.dropped.values()))
    assert flown > 60


def test_the_cut_out_calls_a_stable_rocket_unstable(reference_data):
    rocket = rl.load(reference_data / "ork/level1_power_nose.ork")
    assert (rocket.margin(), rocket.but(classic=["cut-out"]).margin()) == pytest.approx(
        (1.8, -1.0), abs=0.1
    )


def test_measured_flights(reference_data):
    errors = model_rockets.flights(reference_data).abs()
    assert errors["From RocketPy, %"].max() < 1.5
    assert errors["From the altimeter, %"].mean() < 5


def test_altimeter_logs(reference_data):
    errors = model_rockets.logs(reference_data)["Apogee, %"]
    assert len(errors) == 12
    assert errors.abs().max() < 1


def test_every_motors_impulse(reference_data):
    assert model_rockets.motor_errors(reference_data).abs().max() < 1e-3


def test_nasas_brick_and_sphere(reference_data):
    lowest, ours, highest = model_rockets.sphere_altitudes(reference_data)
    assert lowest <= ours <= highest
    assert model_rockets.brick_error(reference_data) < 0.01


def test_the_docs_show_todays_figures(reference_data):
    page = (REPOSITORY / "docs/rocketeer/validation.md").read_text(encoding="utf-8")
    for table in model_rockets.tables(reference_data):
        assert as_markdown(table) in page
