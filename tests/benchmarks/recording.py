"""The size of saved flights, and the time to save and open them."""

import tempfile

import rocketlab as rl
from rocketlab.analysis.black_box import black_box_bytes
from tests.benchmarks.timing import best_of, report


def flights():
    falcon = rl.Vehicle.preset("falcon9", payload=15_000)
    yield "Falcon 9", rl.fly(falcon, rl.Autopilot())
    yield (
        "Falcon 9 in gusts",
        rl.fly(falcon, rl.Autopilot(inclination_deg=51.6), rl.Gusts(intensity=2)),
    )
    yield "Saturn V", rl.fly(rl.Vehicle.preset("saturn_v"), rl.Autopilot())


def measure(name, flight):
    with tempfile.TemporaryDirectory() as folder:
        record = rl.records.save(flight, folder)
        size = sum(path.stat().st_size for path in record.path.iterdir())
        opening = best_of(lambda: record.flight, 2)
    saving = best_of(lambda: black_box_bytes(flight, "a.flight"), 2)
    detail = f"{len(flight.rows):,} rows; packed in {saving:.2f} s, opened in {opening:.2f} s"
    report(f"a saved run of {name}, MB", size / 1e6, "< 3", detail)


def main():
    for name, flight in flights():
        measure(name, flight)
