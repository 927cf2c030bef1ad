"""Who wins between ranges: exactly where the work allows, and by sampling past that."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from icmkit.core.arrays import Floats, Ints, Progress
from icmkit.core.errors import InputError
from icmkit.holdem import preflop
from icmkit.holdem.boards import Boards, every_board, runouts, up_to_suits
from icmkit.holdem.cards import (
    COMBO_MASKS,
    COMBOS,
    check_distinct,
    mask_of,
)
from icmkit.holdem.evaluator import strength
from icmkit.holdem.notation import class_weights, is_whole_classes
from icmkit.holdem.sampling import sample_deals

MOST_MATCHUPS = 2000
SAMPLES = 200_000
_WIN_TIE_LOSE = np.array([[1, 0, 0], [0, 0, 1]], dtype=np.int32)


@dataclass(frozen=True)
class Showdown:
    """The chance of each order. An order holds, for each player, how many others beat them."""

    orders: Ints  # [order, player]
    chances: Floats
    samples: int  # 0 when exact

    def standard_error(self, values: Floats) -> Floats:
        """The standard error of the mean of `values`, which has a value or a row for each order."""
        variance = self.chances @ (values - self.chances @ values) ** 2
        return np.sqrt(variance / self.samples) if self.samples else 0 * variance


def showdown(
    ranges: Sequence[Floats],
    *,
    board: Sequence[int] = (),
    dead: Sequence[int] = (),
    seed: int = 0,
    samples: int = SAMPLES,
    most_matchups: int = MOST_MATCHUPS,
    field: str = "ranges",
    progress: Progress | None = None,
) -> Showdown:
    """`ranges` are weights for the 1,326 combinations."""
    live = _without_dealt_cards(ranges, [*board, *dead], field)
    matchups = math.prod(int(np.count_nonzero(weights)) for weights in live)
    drawn = 0
    if len(ranges) == 2 and not (board or dead) and any(map(is_whole_classes, ranges)):
        # Against a range that treats the suits alike, only the other range's classes matter.
        counts = preflop.heads_up() @ class_weights(ranges[1]) @ class_weights(ranges[0])
        tally = _tally(Boards(_WIN_TIE_LOSE, counts))
    elif len(ranges) == 2 and board and matchups > 1:
        counts = against_range(live[1], board, dead, hands=live[0], progress=progress) @ live[0]
        tally = _tally(Boards(_WIN_TIE_LOSE, counts))
    elif matchups <= most_matchups:
        tally = Counter()
        for weight, boards in _matchups(live, board, dead, progress):
            tally.update({order: weight * count for order, count in _tally(boards).items()})
    else:
        tally = Counter()
        for boards in sample_deals(live, board, dead, samples, np.random.default_rng(seed)):
            tally.update(_tally(boards))
            drawn += len(boards.weights)
            if progress:
                progress(drawn, samples)
    if not tally or 0 < drawn < min(samples, 1000):
        raise InputError(
            "these ranges need the same cards, and can hardly or never be dealt together. "
            "Widen one.",
            field=field,
        )
    codes, counts = np.array(list(tally)), np.array(list(tally.values()), dtype=np.float64)
    return Showdown(
        codes[:, None] // 10 ** np.arange(len(ranges)) % 10, counts / counts.sum(), drawn
    )


def _without_dealt_cards(ranges: Sequence[Floats], gone: list[int], field: str) -> list[Floats]:
    known: list[list[int]] = [
        COMBOS[weights.argmax()].tolist() if np.count_nonzero(weights) == 1 else []
        for weights in ranges
    ]
    dealt = [*gone, *(card for hand in known for card in hand)]
    check_distinct(dealt, field=field)
    live = []
    for number, (weights, hand) in enumerate(zip(ranges, known, strict=True), 1):
        live.append(weights if hand else weights * (COMBO_MASKS & mask_of(dealt) == 0))
        if not live[-1].any():
            why = "has only cards that are already dealt" if weights.any() else "is empty"
            raise InputError(f"the range of player {number} {why}. Widen it.", field=field)
    return live


def _tally(boards: Boards) -> Counter[int]:
    """The weight of each order, with one decimal digit for each player."""
    codes = np.zeros(len(boards.weights), dtype=np.int64)
    for mine in boards.strengths[::-1]:
        codes *= 10
        for theirs in boards.strengths:
            codes += theirs > mine
    if len(boards.strengths) <= 4:
        totals = np.bincount(codes.astype(np.intp, copy=False), boards.weights)
        found = np.arange(len(totals))
    else:
        found, which = np.unique(codes, return_inverse=True)
        totals = np.bincount(which, boards.weights)
    return Counter(dict(zip(found[totals > 0].tolist(), totals[totals > 0].tolist(), strict=True)))


def _matchups(
    ranges: list[Floats], board: Sequence[int], dead: Sequence[int], progress: Progress | None
) -> Iterator[tuple[float, Boards]]:
    """Each way to give the players hands, with its weight. Renaming suits makes no new way."""
    found: dict[object, tuple[float, list[int]]] = {}
    for combos in product(*(np.flatnonzero(weights).tolist() for weights in ranges)):
        masks = COMBO_MASKS[list(combos)].tolist()
        if sum(masks).bit_count() == 2 * len(masks):  # adding a shared card would carry
            key = up_to_suits(mask_of(board), mask_of(dead), *masks)
            weight = math.prod(
                weights[combo] for weights, combo in zip(ranges, combos, strict=True)
            )
            found[key] = (found.get(key, (0.0, []))[0] + weight, list(combos))
    for done, (weight, hands) in enumerate(found.values(), 1):
        yield weight, every_board(COMBOS[hands].tolist(), board, dead)
        if progress:
            progress(done, len(found))


def against_range(
    theirs: Floats,
    board: Sequence[int],
    dead: Sequence[int] = (),
    *,
    hands: Floats | None = None,
    progress: Progress | None = None,
) -> Floats:
    """[win, tie or lose, combination] after the flop, from running totals by strength and by card.

    With `hands`, only the combinations that have a weight there are sure to be counted.
    """
    totals = np.zeros((3, len(COMBOS)))
    used = np.arange(len(COMBOS)) if hands is None else np.flatnonzero(hands + theirs)
    boards = runouts(board, [*board, *dead]).tolist()
    for done, runout in enumerate(boards, 1):
        if progress:
            progress(done, len(boards))
        combos = used[COMBO_MASKS[used] & runout == 0]
        levels, level = np.unique(strength(COMBO_MASKS[combos] | runout), return_inverse=True)
        high, low = COMBOS[combos].T
        weights = theirs[combos]
        # Row n + 1 is level n. Columns are the weight that holds each card, then all the weight.
        cells = 53 * (level + 1) + np.array([high, low, np.full(len(combos), 52)])
        at = np.bincount(cells.ravel(), np.tile(weights, 3), 53 * (len(levels) + 1)).reshape(-1, 53)
        up_to = at.cumsum(axis=0)
        below, not_above, every = (
            up_to[row, 52] - up_to[row, high] - up_to[row, low] for row in (level, level + 1, -1)
        )
        # The opponent's combination of these very two cards was subtracted once for each card, so
        # it is added back to the ties.
        totals[:, combos] += [below, not_above - below + weights, every - not_above]
    return np.where(totals > 1e-11 * theirs.sum(), totals, 0)
