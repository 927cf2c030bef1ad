"""`entry_value`: whether a late entry, a rebuy or an add-on is worth its cost."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from icmkit.core.arrays import Number, Numbers, Stacks
from icmkit.core.buy_ins import BuyIn, as_buy_in
from icmkit.core.checks import as_count, as_number, as_stacks
from icmkit.core.errors import InputError
from icmkit.core.ladder import Ladder, as_ladder, is_in_shares, places_paid, rise_notices
from icmkit.core.money import as_currency, as_rounding, exactly
from icmkit.core.notices import Notice
from icmkit.core.option_names import if_offered, option
from icmkit.core.pools import usual_places
from icmkit.core.result import Result, distinct
from icmkit.core.seats import Seat, Seats
from icmkit.core.standings import Standings, as_standings, notices_in
from icmkit.core.words import counted
from icmkit.player.entries.bounties import GivenBounties
from icmkit.player.entries.purchase import Purchase
from icmkit.solvers.equities.skill import Edges, as_edges, skill_notice
from icmkit.solvers.field import as_field

NEW_ENTRY = "the new entry"
# The prize pool should be near what the chips in play cost. Bonus chips and guarantees move it,
# but hardly by this factor.
_POOL_DOUBT = 2
# A new entry shows the true price of a chip, so then a pool that is short by this factor is odd.
_SHORT_LADDER = 1.2


@dataclass(frozen=True)
class EntryPoint:
    """The same purchase at one stage. `stack` is the buyer's before it, and 0 for a new entry."""

    players_left: int
    stack: float
    value: float
    gain: float
    roi: float | None


@dataclass(frozen=True)
class EntryValue(Result[Purchase]):
    """`value` is what the chips add to the buyer's expected winnings, in prizes and in bounties.

    `gain` is that less the whole `cost`, and `roi` is the gain over the cost, or None if the chips
    are free. At `break_even_cost`, with the same fee and bounty, the gain is 0. `skill_value` is
    the part of the value that is owed to a claimed edge.
    """

    value: float
    cost: float
    gain: float
    roi: float | None
    break_even_cost: float
    prize_value: float = field(repr=False)
    bounty_value: float = field(repr=False)
    skill_value: float = field(repr=False)

    @cached_property
    def curve(self) -> tuple[EntryPoint, ...]:
        """The value as the field shrinks or, for a player who is in, with other stacks.

        It is worked out when it is first asked for, since each point values the whole field again.
        """
        purchase = self.inputs
        players, own = purchase.players_left, float(purchase.stacks[purchase.seat])
        points = [(players, own, self.value)]
        if purchase.player is None:
            points += [(left, own, worth.total) for left, worth in purchase.in_smaller_fields()]
        else:
            points += [(players, at, worth.total) for at, worth in purchase.with_other_stacks()]
            points.sort()
        return tuple(
            EntryPoint(left, stack, value, value - self.cost, _roi(value, self.cost))
            for left, stack, value in points
        )


