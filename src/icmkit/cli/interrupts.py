"""Ctrl-C, also while Numba compiles.

Usually Ctrl-C raises KeyboardInterrupt, and the command cleans up as it unwinds. That fails inside
Numba. Python cannot raise until a call to LLVM returns, which takes seconds. LLVM's callbacks
swallow the exception. And a pool waits for a thread that is compiling. So in those cases a thread
of our own cleans up and ends the process. That harms no cache, as files are swapped in whole.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

from icmkit.core.compiling import is_numba_busy

_POLL_SECONDS = 0.02

_clean_ups: list[Callable[[], object]] = []


@contextmanager
def cleaning_up(clean_up: Callable[[], object]) -> Iterator[None]:
    """Like `finally`, but it also runs if Ctrl-C ends the process at once. It may run twice."""
    _clean_ups.append(clean_up)
    try:
        yield
    finally:
        clean_up()
        _clean_ups.remove(clean_up)


@contextmanager
def stoppable() -> Iterator[None]:
    """Ctrl-C stops the work inside this promptly, whatever it is doing."""
    # `icmkit.__main__` sets the default handler. Any other belongs to a program that has called
    # us, and is left alone.
    if signal.getsignal(signal.SIGINT) is not signal.SIG_DFL:
        yield
        return
    not_raised, finished = threading.Event(), threading.Event()
    report_unraisable = sys.unraisablehook

    def on_signal(*_: object) -> None:
        if not is_numba_busy():
            raise KeyboardInterrupt
        not_raised.set()

    def on_unraisable(swallowed: Any) -> None:
        if swallowed.exc_type is KeyboardInterrupt:
            not_raised.set()
        else:
            report_unraisable(swallowed)

    def watch() -> None:
        with os.fdopen(reading, "rb", buffering=0) as signals:
            while (number := signals.read(1)) and number[0] != signal.SIGINT:
                pass
            while not finished.wait(_POLL_SECONDS):
                if is_numba_busy() or not_raised.is_set():
                    _end_process()
            signals.read()  # a second Ctrl-C must not find the pipe closed

    # Python writes a signal's number to this pipe at once, even if the main thread is in LLVM.
    reading, writing = os.pipe()
    if os.name == "posix":
        os.set_blocking(writing, False)
    threading.Thread(target=watch, daemon=True).start()
    signal.set_wakeup_fd(writing)
    sys.unraisablehook = on_unraisable
    signal.signal(signal.SIGINT, on_signal)
    try:
        yield
    finally:
        finished.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.unraisablehook = report_unraisable
        signal.set_wakeup_fd(-1)
        os.close(writing)
    if not_raised.is_set():
        raise KeyboardInterrupt


def _end_process() -> NoReturn:
    """Clean up and exit, with the message and status that Click gives for KeyboardInterrupt."""
    try:
        for clean_up in _clean_ups[::-1]:
            with suppress(OSError):
                clean_up()
        # A review's workers ignore Ctrl-C, and would otherwise outlive the command.
        if multiprocessing := sys.modules.get("multiprocessing"):
            for worker in multiprocessing.active_children():
                worker.terminate()
        print("\nAborted!", file=sys.stderr, flush=True)
    finally:
        os._exit(1)
