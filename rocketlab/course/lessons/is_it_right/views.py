"""Lesson 22's pictures of a flight beside a log."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from rocketlab.analysis.comparison import Comparison
from rocketlab.flight.channels import channel
from rocketlab.kernels.jit import Array
from rocketlab.ui import Axis, Dots, Line, Mark, Shot, Sketch
from rocketlab.ui.charts.series import ghost_line
from rocketlab.ui.page import theme

from .flights import compared

BEFORE, AFTER = 1.0, 3.0  # s shown before liftoff, and after the log's apogee


def comparison_of(shot: Shot) -> Comparison:
    return compared(shot.flight, shot.settings["log"])


def climbing(comparison: Comparison) -> NDArray[np.bool_]:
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
    alike = [ghost for ghost in shot.ghosts if ghost.craft.pieces == shot.flight.craft.pieces]
    yield Line([0, _top_time(both)], 0, colour=theme.INK, width=1, dash="dotted")
    yield ghost_line(_residual(compared(ghost, both.log)) for ghost in alike)
    yield Line(*_residual(both), label=f"Model − {both.log.name}", colour=theme.PURPLE)


def residuals() -> Sketch:
    return Sketch(_residuals, "time_s", Axis("residual_m", (-25, 25), "Residual"), title="Residual")


def deviations(shot: Shot) -> list[list[str]]:
    both = comparison_of(shot)
    rows = [[f"Model − {both.log.name}", "RMSE", "Mean", "Worst"]]
    for name, deviation in both.deviations.items():
        rms, *others = (signed(value, "").strip() for value in deviation)
        rows.append([f"{channel(name).label} ({channel(name).unit})", rms.lstrip("+"), *others])
    return rows
