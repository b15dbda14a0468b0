"""Landings under the learner's controller, flown by rocketlab's lander, and what went wrong in them."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

import rocketlab as rl
from rocketlab.control.landing.hop import State
from rocketlab.course.lessons.common.samples import WORLDS
from rocketlab.course.projects.checking.cases import Case, Shortfall
from rocketlab.course.projects.own_file.session import Session, Trouble, call_of
from rocketlab.ui.page import theme

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FASTEST, FURTHEST, LONGEST = 3.0, 3.0, 90.0  # m/s at touchdown, m from the pad, s
SHOVE_AT = 4.0  # s
SURELY_NEWTONS = 1000.0  # no gain asks for this many times the full thrust


class _Pilot:
    """Asks the learner's file for each command."""

    control_period = 0.04  # s

    def __init__(self, session: Session) -> None:
        self._session, self.printed = session, ""
        self.trouble: Trouble | None = None

    def __call__(self, state: State) -> tuple[float, float, float]:
        try:
            return *self._ask(state), 0.0
        except Trouble as trouble:
            self.trouble = Trouble(f"At {state.time:.2f} s: {trouble.message}", trouble.listing)
            raise

    def _ask(self, state: State) -> tuple[float, float]:
        shared = ("time", "altitude", "vx", "vz", "mass", "fuel", "gravity", "most_thrust")
        readings = {name: getattr(state, name) for name in shared} | {
            "to_go": state.target_x - state.x,
            "tilt_deg": state.tilt_x_deg,
            "turn_deg_s": state.turn_x_deg_s,
        }
        try:
            answer = self._session.value(call_of("control", readings))
        finally:
            self.printed = self._session.printed = (self.printed + self._session.printed)[:1000]
        if answer.shape != (2,) or not np.isfinite(answer).all():
            raise Trouble(
                "control should give two finite numbers, the throttle and the gimbal angle, "
                f"but it gave {answer.tolist()!r:.60}."
            )
        if answer[0] > SURELY_NEWTONS:
            raise Trouble(
                f"control gave a throttle of {answer[0]:,.0f}, which looks like a thrust in "
                'newtons. Divide it by s["most_thrust"].'
            )
        throttle, gimbal = answer.tolist()
        return min(max(throttle, 0.0), 1.0), gimbal


