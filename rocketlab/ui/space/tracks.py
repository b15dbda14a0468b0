"""Paths as rows of (t, r, v), which the page joins with cubics: a few rows are smooth at any zoom.

A row of NaN is a gap.
"""

import math

import numpy as np
from numpy.typing import NDArray

from rocketlab.flight.result import Recording
from rocketlab.kernels.jit import Array
from rocketlab.kernels.moons import RATE
from rocketlab.models.orbit import Orbit
from rocketlab.models.world import World

STATE = ("time_s", "x_m", "y_m", "z_m", "vx_m_s", "vy_m_s", "vz_m_s")
FINEST_TURN, COARSEST_TURN = 0.1, 1.0  # radians between rows
MOST_ROWS = 1500
LONGEST_PUSH = 8.0  # s between rows
SLOWEST = 30.0  # m/s: the turns of anything slower are too small to see
Bodies = NDArray[np.intp]  # the number of the body that each row belongs to
GAP = np.full((1, 7), np.nan)


def _offsets(world: World, body: int, times: Array) -> Array:
    """What to add to rows that are measured from a body, to measure them from the planet."""
    if not body:
        return np.zeros((len(times), 7))
    (r, v), rate = world.state_of(world.bodies[body], 0), world.moon_table[body - 1, RATE]
    cos, sin = np.cos(rate * times)[:, None], np.sin(rate * times)[:, None]
    return np.hstack([0 * cos, cos * r + sin * v / rate, cos * v - sin * r * rate])


def reframed(rows: Array, world: World, old: int, new: int) -> Array:
    if old == new:
        return rows
    return rows + _offsets(world, old, rows[:, 0]) - _offsets(world, new, rows[:, 0])


def masked(rows: Array, is_kept: NDArray[np.bool_]) -> Array:
    """With a gap wherever rows were left out."""
    is_first_lost = ~is_kept & np.append(False, is_kept[:-1])
    return np.where(is_kept[:, None], rows, np.nan)[is_kept | is_first_lost]


def circle(world: World, moon: int) -> Array:
    rows = np.zeros((97, 7))
    rows[:, 0] = np.linspace(0, math.tau / world.moon_table[moon - 1, RATE], len(rows))
    return reframed(rows, world, moon, 0)


def _columns(flight: Recording, picks: NDArray[np.intp]) -> tuple[Array, Bodies]:
    """Rows from the planet."""
    rows = flight.rows[picks[:, None], [flight.channels.index(name) for name in STATE]]
    bodies = flight["body"][picks] if "body" in flight.channels else np.zeros(len(picks))
    return rows, bodies.astype(int)


def flown(flight: Recording, since: float = 0.0, until: float = math.inf) -> tuple[Array, Bodies]:
    """As few rows as will keep its shape, from the planet; and the body of each."""
    times = flight["time_s"]
    times = times[: np.searchsorted(times, until) + 1]
    first = max(int(np.searchsorted(times, since)) - 1, 0)
    seconds = first + np.flatnonzero(np.diff(np.floor(times[first:]), prepend=-1))
    picks = np.union1d(seconds, [len(times) - 1])
    rows, bodies = _columns(flight, picks)
    local = rows.copy()
    for body in np.unique(bodies[bodies > 0]).tolist():
        local[bodies == body] = reframed(rows[bodies == body], flight.world, 0, body)
    size = np.linalg.norm(local[:, 1:].reshape(-1, 2, 3), axis=2) + np.array([0, SLOWEST])
    change = np.linalg.norm(np.diff(local[:, 1:], axis=0).reshape(-1, 2, 3), axis=2)
    is_hand_off = np.diff(bodies) != 0
    rates = np.append(0, flight.world.moon_table[:, RATE])[bodies[1:]]
    turns = np.maximum((change / size[1:]).max(axis=1), rates * np.diff(rows[:, 0])) * ~is_hand_off
    is_edge = is_hand_off
    if "thrust_n" in flight.channels:
        is_edge = is_edge | np.diff(flight["thrust_n"][picks] > 0)
        is_pushed = flight["acceleration_m_s2"][picks[1:]] > 0.5  # by an engine or by the air
        turns = np.maximum(turns, is_pushed * np.diff(rows[:, 0]) * FINEST_TURN / LONGEST_PUSH)
    step = np.clip(turns.sum() / MOST_ROWS, FINEST_TURN, COARSEST_TURN / 2)
    is_kept = np.append(True, is_edge | (np.diff(np.cumsum(turns) // step, prepend=0) > 0))
    is_kept[-1] = True
    is_kept[:-1] |= is_edge
    return rows[is_kept][-2 * MOST_ROWS :], bodies[is_kept][-2 * MOST_ROWS :]


def state_at(flight: Recording, time: float) -> Orbit:
    """On the same cubic that is drawn, so that the craft sits on its path."""
    times, world = flight["time_s"], flight.world
    before = max(int(np.searchsorted(times, time, side="right")) - 1, 0)
    rows, bodies = _columns(flight, np.array([before, min(before + 1, len(times) - 1)]))
    start, end = reframed(rows, world, 0, int(bodies[0]))
    r, v, span = start[1:4], start[4:], end[0] - start[0]
    if span > 1e-6 and time > start[0]:
        part, mean = (time - start[0]) / span, (end[1:4] - r) / span
        second, third = 3 * mean - 2 * v - end[4:], v + end[4:] - 2 * mean
        r = r + span * part * (v + part * (second + part * third))
        v = v + part * (2 * second + 3 * part * third)
    return Orbit(r=tuple(r.tolist()), v=tuple(v.tolist()), body=world.bodies[bodies[0]])
