"""A whole voyage, as one step after another."""

from collections.abc import Iterable
from typing import Any

from rocketlab.control.ascent.autopilot import Autopilot
from rocketlab.control.ascent.manoeuvres import launcher_of
from rocketlab.control.plan.burning import fly_burn
from rocketlab.control.plan.steps import Circularise, Step
from rocketlab.control.plan.transfers import Transfer
from rocketlab.control.plan.waiting import Doing, Resume, Stranded, a_moment
from rocketlab.errors import BadInput
from rocketlab.flight.crafts.launcher.craft import Launcher
from rocketlab.flight.simulation import Simulation
from rocketlab.flight.watches import Watch
from rocketlab.models.description import Description
from rocketlab.models.manoeuvre import Manoeuvre

Stages = Autopilot | Manoeuvre | Step


def _listed(given: Iterable[Any]) -> list[Stages]:
    steps: list[Stages] = []
    for item in given:
        if isinstance(item, Stages):
            steps.append(item)
        elif isinstance(item, Transfer):  # its second burn is planned afresh, after the first
            steps += [item.first, Circularise(at=item.second.time)]
        elif isinstance(item, Iterable) and not isinstance(item, str | Description):
            steps += _listed(item)
        else:
            raise BadInput(
                f"{item!r:.60} is not a step of a FlightPlan, such as Autopilot(), "
                f"Manoeuvre(…) or plan.Land()."
            )
    return steps


class FlightPlan(Description):
    """An Autopilot, manoeuvres, and steps such as `plan.TransferTo("Mun")`, flown in order.

    A step plans its burns when its turn comes, from wherever the vehicle really is. If one
    cannot be flown, the event "plan abandoned" says why, and the vehicle coasts on.
    """

    steps: tuple[Any, ...]

    def __init__(self, /, *given: Any, steps: Iterable[Any] = ()) -> None:
        super().__init__(steps=tuple(_listed([*given, *steps])))

    def start(self, sim: Simulation) -> "_Crew":
        craft = launcher_of(sim, self)
        for step in self.steps:
            if isinstance(step, Step):
                step.check(craft.world)
        return _Crew(self, craft)


def _ascend(craft: Launcher, autopilot: Autopilot) -> Doing:
    pilot = autopilot.start(craft.sim)

    def done(craft: Launcher, resume: Resume) -> None:
        pilot.on_done = resume

    yield [done]
    yield [a_moment]
    craft.lift_limits()
    if craft.sim["periapsis_m"] <= craft.model.planet.space:
        raise Stranded("the ascent fell short of orbit")


class _Crew:
    def __init__(self, plan: FlightPlan, craft: Launcher) -> None:
        self.craft, self.busy = craft, True
        self._doing = self._fly(plan.steps)
        self._waiting: list[Watch | None] = []
        self._turn = 0
        self._go_on(0)

    def _fly(self, steps: tuple[Stages, ...]) -> Doing:
        for step in steps:
            if isinstance(step, Autopilot):
                yield from _ascend(self.craft, step)
            elif isinstance(step, Manoeuvre):
                yield from fly_burn(self.craft, step)
            else:
                try:
                    yield from step.fly(self.craft)
                except BadInput as impossible:  # the planner's word on where the flight has got to
                    raise Stranded(str(impossible)) from None

    def _go_on(self, turn: int) -> None:
        if turn != self._turn:  # two waits ended together
            return
        self._turn += 1
        for watch in filter(None, self._waiting):
            watch.cancel()
        try:
            waits = next(self._doing)
        except StopIteration:
            self.busy = False
        except Stranded as reason:
            self.busy = False
            self.craft.throttle(0.0)
            self.craft.sim.log("plan abandoned", str(reason))
        else:
            self._waiting = [wait(self.craft, lambda: self._go_on(turn + 1)) for wait in waits]
