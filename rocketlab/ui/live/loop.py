"""The one live loop, which a live lab, a scatter lab and the cockpit each own."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import ClassVar

import traitlets

from rocketlab.ui.lab.base import BaseLab
from rocketlab.ui.page.updates import update
from rocketlab.ui.page.widget import BrowserWidget

FRAME = 1 / 30  # s
LONGEST_FRAME = 0.1  # s: after a stall, carry on from where we were and do not leap ahead
FULL_FRAME_EVERY = 0.2  # s between redraws of charts and text, which nobody can read any faster


class LoopWidget(BrowserWidget):
    """A loop's state, as the page shares it. Its JavaScript must call `followLoop`, in loop.js."""

    paused = traitlets.Bool(True).tag(sync=True)
    running = traitlets.Bool(False).tag(sync=True)  # not paused, and with something to do
    warp = traitlets.Float(1.0).tag(sync=True)
    frame, seen = traitlets.Int(0).tag(sync=True), traitlets.Int(0).tag(sync=True)
    in_view = traitlets.Bool(False).tag(sync=True)  # this widget, in some browser
    out_of_sight = traitlets.Bool(False).tag(sync=True)  # the whole lab


class LiveLoop:
    """Lets time pass, and draws a frame whenever the browser has acknowledged the one before last.

    key: a new loop pauses the last one that had its key, as when a cell is run again.
    advance: given the seconds that have passed, times the warp, says whether there is more to do.
    draw: told whether the frame is a full one. Those between need only what moves smoothly, and
        are left out unless `is_smooth`.

    Both run under the lab's guard, and an error stops the loop.
    """

    _latest: ClassVar[dict[str, "LiveLoop"]] = {}

    def __init__(
        self,
        key: str,
        lab: BaseLab,
        widget: LoopWidget,
        advance: Callable[[float], bool],
        draw: Callable[[bool], None],
        is_smooth: bool = True,
    ) -> None:
        self._lab, self._widget = lab, widget
        self._advance, self._draw, self._is_smooth = advance, draw, is_smooth
        self._task: asyncio.Task[None] | None = None
        self.full_frame_due = 0.0  # on the monotonic clock
        if earlier := self._latest.get(key):
            earlier.pause()
        self._latest[key] = self

    @property
    def is_running(self) -> bool:
        return self._task is not None

    def play(self) -> None:
        update(self._widget, paused=False)
        self.wake()

    def pause(self) -> None:
        """Stop until `play`, and show where things stand."""
        if not self._widget.paused:
            with self._lab.guard():
                self.sleep()
                update(self._widget, paused=True)
                self.draw()

    def wake(self, delay: float = 0.0) -> None:
        """Run, unless paused. In a script there is no event loop, and only `tick` passes time."""
        if not (self.is_running or self._widget.paused or self._lab.error):
            with suppress(RuntimeError):
                self._task = asyncio.get_running_loop().create_task(self._run(delay))
                self.full_frame_due = monotonic() + delay + FULL_FRAME_EVERY / 2
                update(self._widget, running=True)

    def sleep(self) -> None:
        """Stop until `wake`."""
        # The task sees that it has been dropped. Cancelling it is not safe from another thread.
        self._task = None
        update(self._widget, running=False)

    def tick(self, elapsed: float) -> None:
        widget = self._widget
        with self._lab.guard():
            if self._lab.error or not self._advance(elapsed * widget.warp):
                self.sleep()
                self.draw()
            elif widget.seen >= widget.frame - 1 and not widget.out_of_sight:
                is_full = monotonic() >= self.full_frame_due
                if is_full or self._is_smooth:
                    self.draw(is_full)
        if self._lab.error:
            self.sleep()

    def draw(self, is_full: bool = True) -> None:
        """Draw a frame now, whether or not the browser is ready for it."""
        if self._lab.shot and not self._lab.error:
            with self._lab.guard():
                self._draw(is_full)
                if is_full:
                    self.full_frame_due = monotonic() + FULL_FRAME_EVERY
                self.count_frame()

    def count_frame(self) -> None:
        """Something has been drawn. No more is sent until the browser has caught up with it."""
        update(self._widget, frame=self._widget.frame + 1)

    async def _run(self, delay: float) -> None:
        before = due = monotonic() + delay
        while True:
            due = max(due + FRAME, monotonic() + 0.002)  # always leave room for messages
            await asyncio.sleep(due - monotonic())
            with self._lab.lock:
                if self._task is not asyncio.current_task():
                    return
                now = monotonic()
                self.tick(min(now - before, LONGEST_FRAME))
                before = now
