"""A point that falls round a planet, with nothing but gravity acting on it."""

from typing import Any, NamedTuple

from rocketlab.kernels.integrators import integrate
from rocketlab.kernels.jit import Array, kernel
from rocketlab.kernels.kepler import conic, gravity
from rocketlab.kernels.stepping import Work, every_step, run_until_something_happens
from rocketlab.kernels.vectors import dot, length, vector_at

CHANNELS = (
    *("time_s", "x_m", "y_m", "z_m", "vx_m_s", "vy_m_s", "vz_m_s"),
    *("altitude_m", "speed_m_s", "vertical_speed_m_s", "gravity_m_s2"),
    *("energy_j_kg", "angular_momentum_m2_s", "eccentricity", "periapsis_m", "apoapsis_m"),
)


class Model(NamedTuple):
    mu: float
    radius: float


@kernel
def rates(t: float, state: Array, planet: Model) -> tuple[float, ...]:
    position, velocity = vector_at(state, 0), vector_at(state, 3)
    return velocity + gravity(position, planet.mu)  # six numbers, end to end


@kernel
def step(t: float, dt: float, planet: Model, work: Work) -> None:
    integrate(rates, t, dt, planet, work)


@kernel
def observe(t: float, state: Array, planet: Model) -> tuple[float, ...]:
    r, v = vector_at(state, 0), vector_at(state, 3)
    distance, orbit = length(r), conic(r, v, planet.mu)
    return (
        t,
        *r,
        *v,
        distance - planet.radius,
        length(v),
        dot(r, v) * (1 / distance),
        planet.mu * (1 / distance) ** 2,
        orbit.energy,
        orbit.momentum,
        orbit.eccentricity,
        orbit.periapsis - planet.radius,
        orbit.apoapsis - planet.radius,
    )


steer = every_step


@kernel
def run(model: Model, work: Work, clock: Any, watches: Any, log: Array, last: int) -> int:
    return run_until_something_happens(step, observe, steer, model, work, clock, watches, log, last)
