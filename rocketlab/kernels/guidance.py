"""Explicit guidance to orbit, by the linear tangent law.

Over a flat planet without air, the cheapest burn has tan(pitch) = A + B·t. The Shuttle's powered
explicit guidance keeps that form over a round one, and so do we. Every second, `predict` flies
the rest of the burn, and `correct` changes A, B and the Δv to go by Newton's method, until the
prediction ends at the target's radius, rate of climb and level speed.
"""

import math
from typing import NamedTuple

from rocketlab.kernels.air import air_at, dynamic_pressure
from rocketlab.kernels.ascent_forces import ATTITUDE_GAIN
from rocketlab.kernels.ascent_model import Leg, Plan
from rocketlab.kernels.heating import heat_flux
from rocketlab.kernels.integrators import rk4_step
from rocketlab.kernels.jit import Array, Table, called, integers, kernel
from rocketlab.kernels.vectors import Triple, Vector, capped, cross, dot, east_north_up, length

REPLAN_EVERY = 1.0  # s
FREEZE_FOR = 4.0  # s before cut-off, when a small miss would ask for a wild correction
NOSE_LAG = 1 / ATTITUDE_GAIN  # s
FEEBLE = 1.2  # m/s²: an engine for manoeuvres
LEAST_REACH = 3000.0  # m: Δv × seconds. A change of 1 in the tangent moves the end by a twelfth.
[MOST_ROUNDS] = integers(20)  # of Newton's method
SETTLED = 0.02  # of a fair-sized correction
NUDGE = 1e-4  # of one, to find how the miss depends on each unknown
STEEPEST_TANGENT = 8.0
ONE_STEP, STEPS_PER_LEG, SURVEY_STEPS = integers(1, 4, 16)
TIME, RADIUS, CLIMB, SPEED = range(4)  # the state that is predicted
NOW, NEW, TRIAL = range(3)  # rows of scratch


class Guidance(NamedTuple):
    plan: Plan
    legs: Table[Leg]
    mu: float
    radius: float
    air: Array
    scratch: Array


class Start(NamedTuple):
    radius: float
    climb: float
    speed: float  # level, against the stars
    mass: float
    spin: float  # how much of that speed the air shares


class Burn(NamedTuple):
    mu: float
    tangent: float
    tangent_rate: float
    exhaust_velocity: float
    acceleration: float  # at its start, and likewise at the lowest throttle
    least_acceleration: float
    max_acceleration: float


@kernel
def coast_rates(t: float, state: Array, mu: float) -> tuple[float, float, float, float]:
    """Motion in the orbit's plane, under gravity alone."""
    radius, climb, speed = state[RADIUS], state[CLIMB], state[SPEED]
    return 1.0, climb, speed**2 / radius - mu / radius**2, -climb * speed / radius


@kernel
def burn_rates(spent: float, state: Array, burn: Burn) -> tuple[float, float, float, float]:
    """The same with thrust, and per m/s of Δv spent, so that no plan burns more than its mass."""
    lighter = math.exp(spent / burn.exhaust_velocity)
    wanted = min(burn.acceleration * lighter, burn.max_acceleration)
    seconds = 1 / max(wanted, burn.least_acceleration * lighter)
    tangent = burn.tangent + burn.tangent_rate * state[TIME]
    cosine = 1 / math.sqrt(1 + tangent**2)
    _, climb, rising, speeding = coast_rates(0.0, state, burn.mu)
    return (
        seconds,
        climb * seconds,
        tangent * cosine + rising * seconds,
        cosine + speeding * seconds,
    )


@kernel
def keep_step(steps: int, start: Start, guidance: Guidance) -> None:
    """A survey also notes the worst that the air would do."""
    now, plan = guidance.scratch[NOW], guidance.plan
    for i in (TIME, RADIUS, CLIMB, SPEED):
        now[i] = guidance.scratch[NEW, i]
    if steps == SURVEY_STEPS:
        density = air_at(guidance.air, now[RADIUS] - guidance.radius).density
        airspeed = math.hypot(now[CLIMB], now[SPEED] - start.spin)
        plan.peak_q = max(plan.peak_q, dynamic_pressure(density, airspeed))
        plan.peak_heat = max(plan.peak_heat, heat_flux(density, airspeed, 1.0))
        plan.lowest_radius = min(plan.lowest_radius, now[RADIUS])


