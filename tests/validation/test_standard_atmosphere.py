import pandas as pd
import pytest

import rocketlab as rl


@pytest.mark.parametrize("name", ["us1976.csv", "us1976_spot_values.csv"])
def test_against_the_published_table(name, reference_data):
    for row in pd.read_csv(reference_data / "standards" / name).itertuples():
        km = row.geometric_altitude_km
        air, allowed = rl.Atmosphere.standard().at(km * 1e3), 0.005 if km <= 86 else 0.01
        assert air.density == pytest.approx(row.density_kg_m3, rel=allowed, abs=0), km
        assert air.pressure == pytest.approx(row.pressure_pa, rel=allowed, abs=0), km
        assert air.temperature == pytest.approx(row.temperature_k, abs=0.1), km
        assert air.sound_speed == pytest.approx(
            getattr(row, "speed_of_sound_m_s", air.sound_speed), abs=0.1
        ), km
