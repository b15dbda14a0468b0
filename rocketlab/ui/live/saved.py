"""What a live lab remembers between kernels: the inspector's edits, and the camera."""

from typing import Literal
from urllib.parse import quote

from pydantic import BaseModel, ValidationError

from rocketlab import folders
from rocketlab.errors import BadInput
from rocketlab.formats.files import blaming, read_bytes, write_whole

Point = tuple[float, float, float]
Camera = tuple[Point, Point]  # where it is, and what it looks at


class SavedState(BaseModel):
    format: Literal[1] = 1
    edits: dict[str, bool | str] = {}  # by path, as they were typed
    camera: Camera | None = None


class StateFile:
    def __init__(self, key: str) -> None:
        self.path = folders.home() / "labs" / f"{quote(key, safe='')}.json"

    def read(self) -> SavedState:
        if not self.path.exists():
            return SavedState()
        with blaming(self.path):
            try:
                return SavedState.model_validate_json(read_bytes(self.path))
            except ValidationError:
                raise BadInput(
                    "it is damaged, or from a newer rocketlab. Reset forgets it."
                ) from None

    def write(self, **changes: object) -> None:
        content = self.read().model_copy(update=changes).model_dump_json(indent=2)
        with blaming(self.path):
            write_whole(self.path, content.encode())

    def forget(self) -> None:
        with blaming(self.path):
            self.path.unlink(missing_ok=True)
