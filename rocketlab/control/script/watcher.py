"""Tests compiled to watches, so that Python runs only when a clause may have flipped."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence

from rocketlab.control.script.language import COMPARISONS, DOWN, UP, VARIABLES, Clause, Test
from rocketlab.flight.simulation import Simulation
from rocketlab.flight.watches import Watch


class _WatchedVariable:
    """One variable. However many numbers it is compared with, only the next each way is watched."""

    def __init__(
        self, sim: Simulation, name: str, users: dict[float, set[int]], wake: Callable[[], None]
    ) -> None:
        self.sim, self.variable, self.users, self._wake = sim, VARIABLES[name], users, wake
        self.numbers = sorted(users)
        self.value = math.nan
        self.passed: list[float] = []  # the numbers that it went right through in the last step
        self._place: tuple[int, int] | None = None
        self._watches: list[Watch] = []

    def read(self) -> list[float]:
        """Take the new value, and give the numbers with which it now compares differently."""
        self.value = self.sim[self.variable.channel]
        now = bisect_left(self.numbers, self.value), bisect_right(self.numbers, self.value)
        if now == self._place and self._watches and not self.passed:
            return []
        before, self._place, were_passed = self._place, now, self.passed
        if now != before or not self._watches:
            self._watch(*now)
        if before is None:
            return self.numbers
        way = UP if now > before else DOWN
        low, high = sorted((before, now))
        self.passed = self.numbers[low[1] : high[0]] if way in self.variable.passes else []
        return were_passed + (self.numbers[low[0] : high[1]] if now != before else [])

    def _watch(self, left: int, right: int) -> None:
        self.cancel()
        if left < right:
            limits = {"above": self.numbers[left], "below": self.numbers[left]}
        else:
            limits = {"at_most": self.numbers[left - 1]} if left else {}
            limits |= {"at_least": self.numbers[left]} if left < len(self.numbers) else {}
        self._watches = [
            self.sim.when(self.variable.channel, then=self._trip, sampled=True, **{side: number})  # type: ignore[arg-type]
            for side, number in limits.items()
        ]

    def _trip(self) -> None:
        self.cancel()
        self._wake()

    def cancel(self) -> None:
        for watch in self._watches:
            watch.cancel()
        self._watches = []


class ConditionWatcher:
    """Keeps `true`, the places of the tests that hold, and calls `then` when that changes.

    It looks at most once a step, so an action that flips a clause is seen at the end of the next:
    rules that fight each other take turns, and time goes on. TIME counts from `zero`.
    """

    def __init__(
        self, sim: Simulation, tests: Sequence[Test], zero: float, then: Callable[[], object]
    ) -> None:
        self.sim, self._tests, self._zero, self._then = sim, tests, zero, then
        self.true: set[int] = set()
        users: dict[str, dict[float, set[int]]] = defaultdict(lambda: defaultdict(set))
        for place, test in enumerate(tests):
            for clause in test.clauses():
                users[clause.variable][self.threshold(clause)].add(place)
        self._variables = {
            name: _WatchedVariable(sim, name, users[name], self._look) for name in users
        }
        self._last_step, self._is_asked = -1, False
        self._timer = sim.when("time_s", at_least=sim.time, then=self._look, sampled=True)

    def threshold(self, clause: Clause) -> float:
        return clause.number + self._zero if clause.variable == "TIME" else clause.number

    def is_true(self, clause: Clause) -> bool:
        variable, number = self._variables[clause.variable], self.threshold(clause)
        if clause.comparison in ("==", "!=") and number in variable.passed:
            return clause.comparison == "=="  # a step seldom ends on the very number
        return COMPARISONS[clause.comparison](variable.value, number)

    def _look(self) -> None:
        step = round(self.sim.time / self.sim.dt)
        if step == self._last_step:
            self._look_after_this_step()
            return
        self._last_step = step
        self._timer.cancel()
        stale: set[int] = set()
        for variable in self._variables.values():
            for number in variable.read():
                stale |= variable.users[number]
        flipped = {n for n in stale if self._tests[n].holds(self.is_true) != (n in self.true)}
        self.true ^= flipped
        is_news, self._is_asked = bool(flipped) or self._is_asked, False
        if any(variable.passed for variable in self._variables.values()):
            self._look_after_this_step()
        if is_news:
            self._then()

    def look_again(self) -> None:
        """Call `then` at the end of the next step, whether or not anything flips."""
        self._is_asked = True
        self._look_after_this_step()

    def _look_after_this_step(self) -> None:
        self._timer.cancel()
        due = (self._last_step + 0.5) * self.sim.dt
        self._timer = self.sim.when("time_s", above=due, then=self._look, sampled=True)

    def cancel(self) -> None:
        self._timer.cancel()
        for variable in self._variables.values():
            variable.cancel()
