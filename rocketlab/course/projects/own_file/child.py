"""The process that runs a learner's file: `python child.py FILE SECONDS`.

Each line that it reads is a Python expression, as JSON, and each that it writes is a reply. A null
has the file read again, and gets no reply. It imports nothing of rocketlab, so that it starts quickly.
"""

import ast
import faulthandler
import importlib
import io
import json
import os
import re
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import psutil

Reply = dict[str, Any]  # a "value", or the kind of "trouble" with its "words" and "where"

FORBIDDEN = ("rocketlab", "scipy")
MOST_NUMBERS, MOST_PRINTED, MOST_MEMORY = 1_000_000, 1000, 600e6
PATIENCE = 5  # times the limit, by the clock: a busy machine is not the learner's fault


class Printed(io.TextIOBase):
    """Keeps the start of what is printed."""

    text = ""

    def write(self, more: str) -> int:
        self.text += more[: max(MOST_PRINTED - len(self.text), 0)]
        return len(more)


def _where(frames: traceback.StackSummary, path: str) -> list[list[Any]]:
    """The innermost places in the learner's own file, each as its line's number and text."""
    return [[frame.lineno, frame.line or ""] for frame in frames if frame.filename == path][-4:]


def _up_to_the_loop(frames: traceback.StackSummary, path: str) -> traceback.StackSummary:
    """An endless loop is stopped at any line that it reaches, but its `while` is the one to show."""
    with suppress(OSError, SyntaxError):  # the file may have been changed since it was read
        nodes = ast.walk(ast.parse(Path(path).read_bytes()))
        loops = [node for node in nodes if isinstance(node, ast.While)]
        for depth, frame in reversed(list(enumerate(frames))):
            for loop in loops if frame.filename == path else ():
                if loop.lineno <= (frame.lineno or 0) <= (loop.end_lineno or 0):
                    start = traceback.FrameSummary(path, loop.lineno, frame.name)
                    return traceback.StackSummary.from_list([*frames[:depth], start])
    return frames


def failure(error: BaseException, path: str) -> Reply:
    frames, words = traceback.extract_tb(error.__traceback__), str(error)
    if isinstance(error, SyntaxError):
        file, text, words = error.filename or path, error.text or "", error.msg
        frames.append(traceback.FrameSummary(file, error.lineno or 1, "", line=text))
    where, words = _where(frames, path), words[:300]
    own = [frame for frame in frames if Path(frame.filename).parent == Path(path).parent]
    if own and own[-1].filename != path and Path(own[-1].filename).is_file():
        words += f", at line {own[-1].lineno} of {Path(own[-1].filename).name}"
    if isinstance(error, ImportError) and (error.name or "").startswith(FORBIDDEN):
        return {"trouble": "import", "words": error.name, "where": where}
    return {"trouble": "error", "words": f"{type(error).__name__}: {words}", "where": where}


def load(source: str | bytes, path: str) -> dict[str, Any]:
    module = sys.modules["learners_file"] = ModuleType("learners_file")
    module.__file__ = path
    exec(compile(source, path, "exec"), vars(module))
    return vars(module)


def evaluate(expression: str, names: dict[str, Any], path: str) -> Reply:
    try:
        with np.errstate(all="ignore"):
            value = eval(expression, names | {"np": np})
    except (Exception, SystemExit) as error:
        return failure(error, path)
    try:
        numbers = np.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return {"trouble": "not numbers", "words": f"{value!r:.100}"}
    if value is None:
        return {"trouble": "nothing"}
    if numbers.size > MOST_NUMBERS:
        return {"trouble": "too much", "words": f"{numbers.size:,}"}
    return {"value": numbers.tolist()}


class Watchdog(threading.Thread):
    """Says where the file had got to, and ends the process, when one call goes on too long."""

    def __init__(self, path: str, seconds: float, send: Callable[[Reply], None]) -> None:
        super().__init__(daemon=True)
        self._path, self._seconds, self._send = path, seconds, send
        self.since: tuple[float, float] | None = None
        self._put_off_the_backstop()

    def _put_off_the_backstop(self) -> None:
        """One long call into NumPy or Python holds this thread too, but not faulthandler's."""
        faulthandler.dump_traceback_later((PATIENCE + 1) * self._seconds, exit=True, file=1)
        self._due = time.monotonic() + self._seconds / 2

    def run(self) -> None:
        process = psutil.Process()
        while True:
            time.sleep(0.05)
            if time.monotonic() > self._due:
                self._put_off_the_backstop()
            if (since := self.since) and (
                time.process_time() - since[0] > self._seconds
                or time.monotonic() - since[1] > PATIENCE * self._seconds
                or process.memory_info().rss > MOST_MEMORY
            ):
                frame = sys._current_frames()[threading.main_thread().ident or 0]  # noqa: SLF001
                frames = _up_to_the_loop(traceback.extract_stack(frame), self._path)
                where = _where(frames, self._path)
                self._send({"trouble": "endless", "where": where})
                os._exit(1)


def _forget_helpers(path: str) -> None:
    """The learner's other files, which this one has imported."""
    folder = f"{Path(path).parent}{os.sep}"
    for name, module in list(sys.modules.items()):
        inside = str(getattr(module, "__dict__", {}).get("__file__")).partition(folder)[2]
        # By its name too, since the folder may also hold a virtual environment.
        if inside and re.split(r"[./\\]", inside)[0] == name.partition(".")[0]:
            del sys.modules[name]
    importlib.invalidate_caches()


def main(path: str, seconds: float) -> None:
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for stream in (0, 1):  # so that input() fails at once, and nothing else can write a reply
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.stdout = printed = Printed()
    sys.modules.update(dict.fromkeys(FORBIDDEN))  # type: ignore[arg-type]
    sys.path.append(str(Path(path).parent))

    def send(reply: Reply) -> None:
        print(json.dumps(reply | {"printed": printed.text}), file=replies, flush=True)
        printed.text = ""

    (watchdog := Watchdog(path, seconds, send)).start()
    names = None
    for expression in map(json.loads, requests):
        if expression is None:
            names = None
            os.chdir(Path(path).parent)
            _forget_helpers(path)
            continue
        watchdog.since = time.process_time(), time.monotonic()
        try:
            names = names or load(Path(path).read_bytes(), path)
            reply = evaluate(expression, names, path)
        except (Exception, SystemExit) as error:
            reply = failure(error, path)
        watchdog.since = None
        send(reply)


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
