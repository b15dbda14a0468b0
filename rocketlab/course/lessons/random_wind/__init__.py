"""21: where might it land?"""

from functools import lru_cache
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.analysis.monte_carlo.statistics import UNEXPLAINED
from rocketlab.course import Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.random_wind.noise import force_exercise as force_exercise
from rocketlab.course.lessons.random_wind.noise import noise_lab, plugin_lab, seed_slider
from rocketlab.flight.crafts.model_rocket.report import FAST_DEPLOYMENT
from rocketlab.ui import Choice, Design, Shot, Slider
from rocketlab.ui.live.scatter_lab import Causes, Envelope, Histogram, Landings, ScatterLab

prediction = Prediction(
    "On a day with a light, gusty breeze, you tilt the rail until the simulator lands the "
    "Kestrel right on the pad. You then launch it a thousand times. How many land within 50 m of the pad?",
    Guess(
        "Nearly all",
        "The simulator flew the forecast, and no real flight gets the forecast. Press “Aimed at "
        "the pad” below, and watch the landings come in.",
    ),
    Guess(
        "About half",
        "An error of just 1 m/s in the wind, kept up for over a minute of falling, is more than "
        "60 m. Press “Aimed at the pad” below.",
    ),
    Guess(
        "Fewer than a quarter",
        "Aiming moves the cloud of landings, but hardly shrinks it. Press “Aimed at the pad” "
        "below to see.",
        is_right=True,
    ),
)

NEAR, FIELD, MISSION_FLIGHTS = 50.0, 200.0, 300
NAMES = {
    "wind_speed": "Wind speed",
    "wind_from_deg": "Wind direction",
    "pitch_deg": "Rail tilt",
    UNEXPLAINED: "Gusts, and the rest",
}

_sample = lru_cache(rl.sample)


def launches(
    design: rl.Rocket | str = "kestrel",
    wind: float = 4,
    gusts: float = 1.5,
    tilt_deg: float = 0,
    opens: float = 150,
    flights: int = 1000,
    seed: int = 0,
) -> rl.Batch:
    rocket = _sample(design) if isinstance(design, str) else design
    ready = rocket.but(
        rail=rocket.rail.but(pitch_deg=90 - tilt_deg, heading_deg=270),
        recovery=[
            one.but(altitude=opens) if one.trigger == "altitude" else one for one in rocket.recovery
        ],
    )
    vary = {
        "wind_speed": rl.Normal(wind, 1),
        "wind_from_deg": rl.Normal(270, 15),
        "pitch_deg": rl.Normal(90 - tilt_deg, 1),
        "thrust": rl.Normal(1, 0.03),
        "mass": rl.Normal(1, 0.03),
        "drag": rl.Normal(1, 0.08),
        "hooks[0].intensity": [gusts],  # given here, so that the nominal flight has none
    }
    world = rl.World(wind=rl.Wind.steady(wind))
    return rl.Batch(
        ready, rl.Gusts(intensity=0), world=world, vary=vary, flights=flights, seed=int(seed)
    )


def reach(batch: rl.Batch) -> float:
    """The radius about the pad that holds 95% of the landings."""
    return float(np.nanquantile(batch["range_m"], 0.95))


def torn(batch: rl.Batch) -> float:
    """The share of the flights in which a parachute opens too fast."""
    return float(np.mean(batch["deployment_speed_m_s"] > FAST_DEPLOYMENT))


def _tally(batch: rl.Batch) -> dict[str, str]:
    counted = {"Flights": f"{len(batch):,} of {batch.size:,}"}
    if len(batch) - len(batch.failures) < 3:
        return counted
    ellipse = batch.ellipse(0.95)
    return counted | {
        f"Within {NEAR:.0f} m of the pad": f"{np.mean(batch['range_m'] <= NEAR):.0%}",
        "95% are within": f"{reach(batch):,.0f} m",
        "95% ellipse": f"{2 * ellipse.major:,.0f} × {2 * ellipse.minor:,.0f} m",
        f"Chute opens over {FAST_DEPLOYMENT:.0f} m/s": f"{torn(batch):.0%}",
    }


