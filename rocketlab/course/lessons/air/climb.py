"""The second half of lesson 04: a rocket climbs out of the air, through max-Q."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.course import Mission
from rocketlab.flight.channels import spoken
from rocketlab.kernels.jit import Array
from rocketlab.ui import Chart, Choice, Dots, Lab, Line, Mark, Shot, Sketch, Slider, Text
from rocketlab.ui.page import theme

ATMOSPHERES = {"Standard": "standard", "Exponential": "exponential", "Two-layer": "two-layer"}
HEIGHTS = np.linspace(0, 60e3, 121)
EXHAUST_VELOCITY = 2000.0
Q_LIMIT, SPEED_WANTED = 35e3, 2600.0
BURN_RATES, FUELS = (8, 20), (500, 1500)


def burn(burn_rate: float = 10, fuel: float = 1000, atmosphere: str = "standard") -> rl.Flight:
    """Straight up, as far as burnout: the fall back would have a greater max-Q of its own."""
    rocket = rl.SimpleRocket(fuel=fuel, burn_rate=burn_rate, exhaust_velocity=EXHAUST_VELOCITY)
    return rl.fly(rocket, world=rl.World(atmosphere=atmosphere), dt=0.25, until=fuel / burn_rate)


def climb(
    burn_rate: float = 10, fuel: float = 1000, atmosphere: str = "standard"
) -> dict[str, rl.Flight]:
    """Through the chosen atmosphere, with the standard one beside a classic."""
    names = dict.fromkeys([atmosphere, "standard"])
    return {name.capitalize(): burn(burn_rate, fuel, name) for name in names}


def at_max_q(flight: rl.Flight) -> dict[str, float]:
    return flight.at(flight.time_of_peak("dynamic_pressure_pa"))


@cache
def densities(atmosphere: str) -> Array:
    air = rl.Atmosphere.named(atmosphere)
    return np.array([air.at(height).density for height in HEIGHTS])


def _profiles(relative: bool) -> Sketch:
    """All three atmospheres, with a dot for the air that the rocket is in."""
    scale = densities("standard") / 100 if relative else np.ones_like(HEIGHTS)

    def lines(shot: Shot) -> Iterator[Mark]:
        labels = dict.fromkeys([*shot.flights, *ATMOSPHERES])  # so that colours match the flights'
        for label, (colour, dash) in zip(labels, theme.SERIES, strict=False):
            name = ATMOSPHERES[label]
            yield Line(densities(name) / scale, HEIGHTS, label=label, colour=colour, dash=dash)

    def rocket(shot: Shot, time: float) -> Iterator[Mark]:
        height = shot.flight.at(time)["altitude_m"]
        profile = densities(shot.settings["atmosphere"]) / scale
        place = np.interp(height, HEIGHTS, profile, right=np.nan)
        yield Dots(place, height, colour=theme.INK, size=10)

    return Sketch(
        lines,
        "share_of_standard_density_percent" if relative else "density_kg_m3",
        "altitude_m",
        title="Compared" if relative else "Density",
        x_range=(60, 115) if relative else None,
        y_range=(0, HEIGHTS[-1]),
        log="" if relative else "x",
        at_cursor=rocket,
    )


def _max_q(shot: Shot) -> Iterator[Mark]:
    peak = at_max_q(shot.flight)
    place = peak["time_s"], peak["dynamic_pressure_pa"]
    yield Dots(*place, colour=theme.INK, size=7, shape="diamond")
    yield Text(*place, "max-Q", align="middle", offset=(0, 13))


def _story(shot: Shot) -> str:
    peak = at_max_q(shot.flight)
    return (
        f"Max-Q is {spoken(peak['dynamic_pressure_pa'], 'Pa')}, "
        f"{peak['altitude_m'] / 1000:.0f} km up, at {peak['speed_m_s']:,.0f} m/s. "
        f"The rocket goes on to {spoken(shot.flight.last['speed_m_s'], 'm/s')} by burnout."
    )


def _engine_knobs() -> dict[str, Any]:
    return {"burn_rate": Slider(*BURN_RATES, 0.25), "fuel": Slider(*FUELS, 25)}


def climb_lab() -> Lab:
    stress = Chart(
        "time_s", "dynamic_pressure_pa", x_range=(0, 130), y_range=(0, 80e3), extras=_max_q
    )
    speed = Chart("time_s", "speed_m_s", x_range=(0, 130), y_range=(0, 3000))
    return Lab(
        climb,
        title="Climb out of the air",
        name="climb",
        **_engine_knobs(),
        atmosphere=Choice(ATMOSPHERES),
        views=[stress, [speed, _profiles(relative=False), _profiles(relative=True)]],
        presets={
            "Gently": {"burn_rate": 8},
            "In a hurry": {"burn_rate": 13},
            "Exponential air": {"atmosphere": "exponential"},
            "Two-layer air": {"atmosphere": "two-layer"},
        },
        readouts=["time_s", "altitude_m", "speed_m_s", "density_kg_m3", "dynamic_pressure_pa"],
        story=_story,
        cursor=30,
    )


def _judge(flight: rl.Flight) -> str | None:
    max_q, speed = flight.summary["max_q_pa"], flight.last["speed_m_s"]
    if max_q > Q_LIMIT:
        return f"The nose caves in: max-Q is {spoken(max_q, 'Pa')}."
    if speed < SPEED_WANTED:
        return f"It holds together, but burns out at only {spoken(speed, 'm/s')}."
    return None


def _rule(level: float, words: str) -> Iterator[Mark]:
    yield Line([0, 1000], level, colour=theme.RED, dash="dashed", width=1.5, framed=False)
    yield Text(0, level, words, offset=(5, 9), framed=False)


def nose_lab() -> Lab:
    def chart(name: str, top: float, level: float, words: str) -> Chart:
        return Chart(
            "time_s", name, x_range=(0, 170), y_range=(0, top), extras=lambda _: _rule(level, words)
        )

    return Lab(
        burn,
        title="Mind the nose",
        name="nose",
        **_engine_knobs(),
        views=[
            chart("dynamic_pressure_pa", 80e3, Q_LIMIT, "limit"),
            chart("speed_m_s", 3300, SPEED_WANTED, "wanted"),
        ],
        presets={"Gently": {"burn_rate": 8}, "In a hurry": {"burn_rate": 13}},
        readouts=["max_q_pa", "max_speed_m_s", "flight_time_s"],
        story=lambda shot: _judge(shot.flight) or "Fast enough, and in one piece!",
        view_height=280,
    )


mission = Mission(
    burn,
    _judge,
    solution={"burn_rate": 10, "fuel": 1400},
    slips=[{"burn_rate": 13, "fuel": 1000}, {"burn_rate": 8, "fuel": 1000}],
    limits={"burn_rate": BURN_RATES, "fuel": FUELS},
    praise="Slowly through the thick air, and fast above it: every launcher strikes this bargain.",
    hints=[
        "Max-Q is settled in the first 11 km. Most of the speed is gained far above that.",
        "What makes a rocket sluggish at first, and also lets it burn for longer?",
    ],
    working="`burn_rate=10, fuel=1400` does it. The extra fuel holds the rocket back low down, "
    "and is burnt where there is hardly any air.",
)
