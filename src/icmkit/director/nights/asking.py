"""A step as it was asked for, and the reading of its fields."""

from dataclasses import dataclass
from random import Random
from typing import Any

from icmkit.core.errors import InputError, quoted
from icmkit.director.nights.events import Check, Event, is_flag, is_text, is_whole, optional, refuse
from icmkit.director.nights.state import State
from icmkit.readers.names import key_of, tidy_name


@dataclass(frozen=True)
class Step:
    """`state` is the night before the step, with its clock at the time of the step."""

    given: dict[str, Any]
    state: State
    now: int
    rng: Random

    @property
    def kind(self) -> str:
        return str(self.given["kind"])

    def has(self, key: str) -> bool:
        return self.given.get(key) is not None

    def get(self, key: str, check: Check, wanted: str) -> Any:
        if not check(value := self.given.get(key)):
            if value is None:
                raise InputError(f"{key} is missing. Give {wanted}.", field=key, code="missing")
            raise InputError(f"{key} is {quoted(value)}. Give {wanted}.", field=key)
        return value

    def flag(self, key: str) -> bool:
        return bool(self.get(key, optional(is_flag), "true or false"))

    def count(self, key: str) -> int:
        return int(self.get(key, is_whole, "a whole number"))

    def player(self) -> int:
        return self._find(self.get("player", _is_player, "a player's id or name"))

    def players(self, key: str) -> list[int]:
        given = self.given.get(key)
        if given is None:
            return []
        if _is_player(given):
            return [self._find(given)]
        self.get(
            key,
            lambda value: isinstance(value, list) and all(map(_is_player, value)),
            "a list of players",
        )
        return list(map(self._find, given))

    def _find(self, given: int | str) -> int:
        players = self.state.field
        player = players.ids.get(key_of(tidy_name(given))) if isinstance(given, str) else given
        if player not in players.entrants:
            refuse(f"{quoted(given) if isinstance(given, str) else 'that player'} has not entered")
        return player

    def event(self) -> Event:
        """The earlier event that the step names."""
        event_id = self.get("event", is_text, "an event's id")
        if event_id not in self.state.history.by_id:
            refuse(f"this night has no event {quoted(event_id)}")
        return self.state.history.by_id[event_id]


def _is_player(value: Any) -> bool:
    return is_whole(value) or is_text(value)
