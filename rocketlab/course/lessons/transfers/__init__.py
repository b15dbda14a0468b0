"""13: how do I catch a station?"""

import math
from collections.abc import Callable
from typing import Any

import rocketlab as rl
from rocketlab.analysis.missions import NEAR_ENOUGH
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.transfers.hohmann_diagram import diagram as diagram
from rocketlab.course.lessons.transfers.station_frame import (
    close_up_view,
    closest_pass,
    places_from,
    station_view,
)
from rocketlab.errors import BadInput
from rocketlab.flight.channels import spoken
from rocketlab.models.description import number
from rocketlab.ui import Lab, Shot, Slider
from rocketlab.ui.ground_track import GroundTrack
from rocketlab.ui.space import BurnTable, Node, SpaceMap

prediction = Prediction(
    "A space station is 500 km ahead of you, in the very same circular orbit. You point straight "
    "along the orbit towards it, and fire your engine for a few seconds. Where are you, one lap "
    "later?",
    Guess(
        "Closer to it",
        "For ten minutes or so, you are. But extra speed carries you up to a larger orbit, and a "
        "larger orbit takes longer. Press “Chase it” below, and watch from the station.",
    ),
    Guess(
        "Still 500 km behind",
        "You do come back to the place where you fired, but not at the same time as before. "
        "Press “Chase it” below, and see how far the station has got by then.",
    ),
    Guess(
        "Farther behind",
        "Speeding up has made you late. Press “Chase it” below to see how, then find a way to "
        "turn this to your advantage.",
        is_right=True,
    ),
)

WORLD = rl.World(atmosphere="vacuum")
MU, RADIUS = rl.EARTH.mu, rl.EARTH.radius
STEP = 0.1  # s, while the engine runs
LOW, HIGH, GEOSTATIONARY = 200e3, 400e3, 42_164e3 - RADIUS  # altitudes
TILT_DEG, CAPE_DEG = 51.6, 28.5
GAP, HEAD_START_DEG = 500e3, 15.0
TURNING_TIME = 120.0  # s before the earliest burn
ALONGSIDE = 1200.0  # s flown after a rendezvous
AT_THE_EQUATOR = 20  # minutes into the climb to a high orbit
DAY = 86_164.0  # s, by the stars


def _station(ahead_deg: float) -> rl.Orbit:
    return rl.Orbit.from_elements(HIGH, 0, TILT_DEG, true_anomaly_deg=ahead_deg)


NEIGHBOUR, STATION = _station(math.degrees(GAP / (RADIUS + HIGH))), _station(HEAD_START_DEG)

Planner = Callable[[float, float, float], Any]


def fly_tug(orbit: rl.Orbit, *burns: rl.Manoeuvre, until: float, thrust: float = 50e3) -> rl.Flight:
    engine = rl.Engine(thrust=thrust, isp_vacuum=320, isp_sea_level=0, spool_time=0)
    stage = rl.Stage(engine=engine, propellant=6000, dry_mass=700, diameter=2.5)
    tug = rl.InOrbit(vehicle=rl.Vehicle(name="Tug", stages=(stage,), payload=300), orbit=orbit)
    return rl.fly(tug, rl.FlightPlan(*burns), world=WORLD, dt=STEP, until=until)


def chase(prograde: float = 0, radial: float = 0, laps: float = 1) -> rl.Flight:
    start = rl.Orbit.circular(HIGH, TILT_DEG)
    burn = rl.Manoeuvre(time=TURNING_TIME, prograde=prograde, radial=radial)
    lap = burn.applied_to(start.after(burn.time)).period
    return fly_tug(start, burn, until=burn.time + laps * lap)


def _in_words(ahead: float) -> str:
    return f"{abs(ahead) / 1e3:,.1f} km {'ahead' if ahead > 0 else 'behind'}"


def _chase_story(shot: Shot) -> str:
    flight = shot.flight
    ahead, above = places_from(NEIGHBOUR, flight, math.inf)[:, 0]
    extra = flight.last["time_s"] - TURNING_TIME - shot.settings["laps"] * NEIGHBOUR.period
    extra /= shot.settings["laps"]
    lap = f"{abs(extra):.0f} s {'longer' if extra > 0 else 'shorter'} than"
    end = "Caught it! You end" if math.hypot(ahead, above) < 5e3 else "You end"
    pace = lap if abs(extra) >= 0.5 else "as long as"
    return f"{end} {_in_words(ahead)}. Your lap is {pace} the station's."


