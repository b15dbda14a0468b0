"""A launch vehicle from a chase camera. It stays at the origin, one unit long, and the world moves."""

from dataclasses import replace

import numpy as np
import pythreejs as three

from rocketlab.flight.channels import spoken
from rocketlab.flight.crafts.launcher.report import FAR_OUT
from rocketlab.flight.result import Flight
from rocketlab.kernels.constants import SEA_LEVEL_PRESSURE
from rocketlab.kernels.jit import Array
from rocketlab.models.launcher import layout
from rocketlab.models.launcher.in_space import InOrbit
from rocketlab.models.launcher.vehicle import Vehicle
from rocketlab.models.orbit import Orbit
from rocketlab.ui.charts import stills
from rocketlab.ui.charts.launcher_drawing import vehicle_marks
from rocketlab.ui.charts.marks import Shape
from rocketlab.ui.lab.view import Axes, Shot
from rocketlab.ui.page import theme
from rocketlab.ui.page.updates import update
from rocketlab.ui.planets import BARE_ROCK, paint_of
from rocketlab.ui.scenes.ball import Ball
from rocketlab.ui.scenes.geometry import NORTH_UP, about, facing, floats, quaternion, vector
from rocketlab.ui.scenes.launcher.mesh import RocketMesh, landing_legs, parachute
from rocketlab.ui.scenes.launcher.moon_ground import MoonGround, globe_below
from rocketlab.ui.scenes.objects import ground_patch, lights, move, plume
from rocketlab.ui.scenes.scene import Scene, events_so_far, frame_still
from rocketlab.ui.space.tracks import state_at

ROUND_EARTH_FROM = 9_000.0  # m: below this, flat ground looks better than a coarse globe
IN_SIGHT_FOR = 20.0  # s that a dropped part is followed
SEA_RADIUS, INLAND = (
    9000,
    2994,
)  # in the vehicle's lengths: the flat ground, and its island's middle
PARACHUTE_HEIGHT = 2.5  # in the capsule's lengths


def vehicle_of(flight: Flight) -> Vehicle:
    craft = flight.craft
    return craft.vehicle.from_stage(1) if isinstance(craft, InOrbit) else craft


def update_if_visible(thing: three.Object3D, **values: bool | tuple[float, ...]) -> None:
    """Move something, unless by too little to see: a scene that does not change is not redrawn."""
    for name, new in values.items():
        change = np.subtract(getattr(thing, name), new, dtype=float)
        if np.abs(change).max() > 2e-3 * np.abs(new).max():
            update(thing, **values)
            return


def _sky(pressure: float) -> str:
    blue = min(pressure / SEA_LEVEL_PRESSURE, 1.0) ** 0.27
    sky, space = (list(bytes.fromhex(colour[1:])) for colour in (theme.SKY, theme.SPACE))
    tint = blue ** np.array([1.9, 1.4, 0.9])  # red goes first
    return "#" + bytes((tint * sky + (1 - tint) * space).astype(np.uint8)).hex()


def _launch_site() -> three.Group:
    sea = ground_patch(three.CircleBufferGeometry(SEA_RADIUS, 32), "#3b7fc0", order=-5)
    land = ground_patch(three.CircleBufferGeometry(3000, 96), theme.GRASS, order=-4)
    land.position = (-INLAND, 0, 0)
    pad = ground_patch(three.CircleBufferGeometry(0.45, 24), "#b9bcbf", order=-3)
    steel = three.MeshBasicMaterial(color="#5b646d", wireframe=True)
    girders = three.BoxBufferGeometry(0.09, 0.9, 0.09, 1, 10, 1)
    tower = three.Mesh(girders, steel, position=(-0.17, 0.45, 0))
    return three.Group(children=[sea, land, pad, tower])


def _since_drop(flight: Flight, section: layout.Section, time: float) -> float:
    """Seconds since a section came away; negative until it does."""
    name = {"fairing": "fairing", "payload": "payload release"}.get(section.kind, "staging")
    drops = events_so_far(flight, name, time)
    own = [event for event in drops if name != "staging" or event.detail == section.name]
    return time - own[0].time_s if own else -1


def _position(part: Flight, time: float) -> Array:
    """From the planet. The flight of a part left in orbit ends at once, but the part goes on."""
    if part.outcome in ("orbit", "escape") and time > part["time_s"][-1]:
        orbit = part.orbit().after(time - part["time_s"][-1])
    else:
        orbit = state_at(part, time)
    return orbit.r + part.world.state_of(orbit.body, time)[0]


def _pressure(flight: Flight, now: dict[str, float]) -> float:
    return 0.0 if now["body"] else flight.world.air.at(max(now["altitude_m"], 0.0)).pressure


def _flame(now: dict[str, float]) -> float:
    """Its length, as a part of the longest."""
    return now["thrust_n"] and max(now["throttle"], 0.3)


def _is_hanging(flight: Flight, time: float) -> bool:
    """Whether it is a capsule, under a parachute."""
    names = ("capsule", "parachute", "parachute torn")
    is_free, is_out, is_torn = (bool(events_so_far(flight, name, time)) for name in names)
    return is_free and is_out and not is_torn


