"""19: why fins?"""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.fins import views
from rocketlab.flight.channels import spoken
from rocketlab.kernels.rocket_air import air_loads
from rocketlab.models.description import number
from rocketlab.models.model_rocket.aerodynamics import extent
from rocketlab.ui import Chart, Design, Lab, RocketScene, Shot, Slider, Switch

prediction = Prediction(
    "Your model rocket cartwheels as soon as it leaves the rail. You have a lump of clay. Where "
    "should you put it?",
    Guess(
        "In the tail, to keep it low",
        "That steadies a skittle, because the floor pushes up on its base. A rocket has no floor. "
        "Press “Clipped fins” below, add some ballast, and slide it from tail to nose.",
    ),
    Guess(
        "In the nose",
        "Top-heavy is just what a rocket wants. Press “Clipped fins” below, and find the least "
        "ballast that cures it.",
        is_right=True,
    ),
    Guess(
        "Nowhere: weight cannot help",
        "Gravity cannot turn a flying rocket, it is true. But the clay moves the point that the "
        "air turns it about. Press “Clipped fins” below, and add some ballast.",
    ),
)

BREEZE = 2.0  # m/s, for a design whose own day is calm: something has to start a swing
IN_THE_NOSE = 10.0  # per cent of the length
WIDEST_MM, WANTED_HEIGHT = 19.0, 360.0

_sample = cache(rl.sample)


def modified(
    design: rl.Rocket | str,
    span_percent: float = 100,
    ballast_percent: float = 0,
    place_percent: float = IN_THE_NOSE,
) -> rl.Rocket:
    """In shares of its own span, mass and length, so that one set of sliders suits any rocket."""
    rocket = original = _sample(design) if isinstance(design, str) else design
    if rocket.fins and span_percent != 100:
        rocket = rocket.with_fin_span(span_percent / 100 * max(fins.span for fins in rocket.fins))
    if ballast_percent:
        front, back = extent(original.pieces)
        place = front + place_percent / 100 * (back - front)
        rocket = rocket.with_ballast(ballast_percent / 100 * original.mass, place)
    if not rocket.world.wind.at(rocket.world.site.elevation).speed:
        rocket = rocket.but(world=rocket.world.but(wind=rl.Wind.steady(BREEZE)))
    return rocket


def launch(
    design: rl.Rocket | str = "sparrow",
    span_percent: float = 100,
    ballast_percent: float = 0,
    place_percent: float = 50,
    cut_out: bool = False,
    constant_drag: bool = False,
) -> dict[str, rl.Flight]:
    rocket = modified(design, span_percent, ballast_percent, place_percent)
    classic = ["cut-out"] * cut_out + ["drag"] * constant_drag
    if not classic:
        return {"": rl.fly(rocket)}
    return {"Classic": rl.fly(rocket.but(classic=classic)), "Part by part": rl.fly(rocket)}


def _calibres(margin: float) -> str:
    return f"{margin:z.2f} calibres".replace("-", "−")


def _story(shot: Shot) -> str:
    flight, margin = shot.flight, shot.flight.craft.margin()
    verdict = "Stable" if margin >= 1 else "Barely stable" if margin > 0 else "Unstable"
    top = spoken(flight.summary["apogee_m"], "m")
    if flight.event("rail exit") is None:
        fate = "It is too heavy to leave the rail."
    else:
        fate = (
            f"It tumbles, and reaches {top}." if flight.summary["tumbled"] else f"It reaches {top}."
        )
    told = [f"{verdict}: the CP is {'behind' if margin > 0 else 'ahead of'} the CG.", fate]
    if right := shot.flights.get("Part by part"):
        told = [
            f"By the classic rules it is {verdict.lower()}.",
            fate,
            f"Part by part, it has {_calibres(right.craft.margin())} and reaches "
            f"{spoken(right.summary['apogee_m'], 'm')}.",
        ]
    if not flight.craft.fins:
        told.append("It has no flat fins for the span slider to stretch.")
    if len(flight.craft.stages) > 1:
        told.append("The margin is for all its stages together.")
    return " ".join([*told, *flight.craft.notes])


