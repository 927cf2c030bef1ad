"""A result that may have looked ahead, with the same result by ICM beside it.

Each public function that takes `look_ahead` runs its work through `compared`, so that a user can
see what looking ahead changed.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from icmkit.core.result import Inputs, Result, distinct
from icmkit.solvers.horizon import Horizon
from icmkit.solvers.look_ahead.objective import FutureGame
from icmkit.solvers.objective import Objective
from icmkit.solvers.table import Table


@dataclass(frozen=True, eq=False, repr=False)
class Compared(Result[Inputs]):
    """`look_ahead` says how far the result looked ahead, and `by_icm` is the result by ICM alone.

    Both are None without a look-ahead.
    """

    look_ahead: Horizon | None = field(default=None, kw_only=True, repr=False, compare=False)
    by_icm: Self | None = field(default=None, kw_only=True, repr=False, compare=False)


AnyCompared = TypeVar("AnyCompared", bound=Compared[Any])


def compared(
    work: Callable[[Objective], AnyCompared],
    objective: Objective,
    ahead: FutureGame | None,
    table: Table,
) -> AnyCompared:
    """Do the `work` for the plain objective, and again with the look-ahead if there is one."""
    by_icm = work(objective)
    if ahead is None:
        return by_icm
    result = work(ahead)
    notices = distinct([*result.notices, *ahead.notices(table)])
    return replace(result, look_ahead=ahead.horizon, by_icm=by_icm, notices=notices)
