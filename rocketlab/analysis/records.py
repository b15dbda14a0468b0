"""Saved runs. Each is a folder named by the hash of what decided it, written whole or not at all."""

import csv
import json
import shutil
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, ValidationError

from rocketlab import folders
from rocketlab.analysis.black_box import black_box_bytes, export, read_black_box
from rocketlab.analysis.black_box.box import BlackBox, Header
from rocketlab.analysis.facts import Group, facts
from rocketlab.analysis.fingerprint import digest, inputs_of, plain
from rocketlab.errors import BadInput
from rocketlab.flight.result import Event, Flight, Recording, Summary
from rocketlab.formats.files import Source, blaming
from rocketlab.formats.tables.spreadsheet import as_text, from_text
from rocketlab.kernels.jit import Array

NAME_LENGTH = 16
MANIFEST, RECORDING = "manifest.json", "recording.flight"


class Manifest(BaseModel):
    format: Literal[1, 2]
    title: str
    saved_at: datetime
    story: str
    summary: Summary
    facts: list[Group]
    channels: tuple[str, ...]
    inputs: dict[str, Any]
    # The SHA-256 of each. Format 1 has the three tables, and format 2 the recording.
    files: dict[Literal["recording.flight", "MOTION.csv", "DYNAMICS.csv", "EVENTS.csv"], str]


@dataclass(frozen=True)
class Record:
    """A saved run. A damaged one has a `problem` in place of a manifest."""

    path: Path
    manifest: Manifest | None = None
    problem: str = ""

    @property
    def name(self) -> str:
        return self.path.name

    def __repr__(self) -> str:
        return f"<Record {self.name}: {self.manifest.title if self.manifest else self.problem}>"

    def whole(self) -> Manifest:
        if self.manifest is None:
            raise BadInput(f"The run {self.name} cannot be opened: {self.problem}")
        return self.manifest

    @property
    def flight(self) -> "SavedRun":
        """The rows, events, summary and world, as they were."""
        manifest = self.whole()
        if manifest.format == 1:
            with blaming(self.path):
                box = _from_tables(self.path, manifest)
        else:
            box = read_black_box(self.path / RECORDING, manifest.title)
        return SavedRun(**{f.name: getattr(box, f.name) for f in fields(box)}, record=self)

    def export(self, path: Source, overwrite: bool = False) -> Path:
        """Write every row as CSV, for a spreadsheet."""
        return export(self.flight, path, overwrite)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SavedRun(BlackBox):
    """The recording that a record holds."""

    record: Record

    @property
    def seed(self) -> int | None:
        return self.record.whole().inputs.get("seed")


def _event(row: dict[str, str]) -> Event:
    name, detail = from_text(row.pop("event")), from_text(row.pop("detail"))
    values = {from_text(key): float(value) for key, value in row.items() if value}
    return Event(name, values["time_s"], detail, values)


def _from_tables(path: Path, manifest: Manifest) -> BlackBox:
    """Format 1. Its world is among its inputs, and before there were moons it had none."""
    columns: dict[str, Array] = {}
    for name in ("MOTION.csv", "DYNAMICS.csv"):
        heading, *lines = (path / name).read_text(encoding="utf-8").splitlines()
        values = np.loadtxt(lines, delimiter=",", ndmin=2).T
        columns |= zip(next(csv.reader([heading])), values, strict=True)
    with (path / "EVENTS.csv").open(encoding="utf-8", newline="") as file:
        events = tuple(map(_event, csv.DictReader(file)))
    rows = np.column_stack([columns[as_text(name)] for name in manifest.channels])
    header = Header(
        vehicle=manifest.title,
        outcome=manifest.summary["outcome"],
        story=manifest.story,
        summary=manifest.summary,
        world={"moons": [], "together": False} | manifest.inputs["world"],
    )
    return header.describe(BlackBox(manifest.channels, rows, events, name=manifest.title))


def _folder(folder: Source | None) -> Path:
    return folders.home() / "runs" if folder is None else Path(folder)


