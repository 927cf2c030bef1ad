"""The raise solver's parts, against a game with a known answer."""

import numpy as np
import pytest
from pytest import approx

from icmkit.solvers.raises import polishing, solver
from icmkit.solvers.raises.passes import Deck, TreeShape


def kuhn_poker():
    """Nodes: 1 check, 2 bet; 3 check behind, 4 bet behind; 5 and 7 fold; 6 and 8 call."""
    deck = Deck(np.full(3, 1 / 3, "f"), np.zeros((1, 3), "f"), np.float32(0), np.full(3, -1, "f"))
    tracked = np.ones((9, 2), bool)
    tracked[[5, 7]] = tracked[0, 1] = False
    rows = np.where(tracked, tracked.cumsum().reshape(9, 2) - 1, -1)
    actor = np.array([0, 1, 1, -1, 0, -1, -1, -1, -1])
    first = np.array([1, 3, 5, 0, 7, 0, 0, 0, 0])
    held = np.array([[0, 0], [1, 0], [2, 0], [1, 3], [1, 4], [2, 5], [2, 6], [7, 4], [8, 4]])
    rival = np.array([-1, 1, 2, -1, 4, -1, -1, -1, -1])
    shape = TreeShape(actor, first, 2 * (actor >= 0), held, rival, rows, np.ones(9, bool))
    means = np.zeros((9, 2))
    means[5], means[7] = (1, -1), (-1, 1)
    wins = np.sign(np.subtract.outer(range(3), range(3)))

    def showdowns(flow, *_):
        for node, stake, ranges in ((3, 1, [1, 3]), (6, 2, [2, 6]), (8, 2, [8, 4])):
            one, two = flow.ranges[ranges].astype(float)
            for seat, other in enumerate((two, one)):
                flow.values[rows[node, seat]] = stake * (wins @ other) / (abs(wins) @ other)
            mean = stake * (one @ wins @ two) / (one @ abs(wins) @ two)
            flow.means[node] = mean, -mean

    trunk = solver.Part(np.flatnonzero(actor >= 0), showdowns)
    return solver.Solver(solver.Game(deck, shape, means, trunk, [], {0: deck.prior}, {}))


@pytest.mark.parametrize(("learning", "polishing_for", "most"), [(6000, 0, 2e-4), (60, 400, 0.003)])
def test_kuhn_poker(learning, polishing_for, most):
    game = kuhn_poker()
    for _ in range(learning):
        game.iterate()
    if polishing_for:
        scales = polishing.Scales(np.full(9, most), np.full(9, most), np.full(9, 2.0))
        game.start_polishing(np.eye(polishing.GROUPS, 3, dtype="f"), scales)
    for _ in range(polishing_for):
        game.iterate()
    assert game.gains_from_responding(game.answer)[0].max() <= most
    assert game.flow.means[0] == approx([-1 / 18, 1 / 18], abs=1e-3)
    bets, bets_behind, calls, calls_back = game.flow.strategy[[2, 4, 6, 8]]
    assert bets_behind == approx([1 / 3, 0, 1], abs=0.02)
    assert calls == approx([0, 1 / 3, 1], abs=0.02)
    assert bets == approx([bets[0], 0, 3 * bets[0]], abs=0.03)
    assert calls_back[:2] == approx([0, bets[0] + 1 / 3], abs=0.03)


def test_the_best_response_to_even_play_in_kuhn_poker():
    # Against a coin, the first player can win 1/2 where it got 1/8, and the second 5/12 for -1/8.
    game = kuhn_poker()
    assert game.gains_from_responding(game.answer)[0] == approx([3 / 8, 5 / 12 + 1 / 8], abs=1e-5)
    assert game.flow.means[0] == approx([1 / 8, -1 / 8], abs=1e-6)
