"""01: where does a rock land?"""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.flight.channels import spoken
from rocketlab.ui import (
    Arrows,
    Chart,
    Dots,
    Handle,
    Lab,
    Line,
    Mark,
    Shape,
    Shot,
    Slider,
    Switch,
    Text,
)
from rocketlab.ui.page import theme

prediction = Prediction(
    "From the top of a cliff you throw one rock out to sea, dead level and as hard as you can. At "
    "the same instant you let another drop. Which reaches the water first?",
    Guess(
        "The dropped one",
        "It does have the shorter path, and most people choose it. But the thrown rock covers "
        "its longer path faster. Press “Off the cliff” below, and compare their heights at "
        "each tick.",
    ),
    Guess(
        "The thrown one",
        "It is faster, but all of the speed you gave it is sideways, and sideways is no help in "
        "getting down. Press “Off the cliff” below, and compare their heights at each tick.",
    ),
    Guess(
        "They land together",
        "Press “Off the cliff” below to see it. Then look for a throw that does break the tie.",
        is_right=True,
    ),
)

ARROW_SECONDS = 1.0  # a velocity is drawn as the distance that it covers in this time
WALL_DISTANCE, WALL_HEIGHT, TARGET, TARGET_REACH = 100.0, 70.0, 130.0, 3.0
MISSION_TICK = 0.1


def throw(
    speed: float = 35,
    pitch_deg: float = 50,
    height: float = 0,
    dt: float = 0.5,
    drop_one: bool = False,
) -> dict[str, rl.Flight]:
    rock = rl.Rock(speed=speed, pitch_deg=pitch_deg, height=height)
    rocks = {"Thrown": rock, "Dropped": rock.but(speed=0)} if drop_one else {"": rock}
    return {label: rl.fly(one, method="tick", dt=dt) for label, one in rocks.items()}


def _launch_arrow(settings: dict[str, Any]) -> tuple[float, float]:
    reach, pitch = settings["speed"] * ARROW_SECONDS, math.radians(settings["pitch_deg"])
    return reach * math.cos(pitch), settings["height"] + reach * math.sin(pitch)


def _strobe(shot: Shot) -> Iterator[Mark]:
    """A dot for every tick, and the arrow that started it."""
    height = shot.settings["height"]
    yield Shape(
        [-40, -1.5, -1.5, -40], [0, 0, height, height], colour=theme.GREY, opacity=0.5, framed=False
    )
    for flight, (colour, _), shape in zip(
        shot.flights.values(), theme.SERIES, ("circle", "square"), strict=False
    ):
        yield Dots(flight["range_m"], flight["altitude_m"], colour=colour, size=6, shape=shape)
    x, z = _launch_arrow(shot.settings)
    yield Arrows(0, height, x, z - height, colour=theme.ORANGE, width=3, label="Your throw")


