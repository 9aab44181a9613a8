"""Short float32 vectors for numba code, which does not vectorise a loop over a few states by itself.

These are LLVM's portable vector types: it splits them to suit whichever processor it compiles for.
A width must be known when compiling, so it is passed as the length of a tuple: `lanes` for a row of a matrix, and
`batch` for a number of rows, and `runs` for the runs that lie side by side in a row. All are powers of two.
"""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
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


def _address(context: Any, builder: Any, array_type: Any, array: Any, offset: Any, width: int) -> Any:
    """Of `width` floats, from the `offset`-th float of a C-ordered array on."""
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [offset]), ir.VectorType(ir.FloatType(), width).as_pointer())


def _pick(builder: Any, value: Any, lanes: Iterable[int], more: Any = None) -> Any:
    """The given lanes of `value`, which go on into `more`."""
    order = list(lanes)
    return builder.shuffle_vector(value, more or value, ir.Constant(ir.VectorType(_INT, len(order)), order))


@intrinsic
def load(typing: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, array, args[0], args[1], len(lanes)), align=4)

    return Vector(len(lanes))(array, types.intp, lanes), emit


@intrinsic
def store(typing: Any, array: Any, offset: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, array, args[0], args[1], vector.width), align=4)

    return types.void(array, types.intp, vector), emit


def _rows(context: Any, builder: Any, signature: Any, args: Any, width: int, count: int) -> list[Any]:
    """For the arguments (matrix, offsets, first): the addresses of the rows at offsets[first] and the next few."""
    offsets = context.make_array(signature.args[1])(context, builder, args[1]).data
    size = args[2].type
    loaded = (builder.load(builder.gep(offsets, [builder.add(args[2], size(i))])) for i in range(count))
    return [_address(context, builder, signature.args[0], args[0], builder.zext(one, size), width) for one in loaded]


@intrinsic
def gather(typing: Any, matrix: Any, offsets: Any, first: Any, lanes: Any, batch: Any) -> Any:
    """A batch of rows, end to end."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        rows = [builder.load(row, align=4) for row in _rows(context, builder, signature, args, len(lanes), len(batch))]
        while len(rows) > 1:
            rows = [_pick(builder, a, range(2 * a.type.count), b) for a, b in zip(rows[::2], rows[1::2], strict=True)]
        return rows[0]

    return Vector(len(lanes) * len(batch))(matrix, offsets, types.intp, lanes, batch), emit


@intrinsic
def scatter_add(typing: Any, matrix: Any, offsets: Any, first: Any, lanes: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        width = len(lanes)
        for i, row in enumerate(_rows(context, builder, signature, args, width, vector.width // width)):
            piece = _pick(builder, args[4], range(i * width, (i + 1) * width))
            builder.store(builder.fadd(builder.load(row, align=4), piece), row, align=4)

    return types.void(matrix, offsets, types.intp, lanes, vector), emit


@intrinsic
def tile(typing: Any, vector: Any, batch: Any) -> Any:
    """a b → a b a b"""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _pick(builder, args[0], [*range(vector.width)] * len(batch))

    return Vector(vector.width * len(batch))(vector, batch), emit


@intrinsic
def repeat(typing: Any, vector: Any, lanes: Any, runs: Any) -> Any:
    """Spread row sums back over their rows: a b → a a b b, or with two runs, a b → a b a b."""
    size = vector.width // len(runs) * len(lanes)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _pick(builder, args[0], (i // len(lanes) * len(runs) + i % len(runs) for i in range(size)))

    return Vector(size)(vector, lanes, runs), emit


@intrinsic
def row_sums(typing: Any, vector: Any, lanes: Any, runs: Any) -> Any:
    """The sum over the states, for each row and run, added pairwise in the same order on every processor."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        value, width = args[0], len(lanes)
        while (width := width // 2) >= len(runs):
            halves = ([i for i in range(value.type.count) if i // width % 2 == half] for half in (0, 1))
            value = builder.fadd(*[_pick(builder, value, half) for half in halves])
        return value

    return Vector(vector.width // len(lanes) * len(runs))(vector, lanes, runs), emit


@intrinsic
def column_sums(typing: Any, vector: Any, lanes: Any) -> Any:
    """The rows of a batch, added up."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        starts = range(0, vector.width, len(lanes))
        return reduce(builder.fadd, [_pick(builder, args[0], range(i, i + len(lanes))) for i in starts])

    return Vector(len(lanes))(vector, lanes), emit


def _define(function: Callable[..., Any], instruction: Callable[..., Any]) -> None:
    type_callable(function)(lambda context: lambda a, b: a if isinstance(a, Vector) and a == b else None)
    lower_builtin(function, Vector, Vector)(lambda context, builder, signature, args: instruction(builder, *args))


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
