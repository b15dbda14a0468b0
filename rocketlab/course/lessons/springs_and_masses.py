"""16: what holds a rocket together?"""

import math
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.flight.channels import spoken
from rocketlab.kernels import frame as frame_kernel
from rocketlab.models.vibration import longest_stable_step
from rocketlab.ui import (
    Chart,
    Choice,
    Dots,
    FrameScene,
    Inspector,
    Lab,
    Line,
    LiveLab,
    Mark,
    Monitor,
    Shot,
    Sketch,
    Slider,
    Text,
    theme,
)

prediction = Prediction(
    "This lesson's rocket is held together by springs, and it quivers when it lands. To make it "
    "more solid, you make the springs ten times stiffer and change nothing else. What happens "
    "in the simulation?",
    Guess(
        "It quivers less",
        "A real rocket would. But a stiffer spring also rings faster, and the simulation's ticks "
        "are no shorter than they were. The second lab shows what comes of that.",
    ),
    Guess(
        "It quivers as much, but faster",
        "Faster, certainly: about three times. But the ticks are no shorter than they were, and "
        "they have to keep up. The second lab shows what happens when they cannot.",
    ),
    Guess(
        "It shakes itself to pieces",
        "And the fault is in the ticks, not in the rocket. In the second lab you can find the "
        "point at which it starts.",
        is_right=True,
    ),
)

WORLDS = {body.name: rl.World(body=body) for body in (rl.EARTH, rl.MARS, rl.MOON)}
MEGA, MILLI = 1e6, 1e-3
FOOT_MASS, PLUCK, OUT_OF_HAND, RING_FOR = 200.0, 0.01, 1.0, 0.08  # kg, m, m, s
MISSION_DROP, MOST_TRAVEL, SETTLE_WITHIN = 30.0, 1.0, 12.0  # m, m, s

SpringForce = Callable[[float, float, float, float], Any]


def _on_legs(height: float, leg_stiffness: float, leg_damping: float) -> rl.Lander:
    """Takes the sliders' units: MN/m and ms."""
    return rl.Lander(
        height=height, ground_stiffness=leg_stiffness * MEGA, leg_damping_time=leg_damping * MILLI
    )


def _leg_knobs() -> dict[str, Any]:
    return {
        "leg_stiffness": Slider(0.1, 1, 0.02, label="Leg stiffness", unit="MN/m"),
        "leg_damping": Slider(0, 60, 1, label="Leg damping", unit="ms"),
    }


def leg_travel(flight: rl.Flight) -> float:
    return max(-float(flight["clearance_m"].min()), 0.0)


def _loads(shot: Shot, time: float) -> dict[str, str]:
    flight = shot.flight
    return {
        "Greatest link force": f"{flight.summary['max_link_force_n'] / 1e3:,.0f} kN",
        "A link snaps at": f"{flight.craft.breaking_force / 1e3:,.0f} kN",
        # A wreck's parts also sink into the ground, and they are not legs.
        "Leg travel": "—" if flight.last["links_broken"] else f"{leg_travel(flight):.2f} m",
    }


def drop(
    height: float = 8,
    stiffness: float = 30,
    leg_stiffness: float = 1,
    leg_damping: float = 30,
    place: str = "Earth",
) -> dict[str, Any]:
    lander = _on_legs(height, leg_stiffness, leg_damping).but(stiffness=stiffness * MEGA)
    return {"lander": lander, "world": WORLDS[place]}


def lab() -> LiveLab:
    return LiveLab(
        drop,
        key="16-drop",
        title="Drop test",
        height=Slider(0, 40, 0.5, label="Drop from"),
        stiffness=Slider(0.1, 30, label="Link stiffness", unit="MN/m", log=True),
        **_leg_knobs(),
        place=Choice(list(WORLDS), label="Gravity of"),
        restarts=["height", "place"],
        views=[
            FrameScene(width=45, height=52, centre=0),
            [Monitor("altitude_m", "link_force_n", seconds=5), Inspector()],
        ],
        presets={
            "At rest": {"height": 0},
            "Jelly": {"stiffness": 0.3},
            "No dampers": {"leg_damping": 0},
            "Too high": {"height": 40},
            "On the Moon": {"height": 40, "place": "Moon"},
        },
        readouts=["altitude_m", "vertical_speed_m_s", _loads],
    )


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


def spring_lab(spring_force: SpringForce | None = None) -> Lab:
    """One foot on one link: the learner's link, once there is one."""
    forces: dict[str, SpringForce] = {"Our spring": frame_kernel.spring_force}
    if spring_force is not None and force_exercise.is_tried(spring_force):
        forces = {"Your spring": spring_force} | forces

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


def _blueprint(shot: Shot) -> Iterator[Mark]:
    """The frame as built, seen from the south and a little above."""
    lander = shot.flight.craft
    page = np.array([(node.x + 0.4 * node.y, node.z + 0.3 * node.y) for node in lander.nodes])
    gap = (np.nan, np.nan)
    links = np.array([point for link in lander.links for point in (*page[[link.a, link.b]], gap)])
    yield Line(*links.T, colour=theme.GREY, width=1.2)
    yield Dots(*page.T, colour=theme.RED, size=9)
    labels = [f"{n} {node.name}" if node.z else str(n) for n, node in enumerate(lander.nodes)]
    yield Text(page[:, 0], page[:, 1], labels, offset=(8, 0))


