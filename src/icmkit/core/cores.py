"""Spreading work over the machine's cores."""

import os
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
Result = TypeVar("Result")

IN_BROWSER = sys.platform == "emscripten"  # where there are no threads, and NumPy has no BLAS


def core_count() -> int:
    if IN_BROWSER:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


_limits: list[Any] = []  # one for each caller inside `one_thread`; the first knows the old setting
_limits_lock = threading.Lock()


@contextmanager
def one_thread() -> Iterator[None]:
    """Matrix products on one thread. Their last digits otherwise depend on the number of cores."""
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
    """A `map` on a thread for each core, for work that is spread many times over."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(core_count()) as pool:
        yield pool.map


def on_every_core(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """`map`, on threads of its own: for work that lets go of the interpreter lock."""
    if len(items) < 2 or (cores := core_count()) < 2:
        yield from map(work, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(cores) as pool:
        yield from in_order(pool, work, items, ahead=2 * cores)


def in_order(
    pool: "Executor",
    work: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    ahead: int,
    on_interrupt: Callable[[], None] = lambda: None,
) -> Iterator[Result]:
    """Like `pool.map`, with only `ahead` items under way: memory is flat, and Ctrl-C is prompt."""
    waiting: deque[Future[Result]] = deque()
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
