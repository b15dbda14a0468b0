"""Zip files, unpacked in memory and within limits."""

import io
import zlib
from lzma import LZMAError
from pathlib import PurePath, PurePosixPath
from zipfile import BadZipFile, ZipFile

from rocketlab.errors import BadInput

MOST_UNPACKED = 500_000_000
MOST_FILES = 20_000
# A RuntimeError is a password, or a way of packing that Python lacks.
_DAMAGE = (BadZipFile, zlib.error, LZMAError, EOFError, OSError, RuntimeError, ValueError)


def is_litter(path: PurePath) -> bool:
    """What programs leave beside people's files: checkpoints, caches and a Mac's resource forks."""
    return any(part.startswith(".") or part in ("__MACOSX", "__pycache__") for part in path.parts)


def within_limits(files: int, size: int) -> None:
    if files > MOST_FILES or size > MOST_UNPACKED:
        raise BadInput(f"it holds over {MOST_FILES:,} files, or {MOST_UNPACKED // 1_000_000} MB.")


def unpack(content: bytes) -> dict[PurePosixPath, bytes]:
    """Every path is relative, and stays inside whatever folder it is joined to."""
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            within_limits(len(members), sum(member.file_size for member in members))
            files = {}
            for member in members:
                path = PurePosixPath(member.filename.replace("\\", "/").replace(":", "_"))
                if path.is_absolute() or ".." in path.parts:
                    raise BadInput(f"it holds {member.filename!r}, which points outside it.")
                if path.parts and not is_litter(path):
                    files[path] = archive.read(member)
            return files
    except BadInput:
        raise
    except _DAMAGE as error:
        raise BadInput(f"it is not a zip file that can be opened ({error}).") from None
