"""Errors in widget callbacks reach nobody unless we catch them and put them on the page."""

import asyncio
import traceback
from collections.abc import Callable

from rocketlab.errors import BadInput, FlightError


def in_words(error: BaseException) -> str:
    if isinstance(error, BadInput | FlightError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    named = [frame.name for frame in frames if not frame.name.endswith(("expr>", "comp>"))]
    where = f" in {named[-1]}, line {frames[-1].lineno}" if named else ""
    return f"{type(error).__name__}{where}: {error}"


def later(seconds: float, action: Callable[[], object]) -> asyncio.TimerHandle | None:
    """Act after a pause if a kernel is running; in a script, at once."""
    try:
        return asyncio.get_running_loop().call_later(seconds, action)
    except RuntimeError:
        action()
        return None
