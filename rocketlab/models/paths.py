"""Reading and changing a part of a description by its path, such as "nodes[1].mass"."""

import re
from collections.abc import Iterator
from typing import Any

from rocketlab.errors import BadInput, suggestion
from rocketlab.models.description import Description

_steps = re.compile(r"\w+").findall


def children(value: object) -> dict[str, object]:
    """The parts of a description or a tuple, by field name or index. Anything else has none."""
    if isinstance(value, Description):
        return dict(value)
    return {str(n): item for n, item in enumerate(value)} if isinstance(value, tuple) else {}


def _child(value: object, step: str) -> object:
    if isinstance(value, Description) and step in type(value).model_fields:
        return getattr(value, step)
    if step not in (parts := children(value)):
        hint = suggestion(step, parts) if parts else ""
        raise BadInput(f"There is no part called {step!r}. {hint}")
    return parts[step]


def value_at(root: object, path: str) -> Any:
    for step in _steps(path):
        root = _child(root, step)
    return root


def with_value(root: Any, path: str, value: object) -> Any:
    """A copy with one part changed, checked at every level on the way."""
    if not (steps := _steps(path)):
        return value
    changed = with_value(_child(root, steps[0]), ".".join(steps[1:]), value)
    if isinstance(root, tuple):
        return tuple((children(root) | {steps[0]: changed}).values())
    return root.but(**{steps[0]: changed})


def walk(path: str, value: object, parent: str = "") -> Iterator[tuple[str, str, object]]:
    """(path, parent's path, value) for a value and everything inside it."""
    yield path, parent, value
    for step, child in children(value).items():
        yield from walk(f"{path}[{step}]" if step.isdecimal() else f"{path}.{step}", child, path)
