"""What the ascent kernels know about a launch vehicle and its planet.

Vectors are in a frame fixed to the stars, from the centre of the planet or moon whose sphere
of influence the vehicle is in, with z through the planet's north pole. Lengths along the
vehicle are measured up from the tail of the lowest stage.
"""

from typing import NamedTuple

from rocketlab.kernels.disturbance import Disturbance
from rocketlab.kernels.extensions import by_reference
from rocketlab.kernels.jit import Array, Fields, Table, integers, kernel
from rocketlab.kernels.moons import Sky
from rocketlab.kernels.vectors import Vector, put_vector, vector_at

# Where things are in the state.
POSITION, VELOCITY, NOSE, SPIN = integers(0, 3, 6, 9)
PROPELLANT, BOOSTER_PROPELLANT = 12, 13
SKIN, ABLATED = 14, 15  # the nose's temperature, and the mass of heat shield that has gone
SPENT, GRAVITY_LOSS, DRAG_LOSS, STEERING_LOSS, BACK_PRESSURE_LOSS = range(16, 21)  # of Δv
STATE_SIZE = 21

# A model's `curves`. Those of thrust have rows of seconds, share of thrust and share of flow.
# The pitch programme has rows of Δv spent and pitch.
CORE_CURVE, BOOSTER_CURVE, PITCH_CURVE = CURVES = integers(0, 1, 2)
THRUST_SHARE, FLOW_SHARE = integers(1, 2)
CURVE_ROWS = 64

# Steering modes.
FREE, PITCH, GRAVITY_TURN, PROGRADE, RETROGRADE, HORIZONTAL, GUIDED, HOLD = map(float, range(8))
PROGRAMME, INTO_THE_WIND = 8.0, 9.0


class Stack(Fields):
    """The vehicle as it stands now. Staging rewrites it."""

    fixed_mass: float  # all but what is burning
    fixed_moment: float  # about the tail, as is the inertia
    fixed_inertia: float
    tank_bottom: float
    tank_height_per_kg: float
    booster_centre: float
    booster_length: float
    vacuum_thrust: float  # of the lit engines, at full throttle
    back_pressure_area: float
    flow: float
    booster_vacuum_thrust: float
    booster_back_pressure_area: float
    booster_flow: float
    lowest_throttle: float
    lit_at: float
    has_curves: float
    curve_from: float  # the time at which the core's curve began, had it burned without a stop
    spool_time: float
    gimbal_limit: float
    thruster_force: float
    length: float
    frontal_area: float
    side_area: float
    normal_slope: float
    centre_of_pressure: float
    drag_scale: float
    parachute_area: float
    parachute_at: float
    on_pad: float
    stage_number: float
    is_top_stage: float
    reserve: float
    usable: float
    blunt_cd: float
    nose_radius: float
    gas_factor: float  # how strongly this planet's gas heats, beside the Earth's air
    shield_mass: float
    ablation_temperature: float
    heat_of_ablation: float
    leak: float  # from here on, faults
    jammed_throttle: float
    gimbal_locked: float
    locked_swing: float
    locked_axis_x: float  # about which a locked gimbal turns it
    locked_axis_y: float
    locked_axis_z: float


class Commands(Fields):
    """What the pilot or the guidance asks for."""

    mode: float
    throttle: float
    pitch: float
    heading: float
    max_q: float
    max_q_alpha: float
    aim_x: float
    aim_y: float
    aim_z: float
    applied_throttle: float
    pole_x: float  # if not zero, headings give way to the great circle that has this pole
    pole_y: float
    pole_z: float
    dt: float
    burn_stride: float  # the longest step under thrust, in dt
    is_striding: float  # whether such steps may be tried now
    trial_from: float  # the one that is being tried
    trial_span: float
    coast_stride: float  # a coast's step, in dt
    rails_from: float  # the same in seconds, if it may grow on rails
    on_rails: float  # whether it has
    is_waiting: float  # for days in a parking orbit: then it may in thin air too
    corridor_azimuth: float
    corridor_width: float
    corridor_spread: float


class Sensors(Fields):
    altitude_bias: float
    altitude_scale: float
    altitude_noise: float
    altitude_stuck_at: float
    speed_bias: float
    speed_noise: float


class Leg(Fields):
    """A part of the burning that is still to come. Masses are the whole vehicle's."""

    stage: float
    is_top_stage: float
    delay: float  # before it lights
    full_mass: float
    empty_mass: float
    fuel_left: float  # in the stage, at its end
    core_thrust: float
    booster_thrust: float
    exhaust_velocity: float
    lowest_throttle: float


class Plan(Fields):
    """Where guidance is to arrive, by what route, and the steering that it has found."""

    target_radius: float
    target_climb: float
    target_speed: float
    target_inclination: float
    max_acceleration: float
    throttle_limit: float
    top_throttle: float  # a further limit, for the top stage
    coast: float  # so many seconds, when this stage has this much fuel left
    coast_stage: float
    coast_fuel: float
    leg_count: int
    tangent: float
    tangent_rate: float
    to_go: float
    planned_at: float
    spent_when_planned: float
    burn_time: float  # from here on, what the prediction met
    relit_at: float
    peak_q: float
    peak_heat: float  # on a nose of 1 m radius
    lowest_radius: float


@by_reference
class Planet(NamedTuple):
    mu: float
    radius: float
    rotation: float
    space: float  # the altitude above which coasts take long steps
    top_of_air: float  # the radius beyond which there is none at all
    pad_radius: float
    pad_latitude: float
    pad_longitude: float
    air: Array
    wind: Array
    outside: Disturbance
    sky: Sky


@by_reference
class Model(NamedTuple):
    planet: Planet
    drag_curve: Array  # rows of Mach, Cd
    stack: Stack
    commands: Commands
    sensors: Sensors
    plan: Plan
    legs: Table[Leg]
    curves: Array
    scratch: Array  # in which guidance predicts the rest of the burn
    samples: Array  # of a long step under thrust


@kernel
def motion_of(state: Array) -> tuple[Vector, Vector, Vector, Vector]:
    """Position, velocity, the direction of the nose, and the spin."""
    r, v = vector_at(state, POSITION), vector_at(state, VELOCITY)
    return r, v, vector_at(state, NOSE), vector_at(state, SPIN)


@kernel
def put_motion(state: Array, r: Vector, v: Vector, nose: Vector, spin: Vector) -> None:
    put_vector(state, POSITION, r)
    put_vector(state, VELOCITY, v)
    put_vector(state, NOSE, nose)
    put_vector(state, SPIN, spin)
