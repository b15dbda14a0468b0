"""A flight under way, at a cost that does not grow with it."""

from dataclasses import replace

import numpy as np

from rocketlab.flight.dynamics import common_summary
from rocketlab.flight.result import Dropped, Flight
from rocketlab.flight.simulation import Simulation

RECENT = 3 * 3600.0  # s, or about two low orbits
EARLY_ROWS, RECENT_ROWS, EVENTS = 100, 500, 80


class Snapshots:
    """Each is a Flight of a few hundred rows, mostly recent, and the last is this very instant."""

    def __init__(self, sim: Simulation) -> None:
        self._sim, self._start = sim, sim.flight
        self._dropped = self._start.dropped

    def take(self) -> Flight:
        sim = self._sim
        recorded = sim.recording.rows
        recent = int(np.searchsorted(recorded[:, 0], sim.time - RECENT))
        picks = np.concatenate(
            [
                np.arange(0, recent, recent // EARLY_ROWS + 1),
                np.arange(recent, len(recorded) - 1, (len(recorded) - recent) // RECENT_ROWS + 1),
                [len(recorded) - 1],
            ]
        )
        rows = recorded[picks]
        rows[-1] = [sim[channel] for channel in sim.channels]  # a long recording lags behind
        events = (*sim.events[:EVENTS], *sim.events[max(EVENTS, len(sim.events) - EVENTS) :])
        if len(pending := sim.craft.dropped()) != len(self._dropped):
            self._dropped = Dropped(pending)
        flight = replace(self._start, rows=rows, events=events, dropped=self._dropped)
        summary = {"outcome": "in flight", **common_summary(flight)}
        return replace(flight, outcome="in flight", summary=summary, story="In flight.")
