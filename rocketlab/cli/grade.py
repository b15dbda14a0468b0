"""rocketlab grade"""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path

from rocketlab.cli.output import Commands, say
from rocketlab.errors import BadInput
from rocketlab.formats.files import blaming, write_new
from rocketlab.models.description import number

A_DAY = 86_400


def add_commands(commands: Commands) -> None:
    grade = commands.add("grade", _grade, "mark a folder of handed-in notebooks")
    grade.description = (
        "Mark handed-in notebooks. This RUNS THE STUDENTS' CODE, with your rights: "
        "use a container or an account that holds nothing of value."
    )
    add = grade.add_argument
    add("folder", type=Path, help="holds a notebook, zip or folder for each student")
    add("--out", type=Path, required=True, metavar="FILE", help="the CSV to write")
    add("--overwrite", action="store_true", help="replace FILE if it exists")
    add("--time-limit", type=float, default=120, metavar="SECONDS", help="for a notebook: 120")
    each = "for one statement: a quarter of the time limit"
    add("--statement-limit", type=float, metavar="SECONDS", help=each)
    add("--jobs", type=int, default=1, metavar="N", help="notebooks at once: 1")


def _check_destination(out: Path, overwrite: bool) -> None:
    """Now, and not after an hour of marking."""
    with blaming(out):
        if out.is_dir():
            raise BadInput("it is a folder. Name a file, such as marks.csv.")
        if out.suffix.lower() in (".ipynb", ".zip"):
            raise BadInput("that is a hand-in's name. Name a file such as marks.csv.")
        if out.exists() and not overwrite:
            raise BadInput("it already exists. Choose another name, or add --overwrite.")
        nearest = next(folder for folder in out.absolute().parents if folder.exists())
        tempfile.TemporaryFile(dir=nearest).close()


def _grade(arguments: argparse.Namespace) -> None:
    whole = number("--time-limit", arguments.time_limit, 1, A_DAY)
    each = whole / 4 if arguments.statement_limit is None else arguments.statement_limit
    number("--statement-limit", each, 0.1, A_DAY)
    number("--jobs", arguments.jobs, 1, 256)
    _check_destination(arguments.out, arguments.overwrite)

    from rocketlab.course.grading import gradebook, notebook_run  # slow to import

    rows = []
    limits = notebook_run.Limits(notebook=whole, statement=each)
    try:
        with closing(gradebook.grade(arguments.folder, limits, arguments.jobs)) as marked:
            for row in marked:
                rows.append(row)
                score = f"{row.score}/{len(row.marks)}" if row.marks else ""
                say(f"{score:>4}  {row.outcome:<13}{row.file}")
    except KeyboardInterrupt:
        raise SystemExit("Stopped, and no gradebook was written.") from None
    write_new(arguments.out, gradebook.as_csv(rows), arguments.overwrite)
    say(f"The gradebook is {arguments.out}.")
