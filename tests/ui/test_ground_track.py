import math
from itertools import pairwise

import numpy as np
import pytest
from matplotlib.path import Path

import rocketlab as rl
from rocketlab.ui import Lab
from rocketlab.ui.ground_track import GroundTrack, coming_track, flown_track, track
from rocketlab.ui.planets import coastlines


def laps(count, inclination_deg, body=rl.EARTH):
    orbit = rl.Orbit.circular(500e3, inclination_deg, body)
    return rl.fly(orbit, until=count * orbit.period)


@pytest.mark.parametrize(
    ("longitude", "latitude", "is_land"),
    [
        (2, 48, True),
        (135, -25, True),
        (-177, 67, True),
        (0, -88, True),
        (-40, 30, False),
        (0, 70, False),
    ],
)
def test_the_coastlines_enclose_the_land(longitude, latitude, is_land):
    places = [(longitude + shift, latitude) for shift in (-360, 0, 360)]
    assert any(Path(ring).contains_points(places).any() for ring in coastlines("Earth")) == is_land


@pytest.mark.parametrize("inclination_deg", [0, 28.5, 63, 88, 89.99, 90, 98, 180])
def test_no_line_crosses_the_map_and_each_break_is_at_an_edge(inclination_deg):
    runs = flown_track(laps(4, inclination_deg))
    assert len(runs) >= 4
    for run in runs:
        assert abs(np.diff(run[:, 0])).max(initial=0) <= 10
    for run, following in pairwise(runs):
        (x, y), (next_x, next_y) = run[-1], following[0]
        is_date_line = abs(x) == 180 and (next_x, next_y) == (-x, y)
        assert is_date_line or min(abs(y), abs(next_y)) > 89.9
    reach = min(inclination_deg, 180 - inclination_deg)
    assert np.vstack(runs)[:, 1].max() == pytest.approx(reach, abs=0.5)


def test_a_lap_ends_west_of_its_start_by_the_earths_turn():
    flight = laps(1, 51.6)
    turned = 360 * flight.orbit().period / 86_164.1
    assert flown_track(flight)[-1][-1] == pytest.approx((-turned, 0), abs=0.01)


def test_a_long_step_follows_the_great_circle():
    ends = np.array([(1, 0, 1.0), (0, 1, 1.0)])
    (run,) = track(np.zeros(2), ends, 0.0)
    assert run[:, 1].max() == pytest.approx(math.degrees(math.atan(math.sqrt(2))))


def test_the_track_ahead_ends_where_a_shot_in_vacuum_lands():
    flight = rl.fly(rl.Orbit.from_launch(100e3, 5000, 30, 60))
    assert coming_track(flight, 0)[-1][-1] == pytest.approx(flown_track(flight)[-1][-1], abs=0.01)


def test_in_a_lab_it_zooms_to_an_ascent_and_agrees_with_the_flights_own_place():
    view, falcon = GroundTrack(), rl.Vehicle.preset("falcon9")
    lab = Lab(
        lambda until=300: rl.fly(falcon, rl.Autopilot(), until=until), until=(1, 9000), views=[view]
    )
    west, east, south, north = view.widget.extent
    assert (west < -80.5 < east < west + 61, south < 28.5 < north) == (True, True)
    lab.set(until=9000)
    last = lab.flight.last
    assert view.widget.extent == (-180, 180, -90, 90)
    assert view.widget.place == pytest.approx(
        (last["longitude_deg"], last["latitude_deg"]), abs=0.01
    )
    assert lab._repr_mimebundle_()["image/png"]


def test_only_the_earth_has_our_coastlines_and_flat_ground_is_refused():
    view = GroundTrack()
    assert Lab(lambda: laps(1, 20, rl.MOON), views=[view]).error is None
    assert (view.widget.land, len(view.widget.tracks)) == ("", 1)
    assert "round a planet" in Lab(lambda: rl.fly(rl.Rock()), views=[GroundTrack()]).report.story
