"""The trainer, the Falcon, and the autopilot beside the learner's plan."""

from collections.abc import Callable

import rocketlab as rl
from rocketlab.ui import Axis, Chart, Closeup, Globe, Lab, Shot, Slider, Switch, Table
from rocketlab.ui.charts.cutaway import coasting_orbit, cutaway

from . import views
from .exercises import circularise_exercise, mission
from .flights import ADVERTISED_T, fly_falcon, fly_trainer, side_by_side, verdict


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
            [Closeup(title="Rocket"), views.ledger_bars()],
            [Globe(title="Ascent", camera="ascent"), Globe(title="Orbit"), cutaway()],
        ],
        shares=(4, 5),
        presets={
            "Straight up": {"kick_deg": 0, "apoapsis_km": 160},
            "200 m/s short": {"burn_m_s": round(coasting.delta_v_to_circularise - 200, 1)},
            "Up, then across": {"kick_deg": 0, "automatic": True},
            "Too much kick": {"kick_deg": 15, "automatic": True},
        },
        readouts=[views.at_apoapsis, "periapsis_m", "apoapsis_m", "max_q_pa", "delta_v_left_m_s"],
        story=lambda shot: verdict(shot.flight),
        cursor=90,
    )


def falcon_lab(circularise: Callable[..., float] | None = None) -> Lab:
    """The mission's lab. The learner's function sets the last burn, once there is one."""
    theirs = circularise_exercise.if_tried(circularise)

    def fly(kick_deg: float = 1.5, payload_t: float = ADVERTISED_T) -> rl.Flight:
        return fly_falcon(kick_deg, payload_t, theirs)

    def story(shot: Shot) -> str:
        success = f"{shot.flight.story} {shot.settings['payload_t']:g} t delivered!"
        return mission.judge(shot.flight) or success

    return Lab(
        fly,
        title=f"Falcon 9-class, with {'your' if theirs else 'our'} circularise",
        name="falcon",
        kick_deg=Slider(0, 7, 0.05, label="Pitch kick"),
        payload_t=Slider(0, 28, 0.1),
        views=[
            [Closeup(title="Rocket"), Globe(title="Ascent", camera="ascent"), Globe(title="Orbit")],
            [views.ledger_bars(), cutaway()],
        ],
        presets={"A light load": {"payload_t": 10}, "The trainer's kick": {"kick_deg": 6}},
        readouts=["liftoff_mass_kg", "max_q_pa", "periapsis_m", "apoapsis_m", "delta_v_left_m_s"],
        story=story,
        cursor=100,
    )


def autopilot_lab() -> Lab:
    def story(shot: Shot) -> str:
        return " ".join(f"{label} — {verdict(flight)}" for label, flight in shot.flights.items())

    heights = Chart(Axis("time_s", (0, 700)), Axis("altitude_m", (0, 250e3)), ghosts=False)
    pictures = [heights, views.pitch_chart(), Globe(title="Ascent", camera="ascent")]
    return Lab(
        side_by_side,
        title="The same rocket, the same kick",
        name="rivals",
        kick_deg=Slider(2, 4.8, 0.05, label="Pitch kick"),
        payload_t=Slider(10, 28, 0.1),
        views=[pictures, Table(views.ledger_rows, title="Δv ledgers")],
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
