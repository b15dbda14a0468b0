"""A model rocket turning in the air. It stays at the origin, one unit long, and the world moves."""

import math

import numpy as np
import pythreejs as three

from rocketlab.errors import BadInput, FlightError
from rocketlab.flight.channels import channel
from rocketlab.flight.result import Event, Flight
from rocketlab.kernels.jit import Array
from rocketlab.models.model_rocket.aerodynamics import extent
from rocketlab.models.model_rocket.rocket import Rocket
from rocketlab.ui.charts.summaries import sentences
from rocketlab.ui.lab.view import Axes, Shot
from rocketlab.ui.page import theme
from rocketlab.ui.page.updates import update
from rocketlab.ui.scenes.geometry import NORTH_UP, between, facing, rotation, unit
from rocketlab.ui.scenes.model_rocket.props import SKY, canopy, fields, paint_canopy, post
from rocketlab.ui.scenes.model_rocket.shape import triangles
from rocketlab.ui.scenes.objects import Solid, lights, move, paint_triangles, plume
from rocketlab.ui.scenes.scene import Scene, events_so_far, frame_still
from rocketlab.ui.scenes.trail import Trail

WIND, PATH = "#e6fff6", "#ffe9c2"
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
UP, EAST = np.array([0.0, 1.0, 0.0]), np.array([1.0, 0.0, 0.0])
HANGING_SIZE = 0.62  # a rocket is drawn smaller under a canopy, to make room for it
SWING_TIME, PARTING_TIME = 0.8, 1.5  # s: to settle under a canopy; to show a dropped stage
STANDOFF = 0.05  # of the tail above the ground, on the pad
FARTHEST = np.array([3000.0, 3000.0, 1000.0])  # m: the fields recede no further than this


def attitude_matrix(now: dict[str, float]) -> Array:
    return rotation([now[f"quaternion_{part}"] for part in "xyzw"])


def stages_at(flight: Flight, time: float) -> frozenset[int]:
    """The stages that are still with the flight."""
    gone = events_so_far(flight, "separation", time)
    kept = gone[-1].values if gone else {}
    stages = range(len(flight.craft.stages))
    return frozenset(n for n in stages if kept.get(f"stage_{n}_attached", 1.0))


def canopies_at(flight: Flight, time: float) -> list[tuple[Event, float]]:
    """Each open canopy that is still aboard: its deployment and its drag area, largest first."""
    stages = stages_at(flight, time)
    areas = {one.name: one.drag_area for one in flight.craft.recovery if one.stage in stages}
    events = events_so_far(flight, "deployment", time)
    opened = [(event, areas[event.detail]) for event in events if areas.get(event.detail)]
    return sorted(opened, key=lambda pair: -pair[1])


def _place(now: dict[str, float]) -> Array:
    return np.array([now["x_m"], now["y_m"], now["altitude_m"]])


def _turn(now: dict[str, float]) -> Array:
    return NORTH_UP @ attitude_matrix(now) @ NORTH_UP.T


def _along(way: Array) -> Array:
    """A rotation that points a scene's y this way, and keeps its z towards the south."""
    return facing(way, np.array([way[1], -way[0], 0.0])).T


def _eased(seconds: float) -> float:
    return 1 - (1 - min(seconds / SWING_TIME, 1.0)) ** 2


def _phase(flight: Flight, time: float) -> str:
    if events_so_far(flight, "landing", time):
        return flight.outcome
    if not events_so_far(flight, "rail exit", time):
        return "on the rail"
    if canopies_at(flight, time):
        return "under canopy"
    return "burning" if flight.at(time)["thrust_n"] > 0 else "coasting"


def _dropped(flight: Flight, stages: frozenset[int], time: float) -> Flight | None:
    """The flight of the stages that have just come away, if they can fly alone."""
    try:
        return next((f for f in flight.dropped.values() if stages_at(f, time) == stages), None)
    except (BadInput, FlightError):
        return None


class _AirframeMesh:
    """Some stages of a rocket, which turn about their centre of gravity."""

    def __init__(self, *fittings: three.Object3D) -> None:
        self._solid = Solid()
        self._body = three.Group(children=[self._solid.object, *fittings])  # m, from the nose tip
        self.object = three.Group(children=[self._body])
        self._shown: tuple[object, ...] = ()
        self.tip, self.tail = 0.0, 1.0
        self.centre, self.turn, self.size, self._cg = np.zeros(3), np.eye(3), 1.0, 0.0

    def shape(self, rocket: Rocket, stages: frozenset[int], is_open: bool = False) -> None:
        if self._shown == (rocket.pieces, stages, is_open):
            return
        self._shown = rocket.pieces, stages, is_open
        self.tip, self.tail = extent([piece for piece in rocket.pieces if piece.stage in stages])
        corners, normals, colours = triangles(rocket, stages, is_open)
        self.triangles = corners @ NORTH_UP.T, normals @ NORTH_UP.T, colours
        self._solid.show(*self.triangles)

    def pose(self, centre: Array, turn: Array, size: float, cg: float) -> None:
        self.centre, self.turn, self.size, self._cg = centre, turn, size, cg
        move(self.object, centre, turn, size)
        move(self._body, (0, round(cg, 3), 0))

    def in_scene(self, points: Array) -> Array:
        """From metres, with the nose tip at the origin and y forward."""
        return self.centre + (points + self._cg * UP) @ self.turn.T * self.size