def _balance(shot: Shot, time: float) -> dict[str, str]:
    rocket = shot.flight.craft
    span = max((fins.span for fins in rocket.fins), default=None)
    return {
        "Margin": _calibres(rocket.margin()),
        "CG": f"{rocket.cg() * 100:.1f} cm",
        "CP": f"{rocket.cp() * 100:.1f} cm",
        "Fin span": f"{span * 1000:.0f} mm" if span else "—",
        "Mass": f"{rocket.mass * 1000:.1f} g" if rocket.mass < 1 else spoken(rocket.mass, "kg"),
    }


def lab() -> Lab:
    return Lab(
        launch,
        title="Balance a rocket",
        design=Design(),
        span_percent=Slider(10, 200, 5, label="Fin span"),
        ballast_percent=Slider(0, 50, 1, label="Ballast", unit="% of mass"),
        place_percent=Slider(0, 100, 1, label="Placed at", unit="% back"),
        cut_out=Switch("Classic: cut-out CP"),
        constant_drag=Switch("Classic: constant drag"),
        views=[
            [views.drawing(), views.parts(), views.drag()],
            [views.swing(), RocketScene(), Chart("range_m", "altitude_m", rocket=True)],
        ],
        shares=(3, 2),
        presets={
            "Clipped fins": {"span_percent": 40},
            "Cut-out": {"cut_out": True},
            "Constant drag": {"design": "kestrel", "constant_drag": True},
            "Two stages": {"design": "relay"},
        },
        readouts=[_balance, "apogee_m"],
        story=_story,
        cursor=0.6,
    )


def centre_of_pressure(slopes: Sequence[float], places: Sequence[float]) -> float:
    moment = sum(slope * place for slope, place in zip(slopes, places, strict=True))
    return moment / sum(slopes)


def pushed_at(rocket: rl.Rocket, find_cp: Callable[..., Any]) -> rl.Rocket:
    """The rocket with its own air forces, tabulated, but acting wherever a function says."""
    _, slopes, places = map(list, zip(*rocket.normal_forces(), strict=True))
    cp = number(
        "Your centre of pressure", find_cp(slopes, places), -rocket.length, 2 * rocket.length
    )
    aero, air = rocket.built()[1], rl.Atmosphere.standard().at(0)
    rows = []
    for mach in (0.05, 0.2, 0.4):
        speed = mach * air.sound_speed
        unit_load = 0.5 * air.density * speed**2 * aero.shape.area
        for degrees in (0, 2, 5, 10, 20, 45, 90, 135, 180):
            angle = math.radians(degrees)
            flow = speed * math.sin(angle), 0.0, speed * math.cos(angle)
            force, _ = air_loads(flow, (0.0, 0.0, 0.0), 0.0, air, False, aero)
            normal, axial = -force[0] / unit_load, -force[2] / unit_load
            rows.append((mach, degrees, axial, normal, 0, 0, -normal * cp / rocket.diameter, 0))
    return rocket.but(drag=rl.Coefficients(rows=rows))


def _packed(span_mm: float, ballast_g: float) -> rl.Rocket:
    sparrow = _sample("sparrow")
    place = IN_THE_NOSE / 100 * sparrow.length
    return sparrow.with_fin_span(span_mm / 1000).with_ballast(ballast_g / 1000, place)


def post(span_mm: float = 42, ballast_g: float = 0) -> rl.Flight:
    return rl.fly(_packed(span_mm, ballast_g))


def _judge(flight: rl.Flight) -> str | None:
    rocket, top = flight.craft, flight.summary["apogee_m"]
    if (span := rocket.fins[0].span * 1000) > WIDEST_MM + 1e-6:
        return f"Fins of {span:.1f} mm will not go into the tube."
    if rocket.margin() < 1:
        return f"It fits, but a margin of {_calibres(rocket.margin())} is not safe."
    if top < WANTED_HEIGHT:
        return f"It fits and it is stable, but it is heavy: it reaches only {spoken(top, 'm')}."
    return None


