"""Numba, as every kernel uses it. Importing this is slow, so only code with kernels does."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn, ParamSpec, TypeVar, cast

from icmkit.core.errors import LimitError

try:
    import numba
    from numba.extending import overload

    from icmkit.core.storage.kernels import KernelCache
    from icmkit.icm.compile_events import watch

    HAS_NUMBA = True
except ImportError:  # as in a browser
    HAS_NUMBA = False

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Reordering sums and dropping the zero-division check is what lets the loops vectorise.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}


def kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile on first use, and keep the machine code if there is anywhere to write it."""
    if not HAS_NUMBA:
        return _refuse
    compiled = numba.njit(**_OPTIONS)(function)
    watch(compiled)
    # The function may be a plain one from another module, whose calls the caller has replaced.
    declared_in = sys._getframe(1).f_globals["__name__"]
    with suppress(RuntimeError, OSError):
        # Numba's own `cache=True` sets this attribute too.
        compiled._cache = KernelCache(function, declared_in)
    return cast(Callable[Arguments, Result], compiled)


def instead_of(plain: Callable[..., Any]) -> Callable[[Callable[..., Any]], None]:
    """Where a kernel calls `plain`, compile the decorated function in its place."""

    def register(function: Callable[..., Any]) -> None:
        if HAS_NUMBA:
            overload(plain, jit_options=_OPTIONS, strict=False)(lambda *_: function)

    return register


def allow_in_kernels(*functions: Callable[..., Any]) -> None:
    """Let kernels call these plain functions, which stay plain for every other caller."""
    for function in functions:
        instead_of(function)(function)


def _refuse(*_: object, **__: object) -> NoReturn:
    # Only the raise solver gets here: `engine` keeps ICM itself away from its kernels.
    raise LimitError(
        "solving with raises needs Numba, which cannot be loaded here. "
        "Use icmkit serve, or the command, on a computer that has it."
    )
