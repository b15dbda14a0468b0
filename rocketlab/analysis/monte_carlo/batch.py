"""Many flights of one craft, with inputs drawn at random."""

import copy
import math
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rocketlab.analysis.monte_carlo import statistics
from rocketlab.analysis.monte_carlo.distributions import draw
from rocketlab.analysis.monte_carlo.variation import Inputs
from rocketlab.analysis.monte_carlo.workers import PickledOnce, WorkerPool
from rocketlab.errors import BadInput, FlightError, suggestion
from rocketlab.flight.hooks import Hook
from rocketlab.flight.result import Flight, Recording, Summary
from rocketlab.flight.simulation import Simulation
from rocketlab.kernels.jit import Array
from rocketlab.models.description import number
from rocketlab.models.model_rocket.rocket import Rocket
from rocketlab.models.units import about_a_model_rocket, in_si

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MOST_FLIGHTS = 1_000_000
TRACK_POINTS = 40
TRACKED = ("time_s", "altitude_m", "range_m", "speed_m_s")
MOST_TRACKS = 20_000  # an envelope gains nothing from more
LARGEST_CHUNK = 25
WORTH_PROCESSES = 1.0  # s of flying still to do


Draw = tuple[int, int, dict[str, Any]]  # a flight's index, its seed, and the values of its inputs


class Trial(NamedTuple):
    number: int
    summary: Summary
    track: NDArray[np.float32] | None


def _track(flight: Recording) -> NDArray[np.float32]:
    rows = np.arange(TRACK_POINTS) * (len(flight.rows) - 1) // (TRACK_POINTS - 1)
    columns = [flight.channels.index(name) if name in flight.channels else 0 for name in TRACKED]
    return flight.rows.take(rows, 0).take(columns, 1).astype(np.float32)


def _trial(index: int, seed: int, inputs: Inputs) -> Trial:
    """A batch has no use for a flight's story or its warnings."""
    sim = inputs.start(seed)
    sim.advance(math.inf)
    recording = sim.recording
    summary = inputs.summary_of(sim, recording)
    sim.release()
    return Trial(index, summary, _track(recording) if index < MOST_TRACKS else None)


def fly_chunk(job: PickledOnce[Inputs], chunk: list[Draw]) -> list[Trial]:
    """What a worker does. A flight that fails is a row too."""
    trials = []
    for index, seed, values in chunk:
        try:
            trials.append(_trial(index, seed, job.value.varied(values)))
        except (BadInput, FlightError) as error:
            trials.append(Trial(index, {"outcome": "failed", "error": str(error)}, None))
    return trials


