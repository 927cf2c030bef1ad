"""Small work runs at once. Anything more waits for a worker process, so it never holds up the rest.

Size cannot be told from the request (50000x5 is short), so a job starts on a small budget, and
moves to a worker the moment that it outgrows it.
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
from dataclasses import replace
from typing import Any

from icmkit import limits
from icmkit.pages.jobs import Job, Reply, do, is_solved, refusal
from icmkit.pages.solved import keep

_WORKERS, _TRIES, _MOST_WAITING, _MOST_SECONDS = 2, 2, 64, 600
_REVIEW_SECONDS = 3600  # on the page, which shows progress and can cancel
_QUICK_BYTES, _QUICK_SECONDS, _QUICK_PLAYERS = 32_000, 0.05, 300
_ALWAYS_SLOW = {"pushfold", "charts", "preflop", "hands", "review", "results"}
_DONE, _TOTAL, _CANCELLED, _FIELDS = range(4)

_progress: Any = None  # in a worker: each job's progress, in memory shared with the server


class _StoppedError(Exception):
    pass


class JobRunner:
    def __init__(self) -> None:
        self._context = multiprocessing.get_context("spawn")
        self._progress = self._context.RawArray("q", _FIELDS * _MOST_WAITING)
        self._free = list(range(_MOST_WAITING))
        self._pool = self._new_pool()
        # Past one table the kernels are needed, and compiling those would stall everyone.
        self._quick = limits.Budget(limits.SEATS, places=2000, finishes=5000)

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(_WORKERS, self._context, _start_worker, (self._progress,))

    async def warm_up(self) -> None:
        """A worker compiles the kernels; this process then only has to load them."""
        await asyncio.wrap_future(self._pool.submit(_load_kernels))
        await asyncio.to_thread(_load_kernels)
        self._quick = replace(self._quick, players=_QUICK_PLAYERS)

    def close(self) -> None:
        for slot in range(_MOST_WAITING):
            self._progress[_FIELDS * slot + _CANCELLED] = 1
        self._pool.shutdown(cancel_futures=True)

    async def run(self, job: Job) -> AsyncGenerator[tuple[int, int] | Reply, None]:
        """Progress as (done, total), then the reply. Closing the iterator cancels the work."""
        if reply := await self._try_quickly(job):
            yield reply
            return
        if not self._free:
            yield refusal(503, "the server is busy with other large requests. Try again soon.")
            return
        slot = self._free.pop()
        at = _FIELDS * slot
        self._progress[at : at + _FIELDS] = [0] * _FIELDS
        work = None
        try:
            # A worker that died while idle breaks the pool, through no fault of this job.
            for _ in range(_TRIES):
                pool = self._pool
                try:
                    work = pool.submit(_do_slowly, job, at)
                    result = asyncio.wrap_future(work)
                    while not (await asyncio.wait([result], timeout=0.2))[0]:
                        yield self._progress[at + _DONE], self._progress[at + _TOTAL]
                    if solved := result.result().solved:
                        keep(solved)
                    yield result.result()
                    return
                except BrokenProcessPool:
                    if self._pool is pool:
                        self._pool = self._new_pool()
            yield refusal(503, "the work was cut short on the server. Try again.")
        finally:
            self._progress[at + _CANCELLED] = 1
            if work is None or work.done() or work.cancel():
                self._free.append(slot)
            else:  # the worker still writes to the slot until it sees the flag
                work.add_done_callback(lambda _: self._free.append(slot))

    async def _try_quickly(self, job: Job) -> Reply | None:
        if len(job.body) <= _QUICK_BYTES and is_solved(job):
            return await asyncio.to_thread(_do_quickly, job, self._quick)
        # A workbook or a look-ahead may be slow before it first reports progress.
        may_stall = b'"base64"' in job.body or b'"look_ahead"' in job.body
        if len(job.body) > _QUICK_BYTES or job.name in _ALWAYS_SLOW or may_stall:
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


def _do_slowly(job: Job, at: int) -> Reply:
    seconds = _REVIEW_SECONDS if job.is_from_a_form and job.name == "review" else _MOST_SECONDS
    deadline = time.monotonic() + seconds

    def progress(done: int, total: int) -> None:
        _progress[at + _DONE], _progress[at + _TOTAL] = done, total
        if _progress[at + _CANCELLED] or time.monotonic() > deadline:
            raise _StoppedError

    try:
        progress(0, 0)
        return do(job, limits.REQUEST, progress)
    except _StoppedError:
        return refusal(422, f"this is past the limit of {seconds:,} seconds. Use the command.")


def _start_worker(board: Any) -> None:
    global _progress
    _progress = board
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_server, daemon=True).start()


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _load_kernels() -> None:
    import icmkit

    icmkit.finish_probabilities(range(100, 200), places=2)
    icmkit.equity(range(100, 200), prizes=[2, 1])  # as one table
    icmkit.equity(range(1000, 2000), prizes=range(100, 0, -1))  # by windows
    icmkit.bubble_factors([1, 2], prizes=[2, 1], field=range(1, 20))
