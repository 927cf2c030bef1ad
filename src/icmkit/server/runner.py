"""Run small jobs in the server, and large ones in worker processes where they hold up no others.

A request's length does not tell how much work it is: "50000x5chips" is short. So a job that is not
declared slow starts here on a small budget, and starts again in a worker if it outgrows that.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import AsyncGenerator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection, wait
from typing import Any

from icmkit.core import limits
from icmkit.core.compiling import on_compile
from icmkit.pages.jobs import Job, Reply, do, is_slow, is_solved, refusal
from icmkit.pages.solved import keep

_WORKERS, _TRIES, _MOST_WAITING, _MOST_SECONDS = 2, 2, 64, 600
_REVIEW_SECONDS = 3600  # on the page, which shows progress and can cancel
_QUICK_BYTES, _QUICK_SECONDS, _QUICK_PLAYERS = 32_000, 0.05, 300
# Each job in a worker has a slot of `_SLOT_SIZE` integers in shared memory, at these offsets.
_DONE, _TOTAL, _COMPILING, _CANCELLED, _SLOT_SIZE = range(5)
_GRACE_SECONDS = 0.5  # for a worker to end in good order when the server stops

_progress: Any = None  # in a worker: each job's progress, in memory shared with the server


class _StoppedError(Exception):
    pass


@dataclass(frozen=True)
class Step:
    """How far a job has got."""

    done: int
    total: int
    compiling: bool


class JobRunner:
    def __init__(self, *, cache: bool = True) -> None:
        self._cache = cache
        self._context = multiprocessing.get_context("spawn")
        self._progress = self._context.RawArray("q", _SLOT_SIZE * _MOST_WAITING)
        self._free = list(range(_MOST_WAITING))
        # Nothing is sent through this pipe. The workers wait for our end to close, which tells them
        # that the server has stopped or was killed.
        self._workers_end, self._our_end = self._context.Pipe(duplex=False)
        self._pool = self._new_pool()
        # More players than one table need the compiled kernels. Compiling them here would stall
        # every request, so the budget is raised only after `warm_up`.
        self._quick = limits.Budget(limits.SEATS, places=2000, finishes=5000)

    def _new_pool(self) -> ProcessPoolExecutor:
        shared = (self._progress, self._workers_end)
        return ProcessPoolExecutor(_WORKERS, self._context, _start_worker, shared)

    async def warm_up(self) -> None:
        """A worker compiles the kernels; this process then only has to load them."""
        await asyncio.wrap_future(self._pool.submit(_load_kernels))
        await asyncio.to_thread(_load_kernels)
        self._quick = replace(self._quick, players=_QUICK_PLAYERS)

    def close(self) -> None:
        for slot in range(_MOST_WAITING):
            self._progress[_SLOT_SIZE * slot + _CANCELLED] = 1
        self._our_end.close()
        self._pool.shutdown(cancel_futures=True)

    async def run(self, job: Job) -> AsyncGenerator[Step | Reply, None]:
        """Yield steps of progress and then the reply. Closing the iterator cancels the work."""
        job = replace(job, cache=self._cache)
        if reply := await self._try_quickly(job):
            yield reply
            return
        if not self._free:
            yield refusal(503, "the server is busy with other large requests. Try again soon.")
            return
        slot = self._free.pop()
        start = _SLOT_SIZE * slot
        self._progress[start : start + _SLOT_SIZE] = [0] * _SLOT_SIZE
        work = None
        try:
            # A worker that died while idle breaks the pool, through no fault of this job.
            for _ in range(_TRIES):
                pool = self._pool
                try:
                    work = pool.submit(_do_slowly, job, start)
                    result = asyncio.wrap_future(work)
                    while not (await asyncio.wait([result], timeout=0.2))[0]:
                        fields = self._progress[start : start + _SLOT_SIZE]
                        yield Step(fields[_DONE], fields[_TOTAL], bool(fields[_COMPILING]))
                    if solved := result.result().solved:
                        keep(solved)
                    yield result.result()
                    return
                except BrokenProcessPool:
                    if self._pool is pool:
                        self._pool = self._new_pool()
            yield refusal(503, "the work was cut short on the server. Try again.")
        finally:
            self._progress[start + _CANCELLED] = 1
            if work is None or work.done() or work.cancel():
                self._free.append(slot)
            else:  # the worker still writes to the slot until it sees the flag
                work.add_done_callback(lambda _: self._free.append(slot))

    async def _try_quickly(self, job: Job) -> Reply | None:
        """The reply, or None if the job needs a worker."""
        if len(job.body) > _QUICK_BYTES:
            return None
        if is_solved(job):
            return await asyncio.to_thread(_do_quickly, job, self._quick)
        if is_slow(job):
            return None
        reply = await asyncio.to_thread(_do_quickly, job, self._quick)
        return None if reply is None or reply.too_large else reply


def _do_quickly(job: Job, budget: limits.Budget) -> Reply | None:
    deadline = time.thread_time() + _QUICK_SECONDS

    def progress(done: int, total: int) -> None:
        if time.thread_time() > deadline:
            raise _StoppedError

    try:
        return do(job, budget, progress)
    except _StoppedError:
        return None


def _do_slowly(job: Job, start: int) -> Reply:
    seconds = _REVIEW_SECONDS if job.is_from_a_form and job.name == "review" else _MOST_SECONDS
    deadline = time.monotonic() + seconds

    def progress(done: int, total: int) -> None:
        _progress[start + _DONE], _progress[start + _TOTAL] = done, total
        _progress[start + _COMPILING] = 0
        if _progress[start + _CANCELLED] or time.monotonic() > deadline:
            raise _StoppedError

    def compiling() -> None:
        _progress[start + _COMPILING] = 1

    try:
        progress(0, 0)
        with on_compile(compiling):
            return do(job, limits.REQUEST, progress)
    except _StoppedError:
        return refusal(
            422, f"this is past the limit of {seconds:,} seconds. Use the command.", code="limit"
        )


def _start_worker(progress: Any, server: Connection) -> None:
    global _progress
    _progress = progress
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_server, args=(server,), daemon=True).start()


def _end_with_server(server: Connection) -> None:
    """End this worker when the server ends. While compiling, it never checks for a cancellation."""
    wait([server])
    time.sleep(_GRACE_SECONDS)
    os._exit(0)


def _load_kernels() -> None:
    import icmkit

    icmkit.finish_probabilities(range(100, 200), places=2)
    icmkit.equity(range(100, 200), prizes=[2, 1])  # as one table
    icmkit.equity(range(1000, 2000), prizes=range(100, 0, -1))  # by windows
    icmkit.bubble_factors([1, 2], prizes=[2, 1], field=range(1, 20))
