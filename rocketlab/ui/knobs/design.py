"""A knob whose value is a model rocket: one of the samples, or the learner's own upload."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import ClassVar

from rocketlab.errors import BadInput
from rocketlab.formats import loading
from rocketlab.formats.files import blaming, within_limit
from rocketlab.formats.motors import catalogue, lookup
from rocketlab.formats.motors.curve_files import read_motors
from rocketlab.formats.ork.design import is_ork
from rocketlab.models.model_rocket.rocket import Rocket
from rocketlab.ui.knobs.uploads import UploadMenu

_sample = cache(loading.sample)
_LACKING = re.compile(r"its motor, (.*), is not in the catalogue\.")


def _is_design(name: str, content: bytes) -> bool:
    name = name.lower()
    return name.endswith(".ork") or (is_ork(content) and not name.endswith(lookup.SUFFIXES))


def _lacking(content: bytes) -> str:
    """The designation of the first motor that a design names and the catalogue lacks."""
    try:
        loading.load(content)
    except BadInput as error:
        if found := _LACKING.search(str(error)):
            return catalogue.split_maker(found[1])[1]
    return ""


def _loaded(name: str, content: bytes, motor_files: dict[str, bytes]) -> Rocket:
    """As `load`, with advice for someone who has a button and no keywords."""
    given = []
    for file, text in motor_files.items():
        with blaming(file):
            found = read_motors(within_limit(text), Path(file).stem)
            given.append(lookup.the_one(found, "it", _lacking(content) if len(found) > 1 else ""))
    try:
        rocket = loading.load(content, given)
    except BadInput as error:
        told = str(error).replace("The file", name, 1)
        if lacking := _LACKING.search(told):
            advice = (
                "Upload a file for each of its motors, all at once. In the order of their names, "
                "they fill it from the top stage down."
                if given
                else "Upload its .eng or .rse file with this button."
            )
            told = f"{told[: lacking.end()]} {advice}"
        raise BadInput(told) from None
    if not isinstance(rocket, Rocket):
        raise BadInput(f"{name} is not a model rocket.")
    if not rocket.mounts:
        raise BadInput(f"{name} names no motor. Upload its .eng or .rse file with this button.")
    return rocket


class Design(UploadMenu[Rocket]):
    """Takes a sample's name, a path or a Rocket. The button takes an .ork, and any motor files it needs."""

    noun, invitation = "rocket", "Upload your .ork"
    button_options: ClassVar[dict[str, object]] = {
        "accept": ".ork,.eng,.rse",
        "multiple": True,
        "tooltip": "An OpenRocket design, and any motor file that it needs",
    }

    def __init__(
        self, samples: Sequence[str] = tuple(loading.SAMPLES), *, label: str = "Rocket"
    ) -> None:
        rockets = {name.capitalize(): _sample(name) for name in samples}
        super().__init__(label, rockets, {name.capitalize(): repr(name) for name in samples})
        self._design: tuple[str, bytes] | None = None

    def checked(self, value: object) -> Rocket:
        if isinstance(value, str | Path):
            is_file = Path(value).suffix != ""
            rocket = loading.load(value) if is_file else _sample(str(value).lower())
            is_new = rocket not in self._items.values() and hasattr(self, "menu")
            if is_new and isinstance(rocket, Rocket):
                self._list(Path(value).stem, rocket, repr(str(value)))
            value = rocket
        if not isinstance(value, Rocket):
            raise BadInput(
                f"{self.name} must be a model rocket, a sample's name or a file, not {value!r:.60}."
            )
        return value

    def _take(self, files: dict[str, bytes]) -> None:
        """Motor files go to the last design uploaded."""
        designs = [name for name, content in files.items() if _is_design(name, content)]
        if len(designs) > 1:
            raise BadInput("Upload one design at a time.")
        if designs:
            self._design = designs[0], files[designs[0]]
        motor_files = {name: files[name] for name in sorted(files) if name not in designs}
        if self._design is None:
            raise BadInput("Upload an .ork design first, or together with its motor.")
        name, content = self._design
        rocket = _loaded(name, content, motor_files)
        given = f", {list(motor_files)!r}" if motor_files else ""
        self._offer(Path(name).stem, rocket, f"rl.load({name!r}{given})")

    def _describe(self) -> None:
        names = dict.fromkeys(mount.motor.name for mount in self.value.mounts)
        stored = dict(self.value.stored).get("apogee_m")
        theirs = f" OpenRocket's apogee: {stored:,.0f} m." if stored else ""
        self._tell(f"On {' and '.join(names) or 'no motor'}.{theirs}")
