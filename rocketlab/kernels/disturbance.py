"""What disturbs any craft from outside: added forces, gusts, and random kicks.

Directions are the craft's own world axes, except that gusts are east, north and up. All of it
holds through a step, and changes between steps.
"""

import math

import numpy as np

from rocketlab.kernels.jit import Array, Record, kernel, numbers
from rocketlab.kernels.noise import dryden_across, dryden_step, normal_pair

DISTURBANCE = np.dtype(
    [
        *(
            (name, np.int64)
            for name in ("seed", "is_random", "is_held", "speed_at", "airspeed_at", "altitude_at")
        ),
        *numbers("force_x", "force_y", "force_z", "moment_x", "moment_y", "moment_z").descr,
        *numbers("gust_east", "gust_north", "gust_up", "sigma", "sine_gust").descr,
        *numbers("intensity", "length_scale", "downwind_east", "downwind_north").descr,
        *numbers("along", "across", "across_lag", "upward", "upward_lag").descr,
    ]
)
KICKS, GUSTS, SINES = 0, 10, 20  # streams of noise
SINE_TOP = 30_000.0  # m, by which the classic gusts have faded out
SLOWEST_AIR = 1.0  # m/s: even a craft that drifts with the wind meets new air


@kernel
def kick(velocities: Array, spread: float, seed: int, step: int) -> None:
    """Give each component a normal kick. Every node of a frame gets the same one."""
    x, y = normal_pair(seed, KICKS, step)
    kicks = (x, y, normal_pair(seed, KICKS + 1, step)[0])
    for i in range(len(velocities)):
        velocities[i] += spread * kicks[i % 3]


@kernel
def blow(outside: Record, t: float, step: int, passed: float, altitude: float) -> None:
    """Renew the gust, after `passed` metres of air."""
    east = north = up = 0.0
    if outside.intensity:
        lengths = min(passed / outside.length_scale, 50.0)
        (a, b), (c, d) = (
            normal_pair(outside.seed, GUSTS, step),
            normal_pair(outside.seed, GUSTS + 1, step),
        )
        e = normal_pair(outside.seed, GUSTS + 2, step)[0]
        outside.along = dryden_step(outside.along, 0.0, lengths, e, 0.0)[0]
        outside.across, outside.across_lag = dryden_step(
            outside.across, outside.across_lag, lengths, a, b
        )
        outside.upward, outside.upward_lag = dryden_step(
            outside.upward, outside.upward_lag, lengths, c, d
        )
        left = dryden_across(outside.across, outside.across_lag)
        east = outside.intensity * (
            outside.along * outside.downwind_east - left * outside.downwind_north
        )
        north = outside.intensity * (
            outside.along * outside.downwind_north + left * outside.downwind_east
        )
        up = outside.intensity * dryden_across(outside.upward, outside.upward_lag)
    if outside.sine_gust:
        p, q = normal_pair(outside.seed, SINES, 0)
        size = outside.sine_gust * min(max(1 - altitude / SINE_TOP, 0.0), 1.0)
        east += size * math.sin(0.5 * t + 3 * p) * math.sin(0.13 * t + 3 * q)
        north += size * math.sin(0.37 * t + 3 * q) * math.sin(0.19 * t - 3 * p)
    outside.gust_east, outside.gust_north, outside.gust_up = east, north, up


@kernel
def disturb(
    outside: Record, t: float, dt: float, step: int, velocities: Array, reading: Array
) -> None:
    """After a step of dt, which ended at step number `step`."""
    if outside.sigma and not outside.is_held:
        kick(
            velocities,
            outside.sigma * reading[outside.speed_at] * math.sqrt(dt),
            outside.seed,
            step,
        )
    if outside.intensity or outside.sine_gust:
        passed = max(reading[outside.airspeed_at], SLOWEST_AIR) * dt
        blow(outside, t, step, passed, reading[outside.altitude_at])
