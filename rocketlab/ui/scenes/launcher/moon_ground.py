"""A moon as a chase camera sees it: a cratered ball from afar, and a cratered plain from close by."""

import math

import pythreejs as three

from rocketlab.kernels.jit import Array
from rocketlab.models.world import Body
from rocketlab.ui.page.updates import update
from rocketlab.ui.planets import cratered, ground_colour
from rocketlab.ui.scenes.ball import Ball
from rocketlab.ui.scenes.geometry import NORTH_UP, quaternion
from rocketlab.ui.scenes.objects import ground_patch

TILES = 48
TINT = 1.15  # on a moon's colour, since the craters darken it
SMALLEST_TILE = 120.0  # m
ROUND_FROM = 0.01  # of the radius: below this height the ground is drawn flat
DEEPEST = 40.0  # scene units: anything lower is scaled about the craft to lie this far down


def globe_below(body: Body, altitude: float, to_scene: Array) -> dict[str, tuple[float, ...]]:
    """The pose of a unit globe, scaled about the craft so that it looks its true size."""
    radius, turn = DEEPEST * body.radius / altitude, quaternion(to_scene @ NORTH_UP.T)
    return {"scale": (radius,) * 3, "position": (0.0, -radius - DEEPEST, 0.0), "quaternion": turn}


class MoonGround:
    """The craft is at the origin with its tail at y = −0.5, and east is along x."""

    def __init__(self) -> None:
        self._ball, self._craters = Ball(), cratered(TILES)
        square, level = three.PlaneBufferGeometry(TILES, TILES, 12, 12), quaternion(NORTH_UP)
        paint = three.MeshBasicMaterial(map=self._craters)
        self._plain = three.Mesh(square, paint, quaternion=level, renderOrder=-5)
        self._shadow = ground_patch(three.CircleBufferGeometry(0.36, 24), "black", order=-4)
        self._shadow.material.transparent, self._shadow.material.opacity = True, 0.45
        self.object = three.Group(children=[self._ball.object, self._plain, self._shadow])

    def show(self, moon: Body, r: Array, altitude: float, size: float, to_scene: Array) -> None:
        """`r` is from the moon, and `size` is scene units to the metre."""
        is_low = altitude < ROUND_FROM * moon.radius
        tint = bytes(int(TINT * part) for part in bytes.fromhex(ground_colour(moon.name)[1:]))
        self._ball.paint(f"#{tint.hex()}", self._craters, repeat=(16, 8))
        update(self._plain.material, color=f"#{tint.hex()}")
        update(self._ball.object, visible=not is_low)
        update(self._plain, visible=is_low)
        update(self._shadow, visible=altitude * size < DEEPEST / 4)
        if not is_low:
            update(self._ball.object, **globe_below(moon, altitude, to_scene))
            return
        size = min(size, DEEPEST / max(altitude, 1e-9))
        tile = SMALLEST_TILE * 4 ** math.ceil(math.log(max(3 * altitude / SMALLEST_TILE, 1), 4))
        east, north = math.atan2(r[1], r[0]), math.atan2(r[2], math.hypot(r[0], r[1]))
        x, z = (size * math.remainder(moon.radius * angle, tile) for angle in (-east, north))
        floor = -0.5 - altitude * size
        update(self._plain, position=(x, floor, z), scale=(tile * size,) * 3)
        update(self._shadow, position=(0.0, floor + 0.004, 0.0))
