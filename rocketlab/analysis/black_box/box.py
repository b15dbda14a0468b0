"""A flight's data recorder: what happened, and never what was planned."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from pydantic import BaseModel, ValidationError

from rocketlab.analysis.black_box.worlds import world_as_data, world_from_data, world_shown_by
from rocketlab.analysis.fingerprint import plain
from rocketlab.errors import BadInput
from rocketlab.flight.dynamics import common_summary
from rocketlab.flight.result import Event, Recording, Summary
from rocketlab.kernels.jit import Array
from rocketlab.models.orbit import Orbit

FORMAT, VERSION = 1, "black_box_format"
ABOUT = ("vehicle", "outcome", "story")
LONGEST_IN_TEXT = 8000  # characters for a part of a world: a spreadsheet's cell holds 32,767
STATE = ("x_m", "y_m", "z_m", "vx_m_s", "vy_m_s", "vz_m_s")
Placed = Iterable[tuple[Event, int]]  # each with the number of its row


@dataclass(frozen=True, repr=False)
class RowEvent(Event):
    """An event whose values are a row of the box."""

    values: Mapping[str, float] = field(default_factory=dict, compare=False)
    row: int = 0


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BlackBox(Recording):
    """A recording that is, or can be, a file. Time is its first channel."""

    name: str = ""
    vehicle: str = ""
    skipped: tuple[str, ...] = ()  # columns of words that somebody added
    hook_event_names: frozenset[str] = frozenset()

    @property
    def title(self) -> str:
        return self.vehicle or self.name

    @property
    def own_event_names(self) -> frozenset[str]:
        return self.hook_event_names

    @property
    def about(self) -> dict[str, str]:
        """The vehicle, outcome and story, as far as they are known."""
        return {key: getattr(self, key) for key in ABOUT if getattr(self, key)}

    @property
    def events_by_row(self) -> dict[int, RowEvent]:
        return {event.row: event for event in self.events if isinstance(event, RowEvent)}

    def as_flown(self) -> Self:
        """Without the rows that were added for events, or by interpolation."""
        if "interpolated" not in self.channels:
            return self
        is_flown = self["interpolated"] != 1
        is_flown[list(self.events_by_row)] = False
        return replace(self, rows=self.rows[is_flown]) if is_flown.any() else self

    def orbit(self, time: float | None = None) -> Orbit:
        return Recording.orbit(self.as_flown(), time)  # an interpolated row lies on a chord

    def between(self, start: float, end: float) -> Self:
        """The rows and events of a stretch of time. The summary is still the whole flight's."""
        first, last = (self["time_s"] < start).sum(), (self["time_s"] <= end).sum()
        events = tuple(
            replace(event, row=event.row - int(first)) if isinstance(event, RowEvent) else event
            for event in self.events
            if start <= event.time_s <= end
        )
        return replace(self, rows=self.rows[first:last], events=events)

    def figures_of(self, event: Event) -> object:
        """Its values that are not channels, such as a burn's planned Δv, as strict JSON."""
        return _strict({k: v for k, v in event.values.items() if k not in self.channels})

    def with_rows(self, channels: Sequence[str], rows: Array, events: Placed) -> Self:
        made = []
        for event, row in events:
            values = {**event.values, **dict(zip(channels, rows[row].tolist(), strict=True))}
            made.append(RowEvent(event.name, values["time_s"], event.detail, values, int(row)))
        return replace(self, channels=tuple(channels), rows=rows, events=tuple(made))

    def __repr__(self) -> str:
        span = self.rows[-1, 0] - self.rows[0, 0]
        return f"<{type(self).__name__}: {self.name}, {span:,.0f} s, {len(self.events)} events>"


def _strict(values: Mapping[str, object]) -> object:
    """In strict JSON, infinity has to be a word."""
    words = {k: str(v) for k, v in values.items() if isinstance(v, float) and not math.isfinite(v)}
    return plain({**values, **words})


class Header(BaseModel):
    """All that a file holds besides its rows and events. An older file has only the first three."""

    vehicle: str = ""
    outcome: str = ""
    story: str = ""
    world: dict[str, Any] | None = None
    summary: Summary | None = None
    own_event_names: list[str] = []

    @staticmethod
    def of(box: BlackBox, longest: float = LONGEST_IN_TEXT) -> dict[str, object]:
        return {
            **box.about,
            "world": world_as_data(box.world, longest),
            "summary": _strict(box.summary),
            "own_event_names": sorted(box.own_event_names),
        }

    @classmethod
    def checked(cls, content: object) -> Self:
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            problem = error.errors()[0]
            raise BadInput(f"in {'.'.join(map(str, problem['loc']))}: {problem['msg']}.") from None

    def describe(self, box: BlackBox) -> BlackBox:
        """Add all this to a box of rows and events, which stand in for what an older file lacks."""
        stated = {
            key: float(value) if value in ("inf", "-inf", "nan") else value
            for key, value in (self.summary or {}).items()
        }
        return replace(
            box,
            **{key: getattr(self, key) for key in ABOUT},
            world=world_shown_by(box) if self.world is None else world_from_data(self.world),
            summary=stated or {"outcome": self.outcome, **common_summary(box)},
            hook_event_names=frozenset(self.own_event_names),
        )


def check_version(version: float) -> None:
    if version != FORMAT:
        raise BadInput(
            f"its format is {version:g}, and this rocketlab reads format {FORMAT}. "
            "It may come from a newer one."
        )


def in_order(channels: list[str], rows: Array, events: Placed) -> BlackBox:
    """With time first and rising, as it may not be once a spreadsheet has sorted the rows."""
    # The views of an orbit take position and velocity from the next six columns.
    first = ["time_s", *(STATE if {*STATE, "periapsis_m"} <= set(channels) else ())]
    names = list(dict.fromkeys([*first, *channels]))
    order = np.argsort(rows[:, channels.index("time_s")], kind="stable")
    moved_to = np.argsort(order)
    moved = sorted(((event, moved_to[row]) for event, row in events), key=lambda pair: pair[1])
    rows = rows[order][:, list(map(channels.index, names))]
    return BlackBox((), rows, ()).with_rows(names, rows, moved)
