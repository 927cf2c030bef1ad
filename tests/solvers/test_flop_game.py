"""Play after the flop, against a slow and plain twin, real cards and published solutions."""

from functools import cache

import numpy as np
import pytest
from pytest import approx

from icmkit import Table, preflop
from icmkit.holdem.buckets import BUCKETS, buckets
from icmkit.holdem.cards import CLASS_NAMES, CLASS_SIZES
from icmkit.holdem.preflop import heads_up
from icmkit.solvers.raises import bucket_rows, flop_play
from icmkit.solvers.raises.flop_game import (
    CHECKED,
    DEAL,
    DECISION,
    PLAYED,
    RIVER,
    SHOWDOWN,
    amount_of,
    flop_game,
)
from icmkit.solvers.raises.passes import Memory, Rates

TABLE = buckets(textured=False)


def plain_chances(game, strategy, node, ranges, chances):
    """Add each ending's chance, from the whole joint distribution of the players' buckets."""
    children = range(game.first[node], game.first[node] + game.choices[node])
    street, live = game.street[node], np.flatnonzero(game.ending[node] >= 0)
    if game.kind[node] == DEAL:
        moved = [hands @ TABLE.moves[0, street] for hands in ranges]
        plain_chances(game, strategy, children[0], moved, chances)
    elif game.kind[node] == DECISION:
        for child in children:
            after, played = list(ranges), strategy[child] / strategy[children].sum(axis=0)
            after[game.actor[node]] = after[game.actor[node]] * played
            plain_chances(game, strategy, child, after, chances)
    elif game.kind[node] == SHOWDOWN and street < RIVER:
        for player in live:
            won = ranges[player] @ TABLE.beats[0, street] @ ranges[1 - player]
            chances[game.ending[node, player]] += won
    else:
        joint = np.prod(np.meshgrid(*ranges, indexing="ij"), axis=0)
        held = np.indices(joint.shape)[live]
        best = held == held.max(axis=0)
        chances[game.ending[node, live]] += [(joint * won / best.sum(axis=0)).sum() for won in best]
    return chances


def play(ranges, payoffs, memory, mode, step=1):
    """The gains and the chances of one flop, from the kernel."""
    players = len(ranges)
    gains, chances = np.empty((1, players, 1, BUCKETS), "f"), np.empty((1, 1, len(payoffs)), "f")
    rates = Rates(*np.array([1, 1, ((step - 1) / step) ** 4], "f"), 0)
    inputs = ranges.reshape(gains.shape), payoffs[None], np.ones((1, players, 2), "f"), memory
    game, matrices = flop_game(players)[0], flop_play.matrices_of(TABLE)
    flop_play.play(game, matrices, *inputs, rates, mode, gains, chances)
    return gains[0, :, 0], chances[0, 0]


@pytest.mark.parametrize("players", [2, 3])
def test_the_flop_game_against_a_plain_walk(players):
    rng, (game, endings) = np.random.default_rng(5), flop_game(players)
    ranges = rng.dirichlet(np.ones(BUCKETS), players).astype("f")
    strategy = rng.uniform(0.1, 1, (len(game.kind), BUCKETS)).astype("f")
    payoffs, memory = rng.normal(size=(len(endings), players)).astype("f"), Memory(*[strategy] * 2)

    def added(ranges):
        played, checked = (
            plain_chances(game, strategy, start, ranges, np.zeros(len(endings)))
            for start in (PLAYED, CHECKED)
        )
        return played - checked

    gains, chances = play(ranges, payoffs, memory, flop_play.VALUE)
    assert chances == approx(added(ranges), abs=1e-5)
    assert chances.sum() == approx(0, abs=1e-5)
    for player, bucket in enumerate([0, 31, 17][:players]):
        known = ranges.copy()
        known[player] = np.eye(BUCKETS)[bucket]
        assert gains[player, bucket] == approx(added(known) @ payoffs[:, player], abs=1e-4)
    assert (play(ranges, payoffs, memory, flop_play.RESPOND)[0] > gains).all()


def test_two_players_learn_to_an_equilibrium_in_which_position_pays():
    game, endings = flop_game(2)
    payoffs = np.zeros((len(endings), 2), "f")
    for payoff, ending in zip(payoffs, endings, strict=True):
        won = 0.5 + amount_of(ending.bets[1 - ending.winner], 1, 4, 2)
        payoff[ending.winner], payoff[1 - ending.winner] = won, -won
    ranges = np.array([CLASS_SIZES / 1326 @ TABLE.on_flop] * 2, "f")
    memory = Memory(*np.zeros((2, len(game.kind), BUCKETS), "f"))
    for step in range(1, 500):
        play(ranges, payoffs, memory, flop_play.LEARN, step)
    value, best = (
        (play(ranges, payoffs, memory, mode)[0] * ranges).sum(axis=1)
        for mode in (flop_play.VALUE, flop_play.RESPOND)
    )
    assert value.sum() == approx(0, abs=1e-5)
    assert (best - value).max() < 0.002
    assert 0.01 < value[1] < 0.1


