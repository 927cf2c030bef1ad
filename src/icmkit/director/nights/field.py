"""Who is in and who is out, after a night's events."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NoReturn

from icmkit.core.errors import InputError
from icmkit.core.words import listed
from icmkit.director.nights.record import Agreed, Event


def key_of(name: str) -> str:
    """What identifies a player, so that "Ann" and "ann" are the same one."""
    return name.casefold()


@dataclass
class Entrant:
    name: str
    bought: Counter[str] = field(default_factory=Counter)  # by the kind of event


class Field:
    """The players of a night, worked out from its events.

    `out` holds groups of busted players, the earliest first. Those in one group busted together and
    share their places.
    """

    def __init__(self, events: Iterable[Event]) -> None:
        self.entrants: dict[str, Entrant] = {}
        self.out: list[list[str]] = []
        self.deal: Agreed | None = None
        self.agreement: Event | None = None  # the last save or deal
        self._left: dict[str, None] = {}
        for event in events:
            if event.kind in ("save", "deal"):
                self._agree(event)
            elif event.kind == "bust":
                self._bust(event)
            else:
                self._buy(event)

    @property
    def left(self) -> list[str]:
        return list(self._left)

    @property
    def is_over(self) -> bool:
        is_dealt = self.deal is not None and not self.deal.reserve
        return is_dealt or (len(self._left) == 1 and bool(self.out))

    def count(self, kind: str) -> int:
        return sum(entrant.bought[kind] for entrant in self.entrants.values())

    def _buy(self, event: Event) -> None:
        """A player who has busted comes back by entering again, or by a rebuy."""
        key, name = key_of(event.player), event.player
        if self.agreement:
            _refuse(f"the {self.agreement.kind} has fixed the pool. Undo it first")
        if event.kind == "entry" and key in self._left:
            _refuse(f"{name} is already playing. Tell two of that name apart, like {name} B")
        if event.kind != "entry" and key not in self.entrants:
            _refuse(f"{name} has not entered")
        if event.kind == "add_on" and key not in self._left:
            _refuse(f"{name} is out, and can take no add-on")
        self.entrants.setdefault(key, Entrant(name)).bought[event.kind] += 1
        if key not in self._left:
            self.out = [
                rest
                for group in self.out
                if (rest := [member for member in group if member != key])
            ]
            self._left[key] = None

    def _bust(self, event: Event) -> None:
        key = key_of(event.player)
        if key not in self._left:
            _refuse(f"{event.player} is not playing, and cannot bust")
        if self.is_over or len(self._left) == 1:
            _refuse(f"{event.player} has nobody left to lose to")
        dealt = {key_of(name) for name, _ in self.deal.amounts} if self.deal else set()
        del self._left[key]
        if event.together and self.out and (not dealt or self.out[-1][0] in dealt):
            self.out[-1].append(key)
        else:
            self.out.append([key])

    def _agree(self, event: Event) -> None:
        if self.deal or self.is_over:
            _refuse("this night is settled already. Undo that first")
        self.agreement = event
        if not (deal := event.deal):
            return
        if sorted(key_of(name) for name, _ in deal.amounts) != sorted(self._left):
            names = listed([self.entrants[key].name for key in self._left], most=10)
            _refuse(f"the deal is not between the players who are left: {names}")
        self.deal = deal
        self._left = dict.fromkeys(key_of(name) for name, _ in deal.amounts)


def _refuse(fault: str) -> NoReturn:
    raise InputError(f"{fault}.", field="events")
