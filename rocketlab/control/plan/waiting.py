"""How a flight plan waits. A step is a generator, which yields what it is waiting for."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rocketlab.flight.crafts.launcher.craft import Launcher
from rocketlab.flight.watches import Watch

Resume = Callable[[], None]
Wait = Callable[[Launcher, Resume], Watch | None]
Doing = Iterator[Sequence[Wait]]  # it goes on as soon as any one of them is over


class Stranded(Exception):
    """The plan cannot go on. That is how this flight turned out, and not an error."""


def until(channel: str, **limit: Any) -> Wait:
    return lambda craft, resume: craft.sim.when(channel, then=resume, **limit)


def at(time: float) -> Wait:
    return until("time_s", at_least=time)


def spent(craft: Launcher, resume: Resume) -> None:
    """Until the last stage can give no more."""
    craft.on_spent = resume


def a_moment(craft: Launcher, resume: Resume) -> Watch:
    """No time passes, but the channels take in the commands just given."""
    return craft.sim.after(0.0, resume)
