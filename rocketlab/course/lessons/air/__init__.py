"""04: what does air do?"""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, NumberExercise, Prediction
from rocketlab.course.lessons.air.climb import climb_lab, mission, nose_lab
from rocketlab.flight.channels import spoken
from rocketlab.flight.plain_python import like_state
from rocketlab.kernels.jit import Array
from rocketlab.ui import Arrows, Chart, Dots, Lab, Line, Mark, Shot, Sketch, Slider
from rocketlab.ui.page import theme

__all__ = ["climb_lab", "mission", "nose_lab"]

prediction = Prediction(
    "In a vacuum, a ball goes farthest when it is launched at 45°. Now let the air in. At what "
    "angle should you launch it, at the same speed, to go farthest?",
    Guess(
        "Steeper, to stay up longer",
        "It would stay up longer, but the air takes away sideways speed all the while, so the "
        "extra seconds buy very little ground. Try 55° below, and then 35°.",
    ),
    Guess(
        "Still 45°, only not so far",
        "Air does more than shrink the arc: it bends it out of shape, and the bargain between "
        "height and distance shifts. Note the range at 45° below, and try to beat it.",
    ),
    Guess(
        "Flatter",
        "Sideways speed no longer keeps, so it pays to use it early. But how much flatter? That "
        "depends on the ball. Find out below.",
        is_right=True,
    ),
)

BALL = rl.Rock()
DENSITY = 1.225  # kg/m³, at sea level
ANGLES = np.arange(0.0, 91.0, 5.0)
WEIGHT_PIXELS, LONGEST_ARROW = 55.0, 110.0


def _ball(speed: float, pitch_deg: float, mass: float, diameter_mm: float) -> rl.Rock:
    return rl.Rock(speed=speed, pitch_deg=pitch_deg, mass=mass, radius=diameter_mm / 2000)


def _step_for(ball: rl.Rock) -> float:
    """A light ball loses its speed in a moment, and the step must be shorter still."""
    return min(0.05, 0.3 * ball.mass / (DENSITY * ball.drag_area * ball.speed))


def fly_in(atmosphere: str, ball: rl.Rock) -> rl.Flight:
    dt = 0.05 if atmosphere == "vacuum" else _step_for(ball)
    return rl.fly(ball, world=rl.World(atmosphere=atmosphere), dt=dt)


def throw(
    speed: float = 50, pitch_deg: float = 45, mass: float = 0.145, diameter_mm: float = 73
) -> dict[str, rl.Flight]:
    ball = _ball(speed, pitch_deg, mass, diameter_mm)
    return {"In air": fly_in("standard", ball), "In a vacuum": fly_in("vacuum", ball)}


@lru_cache(maxsize=32)
def ranges(speed: float, mass: float, diameter_mm: float) -> tuple[Array, float, float]:
    """The range in air at each of ANGLES; then the best angle, and its range."""
    balls = (_ball(speed, angle, mass, diameter_mm) for angle in ANGLES[1:-1].tolist())
    reach = np.array([0, *(fly_in("standard", ball).summary["range_m"] for ball in balls), 0])
    near = slice(int(reach.argmax()) - 1, int(reach.argmax()) + 2)
    parabola = np.polyfit(ANGLES[near], reach[near], 2)
    best = -parabola[1] / (2 * parabola[0])
    return reach, float(best), float(np.polyval(parabola, best))


def _by_angle(shot: Shot) -> Iterator[Mark]:
    settings = shot.settings
    reach, best, farthest = ranges(settings["speed"], settings["mass"], settings["diameter_mm"])
    yield Line([45, 45], [0, 1e4], colour=theme.GREY, dash="dotted", label="45°", framed=False)
    yield Line(ANGLES, reach, label="In air")
    yield Dots(best, farthest, colour=theme.INK, shape="diamond", label=f"Best: {best:.0f}°")
    yield Dots(settings["pitch_deg"], shot.flight.summary["range_m"], size=10, label="Your throw")


