"""Independent jobs on other processes: this machine's, or a Dask cluster's."""

import logging
import signal
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import closing
from typing import TYPE_CHECKING, TypeVar

from icmkit.core import compiling
from icmkit.core.cores import in_order
from icmkit.core.errors import InputError, quoted

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 16  # jobs for each worker, so that one slow job does not idle the rest
_PATIENCE = 10


def on_processes(
    work: Callable[[Item], Result], items: Iterable[Item], workers: int
) -> Generator[Result, None, None]:
    if workers < 2:
        yield from map(work, items)
        return
    # Unlike multiprocessing, loky does not run the caller's script again in each worker.
    from loky import ProcessPoolExecutor
    from loky.backend import get_context

    from_workers, to_caller = get_context().Pipe(duplex=False)
    relay = threading.Thread(target=_relay_compiles, args=(from_workers,), daemon=True)
    relay.start()
    pool = ProcessPoolExecutor(
        workers,
        timeout=60,
        initializer=_start_worker,
        initargs=(to_caller,),
        env={"OPENBLAS_NUM_THREADS": "1"},
    )

    def kill_workers() -> None:
        # A worker may be compiling, which is too long to wait for. This must come before the
        # waiting jobs are cancelled, since loky fails on any that already are.
        pool.shutdown(kill_workers=True)

    try:
        yield from in_order(pool, work, items, ahead=_AHEAD * workers, on_interrupt=kill_workers)
    except BrokenExecutor:
        raise InputError(
            "a worker process was ended, perhaps for lack of memory. Try fewer.", field="workers"
        ) from None
    finally:
        pool.shutdown()
        to_caller.send(False)
        relay.join()


def _start_worker(to_caller: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the caller's to handle
    compiling.listen(lambda: to_caller.send(True))


def _relay_compiles(from_workers: "Connection") -> None:
    """A worker sends True when it starts to compile, and the caller sends False at the end."""
    while from_workers.recv():
        compiling.announce()


def on_cluster(
    work: Callable[[Item], Result], items: Iterable[Item], address: str
) -> Generator[Result, None, None]:
    """The scheduler gives a lost worker's jobs to another."""
    from importlib.metadata import version

    def refuse(fault: str) -> InputError:
        return InputError(f"the scheduler at {quoted(address)} {fault}", field="scheduler")

    try:
        import distributed
    except ImportError:
        raise InputError(
            'a scheduler needs Dask. In icmkit\'s folder, run: pip install ".[cluster]"',
            field="scheduler",
        ) from None
    log = logging.getLogger("distributed")
    level = log.level
    log.setLevel(logging.CRITICAL + 1)  # it logs a traceback for each fault that it also raises
    try:
        try:
            client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, ValueError, TypeError):
            raise refuse("does not answer. Give an address like tcp://host:8786.") from None
        with closing(client):
            try:
                client.wait_for_workers(1, timeout=3 * _PATIENCE)
            except TimeoutError:
                raise refuse("has no workers. Start some with: dask worker ADDRESS") from None
            theirs = client.run(version, "icmkit", on_error="return").values()
            if any(their != version("icmkit") for their in theirs):
                raise refuse(f"has workers without icmkit {version('icmkit')}. Install it there.")
            ahead = _AHEAD * max(sum(client.nthreads().values()), 8)
            yield from in_order(client.get_executor(pure=False), work, items, ahead=ahead)
    except (OSError, CancelledError, distributed.KilledWorker):
        raise refuse("lost the work midway. Check the cluster, and run this again.") from None
    finally:
        log.setLevel(level)
