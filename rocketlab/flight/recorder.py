"""The growing table of readings."""

import numpy as np

from rocketlab.kernels.jit import Array
from rocketlab.kernels.stepping import Clock, log_reading

FIRST_VALUES = 250_000
MOST_VALUES = 8_000_000  # 64 MB; past this a flight is thinned


class Recorder:
    def __init__(self, channels: int, clock: Clock) -> None:
        self._clock, self.most_values = clock, MOST_VALUES
        self.log = np.empty((min(FIRST_VALUES, MOST_VALUES) // channels, channels))
        clock.log_every = 1

    def add(self, reading: Array) -> None:
        if self._clock.rows >= len(self.log) - 2:
            self.make_room()
        log_reading(self._clock, reading, self.log)

    def make_room(self) -> None:
        """Grow to the limit; or, once there, keep every other row and record half as often.

        A block so large takes memory only as it is written, and gives it back when it is freed.
        Blocks of middling size would stay with the process.
        """
        rows, channels = self.rows, self.log.shape[1]
        size = self.most_values // channels
        if size <= len(self.log):
            size, rows = len(self.log), rows[::2]
            self._clock.log_every *= 2
        self.log = np.empty((size, channels))  # a new one: earlier Flights still look at the old
        self.log[: len(rows)] = rows
        self._clock.rows = len(rows)

    def trim(self) -> None:
        """Give up the room to grow. Windows counts it as used, and a program may keep many flights."""
        if self.log.size > 2 * self.rows.size:
            self.log = self.rows.copy()

    @property
    def rows(self) -> Array:
        rows = self.log[: self._clock.rows]
        rows.flags.writeable = False
        return rows