def _forces(shot: Shot, time: float) -> Iterator[Mark]:
    """Weight and drag to one scale, which shrinks when the drag would leave the chart."""
    now = shot.flight.at(time)
    ratio = now["drag_n"] / (now["mass_kg"] * rl.G0)
    weight = min(WEIGHT_PIXELS, LONGEST_ARROW / max(ratio, 1e-9))
    path, place = math.radians(now["path_angle_deg"]), (now["range_m"], now["altitude_m"])
    back = -weight * ratio * math.cos(path), -weight * ratio * math.sin(path)
    yield Arrows(*place, 0, -weight, in_pixels=True, colour=theme.GRAVITY, label="Weight")
    yield Arrows(*place, *back, in_pixels=True, colour=theme.DRAG, width=4, label="Drag")


def _drag_and_weight(shot: Shot, time: float) -> dict[str, str]:
    now = shot.flight.at(time)
    return {"Drag ÷ weight": f"{now['drag_n'] / (now['mass_kg'] * rl.G0):.2f}"}


def _story(shot: Shot) -> str:
    air, vacuum = (flight.summary["range_m"] for flight in shot.flights.values())
    return (
        f"Lands {spoken(air, 'm')} away: {air / vacuum:.0%} of the {spoken(vacuum, 'm')} "
        "that it would go in a vacuum."
    )


def lab() -> Lab:
    path = Chart("range_m", "altitude_m", x_range=(0, 265), y_range=(0, 90), at_cursor=_forces)
    by_angle = Sketch(
        _by_angle, "angle_deg", "range_m", title="Every angle", x_range=(0, 90), y_range=(0, 20)
    )
    return Lab(
        throw,
        title="A ball and its twin",
        speed=Slider(10, 60, 1),
        pitch_deg=Slider(5, 85, 1, label="Angle"),
        mass=Slider(0.0027, 10, log=True),
        diameter_mm=Slider(30, 120, 1),
        views=[[path, by_angle]],
        presets={
            "Baseball": {},
            "Table-tennis ball": {"mass": 0.0027, "diameter_mm": 40},
            "Iron shot": {"mass": 7.26, "diameter_mm": 120},
        },
        readouts=["range_m", "speed_m_s", "horizontal_speed_m_s", _drag_and_weight],
        story=_story,
        cursor=1.5,
        view_height=360,
    )


def fly_with(drag: Callable[..., Any], ball: rl.Rock) -> rl.Flight:
    def rates(t: float, state: Array) -> tuple[float, ...]:
        vx, vz = state[2:].tolist()
        fx, fz = like_state(drag(DENSITY, ball.drag_area, vx, vz), 2, "drag")
        return vx, vz, fx / ball.mass, fz / ball.mass - rl.G0

    pitch = math.radians(ball.pitch_deg)
    start = {
        "range_m": 0.0,
        "altitude_m": 0.0,
        "horizontal_speed_m_s": ball.speed * math.cos(pitch),
        "vertical_speed_m_s": ball.speed * math.sin(pitch),
    }
    return rl.fly(rl.Equations(rates=rates, start=start), dt=0.1, until=15)


def drag_lab(drag: Callable[..., Any] | None = None) -> Lab:
    """A baseball in uniform air, slowed by the learner's drag once there is one."""
    is_theirs = drag is not None and drag_exercise.is_tried(drag)

    def fly(speed: float = 50, pitch_deg: float = 45) -> dict[str, rl.Flight]:
        ball = BALL.but(speed=speed, pitch_deg=pitch_deg)
        ours = {"Our drag": fly_in("uniform", ball)}
        return {"Your drag": fly_with(drag, ball)} | ours if drag and is_theirs else ours

    def story(shot: Shot) -> str:
        return " ".join(f"{label}: {flight.story}" for label, flight in shot.flights.items())

    return Lab(
        fly,
        title="Your own air",
        name="mine",
        speed=Slider(10, 60, 1),
        pitch_deg=Slider(5, 85, 1, label="Angle"),
        views=[Chart("range_m", "altitude_m", x_range=(0, 140), y_range=(0, 55))],
        presets={"Flat and hard": {"speed": 60, "pitch_deg": 20}, "Lob": {"pitch_deg": 70}},
        readouts=["range_m", "apogee_m", "flight_time_s"],
        story=story,
        view_height=280,
    )


