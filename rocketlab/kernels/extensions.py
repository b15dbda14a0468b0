"""What we teach numba, through its extension API, so that it compiles less and quicker code."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from numba import typeof, types
from numba.core import cgutils
from numba.core.imputils import impl_ret_borrowed
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    type_callable,
    typeof_impl,
    unbox,
)

from rocketlab.kernels.jit import Array

Kind = TypeVar("Kind", bound=type)


class Reference(types.Type):
    def __init__(self, contents: types.NamedTuple) -> None:
        self.contents = contents
        super().__init__(f"&{contents}")

    @property
    def key(self) -> object:
        return self.contents


def by_reference(kind: Kind) -> Kind:
    """Pass a large NamedTuple as one address, and not as each number, and seven for each array.

    Only Python can make one. Kernels can read its fields by name, and pass it on.
    """

    @typeof_impl.register(kind)
    def type_of(value: tuple[object, ...], context: object) -> Reference:
        return Reference(types.NamedTuple([typeof(field) for field in value], kind))

    return kind


@register_model(Reference)
class _Address(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Reference) -> None:
        super().__init__(manager, kind, manager.lookup(kind.contents).get_value_type().as_pointer())


@unbox(Reference)
def _copy_to_the_stack(kind: Reference, value: object, caller: Any) -> NativeValue:
    """The copy lasts until the kernel returns to Python."""
    copy = caller.unbox(kind.contents, value)

    def release() -> None:
        if copy.cleanup:
            copy.cleanup()
        if caller.context.enable_nrt:
            caller.context.nrt.decref(caller.builder, kind.contents, copy.value)

    return NativeValue(
        cgutils.alloca_once_value(caller.builder, copy.value), copy.is_error, release
    )


@infer_getattr
class _TypeOfField(AttributeTemplate):
    key = Reference

    def generic_resolve(self, kind: Reference, name: str) -> types.Type | None:
        return dict(zip(kind.contents.fields, kind.contents.types, strict=True)).get(name)


@lower_getattr_generic(Reference)
def _read_field(context: Any, builder: Any, kind: Reference, address: object, name: str) -> object:
    index = kind.contents.fields.index(name)
    field = builder.load(cgutils.gep_inbounds(builder, address, 0, index))
    return impl_ret_borrowed(context, builder, kind.contents[index], field)


def fill(array: Array, values: Sequence[float] | Array) -> None:
    """Copy a tuple or an array into the start of a contiguous array of floats.

    A loop over a long tuple would compile to a jump through a table for each of its values.
    """
    array[: len(values)] = values


@type_callable(fill)
def _type_of_fill(context: object) -> Callable[..., object]:
    return lambda array, values: types.none if array == types.float64[::1] else None


@lower_builtin(fill, types.Array, types.BaseTuple)
def _store_each(context: Any, builder: Any, signature: Any, operands: Any) -> object:
    start = context.make_array(signature.args[0])(context, builder, operands[0]).data
    for index, kind in enumerate(signature.args[1]):
        value = context.cast(
            builder, builder.extract_value(operands[1], index), kind, types.float64
        )
        builder.store(value, cgutils.gep_inbounds(builder, start, index))
    return context.get_dummy_value()


@lower_builtin(fill, types.Array, types.Array)
def _copy_each(context: Any, builder: Any, signature: Any, operands: Any) -> object:
    def copy(array: Array, values: Array) -> None:
        for i in range(len(values)):
            array[i] = values[i]

    return context.compile_internal(builder, copy, signature, operands)


def _components(context: Any, builder: Any, kind: types.Type, value: object) -> list[object]:
    """A vector's three floats, or a number three times."""
    if isinstance(kind, types.Number):
        return [context.cast(builder, value, kind, types.float64)] * 3
    parts = zip(cgutils.unpack_tuple(builder, value), kind, strict=True)
    return [context.cast(builder, *part, types.float64) for part in parts]


def compile_arithmetic(vector: type) -> None:
    """Give a NamedTuple of three floats its operators, as instructions and not as calls."""
    compiled, number = types.NamedUniTuple(types.float64, 3, vector), types.Number

    def is_a(operand: types.Type, kind: type) -> bool:
        return isinstance(operand, kind) or getattr(operand, "instance_class", None) is kind

    def define(symbol: object, left: type, right: type, part: Callable[..., object]) -> None:
        @type_callable(symbol)
        def type_of_result(context: object) -> Callable[..., object]:
            return lambda a, b: compiled if is_a(a, left) and is_a(b, right) else None

        @lower_builtin(symbol, *(types.BaseNamedTuple if k is vector else k for k in (left, right)))
        def emit(context: Any, builder: Any, signature: Any, operands: Any) -> object:
            a, b = (
                _components(context, builder, kind, value)
                for kind, value in zip(signature.args, operands, strict=True)
            )
            parts = [part(builder, x, y) for x, y in zip(a, b, strict=True)]
            return context.make_tuple(builder, compiled, parts)

    define(operator.add, vector, vector, lambda do, x, y: do.fadd(x, y))
    define(operator.sub, vector, vector, lambda do, x, y: do.fsub(x, y))
    define(operator.mul, vector, number, lambda do, x, y: do.fmul(x, y))
    define(operator.mul, number, vector, lambda do, x, y: do.fmul(x, y))
    define(operator.truediv, vector, number, lambda do, x, y: do.fmul(do.fdiv(y.type(1), y), x))

    @type_callable(operator.add)
    def type_of_joined(context: object) -> Callable[..., object]:
        """numba builds (*u, *v) by adding each part to a plain tuple, which must therefore join."""
        return lambda a, b: (
            types.Tuple.from_types((*a, *b))
            if isinstance(a, types.Tuple | types.UniTuple) and is_a(b, vector)
            else None
        )
