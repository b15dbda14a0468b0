"""21: a ball thrown through kicks, through gusts, and through the learner's plugin."""

import copy
import math
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.course import FunctionExercise
from rocketlab.kernels.jit import Array
from rocketlab.ui import Choice, Dots, Lab, Line, Mark, Shot, Sketch, Slider, Switch
from rocketlab.ui.page import theme

THROWS = 8
STILL, KICKS, GUSTS = "Undisturbed", "Kicks", "Gusts"
STRENGTH = 0.3  # N·√s
LONGEST = 30.0  # s


def _world(air: bool) -> rl.World:
    return rl.World(atmosphere=rl.Atmosphere.standard() if air else rl.Atmosphere.vacuum())


@lru_cache(maxsize=8)
def _throws(label: str, hook: Any, air: bool, seed: int) -> dict[str, rl.Flight]:
    throw = partial(rl.fly, rl.Rock(), hook, world=_world(air), dt=0.05, until=LONGEST)
    return {f"{label} {n + 1}": throw(seed=THROWS * seed + n) for n in range(THROWS)}


def two_winds(
    sigma: float = 0.05, gusts: float = 4, kind: Any = "dryden", air: bool = True, seed: int = 0
) -> dict[str, rl.Flight]:
    return {
        STILL: rl.fly(rl.Rock(), world=_world(air), dt=0.05),
        **_throws(KICKS, rl.GBMTurbulence(sigma=sigma), air, int(seed)),
        **_throws(GUSTS, rl.Gusts(intensity=gusts, kind=kind), air, int(seed)),
    }


def _family(shot: Shot, label: str) -> list[rl.Flight]:
    return [flight for name, flight in shot.flights.items() if name.startswith(label)]


def _path(flight: rl.Flight) -> tuple[Array, Array]:
    return flight["range_m"], flight["altitude_m"]


def energy(flight: rl.Flight) -> tuple[Array, Array]:
    """Against time, as a percentage of what it was thrown with."""
    each_kg = flight["speed_m_s"] ** 2 / 2 + rl.G0 * flight["altitude_m"]
    return flight["time_s"], 100 * each_kg / each_kg[0]


def _joined(curves: Iterable[tuple[Array, Array]]) -> Array:
    """One line with breaks, each curve thinned alike so that the whole stays short."""
    pieces = []
    for x, y in curves:
        kept = np.linspace(0, len(x) - 1, 45).astype(int)
        pieces.append(np.append([x[kept], y[kept]], [[np.nan]] * 2, 1))
    return np.hstack(pieces)


def _curves(curve: Callable[[rl.Flight], tuple[Array, Array]], shot: Shot) -> Iterable[Mark]:
    for label, colour, dash in ((KICKS, theme.ORANGE, "solid"), (GUSTS, theme.BLUE, "dashed")):
        if family := _family(shot, label):
            x, y = _joined(map(curve, family))
            yield Line(x, y, label=label, colour=colour, dash=dash, width=1.4)
    yield Line(*curve(shot.flight), label=STILL, colour=theme.INK, dash="dotted")


def _balls(shot: Shot, time: float) -> Iterable[Mark]:
    ended = time >= shot.flight.last["time_s"]
    now = [flight.last if ended else flight.at(time) for flight in shot.flights.values()]
    yield Dots(
        [n["range_m"] for n in now], [n["altitude_m"] for n in now], colour=theme.INK, size=5
    )


def _paths(reach: float) -> Sketch:
    return Sketch(
        partial(_curves, _path),
        "range_m",
        "altitude_m",
        title="Paths",
        equal=True,
        at_cursor=_balls,
        x_range=(0, reach),
        y_range=(0, reach / 3),
    )


def _prices(shot: Shot) -> Iterable[Mark]:
    sigma, seed = shot.settings["sigma"], int(shot.settings["seed"])
    paths = rl.gbm_paths(100, sigma=sigma, dt=0.25, steps=44, paths=THROWS, seed=seed)
    x, y = _joined((np.linspace(0, 11, 45), path) for path in paths)
    yield Line(x, y, label="Geometric Brownian motion", colour=theme.ORANGE, width=1.4)


def spread(flights: Iterable[rl.Flight]) -> float:
    return float(np.std([flight.last["range_m"] for flight in flights], ddof=1))


def _spreads(shot: Shot, _: float) -> dict[str, str]:
    families = {label: _family(shot, label) for label in (KICKS, GUSTS)}
    return {f"{k}: spread of landings": f"{spread(v):.1f} m" for k, v in families.items() if v}


def _story(shot: Shot) -> str:
    kicked, blown = (_family(shot, label) for label in (KICKS, GUSTS))
    by_kicks, by_gusts = (
        "scatter the balls" if spread(family) >= 0.05 else "do nothing"
        for family in (kicked, blown)
    )
    where = "In air" if shot.settings["air"] else "With no air"
    told = f"{where}, the kicks {by_kicks} and the gusts {by_gusts}."
    if by_kicks == by_gusts:
        told = f"{where}, both the kicks and the gusts {by_kicks}."
    if richer := sum(energy(flight)[1][-1] > 100.5 for flight in kicked):
        told += f" Of {THROWS} kicked balls, {richer} ended with more energy than at the start."
    return told


