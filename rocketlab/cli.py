"""The `rocketlab` command."""

import argparse
import json
import math
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn, TextIO

import rocketlab as rl
from rocketlab import folders, workspace
from rocketlab.errors import choose
from rocketlab.flight.channels import channel
from rocketlab.formats.files import blaming
from rocketlab.formats.loading import SAMPLES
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
    names = ", ".join([*PRESETS, *SAMPLES])
    fly.add_argument(
        "design", metavar="FILE|PRESET", help=f"an .ork or .toml file, or one of: {names}"
    )
    fly.add_argument("--seed", type=int, default=0, metavar="N")
    launcher = fly.add_argument_group("for a launch vehicle")
    launcher.add_argument("--payload", type=float, metavar="KG")
    launcher.add_argument("--altitude", type=float, metavar="M", help="of the orbit: 200e3")
    launcher.add_argument("--inclination", type=float, metavar="DEG", help="of the orbit: due east")
    model = fly.add_argument_group("for a model rocket")
    model.add_argument(
        "--motor", action="append", default=[], metavar="NAME|FILE", help="fills the next mount"
    )
    model.add_argument(
        "--simulation", type=int, metavar="N", help="of those in the design, counting from 0"
    )
    model.add_argument(
        "--any-version", action="store_true", help="try a file from a newer OpenRocket"
    )
    fly.set_defaults(run=_fly)

    motor = commands.add_parser("motor", help="list the motors that a name means, or a file holds")
    motor.add_argument("motor", nargs="+", metavar="NAME|FILE")
    motor.set_defaults(run=_motor)
    for command in (fly, motor):
        command.add_argument(
            "--online", action="store_true", help="ask ThrustCurve.org for an unknown motor"
        )
        command.add_argument("--json", action="store_true", help="print strict JSON")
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


def _design(arguments: argparse.Namespace) -> Any:
    name = arguments.design
    is_file = Path(name).is_file() or Path(name).suffix or Path(name).name != name
    path = name if is_file else choose("preset", name, PRESETS | SAMPLES)
    return rl.load(
        path,
        arguments.motor,
        arguments.simulation,
        any_version=arguments.any_version,
        online=arguments.online,
    )


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _fly(arguments: argparse.Namespace) -> None:
    design, hooks = _design(arguments), []
    payload = _given(payload=arguments.payload)
    orbit = _given(altitude=arguments.altitude, inclination_deg=arguments.inclination)
    if isinstance(design, rl.Vehicle):
        design, hooks = design.but(**payload), [rl.Autopilot(**orbit)]
    elif payload or orbit:
        raise rl.BadInput("--payload, --altitude and --inclination are for launch vehicles.")
    flight = rl.fly(design, *hooks, seed=arguments.seed)
    if arguments.json:
        print(json.dumps({key: _strict(value) for key, value in flight.summary.items()}, indent=2))
        return
    _say(f"{design.name}. {flight.story}")
    _print_figures(flight.summary, dict(getattr(design, "stored", ())))
    for event in flight.events:
        _say(f"  {event.time_s:8.1f} s  {event.name}{f': {event.detail}' if event.detail else ''}")


def _motor(arguments: argparse.Namespace) -> None:
    found = rl.motors(" ".join(arguments.motor), arguments.online)
    if arguments.json:
        print(json.dumps([motor.metrics for motor in found], indent=2))
        return
    for motor in found:
        _say(motor.name)
        _print_figures(dict(list(motor.metrics.items())[2:]), {})


def _print_figures(figures: dict[str, Any], stored: dict[str, float]) -> None:
    print()
    for key, value in figures.items():
        if isinstance(value, float | str) and value != "":
            theirs = f"(OpenRocket: {channel(key).format(stored[key])})" if key in stored else ""
            _say(f"  {channel(key).label:<22}{channel(key).format(value):<16}{theirs}".rstrip())
    print()


def _say(line: str, file: TextIO | None = None) -> None:
    """One line. A name from a file must not be able to send the terminal commands."""
    print("".join(letter if letter.isprintable() else " " for letter in line), file=file)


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
        _say(f"rocketlab: {error}", sys.stderr)
        return 2 if isinstance(error, rl.BadInput) else 1
    return 0
