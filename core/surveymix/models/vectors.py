"""Short float32 vectors for numba code, which does not vectorise a loop over a few states by itself.

These are LLVM's portable vector types: it splits them to suit whichever processor it compiles for.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.extending import lower_builtin, models, register_model, type_callable

_INT = ir.IntType(32)
intrinsic: Any = extending.intrinsic  # numba's own hints keep the typing context among a caller's arguments


class Vector(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(name=f"Vector({width})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(ir.FloatType(), vector.width))


def _address(context: Any, builder: Any, array_type: Any, array: Any, row: Any, vector_type: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.gep(builder.bitcast(data, vector_type.as_pointer()), [row])


@intrinsic
def load(typing: Any, matrix: Any, row: Any, lanes: Any) -> Any:
    """A row of a C-ordered matrix that is as wide as the tuple `lanes` is long: a power of two."""
    vector = Vector(len(lanes))

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(
            _address(context, builder, matrix, args[0], args[1], context.get_value_type(vector)), align=4
        )

    return vector(matrix, types.intp, lanes), emit


@intrinsic
def store(typing: Any, matrix: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, matrix, args[0], args[1], args[2].type), align=4)

    return types.void(matrix, types.intp, vector), emit


@intrinsic
def spread(typing: Any, number: Any, lanes: Any) -> Any:
    """The number in every lane."""
    vector = Vector(len(lanes))

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        empty = ir.Constant(context.get_value_type(vector), None)
        first = builder.insert_element(empty, args[0], _INT(0))
        return builder.shuffle_vector(first, empty, ir.Constant(ir.VectorType(_INT, vector.width), None))

    return vector(types.float32, lanes), emit


@intrinsic
def total(typing: Any, vector: Any) -> Any:
    """The sum of the lanes, added pairwise in the same order on every processor."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        value, width = args[0], vector.width
        while width := width // 2:
            halves = (ir.Constant(ir.VectorType(_INT, width), list(range(i, i + width))) for i in (0, width))
            value = builder.fadd(*(builder.shuffle_vector(value, value, half) for half in halves))
        return builder.extract_element(value, _INT(0))

    return types.float32(vector), emit


def _define(function: Callable[..., Any], instruction: Callable[..., Any]) -> None:
    type_callable(function)(lambda context: lambda a, b: a if isinstance(a, Vector) and a == b else None)
    lower_builtin(function, Vector, Vector)(lambda context, builder, signature, args: instruction(builder, *args))


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
