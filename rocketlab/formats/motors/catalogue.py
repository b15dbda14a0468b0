"""Motors by name, from the offline copy of ThrustCurve.org's catalogue."""

import difflib
import gzip
import json
import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from rocketlab.folders import DATA
from rocketlab.models.model_rocket.motor import Motor

CATALOGUE = DATA / "motors.json.gz"
NICKNAMES = {
    "at": "aerotech",
    "cti": "cesaroni",
    "ces": "cesaroni",
    "ht": "hypertek",
    "animal": "amw",
    "sf": "southerncross",
}
_PARTS = re.compile(r"(?:(\d\d+)[- ]?)?((?:1/[248])?[A-Z]\d+(?:\.\d+)?)(.*)")


class Name(NamedTuple):
    """A designation taken apart: 269H110-WH-14A is 269, H110, WH and 14."""

    impulse: str
    common: str
    propellant: str
    delay: float | None

    def could_be(self, other: "Name") -> bool:
        """Whether the two agree in all that both of them state."""
        is_same_impulse = self.impulse == other.impulse or not (self.impulse and other.impulse)
        shorter, longer = sorted((self.propellant, other.propellant), key=len)
        return self.common == other.common and is_same_impulse and longer.startswith(shorter)


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()


@cache
def parse(designation: str) -> Name:
    text = designation.upper().replace("½", "1/2").replace("¼", "1/4").replace("⅛", "1/8").strip()
    if not (found := _PARTS.fullmatch(text)):
        return Name("", _plain(text), "", None)
    letters, delay = "", None
    for token in filter(None, re.split(r"[-_ ]", found[3])):
        if timed := re.fullmatch(r"(\d{1,2})([A-Z]*)", token):
            delay, letters = float(timed[1]), letters + (timed[2] if timed[2] != "A" else "")
        elif token != "P":  # plugged
            letters += token
    return Name(found[1] or "", found[2], letters, delay)


@cache
def entries() -> list[dict[str, Any]]:
    return json.loads(gzip.decompress(CATALOGUE.read_bytes()))["motors"]


def _motor(entry: dict[str, Any], delay: float | None) -> Motor:
    fields = {key: value for key, value in entry.items() if key not in ("maker", "common")}
    fields["samples"] = list(zip(entry["samples"][::2], entry["samples"][1::2], strict=True))
    return Motor(**fields, delay=delay)


def _made_by(entry: dict[str, Any], maker: str) -> bool:
    word = _plain(maker.split()[0])
    wanted, names = NICKNAMES.get(word, word), (entry["manufacturer"], entry["maker"])
    return len(wanted) > 1 and any(_plain(name).startswith(wanted) for name in names)


def split_maker(typed: str) -> tuple[str, str]:
    """ "Estes C6-5" is the maker Estes and the designation C6-5."""
    words = re.sub(r"_(?=[^_]*\d)", " ", typed).split()
    starts = (n for n in range(len(words)) if _PARTS.fullmatch(" ".join(words[n:]).upper()))
    cut = next(starts, len(words) - 1)
    return " ".join(words[:cut]), " ".join(words[cut:])


def best_matches(designation: str, candidates: Sequence[str]) -> list[int]:
    """Which designations agree with one that was typed: exactly if any do, or else in what it says."""
    wanted = parse(designation)
    names = list(map(parse, candidates))
    fitting = [n for n, name in enumerate(names) if name.could_be(wanted)]
    if not (wanted.propellant or wanted.impulse):
        return fitting
    exact = [n for n in fitting if _plain(candidates[n]) == _plain(designation)]
    stated = [n for n in fitting if names[n].impulse == wanted.impulse]
    if not wanted.impulse:
        stated = [n for n in stated if names[n].propellant == wanted.propellant]
    return exact or stated or fitting


def search(designation: str, maker: str = "") -> list[Motor]:
    """Every motor that a name could mean. A delay in the name, as in C6-5, goes with it."""
    pool = [entry for entry in entries() if not maker or _made_by(entry, maker)]
    found = best_matches(designation, [entry["designation"] for entry in pool])
    found = found or [n for n, e in enumerate(pool) if _plain(e["common"]) == _plain(designation)]
    return [_motor(pool[n], parse(designation).delay) for n in found]


def nearest(designation: str) -> list[str]:
    names = {e["designation"].upper(): f"{e['manufacturer']} {e['designation']}" for e in entries()}
    close = difflib.get_close_matches(designation.upper(), names, n=3, cutoff=0.7)
    return [names[name] for name in close]
