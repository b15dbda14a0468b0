"""Lesson 16's single spring, which shows how long a tick may be."""

import math
from collections.abc import Callable, Iterator, Mapping
from types import SimpleNamespace
from typing import Any

import rocketlab as rl
from rocketlab.ui import Dots, Lab, Line, Mark, Shot, Sketch, Slider
from rocketlab.ui.page import theme

MEGA, MILLI = 1e6, 1e-3
FOOT_MASS, PLUCK, OUT_OF_HAND, RING_FOR = 200.0, 0.01, 1.0, 0.08  # kg, m, m, s

SpringForce = Callable[[float, float, float, float], Any]


def pluck(
    force: SpringForce, stiffness: float, tick: float, damping: float, mass: float = FOOT_MASS
) -> rl.Flight:
    """One mass on one spring, let go from a stretch. Takes MN/m and ms."""

    def rates(t: float, state: Any) -> tuple[float, float]:
        stretch, stretching = state.tolist()
        return stretching, -force(stretch, stretching, stiffness * MEGA, damping * MILLI) / mass

    def stop_a_runaway(sim: rl.Simulation) -> None:
        sim.when("stretch_m", above=OUT_OF_HAND, then=sim.end, sampled=True)
        sim.when("stretch_m", below=-OUT_OF_HAND, then=sim.end, sampled=True)

    spring = rl.Equations(
        rates=rates, start={"stretch_m": PLUCK, "stretching_m_s": 0}, dimensions=1
    )
    guard = SimpleNamespace(start=stop_a_runaway)
    return rl.fly(spring, guard, method="symplectic", dt=tick * MILLI, until=RING_FOR)


def _zigzag(shot: Shot) -> Iterator[Mark]:
    for (label, flight), (colour, dash) in zip(shot.flights.items(), theme.SERIES, strict=False):
        points = flight["time_s"] / MILLI, flight["stretch_m"] / MILLI
        yield Line(*points, label=label, colour=colour, dash=dash, width=1.5)
    points = shot.flight["time_s"] / MILLI, shot.flight["stretch_m"] / MILLI
    yield Dots(*points, size=5, label="Ticks")


def _this_tick(shot: Shot, time: float) -> Iterator[Mark]:
    stretch = shot.flight.at(time)["stretch_m"]
    yield Dots(time / MILLI, stretch / MILLI, colour=theme.INK, size=10)


def _ringing(shot: Shot, time: float) -> dict[str, str]:
    omega, tick = math.sqrt(shot.settings["stiffness"] * MEGA / FOOT_MASS), shot.settings["tick"]
    period = math.tau / omega / MILLI
    return {
        "ω": f"{omega:,.0f} rad/s",
        "One true swing": f"{period:.1f} ms",
        "Ticks in a swing": f"{period / tick:.2f}",
        "ω·Δt": f"{omega * tick * MILLI:.2f}",
    }


def _ring_story(shot: Shot) -> str:
    stretch = abs(shot.flight["stretch_m"])
    start = f"Let go at {PLUCK / MILLI:.0f} mm"
    if stretch.max() > OUT_OF_HAND:
        time = shot.flight["time_s"][-1] / MILLI
        return f"Out of hand! {start}, it was past {OUT_OF_HAND:g} m in {time:.0f} ms."
    late = stretch[len(stretch) // 2 :].max()
    return f"{start}, it swings by {late / MILLI:.1f} mm in the second half of the run."


def plucking_lab(forces: Mapping[str, SpringForce]) -> Lab:
    """Plucks a spring that obeys each of the rules, side by side."""

    def fly(stiffness: float = 30, tick: float = 1.67, damping: float = 0) -> dict[str, rl.Flight]:
        return {label: pluck(force, stiffness, tick, damping) for label, force in forces.items()}

    trace = Sketch(
        _zigzag,
        "time",
        "stretch_mm",
        title="200 kg on one link",
        x_label="Time (ms)",
        x_range=(0, RING_FOR / MILLI),
        y_range=(-20, 20),
        at_cursor=_this_tick,
    )
    return Lab(
        fly,
        title="One spring",
        name="spring",
        stiffness=Slider(3, 1000, label="Stiffness", unit="MN/m", log=True, step=0.01),
        tick=Slider(0.4, 6, 0.01, label="One tick", unit="ms"),
        damping=Slider(0, 1, 0.05, label="Damping", unit="ms"),
        views=[trace],
        presets={
            "Ten times stiffer": {"stiffness": 300},
            "…with shorter ticks": {"stiffness": 300, "tick": 0.5},
            "Damped": {"damping": 0.5},
        },
        readouts=[_ringing],
        story=_ring_story,
        ticks=True,
        view_height=260,
    )
