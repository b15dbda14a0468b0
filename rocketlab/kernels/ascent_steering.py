"""What a launch vehicle decides between steps: its aim, its throttle, and the step's length."""

import math

from rocketlab.kernels import ascent_model, guidance
from rocketlab.kernels.air import air_at, dynamic_pressure, look_up
from rocketlab.kernels.ascent_forces import (
    aim_of,
    carried,
    full_throttle,
    mass_properties,
    through_air,
)
from rocketlab.kernels.ascent_model import SPENT, Model, motion_of
from rocketlab.kernels.ascent_sensors import sensed_motion
from rocketlab.kernels.ascent_strides import may_stride, stride_from
from rocketlab.kernels.jit import Array, called, kernel
from rocketlab.kernels.moons import safe_span
from rocketlab.kernels.vectors import Vector, across, cross, direction, dot, east_north_up, length

ROUNDING = 1e-6  # s
ON_AIM = math.cos(math.radians(1.0))
STILL = math.radians(0.2)  # per second
CONIC_ARC, RK4_ARC = 0.1, 0.01  # radians in one step: along a conic, or when every body pulls


@kernel
def downrange(r: Vector, model: Model) -> Vector:
    """The level direction of the commanded heading."""
    commands, (east, north, up) = model.commands, east_north_up(r)
    by_compass = math.sin(commands.heading) * east + math.cos(commands.heading) * north
    pole = Vector(commands.pole_x, commands.pole_y, commands.pole_z)
    return direction(cross(pole, up), by_compass)


@kernel
def guidance_now(t: float, state: Array, model: Model) -> guidance.Start:
    r, v = sensed_motion(t, state, model)
    radius, h = length(r), cross(r, v)
    spin = model.planet.rotation * radius * h.z / max(length(h), 1.0)
    mass = mass_properties(state, model.stack).mass
    return guidance.Start(radius, dot(r, v) / radius, length(h) / radius, mass, spin)


@called
def replan(t: float, state: Array, model: Model) -> None:
    """At each whole second, where long steps and short ones both end, so that they steer alike."""
    plan, planet, since = model.plan, model.planet, t - model.plan.planned_at
    due = guidance.REPLAN_EVERY * math.floor((t + ROUNDING) / guidance.REPLAN_EVERY)
    if due > plan.planned_at + ROUNDING and plan.burn_time - since > guidance.FREEZE_FOR:
        plan.tangent += plan.tangent_rate * since
        plan.to_go = max(plan.to_go - (state[SPENT] - plan.spent_when_planned), 1.0)
        plan.planned_at, plan.spent_when_planned = t, state[SPENT]
        known = guidance.Guidance(
            plan, model.legs, planet.mu, planet.radius, planet.air, model.scratch
        )
        start = guidance_now(t, state, model)
        guidance.correct(guidance.MOST_ROUNDS, guidance.LEAST_REACH, start, known)


@kernel
def climbing_aim(state: Array, model: Model) -> Vector:
    r, v, nose, _ = motion_of(state)
    if model.commands.mode == ascent_model.INTO_THE_WIND:
        return direction(through_air(r, v, length(r) - model.planet.radius, model.planet), nose)
    pitch = look_up(model.curves[ascent_model.PITCH_CURVE], state[SPENT])
    return math.cos(pitch) * downrange(r, model) + math.sin(pitch) / length(r) * r


@kernel
def steady_aim(r: Vector, v: Vector, nose: Vector, model: Model) -> Vector:
    """Where a steering mode that needs no planning wants the nose."""
    commands, mode = model.commands, model.commands.mode
    up = direction(r, nose)
    over_ground = v - carried(r, model.planet)
    if mode == ascent_model.PITCH or mode == ascent_model.GRAVITY_TURN:
        pitch, level = commands.pitch, downrange(r, model)
        if mode == ascent_model.GRAVITY_TURN:
            pitch = math.atan2(dot(over_ground, up), dot(over_ground, level))
        return math.cos(pitch) * level + math.sin(pitch) * up
    if mode == ascent_model.PROGRADE or mode == ascent_model.RETROGRADE:
        in_air = length(r) - model.planet.radius < model.planet.space
        sign = 1.0 if mode == ascent_model.PROGRADE else -1.0
        return direction(sign * (over_ground if in_air else v), nose)
    if mode == ascent_model.HORIZONTAL:
        return direction(across(v, up), nose)
    return aim_of(commands)


