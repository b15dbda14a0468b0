"""The learner's own file, as their notebook knows it. Nothing here ever writes to it."""

import json
import os
import subprocess
import sys
import weakref
from collections.abc import MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from rocketlab.course.feedback import BLANK, WRONG
from rocketlab.course.projects.own_file import child
from rocketlab.course.projects.own_file.session import Runner, Session, Trouble, call_of
from rocketlab.course.projects.own_file.verdict import Verdict
from rocketlab.kernels.jit import Array

SECONDS = 8.0  # of computing for one call. The worked files need under half a second.


def _kill(process: subprocess.Popen[str]) -> None:
    with suppress(OSError), process:
        process.kill()


class OwnFile:
    """A Python file beside the notebook. It runs in a process of its own, which can be stopped."""

    def __init__(self, name: str | Path, seconds: float = SECONDS) -> None:
        self.path, self.seconds = Path(name).absolute(), seconds
        self._process: subprocess.Popen[str] | None = None

    def call(self, name: str, /, *arguments: object) -> Array | float | Verdict:
        """What one of its functions gives, as a number or an array; or else what went wrong."""
        with Session(self) as session:
            try:
                session.require([name])
                print(session.printed, end="")
                value = session.value(call_of(name, *arguments))
            except Trouble as trouble:
                quoted = {"Where": trouble.listing, "Your file printed": session.printed}
                return Verdict(BLANK if trouble.is_blank else WRONG, trouble.message, quoted=quoted)
        print(session.printed, end="")
        return value if value.ndim else float(value)

    def __call__(self, expression: str | None) -> child.Reply:
        """It is a session's Runner."""
        if expression is None:
            self._end()
            return {}
        if not self.path.is_file():
            return {"trouble": "absent", "words": self._absence()}
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        try:
            print(json.dumps(expression), file=process.stdin, flush=True)
            reply = json.loads(process.stdout.readline())
        except (OSError, ValueError):
            reply = {"trouble": "stopped"}
        except KeyboardInterrupt:  # its reply would be taken for the next call's
            self._end()
            raise
        if reply.get("trouble") in ("stopped", "endless"):
            self._end()
        return reply

    def _start(self) -> subprocess.Popen[str]:
        process = subprocess.Popen(
            [sys.executable, "-P", "-B", child.__file__, str(self.path), str(self.seconds)],
            cwd=self.path.parent,
            env=os.environ | {"MPLBACKEND": "Agg", "OPENBLAS_NUM_THREADS": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self._kill = weakref.finalize(self, _kill, process)
        return process

    def _end(self) -> None:
        if self._process:
            self._process = None
            self._kill()

    def _absence(self) -> str:
        name = self.path.name
        for other in sorted(self.path.parent.glob("*")):
            text = other.name.lower()
            if text in (name.lower(), f"{name}.txt", f"{name}.py", "untitled.py") or (
                other.is_file() and text in (self.path.stem, f"{self.path.stem}.txt")
            ):
                return f"There is no {name} beside this notebook. Is it {other.name}? Rename that."
        return f"There is no {name} beside this notebook yet."

    def __repr__(self) -> str:
        if not self.path.is_file():
            return self._absence()
        return f"{self.path.name} is here, with {len(self.path.read_bytes().splitlines())} lines."


class _KeptFile(OwnFile):
    """Every session runs the file afresh, but in the same process until the file is edited."""

    _source: bytes | None = None
    _running: ClassVar[MutableMapping[Path, "_KeptFile"]] = weakref.WeakValueDictionary()

    def _start(self) -> subprocess.Popen[str]:
        if earlier := self._running.get(self.path):  # a lab lives on after its cell is run again
            earlier._end()  # noqa: SLF001
        self._running[self.path] = self
        return super()._start()

    def __call__(self, expression: str | None) -> child.Reply:
        if expression is None:
            process, before, self._source = self._process, self._source, None
            with suppress(OSError):
                self._source = self.path.read_bytes()
                if process and process.poll() is None and self._source == before:
                    print("null", file=process.stdin, flush=True)
                    return {}
        return super().__call__(expression)


def for_a_lab(file: Runner | None, usual_name: str) -> Runner:
    """A new process would add a tenth of a second to every move of a slider."""
    file = file or OwnFile(usual_name)
    return _KeptFile(file.path, file.seconds) if isinstance(file, OwnFile) else file
