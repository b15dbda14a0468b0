"""A launch vehicle in flight: the commands that it takes, and what its surroundings do to it."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocketlab.errors import BadInput, NeedsRestart, choose
from rocketlab.flight.crafts import orbital
from rocketlab.flight.crafts.launcher import report, stack
from rocketlab.flight.crafts.launcher.staging import Staging
from rocketlab.flight.dynamics import dynamics_for
from rocketlab.flight.result import Recording
from rocketlab.kernels import ascent, ascent_model
from rocketlab.kernels.ascent_model import BOOSTER_PROPELLANT, NOSE, PROPELLANT, SKIN, SPIN
from rocketlab.kernels.constants import G0
from rocketlab.kernels.heating import SURROUNDINGS
from rocketlab.kernels.jit import Record
from rocketlab.kernels.moons import GRACE, change_frame, nearest_sphere
from rocketlab.kernels.vectors import vector_at
from rocketlab.models.description import number
from rocketlab.models.launcher.in_space import ENTRY_ALTITUDE
from rocketlab.models.launcher.vehicle import Vehicle
from rocketlab.models.orbit import Orbit, as_vector, compass
from rocketlab.models.prediction import stays_with_its_body
from rocketlab.models.world import Body, World

STEERING = {
    "free": ascent_model.FREE,
    "gravity turn": ascent_model.GRAVITY_TURN,
    "prograde": ascent_model.PROGRADE,
    "retrograde": ascent_model.RETROGRADE,
    "horizontal": ascent_model.HORIZONTAL,
    "hold": ascent_model.HOLD,
}
FAIRING_ALTITUDE = 110_000.0
COAST_STEP = 1.0  # s
LONGEST_VOYAGE = 30 * 86_400.0  # s
SURVIVABLE_SPEED, SURVIVABLE_ON_LEGS = 10.0, 12.0  # m/s of descent
LEAST_PITCH = 60.0  # degrees: a rocket that sets down on its engine at less falls over


@dynamics_for.register(Vehicle)
class Launcher(Staging):
    """It lights at full throttle, pointing up."""

    kernel = ascent
    dimensions = 3
    takes = ("force", "moment", "gusts")
    usual_dt = 0.02
    longest_dt = 0.1  # the attitude loop needs no more
    termination: Any = None  # the range's system, if one is fitted

    def __init__(self, vehicle: Vehicle, world: World) -> None:
        super().__init__(vehicle)
        self.world, self.model = world, stack.new_model(vehicle, world, self.outside)
        self.is_aborted = self.has_legs_down = self._parachute_used = self._is_entering = False
        self.is_voyage = bool(world.moons)  # coasts may go on rails, for weeks

        _, _, up = compass(world.site.latitude_deg, world.site.longitude_deg)
        x, y, z = self.model.planet.pad_radius * up
        spin = self.model.planet.rotation
        self.state = np.zeros(ascent_model.STATE_SIZE)
        self.state[: NOSE + 3] = x, y, z, -spin * y, spin * x, 0.0, *up
        self.state[PROPELLANT], self.state[SKIN] = self.stage.propellant, SURROUNDINGS
        if side := vehicle.boosters:
            self.state[BOOSTER_PROPELLANT] = side.count * side.propellant
        self.model.stack.on_pad = True
        self.model.commands.throttle = 1.0
        self.pitch(90, heading_deg=90)
        self._rebuild()

    @property
    def body(self) -> Body:
        """The planet or moon whose sphere of influence it is in."""
        return self.world.bodies[self.model.planet.sky.body]

    @property
    def orbit(self) -> Orbit:
        return Orbit(r=vector_at(self.state, 0), v=vector_at(self.state, 3), body=self.body)

    @property
    def sensors(self) -> Record:
        """The errors in what the computer is told: see SENSORS in kernels/ascent_model.py."""
        return self.model.sensors

    @property
    def delta_v_left(self) -> float:
        mass, propellant = self.sim["mass_kg"], self.sim["fuel_kg"]
        return report.delta_v_left(self.vehicle, self.makeup, mass, propellant)

    def start(self) -> None:
        sim = self.sim
        self._watch_the_flight()
        sim.when("thrust_to_weight", above=1, then=self._lift_off)
        sim.when("altitude_m", above=FAIRING_ALTITUDE, then=self._clear_of_the_air)
        self._light_boosters()
        self.ignite()

    def _watch_the_flight(self) -> None:
        sim, commands = self.sim, self.model.commands
        self.outside.seed = sim.seed
        commands.coast_stride = max(round(COAST_STEP / sim.dt), 1)
        if self.is_voyage:
            self.time_cap = LONGEST_VOYAGE
            commands.rails_from = commands.coast_stride * sim.dt if sim.method == "rk4" else 0.0
        self._mark_apogees()
        # A millimetre of grace: at liftoff, rounding in the planet's radius exceeds the climb.
        sim.when("altitude_m", below=-GRACE, then=self._hit_ground, exact=True, repeat=True)
        sim.when("q_alpha_pa_deg", above=self.vehicle.max_q_alpha, then=self._overload, repeat=True)
        sim.when("skin_temperature_k", above=self.vehicle.max_skin_temperature, then=self._burn_up)
        if chute := self.vehicle.parachute:
            sim.when("altitude_m", below=chute.opens_at, then=self.open_parachute, repeat=True)
        if self.world.moons:
            sim.when("sphere_gap_m", below=-GRACE, then=self._hand_off, exact=True)

    def _mark_apogees(self) -> None:
        self._apogees = self.sim.mark("apogee", "vertical_speed_m_s", -1, threshold=-1e-6)

    def retune(self, craft: Vehicle, world: World) -> None:
        """Masses, engines and air take hold at once. What is in the burning tank stays."""
        is_moved = (world.site, world.moons) != (self.world.site, self.world.moons)
        if (
            not isinstance(craft, Vehicle)
            or len(craft.stages) != len(self.vehicle.stages)
            or is_moved
        ):
            raise NeedsRestart("The number of stages, the site or the moons")
        self.vehicle, self.world = craft, world
        self._enter(self.model.planet.sky.body)
        self._rebuild()

    # Commands

    def pitch(self, pitch_deg: float, heading_deg: float | None = None) -> None:
        """Aim the nose at an angle above the horizon, on a heading clockwise from north."""
        commands = self.model.commands
        commands.mode = ascent_model.PITCH
        commands.pitch = math.radians(number("pitch_deg", pitch_deg, -180, 180))
        if heading_deg is not None:
            commands.heading = math.radians(number("heading_deg", heading_deg))

    def steer(self, mode: str) -> None:
        """One of free, hold, gravity turn, prograde, retrograde and horizontal."""
        chosen = choose("steering mode", mode, STEERING)
        if chosen == ascent_model.HOLD:
            self.point(self.state[NOSE : NOSE + 3])
        self.model.commands.mode = chosen

    def point(self, direction: ArrayLike) -> None:
        """Aim the nose along a direction that is fixed among the stars."""
        aim, commands = as_vector("direction", direction), self.model.commands
        if not (size := math.hypot(*aim)):
            raise BadInput("direction must not be zero.")
        commands.mode = ascent_model.HOLD
        commands.aim_x, commands.aim_y, commands.aim_z = (part / size for part in aim)

    def lift_limits(self) -> None:
        """Stop throttling and steering for the loads of an ascent."""
        commands = self.model.commands
        commands.max_q = commands.max_q_alpha = commands.max_acceleration = stack.NO_LIMIT

    def limit_coast_step(self, seconds: float) -> None:
        """For a pilot or a computer that must be able to act at any moment."""
        commands = self.model.commands
        stride = max(int(number("seconds", seconds, 0) / self.sim.dt + 1e-9), 1)
        commands.coast_stride, commands.rails_from = min(commands.coast_stride, stride), 0.0

    def watch_the_range(self, azimuth_deg: float, half_width: float, spread: float) -> None:
        """Track the impact point in a corridor that widens by `spread` for each metre downrange."""
        commands = self.model.commands
        commands.corridor_azimuth = math.radians(number("azimuth_deg", azimuth_deg))
        commands.corridor_width = number("half_width", half_width, 1)
        commands.corridor_spread = number("spread", spread, 0)

    def deploy_legs(self) -> None:
        if self.stage.legs and not self.has_legs_down:
            self.sim.log("legs")
            self.has_legs_down = True

    def open_parachute(self) -> None:
        chute, sim = self.vehicle.parachute, self.sim
        if not chute or self._parachute_used or not self.is_top_stage or self.model.planet.sky.body:
            return
        self._parachute_used = True
        if sim["dynamic_pressure_pa"] <= chute.max_q:
            sim.log("parachute")
            self.model.stack.parachute_area = chute.drag_area
            self.model.stack.parachute_at = sim.time
        sim.when("dynamic_pressure_pa", above=chute.max_q, then=self._tear_parachute)

    def abort(self) -> None:
        """Stop every engine that can be stopped, for good. The vehicle is flown to the ground."""
        if not self.is_aborted:
            self.sim.log("abort")
            self.is_aborted = self.is_safed = True
            self.model.stack.jammed_throttle = 0.0  # the main valves close whatever the throttle
            self.throttle(0.0)
            if self.vehicle.boosters and not self.vehicle.boosters.engine.solid:
                self.makeup.boosters_lit = False
                self._relight()
            self.on_spent()

    def scrub(self, reason: str) -> None:
        """Call the launch off, before any time has passed."""
        if self.sim.time > 0 or not self.model.stack.on_pad:
            raise BadInput("A launch can be scrubbed only before it begins.")
        self.sim.events[:] = [event for event in self.sim.events if event.name != "ignition"]
        self.is_safed, self.makeup.boosters_lit, self.model.commands.throttle = True, False, 0.0
        self._fresh_engines()
        self._relight()
        self.destroy("scrub", "did not lift off", reason)

    def destroy(self, event: str, outcome: str, detail: str = "") -> None:
        self.sim.log(event, detail)
        self.sim.end(outcome)

    # What happens by itself

    def _lift_off(self) -> None:
        self.sim.log("liftoff", self.body.name if self.model.planet.sky.body else "")
        self.model.stack.on_pad = False

    def _clear_of_the_air(self) -> None:
        if self.automatic:
            self.drop_fairing()

    def _enter(self, body: int) -> None:
        self.model = self.model._replace(planet=stack.planet(self.world, body, self.outside))

    def _hand_off(self) -> None:
        sim, sky = self.sim, self.model.planet.sky
        r, v = vector_at(self.state, 0), vector_at(self.state, 3)
        beyond = nearest_sphere(r, sim.time, sky)[1]
        moon = self.world.bodies[beyond or sky.body]
        sim.log("encounter" if beyond else "departure", moon.name)
        self.state[:3], self.state[3:6] = change_frame(r, v, sim.time, sky.moons, sky.body, beyond)
        self._enter(beyond)
        self._apogees.cancel()  # "up" has changed, and that is no apogee
        sim.after(0.0, self._mark_apogees)
        sim.when("sphere_gap_m", below=-GRACE, then=self._hand_off, exact=True)

    def _become_capsule(self) -> None:
        sim = self.sim
        self._shape_as_capsule()
        sim.log("capsule")
        self.lift_limits()
        self.steer("retrograde")
        sim.when("acceleration_m_s2", above=self.vehicle.capsule_g_limit * G0, then=self._crush)
        if self.model.stack.shield_mass:
            sim.when("shield_kg", at_most=0, then=lambda: sim.log("shield gone"))
        sim.when("altitude_m", below=ENTRY_ALTITUDE - GRACE, then=self._meet_the_air, repeat=True)
        self.on_spent()

    def _meet_the_air(self) -> None:
        if self.model.planet.space and not self._is_entering:
            self._is_entering = True
            self.sim.log("entry")
            self.sim.when("altitude_m", above=self.model.planet.space, then=self._skip_out)

    def _skip_out(self) -> None:
        self._is_entering = False
        self.sim.log("skip-out")

    def _crush(self) -> None:
        self.destroy("g limit", "broke up")

    def _burn_up(self) -> None:
        self.destroy("burn-up", "burned up")

    def _tear_parachute(self) -> None:
        self.sim.log("parachute torn")
        self.model.stack.parachute_area = 0.0

    def _overload(self) -> None:
        # The limit is for a stack under power. What the fall does to a spent one is re-entry.
        is_climbing = self.sim["vertical_speed_m_s"] > 0 and not self.makeup.capsule
        if self.is_powered or is_climbing:
            self.destroy("break-up", "broke up")

    def _hit_ground(self) -> None:
        sim, on_moon = self.sim, bool(self.model.planet.sky.body)
        on_legs = self.stage.legs and (self.automatic or self.has_legs_down)
        limit = SURVIVABLE_ON_LEGS if on_legs and not self.makeup.capsule else SURVIVABLE_SPEED
        gently = -sim["vertical_speed_m_s"] <= limit and sim["speed_m_s"] <= 2 * limit
        if on_moon or self.is_booster:
            gently = sim["speed_m_s"] <= limit and sim["pitch_deg"] >= LEAST_PITCH
        sim.log("landing" if gently else "impact", self.body.name if on_moon else "")
        if gently and on_moon:
            self._stand()
        else:
            sim.end("landed" if gently else "crashed")

    def _stand(self) -> None:
        """At rest on a moon, ready to lift off again."""
        up = self.state[:3] / np.linalg.norm(self.state[:3])
        self.state[: SPIN + 3] = *(self.body.radius * up), 0, 0, 0, *up, 0, 0, 0
        self.model.stack.on_pad = True
        self.throttle(0.0)
        self.pitch(90)
        self.sim.when("thrust_to_weight", above=1, then=self._lift_off)

    def _lasting_outcome(self) -> str | None:
        """ "orbit" or "escape", if no ground, air or sphere of influence lies ahead."""
        lasting = orbital.lasting_outcome(self.sim, self.model.planet.space)
        if (
            lasting
            and self.world.moons
            and not stays_with_its_body(self.orbit, self.sim.time, self.world)
        ):
            return None
        return lasting

    def is_settled(self) -> bool:
        return not self.is_powered and bool(self.model.stack.on_pad or self._lasting_outcome())

    def has_orbited(self, recording: Recording) -> bool:
        is_clear = (recording["periapsis_m"] > self.world.space) | (recording["body"] > 0)
        return bool(is_clear.any())

    def outcome(self, recording: Recording) -> str:
        ending = self.sim.ending
        if self.is_aborted and ending != "terminated":
            return "aborted"
        if ending:
            is_return = self.is_booster or self.has_orbited(recording)
            return ending if is_return else report.ending_of_launch(recording, ending)
        if self.model.planet.sky.body and self.model.stack.on_pad:
            return "landed"
        if lasting := self._lasting_outcome():
            return lasting
        under_way = self.is_powered or self.sim.hooks_are_busy or self.is_booster
        if under_way or self.has_orbited(recording):
            return "in flight"
        if self.model.stack.on_pad:
            return "did not lift off"
        return "suborbital" if report.reached_space(recording) else "in flight"

    def summary(self, recording: Recording) -> dict[str, Any]:
        figures = report.summary(recording, self.model.planet.space)
        figures["delta_v_left_m_s"] = self.delta_v_left
        figures |= report.from_the_pad(recording.last, self.world)
        figures |= report.of_entry(recording)
        if self.is_voyage:  # far out, speed over the ground is mostly the planet's spin
            speeds = np.minimum(recording["speed_m_s"], recording["orbital_speed_m_s"])
            figures["max_speed_m_s"] = float(speeds.max())
        return figures | ({"body": self.body.name} if self.world.moons else {})

    def story(self, recording: Recording, summary: dict[str, Any]) -> str:
        return report.story(recording, summary)
