"""15: can we come home?"""

import math
from collections.abc import Callable
from typing import Any

import rocketlab as rl
from rocketlab.course import FunctionExercise, Guess, Mission, NumberExercise, Prediction
from rocketlab.course.lessons.re_entry import flights as entry
from rocketlab.course.lessons.re_entry.capsule_drawing import capsule_view
from rocketlab.course.lessons.re_entry.flights import capsule as capsule
from rocketlab.course.lessons.re_entry.flights import corridor as corridor
from rocketlab.course.lessons.re_entry.views import braking_view, corridor_view, paths_view
from rocketlab.flight.channels import spoken
from rocketlab.ui import Chart, Choice, Lab, Shot, Slider, Switch

prediction = Prediction(
    "Two capsules of the same size and shape fall from orbit side by side. One has 16 times the "
    "mass of the other. In which are the crew pressed harder into their seats?",
    Guess(
        "The heavy one, by far",
        "It does take about 16 times the force to stop it, but that force is shared among 16 "
        "times the kilograms. Press “Light and heavy” below, and compare the two peaks.",
    ),
    Guess(
        "The light one, by far",
        "In the same air at the same speed, it would brake 16 times as hard. But it has slowed "
        "down before it ever meets thick air. Press “Light and heavy” below, and see where each "
        "one does its braking.",
    ),
    Guess(
        "Much the same in both",
        "The heavy one brakes lower down, and only a little harder. Press “Light and heavy” "
        "below, then open the Heating tab to see what it pays instead.",
        is_right=True,
    ),
)

HEAVIER = 16
MISSION_SHIELD, MISSION_G = 80.0, 10.0


def dive(
    speed: float = 7800,
    angle_deg: float = 3,
    mass: float = entry.MASS,
    nose_radius: float = entry.NOSE_RADIUS,
    shield: float = 100,
    twin: bool = False,
) -> dict[str, rl.Flight]:
    """The twin has more of everything, its shield included."""
    scales = {"Light": 1, "Heavy": HEAVIER} if twin else {"": 1}
    return {
        label: entry.fly(
            capsule(speed, angle_deg, scale * mass, nose_radius, scale * shield),
            entry.UntilSlow(),
        )
        for label, scale in scales.items()
    }


def _peaks(shot: Shot, time: float) -> dict[str, str]:
    def of_each(words: Callable[[dict[str, Any]], str]) -> str:
        return " and ".join(words(flight.summary) for flight in shot.flights.values())

    return {
        "Peak braking": of_each(lambda s: f"{s['peak_g']:.1f} g"),
        "Peak heat flux": of_each(lambda s: f"{s['peak_heat_flux_w_m2'] / 1e6:.2f} MW/m²"),
        "Heat load": of_each(lambda s: f"{s['heat_load_j_m2'] / 1e6:,.0f} MJ/m²"),
        "Shield left": of_each(lambda s: f"{s['shield_left_kg']:,.0f} kg"),
    }


def _dive_story(shot: Shot) -> str:
    flights = list(shot.flights.values())
    if any(flight.outcome != "in flight" for flight in flights):
        return " ".join(
            f"{label}: {_through(flight)}".removeprefix(": ")
            for label, flight in shot.flights.items()
        )
    if len(flights) == 1:
        return _through(shot.flight)
    light, heavy = (flight.summary for flight in flights)
    g, heat = (heavy[key] / light[key] for key in ("peak_g", "peak_heat_flux_w_m2"))
    return (
        f"{HEAVIER} times the mass: {g:.2f} times the peak g, and {heat:.1f} times the heat flux."
    )


def _through(flight: rl.Flight) -> str:
    if flight.outcome != "in flight":
        return flight.story
    height = spoken(flight.last["altitude_m"], "m")
    return f"Through the fire: down to {entry.SLOW:g} m/s, with {height} still to fall."


def _skin_and_shield() -> list[Chart]:
    times = (0, 300)
    return [
        Chart("time_s", "skin_temperature_k", title="Skin", x_range=times, y_range=(0, 1700)),
        Chart("time_s", "shield_kg", title="Shield", x_range=times, y_range=(0, 105)),
    ]


