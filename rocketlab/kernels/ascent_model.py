"""What the ascent kernels know about a launch vehicle and its planet.

Vectors are in a frame fixed to the stars, from the planet's centre, with z through the north
pole. Lengths along the vehicle are measured up from the tail of the lowest stage.
"""

from typing import NamedTuple

from rocketlab.kernels.jit import Array, Record, numbers

# Where things are in the state.
POSITION, VELOCITY, NOSE, SPIN = 0, 3, 6, 9
PROPELLANT, BOOSTER_PROPELLANT = 12, 13
LEDGER = 14  # Δv spent, then lost to gravity, drag, steering and back pressure
STATE_SIZE = 19

# The stack as it stands now. Staging rewrites it.
STACK = numbers(
    *("fixed_mass", "fixed_moment", "fixed_inertia"),  # all but what is burning, about the tail
    *("tank_bottom", "tank_height_per_kg", "booster_centre", "booster_length"),
    *("vacuum_thrust", "back_pressure_area", "flow"),  # the lit engines, at full throttle
    *("booster_vacuum_thrust", "booster_back_pressure_area", "booster_flow"),
    *("lowest_throttle", "lit_at", "spool_time", "gimbal_limit", "thruster_force"),
    *("length", "frontal_area", "side_area", "normal_slope", "centre_of_pressure", "drag_scale"),
    *("parachute_area", "parachute_at", "on_pad"),
)

# What the pilot or the guidance asks for, and what the guidance remembers between steps.
COMMANDS = numbers(
    *("mode", "throttle", "pitch", "heading", "max_q", "max_q_alpha", "max_acceleration"),
    *("aim_x", "aim_y", "aim_z", "applied_throttle"),
    *("target_radius", "target_speed", "target_inclination"),
    *("tangent", "tangent_rate", "to_go", "planned_at", "spent_when_planned", "burn_time"),
)

# Steering modes.
FREE, PITCH, GRAVITY_TURN, PROGRADE, RETROGRADE, HORIZONTAL, GUIDED = (float(n) for n in range(7))


class Planet(NamedTuple):
    mu: float
    radius: float
    rotation: float
    space: float  # the altitude above which coasts take long steps
    pad_radius: float
    pad_latitude: float
    pad_longitude: float
    air: Array
    wind: Array
    outside: Record


class Model(NamedTuple):
    planet: Planet
    drag_curve: Array  # rows of Mach, Cd
    coast_stride: float
    stack: Record
    commands: Record
    stages: Array  # those yet to light: rows of start mass, end mass, thrust, flow, lowest throttle, wait
    scratch: Array
