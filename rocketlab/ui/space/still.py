"""The map as a still picture, for readers with no kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rocketlab.kernels.jit import Array
from rocketlab.ui.page import theme
from rocketlab.ui.scenes.scene import BARE_ROCK, PLANET_COLOURS, earth_pixels, spun
from rocketlab.ui.space.drawing import GUIDE, PLANNED, Ball, Drawing

SHAPES = {"craft": "o", "station": "s", "apsis": "D", "cross": "x", "dot": ".", "ring": "+"}


def _paint(axes: Any, ball: Ball, turn: Array) -> None:
    from matplotlib.patches import Circle  # slow to import

    x, y, _ = turn @ ball.at
    if ball.sphere:
        axes.add_patch(Circle((x, y), ball.sphere, fill=False, color=GUIDE, linestyle=":"))
        axes.annotate(
            ball.ghost or ball.name,
            (x, y - ball.sphere),
            color="white",
            size=8,
            ha="center",
            va="top",
        )
    colour = PLANET_COLOURS.get(ball.name, BARE_ROCK)
    disc = Circle((x, y), ball.radius, color=colour, fill=not ball.ghost and ball.name != "Earth")
    axes.add_patch(disc)
    if ball.name == "Earth":
        across, up = np.meshgrid(*[np.linspace(-1, 1, 130)] * 2)
        depth = np.sqrt(np.maximum(1 - across**2 - up**2, 0))
        ground, image = np.stack([across, up, depth], -1) @ turn @ spun(ball.spin), earth_pixels()
        row = np.arccos(np.clip(ground[..., 2], -1, 1)) / np.pi * (len(image) - 1)
        column = (np.arctan2(ground[..., 1], ground[..., 0]) / np.pi + 1) * (len(image) - 1)
        extent = (x - ball.radius, x + ball.radius, y - ball.radius, y + ball.radius)
        pixels = image[row.astype(int), column.astype(int)]
        axes.imshow(pixels, origin="lower", extent=extent).set_clip_path(disc)
        disc.set_linewidth(0)


def paint_map(
    axes: Any, drawings: Sequence[Drawing], turn: Array, centre: Array, half_size: Array
) -> None:
    balls = [ball for drawing in drawings for ball in drawing.balls]
    for ball in balls:
        _paint(axes, ball, turn)
    for drawing in drawings:
        for track in drawing.tracks:
            page = track.rows[:, 1:4] @ turn.T
            for ball in (ball for ball in balls if not ball.ghost):
                apart = page - turn @ ball.at
                page[(np.hypot(*apart[:, :2].T) < ball.radius) & (apart[:, 2] < 0)] = np.nan
            dash = (0, track.dash) if track.dash else "-"
            axes.plot(*page.T[:2], color=track.colour, linewidth=0.7 * track.width, linestyle=dash)
        for marker in drawing.markers:
            spot = (turn @ marker.at)[:2]
            axes.plot(*spot, marker=SHAPES[marker.shape], color=marker.colour, markersize=4)
            axes.annotate(
                marker.text, spot, (5, 4), textcoords="offset points", color=marker.colour, size=7
            ).set_in_layout(False)
        for handle in drawing.handles:
            axes.plot(*(turn @ handle.at)[:2], "o", color=PLANNED, fillstyle="none", markersize=9)
    box = (turn @ centre)[:2, None] + np.outer(half_size, (-1, 1))
    axes.set(xlim=box[0], ylim=box[1], aspect="equal", facecolor=theme.SPACE, xticks=[], yticks=[])