_TERMINAL = math.sqrt(2 * BALL.mass * rl.G0 / (DENSITY * BALL.drag_area))

terminal_exercise = NumberExercise(
    _TERMINAL,
    "m/s",
    slips={
        _TERMINAL**2: "That is v². Take the square root.",
        _TERMINAL / 1000: "The radius went in as millimetres. In metres it is 0.0366.",
        _TERMINAL / math.sqrt(2): "You have lost the ½ in the drag, which becomes a 2 on top.",
        _TERMINAL / 2: "Check the area. It is the disc that the ball shows to the air, π·r², "
        "not its whole surface; and 36.6 mm is already the radius.",
        _TERMINAL / math.sqrt(rl.G0): "Drag must balance the weight, m·g, and not the mass.",
    },
    praise="From a tower or from an aeroplane, it arrives no faster than that.",
    hints=[
        "The speed stops changing when the forces cancel: $\\tfrac12 \\rho v^2 C_d A = m g$.",
        "Solve that for $v$, with $A = \\pi r^2$ and $r$ in metres.",
    ],
    working="$A = \\pi \\times 0.0366^2 = 0.00421$ m², so $v = \\sqrt{2 m g / (\\rho C_d A)} = "
    "\\sqrt{2 \\times 0.145 \\times 9.807 / (1.225 \\times 0.47 \\times 0.00421)} = 34.3$ m/s.",
)


def drag(density: float, drag_area: float, vx: float, vz: float) -> tuple[float, float]:
    speed = math.sqrt(vx**2 + vz**2)
    size = 0.5 * density * speed**2 * drag_area
    return -size * vx / speed, -size * vz / speed


def _scaled(factor: float) -> Callable[..., tuple[float, ...]]:
    return lambda *arguments: tuple(factor * part for part in drag(*arguments))


drag_exercise = FunctionExercise(
    drag,
    [(1.225, 0.002, 30.0, 40.0), (0.36, 0.06, -120.0, 450.0), (1.0, 0.5, 12.0, -5.0)],
    slips={
        _scaled(-1): "Your air pushes the ball along. Drag points against the velocity.",
        _scaled(2): "That is twice too strong: the ½ is missing.",
        lambda rho, area, vx, vz: (
            -rho * area * vx * abs(vx) / 2,
            -rho * area * vz * abs(vz) / 2,
        ): (
            "You have given each direction its own drag. There is only one, and its size depends "
            "on the whole speed, √(vx² + vz²)."
        ),
        lambda rho, area, vx, vz: (-rho * area * vx**2 / 2, -rho * area * vz**2 / 2): (
            "Squaring vx and vz loses their signs, so a falling ball is pushed down. Find the "
            "size from the whole speed, and then share it between x and z."
        ),
        lambda rho, area, vx, vz: (-rho * area * vx / 2, -rho * area * vz / 2): (
            "The direction is right, but this grows only as v. One factor of the speed is missing."
        ),
    },
    praise="Size and direction are both right. Run the next cell to throw a ball through it.",
    hints=[
        "First the size of the force, from the whole speed: `(vx**2 + vz**2) ** 0.5`.",
        "The direction straight back along the path is `(-vx / speed, -vz / speed)`.",
    ],
    working="Ours cancels one `speed` above and below, so that it also works for a ball at rest.",
)

LABS = (lab, climb_lab, drag_lab, nose_lab)