def _beside(station: rl.Orbit) -> Callable[[Shot, float], dict[str, str]]:
    def readouts(shot: Shot, time: float) -> dict[str, str]:
        now, ahead = shot.flight.at(time), places_from(station, shot.flight, time)[0, 0]
        return {
            "You are": _in_words(ahead),
            "Altitude": spoken(now["altitude_m"], "m"),
            "Your speed": f"{now['orbital_speed_m_s']:,.0f} m/s",
            "The station's": f"{station.speed:,.0f} m/s",
        }

    return readouts


def lab() -> Lab:
    from_above = SpaceMap(
        title="From space",
        nodes=[Node(prograde="prograde", radial="radial")],
        station=NEIGHBOUR,
        reach=8.5e6,  # room for the node's grips
        tilt_deg=TILT_DEG,
    )
    return Lab(
        chase,
        title="Catch the station",
        prograde=Slider(-50, 50, 0.1, label="Burn forward", unit="m/s"),
        radial=Slider(-50, 50, 0.1, label="Burn upward", unit="m/s"),
        laps=Slider(0.25, 3, 0.25, label="Laps to watch"),
        views=[station_view(NEIGHBOUR, (-1150e3, 200e3), (-150e3, 150e3)), from_above],
        shares=(1.1, 1),
        presets={
            "Chase it": {"prograde": 30},
            "Three laps": {"prograde": 10, "laps": 3},
            "Burn upward": {"radial": 50},
        },
        readouts=[_beside(NEIGHBOUR)],
        story=_chase_story,
        view_height=350,
    )


def climb(
    first_at: float = AT_THE_EQUATOR,
    first: float = 1500,
    coast: float = 60,
    second: float = 0,
    normal: float = 0,
    thrust_kn: float = 100,
) -> rl.Flight:
    """Times are in minutes. It flies on for a lap after the second burn, or a day at most."""
    start = rl.Orbit.circular(LOW, CAPE_DEG).after(-60 * AT_THE_EQUATOR)
    one = rl.Manoeuvre(time=60 * first_at, prograde=first)
    two = rl.Manoeuvre(time=one.time + 60 * coast, prograde=second, normal=normal)
    last = two.applied_to(one.applied_to(start.after(one.time)).after(60 * coast))
    until = two.time + min(last.period, DAY)
    return fly_tug(start, one, two, until=until, thrust=1e3 * thrust_kn)


def _climb_story(shot: Shot) -> str:
    flight, end = shot.flight, shot.flight.last
    if gave_up := flight.event("plan abandoned"):
        return f"The plan was abandoned: {gave_up.detail}. {flight.story}"
    if flight.outcome != "orbit":
        return flight.story
    if max(abs(end[key] - GEOSTATIONARY) for key in ("periapsis_m", "apoapsis_m")) > 500e3:
        return flight.story
    if end["inclination_deg"] > 1:
        return "One lap a day! But the orbit is tilted, so you swing north and south of one place."
    return "Geostationary: one lap a day, over the equator. From the ground, you hang still."


def transfer_lab() -> Lab:
    nodes = [
        Node(time="first_at", prograde="first", time_unit=60),
        Node(time="coast", prograde="second", normal="normal", time_unit=60),
    ]
    hohmann_burns = {"first": 2457, "coast": 315, "second": 1478}
    return Lab(
        climb,
        title="Up to a high orbit",
        name="high",
        first_at=Slider(15, 105, 0.5, label="Burn 1 at", unit="min"),
        first=Slider(0, 2700, 1, label="Burn 1, prograde", unit="m/s"),
        coast=Slider(30, 500, 1, label="Then coast for", unit="min"),
        second=Slider(0, 2000, 1, label="Burn 2, prograde", unit="m/s"),
        normal=Slider(-1600, 1600, 1, label="Burn 2, normal", unit="m/s"),
        thrust_kn=Slider(15, 100, 5, label="Thrust", unit="kN"),
        views=[[SpaceMap(nodes=nodes, tilt_deg=0), GroundTrack()], BurnTable()],
        shares=(1.25, 1),
        presets={
            "Hohmann": hohmann_burns,
            "Weak engine": hohmann_burns | {"thrust_kn": 15},
            "Geostationary": hohmann_burns | {"second": 1105, "normal": 1467},
        },
        readouts=["periapsis_m", "apoapsis_m", "inclination_deg", "delta_v_spent_m_s"],
        story=_climb_story,
        knob_width=225,
        view_height=380,
    )


