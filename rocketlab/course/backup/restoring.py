"""Bringing work back from a zip file, with nothing lost on either side."""

import itertools
import json
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from rocketlab import workspace
from rocketlab.course import progress
from rocketlab.course.backup.layout import FORMAT, LABEL, LABS, places_of, to_share
from rocketlab.errors import BadInput
from rocketlab.formats.archive import unpack
from rocketlab.formats.files import blaming, within_limit, write_whole


@dataclass
class Restored:
    files: int = 0
    renamed: list[str] = field(default_factory=list)


def _root_of(files: dict[PurePosixPath, bytes]) -> PurePosixPath:
    """Safari unpacks a download, and zipping it again puts everything one folder down."""
    labels = sorted((path for path in files if path.name == LABEL), key=lambda p: len(p.parts))
    try:
        version = json.loads(files[labels[0]])["format"]
    except (IndexError, ValueError, KeyError, TypeError):
        raise BadInput("it was not made by Download my work.") from None
    if version != FORMAT:
        raise BadInput(f"it has format {version!r}, and this rocketlab reads format {FORMAT}.")
    return labels[0].parent


def _place_for(target: Path, content: bytes, lesson: Path | None) -> Path | None:
    """Where a file can go with nothing lost, or None if it brings nothing."""
    if target.is_file() and workspace.is_unedited_page(content):
        return None
    # In a checkout the shipped lesson is the learner's own copy, and says nothing about edits.
    if lesson and target.is_file() and not target.is_symlink() and not target.samefile(lesson):
        if workspace.is_unedited(content, lesson):
            return None
        if workspace.is_unedited(target.read_bytes(), lesson):
            return target
    elif not lesson and target.suffix == ".ipynb" and target.is_file() and not target.is_symlink():
        # It may be a teacher's own lesson, of which only a copy's stamp can tell.
        if workspace.is_as_copied(content):
            return None
        if workspace.is_as_copied(target.read_bytes()):
            return target
    notes = (f" (brought back{f' {count}' if count > 1 else ''})" for count in itertools.count(1))
    place = target
    while place.exists() or place.is_symlink():
        if place.is_file() and place.read_bytes() == content:
            return None
        place = target.with_stem(target.stem + next(notes))
    return place


def _make_way(target: Path, content: bytes) -> None:
    """A lab reads its settings under one name, so those that are there now must stand aside."""
    if target.is_file() and target.read_bytes() != content:
        asides = (target.with_suffix(f".before-{count}") for count in itertools.count(1))
        target.rename(next(aside for aside in asides if not aside.exists()))


def restore(content: bytes, lessons: Path) -> Restored:
    """Only unedited lessons are replaced. No other file that is in the way is lost."""
    files = unpack(within_limit(content))
    root, places, restored = _root_of(files), places_of(lessons), Restored()
    shipped = {lessons / lesson.name: lesson for lesson in workspace.shipped_lessons()}
    for path, data in files.items():
        top, *rest = path.relative_to(root).parts if root in path.parents else [""]
        if top not in places or not rest:
            continue
        target = places[top].joinpath(*rest)
        with blaming(path):
            is_there = top == LABS and target.is_file()
            if is_there and to_share(PurePosixPath(top), target.read_bytes()) == data:
                continue
            if top == LABS and target.suffix == ".json":
                _make_way(target, data)
            if top == progress.FOLDER:
                restored.files += progress.record(target.stem, progress.status_in(data))
            elif place := _place_for(target, data, shipped.get(target)):
                write_whole(place, data)
                restored.files += 1
                if place != target:
                    restored.renamed.append(place.name)
    return restored