def _story(shot: Shot) -> str:
    flight = shot.flight
    east = flight.summary["east_m"]
    verb = "lands" if flight.outcome == "landed" else "ends"
    told = (
        f"The nominal flight {verb} {abs(east):,.0f} m {'west' if east < 0 else 'east'} of the pad."
    )
    if not any(one.trigger == "altitude" for one in flight.craft.recovery):
        told += " It has no parachute that opens by height."
    return told


def _verdict(batch: rl.Batch) -> str:
    furthest = np.nan_to_num(batch["range_m"]).max()
    return f"The longest walk in {len(batch):,} flights is {furthest:,.0f} m."


def lab() -> ScatterLab:
    return ScatterLab(
        launches,
        key="random-wind",
        title="A thousand launches",
        design=Design(),
        wind=Slider(0, 8, 0.5, label="West wind", unit="m/s"),
        gusts=Slider(0, 3, 0.1, label="Gusts", unit="m/s"),
        tilt_deg=Slider(0, 15, 0.1, label="Rail tilt west"),
        opens=Slider(50, 700, 10, label="Main opens at", unit="m"),
        seed=seed_slider(),
        flights=Choice({f"{n:,}": n for n in (MISSION_FLIGHTS, 1000, 5000)}, label="Flights"),
        views=[
            Landings(x_range=(-250, 550), y_range=(-300, 300)),
            [
                Histogram("range_m", x_label="Distance from the pad", x_range=(0, 600)),
                Envelope(x_range=(0, 90), y_range=(0, 900)),
                Causes("east_m", NAMES, x_label="Share of east–west variance (%)"),
            ],
        ],
        presets={
            "Aimed at the pad": {"tilt_deg": 8.4},
            "No gusts": {"gusts": 0},
            "Early main": {"opens": 700},
        },
        readouts=[],
        tally=_tally,
        story=_story,
        verdict=_verdict,
        view_height=360,
    )


spread_exercise = NumberExercise(
    0.05 * 200 * 4**0.5,
    "m/s",
    slips={
        1.0: "That is one kick. There are 400 of them.",
        400.0: "That would need all 400 kicks to point the same way. They partly cancel.",
        40.0: "The spread grows as the square root of the time, and not as the time.",
    },
    praise="The length of the tick has dropped out, as it should.",
    hints=[
        "One kick has a standard deviation of σ·v·√Δt. How many kicks are there?",
        "The sum of N independent kicks is √N times as wide as one.",
    ],
    working="One kick is $0.05 × 200 × \\sqrt{0.01} = 1$ m/s, and $\\sqrt{400} × 1 = 20$ m/s.",
)


def on_the_day(tilt_deg: float, opens: float) -> Any:
    return launches(tilt_deg=tilt_deg, opens=opens, flights=MISSION_FLIGHTS).run(workers=1)


def _judge(batch: Any) -> str | None:
    if torn(batch) > 0.05:
        return f"A parachute opens too fast in {torn(batch):.0%} of the flights."
    if reach(batch) > FIELD:
        return f"It takes a circle of radius {reach(batch):.0f} m to hold 95% of the landings."
    return None


mission = Mission(
    on_the_day,
    _judge,
    solution={"tilt_deg": 4.5, "opens": 50},
    slips=[{"tilt_deg": 0, "opens": 150}, {"tilt_deg": 12, "opens": 150}],
    limits={"tilt_deg": (0, 15), "opens": (50, 700)},
    praise="You have planned for the flights that might happen, and not only for the likeliest.",
    hints=[
        "Tilt moves the cloud. Too much, and the rocket is still flying fast sideways at apogee.",
        "Only less time in the air shrinks the cloud. Open the main late, and you need less tilt too.",
    ],
    working="`tilt_deg=4.5, opens=50` does it.",
)

LABS = (lab, noise_lab, plugin_lab)
