"""Write the three-way table: sample every triple of classes, then keep a low-rank basis.

With --check it only measures the shipped table, against real deals.
"""

import sys
from itertools import combinations_with_replacement, permutations

import numba
import numpy as np

from icmkit.holdem import preflop, three_way
from icmkit.holdem.cards import CLASS_OF, CLASS_SIZES, COMBO_MASKS
from icmkit.holdem.evaluator import strength
from icmkit.holdem.notation import class_weights
from icmkit.holdem.orders import order_of, orders_of
from icmkit.holdem.ranges import combo_weights
from icmkit.holdem.sampling import draw
from icmkit.holdem.showdown import showdown
from icmkit.solvers.call.chances import in_sequence

BOARDS, WINDOWS, WINDOW = 500_000, 96, 600
RANKS = {"strict": 64, "tied": 44}
PUSHING = "22+ A2s+ K9s+ QTs+ JTs A8o+ KJo+"
ORDERS = orders_of(3)


def strengths_on_boards(rng):
    """[combination, board], with 0 where they share a card."""
    boards = draw(np.zeros(BOARDS, dtype=np.int64), 5, rng)
    table = np.zeros((len(COMBO_MASKS), BOARDS), dtype=np.int32)
    for combo, mask in enumerate(COMBO_MASKS):
        for start in range(0, BOARDS, 25_000):
            part = boards[start : start + 25_000]
            table[combo, start : start + 25_000] = strength(part | mask) * (part & mask == 0)
    return table


@numba.njit(parallel=True)
def sample(triples, members, sizes, masks, table):
    """For each triple: the share of combinations that fit together, split by 27 sign patterns."""
    result = np.zeros((len(triples), 27))
    for index in numba.prange(len(triples)):
        np.random.seed(index)
        a, b, c = triples[index]
        fits = [
            (x, y, z)
            for x in members[a, : sizes[a]]
            for y in members[b, : sizes[b]]
            for z in members[c, : sizes[c]]
            if not (masks[x] & masks[y] or masks[z] & (masks[x] | masks[y]))
        ]
        if not fits:
            continue
        counts, codes = np.zeros(28, dtype=np.int64), np.empty(WINDOW, dtype=np.uint8)
        shuffled = np.random.permutation(len(fits))
        for window in range(WINDOWS):
            x, y, z = fits[shuffled[window % len(fits)]]
            start = np.random.randint(BOARDS - WINDOW)
            xs, ys, zs = table[x, start:], table[y, start:], table[z, start:]
            for at in range(WINDOW):
                p, q, r = xs[at], ys[at], zs[at]
                code = 9 * ((p >= q) + (p > q)) + 3 * ((q >= r) + (q > r)) + (p >= r) + (p > r)
                codes[at] = code if min(p, q, r) else 27
            for code in codes:
                counts[code] += 1
        result[index] = counts[:27] / counts[:27].sum() * len(fits) / sizes[triples[index]].prod()
    return result


def sampled_tensors():
    """Each kept order's [class, class, class]: its chance, times that of the cards fitting."""
    triples = np.array(list(combinations_with_replacement(range(169), 3)))
    members = np.array([np.resize(np.flatnonzero(index == CLASS_OF), 12) for index in range(169)])
    table = strengths_on_boards(np.random.default_rng(0))
    shares = sample(triples, members, CLASS_SIZES, COMBO_MASKS, table)
    tensors = {order: np.zeros((169,) * 3) for order in three_way.KEPT}
    visits = np.zeros((169,) * 3)
    for seating in permutations(range(3)):
        cells = tuple(triples[:, seating].T)
        visits[cells] += 1
        for order in ORDERS:
            p, q, r = order
            code = np.dot([9, 3, 1], np.sign([q - p, r - q, r - p]) + 1)
            if (moved := order_of([order[seat] for seat in seating])) in tensors:
                tensors[moved][cells] += shares[:, code]
    return {order: tensor / visits for order, tensor in tensors.items()}


def importance():
    """Ranges are mostly strong hands, and some are aces alone, so those must be kept best."""
    wins, ties, losses = preflop.heads_up() @ class_weights(combo_weights(PUSHING, field=""))
    order = np.argsort(-(wins + ties / 2) / (wins + ties + losses))
    as_strong = np.cumsum(CLASS_SIZES[order])[np.argsort(order)]
    return CLASS_SIZES**0.5 / as_strong**0.75


def compressed(tensors):
    """A weighted higher-order SVD, with one basis for all three players."""
    arrays, weights = {}, importance()
    for part, orders in three_way.PARTS.items():
        scaled = [tensors[o] * weights[:, None, None] * weights[:, None] * weights for o in orders]
        flat = [np.moveaxis(one, axis, 0).reshape(169, -1) for one in scaled for axis in range(3)]
        basis = np.linalg.eigh(sum(one @ one.T for one in flat))[1][:, ::-1][:, : RANKS[part]]
        cores = [np.einsum("abc,ai,bj,ck->ijk", one, *[basis] * 3, optimize=True) for one in scaled]
        arrays[f"{part}_basis"] = (basis / weights[:, None]).astype(np.float32)
        arrays[part] = np.array(cores, dtype=np.float32)
    return arrays


def check():
    print("| One hand against ranges of | Mean error | Worst error |\n|---|---|---|")
    hands = ["AA", "QQ", "88", "22", "AKs", "AKo", "A5s", "KQo", "JTs", "76s", "72o"]
    for pair in (("40%", "15%"), ("6%", "2.5%"), ("AA", "KK+ AKs")):
        weights = [combo_weights(text, field="") for text in pair]
        ours = three_way.order_chances(*(class_weights(one)[None] for one in weights))[0]
        errors = []
        for hand in hands:
            mine = combo_weights(hand, field="")
            dealt = in_sequence(showdown([mine, *weights], samples=2_000_000))
            errors.append(np.abs(ours[class_weights(mine).argmax()] - dealt).max())
        print(f"| {' and '.join(pair)} | {np.mean(errors):.4f} | {np.max(errors):.4f} |")


if __name__ == "__main__":
    if "--check" not in sys.argv:
        np.savez(three_way.PATH, **compressed(sampled_tensors()))
    check()