@dataclass(eq=False)
class Trial(Case):
    """It starts `height` up and falling at `fall`, with the pad `pad` metres to the east."""

    height: float
    fall: float
    pad: float = 0.0
    world: str = "Earth"
    shove: bool = False
    most_fuel: float = rl.Lander().fuel

    def __post_init__(self) -> None:
        side = "east" if self.pad > 0 else "west"
        pad = f"{abs(self.pad):g} m to the {side}" if self.pad else "straight below"
        shove = f" A blow hits the nose at {SHOVE_AT:g} s." * self.shove
        start = f"{self.height:g} m up, falling at {self.fall:g} m/s"
        self.call = f"{self.world}: {start}, with the pad {pad}.{shove}"

    def result(self, session: Session) -> rl.Flight:
        session.forget()  # a controller may keep notes, which are for one landing
        lander, pilot = rl.Lander(height=self.height, vertical_speed=-self.fall), _Pilot(session)
        hop, shoves = rl.Hop(x=self.pad, controller=pilot), [rl.Shove(at=SHOVE_AT)] * self.shove
        try:
            sim = rl.Simulation(lander, hop, *shoves, world=WORLDS[self.world])
            sim.advance(LONGEST)
        except rl.FlightError:
            if pilot.trouble:
                raise pilot.trouble from None
            raise
        return sim.flight

    def fault(self, flight: rl.Flight) -> str:
        summary = flight.summary
        if flight.outcome == "in flight":
            return f"It has not landed after {LONGEST:g} s. {flight.story}"
        if flight.outcome != "landed":
            return flight.story
        if (speed := summary["landing_speed_m_s"]) > FASTEST:
            return f"It touched down at {speed:.1f} m/s, and the limit is {FASTEST:g} m/s."
        if (miss := summary["miss_m"]) > FURTHEST:
            return f"It landed {miss:.1f} m from the pad, and the limit is {FURTHEST:g} m."
        if (fuel := summary["fuel_used_kg"]) > self.most_fuel:
            return f"It burned {fuel:.0f} kg, and the limit is {self.most_fuel:g} kg."
        return ""

    def shortfall(self, result: rl.Flight) -> Shortfall | None:
        if not (fault := self.fault(result)):
            return None
        return Shortfall(fault, f"Likely cause: {self._cause(result)}", partial(_draw, result))

    def _cause(self, flight: rl.Flight) -> str:
        air = _in_the_air(flight)
        tilt, climb = flight["tilt_x_deg"][air], flight["vertical_speed_m_s"][air]
        leans = np.sign(tilt[abs(tilt) > 3])
        swings = np.count_nonzero(np.diff(leans))
        if abs(tilt).max() > 45 and not swings:
            return (
                "nothing brings the nose back. Check the gimbal's sign: a positive angle pushes "
                "the base east, and so turns the nose west."
            )
        if abs(tilt).max() > 45 or swings > 4:
            weak = " In weak gravity, every loop must be slower." * (self.world != "Earth")
            return (
                "it swings more and more. Use turn_deg_s to stop each swing, and make each outer "
                f"loop at least twice as slow as the one inside it.{weak}"
            )
        thrust = flight["thrust_n"][air]
        if np.count_nonzero(abs(np.diff(thrust)) > 0.5 * thrust.max()) > 20:
            return (
                "the engine jumps between off and full. Divide the thrust by most_thrust to get "
                "the throttle. If you do that already, use a smaller gain."
            )
        if climb[-1] > 5 or flight["altitude_m"].max() > 2 * self.height:
            return (
                "there is too much thrust. Up is positive, so the wanted vz must be negative. "
                "The throttle is a share of most_thrust, from 0 to 1."
            )
        if flight.outcome == "in flight" or flight.event("out of fuel"):
            return "it hovers. Ask for a speed that is still downward, about 1 m/s, at the ground."
        if climb[-1] < -FASTEST:
            return (
                "it brakes too late, or too gently. The thrust must carry the weight as well as "
                "slow the fall, and the wanted speed must shrink as the ground comes near."
            )
        if (
            flight.summary["miss_m"] > FURTHEST
            or flight.outcome != "landed"
            or abs(flight["vx_m_s"][air][-1]) > 1.5
        ):
            return (
                "it comes down before it is at rest over the pad. Lean towards the pad, "
                "and stay up until it is below."
            )
        return "it comes down too slowly. Each second in the air costs fuel, so fall fast and brake late."


def _in_the_air(flight: rl.Flight) -> slice:
    """The rows up to the first touch, or the first break."""
    ends = [each.time_s for each in flight.events if each.name in ("touchdown", "link broke")]
    return slice(max(int(np.searchsorted(flight["time_s"], min(ends, default=np.inf))), 1))


def _draw(flight: rl.Flight, figure: "Figure") -> str:
    panels = {
        "altitude_m": "Altitude (m)",
        "vertical_speed_m_s": "vz (m/s)",
        "miss_m": "From the pad (m)",
        "tilt_x_deg": "Tilt (°)",
    }
    air = _in_the_air(flight)
    for axes, (name, label) in zip(figure.subplots(1, 4), panels.items(), strict=True):
        axes.axhline(0, color=theme.GREY, linestyle=":")
        axes.plot(flight["time_s"][air], flight[name][air], color=theme.BLUE, linewidth=2)
        axes.update_datalim([(0, -1), (0, 1)])  # or rounding errors would fill the chart
        axes.autoscale_view()
        axes.set(title=label, xlabel="Time (s)")
    return "The lander's altitude, vertical speed, distance from the pad and tilt, against time."
