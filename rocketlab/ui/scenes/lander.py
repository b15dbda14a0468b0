"""The lander in three dimensions: its masses, its springs, its plume and its target."""

import math
from time import monotonic

import ipywidgets
import numpy as np
import pythreejs as three

from rocketlab.flight.result import Flight
from rocketlab.kernels.jit import Array
from rocketlab.kernels.lander import thrust_direction
from rocketlab.models.lander import Lander
from rocketlab.ui.charts.summaries import sentences, state
from rocketlab.ui.lab.view import Axes, Shot
from rocketlab.ui.live.live_lab import LiveLab
from rocketlab.ui.page import theme
from rocketlab.ui.page.updates import update
from rocketlab.ui.scenes.geometry import NORTH_UP, cells, facing, positions, sphere, unit, vector
from rocketlab.ui.scenes.objects import buffer_geometry, ground_patch, lights, move, plume
from rocketlab.ui.scenes.scene import Scene, events_so_far, frame_still
from rocketlab.ui.scenes.trail import Trail

RED, TARGET, GROUND, TRAIL = "#ff4d4d", "#ffd23f", "#161b22", "#6fb7ff"
OBLIQUE = np.array([(1, 0), (0.3, 0.12), (0, 1)])  # from the world to a flat picture
COMPRESSED, STRETCHED = np.array([0.25, 0.6, 1.0]), np.array([1.0, 0.55, 0.1])
BALL = sphere(np.linspace(0, math.pi, 8), 12)
DRAG_ENDED_WITHIN = 0.3  # s: the click that ends a turn of the camera is not a new target


def node_places(now: dict[str, float], lander: Lander) -> Array:
    return np.array([vector(now, f"node{n}_{{}}_m") for n in range(len(lander.nodes))])


def whole_links(flight: Flight, time: float) -> list[int]:
    broken = {int(e.detail) for e in events_so_far(flight, "link broke", time)}
    return [n for n in range(len(flight.craft.links)) if n not in broken]


def node_radii(now: dict[str, float], lander: Lander) -> Array:
    masses = np.array([node.mass for node in lander.nodes])
    masses[lander.spine[1]] -= lander.fuel - now["fuel_kg"]
    return 0.17 * np.cbrt(masses)


def _aim(flight: Flight, time: float) -> tuple[float, ...]:
    aims = events_so_far(flight, "target", time)
    return tuple(map(float, aims[-1].detail.split(","))) if aims else ()


def _trail(flight: Flight, time: float) -> Array:
    """Rows at fixed steps, so that the trail changes only when it gains a point."""
    last, base = int(np.searchsorted(flight["time_s"], time)), flight.craft.spine[0]
    rows = slice(0, last + 1, 2 ** max(math.ceil(math.log2(max(last, 1) / 119)), 7))
    return positions(flight, rows, f"node{base}_{{}}_m")


def _exhaust(now: dict[str, float], lander: Lander, nodes: Array) -> tuple[Array, float]:
    """The way that the engine pushes, and the length of its plume."""
    spine = nodes[lander.spine[-1]] - nodes[lander.spine[0]]
    gimbal = (math.tan(math.radians(now[f"gimbal_{axis}_deg"])) for axis in "xy")
    along = thrust_direction(tuple(unit(spine)), *gimbal)
    return np.array(along), max(round(13 * math.sqrt(now["thrust_n"] / 60e3), 1), 0.1)


def _ground_grid(reach: int, spacing: int, colour: str) -> three.LineSegments:
    """In short pieces: a long line that passes behind the camera is dropped by some renderers."""
    marks = range(-reach, reach + 1, spacing)
    pieces = np.array([[(a, 0, b), (a + spacing, 0, b)] for a in marks[:-1] for b in marks])
    lines = buffer_geometry(position=np.vstack([pieces, pieces[..., ::-1]]).reshape(-1, 3))
    return three.LineSegments(lines, three.LineBasicMaterial(color=colour))


