"""Coming back through the air: a capsule on its own, and a parachute."""

from rocketlab.flight.crafts.launcher import stack
from rocketlab.flight.crafts.launcher.location import Location
from rocketlab.flight.simulation import Simulation
from rocketlab.flight.watches import Signal
from rocketlab.kernels.ascent_model import Stack
from rocketlab.kernels.constants import G0
from rocketlab.kernels.moons import GRACE
from rocketlab.models.launcher.in_space import ENTRY_ALTITUDE, Capsule
from rocketlab.models.launcher.vehicle import Vehicle
from rocketlab.models.parts import Parachute


class FreeCapsule:
    """It has no stage and no engine. `skipped_out` is sent when it climbs back out of the air."""

    def __init__(self, location: Location, design: Vehicle | Capsule, stage_number: int) -> None:
        self._sim, self._location, self._body = location.sim, location, location.model.stack
        self._is_entering, self.skipped_out = False, Signal()
        self._body.stage_number = stage_number
        self.refit(design)

    def refit(self, design: Vehicle | Capsule) -> None:
        """Take the capsule's shape from its own description, or from that of its vehicle."""
        self.design = design
        stack.write_capsule(design, self._body)

    def start(self) -> None:
        sim, design = self._sim, self.design
        g_limit = design.g_limit if isinstance(design, Capsule) else design.capsule_g_limit
        sim.log("capsule")
        sim.when("acceleration_m_s2", above=g_limit * G0, then=self._crush)
        if self._body.shield_mass:
            sim.when("shield_kg", at_most=0, then=lambda: sim.log("shield gone"))
        sim.when("altitude_m", below=ENTRY_ALTITUDE - GRACE, then=self.meet_the_air, repeat=True)

    @property
    def nose_radius(self) -> float:
        """It enters nothing but the heating."""
        return float(self._body.nose_radius)

    @nose_radius.setter
    def nose_radius(self, radius: float) -> None:
        self._body.nose_radius = radius

    def meet_the_air(self) -> None:
        if (space := self._location.model.planet.space) and not self._is_entering:
            self._is_entering = True
            self._sim.log("entry")
            self._sim.when("altitude_m", above=space, then=self._skip_out)

    def _skip_out(self) -> None:
        self._is_entering = False
        self._sim.log("skip-out")
        self.skipped_out.send()

    def _crush(self) -> None:
        self._sim.log("g limit")
        self._sim.end("broke up")


class Canopy:
    """A parachute opens once, and tears if the dynamic pressure is ever past its rating."""

    def __init__(self, sim: Simulation, body: Stack) -> None:
        self._sim, self._body, self._is_used = sim, body, False

    def open(self, parachute: Parachute) -> None:
        if self._is_used:
            return
        sim, self._is_used = self._sim, True
        if sim["dynamic_pressure_pa"] <= parachute.max_q:
            sim.log("parachute")
            self._body.parachute_area, self._body.parachute_at = parachute.drag_area, sim.time
        sim.when("dynamic_pressure_pa", above=parachute.max_q, then=self._tear)

    def _tear(self) -> None:
        self._sim.log("parachute torn")
        self._body.parachute_area = 0.0
