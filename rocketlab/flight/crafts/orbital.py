"""How a flight round a planet is judged and told, whatever flew it."""

from rocketlab.flight.channels import spoken
from rocketlab.flight.result import Summary
from rocketlab.flight.simulation import Simulation

KARMAN_LINE = 100_000.0


def lasting_outcome(now: Simulation | dict[str, float], space: float) -> str | None:
    """ "orbit" or "escape", if the path never again dips below `space`."""
    clear = now["periapsis_m"] > space
    if now["energy_j_kg"] >= 0 and now["altitude_m"] > space:
        return "escape" if clear or now["vertical_speed_m_s"] > 0 else None
    return "orbit" if clear else None


def in_km(metres: float) -> str:
    return f"{metres / 1e3:z,.0f} km"


def orbit_story(summary: Summary, moon: str = "") -> str:
    low, high = in_km(summary["periapsis_m"]), in_km(summary["apoapsis_m"])
    return f"In orbit{moon and f' round {moon}'}: {low} by {high}, inclined {summary['inclination_deg']:.1f}°."


def fell_back_story(periapsis: float, apogee: float, is_down: bool) -> str:
    distance = in_km(abs(periapsis))
    where = f"{distance} underground" if periapsis < 0 else f"only {distance} up, in the air"
    verb = "Fell back" if is_down else "Falling back"
    return f"{verb} from {spoken(apogee, 'm')}: periapsis is {where}."