def test_rows_mean_the_same_in_a_kernel_as_in_numpy():
    numba = pytest.importorskip("numba")

    def work(rows, matrices):
        first, second = bucket_rows.load(rows, 0), bucket_rows.load(rows, 1)
        mixed = bucket_rows.where_positive(first, first / second, bucket_rows.filled(2.0))
        mixed += bucket_rows.smaller(first, bucket_rows.square_root(second * second))
        bucket_rows.prefetch(rows, 99)
        bucket_rows.store(rows, 2, mixed - bucket_rows.larger(first, second) * 3.0)
        bucket_rows.store(rows, 3, bucket_rows.total(first) + bucket_rows.running_total(second))
        bucket_rows.store(rows, 4, bucket_rows.product(rows, 1, matrices, 1))
        return rows

    rng = np.random.default_rng(2)
    rows, matrices = (rng.normal(size=(*size, BUCKETS)).astype("f") for size in ([5], [2, BUCKETS]))
    assert numba.njit(work)(rows.copy(), matrices) == approx(work(rows, matrices), abs=1e-4)


def test_the_sizes_of_the_bets():
    def amounts(stack):
        return {amount_of(ending.bets[0], 6, stack, 2) for ending in flop_game(2)[1]}

    # A third of the pot, a raise to three times that, and then at most the pot on each street.
    assert amounts(1000) == {0, 2, 6, 12, 24, 42, 78, 1000}
    assert amounts(1.5) == {0, 1.5}


@pytest.mark.parametrize("textured", [False, True])
def test_checking_down_over_buckets_gives_real_equities(textured):
    table, (wins, ties, losses) = buckets(textured=textured), heads_up().astype(float)
    exact = (wins + ties / 2).sum(axis=1) / (wins + ties + losses).sum(axis=1)
    held = table.on_flop.reshape(169, -1, BUCKETS)
    anyone = np.einsum("c,ctb->tb", CLASS_SIZES / 1326, held) / table.textures[:, None]
    to_river = table.moves[:, 0] @ table.moves[:, 1]
    on_river = np.tri(BUCKETS) - np.eye(BUCKETS) / 2
    for beats in (table.beats[:, 0], to_river @ on_river @ to_river.swapaxes(1, 2)):
        errors = np.abs(np.einsum("ctb,tbo,to->c", held, beats, anyone) - exact)
        assert errors.mean() < 0.015
        assert errors.max() < 0.05
    assert table.moves.sum(axis=3) == approx(1, abs=1e-5)
    assert table.beats + table.beats.swapaxes(2, 3) == approx(1, abs=1e-6)


@cache
def spin(big_blinds):
    return preflop(Table([big_blinds] * 3, blinds=(0.5, 1)), chip_ev=True, tolerance=3e-5)


def action_at(solved, line, kind):
    return next(action for action in solved.node(line).actions if action.kind == kind)


FAMILIES = {
    "small pairs": "22 33 44 55 66 77",
    "suited broadways": "AKs AQs AJs ATs KQs KJs KTs QJs QTs JTs",
    "offsuit broadways": "AKo AQo AJo ATo KQo KJo KTo QJo QTo JTo",
    "suited aces": "A9s A8s A7s A6s A5s A4s A3s A2s",
    "offsuit aces": "A9o A8o A7o A6o A5o A4o A3o A2o",
    "suited connectors": "J9s T9s T8s 98s 97s 87s 86s 76s 75s 65s 64s 54s 53s 43s 42s 32s",
}


# Means over GTO Wizard's solutions for three seats at 20 big blinds, in the order of FAMILIES, as
# recorded in the repository frederictamagnan/spinranges (a01331be).
@pytest.mark.parametrize(
    ("line", "kind", "published"),
    [
        ("", "raise", [0.54, 0.97, 0.65, 0.29, 0.03, 0.02]),
        ("R2 F", "call", [1.03, 1.78, 1.3, 1.05, 0.53, 0.49]),
    ],
)
def test_families_of_hands_gain_what_is_published(line, kind, published):
    gain = action_at(spin(20), line, kind).gain
    ours = [np.mean([gain[hand] for hand in hands.split()]) for hands in FAMILIES.values()]
    assert np.abs(np.subtract(ours, published)).mean() <= 0.05
    assert ours == approx(published, abs=0.12)


def test_the_button_prefers_a_suited_connector_to_a_weak_ace():
    raising = action_at(spin(25), "", "raise").frequency
    assert raising["87s"] > 0.9
    assert raising["A2o"] < 0.1


def test_aces_are_the_best_call_in_every_pot():
    def calls(line):
        for action in spin(25).node(line).actions:
            if action.kind == "call" and action.ends:
                yield action.gain
            elif not action.ends and action.kind != "all_in":
                yield from calls(action.line)

    gains = list(calls(""))
    assert len(gains) >= 10
    for gain in gains:
        # A free check is what the other actions are measured from, so it gains nothing.
        if any(gain.values()):
            assert max(CLASS_NAMES, key=gain.get) == "AA"
            assert 0 < gain["KK"] < gain["AA"] < 50
