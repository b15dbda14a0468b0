"""Finding the table in a text file, and which column means what in which unit.

One reader serves thrust curves, drag tables, weather, altimeter logs and black boxes.
"""

import csv
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from rocketlab.errors import BadInput
from rocketlab.formats.files import text_of
from rocketlab.kernels.jit import Array

_NUMBER = re.compile(r"[+-]?(?=[.,]?\d)[\d.,]*([eE][+-]?\d+)?")
_GROUPED = {
    mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}(\{mark}\d{{3}})+([^\d{mark}]\d*)?") for mark in ".,"
}
_CLOCK = re.compile(r"(?:[\d/-]+[ T])?(\d+):(\d\d):(\d\d(?:[.,]\d+)?)Z?")
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]?$)")  # but not a spreadsheet's #DIV/0!
_MISSING = ("", "na", "n/a", "nan", "null", "none", "-", "--", "#n/a")
_INFINITE = re.compile(r"([+-]?)(inf|infinity|∞)", re.IGNORECASE)
_NEEDS_TIDYING = re.compile(r"[^!-&(-~\t]")  # a space, an apostrophe, or anything beyond ASCII
_PLAIN = {mark: re.compile(rf"[0-9eE+\-{mark}]*") for mark in ".,"}
_SNIFFED_LINES = 300
_ENOUGH_VOTES = 5000
_LONGEST_CELL = 20  # lines


class Quantity(NamedTuple):
    """A column to look for: a pattern for its name, and (factor, offset) to SI for each unit.

    The unit "" is assumed when none is given. Without it, a unit is demanded.
    """

    what: str
    pattern: str
    units: Mapping[str, tuple[float, float]]
    may_be_infinite: bool = False


def _tidy(cell: str) -> str:
    cell = unicodedata.normalize("NFKC", cell).strip().lstrip("'").replace("−", "-")
    return re.sub(r"(?<=\d)[ '’](?=\d{3}\b)", "", cell)  # 1 234.5


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _is_data(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell.lower() not in _MISSING]
    numbers = sum(1 for cell in filled if _NUMBER.fullmatch(cell) or _CLOCK.fullmatch(cell))
    return numbers >= 2 and 2 * numbers >= len(filled) and not _COMMENT.match(filled[0])


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return line.split()
    # A line at a time, so that a stray quote in a title cannot swallow the table.
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])


def _split(lines: list[str], delimiter: str) -> list[list[str]]:
    # A black box has a million cells, and hardly any of its lines need tidying.
    return [
        list(map(_tidy if _NEEDS_TIDYING.search(line) else str.strip, _cells(line, delimiter)))
        for line in lines
    ]


def _join_broken_rows(lines: list[str], delimiter: str) -> None:
    """A quoted cell may hold line breaks. The lines that it took up are left blank."""
    for place, line in enumerate(lines):
        if delimiter == " " or line.count('"') % 2 == 0:
            continue
        with suppress(csv.Error):  # a stray quote
            following = [f"{text} " for text in lines[place : place + _LONGEST_CELL]]
            reader = csv.reader(following, delimiter=delimiter, skipinitialspace=True)
            cells, taken = list(map(_tidy, next(reader))), reader.line_num
            whole = " ".join(lines[place : place + taken])
            if taken > 1 and whole.count('"') % 2 == 0 and _is_data(cells):
                next(csv.reader([whole], delimiter=delimiter, strict=True))
                lines[place : place + taken] = [whole] + [""] * (taken - 1)


def _decimal_mark(rows: list[tuple[int, list[str]]]) -> str:
    """Any number that cannot be a grouping of thousands shows which mark is the decimal one."""

    def numbers() -> Iterator[tuple[int, str]]:
        return ((line, cell) for line, cells in rows for cell in cells if _is_number(cell))

    marks = (
        mark
        for _, cell in numbers()
        for mark in ".,"
        if mark in cell
        and not _GROUPED[mark].fullmatch(cell)
        and cell.rfind(mark) == max(cell.rfind("."), cell.rfind(","))
    )
    votes = Counter(islice(marks, _ENOUGH_VOTES))
    if votes:
        return votes.most_common(1)[0][0]
    for line, cell in numbers():
        if cell.count(",") == 1:
            raise BadInput(
                f"line {line}: {cell} could be thousands or decimals. Write it with a decimal point."
            )
    return "."


