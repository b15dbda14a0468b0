"""One mass cut into stages, and flown in deep space."""

from collections.abc import Callable
from functools import lru_cache

import rocketlab as rl
from rocketlab.course.lessons.common.stepping import Rates
from rocketlab.kernels.jit import Array
from rocketlab.models.description import number

LIFTOFF_MASS, EXHAUST_VELOCITY, BURN_TIME = 100e3, 3000.0, 120.0
DEEP_SPACE = rl.World(body=rl.Body(name="Deep space", mu=1, radius=1e6))  # g is 1e-12 m/s²


def cut_up(stages: int, taper: float, payload_t: float, structure_percent: float) -> rl.Vehicle:
    """The same mass in so many stages, each `taper` times the next. All burn equally long."""
    sizes = [taper**-place for place in range(stages)]
    isp, built = EXHAUST_VELOCITY / rl.G0, []
    for size in sizes:
        mass = (LIFTOFF_MASS - 1000 * payload_t) * size / sum(sizes)
        propellant = mass * (1 - structure_percent / 100)
        thrust = EXHAUST_VELOCITY * propellant * stages / BURN_TIME
        engine = rl.Engine(thrust=thrust, isp_vacuum=isp, isp_sea_level=isp, spool_time=0)
        dry, diameter = mass - propellant, 3 * (mass / LIFTOFF_MASS) ** (1 / 3)
        built.append(
            rl.Stage(engine=engine, propellant=propellant, dry_mass=dry, diameter=diameter, delay=0)
        )
    return rl.Vehicle(payload=1000 * payload_t, stages=tuple(built))


@lru_cache(maxsize=8)
def in_deep_space(vehicle: rl.Vehicle) -> rl.Flight:
    return rl.fly(vehicle, world=DEEP_SPACE, dt=0.1)


def race(
    stages: float = 1, taper: float = 3, payload_t: float = 1, structure_percent: float = 10
) -> dict[str, rl.Flight]:
    whole = {"One stage": in_deep_space(cut_up(1, 1, payload_t, structure_percent))}
    if (count := round(stages)) == 1:
        return whole
    cut = cut_up(count, taper, payload_t, structure_percent)
    return {f"{count} stages": in_deep_space(cut)} | whole


def fly_with(function: Callable[..., float], vehicle: rl.Vehicle) -> rl.Flight:
    """Each tick gains whatever Δv the function says has gone from the tanks."""
    each = BURN_TIME / len(vehicle.stages)

    @lru_cache(maxsize=2)
    def left(t: float) -> float:
        spent = min(int(t / each), len(vehicle.stages) - 1)
        stack = [(stage.propellant, stage.dry_mass) for stage in vehicle.stages[spent:]]
        stack[0] = stack[0][0] * max(spent + 1 - t / each, 0.0), stack[0][1]
        return number("stack_delta_v's answer", function(stack, vehicle.payload, EXHAUST_VELOCITY))

    def step(rates: Rates, t: float, state: Array, dt: float) -> Array:
        return state + left(t) - left(t + dt)

    craft = rl.Equations(rates=lambda t, state: [0.0], start={"speed_m_s": 0.0})
    return rl.fly(craft, method=step, dt=1, until=BURN_TIME)
