"""rocketlab present"""

import argparse
import os
from pathlib import Path

from rocketlab import folders, workspace
from rocketlab.cli.output import Commands
from rocketlab.cli.start import port_number
from rocketlab.errors import BadInput, plain_name, suggestion
from rocketlab.formats.files import blaming


def add_commands(commands: Commands) -> None:
    add = commands.add("present", _present, "show a lesson on a projector").add_argument
    add("lesson", help="its number, its name, or the path of a notebook")
    add("--no-browser", action="store_true", help="only print the address")
    add("--port", type=port_number, default=0, metavar="N", help="default: any free one")
    add("--dark", action="store_true", help="light on dark")


def _name_of(typed: str, names: list[str]) -> str:
    """A whole name wins; then a number, or a name without its number; then any part of one."""
    key = plain_name(typed.removesuffix(".ipynb"))
    if key.isdecimal():
        near = [[name for name in names if name.partition("-")[0] == key.zfill(2)]]
    else:
        near = [
            [name for name in names if plain_name(name.partition("-")[2]) == key],
            [name for name in names if key in plain_name(name)],
        ]
    found = next(filter(None, [[name for name in names if plain_name(name) == key], *near]), [])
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