def words_of(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z]{3})(?=[A-Z])", " ", name).lower()
    return " ".join(re.findall(r"[a-z0-9%]+", spaced))


@dataclass(frozen=True)
class Table:
    header: list[str] | None
    rows: list[tuple[int, list[str]]]  # each with its line number
    decimal: str
    preamble: str
    lines: list[str]
    delimiter: str

    def matches(self, quantity: Quantity) -> list[int]:
        """The columns whose names fit."""
        names = map(words_of, self.header or [])
        return [n for n, name in enumerate(names) if re.search(quantity.pattern, name)]

    def find(self, quantity: Quantity) -> int | None:
        return next(iter(self.matches(quantity)), None)

    def cells(self, column: int) -> list[str]:
        return [cells[column] if column < len(cells) else "" for _, cells in self.rows]

    def texts(self, column: int) -> list[str]:
        """A column of words, as they were written but for their spacing."""
        return [
            " ".join(_cells(self.lines[line - 1], self.delimiter)[column].split()) if cell else ""
            for (line, _), cell in zip(self.rows, self.cells(column), strict=True)
        ]

    def is_words(self, column: int) -> bool:
        """Whether most of what a column holds is not numbers, nor even badly written ones."""
        filled = islice((cell for cell in self.cells(column) if cell.lower() not in _MISSING), 200)
        votes = [bool(re.match(r"\W*\d", cell) or _INFINITE.fullmatch(cell)) for cell in filled]
        return 2 * sum(votes) < len(votes)

    def _number(self, line: int, cell: str, quantity: Quantity) -> float:
        what = quantity.what
        if cell.lower() in _MISSING:
            return math.nan
        if quantity.may_be_infinite and (infinite := _INFINITE.fullmatch(cell)):
            return float(f"{infinite[1]}inf")
        if what == "time" and (clock := _CLOCK.fullmatch(cell)):
            return 3600 * int(clock[1]) + 60 * int(clock[2]) + float(clock[3].replace(",", "."))
        grouping = "," if self.decimal == "." else "."
        if _is_number(cell) and (grouping not in cell or _GROUPED[grouping].fullmatch(cell)):
            with suppress(ValueError):
                return float(cell.replace(grouping, "").replace(",", "."))
        raise BadInput(
            f"line {line}: the {what} is {cell!r:.40}, which is not a number as the others are written."
        )

    def name(self, column: int) -> str:
        return self.header[column] if self.header and column < len(self.header) else ""

    def unit(self, column: int, quantity: Quantity) -> str | None:
        """The unit that a column's heading gives, "" if it gives none, or None for a strange one."""
        bracketed = re.search(r"[(\[]([^)\]]*[^\W\d][^)\]]*)[)\]]", self.name(column))
        words = words_of(bracketed[1] if bracketed else self.name(column)).split()
        endings = ["".join(words[-size:]) for size in (3, 2, 1) if len(words) >= size]
        unit = next((ending for ending in [*endings, *words] if ending in quantity.units), "")
        is_datum = set(words) <= {"agl", "asl", "msl"}
        return None if bracketed and not unit and not is_datum and len(quantity.units) > 1 else unit

    def values(self, column: int, quantity: Quantity) -> Array:
        """In SI, with NaN for an empty cell."""
        unit = self.unit(column, quantity)
        if unit is None or unit not in quantity.units:
            known = ", ".join(filter(None, quantity.units))
            raise BadInput(
                f"the column {self.name(column)!r} needs a unit for its {quantity.what} "
                f"in its heading: one of {known}."
            )
        factor, offset = quantity.units[unit]
        return self._numbers(column, quantity) * factor + offset

    def _numbers(self, column: int, quantity: Quantity) -> Array:
        cells = self.cells(column)
        if _PLAIN[self.decimal].fullmatch("".join(cells)):
            with suppress(ValueError):  # the slow way will name the line
                return np.array([float(cell.replace(",", ".") or "nan") for cell in cells])
        numbered = zip(self.rows, cells, strict=True)
        return np.array([self._number(line, cell, quantity) for (line, _), cell in numbered])

    def columns(self, *quantities: Quantity, by_name: bool = False) -> list[Array]:
        """By name; or in the order given, if the table has just these columns. Incomplete rows are left out."""
        places = [self.find(quantity) for quantity in quantities]
        used = {n for _, cells in self.rows for n, cell in enumerate(cells) if _is_number(cell)}
        unclaimed = sorted(used.difference(places))
        if None in places and (by_name or len(unclaimed) != places.count(None)):
            missing = quantities[places.index(None)].what
            headings = ", ".join(self.header or [])
            found = f"Its headings are: {headings}." if headings else "Give the columns headings."
            raise BadInput(f"it has no column for {missing}. {found}")
        columns = [
            self.values(unclaimed.pop(0) if n is None else n, q)
            for n, q in zip(places, quantities, strict=True)
        ]
        whole = np.isfinite(columns).all(axis=0)
        if not whole.any():
            raise BadInput(f"no row has all of: {', '.join(q.what for q in quantities)}.")
        return [column[whole] for column in columns]


