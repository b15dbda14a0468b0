"""The controls of a lab. Each stands for one keyword of the lab's function."""

import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any

import ipywidgets
import traitlets

from rocketlab.errors import BadInput, suggestion
from rocketlab.flight.channels import channel
from rocketlab.models.description import number
from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.widget import BrowserWidget

# Keywords that are SI without saying so.
BARE_UNITS = {
    "m/s": ("speed", "exhaust_velocity"),
    "kg": ("mass", "payload", "fuel", "dry_mass"),
    "m": ("height", "altitude", "diameter", "radius", "rail"),
    "s": ("dt",),
    "kg/s": ("burn_rate",),
    "m/s²": ("gravity",),
}


def caption(name: str, label: str | None, unit: str | None = None) -> str:
    if unit is None:
        unit = next(
            (unit for unit, names in BARE_UNITS.items() if name in names), channel(name).unit
        )
    words = label or channel(name).label
    return f"{words} ({unit})" if unit else words


class Knob:
    """Subclass this for a control of your own: `widget`, and a `value` to read and write."""

    widget: Any
    name: str

    def build(self, name: str, start: Any, changed: Callable[[], None]) -> None:
        """Make the widget. `start` is the function's default, or None if it has none."""
        self.name, self.widget = name, self._make(name, start).add_class("rl-knob")
        self.widget.observe(lambda _: changed(), "value")

    def _make(self, name: str, start: Any) -> Any:
        raise NotImplementedError

    @property
    def value(self) -> Any:
        return self.widget.value

    @value.setter
    def value(self, value: Any) -> None:
        self.widget.value = value

    def checked(self, value: Any) -> Any:
        """The value as this knob would hold it, or BadInput."""
        return value

    def nearest(self, value: Any) -> Any:
        """The closest value that it can take, for a drag that runs past its end."""
        return value

    def extremes(self) -> Sequence[Any]:
        """The values that a test should drive it to."""
        raise NotImplementedError

    def pasteable(self) -> str:
        return repr(self.value)


class _Track(BrowserWidget):
    """ipywidgets' own slider rounds a value that was typed or preset to its step. This one does not."""

    _esm = beside(__file__, "slider.js")
    value, low, high, step = (traitlets.Float().tag(sync=True) for _ in range(4))
    is_log = traitlets.Bool().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)


class Slider(Knob):
    """With `log`, `step` is in powers of ten. Click the number to type one."""

    def __init__(
        self,
        low: float,
        high: float,
        step: float | None = None,
        *,
        label: str | None = None,
        unit: str | None = None,
        log: bool = False,
    ) -> None:
        self.low, self.high = number("A slider's low end", low), number("A slider's high end", high)
        if low >= high or (log and low <= 0):
            raise BadInput(
                f"A slider must run upward, and from above 0 if log: not {low} to {high}."
            )
        usual = 0.05 if log else 10.0 ** math.floor(math.log10((high - low) / 50))
        self.step = number("A slider's step", usual if step is None else step, 1e-12)
        self.label, self.unit, self.log = label, unit, log

    def _make(self, name: str, start: Any) -> Any:
        self.name = name
        value = self.checked((self.low + self.high) / 2 if start is None else start)
        label = caption(name, self.label, self.unit)
        return _Track(
            value=value, low=self.low, high=self.high, step=self.step, is_log=self.log, label=label
        )

    @property
    def value(self) -> Any:
        value = self.widget.value
        return int(value) if value.is_integer() else value

    @value.setter
    def value(self, value: Any) -> None:
        self.widget.value = value

    def checked(self, value: Any) -> float:
        return number(self.name, value, self.low, self.high)

    def nearest(self, value: Any) -> float:
        stepped = (
            value if self.log else self.low + round((value - self.low) / self.step) * self.step
        )
        return min(max(round(stepped, 10), self.low), self.high)

    def extremes(self) -> Sequence[Any]:
        return self.low, self.high


class Choice(Knob):
    """A list of values, or a mapping from what the learner reads to the value."""

    def __init__(
        self, options: Sequence[Any] | Mapping[str, Any], *, label: str | None = None
    ) -> None:
        self.options = (
            dict(options) if isinstance(options, Mapping) else {str(v): v for v in options}
        )
        self.label = label

    def _make(self, name: str, start: Any) -> Any:
        self.name = name
        value = next(iter(self.options.values())) if start is None else self.checked(start)
        return ipywidgets.Dropdown(
            options=list(self.options.items()), value=value, description=caption(name, self.label)
        )

    def checked(self, value: Any) -> Any:
        if value not in self.options.values():
            raise BadInput(
                f"{self.name} cannot be {value!r}. {suggestion(value, map(str, self.options.values()))}"
            )
        return value

    def extremes(self) -> Sequence[Any]:
        return list(self.options.values())


class Switch(Knob):
    def __init__(self, label: str | None = None) -> None:
        self.label = label

    def _make(self, name: str, start: Any) -> Any:
        return ipywidgets.Checkbox(
            value=bool(start), description=caption(name, self.label), indent=False
        )

    def checked(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise BadInput(f"{self.name} must be True or False, not {value!r}.")
        return value

    def extremes(self) -> Sequence[Any]:
        return False, True


def as_knob(name: str, shorthand: Any) -> Knob:
    """(low, high[, step]) is a slider, a list or a dict a choice, and True or False a switch."""
    if isinstance(shorthand, Knob):
        return shorthand
    if isinstance(shorthand, bool):
        return Switch()
    if (
        isinstance(shorthand, tuple)
        and len(shorthand) in (2, 3)
        and all(isinstance(v, Real) for v in shorthand)
    ):
        return Slider(*shorthand)
    if isinstance(shorthand, list | tuple | dict) and shorthand:
        return Choice(shorthand)
    raise BadInput(
        f"The knob {name} must be (low, high), a list of choices, True or False; not {shorthand!r}."
    )
