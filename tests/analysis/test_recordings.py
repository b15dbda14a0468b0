"""A recording keeps its world, whichever way it is stored; and the compact file loses nothing."""

import json
import lzma
import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import rocketlab as rl
from rocketlab.analysis.black_box import black_box_bytes, compact_file
from rocketlab.cli import main
from rocketlab.flight.result import Event, Recording
from rocketlab.formats import files
from rocketlab.ui import Globe

WAYS = ("run", "flight", "csv", "json")
FIRST_LINE = b"rocketlab flight 1\n"


def stored(flight, way, folder):
    if way == "run":
        return rl.records.save(flight, folder).flight
    return rl.read_black_box(rl.save_black_box(flight, folder / f"box.{way}"))


@pytest.mark.parametrize("way", WAYS)
def test_an_orbit_of_mars_is_round_mars(way, tmp_path):
    flight = rl.fly(rl.Orbit.circular(100e3, body=rl.MARS), until=60)
    again = stored(flight, way, tmp_path)
    assert not isinstance(again, rl.Flight)
    assert (again.world, again.summary, again.story) == (flight.world, flight.summary, flight.story)
    assert again.orbit().periapsis == pytest.approx(100e3, abs=0.1)
    assert "<h1>Orbit" in rl.report(again, format="html")
    lab = rl.Lab(lambda: again)
    assert lab.error is None and isinstance(lab.panels[0].front, Globe)
    with pytest.raises(AttributeError, match="keeps what happened"):
        _ = again.craft


@pytest.fixture(scope="module")
def voyage():
    steps = rl.missions.goal("Mun orbit").solution
    return rl.fly(
        rl.Vehicle.preset("explorer"), rl.FlightPlan(steps), world=rl.missions.WORLD, dt=0.1
    )


@pytest.mark.parametrize("way", WAYS)
def test_an_orbit_of_the_mun_keeps_its_missions(voyage, way, tmp_path):
    again = stored(voyage, way, tmp_path)
    assert rl.missions.achieved(again) == ["Space", "Orbit", "Mun orbit"]
    burn, flown = again.event("manoeuvre").values, voyage.event("manoeuvre").values
    assert {key: burn[key] for key in flown} == pytest.approx(flown, rel=1e-9, abs=1e-9)
    assert flown.keys() > set(voyage.channels)
    for time in (None, voyage.event("encounter").time_s + 100.03):
        assert again.orbit(time).body == rl.MUN
        assert again.orbit(time).periapsis == pytest.approx(voyage.orbit(time).periapsis, abs=1)


@pytest.mark.parametrize("way", WAYS)
def test_air_and_wind_come_back_or_are_said_to_be_missing(way, tmp_path):
    wind = rl.Wind.cape().varied(3, 10)
    world = rl.World(atmosphere=rl.Atmosphere.standard(temperature=300), wind=wind, gravity=5)
    assert stored(rl.fly(rl.Rock(), world=world, until=1), way, tmp_path / "a").world == world
    world = world.but(atmosphere=rl.Atmosphere.from_function(lambda height: 1 / (1 + height)))
    again = stored(rl.fly(rl.Rock(), world=world, until=1), way, tmp_path / "b").world
    if way in ("run", "flight"):
        assert again == world
    else:  # its table is too long for a spreadsheet's cell
        assert again.wind == wind
        with pytest.raises(rl.BadInput, match="does not state the atmosphere"):
            _ = again.air


@pytest.mark.parametrize("way", WAYS)
def test_an_escape_keeps_its_infinite_apoapsis(way, tmp_path):
    flight = rl.fly(rl.Orbit.from_launch(2e5, 12e3), until=5)
    assert stored(flight, way, tmp_path).summary["apoapsis_m"] == math.inf


