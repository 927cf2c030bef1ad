"""A result that may have looked ahead, with the same result by ICM beside it."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

from icmkit.core.result import Inputs, Result, completed
from icmkit.solvers.horizon import Horizon
from icmkit.solvers.look_ahead.objective import FutureGame
from icmkit.solvers.objective import Objective
from icmkit.solvers.table import Table


class Compared(Result[Inputs]):
    """Both are None without a look-ahead. Like `inputs`, they are no dataclass fields."""

    look_ahead: Horizon | None = None
    by_icm: Self | None = None


AnyCompared = TypeVar("AnyCompared", bound=Compared[Any])


def compared(
    work: Callable[[Objective], AnyCompared],
    objective: Objective,
    ahead: FutureGame | None,
    table: Table,
) -> AnyCompared:
    by_icm = work(objective)
    if ahead is None:
        return by_icm
    result = work(ahead)
    vars(result).update(look_ahead=ahead.horizon, by_icm=by_icm)
    return completed(result, result.inputs, [*result.notices, *ahead.notices(table)])
