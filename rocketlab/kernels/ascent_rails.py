"""Long steps far from any air: along the conic, with the nose held on its aim."""

import math

from rocketlab.kernels.ascent_model import (
    FREE,
    NOSE,
    POSITION,
    SKIN,
    SPIN,
    VELOCITY,
    Model,
    Planet,
    motion_of,
)
from rocketlab.kernels.ascent_steering import steady_aim
from rocketlab.kernels.heating import SURROUNDINGS, cooled_in_vacuum
from rocketlab.kernels.integrators import rk4_step
from rocketlab.kernels.jit import Array, kernel
from rocketlab.kernels.kepler import propagate
from rocketlab.kernels.moons import total_gravity
from rocketlab.kernels.stepping import Work
from rocketlab.kernels.vectors import ZERO, cross, direction, length, put_vector


@kernel
def falling_rates(t: float, state: Array, planet: Planet) -> tuple[float, ...]:
    r, v, _, _ = motion_of(state)
    return (*v, *total_gravity(r, t, planet.mu, planet.sky))


@kernel
def step_on_rails(t: float, dt: float, model: Model, work: Work) -> None:
    state, new, planet = work.state, work.new, model.planet
    r, v, nose, spin = motion_of(state)
    for i in range(len(state)):
        new[i] = state[i]
    if planet.sky.together:
        rk4_step(falling_rates, t, state, dt, planet, new, work.trial)
    else:
        r, v = propagate(r, v, planet.mu, dt)
        put_vector(new, POSITION, r)
        put_vector(new, VELOCITY, v)
    if model.commands.mode == FREE:
        turned, onward = length(spin) * dt, direction(cross(spin, nose), ZERO)
        put_vector(new, NOSE, math.cos(turned) * nose + math.sin(turned) * onward)
    else:
        put_vector(new, NOSE, steady_aim(new, model))
        put_vector(new, SPIN, ZERO)
    if state[SKIN] > SURROUNDINGS:
        new[SKIN] = cooled_in_vacuum(state[SKIN], dt)
