"""Explicit guidance to orbit.

Over a flat planet without air, the cheapest burn has tan(pitch) = A + B·t: the linear tangent
law. We keep that form over a round one. Every few seconds the rest of the burn is predicted,
and Newton's method corrects A, B and the Δv to go until the prediction ends at the target
radius, level, and at the target speed.
"""

import math
from typing import NamedTuple

from rocketlab.kernels import ascent_model
from rocketlab.kernels.ascent_forces import mass_properties
from rocketlab.kernels.ascent_model import BOOSTER_PROPELLANT, PROPELLANT, SPENT, Model
from rocketlab.kernels.ascent_sensors import sensed_motion
from rocketlab.kernels.integrators import rk4_step
from rocketlab.kernels.jit import Array, integers, kernel
from rocketlab.kernels.vectors import Triple, Vector, capped, cross, dot, east_north_up, length

REPLAN_EVERY = 1.0  # s
FREEZE_FOR = 4.0  # s before cut-off, when a small miss would ask for a wild correction
[MOST_ROUNDS] = integers(20)  # of Newton's method
STEPS_PER_STAGE = 4
STEEPEST_TANGENT = 3.0
NUDGE = 1e-4  # of a fair-sized correction, to find how the miss depends on each unknown
TIME, RADIUS, CLIMB, SPEED = range(4)  # the state that is predicted


class Burn(NamedTuple):
    mu: float
    tangent: float
    tangent_rate: float
    start_acceleration: float
    exhaust_velocity: float
    lowest_throttle: float
    max_acceleration: float


class Start(NamedTuple):
    radius: float
    climb: float
    speed: float
    mass: float
    propellant: float  # in the burning stage


@kernel
def prediction_rates(spent: float, state: Array, burn: Burn) -> tuple[float, ...]:
    """Motion in the orbit's plane, per m/s of Δv spent: no plan can burn more than its mass."""
    radius, climb, speed = state[RADIUS], state[CLIMB], state[SPEED]
    full = burn.start_acceleration * math.exp(spent / burn.exhaust_velocity)
    seconds = 1 / max(min(full, burn.max_acceleration), burn.lowest_throttle * full)
    tangent = burn.tangent + burn.tangent_rate * state[TIME]
    cosine = 1 / math.sqrt(1 + tangent**2)
    return (
        seconds,
        climb * seconds,
        tangent * cosine + (speed**2 / radius - burn.mu / radius**2) * seconds,
        cosine - climb * speed / radius * seconds,
    )


@kernel
def coast(state: Array, seconds: float, mu: float) -> None:
    sinking = mu / state[RADIUS] ** 2 - state[SPEED] ** 2 / state[RADIUS]
    state[TIME] += seconds
    state[RADIUS] += (state[CLIMB] - sinking * seconds / 2) * seconds
    state[CLIMB] -= sinking * seconds


@kernel
def predict(plan: Triple, start: Start, model: Model) -> tuple[Vector, float]:
    """Fly a plan (A, B, Δv). Gives its miss in radius, climb and speed, and how long it takes."""
    tangent, tangent_rate, to_go = plan
    stack, stages, commands, mu = model.stack, model.stages, model.commands, model.planet.mu
    now, new = model.scratch[ascent_model.PREDICTED], model.scratch[ascent_model.PREDICTED_NEW]
    now[TIME], now[RADIUS], now[CLIMB], now[SPEED] = 0.0, start.radius, start.climb, start.speed
    mass, empty = start.mass, start.mass - start.propellant
    thrust = stack.vacuum_thrust + stack.booster_vacuum_thrust
    flow = stack.flow + stack.booster_flow
    lowest, limit = stack.lowest_throttle, commands.max_acceleration
    for upper in range(len(stages) + 1):
        is_last = upper == len(stages) or stages[upper].full_mass == 0.0
        if flow > 0.0:
            exhaust = thrust / flow
            # The last stage is as big as it needs to be: a hopeless flight still steers well.
            spend = to_go if is_last else min(to_go, exhaust * math.log(mass / empty))
            burn = Burn(mu, tangent, tangent_rate, thrust / mass, exhaust, lowest, limit)
            stride, trial = spend / STEPS_PER_STAGE, model.scratch[ascent_model.PREDICTED_TRIAL]
            for n in range(STEPS_PER_STAGE):
                rk4_step(prediction_rates, n * stride, now, stride, burn, new, trial)
                for i in (TIME, RADIUS, CLIMB, SPEED):
                    now[i] = new[i]
            to_go -= spend
        if is_last:
            break
        stage = stages[upper]
        coast(now, stage.delay if to_go > 0.0 and flow > 0.0 else 0.0, mu)  # until it lights
        mass, empty, lowest = stage.full_mass, stage.empty_mass, stage.lowest_throttle
        thrust, flow = stage.thrust, stage.flow
    too_high, too_fast = now[RADIUS] - commands.target_radius, now[SPEED] - commands.target_speed
    return Vector(too_high, now[CLIMB], too_fast), now[TIME]


