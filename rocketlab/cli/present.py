"""rocketlab present"""

import argparse
import os
from pathlib import Path
from typing import Any

from rocketlab import folders, workspace
from rocketlab.cli.start import port_number
from rocketlab.errors import BadInput, suggestion
from rocketlab.formats.files import blaming


def add_commands(commands: Any) -> None:
    present = commands.add_parser("present", help="show a lesson on a projector")
    present.add_argument("lesson", help="its number, its name, or the path of a notebook")
    present.add_argument("--no-browser", action="store_true", help="only print the address")
    present.add_argument(
        "--port", type=port_number, default=0, metavar="N", help="default: any free one"
    )
    present.add_argument("--dark", action="store_true", help="light on dark")
    present.set_defaults(run=_present)


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def _name_of(typed: str, names: list[str]) -> str:
    """A whole name wins; then a number, or a name without its number; then any part of one."""
    key = _plain(typed.removesuffix(".ipynb"))
    if key.isdecimal():
        near = [[name for name in names if name.partition("-")[0] == key.zfill(2)]]
    else:
        near = [
            [name for name in names if _plain(name.partition("-")[2]) == key],
            [name for name in names if key in _plain(name)],
        ]
    found = next(filter(None, [[name for name in names if _plain(name) == key], *near]), [])
    if not (key and found):
        raise BadInput(f"There is no lesson or file {typed!r}. {suggestion(typed, names)}")
    shipped = {lesson.stem for lesson in workspace.shipped_lessons()}
    if len(ours := [name for name in found if name in shipped]) == 1:
        return ours[0]  # not JupyterLab's "-Copy1" of it
    if len(found) > 1:
        raise BadInput(f"{typed!r} could be any of: {', '.join(found)}.")
    return found[0]


def find_lesson(typed: str) -> Path:
    """A file; or else a lesson in the teacher's own folder, where any that are missing are put."""
    with blaming(typed):
        if Path(typed).expanduser().is_file():
            return Path(typed).expanduser().absolute()
    folder = folders.lessons()
    names = {path.stem for path in (*workspace.shipped_lessons(), *folder.glob("[!.]*.ipynb"))}
    name = _name_of(typed, sorted(names))
    with blaming(folder):
        workspace.copy_lessons(folder)
    return folder.absolute() / f"{name}.ipynb"


def _present(arguments: argparse.Namespace) -> None:
    lesson = find_lesson(arguments.lesson)
    from rocketlab.cli.projector import serve  # slow to import

    os.environ.setdefault("JUPYTER_WIDGETS_ECHO", "0")
    serve(lesson, arguments.port, not arguments.no_browser, arguments.dark)
