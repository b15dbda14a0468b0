"""The decorators that compile kernels, and the types that kernels pass around.

This is the one module that uses anything undocumented in numba. Each such use has a test in
tests/kernels/test_numba.py.
"""

import gc
import hashlib
import inspect
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from operator import itemgetter
from pathlib import Path
from struct import Struct
from types import FunctionType, SimpleNamespace
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, TypeVar, cast, overload

import numba
import numpy as np
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numpy.typing import NDArray

from rocketlab import folders

Array = NDArray[np.float64]
Function = TypeVar("Function", bound=Callable[..., Any])


# numba notices an edit only in the file of the function that it cached, not in the files of
# that function's callees. A folder for each version of the sources can never be stale.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
CACHE = folders.cache() / hashlib.sha256(_SOURCES).hexdigest()[:16]

# Kernels never allocate, so they can do without numba's reference counting (_nrt), which
# would otherwise cost more than the physics.
OPTIONS = {"nogil": True, "error_model": "numpy", "forceinline": True, "_nrt": False}

_compiling = threading.RLock()  # so that two threads never each hold a file that the other needs
gives_way = threading.Event()  # set in a process of low priority, for which no other must wait
_inlined: list[object] = []


@contextmanager
def _configured(**settings: object) -> Iterator[None]:
    """numba's environment variables would also change everything else that the user compiles."""
    usual = {name: getattr(numba.config, name) for name in settings}
    vars(numba.config).update({name: type(usual[name])(settings[name]) for name in settings})
    try:
        yield
    finally:
        vars(numba.config).update(usual)


class _OnlyToLink(JITCodeLibrary):
    """Code that is optimised, and turned into machine code, only inside whatever calls it."""

    codegen = SimpleNamespace(set_env=lambda name, environment: None)  # it has no address

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _PartCompiler(Compiler):
    def define_pipelines(self) -> object:
        self.state.library = _OnlyToLink(self.state.targetctx.codegen(), "part")
        return super().define_pipelines()


class _Kernel(CPUDispatcher):
    """Compiled code calls a kernel's `part`, unless Python has had the whole of it compiled.

    numba would give every function machine code of its own, and a wrapper for Python to call.
    That takes a third of the time to compile, and most kernels are only ever pasted into others.
    """

    @cached_property
    def part(self) -> CPUDispatcher:
        options = self.targetoptions | {"no_cpython_wrapper": True}
        return CPUDispatcher(self.py_func, targetoptions=options, pipeline_class=_PartCompiler)

    @property
    def _numba_type_(self) -> object:
        return numba.types.Dispatcher(self if self.signatures else self.part)


def _cached(function: Function, **options: object) -> Function:
    with _configured(CACHE_DIR=CACHE):
        made = numba.njit(cache=True, no_cfunc_wrapper=True, **options)(function)
    if made is not function:  # as it is with the compiler off
        made.__class__ = _Kernel
        lock = Path(made.stats.cache_path, f"{function.__module__}.{function.__name__}.lock")
        made.compile = partial(_compile, made.compile, lock)
        cache = made._cache  # noqa: SLF001
        cache.save_overload = partial(_in_turn, cache.save_overload, lock)
    return made


def _in_turn(act: Callable[..., object], lock: Path, *arguments: object) -> object:
    """Processes that fill one cache at once could file one signature's code under another's."""
    from filelock import FileLock  # slow to import

    with FileLock(lock, is_singleton=True):
        return act(*arguments)


def _compile(compile_it: Callable[[object], object], lock: Path, types: object) -> object:
    """Others wait for the result rather than compile it too, unless this process `gives_way`."""
    with _compiling, _configured(OPT=2, LOOP_VECTORIZE=0):  # more would make no kernel quicker
        usual = gc.get_threshold()
        gc.set_threshold(50_000)  # or collecting garbage takes 6% of the time
        try:
            return compile_it(types) if gives_way.is_set() else _in_turn(compile_it, lock, types)
        finally:
            gc.set_threshold(*usual)


def kernel(function: Function) -> Function:
    """Compile a function on its first call, and keep the result on disk."""
    return _cached(function, **OPTIONS)


