"""A planet, with a flight's path and its orbit round it. Lengths are in planet radii."""

from collections.abc import Iterable

import numpy as np
import pythreejs as three

from rocketlab.errors import choose
from rocketlab.flight.channels import channel
from rocketlab.flight.result import Flight, state_vectors
from rocketlab.kernels.jit import Array
from rocketlab.ui.charts import stills
from rocketlab.ui.charts.summaries import sentences, state
from rocketlab.ui.lab.view import Axes, Shot
from rocketlab.ui.page import theme
from rocketlab.ui.page.updates import update
from rocketlab.ui.planets import GHOST, ORBIT, paint_disc, paint_of, path_colour
from rocketlab.ui.scenes.ball import Ball, halo
from rocketlab.ui.scenes.geometry import NORTH_UP, about, camera_axes, facing, positions, unit
from rocketlab.ui.scenes.objects import marker, move
from rocketlab.ui.scenes.scene import Scene, frame_still
from rocketlab.ui.scenes.trail import Trail

FARTHEST = 12.0  # radii: the camera gives up on anything beyond
GHOSTS = 3
HAZE, AIR_RADIUS = "#1a3557", 1.012
UNDERGROUND = 0.999  # radii
NEAREST = 1.5  # radii from the centre, that the camera can come
NEAREST_ASCENT = 0.4  # of its usual distance


def path_of(flight: Flight, points: int = 240) -> Array:
    """Positions spaced evenly along the path, however the steps were spaced in time."""
    picks = np.linspace(0, len(flight.rows) - 1, min(len(flight.rows), 8 * points)).astype(int)
    path = positions(flight, picks) / flight.world.planet.radius
    radius = np.linalg.norm(path, axis=1)
    # Count distance against height, so that the curves close to the planet get their share.
    along = np.cumsum(np.append(0, np.linalg.norm(np.diff(path, axis=0), axis=1) / radius[1:]))
    even = np.linspace(0, along[-1], points)
    return np.column_stack([np.interp(even, along, column) for column in path.T])


