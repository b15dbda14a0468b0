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
    if not isinstance(craft, LanderDynamics) or craft.model.commands.mode != lander_control.LEAN:
        return
    commands, weight = craft.model.commands, sim["mass_kg"] * sim.world.flat_gravity
    commands.lean_x = LEAN * (("arrowright" in held) - ("arrowleft" in held))
    commands.lean_y = LEAN * (("arrowup" in held) - ("arrowdown" in held))
    if "w" in held and not commands.lit:
        commands.thrust = 0.9 * weight
        craft.light(lander_control.LEAN)
    commands.thrust += THRUST_RATE * weight * seconds * (("w" in held) - ("s" in held))
    if "x" in held:
        craft.shut_down()
    if held:
        sim.refresh()
