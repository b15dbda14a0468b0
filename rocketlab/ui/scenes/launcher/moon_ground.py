"""A moon as a chase camera sees it: a cratered ball from afar, and a cratered plain from close by."""

import math
from functools import cache
from typing import Any

import numpy as np
import pythreejs as three

from rocketlab.kernels.jit import Array
from rocketlab.models.world import Body
from rocketlab.ui.page import theme
from rocketlab.ui.page.updates import update
from rocketlab.ui.scenes.scene import BARE_ROCK, NORTH_UP, lying, quaternion

TINTS = {"Mun": "#c9c7c4", "Minmus": "#b8e6d2", "Moon": "#d6d3cc"}
PIXELS, TILES = 512, 48
SMALLEST_TILE = 120.0  # m
ROUND_FROM = 0.01  # of the radius: below this height the ground is drawn flat
DEEPEST = 40.0  # scene units: anything lower is scaled about the craft to lie this far down


@cache
def _craters() -> Any:
    """A square of ground, lit from one side, whose edges join."""
    random, shade = np.random.default_rng(0), np.full((PIXELS, PIXELS), 0.72)
    for size in np.sort(np.minimum(2.2 * (1 + random.pareto(1.6, 900)), 60))[::-1].tolist():
        near = np.arange(-math.ceil(1.3 * size), math.ceil(1.3 * size) + 1)
        sunward, out = near / size, np.hypot(near, near[:, None]) / size
        bowl = -0.1 - 0.55 * sunward * out**2
        rim = np.maximum(1.3 - out, 0) * (0.25 + 0.9 * sunward)
        inside = np.clip((1 - out) * size + 0.5, 0, 1)
        rows, columns = (near + random.integers(PIXELS, size=(2, 1))) % PIXELS
        shade[np.ix_(rows, columns)] *= 1 + inside * bowl + (1 - inside) * rim
    grey = np.clip(255 * shade + random.normal(0, 4, shade.shape), 0, 255).astype(np.uint8)
    return np.repeat(grey[..., None], 3, axis=2)


def _paint(repeat: tuple[int, int]) -> Any:
    texture = three.DataTexture(
        _craters(),
        format="RGBFormat",
        wrapS="RepeatWrapping",
        wrapT="RepeatWrapping",
        repeat=repeat,
        magFilter="LinearFilter",
        minFilter="LinearMipMapLinearFilter",
        generateMipmaps=True,
        anisotropy=4,
    )
    return three.MeshBasicMaterial(map=texture)


class MoonGround:
    """The craft is at the origin with its tail at y = −0.5, and east is along x."""

    def __init__(self) -> None:
        self._ball = three.Mesh(three.SphereBufferGeometry(1, 192, 96), _paint((16, 8)))
        self._plain = lying(
            three.PlaneBufferGeometry(TILES, TILES, 12, 12), "white", renderOrder=-5
        )
        self._plain.material = _paint((TILES, TILES))
        self._shadow = lying(three.CircleBufferGeometry(0.36, 24), "black", renderOrder=-4)
        self._shadow.material.transparent, self._shadow.material.opacity = True, 0.45
        self.object = three.Group(children=[self._ball, self._plain, self._shadow])

    def show(self, moon: Body, r: Array, altitude: float, size: float, to_scene: Array) -> None:
        """`r` is from the moon, and `size` is scene units to the metre."""
        is_low = altitude < ROUND_FROM * moon.radius
        for mesh in (self._ball, self._plain):
            update(mesh.material, color=TINTS.get(moon.name, BARE_ROCK))
        update(self._ball, visible=not is_low)
        update(self._plain, visible=is_low)
        update(self._shadow, visible=altitude * size < DEEPEST / 4)
        if not is_low:
            radius, turn = DEEPEST * moon.radius / altitude, quaternion(to_scene @ NORTH_UP.T)
            place = (0.0, -radius - DEEPEST, 0.0)
            update(self._ball, scale=(radius,) * 3, position=place, quaternion=turn)
            return
        size = min(size, DEEPEST / max(altitude, 1e-9))
        tile = SMALLEST_TILE * 4 ** math.ceil(math.log(max(3 * altitude / SMALLEST_TILE, 1), 4))
        east, north = math.atan2(r[1], r[0]), math.atan2(r[2], math.hypot(r[0], r[1]))
        x, z = (size * math.remainder(moon.radius * angle, tile) for angle in (-east, north))
        floor = -0.5 - altitude * size
        update(self._plain, position=(x, floor, z), scale=(tile * size,) * 3)
        update(self._shadow, position=(0.0, floor + 0.004, 0.0))


def landing_legs() -> Any:
    """Four, for a stage of unit radius whose tail is at the origin."""
    paint = three.MeshLambertMaterial(color=theme.YELLOW)
    strut = three.CylinderBufferGeometry(0.05, 0.05, math.hypot(0.7, 1.2), 6)
    pad = three.CylinderBufferGeometry(0.2, 0.2, 0.05, 10)
    lean = math.atan2(0.7, 1.2) / 2
    legs = []
    for turn in (math.pi / 8 + n * math.pi / 4 for n in range(4)):
        tilted = (0, 0, math.sin(lean), math.cos(lean))
        parts = [
            three.Mesh(strut, paint, position=(1.3, 0.6, 0), quaternion=tilted),
            three.Mesh(pad, paint, position=(1.65, 0.025, 0)),
        ]
        legs.append(three.Group(children=parts, quaternion=(0, math.sin(turn), 0, math.cos(turn))))
    return three.Group(children=legs)
