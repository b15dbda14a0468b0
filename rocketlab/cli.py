"""The `rocketlab` command."""

import argparse
import json
import math
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

import rocketlab as rl
from rocketlab import folders, workspace
from rocketlab.flight.channels import channel
from rocketlab.formats.files import blaming
from rocketlab.models.vehicle import PRESETS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise rl.BadInput(f"{message} (see {self.prog} --help)")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65_535:
        raise argparse.ArgumentTypeError(f"must be from 0 to 65535, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="rocketlab", description="An interactive course in rocket flight.")
    parser.add_argument("--version", action="version", version=rl.__version__)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    start = commands.add_parser("start", help="open the course in JupyterLab (the default)")
    start.add_argument(
        "dir",
        nargs="?",
        type=Path,
        help=f"where your lessons live: {folders.lessons()}".replace("%", "%%"),
    )
    start.add_argument("--no-browser", action="store_true", help="only print the address")
    start.add_argument("--port", type=_port, metavar="N")
    start.set_defaults(run=_start)

    fly = commands.add_parser("fly", help="fly a design, and print what happened")
    fly.add_argument(
        "design", metavar="FILE|PRESET", help=f"a vehicle file, or one of: {', '.join(PRESETS)}"
    )
    fly.add_argument("--payload", type=float, metavar="KG")
    fly.add_argument("--altitude", type=float, metavar="M", help="of the orbit: 200e3")
    fly.add_argument("--inclination", type=float, metavar="DEG", help="of the orbit: due east")
    fly.add_argument("--seed", type=int, default=0, metavar="N")
    fly.add_argument("--json", action="store_true", help="print the summary as JSON")
    fly.set_defaults(run=_fly)
    return parser


def _start(arguments: argparse.Namespace) -> None:
    from jupyterlab.labapp import LabApp  # slow to import

    folder = arguments.dir or folders.lessons()
    with blaming(folder):
        copied = workspace.copy_lessons(folder)
    print(f"Your lessons are in {folder} ({len(copied)} new). Stop with Ctrl+C.", flush=True)
    LabApp.launch_instance(
        workspace.jupyterlab_arguments(folder, not arguments.no_browser, arguments.port)
    )


def _design(name: str) -> rl.Vehicle:
    is_file = Path(name).is_file() or Path(name).suffix or Path(name).name != name
    return rl.load(name) if is_file else rl.Vehicle.preset(name)


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _fly(arguments: argparse.Namespace) -> None:
    vehicle = _design(arguments.design).but(**_given(payload=arguments.payload))
    autopilot = rl.Autopilot(
        **_given(altitude=arguments.altitude, inclination_deg=arguments.inclination)
    )
    flight = rl.fly(vehicle, autopilot, seed=arguments.seed)
    if arguments.json:
        print(json.dumps({key: _strict(value) for key, value in flight.summary.items()}, indent=2))
        return
    print(f"{vehicle.name}. {flight.story}\n")
    for key, value in flight.summary.items():
        if value is not None:
            print(f"  {channel(key).label:<22}{channel(key).format(value)}")
    print()
    for event in flight.events:
        print(f"  {event.time_s:8.1f} s  {event.name}{f': {event.detail}' if event.detail else ''}")


def _strict(value: Any) -> Any:
    """JSON has no infinity, which is the apoapsis of an escape."""
    return None if isinstance(value, float) and not math.isfinite(value) else value


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0].startswith(("--no-browser", "--port")):
        words.insert(0, "start")
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe has no Δ
    try:
        arguments = _parser().parse_args(words)
        arguments.run(arguments)
    except (rl.BadInput, rl.FlightError) as error:
        print(f"rocketlab: {error}", file=sys.stderr)
        return 2 if isinstance(error, rl.BadInput) else 1
    return 0
