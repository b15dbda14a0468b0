"""Zip files that can each be brought back, with what matters most in the first."""

import io
import json
import zlib
from collections import defaultdict
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from rocketlab import folders
from rocketlab.course import progress
from rocketlab.course.backup.layout import FORMAT, LABEL, LABS, NAME, RUNS, to_share, work_in
from rocketlab.errors import BadInput
from rocketlab.formats import archive, files
from rocketlab.formats.notebook import parse_notebook

PER_FILE = 200  # bytes that a zip file spends on each of its files, besides the name
RESERVE = 0.1  # of a zip file, for notebooks that have had to go without their outputs
PROGRESS, SETTINGS, NOTEBOOK, HANGAR, OTHER, RUN = range(6)  # in the order of packing
RANKS = {progress.FOLDER: PROGRESS, LABS: SETTINGS, RUNS: RUN}


class Parcel(NamedTuple):
    """Files that go together, or not at all: a saved run has several."""

    rank: int
    size: int
    name: PurePosixPath
    files: dict[PurePosixPath, Path]

    @property
    def title(self) -> str:
        return f"the saved run {self.name.name[:8]}" if self.rank == RUN else self.name.name


def _rank(name: PurePosixPath) -> int:
    if name.parts[0] in RANKS:
        return RANKS[name.parts[0]]
    if name.suffix == ".ipynb":
        return NOTEBOOK
    return HANGAR if folders.HANGAR in name.parts[:2] else OTHER


def _without_outputs(content: bytes) -> bytes:
    notebook = parse_notebook(content)
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook["cells"]:
        if "outputs" in cell:
            cell["outputs"] = []
    return json.dumps(notebook, indent=1).encode()


class _Zip:
    """It keeps within the limits of Bring it back."""

    def __init__(self) -> None:
        self.content = io.BytesIO()
        self.file = ZipFile(self.content, "w", ZIP_DEFLATED)
        self.count = self._unpacked = self._listing = 0
        self._is_nearly_full = False
        self.file.writestr(LABEL, json.dumps({"format": FORMAT}))

    def has_room(self, contents: dict[PurePosixPath, bytes], reserve: float) -> bool:
        size = sum(map(len, contents.values()))
        is_too_many = self.count + len(contents) >= archive.MOST_FILES
        if is_too_many or self._unpacked + size + PER_FILE > archive.MOST_UNPACKED:
            return False
        used = self.content.tell() + self._listing + sum(map(self._overhead, contents))
        room = (1 - reserve) * files.LARGEST_FILE - used
        if 1.001 * size > room and not self._is_nearly_full:
            size = sum(len(zlib.compress(content)) for content in contents.values())
        return 1.001 * size <= room

    def give_up_squeezing(self) -> None:
        """Finding how small a large file becomes takes a second, and there may be hundreds."""
        self._is_nearly_full = True

    def add(self, contents: dict[PurePosixPath, bytes]) -> None:
        for name, content in contents.items():
            self.file.writestr(str(name), content)
            self.count, self._unpacked = self.count + 1, self._unpacked + len(content)
            self._listing += self._overhead(name) // 2

    @staticmethod
    def _overhead(name: PurePosixPath) -> int:
        return PER_FILE + 2 * len(str(name).encode())


class Packer:
    """No file's trouble stops the rest.

    waiting: what the zip files so far have had no room for.
    remarks: about whatever the last one changed, and whatever no zip file can hold.
    """

    def __init__(self, lessons: Path) -> None:
        self.zips, self.remarks = 0, list[str]()
        self._failed: list[OSError] = []
        groups: dict[PurePosixPath, dict[PurePosixPath, Path]] = defaultdict(dict)
        for name, path in work_in(lessons, self._failed):
            groups[PurePosixPath(*name.parts[:2]) if _rank(name) == RUN else name][name] = path
        self.waiting: list[Parcel] = []
        for name, group in groups.items():
            try:
                size = sum(path.stat().st_size for path in group.values())
            except OSError as error:
                self._failed.append(error)
            else:
                self.waiting.append(Parcel(_rank(name), size, name, group))
        self.waiting.sort(key=lambda parcel: parcel[:3])

    @property
    def name(self) -> str:
        """Of the last zip file."""
        return f"{NAME}.zip" if self.zips == 1 else f"{NAME}-{self.zips}.zip"

    def next_zip(self) -> bytes:
        made, parcels, self.waiting, self.remarks = _Zip(), self.waiting, [], []
        for parcel in parcels:
            try:
                self._pack(parcel, made)
            except OSError as error:
                self._failed.append(error)
        for failure in self._failed:
            name = Path(str(failure.filename)).name
            self.remarks.append(f"{name} is left out: {failure.strerror}.")
        self.zips, self._failed = self.zips + 1, []
        made.file.close()
        return made.content.getvalue()

    def _pack(self, parcel: Parcel, made: _Zip) -> None:
        if parcel.rank == NOTEBOOK:
            self._pack_notebook(parcel, made)
            return
        contents = {}
        if parcel.size < archive.MOST_UNPACKED:
            contents = {n: to_share(n, path.read_bytes()) for n, path in parcel.files.items()}
        if contents and made.has_room(contents, reserve=0.0):
            made.add(contents)
        elif contents and made.count:
            made.give_up_squeezing()
            self.waiting.append(parcel)
        else:
            self.remarks.append(
                f"{parcel.title} is left out: at {parcel.size / 1e6:,.0f} MB it is too large for a "
                "zip file of work. Download it from JupyterLab's file browser."
            )

    def _pack_notebook(self, parcel: Parcel, made: _Zip) -> None:
        """One whose text alone is too large still gets out, in a zip file to itself."""
        content = parcel.files[parcel.name].read_bytes()
        if made.has_room({parcel.name: content}, RESERVE):
            made.add({parcel.name: content})
            return
        try:
            bare = _without_outputs(content)
        except (BadInput, AttributeError, KeyError, TypeError):  # it is damaged
            bare = content
        if made.count and not made.has_room({parcel.name: bare}, reserve=0.0):
            self.waiting.append(parcel)
            return
        made.add({parcel.name: bare})
        if bare is not content:
            self.remarks.append(f"{parcel.title} has gone without its outputs, to make room.")


def pack(lessons: Path) -> bytes:
    """The first zip file, which is usually the only one."""
    return Packer(lessons).next_zip()
