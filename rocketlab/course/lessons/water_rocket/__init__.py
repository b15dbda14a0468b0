"""05: how much water?"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.water_rocket.views import BAR, bottle
from rocketlab.flight.channels import spoken
from rocketlab.flight.crafts.flat import WaterRocketDynamics
from rocketlab.flight.plain_python import like_state
from rocketlab.kernels import water_rocket as kernel
from rocketlab.kernels.integrators import rk4_step
from rocketlab.kernels.jit import Array, uncompiled
from rocketlab.models.simple import disc_area
from rocketlab.ui import Chart, Dots, Lab, Line, Mark, Shot, Sketch, Slider, Switch, Text
from rocketlab.ui.page import theme

prediction = Prediction(
    "A two-litre bottle, one third full of water and pumped to 5 bar, flies 55 m high. You put in "
    "twice as much water, and pump to the same pressure. How high does it go now?",
    Guess(
        "About twice as high",
        "That would be a fair hope if water were fuel, but it brings no energy with it. Press "
        "“Two-thirds full” below, and look at how much room is left for air.",
    ),
    Guess(
        "A little higher",
        "That is what the rocket equation suggests, as long as the exhaust keeps its speed. Here "
        "it does not. Press “Two-thirds full” below, then ▶, and watch the pressure.",
    ),
    Guess(
        "Lower",
        "It manages only 31 m. So would less water be better, and none best of all? Try it below.",
        is_right=True,
    ),
)

FILLS = np.arange(0.0, 91.0, 5.0)
EGG_PRESSURE_BAR, EGG_DRY_MASS_G, EGG_HEIGHT, EGG_LOAD = 4.0, 160.0, 40.0, 7.0
PUSH_STEPS = 30  # few, because a learner's thrust runs as plain Python
FILL_LIMITS, NOZZLE_LIMITS = (0, 90), (4, 28)


def launch(
    fill_percent: float = 33,
    pressure_bar: float = 5,
    nozzle_mm: float = 22,
    dry_mass_g: float = 100,
    air_pulse: bool = True,
) -> rl.Flight:
    rocket = rl.WaterRocket(
        fill=fill_percent / 100,
        pressure=pressure_bar * BAR,
        nozzle_diameter=nozzle_mm / 1000,
        dry_mass=dry_mass_g / 1000,
        air_pulse=air_pulse,
    )
    # As many steps to empty the bottle through any nozzle. The player gives each step equal
    # time, so this is also what shows the push in slow motion.
    return rl.fly(rocket, dt=min(2e-4 * (22 / nozzle_mm) ** 2, 0.01))


@lru_cache(maxsize=32)
def heights(**settings: Any) -> Array:
    """The apogee at each of FILLS."""
    return np.array([launch(fill, **settings).summary["apogee_m"] for fill in FILLS.tolist()])


def _by_fill(shot: Shot) -> Iterator[Mark]:
    others = dict(shot.settings)
    fill = others.pop("fill_percent")
    yield Line(FILLS, heights(**others))
    yield Dots(fill, shot.flight.summary["apogee_m"], size=10, label="Your rocket")


def _push(name: str, title: str, y_range: tuple[float, float]) -> Sketch:
    """A channel up to burnout, which would be a sliver on a chart of the whole flight."""

    def line(flight: rl.Flight) -> tuple[Array, Array]:
        rows = np.searchsorted(flight["time_s"], flight.summary["burnout_time_s"] or math.inf) + 1
        return flight["time_s"][:rows], flight[name][:rows]

    def draw(shot: Shot) -> Iterator[Mark]:
        for ghost in shot.ghosts[:1]:
            yield Line(*line(ghost), colour=theme.GHOST, width=1.2, label="Earlier", framed=False)
        yield Line(*line(shot.flight), colour=theme.THRUST)
        if dry := shot.flight.event("water gone"):
            yield Dots(dry.time_s, dry[name], colour=theme.INK, shape="diamond", label="Water gone")

    def cursor(shot: Shot, time: float) -> Iterator[Mark]:
        shown = time if time <= line(shot.flight)[0][-1] else math.nan
        yield Dots(shown, shot.flight.at(time)[name], colour=theme.THRUST, size=10)

    return Sketch(
        draw, "time_s", name, title=title, x_range=(0, 0.3), y_range=y_range, at_cursor=cursor
    )


def _story(shot: Shot) -> str:
    flight = shot.flight
    if flight.outcome == "did not lift off":
        return flight.story
    peak = f"Peaked at {spoken(flight.summary['apogee_m'], 'm')}."
    if not flight.craft.fill:
        return f"{peak} It had nothing to throw but air."
    if dry := flight.event("water gone"):
        left = dry["bottle_pressure_pa"] / BAR
        return f"{peak} The water was gone in {spoken(dry.time_s, 's')}, with {left:.1f} bar left."
    return f"{peak} The pressure ran out with {spoken(flight.last['water_kg'], 'kg')} still aboard."


def _height_chart(top: float, **options: Any) -> Chart:
    return Chart(
        "time_s", "altitude_m", title="Height", x_range=(0, 8), y_range=(0, top), **options
    )


def lab() -> Lab:
    by_fill = Sketch(
        _by_fill,
        "fill_percent",
        "apogee_m",
        title="Every fill",
        x_range=(0, 90),
        y_range=(0, 70),
        y_label="Greatest height",
    )
    return Lab(
        launch,
        title="A bottle rocket",
        fill_percent=Slider(*FILL_LIMITS, 1, label="Water"),
        pressure_bar=Slider(1, 7, 0.1),
        nozzle_mm=Slider(*NOZZLE_LIMITS, 0.5),
        dry_mass_g=Slider(30, 300, 5, label="Empty mass", unit="g"),
        air_pulse=Switch("Count the air pulse"),
        views=[bottle(), [_height_chart(70), _push("thrust_n", "Thrust", (0, 450)), by_fill]],
        shares=[1, 2.1],
        presets={
            "Two-thirds full": {"fill_percent": 67},
            "Nearly full": {"fill_percent": 80},
            "Air only": {"fill_percent": 0},
            "Narrow nozzle": {"nozzle_mm": 9},
        },
        readouts=["apogee_m", "altitude_m", "speed_m_s", "water_kg", "thrust_n"],
        story=_story,
        cursor=0,
        view_height=360,
    )


def push_with(thrust: Callable[..., Any], rocket: rl.WaterRocket, until: float) -> rl.Flight:
    """Straight up, with the learner's thrust in place of the water jet's."""
    rk4 = uncompiled(rk4_step)
    craft, area = rl.Simulation(rocket).craft, disc_area(rocket.nozzle_diameter)
    assert isinstance(craft, WaterRocketDynamics)

    def step(rates: Callable[..., Array], t: float, state: Array, dt: float) -> Array:
        def swapped(t: float, state: Array, _: None) -> Array:
            gauge, mass = craft.pressure_and_mass(state)
            theirs = like_state([thrust(gauge, rocket.nozzle_diameter)], 1, "thrust")[0]
            extra = theirs - kernel.water_jet(gauge, area)[0]
            slopes = rates(t, state)
            slopes[kernel.VZ] += extra / mass
            return slopes

        new = state.copy()
        rk4(swapped, t, state, dt, None, new, state.copy())
        return new

    return rl.fly(rocket, method=step, dt=until / PUSH_STEPS, until=until)


def thrust_lab(thrust: Callable[..., Any] | None = None) -> Lab:
    """The water's push alone, from the learner's thrust once there is one."""
    is_theirs = thrust is not None and thrust_exercise.is_tried(thrust)

    def fly(fill_percent: float = 33, pressure_bar: float = 5) -> dict[str, rl.Flight]:
        rocket = rl.WaterRocket(
            fill=fill_percent / 100, pressure=pressure_bar * BAR, air_pulse=False
        )
        until = rl.fly(rocket, dt=0.002, until=1).summary["burnout_time_s"]
        ours = {"Our thrust": rl.fly(rocket, dt=until / PUSH_STEPS, until=until)}
        if thrust and is_theirs:
            return {"Your thrust": push_with(thrust, rocket, until)} | ours
        return ours

    def story(shot: Shot) -> str:
        return " ".join(
            f"{label} drives it into the ground."
            if flight.event("landing")
            else f"{label} brings it to {spoken(flight.last['speed_m_s'], 'm/s')}."
            for label, flight in shot.flights.items()
        )

    speed = Chart("time_s", "speed_m_s", x_range=(0, 0.15), y_range=(0, 65))
    return Lab(
        fly,
        title="Until the water is gone",
        name="push",
        fill_percent=Slider(5, 50, 1, label="Water"),
        pressure_bar=Slider(2, 7, 0.1),
        views=[bottle(), speed],
        shares=[1, 2.1],
        presets={"A splash": {"fill_percent": 10}, "Half full": {"fill_percent": 50}},
        readouts=["time_s", "altitude_m", "speed_m_s", "water_kg"],
        story=story,
        cursor=0.03,
        view_height=280,
    )


def carry_egg(fill_percent: float = 33, nozzle_mm: float = 22) -> rl.Flight:
    return launch(fill_percent, EGG_PRESSURE_BAR, nozzle_mm, EGG_DRY_MASS_G)


def _judge(flight: rl.Flight) -> str | None:
    load, height = flight.peak("thrust_to_weight"), flight.summary["apogee_m"]
    if flight.outcome == "did not lift off":
        return flight.story
    if load > EGG_LOAD:
        return f"Scrambled: the thrust reached {load:.1f} times the rocket's weight."
    if height < EGG_HEIGHT:
        return f"The egg is whole, but it rose only {spoken(height, 'm')}."
    return None


def _goal(shot: Shot) -> Iterator[Mark]:
    yield Line([0, 100], EGG_HEIGHT, colour=theme.RED, dash="dashed", width=1.5, framed=False)
    yield Text(0, EGG_HEIGHT, "goal", offset=(5, 9), framed=False)


def _load(shot: Shot, time: float) -> dict[str, str]:
    return {"Greatest thrust ÷ weight": f"{shot.flight.peak('thrust_to_weight'):.1f}"}


def egg_lab() -> Lab:
    return Lab(
        carry_egg,
        title="Carry an egg",
        name="egg",
        fill_percent=Slider(*FILL_LIMITS, 1, label="Water"),
        nozzle_mm=Slider(*NOZZLE_LIMITS, 0.5),
        views=[bottle(), _height_chart(55, extras=_goal)],
        shares=[1, 2.1],
        presets={"Hose connector": {"nozzle_mm": 9}, "Pinhole": {"nozzle_mm": 4}},
        readouts=["apogee_m", _load, "burnout_time_s"],
        story=lambda shot: _judge(shot.flight) or "High enough, and not a crack in it!",
        cursor=0,
        view_height=280,
    )


_GROWTH = 2 / 1.5

pressure_exercise = NumberExercise(
    6 / _GROWTH**1.4 - 1,
    "bar",
    slips={
        6 / _GROWTH**1.4: "That is the whole pressure. A gauge reads 1 bar less.",
        5 / _GROWTH**1.4: "The law needs the whole pressure, which starts at 6 bar. Add the "
        "atmosphere first, and take it off again at the end.",
        6 / _GROWTH - 1: "That would be right if the air stayed warm. It cools: use the power γ.",
        6 * _GROWTH**1.4
        - 1: "The air has more room, so its pressure must fall. Turn the ratio over.",
    },
    praise="More than half of the pressure is still there, which is why the air pulse matters.",
    hints=[
        "The air starts with 1.5 litres and ends with all 2.",
        "Put the whole pressure, gauge plus atmosphere, into $p = p_0 (V_0/V)^{1.4}$.",
    ],
    working="The whole pressure falls from 6 bar to $6 \\times (1.5/2)^{1.4} = 4.01$ bar, so the "
    "gauge reads 3.01 bar.",
)


def thrust(overpressure: float, nozzle_diameter: float) -> float:
    area = math.pi * nozzle_diameter**2 / 4
    exhaust_velocity = math.sqrt(2 * overpressure / 1000)
    return 1000 * area * exhaust_velocity**2


thrust_exercise = FunctionExercise(
    thrust,
    [(5e5, 0.022), (1.2e5, 0.009), (3e4, 0.015)],
    slips={
        lambda p, d: thrust(p, d) / 2: (
            "That is pressure × area: the force on a cork. Once water is flowing, the thrust is "
            "twice that. Is the 2 in your exhaust velocity?"
        ),
        lambda p, d: thrust(p, 2 * d): (
            "Four times too strong. You were given the diameter, and π·r² needs the radius."
        ),
        lambda p, d: thrust(p, d) / math.sqrt(p / 500): (
            "That is the mass thrown each second. Multiply by the speed at which it is thrown."
        ),
        lambda p, d: -thrust(p, d): "The water goes down, but the push on the rocket is upward.",
    },
    praise="That is the whole engine. Run the next cell to launch with it.",
    hints=[
        "Take three steps: the nozzle's area, the water's speed, and the mass leaving each second.",
        "Thrust is the mass leaving each second, times its speed.",
    ],
    working="The water's density cancels, so `2 * overpressure * area` is just as good.",
)

mission = Mission(
    carry_egg,
    _judge,
    solution={"fill_percent": 25, "nozzle_mm": 5.5},
    slips=[
        {"fill_percent": 33, "nozzle_mm": 22},
        {"fill_percent": 33, "nozzle_mm": 4},
        {"fill_percent": 90, "nozzle_mm": 4},
    ],
    limits={"fill_percent": FILL_LIMITS, "nozzle_mm": NOZZLE_LIMITS},
    praise="The same energy, let out slowly. Getting the egg down again is another problem.",
    hints=[
        "Thrust goes as the nozzle's area: half the diameter gives a quarter of the push.",
        "Try between 5 and 6 mm. A slow rocket carries its water a long way up, so take less.",
    ],
    working="`fill_percent=25, nozzle_mm=5.5` does it. Narrower still, and too much of the push "
    "goes on holding the rocket up.",
)

LABS = (lab, thrust_lab, egg_lab)
