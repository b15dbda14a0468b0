"""A launch vehicle's shape, from which its drawing, its inertia and its air loads all come."""

import math
from typing import NamedTuple

from rocketlab.models.launcher.vehicle import Stage, Vehicle
from rocketlab.models.model_rocket import barrowman
from rocketlab.models.parts import Fins
from rocketlab.models.simple import disc_area

NOSE_FINENESS = 1.4  # a nose's length, in diameters


class Section(NamedTuple):
    """A length of the stack, measured up from the tail of the lowest stage still attached."""

    kind: str  # stage, booster, payload or fairing
    name: str
    bottom: float
    length: float
    diameter: float
    mass: float  # without propellant
    stage: Stage | None = None

    @property
    def top(self) -> float:
        return self.bottom + self.length

    @property
    def nose_length(self) -> float:
        """How much of the top tapers to a point."""
        return 0.0 if self.kind == "stage" else min(NOSE_FINENESS * self.diameter, self.length)

    @property
    def engine_length(self) -> float:
        return min(0.8 * self.diameter, 0.25 * self.length)

    def outline(self, points: int = 9) -> list[tuple[float, float]]:
        """(height, radius) from the bottom up. Noses are parabolic."""
        radius, nose = self.diameter / 2, self.nose_length
        parts = [n / (points - 1) for n in range(points)] if nose else [0.0]
        curve = [(self.top - nose * (1 - part), radius * (1 - part**2)) for part in parts]
        return [(self.bottom, radius), *curve]


def stage_length(stage: Stage) -> float:
    tanks = stage.propellant / (stage.engine.propellant_density * disc_area(stage.diameter))
    return stage.length or 1.05 * tanks + 0.9 * stage.diameter


def sections(
    vehicle: Vehicle, first: int = 0, fairing: bool = True, boosters: bool = True
) -> list[Section]:
    """The stack from stage number `first` (counting from 0) up. Boosters come last, once."""
    stack: list[Section] = []
    height = 0.0
    for index, stage in list(enumerate(vehicle.stages))[first:]:
        name, length = vehicle.stage_name(index), stage_length(stage)
        section = Section("stage", name, height, length, stage.diameter, stage.empty_mass, stage)
        stack.append(section)
        height = section.top
    cover, below = vehicle.fairing, vehicle.stages[-1].diameter
    width = 0.7 * min(below, cover.diameter) if cover else below
    length = min(2.2 * width, 0.6 * cover.length) if cover else 2.2 * width
    if vehicle.top_mass or cover:
        stack.append(Section("payload", "Payload", height, length, width, vehicle.top_mass))
    if cover and fairing:
        section = Section("fairing", cover.name, height, cover.length, cover.diameter, cover.mass)
        stack.append(section)
    if (side := vehicle.boosters) and boosters and first == 0:
        length = stage_length(side) + NOSE_FINENESS * side.diameter
        mass = side.count * side.empty_mass
        stack.append(Section("booster", "Boosters", 0.0, length, side.diameter, mass, side))
    return stack


class Aerodynamics(NamedTuple):
    length: float
    frontal_area: float
    side_area: float
    normal_slope: float  # per radian, on the frontal area
    centre_of_pressure: float
    drag_scale: float


def _fin_lift(fins: Fins, body_radius: float) -> float:
    sweep = math.atan2(fins.chord / 4, fins.span)
    one = barrowman.fin_lift(fins.span, 0.75 * fins.chord * fins.span, sweep)
    facing = 2  # of the four, to a gust
    return facing * float(one) * barrowman.body_interference(fins.span, body_radius)


def aerodynamics(stack: list[Section]) -> Aerodynamics:
    covered = any(section.kind == "fairing" for section in stack)
    skin = [section for section in stack if not (covered and section.kind == "payload")]
    core = [section for section in skin if section.kind != "booster"]
    frontal = disc_area(max(section.diameter for section in core))
    side = sum(section.diameter * section.length for section in skin)
    lift = moment = 0.0
    for body in (core, *([section] for section in skin if section.kind == "booster")):
        count = getattr(body[0].stage, "count", 1)
        length, base = body[-1].top, disc_area(body[0].diameter)
        # A parabolic nose holds 8/15 of its cylinder.
        volume = sum(disc_area(s.diameter) * (s.length - 7 / 15 * s.nose_length) for s in body)
        slope, about_tip = barrowman.body_lift(0.0, base, length, volume)
        lift, moment = lift + count * slope, moment + count * (slope * length - about_tip)
        frontal += count * base if body is not core else 0.0
    for section in skin:
        if section.stage and (fins := section.stage.fins):
            slope = _fin_lift(fins, section.diameter / 2)
            lift, moment = lift + slope, moment + slope * (section.bottom + 0.55 * fins.chord)
    bluntness = 2.5 if core[-1].kind == "stage" else 1.0
    return Aerodynamics(core[-1].top, frontal, side, lift / frontal, moment / lift, bluntness)
