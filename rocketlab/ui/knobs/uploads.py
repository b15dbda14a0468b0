"""What the knobs that take a learner's files share: a menu, an upload button and a note."""

import html
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Protocol, TypeVar

import ipywidgets

from rocketlab.ui.knobs.basic import Knob
from rocketlab.ui.page import theme
from rocketlab.ui.page.guard import in_words


def note(text: str, is_error: bool = False) -> str:
    """A line of small print under a control, as HTML. The text stays text."""
    bar = f"border-left:3px solid {theme.RED};padding-left:5px;" if is_error else ""
    return (
        f'<div class="rl-upload-note tex2jax_ignore" role="{"alert" if is_error else "status"}" '
        f'style="{bar}font-size:12px;line-height:1.3;overflow-wrap:anywhere">'
        f"{html.escape(text)}</div>"
    )


class Named(Protocol):
    @property
    def name(self) -> str: ...


Item = TypeVar("Item", bound=Named)


class UploadMenu(Knob[Item]):
    """A menu of named things, to which uploads are added. A subclass reads and describes them."""

    noun: ClassVar[str]  # the variable that stands for a value which came from no file
    invitation: ClassVar[str]  # the button's words
    button_options: ClassVar[dict[str, object]]

    def __init__(self, label: str, items: dict[str, Item], recipes: dict[str, str]) -> None:
        """`recipes` holds, for each item, the code that makes it again."""
        self.label, self._items, self._recipes = label, items, recipes
        self._is_listing = False

    def _take(self, files: dict[str, bytes]) -> None:
        """Read the files and `_offer` what they hold, or raise BadInput."""
        raise NotImplementedError

    def _describe(self) -> None:
        """`_tell` the learner about the chosen item."""
        raise NotImplementedError

    def build(self, name: str, start: object, changed: Callable[[], None]) -> None:
        self.name, self._changed = name, changed
        self.menu = ipywidgets.Dropdown(options=list(self._items), description=self.label)
        self.upload = ipywidgets.FileUpload(description=self.invitation, **self.button_options)
        self.upload.layout.width, self.upload.layout.margin = "100%", "0"
        self.upload.add_class("rl-upload").add_class(f"rl-upload-{self.noun}")
        self.message = ipywidgets.HTML(layout={"margin": "0"})
        rows = [self.menu.add_class("rl-knob"), self.upload, self.message]
        self.widget = ipywidgets.VBox(rows, layout={"grid_gap": "4px", "flex": "none"})
        if start is not None:
            self.value = start
        self._describe()
        self.menu.observe(lambda _: self._picked(), "value")
        self.upload.observe(lambda _: self._uploaded(), "value")

    def _uploaded(self) -> None:
        self.receive({file["name"]: bytes(file["content"]) for file in self.upload.value})

    @property
    def value(self) -> Item:
        return self._items[self.menu.value]

    @value.setter
    def value(self, value: Any) -> None:
        chosen = self.checked(value)  # a preset may give a name
        label = next((label for label, item in self._items.items() if item == chosen), None)
        self.menu.value = label or self._list(chosen.name, chosen, self.noun)

    def receive(self, files: dict[str, bytes]) -> None:
        """Whatever goes wrong with the files, the last value stays."""
        if not files:
            return
        try:
            self._take(files)
        except Exception as error:
            self._tell(in_words(error), is_error=True)
        self.upload.value = ()  # so that the same file, mended, can be sent again

    def _list(self, label: str, item: Item, recipe: str) -> str:
        label = f"{label} (yours)"
        self._items[label], self._recipes[label] = item, recipe
        self._is_listing = True
        self.menu.options, self.menu.value = list(self._items), self.menu.value
        self._is_listing = False
        return label

    def _offer(self, label: str, item: Item, recipe: str) -> None:
        """List it and choose it, in place of any other of that name."""
        label = self._list(label, item, recipe)
        if self.menu.value == label:
            self._picked()
        self.menu.value = label

    def _picked(self) -> None:
        if not self._is_listing:
            self._describe()
            self._changed()

    def _tell(self, text: str, is_error: bool = False) -> None:
        # The button adds a count of its files to its words, and ours is always 0.
        no_count = (
            "<style>.rl-lab .rl-upload.jupyter-button {font-size: 0} .rl-upload i {font-size: 13px}"
            f'.rl-upload-{self.noun}::after {{content: "{self.invitation}"; font-size: 13px}}</style>'
        )
        self.message.value = no_count + note(text, is_error)

    def extremes(self) -> Sequence[Item]:
        return list(self._items.values())

    def pasteable(self) -> str:
        return self._recipes[self.menu.value]
