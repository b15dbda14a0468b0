"""The flight computer: a script at work in one flight."""

from typing import TYPE_CHECKING

from rocketlab.control.script.language import SAS_MODES, Rule
from rocketlab.control.script.reachability import Reachability
from rocketlab.control.script.watcher import ConditionWatcher
from rocketlab.flight.crafts.launcher.craft import Launcher

if TYPE_CHECKING:
    from rocketlab.control.script.script import Script

FIRED, OVERRULED = "rule", "rule overruled"  # the events that it logs, once for each rule
COAST_STEP = 0.1  # s
MOST_FLICKS = 20  # in a row; they are then ignored until something else changes
DEPLOYMENTS = {
    "fairing": Launcher.drop_fairing,
    "legs": Launcher.deploy_legs,
    "parachute": Launcher.open_parachute,
    "payload": Launcher.release_payload,
}


def operate(craft: Launcher, verb: str, value: float | str | None) -> None:
    """Work one of the controls that a script and a pilot share."""
    match verb, value:
        case "pitch", float(angle):
            craft.pitch(angle)
        case "throttle", float(setting):
            craft.throttle(setting)
        case "sas", str(mode):
            craft.steer(SAS_MODES[mode.upper()])
        case "deploy", str(part):
            DEPLOYMENTS[part](craft)
        case _:
            {"stage": craft.separate, "abort": craft.abort, "follow": craft.follow_booster}[verb]()


def in_charge(true_rules: list[Rule]) -> list[Rule]:
    """Of the rules that are true now, those that get their way: for each control, the last."""
    last = {rule.control: rule for rule in true_rules}
    return [rule for rule in true_rules if rule.control is None or rule is last[rule.control]]


class Computer:
    """It is "off", "armed" or "paused"."""

    def __init__(self, script: "Script", craft: Launcher) -> None:
        self.script, self.craft, self.sim = script, craft, craft.sim
        self._rules = script.rules
        self.state = "off"
        self.fired: dict[Rule, float] = {}  # when each first did
        self._overruled: set[Rule] = set()
        self._ruling: list[Rule] = []
        self._armed_at, self._was_automatic = 0.0, craft.automatic
        self._flicks, self._flicked_at = 0, 0.0
        self._watcher: ConditionWatcher | None = None
        self._reachability: Reachability | None = None

    def arm(self) -> None:
        """From off, start afresh with TIME at 0. From a pause, take the controls back."""
        if self.state == "armed":
            return
        if self.state == "off":
            self._armed_at, self._was_automatic = self.sim.time, self.craft.automatic
            self.fired, self._overruled = {}, set()
            self.craft.automatic = False
            self.craft.limit_coast_step(COAST_STEP)
        self.state, self._ruling = "armed", []
        tests = [rule.test for rule in self._rules]
        self._watcher = ConditionWatcher(self.sim, tests, self._armed_at, self._obey)
        self._reachability = Reachability(self.craft, self._rules, self._watcher)

    def pause(self) -> None:
        """Leave the controls as they are, for the pilot. TIME runs on."""
        if self._watcher and self._reachability:  # it has them only while it is armed
            self._watcher.cancel()
            self._reachability.cancel()
            self.state, self._watcher, self._reachability = "paused", None, None

    def off(self) -> None:
        if self.state != "off":
            self.pause()
            self.state, self.craft.automatic = "off", self._was_automatic

    def retune(self, script: "Script") -> None:
        """Fly on under an edited script. A rule that has fired, and is still there, stays fired."""
        was_armed = self.state == "armed"
        self.pause()
        before, self.fired, self._overruled = self.fired, {}, set()
        self.script, self._rules = script, script.rules
        for rule in self._rules:
            twins = (old for old in before if (old.test, old.action) == (rule.test, rule.action))
            if twin := next(twins, None):
                self.fired[rule] = before.pop(twin)
        if was_armed:
            self.arm()

    def _obey(self) -> None:
        assert self._watcher
        true_rules = [self._rules[place] for place in sorted(self._watcher.true)]
        ruling, has_staged, was_booster = in_charge(true_rules), False, self.craft.is_booster
        if self._is_fighting_over_nothing(ruling):
            ruling = [rule for rule in ruling if rule.control != "throttle"]
        for rule in ruling:
            if rule in (self._ruling if rule.control else self.fired):
                continue
            if rule.action.verb == "STAGE":
                if has_staged:  # it was true of the stage that has just gone: ask again
                    self._watcher.look_again()
                    continue
                has_staged = True
            if rule not in self.fired:
                self.fired[rule] = self.sim.time
                self.sim.log(FIRED, str(rule))
            verb, word, number = rule.action
            operate(self.craft, verb.lower(), word.lower() or number)
        self._ruling = ruling
        if self.craft.is_booster != was_booster:  # it comes with its throttle closed
            self._ruling = [rule for rule in ruling if rule.control != "throttle"]
            self._watcher.look_again()
        for rule in true_rules:
            if rule.control and rule not in self.fired and rule not in self._overruled:
                self._overruled.add(rule)
                winner = next(r for r in reversed(true_rules) if r.control == rule.control)
                self.sim.log(OVERRULED, f"{rule} (by line {winner.line})")

    def _is_fighting_over_nothing(self, ruling: list[Rule]) -> bool:
        """Rules could flick a dead engine's throttle at every step of a day's coast."""
        craft, now = self.craft, self.sim.time
        new = [r for r in ruling if r.control == "throttle" and r not in self._ruling]
        if not new or new[0] not in self.fired or craft.is_powered or craft.can_ignite:
            return False
        self._flicks = self._flicks + 1 if now - self._flicked_at < 1.5 * COAST_STEP else 0
        self._flicked_at = now
        return self._flicks > MOST_FLICKS

    @property
    def busy(self) -> bool:
        """Whether a rule may yet do something that is worth flying on for."""
        return self._reachability is not None and self._reachability.is_open(self.fired)
