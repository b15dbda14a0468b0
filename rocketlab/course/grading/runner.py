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

from IPython.core.interactiveshell import InteractiveShell

from rocketlab.course.feedback import Feedback
from rocketlab.course.grading.connection import Connection
from rocketlab.course.grading.processes import end_this_tree
from rocketlab.course.grading.program import SUBMIT
from rocketlab.course.lesson import declared_in


def _connect() -> Connection:
    """The pipes move aside, so that print() goes nowhere and input() fails at once."""
    connection = Connection(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)

    def exit_with_the_grader() -> None:
        connection.has_ended.wait()
        end_this_tree()

    threading.Thread(target=exit_with_the_grader, daemon=True).start()
    return connection


def _submit(connection: Connection, name: str, /, *answer: object, **settings: object) -> Feedback:
    connection.send("answer", name, connection.encode(answer), connection.encode(settings))
    _, status, message = connection.receive()
    return Feedback(status, message)


def main(package: str) -> None:
    connection = _connect()
    names = InteractiveShell.instance().user_ns
    names[SUBMIT] = partial(_submit, connection)
    for name, exercise in declared_in(package).exercises().items():
        # In case the check is reached by another name.
        vars(exercise)["check"] = partial(_submit, connection, name)
    sys.path.insert(0, str(Path.cwd()))

    connection.send("done", "")
    while True:
        _, source = connection.receive()
        try:
            code = compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            if inspect.iscoroutine(waiting := eval(code, names)):
                asyncio.run(waiting)
            connection.send("done", "")
        except BaseException as error:
            connection.send("done", f"{type(error).__name__}: {error}"[:200])


if __name__ == "__main__":
    main(sys.argv[1])
