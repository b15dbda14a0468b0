"""A flight's data recorder, as CSV or JSON: what happened, and never what was planned."""

import csv
import io
import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel, ValidationError

from rocketlab.errors import BadInput
from rocketlab.formats import files
from rocketlab.formats.black_box import rows as black_box_rows
from rocketlab.formats.files import Source, blaming, read_bytes, within_limit, write_new
from rocketlab.formats.tables.columns import TIME, channel_of
from rocketlab.formats.tables.spreadsheet import as_text, from_text
from rocketlab.formats.tables.table import Quantity, Table, read_table
from rocketlab.kernels.jit import Array
from rocketlab.models.description import number
from rocketlab.models.tables import Columns

FORMAT, VERSION = 1, "black_box_format"
RATE = 20.0  # samples a second, at the least
DIGITS = 10  # in a CSV: a millimetre in the Earth's radius, and fewer than a spreadsheet keeps
DECIMALS = 12
ROOM = 0.8  # of the largest file that can be read: a spreadsheet's copy may be longer
ABOUT = ("vehicle", "outcome", "story")
WORDS = ("event", "detail", *ABOUT)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\W*\d"
_NOT_WORDS = re.compile(rf"(?i)[\d.,#($]|(true|false)$|{_MONTH}")
_WITH_EXPONENT = re.compile(r"(?<![^,])[-\d.]+e[-+]\d+")


class Note(NamedTuple):
    """An event, and the row that holds every channel's value just before it."""

    name: str
    time_s: float
    detail: str
    row: int


@dataclass(frozen=True, eq=False, repr=False)
class BlackBox(Columns):
    """`box["altitude_m"]` is a NumPy array, and `box.data` a DataFrame. Time comes first."""

    name: str
    channels: tuple[str, ...]
    rows: Array
    events: tuple[Note, ...]
    about: dict[str, str] = field(default_factory=dict)  # the vehicle, outcome and story
    skipped: tuple[str, ...] = ()  # columns of words that somebody added

    def __repr__(self) -> str:
        span = self.rows[-1, 0] - self.rows[0, 0]
        return f"<BlackBox: {self.name}, {span:,.0f} s, {len(self.events)} events>"


def black_box_of(
    flight: Any,
    name: str = "",
    *,
    rate: float = RATE,
    between: tuple[float, float] | None = None,
    most_rows: float = 500_000,
) -> BlackBox:
    """Where the flight's steps were too long for `rate`, rows are interpolated, and say so.

    If they would make more than `most_rows`, they are left out.
    """
    if not all(hasattr(flight, part) for part in ("rows", "channels", "events", "story")):
        raise BadInput(f"A black box is made from a Flight, not from {flight!r:.60}.")
    gap = 1 / number("rate", rate, RATE, 1e6)
    rows, numbers = black_box_rows.with_events(flight, gap)
    if between is not None:
        if not isinstance(between, tuple | list) or len(between) != 2:
            raise BadInput(f"between must be two times, such as (0, 600), not {between!r:.60}.")
        start, end = (number("between", time) for time in between)
        inside = (start <= rows[:, 0]) & (rows[:, 0] <= end)
        if not inside.any():
            raise BadInput(f"Nothing was recorded between {start:g} s and {end:g} s.")
        rows, numbers = rows[inside], numbers[inside]
    channels = tuple(flight.channels)
    places: black_box_rows.Whole = np.arange(len(rows))
    if black_box_rows.pieces(rows[:, 0], gap).sum() <= most_rows:
        rows, places = black_box_rows.filled(channels, rows, gap)
    if "interpolated" not in channels:
        is_made_up = np.isin(np.arange(len(rows)), places, invert=True)
        channels, rows = (*channels, "interpolated"), np.column_stack([rows, is_made_up])
    events = tuple(
        Note(flight.events[n].name, float(rows[row, 0]), flight.events[n].detail, int(row))
        for n, row in zip(numbers[numbers >= 0], places[numbers >= 0], strict=True)
    )
    vehicle = str(getattr(flight.craft, "name", type(flight.craft).__name__))
    about = {"vehicle": vehicle, "outcome": flight.outcome, "story": flight.story}
    return BlackBox(name or vehicle, channels, rows, events, about)


