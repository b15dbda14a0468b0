"""Ten orbits of eccentricity 0.1, through `fly`: with watches, and every channel recorded."""

import numpy as np
from scipy.integrate import solve_ivp
from scipy.optimize import brentq

import rocketlab as rl
from tests.benchmarks.timing import best_of, report

ORBIT = rl.Orbit.from_elements(400e3, 0.1, 28.5)
START, DURATION = np.concatenate(ORBIT.state()), 10 * ORBIT.period


def rates(t, state):
    r = state[:3]
    return np.concatenate([state[3:], -rl.EARTH.mu * r / np.linalg.norm(r) ** 3])


def numpy_rk4(steps):
    dt, path = DURATION / steps, [START]
    for n in range(steps):
        t, y = n * dt, path[-1]
        k1 = rates(t, y)
        k2 = rates(t + dt / 2, y + dt / 2 * k1)
        k3 = rates(t + dt / 2, y + dt / 2 * k2)
        k4 = rates(t + dt, y + dt * k3)
        path.append(y + dt / 6 * (k1 + 2 * k2 + 2 * k3 + k4))
    return path[-1][:3]


def kernel(steps):
    """The compiled loop alone, as Simulation calls it. Nothing but the ground is watched."""
    sim = rl.Simulation(ORBIT, dt=DURATION / steps, until=2 * DURATION)
    log, ground = np.zeros((steps + 4, len(sim.channels))), sim._watches.table[:1].copy()

    def run():
        sim.craft.state[:] = START
        sim._clock.steps = sim._clock.rows = 0
        sim.craft.run(sim.craft.kernel.run, sim._work, sim._clock, ground, log, steps)
        return sim.craft.state[:3]

    return run


def dop853(tolerance):
    return solve_ivp(rates, (0, DURATION), START, "DOP853", rtol=tolerance, atol=tolerance).y[
        :3, -1
    ]


def miss(position):
    return np.linalg.norm(position - START[:3])


def main():
    steps = 10_000
    assert np.linalg.norm(kernel(steps)() - numpy_rk4(steps)) < 1e-3
    ours, plain = best_of(kernel(steps), 30), best_of(lambda: numpy_rk4(steps), 3)
    report(
        "RK4 orbit kernel, times NumPy's RK4",
        plain / ours,
        ">= 200",
        f"{ours / steps * 1e9:.0f} ns a step",
    )
    for tolerance in (1e-7, 1e-9, 1e-11):
        error = miss(dop853(tolerance))
        steps = (
            int(brentq(lambda n, error=error: miss(kernel(int(n))()) - error, 500, 1e5, xtol=5)) + 5
        )
        ratio = best_of(lambda tolerance=tolerance: dop853(tolerance)) / best_of(kernel(steps), 30)
        report(
            f"RK4 orbit kernel, times DOP853, both {error:.2g} m out",
            ratio,
            ">= 20",
            f"{steps:,} steps",
        )
