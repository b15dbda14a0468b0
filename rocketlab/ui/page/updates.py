"""Changing widgets in as few messages as we can."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import ipywidgets
import numpy as np

from rocketlab.ui.page.relay import RELAY


class _Batch(threading.local):
    changes: defaultdict[ipywidgets.Widget, set[str]] | None = None


_batch = _Batch()


@contextmanager
def batched() -> Iterator[defaultdict[ipywidgets.Widget, set[str]]]:
    """Hold every `update` back and send them together, so that the page repaints once."""
    if _batch.changes is not None:
        yield _batch.changes
        return
    _batch.changes = defaultdict(set)
    try:
        yield _batch.changes
    finally:
        changes, _batch.changes = _batch.changes, None
        RELAY.send_traits(changes)


def _same(old: object, new: object) -> bool:
    if isinstance(old, np.ndarray) or isinstance(new, np.ndarray):
        old, new = np.asarray(old), np.asarray(new)
        # NaN is the same as NaN. np.array_equal's way of saying so takes nearly twice as long.
        return old.shape == new.shape and bool(((old == new) | ((old != old) & (new != new))).all())
    return old == new


def update(widget: ipywidgets.Widget, **values: object) -> None:
    """Set the traits that differ, and send them in one message."""
    with batched() as changes:
        for name, value in values.items():
            if _same(getattr(widget, name), value):
                continue
            if name not in widget.keys:
                setattr(widget, name, value)
                continue
            changes[widget].add(name)
            widget.keys.remove(name)  # a widget sends at once any change to one of its `keys`
            try:
                setattr(widget, name, value)
            finally:
                widget.keys.append(name)