def _read(path: Path) -> Record:
    try:
        manifest = Manifest.model_validate_json((path / MANIFEST).read_bytes())
        for name, expected in manifest.files.items():
            if digest((path / name).read_bytes()) != expected:
                return Record(path, problem=f"{name} is damaged, or has been changed.")
    except OSError as error:
        return Record(path, problem=f"{Path(error.filename or '').name}: {error.strerror}.")
    except ValidationError:
        return Record(path, problem="its manifest is damaged, or from a newer rocketlab.")
    return Record(path, manifest)


def save(flight: Recording, folder: Source | None = None) -> Record:
    """Saving a run again changes nothing. A damaged copy of it is set aside, and written anew."""
    if not isinstance(flight, Recording):
        raise BadInput(f"A run is saved from a Flight, not from {flight!r:.60}.")
    inputs = inputs_of(flight) if isinstance(flight, Flight) else {"title": flight.title}
    groups = facts(flight)
    if isinstance(flight, SavedRun):
        inputs, groups = flight.record.whole().inputs, flight.record.whole().facts
    # The data is hashed too, for what inputs cannot show: an edit in flight, or a pilot's keys.
    name = digest(json.dumps(inputs, sort_keys=True).encode() + flight.rows.tobytes())[:NAME_LENGTH]
    path = _folder(folder) / name
    if (existing := _read(path)).manifest:
        return existing
    recording = black_box_bytes(flight, RECORDING)
    manifest = Manifest(
        format=2,
        title=flight.title,
        saved_at=datetime.now(UTC),
        story=flight.story,
        summary=plain(flight.summary),
        facts=plain(groups),
        channels=flight.channels,
        inputs=inputs,
        files={"recording.flight": digest(recording)},
    )
    with blaming(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".saving-", dir=path.parent) as scratch:
            (draft := Path(scratch) / name).mkdir()
            (draft / RECORDING).write_bytes(recording)
            (draft / MANIFEST).write_bytes(manifest.model_dump_json(indent=1).encode())
            _publish(draft, path)
    return _read(path)


def _publish(draft: Path, path: Path) -> None:
    """A rename is all or nothing. If it fails, another save got there first, or a damaged one is in the way."""
    try:
        draft.rename(path)
    except OSError:
        if _read(path).manifest is None:
            # It may hold a user's own edits, so it is kept.
            path.rename(Path(mkdtemp(prefix=".set-aside-", dir=path.parent)) / path.name)
            draft.rename(path)


def _paths(folder: Source | None) -> list[Path]:
    named_by_hash = _folder(folder).glob("[0-9a-f]" * NAME_LENGTH)
    return sorted(path for path in named_by_hash if path.is_dir())


def runs(folder: Source | None = None) -> list[Record]:
    """Every saved run, newest first, with the damaged ones last."""
    found = list(map(_read, _paths(folder)))
    whole = [record for record in found if record.manifest]
    whole.sort(key=lambda record: record.whole().saved_at, reverse=True)
    return whole + [record for record in found if not record.manifest]


def latest(folder: Source | None = None) -> Record | None:
    """It may be a damaged one, whose age is then its folder's."""

    def saved_at(record: Record) -> float:
        manifest = record.manifest
        return manifest.saved_at.timestamp() if manifest else record.path.stat().st_mtime

    return max(runs(folder), key=saved_at, default=None)


def find(name: str, folder: Source | None = None) -> Record:
    """By its name, or enough of the start of it."""
    found = [path for path in _paths(folder) if name and path.name.startswith(str(name).lower())]
    if len(found) != 1:
        raise BadInput(f"{len(found) or 'No'} saved runs have a name that starts with {name!r}.")
    return _read(found[0])


def delete(name: str, folder: Source | None = None) -> None:
    path = find(name, folder).path
    with blaming(path), TemporaryDirectory(prefix=".deleting-", dir=path.parent) as scratch:
        shutil.move(path, scratch)  # gone at once, however long the files take
