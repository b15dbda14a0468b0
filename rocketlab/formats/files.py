"""Opening a user's file, with errors that name it."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rocketlab.errors import BadInput

Source = str | os.PathLike[str]
LARGEST_FILE = 50_000_000


@contextmanager
def blaming(name: object) -> Iterator[None]:
    """Put a file's name in front of whatever is wrong with it."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{name}: {error.strerror}.") from None
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


def read_bytes(path: Source) -> bytes:
    with Path(path).open("rb") as file:
        content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise BadInput(f"it is over the limit of {LARGEST_FILE // 1_000_000} MB.")
    return content


def text_of(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadInput(f"line {line} is not UTF-8 text. Save the file as UTF-8.") from None


def write_whole(path: Path, content: bytes) -> None:
    """Write under another name and then rename, so that a crash leaves the old file or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{uuid.uuid4().hex}.part")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
