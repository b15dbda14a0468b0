"""Play, pause, step and scrub through a finished flight."""

import numpy as np
import traitlets

from rocketlab.flight.channels import spoken
from rocketlab.flight.result import Flight
from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.updates import update
from rocketlab.ui.page.widget import BrowserWidget

FRAMES_PER_SECOND = 25
SHORTEST_SHOW, LONGEST_SHOW = 3.0, 30.0  # s of playing: between them, real time
MOST_TICKS = 2000


class Player(BrowserWidget):
    """The timer runs in the browser, and asks for a frame only once the last has been drawn."""

    _esm = beside(__file__, "../page/icons.js", "player.js")
    frame = traitlets.Int(0).tag(sync=True)
    last = traitlets.Int(1).tag(sync=True)
    rate = traitlets.Float(FRAMES_PER_SECOND).tag(sync=True)
    in_ticks = traitlets.Bool(False).tag(sync=True)
    shown = traitlets.Dict({"frame": 0, "clock": ""}).tag(sync=True)

    def __init__(self, ticks: bool | None, start: float | None) -> None:
        super().__init__()
        self._ticks, self._times = ticks, np.zeros(1)
        self._wanted = np.inf if start is None else start

    @property
    def time(self) -> float:
        frame = min(self.frame, len(self._times) - 1)
        # Between frames, the time asked for holds: then a new flight is shown at just the same moment.
        if (
            not self.in_ticks
            and frame
            and self._times[frame - 1] < self._wanted < self._times[frame]
        ):
            return float(self._wanted)
        return float(self._times[frame])

    def load(self, flight: Flight) -> None:
        """Take a new flight, and stay at the same time in it: or at its end, if we were there."""
        times = flight["time_s"]
        was_ticked = isinstance(flight, Flight) and flight.method == "tick"
        ticks = (was_ticked if self._ticks is None else self._ticks) and len(times) <= MOST_TICKS
        if ticks:
            self._times, rate = times.copy(), max(2.0, len(times) / LONGEST_SHOW)
        else:  # even in steps, not in time: a coast's long steps then pass quickly
            frames = round(np.clip(times[-1], SHORTEST_SHOW, LONGEST_SHOW) * FRAMES_PER_SECOND)
            self._times = np.interp(
                np.linspace(0, len(times) - 1, frames + 1), np.arange(len(times)), times
            )
            rate = FRAMES_PER_SECOND
        last = len(self._times) - 1
        frame = min(int(np.searchsorted(self._times, self._wanted - 1e-9)), last)
        update(self, last=last, frame=frame, rate=rate, in_ticks=ticks)

    def remember(self) -> None:
        self._wanted = np.inf if self.frame >= self.last else float(self._times[self.frame])

    def seek(self, time: float) -> None:
        self.frame = min(int(np.searchsorted(self._times, time - 1e-9)), self.last)

    def acknowledge(self) -> None:
        update(self, shown={"frame": self.frame, "clock": spoken(self.time, "s")})