def _booster(flight: Flight, mesh: RocketMesh, time: float) -> layout.Section | None:
    """The dropped stage that the flight has turned to follow, if it has by now."""
    followed = [event.detail for event in events_so_far(flight, "follow booster", time)]
    return next((section for section in mesh.sections if section.name in followed[:1]), None)


def _in_view(flight: Flight, mesh: RocketMesh, time: float) -> tuple[float, float, layout.Section]:
    """The tail and head that fill the view, and the lowest section still attached.

    The camera eases up the stack as stages go.
    """
    if booster := _booster(flight, mesh, time):
        return booster.bottom, booster.top, booster
    tail, lowest = 0.0, mesh.sections[0]
    for section in mesh.sections:
        since = _since_drop(flight, section, time)
        above = next((s for s in mesh.sections if s.bottom == section.top), None)
        if section.is_pointed and section.kind == "stage" and since >= 0:  # an orbiter's tank
            lowest = next((s for s in mesh.sections if s.is_winged), lowest)
        if section.kind == "stage" and since >= 0 and above:
            part = min(since / 10, 1.0)
            tail, lowest = tail + section.length * part**2 * (3 - 2 * part), above
    return tail, mesh.length, lowest


def _place_parts(flight: Flight, mesh: RocketMesh, time: float, to_body: Array) -> None:
    side, booster = 1.0, _booster(flight, mesh, time)
    for section, group in mesh.groups:
        if booster:
            update(group, visible=section is booster, position=(0.0, 0.0, 0.0))
            continue
        since, offset = _since_drop(flight, section, time), np.zeros(3)
        if 0 < since < IN_SIGHT_FOR and section.name in flight.dropped:
            there = _position(flight.dropped[section.name], time)
            offset = to_body @ (there - _position(flight, time))
        elif 0 < since < IN_SIGHT_FOR:  # a fairing's halves are not flown: they fall behind
            offset, side = np.array([side * 2.5 * since, -1.5 * since**2, 0.0]), -side
        update(group, visible=since < IN_SIGHT_FOR, position=floats(offset))