@kernel
def seconds_on_rails(t: float, state: Array, model: Model) -> float:
    """How long gravity alone will act, on a vehicle that has finished turning."""
    mode, planet, outside = model.commands.mode, model.planet, model.planet.outside
    r, v, nose, spin = motion_of(state)
    pushes = abs(outside.force_x) + abs(outside.force_y) + abs(outside.force_z) + model.stack.leak
    pushes += abs(outside.moment_x) + abs(outside.moment_y) + abs(outside.moment_z)
    is_on_aim = dot(aim_of(model.commands), nose) > ON_AIM and length(spin) < STILL
    is_steady = mode == ascent_model.FREE or (mode != ascent_model.GUIDED and is_on_aim)
    floor = planet.radius + planet.space if model.commands.is_waiting else planet.top_of_air
    if pushes or outside.is_random or not is_steady or length(r) < floor:
        return 0.0
    arc = RK4_ARC if planet.sky.together else CONIC_ARC
    return safe_span(r, v, t, planet.mu, floor, planet.sky, arc)


@called
def aim_and_throttle(t: float, state: Array, model: Model) -> None:
    commands, plan, stack, planet = model.commands, model.plan, model.stack, model.planet
    r, v, nose, _ = motion_of(state)
    air = air_at(planet.air, length(r) - planet.radius)
    over_ground = v - carried(r, planet)
    q = dynamic_pressure(air.density, length(over_ground))
    if commands.mode == ascent_model.GUIDED:
        sensed_r, sensed_v = sensed_motion(t, state, model)
        held = 0.0 if commands.is_striding else commands.dt
        aim = guidance.thrust_direction(t, held, sensed_r, sensed_v, plan)
    elif commands.mode == ascent_model.PROGRAMME or commands.mode == ascent_model.INTO_THE_WIND:
        aim = climbing_aim(state, model)
    else:
        aim = steady_aim(r, v, nose, model)
    if q * math.pi > commands.max_q_alpha:  # stay close enough to the airflow to survive it
        forward, widest = direction(over_ground, aim), commands.max_q_alpha / q
        if dot(aim, forward) < math.cos(widest):
            aside = direction(across(aim, forward), forward)
            aim = math.cos(widest) * forward + math.sin(widest) * aside
    commands.aim_x, commands.aim_y, commands.aim_z = aim
    limit = min(plan.throttle_limit, plan.top_throttle if stack.is_top_stage else 1.0)
    throttle = min(commands.throttle, limit, 1 - 4 * (q / commands.max_q - 0.9))
    if stack.vacuum_thrust > 0:
        allowed = plan.max_acceleration * mass_properties(state, stack).mass
        thrust, _, boost, _ = full_throttle(t, model)
        throttle = min(throttle, (allowed - boost) / thrust)
    commands.applied_throttle = max(stack.jammed_throttle or throttle, stack.lowest_throttle)


@called
def steer(t: float, state: Array, model: Model) -> int:
    """Set the aim and the throttle for the next step, and say how many dt it may span."""
    commands, stack, planet = model.commands, model.stack, model.planet
    altitude = length(motion_of(state)[0]) - planet.radius
    commands.on_rails, commands.is_striding = False, may_stride(altitude, model)
    if commands.mode == ascent_model.GUIDED:
        replan(t, state, model)
    aim_and_throttle(t, state, model)
    if commands.is_striding:
        return stride_from(t, model)
    is_parked = stack.on_pad and planet.sky.body
    if stack.flow or stack.booster_flow or not (altitude > planet.space or is_parked):
        return 1
    stride = int(commands.coast_stride)
    if commands.rails_from and not stack.on_pad:
        multiples = seconds_on_rails(t, state, model) / commands.rails_from
        while multiples >= 2:  # by doubling, so that a short step ends where a long one would
            stride, multiples, commands.on_rails = 2 * stride, multiples / 2, True
    return stride
