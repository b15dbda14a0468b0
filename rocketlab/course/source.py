"""Showing the code that really runs."""

import inspect
import textwrap
from collections.abc import Callable


def source_of(function: Callable[..., object]) -> str:
    return textwrap.dedent(inspect.getsource(getattr(function, "py_func", function))).rstrip()


class Listing:
    def __init__(self, functions: tuple[Callable[..., object], ...]) -> None:
        self.code = "\n\n\n".join(map(source_of, functions))
        self.files = dict.fromkeys(f"{f.__module__.replace('.', '/')}.py" for f in functions)

    def __repr__(self) -> str:
        return f"<source from {', '.join(self.files)}>"

    def _repr_markdown_(self) -> str:
        return f"```python\n# {', '.join(self.files)}\n\n{self.code}\n```"


def show_source(*functions: Callable[..., object]) -> Listing:
    """The source of kernels, read from the installed package."""
    return Listing(functions)
