"""A launch vehicle from a chase camera. It stays at the origin, one unit long, and the world moves."""

from dataclasses import replace
from typing import Any

import numpy as np
import pythreejs as three

from rocketlab.flight.channels import spoken
from rocketlab.flight.result import Event, Flight
from rocketlab.kernels.constants import SEA_LEVEL_PRESSURE
from rocketlab.kernels.jit import Array
from rocketlab.models.launcher import layout
from rocketlab.models.launcher.in_space import InOrbit
from rocketlab.models.launcher.vehicle import Vehicle
from rocketlab.models.orbit import Orbit
from rocketlab.ui.lab.view import Shot
from rocketlab.ui.page import theme
from rocketlab.ui.page.updates import update
from rocketlab.ui.scenes.launcher.mesh import RocketMesh, plume
from rocketlab.ui.scenes.launcher.moon_ground import MoonGround, landing_legs
from rocketlab.ui.scenes.launcher.still import paint_chase
from rocketlab.ui.scenes.scene import (
    BARE_ROCK,
    NORTH_UP,
    Scene,
    facing,
    lying,
    nudge,
    paint_planet,
    planet_mesh,
    quaternion,
    spun,
    triple,
)
from rocketlab.ui.space.tracks import state_at

ROUND_EARTH_FROM = 9_000.0  # m: below this, flat ground looks better than a coarse globe
PLANET_GAP = 40.0  # the globe is scaled about the craft to lie this far below it
IN_SIGHT_FOR = 20.0  # s that a dropped part is followed


def vehicle_of(flight: Flight) -> Vehicle:
    craft = flight.craft
    return craft.vehicle.from_stage(1) if isinstance(craft, InOrbit) else craft


def _vector(now: dict[str, float], pattern: str) -> Array:
    return np.array([now[pattern.format(axis)] for axis in "xyz"])


def _sky(pressure: float) -> str:
    blue = min(pressure / SEA_LEVEL_PRESSURE, 1.0) ** 0.27
    sky, space = (
        np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) for colour in (theme.SKY, theme.SPACE)
    )
    tint = blue ** np.array([1.9, 1.4, 0.9])  # red goes first
    return "#" + bytes((tint * sky + (1 - tint) * space).astype(np.uint8)).hex()


def _launch_site() -> Any:
    def flat(geometry: Any, colour: str, x: float, lift: float) -> Any:
        return lying(geometry, colour, position=(x, 0, 0), renderOrder=lift - 5)

    steel = three.MeshBasicMaterial(color="#5b646d", wireframe=True)
    tower = three.Mesh(
        three.BoxBufferGeometry(0.09, 0.9, 0.09, 1, 10, 1), steel, position=(-0.17, 0.45, 0)
    )
    sea = flat(three.CircleBufferGeometry(9000, 32), "#3b7fc0", 0, 0)
    land = flat(three.CircleBufferGeometry(3000, 96), theme.GRASS, -2994, 1)
    return three.Group(
        children=[sea, land, flat(three.CircleBufferGeometry(0.45, 24), "#b9bcbf", 0, 2), tower]
    )


def _dropped_at(flight: Flight, section: layout.Section) -> Event | None:
    names = {"fairing": "fairing", "payload": "payload release"}
    if section.kind in names:
        return flight.event(names[section.kind])
    return next(
        (e for e in flight.events if e.name == "staging" and e.detail == section.name), None
    )


def _whereabouts(part: Flight, time: float) -> Array:
    """From the planet. The flight of a part left in orbit ends at once, but the part goes on."""
    if part.outcome in ("orbit", "escape") and time > part["time_s"][-1]:
        orbit = part.orbit().after(time - part["time_s"][-1])
    else:
        orbit = state_at(part, time)
    return orbit.r + part.world.state_of(orbit.body, time)[0]


def _pressure(flight: Flight, now: dict[str, float]) -> float:
    return 0.0 if now["body"] else flight.world.air.at(max(now["altitude_m"], 0.0)).pressure


def _booster(flight: Flight, mesh: RocketMesh, time: float) -> layout.Section | None:
    """The dropped stage that the flight has turned to follow, if it has by now."""
    event = flight.event("follow booster")
    is_followed = event is not None and event.time_s <= time
    return next(
        (s for s in mesh.sections if event and is_followed and s.name == event.detail), None
    )


