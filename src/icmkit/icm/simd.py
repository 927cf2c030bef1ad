"""A panel's times side by side, as one value that a kernel keeps in vector registers.

Numba does not vectorise a loop this short well: it is unrolled, or spends its time checking that
arrays do not overlap. With this module, `race.outcomes` runs about twice as fast as it does with
ordinary loops. `make bench ARGS=tuning` measures that. Delete the module if the gain goes away.

The three plain functions say what each step means. The rest gives Numba the same steps on an LLVM
vector, which LLVM splits to fit any processor.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from icmkit.core.arrays import Floats
from icmkit.icm.panels import TIMES

Row: TypeAlias = int | tuple[int, int]


def load(array: Floats, row: Row) -> Floats:
    """One row of a C-ordered array whose last axis is a panel's times. No bounds are checked."""
    return np.array(array[row])


def store(array: Floats, row: Row, lanes: Floats) -> None:
    array[row] = lanes


def spread(number: float) -> Floats:
    """The same number at every time."""
    return np.full(TIMES, number)


class _Lanes(types.Type):  # type: ignore[misc]
    pass


_LANES, _VECTOR = _Lanes("lanes"), ir.VectorType(ir.DoubleType(), TIMES)
register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _has_rows(array: Any) -> bool:
    return isinstance(array, types.Array) and (array.dtype, array.layout) == (types.float64, "C")


type_callable(load)(lambda _: lambda array, row: _LANES if _has_rows(array) else None)
type_callable(store)(lambda _: lambda array, row, lanes: types.none if _has_rows(array) else None)
type_callable(spread)(lambda _: lambda number: _LANES)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind, row = signature.args[:2]
    array = context.make_array(kind)(context, builder, values[0])
    is_tuple = isinstance(row, types.BaseTuple)
    index = cgutils.unpack_tuple(builder, values[1]) if is_tuple else [values[1]]
    first = cgutils.get_item_pointer(context, builder, kind, array, [*index, cgutils.intp_t(0)])
    return builder.bitcast(first, _VECTOR.as_pointer())


def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_address(context, builder, signature, values), align=8)


def _store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.store(values[2], _address(context, builder, signature, values), align=8)
    return context.get_dummy_value()


def _spread(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    first = builder.insert_element(_VECTOR(ir.Undefined), values[0], cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, TIMES)(None))


def _arithmetic(operation: Callable[..., Any], instruction: str) -> None:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        # A product and a sum may fuse, but the order of sums stays as it is written.
        return getattr(builder, instruction)(*values, flags=["contract"])

    type_callable(operation)(lambda _: lambda a, b: _LANES if a == b == _LANES else None)
    lower_builtin(operation, _Lanes, _Lanes)(lower)


lower_builtin(load, types.Array, types.Any)(_load)
lower_builtin(store, types.Array, types.Any, _Lanes)(_store)
lower_builtin(spread, types.Float)(_spread)
_arithmetic(operator.add, "fadd")
_arithmetic(operator.mul, "fmul")
