"""Lesson 22's pictures of a flight beside a log, and its slider that can fit itself."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

import ipywidgets
import numpy as np

import rocketlab as rl
from rocketlab.analysis.comparison import Comparison
from rocketlab.flight.channels import channel
from rocketlab.kernels.jit import Array
from rocketlab.ui import Dots, Lab, Line, Mark, Shot, Sketch, Slider, Table
from rocketlab.ui.knobs.uploads import note
from rocketlab.ui.page import theme
from rocketlab.ui.page.guard import in_words

BEFORE, AFTER = 1.0, 3.0  # s shown before liftoff, and after the log's apogee

compared = lru_cache(maxsize=8)(rl.compare)


def comparison_of(shot: Shot) -> Comparison:
    return compared(shot.flight, shot.settings["log"])


def climbing(comparison: Comparison) -> Any:
    """Which of the log's samples count: those from liftoff to its apogee."""
    return (comparison.time >= 0) & (comparison.log["time_s"] <= comparison.log.apogee_time)


def signed(value: float, unit: str) -> str:
    return f"{value:+z,.1f}{'' if unit == '°' else ' '}{unit}".replace("-", "−")


def _top_time(comparison: Comparison) -> float:
    return float(comparison.flight.summary["time_to_apogee_s"] - comparison.lateness)


def _overlay(name: str, whole: bool, shot: Shot) -> Iterator[Mark]:
    both = comparison_of(shot)
    flight, log = both.flight, both.log
    end = np.inf if whole else _top_time(both) + AFTER
    if name in both.channels:
        shown = (both.time >= -BEFORE) & (both.time <= end)
        yield Line(both.time[shown], log[name][shown], label=log.name, colour=theme.ORANGE, width=2)
    label = "Model" if name in both.channels else "Model (the log has no speed)"
    flown = flight["time_s"] <= end
    yield Line(flight["time_s"][flown], flight[name][flown], label=label, dash="dashed")
    if name == "altitude_m":
        times = _top_time(both), flight.summary["time_to_apogee_s"]
        tops = log.apogee, flight.summary["apogee_m"]
        yield Dots(times, tops, label="Apogees", colour=theme.INK, size=7, shape="diamond")


def overlay(title: str, name: str = "altitude_m", whole: bool = False) -> Sketch:
    def cursor(shot: Shot, time: float) -> Iterator[Mark]:
        is_shown = whole or time <= _top_time(comparison_of(shot)) + AFTER
        yield Dots(time if is_shown else np.nan, shot.flight.at(time)[name], size=10)

    return Sketch(partial(_overlay, name, whole), "time_s", name, title=title, at_cursor=cursor)


def _residual(comparison: Comparison) -> Array:
    within = climbing(comparison)
    return np.array([comparison.time[within], comparison.residual()[within]])


def _residuals(shot: Shot) -> Iterator[Mark]:
    both = comparison_of(shot)
    earlier = [
        np.append(_residual(compared(ghost, both.log)), [[np.nan]] * 2, axis=1)
        for ghost in shot.ghosts
        if ghost.craft.pieces == shot.flight.craft.pieces
    ]
    yield Line([0, _top_time(both)], 0, colour=theme.INK, width=1, dash="dotted")
    yield Line(
        *np.hstack(earlier or [np.zeros((2, 0))]),
        label="Earlier" if earlier else "",
        colour=theme.GHOST,
        width=1.2,
        opacity=0.7,
        framed=False,
    )
    yield Line(*_residual(both), label=f"Model − {both.log.name}", colour=theme.PURPLE)


def residuals() -> Sketch:
    return Sketch(
        _residuals, "time_s", "residual_m", title="Residual", y_range=(-25, 25), y_label="Residual"
    )


def _deviations(shot: Shot) -> list[list[str]]:
    both = comparison_of(shot)
    rows = [[f"Model − {both.log.name}", "RMSE", "Mean", "Worst"]]
    for name, deviation in both.deviations.items():
        rms, *others = (signed(value, "").strip() for value in deviation)
        rows.append([f"{channel(name).label} ({channel(name).unit})", rms.lstrip("+"), *others])
    return rows


def deviations() -> Table:
    return Table(_deviations, title="Each channel")


class DragKnob(Slider):
    """A drag factor, with buttons that fit it to the log of the `lab` that it is given."""

    lab: Lab

    def __init__(self) -> None:
        super().__init__(0.1, 3, 0.01, label="Drag factor")

    def build(self, name: str, start: Any, changed: Callable[[], None]) -> None:
        super().build(name, start, changed)
        self.track, self.message = self.widget, ipywidgets.HTML()
        self.buttons = {
            to: ipywidgets.Button(description=f"Fit {to}") for to in ("apogee", "climb")
        }
        for to, button in self.buttons.items():
            button.layout.flex = "1"
            button.on_click(lambda _, to=to: self.fit(to))
        row = ipywidgets.HBox(list(self.buttons.values()), layout={"grid_gap": "4px"})
        self.widget = ipywidgets.VBox([self.track, row, self.message], layout={"flex": "none"})

    def serve(self, lab: Lab) -> Lab:
        self.lab = lab
        lab.report.observe(lambda _: setattr(self.message, "value", ""), "runs")
        return lab

    @property
    def value(self) -> Any:
        return self.track.value

    @value.setter
    def value(self, value: Any) -> None:
        self.track.value = value

    def fit(self, to: str) -> None:
        if self.lab.error or not self.lab.shot:
            return  # the lab is already saying what is wrong
        shot = self.lab.shot
        try:
            factor = rl.fit_drag(
                shot.flight.craft, shot.settings["log"], to=to
            ).flight.craft.drag_factor
            if factor > self.high:
                raise rl.BadInput(
                    f"It would take {factor:.1f} times the drag. Is this the rocket that made the log?"
                )
            self.lab.set(**{self.name: round(factor, 3)})
        except Exception as error:
            self.message.value = note(in_words(error), is_error=True)