def save_black_box(
    flight: Any,
    path: Source,
    *,
    overwrite: bool = False,
    rate: float = RATE,
    between: tuple[float, float] | None = None,
) -> Path:
    """Write a Flight as .csv or .json, with at least `rate` samples a second."""
    writers = {".csv": _to_csv, ".json": _to_json}
    if (write := writers.get(Path(path).suffix.lower())) is None:
        raise BadInput(f"{path}: a black box's name must end in .csv or .json.")
    box = black_box_of(flight, rate=rate, between=between, most_rows=0)
    sample = box.rows[:: math.ceil(len(box.rows) / 200)]
    row_size = len(write(replace(box, rows=sample, events=(), about={}))) / len(sample)
    most_rows = ROOM * files.LARGEST_FILE / row_size
    if len(box.rows) > most_rows:
        raise BadInput(
            f"{path}: it would be too large to open again, past the limit of "
            f"{files.LARGEST_FILE // 1_000_000} MB. Save a part, with between=(start, end)."
        )
    box = black_box_of(flight, rate=rate, between=between, most_rows=most_rows)
    with blaming(path):
        content = within_limit(write(box))
    write_new(path, content, overwrite)
    return Path(path)


def read_black_box(source: Source | bytes, name: str = "") -> BlackBox:
    """From a path, or a file's bytes. Any table with headings and a time column will do."""
    if not isinstance(source, bytes):
        name = name or Path(source).name
    with blaming(source if not isinstance(source, bytes) else name or "The file"):
        content = within_limit(source) if isinstance(source, bytes) else read_bytes(source)
        if not content.strip():
            raise BadInput("it is empty.")
        is_json = content[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"{", b"["))
        box = _from_json(content) if is_json else _from_table(read_table(content))
        return replace(box, name=name or box.about.get("vehicle", "Black box"))


def _check_version(version: float) -> None:
    if version != FORMAT:
        raise BadInput(
            f"its format is {version:g}, and this rocketlab reads format {FORMAT}. "
            "It may come from a newer one."
        )


def _in_order(channels: list[str], rows: Array, events: list[Note], **rest: Any) -> BlackBox:
    """With time first and rising, as it may not be once a spreadsheet has sorted the rows."""
    clock = channels.index("time_s")
    order, columns = np.argsort(rows[:, clock], kind="stable"), list(range(len(channels)))
    columns.insert(0, columns.pop(clock))
    moved_to = np.argsort(order)
    events = [event._replace(row=int(moved_to[event.row])) for event in events]
    events.sort(key=lambda event: event.row)
    names = tuple(channels[column] for column in columns)
    return BlackBox("", names, rows[order][:, columns], tuple(events), **rest)


# CSV


def _cell(text: str) -> str:
    """On one line, and safe from a spreadsheet's formulas and its taste for numbers and dates."""
    text = " ".join(text.split())
    return f"'{text}" if _NOT_WORDS.match(text) else as_text(text)


def _without_exponent(number: re.Match[str]) -> str:
    """A spreadsheet that is given 1.23456e-05 shows it, and saves it again, as 1.23E-05."""
    return np.format_float_positional(round(float(number[0]), DECIMALS) + 0.0, trim="-")


def _to_csv(box: BlackBox) -> bytes:
    def line(cells: list[str]) -> str:
        csv.writer(text := io.StringIO(), lineterminator="").writerow(cells)
        return text.getvalue()

    def lines() -> Iterator[str]:
        yield line([*map(_cell, box.channels), VERSION, *WORDS])
        events = {event.row: [event.name, event.detail] for event in box.events}
        numbers = ",".join([f"%.{DIGITS}g"] * len(box.channels))
        for place, row in enumerate(box.rows + 0.0):  # adding 0 turns -0 into 0
            cells = _WITH_EXPONENT.sub(_without_exponent, numbers % tuple(row.tolist()))
            cells = cells.replace("nan", "").replace("-inf", "'-inf")  # or it would be a formula
            words = "," * (len(WORDS) - 1)
            if place == 0 or place in events:
                about = [box.about.get(key, "") if place == 0 else "" for key in ABOUT]
                words = line(list(map(_cell, events.get(place, ["", ""]) + about)))
            yield f"{cells},{FORMAT},{words}"

    # Without the mark at its start, Excel would not take it for UTF-8.
    return "".join(f"{text}\r\n" for text in lines()).encode("utf-8-sig")


