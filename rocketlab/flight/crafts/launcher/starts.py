"""The four ways in which a launcher's flight begins."""

import numpy as np

from rocketlab.errors import BadInput
from rocketlab.flight.channels import spoken
from rocketlab.flight.crafts.launcher.craft import Launcher
from rocketlab.flight.crafts.launcher.entry import CapsuleParts
from rocketlab.flight.crafts.launcher.location import with_site_below
from rocketlab.flight.crafts.launcher.staging import SpentStage
from rocketlab.flight.dynamics import dynamics_for
from rocketlab.flight.simulation import Simulation
from rocketlab.kernels.ascent_model import NOSE
from rocketlab.models.launcher.in_space import ENTRY_ALTITUDE, Capsule, InOrbit
from rocketlab.models.launcher.vehicle import Vehicle
from rocketlab.models.orbit import Orbit, compass


@dynamics_for.register(Vehicle)
class FromThePad(Launcher):
    """It lights at full throttle, pointing up."""

    def __init__(self, vehicle: Vehicle, sim: Simulation) -> None:
        super().__init__(vehicle, sim.world, sim)
        planet, site = self._model.planet, sim.world.site
        _, _, up = compass(site.latitude_deg, site.longitude_deg)
        x, y, z = planet.pad_radius * up
        self.state[: NOSE + 3] = x, y, z, -planet.rotation * y, planet.rotation * x, 0.0, *up
        self._model.stack.on_pad, self._commands.throttle = True, 1.0

    def start(self) -> None:
        super().start()
        self._location.watch_for_liftoff()
        self.stages.launch()


@dynamics_for.register(SpentStage)
class Dropped(Launcher):
    breaks_while_climbing = False

    def __init__(self, spent: SpentStage, sim: Simulation) -> None:
        super().__init__(spent.vehicle, sim.world, sim)
        self.state[:], self.start_time, self._is_lit = spent.state, spent.time, spent.lit
        self._commands.throttle = 1.0  # as it was, until the separation has been logged
        self._location.enter(spent.body)
        self.steer("hold" if spent.lit else "free")

    def start(self) -> None:
        super().start()
        self.sim.log("separation")
        self.throttle(float(self._is_lit))


class InSpace(Launcher):
    starts_in_space = True

    def __init__(self, vehicle: Vehicle | CapsuleParts, orbit: Orbit, sim: Simulation) -> None:
        world = sim.world
        if orbit.altitude <= 0:
            raise BadInput(f"This orbit starts {spoken(-orbit.altitude, 'm')} underground.")
        if not world.moons and orbit.body.name != world.body.name:
            raise BadInput(
                f"This orbit is round {orbit.body.name}. Give a world with that as its body, or "
                f"among its moons."
            )
        super().__init__(vehicle, with_site_below(world, orbit), sim)
        self._location.enter(world.body_number(orbit.body))
        forward = np.array(orbit.v if orbit.speed else orbit.r)
        nose = (-1 if self.capsule else 1) * forward / np.linalg.norm(forward)
        self.state[: NOSE + 3] = *orbit.r, *orbit.v, *nose
        self.steer("retrograde" if self.capsule else "prograde")


@dynamics_for.register(InOrbit)
def _in_orbit(craft: InOrbit, sim: Simulation) -> Launcher:
    return InSpace(craft.vehicle.from_stage(1), craft.orbit, sim)


@dynamics_for.register(Capsule)
class Entering(InSpace):
    """With no `until`, a skip out of the air ends it."""

    def __init__(self, craft: Capsule, sim: Simulation) -> None:
        super().__init__(CapsuleParts.of(craft), craft.orbit, sim)

    def start(self) -> None:
        super().start()
        sim, capsule = self.sim, self.capsule
        assert capsule
        capsule.start()
        if sim.until is None:
            capsule.skipped_out.listen(lambda: sim.end("skipped out"))
        if sim["altitude_m"] < ENTRY_ALTITUDE + 1e-3:
            capsule.meet_the_air()
