"""A learner's flight against ours: where the two begin to differ, in words and on a chart."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rocketlab.course.projects.checking.cases import Case, Shortfall
from rocketlab.course.projects.own_file.session import Session, Trouble
from rocketlab.kernels.jit import Array
from rocketlab.ui.page import theme

if TYPE_CHECKING:
    from matplotlib.figure import Figure

UNITS = {"mass": "kg", "speed": "m/s", "height": "m", "distance": "m"}
DURATION_TOLERANCE = 0.005
ALIKE = 5.0  # tolerances: two wrong flights that are further apart have different bugs


class Layout(NamedTuple):
    """What the columns of a flight's rows are, and how to read the quantities of UNITS from them."""

    columns: tuple[str, ...]
    read: Callable[[Array], dict[str, Array]]

    def rows_from(self, session: Session, call: str) -> Array:
        rows, name = session.value(call), call.partition("(")[0]
        if rows.ndim != 2 or rows.shape[1] != len(self.columns):
            raise Trouble(
                f"{name} should give one row for each moment, and each row should be "
                f"[{', '.join(self.columns)}]. It gave an array of shape {rows.shape}."
            )
        if not (is_finite := np.isfinite(rows).all(axis=1) & (abs(rows) < 1e100).all(axis=1)).all():
            raise Trouble(
                f"Row {is_finite.argmin()} from {name} holds nan, inf or a huge number. That comes "
                "from dividing by zero, from the root or arcsine of an impossible number, or from "
                "a force with the wrong sign that grows for ever. The speed is zero on the pad, "
                "and r is zero if a launch starts at (0, 0) and not at (0, RADIUS)."
            )
        if (is_backward := np.diff(rows[:, 0]) < -1e-9).any():
            raise Trouble(
                f"The time goes backward after {rows[is_backward.argmax(), 0]:.4g} s. Does run "
                "leave its loop, with break, after it adds the row of the landing? Does each part "
                "of a flight start at the time at which the part before it ended?"
            )
        if len(rows) > 4 and not np.ptp(rows[:-1, 0]):  # the landing's row has a time of its own
            raise Trouble(
                f"The time stays at {rows[0, 0]:.4g} s in row after row. At the end of each step, "
                "run must add the step to t."
            )
        return rows


class Tolerance(NamedTuple):
    """Shares of the greatest value so far. Near the start, `floor` of the peak stands in for that."""

    speed: float = 0.01
    length: float = 0.01
    mass: float = 0.002
    floor: float = 0.01


class Ending(NamedTuple):
    """Something that must be so at the last row. `words` has a place for what was measured."""

    measure: Callable[[Array], float]
    wanted: float
    within: float
    words: str


def _figure(value: float) -> str:
    return f"{value:z,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:z.4g}"


def _is_by_a_jump(time: Array, their_time: Array, mass: Array) -> NDArray[np.bool_]:
    """Where a stage is dropped, one time has two masses."""
    drops = -np.diff(mass)
    jumps = their_time[1:][drops > abs(mass[1:]) * np.maximum(0.005, 0.2 * np.diff(their_time))]
    return np.asarray((abs(time[:, None] - jumps) < 0.2).any(axis=1))


def differences(rows: Array, other: Array, layout: Layout, floor: float = 0.01) -> dict[str, Array]:
    """At each of the rows, as shares of the other flight's values; zero after it has ended."""
    time, mine, theirs, shares = rows[:, 0], layout.read(rows), layout.read(other), {}
    for name, values in theirs.items():
        least = floor * abs(values).max()
        if UNITS[name] == "m":
            least = max(floor, 0.05) * abs(theirs["height"]).max()
        so_far = values if name == "mass" else np.maximum.accumulate(abs(values))
        scale = np.maximum(np.interp(time, other[:, 0], abs(so_far)), max(least, 1e-9))
        shares[name] = (mine[name] - np.interp(time, other[:, 0], values)) / scale
        shares[name][time > other[-1, 0]] = 0.0
        if name == "mass" and len(other) > 1:
            shares[name][_is_by_a_jump(time, other[:, 0], values)] = 0.0
    return shares


