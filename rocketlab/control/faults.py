"""Things that go wrong with a launch vehicle, and when."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from pydantic import Field, field_validator

from rocketlab.control import script
from rocketlab.control.ascent.manoeuvres import launcher_of
from rocketlab.errors import BadInput, choose
from rocketlab.flight.crafts.launcher.craft import Launcher
from rocketlab.flight.crafts.launcher.sensors import Sensors
from rocketlab.flight.result import Flight
from rocketlab.flight.simulation import Simulation
from rocketlab.models.description import Description, Fraction, NonNegative, Positive

# Each kind's settings, and their defaults.
KINDS: dict[str, dict[str, Any]] = {
    "flame-out": {"engines": 1},
    "explosion": {},
    "stuck throttle": {"setting": None},
    "locked gimbal": {"angle_deg": 0.0},
    "leak": {"rate": 0.01},
    "structural failure": {},
    "sensor noise": {"sensor": "altitude", "sigma": None, "duration": None},
    "sensor glitch": {"sensor": "altitude", "offset": None, "duration": 2.0},
    "sensor bias": {"sensor": "altitude", "offset": None, "duration": None},
    "altimeter scale": {"factor": 1.25, "duration": None},
    "stuck altimeter": {"duration": None},
}
OTHER_NAMES = {"propellant leak": "leak", "fuel leak": "leak", "engine failure": "flame-out"}
SETTINGS = tuple(dict.fromkeys(name for settings in KINDS.values() for name in settings))


class _Usual(NamedTuple):
    sigma: float
    offset: float
    unit: str


SENSORS = {"altitude": _Usual(500.0, 20e3, "m"), "speed": _Usual(20.0, 500.0, "m/s")}


class Fault(Description):
    """One of KINDS, or "random". It strikes `at` a time, `when` a script's condition holds, at a
    random time `between` two, or else at once.

    What is random comes from `seed`, by default the flight's; with a `chance` under 1 it may not
    strike at all. A `hidden` fault logs no event: only its effects show.
    """

    kind: str
    at: NonNegative | None = None
    when: str | None = None
    between: tuple[NonNegative, NonNegative] | None = None
    chance: Fraction = 1.0
    seed: Annotated[int, Field(ge=0)] | None = None
    hidden: bool = False

    engines: Annotated[int, Field(ge=1)] | Literal["all"] | None = None
    setting: Fraction | None = None
    angle_deg: Annotated[float, Field(ge=-30, le=30)] | None = None
    rate: Annotated[float, Field(gt=0, le=1)] | None = None  # of the full tank, each second
    sensor: Literal["altitude", "speed"] | None = None
    sigma: Positive | None = None
    offset: float | None = None
    factor: Positive | None = None
    duration: Positive | None = None

    def __init__(self, kind: str | None = None, **values: object) -> None:
        super().__init__(**values if kind is None else values | {"kind": kind})

    @field_validator("kind")
    @classmethod
    def _known(cls, kind: str) -> str:
        return choose("fault", kind, {name: name for name in (*KINDS, "random")} | OTHER_NAMES)

    def model_post_init(self, context: object) -> None:
        if sum(trigger is not None for trigger in (self.at, self.when, self.between)) > 1:
            raise BadInput("give only one of at, when and between.")
        if self.between and self.between[0] > self.between[1]:
            raise BadInput(f"between must run from early to late, not {self.between}.")
        if self.when is not None:
            script.Condition(self.when)
        takes = KINDS.get(self.kind, {})
        for name in SETTINGS:
            if getattr(self, name) is not None and name not in takes:
                allowed = ", ".join(takes) or "no settings"
                raise BadInput(f"{self.kind!r} has no {name}. It takes {allowed}.")

    @property
    def settings(self) -> dict[str, Any]:
        """This kind's settings, with the defaults filled in."""
        sized = SENSORS[self.sensor or "altitude"]._asdict()
        return {
            name: sized.get(name, default) if (given := getattr(self, name)) is None else given
            for name, default in KINDS.get(self.kind, {}).items()
        }

    @property
    def label(self) -> str:
        """What may be shown of it in a log."""
        return "hidden fault" if self.hidden else self.in_words()

    def in_words(self) -> str:
        """What it is, hidden or not."""
        unit = SENSORS[self.sensor or "altitude"].unit
        wording: dict[str, Callable[[Any], str]] = {
            "engines": lambda count: f"{count} engine{'s' * (count != 1)}",
            "setting": lambda setting: f"at {100 * setting:g}%",
            "angle_deg": lambda angle: f"at {angle:g}°",
            "rate": lambda rate: f"{100 * rate:g}% of the tank a second",
            "sensor": str,
            "sigma": lambda sigma: f"σ = {sigma:,g} {unit}",
            "offset": lambda offset: f"off by {offset:,g} {unit}",
            "factor": lambda factor: f"reads {factor:g} times the truth",
            "duration": lambda duration: f"for {duration:g} s",
        }
        words = [wording[name](value) for name, value in self.settings.items() if value is not None]
        return ", ".join([self.kind, *words])

    def drawn(self, seed: int = 0, stream: int = 0) -> "Fault | None":
        """The same with nothing left to chance; or None, if it does not strike."""
        random = np.random.default_rng([seed if self.seed is None else self.seed, stream])
        luck, which, moment = random.random(3).tolist()
        if luck >= self.chance:
            return None
        kind = list(KINDS)[int(which * len(KINDS))] if self.kind == "random" else self.kind
        at = self.at
        if self.between:
            at = self.between[0] + moment * (self.between[1] - self.between[0])
        return self.but(kind=kind, at=at, between=None, chance=1.0, seed=None)

    def start(self, sim: Simulation) -> None:
        self.inject(sim)

    def inject(self, sim: Simulation) -> None:
        """Add it to a flight under way."""
        craft = launcher_of(sim, self)
        if sim.is_over:
            return
        fault = self.drawn(sim.seed, _streams(sim.hooks).get(id(self), round(sim.time / sim.dt)))
        if fault is None:
            return
        if fault.when is not None:
            script.Condition(fault.when).watch(sim, lambda: _strike(fault, craft))
        elif fault.at is not None and fault.at > sim.time:
            sim.when("time_s", at_least=fault.at, then=lambda: _strike(fault, craft))
        else:
            _strike(fault, craft)


