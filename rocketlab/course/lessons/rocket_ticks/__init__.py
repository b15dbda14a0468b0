"""02: what pushes a rocket?"""

import math
from collections.abc import Callable
from typing import Any

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.rocket_ticks.views import gauges, launch_views, mission_views
from rocketlab.flight.channels import spoken
from rocketlab.kernels.ticks import rocket_tick
from rocketlab.ui import Lab, Shot, Slider

prediction = Prediction(
    "A rocket's engine throws gas out of the back at 1,000 m/s. The rocket starts from rest and "
    "climbs straight up, with no air in its way. How fast can it be going when the fuel runs out?",
    Guess(
        "Well under 1,000 m/s",
        "That is so for a rocket with a small tank, since gravity takes a share. But press "
        "“Mostly fuel” below, and watch the speed chart.",
    ),
    Guess(
        "Up to 1,000 m/s, but no more",
        "It feels as if nothing could outrun what pushes it. But the gas leaves at 1,000 m/s "
        "relative to the rocket, however fast that is going. Press “Mostly fuel” below.",
    ),
    Guess(
        "More than 1,000 m/s",
        "Press “Mostly fuel” below to see it. Then find out how little fuel will do it.",
        is_right=True,
    ),
)

SPACE, MOST_G = 100_000.0, 9.0
LONGEST_FLIGHT = 600.0  # s: ample for the mission's rocket


def launch(
    payload: float = 400,
    fuel: float = 600,
    burn_rate: float = 20,
    exhaust_velocity: float = 1000,
    pitch_deg: float = 85,
    rail: float = 50,
) -> rl.Flight:
    rocket = rl.SimpleRocket(
        payload=payload,
        fuel=fuel,
        burn_rate=burn_rate,
        exhaust_velocity=exhaust_velocity,
        pitch_deg=pitch_deg,
        rail=rail,
    )
    return rl.fly(rocket, method="tick", dt=1)


def _story(shot: Shot) -> str:
    flight = shot.flight
    speed = flight.summary["burnout_speed_m_s"]
    if not speed:
        return flight.story
    pace = "faster" if speed > flight.craft.exhaust_velocity else "slower"
    return f"{flight.story} It burned out at {spoken(speed, 'm/s')}, {pace} than its exhaust."


def lab() -> Lab:
    upright = {"payload": 200, "pitch_deg": 90}
    return Lab(
        launch,
        title="Light the engine",
        payload=Slider(50, 1000, 10),
        fuel=Slider(50, 3000, 10),
        burn_rate=Slider(2, 60, 0.5),
        exhaust_velocity=Slider(200, 3000, 50, label="Exhaust"),
        pitch_deg=Slider(30, 150, 1, label="Launch angle"),
        rail=Slider(0, 100, 5, label="Launch rail"),
        views=launch_views(),
        shares=[1.35, 1],
        presets={
            "Mostly fuel": upright | {"fuel": 1000},
            "Overfilled": upright | {"fuel": 3000},
            "Feeble engine": {"burn_rate": 3, "pitch_deg": 90},
            "Leaning": {"pitch_deg": 60},
        },
        readouts=[gauges, "ideal_delta_v_m_s"],
        story=_story,
        cursor=25,
        view_height=345,
    )


def straight_up(fuel: float = 600, burn_rate: float = 25) -> rl.Flight:
    return rl.fly(rl.SimpleRocket(fuel=fuel, burn_rate=burn_rate), method="tick", dt=1)


def fly_with(burn: Callable[..., Any], rocket: rl.SimpleRocket) -> rl.Flight:
    """An upright rocket, with its kicks and its fuel from `burn`."""

    def step(rates: Any, t: float, state: Any, dt: float) -> Any:
        x, z, vx, vz, fuel = state.tolist()
        kick, fuel = burn(rocket.payload, fuel, rocket.burn_rate, rocket.exhaust_velocity, dt)
        x, z, vx, vz = rocket_tick(x, z, vx, vz, float(kick), math.pi / 2, rl.G0, dt)
        return x, z, vx, max(vz, 0.0) if z == 0 else vz, fuel  # the pad holds it up

    return rl.fly(rocket, method=step, dt=1, until=LONGEST_FLIGHT)


def _judge(flight: rl.Flight) -> str | None:
    waited, peak = flight.summary["liftoff_time_s"], flight.summary["apogee_m"]
    if waited is None or waited > 0:
        return "It is too heavy to leave the pad when the engine lights."
    if (load := flight.peak("thrust_to_weight")) > MOST_G:
        return f"The instruments are crushed: they feel {load:.2f} g just before burnout."
    if peak < SPACE:
        return f"It peaks at {spoken(peak, 'm')}, {spoken(SPACE - peak, 'm')} short of space."
    return None


def _verdict(shot: Shot) -> str:
    verdict = _judge(shot.flights["Our burn"]) or "Space, and the instruments are in one piece!"
    if theirs := shot.flights.get("Your burn"):
        return f"{verdict} With your burn it peaks at {spoken(theirs.summary['apogee_m'], 'm')}."
    return verdict


