"""Each widget's JavaScript and CSS lie beside its Python."""

from pathlib import Path

import ipywidgets


def beside(module_file: str, *names: str) -> str:
    """The text of these files, joined, from the folder of a module's `__file__`."""
    folder = Path(module_file).parent
    return "".join((folder / name).read_text(encoding="utf-8") for name in names)


def stylesheet(module_file: str, name: str) -> ipywidgets.HTML:
    """An unseen widget that styles a box of plain widgets, which have no `_css`."""
    rules = beside(module_file, name)
    return ipywidgets.HTML(f"<style>{rules}</style>", layout={"display": "none"})
