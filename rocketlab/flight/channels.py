"""Names, labels and units of everything that a flight records or sums up.

A name ends in its SI unit, so even a learner's own channel gets a label and a unit.
"""

import math
import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from rocketlab.models.units import US_UNITS, speaks_us

# Longest first, so that "_m_s" is not taken for "_s".
UNITS = {ending: unit.symbol for ending, unit in US_UNITS.items()} | {
    "_kg_m3": "kg/m³",
    "_pa_deg": "Pa·°",
    "_deg_s": "°/s",
    "_w_m2": "W/m²",
    "_j_m2": "J/m²",
    "_m2_s": "m²/s",
    "_j_kg": "J/kg",
    "_m_s2": "m/s²",
    "_kg_s": "kg/s",
    "_km_s": "km/s",
    "_m_s": "m/s",
    "_n_m": "N/m",
    "_percent": "%",
    "_deg": "°",
    "_cal": "calibres",
    "_bar": "bar",
    "_m2": "m²",
    "_m3": "m³",
    "_kg": "kg",
    "_km": "km",
    "_mm": "mm",
    "_ns": "N·s",
    "_pa": "Pa",
    "_j": "J",
    "_k": "K",
    "_m": "m",
    "_n": "N",
    "_s": "s",
    "_t": "t",
}

# "_g" is not among the endings, because it may mean grams or an acceleration.
IN_GRAMS = {"ballast_g": "Ballast"}

# Where the name does not read well enough as it is.
LABELS = {
    "aoa_deg": "Angle of attack",
    "delta_v_m_s": "Δv",
    "delta_v_spent_m_s": "Δv spent",
    "delta_v_left_m_s": "Δv left",
    "ideal_delta_v_m_s": "Ideal Δv",
    "energy_j_kg": "Orbital energy",
    "fuel_kg": "Fuel left",
    "margin_cal": "Stability margin",
    "max_q_pa": "Max-Q",
    "max_speed_m_s": "Top speed",
    "q_alpha_pa_deg": "q·α",
    "thrust_to_weight": "Thrust ÷ weight",
    "link_force_n": "Peak link force",
    "max_link_force_n": "Greatest link force",
    "max_leg_force_n": "Greatest leg force",
    "miss_m": "From the target",
    "tilt_x_deg": "Tilt east",
    "tilt_y_deg": "Tilt north",
    "shield_kg": "Shield left",
    "peak_g": "Peak g",
    "sphere_gap_m": "To the sphere's edge",
    "cg_m": "CG",
    "cp_m": "CP",
    "isp_s": "Specific impulse",
    "max_mach": "Top Mach",
    "x_m": "x",
    "y_m": "y",
    "z_m": "z",
}

# Each unit's larger sibling, how many SI units it is, and the size from which it reads better.
LARGER = {
    "m": ("km", 1e3, 1e4),
    "kg": ("t", 1e3, 1e4),
    "N": ("kN", 1e3, 1e4),
    "Pa": ("kPa", 1e3, 1e4),
    "Pa·°": ("kPa·°", 1e3, 1e4),
    "W/m²": ("kW/m²", 1e3, 1e4),
    "J/m²": ("MJ/m²", 1e6, 1e6),
    "J": ("kJ", 1e3, 1e4),
    "J/kg": ("MJ/kg", 1e6, 1e6),
    "s": ("min", 60.0, 3e3),
    "min": ("h", 3600.0, 3 * 3600.0),
    "h": ("days", 86_400.0, 2 * 86_400.0),
}

# The most decimals that mean anything in a unit, where that is not three.
DECIMALS = {"K": 0, "°": 1, "°/s": 1, "%": 1, "m": 2, "m/s": 2, "m/s²": 2, "N": 2, "calibres": 2}
DECIMALS["kg/m³"] = 9  # thin air still presses on a fast rocket, so it must not read as none

DECIMALS |= {"°F": 0, "ft": 1, "in": 2, "ft/s": 1, "mph": 1, "ft/s²": 1, "oz": 2}

# For a user who has chosen US units: each metric unit's size in SI, and the one that replaces it.
# Impulse stays in N·s, as it does on an American motor's label.
IN_US = {
    **{"m": (1, "_ft"), "km": (1e3, "_mi"), "cm": (1e-2, "_in"), "mm": (1e-3, "_in")},
    **{"kg": (1, "_lb"), "g": (1e-3, "_oz"), "m/s": (1, "_ft_s"), "m/s²": (1, "_ft_s2")},
    **{"N": (1, "_lbf"), "Pa": (1, "_psi"), "J": (1, "_ft_lbf"), "m²": (1, "_ft2")},
    "kg/m³": (1, "_lb_ft3"),
}
_ON_THE_ROCKET = re.compile(r"\b(cg|cp|position|length|diameter|span|chord|thickness|radius)\b")
LONGEST_IN_INCHES, HEAVIEST_IN_OUNCES = 1.5, 1.5  # m and kg

