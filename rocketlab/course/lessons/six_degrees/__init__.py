"""20: which way does it turn?"""

import math
from functools import lru_cache
from typing import Any

import rocketlab as rl
from rocketlab.course import Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.six_degrees import views
from rocketlab.course.lessons.six_degrees.brick import brick_lab
from rocketlab.course.lessons.six_degrees.brick import quaternion_rate as quaternion_rate
from rocketlab.course.lessons.six_degrees.brick import step_exercise as step_exercise
from rocketlab.course.lessons.six_degrees.wind_triangle import diagram as diagram
from rocketlab.flight.crafts.model_rocket.report import FAST_DEPLOYMENT
from rocketlab.ui import Choice, Design, Lab, RocketScene, Shot, Slider

prediction = Prediction(
    "A rocket with good fins leaves an upright rail, in a steady wind from the west. Where is it "
    "at the top of its climb?",
    Guess(
        "East of the pad: downwind",
        "That is where a balloon would be. But the wind pushes hardest on the fins, which are at "
        "the back. Press “Breezy” below, and see where that leaves the nose, and so the thrust.",
    ),
    Guess(
        "Straight above the pad",
        "It is fast at burnout, but it leaves the rail slowly, and there the wind matters. Press "
        "“Breezy” below, and watch the first half second.",
    ),
    Guess(
        "West of the pad: upwind",
        "The wind pushes the tail east, so the nose points west, and the motor does the rest. "
        "Press “Breezy” below to see it.",
        is_right=True,
    ),
)

OPENINGS = {
    "As designed": "as designed",
    "At apogee": "apogee",
    **{f"{height} m up": height for height in (300, 150, 100, 50)},
    "Never": "never",
}
MODELS: dict[str, tuple[str, ...]] = {
    "Full model": (),
    "Classic inertia": ("inertia",),
    "Classic moment": ("moment",),
}
MISSION_WIND, LONGEST_WALK, SOFT_LANDING = 6.0, 100.0, 6.0

_sample = lru_cache(rl.sample)


@lru_cache(maxsize=32)
def _refitted(rocket: rl.Rocket, span_percent: float, classic: tuple[str, ...] = ()) -> rl.Rocket:
    if rocket.fins and span_percent != 100:
        rocket = rocket.with_fin_span(span_percent / 100 * max(fins.span for fins in rocket.fins))
    return rocket.but(classic=classic) if classic else rocket


def _main_parachute(rocket: rl.Rocket) -> rl.Recovery | None:
    """The largest on the top stage."""
    aboard = [one for one in rocket.recovery if one.stage == 0 and one.trigger != "never"]
    return max(aboard, key=lambda one: one.drag_area, default=None)


def _repacked(rocket: rl.Rocket, percent: float, opens: str | float) -> list[rl.Recovery]:
    changes: dict[str, Any] = {}
    if not isinstance(opens, str):
        changes = {"trigger": "altitude", "altitude": opens, "lag": 0}
    elif opens != "as designed":
        changes = {"trigger": opens, "lag": 0}
    main = _main_parachute(rocket)
    return [
        one.but(drag_area=one.drag_area * (percent / 100) ** 2, **changes) if one is main else one
        for one in rocket.recovery
    ]


def launch(
    design: rl.Rocket | str = "kestrel",
    wind: float = 0,
    tilt_deg: float = 0,
    rail: float = 1.8,
    span_percent: float = 100,
    chute_percent: float = 100,
    opens: str | float = "as designed",
) -> rl.Flight:
    rocket = _refitted(_sample(design) if isinstance(design, str) else design, span_percent)
    ready = rocket.but(
        rail=rl.Rail(
            length=rail, pitch_deg=90 - abs(tilt_deg), heading_deg=270 if tilt_deg < 0 else 90
        ),
        recovery=_repacked(rocket, chute_percent, opens),
    )
    return rl.fly(ready, world=rl.World(wind=rl.Wind.steady(wind)))


def _where(east: float) -> str:
    if abs(east) < 0.5:
        return "at the pad"
    return f"{abs(east):,.0f} m {'east' if east > 0 else 'west'}"


def _story(shot: Shot) -> str:
    flight, rocket = shot.flight, shot.flight.craft
    idle = [
        "It has no flat fins to resize." * (not rocket.fins),
        "It has no parachute." * (not any(one.stage == 0 for one in rocket.recovery)),
    ]
    top, told = flight.event("apogee"), flight.story
    if top and flight.event("landing"):
        place = _where(top["x_m"]).replace("at the", "over the")
        verb = "landed" if flight.outcome == "landed" else "crashed"
        told = " ".join(
            [
                f"It peaked {top['altitude_m']:,.0f} m up, {place}, and {verb} "
                f"{_where(flight.last['x_m'])}, falling at {-flight.last['vertical_speed_m_s']:.1f} m/s.",
                *(words for words in flight.summary["warnings"] if words not in rocket.notes),
            ]
        )
    return " ".join(filter(None, [told, *idle, *rocket.notes]))


def _wind() -> Slider:
    return Slider(0, 10, 0.5, label="West wind", unit="m/s")


def _span() -> Slider:
    return Slider(20, 160, 5, label="Fin span", unit="%")


