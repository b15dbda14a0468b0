"""A capsule from close by: its glow, its wake and its parachutes, in metres."""

import math
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import ArrayLike

import rocketlab as rl
from rocketlab.flight.channels import spoken
from rocketlab.kernels.jit import Array
from rocketlab.ui import Axis, Dots, Line, Mark, Shape, Shot, Sketch, Text
from rocketlab.ui.page import theme

# Outlines are complex numbers, with the capsule flying along the real axis, nose at zero.
GAP = [complex(math.nan, math.nan)]
CONE = math.radians(40)  # the most that the face slopes back, once past its round tip
WHITE_HOT = 2e6  # W/m²
SKIN_COLOURS: dict[float, str] = {
    700: "#4a3b33",
    950: "#a3200f",
    1300: "#ff7a1a",
    1700: "#ffd54a",
    2400: "#ffffff",
}
SKY_COLOURS = {0: theme.SKY, 12e3: "#3b6fb5", 30e3: "#14254d", 70e3: theme.SPACE}
GLOWS = ((1.0, "#c2347a", 0.35), (0.62, "#ff6a1a", 0.6), (0.3, "#ffe9a8", 0.9))
FATAL = ("burned up", "broke up", "crashed")


def blended(colours: Mapping[float, str], value: float) -> str:
    table = np.array([list(bytes.fromhex(colour[1:])) for colour in colours.values()])
    return "#" + bytes(round(np.interp(value, list(colours), part)) for part in table.T).hex()


def _whole(half: Array) -> Array:
    return np.concatenate([half, np.conj(half)[::-1]])


def face(radius: float, nose_radius: float) -> Array:
    """From the tip to the rim: a sphere, which runs into a cone if it is a small one."""
    across = np.linspace(0, 1, 16) ** 1.5 * radius
    on_sphere = np.minimum(across, nose_radius * math.sin(CONE))
    depth = nose_radius - np.sqrt(nose_radius**2 - on_sphere**2)
    return -depth - (across - on_sphere) * math.tan(CONE) + 1j * across


def _glow(front: Array, standoff: float, reach: float) -> Array:
    """The shock layer, which stands off the face, and the wake that streams behind it."""
    rim, back = front[-1], np.linspace(0, 1, 14)[1:]
    layer = front.real + 0.05 + standoff + 1j * front.imag * (1 + 0.2 * reach)
    swell = (layer[-1].imag + 3.2 * reach * back**0.6) * (1 - back**2)
    wake = layer[-1].real - back * (14 * reach - rim.real + 1) + 1j * swell
    return _whole(np.append(layer, wake))


def _parachutes(apex: complex) -> tuple[Array, Array]:
    """Three canopies and their lines, far smaller than life."""
    dome = -4.2 - 1.15 * np.sin(arc := np.linspace(0, math.pi, 13)) + 1.3j * np.cos(arc)
    cords = np.array([dome[0], 0, -4.2, 0, dome[-1]])
    canopies, lines = (
        np.concatenate([[*(apex + part * np.exp(1j * lean)), *GAP] for lean in (-0.62, 0, 0.62)])
        for part in (dome, cords)
    )
    return canopies, lines


def _doing(flight: rl.Flight, time: float) -> str:
    if time >= flight["time_s"][-1] and flight.outcome != "in flight":
        return flight.outcome
    if _is_under_canopy(flight, time):
        return "under its parachutes"
    now = flight.at(time)
    skin = f"skin {now['skin_temperature_k']:,.0f} K"
    return f"{skin}, shield boiling away" if now["ablating"] else skin


def _is_under_canopy(flight: rl.Flight, time: float) -> bool:
    opened, torn = flight.event("parachute"), flight.event("parachute torn")
    return bool(opened and opened.time_s <= time and not (torn and torn.time_s <= time))


