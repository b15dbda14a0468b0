"""Judging a model rocket's flight from what was recorded."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rocketlab.flight.channels import channel, spoken
from rocketlab.flight.crafts.model_rocket import mishaps
from rocketlab.flight.crafts.model_rocket.history import History
from rocketlab.flight.crafts.model_rocket.openrocket_gap import differs_from_openrocket
from rocketlab.flight.result import Recording, Summary
from rocketlab.kernels.rocket_air import STALL
from rocketlab.kernels.stepping import TIME
from rocketlab.models.geography import place_from_pad
from rocketlab.models.model_rocket.aerodynamics import Coefficients, has_a_weak_plane
from rocketlab.models.model_rocket.rocket import Rocket
from rocketlab.models.units import about_a_model_rocket

SAFE_LANDING = 15.0  # m/s of descent
FAST_DEPLOYMENT = 20.0  # m/s through the air
TUMBLING_DEG = 60.0  # angle of attack, while still at speed
STALL_DEG = math.degrees(math.asin(STALL))
STRAIGHT_DEG = 2.0  # angle of attack, under which the margin is the rocket's own and not the wind's


def outcome(recording: Recording, history: History, ending: str | None) -> str:
    if ending != "down":
        return ending or "in flight"
    # Under a canopy it drifts with the wind, which does no harm. With none, no landing is safe.
    is_slow = -recording["vertical_speed_m_s"][-1] <= SAFE_LANDING
    return "landed" if history.has_canopy and is_slow else "crashed"


def _row_at(recording: Recording, time: float) -> int:
    return int(recording.rows[:, TIME].searchsorted(time))


def _tumbled(recording: Recording, history: History) -> bool:
    """Side on to the air, or stalled and unstable, off the rail while any motor was pushing."""
    exit_, burnout = recording.event("rail exit"), recording.event("burnout")
    if exit_ is None:
        return False
    end = burnout.time_s + 0.5 if burnout else recording["time_s"][-1]
    first, last = _row_at(recording, exit_.time_s), _row_at(recording, end)
    rows: slice | NDArray[np.intp] = slice(first, last)
    if len(history.lit) > 1:
        rows = np.r_[rows, last + np.flatnonzero(recording["thrust_n"][last:])]
    angles, least = recording["aoa_deg"][rows], max(STALL_DEG, 2 * exit_["aoa_deg"])
    if not len(angles) or angles[angles.argmax()] <= least:
        return False
    is_unstable = recording["margin_cal"][rows] < 0
    return bool(((angles > least) & (is_unstable | (angles > TUMBLING_DEG))).any())


def _calibres(margin: float) -> str:
    return f"{margin:.2f} calibres".replace("-", "−")


def _least_stable_row(recording: Recording, history: History) -> int | None:
    """On the way up, since staging and speed both move the margin."""
    if not (exit_ := recording.event("rail exit")) or history.rocket.follow:
        return None
    end = min([history.canopies[0].time if history.canopies else math.inf, _top(recording)])
    first, last = _row_at(recording, exit_.time_s), _row_at(recording, end)
    [straight] = (recording["aoa_deg"][first:last] < STRAIGHT_DEG).nonzero()
    margins = recording["margin_cal"][first:last][straight]
    return first + straight.item(margins.argmin()) if len(straight) else None


def _stability(recording: Recording, history: History, summary: Summary) -> Iterator[str]:
    margin = summary["margin_cal"]
    if margin < 1:
        yield f"Its stability margin off the rail is {_calibres(margin)}, which is under 1."
    has_fallen = summary["least_margin_cal"] < min(1, margin - 0.1)
    if has_fallen and (worst := _least_stable_row(recording, history)) is not None:
        then = recording.at(recording["time_s"][worst])
        yield (
            f"Its stability margin falls to {_calibres(then['margin_cal'])} after "
            f"{then['time_s']:.1f} s, at Mach {then['mach']:.2f}."
        )
    if has_a_weak_plane(history.rocket.pieces) and history.rocket.built()[1].measured.size == 0:
        yield "Its fins are uneven, so its margin and its flight are those of its least stable plane."


def _past_its_table(rocket: Rocket, mach: float) -> Iterator[str]:
    """A table of one Mach number is a constant, and is meant to hold at all speeds."""
    drag, machs = rocket.drag, set()
    if isinstance(drag, Coefficients):
        machs = {row[0] for row in drag.rows}
    elif drag and "drag" not in rocket.classic:
        machs = {min(drag.power_off)[0], max(drag.power_off)[0]}
    if len(machs) > 1 and mach > max(machs) + 0.02:
        yield (
            f"It reached Mach {mach:.2f}, but its drag table ends at Mach {max(machs):.2f}. "
            "The last value was used beyond that."
        )


def _top(recording: Recording) -> float:
    apogee = recording.event("apogee")
    return apogee.time_s if apogee else math.inf


def summary(recording: Recording, history: History) -> Summary:
    rocket = history.rocket
    exit_, landing = recording.event("rail exit"), recording.event("landing")
    deployments = [event for event in recording.events if event.name == "deployment"]
    burnouts = [event for event in recording.events if event.name == "burnout"]
    cg, cp = (exit_["cg_m"], exit_["cp_m"]) if exit_ else (rocket.cg(), rocket.cp())
    margin = exit_["margin_cal"] if exit_ else rocket.margin()
    climb = slice(_row_at(recording, deployments[0].time_s) if deployments else None)
    worst = _least_stable_row(recording, history)
    least_margin = margin if worst is None else min(margin, float(recording["margin_cal"][worst]))
    reading = float(recording.world.barometric_altitude(recording.peak("altitude_m")))
    east, north = float(recording["x_m"][-1]), float(recording["y_m"][-1])
    latitude, longitude = place_from_pad(recording.world, east, north) or (None, None)
    return {
        "barometric_apogee_m": reading if math.isfinite(reading) else None,
        "east_m": east,
        "north_m": north,
        "latitude_deg": latitude,
        "longitude_deg": longitude,
        "liftoff_mass_kg": float(recording["mass_kg"][0]),
        "cg_m": cg,
        "cp_m": cp,
        "margin_cal": margin,
        "least_margin_cal": least_margin,
        "rail_exit_speed_m_s": exit_["speed_m_s"] if exit_ else None,
        "max_mach": recording.peak("mach"),
        "max_acceleration_m_s2": float(recording["acceleration_m_s2"][climb].max(initial=0)),
        "burnout_altitude_m": burnouts[-1]["altitude_m"] if burnouts else None,
        "deployment_speed_m_s": max((one["airspeed_m_s"] for one in deployments), default=None),
        "landing_speed_m_s": landing["speed_m_s"] if landing else None,
        "tumbled": _tumbled(recording, history),
    }


@about_a_model_rocket()
def warnings(
    recording: Recording, history: History, summary: Summary, ending: str | None
) -> list[str]:
    told = list(history.rocket.notes)
    if summary["tumbled"]:
        told.append("It tumbled.")
    told += _stability(recording, history, summary)
    told += mishaps.of_motors(recording, history, ending)
    told += mishaps.of_recovery(recording, history, ending)
    for event in recording.events:
        if event.name == "deployment" and event["airspeed_m_s"] > FAST_DEPLOYMENT:
            speed = spoken(event["airspeed_m_s"], "m/s", 0)
            told.append(f"{event.detail} opened fast, at {speed}.")
    told += _past_its_table(history.rocket, summary["max_mach"])
    told += differs_from_openrocket(recording, history)
    return list(dict.fromkeys(told))  # twin motors or parachutes share a mishap


@about_a_model_rocket()
def story(recording: Recording, history: History, summary: Summary) -> str:
    if summary["outcome"] == "did not lift off":
        cause = "its thrust never carried it off the rail" if history.lit else "no motor was lit"
        told = f"Did not lift off: {cause}."
    elif summary["landing_speed_m_s"] is None:
        height = spoken(recording.last["altitude_m"], "m")
        told = f"In flight after {spoken(summary['flight_time_s'], 's')}, {height} up."
    else:
        arrival = "landed" if summary["outcome"] == "landed" else "hit the ground"
        top, distance = (
            spoken(summary["apogee_m"], "m"),
            channel("range_m").format(summary["range_m"], 0),
        )
        fall = spoken(-recording["vertical_speed_m_s"][-1], "m/s", 1)
        told = f"Reached {top}, and {arrival} {distance} from the pad, falling at {fall}."
    return " ".join([told, *summary["warnings"]])
