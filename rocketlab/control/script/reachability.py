"""Whether a coasting vehicle's rules could still do anything, or the flight may as well end."""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence

from rocketlab.control.script.language import COMPARISONS, VARIABLES, Clause, Rule
from rocketlab.control.script.watcher import ConditionWatcher
from rocketlab.flight.crafts.launcher.craft import Launcher

Range = tuple[float, float]
ANYTHING = (-math.inf, math.inf)
FAR_AWAY = 1e15  # m: stands in for the apoapsis of an escape
SOUND_SPREAD = 1.5  # the most by which the speed of sound differs between heights in orbit
REVIEW_EVERY = 600.0  # s
STEADY_ON_A_COAST = ("FUEL", "THROTTLE", "STAGE_NUMBER")


def ranges(craft: Launcher) -> dict[str, Range]:
    """Bounds on each variable, for as long as the engines stay off."""
    sim = craft.sim
    now = {name: (sim[variable.channel],) * 2 for name, variable in VARIABLES.items()}
    time = {"TIME": (sim.time, craft.time_cap)}
    if craft.is_on_ground:
        return now | time
    bounds = dict.fromkeys(VARIABLES, ANYTHING) | {name: now[name] for name in STEADY_ON_A_COAST}
    if not craft.is_settled():
        return bounds | time
    orbit, body = craft.orbit, craft.body
    momentum, elevation = orbit.angular_momentum, 0.0 if sim["body"] else craft.world.site.elevation
    lowest, highest = now["PERIGEE"][0] - elevation, now["APOGEE"][0] - elevation
    far = body.radius + orbit.apoapsis
    ground = abs(body.rotation) * min(far, FAR_AWAY)
    speed = max(momentum / far - ground, 0.0), momentum / (body.radius + orbit.periapsis) + ground
    climb = body.mu * orbit.eccentricity / momentum
    per_speed = sim["mach"] / (sim["airspeed_m_s"] or 1.0)
    steady = ("APOGEE", "PERIGEE", "DYNAMIC_PRESSURE", "G_LOAD")
    bounds |= time | {name: now[name] for name in steady}
    bounds |= {"ALTITUDE": (lowest, highest), "VELOCITY": speed, "HORIZONTAL_VEL": speed}
    bounds |= {"VERTICAL_VEL": (-climb, climb), "TIME_TO_APOGEE": (0.0, orbit.period)}
    bounds["MACH"] = per_speed * speed[0] / SOUND_SPREAD, per_speed * speed[1] * SOUND_SPREAD
    return bounds


class Reachability:
    """It is asked at every watch, so it keeps its answer until something has changed."""

    def __init__(self, craft: Launcher, rules: Sequence[Rule], watcher: ConditionWatcher) -> None:
        self.craft, self.sim = craft, craft.sim
        self._rules, self._threshold = rules, watcher.threshold
        self._times = sorted(time for rule in rules for time in self._times_in(rule))
        self._since = self.sim.time
        self._answer: tuple[object, bool] = None, True
        self._review_later()

    def _review_later(self) -> None:
        """Any watch makes the simulation ask again."""
        due = self.sim.time + REVIEW_EVERY
        self._review = self.sim.when("time_s", above=due, then=self._review_later, sampled=True)

    def cancel(self) -> None:
        self._review.cancel()

    def _times_in(self, rule: Rule) -> list[float]:
        times = (self._threshold(c) for c in rule.test.clauses() if c.variable == "TIME")
        return [time for time in times if time < self.craft.time_cap]

    def is_open(self, fired: Collection[Rule]) -> bool:
        craft, sim = self.craft, self.sim
        if craft.is_powered:
            return True
        is_settled, passed = craft.is_settled(), bisect_left(self._times, sim.time)
        is_due = sim.time in self._times[passed : passed + 1]
        steady = [sim[VARIABLES[name].channel] for name in STEADY_ON_A_COAST]
        case = is_settled, passed, is_due, steady, craft.can_ignite, len(sim.events), self._review
        if case != self._answer[0]:
            is_over = is_settled and self._has_waited_a_lap()
            self._answer = case, not is_over and self._could_act(fired, is_settled)
        return self._answer[1]

    def _has_waited_a_lap(self) -> bool:
        """An orbit repeats, so a whole one with no change and no TIME to come settles the matter."""
        changes = [event.time_s for event in self.sim.events if event.name != "apogee"]
        latest = max([self._since, *self._times[-1:], *changes[-1:]])
        return self.sim.time > latest + self.craft.orbit.period

    def _could_fire(self) -> Iterator[Rule]:
        """The rules that might come true on this coast, with no later one sure to overrule them."""
        bounds, taken = ranges(self.craft), set()

        def verdicts(clause: Clause) -> list[bool]:
            (low, high), number = bounds[clause.variable], self._threshold(clause)
            values = low, high, min(max(number, low), high)
            return [COMPARISONS[clause.comparison](value, number) for value in values]

        for rule in reversed(self._rules):
            if rule.control not in taken and rule.test.holds(lambda clause: any(verdicts(clause))):
                yield rule
                if rule.control and rule.test.holds(lambda clause: all(verdicts(clause))):
                    taken.add(rule.control)

    def _could_act(self, fired: Collection[Rule], is_settled: bool) -> bool:
        craft = self.craft
        possible = list(self._could_fire())
        waiting = [rule for rule in possible if rule not in fired]
        may_open = any(rule.control == "throttle" and rule.action.number for rule in possible)
        may_stage = not craft.is_top_stage and any(rule.action.verb == "STAGE" for rule in waiting)
        is_open = self.sim["throttle_setting"] > 0
        if (may_open and craft.can_ignite) or (may_stage and (may_open or is_open)):
            return True
        # With no burn to come, a setting changes little: only one that has an appointment counts.
        return is_settled and any(
            not rule.control or any(time >= self.sim.time for time in self._times_in(rule))
            for rule in waiting
        )