class Batch:
    """A Monte Carlo run. Make it, then `run` it; or `start` it and look at it as it fills.

    `vary` maps an input to its distribution. An input is "thrust", "mass" or "drag" (factors),
    "wind_speed", "wind_from_deg", "pitch_deg" or "heading_deg"; or a path such as
    "craft.recovery[0].lag", "world.gravity" or "hooks[0].sigma". Every flight also gets a seed of
    its own, and a design's turbulence unless `Gusts` are given. The other keywords are those of
    `fly`. Results do not depend on who flies them.
    """

    def __init__(
        self,
        craft: object,
        *hooks: Hook,
        vary: Mapping[str, object] | None = None,
        flights: int = 1000,
        seed: int = 0,
        **options: Any,
    ) -> None:
        self.size = int(number("flights", flights, 1, MOST_FLIGHTS))
        # This refuses nonsense now, and once.
        nominal = Simulation(craft, *copy.deepcopy(hooks), seed=seed, **options)
        options.pop("world", None)
        self.inputs = Inputs(craft, hooks, nominal.world, options)
        vary = vary or {}
        for name in vary:
            self.inputs.check(name)
        self.drawn = {name: draw(name, spread, self.size, seed) for name, spread in vary.items()}
        self.seeds: list[int] = np.random.default_rng(seed).integers(2**48, size=self.size).tolist()
        self._trials: dict[int, Trial] = {}
        self._cancelled = threading.Event()
        self._is_flying = False
        self._thread: threading.Thread | None = None
        self.error: BaseException | None = None  # of a run in the background

    def __len__(self) -> int:
        """How many flights are done."""
        return len(self._trials)

    def _values(self, index: int) -> dict[str, Any]:
        return {name: values[index] for name, values in self.drawn.items()}

    def _draws(self, indices: Iterable[int]) -> list[Draw]:
        return [(index, self.seeds[index], self._values(index)) for index in indices]

    def _chunks(self) -> Iterator[list[Draw]]:
        """Small at first, so that results start to come at once."""
        left, size = [index for index in range(self.size) if index not in self._trials], 2
        start = 0
        while start < len(left):
            yield self._draws(left[start : start + size])
            share = max((len(left) - start) // 16, 2)
            start, size = start + size, min(size + 2, LARGEST_CHUNK, share)

    def run(
        self, executor: Executor | None = None, progress: bool = False, workers: int | None = None
    ) -> "Batch":
        """Fly what is not done yet: on every core, on so many `workers`, or on an executor.

        Ctrl-C keeps what is done.
        """
        from tqdm import tqdm

        workers = None if workers is None else int(number("workers", workers, 1, 1e5))
        pool = WorkerPool[list[Trial]](executor, workers)
        job, chunks = PickledOnce(self.inputs), self._chunks()
        began, before = time.monotonic(), len(self)

        def submit(to: Executor) -> Future[list[Trial]] | None:
            return to.submit(fly_chunk, job, chunk) if (chunk := next(chunks, None)) else None

        with tqdm(
            total=self.size, initial=before, unit="flight", disable=not progress, leave=False
        ) as bar:
            try:
                self._is_flying = True
                while not self._cancelled.is_set():
                    pool.submit_work(submit)
                    if not pool.pending:
                        break
                    for trials in pool.collect(0.1):
                        self._trials.update((trial.number, trial) for trial in trials)
                    bar.update(len(self) - bar.n)
                    pace = (time.monotonic() - began) / max(len(self) - before, 1)
                    worth = WORTH_PROCESSES / (10 if pool.has_processes_waiting else 1)
                    if len(self) > before and pace * (self.size - len(self)) > worth:
                        pool.start_processes(fly_chunk, job, self._draws([0]))
            except KeyboardInterrupt:
                pass
            finally:
                self._is_flying = False
                self._cancelled.clear()
                pool.close()
        return self

    def sample(self, count: int) -> "Batch":
        """Fly just the first few, here and now."""
        trials = fly_chunk(PickledOnce(self.inputs), self._draws(range(min(count, self.size))))
        self._trials.update((trial.number, trial) for trial in trials)
        return self

    def start(self, executor: Executor | None = None, workers: int | None = None) -> "Batch":
        """Run in the background."""

        def guarded() -> None:
            try:
                self.run(executor, workers=workers)
            except Exception as error:
                self.error = error

        if not self.is_running:
            self._thread = threading.Thread(target=guarded, daemon=True)
            self._thread.start()
        return self

    @property
    def is_running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def cancel(self) -> None:
        """Stop soon, keeping what is done. `run` carries on from there."""
        if self.is_running or self._is_flying:
            self._cancelled.set()

    def wait(self) -> "Batch":
        if self._thread:
            self._thread.join()
            self._cancelled.clear()
        if self.error:
            raise self.error
        return self

    def flight(self, index: int) -> Flight:
        """One of the flights again, in full."""
        return self.inputs.varied(self._values(index)).fly(self.seeds[index])

    def nominal(self) -> Flight:
        """The flight with no input varied."""
        return self.inputs.fly()

    def snapshot(self) -> "Batch":
        """What is done so far. Its columns keep one length while this batch fills."""
        still = copy.copy(self)
        still._trials = self._trials.copy()  # noqa: SLF001
        return still

    def _done(self) -> list[Trial]:
        return [trial for _, trial in sorted(self._trials.copy().items())]

    def __getitem__(self, name: str) -> NDArray[Any]:
        """An input or a summary key, for every flight that is done. A failed flight gives NaN."""
        trials = self._done()
        if name in self.drawn:
            return np.array([self.drawn[name][trial.number] for trial in trials])
        known = {key for trial in trials[:50] for key in trial.summary}
        if found := name not in known and in_si(name, known):
            return found[1].of(self[found[0]])
        if known - {"outcome", "error"} and name not in known:
            hint = suggestion(name, [*sorted(known), *self.drawn])
            raise BadInput(f"There is no result {name!r}. {hint}")
        values = [trial.summary.get(name) for trial in trials]
        return np.array([math.nan if value is None else value for value in values])

    @property
    def data(self) -> "pd.DataFrame":
        """A row for each flight: its seed, its inputs, its summary, and any error."""
        import pandas as pd

        trials = self._done()
        rows = [
            {"seed": self.seeds[t.number], **self._values(t.number), "error": "", **t.summary}
            for t in trials
        ]
        return pd.DataFrame(rows, index=pd.Index([trial.number for trial in trials], name="flight"))

    @property
    def failures(self) -> dict[int, str]:
        return {t.number: t.summary["error"] for t in self._done() if "error" in t.summary}

    def ellipse(self, part: float = 0.95) -> statistics.Ellipse:
        """Round this part of the places where the flights ended."""
        done = self.snapshot()
        part = number("part", part, 0.001, 0.999)
        return statistics.ellipse(done["east_m"], done["north_m"], part)

    def envelope(
        self, channel: str = "altitude_m", parts: tuple[float, ...] = (0.025, 0.5, 0.975)
    ) -> tuple[Array, Array]:
        """Times, and a row of that channel's values for each quantile."""
        if channel not in TRACKED[1:]:
            raise BadInput(f"An envelope is of one of {', '.join(TRACKED[1:])}; not {channel!r}.")
        columns = [0, TRACKED.index(channel)]
        tracks = [trial.track[:, columns] for trial in self._done() if trial.track is not None]
        return statistics.envelope(tracks, parts)

    def sensitivity(self, result: str = "apogee_m") -> dict[str, float]:
        """The share of a result's variance that each input explains, largest first."""
        done = self.snapshot()
        inputs = {name: done[name] for name in self.drawn}
        numeric = {name: values for name, values in inputs.items() if values.dtype.kind in "fiub"}
        return statistics.variance_shares(numeric, done[result])

    def plot(self, *results: str) -> "Figure":
        """A matplotlib figure: the landings and the spread; or a histogram of each result named."""
        from rocketlab.analysis.monte_carlo.plots import plot_batch  # matplotlib is slow to import

        craft = self.inputs.craft
        with about_a_model_rocket(lambda: isinstance(craft, Rocket)):
            return plot_batch(
                self.snapshot(), results, getattr(craft, "name", type(craft).__name__)
            )

    def __repr__(self) -> str:
        return f"<Batch: {len(self):,} of {self.size:,} flights, {len(self.failures):,} failed>"


def scatter(
    craft: object,
    *hooks: Hook,
    executor: Executor | None = None,
    progress: bool = False,
    workers: int | None = None,
    **options: Any,
) -> Batch:
    """Make a Batch and run it."""
    return Batch(craft, *hooks, **options).run(executor, progress, workers)
