"""A lab that shows a batch of flights, and fills while it is watched."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np
import traitlets

from rocketlab.analysis.monte_carlo.batch import Batch
from rocketlab.errors import BadInput
from rocketlab.flight.channels import channel
from rocketlab.flight.result import Flight
from rocketlab.ui.charts.charts import Sketch
from rocketlab.ui.charts.marks import Dots, Line, Mark, Shape, Text
from rocketlab.ui.lab.lab import Lab
from rocketlab.ui.lab.view import Shot
from rocketlab.ui.live.driver import Driver
from rocketlab.ui.page import theme
from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.updates import update
from rocketlab.ui.page.widget import BrowserWidget

HANDFUL = 6  # flights made before the lab repaints
HOLD_BACK = 0.15  # s after a move: a slider that is being dragged needs the processor
DRAW_EVERY = 0.2  # s
SPECK = 3.0  # px


class Progress(BrowserWidget):
    """A bar and a button. Only a browser that has it on screen sets `in_view`."""

    _esm = beside(__file__, "progress.js")
    done, size = traitlets.Int(0).tag(sync=True), traitlets.Int(1).tag(sync=True)
    stopped = traitlets.Bool(False).tag(sync=True)
    in_view = traitlets.Bool(False).tag(sync=True)


class ScatterLab(Lab):
    """Its function returns a Batch that has not been run.

    The nominal flight, with no input varied, is the lab's `flight`. It and a handful of the batch
    are flown at once, and the rest in the background while a browser shows the lab. `batch` is
    the batch itself, and `done` the part of it that is on screen.

    key: a new lab stops the last one that had its key.
    tally: a function from `done` to {label: text}, which follow the readouts.
    verdict: a function from `done` to words, which follow the story once it is full or stopped.
    The other keywords are those of Lab.
    """

    _latest: ClassVar[dict[str, "ScatterLab"]] = {}
    batch: Batch
    done: Batch

    def __init__(
        self,
        function: Callable[..., Batch],
        /,
        *,
        key: str,
        tally: Callable[[Batch], Mapping[str, str]] | None = None,
        verdict: Callable[[Batch], str] | None = None,
        **options: Any,
    ) -> None:
        self._tally, self._verdict = tally, verdict
        self._driver = Driver(self._tick)
        self._start_due = self._draw_due = 0.0
        self.progress = Progress()
        actions = {"stop": self.stop, "resume": self.resume}
        self.progress.on_msg(lambda _, action, __: actions[action]())
        self.progress.observe(lambda _: self._wake(), "in_view")
        if earlier := self._latest.get(key):
            earlier.stop()
        self._latest[key] = self
        super().__init__(function, **options)

    def _assemble(self) -> Any:
        box = super()._assemble()
        head, body, *foot = box.children
        box.children = [head, body, self.progress, *foot]
        return box

    @property
    def is_filling(self) -> bool:
        return self._driver.is_running

    def stop(self) -> None:
        """Keep what is done."""
        with self._guarded():
            self._sleep()
            update(self.progress, stopped=True)
            if self.shot and self.error is None:
                self._show()

    def resume(self) -> None:
        with self._guarded():
            update(self.progress, stopped=False)
            self._wake()

    def finish(self) -> None:
        """Fly the rest now, as a script must."""
        with self._guarded():
            self._sleep()
            if self.error is None:
                self.batch.wait().run(workers=1)
                self._show()

    def _fly(self, settings: dict[str, Any]) -> dict[str, Flight]:
        self._sleep()
        batch = self.function(**settings)
        if not isinstance(batch, Batch):
            raise BadInput(f"A scatter lab's function must return a Batch, not {batch!r:.60}.")
        nominal = batch.nominal()
        self.batch, self.done = batch, batch.sample(HANDFUL).snapshot()
        update(self.progress, done=len(self.done), size=batch.size, stopped=False)
        return {"": nominal}

    def _change(self, settings: Mapping[str, Any], at_rest: bool) -> None:
        with self._lock:
            super()._change(settings, at_rest)
            self._wake()

    def _wake(self) -> None:
        with self._lock:
            is_wanted = self.progress.in_view and not self.progress.stopped
            if is_wanted and self.error is None and len(self.done) < self.batch.size:
                self._start_due = time.monotonic() + HOLD_BACK
                self._draw_due = self._start_due + DRAW_EVERY / 2
                self._driver.start()
            else:
                self._sleep()

    def _sleep(self) -> None:
        self._driver.stop()
        if hasattr(self, "batch"):
            self.batch.cancel()

    def _tick(self, _: float) -> None:
        with self._guarded():
            if not self.is_filling:  # stopped from another thread, while we waited for the lock
                return
            batch, now = self.batch, time.monotonic()
            if batch.error:
                raise batch.error
            if len(batch) == batch.size:
                self._sleep()
                self._show()
            elif now >= self._start_due:
                batch.start(workers=1)  # at every tick: a cancelled run may still be winding down
                if now >= self._draw_due:
                    self._show()
                    self._draw_due = time.monotonic() + DRAW_EVERY
        if self.error:
            self._sleep()

    def _show(self) -> None:
        assert self.shot is not None
        self.done = self.batch.snapshot()
        self.shot = shot = replace(self.shot)  # views draw again only for a new shot
        self._draw(shot, at_rest=True)
        update(self.progress, done=len(self.done))
        update(self.report, readouts=self._read(shot), story=self._story_of(shot))

    def _read(self, shot: Shot) -> list[tuple[str, str]]:
        return [*super()._read(shot), *(self._tally(self.done).items() if self._tally else ())]

    def _story_of(self, shot: Shot) -> str:
        words = [super()._story_of(shot)]
        if self._verdict and (self.progress.stopped or len(self.done) == self.done.size):
            words.append(self._verdict(self.done))
        if failures := list(self.done.failures.values()):
            words.append(f"{len(failures):,} failed. The first: {failures[0]}")
        return " ".join(words)


@dataclass(frozen=True, kw_only=True)
class Specks(Dots):
    """Dots drawn as one broken line, since a browser is slow to move thousands of its own."""

    def simplified(self, per_pixel: tuple[float, float]) -> list[Mark]:
        x, y = self.points
        across = np.array([-0.5, 0.5, np.nan]) * SPECK * per_pixel[0]
        xs, ys = (x[:, None] + across).ravel(), (y[:, None] + 0 * across).ravel()
        return [Line(xs, ys, label=self.label, colour=self.colour, width=SPECK)]


def _finite(values: Any) -> Any:
    return values[np.isfinite(values)]


class Landings(Sketch):
    """From above: where each flight ended, and the ellipses round 50% and 95% of them."""

    def __init__(self, **options: Any) -> None:
        usual: dict[str, Any] = {
            "title": "Landings",
            "x_label": "East",
            "y_label": "North",
            "equal": True,
        }
        super().__init__(self._map, "east_m", "north_m", at_cursor=self._now, **usual | options)

    def _map(self, shot: Shot) -> Iterable[Mark]:
        done, east = self.lab.done, self.lab.done["east_m"]
        yield Specks(east, done["north_m"], shape="square", framed=False)
        if len(_finite(east)) >= 3:
            for part, dash in ((0.5, "solid"), (0.95, "dashed")):
                rim = done.ellipse(part).outline()
                yield Line(*rim, label=f"{part:.0%}", colour=theme.ORANGE, dash=dash)
        yield Dots(0, 0, label="Pad", colour=theme.INK, shape="triangle-up", size=11)

    def _now(self, shot: Shot, time: float) -> Iterable[Mark]:
        now = shot.flight.at(time)
        yield Dots(
            now["x_m"], now["y_m"], label="Nominal", colour=theme.RED, shape="diamond", size=11
        )


class Histogram(Sketch):
    """How one result is spread, with the nominal flight's marked."""

    def __init__(self, result: str, **options: Any) -> None:
        self._result = result
        usual: dict[str, Any] = {"title": "Histogram", "y_label": "Share of flights (%)"}
        super().__init__(self._bars, result, "share", **usual | options)

    def _bars(self, shot: Shot) -> Iterable[Mark]:
        values = _finite(self.lab.done[self._result])
        counts, edges = np.histogram(values, 20)
        shares = 100 * counts / max(len(values), 1)
        yield Shape(np.repeat(edges, 2), [0, *np.repeat(shares, 2), 0], opacity=0.7)
        nominal = shot.flight.summary[self._result]
        yield Line(nominal, [0, shares.max()], label="Nominal", colour=theme.RED, dash="dashed")


