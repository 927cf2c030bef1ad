"""How much hangs on each ending, roughly. It only decides where the work goes."""

import numpy as np

from icmkit.core.arrays import Bools, Floats
from icmkit.solvers.all_in_tree import MOST_TABLED, SeatPath
from icmkit.solvers.look_ahead.numbering import ending_chances, numbering_of
from icmkit.solvers.pots import post
from icmkit.solvers.table import Table

# An ending that does not come up still decides what is played, so none counts as impossible.
_LEAST_SHARE = 0.03
# Before a hand is solved: the weight of all endings in which nobody, one or more lose a bet.
_WEIGHT_BY_LOSERS = np.array([0.45, 0.45, 0.1])
# In a crowded pot: the weight of all endings with one more player in, against those without.
_ONE_MORE_IN = 0.3


def unsolved_reach(table: Table, stacks: Floats) -> Floats:
    """For the endings of the real hand, which may be a call's or either solver's."""
    posted = post(table)
    after_posting = np.subtract(posted.max_commitment, posted.live)
    losers = np.minimum((stacks < after_posting * (1 - 1e-9)).sum(axis=1), 2)
    weights: Floats = _WEIGHT_BY_LOSERS[losers] / np.bincount(losers)[losers]
    return weights


def crowded_reach(table: Table, stacks: Floats) -> Floats:
    """For endings of the real hand in which many are all in.

    Counting the losers would mislead here, because the endings with fewest are the rare ties.
    """
    posted = post(table)
    after_posting = np.subtract(posted.max_commitment, posted.live)
    players = np.count_nonzero(~np.isclose(stacks, after_posting, rtol=1e-9, atol=0), axis=1)
    weights: Floats = _ONE_MORE_IN**players / np.bincount(players)[players]
    return weights


def solved_reach(shares: Floats, must: Bools, seats: int, forced: int) -> Floats:
    """[table, ending], from how often each seat goes all in. No hand is taken to be stronger."""
    shares = np.where(must, 1, np.clip(shares, _LEAST_SHARE, 1 - _LEAST_SHARE))
    numbering = numbering_of(seats, forced)
    chances = np.empty((len(shares), numbering.endings))

    def spread(path: SeatPath, chance: Floats) -> None:
        for longer in numbering.tree.behind(path) if len(path) < MOST_TABLED else []:
            enters = chance * shares[:, numbering.number(longer)]
            spread(longer, enters)
            chance = chance - enters
        if path or forced:
            odds = ending_chances(len(path), forced)
            first = numbering.firsts[numbering.number(path)] if path else numbering.folded_round
            chances[:, first : first + len(odds)] = chance[:, None] * odds

    spread((), np.ones(len(shares)))
    return chances
