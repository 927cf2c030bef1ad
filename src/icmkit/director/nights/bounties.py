"""The ledger of a night's bounties."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

import numpy as np

from icmkit.core.money import as_rounding
from icmkit.director.nights.events import Event, refuse
from icmkit.director.nights.field import Field
from icmkit.director.nights.settings import Settings


class Ledger:
    """Each coin of the `pool` is in one of `won`, `unassigned`, `heads` and `envelopes`.

    `unassigned` holds the bounties of busts that name no winner, by the bust's id. `envelopes` is
    the mystery money that is left. A split pot gives each winner a part of one knockout.
    """

    def __init__(self, events: Iterable[Event], players: Field, settings: Settings) -> None:
        self._players, self._settings = players, settings
        self._rounding = as_rounding(settings.currency, None)
        self._zero = zero = self._rounding.coin * 0
        self.pool = self.envelopes = zero
        self.heads: dict[int, Decimal] = {}
        self.won: defaultdict[int, Decimal] = defaultdict(lambda: zero)
        self.knockouts: defaultdict[int, Fraction] = defaultdict(Fraction)
        self.unassigned: dict[str, Decimal] = {}
        self.worth: dict[str, Decimal] = {}  # of each bust
        for event in events:
            kind = event["kind"]
            if kind == "entry" or (kind == "rebuy" and settings.rebuy_bounty):
                self._buy(event["player"])
            elif kind == "bust":
                self._bust(event)
            elif kind == "deal":
                self._deal(event)
        if players.is_over:
            self._keep_heads()
            self.won[next(iter(players.left))] += self.envelopes
            self.envelopes = zero

    @property
    def in_play(self) -> Decimal:
        return sum(self.heads.values(), self.envelopes)

    def opens_envelope(self, players_dealt: int) -> bool:
        """Whether a knockout draws a mystery bounty, in a hand that began with so many players."""
        start = self._settings.mystery_from or players_dealt
        return bool(self.envelopes) and players_dealt <= start

    def _buy(self, player: int) -> None:
        bounty = self._settings.bounty
        self.pool += bounty
        if self._settings.bounty_kind == "mystery":
            self.envelopes += bounty
        else:
            self.heads[player] = self.heads.get(player, self._zero) + bounty

    def _bust(self, event: Event) -> None:
        worth = self.heads.pop(event["player"], self._zero) + self._envelope(event)
        self.worth[event["id"]] = worth
        if not (winners := event.get("by")):
            if worth:
                self.unassigned[event["id"]] = worth
            return
        coin = self._rounding.coin
        each, odd = divmod(int(worth / coin), len(winners))
        for at, winner in enumerate(winners):
            cash = share = (each + (at < odd)) * coin
            if share and self._settings.bounty_kind == "progressive":
                cash = (share / 2).quantize(coin)
                self.heads[winner] = self.heads.get(winner, self._zero) + share - cash
            self.won[winner] += cash
            self.knockouts[winner] += Fraction(1, len(winners))

    def _envelope(self, event: Event) -> Decimal:
        """Take a bust's envelope from those left: the one that was drawn, or else their mean."""
        bust, drawn = self._players.busts[event["id"]], event.get("envelope")
        if self._settings.bounty_kind != "mystery":
            return self._zero
        most = self.envelopes if self.opens_envelope(bust.players_dealt) else self._zero
        if drawn is None:
            amount = (most / (bust.players - 1)).quantize(self._rounding.coin)
        elif (amount := self._rounding.amount(Decimal(drawn), field="envelope")) > most:
            show, name = self._rounding.currency.show, self._players.name(bust.player)
            why = f"only {show(most)} is left" if most else "that bust opens none"
            refuse(f"the envelope for {name} is {show(amount)}, but {why}")
        self.envelopes -= amount
        return amount

    def _deal(self, event: Event) -> None:
        """Each player keeps their own head, and the envelopes that are left go by chips."""
        self._keep_heads()
        if not self.envelopes:
            return
        if not event.get("stacks"):
            refuse("the envelopes that are left go by chips, so the deal needs the stacks")
        stacks = np.array([float(Decimal(stack)) for stack in event["stacks"]])
        shares = self._rounding.share_out(self.envelopes, stacks, rank=stacks)
        for player, share in zip(event["players"], shares, strict=True):
            self.won[player] += share
        self.envelopes = self._zero

    def _keep_heads(self) -> None:
        for player, head in self.heads.items():
            self.won[player] += head
        self.heads = {}
