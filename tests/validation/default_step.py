"""How far a launch vehicle's default steps, and fixed steps of 0.02 s, are from a very fine step.

python -m tests.validation.default_step
"""

import numpy as np

import rocketlab as rl
from tests.validation.random_stacks import stack

FINE, STACKS = 0.001, 14
PRESETS = (
    "falcon9",
    "saturn-v",
    "ariane-5",
    "electron",
    "explorer",
    "soyuz",
    "trainer",
    "reusable",
    "shuttle",
)
WORLDS = rl.World(), rl.World(wind=rl.Wind.cape())


def errors_of(flight, fine):
    def off(figure):
        return abs(figure(flight) - figure(fine))

    def per_million(channel):
        return 1e6 * off(lambda one: one.peak(channel)) / fine.peak(channel)

    # The top of a nearly circular orbit is at no definite time.
    ours, true = ([e for e in one.events if e.name != "apogee"] for one in (flight, fine))
    assert [event.name for event in ours] == [event.name for event in true]
    return {
        "Periapsis, m": off(lambda one: one.last["periapsis_m"]),
        "Apoapsis, m": off(lambda one: one.last["apoapsis_m"]),
        "Propellant left, kg": off(lambda one: one.last["fuel_kg"]),
        "Max-Q, parts per million": per_million("dynamic_pressure_pa"),
        "Peak heating, parts per million": per_million("heat_flux_w_m2"),
        "Worst time of an event, s": max(
            abs(a.time_s - b.time_s) for a, b in zip(ours, true, strict=True)
        ),
    }


def launches():
    for world in WORLDS:
        for name in PRESETS:
            yield rl.Vehicle.preset(name), rl.Autopilot(), world
    for seed in range(STACKS):
        yield *stack(seed), WORLDS[seed % 2]


if __name__ == "__main__":
    found = []
    for vehicle, pilot, world in launches():
        *rough, fine = (rl.fly(vehicle, pilot, world=world, dt=dt) for dt in (None, 0.02, FINE))
        found.append([errors_of(flight, fine) for flight in rough])
    print("| Difference | Default, median | Default, worst | 0.02 s, median | 0.02 s, worst |")
    print("| --- | --: | --: | --: | --: |")
    for name in found[0][0]:
        columns = np.array([[errors[name] for errors in pair] for pair in found]).T
        figures = [float(f"{f(column):.2g}") for column in columns for f in (np.median, np.max)]
        print("|", " | ".join([name, *(f"{figure:,g}" for figure in figures)]), "|")
