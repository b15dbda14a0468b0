"""Our ascents beside real ones. Nothing here is tuned to them."""

import numpy as np
import pandas as pd

import rocketlab as rl

DRAGON_DRY = 4200  # kg, added to the cargo that the source lists
LANDING_RESERVE = 0.1  # of the first stage's propellant: a round guess, for SpaceX gives no figure


def crs8(reserve=0.0):
    falcon = rl.Vehicle.preset("falcon9", payload=3136 + DRAGON_DRY, fairing=None)
    falcon = falcon.with_stage(1, reserve=reserve * falcon.stages[0].propellant)
    return rl.fly(falcon, rl.Autopilot(altitude=215e3, inclination_deg=51.6))


def crs8_table(data):
    real = pd.read_csv(data / "launches/falcon9_crs8.csv")
    mission = pd.read_csv(data / "launches/falcon9_missions.csv").iloc[0]
    flights = [crs8(), crs8(LANDING_RESERVE)]
    rows = []
    for time in (30, 60, 90, 120, 200, 300, 400):
        speed, km = (
            np.interp(time, real.time_s, real[name]) for name in ("speed_m_s", "altitude_km")
        )
        rows.append(
            (
                f"{time} s",
                time,
                speed,
                km,
                *[value for flight in flights for value in _state(flight.at(time))],
            )
        )
    ours = [value for flight in flights for value in _state(flight.event("staging"))]
    rows.append(
        ("Staging", mission.meco_s, mission.meco_speed_m_s, mission.meco_altitude_km, *ours)
    )
    ours = [value for flight in flights for value in _state(flight.last)]
    rows.append(
        ("In orbit", mission.seco1_s, *real.iloc[(real.time_s - 600).abs().argmin(), 1:], *ours)
    )
    columns = [
        f"{who} {unit}"
        for who in ("CRS-8", "Expended", "With reserve")
        for unit in ("s", "m/s", "km")
    ]
    return pd.DataFrame(rows, columns=["Moment", *columns]).set_index("Moment")


def _state(values):
    return values["time_s"], values["speed_m_s"], values["altitude_m"] / 1e3


def apollo11_table(data):
    real = pd.read_csv(data / "launches/saturn_v_as506_events.csv").set_index("event")
    flight = rl.fly(
        rl.Vehicle.preset("saturn-v"), rl.Autopilot(altitude=191e3, inclination_deg=32.5)
    )
    first, second = (event for event in flight.events if event.name == "staging")
    moments = {
        "Max-Q": ("max_q", flight.at(flight.time_of_peak("dynamic_pressure_pa"))),
        "S-IC separation": ("s1c_separation", first),
        "S-II separation": ("s2_separation", second),
        "S-IVB cut-off": ("s4b_cutoff", flight.last),
    }
    real.loc["s4b_cutoff", "earth_fixed_speed_m_s"] = real.earth_fixed_speed_m_s["orbit_insertion"]
    rows = [
        (
            name,
            *real.loc[key, ["range_time_s", "earth_fixed_speed_m_s", "altitude_km"]],
            *_state(ours),
        )
        for name, (key, ours) in moments.items()
    ]
    columns = [f"{who} {unit}" for who in ("Apollo 11", "Ours") for unit in ("s", "m/s", "km")]
    return pd.DataFrame(rows, columns=["Moment", *columns]).set_index("Moment"), flight


def tables(data):
    return [crs8_table(data).round(), apollo11_table(data)[0].round()]
