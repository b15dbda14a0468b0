"""The climb through the air. A gravity turn magnifies its kick, so it is rehearsed."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rocketlab.control.ascent import manoeuvres
from rocketlab.control.ascent.insertion import insert
from rocketlab.control.ascent.jettison import Jettison
from rocketlab.control.ascent.routes import THIN_AIR, UNFLYABLE, Router, aim
from rocketlab.control.ascent.target import Target
from rocketlab.flight.crafts.launcher.craft import Launcher
from rocketlab.flight.procedure import Procedure, Steps, interrupted_by, until
from rocketlab.kernels.ascent_model import CURVE_ROWS
from rocketlab.kernels.constants import G0
from rocketlab.kernels.jit import Array
from rocketlab.models.launcher.performance import burns
from rocketlab.models.launcher.vehicle import Vehicle
from rocketlab.models.simple import tsiolkovsky
from rocketlab.models.wind import Wind

GATE_ALTITUDE = 40e3  # the usual kick passes this height at a set slope
GENTLEST_KICK, HARDEST_KICK = 0.02, 40.0  # degrees
CLEAR_OF_THE_AIR, EARLY_GUIDANCE = (30e3, THIN_AIR), (12e3, 8e3)  # m, and Pa
LOST = 6 * UNFLYABLE  # the price of a climb that never gets as far as guidance
COMFORTABLE = 150.0  # m/s to spare: the prediction leaves out drag, yaw and the fairing
NEARLY_BROKEN = 0.6  # of the limit on q·α. More is a tumble, whose end long steps cannot tell.
CLOSE = 2.5e3  # m from each apsis


class Climb(NamedTuple):
    """In a wind it follows the `programme`: rows of Δv spent, and the pitch then in calm air."""

    kick_deg: float
    jettison: Jettison = Jettison()
    is_guided_early: bool = False
    parking: float | None = None  # as for `Router.best`
    programme: Array | None = None

    def kicked(self, factor: float) -> "Climb":
        return self._replace(kick_deg=min(factor * self.kick_deg, HARDEST_KICK))

    def while_unguided(self) -> Steps:
        yield from _until_air(*(EARLY_GUIDANCE if self.is_guided_early else CLEAR_OF_THE_AIR))

    def out_of_the_air(self, craft: Launcher, target: Target) -> Steps:
        """A slow gravity turn falls over, so guidance may have to take over in thick air.

        It knows nothing of drag, so its route is chosen afresh once the air is thin.
        """
        if self.is_guided_early and craft.is_powered and craft.steering.plan.leg_count:
            chosen = Router(craft, target).best(parking=self.parking)
            aim(craft.steering.plan, chosen.route, chosen.steering)
            craft.steering.guide()
            yield from _until_air(*CLEAR_OF_THE_AIR)


class Trial(NamedTuple):
    climb: Climb
    price: float  # the less the better. If it arrives, minus the Δv that is left.
    lack: str = ""  # as in an Appraisal, or "strength"
    surplus: float = -math.inf  # of speed when the engines stopped, over what the orbit needs

    @property
    def arrives(self) -> bool:
        return self.price <= 0


def _until_air(altitude: float, dynamic_pressure: float) -> Steps:
    yield [until("altitude_m", above=altitude)]
    yield [until("dynamic_pressure_pa", below=dynamic_pressure)]


def gate_angle(vehicle: Vehicle) -> float:
    """A weak second stage needs throwing high, and a quick stack must stay low to turn in time."""
    table = burns(vehicle)
    if min(burn.thrust_to_weight_vacuum for burn in table[:2]) < 0.6:
        return 58.0
    return 25.0 if sum(burn.burn_time for burn in table) < 260 and len(table) > 1 else 36.0


class Rehearsals:
    """Of one launch. `begin` sets a vehicle off on a climb, as its pilot will."""

    def __init__(
        self, craft: Launcher, target: Target, begin: Callable[[Launcher, Climb], object]
    ) -> None:
        self._craft, self._target, self._begin = craft, target, begin
        self._vehicle, self._is_windy = craft.stages.makeup.vehicle, not craft.world.wind.is_calm
        self._calm = craft.world.but(wind=Wind.calm()) if self._is_windy else craft.world

    def with_kick(self, kick_deg: float) -> Climb:
        return self._for_the_wind(Climb(kick_deg))

    def _for_the_wind(self, climb: Climb) -> Climb:
        climb = climb._replace(programme=None)
        if not self._is_windy:
            return climb
        with manoeuvres.rehearsal(self._craft, self._calm) as twin:
            self._begin(twin, climb)
            twin.sim.when("path_angle_deg", below=0, then=twin.sim.end, sampled=True)
            Procedure(twin.sim, _ending_above_the_air(twin, climb))
            twin.sim.advance(math.inf)
            return climb._replace(programme=_programme_of(twin, climb.kick_deg))

    def _fly(
        self, twin: Launcher, climb: Climb, is_wanted: Callable[[], bool] = lambda: True
    ) -> Trial:
        """Through the air, and on to the orbit too unless guidance can tell how that would end."""
        sim = twin.sim
        trials: list[Trial] = []

        def steps() -> Steps:
            yield from climb.while_unguided()
            falling.cancel()
            yield from climb.out_of_the_air(twin, self._target)
            if not is_wanted():
                sim.end()
                return
            if twin.is_powered and twin.steering.plan.leg_count:
                onward = Router(twin, self._target).best(parking=climb.parking)
                spare = onward.spare + _gain_from_the_fairing(twin)
                foreseen = 2 * UNFLYABLE + onward.price - onward.steering[2] - spare
                trials.append(Trial(climb, foreseen, onward.lack))
                is_plain = onward.is_gentle and not onward.route.coast
                if onward.arrives and is_plain and onward.spare > COMFORTABLE:
                    trials.append(Trial(climb, -onward.spare))
                elif onward.is_worth_trying and (spare > -COMFORTABLE or not onward.lack):
                    yield from interrupted_by(twin.spent, insert(twin, self._target, onward))
                    surplus = (sim["energy_j_kg"] - self._target.energy) / sim["orbital_speed_m_s"]
                    if sim["periapsis_m"] > twin.space:
                        trials.append(Trial(climb, self._price_in_orbit(twin), "", surplus))
                    else:
                        short = self._target.delta_v_from_orbit(twin.orbit)
                        trials.append(Trial(climb, 2 * UNFLYABLE + short, onward.lack, surplus))
            sim.end()

        self._begin(twin, climb)
        falling = sim.when("path_angle_deg", below=0, then=sim.end, sampled=True)
        Procedure(sim, steps())
        sim.advance(math.inf)
        if trials:
            return trials[-1]
        if sim.ending == "broke up":
            return Trial(climb, LOST + UNFLYABLE, "strength")
        return Trial(climb, LOST, "thrust")

    def _price_in_orbit(self, twin: Launcher) -> float:
        orbit, target = twin.orbit, self._target
        offs = abs(orbit.periapsis - target.periapsis), abs(orbit.apoapsis - target.apoapsis)
        askew = abs(orbit.inclination_deg - math.degrees(twin.steering.plan.target_inclination))
        if max(offs) < max(CLOSE, 0.002 * target.apoapsis) and askew < 0.15:
            return -twin.delta_v_left
        return math.log1p(sum(offs) + 1e5 * askew)

    def trial(self, climb: Climb, is_exact: bool = False) -> Trial:
        climb = self._for_the_wind(climb)
        with manoeuvres.rehearsal(self._craft, is_exact=is_exact) as twin:
            trial = self._fly(twin, climb)
            is_sure = is_exact or not self._is_doubtful(trial, twin)
        return trial if is_sure else self.trial(climb, is_exact=True)

    def _is_doubtful(self, trial: Trial, twin: Launcher) -> bool:
        limit = NEARLY_BROKEN * self._vehicle.max_q_alpha
        return trial.arrives and twin.sim.recording.peak("q_alpha_pa_deg") > limit

    def usual(self, goes_on: bool = True) -> Trial:
        """Unless it `goes_on` past the gate, only the trial's climb means anything."""
        gate = gate_angle(self._vehicle)
        low, high, kick = GENTLEST_KICK, HARDEST_KICK, 4.0
        for _ in range(12):
            with manoeuvres.rehearsal(self._craft, self._calm) as twin:
                lean, trial = self._fly_by_the_gate(twin, kick, 90 - gate, goes_on)
                if abs(90 - lean - gate) < 1.5 or twin.is_on_ground:
                    is_sure = not (self._is_windy or self._is_doubtful(trial, twin))
                    return trial if is_sure else self.trial(Climb(kick))
            low, high = (low, kick) if lean > 90 - gate else (kick, high)
            kick *= ((90 - gate) / max(lean, 1.0)) ** 1.5  # lean grows about as kick to the ⅔
            if not low < kick < high or lean >= 90:
                kick = math.sqrt(low * high)
        return self.trial(Climb(low))  # the gate is out of reach: take the most that was safe

    def _fly_by_the_gate(
        self, twin: Launcher, kick: float, wanted: float, goes_on: bool
    ) -> tuple[float, Trial]:
        """Gives the lean there. The rehearsal goes no further unless that is about right."""
        sim, leans = twin.sim, []

        def is_about_right() -> bool:
            leans.append(
                90 - sim["path_angle_deg"]
            )  # the first counts, should thin air come sooner
            return goes_on and abs(leans[0] - wanted) < 1.5 and not self._is_windy

        sim.when(
            "altitude_m", above=GATE_ALTITUDE, then=lambda: None if is_about_right() else sim.end()
        )
        trial = self._fly(twin, Climb(kick), is_about_right)
        lost = 90.0 if sim.ending == "broke up" else 90 - sim["path_angle_deg"]
        return leans[0] if leans else lost, trial


def _gain_from_the_fairing(craft: Launcher) -> float:
    """At most. Guidance reckons that the burning stage will carry it to the end."""
    makeup, sim = craft.stages.makeup, craft.sim
    fairing = makeup.vehicle.fairing.mass if makeup.fairing and makeup.vehicle.fairing else 0.0
    empty = sim["mass_kg"] - sim["fuel_kg"]
    return tsiolkovsky(G0 * craft.stage.engine.isp_vacuum, empty, empty - fairing)


def _ending_above_the_air(twin: Launcher, climb: Climb) -> Steps:
    yield from climb.while_unguided()
    twin.sim.end()


def _programme_of(twin: Launcher, kick_deg: float) -> Array | None:
    recording = twin.sim.recording
    if not (kick := recording.event("pitch kick")):
        return None
    spent = recording["delta_v_spent_m_s"]
    marks = np.linspace(kick["delta_v_spent_m_s"], spent[-1], CURVE_ROWS)
    pitches = np.minimum(np.interp(marks, spent, recording["path_angle_deg"]), 90 - kick_deg)
    return np.column_stack([marks, pitches])
