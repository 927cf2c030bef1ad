"""`read_spot`: one hand of a history, ready for `call_or_fold` or `push_fold`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from icmkit.core.arrays import Numbers
from icmkit.core.errors import InputError, quoted
from icmkit.core.ladder import Ladder, places_paid
from icmkit.core.money import show_chips
from icmkit.core.notices import Notice
from icmkit.core.option_names import option
from icmkit.core.result import distinct
from icmkit.core.seats import Seat
from icmkit.core.words import listed
from icmkit.player.reviewing import spots
from icmkit.player.reviewing.all_in_faced import AllInFaced, all_in_faced
from icmkit.player.tournaments.known import KnownTournament
from icmkit.player.tournaments.observed import ObservedFacts
from icmkit.player.tournaments.overrides import Overrides
from icmkit.player.tournaments.reconstruction import Reconstruction
from icmkit.readers.histories.hand import POSTS, Hand, Key, chips_paid, key_of, preflop_order
from icmkit.readers.histories.reading import Hands, read_hands, refuse_if_empty, summaries_with
from icmkit.solvers.call.cards import as_board
from icmkit.solvers.table import Table, seats_of

_FIELD = ("field", "players_left", "chips_in_play")


@dataclass(frozen=True)
class Spot:
    """A hand, its `table` with the field, and the `prizes` if the files give them.

    `hero` is the seat of the player whose history it is. The table and the prizes carry notices of
    what was assumed; without prizes, `notices` may say why.
    """

    hand: Hand
    table: Table
    prizes: Ladder | None
    hero: int | None
    notices: tuple[Notice, ...]

    def cards(self, seat: Seat) -> str | None:
        """A player's cards, if they are shown."""
        return self.hand.players[self._player(seat)].cards

    def facing(self, seat: Seat) -> tuple[int, ...] | None:
        """Who is all in at a player's first decision; None if that is not push or fold."""
        decisions = spots.decisions(self.hand, self._player(seat), math.inf)
        return next(
            (decision.facing for _, decision in decisions if isinstance(decision, spots.Choice)),
            None,
        )

    def all_in(
        self, seat: Seat, against: Sequence[Seat] = (), board: str | None = None
    ) -> AllInFaced | None:
        """The first all-in that a player had to answer, on any street, or None if there was none.

        `against` picks the one that these opponents were in. A `board` picks the street with as
        many cards, and takes the place of the hand's.
        """
        shown = as_board(board)
        opponents = [self._player(opponent) for opponent in against]
        street = len(shown) - 2 if shown else None
        faced = all_in_faced(self.hand, self._player(seat), opponents or None, street)
        return replace(faced, board=board) if faced and shown else faced

    def invested(self, seat: Seat, against: Sequence[Seat]) -> dict[int, float]:
        """What the others had bet before the flop, without antes, when a player faced these
        opponents' bets.
        """
        hand, order = self.hand, preflop_order(self.hand)
        opponents = set(map(self._player, against))
        before = spots.before_answering(hand, self._player(seat), opponents)
        before = [action for action in before if not action.street]
        paid = chips_paid(hand, [action for action in before if action.verb != "ante"])
        bettors = {action.player for action in before if action.chips and action.verb not in POSTS}
        return {order.index(player): paid[player] for player in sorted(bettors - opponents)}

    def notices_against(self, seat: Seat, against: Sequence[Seat]) -> list[Notice]:
        """A notice if a player never faced these opponents' all-ins in the hand."""
        if self.all_in(seat, against):
            return []
        why = spots.why_not_faced(self.hand, self._player(seat), set(map(self._player, against)))
        why = why or f"{self.hand.players[self._player(seat)].name} never had that all-in to call"
        said = (
            f"This spot did not happen in hand {self.hand.id}: {why}. It is answered as if it had, "
            "before the flop."
        )
        return [Notice("spot_not_in_hand", said, "against")]

    def _player(self, seat: Seat) -> int:
        return preflop_order(self.hand)[seats_of(self.table).find(seat, "hero")]


