"""A view that is rows of words and numbers."""

import html
from collections.abc import Callable, Sequence

import ipywidgets

from rocketlab.ui.lab.view import Axes, Shot, View
from rocketlab.ui.page.updates import update


def html_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row holds the headings."""

    def line(cells: Sequence[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

    return f"<table>{line(rows[0], 'th')}{''.join(line(row, 'td') for row in rows[1:])}</table>"


class Table(View):
    """`rows(shot)` gives the heading row and then the rest, as text."""

    def __init__(self, rows: Callable[[Shot], Sequence[Sequence[str]]], *, title: str) -> None:
        self.title, self._rows = title, rows
        self.widget = ipywidgets.HTML().add_class("rl-table").add_class("rl-view")

    def show(self, shot: Shot) -> None:
        update(self.widget, value=f"<b>{html.escape(self.title)}</b>{html_table(self._rows(shot))}")

    def summary(self, shot: Shot, time: float) -> str:
        return ""

    def still(self, axes: Axes, shot: Shot, time: float) -> None:
        axes.set_axis_off()
        axes.set_title(self.title, loc="left")
        axes.table([list(row) for row in self._rows(shot)], loc="upper center", edges="B")
