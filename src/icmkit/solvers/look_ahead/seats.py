"""Where the players sit for the next hand.

`search` always keeps the blinds in the last two columns. So it reorders the players after each
hand, and undoes that when it carries the gaps back.
"""

import numpy as np

from icmkit.core.arrays import Floats, Ints


def next_seating(stacks: Floats, seats: Ints, button_moves: bool) -> Ints:
    """The order of the columns for the next hand, with the busted players first.

    `seats` says where the player in each column sat. The big blind goes to the next player with
    chips, so nobody skips it or posts it twice.
    """
    count = stacks.shape[1]
    # How far each player sits from the seat that is due to post the big blind.
    wait = np.where(stacks > 0, (seats + (not button_moves)) % count, count)
    is_big_blind = wait == wait.min(axis=1, keepdims=True)
    return np.argsort(np.where(is_big_blind, count, np.where(stacks > 0, wait, -1)), 1, "stable")


def unseated(values: Floats, seating: Ints) -> Floats:
    """Undo a seating: put each value back in the column that its player came from."""
    found = np.empty(seating.shape)
    np.put_along_axis(found, seating, values[:, -seating.shape[1] :], 1)
    return found
