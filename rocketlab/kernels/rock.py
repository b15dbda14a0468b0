"""A thrown rock."""

from typing import NamedTuple

from rocketlab.kernels import flat
from rocketlab.kernels.flat import VX, VZ, Ground, X, Z, drag_on, observe_flat
from rocketlab.kernels.integrators import TICK, integrate
from rocketlab.kernels.jit import Array, kernel
from rocketlab.kernels.stepping import Clock, Watches, Work, every_step, run_until_something_happens
from rocketlab.kernels.ticks import rock_tick

CHANNELS = flat.Channels._fields


class Model(NamedTuple):
    mass: float
    drag_area: float
    ground: Ground


@kernel
def rates(t: float, state: Array, rock: Model) -> tuple[float, float, float, float]:
    """dx/dt = v, and dv/dt = D/m − g, where gravity has no part across."""
    drag_x, drag_z = drag_on(state, rock.drag_area, rock.ground)
    return state[VX], state[VZ], drag_x / rock.mass, drag_z / rock.mass - rock.ground.gravity


@kernel
def step(t: float, dt: float, rock: Model, work: Work) -> None:
    if work.method == TICK:
        now, new = work.state, work.new
        x, z, vx, vz = rock_tick(now[X], now[Z], now[VX], now[VZ], rock.ground.gravity, dt)
        drag_x, drag_z = drag_on(now, rock.drag_area, rock.ground)
        new[X], new[Z] = x, z
        new[VX], new[VZ] = vx + drag_x / rock.mass * dt, vz + drag_z / rock.mass * dt
    else:
        integrate(rates, t, dt, rock, work)


@kernel
def observe(t: float, state: Array, rock: Model) -> flat.Channels:
    return observe_flat(t, state, rock.mass, rock.drag_area, rock.ground)


steer = every_step


@kernel
def run(model: Model, work: Work, clock: Clock, watches: Watches, log: Array, last: int) -> int:
    return run_until_something_happens(step, observe, steer, model, work, clock, watches, log, last)