def tube_lab(centre_of_pressure: Callable[..., Any] | None = None) -> Lab:
    """The mission's lab. Once the learner has a function, the air pushes where it says."""
    is_theirs = centre_of_pressure is not None and cp_exercise.is_tried(centre_of_pressure)

    def fly(span_mm: float = 42, ballast_g: float = 0) -> dict[str, rl.Flight]:
        ours = {"Our CP": post(span_mm, ballast_g)}
        if not (centre_of_pressure and is_theirs):
            return ours
        theirs = pushed_at(ours["Our CP"].craft, centre_of_pressure)
        return {"Your CP": rl.fly(theirs, until=200)} | ours

    def story(shot: Shot) -> str:
        ours = shot.flights["Our CP"]
        told = _judge(ours) or "It fits the tube, flies straight, and clears 360 m!"
        if abs(shot.flight.craft.cp() - ours.craft.cp()) > 0.001:
            told += f" The drawing has your CP; ours is at {ours.craft.cp() * 100:.1f} cm."
        return told

    def apogee(shot: Shot, time: float) -> dict[str, str]:
        return {
            f"Apogee, {label[0].lower()}{label[1:]}": spoken(flight.summary["apogee_m"], "m")
            for label, flight in shot.flights.items()
        }

    return Lab(
        fly,
        title="Into the postal tube",
        name="tube",
        span_mm=Slider(5, 50, 0.5, label="Fin span"),
        ballast_g=Slider(0, 30, 0.5, label="Clay in the nose", unit="g"),
        views=[views.drawing(), views.swing()],
        shares=(3, 2),
        presets={
            "Just cut them": {"span_mm": 19},
            "All the clay": {"span_mm": 19, "ballast_g": 30},
        },
        readouts=[_balance, apogee],
        story=story,
        cursor=0.6,
        view_height=280,
    )


clay_exercise = NumberExercise(
    80 * (32 - 30) / (30 - 5),
    "g",
    slips={
        80
        * (33 - 32)
        / (32 - 5): "Find where the CG must go first: one whole calibre ahead of the CP.",
        80 * (32 - 30) / 30: "The clay is 5 cm from the tip, so its lever is shorter than 30 cm.",
        80
        * (32 - 30)
        / (32 - 5): "Measure the clay's lever from the new CG, not from the old one.",
    },
    praise="A little clay goes a long way, because its lever is so long.",
    hints=[
        "One calibre is 3 cm, so the CG must move to 30 cm.",
        "Think of a see-saw pivoted at 30 cm, with the rocket on one side and the clay on the other.",
    ],
    working="The CG must be at $33 - 3 = 30$ cm. About that point the rocket's 80 g has a lever of "
    "2 cm and the clay has 25 cm, so it takes $80 \\times 2 / 25 = 6.4$ g.",
)

cp_exercise = FunctionExercise(
    centre_of_pressure,
    [
        ([2.0, 10.0], [0.05, 0.41]),
        ([2.0, 11.6, -1.0], [0.13, 1.09, 1.18]),
        ([2.0, 1.5, 6.0, 14.0], [0.08, 0.3, 0.52, 0.7]),
    ],
    slips={
        lambda slopes, places: sum(places) / len(places): (
            "That gives every part an equal say. Weight each place by its slope."
        ),
        lambda slopes, places: centre_of_pressure(slopes, places) * sum(slopes): (
            "That is the total moment. Divide it by the total slope to get a place."
        ),
        lambda slopes, places: centre_of_pressure(slopes, places) * sum(slopes) / len(slopes): (
            "Divide by the sum of the slopes, not by how many there are."
        ),
        lambda slopes, places: centre_of_pressure([abs(s) for s in slopes], places): (
            "Keep the signs. A tail that narrows really does push the wrong way."
        ),
    },
    praise="That is the last line of Barrowman's method. Run the next cell to fly by it.",
    hints=[
        "`zip(slopes, places)` gives you each part's pair of numbers.",
        "Add up slope × place over the parts, and divide by `sum(slopes)`.",
    ],
    working="It is the sum that finds a centre of gravity, with slopes in place of masses.",
)

mission = Mission(
    post,
    _judge,
    solution={"span_mm": 19, "ballast_g": 10},
    slips=[
        {"span_mm": 42, "ballast_g": 0},
        {"span_mm": 19, "ballast_g": 0},
        {"span_mm": 19, "ballast_g": 30},
    ],
    limits={"span_mm": (5, 50), "ballast_g": (0, 30)},
    praise="Small fins and a heavy nose: you have reinvented the javelin.",
    hints=[
        "Keep every millimetre of fin that the tube allows.",
        "Add clay until the margin just passes 1. Any more only costs height.",
    ],
    working="`span_mm=19, ballast_g=10` does it.",
)

LABS = (lab, tube_lab)
