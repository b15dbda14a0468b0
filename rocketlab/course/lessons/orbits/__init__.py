"""07: why don't satellites fall?"""

import math
from collections.abc import Callable, Iterator
from typing import Any

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.orbits.ellipse import shape_lab
from rocketlab.course.lessons.orbits.views import diagram, ends, loaded, rings
from rocketlab.flight.channels import spoken
from rocketlab.flight.crafts.orbital import in_km
from rocketlab.flight.plain_python import like_state
from rocketlab.ui import Chart, Globe, Lab, Mark, Shape, Shot, Slider
from rocketlab.ui.page import theme

prediction = Prediction(
    "The crew of a space station 400 km up float about, and so does anything they let go of. "
    "How strong is gravity there, compared with its strength on the ground?",
    Guess(
        "There is none",
        "It certainly looks that way. But with no gravity the station would fly off in a "
        "straight line. Press “Space station” below, and read the gravity under the picture.",
    ),
    Guess(
        "About a tenth",
        "Gravity does fade, but with distance from the Earth's centre, and the ground is "
        "6,371 km from there already. Press “Space station” below, and read the gravity.",
    ),
    Guess(
        "About nine tenths",
        "So it is not for want of gravity that they float. Use the cannon below to find out "
        "what does keep them up.",
        is_right=True,
    ),
)

MU, RADIUS = rl.EARTH.mu, rl.EARTH.radius
DT = 10.0
LONGEST_WATCH, ESCAPE_WATCH = 12 * 3600.0, 3600.0
TOWER, LAP, LAP_SLACK, LOWEST, HIGHEST = 400e3, 7200.0, 60.0, 200e3, 250e3

Elements = Callable[[float, float, float, float, float], Any]


def fire(speed: float = 5000, altitude_km: float = 800, pitch_deg: float = 0) -> rl.Flight:
    ball = loaded(altitude_km * 1000, speed, pitch_deg)
    watch = min(ball.period, LONGEST_WATCH) if ball.energy < 0 else ESCAPE_WATCH
    return rl.fly(ball, dt=DT, until=watch)


def _story(shot: Shot) -> str:
    flight, orbit = shot.flight, shot.flight.craft
    time = spoken(flight.last["time_s"], "s")
    if flight.event("impact"):
        return f"Hit the ground after {time}: periapsis is {in_km(-orbit.periapsis)} underground."
    if orbit.energy >= 0:
        return f"{flight.story} It will slow for ever, and never turn back."
    if orbit.period > LONGEST_WATCH:
        return f"Still away after {time}, but gravity wins: apoapsis is {in_km(orbit.apoapsis)} up."
    return f"In orbit: it fell for {time}, missed the Earth, and came back to the cannon."


def _gravity(shot: Shot, time: float) -> dict[str, str]:
    share = shot.flight.at(time)["gravity_m_s2"] / (MU / RADIUS**2)
    return {"Gravity": f"{share:.{0 if share >= 0.1 else 1}%} of the ground's"}


def _shape(shot: Shot, time: float) -> dict[str, str]:
    orbit = shot.flight.craft
    return {
        "Periapsis": in_km(orbit.periapsis).replace("-", "−"),
        "Apoapsis": in_km(orbit.apoapsis) if orbit.energy < 0 else "none",
        "Eccentricity": f"{orbit.eccentricity:.3f}",
        "Period": spoken(orbit.period, "s") if orbit.energy < 0 else "none",
    }


def lab() -> Lab:
    return Lab(
        fire,
        title="Newton's cannon",
        speed=Slider(0, 12_000, 10),
        altitude_km=Slider(100, 2000, 10, label="Cannon height"),
        pitch_deg=Slider(-30, 90, 1, label="Angle"),
        views=[
            Globe(title="From space", camera="side", orbit=False),
            [
                diagram(ends, title="Cutaway"),
                Chart("time_s", "speed_m_s", x_range=(0, 7200), y_range=(0, 10_000)),
                Chart("time_s", "altitude_m", x_range=(0, 7200), y_range=(0, 2e6)),
            ],
        ],
        presets={
            "Space station": {"speed": 7672.6, "altitude_km": 400},
            "Long ellipse": {"speed": 9000},
            "Aim high": {"speed": 7460, "pitch_deg": 30},
            "Escape": {"speed": 11_000},
        },
        readouts=["altitude_m", "speed_m_s", _gravity, _shape],
        story=_story,
    )


