"""Talking to the browser in as few messages as we can."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import numpy as np

_batch = threading.local()


@contextmanager
def batched(courier: Any = None) -> Iterator[None]:
    """Hold every `update` back and send them together, so that the page repaints once.

    A message costs about 2 ms on its way to the page. A `courier`, which is a widget that knows
    how to unpack them (lab/report.js), carries them all in one.
    """
    if getattr(_batch, "held", None) is not None:
        yield
        return
    _batch.held = {}
    try:
        yield
    finally:
        held, _batch.held = _batch.held, None
        letters: list[Any] = []
        enclosures: list[Any] = []
        for widget, hold in held.items():
            if courier is None or widget.comm is None:
                hold.close()
                continue
            widget._send = partial(_enclose, widget.model_id, letters, enclosures)
            try:
                hold.close()
            finally:
                del widget._send
        if letters:
            courier.send(letters, enclosures)


def _enclose(
    address: str, letters: list[Any], enclosures: list[Any], message: Any, buffers: Any = None
) -> None:
    letters.append([address, message, len(buffers or ())])
    enclosures.extend(buffers or ())


def update(widget: Any, **values: Any) -> None:
    """Send only the traits that differ, in one message."""
    with batched():
        for name, value in values.items():
            old = getattr(widget, name)
            if isinstance(value, np.ndarray) or isinstance(old, np.ndarray):
                same = np.array_equal(old, value, equal_nan=np.asarray(value).dtype.kind == "f")
            else:
                same = old == value
            if not same:
                if widget not in _batch.held:
                    _batch.held[widget] = ExitStack()
                    _batch.held[widget].enter_context(widget.hold_sync())
                setattr(widget, name, value)
