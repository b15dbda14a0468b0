"""18: what is in a motor?"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.motors import views
from rocketlab.course.lessons.motors.views import motor_of
from rocketlab.flight.channels import spoken
from rocketlab.models.description import number
from rocketlab.models.model_rocket.airframe import FinSet, Lump, Shell
from rocketlab.ui import Chart, Choice, Lab, RocketScene, Shot, Slider, Switch

prediction = Prediction(
    "Two motors hold almost the same total push. The G250 delivers it in half a second. The G25 "
    "pushes a tenth as hard, for ten times as long. Which takes a light model rocket higher?",
    Guess(
        "The fierce G250",
        "It does make the rocket much faster, and the air charges for speed by the square. Press "
        "“Sprinter” below, then “Marathon”, and look at the Drag tab.",
    ),
    Guess(
        "The gentle G25",
        "Press “Sprinter” below, then “Marathon”. Then find a payload that reverses the result.",
        is_right=True,
    ),
    Guess(
        "Neither: same push, same height",
        "In empty space they would give nearly the same speed. Here gravity and the air each take "
        "a share, and the shares depend on the timing. Press “Sprinter” below, then “Marathon”.",
    ),
)

SPRINTER, MARATHON, USUAL = "Cesaroni 110G250", "AeroTech G25W", "AeroTech G64W"
SHELF = (
    "Estes D12",
    "Estes E16",
    "Estes F15",
    "Apogee F10",
    "AeroTech F50T",
    MARATHON,
    "AeroTech G40W",
    "Cesaroni 108G57",
    USUAL,
    "AeroTech G76G",
    "AeroTech G80T",
    "AeroTech G125T",
    SPRINTER,
    "AeroTech H128W",
)
MOTOR_TUBE = 0.029  # m across
EGGS, WANTED_HEIGHT, MOST_G, LEAST_RAIL_SPEED = 300.0, 500.0, 15.0, 20.0

_look_up = cache(rl.motor)


def wren(motor: str | rl.Motor, payload_g: float = 0, rail: float = 1.5) -> rl.Rocket:
    """A 200 g rocket, 80 cm long, with room for any motor up to 29 mm across."""
    motor = _look_up(motor)
    if motor.diameter > MOTOR_TUBE + 0.001:
        raise rl.BadInput(
            f"{motor.name} is {motor.diameter * 1000:.0f} mm across, and the Wren takes up to 29."
        )
    radius = 0.033
    return rl.Rocket(
        name="Wren",
        pieces=(
            Shell(length=0.2, fore_radius=0, aft_radius=radius, shape="ogive", mass=0.075),
            Shell(position=0.2, length=0.6, fore_radius=radius, aft_radius=radius, mass=0.09),
            FinSet.trapezoid(
                0.11, 0.05, 0.09, 0.06, position=0.69, body_radius=radius, thickness=0.003
            ).but(mass=0.035),
            Lump(name="Payload", position=0.25, mass=number("payload_g", payload_g, 0) / 1000),
        ),
        mounts=(rl.Mount(motor=motor, aft=0.8),),
        rail=rl.Rail(length=rail),
    )


class _StopAtTheTop:
    def start(self, sim: rl.Simulation) -> None:
        sim.when("vertical_speed_m_s", below=0, then=sim.end)


def climb(rocket: rl.Rocket) -> rl.Flight:
    """The way up, which is all that a motor decides."""
    return rl.fly(rocket, _StopAtTheTop(), until=60)


def launch(
    motor: str = USUAL,
    payload_g: float = 0,
    nozzle: float = 1,
    combustion: float = 1,
    friction: float = 1,
    classic: bool = False,
) -> dict[str, rl.Flight]:
    worn = _look_up(motor).but(
        nozzle_efficiency=nozzle, combustion_efficiency=combustion, friction_efficiency=friction
    )
    rocket = wren(worn, payload_g)
    variant = {"Classic": climb(rocket.but(classic=["propellant"]))} if classic else {}
    return {worn.designation: climb(rocket)} | variant


def _story(shot: Shot) -> str:
    flight, motor = shot.flight, motor_of(shot.flight)
    if flight.event("rail exit") is None:
        return (
            f"It never leaves the rail: it weighs {flight.craft.mass * rl.G0:.1f} N, and the "
            f"motor's mean thrust is {motor.mean_thrust:.1f} N."
        )
    top = flight.summary["apogee_m"]
    told = (
        f"{spoken(motor.total_impulse, 'N·s')} in {motor.burn_time:.2f} s takes the Wren to "
        f"{spoken(top, 'm')}."
    )
    if classic := shot.flights.get("Classic"):
        told += f" The classic rule says {spoken(classic.summary['apogee_m'], 'm')}."
    return told


def _label(shot: Shot, time: float) -> dict[str, str]:
    motor = motor_of(shot.flight)
    return {
        "Motor": motor.state(time) if time else "ignited",
        "Impulse so far": spoken(views.delivered(motor, time), "N·s"),
        "Class": motor.impulse_class,
        "Mean thrust": spoken(motor.mean_thrust, "N"),
        "Specific impulse": f"{motor.isp:.0f} s" if motor.isp else "—",
    }


def lab(*more: str) -> Lab:
    """`more` are other motors for the menu, by name or by file. The lab opens on the first."""
    made = Lab(
        launch,
        title="Choose a motor",
        motor=Choice([*more, *SHELF]),
        payload_g=Slider(0, 1000, 10, label="Payload", unit="g"),
        nozzle=Slider(0.5, 1, 0.01, label="Nozzle efficiency"),
        combustion=Slider(0.5, 1, 0.01, label="Combustion efficiency"),
        friction=Slider(0.5, 1, 0.01, label="Friction efficiency"),
        classic=Switch("Fly the classic rule too"),
        views=[
            [views.thrust_curve(), views.propellant(), views.whole_catalogue()],
            [
                Chart("time_s", "altitude_m", x_range=(0, 12), y_range=(0, 700)),
                Chart("time_s", "speed_m_s", x_range=(0, 12), y_range=(0, 300)),
                Chart("time_s", "drag_n", x_range=(0, 12), y_range=(0, 60)),
                RocketScene(title="The Wren"),
            ],
        ],
        presets={
            "Sprinter": {"motor": SPRINTER},
            "Marathon": {"motor": MARATHON},
            "A poor batch": {"nozzle": 0.85, "combustion": 0.85, "friction": 0.9},
            "Classic rule": {"motor": MARATHON, "classic": True},
        },
        readouts=[_label, "max_speed_m_s", "apogee_m"],
        story=_story,
        cursor=1.0,
        knob_width=220,
    )
    if more:
        made.set(motor=more[0])
    return made


def total_impulse(times: Sequence[float], thrusts: Sequence[float]) -> float:
    total = 0.0
    for i in range(len(times) - 1):
        total += (thrusts[i] + thrusts[i + 1]) / 2 * (times[i + 1] - times[i])
    return total


def levelled(motor: rl.Motor, impulse_of: Callable[..., Any]) -> rl.Motor:
    """The same motor with a steady thrust, holding whatever impulse a function finds in its curve."""
    times, thrusts = motor.curve[:, :2].T.tolist()
    impulse = number("Your total impulse", impulse_of(times, thrusts), 0.01, 10_000)
    thrust = impulse / motor.burnout_time
    return motor.but(samples=[(0, thrust), (motor.burnout_time, thrust)])


def carry_eggs(motor: str = "Estes F15", rail: float = 1) -> rl.Flight:
    return climb(wren(motor, EGGS, rail))


def _judge(flight: rl.Flight) -> str | None:
    summary = flight.summary
    load, off_the_rail = summary["max_acceleration_m_s2"] / rl.G0, summary["rail_exit_speed_m_s"]
    if summary["apogee_m"] < WANTED_HEIGHT:
        return f"Too low: the eggs reach only {spoken(summary['apogee_m'], 'm')}."
    if load > MOST_G:
        return f"High enough, but scrambled: the acceleration peaks at {load:.1f} g."
    if off_the_rail < LEAST_RAIL_SPEED:
        return f"High and gentle, but it leaves the rail at only {spoken(off_the_rail, 'm/s')}."
    return None


def egg_lab(total_impulse: Callable[..., Any] | None = None) -> Lab:
    """The mission's lab. Beside the real motor flies a steady one, sized by the learner's function."""
    is_theirs = total_impulse is not None and impulse_exercise.is_tried(total_impulse)
    impulse_of = total_impulse if total_impulse and is_theirs else impulse_exercise.solution

    def fly(motor: str = "Estes F15", rail: float = 1) -> dict[str, rl.Flight]:
        steady = wren(levelled(_look_up(motor), impulse_of), EGGS, rail)
        return {
            "Real motor": carry_eggs(motor, rail),
            f"Steady, by {'your' if is_theirs else 'our'} sum": climb(steady),
        }

    def readouts(shot: Shot, time: float) -> dict[str, str]:
        real, steady = shot.flights.values()
        return {
            "Peak acceleration": f"{real.summary['max_acceleration_m_s2'] / rl.G0:.1f} g",
            "Real impulse": spoken(motor_of(real).total_impulse, "N·s"),
            "Steady impulse": spoken(motor_of(steady).total_impulse, "N·s"),
        }

    return Lab(
        fly,
        title="Eggs to 500 m",
        name="eggs",
        motor=Choice(SHELF),
        rail=Slider(1, 2, 0.1, label="Rail length"),
        views=[
            views.thrust_curve(),
            Chart("time_s", "altitude_m", x_range=(0, 12), y_range=(0, 700)),
        ],
        presets={"The biggest": {"motor": "AeroTech H128W"}, "The gentle G": {"motor": MARATHON}},
        readouts=["apogee_m", "rail_exit_speed_m_s", readouts],
        story=lambda shot: _judge(shot.flight) or "Up past 500 m, with every egg whole!",
        view_height=290,
    )


_IMPULSE = 0.5 * 60 * 0.2 + 0.5 * (60 + 20) * 0.2 + 20 * 1.6

isp_exercise = NumberExercise(
    _IMPULSE / (0.025 * rl.G0),
    "s",
    slips={
        _IMPULSE: "That is the total impulse, in N·s. Now divide by the propellant's weight.",
        _IMPULSE / 0.025: "That is the exhaust velocity, in m/s. Divide by g as well.",
        _IMPULSE / (0.07 * rl.G0): "The casing stays aboard. Only the propellant counts.",
        120 / (0.025 * rl.G0): "The thrust is 60 N for only an instant. Add up the three pieces.",
    },
    praise="That is too good for black powder: this is a composite motor, of class F.",
    hints=[
        "Sketch the curve. Its area is a triangle, a trapezium and a rectangle.",
        "The triangle is 6 N·s. Divide the whole area by the *weight* of 0.025 kg.",
    ],
    working="The area is $6 + 8 + 32 = 46$ N·s, so $I_{sp} = 46 / (0.025 \\times 9.807) = 188$ s.",
)


def _strips(times: Sequence[float], heights: Sequence[float]) -> float:
    return sum(h * (end - start) for h, (start, end) in zip(heights, pairwise(times), strict=False))


impulse_exercise = FunctionExercise(
    total_impulse,
    [
        ([0.0, 0.2, 0.4, 2.0], [0.0, 60.0, 20.0, 20.0]),
        ([0.0, 0.05, 0.3, 1.1, 1.2], [0.0, 14.0, 5.0, 4.0, 0.0]),
        ([0.0, 3.0], [10.0, 4.0]),
    ],
    slips={
        _strips: "You hold each thrust until the next sample. It changes along the way: use the "
        "average of the strip's two ends.",
        lambda times, thrusts: _strips(times, thrusts[1:]): (
            "You use the thrust at the end of each strip. Use the average of its two ends."
        ),
        lambda times, thrusts: 2 * total_impulse(times, thrusts): (
            "That is twice too much. The average of two thrusts is half of their sum."
        ),
        lambda times, thrusts: sum(thrusts) / len(thrusts) * times[-1]: (
            "The samples are not evenly spaced, so they cannot count equally. Give each strip its "
            "own width."
        ),
        lambda times, thrusts: sum(thrusts): "That adds up newtons. Each needs a time to act for.",
    },
    praise="That is the trapezium rule. Run the next cell to build a motor from it.",
    hints=[
        "Loop over `range(len(times) - 1)`: there is one strip fewer than there are samples.",
        "Strip `i` is `times[i + 1] - times[i]` wide. Its height is the average of two thrusts.",
    ],
    working="Thrust runs straight between samples, so each strip's area is exact.",
)

mission = Mission(
    carry_eggs,
    _judge,
    solution={"motor": "Cesaroni 108G57", "rail": 2},
    slips=[
        {"motor": "Estes F15", "rail": 2},
        {"motor": "AeroTech H128W", "rail": 2},
        {"motor": MARATHON, "rail": 2},
    ],
    limits={"rail": (1, 2)},
    praise="Impulse for the height, a low peak for the eggs, and a prompt start for the rail.",
    hints=[
        "The height needs about 100 N·s, so look among the G motors.",
        "You want the flattest curve: strong from the first instant, with no spike. Then lengthen "
        "the rail.",
    ],
    working='`motor="Cesaroni 108G57", rail=2` does it.',
)

LABS = (lab, egg_lab)
