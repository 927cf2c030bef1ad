"""Passes Numba's events on to `icmkit.core.compiling`."""

from typing import Any

from numba.core import event

from icmkit.core import compiling

_kernels: set[object] = set()


def watch(kernel: object) -> None:
    _kernels.add(kernel)


class _Compiles(event.Listener):  # type: ignore[misc]
    """Numba sends this event only after it has missed in the cache."""

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] in _kernels:
            compiling.announce()

    def on_end(self, ended: Any) -> None:
        pass


class _CompilerLock(event.Listener):  # type: ignore[misc]
    """Numba holds this lock both to compile and to load."""

    def on_start(self, started: Any) -> None:
        compiling.enter_numba()

    def on_end(self, ended: Any) -> None:
        compiling.leave_numba()


event.register("numba:compile", _Compiles())
event.register("numba:compiler_lock", _CompilerLock())
