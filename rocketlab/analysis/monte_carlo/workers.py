"""Who flies a batch's chunks: an executor that the user gives, or every core of this computer.

Between its kernel calls a flight runs Python, so threads alone would wait for each other. This
process flies chunks in one thread from the first moment, and other cores join as processes.
"""

import os
import pickle
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import cloudpickle

IDLE_FOR = 120  # s that helper processes wait for another batch


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Parcel:
    """A value that is packed once, and unpacked once in each worker, so that its caches last."""

    def __init__(self, value: Any) -> None:
        self.value = value

    @cached_property
    def packed(self) -> bytes:
        return cloudpickle.dumps(self.value)  # which also carries classes written in a notebook

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self.packed,)


@lru_cache(maxsize=2)
def _unpack(packed: bytes) -> Parcel:
    return Parcel(pickle.loads(packed))


@dataclass
class _Lane:
    executor: Executor
    room: int
    pending: set[Future[Any]] = field(default_factory=set)
    warming: list[Future[Any]] = field(default_factory=list)


class Crew:
    def __init__(self, executor: Executor | None, workers: int | None) -> None:
        self._own = None if executor else ThreadPoolExecutor(1)
        self._helpers = 0 if executor else (workers or cores()) - 1
        self._lanes = [_Lane(self._own, 2) if self._own else _Lane(executor, 4 * (workers or 64))]  # type: ignore[arg-type]

    def call_helpers(self, warm_up: Callable[..., Any], *arguments: Any) -> None:
        """They are given real work only once they have started, which takes a second or two."""
        if self._helpers:
            import loky

            pool = loky.get_reusable_executor(self._helpers, timeout=IDLE_FOR)
            warming = [pool.submit(warm_up, *arguments) for _ in range(self._helpers)]
            self._lanes.append(_Lane(pool, 2 * self._helpers, warming=warming))
            self._helpers = 0

    def hand_out(self, submit: Callable[[Executor], Future[Any] | None]) -> None:
        for lane in self._lanes:
            # Helpers that could not start, or take the inputs, leave the work to this process.
            if all(future.done() and not future.exception() for future in lane.warming):
                while len(lane.pending) < lane.room and (future := submit(lane.executor)):
                    lane.pending.add(future)

    @property
    def is_busy(self) -> bool:
        return any(lane.pending for lane in self._lanes)

    def collect(self, seconds: float) -> list[Any]:
        done, _ = wait(
            {future for lane in self._lanes for future in lane.pending}, seconds, FIRST_COMPLETED
        )
        for lane in self._lanes:
            lane.pending -= done
        return [future.result() for future in done]

    def dismiss(self) -> None:
        for lane in self._lanes:
            for future in lane.pending:
                future.cancel()
        if self._own:
            self._own.shutdown(wait=False)