def lab() -> Lab:
    return Lab(
        launch,
        title="Launch day",
        design=Design(),
        wind=_wind(),
        tilt_deg=Slider(-20, 20, 0.5, label="Rail tilt east"),
        rail=Slider(0.5, 6, 0.1, label="Rail length"),
        span_percent=_span(),
        chute_percent=Slider(40, 160, 5, label="Main chute width", unit="%"),
        opens=Choice(OPENINGS, label="Main opens"),
        views=[RocketScene(), [views.path_chart(), views.lean_chart(), views.events_table()]],
        presets={
            "Breezy": {"wind": 6},
            "Tiny fins": {"wind": 6, "span_percent": 30},
            "Two stages": {"design": _sample("relay"), "wind": 3},
            "Long walk": {"wind": 6, "opens": "apogee"},
        },
        readouts=["aoa_deg", "airspeed_m_s", "rail_exit_speed_m_s", "margin_cal", "apogee_m"],
        story=_story,
        cursor=0.0,
        view_height=370,
    )


def three_ways(
    design: str = "kestrel", wind: float = 6, span_percent: float = 100
) -> dict[str, rl.Flight]:
    world = rl.World(wind=rl.Wind.steady(wind))
    return {
        label: rl.fly(_refitted(_sample(design), span_percent, classic), world=world)
        for label, classic in MODELS.items()
    }


def _verdicts(shot: Shot) -> str:
    def verdict(flight: rl.Flight) -> str:
        top = flight.event("apogee")
        if flight.summary["tumbled"] or top is None:
            return "tumbles"
        return f"peaks {top['altitude_m']:,.0f} m up, {_where(top['x_m']).replace('at the', 'over the')}"

    return " ".join(f"{label}: {verdict(flight)}." for label, flight in shot.flights.items())


def classic_lab() -> Lab:
    return Lab(
        three_ways,
        title="Two short cuts",
        name="classic",
        design=Choice({n.capitalize(): n for n in ("sparrow", "kestrel", "relay")}, label="Rocket"),
        wind=_wind(),
        span_percent=_span(),
        views=[views.lean_chart(), views.path_chart(with_events=False)],
        presets={"Heavy tail": {"design": "relay"}, "Tiny fins": {"span_percent": 30}},
        readouts=["margin_cal", "rail_exit_speed_m_s"],
        story=_verdicts,
        view_height=300,
    )


angle_exercise = NumberExercise(
    math.degrees(math.atan2(5, 12)),
    "degrees",
    slips={
        math.atan2(5, 12): "That is in radians. math.degrees will convert it.",
        math.degrees(
            math.atan2(12, 5)
        ): "That is measured from the horizontal. The nose points up.",
        math.degrees(math.asin(5 / 12)): "12 m/s is a side of the triangle, not its hypotenuse.",
        math.degrees(5 / 12): "5/12 is the tangent of the angle, and not the angle itself.",
    },
    praise="Fins lose their grip on the air at about 20°, so this rocket needs a longer rail or a calmer day.",
    hints=[
        "Draw the air as the rocket feels it: 12 m/s from above and 5 m/s from the side.",
        "The tangent of the angle is the sideways speed over the lengthways speed.",
    ],
    working="$\\arctan(5/12) = 22.6°$.",
)


def on_the_day(tilt_deg: float, chute_percent: float, opens: str | float) -> rl.Flight:
    if isinstance(opens, str) and opens not in OPENINGS.values():
        raise rl.BadInput(f"opens should be a height in metres, such as 150, not {opens!r}.")
    return launch(wind=MISSION_WIND, tilt_deg=tilt_deg, chute_percent=chute_percent, opens=opens)


def _judge(flight: rl.Flight) -> str | None:
    for event in flight.events:
        if event.name == "deployment" and event["airspeed_m_s"] > FAST_DEPLOYMENT:
            speed = event["airspeed_m_s"]
            return f"The {event.detail.lower()} opens at {speed:.1f} m/s, and may tear."
    if (fall := -flight.last["vertical_speed_m_s"]) > SOFT_LANDING:
        return f"It comes down at {fall:.1f} m/s, which could crack a fin."
    if flight.summary["range_m"] > LONGEST_WALK:
        return f"It lands safely, but {_where(flight.last['x_m'])} of the pad."
    return None


mission = Mission(
    on_the_day,
    _judge,
    solution={"tilt_deg": -6, "chute_percent": 85, "opens": 50},
    slips=[
        {"tilt_deg": 0, "chute_percent": 100, "opens": 150},
        {"tilt_deg": -14, "chute_percent": 100, "opens": 150},
        {"tilt_deg": -5, "chute_percent": 50, "opens": 50},
    ],
    limits={"tilt_deg": (-20, 20), "chute_percent": (40, 160)},
    praise="Upwind on the way up, and as little time as you dare on the way down.",
    hints=[
        "Tilting into the wind helps, until the rocket is still flying fast sideways at apogee.",
        "Every second under a parachute costs 6 m. Open the main late, and make it no larger than "
        "it needs to be.",
    ],
    working="`tilt_deg=-6, chute_percent=85, opens=50` does it.",
)

LABS = (lab, classic_lab, brick_lab)
