"""Judging a model rocket's flight from what was recorded."""

from rocketlab.flight.channels import spoken
from rocketlab.flight.result import Recording, Summary
from rocketlab.models.model_rocket.rocket import Rocket

SAFE_LANDING = 15.0  # m/s of descent
FAST_DEPLOYMENT = 20.0  # m/s through the air
TUMBLING_DEG = 60.0  # angle of attack, while still at speed


def outcome(recording: Recording, ending: str | None) -> str:
    if ending != "down":
        return ending or "in flight"
    # Under a canopy it drifts with the wind, which does no harm. A fast glide is another matter.
    speed = recording.last["vertical_speed_m_s" if recording.event("deployment") else "speed_m_s"]
    return "landed" if abs(speed) <= SAFE_LANDING else "crashed"


def _tumbled(recording: Recording) -> bool:
    """Side on to the air, off the rail, when the motor was still pushing."""
    exit_, burnout = recording.event("rail exit"), recording.event("burnout")
    if exit_ is None:
        return False
    time = recording["time_s"]
    first, last = time.searchsorted([exit_.time_s, burnout.time_s + 0.5 if burnout else time[-1]])
    worst = float(recording["aoa_deg"][first:last].max(initial=0))
    return worst > max(TUMBLING_DEG, 2 * exit_["aoa_deg"])


def summary(recording: Recording, rocket: Rocket) -> Summary:
    exit_, landing = recording.event("rail exit"), recording.event("landing")
    deployments = [event for event in recording.events if event.name == "deployment"]
    burnouts = [event for event in recording.events if event.name == "burnout"]
    cg, cp = (exit_["cg_m"], exit_["cp_m"]) if exit_ else (rocket.cg(), rocket.cp())
    margin = (cp - cg) / rocket.diameter
    climb = slice(recording["time_s"].searchsorted(deployments[0].time_s) if deployments else None)

    warnings = list(rocket.notes)
    if tumbled := _tumbled(recording):
        warnings.append("It tumbled.")
    if margin < 1:
        calibres = f"{margin:.2f} calibres".replace("-", "−")
        warnings.append(f"Its stability margin off the rail is {calibres}, which is under 1.")
    for event in deployments:
        if event["airspeed_m_s"] > FAST_DEPLOYMENT:
            warnings.append(f"{event.detail} opened fast, at {event['airspeed_m_s']:.0f} m/s.")
    return {
        "east_m": float(recording["x_m"][-1]),
        "north_m": float(recording["y_m"][-1]),
        "liftoff_mass_kg": float(recording["mass_kg"][0]),
        "cg_m": cg,
        "cp_m": cp,
        "margin_cal": margin,
        "rail_exit_speed_m_s": exit_["speed_m_s"] if exit_ else None,
        "max_mach": recording.peak("mach"),
        "max_acceleration_m_s2": float(recording["acceleration_m_s2"][climb].max(initial=0)),
        "burnout_altitude_m": burnouts[-1]["altitude_m"] if burnouts else None,
        "deployment_speed_m_s": deployments[0]["airspeed_m_s"] if deployments else None,
        "landing_speed_m_s": landing["speed_m_s"] if landing else None,
        "tumbled": tumbled,
        "warnings": warnings,
    }


def story(recording: Recording, summary: Summary) -> str:
    if summary["outcome"] == "did not lift off":
        told = "Did not lift off: its thrust never carried it off the rail."
    elif summary["landing_speed_m_s"] is None:
        height = spoken(recording.last["altitude_m"], "m")
        told = f"In flight after {spoken(summary['flight_time_s'], 's')}, {height} up."
    else:
        arrival = "landed" if summary["outcome"] == "landed" else "hit the ground"
        told = (
            f"Reached {spoken(summary['apogee_m'], 'm')}, and {arrival} {summary['range_m']:,.0f} m "
            f"from the pad, falling at {-recording.last['vertical_speed_m_s']:.1f} m/s."
        )
    return " ".join([told, *summary["warnings"]])
