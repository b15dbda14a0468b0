"""What a launch vehicle has let go. Each part is flown only if someone asks for its flight."""

from dataclasses import dataclass

from rocketlab.kernels.ascent_model import ABLATED, BOOSTER_PROPELLANT, NOSE, PROPELLANT, VELOCITY
from rocketlab.kernels.jit import Array
from rocketlab.models.launcher.vehicle import Stage, Vehicle

SEPARATION_SPEED = 1.5  # m/s that springs give a dropped stage


@dataclass(frozen=True, eq=False)
class SpentStage:
    """What was let go, and its state then, from body number `body`. If `lit`, it burns on."""

    vehicle: Vehicle
    time: float
    state: Array
    body: int = 0
    lit: bool = False


def alone(stage: Stage, name: str, whole: Vehicle) -> Vehicle:
    """It stands the same loads as the vehicle that it came from."""
    limits = {key: getattr(whole, key) for key in ("max_q_alpha", "max_skin_temperature")}
    return Vehicle(name=name, stages=(stage,), **limits)


def pushed_back(state: Array, propellant: float, speed: float) -> Array:
    """The state of a part that has just left a vehicle in this state."""
    state = state.copy()
    state[VELOCITY : VELOCITY + 3] -= speed * state[NOSE : NOSE + 3]
    state[PROPELLANT], state[BOOSTER_PROPELLANT] = max(propellant, 0.0), 0.0
    state[ABLATED:] = 0.0  # and the ledger
    return state
