"""rocketlab doctor"""

import argparse
import sys
from dataclasses import asdict

from rocketlab import doctor
from rocketlab.cli.output import Commands, print_json, say
from rocketlab.errors import choose
from rocketlab.workspace import shipped_lessons


def add_commands(commands: Commands) -> None:
    summary = "check the installation, and compile the physics"
    add = commands.add("doctor", _doctor, summary, json=True).add_argument
    add("lessons", nargs="*", metavar="LESSON", help="compile for these only, such as 07")
    add("--no-warm", action="store_true", help="check, and compile nothing")


def _doctor(arguments: argparse.Namespace) -> None:
    def show(finding: doctor.Finding) -> doctor.Finding:
        if not arguments.json:
            say(f"{'BROKEN' if finding.mend else 'ok':<8}{finding.subject}: {finding.found}")
            if finding.mend:
                say(f"        To mend it: {finding.mend}")
        return finding

    names = {key: path.stem for path in shipped_lessons() for key in (path.stem, path.stem[:2])}
    lessons = [choose("lesson", typed.removesuffix(".ipynb"), names) for typed in arguments.lessons]
    findings = [show(finding) for finding in doctor.examine()]
    is_well = not any(finding.mend for finding in findings)
    if is_well and not arguments.no_warm:
        print("Compiling the physics. The first time, it takes minutes.", file=sys.stderr)
        findings.append(show(doctor.warm(lessons)))
        is_well = not findings[-1].mend
    if arguments.json:
        checks = [{"ok": not finding.mend, **asdict(finding)} for finding in findings]
        print_json({"ok": is_well, "checks": checks})
    else:
        say("All is well." if is_well else "Mend these, restart JupyterLab, and run this again.")
    if not is_well:
        raise SystemExit(1)
