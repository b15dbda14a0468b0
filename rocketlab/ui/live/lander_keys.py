"""Flying the lander by hand. The keys ask for a lean, and the gimbal loop holds it."""

from collections.abc import Sequence

from rocketlab.flight.crafts.lander.craft import LanderDynamics
from rocketlab.flight.simulation import Simulation
from rocketlab.kernels import lander_control

KEY_HELP = "Manual: click here, then W and S for thrust, arrows to lean, X to cut"
LEAN = 0.18  # tangent of the tilt while an arrow is held
THRUST_RATE = 0.35  # weights of thrust gained each second


def fly_by_keys(sim: Simulation, held: Sequence[str], seconds: float) -> None:
    craft = sim.craft
    if not (isinstance(craft, LanderDynamics) and craft.is_manual):
        return

    def pressed(more: str, less: str) -> int:
        return (more in held) - (less in held)

    weight = sim["mass_kg"] * sim.world.flat_gravity
    craft.lean(LEAN * pressed("arrowright", "arrowleft"), LEAN * pressed("arrowup", "arrowdown"))
    if "w" in held and not craft.is_lit:
        craft.thrust = 0.9 * weight
        craft.light(lander_control.LEAN)
    craft.thrust += THRUST_RATE * weight * seconds * pressed("w", "s")
    if "x" in held:
        craft.shut_down()
