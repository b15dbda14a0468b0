"""Play, pause, step and scrub through a finished flight."""

from typing import Protocol

import numpy as np
import traitlets

from rocketlab.flight.channels import spoken
from rocketlab.flight.result import Flight, Recording
from rocketlab.ui.lab.base import BaseLab
from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.updates import update
from rocketlab.ui.page.widget import BrowserWidget

FRAMES_PER_SECOND = 25
SHORTEST_SHOW, LONGEST_SHOW = 3.0, 30.0  # s of playing: between them, real time
MOST_TICKS = 2000


class TimeControls(Protocol):
    """The widget under a lab's views that says which moment of its flight is on show."""

    @property
    def time(self) -> float: ...

    def load(self, flight: Recording) -> None: ...


class Player(BrowserWidget):
    """The timer runs in the browser, and asks for a frame only once the last has been drawn."""

    _esm = beside(__file__, "../page/dom.js", "bar.js", "player.js")
    frame = traitlets.Int(0).tag(sync=True)
    last = traitlets.Int(1).tag(sync=True)
    rate = traitlets.Float(FRAMES_PER_SECOND).tag(sync=True)
    in_ticks = traitlets.Bool(False).tag(sync=True)
    shown = traitlets.Dict({"frame": 0, "clock": ""}).tag(sync=True)

    def __init__(self, lab: BaseLab, ticks: bool | None, start: float | None = None) -> None:
        super().__init__()
        self._lab, self._ticks, self._times = lab, ticks, np.zeros(1)
        self._wanted = np.inf if start is None else start
        self.observe(lambda _: lab.unless_busy(self._moved), "frame")

    @property
    def time(self) -> float:
        frame, times = min(self.frame, len(self._times) - 1), self._times
        # Between frames, the time asked for holds: then a new flight is shown at just the same moment.
        is_between = frame and not self.in_ticks and times[frame - 1] < self._wanted < times[frame]
        return float(self._wanted if is_between else times[frame])

    def load(self, flight: Recording, at_end: bool = False) -> None:
        """Take a new flight, and stay at the same time in it: or at its end, if we were there."""
        times = flight["time_s"]
        was_ticked = isinstance(flight, Flight) and flight.method == "tick"
        ticks = (was_ticked if self._ticks is None else self._ticks) and len(times) <= MOST_TICKS
        if ticks:
            self._times, rate = times.copy(), max(2.0, len(times) / LONGEST_SHOW)
        else:  # even in steps, not in time: a coast's long steps then pass quickly
            frames = round(np.clip(times[-1], SHORTEST_SHOW, LONGEST_SHOW) * FRAMES_PER_SECOND)
            rows = np.linspace(0, len(times) - 1, frames + 1)
            self._times, rate = np.interp(rows, np.arange(len(times)), times), FRAMES_PER_SECOND
        if at_end:
            self._wanted = np.inf
        last, frame = len(self._times) - 1, self._frame_at(self._wanted)
        update(self, last=last, frame=frame, rate=rate, in_ticks=ticks)
        self._acknowledge()

    def seek(self, time: float) -> None:
        self.frame = self._frame_at(time)

    def _frame_at(self, time: float) -> int:
        return min(int(np.searchsorted(self._times, time - 1e-9)), len(self._times) - 1)

    def _moved(self) -> None:
        self._wanted = np.inf if self.frame >= self.last else float(self._times[self.frame])
        try:
            self._lab.follow_cursor()
        finally:
            self._acknowledge()

    def _acknowledge(self) -> None:
        update(self, shown={"frame": self.frame, "clock": spoken(self.time, "s")})
