import pandas as pd
import pytest

from tests.conftest import REPOSITORY
from tests.validation import launches
from tests.validation.markdown import as_markdown


def test_the_docs_show_todays_figures(reference_data):
    page = (REPOSITORY / "docs/rocketeer/validation.md").read_text(encoding="utf-8")
    for table in launches.tables(reference_data):
        assert as_markdown(table) in page


def test_saturn_v_is_within_a_tenth_on_times_acceleration_and_mass(reference_data):
    table, flight = launches.apollo11_table(reference_data)
    facts = (
        pd.read_csv(reference_data / "launches/saturn_v_as506_facts.csv")
        .set_index("quantity")
        .value
    )
    assert table["Ours s"].tolist() == pytest.approx(table["Apollo 11 s"].tolist(), rel=0.1)
    assert flight.summary["max_acceleration_m_s2"] == pytest.approx(facts.max_acceleration, rel=0.1)
    assert flight.last["mass_kg"] == pytest.approx(facts.mass_at_s4b_cutoff, rel=0.1)
