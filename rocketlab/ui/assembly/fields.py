"""The boxes and menus of the assembly building: what each shows, and what it changes."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from operator import attrgetter
from typing import Any, Generic, TypeVar

import ipywidgets

from rocketlab.errors import BadInput
from rocketlab.models.launcher.layout import stage_length
from rocketlab.models.launcher.vehicle import CATALOGUE, Stage, Vehicle
from rocketlab.models.parts import ENGINES, TANKS
from rocketlab.ui.assembly import edits

TONNE = KILONEWTON = 1000.0

Owner = TypeVar("Owner", Stage, Vehicle)


def select(menu: ipywidgets.Widget, options: tuple[object, ...], value: object) -> None:
    with menu.hold_sync():  # new options move the selection, which the page must not see
        if menu.options != options:
            menu.options = options
        menu.value = value


@dataclass(frozen=True)
class Field(Generic[Owner]):
    """Words to type. `read` takes a stage or a vehicle, and `write` gives a changed copy of it."""

    label: str
    read: Callable[[Owner], Any]
    write: Callable[[Owner, Any], Owner]
    _: KW_ONLY
    columns: int = 2  # of six

    def make(self) -> ipywidgets.DOMWidget:
        return ipywidgets.Text(description=self.label, continuous_update=False)

    def show(self, widget: ipywidgets.DOMWidget, owner: Owner) -> None:
        widget.value = self.read(owner)

    def apply(self, owner: Owner, entry: str) -> Owner:
        return self.write(owner, entry)


@dataclass(frozen=True)
class Number(Field[Owner]):
    """A text box, since a browser's number box swallows a mistake without a word."""

    low: float
    high: float
    unit: float = 1.0  # in SI

    def show(self, widget: ipywidgets.DOMWidget, owner: Owner) -> None:
        widget.value = f"{self.read(owner) / self.unit:.7g}"

    def apply(self, owner: Owner, entry: str) -> Owner:
        try:
            value = float(entry)
        except ValueError:
            advice = " Use no commas." if "," in entry else ""
            raise BadInput(f"{self.label} must be a number, not {entry!r:.20}.{advice}") from None
        if not self.low <= value <= self.high:
            raise BadInput(
                f"{self.label} must be from {self.low:g} to {self.high:g}, not {entry:.20}."
            )
        return self.write(owner, round(value * self.unit, 6))


@dataclass(frozen=True)
class Menu(Field[Owner]):
    """Whatever is fitted but is not among the `options` is listed too, for as long as it stays."""

    options: Mapping[str, object]

    def make(self) -> ipywidgets.DOMWidget:
        return ipywidgets.Dropdown(description=self.label, options=list(self.options))

    def show(self, widget: ipywidgets.DOMWidget, owner: Owner) -> None:
        fitted, labels = self.read(owner), tuple(self.options)
        label = next((label for label, part in self.options.items() if part == fitted), None)
        if label is None:
            label = f"{fitted.name} (own)" if fitted else "Typed numbers"
            labels += (label,)
        select(widget, labels, label)

    def apply(self, owner: Owner, entry: str) -> Owner:
        return self.write(owner, self.options[entry]) if entry in self.options else owner


def _setter(key: str, edit: Callable[..., Owner] | None = None) -> Callable[[Owner, object], Owner]:
    """Changes one setting: by a plain copy, unless it takes an `edit`."""
    return lambda owner, value: (edit or type(owner).but)(owner, **{key: value})


def _fitting(label: str, key: str, columns: int) -> Menu:
    options = {"None": None, **CATALOGUE[key]}
    return Menu(label, attrgetter(key), _setter(key), options, columns=columns)


def _size(label: str, key: str, *limits: float) -> Number[Stage]:
    return Number(label, attrgetter(key), _setter(key, edits.resized), *limits)


def _rating(label: str, key: str, *limits: float) -> Number[Stage]:
    return Number(label, attrgetter(f"engine.{key}"), _setter(key, edits.with_rating), *limits)


PAYLOAD: dict[str, Field[Vehicle]] = {
    "payload": Number("Payload (t)", attrgetter("payload"), _setter("payload"), 0, 10_000, TONNE)
}
NOSE: dict[str, Field[Vehicle]] = {
    "name": Field("Vehicle's name", attrgetter("name"), _setter("name"), columns=6),
    "fairing": _fitting("Fairing", "fairing", 6),
    "parachute": _fitting("Parachute", "parachute", 6),
    "heat_shield": _fitting("Heat shield", "heat_shield", 6),
}
BOOSTERS: dict[str, Field[Vehicle]] = {
    "boosters": Menu(
        "Strapped on",
        lambda vehicle: vehicle.boosters.count if vehicle.boosters else 0,
        edits.with_boosters,
        {str(count or "None"): count for count in range(13)},
    )
}
STAGE: dict[str, Field[Stage]] = {
    "engine": Menu(
        "Engine",
        lambda stage: stage.engine,
        lambda stage, engine: edits.with_engines(stage, engine, stage.engines),
        ENGINES,
        columns=4,
    ),
    "engines": Menu(
        "How many",
        lambda stage: stage.engines,
        lambda stage, count: edits.with_engines(stage, stage.engine, count),
        {str(count): count for count in range(1, 51)},
    ),
    "thrust": _rating("Thrust each (kN)", "thrust", 0.1, 100_000, KILONEWTON),
    "isp_vacuum": _rating("Isp, vacuum (s)", "isp_vacuum", 10, 2000),
    "isp_sea_level": _rating("Isp, sea level (s)", "isp_sea_level", 0, 2000),
    "tank": Menu("Tank", edits.tank_of, edits.with_tank, TANKS, columns=4),
    "diameter": _size("Diameter (m)", "diameter", 0.1, 50),
    "propellant": _size("Propellant (t)", "propellant", 0.001, 100_000, TONNE),
    "dry_mass": _size("Empty mass (t)", "dry_mass", 0.001, 100_000, TONNE),
    "length": Number(
        "Length (m)", lambda stage: round(stage_length(stage), 2), _setter("length"), 0.1, 500
    ),
    "fins": _fitting("Fins", "fins", 2),
    "legs": _fitting("Legs", "legs", 2),
}
