"""The map as a still picture, for readers with no kernel."""

from collections.abc import Sequence

import numpy as np

from rocketlab.kernels.jit import Array
from rocketlab.ui.lab.view import Axes
from rocketlab.ui.page import theme
from rocketlab.ui.planets import paint_disc
from rocketlab.ui.scenes.geometry import about_z
from rocketlab.ui.scenes.scene import frame_still
from rocketlab.ui.space.camera import MapCamera
from rocketlab.ui.space.drawing import GUIDE, PLANNED, Ball, Drawing

SHAPES = {"craft": "o", "station": "s", "apsis": "D", "cross": "x", "dot": ".", "ring": "+"}


def _paint(axes: Axes, ball: Ball, turn: Array) -> None:
    from matplotlib.patches import Circle  # slow to import

    x, y, _ = turn @ ball.at
    if ball.sphere:
        axes.add_patch(Circle((x, y), ball.sphere, fill=False, color=GUIDE, linestyle=":"))
        label, foot = ball.ghost or ball.name, (x, y - ball.sphere)
        axes.annotate(label, foot, color="white", size=8, ha="center", va="top")
    if ball.ghost:
        axes.add_patch(Circle((x, y), ball.radius, color=ball.colour, fill=False))
    else:
        paint_disc(axes, ball.name, turn @ about_z(ball.spin), (x, y), ball.radius)


def paint_map(axes: Axes, drawings: Sequence[Drawing], camera: MapCamera, title: str) -> None:
    turn = camera.turn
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
    box = (turn @ camera.centre)[:2, None] + np.outer(camera.half, (-1, 1))
    frame_still(axes, box, theme.SPACE, title)
