"""Conditions that the kernel checks at every step, so that Python need not."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from rocketlab.kernels.jit import Array, records
from rocketlab.kernels.stepping import WATCH


@dataclass(eq=False)
class Watch:
    channel: int
    threshold: float
    side: float
    kind: int
    then: Callable[[], object]
    inclusive: bool
    repeat: bool
    active: bool = True

    def cancel(self) -> None:
        self.active = False


class Watches:
    """The live watches, and the same as a table for the kernel."""

    def __init__(self) -> None:
        self._watches: list[Watch] = []
        self.table = records(WATCH, [])

    def add(self, watch: Watch, reading: Array) -> None:
        threshold = watch.threshold
        if watch.inclusive:
            threshold = math.nextafter(threshold, -watch.side * math.inf)
        # A repeating watch waits for a crossing; any other fires as soon as it holds.
        past = watch.repeat and watch.side * (reading[watch.channel] - threshold) > 0
        row = (watch.channel, threshold, watch.side, watch.kind, past, 0)
        self._watches.append(watch)
        self.table = records(WATCH, [*self.table.tolist(), row])

    def take_fired(self) -> list[Watch]:
        """The watches that have fired since the last call. Spent ones leave the table."""
        flags = self.table["fired"].tolist()
        if not any(flags):
            return []
        fired = [watch for watch, flag in zip(self._watches, flags, strict=True) if flag]
        keep = [
            watch.active and (watch.repeat or not flag)
            for watch, flag in zip(self._watches, flags, strict=True)
        ]
        self.table["fired"] = 0
        if not all(keep):
            self.table = self.table[keep]
            self._watches = [watch for watch, kept in zip(self._watches, keep, strict=True) if kept]
        return fired
