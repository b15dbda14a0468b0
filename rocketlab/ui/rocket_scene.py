"""A model rocket turning in the air. It stays at the origin, one unit long, and the world moves."""

import math
from typing import Any

import numpy as np
import pythreejs as three

from rocketlab.flight.channels import spoken
from rocketlab.flight.result import Flight
from rocketlab.kernels.jit import Array
from rocketlab.models.rocket import Rocket
from rocketlab.models.rocket_aero import extent
from rocketlab.ui import stills, theme
from rocketlab.ui.rocket_drawing import rocket_marks
from rocketlab.ui.rocket_mesh import plume
from rocketlab.ui.rocket_shape import triangles
from rocketlab.ui.scene import NORTH_UP, Scene, Trail, facing, lying, quaternion, triple, unit
from rocketlab.ui.traits import update
from rocketlab.ui.view import Shot

WIND, PATH = "#e6fff6", "#ffe9c2"
UPRIGHT = NORTH_UP  # a rocket's axes, like the world's, have z where a scene has y


def attitude_matrix(now: dict[str, float]) -> Array:
    from scipy.spatial.transform import Rotation  # slow to import

    return Rotation.from_quat([now[f"quaternion_{part}"] for part in "xyzw"]).as_matrix()


def stages_at(flight: Flight, time: float) -> frozenset[int]:
    """The stages that are still with the flight."""
    gone = [event for event in flight.events if event.name == "separation" and event.time_s <= time]
    kept = gone[-1].values if gone else {}
    return frozenset(
        n for n in range(len(flight.craft.stages)) if kept.get(f"stage_{n}_attached", 1.0)
    )


def _canopy() -> Any:
    """One unit across, with its lines meeting at the origin."""
    rim = [
        (0.5 * math.cos(a), 0.9, 0.5 * math.sin(a))
        for a in np.linspace(0, math.tau, 8, endpoint=False)
    ]
    ends = three.BufferAttribute(
        np.array([point for end in rim for point in ((0, 0, 0), end)], np.float32)
    )
    lines = three.LineSegments(
        three.BufferGeometry(attributes={"position": ends}), three.LineBasicMaterial(color="white")
    )
    dome = three.SphereBufferGeometry(0.5, 8, 5, thetaLength=math.pi / 2)
    cloth = three.MeshLambertMaterial(color=theme.ORANGE, side="DoubleSide")
    return three.Group(
        children=[lines, three.Mesh(dome, cloth, position=(0, 0.9, 0), scale=(1, 0.7, 1))]
    )


