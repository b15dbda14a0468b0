"""08: why do simulated orbits drift?"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.drifting_orbits.views import (
    by_lap,
    error_percent,
    swept,
    triangles,
    worst_errors,
)
from rocketlab.course.lessons.orbits.views import loaded
from rocketlab.flight.channels import spoken
from rocketlab.flight.crafts.orbital import in_km
from rocketlab.flight.plain_python import Stepper
from rocketlab.kernels import kepler, satellite
from rocketlab.kernels.jit import Array
from rocketlab.ui import Choice, Dots, Globe, Lab, Line, Mark, Shape, Shot, Sketch, Slider
from rocketlab.ui.page import theme

prediction = Prediction(
    "A satellite is on a perfect circle, 200 km up, with no air. We simulate one lap by Euler's "
    "method, in 5,301 steps of one second each. No simulation is perfect, so where does it end up?",
    Guess(
        "Less than 1 km higher or lower",
        "So many steps ought to be plenty, and each is wrong by only a few metres. But they are "
        "all wrong the same way. Press “One-second ticks” below.",
    ),
    Guess(
        "About 100 km lower",
        "Real satellites do sink, but that is the air's doing, and there is none here. A straight "
        "step along a circle lands outside it. Press “One-second ticks” below.",
    ),
    Guess(
        "About 100 km higher",
        "Press “One-second ticks” below to see it. It has no engine, so where did the energy "
        "come from?",
        is_right=True,
    ),
)

MU, RADIUS = rl.EARTH.mu, rl.EARTH.radius
METHODS = {"Euler": "euler", "Symplectic Euler": "symplectic", "RK4": "rk4"}
NAMES = {method: name for name, method in METHODS.items()}
MOST_STEPS = 60_000  # keeps a slider lively
NAVIGATION, WEEK, BUDGET, BAND = 20_200e3, 7 * 86_400.0, 800, 300e3

Rates = Callable[[float, Array], Array]


def starting(altitude: float, eccentricity: float = 0.0, pitch_deg: float = 0.0) -> rl.Orbit:
    r = RADIUS + altitude
    return loaded(altitude, kepler.speed_at(r, r / (1 - eccentricity), MU), pitch_deg)


@lru_cache(maxsize=8)
def _true_lap(altitude: float, eccentricity: float) -> rl.Flight:
    return rl.fly(starting(altitude, eccentricity), dt=20)


def circle(
    method: str = "rk4",
    dt: float = 20,
    laps: float = 10,
    altitude_km: float = 2000,
    eccentricity: float = 0,
) -> dict[str, rl.Flight]:
    orbit = starting(altitude_km * 1000, eccentricity)
    steps = min(round(laps * orbit.period / dt), MOST_STEPS)
    return {
        NAMES[method]: rl.fly(orbit, method=method, dt=dt, until=steps * dt),
        "true orbit": _true_lap(altitude_km * 1000, eccentricity),
    }


def _story(shot: Shot) -> str:
    flight, orbit = shot.flight, shot.flight.craft
    laps = flight.last["time_s"] / orbit.period
    if flight.event("impact"):
        return f"Hit the ground after {laps:.1f} laps' time, brought down by arithmetic alone."
    low, high = flight["altitude_m"].min(), flight.peak("altitude_m")
    truth = f"to {in_km(orbit.periapsis)}"
    if orbit.eccentricity > 1e-6:
        truth = f"between {in_km(orbit.periapsis)} and {in_km(orbit.apoapsis)}"
    flown = (
        f"between {in_km(low)} and {in_km(high)}" if high - low > 500 else f"a steady {in_km(high)}"
    )
    story = f"Flew {flown} up. The true orbit keeps {truth}."
    if round(shot.settings["laps"] * orbit.period / flight.dt) > MOST_STEPS:
        return f"{story} Stopped after {laps:.1f} laps' time, at {MOST_STEPS:,} steps."
    return story


def lab() -> Lab:
    def errors_in(name: str, title: str) -> Sketch:
        return by_lap(lambda f: error_percent(f, name), "error_percent", title, (-0.01, 0.01))

    return Lab(
        circle,
        title="Round and round",
        method=Choice(METHODS),
        dt=Slider(1, 600, 1, label="Step"),
        laps=Slider(1, 50, 1),
        altitude_km=Slider(200, 5000, 100, label="Starting altitude"),
        eccentricity=Slider(0, 0.6, 0.05),
        views=[
            Globe(title="Path", camera="side", orbit=False, points=900, ghosts=False),
            [
                errors_in("energy_j_kg", "Energy"),
                by_lap(lambda f: f["altitude_m"], "altitude_m", "Altitude", (0, 300e3)),
                errors_in("angular_momentum_m2_s", "Angular momentum"),
            ],
        ],
        presets={
            "One-second ticks": {"method": "euler", "dt": 1, "laps": 1, "altitude_km": 200},
            "Euler": {"method": "euler"},
            "Two lines swapped": {"method": "symplectic"},
            "Hurried RK4": {"dt": 500, "laps": 40},
            "Rosette": {"method": "symplectic", "dt": 400, "laps": 25, "eccentricity": 0.5},
        },
        readouts=["altitude_m", worst_errors],
        story=_story,
    )


def stride(step_minutes: float = 40) -> dict[str, rl.Flight]:
    dt = 60 * step_minutes
    return {
        NAMES[method]: rl.fly(starting(NAVIGATION), method=method, dt=dt, until=10 * dt)
        for method in ("euler", "symplectic")
    }


def _areas(shot: Shot) -> str:
    plain, swapped = (areas[-1] / areas[0] for areas in map(swept, shot.flights.values()))
    return f"Last triangle ÷ first: {plain:.3f} for Euler, and {swapped:.3f} for symplectic Euler."


def steps_lab() -> Lab:
    return Lab(
        stride,
        title="Ten long steps",
        name="steps",
        step_minutes=Slider(10, 45, 1, label="Step", unit="min"),
        views=[triangles("Euler"), triangles("Symplectic Euler")],
        presets={"Shorter steps": {"step_minutes": 20}},
        readouts=[],
        story=_areas,
        ticks=True,
        knob_width=150,
    )


def for_a_week(
    method: str | Stepper = "euler", step_minutes: float = 20, pitch_deg: float = 0
) -> rl.Flight:
    dt = 60 * step_minutes
    steps = math.ceil(WEEK / dt - 1e-9)
    return rl.fly(starting(NAVIGATION, 0, pitch_deg), method=method, dt=dt, until=steps * dt)


def cost(flight: rl.Flight) -> int:
    """How many times a week's flight asks for gravity."""
    return math.ceil(WEEK / flight.dt - 1e-9) * (4 if flight.method == "rk4" else 1)


