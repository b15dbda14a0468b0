"""Altimeter logs, as the devices and their programs export them."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from rocketlab.errors import BadInput, NeedsUnit, choose
from rocketlab.formats.files import Source, blaming, read_bytes
from rocketlab.formats.tables import columns
from rocketlab.formats.tables.table import Quantity, Table, read_table, words_of
from rocketlab.kernels.constants import G0
from rocketlab.kernels.jit import Array

ALTITUDE = columns.ALTITUDE._replace(pattern=r"\b(altitude|alt|height|agl|z|h)\b")
SPEED = Quantity("speed", r"\b(velocity|speed|vz|v)\b", columns.SPEEDS)
TILT = Quantity("tilt", r"\btilt\b", columns.DEGREES)
NOT_BAROMETRIC = {"gps", "inertial", "accel", "acceleration", "gyro", "mag", "max", "velocity"}
UNITS = {"ft": "ft", "feet": "ft", "m": "m", "metres": "m", "meters": "m"}
SPIKE = 1.0  # s: an ejection charge's pressure spike is over well within this
SURELY_ALOFT = 30.0  # m: a log that never comes below this was measured from the sea


@dataclass(frozen=True, eq=False)
class Log:
    """Channels in SI units, from "time_s" and "altitude_m" (above the pad) on."""

    name: str
    channels: dict[str, Array]
    columns: tuple[str, ...] = ()  # the headings that they came from

    def __getitem__(self, channel: str) -> Array:
        return self.channels[channel]

    @cached_property
    def smooth_altitude(self) -> Array:
        """A running median over a second, which a spike cannot move."""
        import pandas as pd  # slow to import

        # By the clock and not by rows, since devices slow their rate at apogee.
        times = pd.to_timedelta(self["time_s"] - self["time_s"][0], unit="s")
        series, width = pd.Series(self["altitude_m"], times), pd.Timedelta(seconds=SPIKE)
        return series.rolling(width, center=True, closed="both").median().to_numpy()

    @property
    def apogee(self) -> float:
        return float(self.smooth_altitude.max())

    @property
    def apogee_time(self) -> float:
        """The middle of the top, which is flat."""
        return float(np.median(self["time_s"][self.smooth_altitude >= self.apogee - 1e-9]))

    @cached_property
    def liftoff_time(self) -> float:
        """A steady acceleration makes √altitude a straight line: follow the early climb back to the pad."""
        time, altitude = self["time_s"], self["altitude_m"]
        top = int(np.argmax(self.smooth_altitude >= 0.2 * self.apogee))
        low, high = (
            np.flatnonzero(altitude[:top] <= part * self.apogee).max(initial=0)
            for part in (0.005, 0.04)
        )
        early = slice(low + 1, max(high, low + 3) + 1)
        if len(time[early]) < 2 or np.ptp(time[early]) == 0:
            return float(time[0])
        slope, intercept = np.polyfit(time[early], np.sqrt(np.maximum(altitude[early], 0)), 1)
        return float(-intercept / slope) if slope > 0 else float(time[0])

    @property
    def summary(self) -> dict[str, float | str]:
        time = self["time_s"]
        return {
            "apogee_m": self.apogee,
            "time_to_apogee_s": self.apogee_time - self.liftoff_time,
            "highest_sample_m": float(self["altitude_m"].max()),
            "duration_s": float(time[-1] - time[0]),
            "samples": len(time),
            "columns": ", ".join(self.columns),
        }

    def __repr__(self) -> str:
        return f"<Log: {self.name}, apogee {self.apogee:,.1f} m>"


def _columns_for(table: Table, quantity: Quantity) -> list[int]:
    if not (found := table.matches(quantity)):
        headings = ", ".join(table.header or [])
        raise BadInput(f"it has no column for {quantity.what}. Its headings are: {headings}.")
    return found


def _altitude_column(table: Table, unit: str | None) -> int:
    def rank(column: int) -> tuple[int, ...]:
        words, own = set(words_of(table.name(column)).split()), table.unit(column, ALTITUDE)
        is_other = not words.isdisjoint(NOT_BAROMETRIC)
        is_vague = words.isdisjoint({"altitude", "alt", "height", "agl"})
        from_pad = bool(words & {"agl", "height"}) - bool(words & {"asl", "msl"})
        return is_other, is_vague, -from_pad, own is None, own != unit, not own

    return min(_columns_for(table, ALTITUDE), key=rank)


def _time_column(table: Table, altitude: int) -> int:
    """Seconds if there are any. Of logs laid side by side, each has its time just before it."""

    def rank(column: int) -> tuple[int, ...]:
        is_clock = any(":" in cells[column] for _, cells in table.rows[:5] if column < len(cells))
        has_strange_unit = table.unit(column, columns.TIME) is None
        return has_strange_unit, is_clock, column > altitude, abs(column - altitude)

    return min(_columns_for(table, columns.TIME), key=rank)


def _length_unit(table: Table, column: int, given: str | None) -> float:
    """From the heading, or a line above it such as "Apogee: 2450' AGL", or else from the user."""
    above = re.search(r"(?im)^\W*apogee\W+[\d.,]+\s*('|ft|feet|m\b|met)", table.preamble)
    stated = table.unit(column, ALTITUDE)
    if above and not stated:
        stated = "m" if above[1].lower().startswith("m") else "ft"
    if stated and given and ALTITUDE.units[stated] != ALTITUDE.units[given]:
        raise BadInput(
            f"it says that its altitude is in {stated}, not {given}. Leave the unit out."
        )
    if not (unit := stated or given):
        raise NeedsUnit(
            "it does not say whether its altitude is in feet or metres. Give the unit: ft or m."
        )
    return ALTITUDE.units[unit][0]


def _parse(content: bytes, name: str, unit: str | None) -> Log:
    table = read_table(content)
    if table.header is None and max(sum(map(bool, cells)) for _, cells in table.rows) > 2:
        raise BadInput("its columns need headings, with one for time and one for altitude.")
    height = _altitude_column(table, unit) if table.header else 1
    clock = _time_column(table, height) if table.header else 0
    metres, as_written = _length_unit(table, height, unit), {"": (1.0, 0.0)}
    channels = {
        "time_s": table.values(clock, columns.TIME),
        "altitude_m": metres * table.values(height, ALTITUDE._replace(units=as_written)),
    }
    used = [clock, height]
    if (speed := table.find(SPEED)) is not None and (own := table.unit(speed, SPEED)) is not None:
        # With no unit of its own, it goes with the altitude's.
        units = SPEED.units if own else {"": (metres, 0.0)}
        channels["vertical_speed_m_s"] = table.values(speed, SPEED._replace(units=units))
        used.append(speed)
    if (tilt := table.find(TILT)) is not None and table.unit(tilt, TILT) is not None:
        channels["pitch_deg"], used = 90 - table.values(tilt, TILT), [*used, tilt]

    whole = np.flatnonzero(np.isfinite(channels["time_s"] + channels["altitude_m"]))
    if len(whole) < 5:
        raise BadInput(f"it has only {len(whole)} rows with both a time and an altitude.")
    if np.ptp(channels["time_s"][whole]) > 1e7:
        raise BadInput(
            "its times span months. Give the time's unit in its heading, as in time (ms)."
        )
    order = whole[np.argsort(channels["time_s"][whole], kind="stable")]
    channels = {key: one[order] for key, one in channels.items() if np.isfinite(one[order]).any()}
    log = Log(name, channels, tuple(filter(None, map(table.name, used))))
    words = set(words_of(table.name(height)).split())
    if words & {"asl", "msl"} or ("agl" not in words and log.smooth_altitude.min() > SURELY_ALOFT):
        above_the_pad = channels["altitude_m"] - np.median(channels["altitude_m"][:3])
        log = Log(name, channels | {"altitude_m": above_the_pad}, log.columns)
    if not log.apogee > 0:
        raise BadInput("its altitude never rises.")
    if log.apogee_time - log.liftoff_time > 30 + 20 * np.sqrt(2 * log.apogee / G0):
        raise BadInput(
            "its climb would have taken far too long. If its time is in milliseconds, head it time (ms)."
        )
    return log


def read_log(source: Source | bytes, unit: str | None = None, name: str = "The file") -> Log:
    """Read a log from a path or from its bytes. `unit` is "ft" or "m", for one that does not say."""
    unit = unit and choose("unit", unit, UNITS)
    with blaming(name if isinstance(source, bytes) else source):
        name = name if isinstance(source, bytes) else Path(source).name
        return _parse(read_bytes(source), name, unit)
