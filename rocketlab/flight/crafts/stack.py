"""Writing a launch vehicle's present make-up into the numbers that its kernels read."""

import math
from dataclasses import dataclass

import numpy as np

from rocketlab.kernels import ascent_model
from rocketlab.kernels.constants import SEA_LEVEL_PRESSURE
from rocketlab.kernels.jit import Array, Record, record
from rocketlab.models import layout
from rocketlab.models.tables import frozen
from rocketlab.models.vehicle import Stage, Vehicle
from rocketlab.models.world import World

# Mach and Cd for a slender launcher, on its frontal area.
DRAG_CURVE = frozen(
    [
        (0, 0.30),
        (0.6, 0.28),
        (0.8, 0.33),
        (1, 0.50),
        (1.2, 0.60),
        (1.5, 0.55),
        (2, 0.45),
        (3, 0.33),
        (5, 0.24),
        (10, 0.22),
    ]
)
THRUSTER_PUSH = 0.02  # N of attitude thrusters, per kilogram of the full top stage
NO_LIMIT = 1e30


@dataclass
class Makeup:
    """What is still attached, and what is burning."""

    stage: int = 0
    fairing: bool = True
    boosters: bool = True
    engines_lit: int = 0
    boosters_lit: bool = False


def new_model(vehicle: Vehicle, world: World, outside: Record) -> ascent_model.Model:
    body, site = world.planet, world.site
    planet = ascent_model.Planet(
        mu=body.mu,
        radius=body.radius,
        rotation=body.rotation,
        space=world.space,
        pad_radius=body.radius + site.elevation,
        pad_latitude=math.radians(site.latitude_deg),
        pad_longitude=math.radians(site.longitude_deg),
        air=world.air.table,
        wind=world.wind.table,
        outside=outside,
    )
    stack, commands = record(ascent_model.STACK), record(ascent_model.COMMANDS)
    stack.parachute_at = commands.max_q = commands.max_q_alpha = commands.max_acceleration = (
        NO_LIMIT
    )
    upper_stages = np.zeros((len(vehicle.stages), 6))
    return ascent_model.Model(
        planet,
        DRAG_CURVE,
        1.0,
        stack,
        commands,
        upper_stages,
        np.zeros((4, ascent_model.STATE_SIZE)),
    )


def lowest_throttle(stage: Stage) -> float:
    return 1.0 if stage.engine.solid else stage.engine.lowest_throttle


def _nozzles(stage: Stage, engines: int) -> tuple[float, float, float]:
    """Vacuum thrust, the area on which the air pushes back, and flow."""
    engine = stage.engine
    area = (engine.thrust - engine.sea_level_thrust) / SEA_LEVEL_PRESSURE
    return engines * engine.thrust, engines * area, engines * engine.flow


def write_engines(vehicle: Vehicle, makeup: Makeup, stack: Record) -> None:
    stage, side = vehicle.stages[makeup.stage], vehicle.boosters
    stack.vacuum_thrust, stack.back_pressure_area, stack.flow = _nozzles(stage, makeup.engines_lit)
    stack.lowest_throttle, stack.spool_time = lowest_throttle(stage), stage.engine.spool_time
    stack.gimbal_limit = math.sin(math.radians(stage.engine.gimbal_deg))
    boost = _nozzles(side, side.count * side.engines) if side and makeup.boosters_lit else (0, 0, 0)
    stack.booster_vacuum_thrust, stack.booster_back_pressure_area, stack.booster_flow = boost


def write_body(vehicle: Vehicle, makeup: Makeup, stack: Record) -> None:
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
    stack.tank_height_per_kg = (core.length - core.engine_length) / vehicle.stages[
        makeup.stage
    ].propellant
    stack.booster_centre, stack.booster_length = sections[-1].length / 2, sections[-1].length
    for name, value in layout.aerodynamics(sections)._asdict().items():
        stack[name] = value
    stack.drag_scale *= vehicle.drag_factor
    stack.thruster_force = THRUSTER_PUSH * vehicle.stages[-1].full_mass


def write_unlit_stages(vehicle: Vehicle, first: int, table: Array) -> None:
    """What guidance may still count on."""
    table[:] = 0.0
    for row, stage in enumerate(vehicle.stages[first:]):
        full = vehicle.top_mass + sum(above.full_mass for above in vehicle.stages[first + row :])
        empty = full - stage.propellant + stage.reserve
        table[row] = full, empty, stage.thrust, stage.flow, lowest_throttle(stage), stage.delay
