"""A knob whose value is a model rocket: one of the samples, or the learner's own upload."""

import html
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets

from rocketlab.errors import BadInput
from rocketlab.formats import loading, motors
from rocketlab.formats.files import blaming, within_limit
from rocketlab.formats.motor_files import read_motors
from rocketlab.formats.ork import is_ork
from rocketlab.models.motor import Motor
from rocketlab.models.rocket import Rocket
from rocketlab.ui import theme
from rocketlab.ui.guard import in_words
from rocketlab.ui.knobs import Knob

_sample = cache(loading.sample)


class Design(Knob):
    """Takes a sample's name, a path or a Rocket. The button takes an .ork, and any motor files it needs."""

    def __init__(
        self, samples: Sequence[str] = tuple(loading.SAMPLES), *, label: str = "Rocket"
    ) -> None:
        self.label = label
        self._rockets = {name.capitalize(): _sample(name) for name in samples}
        self._recipes = {name.capitalize(): repr(name) for name in samples}
        self._design: tuple[str, bytes] | None = None
        self._motors: dict[str, Motor] = {}

    def build(self, name: str, start: Any, changed: Callable[[], None]) -> None:
        self.name, self._changed = name, changed
        self.menu = ipywidgets.Dropdown(
            options=list(self._rockets), description=self.label
        ).add_class("rl-knob")
        self.upload = ipywidgets.FileUpload(
            accept=".ork,.eng,.rse",
            multiple=True,
            description="Your own .ork",
            layout={"width": "100%"},
        )
        self.message = ipywidgets.HTML()
        self.widget = ipywidgets.VBox(
            [self.menu, self.upload, self.message], layout={"grid_gap": "4px"}
        )
        self._is_listing = False
        if start is not None:
            self.value = self.checked(start)
        self.menu.observe(lambda _: self._is_listing or changed(), "value")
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
        """A design that lacks its motor waits for the file. Whatever goes wrong, the last rocket stays."""
        if not files:
            return
        try:
            for name, content in files.items():
                if name.lower().endswith(".ork") or (
                    is_ork(content) and not name.lower().endswith(motors.SUFFIXES)
                ):
                    self._design, self._motors = (name, content), {}
            for name, content in files.items():
                if not self._design or name != self._design[0]:
                    with blaming(name):
                        self._motors[name] = motors.the_one(
                            read_motors(within_limit(content), Path(name).stem), "it"
                        )
            self._fly_the_upload()
        except Exception as error:
            self._tell(
                in_words(error).replace("with motors=[…] or --motor", "with this button"), theme.RED
            )
        self.upload.value = ()  # so that the same file, mended, can be sent again

    def _fly_the_upload(self) -> None:
        if self._design is None:
            raise BadInput("Upload an .ork design first, or together with its motor.")
        name, content = self._design
        try:
            rocket = loading.load(content, list(self._motors.values()))
        except BadInput as error:
            raise BadInput(str(error).replace("The file", name, 1)) from None
        if not rocket.mounts:
            raise BadInput(f"{name} names no motor. Upload its .eng or .rse file with this button.")
        given = f", {list(self._motors)!r}" if self._motors else ""
        label = self._list(Path(name).stem, rocket, f"rl.load({name!r}{given})")
        stored = dict(rocket.stored).get("apogee_m")
        theirs = f" OpenRocket's apogee for it is {stored:,.0f} m." if stored else ""
        self._tell(
            f"{' and '.join(mount.motor.name for mount in rocket.mounts)}.{theirs}", "inherit"
        )
        if self.menu.value == label:
            self._changed()
        self.menu.value = label

    def _tell(self, text: str, colour: str) -> None:
        self.message.value = (
            f'<small class="tex2jax_ignore" style="color:{colour}">{html.escape(text)}</small>'
        )

    def extremes(self) -> Sequence[Any]:
        return list(self._rockets.values())

    def pasteable(self) -> str:
        return self._recipes[self.menu.value]
