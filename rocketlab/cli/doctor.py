"""rocketlab doctor"""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import asdict

from rocketlab import doctor
from rocketlab.cli.output import Commands, add_json, print_json, say
from rocketlab.errors import choose
from rocketlab.workspace import shipped_lessons


def add_commands(commands: Commands) -> None:
    command = commands.add_parser("doctor", help="check the installation, and compile the physics")
    command.add_argument(
        "lessons", nargs="*", metavar="LESSON", help="compile for these only, such as 07"
    )
    command.add_argument("--no-warm", action="store_true", help="check, and compile nothing")
    add_json(command)
    command.set_defaults(run=_doctor)


def _findings(arguments: argparse.Namespace) -> Iterator[doctor.Finding]:
    names = {key: path.stem for path in shipped_lessons() for key in (path.stem, path.stem[:2])}
    lessons = [choose("lesson", typed.removesuffix(".ipynb"), names) for typed in arguments.lessons]
    is_well = True
    for finding in doctor.examine():
        is_well &= not finding.mend
        yield finding
    if is_well and not arguments.no_warm:
        print("Compiling the physics. The first time, it takes minutes.", file=sys.stderr)
        yield doctor.warm(lessons)


def _doctor(arguments: argparse.Namespace) -> None:
    findings = []
    for finding in _findings(arguments):
        findings.append(finding)
        if not arguments.json:
            say(f"{'BROKEN' if finding.mend else 'ok':<8}{finding.subject}: {finding.found}")
            if finding.mend:
                say(f"        To mend it: {finding.mend}")
    is_well = not any(finding.mend for finding in findings)
    if arguments.json:
        checks = [{"ok": not finding.mend, **asdict(finding)} for finding in findings]
        print_json({"ok": is_well, "checks": checks})
    else:
        say("All is well." if is_well else "Mend these, restart JupyterLab, and run this again.")
    if not is_well:
        raise SystemExit(1)
