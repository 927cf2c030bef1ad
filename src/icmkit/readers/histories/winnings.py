"""Who gets a replayed hand's chips, checked against what the site states."""

from decimal import Decimal
from typing import NamedTuple

import numpy as np

from icmkit.core.errors import quoted
from icmkit.core.money import show_chips
from icmkit.holdem.cards import mask_of, parse_cards
from icmkit.readers.histories.draft import Chips, Draft, damaged, unfinished
from icmkit.solvers.pots import pots


class Paid(NamedTuple):
    live: list[Chips]
    dead: list[Chips]
    playing: list[int]  # those who have not folded


def winnings(draft: Draft, names: list[str], paid: Paid, slack: int) -> tuple[list[Chips], Chips]:
    """What each seat takes, an uncalled bet included, and the pot without that bet."""
    second, top = sorted(paid.live)[-2:]
    bettor, uncalled = paid.live.index(top), top - second
    pot = sum(paid.live) + sum(paid.dead) - uncalled
    allowed = slack + draft.rounding

    def holds_the_uncalled_bet(stated: Chips, what: str) -> bool:
        """Whether the site's total counts the uncalled bet, since sites differ on that."""
        without, within = (abs(Decimal(stated - amount)) for amount in (pot, pot + uncalled))
        within = without if draft.returned else within
        if min(without, within) > allowed:
            raise damaged(
                f"the bets make a pot of {show_chips(pot)}, but {what} {show_chips(stated)}"
            )
        return within < without

    if draft.pot is not None:
        holds_the_uncalled_bet(draft.pot, "the site states")
    won = (
        _unnamed(draft, names, paid)
        if draft.by_cards
        else [draft.collected.get(n, 0) for n in names]
    )
    if holds_the_uncalled_bet(sum(won), "the winners collect"):
        won[bettor] -= uncalled
    won[won.index(max(won))] += pot - sum(won)  # the replay decides what rounding has hidden
    for at, share in enumerate(won):
        most = sum(min(chips, paid.live[at]) for chips in paid.live) + sum(paid.dead)
        if not -allowed <= share <= (most if at in paid.playing else 0) + allowed:
            raise damaged(f"{quoted(names[at])} cannot have won {show_chips(share)}")
    won[bettor] += uncalled
    return won, pot


def _unnamed(draft: Draft, names: list[str], paid: Paid) -> list[Chips]:
    if draft.final_stacks is not None:
        stacks = (draft.seats[name].stack for name in names)
        each = zip(draft.final_stacks, stacks, paid.live, paid.dead, strict=True)
        return [final - stack + live + dead for final, stack, live, dead in each]
    ranks = dict.fromkeys(paid.playing, 0)
    shown = [at for at in paid.playing if names[at] not in draft.mucked]
    for at in shown:
        if len(shown) > 1 and names[at] not in draft.cards:
            if draft.collected:
                return [draft.collected.get(name, 0) for name in names]
            raise unfinished(draft, "it shows neither the winner's cards nor the finishing stacks")
        ranks[at] = 1 + (_strength(draft.cards[names[at]] + draft.board) if len(shown) > 1 else 0)
    won: list[Chips] = [0] * len(names)
    for size, seats in pots([*map(float, paid.live)], float(sum(paid.dead)), paid.playing):
        best = max(ranks.get(at, 0) for at in seats)
        winners = [at for at in seats if ranks.get(at, 0) == best]
        # Odd chips go one each, from the first winner after the button.
        share, odd = divmod(Decimal(f"{size:.6f}"), len(winners))
        for turn, at in enumerate(winners):
            won[at] += share + min(max(odd - turn, Decimal(0)), Decimal(1))
    return won


def _strength(cards: str) -> int:
    from icmkit.holdem.evaluator import strength

    return int(strength(np.array([mask_of(parse_cards(cards, field="cards"))]))[0])
