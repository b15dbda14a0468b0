"""A launch vehicle's engines: lighting, throttling and stopping them, and how they fail."""

import math
from collections.abc import Callable

from rocketlab.flight.crafts.launcher import stack
from rocketlab.flight.dynamics import Dynamics
from rocketlab.flight.watches import Watch
from rocketlab.kernels.ascent_model import NOSE, PROPELLANT
from rocketlab.kernels.vectors import east_north_up, vector_at
from rocketlab.models.description import number
from rocketlab.models.launcher.vehicle import Stage, Vehicle


class Engines(Dynamics):
    """A fault lasts as long as the stage that it struck."""

    def __init__(self, vehicle: Vehicle) -> None:
        self.vehicle = vehicle
        self.makeup = stack.Makeup(fairing=bool(vehicle.fairing), boosters=bool(vehicle.boosters))
        self.engine_state = "off"  # then starting, running and shut down
        self.ignitions_used = 0
        self.is_safed = False
        self.on_spent: Callable[[], object] = lambda: None
        self._burn_watches: list[Watch] = []
        self._next_ignition: Watch | None = None
        self._leak: Watch | None = None
        self._engines_working = vehicle.stages[0].engines

    @property
    def stage(self) -> Stage:
        return self.vehicle.stages[self.makeup.stage]

    @property
    def is_top_stage(self) -> bool:
        return self.makeup.stage == len(self.vehicle.stages) - 1

    @property
    def is_burning(self) -> bool:
        return bool(self.makeup.engines_lit or self.makeup.boosters_lit)

    @property
    def has_propellant(self) -> bool:
        return bool(self.state[PROPELLANT] > self.stage.reserve)

    @property
    def can_ignite(self) -> bool:
        is_sound = self._engines_working > 0 and not self.is_safed
        return (
            is_sound and self.has_propellant and self.ignitions_used < self.stage.engine.ignitions
        )

    @property
    def engines_at_ignition(self) -> int:
        fewer = self.stage.landing_engines if self.ignitions_used else None
        return min(self._engines_working, fewer or self.stage.engines)

    @property
    def is_powered(self) -> bool:
        """Burning, or between one stage and the next."""
        return self.is_burning or self._next_ignition is not None

    def throttle(self, setting: float) -> None:
        """From 0 to 1. Zero shuts the engines down, and more lights them again if they can."""
        self.model.commands.throttle = number("throttle", setting, 0, 1)
        if setting == 0:
            self.shut_down()
        elif self._next_ignition is None:
            self.ignite()

    def ignite(self) -> None:
        self._cancel_ignition()
        if self.makeup.engines_lit or not self.can_ignite:
            return
        sim, stage = self.sim, self.stage
        sim.log("ignition", self.vehicle.stage_name(self.makeup.stage))
        self.engine_state, self.makeup.engines_lit = "starting", self.engines_at_ignition
        self.ignitions_used += 1
        self.model.stack.lit_at = sim.time
        self._burn_watches = [
            sim.after(stage.engine.spool_time, lambda: setattr(self, "engine_state", "running")),
            sim.when("fuel_kg", at_most=stage.reserve, then=self._burn_out),
        ]
        if stage.early_cutoff and self.ignitions_used == 1:
            self._burn_watches.append(sim.after(stage.early_cutoff, self._cut_one_engine))
        self._relight()

    def shut_down(self) -> None:
        """Stop the engines, unless they are solid or their throttle is stuck."""
        self._cancel_ignition()
        is_stuck = self.stage.engine.solid or self.model.stack.jammed_throttle
        if self.makeup.engines_lit and not is_stuck:
            self._stop("cutoff")

    def fail_engines(self, count: int | None = None) -> None:
        """So many of this stage's engines, or all, go out for good."""
        lost = self.stage.engines if count is None else int(number("count", count, 1))
        self._engines_working = max(self._engines_working - lost, 0)
        if self.makeup.engines_lit > lost:
            self.makeup.engines_lit -= lost
            self._relight()
        elif self.makeup.engines_lit:
            self._stop("cutoff")
            if self.is_top_stage:
                self.on_spent()

    def jam_throttle(self, setting: float | None = None) -> None:
        """The throttle sticks at a setting, or where it is, and cannot be closed."""
        now = self.model.commands.applied_throttle
        stuck = now if setting is None else number("setting", setting, 0, 1)
        self.model.stack.jammed_throttle = max(stuck, stack.lowest_throttle(self.stage), 1e-9)

    def lock_gimbal(self, angle_deg: float = 0.0) -> None:
        """The nozzle stays at this angle, in the north-south plane. The thrusters still work."""
        swing = math.sin(math.radians(number("angle_deg", angle_deg, -30, 30)))
        body, axis = self.model.stack, east_north_up(vector_at(self.state, NOSE))[0]
        body.gimbal_locked, body.locked_swing = True, swing
        body.locked_axis_x, body.locked_axis_y, body.locked_axis_z = axis

    def spring_leak(self, fraction_per_s: float = 0.01) -> None:
        """This share of a full tank drains each second."""
        flow = number("fraction_per_s", fraction_per_s, 0, 1) * self.stage.propellant
        if self.has_propellant:
            self.model.stack.leak += flow
            self._leak = self._leak or self.sim.when(
                "fuel_kg", at_most=self.stage.reserve, then=self._leaked_dry
            )

    def _leaked_dry(self) -> None:
        self.model.stack.leak, self._leak = 0.0, None
        if not self.makeup.engines_lit:
            self.state[PROPELLANT] = self.stage.reserve
            self._carry_on()

    def _fresh_engines(self) -> None:
        """Those of the stage that has just become the lowest."""
        self._cancel_ignition()
        for watch in (*self._burn_watches, *([self._leak] if self._leak else [])):
            watch.cancel()
        self.engine_state, self.ignitions_used, self._leak = "off", 0, None
        self._engines_working, self.makeup.engines_lit = self.stage.engines, 0
        for fault in ("leak", "jammed_throttle", "gimbal_locked", "locked_swing"):
            self.model.stack[fault] = 0.0

    def _relight(self) -> None:
        stack.write_engines(self.vehicle, self.makeup, self.model.stack)
        unlit = self.makeup.stage + (self.engine_state != "off")
        stack.write_unlit_stages(self.vehicle, unlit, self.model.stages)

    def _cancel_ignition(self) -> None:
        if self._next_ignition:
            self._next_ignition.cancel()
            self._next_ignition = None

    def _cut_one_engine(self) -> None:
        if self.makeup.engines_lit > 1:
            self.sim.log("engine cutoff", self.vehicle.stage_name(self.makeup.stage))
            self.fail_engines(1)

    def _stop(self, event: str) -> None:
        self.sim.log(event, self.vehicle.stage_name(self.makeup.stage))
        self.engine_state, self.makeup.engines_lit = "shut down", 0
        for watch in self._burn_watches:
            watch.cancel()
        self._relight()

    def _burn_out(self) -> None:
        self.state[PROPELLANT] = self.stage.reserve
        self._stop("burnout")
        self._carry_on()

    def _carry_on(self) -> None:
        """Called when a tank has run dry."""
        raise NotImplementedError
