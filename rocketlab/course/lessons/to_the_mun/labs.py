"""The labs of lesson 14."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

import numpy as np

import rocketlab as rl
from rocketlab.course.lessons.to_the_mun import flights
from rocketlab.course.lessons.to_the_mun.flights import DAY, ChangeFrame
from rocketlab.flight.channels import spoken
from rocketlab.models.launcher.in_space import ENTRY_ALTITUDE
from rocketlab.ui import Closeup, Lab, Shot, Sketch, Slider
from rocketlab.ui.assembly.knob import VehicleKnob
from rocketlab.ui.charts.marks import Dots, Line, Mark, Shape
from rocketlab.ui.page import theme
from rocketlab.ui.space import BurnTable, MissionList, Node, SpaceMap, tracks
from rocketlab.ui.space.drawing import called

NODE = Node("burn_time_s", "prograde_m_s", "radial_m_s", "normal_m_s")
BEARING = 110  # degrees: it lays the way to the Moon across the map
FREE_RETURN, CURE = 1181.73, 2.11  # s: when conics say to burn, and how much later is right


def _km(metres: float | None) -> str:
    return "—" if metres is None else f"{metres / 1e3:,.0f} km".replace("-", "−")


def _kj(joules: float, sign: str = "") -> str:
    return f"{joules / 1e3:{sign}z,.0f} kJ/kg".replace("-", "−")


def _in_the_sphere(flight: rl.Flight, low: float, high: float) -> Iterator[Mark]:
    if arrival := flight.event("encounter"):
        leaving = flight.event("departure")
        start, end = (
            arrival.time_s / DAY,
            (leaving.time_s if leaving else flight.last["time_s"]) / DAY,
        )
        yield Shape(
            [start, end, end, start],
            [low, low, high, high],
            label="in the sphere",
            colour=theme.PURPLE,
            opacity=0.2,
            framed=False,
        )


def _energy_marks(shot: Shot) -> Iterator[Mark]:
    rows = tracks.flown(shot.flight, since=shot.settings["burn_time_s"] + 600)[0]
    energy = flights.energy_about_earth(rows[:, 1:4], rows[:, 4:]) / 1e6
    yield from _in_the_sphere(shot.flight, -9, 9)
    yield Line([0, 9], [0, 0], label="escape", colour=theme.GREY, dash="dashed", width=1.5)
    yield Line(rows[:, 0] / DAY, energy, label="coasting", framed=False)


def _energy_now(shot: Shot, time: float) -> Iterator[Mark]:
    now = np.array([list(shot.flight.at(time).values())[1:7]])
    energy = flights.energy_about_earth(now[:, :3], now[:, 3:]) / 1e6
    yield Dots(time / DAY, energy, colour=theme.THRUST, framed=False)


def _craft_now(shot: Shot, time: float) -> dict[str, str]:
    craft = tracks.state_at(shot.flight, time)
    name = craft.body.name
    return {
        "Time": spoken(time, "s"),
        "Pulled by": name,
        f"Speed, from {name}": spoken(craft.speed, "m/s"),
    }


def _fly_by(shot: Shot, time: float) -> dict[str, str]:
    gained = flights.energy_gained(shot.flight)
    return {
        "Closest, as flown": _km(flights.closest_to_moon(shot.flight)),
        "Energy gained": "—" if gained is None else _kj(gained, "+"),
    }


def _fly_by_story(shot: Shot) -> str:
    flight = shot.flight
    if not (arrival := flight.event("encounter")):
        return "It meets no moon. Slide the node along the orbit."
    if not (both := flights.crossings(flight)):
        ending = "hits it" if flight.event("impact") else "is still there at the end"
        after = spoken(arrival.time_s, "s")
        return f"It enters the sphere of {called(arrival.detail)} after {after}, and {ending}."
    speeds = []
    for event in both:
        v, moon = flights.state_in(event)[1], flight.world.state_of(event.detail, event.time_s)[1]
        speeds.append([f"{np.linalg.norm(seen):,.0f}" for seen in (v - moon, v)])
    climb = float(np.diff([np.linalg.norm(flights.state_in(event)[0]) for event in both])[0])
    (moon_in, earth_in), (moon_out, earth_out) = speeds
    return (
        f"As {called(arrival.detail)} sees it: in at {moon_in} m/s, out at {moon_out}. "
        f"As Earth sees it: in at {earth_in} m/s, out at {earth_out}, {_km(abs(climb))} "
        f"{'higher' if climb > 0 else 'lower'}."
    )


def fly_to_the_moon(
    burn_time_s: float = 800,
    prograde_m_s: float = 3150,
    radial_m_s: float = 0,
    normal_m_s: float = 0,
) -> rl.Flight:
    node = rl.Manoeuvre(
        time=burn_time_s, prograde=prograde_m_s, radial=radial_m_s, normal=normal_m_s
    )
    flight = flights.fly_node(flights.LUNAR, node.but(trim=True), flights.LUNAR_TRIP)
    return flights.for_playing(flight)


def lab() -> Lab:
    energy = Sketch(
        _energy_marks,
        "days",
        "energy",
        at_cursor=_energy_now,
        title="Energy",
        x_label="Time (days)",
        y_label="Energy about Earth (MJ/kg)",
        x_range=(0, 9),
        y_range=(-2, 2),
    )
    ahead = flights.LUNAR_TRIP
    return Lab(
        fly_to_the_moon,
        title="One burn, then nine days of falling",
        burn_time_s=Slider(700, 1600, 1, label="Burn at"),
        prograde_m_s=Slider(3100, 3250, 1),
        radial_m_s=Slider(-300, 300, 1),
        normal_m_s=Slider(-600, 600, 1),
        views=[
            SpaceMap(nodes=[NODE], ahead=ahead, reach=420e6, bearing_deg=BEARING),
            [
                energy,
                SpaceMap(
                    title="Close up", focus="Moon", ahead=ahead, reach=30e6, bearing_deg=BEARING
                ),
                BurnTable(),
            ],
        ],
        shares=(5, 4),
        presets={
            "Behind the Moon": {"burn_time_s": 1125},
            "In front of it": {"burn_time_s": 1205},
            "Dead centre": {"burn_time_s": 1155},
        },
        readouts=[_craft_now, _fly_by],
        story=_fly_by_story,
        knob_width=165,
        view_height=375,
        cursor=DAY,
    )


def _gap_marks(shot: Shot) -> Iterator[Mark]:
    times, gaps = flights.gap_between(*shot.flights.values())
    yield from _in_the_sphere(shot.flight, 1, 1e6)
    yield Line(times[1:] / DAY, np.maximum(gaps[1:] / 1e3, 1), label="gap", framed=False)


def _gap_now(shot: Shot, time: float) -> Iterator[Mark]:
    gap = np.interp(time, *flights.gap_between(*shot.flights.values()))
    yield Dots([time / DAY], [max(gap / 1e3, 1)], colour=theme.ORANGE)


def _two_verdicts(shot: Shot) -> str:
    def verdict(flight: rl.Flight) -> str:
        if (low := flights.closest_to_moon(flight)) is None:
            return "misses the Moon"
        if (home := flights.periapsis_at_home(flight)) is None:
            return "hits the Moon" if low < 0 else "stays with the Moon"
        ending = "meets the air" if home < ENTRY_ALTITUDE else "misses Earth"
        return f"clears the Moon by {_km(low)}, and {ending} (periapsis {_km(home)})"

    return "\n".join(f"{label.capitalize()}: {verdict(f)}." for label, f in shot.flights.items())


def free_return_lab() -> Lab:
    def fly(late_s: float = 0, prograde_m_s: float = 3150) -> dict[str, rl.Flight]:
        both = flights.both_ways(FREE_RETURN + late_s, prograde_m_s)
        return {label: flights.for_playing(flight) for label, flight in both.items()}

    gap = Sketch(
        _gap_marks,
        "days",
        "gap",
        title="Gap",
        x_label="Time (days)",
        y_label="Between the two craft (km)",
        x_range=(0, 7),
        y_range=(1, 1e5),
        log="y",
        at_cursor=_gap_now,
    )
    return Lab(
        fly,
        title="The same start, with two kinds of gravity",
        name="free_return",
        late_s=Slider(-4, 8, 0.01, label="Burn late by"),
        prograde_m_s=Slider(3148, 3160, 0.1),
        views=[
            SpaceMap(predict=False, reach=360e6, bearing_deg=BEARING),
            [
                gap,
                SpaceMap(
                    title="Close up", focus="Moon", predict=False, reach=12e6, bearing_deg=BEARING
                ),
            ],
        ],
        shares=(5, 4),
        presets={"Home, by conics": {}, "Home, with both pulling": {"late_s": CURE}},
        readouts=[_craft_now],
        story=_two_verdicts,
        knob_width=165,
        view_height=350,
        cursor=3.2 * DAY,
    )


def toy_lab(change_frame: ChangeFrame, whose: str) -> Lab:
    def fly(
        burn_time_s: float = 1150,
        prograde_m_s: float = 774,
        radial_m_s: float = 0,
        normal_m_s: float = 0,
    ) -> rl.Flight:
        node = rl.Manoeuvre(
            time=burn_time_s, prograde=prograde_m_s, radial=radial_m_s, normal=normal_m_s
        )
        return flights.fly_node(flights.TOYS, node, flights.TOY_TRIP, flights.HandOff(change_frame))

    ahead = flights.TOY_TRIP
    close = [SpaceMap(title=name, focus=name, ahead=ahead) for name in ("Mun", "Minmus")]
    return Lab(
        fly,
        title=f"The toy moons, with {whose} change_frame",
        name="toys",
        burn_time_s=Slider(400, 5600, 1, label="Burn at"),
        prograde_m_s=Slider(0, 1800, 1),
        radial_m_s=Slider(-500, 500, 1),
        normal_m_s=Slider(-900, 900, 1),
        views=[SpaceMap(nodes=[NODE], ahead=ahead, reach=14.5e6), [*close, BurnTable()]],
        shares=(5, 4),
        presets={
            "Skim the Mun": {"burn_time_s": 1140},
            "Out to Minmus": {"burn_time_s": 700, "prograde_m_s": 1400},
        },
        readouts=[_craft_now, _fly_by],
        story=_fly_by_story,
        knob_width=165,
        view_height=375,
        cursor=0,
    )


def fly_voyage(vehicle: rl.Vehicle, pilot: Any) -> rl.Flight:
    if not isinstance(vehicle, rl.Vehicle):
        raise rl.BadInput(f"vehicle must be a Vehicle, not {vehicle!r:.60}.")
    if not isinstance(pilot, rl.FlightPlan | rl.Replay):
        raise rl.BadInput(f"pilot must be a FlightPlan or a Replay, not {pilot!r:.60}.")
    return _flown(vehicle, pilot)


@lru_cache(maxsize=2)
def _flown(vehicle: rl.Vehicle, pilot: Any) -> rl.Flight:
    return rl.fly(vehicle, flights.Deadline(), pilot, world=rl.missions.WORLD)


def voyage_story(flight: rl.Flight) -> str:
    if gave_up := flight.event("plan abandoned"):
        return f"After {spoken(gave_up.time_s, 's')}, {gave_up.detail.rstrip('.')}. {flight.story}"
    return flight.story


def _voyage_now(shot: Shot, time: float) -> dict[str, str]:
    now, vehicle = shot.flight.at(time), shot.flight.craft
    stage = vehicle.stage_name(min(round(now["stage_number"]), len(vehicle.stages)) - 1)
    capsule = shot.flight.event("capsule")
    return _craft_now(shot, time) | {
        "Altitude": spoken(max(tracks.state_at(shot.flight, time).altitude, 0), "m"),
        "Flying": "Capsule" if capsule and time >= capsule.time_s else stage,
        "Fuel left": spoken(now["fuel_kg"], "kg"),
    }


def voyage_lab(plan: rl.FlightPlan, load: float) -> Lab:
    laden = flights.explorer().but(payload=load)
    return Lab(
        partial(fly_voyage, vehicle=laden, pilot=plan),
        title="Your ship",
        name="voyage",
        vehicle=VehicleKnob(),
        views=[[SpaceMap(focus="Auto"), Closeup(title="Ship"), MissionList(), BurnTable()]],
        presets={"A light capsule": {"vehicle": flights.explorer()}},
        readouts=[_voyage_now],
        story=lambda shot: voyage_story(shot.flight),
        knob_width=310,
        view_height=375,
    )