@called
def coast(seconds: float, steps: int, start: Start, guidance: Guidance) -> None:
    now, new, trial = guidance.scratch[NOW], guidance.scratch[NEW], guidance.scratch[TRIAL]
    for _ in range(steps):
        rk4_step(coast_rates, 0.0, now, seconds / steps, guidance.mu, new, trial)
        keep_step(steps, start, guidance)


@kernel
def spend(delta_v: float, burn: Burn, steps: int, start: Start, guidance: Guidance) -> None:
    now, new, trial = guidance.scratch[NOW], guidance.scratch[NEW], guidance.scratch[TRIAL]
    for n in range(steps):
        rk4_step(burn_rates, n * delta_v / steps, now, delta_v / steps, burn, new, trial)
        keep_step(steps, start, guidance)


@kernel
def burn_of(leg: Leg, mass: float, steering: Triple, guidance: Guidance) -> Burn:
    plan = guidance.plan
    throttle = min(plan.throttle_limit, plan.top_throttle if leg.is_top_stage else 1.0)
    most = (throttle * leg.core_thrust + leg.booster_thrust) / mass
    least = (leg.lowest_throttle * leg.core_thrust + leg.booster_thrust) / mass
    exhaust, limit = leg.exhaust_velocity, plan.max_acceleration
    return Burn(guidance.mu, steering[0], steering[1], exhaust, most, least, limit)


@called
def predict(steering: Triple, steps: int, start: Start, guidance: Guidance) -> tuple[Vector, float]:
    """Fly (A, B, Δv). Gives the miss in radius, climb and speed, and the seconds of steering."""
    plan, legs, now = guidance.plan, guidance.legs, guidance.scratch[NOW]
    now[TIME], now[RADIUS], now[CLIMB], now[SPEED] = 0.0, start.radius, start.climb, start.speed
    to_go, mass, will_coast, row = steering[2], start.mass, plan.coast > 0.0, 0
    plan.relit_at = 0.0
    while row < plan.leg_count and to_go > 0.0:
        leg = legs[row]
        if mass >= leg.full_mass and leg.delay > 0.0:
            coast(leg.delay, ONE_STEP, start, guidance)  # until it lights
        mass = min(mass, leg.full_mass)
        pauses = will_coast and leg.stage == plan.coast_stage and leg.fuel_left < plan.coast_fuel
        end = leg.empty_mass + (plan.coast_fuel - leg.fuel_left if pauses else 0.0)
        delta_v = min(to_go, leg.exhaust_velocity * math.log(mass / end))
        if row == plan.leg_count - 1 and not pauses:
            delta_v = to_go  # as big as it needs to be, so that a hopeless flight still steers well
        if delta_v > 0.0:
            spend(delta_v, burn_of(leg, mass, steering, guidance), steps, start, guidance)
            to_go, mass = to_go - delta_v, end
        if pauses and to_go > 0.0:
            plan.relit_at = now[TIME]
            coast(plan.coast, steps, start, guidance)
            now[TIME], will_coast = plan.relit_at, False  # the law's clock stops for a coast
        else:
            row += 1
    too_high, too_fast = now[RADIUS] - plan.target_radius, now[SPEED] - plan.target_speed
    return Vector(too_high, now[CLIMB] - plan.target_climb, too_fast), now[TIME]


@kernel
def is_too_feeble(seconds: float, least_reach: float, plan: Plan) -> bool:
    """Whether what is left of the last burn is too weak and short to steer for a height.

    A miss of a few metres would swing the aim further than such an engine can turn the nose.
    """
    is_last = plan.relit_at == 0.0
    return is_last and plan.to_go < min(FEEBLE * seconds, least_reach / seconds)


