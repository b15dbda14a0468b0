"""Hobby rocket motors."""

import math
import re
from functools import cached_property
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from rocketlab.kernels.constants import G0
from rocketlab.kernels.jit import Array
from rocketlab.kernels.motor import IMPULSE, THRUST, TIME, burn
from rocketlab.models.description import Description, Fraction, NonNegative, number
from rocketlab.models.tables import frozen

Efficiency = Annotated[float, Field(gt=0, le=2)]
POSSIBLE_ISP = (20.0, 300.0)  # s: black powder gives about 70, and the best hobby motors 250
PLUGGED_DELAY = 90  # s: motor files write 100 or 1000 for no ejection charge


def impulse_class(impulse: float) -> str:
    """A is over 1.25 N·s and up to 2.5, and each letter doubles it."""
    doublings = math.ceil(round(math.log2(impulse / 2.5), 9))
    if doublings < 0:
        return {-1: "½A", -2: "¼A"}.get(doublings, "⅛A")
    return chr(ord("A") + doublings) if doublings < 26 else "beyond Z"


class Motor(Description):
    """`samples` are (time, thrust); a curve that starts late rises from (0, 0).

    The efficiencies multiply the thrust. Masses may be unknown, but are needed to fly. `delay`
    is from burnout to the ejection charge, where the name or the user gives one.

    propellant_left: (time, share) rows, if the propellant does not leave in step with the impulse.
    notes, mass_note: what a flight on it should tell the user. New masses clear `mass_note`.
    """

    designation: str = "Motor"
    manufacturer: str = ""
    samples: Annotated[tuple[tuple[NonNegative, NonNegative], ...], Field(min_length=1)]
    propellant_mass: NonNegative | None = None
    total_mass: NonNegative | None = None
    diameter: NonNegative = 0.0
    length: NonNegative = 0.0
    cg: NonNegative | None = None  # from its top; the middle if not given
    delays: str = ""  # those on sale
    delay: NonNegative | None = None
    nozzle_efficiency: Efficiency = 1.0
    combustion_efficiency: Efficiency = 1.0
    friction_efficiency: Efficiency = 1.0
    propellant_left: tuple[tuple[NonNegative, Fraction], ...] = ()
    notes: tuple[str, ...] = ()
    mass_note: str = ""

    def model_post_init(self, context: object) -> None:
        if not self.total_impulse > 0:
            raise ValueError("its thrust curve has no impulse.")
        if self.total_mass is not None and (self.propellant_mass or 0) > self.total_mass:
            raise ValueError(
                f"propellant_mass ({self.propellant_mass:g} kg) must not be more than "
                f"total_mass ({self.total_mass:g} kg)."
            )
        if self.propellant_left and not (self.flow[:, THRUST].min() >= 0 < self.flow[-1, IMPULSE]):
            raise ValueError("propellant_left must fall during the burn, and never rise.")

    def but(self, **changes: object) -> Self:
        return super().but(**({"mass_note": ""} if "total_mass" in changes else {}) | changes)

    def __repr__(self) -> str:
        return f"<Motor: {self.name}, {self.total_impulse:,.4g} N·s>"

    @property
    def name(self) -> str:
        return f"{self.manufacturer} {self.designation}".strip()

    @property
    def delays_on_sale(self) -> list[float]:
        """Those that `delays` gives in seconds."""
        listed = map(float, re.findall(r"\d+(?:\.\d+)?", self.delays))
        return sorted(delay for delay in listed if delay < PLUGGED_DELAY)

    @property
    def is_plugged(self) -> bool:
        """Whether it has no ejection charge: it was named so, or is sold no other way."""
        is_listed = re.fullmatch(r"(?i)\W*(p|plugged|none|1000?(\.0*)?)\W*", self.delays)
        return self.delay is None and bool(is_listed)

    def delay_or(self, otherwise: float | None) -> float | None:
        """Its ejection delay, None if it is plugged, and `otherwise` if it does not say."""
        return otherwise if self.delay is None and not self.is_plugged else self.delay

    @cached_property
    def has_possible_masses(self) -> bool:
        if not (self.total_mass and self.isp):
            return False
        worn = self.nozzle_efficiency * self.combustion_efficiency * self.friction_efficiency
        return POSSIBLE_ISP[0] <= self.isp / worn <= POSSIBLE_ISP[1]

    @property
    def remarks(self) -> list[str]:
        """All that a flight on it should tell the user."""
        remarks = [*self.notes, self.mass_note]
        has_masses = self.propellant_mass is not None and self.total_mass is not None
        if has_masses and not self.has_possible_masses:
            why = f"a specific impulse of {self.isp:,.4g} s" if self.isp else "no propellant"
            remarks.append(
                f"The masses of {self.name} cannot be right: they give it {why}. "
                "Check them, and that they are in the right unit."
            )
        return list(filter(None, remarks))

    @cached_property
    def flow(self) -> Array:
        """Rows as in `curve`, for the rate at which propellant leaves. Usually it is `curve`."""
        if not self.propellant_left:
            return self.curve
        stated, shares = np.array(sorted(self.propellant_left, key=lambda row: row[0])).T
        time = np.unique(np.clip([0.0, *stated, self.burnout_time], 0, self.burnout_time))
        left = np.interp(time, stated, shares)
        gone, rate = left[0] - left, -np.diff(left) / np.diff(time)
        steps = np.repeat(time, 2)[1:-1], np.repeat(rate, 2), np.repeat(gone, 2)[1:-1]
        return frozen(np.column_stack(steps))

    @cached_property
    def curve(self) -> Array:
        """Rows of time, thrust and impulse so far, ending where the thrust does."""
        points = np.array(self.samples)
        points = points[np.argsort(points[:, TIME], kind="stable")]
        if points[0, TIME] > 0:
            points = np.vstack([(0.0, 0.0), points])
        time, thrust = points[: np.flatnonzero(points[:, THRUST]).max(initial=0) + 2].T
        for share in (self.nozzle_efficiency, self.combustion_efficiency, self.friction_efficiency):
            thrust = thrust * share
        impulse = np.append(0.0, np.cumsum(np.diff(time) * (thrust[1:] + thrust[:-1]) / 2))
        return frozen(np.column_stack([time, thrust, impulse]))

    @property
    def total_impulse(self) -> float:
        return float(self.curve[-1, IMPULSE])

    @cached_property
    def burnout_time(self) -> float:
        return float(self.curve[-1, TIME])

    @cached_property
    def peak_thrust(self) -> float:
        return float(self.curve[:, THRUST].max())

    @property
    def burn_time(self) -> float:
        """From the first crossing of 5% of peak thrust to the last, as certifiers measure it."""
        level = 0.05 * self.peak_thrust

        def crossing(rows: Array) -> float:
            first = int(np.argmax(rows[:, THRUST] >= level))
            pair = rows[max(first - 1, 0) : first + 1]
            return float(np.interp(level, pair[:, THRUST], pair[:, TIME]))

        return crossing(self.curve[::-1]) - crossing(self.curve)

    @property
    def mean_thrust(self) -> float:
        return self.total_impulse / (self.burn_time or self.burnout_time)

    @property
    def isp(self) -> float | None:
        return self.total_impulse / (self.propellant_mass * G0) if self.propellant_mass else None

    @property
    def impulse_class(self) -> str:
        return impulse_class(self.total_impulse)

    def thrust(self, time: float) -> float:
        """So many seconds after ignition."""
        time = number("time", time)
        return burn(self.curve, time, 0.0)[0] if 0 <= time <= self.burnout_time else 0.0

    def mass(self, time: float, linear: bool = False) -> float:
        """The casing stays. With `linear` (classic), propellant leaves evenly in time."""
        left = burn(self.flow, number("time", time), float(linear))[1]
        propellant = self.propellant_mass or 0.0
        return (self.total_mass or propellant) - propellant + left * propellant

    def state(self, time: float, ignition_delay: float = 0.0) -> str:
        """Idle before the signal at time 0, ignited until there is thrust, burning, then coast."""
        if time < 0:
            return "idle"
        quiet = self.curve[max(int(np.argmax(self.curve[:, THRUST] > 0)) - 1, 0), TIME]
        if time < ignition_delay + quiet:
            return "ignited"
        return "burning" if time < ignition_delay + self.burnout_time else "coast"

    def cut_at(self, time: float) -> Self:
        """The same, with its curve ended at a time."""
        if number("burn time", time, 1e-6) >= self.burnout_time:
            return self
        times, thrusts = np.array(sorted(self.samples, key=lambda sample: sample[0])).T
        end = (time, float(np.interp(time, times, thrusts)))
        return self.but(samples=(*(sample for sample in self.samples if sample[0] < time), end))

    @property
    def metrics(self) -> dict[str, str | float | None]:
        return {
            "designation": self.designation,
            "manufacturer": self.manufacturer,
            "impulse_class": self.impulse_class,
            "total_impulse_ns": self.total_impulse,
            "mean_thrust_n": self.mean_thrust,
            "peak_thrust_n": self.peak_thrust,
            "burn_time_s": self.burn_time,
            "isp_s": self.isp,
            "propellant_mass_kg": self.propellant_mass,
            "total_mass_kg": self.total_mass,
            "diameter_m": self.diameter or None,
            "length_m": self.length or None,
            "delays": self.delays,
            **({"remarks": " ".join(self.remarks)} if self.remarks else {}),
        }
