"""Manoeuvres that a pilot hands to the computer, and may take back."""

from collections.abc import Sequence

from rocketlab.control.plan.burning import fly_burn
from rocketlab.control.plan.flight_plan import abandoned_if_refused, until_abandoned
from rocketlab.errors import BadInput
from rocketlab.flight.crafts.launcher.craft import Launcher
from rocketlab.flight.procedure import Procedure, Steps
from rocketlab.models.description import number
from rocketlab.models.manoeuvre import Manoeuvre

MOST_BURNS = 8
LATEST, STRONGEST = 1e9, 1e5  # s and m/s

Burn = tuple[float, float, float, float]  # time, prograde, radial, normal


def as_burn(given: object) -> Burn:
    if isinstance(given, Manoeuvre):
        given = given.time, given.prograde, given.radial, given.normal
    if not isinstance(given, tuple | list) or len(given) != 4:
        raise BadInput(f"A burn is (time, prograde, radial, normal), not {given!r:.60}.")
    prograde, radial, normal = (number("A burn's Δv", v, -STRONGEST, STRONGEST) for v in given[1:])
    return number("A burn's time", given[0], 0, LATEST), prograde, radial, normal


def as_burns(given: object) -> tuple[Burn, ...]:
    """In order of time, as plain numbers that a log can hold."""
    if not isinstance(given, tuple | list) or len(given) > MOST_BURNS:
        raise BadInput(f"Give a list of at most {MOST_BURNS} burns, not {given!r:.60}.")
    return tuple(sorted(map(as_burn, given)))


def manoeuvre(burn: Burn) -> Manoeuvre:
    time, prograde, radial, normal = burn
    return Manoeuvre(time=time, prograde=prograde, radial=radial, normal=normal, trim=True)


class BurnQueue:
    """Flies burns as a FlightPlan does, until it is stopped. `left` includes the one under way."""

    def __init__(self, craft: Launcher, burns: Sequence[Burn]) -> None:
        self._craft, self.left = craft, list(burns)
        steps = until_abandoned(craft, abandoned_if_refused(self._fly()))
        self._procedure = Procedure(craft.sim, steps)

    def _fly(self) -> Steps:
        # A stage that runs dry in mid-burn must give way to the next, with nobody to drop it.
        was_automatic, self._craft.automatic = self._craft.automatic, True
        try:
            while self.left:
                yield from fly_burn(self._craft, manoeuvre(self.left[0]))
                del self.left[0]
        finally:
            self._craft.automatic = was_automatic
            self.left.clear()

    def stop(self) -> None:
        if self.left:
            self._craft.sim.log("burns cancelled")
            self._craft.throttle(0.0)
            self._procedure.stop()
