"""Where a launch vehicle's nose is asked to point, and the loads that its steering respects."""

import math

import numpy as np
from numpy.typing import ArrayLike

from rocketlab.errors import BadInput, choose
from rocketlab.flight.crafts.launcher.location import Location
from rocketlab.flight.crafts.launcher.stack import NO_LIMIT
from rocketlab.kernels import ascent_model, guidance
from rocketlab.kernels.ascent_model import NOSE
from rocketlab.kernels.ascent_steering import guidance_now
from rocketlab.kernels.jit import Array
from rocketlab.kernels.vectors import Triple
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
_NAMES |= {ascent_model.PROGRAMME: "gravity turn", ascent_model.INTO_THE_WIND: "prograde"}


class Steering:
    def __init__(self, location: Location) -> None:
        self._location, self._state = location, location.state
        self._commands, self.plan = location.model.commands, location.model.plan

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
        return float(self.plan.max_acceleration)

    def pitch(self, pitch_deg: float, heading_deg: float | None = None) -> None:
        """Aim the nose at an angle above the horizon, on a heading clockwise from north."""
        self._commands.pitch = math.radians(number("pitch_deg", pitch_deg, -180, 180))
        if heading_deg is not None:
            self._commands.heading = math.radians(number("heading_deg", heading_deg))
            self.keep_to_great_circle((0.0, 0.0, 0.0))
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
        self.plan.target_inclination = math.radians(inclination_deg)

    def keep_to_great_circle(self, pole: Triple) -> None:
        """In place of the heading, until another is given."""
        self._commands.pole_x, self._commands.pole_y, self._commands.pole_z = pole

    def follow_programme(self, rows: Array) -> None:
        """Each row has the Δv spent, and the pitch to have then, in degrees."""
        table = self._location.model.curves[ascent_model.PITCH_CURVE]
        table[:, 0], table[:, 1] = rows[:, 0], np.radians(rows[:, 1])
        self._commands.mode = ascent_model.PROGRAMME

    @property
    def is_facing_the_wind(self) -> bool:
        return self._commands.mode == ascent_model.INTO_THE_WIND

    def face_the_wind(self) -> None:
        self._commands.mode = ascent_model.INTO_THE_WIND

    def guidance(self) -> tuple[guidance.Start, guidance.Guidance]:
        """Where guidance believes that the vehicle is, and all else that it knows."""
        model = self._location.model
        planet = model.planet
        known = guidance.Guidance(
            self.plan, model.legs, planet.mu, planet.radius, planet.air, model.scratch
        )
        return guidance_now(self._location.sim.time, self._state, model), known

    def guide(self, time: float | None = None) -> None:
        """Follow the `plan`, whose steering holds from now, or from a later time."""
        sim, plan = self._location.sim, self.plan
        plan.planned_at, plan.spent_when_planned = time or sim.time, sim["delta_v_spent_m_s"]
        plan.burn_time = math.inf  # until the next correction
        self._commands.mode = ascent_model.GUIDED

    def guide_to(self, radius: float, speed: float, to_go: float) -> None:
        """Arrive level at a radius and a speed, from a first guess at the Δv."""
        plan = self.plan
        plan.target_radius, plan.target_climb, plan.target_speed = radius, 0.0, speed
        plan.tangent, plan.tangent_rate, plan.to_go, plan.coast = 0.0, 0.0, to_go, 0.0
        self.guide()
        guidance.survey(60, *self.guidance())

    def limit_throttle(self, setting: float) -> None:
        self.plan.throttle_limit = setting

    def limit_loads(
        self, q: float = NO_LIMIT, q_alpha: float = NO_LIMIT, acceleration: float = NO_LIMIT
    ) -> None:
        """Throttle and steer to stay under these, with α in radians. With none, stop doing so."""
        limits = self._commands
        limits.max_q, limits.max_q_alpha, self.plan.max_acceleration = q, q_alpha, acceleration
