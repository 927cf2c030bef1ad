"""Where the players sit for the next hand."""

import numpy as np

from icmkit.core.arrays import Floats, Ints


def next_seating(stacks: Floats, seats: Ints, button_moves: bool) -> Ints:
    """The columns in the next hand's order, busted players first. `seats` is where each one sat.

    The big blind goes to the next player with chips, so nobody skips it or posts it twice.
    """
    count = stacks.shape[1]
    # Counted from the seat that is due to post it.
    wait = np.where(stacks > 0, (seats + (not button_moves)) % count, count)
    is_big_blind = wait == wait.min(axis=1, keepdims=True)
    return np.argsort(np.where(is_big_blind, count, np.where(stacks > 0, wait, -1)), 1, "stable")


def unseated(values: Floats, seating: Ints) -> Floats:
    """Back in the columns that `seating` took them from."""
    found = np.empty(seating.shape)
    np.put_along_axis(found, seating, values[:, -seating.shape[1] :], 1)
    return found
