"""The engines of the lowest stage: lighting, throttling and stopping them, and how they fail."""

import math
from functools import partial

import numpy as np

from rocketlab.flight.crafts.launcher import stack
from rocketlab.flight.crafts.launcher.location import Location
from rocketlab.flight.watches import Signal, Watch
from rocketlab.kernels.air import LOWEST, PRESSURE, SPACING
from rocketlab.kernels.ascent_model import BOOSTER_PROPELLANT, NOSE, PROPELLANT
from rocketlab.kernels.vectors import east_north_up, vector_at
from rocketlab.models.description import number
from rocketlab.models.launcher.firing import Firing
from rocketlab.models.parts import Engine


class Engines:
    """A fault lasts as long as the stage that it struck.

    They send `ran_dry` when the tank is empty, and `spent` when the top stage's last one fails.
    """

    def __init__(self, location: Location, makeup: stack.Makeup, spent: Signal) -> None:
        self._sim, self._state, model = location.sim, location.state, location.model
        self._body, self._commands, self._model = model.stack, model.commands, model
        self._makeup, self._spent, self.ran_dry = makeup, spent, Signal()
        self._location, self._is_disarmed = location, False
        self._burned_for = 0.0
        self._burn_watches: list[Watch] = []
        self._next_ignition: Watch | None = None
        self._leak: Watch | None = None
        self.renew()

    def renew(self, ignitions_used: int = 0, status: str = "off") -> None:
        """Become the engines of the stage that is now the lowest."""
        self._cancel_ignition()
        for watch in filter(None, (*self._burn_watches, self._leak)):
            watch.cancel()
        self.status = status  # off, starting, running or shut down
        self.ignitions_used, self._leak, self._burned_for = ignitions_used, None, 0.0
        self._working, self.lit = self._makeup.lowest.engines, 0
        for fault in ("leak", "jammed_throttle", "gimbal_locked", "locked_swing"):
            self._body[fault] = 0.0
        stack.write_engines(self._makeup, 0, self._body)

    def write(self) -> None:
        """Tell the kernel what is burning, and what is yet to."""
        stack.write_engines(self._makeup, self.lit, self._body)
        stage, boosters, side = self._makeup.lowest, self._makeup.vehicle.boosters, None
        engines = self.lit or (self.count_at_ignition if self.can_ignite else 0)
        usable = max(self._state[PROPELLANT] - stage.unburned, 0.0)
        clock = self.burned_for
        is_to_stop = stage.early_cutoff and self.ignitions_used <= bool(self.lit)
        stop = (stage.early_cutoff or 0.0) - clock if is_to_stop else 0.0
        core = Firing(stage, engines, usable, clock, stop if stop > 1e-6 else math.inf)
        if boosters and self._makeup.boosters_lit:
            left = self._state[BOOSTER_PROPELLANT] - boosters.count * boosters.unburned
            side = Firing(boosters, boosters.count * boosters.engines, left, self._sim.time)
        stack.write_legs(self._makeup, core, side, self._model)

    @property
    def burned_for(self) -> float:
        """Seconds, over all of this stage's burns."""
        return self._sim.time - self._body.curve_from if self.lit else self._burned_for

    @property
    def has_propellant(self) -> bool:
        return bool(self._state[PROPELLANT] > self._makeup.lowest.unburned)

    @property
    def ignitions_left(self) -> int:
        return self._makeup.lowest.engine.ignitions - self.ignitions_used

    @property
    def can_ignite(self) -> bool:
        is_sound = self._working > 0 and not self._is_disarmed
        return is_sound and self.has_propellant and self.ignitions_left > 0

    @property
    def is_about_to_ignite(self) -> bool:
        return self._next_ignition is not None

    @property
    def count_at_ignition(self) -> int:
        stage = self._makeup.lowest
        fewer = stage.landing_engines if self.ignitions_used else None
        return min(self._working, fewer or stage.engines)

    def follow_throttle(self) -> None:
        """A closed throttle stops the engines, unless they are solid or stuck. Any other lights them."""
        if self._commands.throttle == 0:
            self._cancel_ignition()
            if not (self._makeup.lowest.engine.solid or self._body.jammed_throttle):
                self.stop()
        elif not self.is_about_to_ignite:
            self.ignite()

    def ignite(self) -> None:
        self._cancel_ignition()
        if self.lit or not self.can_ignite:
            return
        sim, stage = self._sim, self._makeup.lowest
        sim.log("ignition", self._makeup.stage_name)
        self.status, self.lit = "starting", self.count_at_ignition
        self.ignitions_used += 1
        self._body.lit_at, self._body.curve_from = sim.time, sim.time - self._burned_for
        self._burn_watches = [
            sim.after(stage.engine.spool_time, lambda: setattr(self, "status", "running")),
            sim.when("fuel_kg", at_most=stage.unburned, then=self._burn_out),
        ]
        if stage.early_cutoff and self.ignitions_used == 1:
            self._burn_watches.append(sim.after(stage.early_cutoff, self._cut_one_engine))
        self._burn_watches += self.watch_the_nozzle(stage.engine, self._makeup.stage_name)
        self.write()

    def watch_the_nozzle(self, engine: Engine, name: str) -> list[Watch]:
        """Log it if the engine ever burns in air that is thick enough to separate its flow."""
        planet, limit = self._location.model.planet, engine.separates_above
        pressures = planet.air[:, PRESSURE]
        if limit is None or pressures[0] <= limit:
            return []
        highest = LOWEST + SPACING * float(np.interp(-limit, -pressures, range(len(pressures))))
        if pressures[-1] > limit:  # this air has no top
            highest = stack.NO_LIMIT
        log = partial(self._sim.log, "flow separation", name)
        above_pad = highest - (planet.pad_radius - planet.radius)
        return [self._sim.when("altitude_m", below=above_pad, then=log)]

    def ignite_after(self, seconds: float) -> None:
        """Whatever else happens at that moment comes first, so that a pilot can still hold it back."""
        sim = self._sim
        self._next_ignition = sim.when(
            "time_s", at_least=sim.time + seconds, then=self.ignite, order=1
        )

    def stop(self, event: str = "cutoff") -> None:
        """Whatever the kind of engine, and wherever the throttle is."""
        if self.lit:
            self._sim.log(event, self._makeup.stage_name)
            self._burned_for = self.burned_for
            self.status, self.lit = "shut down", 0
            for watch in self._burn_watches:
                watch.cancel()
            self.write()

    def disarm(self) -> None:
        """No stage will light again, and the main valves can close even if the throttle is stuck."""
        self._is_disarmed, self._body.jammed_throttle = True, 0.0

    def fail(self, count: int | None = None) -> None:
        """So many of this stage's engines, or all, go out for good."""
        lost = self._makeup.lowest.engines if count is None else int(number("count", count, 1))
        self._working = max(self._working - lost, 0)
        if self.lit > lost:
            self.lit -= lost
            self.write()
        elif self.lit:
            self.stop()
            if self._makeup.is_top_stage:
                self._spent.send()

    def jam_throttle(self, setting: float | None = None) -> None:
        """The throttle sticks at a setting, or where it is, and cannot be closed."""
        now = self._commands.applied_throttle
        stuck = now if setting is None else number("setting", setting, 0, 1)
        self._body.jammed_throttle = max(stuck, stack.lowest_throttle(self._makeup.lowest), 1e-9)

    def lock_gimbal(self, angle_deg: float = 0.0) -> None:
        """The nozzle stays at this angle, in the north-south plane. The thrusters still work."""
        swing = math.sin(math.radians(number("angle_deg", angle_deg, -30, 30)))
        body, axis = self._body, east_north_up(vector_at(self._state, NOSE))[0]
        body.gimbal_locked, body.locked_swing = True, swing
        body.locked_axis_x, body.locked_axis_y, body.locked_axis_z = axis

    def spring_leak(self, fraction_per_s: float = 0.01) -> None:
        """This share of a full tank drains each second."""
        sim, stage = self._sim, self._makeup.lowest
        flow = number("fraction_per_s", fraction_per_s, 0, 1) * stage.propellant
        if self.has_propellant:
            self._body.leak += flow
            self._leak = self._leak or sim.when("fuel_kg", at_most=stage.unburned, then=self._drain)

    def _drain(self) -> None:
        self._body.leak, self._leak = 0.0, None
        if not self.lit:
            self._burn_out()

    def _burn_out(self) -> None:
        self._state[PROPELLANT] = self._makeup.lowest.unburned
        self.stop("burnout")
        self.ran_dry.send()

    def _cancel_ignition(self) -> None:
        if self._next_ignition:
            self._next_ignition.cancel()
            self._next_ignition = None

    def _cut_one_engine(self) -> None:
        if self.lit > 1:
            self._sim.log("engine cutoff", self._makeup.stage_name)
            self.fail(1)
