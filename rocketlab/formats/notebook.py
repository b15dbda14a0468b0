"""Jupyter notebooks, read leniently: only their cells matter to us."""

import json
from typing import Any, NamedTuple

from rocketlab.errors import BadInput
from rocketlab.formats.files import text_of


class Cell(NamedTuple):
    kind: str  # "code", "markdown" or "raw"
    source: str
    shown: str  # the plain text of its saved results


def parse_notebook(content: bytes) -> dict[str, Any]:
    if not content.strip():
        raise BadInput("it is empty.")
    try:
        try:
            notebook = json.loads(content)  # UTF-8 or UTF-16, with or without a byte order mark
        except UnicodeDecodeError:
            notebook = json.loads(text_of(content))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"it is damaged, or not a notebook ({error}).") from None
    try:
        cells_of(notebook)
    except (KeyError, TypeError, AttributeError):
        raise BadInput("it is JSON, but not a notebook's list of cells.") from None
    return notebook


def _cell(cell: dict[str, Any]) -> Cell:
    results = (output.get("data", {}).get("text/plain", "") for output in cell.get("outputs") or ())
    source = "".join(cell["source"]).replace("\r\n", "\n")
    return Cell(cell["cell_type"], source, "".join(map("".join, results)))


def cells_of(notebook: dict[str, Any]) -> list[Cell]:
    return list(map(_cell, notebook["cells"]))
