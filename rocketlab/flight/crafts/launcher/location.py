"""Where a launch vehicle is: whose gravity it is in, and whether it stands on the ground."""

import math

import numpy as np

from rocketlab.flight.crafts import orbital
from rocketlab.flight.crafts.launcher import stack
from rocketlab.flight.simulation import Simulation
from rocketlab.kernels.ascent_model import SPIN, Model
from rocketlab.kernels.jit import Array
from rocketlab.kernels.moons import GRACE, change_frame, nearest_sphere
from rocketlab.kernels.vectors import vector_at
from rocketlab.models.orbit import Orbit
from rocketlab.models.prediction import stays_with_its_body
from rocketlab.models.world import Body, World


class Location:
    """It keeps the kernel's model, whose planet is replaced in each new sphere of influence."""

    def __init__(self, sim: Simulation, world: World, model: Model, state: Array) -> None:
        self._sim, self._state = sim, state
        self.world, self.model = world, model

    @property
    def body_number(self) -> int:
        """0 for the planet, and then its moons in order."""
        return int(self.model.planet.sky.body)

    @property
    def body(self) -> Body:
        return self.world.bodies[self.body_number]

    @property
    def orbit(self) -> Orbit:
        return Orbit(r=vector_at(self._state, 0), v=vector_at(self._state, 3), body=self.body)

    @property
    def is_on_ground(self) -> bool:
        return bool(self.model.stack.on_pad)

    def lasting_outcome(self) -> str | None:
        """ "orbit" or "escape", if no ground, air or sphere of influence lies ahead."""
        lasting = orbital.lasting_outcome(self._sim, self.model.planet.space)
        if lasting and self.world.moons:
            return lasting if stays_with_its_body(self.orbit, self._sim.time, self.world) else None
        return lasting

    def enter(self, body_number: int) -> None:
        planet = stack.planet(self.world, body_number, self.model.planet.outside)
        self.model = self.model._replace(planet=planet)

    def mark_apogees(self) -> None:
        self._apogees = self._sim.mark("apogee", "vertical_speed_m_s", -1, threshold=-1e-6)

    def watch_for_spheres(self) -> None:
        self._sim.when("sphere_gap_m", below=-GRACE, then=self._cross_into_sphere, exact=True)

    def watch_for_liftoff(self) -> None:
        self._sim.when("thrust_to_weight", above=1, then=self._lift_off)

    def stand(self) -> None:
        """Come to rest, upright on a moon, ready to lift off again."""
        up = self._state[:3] / np.linalg.norm(self._state[:3])
        self._state[: SPIN + 3] = *(self.body.radius * up), 0, 0, 0, *up, 0, 0, 0
        self.model.stack.on_pad = True
        self.watch_for_liftoff()

    def _lift_off(self) -> None:
        self._sim.log("liftoff", self.body.name if self.body_number else "")
        self.model.stack.on_pad = False

    def _cross_into_sphere(self) -> None:
        sim, state, sky = self._sim, self._state, self.model.planet.sky
        r, v = vector_at(state, 0), vector_at(state, 3)
        beyond = nearest_sphere(r, sim.time, sky)[1]
        sim.log("encounter" if beyond else "departure", self.world.bodies[beyond or sky.body].name)
        state[:3], state[3:6] = change_frame(r, v, sim.time, sky.moons, sky.body, beyond)
        self.enter(beyond)
        self._apogees.cancel()  # "up" has changed, and that is no apogee
        sim.after(0.0, self.mark_apogees)
        self.watch_for_spheres()


def with_site_below(world: World, orbit: Orbit) -> World:
    """Range counts from the site, so a flight that starts in space has it below the start."""
    x, y, z = orbit.r
    latitude, longitude = math.atan2(z, math.hypot(x, y)), math.atan2(y, x)
    below = {"latitude_deg": math.degrees(latitude), "longitude_deg": math.degrees(longitude)}
    return world.but(site=world.site.but(**below))
