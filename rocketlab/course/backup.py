"""All of a learner's work in one zip file, and back again."""

import io
import itertools
import json
import os
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePath, PurePosixPath

from rocketlab import folders, workspace
from rocketlab.course import progress
from rocketlab.errors import BadInput
from rocketlab.formats.archive import is_litter, unpack, within_limits
from rocketlab.formats.files import blaming, within_limit, write_whole

FORMAT = 1
NAME = "rocketlab-work"
LABEL = f"{NAME}.json"
SAVED = (progress.FOLDER, "labs", "runs")  # the folders of ROCKETLAB_HOME that hold work


def _places(lessons: Path) -> dict[str, Path]:
    """Where each folder of the zip file belongs."""
    return {"lessons": lessons} | {name: folders.home() / name for name in SAVED}


def _files(lessons: Path) -> Iterator[tuple[str, Path]]:
    places = _places(lessons)
    others = {place.resolve() for place in (*places.values(), folders.cache())}
    for top, place in places.items():
        for parent, inner, names in os.walk(place):
            wanted = (name for name in inner if not is_litter(PurePath(name)))
            inner[:] = [name for name in wanted if Path(parent, name).resolve() not in others]
            for name in sorted(names):
                path, is_a_backup = Path(parent, name), PurePath(name).match(f"{NAME}*.zip")
                if path.is_file() and not (is_litter(PurePath(name)) or is_a_backup):
                    yield f"{top}/{path.relative_to(place).as_posix()}", path


def pack(lessons: Path) -> bytes:
    """The folder of notebooks, with the vehicles and all else saved in it; progress; labs; runs."""
    content, size = io.BytesIO(), 0
    with (
        blaming("Your work"),
        zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        archive.writestr(LABEL, json.dumps({"format": FORMAT}))
        for count, (name, path) in enumerate(_files(lessons), 2):
            within_limits(count, size := size + path.stat().st_size)
            archive.write(path, name)
    with blaming("Your work, zipped"):  # what could not be brought back is no backup
        return within_limit(content.getvalue())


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
    # In a checkout the shipped lesson is the learner's own copy, and says nothing about edits.
    if lesson and target.is_file() and not target.is_symlink() and not target.samefile(lesson):
        if workspace.is_unedited(content, lesson):
            return None
        if workspace.is_unedited(target.read_bytes(), lesson):
            return target
    notes = (f" (brought back{f' {count}' if count > 1 else ''})" for count in itertools.count(1))
    place = target
    while place.exists() or place.is_symlink():
        if place.is_file() and place.read_bytes() == content:
            return None
        place = target.with_stem(target.stem + next(notes))
    return place


def restore(content: bytes, lessons: Path) -> Restored:
    """Only unedited lessons are replaced. Any other file that is in the way keeps its name."""
    files = unpack(within_limit(content))
    root, places, restored = _root_of(files), _places(lessons), Restored()
    shipped = {lessons / lesson.name: lesson for lesson in workspace.shipped_lessons()}
    for path, data in files.items():
        top, *rest = path.relative_to(root).parts if root in path.parents else [""]
        if top not in places or not rest:
            continue
        target = places[top].joinpath(*rest)
        with blaming(path):
            if top == progress.FOLDER:
                restored.files += progress.record(target.stem, progress.status_in(data))
            elif place := _place_for(target, data, shipped.get(target)):
                write_whole(place, data)
                restored.files += 1
                if place != target:
                    restored.renamed.append(place.name)
    return restored
