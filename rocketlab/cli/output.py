"""What the commands share: how each is declared, and printing for people and for programs."""

import argparse
import json
from collections.abc import Callable, Mapping
from typing import TextIO

from rocketlab.analysis.fingerprint import plain
from rocketlab.flight.channels import channel


class Commands:
    """The subcommands of a parser."""

    def __init__(self, parser: argparse.ArgumentParser) -> None:
        self._parsers = parser.add_subparsers(metavar="COMMAND", required=True)

    def add(
        self, name: str, run: Callable[[argparse.Namespace], object], help: str, json: bool = False
    ) -> argparse.ArgumentParser:
        command = self._parsers.add_parser(name, help=help)
        command.set_defaults(run=run)
        if json:
            command.add_argument("--json", action="store_true", help="print strict JSON")
        return command


def say(line: str, file: TextIO | None = None) -> None:
    """One line. A name from a file must not be able to send the terminal commands."""
    print("".join(letter if letter.isprintable() else " " for letter in line), file=file)


def print_json(value: object) -> None:
    print(json.dumps(plain(value), indent=2, allow_nan=False))


def print_figures(figures: Mapping[str, object], stored: Mapping[str, float] | None = None) -> None:
    print()
    for key, value in figures.items():
        if isinstance(value, float | str) and value != "":
            stated = stored and key in stored and channel(key).format(stored[key])
            theirs = f"(OpenRocket: {stated})" if stated else ""
            say(f"  {channel(key).label:<22}{channel(key).format(value):<16}{theirs}".rstrip())
    print()
