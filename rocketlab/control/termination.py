"""Flight termination: a vehicle that strays from its corridor, or tumbles, is destroyed."""

import math
from typing import Annotated

from pydantic import Field

from rocketlab.control.ascent.manoeuvres import launcher_of, rehearsal
from rocketlab.errors import BadInput
from rocketlab.flight.crafts.launcher.craft import Launcher
from rocketlab.flight.procedure import Procedure, Steps, at
from rocketlab.flight.simulation import Simulation
from rocketlab.models.description import Description, NonNegative, Positive

ADVISORY = 0.75  # of the way from the corridor's middle to its edge


class Termination(Description):
    """Safe, then a warning on a violation, armed after `arm_after`, and destruct after as long again.

    The corridor runs from the pad along `azimuth_deg`: by default, the heading commanded at
    liftoff, or where the wind will take a vehicle that has no gimbal. It reaches `half_width` to
    either side, and `spread` more for each metre downrange. Unless it is `automatic`, it only
    warns, and waits for a person.
    """

    azimuth_deg: Annotated[float, Field(ge=-360, le=360)] | None = None
    half_width: Positive = 20e3
    spread: NonNegative = 0.3
    tumble_deg_s: Positive = 90.0
    arm_after: Positive = 3.0
    destruct_after: Positive = 3.0
    automatic: bool = True

    def start(self, sim: Simulation) -> "System":
        if system_of(sim):
            raise BadInput("A flight takes one Termination.")
        return System(self, sim)


def windward_azimuth(craft: Launcher) -> float:
    """A rocket that cannot steer turns into the wind, so a range works out beforehand where to."""
    with rehearsal(craft) as twin:
        sim = twin.sim
        twin.sensors.track_impact_point(0.0, 1.0, 0.0)  # from due north
        sim.when("vertical_speed_m_s", below=-1.0, then=sim.end, sampled=True)
        sim.advance(math.inf)
        return math.degrees(math.atan2(sim["impact_crossrange_m"], sim["impact_downrange_m"]))


class System:
    """One flight's termination system. `state` is safe, warning, armed or destruct."""

    busy = False

    def __init__(self, rules: Termination, sim: Simulation) -> None:
        self.rules, self.sim, self.craft = rules, sim, launcher_of(sim, rules)
        self.craft.termination = self
        self.state = "safe"
        self.is_active = False  # from liftoff to orbit
        self.is_advising = False
        self.violation = ""
        self.azimuth_deg = rules.azimuth_deg
        self.is_armed_by_hand = False
        self._countdown: Procedure | None = None
        self._has_armed_itself = False
        # By liftoff every pilot has chosen its heading, in whatever order the hooks were given.
        sim.when("altitude_m", above=0, then=self._activate, sampled=True)

    def arm(self) -> bool:
        """Arm it by hand. It stays so until `disarm`. Says whether it did."""
        if not self.is_active:
            return self._refuse("arming", "the system is inactive on the pad and in orbit")
        self.is_armed_by_hand = True
        self._become("armed", "by hand")
        return True

    def disarm(self) -> None:
        """Take back an arming by hand. A violation's countdown runs on."""
        if self.is_armed_by_hand:
            self.is_armed_by_hand = False
            state = "armed" if self._has_armed_itself else "warning" if self.violation else "safe"
            self._become(state, "by hand")

    def destruct(self) -> bool:
        """Destroy the vehicle, if the system is armed. Says whether it did."""
        if self.state != "armed":
            return self._refuse("destruct", "arm the system first")
        self._destroy("by hand")
        return True

    def _refuse(self, what: str, why: str) -> bool:
        if not self.sim.is_over:
            self.sim.log(f"{what} refused", why)
        return False

    def _activate(self) -> None:
        sim, rules, craft = self.sim, self.rules, self.craft
        if self.azimuth_deg is None:
            can_steer = craft.capsule or craft.stage.engine.gimbal_deg > 0
            self.azimuth_deg = craft.steering.heading_deg if can_steer else windward_azimuth(craft)
        craft.sensors.track_impact_point(self.azimuth_deg, rules.half_width, rules.spread)
        self.is_active = True
        corridor = [("corridor_fraction", limit) for limit in (ADVISORY, 1.0)]
        for channel, limit in (*corridor, ("turn_rate_deg_s", rules.tumble_deg_s)):
            sim.when(channel, above=limit, then=self._review, sampled=True, repeat=True)
            sim.when(channel, at_most=limit, then=self._review, sampled=True, repeat=True)
        sim.when("periapsis_m", above=sim.world.space, then=self._stand_down, sampled=True)
        self._review()

    def _stand_down(self) -> None:
        self.is_active = self.is_armed_by_hand = False
        self._review()
        self._become("safe", "in orbit")

    def _review(self) -> None:
        """Range safety has its own radars, so it reads the truth and not the vehicle's sensors."""
        sim = self.sim
        offset = sim["corridor_fraction"] if self.is_active else 0.0
        if offset > ADVISORY and not self.is_advising:
            sim.log("range advisory", "the impact point is nearing the corridor's edge")
        self.is_advising = offset > ADVISORY
        broken = {
            "the impact point is outside the corridor": offset > 1,
            "it is tumbling": self.is_active and sim["turn_rate_deg_s"] > self.rules.tumble_deg_s,
        }
        before, self.violation = self.violation, " and ".join(filter(broken.get, broken))
        if self.violation and not before:
            self._countdown = Procedure(sim, self._count_down())
        elif self._countdown and not self.violation:
            self._countdown.stop()
            self._countdown, self._has_armed_itself = None, False
            if not self.is_armed_by_hand:
                self._become("safe", "the violation has cleared")

    def _count_down(self) -> Steps:
        sim, rules, began = self.sim, self.rules, self.sim.time
        if self.is_armed_by_hand:
            sim.log("range warning", self.violation)
        else:
            self._become("warning", self.violation)
        if rules.automatic:
            yield [at(began + rules.arm_after)]
            self._has_armed_itself = True
            self._become("armed", self.violation)
            yield [at(began + (rules.arm_after + rules.destruct_after))]
            self._destroy(self.violation)

    def _become(self, state: str, why: str) -> None:
        if state != self.state and not self.sim.is_over:
            self.state = state
            self.sim.log(f"range {state}", why)

    def _destroy(self, why: str) -> None:
        self._become("destruct", why)
        self.is_active = False
        self.sim.end("terminated")


def system_of(sim: Simulation) -> System | None:
    """The flight's termination system, if it has one."""
    return getattr(sim.craft, "termination", None)
