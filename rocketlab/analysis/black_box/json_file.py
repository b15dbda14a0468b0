"""A black box as strict JSON, with exact values."""

import json
import math

import numpy as np
from pydantic import BaseModel

from rocketlab.analysis.black_box.box import (
    FORMAT,
    VERSION,
    BlackBox,
    Header,
    check_version,
    in_order,
)
from rocketlab.errors import BadInput
from rocketlab.flight.result import Event
from rocketlab.kernels.jit import Array


class _Event(BaseModel):
    name: str
    detail: str = ""
    row: int
    figures: dict[str, float] = {}


class _File(Header):
    events: tuple[_Event, ...] = ()
    channels: dict[str, list[float | None]]  # "inf" and "-inf" are read as numbers


def write(box: BlackBox) -> bytes:
    def strict(values: Array) -> list[float | str | None]:
        listed: list[float | str | None] = values.tolist()
        for place in np.flatnonzero(~np.isfinite(values)):
            listed[place] = None if math.isnan(values[place]) else str(listed[place])
        return listed

    content = {
        VERSION: FORMAT,
        **Header.of(box),
        "events": [
            {"name": e.name, "time_s": e.time_s, "detail": e.detail, "row": row}
            | {"figures": box.figures_of(e)}
            for row, e in box.events_by_row.items()
        ],
        "channels": {name: strict(box[name]) for name in box.channels},
    }
    return json.dumps(content, allow_nan=False, separators=(",", ":")).encode()


def read(text: bytes) -> BlackBox:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"it is not valid JSON: {error}.") from None
    if not isinstance(content, dict) or not isinstance(content.get(VERSION), int | float):
        raise BadInput(f"it is not a black box: it has no number for {VERSION}.")
    check_version(content[VERSION])
    file = _File.checked(content)
    times = np.array(file.channels.get("time_s", []), float)
    if not len(times) or not np.isfinite(times).all() or len(file.channels) < 2:
        raise BadInput("it needs a time_s with no gaps, and at least one more channel.")
    for name, values in file.channels.items():
        if len(values) != len(times):
            raise BadInput(f"{name} has {len(values)} values, and time_s has {len(times)}.")
    if stray := next((e for e in file.events if not 0 <= e.row < len(times)), None):
        raise BadInput(f"the event {stray.name!r:.40} is at row {stray.row}, which is not there.")
    events = [(Event(e.name, times[e.row], e.detail, e.figures), e.row) for e in file.events]
    rows = np.array(list(file.channels.values()), float).T
    return file.describe(in_order(list(file.channels), rows, events))