def workshop(frame: rl.Lander | None = None) -> Lab:
    """Drops a frame of the learner's own, with ticks short enough for it."""
    built = frame or rl.Lander()
    dt = min(1 / 600, 0.85 * longest_stable_step(built))

    def fly(height: float = 2) -> rl.Flight:
        return rl.fly(built.but(height=height), dt=dt, until=SETTLE_WITHIN)

    numbers = Sketch(
        _blueprint,
        None,
        None,
        title="Node numbers",
        x_range=(-12, 16),
        y_range=(-4, 34),
        equal=True,
    )
    return Lab(
        fly,
        title="Your frame",
        name="workshop",
        height=Slider(0, 30, 0.5, label="Drop from"),
        views=[
            FrameScene(width=60, height=46, centre=0),
            [numbers, Chart("time_s", "tilt_deg", y_range=(0, 100))],
        ],
        shares=(4, 3),
        presets={"Set down gently": {"height": 0}, "Hard landing": {"height": 12}},
        readouts=[_loads],
    )


def mission_drop(leg_stiffness: float = 1, leg_damping: float = 30) -> rl.Flight:
    return rl.fly(_on_legs(MISSION_DROP, leg_stiffness, leg_damping), until=SETTLE_WITHIN)


def _judge(flight: rl.Flight) -> str | None:
    if flight.last["links_broken"]:
        return "The stop is too sudden, and a link snaps."
    if (travel := leg_travel(flight)) > MOST_TRAVEL:
        return f"The legs give by {spoken(travel, 'm')}, and have room for only {MOST_TRAVEL:g} m."
    if flight.outcome != "landed":
        return f"It holds together, but is still bouncing after {SETTLE_WITHIN:g} s."
    return None


def legs_lab() -> Lab:
    return Lab(
        mission_drop,
        title=f"A fall of {MISSION_DROP:g} m",
        name="legs",
        **_leg_knobs(),
        views=[
            [
                Chart("time_s", "clearance_m", title="Height of the feet", y_range=(-4, 32)),
                FrameScene(width=60, height=68, centre=0),
            ],
            Chart("time_s", "link_force_n", y_range=(0, 1.6e6)),
        ],
        presets={"Pillows": {"leg_stiffness": 0.1}, "Pogo stick": {"leg_damping": 2}},
        readouts=[_loads],
        story=lambda shot: _judge(shot.flight) or "Whole, within its travel, and standing still.",
        view_height=290,
    )


_OMEGA = math.sqrt(200e6 / 500)

tick_exercise = NumberExercise(
    2 / _OMEGA / MILLI,
    "ms",
    slips={
        math.tau / _OMEGA / MILLI: "That is one whole swing. The limit is 2/ω, not 2π/ω.",
        1 / _OMEGA / MILLI: "That is 1/ω. It would be safe, but you can go twice as far.",
        2 / _OMEGA**2 / MILLI: "k/m is the square of ω. Take the root.",
    },
    praise="So this one spring needs over 300 ticks for every second of flight.",
    hints=[
        "Find $\\omega = \\sqrt{k/m}$ first, with $k$ in N/m.",
        "The edge is at $\\omega\\,\\Delta t = 2$.",
    ],
    working="$\\omega = \\sqrt{2 \\times 10^8 / 500} = 632$ rad/s, so "
    "$\\Delta t = 2/632 = 0.00316$ s, or 3.16 ms.",
)


def spring_force(stretch: float, stretching: float, stiffness: float, damping_time: float) -> float:
    return stiffness * (stretch + damping_time * stretching)


force_exercise = FunctionExercise(
    spring_force,
    [
        (0.01, 2.0, 3e7, 5e-4),
        (-0.002, 0.0, 1e6, 0.03),
        (0.0, -1.5, 4e5, 0.02),
        (0.3, -4.0, 50.0, 0.1),
    ],
    slips={
        lambda s, u, k, tau: (
            k * s
        ): "That is the spring alone. It would ring for ever: add the damper.",
        lambda s, u, k, tau: -k * (s + tau * u): (
            "That is the force on the mass. We want the tension, which is positive in a stretched link."
        ),
        lambda s, u, k, tau: k * (s - tau * u): (
            "Your damper helps the motion along. A link that is being stretched must pull harder. "
            "(Fly it with some damping all the same, and watch energy come from nowhere.)"
        ),
        lambda s, u, k, tau: k * s + tau * u: (
            "damping_time × stretching is a length, not a force. The stiffness multiplies it too."
        ),
    },
    praise="The links, the spine and the ground all use that one line. Run the next cell to pluck it.",
    hints=[
        "With no damping, the tension is `stiffness * stretch`.",
        "The damper acts like an extra stretch, of `damping_time * stretching`.",
    ],
    working="The bracket is the stretch that the link will have a time $\\tau$ from now, if it "
    "keeps going. A damper is a spring that looks ahead.",
)

mission = Mission(
    mission_drop,
    _judge,
    solution={"leg_stiffness": 0.4, "leg_damping": 44},
    slips=[
        {"leg_stiffness": 1, "leg_damping": 30},
        {"leg_stiffness": 0.2, "leg_damping": 30},
        {"leg_stiffness": 0.8, "leg_damping": 4},
    ],
    limits={"leg_stiffness": (0.1, 1), "leg_damping": (0, 60)},
    praise="The gentlest stop in a given distance is the one that uses all of it.",
    hints=[
        "Soften the legs until nothing snaps. Now they travel too far.",
        "A spring pushes hardest at the end of its travel, and a damper at the start. Use both.",
    ],
    working="`leg_stiffness=0.4, leg_damping=44` does it. The damper takes the first of the blow, "
    "while the feet are moving fast, and the spring takes over as they slow.",
)

LABS = (lab, spring_lab, workshop, legs_lab)
