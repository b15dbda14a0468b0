"""Which files are a learner's work, and where each goes in a zip file."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePath, PurePosixPath

from rocketlab import folders
from rocketlab.course import progress
from rocketlab.formats.archive import is_litter

FORMAT = 1
NAME = "rocketlab-work"
LABEL = f"{NAME}.json"
LESSONS, LABS, RUNS = "lessons", "labs", "runs"
SAVED = (progress.FOLDER, LABS, RUNS)  # the folders of ROCKETLAB_HOME that hold work


def places_of(lessons: Path) -> dict[str, Path]:
    """Where each folder of the zip file belongs. The hangar is usually among the lessons."""
    places = {LESSONS: lessons} | {name: folders.home() / name for name in SAVED}
    return places | {folders.HANGAR: lessons / folders.hangar()}


def to_share(name: PurePath, content: bytes) -> bytes:
    """A lab's settings go without their notebook's folder, which can hold the learner's name."""
    is_a_labs = name.parts[0] == LABS
    return re.sub(rb'(?m)^(  "folder": )".*"', rb'\1""', content) if is_a_labs else content


def _is_file(path: Path, failed: list[OSError]) -> bool:
    try:
        return path.is_file()
    except OSError as error:
        failed.append(error)
        return False


def work_in(lessons: Path, failed: list[OSError]) -> Iterator[tuple[PurePosixPath, Path]]:
    places = places_of(lessons)
    if places[folders.HANGAR] == lessons / folders.HANGAR:
        places[f"{LESSONS}/{folders.HANGAR}"] = places.pop(folders.HANGAR)
    others = {place.resolve() for place in (*places.values(), folders.cache())}
    for top, place in places.items():
        for parent, inner, names in os.walk(place, onerror=failed.append) if place.is_dir() else ():
            wanted = (name for name in inner if not is_litter(PurePath(name)))
            inner[:] = [name for name in wanted if Path(parent, name).resolve() not in others]
            for name in sorted(names):
                path, is_a_backup = Path(parent, name), PurePath(name).match(f"{NAME}*.zip")
                if not (is_litter(PurePath(name)) or is_a_backup) and _is_file(path, failed):
                    # In a zip file a backslash is a folder's end, and every name is text.
                    inside = path.relative_to(place).as_posix().replace("\\", "_")
                    yield PurePosixPath(top, inside.encode(errors="replace").decode()), path
