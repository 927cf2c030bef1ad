"""What standard error shows of work that turns out to be long."""

import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from icmkit.cli.interrupts import cleaning_up
from icmkit.core.arrays import Progress
from icmkit.core.compiling import on_compile

_PATIENCE = 0.7
_COMPILING = "Compiling code for this machine. This can take a minute; later runs reuse it."


def saying_when_compiling() -> AbstractContextManager[None]:
    """Says so once, however many kernels are compiled and on whichever threads."""
    first = threading.Lock()

    def say() -> None:
        if first.acquire(blocking=False):
            with suppress(OSError):  # a full or closed stream is no reason to stop the work
                print(_COMPILING, file=sys.stderr, flush=True)

    return on_compile(say)


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """It appears after a moment, also for work that reports no steps, and leaves no trace."""
    if not sys.stderr.isatty():
        yield None
        return
    steps, finished = [0, 0], threading.Event()

    def report(done: int, total: int) -> None:
        steps[:] = done, total

    def draw() -> None:
        if finished.wait(_PATIENCE):
            return
        from rich import progress
        from rich.console import Console

        columns = (*progress.Progress.get_default_columns()[:3], progress.TimeElapsedColumn())
        console = Console(stderr=True)
        with progress.Progress(
            *columns, console=console, transient=True, redirect_stdout=False
        ) as bar:
            task = bar.add_task("Working", total=None)
            while not finished.wait(0.1):
                bar.update(task, completed=steps[0], total=steps[1] or None)

    def erase() -> None:
        finished.set()
        thread.join()

    thread = threading.Thread(target=draw, daemon=True)
    thread.start()
    with cleaning_up(erase):
        yield report
