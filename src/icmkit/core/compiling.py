"""Lets a front end know when kernels are being compiled, without having to import Numba."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

_listeners: list[Callable[[], object]] = []
# This list counts the calls that are inside Numba, with one item for each. Unlike a number, a list
# can be changed by several threads without a lock.
_inside_numba: list[None] = []


def listen(listener: Callable[[], object]) -> None:
    """Call `listener` whenever a kernel that was not in the cache starts to compile."""
    _listeners.append(listener)


@contextmanager
def on_compile(listener: Callable[[], object]) -> Iterator[None]:
    """The same as `listen`, until the block ends."""
    listen(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def announce() -> None:
    for listener in tuple(_listeners):
        listener()


def enter_numba() -> None:
    _inside_numba.append(None)


def leave_numba() -> None:
    if _inside_numba:  # the caller's own code may have been compiling before we began to count
        _inside_numba.pop()


def is_numba_busy() -> bool:
    """Whether any thread is compiling a kernel, or loading one from the cache."""
    return bool(_inside_numba)
