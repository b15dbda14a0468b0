"""A knob whose value is a model rocket: one of the samples, or the learner's own upload."""

import html
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets

from rocketlab.errors import BadInput
from rocketlab.formats import catalogue, loading, motors
from rocketlab.formats.files import blaming, within_limit
from rocketlab.formats.motor_files import read_motors
from rocketlab.formats.ork import is_ork
from rocketlab.models.rocket import Rocket
from rocketlab.ui import theme
from rocketlab.ui.guard import in_words
from rocketlab.ui.knobs import Knob

_sample = cache(loading.sample)
_UPLOAD = "Upload your .ork"
# The button adds a count of its files to its words, and ours is always 0.
_NO_COUNT = (
    "<style>.rl-lab .rl-upload.jupyter-button {font-size: 0} .rl-upload i {font-size: 13px}"
    f'.rl-upload::after {{content: "{_UPLOAD}"; font-size: 13px}}</style>'
)
_LACKING = re.compile(r"its motor, (.*), is not in the catalogue\.")


def _is_design(name: str, content: bytes) -> bool:
    name = name.lower()
    return name.endswith(".ork") or (is_ork(content) and not name.endswith(motors.SUFFIXES))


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
            given.append(motors.the_one(found, "it", _lacking(content) if len(found) > 1 else ""))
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


class Design(Knob):
    """Takes a sample's name, a path or a Rocket. The button takes an .ork, and any motor files it needs."""

    def __init__(
        self, samples: Sequence[str] = tuple(loading.SAMPLES), *, label: str = "Rocket"
    ) -> None:
        self.label = label
        self._rockets = {name.capitalize(): _sample(name) for name in samples}
        self._recipes = {name.capitalize(): repr(name) for name in samples}
        self._design: tuple[str, bytes] | None = None

    def build(self, name: str, start: Any, changed: Callable[[], None]) -> None:
        self.name, self._changed = name, changed
        self.menu = ipywidgets.Dropdown(
            options=list(self._rockets), description=self.label
        ).add_class("rl-knob")
        self.upload = ipywidgets.FileUpload(
            accept=".ork,.eng,.rse",
            multiple=True,
            description=_UPLOAD,
            tooltip="An OpenRocket design, and any motor file that it needs",
            layout={"width": "100%", "margin": "0"},
        ).add_class("rl-upload")
        self.message = ipywidgets.HTML(layout={"margin": "0"})
        self.widget = ipywidgets.VBox(
            [self.menu, self.upload, self.message], layout={"grid_gap": "4px", "flex": "none"}
        )
        self._is_listing = False
        if start is not None:
            self.value = start
        self._describe()
        self.menu.observe(lambda _: self._picked(), "value")
        self.upload.observe(
            lambda change: self.receive(
                {file["name"]: bytes(file["content"]) for file in change["new"]}
            ),
            "value",
        )

    @property
    def value(self) -> Any:
        return self._rockets[self.menu.value]

    @value.setter
    def value(self, value: Any) -> None:
        value = self.checked(value)  # a preset may give a name
        label = next((label for label, rocket in self._rockets.items() if rocket == value), None)
        self.menu.value = label or self._list(value.name, value, "rocket")

    def _list(self, label: str, rocket: Rocket, recipe: str) -> str:
        label = f"{label} (yours)"
        self._rockets[label], self._recipes[label] = rocket, recipe
        self._is_listing = True
        self.menu.options, self.menu.value = list(self._rockets), self.menu.value
        self._is_listing = False
        return label

    def checked(self, value: Any) -> Rocket:
        if isinstance(value, str | Path):
            is_file = Path(value).suffix != ""
            rocket = loading.load(value) if is_file else _sample(str(value).lower())
            if (
                isinstance(rocket, Rocket)
                and rocket not in self._rockets.values()
                and hasattr(self, "menu")
            ):
                self._list(Path(value).stem, rocket, repr(str(value)))
            value = rocket
        if not isinstance(value, Rocket):
            raise BadInput(
                f"{self.name} must be a model rocket, a sample's name or a file, not {value!r:.60}."
            )
        return value

    def receive(self, files: dict[str, bytes]) -> None:
        """Motor files go to the last design uploaded. Whatever goes wrong, the last rocket stays."""
        if not files:
            return
        try:
            designs = [name for name, content in files.items() if _is_design(name, content)]
            if len(designs) > 1:
                raise BadInput("Upload one design at a time.")
            if designs:
                self._design = designs[0], files[designs[0]]
            self._open({name: files[name] for name in sorted(files) if name not in designs})
        except Exception as error:
            self._tell(in_words(error), is_error=True)
        self.upload.value = ()  # so that the same file, mended, can be sent again

    def _open(self, motor_files: dict[str, bytes]) -> None:
        if self._design is None:
            raise BadInput("Upload an .ork design first, or together with its motor.")
        name, content = self._design
        rocket = _loaded(name, content, motor_files)
        given = f", {list(motor_files)!r}" if motor_files else ""
        label = self._list(Path(name).stem, rocket, f"rl.load({name!r}{given})")
        if self.menu.value == label:
            self._picked()
        self.menu.value = label

    def _picked(self) -> None:
        if self._is_listing:
            return
        self._describe()
        self._changed()

    def _describe(self) -> None:
        names = dict.fromkeys(mount.motor.name for mount in self.value.mounts)
        stored = dict(self.value.stored).get("apogee_m")
        theirs = f" OpenRocket's apogee: {stored:,.0f} m." if stored else ""
        self._tell(f"On {' and '.join(names) or 'no motor'}.{theirs}")

    def _tell(self, text: str, is_error: bool = False) -> None:
        bar = f"border-left:3px solid {theme.RED};padding-left:5px;" if is_error else ""
        self.message.value = (
            f'{_NO_COUNT}<div class="rl-upload-note tex2jax_ignore" role="{"alert" if is_error else "status"}" '
            f'style="{bar}font-size:12px;line-height:1.3;overflow-wrap:anywhere">'
            f"{html.escape(text)}</div>"
        )

    def extremes(self) -> Sequence[Any]:
        return list(self._rockets.values())

    def pasteable(self) -> str:
        return self._recipes[self.menu.value]
