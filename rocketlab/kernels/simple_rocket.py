"""A rocket that is only a payload, fuel, a burn rate and an exhaust velocity."""

from collections import namedtuple
from typing import NamedTuple

from rocketlab.kernels import flat
from rocketlab.kernels.flat import VX, VZ, Ground, X, Z, constrained, nose_angle
from rocketlab.kernels.integrators import TICK, integrate
from rocketlab.kernels.jit import Array, Fields, kernel
from rocketlab.kernels.stepping import Clock, Watches, Work, every_step, run_until_something_happens
from rocketlab.kernels.ticks import burn_tick, rocket_tick

FUEL = 4
TankChannels = namedtuple("TankChannels", "fuel_kg")
CHANNELS = flat.Channels._fields + TankChannels._fields + flat.RocketChannels._fields


class Status(Fields):
    burning: float
    held: float


class Model(NamedTuple):
    payload: float
    burn_rate: float
    exhaust_velocity: float
    launch_angle: float
    drag_area: float
    ground: Ground
    status: Status


@kernel
def rates(t: float, state: Array, rocket: Model) -> tuple[float, float, float, float, float]:
    """a = (thrust + drag)/m − g, where thrust = flow × exhaust velocity."""
    flow = rocket.burn_rate * rocket.status.burning
    thrust = flow * rocket.exhaust_velocity
    mass = rocket.payload + max(state[FUEL], 0.0)
    angle = nose_angle(state, rocket.launch_angle, rocket.status.held)
    ax, az = flat.acceleration(state, mass, rocket.drag_area, thrust, angle, rocket.ground)
    ax, az = constrained(ax, az, rocket.launch_angle, rocket.status.held)
    return state[VX], state[VZ], ax, az, -flow


@kernel
def tick(now: Array, dt: float, rocket: Model, new: Array) -> None:
    """Burn, then move. Air and the rail have their say afterwards."""
    kick, fuel = burn_tick(rocket.payload, now[FUEL], rocket.burn_rate, rocket.exhaust_velocity, dt)
    angle = nose_angle(now, rocket.launch_angle, rocket.status.held)
    g = rocket.ground.gravity
    x, z, vx, vz = rocket_tick(now[X], now[Z], now[VX], now[VZ], kick, angle, g, dt)
    drag_x, drag_z = flat.drag_on(now, rocket.drag_area, rocket.ground)
    per_newton = dt / (rocket.payload + now[FUEL])
    vx, vz = vx + drag_x * per_newton, vz + drag_z * per_newton
    vx, vz = constrained(vx, vz, rocket.launch_angle, rocket.status.held)
    if z == 0.0 and vz <= 0.0:  # a last, short tick may be too weak to lift it after all
        vx, vz = 0.0, 0.0
    new[X], new[Z], new[VX], new[VZ], new[FUEL] = x, z, vx, vz, fuel


@kernel
def step(t: float, dt: float, rocket: Model, work: Work) -> None:
    if work.method == TICK:
        tick(work.state, dt, rocket, work.new)
    else:
        integrate(rates, t, dt, rocket, work)


@kernel
def observe(t: float, state: Array, rocket: Model) -> tuple[float, ...]:
    mass = rocket.payload + max(state[FUEL], 0.0)
    thrust = rocket.burn_rate * rocket.exhaust_velocity * rocket.status.burning
    angle = nose_angle(state, rocket.launch_angle, rocket.status.held)
    return (  # [:] makes each a plain tuple, which numba can join
        flat.observe_flat(t, state, mass, rocket.drag_area, rocket.ground)[:]
        + TankChannels(fuel_kg=state[FUEL])[:]
        + flat.observe_rocket(state, thrust, mass * rocket.ground.gravity, angle)[:]
    )


steer = every_step


@kernel
def run(model: Model, work: Work, clock: Clock, watches: Watches, log: Array, last: int) -> int:
    return run_until_something_happens(step, observe, steer, model, work, clock, watches, log, last)
