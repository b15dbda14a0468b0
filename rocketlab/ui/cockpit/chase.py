"""The chase camera of a flight whose future nobody knows yet."""

import numpy as np
import pythreejs as three

from rocketlab.flight.result import Flight
from rocketlab.kernels.jit import Array
from rocketlab.ui.lab.view import Shot
from rocketlab.ui.page.updates import update
from rocketlab.ui.scenes.geometry import quaternion, vector
from rocketlab.ui.scenes.launcher.closeup import Closeup, update_if_visible
from rocketlab.ui.scenes.objects import buffer_geometry, glow

WRECKED = ("crashed", "broke up", "burned up", "terminated")
STARS_AT, DARK_FROM, RED_HEAT = 50_000.0, 45e3, 800.0  # scene units, m and K
FLAMES = (("#ff5a1f", 0.34), ("#ffb347", 0.24), ("#fff6d8", 0.13))  # and how far each spreads


def _fireball() -> three.Group:
    random, ball = np.random.default_rng(0), three.SphereBufferGeometry(1, 12, 8)
    puffs = []
    for order, (colour, spread) in enumerate(FLAMES, 5):
        fire, size = glow(colour, 0.8, depthTest=False), (0.8 * spread,) * 3
        for place in random.uniform(-spread, spread, (4, 3)).tolist():
            puffs.append(three.Mesh(ball, fire, position=place, scale=size, renderOrder=order))
    return three.Group(children=puffs, visible=False)


def _clouds() -> list[three.Mesh]:
    """Something to climb past. Lengths are the vehicle's."""
    random, ball = np.random.default_rng(1), three.SphereBufferGeometry(1, 12, 6)
    mist = glow("white", 0.6, depthWrite=False)
    clouds = []
    for height in np.geomspace(6, 170, 14).tolist():
        x, z, size = random.uniform((-4, -22, 0.7), (5 + height / 12, -9, 1.6)).tolist()
        for shift, puff in ((0.0, size), (0.7 * size, 0.6 * size)):
            place, shape = (x + shift, height - shift / 8, z), (puff, 0.3 * puff, 0.7 * puff)
            clouds.append(three.Mesh(ball, mist, position=place, scale=shape))
    return clouds


def _stars() -> three.Points:
    ways = np.random.default_rng(2).normal(size=(2500, 3))
    sky = buffer_geometry(position=STARS_AT * ways / np.linalg.norm(ways, axis=1, keepdims=True))
    light = three.PointsMaterial(color="#b8c4d6", size=1.3, sizeAttenuation=False)
    return three.Points(sky, light, visible=False)


class Chase(Closeup):
    is_smooth = True

    def __init__(self) -> None:
        super().__init__(title="Chase")
        self._fireball, self._stars = _fireball(), _stars()
        plasma = glow("#ff7a3d", 1.0, depthWrite=False)
        self._glow = three.Mesh(three.SphereBufferGeometry(0.58, 24, 12), plasma, visible=False)
        self.scene.add([self._fireball, self._stars, self._glow])
        self.site.add(_clouds())

    def rightward(self, flight: Flight, time: float) -> Array:
        """Against the stars even the pad moves east, so the camera never has to jump."""
        return vector(flight.at(time), "v{}_m_s")

    def caption_for(self, now: dict[str, float]) -> str:
        """None: the true height would give a faulty altimeter away."""
        return ""

    def summary(self, shot: Shot, time: float) -> str:
        return "The vehicle, from a chase camera. The instruments below give its state."

    def pose(self, shot: Shot, time: float) -> None:
        super().pose(shot, time)
        flight = shot.flight
        now = flight.at(time)
        is_dark = now["altitude_m"] > DARK_FROM or flight.world.air.is_vacuum or now["body"] > 0
        update(self._stars, visible=is_dark)
        if is_dark:
            update_if_visible(self._stars, quaternion=quaternion(self.to_scene))
        heat = round(min(max(now["skin_temperature_k"] - RED_HEAT, 0) / 1500, 0.45), 2)
        update(self._glow, visible=heat > 0)
        update(self._glow.material, opacity=heat)
        is_wrecked = flight.outcome in WRECKED or any(map(flight.event, ("impact", "burn-up")))
        update(self._fireball, visible=bool(is_wrecked and time >= flight["time_s"][-1]))
