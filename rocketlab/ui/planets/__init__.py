"""How each planet and moon looks: in a 3D scene, on a map, and in a still picture.

painters.js does the same for the space map's canvas, from the colours and the picture given here.
"""

import base64
import io
import json
import math
from functools import cache
from importlib.resources import files

import numpy as np
import pythreejs as three
from numpy.typing import ArrayLike, NDArray

from rocketlab.folders import DATA
from rocketlab.kernels.jit import Array
from rocketlab.ui.lab.view import Axes

MAP_COLOURS = {"sea": "#10304d", "land": "#3f6f4c", "coast": "#8fbf94", "bare": "#3a3835"}
GROUNDS = {"Mars": "#b5623c", "Moon": "#bab7b0", "Mun": "#a8a6a4", "Minmus": "#a6d0be"}
BARE_ROCK, OCEAN = "#9a9a9a", "#4678aa"
ORBIT, GHOST = "#8fe3ff", "#9aa4ae"  # of paths drawn over a planet
FLOWN = "#ffb347"
SERIES = ("#3d9bff", "#ff9433", "#2fe0ae", "#e19bf0", "#ff7074", "#ffd92e")  # a chart's, brightened
DISC_PIXELS, TILE_PIXELS = 130, 512


def path_colour(place: int, count: int) -> str:
    """Of a shot's first, second, third… flight. Several are coloured as the charts beside them are."""
    return SERIES[place % len(SERIES)] if count > 1 else FLOWN


def ground_colour(name: str) -> str:
    return OCEAN if name == "Earth" else GROUNDS.get(name, BARE_ROCK)


@cache
def picture(name: str) -> bytes:
    """An equirectangular JPEG; or nothing, for a body that has only a colour."""
    return (DATA / "earth.jpg").read_bytes() if name == "Earth" else b""


@cache
def _texture(name: str) -> three.ImageTexture | None:
    data = base64.b64encode(picture(name)).decode()
    address = f"data:image/jpeg;base64,{data}"
    return three.ImageTexture(imageUri=address, wrapS="RepeatWrapping") if data else None


def paint_of(name: str) -> tuple[str, three.Texture | None]:
    """A colour, and a picture for it to tint."""
    return "#ffffff" if picture(name) else ground_colour(name), _texture(name)


@cache
def _pixels(name: str) -> NDArray[np.uint8]:
    """For stills: a quarter of the width, and in fewer shades, which make a smaller file."""
    from PIL import Image  # slow to import

    with Image.open(io.BytesIO(picture(name))) as image:
        image.draft("RGB", (image.width // 4, image.height // 4))
        return np.asarray(image) // 8 * 8


def _blended(image: NDArray[np.uint8], row: Array, column: Array) -> NDArray[np.uint8]:
    """The colours between its pixels, so that a close view is soft and not a grid of squares."""
    top = np.minimum(row.astype(int), len(image) - 2)
    left = np.minimum(column.astype(int), image.shape[1] - 2)
    down, across = (row - top)[..., None], (column - left)[..., None]
    upper, lower = (
        (1 - across) * image[r, left] + across * image[r, left + 1] for r in (top, top + 1)
    )
    return np.asarray((1 - down) * upper + down * lower, np.uint8)


def paint_disc(
    axes: Axes,
    name: str,
    to_ground: Array,
    centre: tuple[float, float] = (0, 0),
    radius: float = 1,
    box: ArrayLike = ((-1, 1), (-1, 1)),
    interpolation: str | None = None,
) -> None:
    """`to_ground` turns rows from the page's axes to the body's. `box` is what shows, in radii."""
    from matplotlib.patches import Circle  # slow to import

    disc, box = Circle(centre, radius, color=ground_colour(name)), np.clip(box, -1, 1)
    if not (picture(name) and np.diff(box).all()):
        axes.add_patch(disc)
        return
    x, y = np.meshgrid(*(np.linspace(low, high, DISC_PIXELS) for low, high in box))
    ground = np.stack([x, y, np.sqrt(np.maximum(1 - x**2 - y**2, 0))], axis=-1) @ to_ground
    image = _pixels(name)
    rows, columns = np.subtract(image.shape[:2], 1)
    row = np.arccos(np.clip(ground[..., 2], -1, 1)) / np.pi * rows
    column = (np.arctan2(ground[..., 1], ground[..., 0]) / (2 * np.pi) + 0.5) * columns
    colours = _blended(image, row, column)
    extent = tuple((np.array(centre)[:, None] + radius * box).ravel())
    drawn = axes.imshow(colours, origin="lower", extent=extent, interpolation=interpolation)
    disc.set_transform(axes.transData)
    drawn.set_clip_path(disc)


@cache
def _craters() -> NDArray[np.uint8]:
    """A square of ground, lit from one side, whose edges join."""
    random, shade = np.random.default_rng(0), np.full((TILE_PIXELS, TILE_PIXELS), 0.72)
    for size in np.sort(np.minimum(2.2 * (1 + random.pareto(1.6, 900)), 60))[::-1].tolist():
        near = np.arange(-math.ceil(1.3 * size), math.ceil(1.3 * size) + 1)
        sunward, out = near / size, np.hypot(near, near[:, None]) / size
        bowl = -0.1 - 0.55 * sunward * out**2
        rim = np.maximum(1.3 - out, 0) * (0.25 + 0.9 * sunward)
        inside = np.clip((1 - out) * size + 0.5, 0, 1)
        rows, columns = (near + random.integers(TILE_PIXELS, size=(2, 1))) % TILE_PIXELS
        shade[np.ix_(rows, columns)] *= 1 + inside * bowl + (1 - inside) * rim
    grey = np.clip(255 * shade + random.normal(0, 4, shade.shape), 0, 255).astype(np.uint8)
    return np.repeat(grey[..., None], 3, axis=2)


def cratered(repeat: int) -> three.DataTexture:
    """Grey, for a moon's own colour to tint."""
    return three.DataTexture(
        _craters(),
        format="RGBFormat",
        wrapS="RepeatWrapping",
        wrapT="RepeatWrapping",
        repeat=(repeat, repeat),
        magFilter="LinearFilter",
        minFilter="LinearMipMapLinearFilter",
        generateMipmaps=True,
        anisotropy=4,
    )


@cache
def coastlines(name: str) -> list[Array]:
    """Rings of (longitude, latitude), from the TopoJSON of Natural Earth that bqplot ships."""
    if name != "Earth":
        return []
    atlas = json.loads((files("bqplot") / "map_data" / "WorldMap.json").read_bytes())
    scale, shift = atlas["transform"]["scale"], atlas["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in atlas["arcs"]]
    rings = []
    for outline, *_lakes in atlas["objects"]["land"]["arcs"]:
        ring = np.vstack([arcs[n] if n >= 0 else arcs[~n][::-1] for n in outline])
        ring[:, 0] = np.unwrap(ring[:, 0], period=360)
        if abs(ring[-1, 0] - ring[0, 0]) > 180:  # Antarctica closes by way of the pole
            ring = np.vstack([ring, (ring[-1, 0], -90), (ring[0, 0], -90)])
        rings.append(ring)
    return rings
