"""Conditions that the kernel checks at every step, so that Python need not."""

import math
from dataclasses import dataclass
from typing import TypedDict

from rocketlab.flight.signals import Listener
from rocketlab.kernels.jit import Array, records
from rocketlab.kernels.stepping import WatchRow


class Condition(TypedDict, total=False):
    """The keywords of `Simulation.when`, for those who pass them on."""

    above: float
    below: float
    at_least: float
    at_most: float
    sampled: bool
    exact: bool
    order: int


@dataclass(eq=False)
class Watch(Listener):
    channel: int
    threshold: float
    side: float
    kind: int
    inclusive: bool = False
    repeat: bool = False
    order: int = 0


class Watches:
    """The live watches, and the same as a table for the kernel."""

    def __init__(self) -> None:
        self._watches: list[Watch] = []
        self.queued: list[Watch] = []  # fired, and waiting for those of a lower order
        self.table = records(WatchRow, [])
        self.holds_already = False  # whether one has been set, since the last look, that does

    def add(self, watch: Watch, reading: Array) -> None:
        threshold = watch.threshold
        if watch.inclusive:
            threshold = math.nextafter(threshold, -watch.side * math.inf)
        holds = watch.side * (reading[watch.channel] - threshold) > 0
        # A repeating watch waits for a crossing; any other fires as soon as it holds.
        row = (watch.channel, threshold, watch.side, watch.kind, holds and watch.repeat, 0)
        self.holds_already |= holds and not watch.repeat
        self._watches.append(watch)
        self.table = records(WatchRow, [*self.table.tolist(), row])

    @property
    def cancelled(self) -> int:
        return sum(not watch.active for watch in self._watches)

    def take_due(self) -> list[Watch]:
        """Of the watches that have fired, those of the lowest order. The rest wait their turn."""
        self.holds_already = False
        fired = [watch for watch in (*self.queued, *self._take_fired()) if watch.active]
        self.queued = []
        if len(fired) < 2:
            return fired
        lowest = min(watch.order for watch in fired)
        self.queued = [watch for watch in fired if watch.order > lowest]
        return [watch for watch in fired if watch.order == lowest]

    def _take_fired(self) -> list[Watch]:
        """Those that have fired since the last call. Spent ones leave the table."""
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