def capsule_marks(shot: Shot, time: float) -> Iterator[Mark]:
    flight, now = shot.flight, shot.flight.at(time)
    shield, is_over = flight.craft.heat_shield, time >= flight["time_s"][-1]
    front = face(shield.diameter / 2, shield.nose_radius)
    rim, hanging = front[-1], _is_under_canopy(flight, time)
    # Rounded, like the sky and the glow: the browser repaints only what has changed.
    heading = -1j if hanging else np.exp(1j * math.radians(round(now["path_angle_deg"] / 2) * 2))
    pivot = -4.2 if hanging else -2.8

    def placed(outline: ArrayLike) -> tuple[Array, Array]:
        turned = (np.asarray(outline, complex) - pivot) * heading
        return turned.real, turned.imag

    sky = blended(SKY_COLOURS, round(now["altitude_m"] / 3e3) * 3e3)
    yield Shape([-99, 99, 99, -99], [-99, -99, 99, 99], colour=sky)
    ground = -4.2 - now["altitude_m"] if hanging else -99.0
    yield Shape([-99, 99, 99, -99], np.maximum([-99, -99, ground, ground], -99), colour=theme.GRASS)

    heat = round(min(math.sqrt(now["heat_flux_w_m2"] / WHITE_HOT), 1.2), 2)
    standoff = 0.15 + 0.17 * shield.nose_radius
    for size, colour, opacity in GLOWS:
        strength = round(opacity * float(np.clip(4 * heat - 0.3, 0, 1)), 2)
        glow = _glow(front, size * standoff, size * heat)
        yield Shape(*placed(glow), colour=colour, opacity=strength)

    top = rim.real - 2.5
    cabin = _whole(np.array([rim, top + 0.5j, top - 0.3 + 0.45j]))
    skin = _whole(np.append(front, rim - 0.18)[::-1])
    windows = rim.real - 1.1 + np.array([0.6j, -0.6j])
    is_wrecked = is_over and flight.outcome in FATAL
    if is_wrecked:
        shard = np.array([0.6, -0.3 + 0.5j, -0.5 - 0.2j, 0.1 - 0.4j])
        pieces = [-1.4 - 0.45 * n + 1.6j * math.sin(2.4 * n) + shard * 1j**n for n in range(7)]
        cabin, windows = np.concatenate([[*piece, *GAP] for piece in pieces]), windows[:0]
    yield Shape(*placed(cabin), colour=theme.HULL, edge=theme.TRIM)
    colour = blended(SKIN_COLOURS, now["skin_temperature_k"])
    yield Shape(*placed(skin), colour=colour, edge=theme.TRIM)
    yield Dots(*placed(windows), colour=theme.TRIM, size=7, shape="square")

    canopies, lines = _parachutes(top - 0.3) if hanging else (GAP, GAP)
    yield Line(*placed(lines), colour=theme.TRIM, width=0.8)
    yield Shape(*placed(canopies), colour=theme.ORANGE, edge=theme.TRIM)

    spark = np.arange(24 if now["ablating"] else 0)
    behind = (0.618 * spark + 0.13 * time) % 1
    sparks = rim.real - 8 * behind + 1j * (-1) ** spark * (rim.imag + behind * np.sin(spark * 1.7))
    yield Dots(*placed(sparks), colour="#fff3c4", size=3)

    where = f"{spoken(max(now['altitude_m'], 0), 'm')} up, at {now['speed_m_s']:,.0f} m/s"
    ink = theme.TRIM if now["altitude_m"] < 5e3 else "#ffffff"
    yield Text([0, 0], [6.0, 5.1], [where, _doing(flight, time)], colour=ink, align="middle")


def capsule_view() -> Sketch:
    across, up = (-6.5, 6.5), (-5.5, 6.5)
    return Sketch(
        lambda shot: [Dots(across, up, opacity=0)],  # holds the frame open
        Axis(None, across),
        Axis(None, up),
        title="Capsule",
        equal=True,
        caption=False,
        at_cursor=capsule_marks,
        summary=lambda shot, time: f"The capsule, shield first: {_doing(shot.flight, time)}",
    )
