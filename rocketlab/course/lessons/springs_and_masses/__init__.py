"""16: what holds a rocket together?"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.springs_and_masses.one_spring import (
    MEGA,
    MILLI,
    SpringForce,
    plucking_lab,
)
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
)
from rocketlab.ui.page import theme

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
MISSION_DROP, MOST_TRAVEL, SETTLE_WITHIN = 30.0, 1.0, 12.0  # m, m, s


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


def spring_lab(spring_force: SpringForce | None = None) -> Lab:
    """One foot on one link: the learner's link, once there is one."""
    forces: dict[str, SpringForce] = {"Our spring": frame_kernel.spring_force}
    if spring_force is not None and force_exercise.is_tried(spring_force):
        forces = {"Your spring": spring_force} | forces

    return plucking_lab(forces)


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


def _breaking_point(shot: Shot) -> Iterator[Mark]:
    limit, span = shot.flight.craft.breaking_force, [0, SETTLE_WITHIN]
    yield Line(span, limit, colour=theme.RED, dash="dashed", width=1.5, label="A link snaps")


def legs_lab() -> Lab:
    same_clock: dict[str, Any] = {"x_range": (0, SETTLE_WITHIN)}
    return Lab(
        mission_drop,
        title=f"A fall of {MISSION_DROP:g} m",
        name="legs",
        **_leg_knobs(),
        views=[
            [
                Chart(
                    "time_s",
                    "clearance_m",
                    title="Height of the feet",
                    y_range=(-4, 32),
                    **same_clock,
                ),
                FrameScene(width=60, height=68, centre=0),
            ],
            Chart(
                "time_s", "link_force_n", y_range=(0, 1.6e6), extras=_breaking_point, **same_clock
            ),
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
