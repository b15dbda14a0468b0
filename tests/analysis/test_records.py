import csv
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import rocketlab as rl
from rocketlab import records
from rocketlab.cli import main
from rocketlab.formats.loading import SAMPLES
from rocketlab.ui import run_browser

pytestmark = pytest.mark.usefixtures("home")
SPARROW = rl.sample("sparrow")


@pytest.mark.parametrize(
    "craft", [SPARROW, rl.Rock(), rl.Lander(height=1), rl.Orbit.from_launch(2e5, 12e3)], ids=type
)
def test_a_run_reopens_as_it_was(craft):
    flight = rl.fly(craft, until=20)
    again = records.find(records.save(flight).name[:6]).flight
    assert np.array_equal(again.rows, flight.rows)
    assert (again.channels, again.events, again.story) == (
        flight.channels,
        flight.events,
        flight.story,
    )
    assert again.summary["apogee_m"] == flight.summary["apogee_m"]


def test_saving_twice_makes_one_record_and_any_one_change_makes_another():
    class Idle:
        name, version = "idle", "1"

        def start(self, sim):
            pass

    class Newer(Idle):
        version = "2"

    motor = SPARROW.mounts[0].motor
    flights = [
        rl.fly(SPARROW),
        rl.fly(SPARROW, seed=1),
        rl.fly(SPARROW, dt=0.02),
        rl.fly(SPARROW, until=999),
        rl.fly(SPARROW, Idle()),
        rl.fly(SPARROW, Newer()),
        rl.fly(SPARROW, rl.GBMTurbulence(sigma=0)),
        rl.fly(SPARROW, world=rl.World(wind="calm")),
        rl.fly(SPARROW.with_motor(motor.but(samples=[*motor.samples, (9, 0)]))),
        rl.fly(rl.load(SAMPLES["sparrow"].read_bytes() + b"\n")),
    ]
    first = records.save(flights[0])
    stamp = (first.path / "manifest.json").stat().st_mtime_ns
    assert records.save(rl.fly(rl.sample("sparrow"))) == first
    assert (first.path / "manifest.json").stat().st_mtime_ns == stamp
    assert (
        len({records.save(flight).name for flight in flights})
        == len(records.runs())
        == len(flights)
    )


@pytest.mark.parametrize("files_written", [1, 2])
def test_a_save_that_is_killed_leaves_no_record_and_harms_no_other(files_written):
    kept = records.save(rl.fly(rl.Rock(speed=5)))
    script = f"""
import os, pathlib, rocketlab as rl
flight, write, count = rl.fly(rl.Rock()), pathlib.Path.write_bytes, iter(range(1, 9))
pathlib.Path.write_bytes = lambda *given: (write(*given), next(count) == {files_written} and os._exit(9))
rl.records.save(flight)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert records.runs() == [kept]
    assert records.save(rl.fly(rl.Rock())).manifest


def test_saves_at_once():
    flights = [rl.fly(rl.Rock(speed=speed)) for speed in (10, 20)] * 8
    with ThreadPoolExecutor(8) as pool:
        assert all(record.manifest for record in pool.map(records.save, flights))
    assert len(records.runs()) == 2


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("recording.flight", lambda path: path.write_text("time_s\n0")),
        ("recording.flight", lambda path: path.unlink()),
        ("manifest.json", lambda path: path.write_text("{")),
    ],
)
def test_a_damaged_record_is_named_the_rest_still_list_and_saving_mends_it(name, damage, capsys):
    sound, hurt = (records.save(rl.fly(rl.Rock(speed=speed))) for speed in (10, 20))
    damage(hurt.path / name)
    assert main(["runs"]) == 0
    assert re.search(f"{sound.name}.*Rock.*\n{hurt.name}  DAMAGED", capsys.readouterr().out)
    with pytest.raises(rl.BadInput, match=hurt.name):
        _ = records.find(hurt.name).flight
    assert records.save(rl.fly(rl.Rock(speed=20))).manifest


@pytest.mark.parametrize("name", ["<script>alert(1)</script>", "=1+1"])
def test_a_name_stays_text_everywhere(name, tmp_path):
    rocket = SPARROW.but(name=name, recovery=[SPARROW.recovery[0].but(name=name)])
    record = records.save(rl.fly(rocket))
    for kind in ("html", "markdown"):
        assert "<script" not in rl.report(record, format=kind)
    assert json.loads(rl.report(record, format="json"))["title"] == name
    with record.export(tmp_path / "run.csv").open(newline="", encoding="utf-8") as file:
        assert not any(cell.startswith("=") for row in csv.reader(file) for cell in row)
    assert record.flight.event("deployment").detail == name
    browser = run_browser()
    explorer, *_, table = browser.panels[0].views
    browser.panels[0].tabs.value = 3
    assert "<script" not in explorer._caption.value + table.widget.value


def test_the_report_has_what_a_flier_needs_and_fetches_nothing(tmp_path):
    flight = rl.fly(rl.sample("kestrel"))
    page = rl.report(flight, tmp_path / "flight.html")
    assert page == (tmp_path / "flight.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 6
    assert not re.search(r"""(src|href)=["'](?!#)|url\((?!#)|@import""", page)
    facts = json.loads(rl.report(flight, format="json"))["facts"]
    figures = facts["Flight"]
    assert figures["coast_time_s"] + figures["descent_time_s"] + flight.event(
        "burnout"
    ).time_s == pytest.approx(figures["flight_time_s"])
    assert facts["Stability at rail exit"]["verdict"].startswith("Stable")
    assert (facts["Motor"]["designation"], facts["Site"]["gravity_m_s2"]) == (
        "H128W",
        pytest.approx(9.8062, abs=1e-4),
    )
    with pytest.raises(rl.BadInput, match="already exists"):
        rl.report(rl.fly(SPARROW), tmp_path / "flight.html")


def test_the_browser_explores_compares_and_deletes():
    rocket, rock = records.save(rl.fly(SPARROW)), records.save(rl.fly(rl.Rock()))
    browser = run_browser()
    browser.set(run=rocket.name, beside=rock.name, x="mach", y="drag_n")
    explorer = browser.panels[0].front
    assert (browser.error, len(browser.flights), explorer.y.caption) == (None, 2, "Drag (N)")
    browser.knobs["run"].delete.click()
    assert len(records.runs()) == 2
    browser.knobs["run"].delete.click()
    assert (records.runs(), browser.settings["run"], browser.error) == ([rock], rock.name, None)


def test_the_commands(tmp_path, capsys):
    assert main(["fly", "sparrow", "--save", "--gusts", "1", "--json"]) == 0
    name = json.loads(capsys.readouterr().out)["run"]
    assert main(["report", name[:5], "--out", str(tmp_path / "r.md")]) == 0
    assert "# Sparrow" in (tmp_path / "r.md").read_text(encoding="utf-8")
    assert main(["scatter", "sparrow", "-n", "60", "--out", str(tmp_path / "s.csv")]) == 0
    assert "95% end in an ellipse" in capsys.readouterr().out
    assert len((tmp_path / "s.csv").read_text().splitlines()) == 61
    assert main(["scatter", "sparrow", "-n", "20", "--vary", "drag=uniform:0.5,2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["sensitivity"]["apogee_m"]["drag"] > 0.99
    assert main(["runs", "--delete", name, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == []
    assert main(["report", name]) == 2
