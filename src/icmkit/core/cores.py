"""Spreading work over the machine's cores."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Output = TypeVar("Output")

# A browser has no threads or processes, and its NumPy has no BLAS.
IN_BROWSER = sys.platform == "emscripten"


def core_count() -> int:
    """How many cores this process may use. In a container, that may be fewer than there are."""
    if IN_BROWSER:
        return 1
    from loky import cpu_count  # It is imported late, since a browser does not have it.

    return int(cpu_count())


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


# Several threads may be inside `one_thread` at once. Each adds a limit here and removes the newest,
# so the original setting, which the oldest limit holds, is restored only when the last one leaves.
_limits: list[Any] = []
_limits_lock = threading.Lock()


@contextmanager
def one_thread() -> Iterator[None]:
    """Run matrix products on one thread, so that their last digits do not depend on the cores."""
    if IN_BROWSER:
        yield
        return
    with _limits_lock:
        _limits.append(_blas().limit(limits=1))
    try:
        yield
    finally:
        with _limits_lock:
            _limits.pop().restore_original_limits()


@contextmanager
def threads() -> Iterator[Callable[..., Iterator[Any]]]:
    """A parallel `map` whose threads stay alive, for a solver that calls it at every iteration."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(core_count()) as pool:
        yield pool.map


def on_every_core(work: Callable[[Item], Output], items: Sequence[Item]) -> Iterator[Output]:
    """A parallel `map` on new threads. It helps only if `work` releases the interpreter lock."""
    if len(items) < 2 or (cores := core_count()) < 2:
        yield from map(work, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(cores) as pool:
        yield from in_order(pool, work, items, ahead=2 * cores)


def in_order(
    pool: "Executor",
    work: Callable[[Item], Output],
    items: Iterable[Item],
    *,
    ahead: int,
    on_interrupt: Callable[[], None] = lambda: None,
) -> Iterator[Output]:
    """Like `pool.map`, but with at most `ahead` items submitted at a time.

    So memory does not grow with the number of items, and Ctrl-C has few jobs to cancel.
    """
    waiting: deque[Future[Output]] = deque()
    try:
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) >= ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except KeyboardInterrupt:
        on_interrupt()
        raise
    finally:
        for future in waiting:
            future.cancel()