def lab() -> Lab:
    heating = Chart(
        "heat_flux_w_m2", "altitude_m", title="Heating", x_range=(0, 2e6), y_range=(0, 125e3)
    )
    return Lab(
        dive,
        title="Into the air",
        speed=Slider(6000, 11_000, 50),
        angle_deg=Slider(1, 12, 0.1, label="Entry angle"),
        mass=Slider(1000, 10_000, 100),
        nose_radius=Slider(0.05, 6, 0.05, unit="m"),
        shield=Slider(0, 400, 5, unit="kg"),
        twin=Switch("Add one 16 times heavier"),
        views=[capsule_view(), [braking_view(), heating, *_skin_and_shield()]],
        shares=(1, 1.25),
        presets={
            "Light and heavy": {"mass": 1000, "twin": True},
            "Sharp nose": {"nose_radius": 0.05},
            "No shield": {"shield": 0},
            "Steep": {"angle_deg": 10},
        },
        readouts=[_peaks],
        story=_dive_story,
        cursor=165,
    )


def come_home(
    angle_deg: float = 4.5, arrival: float = entry.FROM_THE_MOON, build: str = "cargo"
) -> rl.Flight:
    return entry.fly(capsule(arrival, angle_deg, **entry.BUILDS[build]))


def corridor_lab() -> Lab:
    def width(shot: Shot, time: float) -> dict[str, str]:
        return {"Corridor": str(corridor(shot.settings["arrival"], shot.settings["build"]))}

    arrivals = {
        "A high orbit, 9.5 km/s": 9500,
        "The Moon, 11 km/s": 11_000,
        "Mars, 12.5 km/s": 12_500,
    }
    builds = {"Cargo: 20 g": "cargo", "Crew: 10 g": "crew", "Ceramic: 2,400 K": "ceramic"}
    return Lab(
        come_home,
        title="The corridor",
        name="home",
        angle_deg=Slider(entry.SHALLOWEST, entry.STEEPEST, 0.01, label="Entry angle"),
        arrival=Choice(arrivals, label="Arriving from"),
        build=Choice(builds, label="Capsule"),
        views=[[paths_view(), capsule_view()], corridor_view()],
        shares=(1.2, 1),
        presets={
            "Just too shallow": {"angle_deg": 5.3},
            "Home": {"angle_deg": 6},
            "Too steep": {"angle_deg": 7.5},
            "Too hot": {"angle_deg": 7, "build": "ceramic"},
        },
        readouts=[width, _peaks],
    )


def thin_shield(angle_deg: float = 5.6, nose_radius: float = 2, *hooks: Any) -> rl.Flight:
    craft = capsule(entry.FROM_THE_MOON, angle_deg, nose_radius=nose_radius, shield=MISSION_SHIELD)
    return entry.fly(craft, *hooks)


def _judge(flight: rl.Flight) -> str | None:
    if flight.outcome != "landed":
        return flight.story
    if gone := flight.event("shield gone"):
        speed = spoken(gone["speed_m_s"], "m/s")
        return f"It landed by luck: the shield ran out while it was still doing {speed}."
    if (peak := flight.summary["peak_g"]) > MISSION_G:
        return f"It landed, but the crew felt {peak:.2f} g, and their limit is {MISSION_G:g}."
    return None


def shield_lab(heat_flux: entry.HeatLaw | None = None) -> Lab:
    """The mission's lab, heated by the learner's law once there is one."""
    is_theirs = heat_flux is not None and heat_flux_exercise.is_tried(heat_flux)
    hooks = [entry.HeatedBy(heat_flux)] if heat_flux and is_theirs else []

    def fly(angle_deg: float = 5.6, nose_radius: float = 2) -> dict[str, rl.Flight]:
        label = "Your heat_flux" if hooks else "Our heat_flux"
        return {label: thin_shield(angle_deg, nose_radius, *hooks)}

    heating = Chart("time_s", "heat_flux_w_m2", title="Heating", y_range=(0, 2.5e6))
    return Lab(
        fly,
        title="A thin shield",
        name="thin",
        angle_deg=Slider(5, 7, 0.01, label="Entry angle"),
        nose_radius=Slider(0.5, 5, 0.1, unit="m"),
        views=[capsule_view(), [*reversed(_skin_and_shield()), heating, braking_view()]],
        shares=(1, 1.25),
        presets={
            "Gently": {"angle_deg": 5.45, "nose_radius": 5},
            "Quickly": {"angle_deg": 6.6, "nose_radius": 5},
        },
        readouts=[_peaks],
        story=lambda shot: _judge(shot.flight) or f"Home and well! {shot.flight.story}",
        cursor=80,
        view_height=300,
    )


