"""Still pictures of labs, for readers with no kernel."""

import base64
import io
from collections.abc import Sequence
from typing import Any

import numpy as np

from rocketlab.ui.charts.axes import Axis
from rocketlab.ui.charts.marks import Dots, Line, Mark, Shape, Text, polygons
from rocketlab.ui.lab.view import Axes, Shot, View
from rocketlab.ui.page import theme

DASHES = {"solid": "-", "dashed": "--", "dotted": ":", "dash_dotted": "-."}
MARKERS = {"circle": "o", "square": "s", "diamond": "D", "cross": "P", "triangle-up": "^"}
ALIGN = {"start": "left", "middle": "center", "end": "right"}
POINTS_PER_PIXEL = 0.75


def draw_marks(
    axes: Axes, marks: Sequence[Mark], x_factor: float = 1.0, y_factor: float = 1.0
) -> None:
    for order, mark in enumerate(marks, 2):
        x, y = mark.points[0] / x_factor, mark.points[1] / y_factor
        colour = theme.TRIM if mark.colour == theme.INK else mark.colour
        style: dict[str, Any] = {
            "color": colour,
            "alpha": mark.opacity,
            "label": mark.label,
            "zorder": order,
        }
        if isinstance(mark, Line):
            axes.plot(x, y, DASHES[mark.dash], linewidth=mark.width * POINTS_PER_PIXEL, **style)
        elif isinstance(mark, Dots):
            axes.plot(x, y, MARKERS[mark.shape], markersize=mark.size * POINTS_PER_PIXEL, **style)
        elif isinstance(mark, Shape):
            for piece in polygons(x, y):
                (patch,) = axes.fill(*piece.T, linewidth=0.6, **style)
                patch.set_edgecolor(theme.TRIM if mark.edge else "none")
                style["label"] = ""
        elif isinstance(mark, Text):
            style |= {"size": mark.size * POINTS_PER_PIXEL, "ha": ALIGN[mark.align], "va": "center"}
            for point, text in zip(zip(x, y, strict=True), mark.texts, strict=True):
                note = axes.annotate(text, point, mark.offset, textcoords="offset pixels", **style)
                note.set(parse_math=False, in_layout=False)


def draw_chart(
    axes: Axes, marks: Sequence[Mark], x: Axis, y: Axis, title: str, equal: bool
) -> None:
    draw_marks(axes, marks, x.unit[1], y.unit[1])
    for axis, letter in ((x, "x"), (y, "y")):
        limits = (axis.low / axis.unit[1], axis.high / axis.unit[1])
        axes.set(**{f"{letter}scale": "log" if axis.log else "linear"})
        axes.set(**{f"{letter}lim": limits, f"{letter}label": axis.caption})
        getattr(axes, f"{letter}axis").set_visible(axis.name is not None)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines["left"].set_visible(y.name is not None)
    axes.spines["bottom"].set_visible(x.name is not None)
    axes.set_title(title, loc="left", size=11)
    axes.grid(color="#e6e9ec")
    if equal:
        axes.set_aspect(y.unit[1] / x.unit[1])
    if any(mark.label for mark in marks):
        axes.legend(fontsize=8, frameon=False)


class FlatPicture:
    """A view's still that fills its place on the page, redrawn as the view would be."""

    SHARPNESS = 1.5  # pixels of picture to one of the page

    def __init__(self) -> None:
        from matplotlib.figure import Figure  # slow to import

        self._figure = Figure(dpi=96 * self.SHARPNESS)
        self._axes = self._figure.add_axes((0, 0, 1, 1))
        self._axes.set_axis_off()

    def draw(
        self, view: View, shot: Shot, time: float, size: tuple[int, int], background: str
    ) -> str:
        """As a data address. `background` lies behind a still that chooses no colour of its own."""
        figure, axes = self._figure, self._axes
        for artist in (*axes.lines, *axes.patches, *axes.collections, *axes.images, *axes.texts):
            artist.remove()  # far quicker than axes.clear()
        figure.set_size_inches(size[0] / 96, size[1] / 96)
        axes.set(facecolor=background, autoscale_on=True)
        axes.ignore_existing_data_limits = True
        view.still(axes, shot, time)
        axes.set_axis_off()
        axes.set_title("", loc="left")
        if axes.get_aspect() == 1:  # show more, rather than leave bars at the sides
            limits = np.array([axes.get_xlim(), axes.get_ylim()])
            half = (np.ptp(limits, axis=1) / size).max() * np.array(size) / 2
            x, y = limits.mean(axis=1)[:, None] + np.outer(half, (-1, 1))
            axes.set(xlim=x, ylim=y, aspect="auto")
        jpeg = io.BytesIO()
        behind = axes.get_facecolor()
        figure.savefig(jpeg, format="jpeg", facecolor=behind, pil_kwargs={"quality": 90})
        return f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}"


def picture(views: Sequence[View], shares: Sequence[float], shot: Shot, time: float) -> bytes:
    """A small PNG of some views side by side."""
    from matplotlib.figure import Figure  # slow to import

    figure = Figure(figsize=(9.6, 3.6), dpi=80, layout="constrained")
    panels = figure.subplots(1, len(views), width_ratios=shares, squeeze=False)[0]
    for view, axes in zip(views, panels, strict=True):
        view.still(axes, shot, time)
    png = io.BytesIO()
    figure.savefig(png, format="png", metadata={"Software": None})
    return png.getvalue()