class Envelope(Sketch):
    """At each moment, the band that holds 95% of the flights."""

    def __init__(self, name: str = "altitude_m", **options: Any) -> None:
        self._name = name
        usual: dict[str, Any] = {"title": "Envelope", "at_cursor": self._now}
        super().__init__(self._band, "time_s", name, **usual | options)

    def _band(self, shot: Shot) -> Iterable[Mark]:
        done = self.lab.done
        if len(done.failures) < len(done):
            times, (low, _, high) = done.envelope(self._name)
            yield Shape([*times, *times[::-1]], [*low, *high[::-1]], label="95%", opacity=0.45)
        flight = shot.flight
        yield Line(
            flight["time_s"], flight[self._name], label="Nominal", colour=theme.RED, width=1.5
        )

    def _now(self, shot: Shot, time: float) -> Iterable[Mark]:
        yield Dots(time, shot.flight.at(time)[self._name], colour=theme.RED, shape="diamond")


class Causes(Sketch):
    """Each input's share in the variance of a result. `names` puts the inputs into words."""

    def __init__(self, result: str, names: Mapping[str, str] | None = None, **options: Any) -> None:
        self._result, self._names = result, names or {}
        usual: dict[str, Any] = {
            "title": "Causes",
            "x_label": "Share of variance (%)",
            "x_range": (0, 100),
        }
        super().__init__(self._bars, "share", None, **usual | options)

    def _bars(self, shot: Shot) -> Iterable[Mark]:
        try:
            shares = self.lab.done.sensitivity(self._result)
        except BadInput:
            yield Text(50, 0, "Too few flights to tell yet", align="middle")
            return
        rows, ends = -np.arange(len(shares)), 100 * np.array(list(shares.values()))
        xs = ends[:, None] * [0, 1, 1, 0, np.nan]
        ys = rows[:, None] + [0, 0, -0.35, -0.35, np.nan]
        yield Shape(xs.ravel(), ys.ravel())
        words = [
            f"{self._names.get(name, channel(name).label)} {share:.0%}"
            for name, share in shares.items()
        ]
        yield Text(0, rows + 0.25, words, offset=(4, 0))