def called(function: Function) -> Function:
    """A large kernel that is called from several places, and would be slow to compile into each."""
    return _cached(function, **OPTIONS | {"forceinline": False})


def array_kernel(function: Function) -> Function:
    """A kernel that hands back one of its model's arrays, for which numba must count references."""
    return _cached(function, **OPTIONS | {"_nrt": True})


def inlined(function: Function) -> Function:
    """A kernel that takes functions. Once it is pasted in, its caller needs no address for them.

    Only then can the caller be cached. `uncompiled` turns these into plain Python too.
    """
    made = kernel(function)
    _inlined.append(made)
    return made


def uncompiled(function: Function) -> Function:
    """The same source as plain Python, able to call a learner's own functions."""
    source = getattr(function, "py_func", None)
    if source is None:  # the compiler is off
        return function
    pasted = {
        name: uncompiled(value)
        for name, value in source.__globals__.items()
        if name in source.__code__.co_names and callable(value) and value in _inlined
    }
    return cast(Function, FunctionType(source.__code__, source.__globals__ | pasted))


def unchecked(function: Function) -> Function:
    """For more calls with the types of the last one. Checking a model's types takes 5 µs a call."""
    versions = list(dict.values(getattr(function, "overloads", {})))  # in order would be slow
    return cast(Function, versions[0].entry_point) if len(versions) == 1 else function


def integers(*values: int) -> list[int]:
    """Constants to pass to kernels. numba compiles a callee afresh for each plain int constant."""
    return list(np.array(values))


class Fields:
    """Declares a NumPy record: named floats and ints that a kernel may change. `record` makes one."""

    layout: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        """Fields become attributes. np.record offers the same, ten times slower."""

        def attribute(name: str, kind: type, offset: int) -> property:
            write = Struct(np.dtype(kind).char).pack_into

            def assign(row: Any, value: float) -> None:
                if row.memory is None:  # a table's row, which only NumPy can find
                    row[name] = value
                else:
                    write(row.memory, offset, kind(value))

            return property(itemgetter(name), assign)

        declared = inspect.get_annotations(cls)
        members: dict[str, object] = {"memory": None}
        for name, (_, offset, *_) in (np.dtype(list(declared.items())).fields or {}).items():
            members[name] = attribute(name, declared[name], offset)
        # numba asks for `data` at every call, and NumPy would write out all the fields each time.
        members["data"] = cached_property[memoryview](lambda row: memoryview(row))
        row_type = type(cls.__name__, (np.void,), members)
        cls.layout = np.dtype((row_type, list(declared.items())))

    if TYPE_CHECKING:  # NumPy provides these

        def __getitem__(self, field: str) -> float: ...
        def __setitem__(self, field: str, value: float) -> None: ...
        def item(self) -> tuple[float, ...]: ...


Row = TypeVar("Row", bound=Fields)
SomeRow = TypeVar("SomeRow", bound=Fields, covariant=True)


class Table(Protocol[SomeRow]):
    """A NumPy array of records. A number picks a row, and a field's name a column."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[SomeRow]: ...
    @overload
    def __getitem__(self, row: int, /) -> SomeRow: ...
    @overload
    def __getitem__(self, field: str, /) -> Array: ...
    @overload
    def __getitem__(self, rows: slice | list[bool] | list[int], /) -> Self: ...
    def __setitem__(self, where: int | str | slice, value: object, /) -> None: ...
    def tolist(self) -> list[tuple[float, ...]]: ...


def record(kind: type[Row], **values: float) -> Row:
    """One record. The fields that are not given are zero."""
    memory = memoryview(bytearray(kind.layout.itemsize))
    row = np.frombuffer(memory, kind.layout)[0]
    row.memory = row.data = memory
    for name, value in values.items():
        row[name] = value
    return row


def blank_records(kind: type[Row], count: int) -> Table[Row]:
    return cast(Table[Row], np.zeros(count, kind.layout))


def records(kind: type[Row], rows: Sequence[Row | tuple[float, ...]]) -> Table[Row]:
    return cast(Table[Row], np.array(rows, kind.layout))
