"""Wind by altitude. A direction is where the wind comes from, clockwise from north."""

import cmath
import math
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from rocketlab.kernels.air import TO_EAST, wind_at
from rocketlab.models.description import number
from rocketlab.models.tables import Tabulated, checked_columns


class Breeze(NamedTuple):
    speed: float
    from_deg: float
    east: float
    north: float


class Wind(Tabulated):
    """Interpolated as vectors, so that halfway from 350° to 10° is north, not south."""

    NAMES = ("calm", "cape")
    EXAMPLES = (
        "Wind.steady(15, from_deg=270), Wind.cape() or Wind.profile(altitude, speed, from_deg)"
    )

    def at(self, altitude: float) -> Breeze:
        east, north = wind_at(self.table, number("altitude", altitude))
        from_deg = round(math.degrees(math.atan2(-east, -north)), 10) % 360
        return Breeze(math.hypot(east, north), from_deg, east, north)

    @cached_property
    def is_calm(self) -> bool:
        return not self.table[:, TO_EAST:].any()

    def varied(
        self,
        speed: float | None = None,
        from_deg: float | None = None,
        altitude: float = 0.0,
        most: float = 0.0,
    ) -> Self:
        """The same profile, scaled and turned so that at one altitude it is as given.

        With `most`, it is scaled by no more than that factor, and a steady wind makes up the rest.
        """
        now = self.at(altitude)
        speed = now.speed if speed is None else number("wind speed", speed)
        usual = now.from_deg if now.speed else 270.0
        from_deg = usual if from_deg is None else number("from_deg", from_deg)
        wanted = -speed * 1j * cmath.exp(-1j * math.radians(from_deg))
        table = self.table.copy()
        flow = table[:, TO_EAST:].view(complex)
        present = complex(now.east, now.north)
        if most and now.speed and not 1 / most <= speed / now.speed <= most:
            scale = most if speed > now.speed else 1 / most
            turn = cmath.rect(scale, math.radians(now.from_deg - from_deg))
            flow[:] = (flow - present) * turn + wanted
        elif now.speed:
            flow *= wanted / present
        else:
            flow += wanted
        recipe = f"{self._recipe}.varied({speed!r}, {from_deg!r}, {altitude!r}{f', {most!r}' * bool(most)})"
        return type(self)(recipe, table)

    @classmethod
    def profile(cls, altitude: ArrayLike, speed: ArrayLike, from_deg: ArrayLike) -> Self:
        """Your own table, by altitude above sea level. Its ends hold beyond it."""
        z, v, source = checked_columns(altitude=altitude, speed=speed, from_deg=from_deg)
        number("speed", v.min(), 0)
        bearing = np.radians(source)
        rows = np.column_stack([z, -v * np.sin(bearing), -v * np.cos(bearing)])
        table = np.vstack([rows, rows[-1] + (1, 0, 0)])  # interpolation needs two rows
        return cls(f"profile({z.tolist()}, {v.tolist()}, {source.tolist()})", table)

    @classmethod
    def steady(cls, speed: float, from_deg: float = 270.0) -> Self:
        speed, from_deg = number("speed", speed, 0), number("from_deg", from_deg)
        return cls(f"steady({speed!r}, {from_deg=})", cls.profile([0], [speed], [from_deg]).table)

    @classmethod
    def calm(cls) -> Self:
        return cls("calm()", [(0, 0, 0), (1, 0, 0)])

    @classmethod
    def cape(cls) -> Self:
        """A breezy day at a Florida launch site, strongest at 15 km."""
        altitude = [0, 1e3, 5e3, 15e3, 30e3, 50e3]
        day = cls.profile(altitude, [5, 12, 25, 40, 15, 2], [45, 60, 90, 108, 90, 0])
        return cls("cape()", day.table)
