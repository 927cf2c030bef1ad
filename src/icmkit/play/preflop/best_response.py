"""The most that one player could gain by playing differently, worked out apart from the solver.

It uses none of the solver's regrets: only the strategies, and the endings' values when each
player also responds best after the flop.
"""

import numpy as np

from icmkit.arrays import Floats, Singles
from icmkit.icm.compiled import kernel
from icmkit.play.preflop.passes import Flow, Shape


@kernel
def gains_from_responding(shape: Shape, prior: Singles, flow: Flow, best: Singles) -> Floats:
    """By seat. `flow` is of the strategies, and `best` comes with the endings' rows filled in."""
    nodes, seats = shape.rows.shape
    hands = len(prior)
    for node in range(nodes - 1, -1, -1):
        for seat in range(seats if shape.actor[node] >= 0 else 0):
            row = shape.rows[node, seat]
            if row < 0:
                continue
            chooses = seat == shape.actor[node] and shape.free[node]
            for hand in range(hands):
                best[row, hand] = -np.inf if chooses else 0
            for child in range(shape.first[node], shape.first[node] + shape.choices[node]):
                below = shape.rows[child, seat]
                for hand in range(hands):
                    value = best[below, hand] if below >= 0 else flow.means[child, seat]
                    if chooses:
                        best[row, hand] = max(best[row, hand], value)
                    elif seat == shape.actor[node]:
                        best[row, hand] += flow.strategy[child, hand] * value
                    else:
                        seen = flow.clear[child, hand] / flow.clear[shape.before[node], hand]
                        best[row, hand] += flow.share[child] * seen * value

    # A seat's gain is summed over its first decisions, with the chance of facing each.
    facing, gains = np.ones((nodes, hands), np.float32), np.zeros(seats)
    for node in range(nodes):
        seat, before = shape.actor[node], shape.before[node]
        for child in range(shape.first[node], shape.first[node] + shape.choices[node]):
            for hand in range(hands):
                seen = flow.share[child] * flow.clear[child, hand] / flow.clear[before, hand]
                facing[child, hand] = facing[node, hand] * seen
        if seat >= 0 and before == 0:
            row = shape.rows[node, seat]
            for hand in range(hands):
                gain = best[row, hand] - flow.values[row, hand]
                gains[seat] += prior[hand] * facing[node, hand] * gain
    return gains
