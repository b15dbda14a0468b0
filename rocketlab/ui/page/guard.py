"""Errors in widget callbacks reach nobody unless we catch them and put them on the page."""

import traceback

from rocketlab.errors import BadInput, FlightError


def in_words(error: BaseException) -> str:
    if isinstance(error, BadInput | FlightError):
        return str(error)
    if isinstance(error, KeyboardInterrupt):
        return "It was interrupted, so the pictures are of an earlier flight."
    frames = traceback.extract_tb(error.__traceback__)
    named = [frame.name for frame in frames if not frame.name.endswith(("expr>", "comp>"))]
    where = f" in {named[-1]}, line {frames[-1].lineno}" if named else ""
    return f"{type(error).__name__}{where}: {error}"
