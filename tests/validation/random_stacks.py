"""Random launch vehicles from the catalogue of parts, each flown by the autopilot.

python -m tests.validation.random_stacks [FIRST_SEED [TAPER]]
"""

import random
import sys

import rocketlab as rl
from rocketlab.models.parts import ENGINES, FAIRINGS, TANKS
from tests.validation.best_steering import spare_delta_v

COUNT, NEAR = 300, 3e3
TAPER = 2  # a stage holds at least so many times the propellant of the one above
SOLIDS = {"40 t solid case": "Medium solid", "140 t solid case": "Large solid"}
LIQUID_TANKS = [name for name in TANKS if name not in SOLIDS]
LIQUID_ENGINES = [name for name, engine in ENGINES.items() if not engine.solid]


def _parts(chance, may_be_solid):
    tank = chance.choice([*LIQUID_TANKS, *SOLIDS] if may_be_solid else LIQUID_TANKS)
    if tank in SOLIDS:
        return tank, SOLIDS[tank], 1
    return tank, chance.choice(LIQUID_ENGINES), chance.choice([1, 1, 1, 2, 3, 4, 5, 6, 7, 9])


def _stage_under(mass, chance, is_first, is_top, least):
    """A stage at least as big as the one above, with a thrust-to-weight ratio in the range."""
    for _ in range(200):
        tank, name, count = parts = _parts(chance, not is_top)
        engine, shell = ENGINES[name], TANKS[tank]
        weight = rl.G0 * (mass + shell.propellant + shell.mass + count * engine.mass)
        thrust = count * (engine.sea_level_thrust if is_first else engine.thrust)
        low, high = (1.15, 2.5) if is_first else (0.35, 3.0)
        if shell.propellant >= least and low <= thrust / weight <= high:
            return rl.Stage.from_parts(*parts)
    return None


def stack(seed, taper=TAPER):
    """A vehicle and its target. Not by Hypothesis, whose examples vary from run to run."""
    chance = random.Random(seed)
    while True:
        payload, count = 200 * 100 ** chance.random(), chance.choice([2, 2, 3])
        stages = []
        for place in range(count):
            mass = payload + sum(stage.full_mass for stage in stages)
            least = taper * stages[0].propellant if stages else 0
            if not (stage := _stage_under(mass, chance, place == count - 1, not place, least)):
                break
            stages.insert(0, stage)
        else:
            boosters = rl.Boosters.from_parts("40 t solid case", "Medium solid")
            vehicle = rl.Vehicle(
                payload=payload,
                stages=stages,
                fairing=chance.choice(list(FAIRINGS)),
                boosters=boosters if chance.random() < 0.3 else None,
            )
            lift = rl.burns(vehicle)[0].thrust_to_weight_sea_level
            if 1.15 <= lift <= 2.5 and rl.delta_v(vehicle) > 10_200:
                altitude, tilt = chance.uniform(180e3, 800e3), chance.uniform(28.5, 60)
                return vehicle, rl.Autopilot(altitude=altitude, inclination_deg=tilt)


def arrives(flight):
    pilot, last = flight.hooks[0], flight.last
    off = max(abs(last[apsis] - pilot.altitude) for apsis in ("periapsis_m", "apoapsis_m"))
    is_in_plane = abs(last["inclination_deg"] - pilot.inclination_deg) < 0.2
    return flight.outcome == "orbit" and off <= NEAR and is_in_plane


def misses(first=0, taper=TAPER):
    """For each one that does not arrive: its story, and the Δv that the best steering would spare."""
    seeds = range(first, first + COUNT)
    flights = ((seed, rl.fly(*stack(seed, taper))) for seed in seeds)
    return {
        seed: (flight.story, spare_delta_v(flight.craft, flight.hooks[0]))
        for seed, flight in flights
        if not arrives(flight)
    }


if __name__ == "__main__":
    missed = misses(*map(int, sys.argv[1:]))
    for seed, (story, spare) in missed.items():
        print(f"Seed {seed}: at best {spare:.0f} m/s to spare. {story}")
    print(f"{COUNT - len(missed)} of {COUNT} arrived.")