@exactly
def entry_value(
    stacks: Stacks | None = None,
    *,
    prizes: Numbers,
    chips: Number,
    cost: Number | str,
    player: Seat | None = None,
    names: Iterable[str] | None = None,
    currency: str | None = None,
    field: Numbers | None = None,
    players_left: int | None = None,
    chips_in_play: Number | None = None,
    fee: Number | str | None = None,
    bounty: Number | None = None,
    overlay: Number = 0,
    bounties: Numbers | Mapping[Seat, Number] | Number | None = None,
    progressive: Number | str | None = None,
    bounty_pool: Number | None = None,
    mystery: Numbers | Number | None = None,
    mystery_from: int | None = None,
    skill: Mapping[Seat, Number | str] | Number | str | None = None,
) -> EntryValue:
    """What `chips` are worth by ICM: to a new entry, or as a rebuy or an add-on to `player`.

    `cost` includes any `fee` and `bounty`, or is text like "100+10" or "75+25+10". The `prizes` are
    the whole ladder as it stands. They all grow in proportion by the rest of the cost, less any
    `overlay` that the house is still making up to a guarantee. Prizes that look like only the top
    of a ladder are refused, unless they come from `read_prizes` with their sum as its `pool`.

    `field`, or `players_left` with `chips_in_play`, gives the players beyond `stacks`, as for
    `Table`. For a new entry they may stand for the stacks. The bounties that are left to win are as
    for `Table` too. `skill=0.2` counts the buyer's stack as 20% larger, and a dict names others.
    """
    bought = as_number(chips, field="chips")
    if not bought:
        raise InputError("chips is 0. Give the chips that the cost buys.", field="chips")
    ladder = as_ladder(prizes, currency)
    standings = _whole_field(stacks, names, field, players_left, chips_in_play, bought)
    standings = replace(standings, prizes=ladder)
    seat = _buyer(standings, player)
    given = GivenBounties(bounties, progressive, bounty_pool, mystery, mystery_from)
    price = _price(cost, fee, bounty, standings, given if seat is None else None)
    purchase = Purchase(
        field=standings,
        player=seat,
        chips=bought,
        price=price,
        overlay=as_number(overlay, field="overlay"),
        bounties=given.left_in(standings, float(price.bounty)),
        edges=_edges(skill, standings, seat),
        is_made_up=players_left is not None and bool(len(standings.elsewhere)),
    )
    notices = [
        *notices_in(standings, ladder, bounties, mystery),
        *price.notices,
        *_ladder_notices(purchase, ladder),
        *_assumed(purchase, given),
    ]
    worth = plain = purchase.worth(purchase.stacks, purchase.seat, (), purchase.bounties.pool)
    if purchase.edges:
        worth = purchase.worth(
            purchase.stacks, purchase.seat, purchase.edges, purchase.bounties.pool
        )
    paid = float(price.price)
    return EntryValue(
        value=worth.total,
        cost=paid,
        gain=worth.total - paid,
        roi=_roi(worth.total, paid),
        break_even_cost=purchase.break_even_cost(worth),
        prize_value=worth.prizes,
        bounty_value=worth.bounties,
        skill_value=worth.total - plain.total,
        inputs=purchase,
        notices=distinct(notices),
    )


def _roi(value: float, cost: float) -> float | None:
    return value / cost - 1 if cost else None


def _whole_field(
    stacks: object,
    names: Iterable[str] | None,
    others: object,
    players_left: object,
    chips_in_play: object,
    bought: float,
) -> Standings:
    if stacks is None:
        _check_totals(players_left, chips_in_play)
        listed = Standings(np.empty(0), inputs=None)
    else:
        has_other_tables = others is not None or players_left is not None
        listed = as_standings(stacks, names, may_all_be_out=has_other_tables)
    if len(listed) and players_left is not None:
        # A player who has just bust is listed, and is not among the players who are left.
        out = int(np.count_nonzero(listed.stacks == 0))
        least = max(len(listed) - out, 1)
        players_left = as_count(players_left, field="players_left", least=least) + out
    # A buyer who has no chips yet gets the starting stack. An add-on says nothing of that stack.
    starting_stack = 0 if listed.stacks.any() else bought
    elsewhere = as_field(
        listed.stacks, others, players_left, chips_in_play, starting_stack=starting_stack
    )
    as_stacks(np.concatenate([listed.stacks, elsewhere]))
    return replace(listed, elsewhere=elsewhere)


def _check_totals(players_left: object, chips_in_play: object) -> None:
    """With no stacks, these two must describe a field."""
    if players_left is None and chips_in_play is None:
        raise InputError(
            f"the stacks are missing. Give them, or {option('players_left')} and "
            f"{option('chips_in_play')}.",
            field="stacks",
            code="missing",
        )
    if players_left == 0 or chips_in_play == 0:
        name = "players_left" if players_left == 0 else "chips_in_play"
        raise InputError(f"{name.replace('_', ' ')} is 0. Somebody must have chips.", field=name)


def missing_stack() -> InputError:
    return InputError(
        f"a rebuy or an add-on needs the player's stack. Give it as {option('stacks')}.",
        field="stacks",
        code="missing",
    )


def _buyer(standings: Standings, player: object) -> int | None:
    if player is None:
        return None
    if not len(standings):
        raise missing_stack()
    seat = Seats(standings.names).find(player, "player")
    if standings.stacks[seat] == standings.chips_in_play:
        raise InputError(
            f"{standings.names[seat]} has all the chips. Give the other stacks too, or "
            f"{option('players_left')} and {option('chips_in_play')}.",
            field="stacks",
            code="missing",
        )
    return seat


