"""Black boxes: recordings as files, either compact and whole, or as text at a steady rate."""

import math
from dataclasses import fields, replace
from pathlib import Path

from rocketlab.analysis.black_box import compact_file, csv_file, json_file
from rocketlab.analysis.black_box.box import BlackBox
from rocketlab.analysis.black_box.rows import sampled
from rocketlab.errors import BadInput
from rocketlab.flight.result import Recording
from rocketlab.formats import files
from rocketlab.formats.files import Source, blaming, read_bytes, within_limit, write_new
from rocketlab.models.description import number

RATE = 20.0  # samples a second, at the least
MOST_INTERPOLATED = 500_000  # rows in a box that stays in memory
ROOM = 0.8  # of the largest file that can be read: a spreadsheet's copy may be longer
TEXT_WRITERS = {".csv": csv_file.write, ".json": json_file.write}
Stretch = tuple[float, float]


def whole_box(flight: Recording, between: Stretch | None = None) -> BlackBox:
    """With the recording's own rows."""
    if not isinstance(flight, Recording):
        raise BadInput(
            f"A black box is made from a Flight or a record's flight, not {flight!r:.60}."
        )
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


def black_box_of(flight: Recording, name: str = "", every_row: bool = False) -> BlackBox:
    """At the usual rate, or with `every_row` that was recorded. Longer steps are interpolated."""
    box = sampled(whole_box(flight), 1 / RATE, MOST_INTERPOLATED, every_row)
    return replace(box, name=name or box.name)


def black_box_bytes(
    flight: Recording, name: Source, rate: float = RATE, between: Stretch | None = None
) -> bytes:
    """The content of a file of this name, never too large to open again."""
    box, ending = whole_box(flight, between), Path(name).suffix.lower()
    gap = 1 / number("rate", rate, RATE, 1e6)
    with blaming(name):
        if ending == ".flight":
            return within_limit(compact_file.write(box.as_flown()))
        if (write := TEXT_WRITERS.get(ending)) is None:
            raise BadInput("a black box's name must end in .flight, .csv or .json.")
        flown = sampled(box, gap)
        sample = BlackBox(flown.channels, flown.rows[:: math.ceil(len(flown.rows) / 200)], ())
        most_rows = ROOM * files.LARGEST_FILE * len(sample.rows) / len(write(sample))
        if len(flown.rows) > most_rows:
            raise BadInput(
                f"it would be too large to open again, past the limit of "
                f"{files.LARGEST_FILE // 1_000_000} MB. Save it as .flight, which keeps every row, "
                "or save a part, with between=(start, end)."
            )
        return within_limit(write(sampled(box, gap, most_rows)))


def export_bytes(flight: Recording) -> bytes:
    """A CSV black box of every recorded row, however large that makes it."""
    return csv_file.write(sampled(whole_box(flight), 1 / RATE, every_row=True))


def export(flight: Recording, path: Source, overwrite: bool = False) -> Path:
    if Path(path).suffix.lower() != ".csv":
        raise BadInput(f"{path}: an export's name must end in .csv.")
    write_new(path, export_bytes(flight), overwrite)
    return Path(path)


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
    path = None if isinstance(source, bytes) else source
    name = name or Path(path or "").name
    with blaming(path or name or "The file"):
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