_BRAKING = 7000**2 * math.sin(math.radians(20)) / (2 * math.e * 7000)

braking_exercise = NumberExercise(
    _BRAKING / rl.G0,
    "g",
    slips={
        _BRAKING: "That is in m/s². Divide by 9.81 to have it in g.",
        _BRAKING / rl.G0 * math.sin(20) / math.sin(math.radians(20)): (
            "Python's sin takes radians. Use math.radians(20)."
        ),
        _BRAKING / rl.G0 / math.tan(math.radians(20)): (
            "The angle is measured from the horizon, so the rate of descent goes with its sine."
        ),
        _BRAKING / rl.G0 * math.e: "You have left out e, which is 2.718.",
    },
    praise="No crew could bear that, and no choice of mass or shape would spare them.",
    hints=[
        "Use Allen and Eggers's formula. One of the numbers in the question is not needed.",
        "With everything in metres and seconds, the formula gives m/s². One g is 9.81 m/s².",
    ],
    working="$7000^2 \\times \\sin 20^\\circ / (2 \\times 2.718 \\times 7000) = 440$ m/s², which is "
    "44.9 g. The mass plays no part.",
)


def heat_flux(density: float, speed: float, nose_radius: float) -> float:
    return 1.7415e-4 * math.sqrt(density / nose_radius) * speed**3


heat_flux_exercise = FunctionExercise(
    heat_flux,
    [(3e-4, 7500.0, 4.7), (1e-5, 11_000.0, 0.3), (0.02, 2000.0, 1.5)],
    slips={
        lambda density, speed, nose_radius: heat_flux(density, speed, 1 / nose_radius): (
            "Your blunt nose runs hotter than a sharp one. Divide by the radius."
        ),
        lambda density, speed, nose_radius: heat_flux(density, speed, nose_radius) / speed: (
            "Drag goes with the square of the speed, but heating goes with its cube."
        ),
        lambda density, speed, nose_radius: heat_flux(density**2, speed, nose_radius**2): (
            "The square root is missing."
        ),
        lambda density, speed, nose_radius: heat_flux(density, speed, nose_radius**2): (
            "The nose radius belongs under the square root too."
        ),
        lambda density, speed, nose_radius: heat_flux(density, speed, nose_radius) / 1.7415e-4: (
            "The shape is right. Now multiply by the constant, k."
        ),
    },
    tolerance=2e-3,  # so that k = 1.74e-4 will do
    praise="Run the next cell, and it is your law that burns the shield away.",
    hints=[
        "In Python, a square root is `x ** 0.5`, a cube is `x ** 3`, and k is `1.7415e-4`.",
        "Divide the density by the nose radius first, and take the root of the result.",
    ],
    working="Halve the speed, and the heating falls to an eighth.",
)

mission = Mission(
    thin_shield,
    _judge,
    solution={"angle_deg": 5.95, "nose_radius": 5},
    slips=[
        {"angle_deg": 5.2, "nose_radius": 5},
        {"angle_deg": 5.7, "nose_radius": 5},
        {"angle_deg": 5.95, "nose_radius": 1},
        {"angle_deg": 6.5, "nose_radius": 5},
    ],
    limits={"angle_deg": (5, 7), "nose_radius": (0.5, 5)},
    praise="The gentlest way in is also the longest roasting, so you came in as steeply as the "
    "crew could bear.",
    hints=[
        "The nose radius changes the heating and hardly anything else. Settle it first.",
        "Watch the heat load as you steepen the entry. Does it rise or fall?",
    ],
    working="`angle_deg=5.95, nose_radius=5` does it: the bluntest nose, and nearly 10 g.",
)

LABS = (lab, corridor_lab, shield_lab)
