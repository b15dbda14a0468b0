"""The .flight file: every row of a recording, bit for bit, in about an eighth of the space.

After its first line it is one xz stream: a line of JSON, and then the channels. Each channel's
floats are taken as 64-bit integers. Those of a smooth curve are smooth too, so their differences
of high order are small. Only integer arithmetic is used, and it wraps round, so nothing is lost.
"""

import json
import lzma
import math
import re
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from rocketlab.analysis.black_box.box import FORMAT, BlackBox, Header, check_version
from rocketlab.errors import BadInput
from rocketlab.flight.result import Event
from rocketlab.kernels.jit import Array

SIGNATURE = b"rocketlab flight "
HIGHEST_ORDER = 8
MOST_VALUES = 16_000_000  # twice what a flight records
MOST_UNPACKED = 8 * MOST_VALUES + 50_000_000  # bytes, with the header
# A quick search, but a long memory: a sensed channel often repeats a true one.
XZ = {"id": lzma.FILTER_LZMA2, "preset": 1, "dict_size": 2**26, "lc": 1, "pb": 0}


class _File(Header):
    channels: tuple[str, ...]
    orders: list[Annotated[int, Field(ge=0, le=HIGHEST_ORDER)]]  # of each channel's differences
    rows: Annotated[int, Field(ge=1)]
    events: list[tuple[str, float, str, dict[str, float]]]


def _pack(channel: Array) -> tuple[int, bytes]:
    """The order whose differences take the fewest bits, and their bytes, least significant first."""
    differences, candidates = channel.astype("<f8").view("<i8"), []
    for _ in range(HIGHEST_ORDER + 1):
        # Zigzag coding: 0, −1, 1, −2… become 0, 1, 2, 3…, so that the high bytes are zero.
        candidates.append(((differences << 1) ^ (differences >> 63)).astype("<u8"))
        differences = np.diff(differences, prepend=0)
    order = int(np.argmin([np.frexp(one.astype(float))[1].sum() for one in candidates]))
    return order, candidates[order].view(np.uint8).reshape(-1, 8).T.tobytes()


def _unpack(order: int, planes: NDArray[np.uint8]) -> Array:
    zigzag = planes.T.copy().view("<u8")[:, 0]
    integers = (zigzag >> 1) ^ -(zigzag & 1)
    for _ in range(order):
        integers = np.cumsum(integers)
    return integers.view(np.float64)


def _check_size(values: int) -> None:
    if values > MOST_VALUES:
        raise BadInput(f"it has {values:,} values, and the limit is {MOST_VALUES:,}.")


def write(box: BlackBox) -> bytes:
    _check_size(box.rows.size)
    orders, channels = zip(*map(_pack, box.rows.T), strict=True)
    header = Header.of(box, longest=math.inf) | {
        "channels": box.channels,
        "orders": orders,
        "rows": len(box.rows),
        "events": [(e.name, e.time_s, e.detail, dict(e.values)) for e in box.events],
    }
    content = b"".join([json.dumps(header, default=float).encode(), b"\n", *channels])
    return b"%s%d\n" % (SIGNATURE, FORMAT) + lzma.compress(content, filters=[XZ])


def read(content: bytes) -> BlackBox:
    if not (first_line := re.match(SIGNATURE + rb"(\d{1,9})\n", content)):
        raise BadInput("its first line is damaged.")
    check_version(int(first_line[1]))
    stream = lzma.LZMADecompressor(lzma.FORMAT_XZ, memlimit=2 * XZ["dict_size"])
    try:
        unpacked = stream.decompress(content[first_line.end() :], MOST_UNPACKED)
        if not stream.eof:
            raise BadInput("it is cut short." if stream.needs_input else "it is too large to open.")
        line, _, packed = unpacked.partition(b"\n")
        file = _File.checked(json.loads(line))
    except (lzma.LZMAError, json.JSONDecodeError, UnicodeError, RecursionError):
        raise BadInput("it is damaged.") from None
    _check_size(values := file.rows * len(file.channels))
    if len(packed) != 8 * values or len(file.orders) != len(file.channels):
        raise BadInput("its rows do not match its header.")
    if file.channels[:1] != ("time_s",):
        raise BadInput("its first channel is not time_s.")
    planes = np.frombuffer(packed, np.uint8).reshape(-1, 8, file.rows)
    rows = np.column_stack(list(map(_unpack, file.orders, planes)))
    blank = dict.fromkeys(file.channels, math.nan)
    events = tuple(Event(name, t, detail, blank | known) for name, t, detail, known in file.events)
    return file.describe(BlackBox(file.channels, rows, events))
