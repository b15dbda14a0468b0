"""Launch vehicles that begin off the pad: dropped stages, craft in orbit, and capsules."""

import math
from typing import Any

import numpy as np

from rocketlab.errors import BadInput
from rocketlab.flight.channels import spoken
from rocketlab.flight.crafts.launcher import stack
from rocketlab.flight.crafts.launcher.craft import Launcher
from rocketlab.flight.crafts.launcher.staging import SpentStage
from rocketlab.flight.dynamics import dynamics_for
from rocketlab.flight.result import Recording
from rocketlab.kernels.ascent_model import NOSE
from rocketlab.models.launcher.in_space import ENTRY_ALTITUDE, Capsule, InOrbit
from rocketlab.models.launcher.vehicle import Vehicle
from rocketlab.models.orbit import Orbit
from rocketlab.models.world import World


@dynamics_for.register(SpentStage)
class Falling(Launcher):
    def __init__(self, spent: SpentStage, world: World) -> None:
        super().__init__(spent.vehicle, world)
        self.state[:], self.start_time, self._lit = spent.state, spent.time, spent.lit
        self.model.stack.on_pad = False
        self._enter(spent.body)
        self.steer("hold" if spent.lit else "free")

    def start(self) -> None:
        self._watch_the_flight()
        self.sim.log("separation")
        self.throttle(float(self._lit))

    def _overload(self) -> None:
        if self.is_powered:
            super()._overload()


class Coasting(Launcher):
    def __init__(self, vehicle: Vehicle, orbit: Orbit, world: World, facing: float) -> None:
        x, y, z = orbit.r  # range counts from the ground below the start
        below = {"latitude_deg": math.atan2(z, math.hypot(x, y)), "longitude_deg": math.atan2(y, x)}
        site = world.site.but(**{name: math.degrees(angle) for name, angle in below.items()})
        super().__init__(vehicle.from_stage(1), world.but(site=site))
        if orbit.altitude <= 0:
            raise BadInput(f"This orbit starts {spoken(-orbit.altitude, 'm')} underground.")
        if not world.moons and orbit.body.name != world.body.name:
            raise BadInput(
                f"This orbit is round {orbit.body.name}. Give a world with that as its body, or "
                f"among its moons."
            )
        self._enter(world.body_number(orbit.body))
        forward = np.array(orbit.v if orbit.speed else orbit.r)
        self.state[: NOSE + 3] = *orbit.r, *orbit.v, *(facing * forward / np.linalg.norm(forward))
        self.model.stack.on_pad, self.model.commands.throttle, self.is_voyage = False, 0.0, True
        self.steer("prograde")

    def start(self) -> None:
        self._watch_the_flight()

    def has_orbited(self, recording: Recording) -> bool:
        return True


@dynamics_for.register(InOrbit)
class Orbiting(Coasting):
    def __init__(self, craft: InOrbit, world: World) -> None:
        super().__init__(craft.vehicle, craft.orbit, world, facing=1.0)


@dynamics_for.register(Capsule)
class Entering(Coasting):
    """With no `until`, a skip out of the air ends it."""

    def __init__(self, craft: Capsule, world: World) -> None:
        kept: dict[str, Any] = {
            key: getattr(craft, key)
            for key in ("name", "payload", "heat_shield", "parachute", "max_skin_temperature")
        }
        gone = stack.inert_stage(craft.payload, craft.heat_shield.diameter)
        vehicle = Vehicle(stages=(gone,), capsule_g_limit=craft.g_limit, **kept)
        super().__init__(vehicle, craft.orbit, world, facing=-1.0)
        self._shape_as_capsule()

    def start(self) -> None:
        super().start()
        self._become_capsule()
        if self.sim["altitude_m"] < ENTRY_ALTITUDE + 1e-3:
            self._meet_the_air()

    def _skip_out(self) -> None:
        super()._skip_out()
        if self.sim.until is None:
            self.sim.end("skipped out")