def from_the_tower(speed: float = 7800, pitch_deg: float = 0) -> rl.Flight:
    return fire(speed, TOWER / 1000, pitch_deg)


def _judge(flight: rl.Flight) -> str | None:
    orbit = flight.craft
    if flight.event("impact"):
        return f"It hits the ground: periapsis is {in_km(-orbit.periapsis)} underground."
    if abs(orbit.period - LAP) > LAP_SLACK:
        verdict = "late" if orbit.period > LAP else "early"
        return f"A lap takes {spoken(orbit.period, 's')}, so it comes back {verdict}."
    if not LOWEST <= orbit.periapsis <= HIGHEST:
        verdict = "low" if orbit.periapsis < LOWEST else "high"
        return f"On time, but periapsis is too {verdict}, at {spoken(orbit.periapsis, 'm')}."
    return None


def forecast(function: Elements, speed: float, pitch_deg: float) -> tuple[float, float]:
    """The a and e that a function gives for a shot from the tower."""
    pitch = math.radians(pitch_deg)
    result = function(0.0, RADIUS + TOWER, speed * math.cos(pitch), speed * math.sin(pitch), MU)
    a, e = like_state(result, 2, "elements").tolist()
    if not (0 < a < math.inf and math.isfinite(e)):
        raise rl.BadInput(
            f"elements gave a = {a:.4g} m and e = {e:.4g}, but this orbit is an ellipse: "
            "both must be finite, and a must be positive."
        )
    return a, e


def _goals(shot: Shot) -> Iterator[Mark]:
    """The mission's two windows, which are too fine to see beside the whole Earth."""
    early, late, top = LAP - LAP_SLACK, LAP + LAP_SLACK, 3.5e6
    for x, z, colour, label in (
        ([0, late, late, 0], [LOWEST, LOWEST, HIGHEST, HIGHEST], theme.RED, "Dip to here"),
        ([early, late, late, early], [0, 0, top, top], theme.YELLOW, "Back by now"),
    ):
        yield Shape(x, z, colour=colour, opacity=0.6, label=label, framed=False)


def tower_lab(function: Elements | None = None) -> Lab:
    """The mission's lab. The learner's elements draw the rings, and say when the lap is over."""
    chosen = function if function and elements_exercise.is_tried(function) else elements
    whose = "Our" if chosen is elements else "Your"

    def fly(speed: float = 7800, pitch_deg: float = 0) -> rl.Flight:
        a, _ = forecast(chosen, speed, pitch_deg)
        lap = math.tau * a * math.sqrt(a / MU)
        return rl.fly(loaded(TOWER, speed, pitch_deg), dt=DT, until=min(lap, LONGEST_WATCH))

    def limits(shot: Shot) -> Iterator[Mark]:
        a, e = forecast(chosen, **shot.settings)
        yield rings(a * (1 - e), a * (1 + e), colour=theme.GREEN, label=f"{whose} a(1 ± e)")

    def predicted(shot: Shot, time: float) -> dict[str, str]:
        a, e = forecast(chosen, **shot.settings)
        return {f"{whose} a": in_km(a), f"{whose} e": f"{e:.3f}"}

    heights = Chart(
        "time_s",
        "altitude_m",
        x_range=(0, 8400),
        y_range=(0, 3.5e6),
        extras=_goals,
        ghosts=False,
    )
    return Lab(
        fly,
        title="Back in two hours",
        name="tower",
        speed=Slider(7000, 9000, 5),
        pitch_deg=Slider(-15, 15, 0.1, label="Angle"),
        views=[diagram(limits, title="From the tower", reach=(-11e6, 11e6)), heights],
        presets={"Circle": {"speed": 7675}, "Fast and tilted": {"speed": 8600, "pitch_deg": 8}},
        readouts=[predicted, _shape],
        story=lambda shot: _judge(from_the_tower(**shot.settings)) or "On time, and low enough!",
        view_height=360,
    )


SIDEREAL_DAY = 86_164.0
_STATIONARY = (MU * SIDEREAL_DAY**2 / math.tau**2) ** (1 / 3)