class FrameScene(Scene):
    """The camera first takes in a box `width` by `height` metres, centred over x = `centre`.

    `target` names the two knobs that a click on the ground sets. The view slides along with a
    lander that leaves the box. A live lab saves the camera.
    """

    is_smooth = has_ground = True

    def __init__(
        self,
        *,
        title: str = "Lander",
        width: float = 110,
        height: float = 80,
        centre: float = 25,
        target: tuple[str, str] | None = None,
    ) -> None:
        self._box, self._centre, self._target_knobs = np.array([width, height]), centre, target
        red = three.MeshLambertMaterial(color=RED)
        self._balls = three.Mesh(three.BufferGeometry(), red, frustumCulled=False)
        blank = three.LineSegmentsGeometry(positions=np.zeros((1, 2, 3), np.float32))
        paint = three.LineMaterial(vertexColors="VertexColors", linewidth=2 * theme.LINE_WEIGHT)
        self._links = three.LineSegments2(blank, paint, frustumCulled=False)
        self._ground = ground_patch(three.PlaneBufferGeometry(6000, 6000), GROUND, order=-3)
        self._ring = ground_patch(three.RingBufferGeometry(3.2, 5, 32), TARGET, order=-1)
        self._plume, self._trail = plume(), Trail(TRAIL, 2.2, 120)
        self.trails = [self._trail]
        ground = [self._ground, _ground_grid(240, 20, "#39434f"), self._ring, self._trail.object]
        self._world = three.Group(children=[*ground, self._links, self._balls, self._plume])
        self._shape = (0, 0)
        self._eye: Array | None = None
        self._turned_at = -math.inf
        super().__init__(title, [*lights(0.7, 0.5), self._world], near=2, far=6000)
        self.controls.enablePan = True
        self.tint = ipywidgets.Checkbox(description="Tint links by load", indent=False)
        self.tint.add_class("rl-corner").observe(lambda _: self.lab.redraw(), "value")
        self.widget.children += (self.tint,)
        self.camera.observe(lambda _: self._camera_moved(), "position")
        self.controls.observe(lambda _: self._camera_moved(), "target")
        if target:
            self._picker = three.Picker(controlling=self._ground, event="click")
            self._picker.observe(lambda _: self._clicked(), "point")
            self.renderer.controls = [self.controls, self._picker]

    def _clicked(self) -> None:
        is_click = monotonic() - self._turned_at > DRAG_ENDED_WITHIN
        if self._target_knobs and self._picker.object and is_click:
            x, y, _ = NORTH_UP.T @ np.subtract(self._picker.point, self._world.position)
            self.lab.drag(dict(zip(self._target_knobs, (x, y), strict=True)))

    def _camera_moved(self) -> None:
        view = np.array([self.camera.position, self.controls.target])
        if self._eye is not None and not np.allclose(view, self._eye, atol=0.05):
            self._eye, self._turned_at = view, monotonic()
            if isinstance(self.lab, LiveLab):
                with self.lab.guard():
                    self.lab.saved.write(camera=(self.camera.position, self.controls.target))

    def frame(self, shot: Shot, afresh: bool) -> None:
        if afresh:
            target = np.array([self._centre, 0.42 * self._box[1], 0.0])
            eye = target + self.distance_to_fit(*0.62 * self._box) * np.array([0.14, 0.24, 0.96])
            kept = self.lab.saved.read().camera if isinstance(self.lab, LiveLab) else None
            view, self._eye = np.array(kept or (eye, target)), None
            self.look(*view)
            self._eye = view

    def show(self, shot: Shot) -> None:
        nodes, links = len(shot.flight.craft.nodes), len(shot.flight.craft.links)
        if (nodes, links) != self._shape:  # a geometry cannot grow
            self._shape = nodes, links
            normals = np.tile(BALL.reshape(-1, 3), (nodes, 1))
            grids = np.arange(len(normals), dtype=np.uint16).reshape(nodes, *BALL.shape[:2])
            index = three.BufferAttribute(np.ravel([cells(grid) for grid in grids]))
            self._balls.geometry = buffer_geometry(index, position=normals, normal=normals)
            blank = np.zeros((links, 2, 3), np.float32)
            self._links.geometry = three.LineSegmentsGeometry(positions=blank, colors=blank + 1)

    def _link_colours(self, lander: Lander, nodes: Array) -> Array:
        colours = np.ones((len(lander.links), 3))
        for n, link in enumerate(lander.links if self.tint.value else ()):
            stretch = math.dist(nodes[link.a], nodes[link.b]) - lander.length(link.a, link.b)
            tension = lander.stiffness * link.firmness * stretch
            share = min(abs(tension) / lander.breaking_force, 1.0) ** 0.3
            colours[n] += share * ((STRETCHED if tension > 0 else COMPRESSED) - 1)
        return colours

    def _slide(self, now: dict[str, float]) -> Array:
        """How far the world must move to keep the lander in the box."""
        middle = np.array([now["x_m"] - self._centre, now["altitude_m"], -now["y_m"]])
        room = np.array([0.4 * self._box[0], max(self._box[1] - 38, 0), 0.4 * self._box[0]])
        return np.clip(middle, -room, room) - middle

    def pose(self, shot: Shot, time: float) -> None:
        flight, now, lander = shot.flight, shot.flight.at(time), shot.flight.craft
        nodes = node_places(now, lander)
        places = nodes @ NORTH_UP.T
        balls = places[:, None] + np.multiply.outer(node_radii(now, lander), BALL.reshape(-1, 3))
        corners = self._balls.geometry.attributes["position"]
        update(corners, array=balls.reshape(-1, 3).astype(np.float32))

        ends, whole = places[[(link.a, link.b) for link in lander.links]], whole_links(flight, time)
        for n in set(range(len(ends))).difference(whole):
            ends[n, 1] = ends[n, 0] + 1e-3
        colours = np.repeat(self._link_colours(lander, nodes)[:, None], 2, axis=1)
        update(self._links.geometry, positions=np.float32(ends), colors=np.float32(colours))

        update(self._plume, visible=now["thrust_n"] > 0)
        if now["thrust_n"] > 0:
            along, reach = _exhaust(now, lander, nodes)
            turn = facing(NORTH_UP @ along, np.array([1.0, 0, 0])).T
            move(self._plume, places[lander.spine[0]], turn, (1.7, reach, 1.7))

        aim = _aim(flight, time)
        x, y = aim or (0.0, 0.0)
        update(self._ring, visible=bool(aim), position=(x, 0.0, -y))
        self._trail.show(_trail(flight, time) @ NORTH_UP.T)
        move(self._world, self._slide(now))
        keys = [("#ff9d4d", "━ stretched"), ("#66aaff", "━ squeezed")] if self.tint.value else []
        can_click = self._target_knobs and self.viewport.has_webgl is not False
        self.caption(*keys, *([(TARGET, "◎ click the ground to land there")] if can_click else []))

    def summary(self, shot: Shot, time: float) -> str:
        flight, links = shot.flight, len(shot.flight.craft.links)
        names = ("altitude_m", "x_m", "y_m", "speed_m_s", "tilt_x_deg", "tilt_y_deg", "thrust_n")
        aim = _aim(flight, time)
        whole = f"{len(whole_links(flight, time))} of its {links} links are whole"
        target = "The target is at x {:.0f} m, y {:.0f} m".format(*aim) if aim else ""
        return sentences(self.title, state(flight, time, names), whole, target)

    def still(self, axes: Axes, shot: Shot, time: float) -> None:
        from matplotlib.collections import LineCollection  # slow to import

        flight, now, lander = shot.flight, shot.flight.at(time), shot.flight.craft
        nodes, whole = node_places(now, lander), whole_links(flight, time)
        page = nodes @ OBLIQUE
        axes.axhspan(-1e4, 4, color=GROUND, zorder=0)
        if aim := _aim(flight, time):
            turn = np.linspace(0, math.tau, 25)
            ring = np.column_stack([aim[0] + 4 * np.cos(turn), aim[1] + 4 * np.sin(turn), 0 * turn])
            axes.plot(*(ring @ OBLIQUE).T, color=TARGET, linewidth=2)
        axes.plot(*(_trail(flight, time) @ OBLIQUE).T, color=TRAIL, linewidth=1)
        if now["thrust_n"] > 0:
            along, reach = _exhaust(now, lander, nodes)
            back = -reach * along @ OBLIQUE
            side = 1.5 / reach * np.array([back[1], -back[0]])
            flame = np.array([0 * back, 0.3 * back + side, back, 0.3 * back - side])
            axes.fill(*(page[lander.spine[0]] + flame).T, color=theme.FLAME)
        ends = page[[(link.a, link.b) for link in lander.links]]
        colours = self._link_colours(lander, nodes)[whole]
        axes.add_collection(LineCollection(list(ends[whole]), colors=colours, linewidths=1.2))
        areas = 22 * node_radii(now, lander) ** 2
        axes.scatter(page[:, 0], page[:, 1], areas, color=RED, zorder=3)
        width, height = self._box
        box = np.array([(self._centre - width / 2, self._centre + width / 2), (-8, height)])
        frame_still(axes, box - self._slide(now)[:2, None], theme.SPACE, self.title)
