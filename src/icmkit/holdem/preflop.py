"""The exact heads-up table for the 169 classes, written by tools/preflop_table.py."""

from functools import cache
from math import comb
from pathlib import Path

import numpy as np

from icmkit.core.arrays import Floats

PATH = Path(__file__).parent / "tables" / "heads_up.npy"
BOARDS = comb(48, 5)


@cache
def heads_up() -> Floats:
    """[win, tie or lose, class, opposing class], in pairs of combinations that share no card.

    Summed over the first axis it is the number of such pairs, which is the card removal.
    """
    wins, ties = np.load(PATH)
    table: Floats = np.array([wins, ties, wins.T]) / BOARDS
    table.flags.writeable = False
    return table


def against_random() -> Floats:
    """Each class's equity against a random hand."""
    wins, ties, losses = heads_up().sum(axis=2)
    equity: Floats = (wins + ties / 2) / (wins + ties + losses)
    return equity
