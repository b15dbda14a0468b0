"""Three days to the Moon, through a hand-off; and the Mun mission, with all of its planning."""

import math
import time

import rocketlab as rl
from tests.benchmarks.timing import best_of, report
from tests.flight.test_moons import LANDER, patched_by_scipy

DAYS = 3 * 86_400.0
START = rl.Orbit.from_launch(200e3, 10_965)
WORLD = rl.World(moons=[rl.MOON.but(phase_deg=127, inclination_deg=0)], atmosphere="vacuum")


def main():
    craft, moon = rl.InOrbit(vehicle=LANDER, orbit=START), WORLD.moons[0]
    truth = patched_by_scipy(START, moon, DAYS, 1e-13)[:3]
    flight = rl.fly(craft, world=WORLD, until=DAYS)
    ours = math.dist(flight.rows[-1, 1:4], truth)
    assert flight.event("encounter") and ours < 1e3

    def miss(tolerance):
        return math.dist(patched_by_scipy(START, moon, DAYS, tolerance)[:3], truth)

    loosest = next(10**-n for n in (5, 5.5, 6, 6.5, 7, 7.5, 8, 8.5, 9, 10) if miss(10**-n) < 1e3)
    scipy = best_of(lambda: patched_by_scipy(START, moon, DAYS, loosest))

    def timed():
        """The compiled loop alone, and the whole of `advance`, with Python's part in each event."""
        sim = rl.Simulation(craft, world=WORLD, until=DAYS)
        sim.craft.steer("hold")  # SciPy has no nose to turn at the hand-off
        run, spent = sim._loop, []

        def clocked(*arguments):
            start = time.perf_counter()
            status = run(*arguments)
            spent.append(time.perf_counter() - start)
            return status

        sim._loop, start = clocked, time.perf_counter()
        sim.advance(math.inf)
        return sum(spent), time.perf_counter() - start

    kernel, whole = map(min, zip(*(timed() for _ in range(30)), strict=True))
    detail = (
        f"{kernel * 1e3:.2f} ms; {ours:.2g} m out, against {miss(loosest):.0f} m; "
        f"{scipy / whole:.1f} with Python's share"
    )
    report("Three days to the Moon: the kernel, times DOP853", scipy / kernel, ">= 10", detail)

    mission = rl.missions.goal("Mun and back")
    seconds, flown = best_of(mission.fly_solution), mission.fly_solution().last["time_s"]
    report(
        "To the Mun and back, times real time",
        flown / seconds,
        ">= 50000",
        f"{seconds * 1e3:.0f} ms",
    )
