"""The last few solved trees, kept in memory so that moving through one needs no new solve."""

import json
from collections.abc import Mapping
from threading import Lock
from typing import Any

from icmkit.render.answer import Answer

SOLVED = "solved"  # Under this key a view returns a tree for the server to keep, not to send.
Solved = tuple[str, Answer[Any]]
_MOST_KEPT = 4
_kept: dict[str, Answer[Any]] = {}
_lock = Lock()


def key_of(values: Mapping[str, object]) -> str:
    """A key made of all the form's values except the line, which only moves through the tree."""
    return json.dumps({**values, "line": None}, sort_keys=True, default=repr)


def recall(key: str) -> Answer[Any] | None:
    return _kept.get(key)


def keep(solved: Solved) -> None:
    key, answer = solved
    with _lock:
        _kept.pop(key, None)
        _kept[key] = answer
        if len(_kept) > _MOST_KEPT:
            del _kept[next(iter(_kept))]