def _price(
    cost: object, fee: object, bounty: object, standings: Standings, heads: GivenBounties | None
) -> BuyIn:
    """The cost in its parts. `heads` is None for a rebuy or an add-on.

    If the other players have bounties, a new entry has one too, even where its cost shows none.
    """
    rounding = as_rounding(standings.currency, None)
    price = as_buy_in(cost, fee, bounty, rounding, field="cost")
    if price.bounty or bounty is not None or not (head := heads and heads.first_head(standings)):
        return price
    said = (
        f"The cost is taken to include a bounty of {rounding.currency.show(head)}. "
        f"{option('bounty')} changes that."
    )
    price = as_buy_in(cost, fee, head, rounding, field="cost")
    return replace(price, notices=(*price.notices, Notice("bounty_in_cost", said, "bounty")))


def _edges(skill: object, standings: Standings, player: int | None) -> Edges:
    if skill is None:
        return ()
    if not hasattr(skill, "items"):
        skill = {len(standings) if player is None else player: skill}
    return as_edges(skill, seats_at(standings.names, is_new=player is None))


def seats_at(names: list[str], *, is_new: bool, first: int = 0) -> Seats:
    """Those whom a claim of skill may name. A new entry comes last, and has no position yet."""
    return Seats([*names, NEW_ENTRY], (), first=first) if is_new else Seats(names, first=first)


def _ladder_notices(purchase: Purchase, ladder: Ladder) -> list[Notice]:
    """Doubts about whether the prizes are the whole ladder of this tournament."""
    currency, pool = as_currency(ladder.currency), purchase.prize_pool
    notices = rise_notices(purchase.field.payouts, currency)
    paid_in = purchase.field.chips_in_play / purchase.chips * float(purchase.price.to_pool)
    is_small = pool * _POOL_DOUBT < paid_in
    if is_small and ladder.inputs.stated_pool is None and is_in_shares(ladder):
        raise InputError(
            "the prizes look like shares, and the cost is money. Give the prize pool"
            f"{if_offered(' as ' + option('pool'))}, or the prizes with their currency.",
            field="pool",
            code="missing",
        )
    is_large = purchase.player is None and not purchase.overlay and pool > _POOL_DOUBT * paid_in > 0
    is_short = purchase.player is None and pool * _SHORT_LADDER < paid_in
    if (is_small or is_short) and _may_lack_places(purchase, ladder):
        raise InputError(
            f"the chips in play put {currency.show(paid_in)} into the pool, and these "
            f"{counted(places_paid(ladder), 'prize')} come to only {currency.show(pool)}. If they "
            "are only the top of the ladder, give all of it. If they are all of it, give their sum "
            f"as the pool{if_offered(', with ' + option('pool'))}.",
            field="prizes",
            code="ambiguous",
        )
    if is_small or is_short or is_large:
        said = (
            f"At this price the chips in play put {currency.show(paid_in)} into the pool, and the "
            f"prizes come to {currency.show(pool)}. They are used as given."
        )
        notices.append(Notice("pool_does_not_fit_chips", said, "prizes"))
    if (paid := places_paid(ladder)) > (left := purchase.players_left):
        said = (
            f"The ladder pays {counted(paid, 'place')}, and {counted(left, 'player')} "
            f"{'have' if left > 1 else 'has'} chips, so the buyer is sure of a prize."
        )
        notices.append(Notice("already_in_the_money", said, "prizes"))
    return notices


def _may_lack_places(purchase: Purchase, ladder: Ladder) -> bool:
    """Whether it pays far fewer places than such a field does, and no pool shows it to be whole."""
    stated = ladder.inputs.stated_pool
    is_whole = (
        ladder.inputs.from_pool if stated is None else purchase.prize_pool >= 0.999 * float(stated)
    )
    # An add-on is no guide to the starting stack, and so to the number of entries.
    from_chips = purchase.field.chips_in_play / purchase.chips if purchase.player is None else 0
    entries = max(round(from_chips), purchase.players_left)
    return not is_whole and usual_places(entries) > 2 * places_paid(ladder) + 1


def _assumed(purchase: Purchase, given: GivenBounties) -> list[Notice]:
    notices = []
    if purchase.price.bounty and not given.are_given:
        head = as_currency(purchase.field.currency).show(purchase.price.bounty)
        said = (
            f"The bounties are taken as fixed, at {head} for each player left. For others, give "
            f"{option('bounties')}, {option('bounty_pool')} or {option('mystery')}."
        )
        notices.append(Notice("bounties_taken_as_fixed", said, "bounties"))
    if purchase.edges:
        seats = seats_at(purchase.field.names, is_new=purchase.player is None)
        notices.append(skill_notice(purchase.edges, seats.names))
    return notices
