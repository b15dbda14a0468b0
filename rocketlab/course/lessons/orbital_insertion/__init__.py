"""09: how do you get there?"""

import math
from collections.abc import Callable
from typing import Any

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.orbital_insertion.views import (
    at_apoapsis,
    coasting_orbit,
    cutaway,
    ledger_bars,
    ledger_table,
    pitch_chart,
    verdict,
)
from rocketlab.flight.crafts.orbital import KARMAN_LINE, in_km
from rocketlab.ui import Chart, Closeup, Globe, Lab, Shot, Slider, Switch

prediction = Prediction(
    "A rocket is flying level, 200 km up, where a circular orbit takes 7,788 m/s. Its engine "
    "stops at 7,588 m/s, with more than 97% of the job done. How low does its path dip?",
    Guess(
        "To about 195 km",
        "That takes the missing 3% off the altitude. But an orbit is measured from the centre of "
        "the Earth, 6,571 km below, and it loses more than 3% of that. Press “200 m/s short”.",
    ),
    Guess(
        "To about 100 km, skimming the air",
        "A mere 30 m/s short would do that. Press “200 m/s short” below, and open the Cutaway.",
    ),
    Guess(
        "Below the ground",
        "Its periapsis is 434 km underground, so it never gets even half way round. Press "
        "“200 m/s short” below, and open the Cutaway.",
        is_right=True,
    ),
)

STEP = 0.1
ADVERTISED_T = 22.8
LOWEST_PERIAPSIS = 190e3
THICK_AIR = 40e3  # m
LONGEST_WAIT = 1500.0  # s


class Curtain:
    """Ends a failed flight early: a skimming one lasts hours, and a plunge needs shorter steps."""

    def start(self, sim: rl.Simulation) -> None:
        def await_the_fall() -> None:
            sim.when("altitude_m", below=THICK_AIR, then=sim.end)

        def lose_patience() -> None:
            if sim.hooks_are_busy:
                sim.after(LONGEST_WAIT / 3, lose_patience)
            else:
                sim.end()

        sim.when("altitude_m", above=KARMAN_LINE, then=await_the_fall)
        sim.after(LONGEST_WAIT, lose_patience)


def _launch(preset: str, payload_t: float, pilot: rl.GravityTurn | rl.Autopilot) -> rl.Flight:
    return rl.fly(rl.Vehicle.preset(preset, payload=payload_t * 1000), pilot, Curtain(), dt=STEP)


def fly_trainer(
    kick_deg: float = 6,
    apoapsis_km: float = 200,
    burn_m_s: float = 0,
    automatic: bool = False,
    payload_t: float = 1.5,
) -> rl.Flight:
    burn = None if automatic else burn_m_s
    plan = rl.GravityTurn(kick_deg=kick_deg, apoapsis=apoapsis_km * 1000, burn=burn)
    return _launch("trainer", payload_t, plan)


def lab() -> Lab:
    coasting = coasting_orbit(fly_trainer())
    assert coasting is not None
    return Lab(
        fly_trainer,
        title="Fly the trainer",
        kick_deg=Slider(0, 17, 0.25, label="Pitch kick"),
        apoapsis_km=Slider(160, 400, 10, label="Coast up to"),
        burn_m_s=Slider(0, 8000, 1, label="Last burn"),
        automatic=Switch("Set the burn for me"),
        payload_t=Slider(0, 10, 0.1),
        views=[
            [Closeup(title="Rocket"), ledger_bars()],
            [Globe(title="Ascent", camera="ascent"), Globe(title="Orbit"), cutaway()],
        ],
        shares=(4, 5),
        presets={
            "Straight up": {"kick_deg": 0, "apoapsis_km": 160},
            "200 m/s short": {"burn_m_s": round(coasting.delta_v_to_circularise - 200, 1)},
            "Up, then across": {"kick_deg": 0, "automatic": True},
            "Too much kick": {"kick_deg": 15, "automatic": True},
        },
        readouts=[at_apoapsis, "periapsis_m", "apoapsis_m", "max_q_pa", "delta_v_left_m_s"],
        story=lambda shot: verdict(shot.flight),
        cursor=90,
    )


