"""Run a review's jobs: from the cache, on this machine's cores, or on a cluster."""

from collections.abc import Sequence
from contextlib import closing

from icmkit.core.arrays import Progress
from icmkit.core.checks import as_count
from icmkit.core.cores import core_count
from icmkit.core.errors import InputError
from icmkit.core.workers import on_cluster, on_processes
from icmkit.player.reviewing.judging import Job, Outcome, judge
from icmkit.player.reviewing.spots import AllIn
from icmkit.player.reviewing.stored_verdicts import Cache, StoredVerdicts
from icmkit.readers.histories.hand import Key

# Starting a worker takes half a second, which pays off only if it gets this many solves.
_WORTH_A_WORKER = 4


class Runner:
    def __init__(
        self, workers: object, scheduler: object, progress: Progress | None, cache: Cache
    ) -> None:
        self._workers = None if workers is None else as_count(workers, field="workers")
        if workers is not None and scheduler is not None:
            raise InputError(
                "a cluster has its own workers. Give one or the other.", field="workers"
            )
        self._scheduler, self._progress = scheduler, progress
        self._stored = StoredVerdicts(cache)
        self._done = self._total = 0

    def run(self, jobs: Sequence[tuple[Key, Job]]) -> list[Outcome]:
        """The outcome of each tournament's job, in order. Progress goes on from the last call."""
        found = {at: kept for at, job in enumerate(jobs) if (kept := self._stored.get(*job))}
        waiting = [at for at in range(len(jobs)) if at not in found]
        self._total += len(waiting)
        self._report()
        work = [jobs[at][1] for at in waiting]
        if self._scheduler is not None and work:
            outcomes = on_cluster(judge, work, str(self._scheduler))
        else:
            solves = sum(not isinstance(job.spot, AllIn) for job in work)
            useful = solves if self._workers else solves // _WORTH_A_WORKER
            outcomes = on_processes(judge, work, min(self._workers or core_count(), useful))
        try:
            with closing(outcomes):
                for outcome, at in zip(outcomes, waiting, strict=True):
                    found[at] = outcome
                    self._stored.put(*jobs[at], outcome)
                    self._done += 1
                    self._report()
        finally:  # What was solved before a review is cancelled is kept too.
            self._stored.save()
        return [found[at] for at in range(len(jobs))]

    def _report(self) -> None:
        if self._progress:
            self._progress(self._done, self._total)
