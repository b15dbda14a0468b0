"""What surrounds a model rocket in its scene: fields, a pad and parachutes."""

import math

import numpy as np
import pythreejs as three

from rocketlab.kernels.jit import Array
from rocketlab.ui.lab.view import Axes
from rocketlab.ui.page import theme
from rocketlab.ui.scenes.geometry import about, cells, rotation, sphere
from rocketlab.ui.scenes.objects import Solid, buffer_geometry

SKY, HAZE = "#4f9be0", (0.62, 0.76, 0.8)
FIELDS_REACH = 9000.0  # m
GORES, LINES_LENGTH = 12, 0.95  # of a canopy one unit across


def fields() -> three.Mesh:
    """In metres. The patches grow with distance, so that some can be seen from every height."""
    edges = np.sinh(np.linspace(-8, 8, 44)) / np.sinh(8) * FIELDS_REACH
    level = np.stack(np.meshgrid(edges, edges), axis=-1) @ about("z", 0.5)[:2, :2]
    corners = cells(np.insert(level, 1, 0, axis=-1))
    far = np.linalg.norm(corners, axis=-1, keepdims=True) / FIELDS_REACH
    crops = np.array([(0.36, 0.56, 0.28), (0.43, 0.62, 0.32), (0.3, 0.5, 0.27), (0.58, 0.64, 0.34)])
    crop = crops[np.random.default_rng(0).integers(len(crops), size=corners.shape[:2])][:, :, None]
    crop = crops[1] + (crop - crops[1]) * np.clip(0.3 + 60 * far, 0, 1)
    colours = crop + (HAZE - crop) * np.minimum(far, 1)
    corners /= np.maximum(far, 1)
    geometry = buffer_geometry(position=corners.reshape(-1, 3), color=colours.reshape(-1, 3))
    paint = three.MeshBasicMaterial(vertexColors="VertexColors", depthWrite=False)
    return three.Mesh(geometry, paint, renderOrder=-2, frustumCulled=False)


def paint_canopy(axes: Axes, drawn: three.Group) -> None:
    """A canopy's outline on matplotlib axes, where it stands in its scene."""

    def placed(x: Array, y: Array) -> Array:
        points = np.column_stack([x, y, 0 * x]) * drawn.scale
        return (points @ rotation(drawn.quaternion).T + drawn.position)[:, :2].T

    arc = np.linspace(0, math.pi, 17)
    rim = np.array([-0.5, 0, -0.17, 0, 0.17, 0, 0.5])
    axes.plot(*placed(rim, LINES_LENGTH * (rim != 0)), color="white", linewidth=0.6)
    axes.fill(*placed(0.5 * np.cos(arc), LINES_LENGTH + 0.35 * np.sin(arc)), color=theme.ORANGE)


def post(colour: str) -> three.Mesh:
    """One unit in radius and in height, standing on the origin."""
    outline = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
    paint = three.MeshPhongMaterial(color=colour, flatShading=True, shininess=0)
    return three.Mesh(three.LatheBufferGeometry(points=outline, segments=20), paint)


def canopy() -> three.Group:
    """One unit across, in orange and white gores, with its lines meeting at the origin."""
    out = sphere(np.linspace(0.12, math.pi / 2, 6), GORES)
    dome = out * (0.5, 0.38, 0.5) + (0, LINES_LENGTH, 0)
    colours = np.ones_like(cells(dome))
    colours[:, ::2] = 0.95, 0.35, 0.05
    cloth = Solid()
    cloth.show(*(array.reshape(-1, 3) for array in (cells(dome), cells(out), colours)))
    rim = dome[-1, :-1]
    ends = buffer_geometry(position=np.stack([0 * rim, rim], 1).reshape(-1, 3))
    lines = three.LineSegments(ends, three.LineBasicMaterial(color="white"))
    return three.Group(children=[lines, cloth.object])