def space_lab(burn: Callable[..., Any] | None = None) -> Lab:
    """The mission's lab, flown by the learner's burn once there is one."""
    is_theirs = burn is not None and burn_exercise.is_tried(burn)

    def fly(fuel: float = 600, burn_rate: float = 25) -> dict[str, rl.Flight]:
        ours = straight_up(fuel, burn_rate)
        theirs = {"Your burn": fly_with(burn, ours.craft)} if burn and is_theirs else {}
        return theirs | {"Our burn": ours}

    return Lab(
        fly,
        title="Gently to space",
        name="space",
        fuel=Slider(200, 2500, 10),
        burn_rate=Slider(8, 30, 0.1),
        views=mission_views(SPACE, MOST_G),
        shares=[1.3, 1],
        presets={"Everything": {"fuel": 2500, "burn_rate": 30}, "Slow burn": {"burn_rate": 10}},
        readouts=["altitude_m", "vertical_speed_m_s", "fuel_kg", "apogee_m"],
        story=_verdict,
        cursor=60,
        ticks=True,
        view_height=300,
    )


_FULL = 200 * math.exp(3000 / 1500)

fuel_exercise = NumberExercise(
    _FULL - 200,
    "kg",
    slips={
        _FULL: "That is the whole rocket on the pad. How much of it is fuel?",
        400: "That would do if the fuel weighed nothing. But it has to be carried until it burns.",
        200 * 10**2 - 200: "The logarithm is the natural one, so undo it with e, not with 10.",
    },
    praise="More than six kilograms of fuel for each one that arrives.",
    hints=[
        "Divide both sides of the rocket equation by $v_e$, then undo the logarithm with `math.exp`.",
        "That gives full mass ÷ empty mass. The empty mass is the payload.",
    ],
    working="$m_0/m_1 = e^{3000/1500} = 7.389$, so the full rocket is $200 \\times 7.389 = 1478$ kg. "
    "Take away the payload, and 1,278 kg is fuel.",
)


def burn(
    payload: float, fuel: float, burn_rate: float, exhaust_velocity: float, dt: float
) -> tuple[float, float]:
    burned = min(burn_rate * dt, fuel)
    return burned * exhaust_velocity / (payload + fuel), fuel - burned


def _slip(
    burned: Callable[[float, float, float], float] = lambda fuel, rate, dt: min(rate * dt, fuel),
    mass: Callable[[float, float, float], float] = lambda payload, fuel, gone: payload + fuel,
) -> Callable[..., tuple[float, float]]:
    """`burn`, with one of its two ingredients wrong."""

    def slip(
        payload: float, fuel: float, rate: float, exhaust: float, dt: float
    ) -> tuple[float, float]:
        gone = burned(fuel, rate, dt)
        return gone * exhaust / mass(payload, fuel, gone), fuel - gone

    return slip


burn_exercise = FunctionExercise(
    burn,
    [
        (200.0, 1000.0, 20.0, 1000.0, 1.0),
        (50.0, 30.0, 8.0, 2500.0, 0.25),
        (200.0, 5.0, 20.0, 1000.0, 1.0),
        (120.0, 0.0, 10.0, 800.0, 2.0),
    ],
    slips={
        _slip(burned=lambda fuel, rate, dt: rate * dt): (
            "Your engine burns fuel that is not there. A tick can use no more than the tank holds."
        ),
        _slip(burned=lambda fuel, rate, dt: rate * dt if fuel > 0 else 0.0): (
            "You stop at an empty tank, but not at a nearly empty one: with 5 kg left, a tick "
            "can burn only 5 kg."
        ),
        _slip(burned=lambda fuel, rate, dt: min(rate, fuel)): (
            "That works only for ticks of one second. A tick burns burn_rate × dt."
        ),
        _slip(mass=lambda payload, fuel, gone: payload): (
            "You pushed only the payload. The fuel in the tank has to be pushed as well."
        ),
        _slip(mass=lambda payload, fuel, gone: payload + fuel - gone): (
            "You used the mass after the burn. That is no sillier than ours, but a tick works "
            "everything out from the state that it began with."
        ),
        lambda *given: burn(*given)[::-1]: "Right numbers, wrong order: the kick comes first.",
    },
    praise="You have built an engine. Run the next cell to light it.",
    hints=[
        "First find the mass that burns: `burn_rate * dt`, or all that is left if that is less.",
        "That mass times `exhaust_velocity` is momentum. Share it over the whole rocket.",
    ],
    working="`min` deals with the last, short tick, and with every tick after it.",
)

mission = Mission(
    straight_up,
    _judge,
    solution={"fuel": 1400, "burn_rate": 17.5},
    slips=[
        {"fuel": 2500, "burn_rate": 17.5},
        {"fuel": 1400, "burn_rate": 30},
        {"fuel": 600, "burn_rate": 17.5},
    ],
    limits={"fuel": (200, 2500), "burn_rate": (8, 30)},
    praise="The empty rocket set the thrust, and the thrust set how much fuel it could lift.",
    hints=[
        "The load is greatest when the tank is empty, so only one of the sliders can change it.",
        "Use the highest burn rate that the instruments can bear, then add fuel.",
    ],
    working="At 9 g, 200 kg can take a thrust of 17.65 kN, which is 17.65 kg/s. "
    "`fuel=1400, burn_rate=17.5` stays under that, lifts off at once and peaks at 105 km.",
)

LABS = (lab, space_lab)
