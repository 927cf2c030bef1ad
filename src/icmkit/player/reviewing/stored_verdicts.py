"""Keeps what the solvers found, so that a second review solves only what is new."""

import dataclasses
import json
from collections.abc import MutableMapping
from typing import Any, TypeAlias

import numpy as np

from icmkit.core.storage.digests import key_digest, package_digest
from icmkit.player.reviewing.findings import AssumedRange
from icmkit.player.reviewing.judging import Job, Outcome
from icmkit.player.reviewing.luck import Valued
from icmkit.player.reviewing.spots import Reason
from icmkit.player.reviewing.weighing import Solved, Weighed
from icmkit.readers.histories.hand import Key
from icmkit.solvers.seating import Seating

# True keeps the verdicts on disk. A mapping keeps them in memory, where there is no disk to use.
Cache: TypeAlias = bool | MutableMapping[str, str]

_RECORDS = {kind.__name__: kind for kind in (Solved, Weighed, AssumedRange, Valued, Reason)}


class StoredVerdicts:
    """Each outcome is found by a digest of its job, so a changed table or ladder is a new one.

    On disk there is one file for each tournament, since one for each verdict would be tiny.
    """

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._files: dict[Key, dict[str, str]] = {}
        self._changed: set[Key] = set()

    def get(self, tournament: Key, job: Job) -> Outcome | None:
        if self._cache is False:
            return None
        text = self._texts(tournament).get(_digest(job))
        return None if text is None else _rebuilt(json.loads(text))

    def put(self, tournament: Key, job: Job, outcome: Outcome) -> None:
        if self._cache is not False:
            self._texts(tournament)[_digest(job)] = json.dumps(_plain(outcome))
            self._changed.add(tournament)

    def save(self) -> None:
        if self._cache is not True:
            return
        from icmkit.core.storage import solutions  # A browser has no cache folder to import.

        while self._changed:
            tournament = self._changed.pop()
            content = json.dumps(self._files[tournament]).encode()
            solutions.save(_file_digest(tournament), {"json": np.frombuffer(content, np.uint8)})

    def _texts(self, tournament: Key) -> MutableMapping[str, str]:
        if not isinstance(self._cache, bool):
            return self._cache
        if tournament not in self._files:
            from icmkit.core.storage import solutions

            arrays = solutions.load(_file_digest(tournament))
            self._files[tournament] = json.loads(arrays["json"].tobytes()) if arrays else {}
        return self._files[tournament]


def _digest(job: Job) -> str:
    return key_digest((Seating(job.table, job.objective).key, repr(job.spot), job.board))


def _file_digest(tournament: Key) -> str:
    return key_digest((package_digest(), np.__version__, "verdicts", tournament))


def _plain(value: Any) -> Any:
    """As JSON's values. A record becomes an object with its class's name as the only key."""
    if dataclasses.is_dataclass(value):
        return {type(value).__name__: list(map(_plain, vars(value).values()))}
    if isinstance(value, tuple):
        items = list(map(_plain, value))
        return items if type(value) is tuple else {type(value).__name__: items}
    return value.item() if isinstance(value, np.generic) else value


def _rebuilt(value: Any) -> Any:
    if isinstance(value, dict):
        ((name, items),) = value.items()
        return _RECORDS[name](*map(_rebuilt, items))
    return tuple(map(_rebuilt, value)) if isinstance(value, list) else value
