"""A tumbling brick in 3D."""

from collections.abc import Iterator

import numpy as np

from rocketlab.kernels.jit import Array
from rocketlab.ui.charts.summaries import sentences, state
from rocketlab.ui.lab.view import Axes, Shot
from rocketlab.ui.page import theme
from rocketlab.ui.page.updates import update
from rocketlab.ui.scenes.geometry import NORTH_UP, camera_axes, unit
from rocketlab.ui.scenes.model_rocket.scene import attitude_matrix
from rocketlab.ui.scenes.model_rocket.shape import joined
from rocketlab.ui.scenes.objects import Solid, Triangles, lights, move, paint_triangles
from rocketlab.ui.scenes.scene import Scene

BRICK_SIDES = np.array([0.215, 0.1025, 0.065])  # m, along its own x, y and z


def _brick() -> Triangles:
    """Each face has the colour of the axis through it, and the one opposite is paler."""
    square, faces = np.array([(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)]), []
    for axis, (colour, _) in enumerate(theme.SERIES[:3]):
        paint = np.array(list(bytes.fromhex(colour[1:]))) / 255
        for side in (1, -1):
            corners = np.roll(np.column_stack([np.full(6, side), square[::side]]), axis, 1)
            normals = np.tile(side * np.eye(3)[axis], (6, 1))
            shade = paint if side > 0 else 0.65 + 0.35 * paint
            faces.append((corners * BRICK_SIDES / BRICK_SIDES[0] / 2, normals, tuple(shade)))
    return joined(faces)


class BrickScene(Scene):
    """One brick, or two side by side, seen by someone who falls with them."""

    EYE = unit(np.array([0.35, 0.4, 1.0]))

    def __init__(self) -> None:
        self._bricks = Solid(), Solid()
        for brick in self._bricks:
            brick.show(*_brick())
        bricks = [brick.object for brick in self._bricks]
        super().__init__("Brick", [*lights(0.45, 0.65, (-1, 3, 4)), *bricks], 0.1, 100)
        self.scene.background = "#1d2733"

    def frame(self, shot: Shot, afresh: bool) -> None:
        if afresh:
            self.look(self.distance_to_fit(0.65 * len(shot.flights), 0.7) * self.EYE)

    def _poses(self, shot: Shot, time: float) -> Iterator[tuple[float, Array]]:
        for n, flight in enumerate(shot.flights.values()):
            east = 1.2 * n - 0.6 * (len(shot.flights) - 1)
            yield east, NORTH_UP @ attitude_matrix(flight.at(time))

    def pose(self, shot: Shot, time: float) -> None:
        update(self._bricks[1].object, visible=len(shot.flights) > 1)
        for brick, (east, turn) in zip(self._bricks, self._poses(shot, time), strict=False):
            move(brick.object, (east, 0, 0), turn)
        pair = "yours on the left, ours on the right" if len(shot.flights) > 1 else ""
        self.caption(("white", pair or "faces are coloured by axis"))

    def summary(self, shot: Shot, time: float) -> str:
        bricks = []
        for label, (_, turn) in zip(shot.flights, self._poses(shot, time), strict=True):
            tilts = np.degrees(np.arccos(np.clip(turn[1], -1, 1)))
            words = "its long, middle and short axes are {:.0f}°, {:.0f}° and {:.0f}° from upright"
            bricks.append(f"{label or 'The brick'}: {words.format(*tilts)}")
        return sentences(self.title, state(shot.flight, time, ()), *bricks)

    def still(self, axes: Axes, shot: Shot, time: float) -> None:
        corners, normals, colours = _brick()
        camera = camera_axes(self.EYE)
        for east, turn in self._poses(shot, time):
            seen = (camera @ turn).T
            front = (normals @ seen)[:, 2] > 0
            faces = corners[front] @ seen + (east, 0, 0)
            paint_triangles(axes, faces, normals[front] @ seen, colours[front])
        reach = 0.65 * len(shot.flights)
        axes.set(xlim=(-reach, reach), ylim=(-0.65, 0.65), aspect="equal")
        axes.set_axis_off()
