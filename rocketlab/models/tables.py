"""Turning a user's columns of numbers into the tables that kernels read."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocketlab.errors import BadInput
from rocketlab.kernels.jit import Array


def frozen(table: ArrayLike) -> Array:
    locked = np.array(table, dtype=np.float64, order="C")
    locked.flags.writeable = False
    return locked


def checked_columns(**columns: ArrayLike) -> list[Array]:
    """Columns of equal length and finite values, sorted by the first."""
    arrays = {}
    for name, column in columns.items():
        try:
            arrays[name] = np.asarray(column, dtype=np.float64)
        except (TypeError, ValueError):
            raise BadInput(f"{name} must be a list of numbers.") from None
        if arrays[name].ndim != 1 or not len(arrays[name]) or not np.isfinite(arrays[name]).all():
            raise BadInput(f"{name} must be a list of finite numbers, with at least one in it.")
    if len({len(array) for array in arrays.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(array)}" for name, array in arrays.items())
        raise BadInput(f"The columns must be equally long, but {lengths}.")
    order = np.argsort(next(iter(arrays.values())), kind="stable")
    return [array[order] for array in arrays.values()]


class Tabulated:
    """Something that kernels see as one table. Equal tables are equal things."""

    def __init__(self, recipe: str, table: ArrayLike) -> None:
        self._recipe = recipe
        self._table = frozen(table)

    @property
    def table(self) -> Array:
        return self._table

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._recipe, self._table)  # so that it is read-only in a worker too

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and np.array_equal(self.table, other.table)

    def __hash__(self) -> int:
        return hash(self.table[:200].tobytes())

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self._recipe}"