def strayed(flight: rl.Flight) -> float:
    """The worst miss in altitude at the end of a step. Rows for apsides fall inside steps."""
    steps = flight["time_s"] / flight.dt
    whole = abs(steps - steps.round()) < 1e-6
    return float(abs(flight["altitude_m"][whole] - NAVIGATION).max())


def _judge(flight: rl.Flight) -> str | None:
    if cost(flight) > BUDGET:
        return f"Over budget: that asks for gravity {cost(flight):,} times, and you have {BUDGET}."
    if flight.event("impact"):
        return f"It hits the ground on day {flight.last['time_s'] // 86_400 + 1:.0f}."
    if strayed(flight) > BAND:
        drift = error_percent(flight, "angular_momentum_m2_s")[-1]
        verb = "wobbles" if abs(drift) < 0.01 else "spirals out" if drift > 0 else "spirals in"
        return f"It {verb}, straying {spoken(strayed(flight), 'm')} from the true altitude."
    return None


def budget_lab(step: Stepper | None = None) -> Lab:
    """The mission's lab. Once the learner has a symplectic step, it replaces ours."""
    theirs = step if step and step_exercise.is_tried(step) else None

    def fly(
        method: str = "symplectic" if theirs else "euler",
        step_minutes: float = 20,
        pitch_deg: float = 0,
    ) -> rl.Flight:
        chosen = theirs if theirs and method == "symplectic" else method
        return for_a_week(chosen, step_minutes, pitch_deg)

    def draw(shot: Shot) -> Iterator[Mark]:
        edges = NAVIGATION + BAND * np.array([-1, -1, 1, 1])
        yield Shape([0, 7, 7, 0], edges, colour=theme.GREEN, opacity=0.3, label="Allowed")
        name = "Your step" if callable(shot.flight.method) else NAMES[shot.flight.method]
        yield Line(shot.flight["time_s"] / 86_400, shot.flight["altitude_m"], label=name, width=2)

    def cursor(shot: Shot, time: float) -> Iterator[Mark]:
        yield Dots(time / 86_400, shot.flight.at(time)["altitude_m"], size=10)

    def score(shot: Shot, time: float) -> dict[str, str]:
        return {
            "Gravity asked for": f"{cost(shot.flight):,} times",
            "Strayed by": in_km(strayed(shot.flight)),
        }

    altitude = Sketch(
        draw,
        "days",
        "altitude_m",
        title="Altitude",
        x_range=(0, 7.1),
        y_range=(17e6, 24e6),
        at_cursor=cursor,
    )
    return Lab(
        fly,
        title="A week on a budget",
        name="budget",
        method=Choice(METHODS),
        step_minutes=Slider(10, 55, 1, label="Step", unit="min"),
        pitch_deg=Slider(-10, 10, 0.1, label="Starting angle"),
        views=[altitude],
        presets={
            "Lavish RK4": {"method": "rk4"},
            "Thrifty RK4": {"method": "rk4", "step_minutes": 51},
        },
        readouts=[score],
        story=lambda shot: _judge(shot.flight) or "A week on station, and within budget!",
        view_height=280,
    )


