"""Who flies a batch's chunks: an executor that the user gives, or every core of this computer.

Between its kernel calls a flight runs Python, so threads alone would wait for each other. This
process flies chunks in one thread from the first moment, and other cores join as processes.
"""

import pickle
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import ClassVar, Generic, TypeVar

import cloudpickle

IDLE_FOR = 120  # s that worker processes wait for another batch
Value = TypeVar("Value")


def cores() -> int:
    """This process's share, which in a container can be far less than the computer has."""
    import loky

    return loky.cpu_count()


class PickledOnce(Generic[Value]):
    """A value that is pickled once, and unpickled once in each worker, so that its caches last."""

    def __init__(self, value: Value) -> None:
        self.value = value

    @cached_property
    def pickled(self) -> bytes:
        return cloudpickle.dumps(self.value)  # which also carries classes written in a notebook

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.pickled,)


@lru_cache(maxsize=2)
def _unpickle(pickled: bytes) -> PickledOnce[object]:
    return PickledOnce(pickle.loads(pickled))


@dataclass
class _Queue(Generic[Value]):
    """The work that one executor has been given."""

    executor: Executor
    most_pending: int
    pending: set[Future[Value]] = field(default_factory=set)
    warming: list[Future[Value]] = field(default_factory=list)


class WorkerPool(Generic[Value]):
    _processes_last_until: ClassVar[float] = 0.0  # on the monotonic clock

    def __init__(self, executor: Executor | None, workers: int | None) -> None:
        self._executor, self._is_ours = executor or ThreadPoolExecutor(1), not executor
        self._processes = 0 if executor else (workers or cores()) - 1
        most_pending = 4 * (workers or 64) if executor else 2
        self._queues: list[_Queue[Value]] = [_Queue(self._executor, most_pending)]

    @property
    def has_processes_waiting(self) -> bool:
        """Whether those of an earlier batch are still there, and so cost nothing to start."""
        return time.monotonic() < self._processes_last_until

    def start_processes(self, warm_up: Callable[..., Value], *arguments: object) -> None:
        """They are given real work only once they have started, which takes a second or two."""
        if self._processes:
            import loky

            pool = loky.get_reusable_executor(self._processes, timeout=IDLE_FOR)
            warming = [pool.submit(warm_up, *arguments) for _ in range(self._processes)]
            self._queues.append(_Queue(pool, 2 * self._processes, warming=warming))
            self._processes = 0

    def submit_work(self, submit: Callable[[Executor], Future[Value] | None]) -> None:
        for queue in self._queues:
            # Processes that could not start, or take the inputs, leave the work to this process.
            is_ready = all(future.done() and not future.exception() for future in queue.warming)
            while is_ready and len(queue.pending) < queue.most_pending:
                if not (future := submit(queue.executor)):
                    return
                queue.pending.add(future)

    @property
    def pending(self) -> set[Future[Value]]:
        return {future for queue in self._queues for future in queue.pending}

    def collect(self, seconds: float) -> list[Value]:
        done, _ = wait(self.pending, seconds, FIRST_COMPLETED)
        for queue in self._queues:
            queue.pending -= done
        return [future.result() for future in done]

    def close(self) -> None:
        for future in self.pending:
            future.cancel()
        if len(self._queues) > 1:
            WorkerPool._processes_last_until = time.monotonic() + IDLE_FOR
        if self._is_ours:
            self._executor.shutdown(wait=False)