def hohmann(r1: float, r2: float, mu: float) -> tuple[float, float, float]:
    a = (r1 + r2) / 2
    first = math.sqrt(mu * (2 / r1 - 1 / a)) - math.sqrt(mu / r1)
    second = math.sqrt(mu / r2) - math.sqrt(mu * (2 / r2 - 1 / a))
    return first, second, math.pi * math.sqrt(a**3 / mu)


def _planned_by_us(r1: float, r2: float, mu: float) -> tuple[float, float, float]:
    transfer = rl.plan.hohmann(rl.Orbit.circular(r1 - RADIUS), r2 - RADIUS)
    return transfer.first.prograde, transfer.second.prograde, transfer.duration


def rendezvous(
    wait_s: float = 600, aim_km: float = 300, planner: Planner = _planned_by_us
) -> rl.Flight:
    plan = planner(RADIUS + LOW, RADIUS + 1e3 * aim_km, MU)
    try:
        first, second, duration = plan
    except (TypeError, ValueError):
        raise BadInput(f"hohmann must return three numbers, not {plan!r:.60}.") from None
    one = rl.Manoeuvre(time=wait_s, prograde=number("The first burn", first))
    arrival = wait_s + number("The time between the burns", duration, 0, DAY)
    two = rl.Manoeuvre(time=arrival, prograde=number("The second burn", second))
    return fly_tug(rl.Orbit.circular(LOW, TILT_DEG), one, two, until=arrival + ALONGSIDE)


def _judge(flight: rl.Flight) -> str | None:
    nearest = closest_pass(STATION, flight)
    if nearest.distance <= NEAR_ENOUGH:
        return None
    miss = f"The nearest that you came was {spoken(nearest.distance, 'm')}"
    if flight.outcome != "orbit":
        return f"{miss}. {flight.story}"
    ahead, above = places_from(STATION, flight, math.inf)[:, 0]
    if abs(above) > NEAR_ENOUGH:
        return (
            f"{miss}, and you end {spoken(abs(above), 'm')} too {'high' if above > 0 else 'low'}."
        )
    return f"{miss}. You arrived {'ahead of' if ahead > 0 else 'behind'} the station."


def _phase(shot: Shot, time: float) -> dict[str, str]:
    behind = -places_from(STATION, shot.flight, shot.settings["wait_s"])[0, 0]
    return {"Phase angle at burn 1": f"{math.degrees(behind / (RADIUS + HIGH)):z.2f}°"}


def _mission_story(shot: Shot) -> str:
    nearest = closest_pass(STATION, shot.flight)
    return _judge(shot.flight) or f"Rendezvous! You came within {nearest.distance:,.0f} m."


def station_lab(hohmann: Planner | None = None) -> Lab:
    """The mission's lab, with its burns planned by the learner's function once there is one."""
    planners: dict[str, Planner] = {"Our hohmann": _planned_by_us}
    if hohmann is not None and hohmann_exercise.is_tried(hohmann):
        planners = {"Your hohmann": hohmann}

    def fly(wait_s: float = 600, aim_km: float = 300) -> dict[str, rl.Flight]:
        return {label: rendezvous(wait_s, aim_km, one) for label, one in planners.items()}

    from_above = SpaceMap(
        title="From space",
        nodes=[Node(time="wait_s")],
        station=STATION,
        ahead=ALONGSIDE,
        reach=7.5e6,
        tilt_deg=TILT_DEG,
    )
    return Lab(
        fly,
        title="Rendezvous",
        name="meeting",
        wait_s=Slider(TURNING_TIME, 6000, 1, label="Wait"),
        aim_km=Slider(250, 500, 1, label="Climb to"),
        views=[
            station_view(STATION, (-1900e3, 900e3), (-230e3, 110e3)),
            [from_above, close_up_view(STATION), GroundTrack()],
        ],
        presets={
            "Go at once": {"wait_s": TURNING_TIME, "aim_km": 400},
            "Wait until below it": {"wait_s": 5020, "aim_km": 400},
        },
        readouts=[_phase, _beside(STATION)],
        story=_mission_story,
        knob_width=160,
        view_height=360,
    )