class RocketScene(Scene):
    """Seen from the south, so that east is to the right. The arrow is the wind where the rocket is."""

    def __init__(self, *, title: str = "Attitude") -> None:
        self._mesh = three.Mesh(
            three.BufferGeometry(),
            three.MeshLambertMaterial(vertexColors="VertexColors", side="DoubleSide"),
            frustumCulled=False,
        )
        self._plume, self._canopy = plume(), _canopy()
        self._body = three.Group(children=[self._mesh, self._plume])  # in metres, from the nose tip
        self._attitude = three.Group(children=[self._body])
        self._trail, self._rail, self._wind = (
            Trail(PATH, 2, 60),
            Trail("#333a42", 3, 2),
            Trail(WIND, 3, 5),
        )
        self._ground = lying(three.CircleBufferGeometry(1, 48), theme.GRASS, renderOrder=-2)
        self._shown: tuple[Any, frozenset[int]] | None = None
        self._size, self._tail = 0, 1.0
        lights = [
            three.DirectionalLight(position=(-2, 3, 4), intensity=0.6),
            three.AmbientLight(intensity=0.55),
        ]
        lines = [line.object for line in (self._trail, self._rail, self._wind)]
        super().__init__(
            title,
            [*lights, self._ground, self._attitude, self._canopy, *lines],
            near=0.2,
            far=40_000,
        )
        self.scene.background = "#5aa2e0"

    def frame(self, shot: Shot, afresh: bool) -> None:
        if afresh:
            self.look(
                self.distance_to_fit(0.85, 0.85) * unit(np.array([0.0, 0.14, 1.0])), np.zeros(3)
            )

    def _shape(self, rocket: Rocket, stages: frozenset[int]) -> None:
        if self._shown and self._shown[0] is rocket.pieces and self._shown[1] == stages:
            return
        self._shown = rocket.pieces, stages
        self._tail = extent([piece for piece in rocket.pieces if piece.stage in stages])[1]
        corners, normals, colours = triangles(rocket, stages)
        arrays = {
            "position": corners @ UPRIGHT.T.astype(np.float32),
            "normal": normals @ UPRIGHT.T.astype(np.float32),
            "color": colours,
        }
        if len(corners) == self._size:
            for name, array in arrays.items():
                update(self._mesh.geometry.attributes[name], array=array)
        else:  # a geometry cannot grow
            old, self._size = self._mesh.geometry, len(corners)
            self._mesh.geometry = three.BufferGeometry(
                attributes={name: three.BufferAttribute(array) for name, array in arrays.items()}
            )
            for widget in (old, *old.attributes.values()):
                widget.close()

    def show_moment(self, shot: Shot, time: float) -> None:
        flight, now, rocket = shot.flight, shot.flight.at(time), shot.flight.craft
        self._shape(rocket, stages_at(flight, time))
        place = np.array([now["x_m"], now["y_m"], now["altitude_m"]])
        is_hanging = any(e.name == "deployment" and e.time_s <= time for e in flight.events)
        size = (0.55 if is_hanging else 1.0) / rocket.length
        turn = (
            facing(np.array([0.35, 1.0, 0.0]), np.array([1.0, 0, 0])).T
            if is_hanging
            else NORTH_UP @ attitude_matrix(now) @ UPRIGHT.T
        )
        update(
            self._attitude,
            quaternion=quaternion(turn),
            scale=(size,) * 3,
            position=(0.0, -0.3 * is_hanging, 0.0),
        )
        update(self._body, position=(0.0, round(now["cg_m"], 3), 0.0))
        update(
            self._canopy,
            visible=is_hanging,
            position=triple(turn[:, 1] * now["cg_m"] * size - (0, 0.3, 0))
            if is_hanging
            else (0, 0, 0),
            scale=(0.55,) * 3,
        )
        power = now["thrust_n"] / (flight.peak("thrust_n") or 1.0)
        width = 0.45 * rocket.diameter
        update(
            self._plume,
            visible=power > 0,
            position=(0.0, -self._tail, 0.0),
            scale=(width, (0.2 + 0.4 * power) * rocket.length, width),
        )

        # The pad is where the tail stood, and the flight's origin is where the centre of gravity did.
        start = flight.at(0)
        up_the_rail = attitude_matrix(start)[:, 2]
        foot = -up_the_rail * (rocket.length - start["cg_m"]) - place
        depth = min(-foot[2] * size, 400.0)
        update(self._ground, position=(0.0, -depth, 0.0), scale=(3e4,) * 3)
        beside = np.array([0.0, rocket.diameter, 0.0])
        rail = np.array([foot, foot + up_the_rail * rocket.rail.length]) + beside
        self._rail.show(rail @ NORTH_UP.T * size if depth < 30 else None)
        # The last few lengths of the path show which way it is really going.
        rows = slice(max((last := int(np.searchsorted(flight["time_s"], time))) - 59, 0), last)
        path = np.column_stack([flight[name][rows] for name in ("x_m", "y_m", "altitude_m")])
        near = np.vstack([path, place]) - place
        near *= np.minimum(
            1, 2.5 / size / np.maximum(np.linalg.norm(near, axis=1, keepdims=True), 1e-9)
        )
        self._trail.show(None if is_hanging else near @ NORTH_UP.T * size)

        breeze = flight.world.wind.at(flight.world.site.elevation + now["altitude_m"])
        self._wind.show(
            _arrow(NORTH_UP @ (breeze.east, breeze.north, 0), breeze.speed)
            if breeze.speed > 0.05
            else None
        )
        keys = [("white", f"{spoken(now['altitude_m'], 'm')} up"), (PATH, "━ path")]
        self.caption(
            *keys, *([(WIND, f"→ wind {breeze.speed:.1f} m/s")] if breeze.speed > 0.05 else [])
        )

    def still(self, axes: Any, shot: Shot, time: float) -> None:
        stills.draw_marks(axes, rocket_marks(shot.flight.craft))
        axes.set_aspect("equal", adjustable="datalim")
        axes.set(facecolor=theme.SKY, xticks=[], yticks=[])
        axes.set_title(shot.flight.craft.name, loc="left", size=11, parse_math=False)


def _arrow(wind: Array, speed: float) -> Array:
    """Pointing at the rocket from upwind."""
    way, up = wind / speed, np.array([0, 0.035, 0])
    tip = -0.3 * way + (0, 0.3, 0)
    return np.array(
        [
            tip - way * min(0.12 + 0.03 * speed, 0.5),
            tip,
            tip - 0.07 * way + up,
            tip,
            tip - 0.07 * way - up,
        ]
    )
