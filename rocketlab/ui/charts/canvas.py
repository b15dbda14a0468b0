"""Marks onto a bqplot figure. Its widgets are made once and reused, and only changes are sent."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

import bqplot
import ipywidgets
import numpy as np

from rocketlab.kernels.jit import Array
from rocketlab.ui.charts.axes import Axis
from rocketlab.ui.charts.marks import Dots, Line, Mark, Shape, Text, polygons
from rocketlab.ui.page import theme
from rocketlab.ui.page.updates import update

Traits = dict[str, object]

# In pixels, before they are scaled for a large screen. lab.css gives the sizes of the axes' words.
MARGIN = {"top": 10, "right": 20, "bottom": 44, "left": 72}
LABEL_OFFSETS, TICKS_APART = (38, 56), (75, 60)  # for x and for y
HANDLE_SIZE = 18
CURSOR_GROWTH, MOST_CURSORS = 1.4, 8  # a few dots that move are enlarged and outlined
FAR_OUTSIDE = 50  # frames: browsers are slow to dash a line that runs for miles off screen


def _padded(x: Array, y: Array) -> tuple[Array, Array]:
    """Polygons with NaN between them, as rows of equal length."""
    parts = polygons(x, y)
    if len(parts) < 2:
        return (parts[0][:, 0], parts[0][:, 1]) if parts else (x[:0], y[:0])
    longest = max(map(len, parts))
    rows = np.array([part.take(np.arange(longest), axis=0, mode="clip") for part in parts])
    return rows[..., 0], rows[..., 1]


class Canvas:
    def __init__(self, x: Axis, y: Axis) -> None:
        self._x, self._y = x, y
        self._scales = {
            name: bqplot.LogScale(min=1, max=10) if axis.log else bqplot.LinearScale(min=0, max=1)
            for name, axis in (("x", x), ("y", y))
        }
        self._axes = [
            bqplot.Axis(scale=self._scales["x"], side="bottom"),
            bqplot.Axis(scale=self._scales["y"], side="left"),
        ]
        self.margin = MARGIN | ({} if x.name else {"bottom": 10}) | ({} if y.name else {"left": 14})
        self.figure = bqplot.Figure(
            axes=[drawn for drawn, axis in zip(self._axes, (x, y), strict=True) if axis.name],
            padding_y=0,
            min_aspect_ratio=0.01,
            max_aspect_ratio=100,
            display_toolbar=False,
            layout=ipywidgets.Layout(margin="0", min_width="0"),
        )
        self._pools: defaultdict[tuple[str, type], list[bqplot.Mark]] = defaultdict(list)
        self._layers: dict[str, list[bqplot.Mark]] = {"picture": [], "moment": [], "handle": []}
        self.size = (100.0, 100.0)  # of the plotting area, in pixels before they are scaled
        self._scale = 1.0
        self._factors = dict.fromkeys(self._axes, 1.0)  # the size of the unit that each is drawn in

    def resize(self, width: int, height: int, scale: float) -> None:
        self._scale = scale
        margin = {side: round(pixels * scale) for side, pixels in self.margin.items()}
        update(self.figure, fig_margin=margin)
        update(self.figure.layout, width=f"{width}px", height=f"{height}px")
        for drawn, offset in zip(self._axes, LABEL_OFFSETS, strict=True):
            update(drawn, label_offset=f"{round(offset * scale)}px")
        for dot in self._layers["handle"]:
            update(dot, default_size=round((HANDLE_SIZE * scale) ** 2))
        top, right, bottom, left = (margin[side] for side in MARGIN)
        self.size = max(width - left - right, 1) / scale, max(height - top - bottom, 1) / scale

    def draw_axes(self) -> None:
        both = zip((self._x, self._y), self._axes, self.size, TICKS_APART, strict=True)
        for axis, drawn, pixels, apart in both:
            factor = self._factors[drawn] = axis.unit[1]
            update(drawn.scale, min=axis.low / factor, max=axis.high / factor)
            ticks, digits = np.array(axis.ticks(pixels, apart)), ",~g" if axis.log else ",.10~f"
            words = {f"{tick:.12g}": word for tick in ticks if (word := axis.in_words(tick))}
            update(drawn, label=axis.caption, tick_values=ticks, tick_format=digits)
            update(drawn, tick_labels=words or None)

    def _shown(self, mark: Mark) -> list[Array]:
        columns, values = mark.points, []
        usable = np.isfinite(columns[0]) & np.isfinite(columns[1])
        for axis, points in zip((self._x, self._y), columns, strict=True):
            if axis.log:
                usable &= points > 0
            reach = FAR_OUTSIDE * (axis.high - axis.low)
            near = np.minimum(np.maximum(points, axis.low - reach), axis.high + reach)
            values.append(near / axis.unit[1])
        return [np.where(usable, column, np.nan) for column in values]

    def _traits(self, mark: Mark, is_moving: bool) -> Traits:
        x, y = self._shown(mark)
        common: Traits = {"colors": [mark.colour], "opacities": [mark.opacity]}
        if isinstance(mark, Line):
            width = mark.width * theme.LINE_WEIGHT * self._scale
            return {"x": x, "y": y, "line_style": mark.dash, "stroke_width": width} | common
        if isinstance(mark, Shape):
            x, y = _padded(x, y)
            count = len(x) if x.ndim == 2 else 1
            fill = {"fill_colors": [mark.colour] * count, "fill_opacities": [mark.opacity] * count}
            width = theme.LINE_WEIGHT * self._scale if mark.edge else 0.0
            edge = {"colors": [mark.edge or mark.colour], "stroke_width": width}
            return {"x": x, "y": y} | fill | edge
        there = ~np.isnan(x)
        common |= {"x": x[there], "y": y[there]}
        if isinstance(mark, Dots):
            is_cursor = is_moving and len(x) <= MOST_CURSORS
            size = mark.size * self._scale * (CURSOR_GROWTH if is_cursor else 1)
            look = {"marker": mark.shape, "stroke": theme.OUTLINE if is_cursor else None}
            return {"default_size": round(size**2)} | look | common
        assert isinstance(mark, Text) and not any(mark.offset)  # labels.py has placed it
        text = np.array(mark.texts, dtype=str)[there]
        return {"text": text, "align": mark.align, "default_size": mark.size * self._scale} | common

    def _new(self, kind: type, traits: Traits, clip: bool) -> bqplot.Mark:
        traits = traits | {"scales": self._scales, "apply_clip": clip}
        if kind is Dots:
            return bqplot.Scatter(**traits)
        if kind is Text:
            return bqplot.Label(font_weight="normal", **traits)
        closed = {"fill": "inside", "close_path": True} if kind is Shape else {}
        return bqplot.Lines(**traits, **closed)

    def draw(self, layer: str, marks: list[Mark]) -> None:
        used: Counter[type] = Counter()
        drawn = []
        for mark in marks:
            kind, traits = type(mark), self._traits(mark, is_moving=layer == "moment")
            pool, place = self._pools[layer, kind], used[kind]
            used[kind] += 1
            if place == len(pool):
                # What rides with the cursor may lean out of the frame, as a rocket on the pad does.
                pool.append(self._new(kind, traits, clip=layer == "picture"))
            else:
                update(pool[place], **traits)
            drawn.append(pool[place])
        self._set_layer(layer, drawn)

    def _set_layer(self, layer: str, drawn: list[bqplot.Mark]) -> None:
        if drawn != self._layers[layer]:
            self._layers[layer] = drawn
            update(self.figure, marks=[mark for marks in self._layers.values() for mark in marks])

    def add_handle(self, dragged: Callable[[float, float], None]) -> None:
        dot = self._new(Dots, {"x": [0.0], "y": [0.0], "colors": [theme.ORANGE]}, clip=False)
        update(dot, enable_move=True, stroke="white", opacities=[0.85])
        self._dragging = False

        def on_drag(_: bqplot.Mark, event: dict[str, Any]) -> None:
            self._dragging = event["event"] != "drag_end"
            across, up = self._factors.values()
            dragged(event["point"]["x"] * across, event["point"]["y"] * up)

        dot.on_drag(on_drag)
        dot.on_drag_end(on_drag)
        self._set_layer("handle", [dot])

    def place_handle(self, x: float, y: float) -> None:
        if not self._dragging:
            dot = self._layers["handle"][0]
            update(dot, x=np.array([x / self._x.unit[1]]), y=np.array([y / self._y.unit[1]]))