@dataclass(eq=False)
class FlightCase(Case):
    """`causes` say where to look if the flights differ before each of some times."""

    call: str
    ours: Callable[[], Array]
    layout: Layout
    causes: Sequence[tuple[float, str]]
    ending: Ending | None = None
    tolerance: Tolerance = Tolerance()  # noqa: RUF009 (it cannot change)

    @cached_property
    def wanted(self) -> Array:
        return self.ours()

    def result(self, session: Session) -> Array:
        return self.layout.rows_from(session, self.call)

    def _excesses(self, rows: Array, other: Array) -> dict[str, Array]:
        """In tolerances."""
        allowed: dict[str, float] = self.tolerance._asdict()
        shares = differences(rows, other, self.layout, self.tolerance.floor)
        return {
            name: abs(each) / allowed.get(name, allowed["length"]) for name, each in shares.items()
        }

    def _lateness(self, rows: Array, other: Array) -> float:
        """In tolerances."""
        return float(rows[-1, 0] - other[-1, 0]) / (DURATION_TOLERANCE * np.ptp(self.wanted[:, 0]))

    def _distance(self, rows: Array, other: Array) -> float:
        parts = [each.max() for each in self._excesses(rows, other).values()]
        if end := self.ending:
            parts.append(abs(end.measure(rows) - end.measure(other)) / end.within)
        return float(max(*parts, abs(self._lateness(rows, other))))

    def resemblance(self, result: Array, other: Array) -> float:
        apart = self._distance(result, other)
        return apart / max(self._distance(result, self.wanted), 1e-9) if apart < ALIKE else math.inf

    def shortfall(self, result: Array) -> Shortfall | None:
        rows, ours = result, self.wanted
        if abs(rows[0, 0] - ours[0, 0]) > 1e-9:
            what = f"Your first row is at {rows[0, 0]:.4g} s, and ours is at {ours[0, 0]:.4g} s."
            return Shortfall(what, "The first row should be the start itself, before any step.")
        excesses = self._excesses(rows, ours)
        firsts = {
            name: int((each > 1).argmax()) for name, each in excesses.items() if each.max() > 1
        }
        if firsts:
            return self._parting(rows, name := min(firsts, key=firsts.__getitem__), firsts[name])
        draw = partial(self._draw, rows, "height", min(rows[-1, 0], ours[-1, 0]))
        if rows[-1, 0] == rows[0, 0]:
            cause = "Does it start upward, and is the gap positive while it is in the air?"
            return Shortfall("Your flight ends as soon as it starts.", cause)
        if abs(self._lateness(rows, ours)) > 1:
            what = f"The flights agree, but yours ends at {rows[-1, 0]:.4g} s and ours at {ours[-1, 0]:.4g} s."
            return Shortfall(
                what, "Look at the test that ends the flight, and at its end time.", draw
            )
        if (end := self.ending) and not abs(end.measure(rows) - end.wanted) <= end.within:
            return Shortfall(end.words.format(end.measure(rows)), draw=draw)
        return None

    def _parting(self, rows: Array, name: str, row: int) -> Shortfall:
        time, unit = float(rows[row, 0]), UNITS[name]
        yours = self.layout.read(rows)[name][row]
        ours = np.interp(time, self.wanted[:, 0], self.layout.read(self.wanted)[name])
        when = f"begin to differ at {time:.4g} s" if row else "differ from the start"
        what = f"The flights {when}: your {name} is {_figure(yours)} {unit}, "
        what += f"and ours is {_figure(ours)} {unit}."
        cause = next((words for until, words in self.causes if time <= until), self.causes[-1][1])
        if not row:
            cause = "Look at how you build the first state."
        elif name == "mass":
            cause = "Look at the rate of change of the mass, and at whatever else changes the mass."
        return Shortfall(what, cause, partial(self._draw, rows, name, time))

    def remark(self, result: Array) -> str:
        worst = abs(
            differences(result, self.wanted, self.layout, self.tolerance.floor)["speed"]
        ).max()
        return f"In the first flight of this check, your speed stayed within {max(worst, 1e-4):.2%} of ours."

    def _draw(self, rows: Array, name: str, time: float, figure: "Figure") -> str:
        """The whole flight's height, and a closer look at the quantity that differs first."""
        start, end = self.wanted[[0, -1], 0]
        reach = np.clip(2 * (time - start), 0.05 * (end - start), 0.12 * (end - start))
        whole = max(end, min(rows[-1, 0], 1.5 * end))
        panels = [
            ("The whole flight", "height", (start, whole)),
            ("Where they begin to differ", name, (time - reach, time + reach)),
        ]
        for axes, (title, shown, span) in zip(figure.subplots(1, 2), panels, strict=True):
            flights = [("Yours", rows, theme.BLUE, "-"), ("Ours", self.wanted, theme.ORANGE, "--")]
            is_far = UNITS[shown] == "m" and self.layout.read(self.wanted)[shown].max() > 2e4
            for label, each, colour, dash in flights:
                first, last = np.searchsorted(each[:, 0], span)
                within = slice(max(first - 1, 0), last + 1)
                values = self.layout.read(each)[shown][within] / (1000 if is_far else 1)
                axes.plot(each[within, 0], values, dash, color=colour, label=label, linewidth=2)
            axes.axvline(time, color=theme.GREY, linestyle=":")
            unit = "km" if is_far else UNITS[shown]
            axes.set(title=title, xlabel="Time (s)", ylabel=f"{shown.capitalize()} ({unit})")
            axes.legend()
        return f"Your {name} and ours against time. They begin to differ at {time:.4g} s."
