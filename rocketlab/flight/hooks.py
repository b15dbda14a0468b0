"""Hooks: the pilots, computers and observers that come along on a flight.

A hook is any object with some of the methods start, before_step, after_step and finish, each
taking the Simulation. `start` usually sets watches. It may return another such object to stand
in for it during this flight, so that one frozen hook can serve many flights. While a hook's
`busy` is true, a craft in orbit flies on. With `retune(hook)`, it can be edited in flight.
A plugin is a hook with a `name` and a `version`; an installed one can be given by its name.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from importlib.metadata import entry_points
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from rocketlab.errors import BadInput, FlightError, NeedsRestart, choose
from rocketlab.models.description import Description

if TYPE_CHECKING:
    from rocketlab.flight.simulation import Simulation

STEP_METHODS = ("before_step", "after_step")
METHODS = ("start", *STEP_METHODS, "finish")
STAND_IN = (*METHODS, "busy", "retune")


class Starts(Protocol):
    def start(self, sim: "Simulation", /) -> object: ...


class ActsBeforeEachStep(Protocol):
    def before_step(self, sim: "Simulation", /) -> object: ...


class ActsAfterEachStep(Protocol):
    def after_step(self, sim: "Simulation", /) -> object: ...


class Finishes(Protocol):
    def finish(self, sim: "Simulation", /) -> object: ...


Hook = Starts | ActsBeforeEachStep | ActsAfterEachStep | Finishes | str
Craft = TypeVar("Craft")


def craft_of(sim: "Simulation", hook: object, dynamics: type[Craft], kind: str) -> Craft:
    """The simulation's craft, for a hook that can fly only one kind."""
    if not isinstance(sim.craft, dynamics):
        flown = type(sim.description).__name__
        raise BadInput(f"{type(hook).__name__} flies a {kind}, not a {flown}.")
    return sim.craft


def plugin(name: str, /, **settings: object) -> Hook:
    """Make a plugin that a package has installed in the entry-point group rocketlab.plugins."""
    installed = {entry.name: entry for entry in entry_points(group="rocketlab.plugins")}
    entry = choose("plugin", name, installed)
    try:
        made = entry.load()
        return made(**settings) if callable(made) else made
    except BadInput:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise BadInput(f"The plugin {entry.name} could not be made. {cause}") from error


@lru_cache(maxsize=256)
def _cannot_have(kind: type, name: str) -> bool:
    """A description is slow to find that it lacks an attribute, and can gain none."""
    return issubclass(kind, Description) and name not in (*dir(kind), *kind.model_fields)


def _attribute(hook: object, name: str) -> Any:
    kind: type = type(hook)
    return None if _cannot_have(kind, name) else getattr(hook, name, None)


def _has_any(hook: object, methods: tuple[str, ...]) -> bool:
    return any(callable(_attribute(hook, method)) for method in methods)


class Hooks:
    def __init__(self, hooks: tuple[Hook, ...], sim: "Simulation") -> None:
        hooks = tuple(plugin(hook) if isinstance(hook, str) else hook for hook in hooks)
        for hook in hooks:
            if isinstance(hook, type) or not _has_any(hook, METHODS):
                raise BadInput(
                    f"{hook!r:.60} is not a hook, such as Autopilot(): it needs to be an object "
                    f"with one of the methods {', '.join(METHODS)}."
                )
        self.given, self._sim = hooks, sim
        self._acting: list[object] = list(hooks)
        self.act_at_every_step = False
        self._finished = False
        self._speaking: Hook | None = None

    def _as(self, hook: Hook, act: Callable[..., object], *arguments: object) -> object:
        """An error in a plugin is laid at its door. Our own hooks speak for themselves."""
        before, self._speaking = self._speaking, hook
        try:
            return act(*arguments)
        except Exception as error:
            is_ours = type(hook).__module__.startswith("rocketlab.")
            if is_ours and isinstance(error, BadInput | FlightError):
                raise
            name = f"{getattr(hook, 'name', type(hook).__name__)} {getattr(hook, 'version', '')}"
            failed = f"The plugin {name.strip()} failed at {self._sim.time:.6g} s."
            raise FlightError(f"{failed} {type(error).__name__}: {error}") from error
        finally:
            self._speaking = before

    def answering_for(self, then: Callable[[], object]) -> Callable[[], object]:
        """A watch's action belongs to the hook that set it."""
        return then if self._speaking is None else partial(self._as, self._speaking, then)

    def call(self, method: str) -> None:
        for place, hook in enumerate(self._acting):
            if act := _attribute(hook, method):
                result = self._as(self.given[place], act, self._sim)
                is_offered = method == "start" and result is not None
                if is_offered and any(hasattr(result, name) for name in STAND_IN):
                    self._acting[place] = result
        if method == "start":
            self.act_at_every_step = any(_has_any(hook, STEP_METHODS) for hook in self._acting)

    def retune(self, hooks: tuple[Hook, ...]) -> None:
        """Hand edited hooks to those that stand in for them."""
        for old, new, acting in zip(self.given, hooks, self._acting, strict=True):
            if new != old:
                if not hasattr(acting, "retune"):
                    raise NeedsRestart(type(new).__name__)
                acting.retune(new)
        self.given = hooks

    def finish(self) -> None:
        if not self._finished:
            self._finished = True
            self.call("finish")

    @property
    def busy(self) -> bool:
        return any(_attribute(hook, "busy") for hook in self._acting)