def _in_view(flight: Flight, mesh: RocketMesh, time: float) -> tuple[float, float, layout.Section]:
    """The tail and head that fill the view, and the lowest section still attached.

    The camera eases up the stack as stages go.
    """
    if booster := _booster(flight, mesh, time):
        return booster.bottom, booster.top, booster
    tail, lowest = 0.0, mesh.sections[0]
    for section in mesh.sections:
        drop = _dropped_at(flight, section) if section.kind == "stage" else None
        above = next((s for s in mesh.sections if s.bottom == section.top), None)
        if drop and drop.time_s <= time and above:
            part = min((time - drop.time_s) / 10, 1.0)
            tail, lowest = tail + section.length * part**2 * (3 - 2 * part), above
    return tail, mesh.length, lowest


class Closeup(Scene):
    """The vehicle as it flies: its attitude, its plume, and its stages falling away."""

    def __init__(self, *, title: str = "Chase camera") -> None:
        self._mesh: RocketMesh | None = None
        self._to_scene = NORTH_UP
        self._moon: MoonGround | None = None  # made when first needed, as are the legs
        self._legs: Any = None
        self._plume, self._site, self._planet = plume(), _launch_site(), planet_mesh(128)
        self._body = three.Group(children=[self._plume])  # in metres, from the whole stack's tail
        self._attitude = three.Group(children=[self._body])
        sun = three.DirectionalLight(position=(-2, 3, 4), intensity=0.6)
        lights = [sun, three.AmbientLight(intensity=0.55)]
        super().__init__(
            title, [*lights, self._site, self._planet, self._attitude], near=0.3, far=60_000
        )

    def frame(self, shot: Shot, afresh: bool) -> None:
        if afresh:
            back = self.distance_to_fit(0.9, 0.85) * np.array([0.12, 0.17, 0.98])
            target = np.array([0.0, -0.1, 0.0])
            self.look(target + back, target)

    def show(self, shot: Shot) -> None:
        def shape(sections: list[layout.Section]) -> list[Any]:
            return [section._replace(mass=0.0) for section in sections]

        vehicle, old = vehicle_of(shot.flight), self._mesh
        if old is None or shape(old.sections) != shape(layout.sections(vehicle)):
            self._mesh = RocketMesh(vehicle)
            if self._legs is None and any(stage.legs for stage in vehicle.stages):
                self._legs = landing_legs()
            self._body.children = list(filter(None, [self._plume, self._mesh.object, self._legs]))
            if old:
                old.close()
        paint_planet(self._planet, shot.flight.world.planet.name)

    def rightward(self, flight: Flight, time: float) -> Array:
        """The way that lies to the right of the picture: downrange, or else east."""
        later = flight.at(max(time, min(90.0, flight["time_s"][-1])))
        if later["horizontal_speed_m_s"] <= 30:
            return np.cross((0, 0, 1.0), _vector(flight.at(time), "{}_m"))
        spin = (0, 0, flight.world.planet.rotation)
        return _vector(later, "v{}_m_s") - np.cross(spin, _vector(later, "{}_m"))

    def words(self, now: dict[str, float]) -> str:
        return f"{spoken(max(now['altitude_m'], 0.0), 'm')} up, {spoken(now['speed_m_s'], 'm/s')}"

    def show_moment(self, shot: Shot, time: float) -> None:
        flight, mesh = shot.flight, self._mesh
        assert mesh is not None
        now, body = flight.at(time), flight.world.planet
        r, nose = _vector(now, "{}_m"), _vector(now, "nose_{}")
        if near_moon := state_at(flight, time) if now["body"] else None:
            r = np.array(near_moon.r)
        right = np.cross((0, 0, 1.0), r) if near_moon else self.rightward(flight, time)
        self._to_scene = to_scene = facing(r, right)
        to_body = facing(to_scene @ nose, np.cross(to_scene @ nose, (0, 0, 1.0)))

        tail, head, lowest = _in_view(flight, mesh, time)
        size = 1 / (head - tail)
        nudge(self._attitude, quaternion=quaternion(to_body.T), scale=(size,) * 3)
        update(self._body, position=(0.0, -(head + tail) / 2, 0.0))
        self._place_parts(flight, time, to_body @ to_scene)
        self._place_legs(flight, time, lowest)

        altitude = max(now["altitude_m"], 0.0)
        pressure = _pressure(flight, now)
        width = lowest.diameter / 2
        spread = 1 + 0.9 * (1 - min(pressure / SEA_LEVEL_PRESSURE, 1.0)) ** 3  # no air to hem it in
        power = now["thrust_n"] and max(now["throttle"], 0.3)
        reach = max(power * 0.75 * (head - lowest.bottom), 1e-3)
        nudge(
            self._plume,
            visible=power > 0,
            position=(0.0, lowest.bottom, 0.0),
            scale=(width * spread, reach, width * spread),
        )

        is_low = altitude < ROUND_EARTH_FROM and not near_moon
        update(self._site, visible=is_low)
        update(self._planet, visible=not (is_low or near_moon))
        self._show_moon(near_moon, altitude, size)
        if is_low:
            start = flight.at(0.0)
            pad = spun(body.rotation * (time - start["time_s"])) @ _vector(start, "{}_m")
            x, _, z = triple(size * to_scene @ (pad - r))
            update(self._site, position=(x, -0.5 - altitude * size, z))
        elif not near_moon:
            radius = PLANET_GAP * body.radius / altitude
            turn = quaternion(to_scene @ spun(body.rotation * time) @ NORTH_UP.T)
            nudge(
                self._planet,
                scale=(radius,) * 3,
                position=(0.0, -radius - PLANET_GAP, 0.0),
                quaternion=turn,
            )
        update(self.scene, background=_sky(pressure))
        self.caption(("white", self.words(now)))

    def _place_legs(self, flight: Flight, time: float, lowest: layout.Section) -> None:
        if self._legs is not None:
            lowered = flight.event("legs")
            is_down = bool(
                lowered and lowered.time_s <= time and lowest.stage and lowest.stage.legs
            )
            place, size = (0.0, lowest.bottom, 0.0), (lowest.diameter / 2,) * 3
            update(self._legs, visible=is_down, position=place, scale=size)

    def _show_moon(self, craft: Orbit | None, altitude: float, size: float) -> None:
        if craft and self._moon is None:
            self._moon = MoonGround()
            self.scene.add(self._moon.object)
        if self._moon:
            update(self._moon.object, visible=craft is not None)
            if craft:
                self._moon.show(craft.body, np.array(craft.r), altitude, size, self._to_scene)

    def _place_parts(self, flight: Flight, time: float, to_body: Array) -> None:
        assert self._mesh is not None
        side, booster = 1.0, _booster(flight, self._mesh, time)
        for section, group in self._mesh.groups:
            if booster:
                update(group, visible=section is booster, position=(0.0, 0.0, 0.0))
                continue
            drop = _dropped_at(flight, section)
            since = time - drop.time_s if drop else -1.0
            offset = np.zeros(3)
            if 0 < since < IN_SIGHT_FOR and section.name in flight.dropped:
                there = _whereabouts(flight.dropped[section.name], time)
                offset = to_body @ (there - _whereabouts(flight, time))
            elif (
                0 < since < IN_SIGHT_FOR
            ):  # a fairing's halves are not flown: they just fall behind
                offset, side = np.array([side * 2.5 * since, -1.5 * since**2, 0.0]), -side
            update(group, visible=since < IN_SIGHT_FOR, position=triple(offset))

    def still(self, axes: Any, shot: Shot, time: float) -> None:
        from matplotlib.colors import same_color  # slow to import

        sky = _sky(_pressure(shot.flight, shot.flight.at(time)))
        paint_chase(
            axes, replace(shot.flight, craft=vehicle_of(shot.flight)), time, sky, self.camera.aspect
        )
        if shot.flight.at(time)["body"]:  # no grass grows there
            for patch in axes.patches:
                if same_color(patch.get_facecolor(), theme.GRASS):
                    patch.set_color(BARE_ROCK)
        axes.set_title(shot.flight.craft.name, loc="left", size=11, parse_math=False)