class Globe(Scene):
    """`camera` is "whole" (north up), "side" (square on to the orbit) or "ascent" (close in).

    Paths are drawn against the stars, and the planet turns beneath them with the cursor.
    `points` is how finely they are drawn: give more for a flight of many laps.
    """

    def __init__(
        self,
        *,
        title: str = "Globe",
        camera: str = "whole",
        orbit: bool = True,
        points: int = 240,
        ghosts: bool = True,
    ) -> None:
        self._view = choose("camera", camera, {name: name for name in ("whole", "side", "ascent")})
        self._points, self._with_orbit = points, orbit
        self._planet, self._air = Ball(), halo(HAZE, AIR_RADIUS)
        self._paths = [Trail(path_colour(0, 1), 3 if points <= 500 else 1.5, points)]
        self._orbit = Trail(ORBIT, 1.5, 181, hollow=UNDERGROUND)
        self._ghosts = [Trail(GHOST, 1, points) for _ in range(GHOSTS * ghosts)]
        self._craft, self.has_ground = marker(), camera == "ascent"
        self.trails: list[Trail] = [*self._ghosts, self._orbit, *self._paths]
        lines = [trail.object for trail in self.trails]
        self._world = three.Group(children=[self._air, self._planet.object, self._craft, *lines])
        self._turn, self._target, self._eye, self._reach = NORTH_UP, np.zeros(3), np.ones(3), 0.0
        self._ghosts_shown: tuple[Flight, ...] | None = None
        super().__init__(title, [self._world], near=0.01, far=1000)

    def _conic(self, flight: Flight) -> Array:
        """The final orbit; or no points, if none is to be drawn."""
        orbit, radius = flight.orbit(), flight.world.planet.radius
        if not self._with_orbit or orbit.altitude < 1e-3 * radius:
            return np.empty((0, 3))
        return orbit.path(181, 4 * FARTHEST * radius) / radius

    def frame(self, shot: Shot, afresh: bool) -> None:
        path, conic = path_of(shot.flight, self._points), self._conic(shot.flight)
        start = unit(path[0])
        if self._view == "ascent":
            path = path[np.maximum.accumulate(np.linalg.norm(path - start, axis=1)) < 0.5]
            height = np.linalg.norm(path, axis=1).max(initial=1) - 1
            reach = max(np.linalg.norm(path - start, axis=1).max(initial=0) / 2, 1.7 * height, 0.03)
        else:
            drawn = [path, conic, *map(path_of, shot.flights.values())]
            reach = min(max(np.linalg.norm(np.vstack(drawn), axis=1).max(), 1.05), FARTHEST)
        normal = np.cross(*state_vectors(shot.flight.at(shot.flight["time_s"][-1] * 0.2)))
        is_square_on = normal @ self._turn[2] <= -0.98 * np.linalg.norm(normal)
        same_plane = self._view == "whole" or is_square_on
        if not afresh and same_plane and 0.6 < reach / self._reach < 1.12:
            return  # the learner may have turned the camera: leave it
        self._reach, self._target = reach, np.zeros(3)
        if self._view == "ascent":
            middle = unit(start + unit(path[-1])) if len(path) else start
            self._turn = facing(middle, np.cross(normal, middle))
            self._target = np.array([0, 1 + 0.05 * reach, 0])
            back = self.distance_to_fit(1.2 * reach, 0.7 * reach) * unit(np.array([-0.1, 0.27, 1]))
        elif self._view == "side":
            self._turn = facing(start, np.cross(normal, start))
            back = self.distance_to_fit(1.2 * reach, 1.2 * reach) * np.array([0.0, 0, 1])
        else:
            self._turn = NORTH_UP
            over = NORTH_UP @ (about("z", 0.3) @ start) * (1, 0, 1) + (0, 0.12, 1e-6)
            back = self.distance_to_fit(1.2 * reach, 1.2 * reach) * unit(over)
        self._eye = self._target + back
        move(self._world, (0, 0, 0), self._turn)
        nearest = NEAREST_ASCENT * float(np.linalg.norm(back)) if self.has_ground else NEAREST
        update(self.controls, minDistance=nearest)
        self.look(self._eye, self._target)

    def show(self, shot: Shot) -> None:
        world = shot.flight.world
        self._planet.paint(*paint_of(world.planet.name))
        update(self._air, visible=not world.air.is_vacuum)
        colours = [path_colour(n, len(shot.flights)) for n in range(len(shot.flights))]
        for colour in colours[len(self._paths) :]:
            self._paths.append(trail := Trail(colour, 2, self._points))
            self.trails.append(trail)
            self._world.add(trail.object)
        self._paths[0].colour = colours[0]
        self._show_paths(self._paths, shot.flights.values())
        self._orbit.show(self._conic(shot.flight))
        if shot.ghosts != self._ghosts_shown:
            self._ghosts_shown = shot.ghosts
            self._show_paths(self._ghosts, shot.ghosts)
        keys = [(colours[n], f"━ {label or 'flown'}") for n, label in enumerate(shot.flights)]
        self.caption(*keys, *([(ORBIT, "─ final orbit")] if self._with_orbit else []))

    def _show_paths(self, trails: list[Trail], flights: Iterable[Flight]) -> None:
        paths = (path_of(flight, self._points) for flight in flights)
        for trail in trails:
            trail.show(next(paths, None))

    def _spin(self, shot: Shot, time: float) -> Array:
        return about("z", shot.flight.world.planet.rotation * time)

    def pose(self, shot: Shot, time: float) -> None:
        r, _ = state_vectors(shot.flight.at(time))
        move(self._craft, r / shot.flight.world.planet.radius)
        move(self._planet.object, (0, 0, 0), self._spin(shot, time) @ NORTH_UP.T)

    def summary(self, shot: Shot, time: float) -> str:
        paths = []
        for label, flight in shot.flights.items():
            orbit = [
                f"{channel(key).label.lower()} {channel(key).format(flight.summary[key])}"
                for key in ("periapsis_m", "apoapsis_m", "inclination_deg")
                if key in flight.summary
            ]
            paths.append(", ".join([f"{label or 'The path'}: {flight.outcome}", *orbit]))
        planet = f"{shot.flight.world.planet.name}, seen from space"
        return sentences(self.title, planet, *paths, state(shot.flight, time))

    def still(self, axes: Axes, shot: Shot, time: float) -> None:
        to_page = camera_axes(self._eye - self._target) @ self._turn
        centre = (to_page @ self._turn.T @ self._target)[:2]
        high = np.linalg.norm(self._eye - self._target) / self.distance_to_fit(0, 1)
        shape = np.array(stills.window_size(axes))
        half = shape * max(high / shape[1], high * min(self.camera.aspect, 1.2) / shape[0])
        box = centre[:, None] + np.outer(half, (-1, 1))
        planet, to_ground = shot.flight.world.planet, to_page @ self._spin(shot, time)
        paint_disc(axes, planet.name, to_ground, box=box, interpolation="bilinear")

        def plot(path: Array, colour: str, width: float = 1.0, sign: str = "-") -> None:
            page = path @ to_page.T
            is_far_side = (page[:, 2] < 0) | (np.linalg.norm(page, axis=1) < UNDERGROUND)
            page[(np.hypot(*page[:, :2].T) < 1) & is_far_side] = np.nan
            axes.plot(page[:, 0], page[:, 1], sign, color=colour, linewidth=width, markersize=6)

        for ghost in shot.ghosts[: len(self._ghosts)]:
            plot(path_of(ghost, self._points), GHOST, 0.6)
        plot(self._conic(shot.flight), ORBIT)
        for place, flight in enumerate(shot.flights.values()):
            plot(path_of(flight, self._points), path_colour(place, len(shot.flights)), 2.0)
        plot(state_vectors(shot.flight.at(time))[:1] / planet.radius, "white", sign="o")
        frame_still(axes, box, theme.SPACE, self.title)