def _header(above: list[list[str]], width: int) -> list[str] | None:
    """The nearest line above the numbers that is as wide as they are; joined to a line of units."""
    least_filled = max(2, width - 1)
    wide = [row for row in above if len(row) >= width and sum(map(bool, row)) >= least_filled]
    if not wide:
        return None
    names = [cell.lstrip("#;% ") for cell in wide[-1]]
    names[0] = re.sub(r"^\w+: *\(", "", names[0])  # "Data: (Time, Altitude)"
    are_units = all(len(words_of(name)) <= 4 for name in names)
    if are_units and len(wide) > 1 and len(wide[-2]) == len(names):
        pairs = zip(wide[-2], names, strict=True)
        return [f"{name.lstrip('#;% ')} ({unit.strip('()[]')})" for name, unit in pairs]
    return names


def read_table(content: bytes) -> Table:
    lines = text_of(content).splitlines()
    try:
        # In "0,5;1,2" commas split it too, so they get the last word only if nothing else does.
        sniffed = lines[:_SNIFFED_LINES]
        scores = {mark: sum(map(_is_data, _split(sniffed, mark))) for mark in "\t;|, "}
        delimiter = next(mark for mark in scores if scores[mark] >= 0.9 * max(scores.values()))
        _join_broken_rows(lines, delimiter)
        rows = list(enumerate(_split(lines, delimiter), 1))
    except csv.Error as error:
        raise BadInput(f"it is not a table: {error}.") from None
    data = [(line, cells) for line, cells in rows if _is_data(cells)]
    if not data:
        raise BadInput(
            "it holds no table: that needs two columns of bare numbers, with any units in headings."
        )
    width = Counter(sum(map(bool, cells)) for _, cells in data).most_common(1)[0][0]
    first, last = data[0][0], data[-1][0]
    # A spoiled first or last row must not pass for a heading or a footnote.
    size = len(data[0][1])
    above = rows[first - 2][1] if first > 1 else []
    if len(above) == size and 2 * sum(map(_is_number, above)) >= width:
        first -= not _COMMENT.match(above[0])
    if last < len(rows) and len(below := rows[last][1]) == size and _is_number(below[0]):
        last += 1
    header = _header([cells for _, cells in rows[: first - 1]], width)
    # Between the first and last rows, one with any number in it is data, to be read or refused.
    body = [
        (n, cells)
        for n, cells in rows[first - 1 : last]
        if any(map(_is_number, cells)) and not _COMMENT.match(cells[0])
    ]
    preamble = "\n".join(lines[: first - 1])
    return Table(header, body, _decimal_mark(body), preamble, lines, delimiter)
