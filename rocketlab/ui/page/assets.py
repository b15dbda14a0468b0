"""Each widget's JavaScript and CSS lie beside its Python."""

from pathlib import Path


def beside(module_file: str, *names: str) -> str:
    """The text of these files, joined, from the folder of a module's `__file__`."""
    folder = Path(module_file).parent
    return "".join((folder / name).read_text(encoding="utf-8") for name in names)
