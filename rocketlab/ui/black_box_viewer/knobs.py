"""The controls of the black box viewer: which files, which columns, and which stretch of time."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import ipywidgets

from rocketlab.errors import BadInput, suggestion
from rocketlab.flight.result import Flight
from rocketlab.formats.black_box.file import BlackBox, black_box_of, read_black_box
from rocketlab.models.description import number
from rocketlab.ui.knobs.basic import Knob, caption
from rocketlab.ui.knobs.uploads import UploadMenu
from rocketlab.ui.page.guard import in_words

NOTHING = "Nothing"


def as_box(source: Any) -> BlackBox:
    if isinstance(source, Flight):
        return black_box_of(source)
    if isinstance(source, str | Path):
        return read_black_box(Path(source).expanduser())
    if not isinstance(source, BlackBox):
        raise BadInput(f"A black box is a file, a BlackBox or a Flight, not {source!r:.60}.")
    return source


class BoxMenu(UploadMenu):
    """Takes a name in its menu, a path, a BlackBox or a Flight. The other menus follow its list."""

    noun, invitation = "box", "Upload a black box"
    button_options: ClassVar[dict[str, Any]] = {
        "tooltip": "CSV or JSON, even after a spreadsheet has saved it",
        "multiple": True,
    }

    def __init__(self, boxes: Mapping[str, BlackBox], recipes: Mapping[str, str]) -> None:
        super().__init__("Black box", dict(boxes), dict(recipes))
        self.followers: list[Follower] = []

    @property
    def boxes(self) -> Mapping[str, BlackBox]:
        return self._items

    def build(self, name: str, start: Any, changed: Callable[[], None]) -> None:
        super().build(name, start, changed)
        self.path = ipywidgets.Text(
            description="Path of a black box",
            placeholder="or type a path, then Enter",
            continuous_update=False,
            layout={"width": "100%"},
        ).add_class("rl-unseen-label")
        self.path.observe(lambda change: self._open(change["new"].strip().strip("\"'")), "value")
        self.widget.children = [self.menu, self.upload, self.path, self.message]

    def checked(self, value: Any) -> BlackBox:
        if isinstance(value, str) and value in self._items:
            return self._items[value]
        if isinstance(value, str) and not Path(value).suffix:
            raise BadInput(f"There is no black box {value!r}. {suggestion(value, self._items)}")
        box = as_box(value)
        if box not in self._items.values():
            self._list(box.name, box, repr(str(value)) if isinstance(value, str | Path) else "box")
        return box

    def recipe(self, box: BlackBox) -> str:
        return next((self._recipes[key] for key, item in self._items.items() if item is box), "box")

    def _open(self, path: str) -> None:
        if not path:
            return
        try:
            box = as_box(path)
        except Exception as error:
            self._tell(in_words(error), is_error=True)
            return
        self._offer(box.name, box, repr(path))
        self.path.value = ""  # so that the same file, changed, can be opened again

    def _take(self, files: dict[str, bytes]) -> None:
        for box in [read_black_box(content, name) for name, content in files.items()]:
            self._offer(box.name, box, repr(box.name))

    def _list(self, label: str, item: Any, recipe: str) -> str:
        label = super()._list(label, item, recipe)
        for follower in self.followers:
            follower.relist()
        return label

    def _describe(self) -> None:
        skipped = ", ".join(self.value.skipped)
        self._tell(skipped and f"Left out, as not numbers: {skipped}.")


class Follower(Knob):
    """A menu whose choices depend on the boxes that have been opened."""

    def __init__(self, library: BoxMenu, label: str) -> None:
        self.library, self.label, self._is_listing = library, label, False
        library.followers.append(self)

    def _choices(self) -> Iterable[tuple[str, str]]:
        raise NotImplementedError

    def build(self, name: str, start: Any, changed: Callable[[], None]) -> None:
        self.name = name
        self.widget = ipywidgets.Dropdown(options=list(self._choices()), description=self.label)
        self.widget.add_class("rl-knob")
        self.value = self.checked(start)
        self.widget.observe(lambda _: None if self._is_listing else changed(), "value")

    def relist(self) -> None:
        choices, kept, self._is_listing = list(self._choices()), self.widget.value, True
        self.widget.options = choices
        if kept in [key for _, key in choices]:
            self.widget.value = kept
        self._is_listing = False


class Overlay(Follower):
    def _choices(self) -> Iterable[tuple[str, str]]:
        return [(NOTHING, ""), *((label, label) for label in self.library.boxes)]

    @property
    def value(self) -> BlackBox | None:
        return self.library.boxes.get(self.widget.value)

    @value.setter
    def value(self, value: Any) -> None:
        box = self.checked(value)
        self.widget.value = next((k for k, item in self.library.boxes.items() if item is box), "")

    def checked(self, value: Any) -> BlackBox | None:
        return None if value is None else self.library.checked(value)

    def extremes(self) -> Sequence[Any]:
        return [None, *self.library.boxes.values()]

    def pasteable(self) -> str:
        return "None" if self.value is None else self.library.recipe(self.value)


class Column(Follower):
    """Any column of any box. If it is `optional`, "" is none."""

    def __init__(self, library: BoxMenu, label: str, optional: bool = False) -> None:
        super().__init__(library, label)
        self.optional = optional

    def _choices(self) -> list[tuple[str, str]]:
        names = {name for box in self.library.boxes.values() for name in box.channels}
        named = sorted(((caption(name, None), name) for name in names), key=lambda n: n[0].lower())
        return [(NOTHING, "")] * self.optional + named

    def checked(self, value: Any) -> str:
        names = [name for _, name in self._choices()]
        if value not in names:
            raise BadInput(f"There is no column {value!r}. {suggestion(value, names)}")
        return str(value)

    def extremes(self) -> Sequence[Any]:
        return [name for _, name in self._choices()]


class Stretch(Knob):
    """Two typed times, (from, to). None is the start, or the end."""

    def build(self, name: str, start: Any, changed: Callable[[], None]) -> None:
        self.name = name
        self.fields = [
            ipywidgets.Text(description=words, placeholder=blank, continuous_update=False)
            for words, blank in (("From (s)", "start"), ("To (s)", "end"))
        ]
        for field in self.fields:
            field.add_class("rl-field").observe(lambda _: changed(), "value")
        self.widget = ipywidgets.HBox(self.fields, layout={"grid_gap": "6px", "flex": "none"})

    @property
    def value(self) -> tuple[Any, ...]:
        return tuple(map(_typed, (field.value for field in self.fields)))

    @value.setter
    def value(self, value: Any) -> None:
        for field, time in zip(self.fields, value, strict=True):
            field.value = "" if time is None else str(time).removesuffix(".0")

    def checked(self, value: Any) -> tuple[float | None, ...]:
        if not isinstance(value, tuple | list) or len(value) != 2:
            raise BadInput(f"{self.name} must be two times, such as (30, 90), not {value!r:.60}.")
        return tuple(None if time is None else number("A time", time) for time in value)

    def extremes(self) -> Sequence[Any]:
        return (None, None), (10.0, 20.0)


def _typed(text: str) -> float | str | None:
    """What is not a number stays as text, for the lab to refuse in words."""
    try:
        value = float(text)
    except ValueError:
        return text.strip() or None
    return value if math.isfinite(value) else text
