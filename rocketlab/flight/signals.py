"""Things that happen to a craft and are no channel's value, such as running out of stages."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(eq=False)
class Listener:
    then: Callable[[], object]
    active: bool = field(default=True, init=False)

    def cancel(self) -> None:
        self.active = False


class Signal:
    """It tells every listener, in the order in which they began to listen."""

    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def listen(self, then: Callable[[], object]) -> Listener:
        listener = Listener(then)
        self._listeners = [*(each for each in self._listeners if each.active), listener]
        return listener

    def send(self) -> None:
        for listener in self._listeners:
            if listener.active:
                listener.then()
