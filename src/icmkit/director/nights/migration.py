"""From version 1 of a saved night to version 2."""

from typing import Any

from icmkit.director.nights.events import (
    PURCHASES,
    Event,
    is_amount,
    is_flag,
    is_text,
    is_whole,
    list_of,
    optional,
)
from icmkit.readers.names import key_of, tidy_name


class DamagedError(Exception):
    """Its argument names the part of a saved night that cannot be read."""


def check(is_sound: bool, part: str) -> None:
    if not is_sound:
        raise DamagedError(part)


def log_of_version_1(saved: dict[str, Any]) -> list[Event]:
    """The old events, in their old positions, and then the clock and the saved prizes.

    Version 1 kept no times, so each event is at time 0, except for the start of a running clock.
    """
    players = _Players()
    events = [
        players.event(old, _id(number), f"event {number:,}")
        for number, old in enumerate(saved["events"], 1)
    ]
    events += _clock(saved.get("clock"))
    check(list_of(is_amount)(prizes := saved.get("prizes", [])), "prizes")
    if prizes:
        events.append({"kind": "prizes", "prizes": prizes})
    return [{"id": _id(number), "at": 0, **event} for number, event in enumerate(events, 1)]


def _id(number: int) -> str:
    return f"v1-{number}"


def _clock(clock: Any) -> list[Event]:
    check(isinstance(clock, dict), "clock")
    level, left, since = (clock.get(key, "") for key in ("level", "left", "since"))
    check(is_whole(level) and all(map(optional(is_whole), (left, since))), "clock")
    events: list[Event] = []
    if level or left is not None:
        events.append({"kind": "set_time", "level": level, "left": left})
    if since is not None:
        events.append({"kind": "start", "at": since})
    return events


class _Players:
    """Gives each name an id, and remembers who is out, since a bust could join the last of them."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}
        self._busts: dict[int, str] = {}

    def event(self, old: Any, event_id: str, part: str) -> Event:
        check(isinstance(old, dict), part)
        kind = old.get("kind")
        if kind == "save":
            return {"kind": kind, "prizes": old.get("prizes")}
        if kind == "deal":
            check(list_of(is_text)(old.get("players")), part)
            kept = {key: old.get(key) for key in ("kind", "amounts", "prizes", "reserve", "tip")}
            return kept | {"players": list(map(self._player, old["players"]))}
        check(kind in (*PURCHASES, "bust") and is_text(old.get("player")), part)
        check(is_flag(old.get("together", False)), part)
        player = self._player(old["player"])
        # Every event keeps the name, so that a refusal can name someone who never entered.
        event = {"kind": kind, "player": player, "name": tidy_name(old["player"])}
        self._busts.pop(player, None)
        if kind == "bust":
            if old.get("together") and self._busts:
                event["with"] = next(reversed(self._busts.values()))
            self._busts[player] = event_id
        return event

    def _player(self, name: str) -> int:
        return self._ids.setdefault(key_of(tidy_name(name)), len(self._ids) + 1)
