"""The most that one player could gain by playing differently, worked out apart from the solver.

It uses none of the solver's regrets: only the strategies, and the endings' values when each
player also responds best after the flop.
"""

import numpy as np

from icmkit.core.arrays import Floats, Singles
from icmkit.icm.compiled import kernel
from icmkit.solvers.raises.passes import Flow, TreeShape


@kernel
def gains_from_responding(shape: TreeShape, flow: Flow, best: Singles) -> Floats:
    """[node, seat]: the mean gain from there on, over the hands that get there.

    `flow` is of the strategies, and `best` comes with the endings' rows filled in.
    """
    nodes, seats = shape.rows.shape
    hands = best.shape[1]
    gains = np.zeros((nodes, seats))
    top, left = np.empty((2, hands), np.float32)
    for node in range(nodes - 1, -1, -1):
        actor, first = shape.actor[node], shape.first[node]
        for seat in range(seats):
            row = shape.rows[node, seat]
            if row < 0:
                # The seat has not acted yet, or is out of the hand.
                for child in range(first, first + shape.choices[node]):
                    gains[node, seat] += flow.chance[child] * gains[child, seat]
                continue
            if actor >= 0:
                for hand in range(hands):
                    best[row, hand], top[hand], left[hand] = 0, -1e30, 0
            for child in range(first, first + shape.choices[node]):
                below, before = shape.rows[child, seat], shape.held[node, actor]
                for hand in range(hands):
                    value = best[below, hand] if below >= 0 else flow.means[child, seat]
                    if seat != actor:
                        seen = flow.clear[child, hand] / flow.clear[before, hand]
                        best[row, hand] += flow.share[child] * seen * value
                    elif shape.free[child]:
                        top[hand] = max(top[hand], value)
                        left[hand] += flow.strategy[child, hand]
                    else:
                        best[row, hand] += flow.strategy[child, hand] * value
            for hand in range(hands):
                if seat == actor:
                    best[row, hand] += left[hand] * top[hand]
                gain = best[row, hand] - flow.values[row, hand]
                gains[node, seat] += flow.ranges[shape.held[node, seat], hand] * gain
    return gains
