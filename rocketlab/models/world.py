"""Where a flight takes place."""

import math
from typing import Annotated, Any, Self

from pydantic import Field, field_validator

from rocketlab.kernels.constants import G0
from rocketlab.models.atmosphere import Atmosphere
from rocketlab.models.description import Description, Positive, number
from rocketlab.models.wind import Wind

TOP_OF_AIR = 140_000.0  # m: an orbit that stays above this lasts


class Body(Description):
    """A planet or a moon: μ in m³/s², and its rotation in rad/s."""

    name: str = "planet"
    mu: Positive
    radius: Positive
    rotation: float = 0.0

    @classmethod
    def from_surface(cls, gravity: float, radius: float, **rest: Any) -> Self:
        mu = number("gravity", gravity, 1e-9) * number("radius", radius, 1e-3) ** 2
        return cls(mu=mu, radius=radius, **rest)


EARTH = Body(name="Earth", mu=3.986004418e14, radius=6_371_000, rotation=7.2921159e-5)
MOON = Body(name="Moon", mu=4.9028e12, radius=1_737_400)
MARS = Body(name="Mars", mu=4.282837e13, radius=3_389_500, rotation=7.0882e-5)


class Site(Description):
    latitude_deg: Annotated[float, Field(ge=-90, le=90)] = 28.5
    longitude_deg: Annotated[float, Field(ge=-180, le=360)] = -80.5
    elevation: Annotated[float, Field(ge=-5000, le=80_000)] = 0.0


class World(Description):
    """A body, a launch site on it, and its air.

    With no `atmosphere`, each craft gets its usual one: vacuum for rocks and simple rockets,
    the standard atmosphere for the rest. `gravity` replaces the body's surface gravity.
    """

    body: Body = EARTH
    site: Site = Site()
    atmosphere: Atmosphere | None = None
    wind: Wind = Wind.calm()
    gravity: Positive | None = None

    @field_validator("atmosphere", mode="before")
    @classmethod
    def _atmosphere_by_name(cls, value: Any) -> Any:
        return Atmosphere.named(value) if isinstance(value, str) else value

    @field_validator("wind", mode="before")
    @classmethod
    def _wind_by_name(cls, value: Any) -> Any:
        return Wind.named(value) if isinstance(value, str) else value

    @property
    def planet(self) -> Body:
        """The body, as heavy as `gravity` needs it to be."""
        if self.gravity is None:
            return self.body
        return self.body.but(mu=self.gravity * self.body.radius**2)

    @property
    def flat_gravity(self) -> float:
        """Gravity for flights over flat ground, where Earth's is standard gravity."""
        planet = self.planet
        return self.gravity or (G0 if planet.mu == EARTH.mu else planet.mu / planet.radius**2)

    @property
    def site_gravity(self) -> float:
        """At sea level under the site. Earth's grows towards the poles (Somigliana, WGS 84)."""
        if self.gravity or self.body != EARTH:
            return self.flat_gravity
        sine = math.sin(math.radians(self.site.latitude_deg)) ** 2
        return 9.7803253359 * (1 + 0.00193185265241 * sine) / math.sqrt(1 - 0.00669437999013 * sine)

    @property
    def air(self) -> Atmosphere:
        """The atmosphere, for a craft that usually flies in one."""
        if self.atmosphere is not None:
            return self.atmosphere
        return Atmosphere.standard() if self.body.name == EARTH.name else Atmosphere.vacuum()

    @property
    def space(self) -> float:
        """The altitude that an orbit must stay above."""
        return 0.0 if self.air.is_vacuum else TOP_OF_AIR
