"""Black boxes: recordings as files, either compact and whole, or as text at a steady rate."""

import math
import warnings
from dataclasses import fields, replace
from pathlib import Path

import numpy as np

from rocketlab.analysis.black_box import compact_file, csv_file, json_file
from rocketlab.analysis.black_box.box import BlackBox
from rocketlab.analysis.black_box.rows import filled, pieces, with_events
from rocketlab.errors import BadInput
from rocketlab.flight.result import Recording
from rocketlab.formats import files
from rocketlab.formats.files import Source, blaming, read_bytes, within_limit, write_new
from rocketlab.models.description import number

RATE = 20.0  # samples a second, at the least
WIDEST_GAP = 1.6  # s between the rows of a text file that has been thinned to fit
ROOM = 0.8  # of the largest file that can be read: a spreadsheet's copy may be longer
TEXT_WRITERS = {".csv": csv_file.write, ".json": json_file.write}
Stretch = tuple[float, float]


def whole_box(flight: Recording, between: Stretch | None = None) -> BlackBox:
    """With the recording's own rows."""
    if not isinstance(flight, Recording):
        raise BadInput(f"A black box is made from a Flight, not from {flight!r:.60}.")
    box = BlackBox(
        **{field.name: getattr(flight, field.name) for field in fields(Recording)},
        name=flight.title,
        vehicle=flight.title,
        hook_event_names=flight.own_event_names,
    )
    if between is None:
        return box
    if not isinstance(between, tuple | list) or len(between) != 2:
        raise BadInput(f"between must be two times, such as (0, 600), not {between!r:.60}.")
    start, end = (number("between", time) for time in between)
    if not len((box := box.between(start, end)).rows):
        raise BadInput(f"Nothing was recorded between {start:g} s and {end:g} s.")
    return box


def _sampled(box: BlackBox, gap: float, most_rows: float = 0) -> BlackBox:
    """Rows about `gap` apart, and one for each event.

    Longer steps are filled with interpolated rows, unless those would make more than `most_rows`.
    """
    box = box.as_flown()
    channels, (rows, numbers) = box.channels, with_events(box, gap)
    places = np.arange(len(rows))
    if most_rows and pieces(rows[:, 0], gap).sum() <= most_rows:
        rows, places = filled(channels, rows, gap)
    if "interpolated" not in channels:
        channels, rows = (*channels, "interpolated"), np.column_stack([rows, rows[:, 0]])
    rows[:, channels.index("interpolated")] = np.isin(np.arange(len(rows)), places, invert=True)
    pairs = zip(numbers.tolist(), places.tolist(), strict=True)
    events = [(box.events[n], row) for n, row in pairs if n >= 0]
    return box.with_rows(channels, rows, events)


def black_box_of(flight: Recording, name: str = "") -> BlackBox:
    """At the usual rate. Where the flight's steps were longer, rows are interpolated, and say so."""
    box = _sampled(whole_box(flight), 1 / RATE, most_rows=500_000)
    return replace(box, name=name or box.name)


def black_box_bytes(
    flight: Recording, name: Source, rate: float = RATE, between: Stretch | None = None
) -> bytes:
    """The content of a file of this name, never too large to open again."""
    ending, box = Path(name).suffix.lower(), whole_box(flight, between)
    wanted = gap = 1 / number("rate", rate, RATE, 1e6)
    with blaming(name):
        if ending == ".flight":
            return within_limit(compact_file.write(box.as_flown()))
        if (write := TEXT_WRITERS.get(ending)) is None:
            raise BadInput("a black box's name must end in .flight, .csv or .json.")
        sample = replace(box, rows=box.rows[:: math.ceil(len(box.rows) / 200)], events=())
        header_size = len(write(replace(sample, rows=box.rows[:1])))
        row_size = max(len(write(sample)) - header_size, 1) / max(len(sample.rows) - 1, 1)
        most_rows = (ROOM * files.LARGEST_FILE - header_size) / row_size
        while len(with_events(box, gap)[0]) > most_rows:
            if gap >= WIDEST_GAP:
                raise BadInput(
                    f"it would be too large to open again, past the limit of "
                    f"{files.LARGEST_FILE // 1_000_000} MB. Save it as .flight, or save a part, "
                    "with between=(start, end)."
                )
            gap *= 2
        if gap > wanted:
            thinned = f"{name}: to fit, it keeps a row every {gap:g} s. A .flight file keeps all."
            warnings.warn(thinned, stacklevel=3)
        return within_limit(write(_sampled(box, gap, most_rows * (gap == wanted))))


def export_bytes(flight: Recording) -> bytes:
    """A CSV black box of every recorded row, however large that makes it."""
    return csv_file.write(_sampled(whole_box(flight), gap=0.0))


def save_black_box(
    flight: Recording,
    path: Source,
    *,
    overwrite: bool = False,
    rate: float = RATE,
    between: Stretch | None = None,
) -> Path:
    """As .flight, with every row; or as .csv or .json, with at least `rate` samples a second."""
    write_new(path, black_box_bytes(flight, path, rate, between), overwrite)
    return Path(path)


def read_black_box(source: Source | bytes, name: str = "") -> BlackBox:
    """From a path, or a file's bytes. Any table with headings and a time column will do."""
    if not isinstance(source, bytes):
        name = name or Path(source).name
    with blaming(source if not isinstance(source, bytes) else name or "The file"):
        content = read_bytes(source)
        if not content.strip():
            raise BadInput("it is empty.")
        if content.startswith(compact_file.SIGNATURE) or name.lower().endswith(".flight"):
            box = compact_file.read(content)
        elif content[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith((b"{", b"[")):
            box = json_file.read(content)
        else:
            box = csv_file.read(content)
        return replace(box, name=name or box.vehicle or "Black box")
