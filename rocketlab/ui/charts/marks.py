"""The things that can be drawn on a chart, in SI units, whatever draws them."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rocketlab.kernels.jit import Array
from rocketlab.ui.page import theme

MOST_POINTS = 400  # in a line: more would only slow the browser down


@dataclass(frozen=True)
class Mark:
    """A labelled mark is listed in the legend."""

    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    label: str = ""
    colour: str = theme.BLUE
    opacity: float = 1.0
    framed: bool = True  # whether the axes should make room for it

    @property
    def points(self) -> tuple[Array, Array]:
        x, y = np.asarray(self.x, float), np.asarray(self.y, float)
        if x.shape != y.shape:  # seldom, and this is slow
            x, y = np.broadcast_arrays(x, y)
        return x.ravel(), y.ravel()

    def simplified(self, per_pixel: tuple[float, float]) -> list["Mark"]:
        """The same as lines, shapes, dots and text, given the size of a pixel in x and y."""
        return [self]


@dataclass(frozen=True, kw_only=True)
class Line(Mark):
    """NaN breaks a line. `dash` is solid, dashed, dotted or dash_dotted."""

    dash: str = "solid"
    width: float = 2.5

    def simplified(self, per_pixel: tuple[float, float]) -> list[Mark]:
        x, y = self.points
        keep = thinned(x, y)
        return [replace(self, x=x[keep], y=y[keep])]


@dataclass(frozen=True, kw_only=True)
class Shape(Mark):
    """A filled polygon; or several, with NaN between them."""

    edge: str | None = None


@dataclass(frozen=True, kw_only=True)
class Dots(Mark):
    """`shape` is circle, square, diamond, cross or triangle-up; `size` is in pixels across."""

    size: float = 8.0
    shape: str = "circle"


@dataclass(frozen=True)
class Text(Mark):
    """One string, or one for each point. `offset` is in pixels, right and up.

    A chart moves words that would cover others, or leave its frame.
    """

    text: str | Sequence[str]
    _: KW_ONLY
    colour: str = theme.INK
    align: str = "start"  # or middle, or end
    offset: tuple[float, float] = (0.0, 0.0)
    size: float = 14.0

    @property
    def texts(self) -> list[str]:
        return [self.text] * len(self.points[0]) if isinstance(self.text, str) else list(self.text)


@dataclass(frozen=True)
class Arrows(Mark):
    """From (x, y) along (dx, dy): in the axes' units, or in pixels if `in_pixels`."""

    dx: ArrayLike
    dy: ArrayLike
    _: KW_ONLY
    in_pixels: bool = False
    width: float = 2.0
    dash: str = "solid"

    def simplified(self, per_pixel: tuple[float, float]) -> list[Mark]:
        sx, sy = per_pixel
        x, y, dx, dy = map(np.ravel, np.broadcast_arrays(self.x, self.y, self.dx, self.dy))
        shaft = dx + 1j * dy if self.in_pixels else dx / sx + 1j * dy / sy
        barb = shaft / np.maximum(abs(shaft), 1e-9) * np.minimum(abs(shaft) / 2, 9.0)
        gap, turn = shaft * math.nan, np.exp(0.45j)
        head = [shaft - barb * turn, shaft, shaft - barb / turn]
        path = np.column_stack([0 * shaft, shaft, gap, *head, gap])
        xs, ys = (x[:, None] + path.real * sx).ravel(), (y[:, None] + path.imag * sy).ravel()
        line = Line(xs, ys, width=self.width, dash=self.dash)
        return [replace(line, label=self.label, colour=self.colour, opacity=self.opacity)]


_BODY = np.array(
    [0.5, 0.36 + 0.07j, 0.18 + 0.11j, -0.22 + 0.11j, -0.42 + 0.25j, -0.5 + 0.25j, -0.42 + 0.08j]
)
_NOSE = np.append(_BODY[:2], [0.24 + 0.097j])
_PLUME = np.array([0.07j, -0.3 + 0.11j, -1])


@dataclass(frozen=True)
class RocketIcon(Mark):
    """A little rocket, `size` pixels long, with a flame from 0 to 1."""

    pitch_deg: float
    flame: float = 0.0
    _: KW_ONLY
    size: float = 44.0

    def simplified(self, per_pixel: tuple[float, float]) -> list[Mark]:
        x, y = self.points

        def placed(half: NDArray[np.complex128]) -> tuple[Array, Array]:
            whole = np.concatenate([half, half[::-1].conj()])
            turned = self.size * whole * np.exp(1j * math.radians(self.pitch_deg))
            return x + turned.real * per_pixel[0], y + turned.imag * per_pixel[1]

        plume = -0.42 + (0.8 * _PLUME.real + 1j * _PLUME.imag) * self.flame
        return [
            Shape(*placed(plume), colour=theme.FLAME),
            Shape(*placed(_BODY), colour=theme.HULL, edge=theme.TRIM),
            Shape(*placed(_NOSE), colour=theme.RED, edge=theme.TRIM),
        ]


def polygons(x: Array, y: Array) -> list[Array]:
    """The pieces between the NaNs, each as rows of (x, y)."""
    pieces = np.split(np.column_stack([x, y]), np.flatnonzero(np.isnan(x)))
    return [kept for piece in pieces if len(kept := piece[np.isfinite(piece).all(axis=1)])]


def thinned(x: Array, y: Array, most: int = MOST_POINTS) -> slice | NDArray[np.intp]:
    """Which points to draw: the ends, the breaks, long steps, and each stretch's extremes."""
    if len(x) <= most:
        return slice(None)
    stretch = math.ceil(len(y) / (most // 2))
    whole = len(y) // stretch * stretch
    groups, starts = y[:whole].reshape(-1, stretch), np.arange(0, whole, stretch)
    steps = np.nan_to_num(abs(np.diff(x)), posinf=0.0)
    is_long = steps > 2 * steps.sum() / most  # as on a coast, where a few rows span hours
    breaks = np.flatnonzero(np.diff(np.isfinite(x + y)) | is_long)
    extremes = [starts + groups.argmin(axis=1), starts + groups.argmax(axis=1)]
    ends = [0, min(whole, len(y) - 1), len(y) - 1]
    return np.unique(np.concatenate([ends, breaks, breaks + 1, *extremes]))
