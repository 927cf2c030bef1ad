"""A progress bar on standard error, for work that turns out to be long."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from icmkit.arrays import Progress

_PATIENCE = 0.7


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

    thread = threading.Thread(target=draw, daemon=True)
    thread.start()
    try:
        yield report
    finally:
        finished.set()
        thread.join()