stationary_exercise = NumberExercise(
    (_STATIONARY - RADIUS) / 1000,
    "km",
    slips={
        _STATIONARY / 1000: "That is a, measured from the Earth's centre. How far up is it?",
        (_STATIONARY * math.tau ** (1 / 3) - RADIUS) / 1000: (
            "When you square the period, the 2π is squared as well."
        ),
        (_STATIONARY * math.tau ** (2 / 3) - RADIUS) / 1000: "The 2π has gone missing.",
    },
    praise="That is the geostationary orbit, and it is why a television dish never has to move.",
    hints=[
        "Square both sides of the formula for the period, and solve for $a^3$.",
        "Work in metres and seconds. A cube root is `** (1 / 3)`. Then take off the Earth's radius.",
    ],
    working="$a = (\\mu T^2 / 4\\pi^2)^{1/3}$ is 42,164 km. Less the Earth's 6,371 km, that "
    "is 35,793 km up.",
)


def elements(x: float, z: float, vx: float, vz: float, mu: float) -> tuple[float, float]:
    energy = (vx**2 + vz**2) / 2 - mu / math.hypot(x, z)
    h = x * vz - z * vx
    return -mu / (2 * energy), math.sqrt(max(1 + 2 * energy * h**2 / mu**2, 0))


def _with_sign_lost(*state: float) -> tuple[float, float]:
    a, e = elements(*state)
    return -a, e


def _with_root_lost(*state: float) -> tuple[float, float]:
    a, e = elements(*state)
    return a, e**2


def _with_height_added(x: float, z: float, vx: float, vz: float, mu: float) -> tuple[float, float]:
    energy = (vx**2 + vz**2) / 2 + mu / math.hypot(x, z)
    return -mu / (2 * energy), math.sqrt(1 + 2 * energy * (x * vz - z * vx) ** 2 / mu**2)


def _as_if_level(x: float, z: float, vx: float, vz: float, mu: float) -> tuple[float, float]:
    return elements(0, math.hypot(x, z), math.hypot(vx, vz), 0, mu)


elements_exercise = FunctionExercise(
    elements,
    [
        (0.0, 7.0e6, 8500.0, 0.0, MU),
        (5.0e6, 6.0e6, 6000.0, -2000.0, MU),
        (-1.5e6, 1.2e6, 900.0, 1500.0, rl.MOON.mu),
    ],
    slips={
        _with_sign_lost: "Your a is negative. The energy is negative too, so a = −μ/(2ε).",
        _with_root_lost: "Your a is right, but you have returned e². Take the square root.",
        _with_height_added: "The energy of height is negative: take μ/r away from v²/2.",
        _as_if_level: "h = r·v holds only for a level shot. In general, h = x·vz − z·vx.",
        lambda x, z, vx, vz, mu: elements(x, z, vx, vz, MU): (
            "That works only round the Earth. Use the mu that you are given."
        ),
        lambda *state: elements(*state)[::-1]: "Both are right. Return a first, and then e.",
    },
    praise="One moment of a flight now tells you all the rest. Run the next cell to use it.",
    hints=[
        "Find the distance first: `r = (x**2 + z**2) ** 0.5`. Then the energy, then `h`.",
        "`a` needs only the energy. `e` needs the energy and `h`.",
    ],
    working="For a perfect circle, rounding can leave a tiny negative number under the root. "
    "The `max` guards against that.",
)

mission = Mission(
    from_the_tower,
    _judge,
    solution={"speed": 8265, "pitch_deg": 5},
    slips=[
        {"speed": 7200, "pitch_deg": 0},
        {"speed": 7800, "pitch_deg": 0},
        {"speed": 8600, "pitch_deg": 0},
        {"speed": 8265, "pitch_deg": 0},
        {"speed": 8265, "pitch_deg": 7},
    ],
    limits={"speed": (7000, 9000), "pitch_deg": (-15, 15)},
    praise="The speed chose the size and the period, and the angle changed only the shape.",
    hints=[
        "The period depends on the energy alone, and the energy does not care where you aim.",
        "Fire level until the period is right. Then leave the speed alone, and tilt the cannon.",
    ],
    working="A two-hour lap needs $a$ = 8,059 km, and so about 8,265 m/s. Then `pitch_deg=5` "
    "brings periapsis into the band. So does `pitch_deg=-5`, on the mirror-image ellipse.",
)

LABS = (lab, shape_lab, tower_lab)
