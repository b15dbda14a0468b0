"""kernels/jit.py relies on some things that numba does not document. Each fails here if it changes."""

import gc
import importlib
import weakref
from pathlib import Path

import numba
import numpy as np
import pytest
from filelock import FileLock, Timeout
from numba.core import caching, event

from rocketlab.kernels import jit

SOURCE = """
from rocketlab.kernels.jit import inlined, kernel

@kernel
def double(x):
    return 2 * x

@kernel
def count(row):
    row.number += 1

@inlined
def twice(function, x):
    return function(function(x))

@kernel
def quadruple(x):
    return twice(double, x)

def first(arrays):
    return arrays[0]
"""


@pytest.fixture
def module(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "CACHE", tmp_path / "cache")
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / f"{tmp_path.name}.py").write_text(SOURCE)
    return importlib.import_module(tmp_path.name)


def test_only_array_kernels_count_references(module):
    arrays = (np.zeros(3), np.ones(3))
    with pytest.raises(numba.NumbaError, match="Only accept returning of array passed"):
        jit.kernel(module.first)(arrays)
    assert jit.array_kernel(module.first)(arrays) is arrays[0]


def test_a_record_is_handed_over_by_one_view_which_does_not_keep_it_alive(module):
    class Counter(jit.Fields):
        number: int

    row = jit.record(Counter, number=3)
    module.count(row)
    view, memory = vars(row)["data"], weakref.ref(row.base)
    module.count(row)
    assert row.number == 5 and row.data is view
    del row, view
    gc.collect()
    assert memory() is None


def test_a_field_is_set_alike_in_a_record_and_in_a_tables_row():
    class Pair(jit.Fields):
        size: float
        number: int

    table, alone = jit.blank_records(Pair, 2), jit.record(Pair)
    for row in (table[1], alone):
        row.size, row.number = np.True_, -(2**62) - 1
    assert table.tolist() == [(0, 0), alone.item()] == [(0, 0), (1, -(2**62) - 1)]


def test_types_go_unchecked_only_if_there_is_one_version(module):
    double = module.double
    assert jit.unchecked(double) is double
    double(1.0)
    assert repr(jit.unchecked(double)(3)) == "6.0" and len(double.signatures) == 1
    double.compile("(int64,)")
    assert jit.unchecked(double) is double


def test_no_wrapper_for_c_is_compiled(module):
    usual = numba.njit(module.double.py_func)
    assert usual(1.0) == module.double(1.0)
    assert "cfunc." in usual.inspect_llvm(usual.signatures[0])
    assert "cfunc." not in module.double.inspect_llvm(usual.signatures[0])


def test_kernels_are_cached_in_our_folder_and_nothing_else_is(module):
    module.double(1.0)
    assert list(jit.CACHE.rglob("*.double-*.nbc"))
    theirs = numba.njit(cache=True)(module.first)
    assert jit.CACHE not in Path(theirs.stats.cache_path).parents


def test_a_kernel_that_hands_a_function_to_an_inlined_one_is_cached(module):
    assert module.quadruple(1.0) == 4.0
    assert list(jit.CACHE.rglob("*.quadruple-*.nbc"))


def test_our_settings_hold_only_while_a_kernel_compiles(module):
    def settings():
        return numba.config.OPT, numba.config.LOOP_VECTORIZE, gc.get_threshold()

    usual, seen = settings(), []

    class Looker(event.Listener):
        def on_start(self, event):
            pass

        def on_end(self, event):
            seen.append(settings())

    with event.install_listener("numba:compile", Looker()):
        module.double(2.0)
    assert [found[:2] for found in seen] == [(2, 0)]
    assert settings() == usual != seen[0]


@pytest.mark.parametrize("decorator", [jit.kernel, jit.called])
def test_a_kernel_that_only_compiled_code_calls_gets_no_code_of_its_own(module, decorator):
    double = decorator(module.double.py_func)
    assert numba.njit(lambda x: double(x) + 1)(2.0) == 5.0
    [part] = double.part.overloads.values()
    assert not part.library.get_pointer_to_function(part.fndesc.mangled_name)
    assert "cpython" not in part.library.get_llvm_str()
    assert not list(jit.CACHE.rglob("*.nbc"))
    assert double(2.0) == 4.0  # and Python can still call it


def test_a_kernel_that_python_has_called_is_not_compiled_again_as_a_part(module):
    double = module.double
    assert double(2.0) == numba.njit(lambda x: double(x))(2.0)
    assert not double.part.signatures


def test_a_kernel_compiles_under_its_file_lock(module):
    double, refused = module.double, []

    class Rival(event.Listener):
        def on_start(self, event):
            if event.data["dispatcher"] is double:
                [lock] = jit.CACHE.rglob("*.double.lock")
                with pytest.raises(Timeout):
                    FileLock(lock).acquire(blocking=False)
                refused.append(lock)

        def on_end(self, event):
            pass

    with event.install_listener("numba:compile", Rival()):
        assert double(2.0) == 4.0
    assert len(refused) == 1


def test_a_process_that_gives_way_holds_the_lock_only_to_save(module, monkeypatch):
    is_held = {}

    def look(moment):
        [folder] = jit.CACHE.iterdir()
        lock = folder / f"{module.__name__}.double.lock"
        try:
            with FileLock(lock, blocking=False):
                is_held[moment] = False
        except Timeout:
            is_held[moment] = True

    class Rival(event.Listener):
        def on_start(self, event):
            look("compiling")

        def on_end(self, event):
            pass

    monkeypatch.setattr(jit.gives_way, "is_set", lambda: True)
    monkeypatch.setattr(caching.IndexDataCacheFile, "save", lambda *_: look("saving"))
    with event.install_listener("numba:compile", Rival()):
        assert module.double(2.0) == 4.0
    assert is_held == {"compiling": False, "saving": True}
