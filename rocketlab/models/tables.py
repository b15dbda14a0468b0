"""Tables of numbers: those that kernels read, and those that flights give back."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike

from rocketlab.errors import BadInput, choose, suggestion
from rocketlab.kernels.jit import Array
from rocketlab.models.units import in_si

if TYPE_CHECKING:
    import pandas as pd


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

    NAMES: tuple[str, ...]  # of its constructors that need no arguments
    EXAMPLES: str  # of its constructors, for one who calls the class itself

    def __init__(
        self,
        recipe: object = None,
        table: ArrayLike | None = None,
        /,
        *more: object,
        **named: object,
    ) -> None:
        """For its own constructors, which are the ones to call."""
        if not isinstance(recipe, str) or table is None or np.isscalar(table) or more or named:
            name = type(self).__name__
            raise BadInput(f"{name}: choose a kind of {name.lower()}, such as {self.EXAMPLES}.")
        self._recipe = recipe
        self._table = frozen(table)

    @classmethod
    def named(cls, name: str) -> Self:
        kinds = {known: getattr(cls, known.replace("-", "_")) for known in cls.NAMES}
        return choose(cls.__name__.lower(), name, kinds)()

    @property
    def table(self) -> Array:
        return self._table

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._recipe, self._table)  # so that it is read-only in a worker too

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and np.array_equal(self.table, other.table)

    def __hash__(self) -> int:
        return hash(self.table[:200].tobytes())

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self._recipe}"


@lru_cache(maxsize=64)
def columns_of(channels: tuple[str, ...]) -> Mapping[str, int]:
    return {name: column for column, name in enumerate(channels)}


class Columns:
    """Rows of named channels. `table["altitude_m"]` is a NumPy array, and `data` a DataFrame.

    A channel can also be asked for in a US unit: `table["altitude_ft"]`.
    """

    channels: tuple[str, ...]
    rows: Array

    def __getitem__(self, channel: str) -> Array:
        if channel not in self.channels:
            if found := in_si(channel, self.channels):
                return found[1].of(self[found[0]])
            raise KeyError(f"There is no channel {channel!r}. {suggestion(channel, self.channels)}")
        return self.rows[:, self.channels.index(channel)]

    @cached_property
    def data(self) -> "pd.DataFrame":
        import pandas as pd  # slow to import, and the command line does without

        return pd.DataFrame(self.rows, columns=list(self.channels), copy=True)
