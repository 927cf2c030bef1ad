"""Ranking hands by strength. The replies to a range depend mostly on how strong it is."""

from functools import cache

import numpy as np

from icmkit.core.arrays import Ints, Singles
from icmkit.holdem import preflop
from icmkit.holdem.cards import CLASS_SIZES

_GROUP_ENDS = (0.04, 0.15, 0.4, 1.01)


@cache
def _strongest_first() -> Ints:
    """The classes, by their equity against a good range."""
    wins, ties, _ = table = preflop.heads_up()
    good = preflop.against_random() > 0.585
    equities = ((wins + ties / 2) @ good) / (table.sum(axis=0) @ good)
    return np.argsort(-equities, kind="stable")


@cache
def strength_groups() -> Singles:
    """[group, class]: 1 for the best 4% of hands, then for those to 15%, 40% and 100%."""
    order = _strongest_first()
    groups = np.empty(len(order), np.int64)
    groups[order] = np.searchsorted(_GROUP_ENDS, np.cumsum(CLASS_SIZES[order]) / CLASS_SIZES.sum())
    members: Singles = (groups == np.arange(len(_GROUP_ENDS))[:, None]).astype(np.float32)
    return members


def shift_in_strength(first: Singles, second: Singles) -> Singles:
    """How much stronger or weaker one range is than another. The last axis is the class.

    It is the largest difference in their shares of hands above any strength. So it is small where
    bluffs only give way to other bluffs.
    """
    differences = (first - second)[..., _strongest_first()].cumsum(axis=-1)
    shift: Singles = np.abs(differences).max(axis=-1)
    return shift