def test_a_launch_takes_under_3_mb_and_loses_nothing(tmp_path):
    flight = rl.fly(rl.Vehicle.preset("falcon9", payload=15_000), rl.Autopilot())
    record = rl.records.save(flight, tmp_path)
    assert sum(path.stat().st_size for path in record.path.iterdir()) < 3_000_000
    again = record.flight
    assert again.rows.tobytes() == flight.rows.tobytes()
    assert (again.events, again.summary) == (flight.events, flight.summary)
    assert rl.records.save(again, tmp_path) == record


@given(arrays(np.uint64, st.tuples(st.integers(1, 30), st.just(2))), st.integers(0, 8))
def test_any_bits_come_back(bits, smoothness):
    for _ in range(smoothness):
        bits = np.cumsum(bits, axis=0)
    recording = Recording(("time_s", "other"), bits.view(float), (), summary={"outcome": ""})
    again = rl.read_black_box(black_box_bytes(recording, "a.flight"))
    assert again.rows.tobytes() == bits.tobytes()


def test_the_format_is_as_the_docs_say():
    """Differences of order 2: 0, 0, 0 are 0.0 thrice. Of order 1: 1.0's bits, then 1, then −1."""
    zigzag = np.array([[0, 0, 0], [2 * 0x3FF0_0000_0000_0000, 2, 1]], "<u8")
    planes = zigzag.view(np.uint8).reshape(2, 3, 8).transpose(0, 2, 1).tobytes()
    header = {"channels": ["time_s", "x"], "orders": [2, 1], "rows": 3, "events": []}
    content = FIRST_LINE + lzma.compress(json.dumps(header).encode() + b"\n" + planes)
    assert rl.read_black_box(content).rows.tolist() == [[0, 1], [0, 1 + 2**-52], [0, 1]]


def with_header(**changes):
    def change(content):
        line, _, rest = lzma.decompress(content.removeprefix(FIRST_LINE)).partition(b"\n")
        header = json.loads(line)
        header |= {
            key: header[key] | value if isinstance(value, dict) else value
            for key, value in changes.items()
        }
        return FIRST_LINE + lzma.compress(json.dumps(header).encode() + b"\n" + rest)

    return change


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda content: content[:-1], "cut short"),
        (lambda content: content[:500], "cut short"),
        (lambda content: content[:500] + bytes([content[500] ^ 1]) + content[501:], "damaged"),
        (lambda content: content[5:], "first line is damaged"),
        (lambda content: content.replace(b"flight 1", b"flight 2", 1), "format is 2"),
        (lambda content: FIRST_LINE + lzma.compress(bytes(2_000_000)), "too large"),
        (lambda content: FIRST_LINE + lzma.compress(b"[]"), "valid dictionary"),
        (with_header(rows=10**12), "the limit is"),
        (with_header(rows=3), "do not match"),
        (with_header(orders=[10**9]), "orders.0"),
        (with_header(world={"body": {"type": "Body", "mu": -1, "radius": 1}}), "world.*mu"),
        (with_header(world={"wind": {"made by": "", "table": [[1]]}}), "world.*wind"),
    ],
)
def test_a_damaged_file_is_refused_by_name(tmp_path, monkeypatch, damage, words):
    monkeypatch.setattr(compact_file, "MOST_UNPACKED", 1_000_000)
    path = rl.save_black_box(rl.fly(rl.Rock()), tmp_path / "mine.flight")
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(rl.BadInput, match=rf"mine\.flight: .*{words}"):
        rl.read_black_box(path)


def test_a_recipe_can_call_only_the_makers_of_air_and_wind():
    change = with_header(world={"atmosphere": {"made by": "Atmosphere.named('standard')"}})
    box = rl.read_black_box(change(black_box_bytes(rl.fly(rl.Rock()), "a.flight")))
    with pytest.raises(rl.BadInput, match="does not state the atmosphere"):
        _ = box.world.atmosphere


def test_a_changed_world_cell_is_refused_and_the_way_out_works():
    content = black_box_bytes(rl.fly(rl.Rock(), until=1), "a.csv")
    with pytest.raises(rl.BadInput, match="flight_json cell has been changed"):
        rl.read_black_box(content.replace(b'"{""world""', b'"{world'))
    emptied = content[: content.index(b'"{')] + content[content.index(b'}"\r\n') + 2 :]
    assert rl.read_black_box(emptied).summary["flight_time_s"] == 1


