"""How a tournament's bounties are counted, and the words that say so."""

from typing import Any, NamedTuple

from icmkit.core.money import known_code, show_percent, unit_of
from icmkit.player.tournaments.known import KnownTournament
from icmkit.readers.histories.hand import Hand, preflop_order
from icmkit.readers.histories.titles import is_mystery

_NONE: dict[str, Any] = {"bounties": 0, "progressive": None}
# Where the heads are hidden, they may be this many times larger or smaller than we estimate.
_HEAD_SPREAD = 1.35
_SMALLEST_MYSTERY_FIELD = 50  # With fewer entrants it is a sit-and-go, whose bounties are fixed.


class Stage(NamedTuple):
    """How far a tournament had gone in one hand."""

    entrants: int
    players_left: int
    chips_in_play: float
    places_paid: int
    first_left: int  # the players left in the first hand of the files


class Bounties:
    """One tournament's bounties.

    `kind` is "typed", "shown" on the seats, "fixed" by a three-part buy-in, "hidden" by the site,
    "mystery", or empty if there are none to count.
    """

    def __init__(self, known: KnownTournament) -> None:
        self._known, self._given = known, known.given
        self._head = float(known.cost.to_bounties) if known.cost else 0.0
        self.kind = self._kind()

    def _kind(self) -> str:
        known, given = self._known, self._given
        if given.bounties is False:
            return ""
        if given.mystery is not None:
            return "mystery"
        if not isinstance(given.bounties, bool | None):
            return "typed"
        if known.format or (is_mystery(known.title) and self._head):
            return "mystery" if known.cost else ""
        if known.facts.bounties:
            return "fixed" if known.facts.bounties == "fixed" else "shown"
        return "hidden" if self._head else ""

    @property
    def are_real_money(self) -> bool:
        """Whether they cannot be added to prizes in shares.

        Typed amounts with no currency are in the prizes' own unit, unless those are fractions.
        """
        given = self._given
        if self.kind != "typed" and given.mystery is None:
            return bool(self.kind)
        are_fractions = given.prizes is not None and sum(given.prizes) < 2
        return bool(self.kind) and bool(given.bounties_have_currency or are_fractions)

    @property
    def are_estimated(self) -> bool:
        is_guessed_pool = self._given.mystery is None and not self._known.format
        return self.kind == "hidden" or (self.kind == "mystery" and is_guessed_pool)

    def choices(self, hand: Hand, stage: Stage) -> list[dict[str, Any]]:
        """The keywords of `Table` for this hand's bounties: the likeliest, and then others."""
        if not self.kind:
            return [_NONE]
        share, paid = self._given.progressive, stage.places_paid
        if self.kind == "typed":
            return [{"bounties": self._given.bounties, "progressive": share}]
        if self.kind == "mystery":
            form = self._known.format
            if start := self._given.mystery_from or (form and form.mystery_from):
                return [self._mystery(stage, start)]
            if self._given.mystery is not None:  # As in the other commands, they have started.
                return [self._mystery(stage, stage.first_left)]
            # They usually start with the money, and sometimes later.
            return [self._mystery(stage, max(start, 2)) for start in (paid, paid // 2)]
        if self.kind == "hidden":
            factors = (1, 1 / _HEAD_SPREAD, _HEAD_SPREAD)
            return [self._hidden(hand, stage, share or 0.5, factor) for factor in factors]
        heads = [hand.players[at].bounty or 0 for at in preflop_order(hand)]
        if self.kind == "shown":
            # The share that one bust has shown holds for the whole tournament.
            share = share or self._known.facts.bounty_share or 0.5
        shown = {"bounties": heads, "progressive": share}
        if self.kind == "fixed" and share is None and stage.entrants >= _SMALLEST_MYSTERY_FIELD:
            # PokerStars writes a mystery bounty's buy-in in the same way.
            return [shown, self._mystery(stage, max(paid, 2))]
        return [shown]

    def _mystery(self, stage: Stage, start: int) -> dict[str, Any]:
        """No file shows which envelopes are gone, so those that are left keep the first mean."""
        given, form, cost = self._given.mystery, self._known.format, self._known.cost
        if given is not None:
            knockouts = min(start, stage.first_left) - 1
            mean = float(given[0] / knockouts if len(given) == 1 else given.mean())
        elif form and cost:
            mean = form.mean_envelope * float(cost.total)
        else:
            mean = stage.entrants * self._head / (start - 1)
        pool = mean * (min(stage.players_left, start) - 1)
        return _NONE | {"mystery": pool, "mystery_from": start}

    def _hidden(self, hand: Hand, stage: Stage, share: float, factor: float) -> dict[str, Any]:
        """Estimate each head from how many players have gone, and from its owner's chips.

        A knockout takes `share` of one head out of play, so the bounties that remain fall as the
        players left to the power `share`. What has been added to heads goes with the chips won.
        """
        left = stage.players_left
        added = factor * self._head * ((stage.entrants / left) ** (1 - share) - 1)
        added, average = max(added, 0), stage.chips_in_play / left
        stacks = [hand.players[at].stack for at in preflop_order(hand)]
        heads = [round(self._head + added * stack / average, 2) for stack in stacks]
        options = {"bounties": heads, "progressive": share}
        if left > len(stacks):
            elsewhere = (left - len(stacks)) * self._head + added * (left - sum(stacks) / average)
            options["bounty_pool"] = sum(heads) + elsewhere
        return options

    @property
    def assumptions(self) -> list[str]:
        known, given = self._known, self._given
        show = unit_of(known_code(known.cost and known.cost.currency)).show
        share = given.progressive or known.facts.bounty_share or 0.5
        paid = f"{'half' if share == 0.5 else show_percent(share, 0)} paid at once"
        if given.progressive is not None:
            paid += ", as given"
        if self.kind == "typed" or (self.kind and given.mystery is not None):
            return ["Its bounties are as given."]
        if self.kind == "mystery" and known.format and known.cost:
            mean = show(known.format.mean_envelope * float(known.cost.total))
            return [f"Each knockout at the final table is worth the mean envelope, {mean}."]
        if self.kind == "mystery":
            start = f"with {given.mystery_from:,} left" if given.mystery_from else "with the money"
            return [f"Each entry put {show(self._head)} into mystery bounties that start {start}."]
        if self.kind == "hidden":
            return [
                f"Its hands hide the bounties. Each is estimated from a first head of "
                f"{show(self._head)}, the players gone and its owner's chips, with {paid}."
            ]
        if self.kind == "fixed" and given.progressive is None:
            return ["The buy-in's middle part is taken as fixed bounties."]
        if self.kind:
            source = "the buy-in" if self.kind == "fixed" else "the seats"
            return [f"Bounties come from {source}, with {paid}."]
        has_some = known.facts.bounties or self._head
        return ["Its bounties are left out, as given."] if has_some else []
