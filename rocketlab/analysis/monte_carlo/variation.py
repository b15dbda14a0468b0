"""One flight's inputs, and the names by which they can be varied."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from rocketlab.control.turbulence import Gusts
from rocketlab.errors import BadInput, suggestion
from rocketlab.flight.hooks import Hook
from rocketlab.flight.result import Flight, Recording, Summary
from rocketlab.flight.simulation import Simulation, Unattended
from rocketlab.models import paths
from rocketlab.models.description import Description, number
from rocketlab.models.lander import Lander
from rocketlab.models.launcher.vehicle import Vehicle
from rocketlab.models.model_rocket.rocket import RigidBody, Rocket
from rocketlab.models.simple import Rock, SimpleRocket, WaterRocket
from rocketlab.models.world import World

# On a still morning, a breath more wind at the pad does not mean ten times as much aloft.
MOST_WIND_SCALING = 1.5
WINDS = {"wind_speed": "speed", "wind_from_deg": "from_deg"}


class _Draft:
    """Changes to a craft, gathered so that it is copied and checked only once."""

    def __init__(self, craft: Any) -> None:
        self.craft = craft
        self.changes: dict[str, object] = {}

    def __getitem__(self, name: str) -> Any:
        root, path = _root_and_path(name)
        whole = self.changes.get(root, getattr(self.craft, root))
        return paths.value_at(whole, path) if path else whole

    def __setitem__(self, name: str, value: object) -> None:
        root, path = _root_and_path(name)
        self.changes[root] = paths.with_value(self[root], path, value) if path else value


Change = Callable[[_Draft, float], None]


def _times(*names: str) -> Change:
    def change(craft: _Draft, factor: float) -> None:
        for name in names:
            craft[name] *= factor

    return change


def _each_stage(path: str) -> Change:
    def change(vehicle: _Draft, factor: float) -> None:
        stages = [f"stages[{n}]" for n in range(len(vehicle["stages"]))]
        stages += ["boosters"] if vehicle["boosters"] else []
        _times(*(f"{stage}.{path}" for stage in stages))(vehicle, factor)

    return change


def _set(name: str) -> Change:
    def change(craft: _Draft, value: float) -> None:
        craft[name] = value

    return change


def _lean_rail(rocket: _Draft, pitch_deg: float) -> None:
    """Past the vertical, a rail leans the other way."""
    rail = rocket["rail"]
    heading = rail.heading_deg + 180 * (pitch_deg > 90)
    rocket["rail"] = rail.but(pitch_deg=min(pitch_deg, 180 - pitch_deg), heading_deg=heading)


# Thrust, mass and drag are factors. Mass is without the propellant.
_FLAT = {"drag": _times("cd"), "pitch_deg": _set("pitch_deg")}
SHORTHANDS: dict[type, dict[str, Change]] = {
    Rock: _FLAT | {"mass": _times("mass")},
    SimpleRocket: _FLAT | {"mass": _times("payload"), "thrust": _times("exhaust_velocity")},
    WaterRocket: _FLAT | {"mass": _times("dry_mass"), "thrust": _times("pressure")},
    RigidBody: {"mass": _times("mass"), "drag": _times("drag_area")},
    Lander: {"thrust": _times("most_thrust")},
    Vehicle: {
        "thrust": _each_stage("engine.thrust"),
        "mass": _each_stage("dry_mass"),
        "drag": _times("drag_factor"),
    },
    Rocket: {
        "thrust": _times("thrust_factor"),
        "mass": _times("mass_factor"),
        "drag": _times("drag_factor"),
        "heading_deg": _set("rail.heading_deg"),
        "pitch_deg": _lean_rail,
    },
}


@lru_cache(maxsize=256)
def _root_and_path(name: str) -> tuple[str, str]:
    root = name.replace("[", ".").partition(".")[0]
    return root, name.removeprefix(root)


@dataclass(frozen=True)
class Inputs:
    craft: object
    hooks: tuple[Hook, ...]
    world: World
    options: dict[str, Any]  # the other keywords of `fly`

    def start(self, seed: int = 0) -> Unattended:
        """With fresh copies of the hooks that can change as they fly."""
        hooks = [h if isinstance(h, Description) else copy.deepcopy(h) for h in self.hooks]
        return Unattended(self.craft, *hooks, world=self.world, seed=seed, **self.options)

    def fly(self, seed: int = 0) -> Flight:
        return self.start(seed).finish()

    def summary_of(self, sim: Simulation, recording: Recording) -> Summary:
        """What a batch keeps of each flight."""
        return sim.summary_of(recording)

    @property
    def turbulence(self) -> float:
        """A design's own, in m/s, unless other gusts were given. It grows with the wind."""
        rocket = self.craft
        if not isinstance(rocket, Rocket) or not rocket.turbulence or self.world.air.is_vacuum:
            return 0.0
        if any(isinstance(hook, Gusts) for hook in self.hooks):
            return 0.0
        own, now = (
            world.wind.at(world.site.elevation).speed for world in (rocket.world, self.world)
        )
        return rocket.turbulence * (now / own if own else 1.0)

    def check(self, name: str) -> None:
        """Refuse a name that leads nowhere, before any flight fails on it."""
        known = [*SHORTHANDS.get(type(self.craft), {}), *WINDS]
        root, path = _root_and_path(name)
        if root in ("craft", "hooks", "world") and path:
            paths.value_at(getattr(self, root), path)
        elif name not in known:
            raise BadInput(
                f"Nothing called {name!r} can vary. {suggestion(name, known)} "
                "Or give a path, such as craft.… or world.…."
            )

    def varied(self, values: dict[str, Any]) -> "Inputs":
        shorthands, draft = SHORTHANDS.get(type(self.craft), {}), _Draft(self.craft)
        for name in (name for name in shorthands if name in values):
            shorthands[name](draft, number(name, values[name]))
        craft = draft.craft.but(**draft.changes) if draft.changes else self.craft
        world = self.world
        if wind := {WINDS[name]: values[name] for name in WINDS if name in values}:
            blowing = world.wind.varied(
                **wind, altitude=world.site.elevation, most=MOST_WIND_SCALING
            )
            world = world.but(wind=blowing)
        inputs = replace(self, craft=craft, world=world)
        for name, value in values.items():
            if name not in shorthands and name not in WINDS:
                root, path = _root_and_path(name)
                changed = paths.with_value(getattr(inputs, root), path, value)
                inputs = replace(inputs, **{root: changed})
        if intensity := inputs.turbulence:
            return replace(inputs, hooks=(*inputs.hooks, Gusts(intensity=intensity)))
        return inputs
