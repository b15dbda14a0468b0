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
from rocketlab.ui.charts.stills import FlatPicture
from rocketlab.ui.charts.summaries import sentences, state
from rocketlab.ui.lab.view import Shot, View
from rocketlab.ui.page import theme
from rocketlab.ui.page.probe import PAGE
from rocketlab.ui.page.updates import update
from rocketlab.ui.scenes.viewport import Viewport

EARTH_IMAGE = DATA / "earth.jpg"
NORTH_UP = np.array([(1.0, 0, 0), (0, 0, 1), (0, -1, 0)])  # from a planet's axes to a scene's
ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}
ZOOMS = {"+": 0.8, "=": 0.8, "-": 1.25}
KEY_TURN = np.radians(10)
PLANET_COLOURS = {"Earth": "white", "Mars": "#b5623c"}
BARE_ROCK = "#9a9a9a"


@cache
def earth_texture() -> Any:
    data = base64.b64encode(EARTH_IMAGE.read_bytes()).decode()
    return three.ImageTexture(imageUri=f"data:image/jpeg;base64,{data}")


@cache
def earth_pixels() -> Any:
    """For stills: a quarter of the width, and in fewer shades, which make a smaller file."""
    from PIL import Image  # slow to import

    with Image.open(EARTH_IMAGE) as image:
        image.draft("RGB", (image.width // 4, image.height // 4))
        return np.asarray(image) // 8 * 8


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
    if mesh.name != name:
        texture = earth_texture() if name == "Earth" else None
        update(
            mesh.material, map=texture, color=PLANET_COLOURS.get(name, BARE_ROCK), needsUpdate=True
        )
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
            geometry,
            three.LineMaterial(color=colour, linewidth=width * theme.LINE_WEIGHT),
            frustumCulled=False,
        )

    def show(self, path: Array | None) -> None:
        if path is not None and len(path):
            picks = np.linspace(0, len(path) - 1, min(len(path), self._points)).round().astype(int)
            padded = np.pad(path[picks], ((0, self._points - len(picks)), (0, 0)), "edge")
            update(self.object.geometry, positions=padded.astype(np.float32))
        update(self.object, visible=path is not None)


class Scene(View):
    """A renderer with a camera that the learner can drag or move by keys, and a caption over it.

    In a browser without WebGL, its `still` is shown instead, and drawn again for every moment.
    """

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
        self._said: list[str] = []
        self._flat: FlatPicture | None = None
        self._stage = ipywidgets.Box().add_class("rl-stage")  # a renderer fails without WebGL
        if PAGE.has_webgl:
            self._stage.children = [self.renderer]
        self.viewport = Viewport(
            label=f"{title} camera: arrow keys turn it, plus and minus zoom, Home puts it back"
        )
        self.viewport.observe(lambda _: self._page_answered(), "has_webgl")
        self.viewport.on_msg(lambda _, press, __: self.press(press["key"], press["shift"]))
        self.widget = (
            ipywidgets.Box([self._stage, self.viewport, self._caption])
            .add_class("rl-scene")
            .add_class("rl-view")
        )

    def _page_answered(self) -> None:
        has_webgl = self.viewport.has_webgl
        self._stage.children = [self.renderer] if has_webgl else []
        self._flat = None if has_webgl else FlatPicture()
        if self._flat:
            self.lab.redraw()

    def finish(self, shot: Shot, time: float) -> None:
        if self._flat:
            size, ground = (self.renderer.width, self.renderer.height), self.scene.background
            update(self.viewport, picture=self._flat.draw(self, shot, time, size, ground))

    def summary(self, shot: Shot, time: float) -> str:
        return sentences(self.title, state(shot.flight, time), *self._said)

    def press(self, key: str, shift: bool = False) -> None:
        """Move the camera as a key does. With `shift`, one that may be panned slides sideways."""
        if key == "Home":
            self.lab.redraw(afresh=self)
            return
        target = np.array(self.controls.target)
        back = np.array(self.camera.position) - target
        distance = float(np.linalg.norm(back))
        bearing, rise = np.arctan2(back[0], back[2]), np.arcsin(back[1] / distance)
        across, up = ARROWS.get(key, (0, 0))
        if shift and self.controls.enablePan:
            way = np.array([across * np.cos(bearing), up, -across * np.sin(bearing)])
            target = target + 0.04 * distance * way
        else:
            bearing, rise = bearing + across * KEY_TURN, np.clip(rise + up * KEY_TURN, -1.5, 1.5)
        distance = np.clip(distance * ZOOMS.get(key, 1), 2 * self.camera.near, self.camera.far / 2)
        level = np.cos(rise)
        back = distance * np.array([level * np.sin(bearing), np.sin(rise), level * np.cos(bearing)])
        self.look(target + back, target)

    def caption(self, *keys: tuple[str, str]) -> None:
        """The title, and (colour, words) for each line drawn."""
        legend = "".join(
            f'<span style="color:{colour}">{html.escape(words)}</span>' for colour, words in keys
        )
        self._said = [words.lstrip("→ ") for _, words in keys if not words.startswith(("━", "─"))]
        hint = "<i>drag to turn, scroll to zoom</i>"
        update(self._caption, value=f"<b>{html.escape(self.title)}</b>{legend}{hint}")

    def resize(self, width: int, height: int) -> None:
        update(self.renderer, width=width, height=height)
        update(self._stage.layout, width=f"{width}px", height=f"{height}px")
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
