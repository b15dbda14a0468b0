"""Things that several 3D scenes hold."""

import numpy as np
import pythreejs as three
from numpy.typing import ArrayLike

from rocketlab.kernels.jit import Array
from rocketlab.ui.lab.view import Axes
from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.updates import update
from rocketlab.ui.scenes.geometry import NORTH_UP, floats, quaternion

Triangles = tuple[Array, Array, Array]  # corners, normals and colours, with a row for each corner


def move(
    thing: three.Object3D, to: ArrayLike, turn: Array | None = None, size: ArrayLike | None = None
) -> None:
    """`turn` is a matrix, and `size` is one number or three. Either stays as it is if left out."""
    pose = {"position": floats(to)}
    if turn is not None:
        pose["quaternion"] = quaternion(turn)
    if size is not None:
        pose["scale"] = floats(np.full(3, size))
    update(thing, **pose)


def shaded(vertex: str, fragment: str, **options: object) -> three.ShaderMaterial:
    """A material made from two files in `shaders`."""
    vertex, fragment = (beside(__file__, f"shaders/{name}") for name in (vertex, fragment))
    return three.ShaderMaterial(vertexShader=vertex, fragmentShader=fragment, **options)


def set_uniforms(mesh: three.Mesh, **values: object) -> None:
    """All the values that its own shaders read."""
    update(mesh.material, uniforms={name: {"value": value} for name, value in values.items()})


def lights(sun: float, ambient: float, way: tuple[int, ...] = (-2, 3, 4)) -> list[three.Light]:
    direct = three.DirectionalLight(position=way, intensity=sun)
    return [direct, three.AmbientLight(intensity=ambient)]


def buffer_geometry(
    index: three.BufferAttribute | None = None, **arrays: Array
) -> three.BufferGeometry:
    attributes = {name: three.BufferAttribute(a.astype(np.float32)) for name, a in arrays.items()}
    return three.BufferGeometry(attributes=attributes, index=index)


def ground_patch(geometry: three.BaseBufferGeometry, colour: str, order: int) -> three.Mesh:
    """A flat geometry, laid level and drawn behind everything of a higher `order`."""
    paint = three.MeshBasicMaterial(color=colour, depthWrite=False)
    return three.Mesh(geometry, paint, quaternion=quaternion(NORTH_UP), renderOrder=order)


def glow(colour: str, opacity: float, **options: object) -> three.MeshBasicMaterial:
    return three.MeshBasicMaterial(color=colour, transparent=True, opacity=opacity, **options)


def marker() -> three.Mesh:
    """A white dot with a dark rim, which keeps its size in the picture however near the camera is."""
    paint = shaded("marker.vert", "marker.frag")
    return three.Mesh(three.CircleBufferGeometry(1, 24), paint, frustumCulled=False)


def plume() -> three.Group:
    """A flame one unit long and one in radius, hanging below the origin."""
    outline = [(0, -1), (0.55, -0.7), (1, -0.25), (0.9, -0.08), (0.6, 0)]
    layers = []
    for order, colour, opacity, width, reach in (
        (3, "#fff6d8", 0.95, 0.55, 0.5),
        (2, "#ffb347", 0.6, 0.85, 0.8),
        (1, "#ff6a2b", 0.3, 1.15, 1.0),
    ):
        points = [(x * width, y * reach, 0) for x, y in outline]
        shape = three.LatheBufferGeometry(points=points, segments=14)
        layers.append(three.Mesh(shape, glow(colour, opacity, depthWrite=False), renderOrder=order))
    return three.Group(children=layers)


class Solid:
    """Coloured triangles that can be exchanged for others."""

    def __init__(self) -> None:
        paint = three.MeshLambertMaterial(vertexColors="VertexColors", side="DoubleSide")
        self.object = three.Mesh(three.BufferGeometry(), paint, frustumCulled=False)
        self._size = 0

    def show(self, corners: Array, normals: Array, colours: Array) -> None:
        arrays = {"position": corners, "normal": normals, "color": colours}
        if len(corners) == self._size:
            for name, array in arrays.items():
                update(self.object.geometry.attributes[name], array=array.astype(np.float32))
        else:  # a geometry cannot grow
            old, self._size = self.object.geometry, len(corners)
            self.object.geometry = buffer_geometry(**arrays)
            for widget in (old, *old.attributes.values()):
                widget.close()


def paint_triangles(axes: Axes, corners: Array, normals: Array, colours: Array) -> None:
    """Triangles in a scene's axes, as seen along its z."""
    from matplotlib.collections import PolyCollection  # slow to import

    faces = corners.reshape(-1, 3, 3)
    order = faces[..., 2].mean(axis=1).argsort()
    shades = (colours * (0.6 + 0.4 * np.minimum(abs(normals[:, 2:]), 1)))[::3][order]
    axes.add_collection(PolyCollection(list(faces[order, :, :2]), color=shades, linewidths=0.3))