def read_spot(
    source: object,
    *,
    hand_id: str | int | None = None,
    single_table: bool = False,
    chip_ev: bool = False,
    prizes: Numbers | None = None,
    encoding: str | None = None,
    **changes: Any,
) -> Spot:
    """One hand from a source as for `read_hands`, with what the files say of its tournament.

    A table is not the field, so that must be known: from the files, `single_table`,
    `field`, or `chips_in_play` with or without `players_left`. With `chip_ev` it is not needed, and
    bounties are left out. `prizes` win over the files', and shares are scaled to the pool where the
    bounties are money. Other keywords are `Table`'s, and win over the hand's.
    """
    hands = source if isinstance(source, Hands) else read_hands(source, encoding=encoding)
    hand, facts = _find(hands, None if hand_id is None else str(hand_id))
    changes = {name: value for name, value in changes.items() if value is not None}
    has_field = "field" in changes or "players_left" in changes
    has_bounties = "bounties" in changes or "mystery" in changes
    given = Overrides(
        single_table=single_table,
        prizes=None if chip_ev else prizes,
        chips_in_play=None if has_field else changes.pop("chips_in_play", None),
        progressive=None if has_bounties else changes.get("progressive"),
        mystery_from=None if has_bounties else changes.pop("mystery_from", None),
        bounties=not (has_bounties or chip_ev),
    ).of(None)
    own = [
        summary
        for summary in summaries_with(hands)
        if (summary.site, summary.tournament) == key_of(hand)[:2]
    ]
    known = KnownTournament(facts, given, own)
    tournament, notices = Reconstruction(known), list[Notice]()
    if chip_ev:
        changes = {"bounties": 0, "progressive": None} | changes
    else:
        field = {name: changes[name] for name in _FIELD if name in changes}
        if not has_field:
            field = _field_options(hand, tournament, single_table)
            notices += [*_assumed("field", tournament.field_assumptions), *known.field_notices]
        if not has_bounties:
            notices += _assumed("bounties", tournament.bounties.assumptions)
            paid = places_paid(tournament.prizes) if tournament.prizes else 1
            changes = tournament.bounty_choices(hand, field, paid)[0] | changes
        changes = field | changes
    table = Table.from_hand(hand, notices=notices, **changes)
    if given.prizes:
        ladder, about_prizes = (
            tournament.prizes,
            _assumed("prizes", tournament.prize_assumptions[1:]),
        )
        about_prizes += given.prizes.notices
    else:
        ladder = known.prizes_with(table.players_left) if has_field else known.prizes_for(hand)
        about_prizes = [*_assumed("prizes", known.prize_assumptions), *known.prize_notices]
    order, hero = preflop_order(hand), hand.index_of(hand.hero)
    return Spot(
        hand,
        table,
        ladder and replace(ladder, notices=distinct(about_prizes)),
        order.index(hero) if hero is not None and hero in order else None,
        (*table.notices, *about_prizes),
    )


def _assumed(field: str, assumptions: list[str]) -> list[Notice]:
    return [Notice(f"{field}_assumed", assumption, field) for assumption in assumptions]


def _field_options(hand: Hand, tournament: Reconstruction, single_table: bool) -> dict[str, Any]:
    """One answer has no room for the spread of a guess, so the chips in play must be known."""
    known = tournament.known
    if known.field_options(hand) is None and (known.chips_in_play or 0) < hand.chips:
        doubts = "".join(f" {notice.template}" for notice in known.field_notices)
        whole = "" if single_table else f"{option('single_table')} if it is the whole field, or "
        raise InputError(
            f"a hand shows one table, not the field.{doubts} Add {whole}{option('field')}, or "
            f"{option('chips_in_play')} (this table has {show_chips(hand.chips)}), best with "
            f"{option('players_left')}.",
            field="field",
            code="missing",
        )
    return tournament.field_options(hand)


def _find(hands: Hands, wanted: str | None) -> tuple[Hand, ObservedFacts]:
    found: list[Hand] = []
    facts: dict[Key, ObservedFacts] = {}
    for hand in hands:
        facts.setdefault(key_of(hand), ObservedFacts(hand.site, hand.tournament)).add(hand)
        if (wanted is None or hand.id == wanted.lstrip("#")) and len(found) < 4:
            found.append(hand)
    if len(found) == 1:
        return found[0], facts[key_of(found[0])]
    if not facts:
        refuse_if_empty(hands, "from_hand")
        first = hands.skipped[0]
        raise InputError(
            f"the hand at line {first.line:,} is skipped: {first.reason}.",
            field="from_hand",
            code="unreadable",
        )
    if wanted is None:
        ids = listed([hand.id for hand in found[:3]], last="or")
        raise InputError(
            f"there are several hands. Give one as {option('hand_id')}, such as {ids}.",
            field="hand_id",
            code="ambiguous",
        )
    fault = "several different hands have" if found else "no hand that can be read has"
    raise InputError(
        f"{fault} the id {quoted(wanted)}. List the hands to see theirs.",
        field="hand_id",
        code="ambiguous" if found else "invalid",
    )
