"""A model rocket drawn to scale, nose to the left, with its centres of gravity and pressure."""

import math
from collections.abc import Iterator

import numpy as np

from rocketlab.kernels.jit import Array
from rocketlab.models.model_rocket.airframe import FinSet, Lump, Piece, Shell, Tubes
from rocketlab.models.model_rocket.rocket import Rocket
from rocketlab.ui.charts.axes import Axis
from rocketlab.ui.charts.charts import Draw, Sketch
from rocketlab.ui.charts.marks import Dots, Line, Mark, Shape, Text
from rocketlab.ui.charts.series import joined
from rocketlab.ui.lab.view import Shot
from rocketlab.ui.page import theme


def shell_outline(shell: Shell, points: int = 17) -> tuple[Array, Array]:
    """Places along it, and the radius at each."""
    is_straight = shell.shape == "conical" or shell.fore_radius == shell.aft_radius
    part = (1 - np.cos(np.linspace(0, math.pi, 2 if is_straight else points))) / 2
    return shell.position + part * shell.length, shell.radius_at(part)


def _box(position: float, length: float, middle: float, radius: float) -> tuple[Array, Array]:
    along, across = np.array([0, 1, 1, 0, 0]), np.array([-1, -1, 1, 1, -1])
    return position + length * along, middle + radius * across


def _sides(piece: Piece) -> list[float]:
    """Where its copies are drawn: pods go one above and one below."""
    return [piece.offset, -piece.offset][: piece.copies] if piece.offset else [0.0]


def rocket_marks(rocket: Rocket) -> list[Mark]:
    """Fins are turned flat to the page, so that their true shape shows."""
    bodies, fins, inside, weights = [], [], [], []
    for piece in rocket.pieces:
        for middle in _sides(piece):
            if isinstance(piece, Shell):
                x, radius = shell_outline(piece)
                bodies.append((np.append(x, x[::-1]), middle + np.append(radius, -radius[::-1])))
            elif isinstance(piece, FinSet):
                x, y = np.array(piece.outline).T
                ways = [math.copysign(1, middle)] if middle else [1, -1][: piece.count]
                for way in ways:
                    fins.append((piece.position + x, middle + way * (piece.body_radius + y)))
            elif isinstance(piece, Tubes):
                out = piece.body_radius + piece.radius
                for across in (middle - out, middle + out)[: piece.count]:
                    fins.append(_box(piece.position, piece.length, across, piece.radius))
            elif isinstance(piece, Lump) and piece.length and piece.radius:
                inside.append(_box(piece.position, piece.length, middle, piece.radius))
            elif isinstance(piece, Lump) and piece.name == "Ballast" and piece.mass:
                # It has no size of its own, so its area shows its share of the mass.
                size = 0.9 * rocket.diameter * math.sqrt(piece.mass / rocket.mass)
                weights.append(_box(piece.position - size, 2 * size, middle, size / 2))
    motors = [
        _box(mount.aft - mount.motor.length, mount.motor.length, middle, mount.motor.diameter / 2)
        for mount in rocket.mounts
        for middle in ([mount.offset, -mount.offset] if mount.offset else [0.0])
    ]
    return [
        Shape(*joined(fins), colour=theme.YELLOW, edge=theme.GREY),
        Shape(*joined(bodies), colour=theme.HULL, edge=theme.GREY),
        Line(*joined(inside), colour=theme.GREY, width=0.8),
        Shape(*joined(motors), colour=theme.THRUST, opacity=0.75, label="Motor"),
        Shape(*joined(weights), colour=theme.GRAVITY, label="Ballast" if weights else ""),
    ]


def half_height(rocket: Rocket) -> float:
    """How far from the axis the drawing reaches."""
    reaches = [0.0]
    for piece in rocket.pieces:
        if isinstance(piece, Shell):
            reaches.append(piece.offset + max(piece.fore_radius, piece.aft_radius))
        elif isinstance(piece, FinSet):
            reaches.append(piece.offset + piece.body_radius + piece.span)
        elif isinstance(piece, Tubes):
            reaches.append(piece.offset + piece.body_radius + 2 * piece.radius)
    return max(reaches)


def _balance_marks(rocket: Rocket) -> list[Mark]:
    """The two points, each with a leader to its name, which stands clear of the fins."""
    cg, cp = rocket.cg(), rocket.cp()
    reach, step = half_height(rocket) + 0.02 * rocket.length, 0.03 * rocket.length
    # The names face away from each other, so that they stay apart when the points meet.
    way = 1 if cp >= cg else -1
    return [
        Line([cg, cg, np.nan, cp, cp], [0, -reach, np.nan, 0, -reach], colour=theme.GREY, width=1),
        Dots(cg, 0, colour=theme.BLUE, size=11, label="Centre of gravity"),
        Dots(cp, 0, colour=theme.RED, size=9, shape="diamond", label="Centre of pressure"),
        Text([cg - way * step, cp + way * step], -reach - step, ["CG", "CP"], align="middle"),
    ]


class RocketDrawing(Sketch):
    """The two points are those at rest on the pad, for Mach 0.3."""

    def __init__(self, *, title: str = "To scale", extras: Draw | None = None) -> None:
        def draw(shot: Shot) -> Iterator[Mark]:
            yield from rocket_marks(shot.flight.craft)
            yield from _balance_marks(shot.flight.craft)
            yield from extras(shot) if extras else ()

        x = Axis("position_m", label="From the nose tip")
        # With a cursor, even one that draws nothing, its summary gives the flight's state.
        super().__init__(draw, x, None, title=title, equal=True, at_cursor=lambda shot, time: ())
        self._framed_length = 0.0

    def frame(self, shot: Shot, afresh: bool) -> None:
        """Another rocket gets a frame of its own, even if it would fit in the last one's."""
        length = shot.flight.craft.length
        super().frame(shot, afresh or not math.isclose(length, self._framed_length))
        self._framed_length = length
