"""03: can ticks be trusted?"""

import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.euler_and_rk4.four_slopes import slopes_lab
from rocketlab.course.lessons.euler_and_rk4.step_errors import (
    METHODS,
    STEPS,
    STYLES,
    chosen,
    climb,
    cursors,
    distance,
    error_lab,
    method_knob,
    miss,
    misses,
    readouts,
    slopes_used,
    stepped,
    truth,
    whole_steps,
)
from rocketlab.flight.channels import spoken
from rocketlab.kernels.jit import Array
from rocketlab.ui import Choice, Dots, Lab, Line, Mark, Shape, Shot, Sketch, Slider, Text
from rocketlab.ui.page import theme

prediction = Prediction(
    "A rock thrown straight up at 50 m/s peaks at 127 m. Two programs fly it in ticks of one "
    "second. One moves the rock and then slows it; the other slows it and then moves it. How far "
    "apart are their peaks?",
    Guess(
        "They are the same",
        "They do the same sums, and agree on every speed. But one moves at the speed from before "
        "each tick, the other at the speed from after it. Press “Straight up” below.",
    ),
    Guess(
        "A few metres",
        "One tick alone parts them by nearly 10 m, and so does the next, always in the same "
        "direction. Press “Straight up” below.",
    ),
    Guess(
        "About 50 m",
        "And neither is anywhere near 127 m. Press “Straight up” below to see them.",
        is_right=True,
    ),
)

TOLERANCE, BUDGET = 0.01, 160  # m at burnout; slopes

Rates = Callable[[float, Array], Array]


def throw(
    dt: float = 0.1, method: str = "euler", speed: float = 50, pitch_deg: float = 60
) -> dict[str, rl.Flight]:
    rock = rl.Rock(speed=speed, pitch_deg=pitch_deg)
    return {label: rl.fly(rock, method=name, dt=dt) for label, name in chosen(method).items()}


def _parabola(flight: rl.Flight, times: Any = None) -> dict[str, Any]:
    """The exact flight from the same start: at given times, or all the way."""
    vx, vz = flight["horizontal_speed_m_s"][0], flight["vertical_speed_m_s"][0]
    t = np.linspace(0, 2 * vz / rl.G0, 41) if times is None else times
    return {"time_s": t, "range_m": vx * t, "altitude_m": vz * t - rl.G0 * t**2 / 2}


def _against_the_truth(x: str, **options: Any) -> Sketch:
    def draw(shot: Shot) -> Iterator[Mark]:
        exact = _parabola(shot.flight)
        yield truth(exact[x], exact["altitude_m"])
        trails = [
            np.append([ghost[x], ghost["altitude_m"]], [[np.nan]] * 2, axis=1)
            for ghost in shot.ghosts
        ]
        earlier = np.hstack(trails or [np.zeros((2, 0))])
        label = "Earlier" if trails else ""
        yield Line(*earlier, label=label, colour=theme.GHOST, width=1, opacity=0.7, framed=False)
        yield from stepped(shot.flights, x, "altitude_m")

    return Sketch(
        draw,
        x,
        "altitude_m",
        y_range=(0, 170),
        at_cursor=lambda shot, time: cursors(shot, time, x, "altitude_m"),
        **options,
    )


def _drift(shot: Shot) -> Iterator[Mark]:
    for label, flight in shot.flights.items():
        rows = np.flatnonzero(whole_steps(flight))[:-1]
        times, (colour, dash, _) = flight["time_s"][rows], STYLES[label]
        error = flight["altitude_m"][rows] - _parabola(flight, times)["altitude_m"]
        yield Line(times, error, colour=colour, dash=dash, label=label)


def _true_peak(shot: Shot) -> float:
    return float(_parabola(shot.flight)["altitude_m"].max())


def _peaks(shot: Shot, time: float) -> dict[str, str]:
    peaks = {label: flight.summary["apogee_m"] for label, flight in shot.flights.items()}
    peaks["Exact"] = _true_peak(shot)
    return {f"{label} peak": spoken(peak, "m") for label, peak in peaks.items()}


def _story(shot: Shot) -> str:
    def verdict(flight: rl.Flight) -> str:
        error = flight.summary["apogee_m"] - _true_peak(shot)
        if abs(error) < 1e-6:
            return "is exact"
        return f"peaks {distance(error)} too {'high' if error > 0 else 'low'}"

    return " ".join(f"{label} {verdict(flight)}." for label, flight in shot.flights.items())