class RocketScene(Scene):
    """Seen from the south, so that east is to the right. The arrow is the wind where the rocket is.

    The flight does not follow the attitude under a canopy, so there the pose is only a picture.
    """

    has_ground = True

    def __init__(self, *, title: str = "Attitude") -> None:
        self._plume = plume()
        self._rocket, self._spent = _AirframeMesh(self._plume), _AirframeMesh()
        self._canopies = canopy(), canopy()
        self.trails = self._trail, self._wind = Trail(PATH, 2, 60), Trail(WIND, 3, 5)
        self._pad, self._rail = post("#a9adb0"), post("#3a424c")
        self._ground = three.Group(children=[fields(), self._pad, self._rail])  # in metres
        parts = [part.object for part in (self._rocket, self._spent, self._trail, self._wind)]
        objects = [*lights(0.55, 0.6), self._ground, *self._canopies, *parts]
        super().__init__(title, objects, 0.3, 200_000)
        self.scene.background = SKY

    def frame(self, shot: Shot, afresh: bool) -> None:
        if afresh:
            self.look(self.distance_to_fit(0.8, 0.9) * unit(np.array([0, 0.03, 1])))

    def pose(self, shot: Shot, time: float) -> None:
        flight, now, rocket = shot.flight, shot.flight.at(time), shot.flight.craft
        canopies, body, cg = canopies_at(flight, time), self._rocket, now["cg_m"]
        body.shape(rocket, stages_at(flight, time), bool(canopies))
        breeze = flight.world.wind.at(flight.world.site.elevation + now["altitude_m"])
        wind = NORTH_UP @ (breeze.east, breeze.north, 0)
        is_down = bool(events_so_far(flight, "landing", time))

        centre, turn, size, way = np.zeros(3), _turn(now), 1 / rocket.length, UP
        if canopies and is_down:
            way = math.copysign(1, wind[0]) * EAST
            centre, turn, size = -0.35 * (way + UP), _along(way), size * HANGING_SIZE
        elif canopies:  # the canopy streams out behind, and the rocket swings round below it
            velocity = NORTH_UP @ (now["vx_m_s"], now["vy_m_s"], now["vertical_speed_m_s"])
            way = unit(wind - velocity + 1e-6 * UP)
            part = _eased(time - min(event.time_s for event, _ in canopies))
            turn = between(turn, _along(way) @ _along(UP + 0.2 * EAST), part)
            size *= 1 + part * (HANGING_SIZE - 1)
            centre = -part * (0.1 * way + turn[:, 1] * (cg - body.tip) * size)
        body.pose(centre, turn, size, cg)
        tip, tail = body.in_scene(-body.tip * UP), body.in_scene(-body.tail * UP)

        power = now["thrust_n"] / (flight.peak("thrust_n") or 1.0)
        width = min(0.4 * rocket.diameter, 0.04 * rocket.length)
        flame = width, (0.18 + 0.27 * power) * rocket.length, width
        update(self._plume, visible=power > 0, position=(0.0, -body.tail, 0.0), scale=flame)
        lowest = min(tip[1], tail[1]) - (0.5 * rocket.diameter * size if is_down else STANDOFF)
        self._show_ground(flight, now, lowest)
        self._show_canopies(flight, time, tip, way)
        self._show_spent(flight, time)
        self._trail.show(None if canopies or is_down else _recent_path(flight, time, size))
        is_windy = breeze.speed > 0.05
        self._wind.show(_arrow(wind, breeze.speed) if is_windy else None)
        keys = [
            (
                "white",
                f"{channel('altitude_m').format(abs(now['altitude_m']), 0)} up, {_phase(flight, time)}",
            )
        ]
        keys += (
            [(WIND, f"→ wind {channel('wind_m_s').format(breeze.speed, 1)}")] if is_windy else []
        )
        self.caption(*keys, *([] if canopies or is_down else [(PATH, "━ path")]))

    def _show_ground(self, flight: Flight, now: dict[str, float], lowest: float) -> None:
        """Altitude is counted from the rocket's lowest point, so that it never sinks in."""
        rocket, start, size = flight.craft, flight.at(0), self._rocket.size
        away = NORTH_UP @ (FARTHEST * np.tanh(_place(now) / FARTHEST))
        move(self._ground, lowest * UP - away * size, size=size)
        slope, length = _turn(start), rocket.length
        foot = -slope[:, 1] * (length - start["cg_m"]) * (1, 0, 1)
        move(self._pad, foot, size=(0.3 * length, 0.02 * length, 0.3 * length))
        rod = 0.006 * length
        beside = (rocket.diameter / 2 + rod) * np.array([0.8, 0, -0.6])
        move(self._rail, foot + beside, slope, (rod, rocket.rail.length + STANDOFF * length, rod))

    def _show_canopies(self, flight: Flight, time: float, hook: Array, way: Array) -> None:
        """The two largest, to scale as far as the frame allows. On the ground they lie limp."""
        canopies, size = canopies_at(flight, time), self._rocket.size
        is_down = events_so_far(flight, "landing", time)
        for n, drawn in enumerate(self._canopies):
            update(drawn, visible=n < len(canopies) and not (n and is_down))
            if drawn.visible:
                event, area = canopies[n]
                across = min(max(1.25 * math.sqrt(area) * size, 0.2), 0.34 if n else 0.62)
                full = 0.25 + 0.75 * _eased(2 * (time - event.time_s))
                spread = (0.2, 0.8, 1.0) if is_down else (full, 1.0, full)
                turn = _along(way) @ _along(UP + 2.5 * n * EAST)
                move(drawn, hook, turn, across * np.array(spread))

    def _show_spent(self, flight: Flight, time: float) -> None:
        """A stage that has just come away. The gap is shrunk, or it would be gone in a blink."""
        separations = events_so_far(flight, "separation", time)
        parted = max((event.time_s for event in separations), default=-math.inf)
        stages = stages_at(flight, parted - 1e-9) - stages_at(flight, time)
        spent = _dropped(flight, stages, time) if time - parted < PARTING_TIME else None
        update(self._spent.object, visible=spent is not None)
        if spent is not None:
            ours, theirs, size = flight.at(time), spent.at(time), self._rocket.size
            gap = NORTH_UP @ (_place(theirs) - _place(ours)) * size
            lengths = float(np.linalg.norm(gap)) + 1e-9
            seat = _turn(flight.at(parted))[:, 1] * (ours["cg_m"] - theirs["cg_m"]) * size
            middle = self._rocket.centre + seat + gap / lengths * 0.06 * math.log1p(lengths / 0.06)
            self._spent.shape(flight.craft, stages)
            self._spent.pose(middle, _turn(theirs), size / (1 + lengths / 40), theirs["cg_m"])

    def summary(self, shot: Shot, time: float) -> str:
        east, north, up = attitude_matrix(shot.flight.at(time))[:, 2]
        tilt = math.degrees(math.acos(min(max(up, -1), 1)))
        way = COMPASS[round(math.atan2(east, north) / math.tau * 8) % 8]
        nose = f"The nose is {tilt:.0f}° from upright" + (f", to the {way}" if tilt >= 0.5 else "")
        is_known = not canopies_at(shot.flight, time)
        return sentences(super().summary(shot, time), nose if is_known else "")

    def still(self, axes: Axes, shot: Shot, time: float) -> None:
        """The scene's own pose, seen square on."""
        self.pose(shot, time)
        body = self._rocket
        axes.axhspan(-9, max(self._ground.position[1], -9), color=theme.GRASS, zorder=0)
        corners, normals, colours = body.triangles
        paint_triangles(axes, body.in_scene(corners), normals @ body.turn.T, colours)
        if self._plume.visible:
            width, length, _ = self._plume.scale
            tail, along = body.in_scene(-body.tail * UP), body.turn[:, 1] * body.size
            across = np.array([along[1], -along[0], 0])
            outline = tail + np.array([width * across, -length * along, -width * across])
            axes.fill(*outline[:, :2].T, color=theme.FLAME, zorder=0.5)
        for drawn in self._canopies:
            if drawn.visible:
                paint_canopy(axes, drawn)
        for trail, colour in ((self._trail, PATH), (self._wind, WIND)):
            if trail.object.visible:
                axes.plot(*trail.path[:, :2].T, color=colour, zorder=0.5)
        frame_still(axes, [(-0.8, 0.8)] * 2, SKY, shot.flight.craft.name)


def _recent_path(flight: Flight, time: float, size: float) -> Array:
    """The last few lengths of the path, which show the way that it is really going."""
    last, place = int(np.searchsorted(flight["time_s"], time)), _place(flight.at(time))
    rows = slice(max(last - 59, 0), last)
    path = np.column_stack([flight[name][rows] for name in ("x_m", "y_m", "altitude_m")])
    near = (np.vstack([path, place]) - place) @ NORTH_UP.T * size
    return near * np.minimum(1, 2 / np.maximum(np.linalg.norm(near, axis=1, keepdims=True), 1e-9))


def _arrow(wind: Array, speed: float) -> Array:
    """Pointing at the rocket from upwind."""
    way, up = wind / speed, 0.035 * UP
    tip = -0.38 * way + 0.3 * UP
    barb = tip - 0.07 * way
    return np.array([tip - way * min(0.12 + 0.025 * speed, 0.4), tip, barb + up, tip, barb - up])
