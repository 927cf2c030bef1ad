"""Rough estimates of how likely each ending is, which is called its *reach*.

`merging` uses them to keep the likely tables apart and to merge the unlikely ones. They only decide
where the work goes, and no equity is ever weighted by them.
"""

import numpy as np

from icmkit.core.arrays import Bools, Floats
from icmkit.solvers.all_in_tree import MOST_TABLED, SeatPath
from icmkit.solvers.look_ahead.numbering import ending_chances, numbering_of
from icmkit.solvers.pots import post
from icmkit.solvers.table import Table

# An ending that never happens can still be the threat that decides the play. So every seat is taken
# to go all in, and to fold, at least this often.
_LEAST_SHARE = 0.03
# The total weight of the endings in which no player, one player, or several lose a bet.
_WEIGHT_BY_LOSERS = np.array([0.45, 0.45, 0.1])
# In a crowded pot, each further player multiplies the total weight of the endings by this.
_ONE_MORE_IN = 0.3


def unsolved_reach(table: Table, stacks: Floats) -> Floats:
    """The reach of each ending of the real hand, judged by how many players lose chips.

    The real hand has not been solved yet, so its stacks are all that we have to go on.
    """
    posted = post(table)
    after_posting = np.subtract(posted.max_commitment, posted.live)
    losers = np.minimum((stacks < after_posting * (1 - 1e-9)).sum(axis=1), 2)
    weights: Floats = _WEIGHT_BY_LOSERS[losers] / np.bincount(losers)[losers]
    return weights


def crowded_reach(table: Table, stacks: Floats) -> Floats:
    """The reach of the real hand's endings when many players are all in.

    Counting the losers would mislead here, because the endings with fewest are the rare ties.
    """
    posted = post(table)
    after_posting = np.subtract(posted.max_commitment, posted.live)
    players = np.count_nonzero(~np.isclose(stacks, after_posting, rtol=1e-9, atol=0), axis=1)
    weights: Floats = _ONE_MORE_IN**players / np.bincount(players)[players]
    return weights


def solved_reach(shares: Floats, must: Bools, seats: int, forced: int) -> Floats:
    """The reach of a later hand's endings as [table, ending], once it has been solved.

    `shares` is how often the last seat of each path goes all in. In a showdown, all hands are taken
    to be equally strong.
    """
    shares = np.where(must, 1, np.clip(shares, _LEAST_SHARE, 1 - _LEAST_SHARE))
    numbering = numbering_of(seats, forced)
    chances = np.empty((len(shares), numbering.ending_count))

    def spread(path: SeatPath, chance: Floats) -> None:
        for longer in numbering.tree.behind(path) if len(path) < MOST_TABLED else []:
            enters = chance * shares[:, numbering.number(longer)]
            spread(longer, enters)
            chance = chance - enters
        if path or forced:
            odds = ending_chances(len(path), forced)
            first = (
                numbering.first_endings[numbering.number(path)]
                if path
                else numbering.all_fold_ending
            )
            chances[:, first : first + len(odds)] = chance[:, None] * odds

    spread((), np.ones(len(shares)))
    return chances
