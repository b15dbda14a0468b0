"""What model rockets and plain rigid bodies share."""

import math

import numpy as np

from rocketlab.flight.channels import spoken
from rocketlab.flight.dynamics import Dynamics, dynamics_for
from rocketlab.flight.result import Recording, Summary
from rocketlab.flight.simulation import Simulation
from rocketlab.kernels import flat, rocket, rocket_air
from rocketlab.kernels.contract import CraftKernel
from rocketlab.kernels.disturbance import Disturbance
from rocketlab.kernels.jit import Array, blank_records, record
from rocketlab.models.model_rocket.aerodynamics import blank_aero
from rocketlab.models.model_rocket.rocket import RigidBody
from rocketlab.models.tables import frozen
from rocketlab.models.world import World


def new_model(
    world: World, aero: rocket_air.Aero, curves: list[Array], outside: Disturbance
) -> rocket.Model:
    status = record(rocket.Status, gravity=world.site_gravity, radius=world.body.radius)
    status.elevation = world.site.elevation
    table = curves[0] if len(curves) == 1 else frozen(np.vstack([np.zeros((0, 3)), *curves]))
    motors = blank_records(rocket.Motor, len(curves))
    return rocket.Model(status, motors, table, aero, world.air.table, world.wind.table, outside)


class SixDegrees(Dynamics):
    kernel: CraftKernel[rocket.Model] = rocket
    _model: rocket.Model
    dimensions = 3
    takes = ("force", "moment", "gusts")
    usual_dt = 0.01
    aligns_steps = False
    longest_dt = 0.05
    time_cap = 4 * 3600.0

    def start(self) -> None:
        self._model.status.dt = self.sim.dt
        self.sim.when("altitude_m", below=0, then=self.hit_ground, exact=True, repeat=True)
        if self.sim.method != "rk4":  # the long steps rely on its small error
            self.keep_steps_short()

    def keep_steps_short(self) -> None:
        self._model.status.is_watched = True


@dynamics_for.register(RigidBody)
class RigidBodyDynamics(SixDegrees):
    def __init__(self, body: RigidBody, sim: Simulation) -> None:
        super().__init__(sim)
        self._model = new_model(sim.world, blank_aero(), [], self.outside)
        status = self._model.status
        status.mass = body.mass
        status.inertia_x, status.inertia_y, status.inertia_z = body.inertia
        status.held, status.is_hanging, status.canopy = flat.FREE, True, body.drag_area
        self.keep_steps_short()  # its spin is what is wanted, and no air damps an error in that
        upright, spin = (1, 0, 0, 0), map(math.radians, body.spin_deg_s)
        self.state = np.array([0, 0, body.height, *body.velocity, *upright, *spin])

    def summary(self, recording: Recording) -> Summary:
        return {"east_m": recording.last["x_m"], "north_m": recording.last["y_m"]}

    def story(self, recording: Recording, summary: Summary) -> str:
        verb = "Came down" if summary["outcome"] == "landed" else "Still falling"
        speed = spoken(recording.last["speed_m_s"], "m/s")
        return f"{verb} after {spoken(summary['flight_time_s'], 's')}, at {speed}."
