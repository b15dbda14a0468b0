"""Watches, which the kernel checks at every step so that Python need not, and signals."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from rocketlab.kernels.jit import blank_records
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


def _nothing() -> None:
    pass


@dataclass(eq=False)
class Listener:
    then: Callable[[], object]
    active: bool = field(default=True, init=False)

    def cancel(self) -> None:
        self.active, self.then = False, _nothing  # an action often leads back here, in a cycle


class Signal:
    """An event that is no channel's value, such as running out of stages. All hear it, in turn."""

    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def listen(self, then: Callable[[], object]) -> Listener:
        listener = Listener(then)
        self._listeners = [*(each for each in self._listeners if each.active), listener]
        return listener

    def send(self) -> None:
        for listener in self._listeners:
            if listener.active:
                listener.then()


@dataclass(eq=False)
class Watch(Listener):
    channel: int
    threshold: float
    side: float
    kind: int
    repeat: bool = False
    order: int = 0


class Watches:
    """The live watches, and the same as a table for the kernel."""

    def __init__(self, reading: Sequence[float]) -> None:
        self._reading = reading
        self._watches: list[Watch] = []
        self.queued: list[Watch] = []  # fired, and waiting for those of a lower order
        self._room = blank_records(WatchRow, 8)  # the table is its first rows
        self.table = self._room[:0]
        self.holds_already = False  # whether one has been set, since the last look, that does

    def add(self, watch: Watch, inclusive: bool = False) -> Watch:
        limit, side = watch.threshold, watch.side
        threshold = math.nextafter(limit, -side * math.inf) if inclusive else limit
        holds = side * (self._reading[watch.channel] - threshold) > 0
        # A repeating watch waits for a crossing; any other fires as soon as it holds.
        row = (watch.channel, threshold, side, watch.kind, holds and watch.repeat, 0)
        self.holds_already |= holds and not watch.repeat
        count = len(self._watches)
        if count == len(self._room):
            self._room = blank_records(WatchRow, 2 * count)
            self._room[:count] = self.table
        self._room[count], self.table = row, self._room[: count + 1]
        self._watches.append(watch)
        return watch

    @property
    def cancelled(self) -> int:
        return sum(not watch.active for watch in self._watches)

    def take_due(self) -> list[Watch]:
        """Of the watches that have fired, those of the lowest order. The rest wait their turn."""
        self.holds_already, flags = False, self.table["fired"].tolist()
        fired = [watch for watch in self.queued if watch.active]
        kept: list[Watch] = []
        for row, (watch, flag) in enumerate(zip(self._watches, flags, strict=True)):
            if watch.active and flag:
                fired.append(watch)
            if watch.active and (watch.repeat or not flag):  # spent ones leave the table
                if row > len(kept):
                    self._room[len(kept)] = self._room[row].item()
                kept.append(watch)
        self.table, self._watches = self._room[: len(kept)], kept
        self.table["fired"] = 0
        if len(fired) < 2:
            self.queued = []
            return fired
        lowest = min(watch.order for watch in fired)
        self.queued = [watch for watch in fired if watch.order > lowest]
        return [watch for watch in fired if watch.order == lowest]