def lab() -> Lab:
    drift = Sketch(
        _drift, "time_s", "height_error_m", title="Error", x_range=(0, 12), y_range=(-60, 60)
    )
    return Lab(
        throw,
        title="One throw, three methods",
        dt=Slider(0.02, 2, 0.02, label="Step"),
        method=method_knob(),
        speed=Slider(25, 55, 1),
        pitch_deg=Slider(30, 90, 1, label="Angle"),
        views=[
            _against_the_truth("time_s", title="Height", x_range=(0, 12)),
            [drift, _against_the_truth("range_m", title="Path", x_range=(-10, 300), equal=True)],
        ],
        shares=[1.25, 1],
        presets={
            "Straight up": {"dt": 1, "method": "all", "pitch_deg": 90},
            "Half the step": {"dt": 0.5, "method": "all", "pitch_deg": 90},
            "Giant strides": {"dt": 2, "method": "all"},
        },
        readouts=[_peaks],
        story=_story,
        ticks=True,
        knob_width=185,
    )


def _judge(flight: rl.Flight) -> str | None:
    error, cost = abs(miss(flight)), slopes_used(flight.method, flight.dt)
    faults = [f"misses by {distance(error)}"] * (error > TOLERANCE)
    faults += [f"takes {cost:,} slopes, {cost - BUDGET:,} over the budget"] * (cost > BUDGET)
    return f"It {' and '.join(faults)}." if faults else None


def budget_lab(step: Callable[..., Any] | None = None) -> Lab:
    """The mission's lab, with the learner's step in the race once there is one."""
    is_theirs = step is not None and rk4_exercise.is_tried(step)

    def fly(method: str = "euler", dt: float = 5) -> dict[str, rl.Flight]:
        ours = {label: climb(name, dt) for label, name in chosen(method).items()}
        return ours | ({"Your step": climb(step, dt)} if is_theirs else {})

    @cache
    def their_misses() -> list[float]:
        return [abs(miss(climb(step, dt))) for dt in STEPS]

    def draw(shot: Shot) -> Iterator[Mark]:
        goal = [1, BUDGET, BUDGET, 1], [1e-7, 1e-7, TOLERANCE, TOLERANCE]
        yield Shape(*goal, colour=theme.YELLOW, opacity=0.25, framed=False)
        yield Text(1, 1e-4, "close enough and cheap enough", offset=(10, 0), framed=False)
        lines: dict[str, Any] = METHODS | ({"Your step": step} if is_theirs else {})
        for label, method in lines.items():
            errors = their_misses() if method is step else misses(method)
            costs, (colour, dash, _) = [slopes_used(method, dt) for dt in STEPS], STYLES[label]
            yield Line(costs, errors, colour=colour, dash=dash, label=label)
        for label, flight in shot.flights.items():
            colour, _, shape = STYLES[label]
            cost = slopes_used(flight.method, flight.dt)
            yield Dots(cost, abs(miss(flight)), colour=colour, shape=shape, size=11)

    def cost(shot: Shot, time: float) -> dict[str, str]:
        return {"Slopes used": f"{slopes_used(shot.flight.method, shot.flight.dt):,}"}

    bargains = Sketch(
        draw,
        "slopes",
        "error_m",
        title="What the work buys",
        x_label="Slopes worked out",
        y_label="Error at burnout",
        log="xy",
        x_range=(1, 1e4),
        y_range=(1e-7, 1e5),
    )
    return Lab(
        fly,
        title="Accuracy on a budget",
        name="budget",
        method=Choice(METHODS),
        dt=Slider(0.2, 10, 0.05, label="Step"),
        views=[bargains],
        presets={"Brute force": {"dt": 0.2}, "Long strides": {"method": "rk4", "dt": 10}},
        readouts=[cost, readouts, "altitude_m"],
        story=lambda shot: _judge(shot.flight) or "Within a centimetre, and within the budget!",
        ticks=True,
    )


step_exercise = NumberExercise(
    6 / 81**0.25,
    "s",
    slips={
        6
        / 81: "That is what Euler's method would need. RK4's error falls much faster than its step.",
        6 / math.sqrt(81): "That would be right for a second-order method. RK4 is fourth order.",
        6 / (81 / 4): "Fourth order means the fourth power of the step, not four times the step.",
        81**0.25: "That is how many times shorter the step must be. So how long is it?",
    },
    praise="Three times the work, for 81 times the accuracy.",
    hints=[
        "The error must become 81 times smaller, and it is proportional to $\\Delta t^4$.",
        "What number, raised to the fourth power, makes 81?",
    ],
    working="$3^4 = 81$, so the step must be a third as long: $6/3 = 2$ s.",
)


