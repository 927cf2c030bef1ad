"""Independent jobs on other processes: this machine's, or a Dask cluster's."""

import logging
import signal
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import closing, suppress
from functools import cache, partial
from typing import TYPE_CHECKING, TypeVar

from icmkit.core import compiling
from icmkit.core.cores import in_order
from icmkit.core.errors import InputError, quoted
from icmkit.core.storage.digests import package_digest

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Output = TypeVar("Output")

_AHEAD = 16  # jobs for each worker, so that one slow job does not idle the rest
_PATIENCE = 10  # seconds to wait for a scheduler to answer
_OTHER_CODE = (
    "has workers that do not run the same icmkit code as this machine, so their figures could "
    "differ. Install this very copy of icmkit on each, and restart them."
)


def on_processes(
    work: Callable[[Item], Output], items: Iterable[Item], workers: int
) -> Generator[Output, None, None]:
    """A parallel `map`. The workers stay for a minute afterwards, in case there is more to do."""
    if workers < 2:
        yield from map(work, items)
        return
    # Unlike multiprocessing, loky does not run the caller's script again in each worker.
    from loky import get_reusable_executor

    pool = get_reusable_executor(
        workers,
        timeout=60,
        initializer=_start_worker,
        initargs=(_compile_pipe(),),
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


def _start_worker(to_caller: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the caller's to handle
    compiling.listen(lambda: to_caller.send(None))


@cache
def _compile_pipe() -> "Connection":
    """Where a worker writes when it starts to compile, so that this process can tell the user.

    Every pool gets the same pipe, because loky reuses its workers only if their arguments match.
    """
    from multiprocessing import Pipe

    from_workers, to_caller = Pipe(duplex=False)

    def relay() -> None:
        with suppress(EOFError, OSError):  # The pipe is closed when Python exits.
            while True:
                from_workers.recv()
                compiling.announce()

    threading.Thread(target=relay, daemon=True).start()
    return to_caller


def on_cluster(
    work: Callable[[Item], Output], items: Iterable[Item], address: str
) -> Generator[Output, None, None]:
    """A parallel `map` on a Dask cluster. If a worker is lost, another gets its jobs.

    Every worker must run the same code as this process. A version number cannot show that, since
    the code changes between releases, so we compare digests of the source and the tables.
    """
    refuse = partial(_cluster_error, address)
    try:
        import distributed
    except ImportError:
        raise InputError(
            'a scheduler needs Dask. In icmkit\'s folder, run: pip install ".[cluster]"',
            field="scheduler",
            code="missing",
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
            # A worker with no icmkit at all returns an error in place of a digest.
            theirs = client.run(package_digest, on_error="return").values()
            if any(digest != package_digest() for digest in theirs):
                raise refuse(_OTHER_CODE)
            checked = partial(_if_same_code, package_digest(), address, work)
            ahead = _AHEAD * max(sum(client.nthreads().values()), 8)
            yield from in_order(client.get_executor(pure=False), checked, items, ahead=ahead)
    except (OSError, CancelledError, distributed.KilledWorker):
        raise refuse("lost the work midway. Check the cluster, and run this again.") from None
    finally:
        log.setLevel(level)


def _if_same_code(digest: str, address: str, work: Callable[[Item], Output], item: Item) -> Output:
    """Each job checks its worker again, since a worker may join after the work has begun."""
    if package_digest() != digest:
        raise _cluster_error(address, _OTHER_CODE)
    return work(item)


def _cluster_error(address: str, fault: str) -> InputError:
    return InputError(f"the scheduler at {quoted(address)} {fault}", field="scheduler")
