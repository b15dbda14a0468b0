"""A thick line, drawn as a ribbon that faces the camera.

pythreejs's own thick line is several times as slow on a computer that has no graphics processor.
"""

import numpy as np
import pythreejs as three

from rocketlab.kernels.jit import Array
from rocketlab.ui.page import theme
from rocketlab.ui.page.updates import update
from rocketlab.ui.scenes.objects import buffer_geometry, set_uniforms, shaded

CORNERS = (-1, -1), (-1, 1), (1, -1), (1, 1)  # of a segment: which end, and which side
TRIANGLES = 0, 1, 2, 2, 1, 3
USUAL_HEIGHT = 330  # px


class Trail:
    """Its `width` is in pixels. Its number of points is fixed, because a geometry cannot grow.

    Whatever part of it comes within `hollow` of the origin is left out.
    """

    def __init__(self, colour: str, width: float, points: int = 240, hollow: float = 0.0) -> None:
        self.colour, self._width, self._hollow = colour, width * theme.LINE_WEIGHT, hollow
        self.path = np.zeros((points, 3))
        firsts, blank = 4 * np.arange(points - 1), np.zeros((4 * (points - 1), 3))
        index = three.BufferAttribute(np.add.outer(firsts, TRIANGLES).ravel().astype(np.uint32))
        corner = np.tile(CORNERS, (points - 1, 1))
        geometry = buffer_geometry(index, position=blank, along=blank, corner=corner)
        paint = shaded("trail.vert", "trail.frag", side="DoubleSide")
        self.object = three.Mesh(geometry, paint, frustumCulled=False)
        self.fit(USUAL_HEIGHT)

    def fit(self, height: int) -> None:
        """To a picture that is this many pixels high."""
        breadth = self._width / height
        set_uniforms(self.object, colour=self.colour, hollow=self._hollow, breadth=breadth)

    def show(self, path: Array | None) -> None:
        update(self.object, visible=path is not None and len(path) > 0)
        if path is None or not len(path):
            return
        points = len(self.path)
        picks = np.linspace(0, len(path) - 1, min(len(path), points)).round().astype(int)
        self.path = np.pad(path[picks], ((0, points - len(picks)), (0, 0)), "edge")
        arrays = {
            "position": self.path.repeat(4, axis=0)[2:-2],
            "along": np.diff(self.path, axis=0).repeat(4, axis=0),
        }
        for name, array in arrays.items():
            update(self.object.geometry.attributes[name], array=array.astype(np.float32))
