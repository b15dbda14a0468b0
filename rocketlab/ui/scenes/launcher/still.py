"""A launch vehicle in flight, drawn flat: what a chase camera shows where there is no 3D."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from rocketlab.flight.result import Flight
from rocketlab.models.launcher import layout
from rocketlab.ui.charts import stills
from rocketlab.ui.charts.launcher_drawing import vehicle_marks
from rocketlab.ui.charts.marks import Shape
from rocketlab.ui.page import theme


def paint_chase(axes: Any, flight: Flight, time: float, sky: str, aspect: float) -> None:
    """From the side, with what is still attached, its pitch, its flame and the ground. In metres."""
    now, stack = flight.at(time), layout.sections(flight.craft)
    past = [event for event in flight.events if event.time_s <= time]
    names = {"fairing": "fairing", "payload": "payload release"}
    left = [
        section
        for section in stack
        if not any(
            event.name == names.get(section.kind)
            or (event.name, event.detail) == ("staging", section.name)
            for event in past
        )
    ] or stack[-1:]
    lowest = min(left, key=lambda section: section.bottom)
    tail, length = lowest.bottom, max(section.top for section in left) - lowest.bottom
    reach = 0.6 * length * (now["thrust_n"] and max(now["throttle"], 0.3))
    flame = Shape(
        lowest.diameter * np.array([-0.35, -0.5, 0, 0.5, 0.35]),
        tail - reach * np.array([0, 0.3, 1, 0.3, 0]),
        colour=theme.FLAME,
    )
    turn, marks = np.exp(1j * math.radians(now["pitch_deg"] - 90)), []
    for mark in [*([flame] if reach else []), *vehicle_marks(flight.craft, left)]:
        x, y = mark.points
        turned = (x + 1j * (y - tail - length / 2)) * turn
        marks.append(replace(mark, x=turned.real, y=turned.imag))
    stills.draw_marks(axes, marks)
    half, ground = 0.85 * length, -length / 2 - max(now["altitude_m"], 0.0)
    if ground > -2 * half:
        axes.axhspan(ground - 4 * half, ground, color=theme.GRASS, zorder=1)
    across = half * max(aspect, 1)
    axes.set(xlim=(-across, across), ylim=(-1.15 * half, 0.85 * half), aspect="equal")
    axes.set(facecolor=sky, xticks=[], yticks=[])