def fly_falcon(
    kick_deg: float, payload_t: float, circularise: Callable[..., Any] | None = None
) -> rl.Flight:
    def burn(orbit: rl.Orbit) -> Any:
        assert circularise is not None
        radius = orbit.body.radius
        return circularise(radius + orbit.periapsis, radius + orbit.apoapsis, orbit.body.mu)

    plan = rl.GravityTurn(kick_deg=kick_deg, burn=burn if circularise else None)
    return _launch("falcon9", payload_t, plan)


def _judge(flight: rl.Flight) -> str | None:
    if flight.outcome != "orbit":
        return verdict(flight)
    if flight.summary["periapsis_m"] < LOWEST_PERIAPSIS:
        return f"{flight.story} The customer wants a periapsis above {in_km(LOWEST_PERIAPSIS)}."
    if (tonnes := flight.craft.payload / 1000) < ADVERTISED_T - 1e-9:
        return f"{flight.story} But it carries only {tonnes:g} t of the {ADVERTISED_T} t."
    return None


def falcon_lab(circularise: Callable[..., Any] | None = None) -> Lab:
    """The mission's lab. The learner's function sets the last burn, once there is one."""
    theirs = circularise if circularise_exercise.is_tried(circularise) else None

    def fly(kick_deg: float = 1.5, payload_t: float = ADVERTISED_T) -> rl.Flight:
        return fly_falcon(kick_deg, payload_t, theirs)

    def story(shot: Shot) -> str:
        flight = shot.flight
        return _judge(flight) or f"{flight.story} {shot.settings['payload_t']:g} t delivered!"

    return Lab(
        fly,
        title=f"Falcon 9-class, with {'your' if theirs else 'our'} circularise",
        name="falcon",
        kick_deg=Slider(0, 7, 0.05, label="Pitch kick"),
        payload_t=Slider(0, 28, 0.1),
        views=[
            [Closeup(title="Rocket"), Globe(title="Ascent", camera="ascent"), Globe(title="Orbit")],
            [ledger_bars(), cutaway()],
        ],
        presets={"A light load": {"payload_t": 10}, "The trainer's kick": {"kick_deg": 6}},
        readouts=["liftoff_mass_kg", "max_q_pa", "periapsis_m", "apoapsis_m", "delta_v_left_m_s"],
        story=story,
        cursor=100,
    )


def side_by_side(kick_deg: float = 4.5, payload_t: float = ADVERTISED_T) -> dict[str, rl.Flight]:
    return {
        "Autopilot": _launch("falcon9", payload_t, rl.Autopilot(kick_deg=kick_deg)),
        "Your plan": fly_falcon(kick_deg, payload_t),
    }


def autopilot_lab() -> Lab:
    def story(shot: Shot) -> str:
        return " ".join(f"{label} — {verdict(flight)}" for label, flight in shot.flights.items())

    return Lab(
        side_by_side,
        title="The same rocket, the same kick",
        name="rivals",
        kick_deg=Slider(2, 4.8, 0.05, label="Pitch kick"),
        payload_t=Slider(10, 28, 0.1),
        views=[
            [
                Chart("time_s", "altitude_m", x_range=(0, 700), y_range=(0, 250e3), ghosts=False),
                pitch_chart(),
                Globe(title="Ascent", camera="ascent"),
            ],
            ledger_table(),
        ],
        shares=(4, 3),
        presets={
            "A timid kick": {"kick_deg": 2.6},
            "A good kick": {"kick_deg": 3.8},
            "Heavier still": {"payload_t": 25.5},
        },
        readouts=["time_s", "altitude_m", "speed_m_s", "pitch_deg"],
        story=story,
        view_height=300,
    )


def _gravity_loss(share: Callable[[float], float]) -> float:
    return sum(9.8 * seconds * share(angle) for seconds, angle in ((20, 90), (60, 60), (100, 20)))