@pytest.mark.parametrize("way", ["csv", "json"])
def test_a_flight_too_long_for_text_is_refused_and_never_thinned(way, tmp_path, monkeypatch):
    flight = rl.fly(rl.Orbit.from_launch(300e3, 7900), dt=0.05, until=1200)
    monkeypatch.setattr(files, "LARGEST_FILE", 1_500_000)
    with pytest.raises(rl.BadInput, match=r"too large.*Save it as \.flight"):
        stored(flight, way, tmp_path)
    assert not list(tmp_path.glob("box.*"))
    assert stored(flight, "flight", tmp_path).rows.tobytes() == flight.rows.tobytes()


@pytest.mark.parametrize("way", WAYS)
def test_each_of_thousands_of_events_keeps_its_own_figures(way, tmp_path):
    flight = rl.fly(rl.Rock())
    figures = [{"count": n / 7, "limit": math.inf} for n in range(3000)]
    events = tuple(Event("ping", 1.0, "", flight.at(1.0) | own) for own in figures)
    again = stored(replace(flight, events=events), way, tmp_path)
    assert [{key: event[key] for key in ("count", "limit")} for event in again.events] == figures


def test_a_changed_event_cell_is_refused_by_its_line():
    content = b"time_s,mach,event,event_json\n0,0,,\n1,2,ping,{oops\n2,3,,\n"
    with pytest.raises(rl.BadInput, match="line 3: its event_json cell has been changed"):
        rl.read_black_box(content)


def test_a_stretch_after_the_climb_has_a_report(tmp_path):
    flight = rl.fly(rl.sample("sparrow"))
    start = flight.summary["time_to_apogee_s"] + 1
    path = rl.save_black_box(flight, tmp_path / "a.flight", between=(start, start + 2))
    assert "<svg" in rl.report(rl.read_black_box(path), format="html")


def test_an_export_has_every_row_once(home, tmp_path):
    record = rl.records.save(flight := rl.fly(rl.sample("sparrow")))
    assert main(["export", "-o", str(tmp_path / "a.csv")]) == 0
    box = rl.read_black_box(tmp_path / "a.csv")
    np.testing.assert_allclose(box.as_flown().rows[:, :-1], flight.rows, rtol=1e-9, atol=1e-12)
    again = rl.read_black_box(rl.records.save(box).export(tmp_path / "b.csv"))
    assert len(box.rows) == len(again.rows) == len(flight.rows) + len(flight.events)
    assert main(["export", record.name, "-o", str(tmp_path / "a.xlsx")]) == 2


def test_a_stretch_keeps_its_events_with_their_rows(tmp_path):
    box = stored(rl.fly(rl.Rock()), "json", tmp_path).between(2, 5)
    (apogee,) = box.events
    assert box["altitude_m"][apogee.row] == apogee["altitude_m"]


def test_a_damaged_latest_run_is_refused_and_not_passed_over(home, tmp_path, capsys):
    rl.records.save(rl.fly(rl.Rock(speed=10)))
    latest = rl.records.save(rl.fly(rl.Rock(speed=20)))
    (latest.path / "recording.flight").write_bytes(b"")
    assert main(["export", "-o", str(tmp_path / "a.csv")]) == 2
    assert latest.name in capsys.readouterr().err


def test_the_commands_take_a_black_box_file(home, tmp_path, capsys):
    flight = rl.fly(rl.Rock())
    box = str(rl.save_black_box(flight, tmp_path / "rock.flight"))
    assert main(["export", box, "-o", str(tmp_path / "a.csv")]) == main(["report", box]) == 0
    assert capsys.readouterr().out.count(flight.story) == 2
    assert len(rl.read_black_box(tmp_path / "a.csv").rows) >= len(flight.rows)
    with pytest.raises(rl.BadInput, match="a Flight or a saved run"):
        rl.report(box)