_TURN = math.radians(TILT_DEG - CAPE_DEG)

plane_exercise = NumberExercise(
    2 * STATION.speed * math.sin(_TURN / 2),
    "m/s",
    slips={
        STATION.speed * math.sin(_TURN / 2): "That is half of the triangle's base. Double it.",
        2 * STATION.speed * math.sin(_TURN): "The sine is of half of the angle.",
        2 * STATION.speed * math.sin(math.radians(TILT_DEG / 2)): (
            "You are tilted by 28.5° already. Turn through the difference."
        ),
        2 * STATION.speed * math.sin((TILT_DEG - CAPE_DEG) / 2): (
            "Python's sin takes radians. Use math.radians."
        ),
        2 * math.sqrt(MU / HIGH) * math.sin(_TURN / 2): (
            "The circular speed needs r from the Earth's centre: add the 6,371 km."
        ),
    },
    praise="That is more than it takes to set off for a geostationary orbit. So a crew waits on "
    "the pad until the Earth has carried them under the station's orbit, and launches into it.",
    hints=[
        "First find the circular speed, $\\sqrt{\\mu/r}$, with $r$ = 6,771 km.",
        "The velocity must turn through 51.6° − 28.5°, and keep its size.",
    ],
    working="The circular speed is 7,673 m/s and the turn is 23.1°, so "
    "$\\Delta v = 2 \\times 7673 \\times \\sin 11.55^\\circ = 3072$ m/s.",
)


def _but(change: Callable[..., tuple[float, float, float]]) -> Planner:
    return lambda r1, r2, mu: change(*hohmann(r1, r2, mu), r1, r2, mu)


hohmann_exercise = FunctionExercise(
    hohmann,
    [(6571e3, 6771e3, MU), (6571e3, 42_164e3, MU), (9000e3, 3700e3, rl.MARS.mu)],
    slips={
        _but(lambda one, two, time, *_: (one, two, 2 * time)): (
            "The burns are right, but that is a whole lap of the ellipse. You ride only half."
        ),
        _but(lambda one, two, time, *_: (one, -two, time)): (
            "The second burn has the wrong sign. A burn is the speed after, less the speed before."
        ),
        _but(lambda one, two, time, *_: (abs(one), abs(two), time)): (
            "Right for going up. Keep the signs, so that on the way down both burns are negative."
        ),
        _but(
            lambda one, two, time, r1, r2, mu: (
                one + (mu / r1) ** 0.5,
                (mu / r2) ** 0.5 - two,
                time,
            )
        ): ("Those are the speeds at the ends of the ellipse. A burn is a change of speed."),
    },
    praise="Run the next cell, and your two burns will be flown.",
    hints=[
        "The ellipse has `a = (r1 + r2) / 2`. Vis-viva gives your speed at each of its ends.",
        "The first burn takes you from the circular speed at `r1` to the ellipse's speed there. "
        "The second takes you from the ellipse's speed at `r2` to the circular one.",
    ],
    working="On the way down both burns come out negative, which means retrograde.",
)

mission = Mission(
    rendezvous,
    _judge,
    solution={"wait_s": 3692, "aim_km": 400},
    slips=[
        {"wait_s": 3692, "aim_km": 380},
        {"wait_s": 600, "aim_km": 400},
        {"wait_s": 5020, "aim_km": 400},
    ],
    limits={"wait_s": (TURNING_TIME, 6000), "aim_km": (250, 500)},
    praise="You aimed at an empty place on the far side of the Earth, and the station was there.",
    hints=[
        "Climb to the station's own altitude. What phase angle does that transfer need?",
        "You gain 360°/T₁ − 360°/T₂ every second, where T₁ and T₂ are the two periods. How long "
        "until the 15° has shrunk to the phase angle?",
    ],
    working="The transfer needs a phase angle of 3.973°. The periods are 5,301.0 s and 5,544.9 s, "
    "so you gain 0.0029866° a second, and must wait $(15 - 3.973) / 0.0029866 \\approx 3692$ s. "
    "So `wait_s=3692, aim_km=400`.",
)

LABS = (lab, transfer_lab, station_lab)