class Closeup(Scene):
    """The vehicle as it flies: its attitude, its plume, and its stages falling away."""

    has_ground = True

    def __init__(self, *, title: str = "Chase camera") -> None:
        self._mesh: RocketMesh | None = None
        self.to_scene = NORTH_UP
        self._moon: MoonGround | None = None  # made when first needed, as are the next two
        self._legs: three.Group | None = None
        self._parachute: three.Group | None = None
        self._plume, self.site, self._planet = plume(), _launch_site(), Ball()
        self._body = three.Group(children=[self._plume])  # in metres, from the whole stack's tail
        self._attitude = three.Group(children=[self._body])
        objects = [*lights(0.6, 0.55), self.site, self._planet.object, self._attitude]
        super().__init__(title, objects, near=0.3, far=60_000)

    def frame(self, shot: Shot, afresh: bool) -> None:
        if afresh:
            back = self.distance_to_fit(0.9, 0.85) * np.array([0.12, 0.17, 0.98])
            target = np.array([0.0, -0.1, 0.0])
            self.look(target + back, target)

    def show(self, shot: Shot) -> None:
        vehicle, old = vehicle_of(shot.flight), self._mesh
        shape = [section._replace(mass=0.0) for section in layout.sections(vehicle)]
        if old is None or old.sections != shape:
            self._mesh = RocketMesh(shape)
            if self._legs is None and any(stage.legs for stage in vehicle.stages):
                self._legs = landing_legs()
            parts = [self._plume, self._mesh.object, self._legs, self._parachute]
            self._body.children = list(filter(None, parts))
            if old:
                old.close()
        self._planet.paint(*paint_of(shot.flight.world.planet.name))

    def rightward(self, flight: Flight, time: float) -> Array:
        """The way that lies to the right of the picture: downrange, or else east."""
        later = flight.at(max(time, min(90.0, flight["time_s"][-1])))
        if later["horizontal_speed_m_s"] <= 30:
            return np.cross((0, 0, 1.0), vector(flight.at(time), "{}_m"))
        spin = (0, 0, flight.world.planet.rotation)
        return vector(later, "v{}_m_s") - np.cross(spin, vector(later, "{}_m"))

    def caption_for(self, now: dict[str, float]) -> str:
        height = spoken(max(now["altitude_m"], 0.0), "m")
        if now["altitude_m"] > FAR_OUT:
            return f"{height} up, orbital speed {spoken(now['orbital_speed_m_s'], 'm/s')}"
        return f"{height} up, {spoken(now['speed_m_s'], 'm/s')} over the ground"

    def pose(self, shot: Shot, time: float) -> None:
        flight, mesh = shot.flight, self._mesh
        assert mesh is not None
        now, body = flight.at(time), flight.world.planet
        near_moon = state_at(flight, time) if now["body"] else None
        r = np.array(near_moon.r) if near_moon else vector(now, "{}_m")
        right = np.cross((0, 0, 1.0), r) if near_moon else self.rightward(flight, time)
        self.to_scene = to_scene = facing(r, right)
        nose = to_scene @ vector(now, "nose_{}")
        to_body = facing(nose, np.cross(nose, (0, 0, 1.0)))

        tail, head, lowest = _in_view(flight, mesh, time)
        if is_hanging := _is_hanging(flight, time):  # the fairing has gone
            head = max(section.top for section in mesh.sections if section.kind != "fairing")
        head += self._show_parachute(is_hanging, head, head - tail)
        size = 1 / (head - tail)
        update_if_visible(self._attitude, quaternion=quaternion(to_body.T), scale=(size,) * 3)
        move(self._body, (0, -(head + tail) / 2, 0))
        _place_parts(flight, mesh, time, to_body @ to_scene)
        engines, width = (0.0, lowest.bottom, lowest.offset), lowest.diameter / 2
        if self._legs is not None:
            has_legs = lowest.stage and lowest.stage.legs
            is_down = bool(has_legs and events_so_far(flight, "legs", time))
            update(self._legs, visible=is_down, position=engines, scale=(width,) * 3)

        altitude, pressure = max(now["altitude_m"], 0.0), _pressure(flight, now)
        spread = 1 + 0.9 * (1 - min(pressure / SEA_LEVEL_PRESSURE, 1.0)) ** 3  # no air to hem it in
        power = _flame(now)
        reach = max(power * 0.75 * (head - lowest.bottom), 1e-3)
        flame = width * spread, reach, width * spread
        update_if_visible(self._plume, visible=power > 0, position=engines, scale=flame)

        is_low = altitude < ROUND_EARTH_FROM and not near_moon
        update(self.site, visible=is_low)
        update(self._planet.object, visible=not (is_low or near_moon))
        self._show_moon(near_moon, altitude, size)
        if is_low:
            start = flight.at(0.0)
            pad = about("z", body.rotation * (time - start["time_s"])) @ vector(start, "{}_m")
            x, _, z = size * to_scene @ (pad - r)
            if size * np.linalg.norm(pad - r) > 0.9 * SEA_RADIUS:  # far from home, on other land
                x, z = INLAND, 0.0
            move(self.site, (x, -0.5 - altitude * size, z))
        elif not near_moon:
            turn = to_scene @ about("z", body.rotation * time)
            update_if_visible(self._planet.object, **globe_below(body, altitude, turn))
        update(self.scene, background=_sky(pressure))
        self.caption(("white", self.caption_for(now)))

    def _show_parachute(self, is_open: bool, nose: float, length: float) -> float:
        """Gives the metres that it adds to the craft's height."""
        if is_open and self._parachute is None:
            self._parachute = parachute()
            self._body.children = [*self._body.children, self._parachute]
        height = PARACHUTE_HEIGHT * length
        if self._parachute is not None:
            update(self._parachute, visible=is_open, position=(0.0, nose, 0.0), scale=(height,) * 3)
        return height * is_open

    def _show_moon(self, craft: Orbit | None, altitude: float, size: float) -> None:
        if craft and self._moon is None:
            self._moon = MoonGround()
            self.scene.add(self._moon.object)
        if self._moon:
            update(self._moon.object, visible=craft is not None)
            if craft:
                self._moon.show(craft.body, np.array(craft.r), altitude, size, self.to_scene)

    def still(self, axes: Axes, shot: Shot, time: float) -> None:
        """From the side: what is still attached, its pitch, its flame and the ground. In metres."""
        flight, now, vehicle = shot.flight, shot.flight.at(time), vehicle_of(shot.flight)
        stack = layout.sections(vehicle)
        left = [s for s in stack if _since_drop(flight, s, time) < 0] or stack[-1:]
        lowest = min(left, key=lambda section: section.bottom)
        tail, length = lowest.bottom, max(section.top for section in left) - lowest.bottom
        reach = 0.6 * length * _flame(now)
        across, down = np.array([(-0.35, -0.5, 0, 0.5, 0.35), (0, 0.3, 1, 0.3, 0)])
        flame = Shape(lowest.diameter * across, tail - reach * down, colour=theme.FLAME)
        turn, marks = np.exp(1j * np.radians(now["pitch_deg"] - 90)), []
        for mark in [*([flame] if reach else []), *vehicle_marks(vehicle, left)]:
            x, y = mark.points
            turned = (x + 1j * (y - tail - length / 2)) * turn
            marks.append(replace(mark, x=turned.real, y=turned.imag))
        stills.draw_marks(axes, marks)
        half, ground = 0.85 * length, -length / 2 - max(now["altitude_m"], 0.0)
        if ground > -2 * half:
            colour = BARE_ROCK if now["body"] else theme.GRASS
            axes.axhspan(ground - 4 * half, ground, color=colour, zorder=1)
        limits = half * np.array([np.array([-1, 1]) * max(self.camera.aspect, 1), (-1.15, 0.85)])
        frame_still(axes, limits, _sky(_pressure(flight, now)), flight.craft.name)