def _forces(shot: Shot, time: float) -> Iterator[Mark]:
    """Gravity at every tick so far, and the velocity that the next tick will use."""
    flight, now = shot.flight, shot.flight.at(time)
    flying = time < flight["time_s"][-1]
    so_far = np.flatnonzero(flight["time_s"][:-1] <= time)
    so_far = so_far[:: max(len(flight.rows) // 16, 1)]
    x, z = flight["range_m"][so_far], flight["altitude_m"][so_far]
    yield Arrows(x, z, 0, -22, in_pixels=True, colour=theme.GRAVITY, width=1.5, label="Weight")
    speed = [flying * ARROW_SECONDS * now[f"{way}_speed_m_s"] for way in ("horizontal", "vertical")]
    yield Arrows(now["range_m"], now["altitude_m"], *speed, colour=theme.INK, label="Velocity")


def _story(shot: Shot) -> str:
    if len(shot.flights) == 1:
        return shot.flight.story
    thrown, dropped = (flight.summary["flight_time_s"] for flight in shot.flights.values())
    if not dropped:
        return f"{shot.flight.story} The other has nowhere to drop: raise the cliff."
    if math.isclose(thrown, dropped):
        return f"Both land after {spoken(thrown, 's')}, {spoken(shot.flight.summary['range_m'], 'm')} apart."
    return f"The thrown rock lands after {spoken(thrown, 's')}, the dropped one after {spoken(dropped, 's')}."


def _aiming(height: Callable[[], float]) -> Handle:
    def settings(x: float, z: float) -> dict[str, float]:
        rise = z - height()
        return {
            "speed": math.hypot(x, rise) / ARROW_SECONDS,
            "pitch_deg": math.degrees(math.atan2(rise, x)),
        }

    return Handle(lambda values: _launch_arrow({"height": 0} | values), settings)


def lab() -> Lab:
    path = Chart(
        "range_m",
        "altitude_m",
        title="Drag the orange dot",
        x_range=(-10, 160),
        y_range=(0, 70),
        extras=_strobe,
        at_cursor=_forces,
        handle=_aiming(lambda: made.settings["height"]),
    )
    made: Lab = Lab(
        throw,
        title="Throw a rock",
        speed=Slider(0, 60, 0.5),
        pitch_deg=Slider(-45, 90, 1, label="Angle"),
        height=Slider(0, 100, 1, label="Cliff height"),
        dt=Slider(0.05, 1, 0.05, label="One tick"),
        drop_one=Switch("Drop a second rock"),
        views=[path],
        presets={
            "Off the cliff": {"speed": 30, "pitch_deg": 0, "height": 60, "drop_one": True},
            "Low and fast": {"speed": 38, "pitch_deg": 25, "dt": 0.1},
            "High lob": {"speed": 38, "pitch_deg": 65, "dt": 0.1},
        },
        readouts=["time_s", "horizontal_speed_m_s", "vertical_speed_m_s", "altitude_m", "range_m"],
        story=_story,
    )
    return made


def fly_with(tick: Callable[..., Any], speed: float, pitch_deg: float) -> rl.Flight:
    def step(rates: Any, t: float, state: Any, dt: float) -> Any:
        return tick(*state.tolist(), dt)

    return rl.fly(rl.Rock(speed=speed, pitch_deg=pitch_deg), method=step, dt=MISSION_TICK, until=30)


def at_the_wall(speed: float = 35, pitch_deg: float = 50) -> rl.Flight:
    return rl.fly(rl.Rock(speed=speed, pitch_deg=pitch_deg), method="tick", dt=MISSION_TICK)


def _height_at_wall(flight: rl.Flight) -> float:
    """NaN if it never gets there."""
    x, z = flight["range_m"], flight["altitude_m"]
    return float(np.interp(WALL_DISTANCE, x, z, right=math.nan))


def _judge(flight: rl.Flight) -> str | None:
    landed = flight.summary["range_m"]
    if landed < WALL_DISTANCE:
        return f"It lands at {spoken(landed, 'm')}, and never reaches the wall."
    at_wall = _height_at_wall(flight)
    if at_wall < WALL_HEIGHT:
        return f"It hits the wall {spoken(WALL_HEIGHT - at_wall, 'm')} below the top."
    if abs(landed - TARGET) > TARGET_REACH:
        side = "beyond" if landed > TARGET else "short of"
        return f"It clears the wall, but lands {spoken(abs(landed - TARGET), 'm')} {side} the flag."
    return None


def _castle(shot: Shot) -> Iterator[Mark]:
    wall = WALL_DISTANCE + np.array([0, 3, 3, 0])
    yield Shape(wall, [0, 0, WALL_HEIGHT, WALL_HEIGHT], colour=theme.GREY)
    yield Line([TARGET, TARGET, TARGET + 9, TARGET], [0, 16, 12.5, 9], colour=theme.RED, width=2)
    yield Text(
        [WALL_DISTANCE + 3, TARGET + 9], [WALL_HEIGHT - 5, 12], ["wall", "flag"], offset=(4, 0)
    )
    if (at_wall := _height_at_wall(shot.flight)) < WALL_HEIGHT:
        yield Text(WALL_DISTANCE, at_wall, "✕", colour=theme.RED, align="middle", size=22)
    yield Arrows(0, 0, *_launch_arrow({"height": 0} | shot.settings), colour=theme.ORANGE, width=3)


def wall_lab(tick: Callable[..., Any] | None = None) -> Lab:
    """The mission's lab, flown by the learner's tick once there is one."""
    is_theirs = tick is not None and tick_exercise.is_tried(tick)

    def fly(speed: float = 35, pitch_deg: float = 50) -> dict[str, rl.Flight]:
        ours = {"Our tick": at_the_wall(speed, pitch_deg)}
        return (
            {"Your tick": fly_with(tick, speed, pitch_deg)} | ours if tick and is_theirs else ours
        )

    path = Chart(
        "range_m",
        "altitude_m",
        x_range=(0, 200),
        y_range=(0, 115),
        extras=_castle,
        handle=_aiming(lambda: 0.0),
    )
    return Lab(
        fly,
        title="Over the wall",
        name="wall",
        speed=Slider(10, 60, 0.1),
        pitch_deg=Slider(10, 89, 0.5, label="Angle"),
        views=[path],
        presets={"Flat out": {"speed": 60, "pitch_deg": 45}},
        story=lambda shot: _judge(shot.flight) or "Over the wall and onto the flag!",
        view_height=300,
    )


_FALL_TIME = math.sqrt(2 * 45 / rl.G0)

cliff_exercise = NumberExercise(
    20 * _FALL_TIME,
    "m",
    slips={
        _FALL_TIME: "That is the time of the fall, in seconds. How far does it travel in that time?",
        20
        * math.sqrt(45 / rl.G0): "The drop is ½·g·t², so the time is √(2h/g). You have lost the 2.",
        20 * _FALL_TIME**2: "2h/g is the square of the time. Take the root.",
    },
    praise="The height alone sets the time, and the time sets the distance.",
    hints=[
        "How long would a *dropped* rock take to fall 45 m?",
        "The thrown rock is in the air for just as long, and moves sideways at 20 m/s throughout.",
    ],
    working="From $h = \\tfrac12 g t^2$, the fall takes $t = \\sqrt{2 \\times 45 / 9.807} = 3.03$ s. "
    "In that time the rock goes $20 \\times 3.03 = 60.6$ m.",
)


def tick(x: float, z: float, vx: float, vz: float, dt: float) -> tuple[float, ...]:
    return x + vx * dt, z + vz * dt, vx, vz - rl.G0 * dt


tick_exercise = FunctionExercise(
    tick,
    [(0.0, 0.0, 30.0, 40.0, 1.0), (12.0, 55.0, -4.0, -9.0, 0.1), (100.0, 20.0, 15.0, 0.0, 2.5)],
    slips={
        lambda x, z, vx, vz, dt: (x + vx * dt, z + vz * dt, vx, vz + rl.G0 * dt): (
            "Your rock falls upward. Up is positive, so gravity must take away from vz."
        ),
        lambda x, z, vx, vz, dt: (x + vx * dt, z + vz * dt, vx, vz - rl.G0): (
            "That works only for ticks of one second. Gravity changes vz by g × dt."
        ),
        lambda x, z, vx, vz, dt: (x + vx * dt, z + vz * dt, vz - rl.G0 * dt): (
            "The sums are right, but vx is missing. It does not change, yet the next tick needs it."
        ),
        lambda x, z, vx, vz, dt: (x + vx, z + vz, vx, vz - rl.G0): (
            "That works only for ticks of one second. Every change needs a factor of dt."
        ),
        lambda x, z, vx, vz, dt: (x + vx * dt, z + (vz - rl.G0 * dt) * dt, vx, vz - rl.G0 * dt): (
            "You slowed the rock and then moved it. Move it first, at the velocity it came in "
            "with. (Remember your way, though: it comes into its own in lesson 08.)"
        ),
        lambda x, z, vx, vz, dt: (
            x + vx * dt,
            z + (vz - rl.G0 * dt / 2) * dt,
            vx,
            vz - rl.G0 * dt,
        ): (
            "That is the exact parabola, and better than we asked for. A tick is simpler: it "
            "moves at the present velocity and leaves out ½·g·dt²."
        ),
    },
    tolerance=2e-3,
    absolute=0.03,  # so that g = 9.8 will do
    praise="That is a whole physics engine. Run the next cell to fly it.",
    hints=[
        "Distance is speed × time: in one tick, `x` grows by `vx * dt`.",
        "Only one of the two velocities changes, and it changes by `rl.G0 * dt`.",
    ],
    working="Both positions use the velocities that the tick began with.",
)

mission = Mission(
    at_the_wall,
    _judge,
    solution={"speed": 47.3, "pitch_deg": 73},
    slips=[
        {"speed": 20, "pitch_deg": 45},
        {"speed": 35.5, "pitch_deg": 45},
        {"speed": 60, "pitch_deg": 60},
    ],
    limits={"speed": (10, 60), "pitch_deg": (10, 89)},
    praise="Many throws reach the flag, but only the steep ones come down sharply enough.",
    hints=[
        "The flag is close behind the wall, so the rock must be falling steeply when it crosses.",
        "Set the angle above 70°, then adjust the speed until the range is right.",
    ],
    working="`speed=47.3, pitch_deg=73` does it. Steeper throws work too, with more speed.",
)

LABS = (lab, wall_lab)
