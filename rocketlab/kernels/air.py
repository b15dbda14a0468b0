"""Reading the air from tables, and the drag that it makes."""

import math
from typing import NamedTuple

from rocketlab.kernels.jit import Array, kernel

LOWEST = -5_000.0  # m: the altitude of an atmosphere table's first row
SPACING = 50.0  # m between its rows


class Air(NamedTuple):
    density: float
    pressure: float
    temperature: float
    sound_speed: float


@kernel
def air_at(table: Array, altitude: float) -> Air:
    """Interpolate an atmosphere table. Its last row holds for everything above it."""
    place = (altitude - LOWEST) / SPACING
    place = min(place, len(table) - 1.0) if place > 0.0 else 0.0
    row = min(int(place), len(table) - 2)
    upper = place - row
    lower = 1.0 - upper
    return Air(
        lower * table[row, 0] + upper * table[row + 1, 0],
        lower * table[row, 1] + upper * table[row + 1, 1],
        lower * table[row, 2] + upper * table[row + 1, 2],
        lower * table[row, 3] + upper * table[row + 1, 3],
    )


@kernel
def bracket(table: Array, x: float) -> tuple[int, float]:
    """Find x in a table's first column: the row before it, and how far it is to the next."""
    low, high = 0, len(table) - 1
    if not x > table[low, 0]:
        return 0, 0.0
    if x >= table[high, 0]:
        return high - 1, 1.0
    while high - low > 1:
        middle = (low + high) // 2
        if table[middle, 0] <= x:
            low = middle
        else:
            high = middle
    return low, (x - table[low, 0]) / (table[high, 0] - table[low, 0])


@kernel
def look_up(table: Array, x: float) -> float:
    """Interpolate a table of (x, y) rows, holding the end values beyond its ends."""
    row, part = bracket(table, x)
    return table[row, 1] + part * (table[row + 1, 1] - table[row, 1])


@kernel
def wind_at(table: Array, altitude: float) -> tuple[float, float]:
    """The air's velocity towards east and north, from (altitude, east, north) rows."""
    row, part = bracket(table, altitude)
    return (
        table[row, 1] + part * (table[row + 1, 1] - table[row, 1]),
        table[row, 2] + part * (table[row + 1, 2] - table[row, 2]),
    )


@kernel
def dynamic_pressure(density: float, airspeed: float) -> float:
    return 0.5 * density * airspeed**2


@kernel
def drag_force(
    density: float, drag_area: float, vx: float, vy: float, vz: float
) -> tuple[float, float, float]:
    """½·ρ·v²·Cd·A, against the velocity through the air. `drag_area` is Cd·A."""
    airspeed = math.sqrt(vx**2 + vy**2 + vz**2)
    per_unit_velocity = -0.5 * density * airspeed * drag_area
    return per_unit_velocity * vx, per_unit_velocity * vy, per_unit_velocity * vz
