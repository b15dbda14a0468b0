"""Real time for a live lab: one task, which hands out the seconds as they pass."""

import asyncio
import time
from collections.abc import Callable

FRAME = 1 / 30  # s
LONGEST_FRAME = 0.1  # s: after a stall, carry on from where we were and do not leap ahead


class Driver:
    def __init__(self, tick: Callable[[float], None]) -> None:
        self._tick = tick
        self._task: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return self._task is not None

    def start(self) -> None:
        """In a script there is no loop to run on, and time passes only when it is told to."""
        if self._task is None:
            try:
                self._task = asyncio.get_running_loop().create_task(self._run())
            except RuntimeError:
                return

    def stop(self) -> None:
        # The task sees that it has been dropped. Cancelling it is not safe from another thread.
        self._task = None

    async def _run(self) -> None:
        before = due = time.monotonic()
        while True:
            due = max(due + FRAME, time.monotonic() + 0.002)  # always leave room for messages
            await asyncio.sleep(due - time.monotonic())
            if self._task is not asyncio.current_task():
                return
            now = time.monotonic()
            self._tick(min(now - before, LONGEST_FRAME))
            before = now
