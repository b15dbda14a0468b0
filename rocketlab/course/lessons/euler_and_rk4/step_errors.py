"""Lesson 03's test flight: a burn with an exact answer, and how far each method misses it."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np

import rocketlab as rl
from rocketlab.ui import Choice, Dots, Lab, Line, Mark, Shot, Sketch, Slider
from rocketlab.ui.page import theme

ROCKET = rl.SimpleRocket(rail=0)  # upright, so a rail would only cut a step in two
BURN_TIME = ROCKET.fuel / ROCKET.burn_rate
STEPS = (0.1, 0.2, 0.5, 1, 2, 5, 10)


class Style(NamedTuple):
    colour: str
    dash: str
    shape: str


METHODS = {"Euler": "euler", "Symplectic": "symplectic", "RK4": "rk4"}
STYLES = {
    "Euler": Style(theme.BLUE, "solid", "circle"),
    "Symplectic": Style(theme.ORANGE, "dashed", "square"),
    "RK4": Style(theme.GREEN, "dash_dotted", "diamond"),
    "Your step": Style(theme.PURPLE, "dotted", "cross"),
}


def method_knob() -> Choice:
    return Choice(METHODS | {"All three": "all"})


def chosen(method: str) -> dict[str, str]:
    return {label: name for label, name in METHODS.items() if method in (name, "all")}


def exact_height(time: Any) -> Any:
    """The rocket equation, less g·t, integrated once more."""
    full = ROCKET.payload + ROCKET.fuel
    mass = full - ROCKET.burn_rate * time
    by_thrust = ROCKET.exhaust_velocity * (time - mass / ROCKET.burn_rate * np.log(full / mass))
    return by_thrust - rl.G0 * time**2 / 2


def climb(method: Any = "euler", dt: float = 1) -> rl.Flight:
    return rl.fly(ROCKET, method=method, dt=dt, until=BURN_TIME)


def miss(flight: rl.Flight) -> float:
    """How far above the true height it is at burnout."""
    return float(flight.last["altitude_m"] - exact_height(BURN_TIME))


def slopes_used(method: Any, dt: float) -> int:
    """A learner's step is meant to be RK4, and is charged as such."""
    return math.ceil(BURN_TIME / dt - 1e-9) * (4 if method == "rk4" or callable(method) else 1)


def distance(metres: float) -> str:
    """Three figures, in a unit that suits anything from a hair to a mountain."""
    units = (("km", 1e3), ("m", 1.0), ("mm", 1e-3), ("µm", 1e-6))
    unit, size = next((pair for pair in units if abs(metres) >= 0.9995 * pair[1]), units[-1])
    return f"{abs(metres) / size:.3g} {unit}"


def whole_steps(flight: rl.Flight) -> Any:
    """The rows that end a step. The row of the apogee lies inside one."""
    steps = flight["time_s"] / flight.dt
    return np.append(np.isclose(steps, steps.round())[:-1], True)


def stepped(flights: Mapping[str, rl.Flight], x: str, y: str) -> Iterator[Mark]:
    """Each flight in its method's style, with a dot at each step if there is room."""
    for label, flight in flights.items():
        (colour, dash, shape), rows = STYLES[label], whole_steps(flight)
        xs, ys = flight[x][rows], flight[y][rows]
        yield Line(xs, ys, colour=colour, dash=dash, width=2, label=label)
        if len(xs) <= 30:
            yield Dots(xs, ys, colour=colour, shape=shape, size=6)


def cursors(shot: Shot, time: float, x: str, y: str) -> Iterator[Mark]:
    moments = [flight.at(time) for flight in shot.flights.values()]
    yield Dots([now[x] for now in moments], [now[y] for now in moments], colour=theme.INK)


def truth(x: Any, y: Any) -> Line:
    return Line(x, y, colour=theme.GREY, width=7, opacity=0.45, label="Exact")


def true_climb() -> Line:
    times = np.linspace(0, BURN_TIME, 51)
    return truth(times, exact_height(times))


@cache
def misses(method: str) -> tuple[float, ...]:
    return tuple(abs(miss(climb(method, dt))) for dt in STEPS)


def readouts(shot: Shot, time: float) -> dict[str, str]:
    return {
        f"{label} is {'high' if miss(flight) > 0 else 'low'} by": distance(miss(flight))
        for label, flight in shot.flights.items()
    }


def _errors(shot: Shot) -> Iterator[Mark]:
    """Unframed, since a log axis gives a point at exactly 10 a whole decade of room."""
    for label, flight in shot.flights.items():
        colour, dash, shape = STYLES[label]
        yield Line(
            STEPS, misses(flight.method), colour=colour, dash=dash, label=label, framed=False
        )
        yield Dots(flight.dt, abs(miss(flight)), colour=colour, shape=shape, size=10, framed=False)


def _halving(shot: Shot) -> str:
    gains = (
        f"{label}'s by {abs(miss(flight) / miss(climb(flight.method, flight.dt / 2))):.1f}"
        for label, flight in shot.flights.items()
    )
    return f"Halving this step would divide the error: {', '.join(gains)}."


def error_lab() -> Lab:
    def fly(dt: float = 5, method: str = "all") -> dict[str, rl.Flight]:
        return {label: climb(name, dt) for label, name in chosen(method).items()}

    heights = Sketch(
        lambda shot: [true_climb(), *stepped(shot.flights, "time_s", "altitude_m")],
        "time_s",
        "altitude_m",
        title="Burn",
        x_range=(0, 52),
        y_range=(0, 22_000),
        at_cursor=lambda shot, time: cursors(shot, time, "time_s", "altitude_m"),
    )
    errors = Sketch(
        _errors,
        "step_s",
        "error_m",
        title="Error",
        y_label="Error at burnout",
        log="xy",
        x_range=(0.1, 9.9),
        y_range=(1e-7, 9e4),
    )
    return Lab(
        fly,
        title="Shrink the step",
        name="errors",
        dt=Slider(0.1, 10, 0.05, label="Step", log=True),
        method=method_knob(),
        views=[heights, errors],
        presets={"10 s": {"dt": 10}, "1 s": {"dt": 1}, "0.1 s": {"dt": 0.1}},
        readouts=[readouts],
        story=_halving,
        ticks=True,
        knob_width=170,
    )
