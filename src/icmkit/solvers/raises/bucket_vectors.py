"""Teach Numba to compile `bucket_rows.py` to LLVM's vectors. Importing this is all that it takes.

LLVM splits a vector over whatever registers there are, so this suits any processor.
"""

import operator
from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from icmkit.holdem.buckets import BUCKETS
from icmkit.solvers.raises import bucket_rows

_VECTOR = ir.VectorType(ir.FloatType(), BUCKETS)
_ZEROS = ir.Constant(_VECTOR, None)
_FUSED = ("contract",)  # A product and a sum may become one instruction.


class RowType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("BucketRow")


@register_model(RowType)
class _RowModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, row_type: RowType) -> None:
        super().__init__(manager, row_type, _VECTOR)


_ROW = RowType()


def _fits(given: Any, wanted: type) -> bool:
    if isinstance(given, types.Array) and (given.layout != "C" or given.dtype != types.float32):
        return False
    return isinstance(given, wanted)


def _compiles(
    function: Callable[..., Any], result: Any, *wanted: type
) -> Callable[[Callable[..., Any]], None]:
    """Where a kernel calls `function` with such arguments, emit the decorated function's code.

    The decorated function receives each array as a pointer, and each real number as a row of it.
    """

    def register(emit: Callable[..., Any]) -> None:
        def typer(*given: Any) -> Any:
            return result if all(map(_fits, given, wanted)) else None

        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            arguments = []
            for given, value in zip(signature.args, values, strict=True):
                if isinstance(given, types.Array):
                    arguments.append(context.make_array(given)(context, builder, value).data)
                elif isinstance(given, types.Integer):
                    arguments.append(context.cast(builder, value, given, types.int64))
                elif isinstance(given, types.Float):
                    single = context.cast(builder, value, given, types.float32)
                    arguments.append(_spread(builder, single))
                else:
                    arguments.append(value)
            emitted = emit(builder, *arguments)
            return context.get_dummy_value() if result is types.none else emitted

        # Numba reads the number of arguments from the signature.
        names = [Parameter(f"_{at}", Parameter.POSITIONAL_OR_KEYWORD) for at in range(len(wanted))]
        vars(typer)["__signature__"] = Signature(names)
        type_callable(function)(lambda _: typer)
        lower_builtin(function, *wanted)(lower)

    return register


def _shuffled(builder: Any, row: Any, sources: list[int]) -> Any:
    """The row's numbers at those places. The place `BUCKETS` holds a zero."""
    places = ir.Constant(ir.VectorType(ir.IntType(32), BUCKETS), sources)
    return builder.shuffle_vector(row, _ZEROS, places)


def _spread(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_ZEROS, number, ir.IntType(32)(0))
    return _shuffled(builder, first, [0] * BUCKETS)


def _start(builder: Any, rows: Any, index: Any, size: int = BUCKETS) -> Any:
    return builder.gep(rows, [builder.mul(index, index.type(size))])


def _row_at(builder: Any, rows: Any, index: Any) -> Any:
    return builder.bitcast(_start(builder, rows, index), _VECTOR.as_pointer())


def _arithmetic(symbol: Callable[..., Any], instruction: str) -> None:
    def emit(builder: Any, first: Any, second: Any) -> Any:
        return getattr(builder, instruction)(first, second, flags=_FUSED)

    for operands in ((RowType, RowType), (RowType, types.Float), (types.Float, RowType)):
        _compiles(symbol, _ROW, *operands)(emit)


_arithmetic(operator.add, "fadd")
_arithmetic(operator.iadd, "fadd")
_arithmetic(operator.sub, "fsub")
_arithmetic(operator.mul, "fmul")
_arithmetic(operator.truediv, "fdiv")


@_compiles(bucket_rows.load, _ROW, types.Array, types.Integer)
def _load(builder: Any, rows: Any, index: Any) -> Any:
    return builder.load(_row_at(builder, rows, index), align=4)


@_compiles(bucket_rows.store, types.none, types.Array, types.Integer, RowType)
def _store(builder: Any, rows: Any, index: Any, row: Any) -> None:
    builder.store(row, _row_at(builder, rows, index), align=4)


@_compiles(bucket_rows.prefetch, types.none, types.Array, types.Integer)
def _prefetch(builder: Any, rows: Any, index: Any) -> None:
    number = ir.IntType(32)
    signature = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
    hint = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], signature)
    for offset in range(0, BUCKETS, bucket_rows.CACHE_LINE):
        line = builder.gep(_start(builder, rows, index), [number(offset)])
        # The numbers ask for a read, into the second level of the cache, of data and not of code.
        builder.call(hint, [builder.bitcast(line, cgutils.voidptr_t), *map(number, (0, 2, 1))])


@_compiles(bucket_rows.filled, _ROW, types.Float)
def _filled(_: Any, row: Any) -> Any:
    return row


@_compiles(bucket_rows.larger, _ROW, RowType, RowType)
def _larger(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", first, second), first, second)


@_compiles(bucket_rows.smaller, _ROW, RowType, RowType)
def _smaller(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", first, second), first, second)


@_compiles(bucket_rows.square_root, _ROW, RowType)
def _square_root(builder: Any, row: Any) -> Any:
    signature = ir.FunctionType(_VECTOR, [_VECTOR])
    root = cgutils.get_or_insert_function(builder.module, signature, f"llvm.sqrt.v{BUCKETS}f32")
    return builder.call(root, [row])


@_compiles(bucket_rows.where_positive, _ROW, RowType, RowType, RowType)
def _where_positive(builder: Any, test: Any, chosen: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", test, _ZEROS), chosen, otherwise)


@_compiles(bucket_rows.total, types.float32, RowType)
def _total(builder: Any, row: Any) -> Any:
    """Add the upper half to the lower half, until one number is left."""
    half = BUCKETS // 2
    while half:
        upper = _shuffled(builder, row, [half + place % half for place in range(BUCKETS)])
        row, half = builder.fadd(row, upper), half // 2
    return builder.extract_element(row, ir.IntType(32)(0))


@_compiles(bucket_rows.running_total, _ROW, RowType)
def _running_total(builder: Any, row: Any) -> Any:
    """Add the row to itself moved up by one place, then by two, by four and so on."""
    step = 1
    while step < BUCKETS:
        moved = _shuffled(builder, row, [BUCKETS] * step + list(range(BUCKETS - step)))
        row, step = builder.fadd(row, moved), 2 * step
    return row


@_compiles(bucket_rows.product, _ROW, types.Array, types.Integer, types.Array, types.Integer)
def _product(builder: Any, rows: Any, index: Any, matrices: Any, matrix: Any) -> Any:
    row, square = _start(builder, rows, index), _start(builder, matrices, matrix, BUCKETS**2)
    # Four sums are kept, so that each addition need not wait for the last.
    sums = [_ZEROS] * 4
    for bucket in range(BUCKETS):
        place = index.type(bucket)
        weight = _spread(builder, builder.load(builder.gep(row, [place])))
        line = builder.load(_row_at(builder, square, place), align=4)
        term = builder.fmul(weight, line, flags=_FUSED)
        sums[bucket % 4] = builder.fadd(sums[bucket % 4], term, flags=_FUSED)
    return builder.fadd(builder.fadd(*sums[:2]), builder.fadd(*sums[2:]))