_SPEED = math.sqrt(MU / (RADIUS + 200e3))
_LAPS_A_DAY = 86_400 / (math.tau * (RADIUS + 200e3) / _SPEED)
_STEP_MS = 1e6 / (4 * math.pi * _SPEED * _LAPS_A_DAY)

patience_exercise = NumberExercise(
    _STEP_MS,
    "ms",
    tolerance=0.02,
    slips={
        _STEP_MS * _LAPS_A_DAY: "That gains 1 km in every lap. How many laps are there in a day?",
        _STEP_MS * 2: "The climb in a lap is 4π·v·Δt. You seem to have used 2π.",
    },
    praise="That is some 138 million steps a day, to draw a circle badly.",
    hints=[
        "A day is 86,400 s. Share the 1,000 m between its laps.",
        "Set $4\\pi v\\,\\Delta t$ equal to one lap's share, and solve for $\\Delta t$.",
    ],
    working="A day holds 16.3 laps, so each may gain 61.4 m. Then "
    "$\\Delta t = 61.4 / (4\\pi \\times 7788) = 0.000627$ s, or 0.627 ms.",
)


def symplectic_step(rates: Rates, t: float, state: Array, dt: float) -> list[float]:
    velocity = state[3:] + dt * rates(t, state)[3:]
    position = state[:3] + dt * velocity
    return [*position, *velocity]


def _move_first(rates: Rates, t: float, state: Array, dt: float) -> list[float]:
    moved = np.array([*(state[:3] + dt * state[3:]), *state[3:]])
    return [*moved[:3], *(state[3:] + dt * rates(t, moved)[3:])]


def _halves_swapped(rates: Rates, t: float, state: Array, dt: float) -> Array:
    return np.roll(symplectic_step(rates, t, state, dt), 3)


def rates(t: float, state: Array) -> Array:
    """As a flight hands it to a step function."""
    planet = satellite.Model(MU, RADIUS)
    return np.array(satellite.rates(float(t), np.array(state, dtype=float), planet))


step_exercise = FunctionExercise(
    symplectic_step,
    [
        (rates, 0.0, np.array([7e6, 0, 0, 0, 7500, 0]), 60.0),
        (rates, 50.0, np.array([-4e6, 6e6, 2e6, -5000, -3000, 4000]), 10.0),
        (rates, 0.0, np.array([0, 1e7, -2e7, 3000, 500, 0]), 900.0),
    ],
    slips={
        lambda rates, t, state, dt: state + dt * rates(t, state): (
            "That is plain Euler: it moves at the old velocity. Move at the new one."
        ),
        _move_first: (
            "You moved first, and took gravity at the new place. That is symplectic too, and "
            "just as good. Ours is its twin: change the velocity first, then move."
        ),
        lambda *given: np.reshape(symplectic_step(*given), (2, 3)): (
            "The sums are right, but they come as two threes. Join them: [*position, *velocity]."
        ),
        _halves_swapped: "The sums are right, but the state lists position first, then velocity.",
    },
    tolerance=1e-7,
    absolute=1e-6,
    praise="It costs just what Euler's step does. Run the next cell to fly it.",
    hints=[
        "`rates(t, state)[3:]` is the acceleration. Use it to make the new velocity.",
        "The new position is `state[:3]` plus `dt` times the *new* velocity.",
    ],
    working="The first three rates, which are the old velocity, are never used.",
)

mission = Mission(
    for_a_week,
    _judge,
    solution={"method": "symplectic", "step_minutes": 20, "pitch_deg": 5},
    slips=[
        {"method": "rk4", "step_minutes": 20, "pitch_deg": 0},
        {"method": "rk4", "step_minutes": 51, "pitch_deg": 0},
        {"method": "euler", "step_minutes": 20, "pitch_deg": 0},
        {"method": "symplectic", "step_minutes": 20, "pitch_deg": 0},
    ],
    limits={"step_minutes": (10, 55), "pitch_deg": (-10, 10)},
    praise="Your tilt took back half of the first kick. You have invented the leapfrog method.",
    hints=[
        "Only one method neither climbs nor sinks on this budget. What is left is its wobble.",
        "In “Ten long steps”, the first symplectic step cuts inside the circle. Aim a little "
        "higher, so that it lands on the circle instead.",
    ],
    working="A step of 20 minutes turns through 10° of this orbit, and the first kick bends the "
    "path by all of that. A chord of the circle dips by only half as much, so aim 5° up: "
    '`method="symplectic", step_minutes=20, pitch_deg=5`.',
)

LABS = (lab, steps_lab, budget_lab)