gravity_exercise = NumberExercise(
    _gravity_loss(lambda angle: math.sin(math.radians(angle))),
    "m/s",
    slips={
        _gravity_loss(lambda _: 1.0): (
            "That is the loss if it climbed straight up throughout. Only g·sin γ acts along the path."
        ),
        _gravity_loss(lambda angle: math.cos(math.radians(angle))): (
            "The cosine gives the part of gravity that bends the path. The sine slows the rocket."
        ),
        _gravity_loss(math.sin): "Python's sin takes radians: use math.radians on each angle.",
    },
    praise="The shallow stretch is longer than the other two together, yet costs under a third.",
    hints=[
        "Each stretch costs $g \\sin\\gamma$ times its duration. Add the three.",
        "Straight up, $\\sin\\gamma = 1$, so the first stretch costs $9.8 \\times 20 = 196$ m/s.",
    ],
    working="$9.8 \\times (20 + 60 \\sin 60° + 100 \\sin 20°) = 196 + 509 + 335 = 1040$ m/s.",
)


def circularise(r_p: float, r_a: float, mu: float) -> float:
    a = (r_p + r_a) / 2
    return math.sqrt(mu / r_a) - math.sqrt(mu * (2 / r_a - 1 / a))


def _speed(r: float, a: float, mu: float) -> float:
    return math.sqrt(mu * (2 / r - 1 / a))


circularise_exercise = FunctionExercise(
    circularise,
    [
        (4.0e5, 6.571e6, rl.EARTH.mu),
        (5.937e6, 6.571e6, rl.EARTH.mu),
        (6.571e6, 4.2164e7, rl.EARTH.mu),
        (1.752e6, 1.837e6, rl.MOON.mu),
    ],
    slips={
        lambda r_p, r_a, mu: -circularise(r_p, r_a, mu): (
            "The size is right, but the burn speeds you up: the speed you want, less the speed "
            "you have."
        ),
        lambda r_p, r_a, mu: math.sqrt(mu / r_a): (
            "That is the whole circular speed. You already have some of it: take that away."
        ),
        lambda r_p, r_a, mu: _speed(r_a, (r_p + r_a) / 2, mu): (
            "That is the speed you have at apoapsis. How much more does a circle need?"
        ),
        lambda r_p, r_a, mu: math.sqrt(mu / r_a) - _speed(r_a, r_p + r_a, mu): (
            "r_p + r_a is the whole length of the ellipse. The semi-major axis is half of it."
        ),
        lambda r_p, r_a, mu: math.sqrt(mu / r_a) - _speed(r_p, (r_p + r_a) / 2, mu): (
            "You took away the speed at periapsis. The burn is at apoapsis, so r is r_a."
        ),
        lambda r_p, r_a, mu: circularise(r_p + rl.EARTH.radius, r_a + rl.EARTH.radius, mu): (
            "r_p and r_a are already measured from the centre: there is no radius to add."
        ),
        lambda r_p, r_a, mu: circularise(r_p, r_a, rl.EARTH.mu): (
            "That works only for the Earth. Use the mu that you are given."
        ),
    },
    praise="That is the burn that makes an orbit. Run the next cell, and a Falcon will trust it.",
    hints=[
        "You need two speeds at the distance `r_a`: on the circle, and on the ellipse.",
        "For the ellipse, put `a = (r_p + r_a) / 2` and `r = r_a` into the vis-viva equation.",
    ],
    working="Both velocities are level at apoapsis, so the burn is the difference of two speeds.",
)

mission = Mission(
    fly_falcon,
    _judge,
    solution={"kick_deg": 3.8, "payload_t": ADVERTISED_T},
    slips=[
        {"kick_deg": 1.5, "payload_t": ADVERTISED_T},
        {"kick_deg": 6, "payload_t": ADVERTISED_T},
        {"kick_deg": 3.8, "payload_t": 10},
    ],
    limits={"kick_deg": (0, 7), "payload_t": (0, 28)},
    praise="You have flown a full load from the pad to orbit. How much more can you lift?",
    hints=[
        "If the tanks run dry, look for the largest loss in the ledger. What makes it smaller?",
        "Raise the kick until the path bends over too soon, then come back a little. The window "
        "is about a degree wide.",
    ],
    working="`kick_deg=3.8, payload_t=22.8` does it, as does any kick from 3.1° to 3.9°. "
    "At 3.8° it will even lift 25 t.",
)

LABS = (lab, falcon_lab, autopilot_lab)
