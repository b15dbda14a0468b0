"""One change to a lab at a time, with any error shown where the learner is looking."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rocketlab.ui.lab.report import Report
from rocketlab.ui.page.guard import in_words
from rocketlab.ui.page.updates import batched, update


class Guard:
    """`with guard():` takes the lock, sends all its updates together, and catches any error."""

    def __init__(self, report: Report) -> None:
        self.lock = threading.RLock()  # cells and widget messages can arrive on different threads
        self.is_busy = False
        self.error: Exception | None = None
        self._report = report

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self.lock, batched():
            was_busy, self.is_busy = self.is_busy, True
            try:
                yield
            except Exception as error:
                self.error = error
                blanks = [(label, "—") for label, _ in self._report.readouts]
                update(self._report, story=in_words(error), readouts=blanks, is_error=True)
            finally:
                self.is_busy = was_busy

    def unless_busy(self, action: Callable[[], None]) -> None:
        """Answer a widget's callback, unless it is only the echo of a change of our own."""
        with self.lock:
            if not self.is_busy:
                with self():
                    action()
