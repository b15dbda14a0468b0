"""A staged, steered launch vehicle over a round, turning planet."""

import math

from rocketlab.kernels import ascent_model
from rocketlab.kernels.ascent_channels import CHANNELS, observe
from rocketlab.kernels.ascent_forces import carried, loads_on, quickest_response
from rocketlab.kernels.ascent_model import ABLATED, SKIN, Model, Planet, motion_of, put_motion
from rocketlab.kernels.ascent_steering import aim_and_throttle, steady_aim, steer
from rocketlab.kernels.ascent_strides import begin_trial, sample, was_smooth
from rocketlab.kernels.bulge import bulge_gravity
from rocketlab.kernels.heating import SURROUNDINGS, cooled_in_vacuum, held_by_shield, skin_rates
from rocketlab.kernels.integrators import integrate_in_pieces, rk4_step
from rocketlab.kernels.jit import Array, called, kernel
from rocketlab.kernels.kepler import propagate
from rocketlab.kernels.moons import total_gravity
from rocketlab.kernels.stepping import Clock, Watches, Work, run_until_something_happens
from rocketlab.kernels.vectors import UP, ZERO, across, cross, direction, dot, length

__all__ = ["CHANNELS", "observe", "rates", "run", "steer", "step"]


@kernel
def rates(t: float, state: Array, model: Model) -> tuple[float, ...]:
    """F = m·a, so a = thrust/m + the air's force/m + gravity. Likewise, turning = torque/I."""
    planet, stack, loads = model.planet, model.stack, loads_on(t, state, model)
    r, v, nose, spin = motion_of(state)
    mass, _, inertia = loads.body
    thrust, vacuum_thrust, flow, booster_flow = loads.engines
    gravity = total_gravity(r, t, planet.mu, planet.sky)

    a = thrust / mass * loads.thrust_direction + loads.air_force / mass + gravity
    swing, turning = cross(spin, nose), loads.torque / inertia

    # The ledger: how much of the Δv that is spent fails to become speed over the ground.
    forward = direction(v - carried(r, planet), nose)
    centripetal = carried(carried(r, planet), planet)
    to_gravity = -dot(gravity - centripetal, forward)
    to_drag = -dot(loads.air_force, forward) / mass
    to_steering = thrust * (1 - dot(loads.thrust_direction, forward)) / mass
    to_back_pressure = (vacuum_thrust - thrust) / mass

    if stack.on_pad:  # it only turns with the planet
        a, swing, turning = carried(v, planet), carried(nose, planet), ZERO
        to_gravity, to_drag, to_steering = thrust / mass, 0.0, 0.0
    tanks = (-flow - stack.leak, -booster_flow)
    heat = skin_rates(state[SKIN], state[ABLATED], length(loads.air_velocity), loads.air, stack)
    ledger = (vacuum_thrust / mass, to_gravity, to_drag, to_steering, to_back_pressure)
    return (*v, *a, *swing, *turning, *tanks, *heat, *ledger)


@called
def steered_rates(t: float, state: Array, model: Model) -> tuple[float, ...]:
    if model.commands.is_striding:
        aim_and_throttle(t, state, model)
    slope = rates(t, state, model)
    if model.commands.trial_span:
        sample(t, state, slope, model)
    return slope


@called
def falling_rates(t: float, state: Array, planet: Planet) -> tuple[float, ...]:
    r, v, _, _ = motion_of(state)
    return (*v, *total_gravity(r, t, planet.mu, planet.sky))


@called
def step_on_rails(t: float, dt: float, model: Model, work: Work) -> None:
    """A long step above the thick air: along the conic, with the nose held on its aim.

    The bulge's pull is half a kick at each end of the conic, and thin air takes a share of speed.
    """
    state, new, planet = work.state, work.new, model.planet
    r, v, nose, spin = motion_of(state)
    for i in range(len(state)):
        new[i] = state[i]
    slowing = 0.0
    if length(r) < planet.top_of_air:
        loads = loads_on(t, state, model)
        slowing = dt / loads.body.mass * dot(loads.air_force, v) / dot(v, v)
    if planet.sky.together:
        rk4_step(falling_rates, t, state, dt, planet, new, work.trial)
        r, v, _, _ = motion_of(new)
    else:
        bulge = 0.0 if planet.sky.body else planet.sky.bulge
        r, v = propagate(r, v + dt / 2 * bulge_gravity(r, planet.mu, bulge), planet.mu, dt)
        v = v + dt / 2 * bulge_gravity(r, planet.mu, bulge)
    v = (1 + slowing) * v
    if model.commands.mode == ascent_model.FREE:
        turned, onward = length(spin) * dt, direction(cross(spin, nose), ZERO)
        nose = math.cos(turned) * nose + math.sin(turned) * onward
    else:
        nose, spin = steady_aim(r, v, nose, model), ZERO
    put_motion(new, r, v, nose, spin)
    if state[SKIN] > SURROUNDINGS:
        new[SKIN] = cooled_in_vacuum(state[SKIN], dt)


@kernel
def step(t: float, dt: float, model: Model, work: Work) -> bool:
    if model.commands.on_rails:
        step_on_rails(t, dt, model, work)
        return False
    new, is_trial = work.new, begin_trial(t, dt, model)
    # A finned stage diving into thick air swings faster than the step can follow: cut it finer.
    quickest = 0.0 if is_trial else quickest_response(work.state, dt, model)
    integrate_in_pieces(steered_rates, t, dt, quickest, model, work)
    r, v, nose, spin = motion_of(new)
    nose = direction(nose, UP)
    put_motion(new, r, v, nose, across(spin, nose))  # roll is not modelled
    new[SKIN], new[ABLATED] = held_by_shield(new[SKIN], new[ABLATED], model.stack)
    if is_trial and not was_smooth(t, dt, work.state, new, model):
        new[0] = math.nan
    return is_trial


@kernel
def run(model: Model, work: Work, clock: Clock, watches: Watches, log: Array, last: int) -> int:
    return run_until_something_happens(step, observe, steer, model, work, clock, watches, log, last)
