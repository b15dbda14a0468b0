"""The base of every description: checked when it is made, and never changed afterwards."""

import math
from collections.abc import Generator
from numbers import Real
from typing import Annotated, Any, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator
from pydantic_core import ErrorDetails

from rocketlab.errors import BadInput, suggestion

Positive = Annotated[float, Field(gt=0)]
NonNegative = Annotated[float, Field(ge=0)]
Fraction = Annotated[float, Field(ge=0, le=1)]
Inclination = Annotated[float, Field(ge=0, le=180)]


class Description(BaseModel):
    """Rules between settings go in `model_post_init`, which raises ValueError to refuse them."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        arbitrary_types_allowed=True,
        defer_build=True,
    )

    def __init__(self, /, *unnamed: object, **values: object) -> None:
        if unnamed:
            example = f"{next(iter(type(self).model_fields), 'name')}=…"
            raise BadInput(f"{self._title()}give each setting by its name, as in {example}.")
        try:
            super().__init__(**values)
        except ValidationError as error:
            problems = " ".join(self._explain(problem) for problem in error.errors())
            raise BadInput(self._title() + problems) from None

    @classmethod
    def _title(cls) -> str:
        return f"{cls.__name__}: "

    @field_validator("*", mode="before")
    @classmethod
    def _true_is_not_one(cls, value: object, info: ValidationInfo) -> object:
        if isinstance(value, bool):
            kind = cls.model_fields[str(info.field_name)].annotation
            if bool not in (kind, *get_args(kind)):
                raise ValueError(f"{value} is not a number.")
        return value

    @classmethod
    def _explain(cls, problem: ErrorDetails) -> str:
        name = " ".join(
            f"number {part + 1}" if isinstance(part, int) else part for part in problem["loc"]
        )
        if problem["type"] == "extra_forbidden":
            known = [field.alias or key for key, field in cls.model_fields.items()]
            return f"there is no setting called {name!r}. {suggestion(name, known)}"
        if problem["type"] == "missing":
            return f"{name} is needed."
        if problem["type"] == "value_error":
            return f"{f'in {name}, ' if name else ''}{problem['ctx']['error']}"
        rule = problem["msg"].removeprefix("Input ").replace("should", "must")
        return f"{name} {rule}, not {problem['input']!r:.60}."

    def but(self, **changes: object) -> Self:
        """A copy with some settings changed, checked like a new one."""
        settings = vars(self)
        return type(self)(**{name: settings[name] for name in self.model_fields_set} | changes)

    def __iter__(self) -> Generator[tuple[str, Any], None, None]:
        """Its settings, and not what it has worked out from them and cached."""
        return ((name, getattr(self, name)) for name in type(self).model_fields)

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and dict(self) == dict(other))

    def __getstate__(self) -> dict[str, object]:
        return super().__getstate__() | {"__dict__": dict(self)}

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr_args__(self) -> list[tuple[str, Any]]:
        # Only what differs from the defaults, so that a repr is short enough to paste.
        fields = type(self).model_fields
        return [(name, value) for name, value in self if value != fields[name].default]

    def __str__(self) -> str:
        return repr(self)


def number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> float:
    """Check a lone argument as a description would check a field."""
    if not isinstance(value, (float, Real)) or not math.isfinite(value):  # Real alone is slow
        raise BadInput(f"{name} must be a finite number, not {value!r}.")
    if not low <= float(value) <= high:
        allowed = f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
        raise BadInput(f"{name} must be {allowed}, not {float(value):g}.")
    return float(value)
