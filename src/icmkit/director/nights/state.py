"""Everything that follows from a night's log. Each part is worked out when it is first needed."""

from dataclasses import replace
from decimal import Decimal
from functools import cached_property

from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder
from icmkit.core.notices import Notice
from icmkit.core.structure import Structure
from icmkit.director.nights.bounties import Ledger
from icmkit.director.nights.clock import Clock, Period, periods_of
from icmkit.director.nights.events import PART, Event
from icmkit.director.nights.field import Field
from icmkit.director.nights.history import History
from icmkit.director.nights.prizes import after_save, in_force, ladder_for
from icmkit.director.nights.record import Record
from icmkit.director.nights.settings import BOUNTY_RULES, POOL, Settings
from icmkit.director.seating import Advice
from icmkit.readers.names import LONGEST_NAME


class State:
    """Any part may raise InputError, so a night that does not add up can still be corrected."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.history = History(record)
        self.notices: list[Notice] = []  # complete once the prizes are known

    def after(self, events: list[Event]) -> "State":
        return State(replace(self.record, events=(*self.record.events, *events)))

    def check(self) -> None:
        """Refuse a night whose events do not fit together, or whose money does not add up."""
        _ = self.prizes, self.ledger

    @cached_property
    def settings(self) -> Settings:
        return Settings(self.history.settings)

    @cached_property
    def field(self) -> Field:
        return Field(self.history)

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.history.events, self.field, self.settings)

    @cached_property
    def ladder(self) -> Ladder | None:
        """As it is designed, with its account."""
        return ladder_for(self.settings, self.field, self.notices)

    @cached_property
    def prizes(self) -> tuple[Decimal, ...]:
        designed = after_save(self.ladder, self.settings, self.field, self.notices)
        return in_force(self.history.kept_prizes, designed, self.settings, self.field)

    @cached_property
    def structure(self) -> Structure:
        return self.settings.structure(is_in_play=True)

    @cached_property
    def clock(self) -> Clock:
        return Clock(self.record.events, self.history.undone, self._first_levels)

    def _first_levels(self) -> list[Period]:
        try:
            return periods_of(Settings(self.record.settings).structure(is_in_play=True))
        except InputError:
            return []  # A night needs no structure until its clock is started.

    @property
    def prizes_with_one_more_entry(self) -> tuple[Decimal, ...]:
        """The prizes if one more player entered.

        That may pay another place, and a guarantee or the staff's share may keep the pool from
        growing by the whole entry. So the night is worked out again, with a made-up entry.
        """
        player = max(self.field.entrants) + 1
        # Its id and its name are ones that no step can give, so they clash with no real ones.
        entry = {
            "id": PART,
            "at": 0,
            "kind": "entry",
            "player": player,
            "name": "." * (LONGEST_NAME + 1),
        }
        return self.after([entry]).prizes

    @cached_property
    def missing_prizes(self) -> Notice | None:
        """Why there are no prizes, if money has been taken for some."""
        settings, bought = self.settings, self.field.bought
        for_prizes = {
            "entry": settings.buy_in - settings.fee - settings.bounty,
            "rebuy": settings.rebuy,
            "add_on": settings.add_on,
        }
        if self.ladder or not any(amount * bought[kind] for kind, amount in for_prizes.items()):
            return None
        return next(notice for notice in self.notices if notice.code == "no_ladder_yet")

    @property
    def fixed_settings(self) -> tuple[str, ...]:
        """Those that a save or a deal has fixed."""
        if not self.field.agreement:
            return ()
        return (*POOL, *BOUNTY_RULES) if self.field.deal else POOL

    @property
    def advice(self) -> Advice | None:
        """What the tables need. A change to their size counts for the final table at once."""
        room = self.field.room
        return room.advice(self.settings.table_size) if room else None

    @property
    def paid_places(self) -> int:
        return sum(map(bool, self.prizes))

    @property
    def is_hand_for_hand_due(self) -> bool:
        """Whether several tables are one bust from the money."""
        room = self.field.room
        is_on_bubble = len(self.field.left) == self.paid_places + 1
        return bool(room and len(room.tables) > 1 and is_on_bubble and not self.field.deal)

    def cost_of(self, player: int) -> Decimal:
        """All that a player has bought, with fees and bounties."""
        bought = self.field.entrants[player].bought
        return sum((cost * bought[kind] for kind, cost in self.settings.costs.items()), Decimal(0))

    def owed_by(self, player: int) -> Decimal:
        return self.cost_of(player) - self.field.entrants[player].paid
