"""Flights that begin in space."""

from typing import Annotated, Self

from pydantic import Field

from rocketlab.models.description import Description, Positive, number
from rocketlab.models.launcher.vehicle import Assembly, Vehicle
from rocketlab.models.orbit import Orbit
from rocketlab.models.parts import HEAT_SHIELDS, PARACHUTES, HeatShield, Parachute
from rocketlab.models.world import EARTH, Body

ENTRY_ALTITUDE = 120e3


class InOrbit(Description):
    """A vehicle with full tanks and its engine off, on an orbit of the planet or of a moon."""

    vehicle: Vehicle
    orbit: Orbit = Field(default_factory=lambda: Orbit.circular(200e3))

    @property
    def name(self) -> str:
        return self.vehicle.name


class Capsule(Assembly):
    """A capsule on its way home, shield first and with no lift.

    `payload` is its mass without the shield and the parachute.
    """

    name: str = "Capsule"
    orbit: Orbit
    payload: Positive = 4500.0
    heat_shield: HeatShield = HEAT_SHIELDS["Capsule heat shield"]
    parachute: Parachute | None = PARACHUTES["Capsule parachutes"]
    max_skin_temperature: Annotated[float, Field(gt=300)] = 1600.0
    g_limit: Annotated[float, Field(gt=1)] = 20.0

    @classmethod
    def entering(
        cls,
        speed: float,
        angle_deg: float,
        altitude: float = ENTRY_ALTITUDE,
        body: Body = EARTH,
        **rest: object,
    ) -> Self:
        """Eastward over the equator, `angle_deg` below the horizon. Speed is against the stars."""
        dive = -number("angle_deg", angle_deg, 0, 90)
        return cls(orbit=Orbit.from_launch(altitude, speed, dive, body=body), **rest)
