"""The pictures, readouts and verdicts of lesson 09."""

from collections.abc import Iterator

import numpy as np

import rocketlab as rl
from rocketlab.kernels.jit import Array
from rocketlab.ui import Dots, Line, Mark, Shape, Shot, Sketch, Table, Text
from rocketlab.ui.page import theme

LEDGER = {
    "delta_v_spent_m_s": ("Δv spent", theme.THRUST),
    "speed_gained_m_s": ("Speed gained", theme.VELOCITY),
    "gravity_loss_m_s": ("Gravity loss", theme.GRAVITY),
    "drag_loss_m_s": ("Drag loss", theme.DRAG),
    "steering_loss_m_s": ("Steering loss", theme.GREY),
    "back_pressure_loss_m_s": ("Back-pressure loss", theme.GREY),
}
RADIUS = rl.EARTH.radius


def _whole(speed: float) -> str:
    return f"{speed:z,.0f} m/s".replace("-", "−")


def coasting_orbit(flight: rl.Flight) -> rl.Orbit | None:
    """The ellipse that the climb left it on, if the climb got that far."""
    coast = flight.event("coast")
    return flight.orbit(coast.time_s) if coast else None


def verdict(flight: rl.Flight) -> str:
    """The flight's own story, led by the reason when it went wrong."""
    if flight.outcome in ("orbit", "escape"):
        return flight.story
    if flight.outcome == "suborbital" and not flight.summary["delta_v_left_m_s"]:
        return f"The tanks ran dry. {flight.story}"
    if flight.outcome == "in flight":
        return "Too much kick: the path was so flat that it sank back into thick air."
    if not (flight.event("coast") or flight.event("guidance")):
        return f"Too much kick: the path bent over too soon. {flight.story}"
    return flight.story


def at_apoapsis(shot: Shot, time: float) -> dict[str, str]:
    """What the last burn starts from, and what it must reach."""
    labels = ("Coasting speed at apoapsis", "Circular speed there")
    orbit = coasting_orbit(shot.flight)
    if orbit is None:
        return dict.fromkeys(labels, "—")
    speed = orbit.angular_momentum / (RADIUS + orbit.apoapsis)
    speeds = (speed, speed + orbit.delta_v_to_circularise)
    return dict(zip(labels, map(_whole, speeds), strict=True))


def _bars(shot: Shot) -> Iterator[Mark]:
    outlines: dict[str, list[tuple[float, float]]] = {}
    labels = []
    for row, (key, (label, colour)) in enumerate(LEDGER.items()):
        size, top, bottom = shot.flight.summary[key], -row, -row - 0.42
        corners = [(0, top), (size, top), (size, bottom), (0, bottom), (np.nan, np.nan)]
        outlines.setdefault(colour, []).extend(corners)
        labels.append(f"{'' if row == 0 else '= ' if row == 1 else '+ '}{label}: {_whole(size)}")
    for colour, corners in outlines.items():
        yield Shape(*np.transpose(corners[:-1]), colour=colour)
    yield Text(0, 0.24 - np.arange(len(labels)), labels, offset=(4, 0))


def ledger_bars() -> Sketch:
    return Sketch(
        _bars, "delta_v_m_s", None, title="Δv ledger", x_range=(0, 12_000), y_range=(-5.6, 0.55)
    )


def ledger_table() -> Table:
    def rows(shot: Shot) -> list[list[str]]:
        names = {key: label for key, (label, _) in LEDGER.items()} | {"delta_v_left_m_s": "Δv left"}
        return [
            ["", *shot.flights],
            *(
                [label, *(_whole(flight.summary[key]) for flight in shot.flights.values())]
                for key, label in names.items()
            ),
        ]

    return Table(rows, title="Δv ledgers")


def pitch_chart() -> Sketch:
    """Only under power: a falling rocket's tumbling would scribble over the rest."""

    def lines(shot: Shot) -> Iterator[Mark]:
        for (label, flight), (colour, dash) in zip(
            shot.flights.items(), theme.SERIES, strict=False
        ):
            pitch = np.where(flight["thrust_n"] > 0, flight["pitch_deg"], np.nan)
            yield Line(flight["time_s"], pitch, label=label, colour=colour, dash=dash)

    return Sketch(
        lines,
        "time_s",
        "pitch_deg",
        title="Pitch",
        y_label="Nose above the horizon",
        x_range=(0, 600),
        y_range=(-20, 95),
    )


def _upright(top: float, bottom: float) -> tuple[Array, Array]:
    """An orbit round the origin, with its apsides at these altitudes above and below it."""
    top, bottom, angle = RADIUS + top, RADIUS + bottom, np.linspace(0, 2 * np.pi, 121)
    x = np.sqrt(max(top * bottom, 0.0)) * np.sin(angle)
    return x, (top - bottom) / 2 + (top + bottom) / 2 * np.cos(angle)


def _section(shot: Shot) -> Iterator[Mark]:
    yield Shape(*_upright(0, 0), colour=theme.BLUE, opacity=0.2)
    low, high = (shot.flight.summary[key] for key in ("periapsis_m", "apoapsis_m"))
    coasting = coasting_orbit(shot.flight)
    if coasting:
        path = _upright(coasting.apoapsis, coasting.periapsis)
        yield Line(*path, colour=theme.GREY, dash="dashed", width=2, label="Coast", framed=False)
    # A burn beyond circular speed turns the top of the climb into the new periapsis.
    overshot = coasting is not None and high - coasting.apoapsis > coasting.apoapsis - low + 2e3
    top, bottom = (low, high) if overshot else (high, low)
    names = ["periapsis", "apoapsis"] if overshot else ["apoapsis", "periapsis"]
    if np.isfinite(high):
        yield Line(*_upright(top, bottom), colour=theme.ORANGE, width=2, label="Final path")
        places = [RADIUS + top, -RADIUS - bottom]
        yield Dots(0, places, colour=theme.INK, size=7)
        yield Text(0, places[0], names[0], align="middle", offset=(0, 11))
        yield Text(0, places[1], names[1], align="middle", offset=(0, -12))


def cutaway() -> Sketch:
    """The Earth sliced open, since a globe hides the part of an orbit that is underground."""
    reach = (-1.25 * RADIUS, 1.25 * RADIUS)
    return Sketch(_section, None, None, title="Cutaway", x_range=reach, y_range=reach, equal=True)
