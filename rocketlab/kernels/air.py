"""Reading the air from tables, and the drag that it makes."""

import math
from typing import NamedTuple

from rocketlab.kernels.jit import Array, integers, kernel
from rocketlab.kernels.vectors import Vector

LOWEST = -5_000.0  # m: the altitude of an atmosphere table's first row
SPACING = 50.0  # m between its rows
DENSITY, PRESSURE, TEMPERATURE, SOUND_SPEED = range(4)  # its columns
KEY, VALUE = integers(0, 1)  # any other table is searched by its first column
ALTITUDE, TO_EAST, TO_NORTH = integers(0, 1, 2)  # a wind table's columns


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
        lower * table[row, DENSITY] + upper * table[row + 1, DENSITY],
        lower * table[row, PRESSURE] + upper * table[row + 1, PRESSURE],
        lower * table[row, TEMPERATURE] + upper * table[row + 1, TEMPERATURE],
        lower * table[row, SOUND_SPEED] + upper * table[row + 1, SOUND_SPEED],
    )


@kernel
def bracket(table: Array, x: float) -> tuple[int, float]:
    """Find x in a table's first column: the row before it, and how far it is to the next."""
    low, high = 0, len(table) - 1
    if not x > table[low, KEY]:
        return 0, 0.0
    if x >= table[high, KEY]:
        return high - 1, 1.0
    while high - low > 1:
        middle = (low + high) // 2
        if table[middle, KEY] <= x:
            low = middle
        else:
            high = middle
    return low, (x - table[low, KEY]) / (table[high, KEY] - table[low, KEY])


@kernel
def interpolate(table: Array, row: int, part: float, column: int) -> float:
    """A column's value, `part` of the way from one row to the next."""
    return table[row, column] + part * (table[row + 1, column] - table[row, column])


@kernel
def look_up(table: Array, x: float) -> float:
    """Interpolate a table of (x, y) rows, holding the end values beyond its ends."""
    row, part = bracket(table, x)
    return interpolate(table, row, part, VALUE)


@kernel
def wind_at(table: Array, altitude: float) -> tuple[float, float]:
    """The air's velocity towards east and north."""
    row, part = bracket(table, altitude)
    return interpolate(table, row, part, TO_EAST), interpolate(table, row, part, TO_NORTH)


@kernel
def dynamic_pressure(density: float, airspeed: float) -> float:
    return 0.5 * density * airspeed**2


@kernel
def drag_force(density: float, drag_area: float, vx: float, vy: float, vz: float) -> Vector:
    """D = ½·ρ·v²·Cd·A, against the velocity through the air. `drag_area` is Cd·A."""
    airspeed = math.sqrt(vx**2 + vy**2 + vz**2)
    per_unit_velocity = -0.5 * density * airspeed * drag_area
    return Vector(per_unit_velocity * vx, per_unit_velocity * vy, per_unit_velocity * vz)
