"""Choosing the way from the top of the air to an orbit, by asking guidance what each would cost."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rocketlab.control.ascent.target import Target
from rocketlab.flight.crafts.launcher.craft import Launcher
from rocketlab.kernels import guidance
from rocketlab.kernels.ascent_model import Plan
from rocketlab.kernels.heating import RADIANCE

THIN_AIR = 1500.0  # Pa: guidance may steer off the airflow below this dynamic pressure
PARKING_ALTITUDE = 200e3  # a higher orbit is cheaper by way of an ellipse from here
LOW_PARKING = 15e3  # above the top of the air, for a vehicle with nothing to spare
STEEPEST_DIVE, STEEPEST_CLIMB = -0.5, 1.5  # tangents of the pitch: past them, look for a better way
SHORTEST_RELIGHT = 25.0  # s: a shorter burn could not steer out the errors of the coast before it
QUICKEST_TURN = math.radians(1.5)  # per second
HEAT_MARGIN = 0.8  # of what the skin can radiate at its limit
WORTH_A_CHANGE = 10.0  # m/s
UNFLYABLE = 1e4  # m/s added to the price of a route that would not work
ROUNDS = 40
COAST_SEARCHES = 3  # each about the best so far: a feeble burn must begin at just the right height

COASTS = (15.0, 35.0, 60.0, 100.0, 150.0, 210.0, 280.0, 370.0, 480.0, 620.0, 800.0, 1000.0, 1300.0)
THROTTLES = (0.85, 0.7, 0.55, 0.4, 0.25, 0.15)
ANOMALIES = tuple(map(math.radians, (3, 6, 10, 15, 20, 26, 33, 42, 55, 70, 90)))
SHARES_BEFORE_A_COAST = (0.05, 0.3, 0.55, 0.75, 0.88)  # of the Δv to go


class Route(NamedTuple):
    """One guided burn, which joins `orbit` at an `anomaly` from its periapsis.

    The top stage burns at `throttle`. The engines stop for `coast` seconds when stage number
    `coast_stage` has `coast_fuel` left, and so before it lights if that is infinite.
    """

    orbit: Target
    anomaly: float = 0.0
    throttle: float = 1.0
    coast_stage: int = 0
    coast_fuel: float = math.inf
    coast: float = 0.0


class Appraisal(NamedTuple):
    route: Route
    steering: tuple[float, float, float]  # A, B and Δv
    spare: float  # the Δv that would be left in the target orbit
    lack: str  # what else would stop it: "", "thrust", "time", "cut-off" or "ignitions"
    price: float  # the less the better
    is_gentle: bool

    @property
    def arrives(self) -> bool:
        return not self.lack and self.spare >= 0

    @property
    def is_worth_trying(self) -> bool:
        """Guidance is wary of the air, and a flight may come through a dip that it would shun."""
        return self.lack in ("", "thrust", "cut-off") and self.price < 3 * UNFLYABLE


def aim(plan: Plan, route: Route, steering: tuple[float, float, float]) -> None:
    plan.target_radius, plan.target_climb, plan.target_speed = route.orbit.arrival(route.anomaly)
    plan.tangent, plan.tangent_rate, plan.to_go = steering
    plan.top_throttle, plan.coast = route.throttle, route.coast
    plan.coast_stage, plan.coast_fuel = route.coast_stage, route.coast_fuel


class _Leg(NamedTuple):
    stage: int
    delta_v: float  # from now to its end
    is_stoppable: bool
    ignitions: int  # that its stage has left, once it is lit
    exhaust_velocity: float
    empty_mass: float
    fuel_left: float


class Router:
    """Appraises routes from where the vehicle is now. It leaves its guidance's plan in disorder."""

    def __init__(self, craft: Launcher, target: Target) -> None:
        self._target, self._craft = target, craft
        self._start, self._guidance = craft.steering.guidance()
        self._legs = list(self._legs_ahead())
        rows = self._guidance.legs[: len(self._legs)]
        self._strong_legs = int(
            sum(rows["core_thrust"] + rows["booster_thrust"] > guidance.FEEBLE * rows["full_mass"])
        )
        self._most_q = 1.2 * max(craft.sim["dynamic_pressure_pa"], THIN_AIR)
        nose_radius = craft.stages.makeup.vehicle.stages[-1].diameter / 2
        radiated = RADIANCE * craft.design.max_skin_temperature**4
        self._most_heat = HEAT_MARGIN * radiated * math.sqrt(nose_radius)

    def _legs_ahead(self) -> Iterator[_Leg]:
        stages, mass, total = self._craft.stages, self._start.mass, 0.0
        makeup, engines = stages.makeup, stages.engines
        for row in range(int(self._guidance.plan.leg_count)):
            leg = self._guidance.legs[row]
            total += leg.exhaust_velocity * max(
                math.log(min(mass, leg.full_mass) / leg.empty_mass), 0
            )
            above = int(leg.stage) - makeup.stage_number
            engine = makeup.vehicle.stages[makeup.stage + above].engine
            ignitions = (
                engine.ignitions - 1 if above else engines.ignitions_left - (not engines.lit)
            )
            is_stoppable = not (engine.solid or leg.booster_thrust)
            figures = leg.exhaust_velocity, leg.empty_mass, leg.fuel_left
            yield _Leg(int(leg.stage), total, is_stoppable, ignitions, *figures)

    def _leg_at(self, delta_v: float) -> _Leg:
        return next((leg for leg in self._legs if leg.delta_v >= delta_v), self._legs[-1])

    def appraise(self, route: Route, like: Appraisal | None = None) -> Appraisal:
        """Newton's method starts from the steering of a route that is `like` it."""
        plan, start, target = self._guidance.plan, self._start, self._target
        radius, _, speed = route.orbit.arrival(0.0)
        fresh = 0.5, 0.0, max(speed - start.speed * start.radius / radius, 1.0)
        is_warm = like and like.price < 2 * UNFLYABLE
        aim(plan, route, like.steering if like and is_warm else fresh)
        if not is_warm and 0 < self._strong_legs < len(self._legs):
            # One overshoot into a feeble last stage would add hours, and lose Newton's method.
            plan.leg_count = self._strong_legs
            guidance.survey(ROUNDS, start, self._guidance)
            plan.leg_count = len(self._legs)
            plan.to_go = min(plan.to_go, self._legs[self._strong_legs - 1].delta_v + 1)
        is_solved = guidance.survey(ROUNDS, start, self._guidance)
        if not (is_solved or is_warm):  # a weak stage must start steeply, and for long
            aim(plan, route, (2.0, -3e-3, 1.3 * fresh[2]))
            is_solved = guidance.survey(ROUNDS, start, self._guidance)
        first, rate, to_go = steering = plan.tangent, plan.tangent_rate, plan.to_go
        last = first + rate * plan.burn_time
        later = 0.0 if route.orbit == target else target.delta_v_from(radius, speed)
        price, lack = to_go + later, ""
        roughness = max(plan.peak_q / self._most_q, plan.peak_heat / self._most_heat)
        if roughness > 1 or plan.lowest_radius < min(start.radius, target.body.radius) - 1:
            price, lack = price + UNFLYABLE + 300 * math.log(max(roughness, 1)), "thrust"
        elif lack := self._lack_of_control(route, plan):
            price += UNFLYABLE
        if not (is_solved and math.isfinite(price)):
            is_weak = rate < 0 or not math.isfinite(price)
            price, lack = 3 * UNFLYABLE, "thrust" if roughness > 1 and is_weak else "time"
        is_gentle = last > STEEPEST_DIVE and max(first, last) < STEEPEST_CLIMB
        spare = self._legs[-1].delta_v - to_go - later
        return Appraisal(route, steering, spare, lack, price, is_gentle)

    def _lack_of_control(self, route: Route, plan: Plan) -> str:
        ending, top = self._leg_at(plan.to_go), self._legs[-1]
        is_relit = (
            route.coast > 0 and route.coast_fuel < math.inf and route.coast_stage == top.stage
        )
        if route.orbit != self._target and ending.stage == top.stage and top.ignitions <= is_relit:
            return "ignitions"
        if not ending.is_stoppable or (route.orbit != self._target and not top.is_stoppable):
            return "cut-off"
        if route.coast and not (0 < plan.relit_at < plan.burn_time - SHORTEST_RELIGHT):
            return "time" if plan.relit_at or route.coast_stage != self._legs[0].stage else ""
        return "time" if abs(plan.tangent_rate) > QUICKEST_TURN else ""

    def _along(self, best: Appraisal, setting: str, values: Iterable[float]) -> Appraisal:
        """Try one setting's values in turn, until they make matters worse."""
        route, latest = best.route, best
        for value in values:
            before, latest = latest, self.appraise(route._replace(**{setting: value}), latest)  # type: ignore[arg-type]
            if latest.price < best.price:
                best = latest
            elif latest.price > before.price and not best.lack:
                break
        return best

    def _with_best_anomaly(self, best: Appraisal) -> Appraisal:
        if best.route.orbit.periapsis == best.route.orbit.apoapsis:
            return best
        scans = (self._along(best, "anomaly", [s * a for a in ANOMALIES]) for s in (1, -1))
        return min(scans, key=_price)

    def _places_to_coast(self, to_go: float) -> Iterator[tuple[int, float]]:
        for stage in sorted({leg.stage for leg in self._legs} - {self._craft.sim["stage_number"]}):
            yield stage, math.inf
        for share in SHARES_BEFORE_A_COAST:
            leg = self._leg_at(share * to_go)
            if leg.is_stoppable and leg.ignitions > 0 and leg.delta_v > share * to_go:
                unspent = math.expm1((leg.delta_v - share * to_go) / leg.exhaust_velocity)
                yield leg.stage, leg.fuel_left + leg.empty_mass * unspent

    def _with_best_coast(self, plain: Appraisal) -> Appraisal:
        best, to_go = plain, plain.route.orbit.arrival(0.0)[2] - self._start.speed
        for stage, fuel in self._places_to_coast(to_go):
            paused = plain._replace(route=plain.route._replace(coast_stage=stage, coast_fuel=fuel))
            best = min(best, self._along(paused, "coast", COASTS), key=_price)
        return best

    def _improved(self, plain: Appraisal) -> Appraisal:
        best = self._with_best_anomaly(plain)
        if plain.lack != "thrust" and not (plain.is_gentle and not plain.lack):
            best = min(best, self._with_best_coast(plain), key=_price)
            slower = self._along(best, "throttle", THROTTLES)
            best = slower if slower.price < best.price - WORTH_A_CHANGE else best
            if not best.arrives:  # a high orbit in one burn may need a coast and a slow burn too
                slowest = self.appraise(plain.route._replace(throttle=THROTTLES[-1]))
                best = min(best, self._with_best_coast(slowest), key=_price)
        return best

    def best(self, in_one_burn: bool = False, parking: float | None = None) -> Appraisal:
        """The usual route if it is sound, and otherwise the cheapest that can be found.

        A vehicle in trouble may enter its first ellipse as low as `parking`.
        """
        target, top = self._target, self._legs[-1]
        routes = [Route(target)]
        if not in_one_burn and target.periapsis > 1.1 * PARKING_ALTITUDE and top.is_stoppable:
            is_usual = top.ignitions and target.periapsis > min(target.apoapsis - 1, 300e3)
            routes.insert(0 if is_usual else 1, Route(target._replace(periapsis=PARKING_ALTITUDE)))
        usual = self.appraise(routes[0])
        if usual.arrives and (usual.is_gentle or in_one_burn):
            return usual
        if in_one_burn:
            return self._with_best_anomaly(usual)
        low = parking or self._craft.space + LOW_PARKING
        is_in_trouble = usual.lack or (usual.spare < 0 and (len(routes) > 1 or parking))
        if is_in_trouble and top.ignitions and target.periapsis > low:
            routes.append(Route(target._replace(periapsis=low)))
        found = min(map(self._improved, [usual, *map(self.appraise, routes[1:])]), key=_price)
        is_safe = not usual.lack and usual.steering[2] <= top.delta_v  # it gets to its first orbit
        is_cheaper = found.price < usual.price - WORTH_A_CHANGE and (found.arrives or not is_safe)
        if found.lack == "thrust" and not top.ignitions:
            ellipse = self.appraise(routes[-1])
            if ellipse.lack == "ignitions" and ellipse.spare >= 0:
                return ellipse  # the wrong orbit is better than a fall
        return found if is_cheaper or found.arrives > usual.arrives else usual

    def best_coast_now(self, route: Route, like: Appraisal) -> Appraisal:
        """The coast has begun: how long should it be, from where the vehicle really is?"""
        route = route._replace(coast_stage=self._legs[0].stage, coast_fuel=math.inf)
        best = self.appraise(route, like)
        for _ in range(COAST_SEARCHES):
            middle = best.route.coast
            for sign in (1, -1):
                coasts = [middle * (1 + sign * 0.01 * 2**n) for n in range(7)]
                best = self._along(best, "coast", coasts)
            if abs(best.steering[1]) < QUICKEST_TURN:
                break
        return best


def _price(appraisal: Appraisal) -> float:
    return appraisal.price
