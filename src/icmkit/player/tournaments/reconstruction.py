"""The tournaments that fit the files: the likeliest, and a few that span what is not known."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from icmkit.core import limits
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder, is_in_shares, ladder_of, ladder_words, places_paid
from icmkit.core.money import known_code, rounded, show_chips
from icmkit.core.option_names import option
from icmkit.player.tournaments import formats
from icmkit.player.tournaments.bounties import Bounties, Stage
from icmkit.player.tournaments.known import KnownTournament
from icmkit.player.tournaments.ladders import LadderEstimator
from icmkit.player.tournaments.observed import is_same_total, moment_of, players_in
from icmkit.player.tournaments.players_left import Left, players_left
from icmkit.player.tournaments.sizes import Size, Sizing
from icmkit.player.tournaments.usual_ladders import FLATTER, STEEPER, USUAL, Shape
from icmkit.readers.histories.hand import Hand, table_of
from icmkit.readers.histories.summary import CENT
from icmkit.readers.histories.titles import is_double_or_nothing, is_spin
from icmkit.solvers.table import Table

# A table with few chips still leaves the others at least this share of its average stack each.
_LEAST_ELSEWHERE = 0.3


class Setting(NamedTuple):
    """One hand's table and prizes, in one plausible tournament.

    `differs_in` is the option that would give the fact in which it differs from the likeliest.
    """

    table: Table
    prizes: Ladder
    differs_in: str = ""


class Reconstruction:
    """One tournament, with estimates for whatever its files and the options leave open."""

    def __init__(self, known: KnownTournament) -> None:
        self.known, self.bounties = known, Bounties(known)
        self._sizing, self._estimator = Sizing(known), LadderEstimator(known)
        self._sizes = list(dict.fromkeys(self._sizing.sizes))
        self._size = self._sizes[0]
        self._index = {seen.moment: at for at, seen in enumerate(known.facts.sightings())}
        self._timelines: dict[Size, list[Left]] = {}
        self._ladders: dict[tuple[Size, Shape], Ladder | None] = {}

    @property
    def entrants(self) -> int:
        return self._size.entrants

    @cached_property
    def _fixed_prizes(self) -> Ladder | None:
        """The whole ladder, if it is known. Typed shares are scaled to go with real bounties."""
        prizes = self.known.prizes
        if self._was_a_deal:
            return None
        if not (self.known.given.prizes and prizes and self._must_scale(prizes)):
            return prizes
        if not (pool := self._estimator.pool(self._size)):
            raise InputError(
                f"tournament {self.known.facts.id} has bounties in money, and the prizes are "
                f"shares of a pool that its files do not show. Add {option('pool')}.",
                field="pool",
                code="missing",
            )
        scale = Decimal(str(pool)) / sum(prizes)
        amounts = [rounded(prize * scale, 2) for prize in prizes]
        return ladder_of(amounts, currency=known_code(self._estimator.currency))

    @property
    def _was_a_deal(self) -> bool:
        """Top prizes that are close but unequal are a deal, except in a knockout, which pays so."""
        prizes = self.known.prizes
        is_close = self.known.may_be_a_deal and prizes and prizes[0] - prizes[1] > CENT
        return bool(is_close) and not self.bounties.kind

    def _must_scale(self, prizes: Ladder) -> bool:
        return self.bounties.are_real_money and is_in_shares(prizes)

    @property
    def prizes(self) -> Ladder | None:
        """The likeliest ladder, or None if nothing shows how much money was played for."""
        return self._fixed_prizes or self._ladder(self._size, USUAL)

    @property
    def currency(self) -> str | None:
        typed = self.known.given.prizes
        if self.known.prizes and not (typed and self._must_scale(typed)):
            return self.known.currency
        return self._estimator.currency

    @property
    def buy_in(self) -> float | None:
        """What an entry cost, in the unit of the prizes."""
        prizes, cost, typed = self.prizes, self.known.cost, self.known.given.prizes
        if not prizes:
            return None
        is_real = not typed or self._must_scale(typed) or not is_in_shares(typed)
        if cost and is_real and self.currency in (None, cost.currency):
            return float(cost.total)
        if self.known.is_free and is_real:
            return None
        with_fee = float(cost.total / (cost.to_prizes + cost.to_bounties)) if cost else 1
        return float(sum(prizes)) / self.entrants * with_fee

    @property
    def is_spin(self) -> bool:
        known = self.known
        is_untitled_spin = known.facts.site == "PokerStars" and known.facts.table_size == 3
        return self.entrants <= 6 and (is_spin(known.title, known.facts.seats) or is_untitled_spin)

    @property
    def format(self) -> str:
        known = self.known
        if known.format:
            return known.format.name
        if self.is_spin:
            return spin.name if (spin := formats.spin_at(known.facts.site)) else "Spin"
        if is_double_or_nothing(known.title):
            return "double or nothing"
        if known.is_satellite:
            return "satellite"
        is_one_table = self.entrants <= (known.facts.table_size or limits.SEATS)
        return "sit-and-go" if is_one_table else "multi-table"

    @property
    def evidence(self) -> list[str]:
        """What the files show, on which the estimates rest."""
        about_prizes = self.known.prize_assumptions
        if not self.known.prizes or self.known.may_be_a_deal:
            about_prizes = self._estimator.evidence
        return [*self._sizing.evidence, *about_prizes]

    @property
    def prize_assumptions(self) -> list[str]:
        said, typed = list(self.known.prize_assumptions), self.known.given.prizes
        if typed and self._must_scale(typed) and self.prizes:
            said.append(
                f"Its bounties are money, so those shares are taken of its pool, with "
                f"{self.entrants:,} entrants: {ladder_words(self.prizes)}."
            )
        elif not self._fixed_prizes and self.prizes:
            if self._was_a_deal:
                said.append("The top ones are so close that they are taken to be a deal.")
            said.append(
                f"Prizes estimated for {self.entrants:,} entrants: {ladder_words(self.prizes)}."
            )
        return said

    @property
    def field_assumptions(self) -> list[str]:
        said, size, facts = list(self.known.field_assumptions), self._size, self.known.facts
        if self.known.fixes_every_field:
            return said
        if is_same_total(size.chips, facts.least_chips):
            return [*said, "The table is taken to be the whole field."]
        first, last = (self._timeline(size)[at].likeliest for at in (0, -1))
        counts = f"at {first:,}" if first == last else f"from {first:,} down to {last:,}"
        return [
            *said,
            f"Players left are estimated {counts}, with {'about ' if size.error else ''}"
            f"{show_chips(float(f'{size.chips:.3g}') if size.error else size.chips)} chips in "
            "play. The other stacks are spread as in real fields.",
        ]

    def is_estimated(self, hand: Hand) -> bool:
        """False only if the files or the options fix the prizes, the field and the bounties."""
        is_fixed = self.known.field_options(hand) is not None and self._prizes_fixed_for(hand)
        return not is_fixed or self.bounties.are_estimated

    def _prizes_fixed_for(self, hand: Hand) -> bool:
        return bool(self.known.prizes_for(hand)) and not self.known.may_be_a_deal

    def likeliest(self, hand: Hand) -> Setting | None:
        """None if there are no prizes to value the hand by."""
        top = None if self.known.prizes else self.known.prizes_for(hand)
        prizes = top or self.prizes
        return self._setting(hand, self._size, prizes) if prizes else None

    def others(self, hand: Hand) -> list[Setting]:
        """The other plausible tournaments. Each differs from the likeliest in one fact."""
        first = self.likeliest(hand)
        assert first
        distinct = {(first.table, first.prizes.prizes): first}
        for setting in self._variations(hand, first.prizes):
            distinct.setdefault((setting.table, setting.prizes.prizes), setting)
        return list(distinct.values())[1:]

    def _variations(self, hand: Hand, prizes: Ladder) -> Iterator[Setting]:
        size, is_fixed = self._size, self._prizes_fixed_for(hand)
        left = self._left(hand, size)
        if not is_fixed:
            for ladder in self._other_ladders():
                yield self._setting(hand, size, ladder)._replace(differs_in="prizes")
        if self.known.field_options(hand) is None:
            # The pressure of the bubble peaks one place from the money, so a play that is wrong
            # with both more and fewer players left may still be right there.
            nearest = min(max(places_paid(prizes) + 1, left.fewest), left.most)
            for count in (left.fewest, left.most, nearest):
                yield self._setting(hand, size, prizes, count)._replace(differs_in="players_left")
        for other in self._sizes[1:]:
            ladder = (prizes if is_fixed else self._ladder(other, USUAL)) or prizes
            yield self._setting(hand, other, ladder)._replace(differs_in="chips_in_play")
        fact = "bounties" if self.bounties.kind == "hidden" else "mystery"
        for choice in range(1, 3):
            yield self._setting(hand, size, prizes, bounties=choice)._replace(differs_in=fact)

    def _other_ladders(self) -> list[Ladder]:
        ladders = [self._ladder(self._size, shape) for shape in (STEEPER, FLATTER)]
        if self.known.may_be_a_deal:
            ladders.append(self._ladder(self._size, USUAL))
        # PokerStars names no game in its hands, and its tables of ten are mostly of this kind.
        if self.known.facts.site == "PokerStars" and self.entrants == 10:
            ladders.append(self._estimator.double_or_nothing(self._size))
        return [ladder for ladder in ladders if ladder]

    def _ladder(self, size: Size, shape: Shape) -> Ladder | None:
        if (size, shape) not in self._ladders:
            self._ladders[size, shape] = self._estimator.ladder(size, shape)
        return self._ladders[size, shape]

    def _timeline(self, size: Size) -> list[Left]:
        if size not in self._timelines:
            self._timelines[size] = players_left(self._sizing.field_evidence(size), *size)
        return self._timelines[size]

    def _left(self, hand: Hand, size: Size) -> Left:
        if typed := self.known.given.left_in_hand.get(hand.id):
            return Left(typed, typed, typed)
        return self._timeline(size)[self._index[moment_of(hand)]]

    def _setting(
        self, hand: Hand, size: Size, prizes: Ladder, left: int | None = None, bounties: int = 0
    ) -> Setting:
        """`left` stands in for the likeliest count, and `bounties` picks among their choices."""
        field = self.field_options(hand, size, left)
        choices = self.bounty_choices(hand, field, places_paid(prizes), size)
        return Setting(table_of(hand, **field, **choices[min(bounties, len(choices) - 1)]), prizes)

    def field_options(
        self, hand: Hand, size: Size | None = None, left: int | None = None
    ) -> dict[str, Any]:
        """The keywords of `Table` for the other tables. They are empty if there are none."""
        size = size or self._size
        if (known := self.known.field_options(hand)) is not None:
            return known
        if is_same_total(hand.chips, size.chips):
            return {}
        here, likeliest = players_in(hand), self._left(hand, size).likeliest
        left = max(left or likeliest, here + 1)
        chips = size.chips
        if size.error or chips <= hand.chips:
            # The chips are themselves a guess, so more players bring more chips with them.
            least = hand.chips * (1 + _LEAST_ELSEWHERE * (left - here) / here)
            chips = round(max(chips * left / likeliest, least + 1))
        return {"players_left": left, "chips_in_play": chips}

    def bounty_choices(
        self, hand: Hand, field: dict[str, Any], paid: int, size: Size | None = None
    ) -> list[dict[str, Any]]:
        """The keywords of `Table` for the bounties beside that `field`, the likeliest first."""
        table = table_of(hand, **field)
        entrants = max((size or self._size).entrants, table.players_left)
        first_left = table.players_left
        if self._index[moment_of(hand)]:
            first_left = max(first_left, self._timeline(size or self._size)[0].likeliest)
        stage = Stage(entrants, table.players_left, table.chips_in_play, paid, first_left)
        return self.bounties.choices(hand, stage)
