"""Printing, for people and for programs."""

import argparse
import json
from collections.abc import Mapping
from typing import Protocol, TextIO

from rocketlab.analysis.fingerprint import plain
from rocketlab.flight.channels import channel


class Commands(Protocol):
    """What `add_subparsers` gives."""

    def add_parser(self, name: str, *, help: str) -> argparse.ArgumentParser: ...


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


def add_json(command: argparse.ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print strict JSON")
