"""Talking to the browser in as few messages as we can."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

_batch = threading.local()


def static(name: str) -> str:
    """A script or style sheet of ours."""
    return (Path(__file__).parent / "static" / name).read_text(encoding="utf-8")


@contextmanager
def batched() -> Iterator[None]:
    """Hold every `update` back and send them in one burst, so that the page repaints once."""
    if getattr(_batch, "held", None) is not None:
        yield
        return
    _batch.held = {}
    try:
        yield
    finally:
        held, _batch.held = _batch.held, None
        for hold in held.values():
            hold.close()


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
