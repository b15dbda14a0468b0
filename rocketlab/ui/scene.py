"""What the three-dimensional views share. In a scene y is up, as three.js has it."""

import base64
import html
from functools import cache
from typing import Any

import ipywidgets
import numpy as np
import pythreejs as three

from rocketlab.folders import DATA
from rocketlab.kernels.jit import Array
from rocketlab.ui import theme
from rocketlab.ui.traits import update
from rocketlab.ui.view import View

EARTH_IMAGE = DATA / "earth.jpg"
NORTH_UP = np.array([(1.0, 0, 0), (0, 0, 1), (0, -1, 0)])  # from a planet's axes to a scene's


@cache
def earth_texture() -> Any:
    data = base64.b64encode(EARTH_IMAGE.read_bytes()).decode()
    return three.ImageTexture(imageUri=f"data:image/jpeg;base64,{data}")


def unit(vector: Array) -> Array:
    return vector / np.linalg.norm(vector)


def triple(vector: Any) -> tuple[float, ...]:
    return tuple(np.asarray(vector, float).tolist())


def nudge(thing: Any, **values: Any) -> None:
    """Move something, unless by too little to see: a scene that does not change is not redrawn."""

    def is_visible(old: Any, new: Any) -> bool:
        if not isinstance(new, tuple):
            return bool(old != new)
        return np.abs(np.subtract(old, new)).max() > 2e-3 * np.abs(new).max()

    if any(is_visible(getattr(thing, name), value) for name, value in values.items()):
        update(thing, **values)


def quaternion(matrix: Array) -> tuple[float, ...]:
    """The (x, y, z, w) of a rotation matrix."""
    from scipy.spatial.transform import Rotation  # slow to import

    return triple(Rotation.from_matrix(matrix).as_quat())


def facing(up: Array, forward: Array) -> Array:
    """The rotation that puts `up` along a scene's y, and `forward` as near to its x as can be."""
    up = unit(up)
    level = forward - (forward @ up) * up
    if np.linalg.norm(level) < 1e-9 * (1 + np.linalg.norm(forward)):
        level = np.cross((0.0, 1e-6, 1.0), up)
    level = unit(level)
    return np.array([level, up, np.cross(level, up)])


def spun(angle: float) -> Array:
    """The rotation of a planet about its axis."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)])


def planet_mesh(segments: int = 64) -> Any:
    """A unit globe, evenly lit so that it reads on a projector."""
    geometry = three.SphereBufferGeometry(1, segments, segments // 2)
    return three.Mesh(geometry, three.MeshBasicMaterial(map=earth_texture()))


def paint_planet(mesh: Any, name: str) -> None:
    colours = {"Earth": "white", "Mars": "#b5623c"}
    if mesh.name != name:
        texture = earth_texture() if name == "Earth" else None
        update(mesh.material, map=texture, color=colours.get(name, "#9a9a9a"), needsUpdate=True)
        mesh.name = name


def ground_grid(reach: int, spacing: int, colour: str) -> Any:
    """In short pieces: a long line that passes behind the camera is dropped by some renderers."""
    marks = range(-reach, reach + 1, spacing)
    pieces = np.array(
        [[(a, 0, b), (a + spacing, 0, b)] for a in marks[:-1] for b in marks], np.float32
    )
    points = three.BufferAttribute(np.vstack([pieces, pieces[..., ::-1]]).reshape(-1, 3))
    return three.LineSegments(
        three.BufferGeometry(attributes={"position": points}),
        three.LineBasicMaterial(color=colour),
    )


def lying(geometry: Any, colour: str, **options: Any) -> Any:
    flat = (-(0.5**0.5), 0, 0, 0.5**0.5)
    return three.Mesh(
        geometry,
        three.MeshBasicMaterial(color=colour, depthWrite=False),
        quaternion=flat,
        **options,
    )


class Trail:
    """A thick line. Its length is fixed, because pythreejs silently cuts off one that grows."""

    def __init__(self, colour: str, width: float, points: int = 240) -> None:
        self._points = points
        geometry = three.LineGeometry(positions=np.zeros((points, 3), np.float32))
        self.object = three.Line2(
            geometry, three.LineMaterial(color=colour, linewidth=width), frustumCulled=False
        )

    def show(self, path: Array | None) -> None:
        if path is not None and len(path):
            picks = np.linspace(0, len(path) - 1, min(len(path), self._points)).round().astype(int)
            padded = np.pad(path[picks], ((0, self._points - len(picks)), (0, 0)), "edge")
            update(self.object.geometry, positions=padded.astype(np.float32))
        update(self.object, visible=path is not None)


class Scene(View):
    """A renderer with a camera that the learner can drag, and a caption over it."""

    def __init__(self, title: str, children: list[Any], near: float, far: float) -> None:
        self.title = title
        self.camera = three.PerspectiveCamera(fov=30, near=near, far=far, position=(0, 0, 5))
        self.scene = three.Scene(children=[self.camera, *children], background=theme.SPACE)
        self.controls = three.OrbitControls(
            controlling=self.camera, enablePan=False, enableKeys=False
        )
        self.renderer = three.Renderer(
            camera=self.camera, scene=self.scene, controls=[self.controls], antialias=True
        )
        self._caption = ipywidgets.HTML().add_class("rl-overlay")
        self.widget = (
            ipywidgets.Box([self.renderer, self._caption])
            .add_class("rl-scene")
            .add_class("rl-view")
        )

    def caption(self, *keys: tuple[str, str]) -> None:
        """The title, and (colour, words) for each line drawn."""
        legend = "".join(
            f'<span style="color:{colour}">{html.escape(words)}</span>' for colour, words in keys
        )
        hint = "<i>drag to turn, scroll to zoom</i>"
        update(self._caption, value=f"<b>{html.escape(self.title)}</b>{legend}{hint}")

    def resize(self, width: int, height: int) -> None:
        update(self.renderer, width=width, height=height)
        self.camera.aspect = width / height

    def look(self, eye: Array, target: Array) -> None:
        back = unit(eye - target)
        right = unit(np.cross((0.0, 1.0, 1e-9), back))
        turn = quaternion(np.column_stack([right, np.cross(back, right), back]))
        update(self.camera, position=triple(eye), quaternion=turn)
        update(self.controls, target=triple(target))

    def distance_to_fit(self, half_width: float, half_height: float) -> float:
        return max(half_width / self.camera.aspect, half_height) / np.tan(
            np.radians(self.camera.fov / 2)
        )
