"""The raise solver's parts, against games with known answers and slow, plain twins."""

import numpy as np
import pytest
from pytest import approx

from icmkit.holdem.buckets import BUCKETS, buckets
from icmkit.play.preflop import flop_play, solver
from icmkit.play.preflop.flop_game import CHECKED, DEAL, END, PLAYED, flop_game
from icmkit.play.preflop.passes import Deck, Memory, Rates, Shape


def kuhn_poker():
    """Nodes: 1 check, 2 bet; 3 check behind, 4 bet behind; 5 and 7 fold; 6 and 8 call."""
    deck = Deck(np.full(3, 1 / 3, "f"), np.zeros((1, 3), "f"), np.float32(0), np.full(3, -1, "f"))
    tracked = np.ones((9, 2), bool)
    tracked[[5, 7]] = tracked[0, 1] = False
    rows = np.where(tracked, tracked.cumsum().reshape(9, 2) - 1, -1)
    actor = np.array([0, 1, 1, -1, 0, -1, -1, -1, -1])
    first, before = np.array([1, 3, 5, 0, 7, 0, 0, 0, 0]), np.array([0, 0, 0, 0, 1, 0, 0, 0, 0])
    rival = np.array([-1, 1, 2, -1, 4, -1, -1, -1, -1])
    shape = Shape(actor, first, 2 * (actor >= 0), before, rival, rows, actor >= 0)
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

    return solver.Game(deck, shape, means, solver.Part(np.flatnonzero(actor >= 0), showdowns), [])


def test_kuhn_poker():
    found = solver.solve(kuhn_poker(), {}, tolerance=2e-4, clear=0.01, most_iterations=20_000)
    assert found.exploitability <= 2e-4
    assert found.payoffs == approx([-1 / 18, 1 / 18], abs=3e-4)
    bets, bets_behind, calls, calls_back = found.strategy[[2, 4, 6, 8]]
    assert bets_behind == approx([1 / 3, 0, 1], abs=0.02)
    assert calls == approx([0, 1 / 3, 1], abs=0.02)
    assert bets == approx([bets[0], 0, 3 * bets[0]], abs=0.03)
    assert calls_back[:2] == approx([0, bets[0] + 1 / 3], abs=0.03)


def test_the_best_response_to_even_play_in_kuhn_poker():
    # Against a coin, the first player can win 1/2 where it got 1/8, and the second 5/12 for -1/8.
    found = solver.solve(kuhn_poker(), {}, tolerance=0, clear=9, most_iterations=1)
    assert found.payoffs == approx([1 / 8, -1 / 8], abs=1e-6)
    assert found.exploitability == approx(5 / 12 + 1 / 8, abs=1e-5)


def plain_chances(game, table, strategy, node, ranges, chances):
    """Add each ending's chance, from the whole joint distribution of the players' buckets."""
    children = range(game.first[node], game.first[node] + game.choices[node])
    street = game.street[node]
    if game.kind[node] == DEAL:
        moved = [one @ table.moves[0, street] for one in ranges]
        plain_chances(game, table, strategy, children[0], moved, chances)
    elif game.kind[node] == END:
        river = [one @ table.to_river[0, street] if street < 2 else one for one in ranges]
        joint = np.prod(np.meshgrid(*river, indexing="ij"), axis=0)
        live = np.flatnonzero(game.ending[node] >= 0)
        held = np.indices(joint.shape)[live]
        best = held == held.max(axis=0)
        chances[game.ending[node, live]] += [(joint * one / best.sum(axis=0)).sum() for one in best]
    else:
        for child in children:
            after = list(ranges)
            after[game.actor[node]] = (
                after[game.actor[node]] * strategy[child] / strategy[children].sum(axis=0)
            )
            plain_chances(game, table, strategy, child, after, chances)
    return chances


@pytest.mark.parametrize("players", [2, 3])
def test_the_flop_game_against_a_plain_walk(players):
    rng, (game, endings), table = (
        np.random.default_rng(5),
        flop_game(players),
        buckets(textured=False),
    )
    ranges = rng.dirichlet(np.ones(BUCKETS), players).astype("f")
    strategy = rng.uniform(0.1, 1, (len(game.kind), BUCKETS)).astype("f")
    payoffs = rng.normal(size=(len(endings), players)).astype("f")

    def added(ranges):
        played, checked = (
            plain_chances(game, table, strategy, start, ranges, np.zeros(len(endings)))
            for start in (PLAYED, CHECKED)
        )
        return played - checked

    def run(mode):
        gains, chances = (
            np.empty((1, players, 1, BUCKETS), "f"),
            np.empty((1, 1, len(endings)), "f"),
        )
        weights, rates = np.ones((1, players, 2), "f"), Rates(*np.ones(3, "f"), 0)
        inputs = ranges.reshape(gains.shape), payoffs[None], weights, Memory(strategy, strategy)
        flop_play.play(game, flop_play.moves_of(table), *inputs, rates, mode, gains, chances)
        return gains[0, :, 0], chances[0, 0]

    gains, chances = run(flop_play.VALUE)
    assert chances == approx(added(ranges), abs=1e-5)
    for player, bucket in enumerate([0, 31, 17][:players]):
        known = ranges.copy()
        known[player] = np.eye(BUCKETS)[bucket]
        assert gains[player, bucket] == approx(added(known) @ payoffs[:, player], abs=1e-4)
    assert (run(flop_play.RESPOND)[0] > gains).all()
