"""Marks that several lessons draw."""

from rocketlab.ui import Line, Mark, Text
from rocketlab.ui.page import theme


def limit(level: float, words: str, ending_at: float | None = None) -> list[Mark]:
    """A mission's bound across a chart against time. Its words start at the left, or end at a time."""
    line = Line([0, 1000], level, colour=theme.RED, dash="dashed", width=1.5, framed=False)
    if ending_at is None:
        return [line, Text(0, level, words, offset=(5, 9), framed=False)]
    return [line, Text(ending_at, level, words, align="end", offset=(0, 9), framed=False)]