# Speeds that are measured against the ground or, for a satellite, against the stars.
RELATIVE_SPEEDS = ("speed_m_s", "max_speed_m_s", "horizontal_speed_m_s", "sensed_speed_m_s")


class Channel(NamedTuple):
    name: str
    label: str
    unit: str

    def unit_for(self, size: float) -> tuple[str, float]:
        """The unit in which values of this size read best, and how many SI units it is."""
        best = self.unit, 1.0
        if self.unit in IN_US and speaks_us():
            return self._us_unit_for(abs(size))
        while best[0] in LARGER and abs(size) >= (larger := LARGER[best[0]])[2]:
            best = larger[:2]
        return best

    def _us_unit_for(self, size: float) -> tuple[str, float]:
        (scale, ending), words = IN_US[self.unit], self.name.replace("_", " ")
        is_a_part = _ON_THE_ROCKET.search(words) and "rail" not in words
        if self.unit == "m" and (is_a_part or (not words and 0 < size < LONGEST_IN_INCHES)):
            ending = "_in"
        elif self.unit == "kg" and size < HEAVIEST_IN_OUNCES:
            ending = "_oz"
        elif self.unit == "m/s" and ("wind" in words or "gust" in words):
            ending = "_mph"
        return US_UNITS[ending].symbol, US_UNITS[ending].size / scale

    def format(self, value: object, decimals: int | None = None) -> str:
        """A value as a person would say it: with a unit, and `rounded` unless `decimals` are given."""
        if not isinstance(value, float | int) or isinstance(value, bool):
            return "—" if value is None else str(value)
        if not math.isfinite(value):
            return "—" if math.isnan(value) else "∞"
        if self.unit == "K" and speaks_us():
            return spoken(US_UNITS["_degf"].of(value), "°F")
        if decimals is None:
            unit, factor = self.unit_for(value)
            number = rounded(value / factor, DECIMALS.get(unit, 3))
        else:  # which are meant for a unit of about the size of its own
            unit, factor = self.unit_for(value) if speaks_us() else (self.unit, 1.0)
            decimals += max(round(math.log10(factor)), 0)
            number = f"{value / factor:z,.{decimals}f}".replace("-", "−")
        return f"{number}{'' if unit.startswith('°') and unit != '°F' else ' '}{unit}".strip()


def rounded(value: float, most_decimals: int = 3) -> str:
    """Three figures, or two below 1, and every digit before the point. The minus is a real one."""
    exponent = int(f"{value:.2e}".partition("e")[2] or 0)  # after rounding: 9.996 is 10.0
    decimals = (2 if exponent >= 0 else 1) - exponent
    text = f"{value:z,.{min(max(decimals, 0), most_decimals)}f}"
    return ("0" if float(text.replace(",", "")) == 0 else text).replace("-", "−")


@cache
def channel(name: str) -> Channel:
    if name in IN_GRAMS:
        return Channel(name, IN_GRAMS[name], "g")
    suffix = next((suffix for suffix in UNITS if name.endswith(suffix)), "")
    words = name.removesuffix(suffix).replace("_", " ")
    in_si = name.removesuffix(suffix) + US_UNITS[suffix].si_ending if suffix in US_UNITS else name
    return Channel(name, LABELS.get(in_si, words[:1].upper() + words[1:]), UNITS.get(suffix, ""))


def label_in(moment: Mapping[str, float], name: str) -> str:
    """A name's label in a flight, given its channels at one moment.

    A speed says what it is measured against, unless the flight has only one speed.
    """
    label = channel(name).label
    if name not in RELATIVE_SPEEDS or "speed_m_s" not in moment:
        return label
    if "periapsis_m" in moment and "orbital_speed_m_s" not in moment:
        return label.lower().replace("speed", "orbital speed").capitalize()
    others = (moment[key] for key in ("orbital_speed_m_s", "airspeed_m_s") if key in moment)
    is_alone = all(abs(other - moment["speed_m_s"]) < 0.01 for other in others)
    return label if is_alone else f"{label} over the ground"


def spoken(value: float, unit: str, decimals: int | None = None) -> str:
    """Format a value in a unit such as "m" or "m/s"."""
    return Channel("", "", unit).format(float(value), decimals)
