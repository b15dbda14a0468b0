"""Saved runs. Each is a folder named by the hash of what decided it, written whole or not at all."""

import csv
import hashlib
import io
import json
import re
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel, ValidationError

from rocketlab import folders
from rocketlab.analysis.facts import facts, title_of
from rocketlab.analysis.fingerprint import inputs_of, plain
from rocketlab.errors import BadInput
from rocketlab.flight.result import Dropped, Event, Flight
from rocketlab.formats.files import blaming
from rocketlab.formats.tables.spreadsheet import as_text, from_text
from rocketlab.models.world import World

NAME_LENGTH = 16
MANIFEST = "manifest.json"
MOTION = re.compile(r"time_s|.*(?:_m|_m_s|_deg|_deg_s)|quaternion_.|nose_.")
NOT_MOTION = re.compile(r"c[gp]_m|.*_loss_m_s|delta_v.*|gimbal.*")


class Manifest(BaseModel):
    format: Literal[1]
    title: str
    saved_at: datetime
    story: str
    summary: dict[str, Any]
    facts: list[tuple[str, dict[str, Any]]]
    channels: tuple[str, ...]
    inputs: dict[str, Any]
    files: dict[Literal["MOTION.csv", "DYNAMICS.csv", "EVENTS.csv"], str]  # their SHA-256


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
    def flight(self) -> Flight:
        """The data, events and summary as they were. Its craft is this record."""
        manifest = self.whole()
        columns: dict[str, Any] = {}
        for name in ("MOTION.csv", "DYNAMICS.csv"):
            heading, *lines = (self.path / name).read_text(encoding="utf-8").splitlines()
            columns |= zip(
                next(csv.reader([heading])),
                np.loadtxt(lines, delimiter=",", ndmin=2).T,
                strict=True,
            )
        with (self.path / "EVENTS.csv").open(encoding="utf-8", newline="") as file:
            events = tuple(map(_event, csv.DictReader(file)))
        rows = np.column_stack([columns[as_text(name)] for name in manifest.channels])
        made_from = {key: manifest.inputs[key] for key in ("method", "dt", "until", "seed")}
        told = {
            "outcome": manifest.summary["outcome"],
            "summary": manifest.summary,
            "story": manifest.story,
        }
        return Flight(
            manifest.channels,
            rows,
            events,
            **told,
            dropped=Dropped({}),
            craft=self,
            hooks=(),
            world=World(),
            **made_from,
        )


def _event(row: dict[str, str]) -> Event:
    name, detail = from_text(row.pop("event")), from_text(row.pop("detail"))
    values = {from_text(key): float(value) for key, value in row.items() if value}
    return Event(name, values["time_s"], detail, values)


def _csv(heading: Sequence[str], rows: Iterable[Sequence[Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(as_text, heading))
    writer.writerows(rows)
    return text.getvalue().encode()


def _tables(flight: Flight) -> dict[str, bytes]:
    motion = [
        name
        for name in flight.channels
        if MOTION.fullmatch(name) and not NOT_MOTION.fullmatch(name)
    ]
    dynamics = ["time_s", *(name for name in flight.channels if name not in motion)]
    noted = list(
        dict.fromkeys(["time_s", *(key for event in flight.events for key in event.values)])
    )
    events = [
        [as_text(e.name), as_text(e.detail), *(e.values.get(key, "") for key in noted)]
        for e in flight.events
    ]
    return {
        "MOTION.csv": _csv(motion, np.column_stack([flight[name] for name in motion]).tolist()),
        "DYNAMICS.csv": _csv(
            dynamics, np.column_stack([flight[name] for name in dynamics]).tolist()
        ),
        "EVENTS.csv": _csv(["event", "detail", *noted], events),
    }


def _folder(folder: Path | str | None) -> Path:
    return folders.home() / "runs" if folder is None else Path(folder)


def _read(path: Path) -> Record:
    try:
        manifest = Manifest.model_validate_json((path / MANIFEST).read_bytes())
        for name, digest in manifest.files.items():
            if hashlib.sha256((path / name).read_bytes()).hexdigest() != digest:
                return Record(path, problem=f"{name} is damaged, or has been changed.")
    except OSError as error:
        return Record(path, problem=f"{Path(error.filename or '').name}: {error.strerror}.")
    except ValidationError:
        return Record(path, problem="its manifest is damaged, or from a newer rocketlab.")
    return Record(path, manifest)


def save(flight: Flight, folder: Path | str | None = None) -> Record:
    """Saving a run again changes nothing. A damaged copy of it is set aside, and written anew."""
    if isinstance(flight.craft, Record):
        return flight.craft
    inputs = inputs_of(flight)
    # The data is hashed too, for what inputs cannot show: an edit in flight, or a pilot's keys.
    name = hashlib.sha256(
        json.dumps(inputs, sort_keys=True).encode() + flight.rows.tobytes()
    ).hexdigest()[:NAME_LENGTH]
    path = _folder(folder) / name
    if (existing := _read(path)).manifest:
        return existing
    tables = _tables(flight)
    manifest = Manifest.model_validate(
        {
            "format": 1,
            "title": title_of(flight),
            "saved_at": datetime.now(UTC),
            "story": flight.story,
            "summary": plain(flight.summary),
            "facts": plain(facts(flight)),
            "channels": flight.channels,
            "inputs": inputs,
            "files": {
                name: hashlib.sha256(content).hexdigest() for name, content in tables.items()
            },
        }
    )
    with blaming(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".saving-", dir=path.parent) as scratch:
            (draft := Path(scratch) / name).mkdir()
            for file, content in (
                tables | {MANIFEST: manifest.model_dump_json(indent=1).encode()}
            ).items():
                (draft / file).write_bytes(content)
            _publish(draft, path)
    return _read(path)


def _publish(draft: Path, path: Path) -> None:
    """A rename is all or nothing. If it fails, another save got there first, or a damaged one is in the way."""
    try:
        draft.rename(path)
    except OSError:
        if _read(path).manifest is None:
            # It may hold a user's own edits, so it is kept.
            path.rename(Path(tempfile.mkdtemp(prefix=".set-aside-", dir=path.parent)) / path.name)
            draft.rename(path)


def _paths(folder: Path | str | None) -> list[Path]:
    return sorted(
        path
        for path in _folder(folder).glob("*")
        if path.is_dir() and re.fullmatch(rf"[0-9a-f]{{{NAME_LENGTH}}}", path.name)
    )


def runs(folder: Path | str | None = None) -> list[Record]:
    """Every saved run, newest first, with the damaged ones last."""
    oldest = datetime.min.replace(tzinfo=UTC)
    return sorted(
        map(_read, _paths(folder)),
        key=lambda record: record.manifest.saved_at if record.manifest else oldest,
        reverse=True,
    )


def find(name: str, folder: Path | str | None = None) -> Record:
    """By its name, or enough of the start of it."""
    found = [path for path in _paths(folder) if name and path.name.startswith(name.lower())]
    if len(found) != 1:
        raise BadInput(f"{len(found) or 'No'} saved runs have a name that starts with {name!r}.")
    return _read(found[0])


def delete(name: str, folder: Path | str | None = None) -> None:
    path = find(name, folder).path
    with (
        blaming(path),
        tempfile.TemporaryDirectory(prefix=".deleting-", dir=path.parent) as scratch,
    ):
        shutil.move(path, scratch)  # gone at once, however long the files take
