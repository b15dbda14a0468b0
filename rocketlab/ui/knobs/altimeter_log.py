"""A knob whose value is an altimeter log: one that the lab brings, or the learner's own upload."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import ClassVar, NamedTuple

import ipywidgets

from rocketlab.errors import BadInput, NeedsUnit, suggestion
from rocketlab.formats.logs.altimeter import Log, read_log
from rocketlab.ui.knobs.uploads import UploadMenu


class _Unitless(NamedTuple):
    """A file that states no unit, kept so that the learner can choose one, or think again."""

    name: str
    content: bytes
    unit: str | None = None


class AltimeterLog(UploadMenu[Log]):
    """Takes a Log, a path, or the name of one of `logs`. It asks for a unit, and never guesses one."""

    noun, invitation = "log", "Upload your log"
    button_options: ClassVar[dict[str, object]] = {
        "tooltip": "An altimeter's export: a table with a time and an altitude"
    }

    def __init__(self, logs: Mapping[str, Log], *, label: str = "Altimeter log") -> None:
        if not logs:
            raise BadInput("A log knob needs at least one log to start with.")
        super().__init__(label, dict(logs), {name: repr(name) for name in logs})
        self._unitless: dict[Log, _Unitless] = {}
        self._asked: _Unitless | None = None

    def build(self, name: str, start: object, changed: Callable[[], None]) -> None:
        units = {"It is in feet": "ft", "In metres": "m"}
        self.unit = ipywidgets.ToggleButtons(options=units, value=None).add_class("rl-pages")
        self.unit.style.button_width = "auto"
        super().build(name, start, changed)
        self.widget.children = [*self.widget.children, self.unit]
        self.unit.observe(lambda _: self._unit_chosen(), "value")

    def checked(self, value: object) -> Log:
        if isinstance(value, str) and value in self._items:
            value = self._items[value]
        elif isinstance(value, str | Path) and Path(value).suffix:
            path, value = value, read_log(value)
            if hasattr(self, "menu"):
                self._list(value.name, value, repr(str(path)))
        if not isinstance(value, Log):
            raise BadInput(
                f"{self.name} must be a Log, a file or a name in the menu, not {value!r:.60}. "
                f"{suggestion(str(value), self._items)}"
            )
        return value

    def _take(self, files: dict[str, bytes]) -> None:
        if len(files) > 1:
            raise BadInput("Upload one log at a time.")
        ((name, content),) = files.items()
        try:
            log = read_log(content, name=name)
        except NeedsUnit:
            self._ask(_Unitless(name, content))
            raise BadInput(f"{name} states no unit for its altitude. Which is it?") from None
        except BadInput:
            self._ask(self._unitless.get(self.value))
            raise
        self._offer(name, log, f"rl.read_log({name!r})")

    def _ask(self, file: _Unitless | None) -> None:
        """Show the choice of units for a file, or hide it."""
        self._asked = file
        self.unit.value = file.unit if file else None
        self.unit.layout.display = None if file else "none"

    def _unit_chosen(self) -> None:
        if self._asked is None or self.unit.value in (None, self._asked.unit):
            return
        name, content, unit = self._asked = self._asked._replace(unit=self.unit.value)
        try:
            log = read_log(content, unit, name)
        except BadInput as error:
            self._tell(str(error), is_error=True)
            return
        self._unitless[log] = self._asked
        self._offer(name, log, f"rl.read_log({name!r}, {unit!r})")

    def _describe(self) -> None:
        log = self.value
        self._ask(self._unitless.get(log))
        self._tell(f"{len(log['time_s']):,} samples. Apogee: {log.apogee:,.0f} m.")
