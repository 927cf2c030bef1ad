"""Type names shared by the whole package."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, Protocol, TypeAlias

import numpy as np


class _HasArray(Protocol):
    def __array__(self) -> Any: ...


Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Singles: TypeAlias = np.ndarray[Any, np.dtype[np.float32]]
Ints: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]
Bools: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]
Number: TypeAlias = int | float | Decimal | Fraction
Numbers: TypeAlias = Sequence[Number] | _HasArray
Stacks: TypeAlias = Numbers | Mapping[str, Number]
# Called with the work done and the work in all. An exception raised in it stops the work.
Progress: TypeAlias = Callable[[int, int], None]