@kernel
def correct(rounds: int, least_reach: float, start: Start, guidance: Guidance) -> bool:
    """Newton's method, solved by Cramer's rule. Says whether it found steering that arrives.

    With a `least_reach` of zero, it always steers for the radius.
    """
    plan = guidance.plan
    for _ in range(rounds):
        tangent, rate, to_go = plan.tangent, plan.tangent_rate, plan.to_go
        miss, duration = predict((tangent, rate, to_go), STEPS_PER_LEG, start, guidance)
        # The three unknowns, each in a unit that is a fair-sized correction to it.
        tangent_unit = 0.3 * max(abs(tangent), 1.0)
        rate_unit, to_go_unit = 2 * tangent_unit / duration, 0.2 * to_go
        steeper = tangent + NUDGE * tangent_unit, rate, to_go
        quicker = tangent, rate + NUDGE * rate_unit, to_go
        longer = tangent, rate, to_go + NUDGE * to_go_unit
        a = predict(steeper, STEPS_PER_LEG, start, guidance)[0] - miss
        b = predict(quicker, STEPS_PER_LEG, start, guidance)[0] - miss
        c = predict(longer, STEPS_PER_LEG, start, guidance)[0] - miss
        if is_too_feeble(duration, least_reach, plan):  # keep B, and let the radius go
            miss, a, c = Vector(0.0, miss.y, miss.z), Vector(0.0, a.y, a.z), Vector(0.0, c.y, c.z)
            b = Vector(1.0, 0.0, 0.0)
        cramer = Vector(dot(miss, cross(b, c)), dot(miss, cross(c, a)), dot(miss, cross(a, b)))
        change = capped(-NUDGE / dot(a, cross(b, c)) * cramer, 1.0)
        if not math.isfinite(length(change)):
            return False
        steepest, quickest = STEEPEST_TANGENT, 2 * STEEPEST_TANGENT / duration
        plan.tangent = min(max(tangent + change.x * tangent_unit, -steepest), steepest)
        plan.tangent_rate = min(max(rate + change.y * rate_unit, -quickest), quickest)
        plan.to_go, plan.burn_time = to_go + change.z * to_go_unit, duration
        if length(change) < SETTLED:
            return True
    return False


@kernel
def survey(rounds: int, start: Start, guidance: Guidance) -> bool:
    """Correct the plan, and then fly it in short steps, to see what it would meet on the way."""
    plan, arrives = guidance.plan, correct(rounds, 0.0, start, guidance)
    plan.peak_q, plan.peak_heat, plan.lowest_radius = 0.0, 0.0, start.radius
    predict((plan.tangent, plan.tangent_rate, plan.to_go), SURVEY_STEPS, start, guidance)
    return arrives


@kernel
def orbit_heading(r: Vector, v: Vector, inclination: float) -> Vector:
    """The level direction in which an orbit of this inclination passes through r."""
    east, north, up = east_north_up(r)
    eastward = math.cos(inclination) / max(math.hypot(up.x, up.y), 1e-9)
    eastward = min(max(eastward, -1.0), 1.0)
    return eastward * east + math.copysign(math.sqrt(1 - eastward**2), dot(v, north)) * north


@kernel
def thrust_direction(t: float, held: float, r: Vector, v: Vector, plan: Plan) -> Vector:
    """The aim, which will be `held` for so many seconds."""
    up = r / length(r)
    forward = orbit_heading(r, v, plan.target_inclination)
    left = cross(up, forward)
    # Cancel the drift out of the orbit's plane, spread over the speed still to be gained.
    to_gain = max(plan.target_speed - dot(v, forward), 100.0)
    yaw = min(max(-dot(v, left) / to_gain, -1.0), 1.0)
    level = forward / math.hypot(1.0, yaw) + yaw / math.hypot(1.0, yaw) * left
    tangent = plan.tangent + plan.tangent_rate * max(t - plan.planned_at, 0.0)
    # The nose trails a moving aim, so lead it. The horizon turns too, at v/r.
    turning = plan.tangent_rate - (1 + tangent**2) * dot(v, forward) / length(r)
    tangent += (NOSE_LAG + held / 2) * turning
    cosine = 1 / math.hypot(1.0, tangent)
    return cosine * level + tangent * cosine * up
