"""Where a launch vehicle's nose is asked to point, and the loads that its steering respects."""

import math

from numpy.typing import ArrayLike

from rocketlab.errors import BadInput, choose
from rocketlab.flight.crafts.launcher.location import Location
from rocketlab.flight.crafts.launcher.stack import NO_LIMIT
from rocketlab.kernels import ascent_model, guidance
from rocketlab.kernels.ascent_model import NOSE
from rocketlab.models.description import number
from rocketlab.models.orbit import as_vector

MODES = {
    "free": ascent_model.FREE,
    "gravity turn": ascent_model.GRAVITY_TURN,
    "prograde": ascent_model.PROGRADE,
    "retrograde": ascent_model.RETROGRADE,
    "horizontal": ascent_model.HORIZONTAL,
    "hold": ascent_model.HOLD,
}
_NAMES = {code: name for name, code in MODES.items()}
_NAMES |= {ascent_model.PITCH: "pitch", ascent_model.GUIDED: "guided"}


class Steering:
    def __init__(self, location: Location) -> None:
        self._location, self._state = location, location.state
        self._commands = location.model.commands

    @property
    def mode(self) -> str:
        """One of MODES, or "pitch" or "guided"."""
        return _NAMES[self._commands.mode]

    @property
    def pitch_deg(self) -> float:
        return math.degrees(self._commands.pitch)

    @property
    def heading_deg(self) -> float:
        return math.degrees(self._commands.heading)

    @property
    def aim(self) -> tuple[float, float, float]:
        return self._commands.aim_x, self._commands.aim_y, self._commands.aim_z

    @property
    def max_acceleration(self) -> float:
        return float(self._commands.max_acceleration)

    @property
    def end_of_guidance(self) -> tuple[float, float]:
        """The seconds of burning that guidance now plans, and the tangent of the pitch then."""
        plan = self._commands
        return plan.burn_time, plan.tangent + plan.tangent_rate * plan.burn_time

    def pitch(self, pitch_deg: float, heading_deg: float | None = None) -> None:
        """Aim the nose at an angle above the horizon, on a heading clockwise from north."""
        self._commands.pitch = math.radians(number("pitch_deg", pitch_deg, -180, 180))
        if heading_deg is not None:
            self._commands.heading = math.radians(number("heading_deg", heading_deg))
        self._commands.mode = ascent_model.PITCH

    def steer(self, mode: str) -> None:
        """One of free, hold, gravity turn, prograde, retrograde and horizontal."""
        chosen = choose("steering mode", mode, MODES)
        if chosen == ascent_model.HOLD:
            self.point(self._state[NOSE : NOSE + 3])
        self._commands.mode = chosen

    def point(self, direction: ArrayLike) -> None:
        """Aim the nose along a direction that is fixed among the stars."""
        aim, commands = as_vector("direction", direction), self._commands
        if not (size := math.hypot(*aim)):
            raise BadInput("direction must not be zero.")
        commands.mode = ascent_model.HOLD
        commands.aim_x, commands.aim_y, commands.aim_z = (part / size for part in aim)

    def set_inclination(self, inclination_deg: float) -> None:
        """The inclination that guidance will steer for."""
        self._commands.target_inclination = math.radians(inclination_deg)

    def guide_to(self, radius: float, speed: float, tangent: float, to_go: float) -> None:
        """Arrive level at a radius and a speed, from a first guess at the slope and the Δv."""
        sim, plan = self._location.sim, self._commands
        plan.mode, plan.target_radius, plan.target_speed = ascent_model.GUIDED, radius, speed
        plan.tangent, plan.tangent_rate, plan.to_go = tangent, 0.0, to_go
        plan.planned_at, plan.spent_when_planned = sim.time, sim["delta_v_spent_m_s"]
        guidance.replan(sim.time, self._state, 60, self._location.model)

    def limit_loads(
        self, q: float = NO_LIMIT, q_alpha: float = NO_LIMIT, acceleration: float = NO_LIMIT
    ) -> None:
        """Throttle and steer to stay under these, with α in radians. With none, stop doing so."""
        limits = self._commands
        limits.max_q, limits.max_q_alpha, limits.max_acceleration = q, q_alpha, acceleration
