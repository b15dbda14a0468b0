"""The hand-in's process. It runs the statements that it is sent, and passes on the answers.

Nothing here is trusted: the hand-in can change all of it, and can still only send answers.
"""

import ast
import asyncio
import inspect
import os
import sys
import threading
from functools import partial
from pathlib import Path
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from rocketlab.course.feedback import Feedback
from rocketlab.course.grading.processes import end_this_tree
from rocketlab.course.grading.program import SUBMIT
from rocketlab.course.grading.wire import Wire
from rocketlab.course.lesson import declared_in


def _connect() -> Wire:
    """The pipes move aside, so that print() goes nowhere and input() fails at once."""
    wire = Wire(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)

    def follow_the_grader() -> None:
        wire.has_ended.wait()
        end_this_tree()

    threading.Thread(target=follow_the_grader, daemon=True).start()
    return wire


def _submit(wire: Wire, name: str, /, *answer: Any, **settings: Any) -> Feedback:
    wire.send("answer", name, wire.encode(answer), wire.encode(settings))
    _, status, message = wire.receive()
    return Feedback(status, message, (), "")


def main(package: str) -> None:
    wire = _connect()
    names = InteractiveShell.instance().user_ns
    names[SUBMIT] = partial(_submit, wire)
    for name, exercise in declared_in(package).exercises().items():
        vars(exercise)["check"] = partial(_submit, wire, name)  # if it is reached by another name
    sys.path.insert(0, str(Path.cwd()))

    wire.send("done", "")
    while True:
        _, source = wire.receive()
        try:
            code = compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            if inspect.iscoroutine(waiting := eval(code, names)):
                asyncio.run(waiting)
            wire.send("done", "")
        except BaseException as error:
            wire.send("done", f"{type(error).__name__}: {error}"[:200])


if __name__ == "__main__":
    main(sys.argv[1])
