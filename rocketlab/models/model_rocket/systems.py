"""What makes things happen on a model rocket: motors, separations, recovery and the rail."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, ValidationInfo, field_validator, model_validator

from rocketlab.errors import choose, plain_name
from rocketlab.models.description import Description, NonNegative, Positive
from rocketlab.models.model_rocket.airframe import Count, Place, Size, Weight, tube_weight
from rocketlab.models.model_rocket.motor import Motor

StageNumber = Annotated[int, Field(ge=0)]
MotorEvent = Literal["ignition", "burnout", "ejection", "upper ignition"]
PathEvent = Literal["climbing", "apogee", "descending"]
SNUG = 0.0011  # m: sizes are nominal, and a 76 mm motor goes in a "75 mm" tube


class Triggered(Description):
    """Takes its trigger as people type it, and suggests one for a slip."""

    @field_validator("trigger", mode="before", check_fields=False)
    @classmethod
    def _any_case(cls, value: object, info: ValidationInfo) -> object:
        known = get_args(cls.model_fields["trigger"].annotation)
        return choose("trigger", str(value), {name: name for name in known})


class Mount(Triggered):
    """A motor, or a cluster of `count` alike, with its nozzle at `aft`.

    It lights `lag` seconds after its trigger: launch, or the burnout or ejection charge of the
    stage below. "automatic" is launch for a stage on the pad, and else ejection. The
    `ejection_delay` is the motor's own unless it is given, and with none the motor is plugged.
    `bore` and `length` are those of its tube, where known.
    """

    motor: Motor
    aft: Place
    stage: StageNumber = 0
    count: Count = 1
    offset: Size = 0.0
    trigger: Literal["automatic", "launch", "burnout", "ejection", "never"] = "automatic"
    lag: NonNegative = 0.0
    ejection_delay: NonNegative | None = None
    name: str = "Motor mount"
    bore: Size | None = None
    length: Size | None = None

    @model_validator(mode="before")
    @classmethod
    def _with_the_motors_delay(cls, values: dict[str, Any]) -> dict[str, Any]:
        return {"ejection_delay": getattr(values.get("motor"), "delay", None)} | values

    def but(self, **changes: object) -> Self:
        """Another motor brings its own delay, if it has one."""
        old, new = self.motor, changes.get("motor")
        if isinstance(new, Motor) and any(
            getattr(old, key) != getattr(new, key) for key in ("name", "delay", "delays")
        ):
            changes = {"ejection_delay": new.delay_or(self.ejection_delay)} | changes
        return super().but(**changes)

    def fits(self, motor: Motor) -> bool:
        """Whether it goes into the tube. It may be longer: `Rocket.fits` knows how much."""
        return self.bore is None or motor.diameter <= self.bore + SNUG

    def model_post_init(self, context: object) -> None:
        if not self.fits(self.motor):
            raise ValueError(
                f"{self.motor.name} is {self.motor.diameter * 1e3:.3g} mm across, and does not fit "
                f"{self.name}, which takes {(self.bore or 0) * 1e3:.3g} mm."
            )
        if self.motor.propellant_mass is None or self.motor.total_mass is None:
            raise ValueError(
                f"the masses of {self.motor.name} are not known. Give a motor file that has them, "
                "or use motor.but(propellant_mass=…, total_mass=…)."
            )

    def weight(self, mass: float) -> Weight:
        """Of all its motors, when each has this mass."""
        return Weight(self.count * mass, *self._centre_and_spread)

    @cached_property
    def _centre_and_spread(self) -> tuple[float, float, float]:
        motor, top = self.motor, self.aft - self.motor.length
        own = tube_weight(1.0, top, motor.length, motor.diameter / 2).in_a_ring(self.offset)
        return own.centre if motor.cg is None else top + motor.cg, own.across, own.about


def canopy_drag_area(diameter: float, cd: float) -> float:
    return cd * math.pi * diameter**2 / 4


def streamer_cd(length: float, density: float) -> float:
    """Niskanen's wind-tunnel fit, on the streamer's own area. `density` is in kg/m²."""
    return min(0.034 * (density + 0.025) / 0.105 * (length + 1) / max(length, 1e-9), 0.4)


class Recovery(Triggered):
    """A parachute or a streamer, by its Cd·A. One set above apogee opens at apogee.

    With an `altitude` and no `trigger`, it opens at that altitude.
    """

    name: str = "Parachute"
    drag_area: NonNegative
    cd: Positive = 0.8  # which only says how wide a canopy of that Cd·A is
    stage: StageNumber = 0
    trigger: Literal["ejection", "apogee", "altitude", "launch", "separation", "never"] = "ejection"
    altitude: NonNegative | None = None
    lag: NonNegative = 0.0

    @model_validator(mode="before")
    @classmethod
    def _altitude_is_a_trigger(cls, values: dict[str, Any]) -> dict[str, Any]:
        return values if values.get("altitude") is None else {"trigger": "altitude"} | values

    def model_post_init(self, context: object) -> None:
        if self.trigger == "altitude" and self.altitude is None:
            raise ValueError("one that opens at an altitude needs that altitude.")

    def but(self, **changes: object) -> Self:
        """A new altitude alone becomes the trigger, and any other trigger drops the old altitude."""
        if changes.get("altitude") is not None:
            changes = {"trigger": "altitude"} | changes
        elif plain_name(changes.get("trigger", "altitude")) != "altitude":
            changes = {"altitude": None} | changes
        return super().but(**changes)

    @property
    def diameter(self) -> float:
        """Of a round canopy, laid flat."""
        return 2 * math.sqrt(self.drag_area / self.cd / math.pi)

    @property
    def remarks(self) -> list[str]:
        is_unused = self.altitude is not None and self.trigger != "altitude"
        return [_unused_altitude(self, '"altitude"')] if is_unused else []


class Separation(Triggered):
    """When a stage comes away. `beside` is the stage that a parallel booster is strapped to."""

    name: str = "Stage"
    beside: StageNumber | None = None
    trigger: Literal["launch", MotorEvent, PathEvent, "never"] = "ejection"
    altitude: NonNegative = 0.0  # for climbing and descending
    lag: NonNegative = 0.0

    @property
    def _is_at_a_height(self) -> bool:
        return self.trigger in ("climbing", "descending")

    def model_post_init(self, context: object) -> None:
        if self._is_at_a_height and "altitude" not in self.model_fields_set:
            raise ValueError(f"one that separates while {self.trigger} needs its altitude.")

    @property
    def remarks(self) -> list[str]:
        is_unused = self.altitude and not self._is_at_a_height
        return [_unused_altitude(self, '"climbing" or "descending"')] if is_unused else []


def _unused_altitude(part: Recovery | Separation, needed: str) -> str:
    return (
        f"The altitude of {part.name}, {part.altitude:,g} m, is not used: its trigger is "
        f'"{part.trigger}", and not {needed}.'
    )


def remarks_on(
    mounts: Sequence[Mount], recovery: Sequence[Recovery], stages: Sequence[Separation]
) -> list[str]:
    """What these state that a flight does not use, or should not be trusted for."""
    parts: list[Motor | Recovery | Separation] = [*(m.motor for m in mounts), *recovery, *stages]
    remarks = [remark for part in parts for remark in part.remarks]
    off_axis = [mount for mount in mounts if mount.offset > SNUG]
    if len(off_axis) == 1 and off_axis[0].count == 1:
        remarks.append(
            f"{off_axis[0].motor.name} is {off_axis[0].offset * 1e3:.3g} mm off the axis, with no "
            "motor to balance it. The turning effect of its thrust is not modelled."
        )
    return remarks


class Rail(Description):
    length: NonNegative = 1.0
    pitch_deg: Annotated[Positive, Field(le=90)] = 90.0
    heading_deg: float = 90.0