def _strike(fault: Fault, craft: Launcher) -> None:
    kind, settings = fault.kind, fault.settings
    if not fault.hidden:
        craft.sim.log("fault", fault.in_words())
    match kind:
        case "explosion" | "structural failure":
            craft.destroy("signal lost" if fault.hidden else kind, "broke up")
        case _ if "sensor" in kind or "altimeter" in kind:
            _spoil_sensor(craft.sensors, kind, settings, +1)
            if seconds := settings["duration"]:
                craft.sim.after(seconds, lambda: _spoil_sensor(craft.sensors, kind, settings, -1))
        case _ if craft.capsule:
            pass  # it has no engines to spoil
        case "flame-out":
            craft.stages.engines.fail(None if fault.engines == "all" else settings["engines"])
        case "stuck throttle":
            craft.stages.engines.jam_throttle(settings["setting"])
        case "locked gimbal":
            craft.stages.engines.lock_gimbal(settings["angle_deg"])
        case "leak":
            craft.stages.engines.spring_leak(settings["rate"])


def _spoil_sensor(sensors: Sensors, kind: str, settings: dict[str, Any], sign: int) -> None:
    """A sign of −1 mends it. Faults that overlap add up, and each takes back only its own share."""
    match kind:
        case "sensor noise":
            sensors.add_variance(settings["sensor"], sign * settings["sigma"] ** 2)
        case "sensor glitch" | "sensor bias":
            sensors.add_bias(settings["sensor"], sign * settings["offset"])
        case "altimeter scale":
            sensors.scale_altimeter(settings["factor"] ** sign)
        case "stuck altimeter":
            sensors.stick_altimeter(sign > 0)


def _streams(hooks: tuple[object, ...]) -> dict[int, int]:
    """Each fault of a flight draws from a stream of its own. They are given by the faults' ids."""
    given = [id(hook) for hook in hooks if isinstance(hook, Fault)]
    return {fault: given.index(fault) for fault in given}


def reveal(flight: Flight) -> list[Fault]:
    """The faults that were among a flight's hooks, hidden or not, as its seed drew them."""
    streams = _streams(flight.hooks)
    given = (hook for hook in flight.hooks if isinstance(hook, Fault))
    return [drawn for fault in given if (drawn := fault.drawn(flight.seed, streams[id(fault)]))]
