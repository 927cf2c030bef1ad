"""The progress bar, and the note that code is being compiled. Both go to standard error."""

import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from icmkit.cli.interrupts import cleaning_up
from icmkit.core.arrays import Progress
from icmkit.core.compiling import on_compile

_SECONDS_BEFORE_BAR = 0.7
_COMPILING = "Compiling code for this machine. This can take a minute; later runs reuse it."


def saying_when_compiling() -> AbstractContextManager[None]:
    """Tell the user when compiling starts, and only once however many kernels are compiled."""
    first = threading.Lock()

    def say() -> None:
        if first.acquire(blocking=False):
            with suppress(OSError):  # a full or closed stream is no reason to stop the work
                print(_COMPILING, file=sys.stderr, flush=True)

    return on_compile(say)


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """Show a bar once the work has taken a moment, even if it reports no steps. Then erase it."""
    if not sys.stderr.isatty():
        yield None
        return
    steps, finished = [0, 0], threading.Event()

    def report(done: int, total: int) -> None:
        steps[:] = done, total

    def draw() -> None:
        if finished.wait(_SECONDS_BEFORE_BAR):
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
