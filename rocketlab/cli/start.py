"""rocketlab start"""

import argparse
import os
from pathlib import Path

from rocketlab import folders, workspace
from rocketlab.cli.output import Commands
from rocketlab.formats.files import blaming


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65_535:
        raise argparse.ArgumentTypeError(f"must be from 0 to 65535, not {text!r}")
    return int(text)


def add_commands(commands: Commands) -> None:
    start = commands.add("start", _start, "open the course in JupyterLab (the default)")
    usual = str(folders.lessons()).replace("%", "%%")
    start.add_argument("dir", nargs="?", type=Path, help=f"where your lessons live: {usual}")
    start.add_argument("--no-browser", action="store_true", help="only print the address")
    start.add_argument("--port", type=port_number, metavar="N")


def _start(arguments: argparse.Namespace) -> None:
    from jupyterlab.labapp import LabApp  # slow to import

    # Echoes keep two windows on one kernel in step, and double the traffic of every slider.
    os.environ.setdefault("JUPYTER_WIDGETS_ECHO", "0")
    folder = arguments.dir or folders.lessons()
    with blaming(folder):
        copied = workspace.copy_lessons(folder)
    for copy in workspace.left_behind(folder):
        print(f"{copy.name} has a newer version. To get it, rename yours and start again.")
    fresh = f"{len(copied)} new or brought up to date"
    print(f"Your lessons are in {folder} ({fresh}). Stop with Ctrl+C.", flush=True)
    options = workspace.jupyterlab_arguments(folder, not arguments.no_browser, arguments.port)
    LabApp.launch_instance(options)