@kernel
def replan(t: float, state: Array, rounds: int, model: Model) -> None:
    """Newton's method: find the change of plan that would cancel the miss, by Cramer's rule."""
    commands, (r, v) = model.commands, sensed_motion(t, state, model)
    radius, mass = length(r), mass_properties(state, model.stack).mass
    left = max(state[PROPELLANT], 0.0) + max(state[BOOSTER_PROPELLANT], 0.0)
    start = Start(radius, dot(r, v) / radius, length(cross(r, v)) / radius, mass, left)
    tangent = commands.tangent + commands.tangent_rate * (t - commands.planned_at)
    rate = commands.tangent_rate
    to_go = max(commands.to_go - (state[SPENT] - commands.spent_when_planned), 1.0)
    for _ in range(rounds):
        miss, duration = predict((tangent, rate, to_go), start, model)
        # The three unknowns, each in a unit that is a fair-sized correction to it.
        tangent_unit, rate_unit, to_go_unit = 0.3, 0.6 / duration, 0.2 * to_go
        a = predict((tangent + NUDGE * tangent_unit, rate, to_go), start, model)[0] - miss
        b = predict((tangent, rate + NUDGE * rate_unit, to_go), start, model)[0] - miss
        c = predict((tangent, rate, to_go + NUDGE * to_go_unit), start, model)[0] - miss
        cramer = Vector(dot(miss, cross(b, c)), dot(miss, cross(c, a)), dot(miss, cross(a, b)))
        change = capped(-NUDGE / dot(a, cross(b, c)) * cramer, 1.0)
        if not math.isfinite(length(change)):
            break
        commands.burn_time, steepest_rate = duration, 2 * STEEPEST_TANGENT / duration
        tangent = min(max(tangent + change.x * tangent_unit, -STEEPEST_TANGENT), STEEPEST_TANGENT)
        rate = min(max(rate + change.y * rate_unit, -steepest_rate), steepest_rate)
        to_go += change.z * to_go_unit
        if length(change) < 0.02:
            break
    commands.tangent, commands.tangent_rate, commands.to_go = tangent, rate, to_go
    commands.planned_at, commands.spent_when_planned = t, state[SPENT]


@kernel
def orbit_heading(r: Vector, v: Vector, inclination: float) -> Vector:
    """The level direction in which an orbit of this inclination passes through r."""
    east, north, up = east_north_up(r)
    eastward = math.cos(inclination) / max(math.hypot(up.x, up.y), 1e-9)
    eastward = min(max(eastward, -1.0), 1.0)
    return eastward * east + math.copysign(math.sqrt(1 - eastward**2), dot(v, north)) * north


@kernel
def guided_aim(t: float, state: Array, model: Model) -> Vector:
    commands = model.commands
    since = t - commands.planned_at
    if since >= REPLAN_EVERY and commands.burn_time - since > FREEZE_FOR:
        replan(t, state, MOST_ROUNDS, model)
    r, v = sensed_motion(t, state, model)
    up = r / length(r)
    forward = orbit_heading(r, v, commands.target_inclination)
    left = cross(up, forward)
    # Cancel the drift out of the orbit's plane, spread over the speed still to be gained.
    to_gain = max(commands.target_speed - dot(v, forward), 100.0)
    yaw = min(max(-dot(v, left) / to_gain, -1.0), 1.0)
    level = forward / math.hypot(1.0, yaw) + yaw / math.hypot(1.0, yaw) * left
    tangent = commands.tangent + commands.tangent_rate * (t - commands.planned_at)
    cosine = 1 / math.hypot(1.0, tangent)
    return cosine * level + tangent * cosine * up