def _from_table(table: Table) -> BlackBox:
    if table.header is None:
        raise BadInput("a black box needs its row of headings, with time_s among them.")
    numbers: dict[str, Array] = {}
    words: dict[str, list[str]] = {}
    skipped = []
    for column, heading in enumerate(table.header):
        name, (factor, offset) = channel_of(heading)
        name = "time_s" if name in ("time", "t") else name
        while name in numbers or name in words:
            name = f"other_{name}"
        if name in WORDS:
            words[name] = [from_text(cell) for cell in table.texts(column)]
        elif name and (name == "time_s" or not table.is_words(column)):
            what = TIME.what if name == "time_s" else name
            quantity = Quantity(what, "", {"": (factor, offset)}, may_be_infinite=name != "time_s")
            numbers[name] = table.values(column, quantity)
        elif any(table.cells(column)):
            skipped.append(heading or f"column {column + 1}")
    if "time_s" not in numbers:
        raise BadInput(
            f"it has no column for time. Its headings are: {', '.join(table.header):.200}."
        )
    timed = np.isfinite(numbers["time_s"])
    _check_rows(table, timed, numbers.pop(VERSION, None))
    if len(numbers) < 2 or not timed.any():
        raise BadInput("it needs times, and at least one more column of numbers.")
    blank = [""] * len(timed)
    times, places = numbers["time_s"].tolist(), (np.cumsum(timed) - 1).tolist()
    events = [
        Note(name, times[row], words.get("detail", blank)[row], places[row])
        for row, name in enumerate(words.get("event", blank))
        if name and timed[row]
    ]
    about = {key: next(filter(None, words.get(key, blank)), "") for key in ABOUT}
    rows = np.column_stack(list(numbers.values()))[timed]
    told = {key: text for key, text in about.items() if text}
    return _in_order(list(numbers), rows, events, about=told, skipped=tuple(skipped))


def _check_rows(table: Table, timed: Array, versions: Array | None) -> None:
    """Every row states the format, which also shows up a row that is cut short or out of line."""
    width = len(table.header or [])
    for line, cells in table.rows:
        if any(cells[width:]):
            raise BadInput(f"line {line} has more cells than there are headings.")
    if versions is None or np.isnan(versions).all():
        return
    _check_version(float(np.nanmedian(versions)))
    # A row with neither a time nor a format is somebody's totals.
    for row in np.flatnonzero(np.where(timed, versions != FORMAT, versions == FORMAT)):
        problem = f"is cut short or out of line: its {VERSION} is not {FORMAT}"
        raise BadInput(f"line {table.rows[row][0]} {problem if timed[row] else 'has no time'}.")


# JSON


class _Event(BaseModel):
    name: str
    detail: str = ""
    row: int


class _File(BaseModel):
    vehicle: str = ""
    outcome: str = ""
    story: str = ""
    events: list[_Event] = []
    channels: dict[str, list[float | None]]  # "inf" and "-inf" are read as numbers


def _to_json(box: BlackBox) -> bytes:
    def strict(values: Array) -> list[Any]:
        listed: list[Any] = values.tolist()
        for place in np.flatnonzero(~np.isfinite(values)):
            listed[place] = None if math.isnan(listed[place]) else str(listed[place])
        return listed

    content = {
        VERSION: FORMAT,
        **box.about,
        "events": [event._asdict() for event in box.events],
        "channels": {name: strict(box[name]) for name in box.channels},
    }
    return json.dumps(content, allow_nan=False, separators=(",", ":")).encode()


def _from_json(text: bytes) -> BlackBox:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"it is not valid JSON: {error}.") from None
    if not isinstance(content, dict) or not isinstance(content.get(VERSION), int | float):
        raise BadInput(f"it is not a black box: it has no number for {VERSION}.")
    _check_version(content[VERSION])
    try:
        file = _File.model_validate(content)
    except ValidationError as error:
        problem = error.errors()[0]
        raise BadInput(f"in {'.'.join(map(str, problem['loc']))}: {problem['msg']}.") from None
    times = np.array(file.channels.get("time_s", []), float)
    if not len(times) or not np.isfinite(times).all() or len(file.channels) < 2:
        raise BadInput("it needs a time_s with no gaps, and at least one more channel.")
    for name, values in file.channels.items():
        if len(values) != len(times):
            raise BadInput(f"{name} has {len(values)} values, and time_s has {len(times)}.")
    for event in file.events:
        if not 0 <= event.row < len(times):
            raise BadInput(
                f"the event {event.name!r:.40} is at row {event.row}, which is not there."
            )
    events = [Note(e.name, float(times[e.row]), e.detail, e.row) for e in file.events]
    rows = np.array(list(file.channels.values()), float).T
    about = {key: getattr(file, key) for key in ABOUT if getattr(file, key)}
    return _in_order(list(file.channels), rows, events, about=about)
