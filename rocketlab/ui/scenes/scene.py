"""What the three-dimensional views share."""

import html
from collections.abc import Sequence

import ipywidgets
import numpy as np
import pythreejs as three
import traitlets
from numpy.typing import ArrayLike

from rocketlab.flight.result import Event, Flight
from rocketlab.kernels.jit import Array
from rocketlab.ui.charts.stills import FlatPicture
from rocketlab.ui.charts.summaries import sentences, state
from rocketlab.ui.lab.view import Axes, Shot, View
from rocketlab.ui.page import theme
from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.probe import PAGE
from rocketlab.ui.page.relay import RELAY
from rocketlab.ui.page.updates import update
from rocketlab.ui.page.widget import BrowserWidget
from rocketlab.ui.scenes.geometry import about, camera_axes, floats, quaternion
from rocketlab.ui.scenes.objects import move
from rocketlab.ui.scenes.trail import Trail

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, 1), "ArrowDown": (0, -1)}
ZOOMS = {"+": 0.8, "=": 0.8, "-": 1.25}
KEY_TURN = np.radians(10)


def events_so_far(flight: Flight, name: str, time: float) -> list[Event]:
    return [event for event in flight.events if event.name == name and event.time_s <= time]


def frame_still(axes: Axes, limits: ArrayLike, sky: str, title: str) -> None:
    """Make axes a window between the limits of x and of y, with equal scales and no ticks."""
    x, y = np.asarray(limits).tolist()
    axes.set(xlim=x, ylim=y, aspect="equal", facecolor=sky, xticks=[], yticks=[])
    axes.set_title(title, loc="left", size=11, parse_math=False)


class Viewport(BrowserWidget):
    """Finds out about WebGL, sends the keys that move the camera, and can show a flat picture."""

    _esm = beside(__file__, "../page/dom.js", "../page/webgl.js", "camera_keys.js", "viewport.js")
    title = traitlets.Unicode().tag(sync=True)
    has_webgl = traitlets.Bool(None, allow_none=True).tag(sync=True)  # None until the page says
    picture = traitlets.Unicode().tag(sync=True)  # a data address


class Scene(View):
    """A renderer with a camera that the learner can drag or move by keys, and a caption over it.

    A subclass places its objects in `pose`. In a browser without WebGL, its `still` is shown
    instead, and drawn again for every moment.
    """

    trails: Sequence[Trail] = ()  # whose widths must follow its height
    has_ground = False  # if so, the camera cannot go lower than what it looks at

    def __init__(self, title: str, children: list[three.Object3D], near: float, far: float) -> None:
        self.title = title
        self.camera = three.PerspectiveCamera(fov=30, near=near, far=far, position=(0, 0, 5))
        self.scene = three.Scene(children=[self.camera, *children], background=theme.SPACE)
        self.controls = three.OrbitControls(
            self.camera,
            enablePan=False,
            enableKeys=False,
            minDistance=2 * near,
            maxDistance=far / 2,
            maxPolarAngle=np.pi / 2 if self.has_ground else np.pi,
        )
        self.renderer = three.Renderer(self.scene, self.camera, [self.controls], antialias=True)
        self._caption = ipywidgets.HTML().add_class("rl-overlay")
        self._said: list[str] = []
        self._flat: FlatPicture | None = None
        on_stage = [self.renderer] if PAGE.has_webgl else []  # a renderer fails without WebGL
        self._stage = ipywidgets.Box(on_stage).add_class("rl-stage")
        self.viewport = Viewport(title=title)
        self.viewport.observe(lambda _: self._page_answered(), "has_webgl")
        self.viewport.on_msg(lambda _, press, __: self.press(**press) if press else self._aim())
        self.widget = ipywidgets.Box([self._stage, self.viewport, self._caption])
        self.widget.add_class("rl-scene").add_class("rl-view")

    def _page_answered(self) -> None:
        RELAY.release_3d()
        has_webgl = self.viewport.has_webgl
        self._stage.children = [self.renderer] if has_webgl else []
        self._flat = None if has_webgl else FlatPicture()
        if self._flat:
            self.lab.redraw()

    def _aim(self) -> None:
        """A reloaded page makes new OrbitControls, which turn the camera to face the origin.

        The page heeds only a change, and the negative of a quaternion is the same turn.
        """
        with self.lab.lock:
            back = np.subtract(self.camera.position, self.controls.target)
            turn = np.array(quaternion(camera_axes(back).T))
            is_same_sign = turn @ self.camera.quaternion > 0
            update(self.camera, quaternion=floats(-turn if is_same_sign else turn))

    def pose(self, shot: Shot, time: float) -> None:
        """Place the objects for one moment."""

    def show_moment(self, shot: Shot, time: float) -> None:
        self.pose(shot, time)
        for trail in self.trails:
            trail.fit(self.renderer.height)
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
        controls, target = self.controls, np.array(self.controls.target)
        back = np.array(self.camera.position) - target
        distance = float(np.linalg.norm(back))
        bearing, rise = np.arctan2(back[0], back[2]), np.arcsin(back[1] / distance)
        across, up = ARROWS.get(key, (0, 0))
        if shift and controls.enablePan:
            target = target + 0.04 * distance * about("y", bearing) @ (across, up, 0)
        else:
            lowest = max(np.pi / 2 - controls.maxPolarAngle, -1.5)
            bearing, rise = bearing + across * KEY_TURN, np.clip(rise + up * KEY_TURN, lowest, 1.5)
        distance = np.clip(distance * ZOOMS.get(key, 1), controls.minDistance, controls.maxDistance)
        self.look(target + about("y", bearing) @ about("x", -rise) @ (0, 0, distance), target)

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
        # Set directly, it would make the page send back its last pose, over any newer one of ours.
        update(self.camera, aspect=width / height)

    def look(self, eye: Array, target: ArrayLike = (0, 0, 0)) -> None:
        move(self.camera, eye, camera_axes(np.subtract(eye, target)).T)
        update(self.controls, target=floats(target))

    def distance_to_fit(self, half_width: float, half_height: float) -> float:
        half = max(half_width / self.camera.aspect, half_height)
        return half / np.tan(np.radians(self.camera.fov / 2))