def rk4_step(rates: Rates, t: float, state: Array, dt: float) -> Array:
    k1 = rates(t, state)
    k2 = rates(t + dt / 2, state + dt / 2 * k1)
    k3 = rates(t + dt / 2, state + dt / 2 * k2)
    k4 = rates(t + dt, state + dt * k3)
    return state + dt * (k1 + 2 * k2 + 2 * k3 + k4) / 6


def _slip(
    times: tuple[float, ...] = (0.5, 0.5, 1),
    reaches: tuple[float, ...] = (0.5, 0.5, 1),
    follows: tuple[int, ...] = (0, 1, 2),
    shares: tuple[float, ...] = (1 / 6, 2 / 6, 2 / 6, 1 / 6),
) -> Callable[..., Array]:
    """RK4, with one row of its recipe changed."""

    def slip(rates: Rates, t: float, state: Array, dt: float) -> Array:
        slopes = [rates(t, state)]
        for time, reach, earlier in zip(times, reaches, follows, strict=True):
            slopes.append(rates(t + time * dt, state + reach * dt * slopes[earlier]))
        return state + dt * np.dot(shares, slopes)

    return slip


def growth(t: float, state: Array) -> Array:
    return state


def spring(t: float, state: Array) -> Array:
    return np.array([state[1], -4 * state[0]])


def lightening_rocket(t: float, state: Array) -> Array:
    return np.array([state[1], 20_000 / (1200 - 20 * t) - rl.G0])


rk4_exercise = FunctionExercise(
    rk4_step,
    [
        (growth, 0.0, np.array([1.0, 2.0]), 1.0),
        (spring, 0.0, np.array([1.0, 0.5]), 0.4),
        (lightening_rocket, 20.0, np.array([2000.0, 200.0]), 10.0),
    ],
    slips={
        _slip(times=(0, 0, 0)): (
            "You moved the state but froze the clock. Take k2 and k3 at t + dt/2, and k4 at "
            "t + dt, or a rocket whose mass depends on t never gets lighter within a step."
        ),
        _slip(reaches=(0, 0, 0)): (
            "You moved the clock but froze the state. Each slope is taken at a trial state, such "
            "as state + dt/2 * k1."
        ),
        _slip(reaches=(1, 1, 1)): "k2 and k3 belong to the midpoint: go only dt/2 to find them.",
        _slip(reaches=(0.5, 0.5, 0.5)): "k4 belongs to the far end: follow k3 for the whole of dt.",
        _slip(follows=(0, 0, 0)): "All your trials follow k1. Each should follow the latest slope.",
        _slip(shares=(0.25,) * 4): "The four slopes are not equals: the middle two count double.",
        _slip(shares=(1, 2, 2, 1)): "1 + 2 + 2 + 1 is 6. Divide by it, to make an average.",
        _slip(shares=(1, 0, 0, 0)): "That is Euler's step. There are three more slopes to take.",
        lambda rates, t, state, dt: rk4_step(rates, t, state, dt) - state: (
            "That is the change in the state. Add it to the state that you began with."
        ),
    },
    tolerance=1e-7,
    praise="It knows nothing about rockets, so it will step any rates that you give it.",
    hints=[
        "The second slope is `k2 = rates(t + dt / 2, state + dt / 2 * k1)`.",
        "Every trial sets out from `state`, and so does the real step at the end.",
    ],
    working="`state` and the slopes are arrays, so each line deals with the whole state at once.",
)

mission = Mission(
    climb,
    _judge,
    solution={"method": "rk4", "dt": 1.4},
    slips=[
        {"method": "euler", "dt": 0.2},
        {"method": "rk4", "dt": 5},
        {"method": "rk4", "dt": 0.5},
    ],
    limits={"dt": (0.2, 10)},
    praise="For the same work, Euler's method is out by more than 300 m.",
    hints=[
        "Only one of the lines passes through the shaded corner.",
        "RK4 takes four slopes a step, so the budget buys 40 steps. The burn lasts 50 s.",
    ],
    working='`method="rk4", dt=1.4` takes 144 slopes and misses by 6 mm. '
    "Any step from 1.25 s to 1.5 s will do.",
)

LABS = (lab, slopes_lab, error_lab, budget_lab)
