"""Download my work, and Bring it back."""

from pathlib import Path
from typing import Literal, TypedDict

import traitlets

from rocketlab.course import backup
from rocketlab.formats.files import LARGEST_FILE, blaming, within_limit
from rocketlab.ui.page.assets import beside
from rocketlab.ui.page.guard import in_words
from rocketlab.ui.page.widget import BrowserWidget

MOST_NAMED = 8


class Request(TypedDict, total=False):
    wants: Literal["download", "more", "restore"]
    name: str  # of the file to restore
    size: int  # of the whole file
    start: int  # of this piece within it


def _some_of(items: list[str], rest: str) -> list[str]:
    return items[:MOST_NAMED] + [rest.format(len(items) - MOST_NAMED)] * (len(items) > MOST_NAMED)


class BackupButtons(BrowserWidget):
    """Downloads the work in `folder`, and takes it back in pieces that any Jupyter will accept."""

    _esm = beside(
        __file__, "../../ui/page/dom.js", "../../ui/page/download.js", "backup_buttons.js"
    )
    _css = beside(__file__, "backup_buttons.css")
    largest = traitlets.Int(LARGEST_FILE).tag(sync=True)
    note = traitlets.Unicode().tag(sync=True)
    is_error = traitlets.Bool().tag(sync=True)
    has_more = traitlets.Bool().tag(sync=True)  # that the last zip file had no room for
    refreshes = traitlets.Int().tag(sync=True)  # goes up whenever the map may be out of date

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder, self._received = folder, b""
        self._packer: backup.Packer | None = None
        self.on_msg(lambda _, message, buffers: self.handle(message, buffers))

    def handle(self, message: Request, buffers: list[memoryview]) -> None:
        self.note, self.is_error = "", False
        try:
            if message["wants"] in ("download", "more"):
                self._download(is_first=message["wants"] == "download")
            else:
                with blaming(message["name"]):
                    self._take(message, b"".join(buffers))
        except Exception as error:
            self.note, self.is_error = in_words(error), True

    def _download(self, is_first: bool) -> None:
        if is_first or self._packer is None:
            self._packer = backup.Packer(self._folder)
        content, packer = self._packer.next_zip(), self._packer
        self.send({"name": packer.name}, [content])
        words = ["It holds each notebook as you last saved it. Save any that are open."] * is_first
        words += _some_of(packer.remarks, "There are {} more remarks like these.")
        if packer.waiting:
            titles = _some_of([parcel.title for parcel in packer.waiting], "{} more")
            words.append(f"It had no room for {', '.join(titles)}. Press Download the rest.")
        self.has_more, self.is_error = bool(packer.waiting), bool(packer.waiting or packer.remarks)
        told = " ".join(words) or "That is the last of your work."
        self.note = told.encode(errors="replace").decode()

    def _take(self, message: Request, piece: bytes) -> None:
        self._received = within_limit(self._received[: message["start"]] + piece)
        if len(self._received) < message["size"]:
            return
        content, self._received = self._received, b""
        restored = backup.restore(content, self._folder)
        count = f"{restored.files} file{'s' * (restored.files != 1)}"
        words = f"Brought back {count}. Reopen any lesson that is open, and run it again."
        if restored.renamed:
            words += f" Yours were in the way, so look for: {', '.join(restored.renamed)}."
        self.note = words if restored.files else "You have all of that already."
        self.refreshes += 1