def seed_slider() -> Slider:
    return Slider(0, 50, 1, label="Seed")


def noise_lab() -> Lab:
    against_time = partial(Sketch, x="time_s", y="share")
    return Lab(
        two_winds,
        title="Two kinds of wind",
        name="winds",
        sigma=Slider(0, 0.3, 0.01, label="Kicks, σ", unit="1/√s"),
        gusts=Slider(0, 10, 0.5, label="Gusts", unit="m/s"),
        kind=Choice({"Dryden": "dryden", "Sinusoidal": "sinusoidal"}, label="Kind of gust"),
        air=Switch("Air"),
        seed=seed_slider(),
        views=[
            _paths(150),
            [
                against_time(
                    partial(_curves, energy), title="Energy", y_label="Energy (%)", y_range=(0, 140)
                ),
                against_time(_prices, title="Prices", y_label="Price", y_range=(50, 150)),
            ],
        ],
        presets={
            "Vacuum": {"air": False},
            "Wild market": {"air": False, "sigma": 0.1},
            "Classic gusts": {"kind": "sinusoidal", "gusts": 8, "sigma": 0},
        },
        readouts=["range_m", _spreads],
        story=_story,
        view_height=300,
    )


def random_force(strength: float, dt: float, normal: float) -> float:
    return strength * normal / math.sqrt(dt)


class Buffet:
    name, version = "buffet", "1"

    def start(self, sim: rl.Simulation) -> None:
        self.dice = np.random.default_rng(sim.seed)

    def before_step(self, sim: rl.Simulation) -> None:
        sim.outside.add_force((random_force(STRENGTH, sim.dt, self.dice.normal()), 0, 0))


force_exercise = FunctionExercise(
    random_force,
    [(0.3, 0.01, 1.0), (0.3, 0.25, -0.7), (2.0, 0.1, 1.8)],
    slips={
        lambda strength, dt, normal: strength * normal * math.sqrt(dt): (
            "That is the impulse. The force is the impulse divided by the time that it acts for."
        ),
        lambda strength, dt, normal: strength * normal: (
            "That gives an impulse in proportion to Δt, so shorter ticks would calm the air."
        ),
        lambda strength, dt, normal: strength * normal / dt: (
            "That gives the same impulse in every tick, so shorter ticks would make a storm."
        ),
    },
    praise="The shorter the tick, the harder the push, and the spread stays the same.",
    hints=[
        "Impulse is force × Δt, and it must come to strength × √Δt × normal.",
        "√Δt divided by Δt is 1/√Δt.",
    ],
    working=(
        "In the plugin, `before_step` needs two lines:\n\n```python\n"
        f"force = random_force({STRENGTH}, sim.dt, self.dice.normal())\n"
        "sim.outside.add_force((force, 0, 0))\n```"
    ),
)


def _throw(*plugins: Any, mass: float = 0.145, dt: float = 0.25, seed: int = 0) -> rl.Flight:
    ball = rl.Rock(speed=25, mass=mass)
    return rl.fly(ball, *copy.deepcopy(plugins), world=_world(False), dt=dt, seed=seed, until=5)


def _is_tried(plugin: Any) -> bool:
    """One that fails is tried, so that its lab shows why; unless it fails on three dots."""
    try:
        return not math.isclose(_throw(plugin).last["range_m"], _throw().last["range_m"])
    except (rl.BadInput, rl.FlightError) as error:
        return "ellipsis" not in str(error).lower()


def plugin_lab(plugin: Any = None) -> Lab:
    is_theirs = plugin is not None and _is_tried(plugin)
    flown = plugin if is_theirs else Buffet()
    story = "Your plugin is flying." if is_theirs else "Yours does not push yet, so ours is flying."

    def buffeted(mass: float = 0.145, dt: float = 0.25, seed: int = 0) -> dict[str, rl.Flight]:
        throw = partial(_throw, mass=mass, dt=dt)
        first = THROWS * int(seed)
        return {STILL: throw()} | {
            f"{KICKS} {n + 1}": throw(flown, seed=first + n) for n in range(THROWS)
        }

    return Lab(
        buffeted,
        title="A plugin of your own",
        name="mine",
        mass=Slider(0.1, 1, 0.005),
        dt=Slider(0.05, 0.5, 0.05, label="Tick"),
        seed=seed_slider(),
        views=[_paths(85)],
        presets={"Short ticks": {"dt": 0.05}, "Heavy ball": {"mass": 1}},
        readouts=["range_m", _spreads],
        story=lambda _: story,
        view_height=280,
    )
