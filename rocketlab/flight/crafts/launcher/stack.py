"""Writing a launch vehicle's present make-up into the numbers that its kernels read."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from rocketlab.kernels import ascent_model, ascent_strides
from rocketlab.kernels.air import DENSITY, LOWEST, SPACING
from rocketlab.kernels.ascent_model import CURVE_ROWS, Leg, Model, Plan, Stack
from rocketlab.kernels.constants import SEA_LEVEL_PRESSURE
from rocketlab.kernels.disturbance import Disturbance
from rocketlab.kernels.jit import Table, record
from rocketlab.models.atmosphere import Atmosphere
from rocketlab.models.launcher import layout
from rocketlab.models.launcher.firing import Firing, legs
from rocketlab.models.launcher.in_space import Capsule
from rocketlab.models.launcher.vehicle import Stage, Vehicle
from rocketlab.models.simple import disc_area
from rocketlab.models.tables import frozen
from rocketlab.models.wind import Wind
from rocketlab.models.world import World

# Mach and Cd for a slender launcher, on its frontal area.
_MACHS = (0, 0.6, 0.8, 1, 1.2, 1.5, 2, 3, 5, 10)
_CDS = (0.30, 0.28, 0.33, 0.50, 0.60, 0.55, 0.45, 0.33, 0.24, 0.22)
DRAG_CURVE = frozen(list(zip(_MACHS, _CDS, strict=True)))
THRUSTER_PUSH = 0.02  # N of attitude thrusters, per kg of the full top stage or the empty lowest
NO_LIMIT = 1e30


class Tank(NamedTuple):
    """A stage, the mass that it must push when it is the lowest, and the propellant in it."""

    stage: Stage
    mass: float
    propellant: float
    clock: float = 0.0  # seconds along its thrust curve

    @property
    def delta_v(self) -> float:
        usable = max(self.propellant - self.stage.unburned, 0.0)
        firing = Firing(self.stage, self.stage.engines, usable, self.clock)
        if (self.stage.early_cutoff or 0.0) > self.clock:
            firing = Firing.full(self.stage).after(self.clock)._replace(propellant=usable)
        return sum((leg.delta_v for leg in legs(self.mass, firing)), 0.0)


@dataclass
class Makeup:
    """What is still attached. `stage` is the index of the lowest stage."""

    vehicle: Vehicle
    fairing: bool
    boosters: bool
    stage: int = 0
    boosters_lit: bool = False
    stages_gone: int = 0  # below a booster that has become the whole vehicle

    @property
    def lowest(self) -> Stage:
        return self.vehicle.stages[self.stage]

    @property
    def stage_name(self) -> str:
        return self.vehicle.stage_name(self.stage)

    @property
    def stage_number(self) -> int:
        return self.stages_gone + self.stage + 1

    @property
    def is_top_stage(self) -> bool:
        return self.stage == len(self.vehicle.stages) - 1

    def tanks(self, mass: float, propellant: float, clock: float) -> list[Tank]:
        """Given the whole mass now, and what is in the lowest stage."""
        lowest = Tank(self.lowest, mass, propellant, clock)
        return [lowest, *_full_tanks(self.vehicle, self.stage + 1)]


def _full_tanks(vehicle: Vehicle, first: int) -> Iterator[Tank]:
    for index, stage in enumerate(vehicle.stages[first:], first):
        mass = vehicle.top_mass + sum(above.full_mass for above in vehicle.stages[index:])
        yield Tank(stage, mass, stage.propellant)


def planet(world: World, number: int, outside: Disturbance) -> ascent_model.Planet:
    """The planet, or one of its moons, which have no air and do not turn."""
    body, site = world.bodies[number], world.site
    air, wind = (Atmosphere.vacuum(), Wind.calm()) if number else (world.air, world.wind)
    depth = math.inf if air.table[-1, DENSITY] else max(LOWEST + SPACING * len(air.table), 0.0)
    pad_radius = body.radius + (0.0 if number else site.elevation)
    return ascent_model.Planet(
        mu=body.mu,
        radius=body.radius,
        rotation=0.0 if number else body.rotation,
        space=0.0 if number else world.space,
        top_of_air=max(body.radius + depth, pad_radius),
        pad_radius=pad_radius,
        pad_latitude=math.radians(site.latitude_deg),
        pad_longitude=math.radians(site.longitude_deg),
        air=air.table,
        wind=wind.table.copy(),  # or each look-up is compiled again, for a read-only table
        outside=outside,
        sky=world.sky(number),
    )


def new_model(stage_count: int, world: World, outside: Disturbance) -> ascent_model.Model:
    commands = record(ascent_model.Commands)
    commands.max_q = commands.max_q_alpha = NO_LIMIT
    return ascent_model.Model(
        planet=planet(world, 0, outside),
        drag_curve=DRAG_CURVE.copy(),  # as the wind is
        stack=record(Stack, parachute_at=NO_LIMIT, gas_factor=world.gas_factor),
        commands=commands,
        sensors=record(ascent_model.Sensors, altitude_scale=1.0, altitude_stuck_at=math.nan),
        plan=record(Plan, max_acceleration=NO_LIMIT, throttle_limit=1.0, top_throttle=1.0),
        legs=cast(Table[Leg], np.zeros((stage_count + 1) * (CURVE_ROWS + 2), Leg.layout)),
        curves=np.zeros((len(ascent_model.CURVES), CURVE_ROWS, 3)),
        scratch=np.zeros((3, 4)),
        samples=np.zeros((ascent_strides.ROWS, ascent_strides.COLUMNS)),
    )


def lowest_throttle(stage: Stage) -> float:
    return 1.0 if stage.engine.solid else stage.engine.lowest_throttle


def _nozzles(stage: Stage, engines: int) -> tuple[float, float, float]:
    """Vacuum thrust, the area on which the air pushes back, and flow."""
    engine = stage.engine
    area = (engine.thrust - engine.sea_level_thrust) / SEA_LEVEL_PRESSURE
    return engines * engine.thrust, engines * area, engines * engine.flow


def write_engines(makeup: Makeup, lit: int, stack: Stack) -> None:
    stage, side = makeup.lowest, makeup.vehicle.boosters
    stack.vacuum_thrust, stack.back_pressure_area, stack.flow = _nozzles(stage, lit)
    stack.lowest_throttle, stack.spool_time = lowest_throttle(stage), stage.engine.spool_time
    stack.gimbal_limit = math.sin(math.radians(stage.engine.gimbal_deg))
    boost = _nozzles(side, side.count * side.engines) if side and makeup.boosters_lit else (0, 0, 0)
    stack.booster_vacuum_thrust, stack.booster_back_pressure_area, stack.booster_flow = boost


def write_curves(makeup: Makeup, model: Model) -> None:
    stages = makeup.lowest, makeup.vehicle.boosters if makeup.boosters else None
    model.stack.has_curves = any(stage and stage.thrust_curve for stage in stages)
    for table, stage in zip(model.curves, stages, strict=False):
        rows = (stage and stage.curve) or [(0.0, 1.0, 1.0)]
        table[:], table[: len(rows)] = rows[-1], rows


def write_capsule(design: Vehicle | Capsule, stack: Stack) -> None:
    """A capsule trims itself shield first, so the air slows it and never turns it."""
    shield = design.heat_shield
    assert shield
    mass = design.payload + sum(part.mass for part in (design.parachute, shield) if part)
    drag_factor = design.drag_factor if isinstance(design, Vehicle) else 1.0
    height = 0.8 * shield.diameter
    stack.reserve, stack.usable, stack.shield_mass = 0.0, 1.0, shield.mass  # its fuel gauge reads 0
    stack.fixed_mass, stack.fixed_moment = mass, mass * height / 3
    stack.fixed_inertia, stack.length = mass * height**2 / 4, height
    stack.frontal_area, stack.blunt_cd = disc_area(shield.diameter), shield.cd * drag_factor
    stack.side_area = stack.normal_slope = stack.drag_scale = stack.centre_of_pressure = 0.0
    stack.thruster_force = THRUSTER_PUSH * mass
    stack.nose_radius = shield.nose_radius or 1.2 * shield.diameter
    stack.ablation_temperature = shield.ablation_temperature
    stack.heat_of_ablation = shield.heat_of_ablation


def write_body(makeup: Makeup, stack: Stack) -> None:
    vehicle, stage = makeup.vehicle, makeup.lowest
    stack.stage_number, stack.reserve = makeup.stage_number, stage.unburned
    stack.is_top_stage = makeup.is_top_stage
    stack.usable = stage.propellant - stage.unburned
    stack.shield_mass = vehicle.heat_shield.mass if vehicle.heat_shield else 0.0
    sections = layout.sections(vehicle, makeup.stage, makeup.fairing, makeup.boosters)
    mass = moment = inertia = 0.0
    for section in sections:
        waiting = section.stage if section.kind == "stage" and section is not sections[0] else None
        kg = section.mass + (waiting.propellant if waiting else 0.0)
        # Engines pull an empty stage's centre of mass aft.
        centre = section.bottom + section.length * (0.5 if waiting or not section.stage else 0.4)
        mass, moment = mass + kg, moment + kg * centre
        inertia += kg * (centre**2 + section.length**2 / 12 + section.diameter**2 / 16)
    stack.fixed_mass, stack.fixed_moment, stack.fixed_inertia = mass, moment, inertia
    core = sections[0]
    stack.tank_bottom = core.engine_length
    stack.tank_height_per_kg = (core.length - core.engine_length) / stage.propellant
    stack.booster_centre, stack.booster_length = sections[-1].length / 2, sections[-1].length
    for name, value in layout.aerodynamics(sections)._asdict().items():
        stack[name] = value
    stack.drag_scale *= vehicle.drag_factor
    stack.nose_radius = [s for s in sections if s.kind != "booster"][-1].diameter / 2
    stack.ablation_temperature = NO_LIMIT  # a shield is no help until the stage behind it has gone
    stack.thruster_force = THRUSTER_PUSH * max(vehicle.stages[-1].full_mass, stage.empty_mass)


def write_legs(makeup: Makeup, core: Firing, side: Firing | None, model: Model) -> None:
    """All the burning that guidance may still count on, from what the lowest stage has left."""
    vehicle, boosters = makeup.vehicle, makeup.vehicle.boosters if makeup.boosters else None
    mass = model.stack.fixed_mass + core.stage.unburned + core.propellant
    cases = 0.0
    if boosters and side:
        mass += boosters.count * boosters.unburned + side.propellant
        cases = boosters.count * (boosters.empty_mass + boosters.unburned)
    burns = [(makeup.stage, 0.0, core.stage, legs(mass, core, side, cases))]
    for index, (stage, full, *_) in enumerate(
        _full_tanks(vehicle, makeup.stage + 1), makeup.stage + 1
    ):
        burns.append((index, stage.delay, stage, legs(full, Firing.full(stage))))
    row = 0
    for index, delay, stage, parts in burns:
        number, is_top = makeup.stages_gone + index + 1, index == len(vehicle.stages) - 1
        for leg in parts:
            masses = leg.full_mass, leg.empty_mass, leg.core_left + stage.unburned
            engines = leg.core_thrust, leg.booster_thrust, leg.exhaust_velocity
            model.legs[row] = number, is_top, delay, *masses, *engines, lowest_throttle(stage)
            row, delay = row + 1, 0.0
    model.plan.leg_count = row
