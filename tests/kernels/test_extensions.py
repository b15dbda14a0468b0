import sys
from typing import NamedTuple

import numba
import numpy as np
import pytest

from rocketlab.kernels.extensions import by_reference, fill
from rocketlab.kernels.jit import OPTIONS


@by_reference
class Inner(NamedTuple):
    scale: float
    values: np.ndarray


@by_reference
class Outer(NamedTuple):
    index: int
    inner: Inner


@pytest.mark.parametrize("options", [{}, OPTIONS], ids=["counting references", "as a kernel"])
def test_fields_are_read_through_calls_and_no_array_is_kept_or_lost(options):
    @numba.njit(**options)
    def scale(inner, index):
        inner.values[index] *= inner.scale

    scale_one = numba.njit(**options)(lambda outer: scale(outer.inner, outer.index))
    values = np.ones(3)
    first, second = Outer(1, Inner(2.0, values)), Outer(2, Inner(-1.0, values))
    scale_one(first)
    held = sys.getrefcount(values)
    for outer in (first, second, first):
        scale_one(outer)
    assert values.tolist() == [1, 8, -1]
    assert sys.getrefcount(values) == held
    assert len(scale_one.signatures) == 1


def test_a_field_that_it_lacks_is_named():
    with pytest.raises(numba.TypingError, match="Unknown attribute 'size'"):
        numba.njit(lambda inner: inner.size)(Inner(1.0, np.ones(1)))


@pytest.mark.parametrize("values", [(1.5, 2.0), (1.5, 2), np.array([1.5, 2.0])], ids=repr)
def test_fill_copies_as_it_does_in_python(values):
    compiled, plain = np.zeros(3), np.zeros(3)
    numba.njit(**OPTIONS)(lambda array, values: fill(array, values))(compiled, values)
    fill(plain, values)
    assert compiled.tolist() == plain.tolist() == [1.5, 2, 0]
