"""Who is in the pot, and for how much, if the hero folds and if the hero calls."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import cast

from icmkit.core.checks import as_number
from icmkit.core.errors import InputError, blaming
from icmkit.core.money import show_chips
from icmkit.core.option_names import if_offered, option
from icmkit.core.seats import seat_pairs
from icmkit.solvers.pots import Posted, post
from icmkit.solvers.table import Table, seats_of

# Stacks in big blinds are floats, so sums that should be equal may differ by this share.
_ROUNDING = 1e-12


@dataclass(frozen=True)
class CallBetting:
    """The chips in the middle once the hero has decided. Nobody bets after that.

    `against` are the opponents who were named. `staying` were not named, but have nothing more to
    pay, so they cannot be made to fold. `pot` is what earlier streets left in the middle, and
    `behind` is what each seat had when this street began.
    """

    table: Table  # as the hand began, so its stacks hold every chip
    hero: int
    against: tuple[int, ...]
    staying: tuple[int, ...]
    if_folded: Posted
    if_called: Posted
    to_call: float
    pot: float
    behind: tuple[float, ...]

    @property
    def opponents(self) -> tuple[int, ...]:
        return (*self.against, *self.staying)

    @property
    def not_all_in(self) -> list[int]:
        """The opponents who keep chips behind."""
        return [seat for seat in self.opponents if seat not in self.if_folded.all_in]


def betting_of(
    table: Table,
    hero: object,
    against: object,
    *,
    has_board: bool,
    pot: object,
    earlier: object,
    invested: object,
) -> CallBetting:
    """From the arguments of `call_or_fold`."""
    _check_street(table, has_board, pot, earlier)
    seat, *named = _as_seats(table, hero, against)
    bets = _by_seat(table, invested, "invested")
    behind, in_middle = table.stacks, 0.0
    if not has_board:
        posted = _with_bets(table, post(table), bets, "invested")
    elif pot is not None:
        in_middle, nothing = _as_pot(table, pot), [0.0] * len(behind)
        posted = Posted(nothing, nothing, [*nothing[1:], in_middle], list(behind))
    else:
        posted = _with_bets(table, post(table), _by_seat(table, earlier, "earlier"), "earlier")
        _check_earlier_bets_match(table, posted, [seat, *named, *filter(bets.get, bets)])
        if not (in_middle := sum(posted.live) + sum(posted.dead)):
            raise InputError(
                "there are no chips in the pot. Give the bets.", field="earlier", code="missing"
            )
        behind = tuple(
            most - paid for most, paid in zip(posted.max_commitment, posted.live, strict=True)
        )
    if has_board:
        posted = _with_street_bets(table, posted, bets)

    bet = _bet_to_match(posted, seat, named)
    if not _owes(posted, seat, bet):
        raise InputError(
            f"{table.names[seat]} has nothing left to call, so there is no decision.", field="hero"
        )
    staying = [
        other
        for other, chips in enumerate(table.stacks)
        if chips and other not in (seat, *named) and not _owes(posted, other, bet)
    ]
    # A big blind that is short must still be called in full.
    price = bet if has_board else max(bet, table.ante + table.blinds[1])
    if_called = _matched(posted, [seat, *named, *staying], price)
    most_faced = max(if_called.live[other] for other in (*named, *staying))
    if pot is not None:
        table = _with_pot_returned(table, in_middle, [seat, *named, *staying])
    return CallBetting(
        table,
        seat,
        tuple(named),
        tuple(staying),
        if_folded=_matched(posted, [*named, *staying], bet),
        if_called=if_called,
        to_call=min(if_called.live[seat], most_faced) - posted.live[seat],
        pot=in_middle,
        behind=behind,
    )


def _owes(posted: Posted, seat: int, bet: float) -> bool:
    return posted.live[seat] < min(bet, posted.max_commitment[seat]) * (1 - _ROUNDING)


def _matched(posted: Posted, seats: Sequence[int], bet: float) -> Posted:
    """After these seats have put in the bet, or as much of it as they have."""
    live = list(posted.live)
    for seat in seats:
        most = posted.max_commitment[seat]
        live[seat] = most if most <= bet * (1 + _ROUNDING) else bet
    return posted._replace(live=live)


def _bet_to_match(posted: Posted, hero: int, named: Sequence[int]) -> float:
    """The bet that the hero faces.

    Normally the named opponents are all in, and it is the largest of their stacks. But a blind or a
    bet that is already out may cover the other opponents' all-ins, or cover the hero. The hero then
    has a decision as things stand, so that blind or bet is the one to match.
    """
    highest, most = max(posted.live), posted.max_commitment
    all_ins = [most[seat] for seat in named if posted.live[seat] < highest or most[seat] <= highest]
    is_covered = max(all_ins or [most[hero]]) <= highest * (1 + _ROUNDING)
    if is_covered and _owes(posted, hero, highest):
        return highest
    return max(highest, *(most[seat] for seat in named))


def _with_pot_returned(table: Table, pot: float, playing: Sequence[int]) -> Table:
    """A table that the hand could have started from, given the stacks behind.

    The totals of chips must count the pot, and busts are ranked by the starting stacks. Those who
    are still in have all paid the same, apart from a big-blind ante, so they get equal shares
    back. Odd chips go to the largest stacks, where they cannot change the order.
    """
    stacks = list(table.stacks)
    share = math.floor((pot - table.bb_ante) / len(playing))
    odd_chips = pot - table.bb_ante - share * len(playing)
    largest = [seat for seat, chips in enumerate(stacks) if chips == max(stacks)]
    for seat in playing:
        stacks[seat] += share
    for seat in largest:
        stacks[seat] += odd_chips / len(largest)
    stacks[-1] += table.bb_ante
    return table.replace(stacks=stacks)


def _check_street(table: Table, has_board: bool, pot: object, earlier: object) -> None:
    if not has_board and (pot is not None or earlier is not None):
        raise InputError(
            f"a pot from earlier streets goes with a board. Add {option('board')}. Before the "
            "flop, the blinds, antes and bets make the pot.",
            field="board",
            code="missing",
        )
    if has_board and pot is None and earlier is None:
        raise InputError(
            f"a board goes with the pot from earlier streets. Add {option('pot')}.",
            field="pot",
            code="missing",
        )
    if pot is not None and earlier is not None:
        raise InputError(
            f"{option('pot')} and {option('earlier')} both give the pot. Give one of them.",
            field="pot",
        )
    if pot is not None and not all(table.stacks):
        remedy = (
            f" If they are all in, give the starting stacks, and each player's bets as "
            f"{option('earlier')} in place of the pot."
        )
        raise InputError(
            f"{table.names[table.stacks.index(0)]} has no chips behind, and one total does not "
            f"say how much of the pot they can win.{if_offered(remedy)}",
            field="stacks",
            code="ambiguous",
        )


def _as_pot(table: Table, pot: object) -> float:
    chips = as_number(pot, field="pot")
    if chips <= table.bb_ante:
        raise InputError(
            f"pot is {show_chips(chips)}. Give all the chips from earlier streets, with the "
            "blinds and antes.",
            field="pot",
        )
    return chips


def _as_seats(table: Table, hero: object, against: object) -> list[int]:
    """The hero's seat, and then the opponents'."""
    is_single_seat = isinstance(against, str) or not isinstance(against, Iterable)
    opponents = [against] if is_single_seat else list(cast(Iterable[object], against))
    if not opponents:
        raise InputError(
            "there is no opponent. Name who is all in.", field="against", code="missing"
        )
    seats: list[int] = []
    for field, given in [("hero", hero), *(("against", opponent) for opponent in opponents)]:
        with blaming(max(len(seats) - 1, 0)):
            seat = seats_of(table).find(given, field)
            if seat in seats or not table.stacks[seat]:
                fault = "is named twice" if seat in seats else "has no chips"
                raise InputError(f"{table.names[seat]} {fault}. Name another player.", field=field)
        seats.append(seat)
    return seats


def _by_seat(table: Table, amounts: object, field: str) -> dict[int, float]:
    by_seat = seats_of(table).keyed(seat_pairs(amounts, field, "{0: 500}"), field)
    return {seat: as_number(amount, field=field) for seat, amount in by_seat.items()}


def _with_bets(table: Table, posted: Posted, bets: dict[int, float], field: str) -> Posted:
    """For bets that count from the start of the hand, and so include a blind."""
    for seat, bet in bets.items():
        ante = posted.antes[seat]
        least, most = posted.live[seat] - ante, posted.max_commitment[seat] - ante
        if not least * (1 - _ROUNDING) <= bet <= most * (1 + _ROUNDING):
            raise InputError(
                f"{table.names[seat]} cannot have bet {show_chips(bet)}. With the blind and "
                f"without the ante, it is from {show_chips(least)} to {show_chips(most)}.",
                field=field,
            )
        posted = _matched(posted, [seat], ante + bet)
    return posted


def _with_street_bets(table: Table, posted: Posted, bets: dict[int, float]) -> Posted:
    for seat, bet in bets.items():
        total, most = posted.live[seat] + bet, posted.max_commitment[seat]
        if total > most * (1 + _ROUNDING):
            raise InputError(
                f"{table.names[seat]} cannot have bet {show_chips(bet)}, with "
                f"{show_chips(most - posted.live[seat])} behind when this street began.",
                field="invested",
            )
        posted = _matched(posted, [seat], total)
    return posted


def _check_earlier_bets_match(table: Table, posted: Posted, playing: Sequence[int]) -> None:
    highest = max(posted.live)
    for seat in playing:
        if _owes(posted, seat, highest):
            ante = posted.antes[seat]
            raise InputError(
                f"{table.names[seat]} bet {show_chips(posted.live[seat] - ante)} on earlier "
                f"streets, and needed {show_chips(highest - ante)} to be still in the hand.",
                field="earlier",
            )
