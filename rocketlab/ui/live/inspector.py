"""A tree of a live lab's objects, whose values can be edited in place."""

from collections.abc import Collection

import traitlets

from rocketlab.errors import BadInput, FlightError
from rocketlab.flight.channels import channel
from rocketlab.models import paths
from rocketlab.models.description import Description
from rocketlab.ui.lab.view import Shot, View
from rocketlab.ui.live.live_lab import LiveLab
from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.updates import update
from rocketlab.ui.page.widget import BrowserWidget


class _Tree(BrowserWidget):
    _esm = beside(__file__, "../page/dom.js", "inspector.js")
    rows: traitlets.List[dict[str, object]] = traitlets.List().tag(sync=True)
    readings: traitlets.Dict = traitlets.Dict().tag(sync=True)
    prefix = traitlets.Unicode().tag(sync=True)


def _row(path: str, parent: str, value: object, edits: Collection[str]) -> dict[str, object]:
    row: dict[str, object] = {
        "path": path,
        "parent": parent,
        "changed": any(f"{edit}.".startswith((f"{path}.", f"{path}[")) for edit in edits),
    }
    if paths.children(value):
        return row | {"kind": "group", "value": getattr(value, "name", "")}
    if isinstance(value, bool):
        return row | {"kind": "switch", "value": value}
    if isinstance(value, float):
        return row | {"kind": "text", "value": f"{value:.10g}"}
    if value is None or isinstance(value, int | str):
        return row | {"kind": "text", "value": "" if value is None else str(value)}
    return row | {"kind": "fixed", "value": getattr(value, "__name__", repr(value))}


class Inspector(View):
    """Each row shows its path, which can be pasted into a cell."""

    lab: LiveLab
    works_in = LiveLab

    def __init__(self, *, title: str = "Inspector") -> None:
        self.title = title
        self.widget = _Tree().add_class("rl-view")
        self.widget.on_msg(lambda _, edit, __: self.edit(edit["path"], edit["value"]))
        self._shown: object = None

    def edit(self, path: str, value: object) -> None:
        try:
            self.lab.edit(path, value)
            problem = ""
        except (BadInput, FlightError) as error:
            problem = str(error)
        self.widget.send({"path": path, "problem": problem})

    def summary(self, shot: Shot, time: float) -> str:
        return ""

    def show(self, shot: Shot) -> None:
        parts, edits = self.lab.parts, self.lab.edits
        if self._shown != (parts, edits):
            self._shown = parts, edits
            found = [
                row
                for name, part in parts.items()
                if isinstance(part, Description)
                for row in paths.walk(name, part)
            ]
            update(
                self.widget, rows=[_row(*row, edits) for row in found], prefix=f"{self.lab.name}."
            )
        now = {
            name: value for name, value in shot.flight.last.items() if not name.startswith("node")
        }
        update(
            self.widget,
            readings={f'sim["{name}"]': channel(name).format(value) for name, value in now.items()},
        )
