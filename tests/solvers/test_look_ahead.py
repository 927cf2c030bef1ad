"""Looking ahead, against the full solver run on every ending."""

import json
import pickle
from itertools import combinations, permutations

import numpy as np
import pytest

import icmkit
import real_card_hand
import slow_look_ahead as slow
from icmkit import LookAhead, Table
from icmkit.holdem.orders import orders_of
from icmkit.solvers.look_ahead import blocks, hands, merging, objective, plan, search
from icmkit.solvers.look_ahead.numbering import numbering_of
from icmkit.solvers.look_ahead.objective import looking_ahead
from icmkit.solvers.look_ahead.seats import next_seating
from icmkit.solvers.objective import as_objective, untouched, worth_now
from icmkit.solvers.pots import Settled, post, settle

PRIZES = [50, 30, 20]
POSTS = {"blinds": (0.5, 1), "bb_ante": 1}
POSTS_NEXT, UNDER_THE_GUN = Table([20, 22, 6, 3], **POSTS), Table([3, 20, 22, 6], **POSTS)
SPOT = ["--stacks", "3,20,19,6", "--prizes", "50,30,20", "--blinds", "0.5/1", "--bb-ante", "1"]


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr(plan, "_AUTO_WORK", 0.2)


def random_tables(count, seed):
    """With equal stacks, stacks that only just post, and several all in by posting."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        stacks = rng.choice([0.1, 0.2, 0.5, 0.7, 1, 1.2, 2, 2.2, 5, 9, 9, 14.3], rng.integers(2, 7))
        yield Table(
            stacks,
            blinds=(0.5, 1),
            ante=rng.choice([0, 0.2]),
            bb_ante=rng.choice([0, 1]),
            bounties=rng.integers(1, 9, len(stacks)),
        )


def in_arrays(table):
    one = hands.Tables(*map(np.array, ([table.stacks], [table.bounties], [table.bounty_pool])))
    return hands.play(one, hands.Posts(*table.blinds, table.ante, table.bb_ante))


def every_ending(table):
    """Of up to three players all in."""
    seats = range(len(table.stacks))
    paths = [path for size in (1, 2, 3) for path in combinations(seats, size)]
    orders = [dict(zip(p, order, strict=True)) for p in paths for order in orders_of(len(p))]
    return [settle(table, post(table), order) for order in orders]


def as_set(endings):
    """With the busts marked, since a crumb of a stack is not the same as none."""
    rows = np.array(endings).reshape(len(endings), -1)
    return set(map(tuple, np.hstack([(rows + 1e-9).round(6), rows == 0]).tolist()))


def test_hands_in_arrays_are_settled_as_one_hand_is():
    for table in random_tables(120, seed=1):
        hand, posted = in_arrays(table), post(table)
        turns, numbering = hand.turns[0].tolist(), numbering_of(len(table.stacks), hand.forced)
        free = len(turns) - hand.forced
        assert turns[free:] == posted.all_in
        assert hand.after_bb_ante[0] == pytest.approx(np.array(posted.max_commitment)[turns])
        ours = np.stack([hand.stacks[0], hand.knockouts[0]], axis=1)[:, :, np.argsort(turns)]
        paths = [path for group in numbering.paths_by_length for path in group.tolist()]
        for number, found in enumerate(np.split(ours, numbering.first_endings[1:])):
            path = [turns[turn] for turn in paths[number]]
            all_in = path + posted.all_in
            # Past four players, some ties are decided by lot.
            orders = (
                orders_of(len(all_in)) if len(all_in) <= 4 else permutations(range(len(all_in)))
            )
            endings = [settle(table, posted, dict(zip(all_in, o, strict=True))) for o in orders]
            if not hand.forced:
                assert np.allclose(found, endings), table
            assert as_set(found) >= as_set(endings), table
            assert as_set(found) == as_set(endings) or len(all_in) > 4, table
            if path:
                others = [posted.max_commitment[seat] for seat in all_in if seat != path[-1]]
                covers = posted.live[path[-1]] >= max(others, default=0) - 1e-9
                assert hand.must[0, number] == (covers and path[-1] == turns[free - 1]), table


def one_later_hand(table, prizes=PRIZES):
    ahead = looking_ahead(as_objective(prizes), table, 1, start="this hand")
    return ahead.worth(table, [untouched(table)])[0]


def without_numba(monkeypatch):
    for module in ("icmkit.icm.engine", "icmkit.solvers.look_ahead.blocks"):
        monkeypatch.setattr(f"{module}.has_numba", lambda: False)
    objective._recent.clear()


def test_both_solvers_agree(monkeypatch):
    def both_ways(block, most_won):
        compiled = blocks.solve_block(block, most_won)
        with monkeypatch.context() as patch:
            without_numba(patch)
            plain = blocks.solve_block(block, most_won)
        assert compiled[0] == pytest.approx(plain[0], abs=1e-9)
        assert compiled[0].sum() == pytest.approx(0, abs=1e-9)
        assert (compiled[1] == plain[1]).all()
        forced.add(block.forced)
        return compiled

    forced = set()
    monkeypatch.setattr(search, "solve_block", both_ways)
    for table in random_tables(30, seed=2):
        one_later_hand(table)
        one_later_hand(table.replace(bounties=0), [10, 10])
    assert forced >= {0, 1, 2, 3}


@pytest.mark.parametrize(
    "table",
    [
        Table([0.1, 0.2, 4, 6, 5], blinds=(0.5, 1), ante=0.2),
        Table([0.1, 0.2, 0.15, 3, 5, 4], blinds=(0.5, 1), ante=0.2, bounties=10),
        Table([2, 2.5, 3, 1.5], **POSTS, bounties=30),
        Table([0.1, 0.2, 0.3, 0.4], blinds=(0.5, 1), ante=0.4),
    ],
    ids=["two", "three, with bounties", "the big blind", "everyone"],
)
def test_seats_all_in_by_posting_take_nobodys_place(table):
    real = real_card_hand.worth_after(table, PRIZES, deals=60_000, rounds=30)
    # The oracle's own noise is about 0.2% of the money.
    assert one_later_hand(table) == pytest.approx(real, abs=0.003 * real.sum())


@pytest.mark.parametrize(
    ("big_blind", "online", "prizes"),
    [(5.5, False, [20, 10]), (5.5, True, [10, 20]), (6.5, False, [10, 20]), (6, False, [15, 15])],
)
def test_bust_order_counts_stacks_after_a_big_blind_ante(big_blind, online, prizes):
    # In tenths, taking off the ante leaves rounding.
    stacks = np.array([30, 40, 5, big_blind]) / 10
    table = Table(stacks, blinds=(0.05, 0.1), bb_ante=0.1, online=online)
    both_bust = settle(table, post(table), {0: 0, 2: 1, 3: 1})
    assert as_objective([40, 30, 20, 10]).worth(table, [both_bust])[0, 2:].tolist() == prizes


def test_later_hands_keep_the_tables_bust_order():
    prizes = [50, 40, 10]
    tables = [Table([9, 1.3, 1.5], **POSTS, online=online) for online in (False, True)]
    ours = [one_later_hand(table, prizes) for table in tables]
    assert ours[1][2] > ours[0][2] + 1
    for table, worth in zip(tables, ours, strict=True):
        real = real_card_hand.worth_after(table, prizes, deals=60_000, rounds=30)
        assert worth == pytest.approx(real, abs=0.3)


def test_a_sites_hand_keeps_its_bust_order_through_copies():
    table = Table.from_hand(next(iter(icmkit.read_hands("examples/sit-and-go"))))
    copies = table.replace(bb_ante=5), table.replace(), pickle.loads(pickle.dumps(table))
    assert [copy.online for copy in copies] == [True] * 3
    assert table.replace(online=False) != table
    with pytest.raises(icmkit.InputError, match="True or False"):
        table.replace(online="no")


def test_a_phh_hand_counts_as_live(tmp_path):
    (file := tmp_path / "live.phh").write_text(
        "variant = 'NT'\nantes = [0, 2, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2\n"
        "starting_stacks = [20, 30, 40]\nactions = ['p3 f', 'p1 f']\n"
    )
    table = Table.from_hand(next(iter(icmkit.read_hands(file))))
    assert (table.bb_ante, table.online) == (2, False)


LADDER = [300, 200, 140, 100, 80, 60, 50, 45, 45, 40, 40]


@pytest.mark.parametrize("look_ahead", [1, 2, "auto"])
@pytest.mark.parametrize(
    ("prizes", "bounty"), [(LADDER, 0), (LADDER, 40), ([100] * 11, 0)], ids=["plain", "KO", "flat"]
)
def test_one_of_two_like_tables_has_half_the_money(look_ahead, prizes, bounty, little_work):
    table = Table([6] * 6, **POSTS, field=[6] * 6, bounties=bounty)
    equity = icmkit.future_equity(table, prizes=prizes, look_ahead=look_ahead)
    assert equity.sum() == pytest.approx(550 + 6 * bounty)
    assert equity[0] > equity[-1] or look_ahead != 1


@pytest.mark.slow
@pytest.mark.parametrize("prizes", [LADDER, [100] * 6, [100, 90, 80]], ids=len)
def test_each_ending_keeps_its_total_and_its_bounds_beside_a_field(prizes, little_work):
    icm = as_objective(prizes)
    for table in random_tables(4, seed=6):
        table = table.replace(field=[0.5, 3, 25], bounties=0 if len(prizes) == 6 else 20)
        endings, ahead = every_ending(table), looking_ahead(icm, table, "auto")
        now, sure = icm.worth(table, endings), [*prizes, *[0] * 9][table.players_left - 1]
        for worth in (ahead.worth(table, endings), ahead.briefly.worth(table, endings)):
            assert worth.sum(axis=1) == pytest.approx(now.sum(axis=1))
            assert sure - 1e-9 <= worth.min() <= worth.max() <= prizes[0] + table.bounty_pool + 1e-9
        factors = icmkit.bubble_factors(table, prizes=prizes, look_ahead=1)
        assert factors.equity.sum() == pytest.approx(worth_now(icm, table).sum())


def crowded_endings(table, count, seed):
    rng, seats = np.random.default_rng(seed), len(table.stacks)
    crowds = [rng.permutation(seats)[: rng.integers(4, seats + 1)].tolist() for _ in range(count)]
    return [settle(table, post(table), {s: at for at, s in enumerate(crowd)}) for crowd in crowds]


def test_a_brief_search_solves_few_tables_and_finds_most_of_the_gap(monkeypatch):
    table, icm = Table([12, 6, 18, 4, 9, 15, 7], **POSTS), as_objective(PRIZES)
    ahead, endings = looking_ahead(icm, table, 1), crowded_endings(table, 2000, seed=5)
    assert icm.briefly is icm
    assert ahead.briefly.horizon == ahead.horizon
    assert ahead.briefly.briefly == ahead.briefly
    assert ahead.briefly.plan.steps[0].tables < numbering_of(7).ending_count / 5
    full, brief = ahead.worth(table, endings), ahead.briefly.worth(table, endings)
    assert brief.sum(axis=1) == pytest.approx(100)
    assert np.abs(brief - full).mean() < 0.6 * np.abs(icm.worth(table, endings) - full).mean()
    # Both batches are remembered, so asking again needs no search.
    monkeypatch.delattr(search.Search, "after_hand")
    assert (ahead.worth(table, endings) == full).all()
    assert (ahead.briefly.worth(table, endings) == brief).all()


def test_the_short_stack_that_posts_next():
    now, ahead = (icmkit.future_equity(POSTS_NEXT, prizes=PRIZES, look_ahead=n) for n in (0, 1))
    assert (now[3], ahead[3]) == pytest.approx((10.18, 7.23), abs=0.015)


def test_equal_stacks_one_hand_ahead_and_in_the_end(little_work):
    table = slow.table_at((15, 15, 15))
    one = icmkit.future_equity(table, prizes=PRIZES, look_ahead=1)
    assert one == pytest.approx([34.12, 33.12, 32.76], abs=0.02)
    assert icmkit.future_equity(table, prizes=PRIZES) == pytest.approx(
        [33.70, 33.44, 32.86], abs=0.05
    )


def test_auto_finds_the_published_worst_state(little_work):
    table = slow.table_at((1, 41, 3))
    gap = icmkit.future_equity(table, prizes=PRIZES) - icmkit.equity(table.stacks, prizes=PRIZES)
    assert abs(gap[2]) == pytest.approx(2.89, abs=0.1)


def test_each_depth_follows_value_iteration():
    # A small game, so that the slow twin takes seconds.
    states, sweeps = slow.states(9), slow.value_iteration(3, steps=9)
    table, icm = slow.table_at(states[0]), as_objective(PRIZES)
    stacks = [Settled(list(slow.table_at(state).stacks), [0.0] * 3) for state in states]
    for depth in (1, 2, 3):
        ahead = looking_ahead(icm, table, depth, start="this hand")
        gaps = ahead.worth(table, stacks) - icm.worth(table, stacks)
        assert np.abs(gaps - sweeps[depth]).mean() < 0.05 < np.abs(sweeps[depth]).mean() / 8


@pytest.mark.parametrize(
    ("table", "blinds"),
    [
        (UNDER_THE_GUN, None),
        (Table([9, 4, 12, 2, 7], blinds=(0.5, 1), ante=0.1), (1, 2)),
        (Table([5, 12, 3, 8], **POSTS, bounties=[5, 20, 30, 10], progressive=0.5), None),
        (Table([6, 3, 9], **POSTS, field=[4, 8]), None),
        (Table([6, 3, 9], **POSTS, field=[4, 8] * 5, bounties=2), None),
    ],
    ids=["bubble", "rise", "bounties", "field", "large field"],
)
def test_one_hand_ahead_is_the_full_solver_on_each_ending(table, blinds):
    icm, endings = as_objective(PRIZES), every_ending(table)
    some = endings[:: len(endings) // 10]
    ours = looking_ahead(icm, table, LookAhead(1, blinds)).worth(table, some)
    twin = slow.one_hand_ahead(PRIZES, blinds).worth(table, some)
    assert np.abs(ours - twin).mean() < 0.06 * np.abs(icm.worth(table, some) - twin).mean()


@pytest.mark.slow
@pytest.mark.parametrize("look_ahead", [1, 2, "auto", LookAhead(2, (2, 4))], ids=str)
def test_money_is_conserved(look_ahead, little_work):
    for table in random_tables(5, seed=3):
        table = table.replace(progressive=0.5)
        ahead = looking_ahead(as_objective(PRIZES), table, look_ahead)
        endings = every_ending(table)[::7]
        whole = sum(PRIZES[: len(table.stacks)]) + table.bounty_pool
        assert ahead.worth(table, endings).sum(axis=1) == pytest.approx(whole, abs=1e-9)


@pytest.mark.parametrize(
    ("stacks", "button_moves", "order"),
    [
        ([1, 1, 1, 1], True, [1, 2, 3, 0]),
        ([0, 1, 1, 1], True, [0, 2, 3, 1]),
        ([1, 1, 1, 0], True, [3, 1, 2, 0]),
        ([1, 1, 1, 1], False, [0, 1, 2, 3]),
        ([1, 1, 0, 1], False, [2, 0, 1, 3]),
        ([1, 1, 1, 0], False, [3, 1, 2, 0]),
    ],
)
def test_the_big_blind_goes_to_the_next_player_with_chips(stacks, button_moves, order):
    assert next_seating(np.array([stacks]), np.arange(4), button_moves).tolist() == [order]


def test_merging_keeps_likely_tables_apart_and_never_mixes_sizes():
    rng = np.random.default_rng(4)
    stacks, reach = rng.dirichlet([2] * 4, 5000), np.full(5000, 1e-6)
    stacks[::50, 0], reach[1:6] = 0, 1
    chosen, groups = merging.merge(hands.Tables(stacks, stacks[:, :0], reach * 0), reach, 200)
    assert len(chosen) <= 200
    assert chosen[groups[1:6]].tolist() == [1, 2, 3, 4, 5]
    assert ((stacks[chosen[groups]] == 0) == (stacks == 0)).all()


def test_auto_is_the_same_in_any_unit_and_on_any_number_of_cores(little_work, monkeypatch):
    first = icmkit.future_equity(UNDER_THE_GUN, prizes=PRIZES)
    in_chips = Table([3000, 20000, 22000, 6000], blinds=(500, 1000), bb_ante=1000)
    assert icmkit.future_equity(in_chips, prizes=PRIZES) == pytest.approx(first, abs=0.03)
    monkeypatch.setattr("icmkit.core.cores.core_count", lambda: 1)
    objective._recent.clear()
    assert (icmkit.future_equity(UNDER_THE_GUN, prizes=PRIZES) == first).all()


@pytest.mark.slow
def test_one_chip_does_not_turn_a_satellite_over():
    def solved(more):
        table = Table(
            [10000 + more, 12000, 8000, 15000, 6000, 9000], blinds=(500, 1000), bb_ante=1000
        )
        return icmkit.push_fold(table, prizes=[1000] * 5, look_ahead="auto")

    first, second = solved(0), solved(1)
    assert first.equity_after == pytest.approx(second.equity_after, abs=5)
    for seat in range(5):
        assert first.node(seat).share == pytest.approx(second.node(seat).share, abs=0.05)
    assert [one.code for one in first.notices] == ["flat_prizes_ahead"]


@pytest.mark.slow
def test_two_chips_elsewhere_do_not_turn_a_call_over_with_nearly_flat_prizes():
    def needed(chips):
        table = Table([chips, 3000, 3000, 3000, 3000], blinds=(200, 400), bb_ante=400)
        terms = {"prizes": [130, 100, 100, 100], "hero": 4, "against": 3, "look_ahead": "auto"}
        return icmkit.call_or_fold(table, **terms).required_equity

    assert needed(2999) == pytest.approx(needed(3001), abs=0.015)


@pytest.mark.parametrize("prizes", [[1000] * 5, [500, 300, 200, 150, 120, 100, 90]], ids=len)
def test_merged_endings_stay_between_the_sure_prize_and_the_top_one(prizes, little_work):
    table, icm = Table([30, 25, 2, 1, 14, 9, 3], **POSTS), as_objective(prizes)
    worth = looking_ahead(icm, table, "auto").worth(table, every_ending(table))
    assert [*prizes, 0, 0][6] - 1e-9 < worth.min() < worth.max() < prizes[0] + 1e-9


@pytest.mark.slow
@pytest.mark.parametrize("prizes", [[3000, 2000, 1400, 1000], [3000] * 3], ids=["steep", "flat"])
def test_auto_is_the_same_without_numba(prizes, monkeypatch, little_work):
    def valued():
        return icmkit.valuation([3, 14, 14, 6], prizes=prizes, look_ahead="auto", **POSTS)

    compiled = valued()
    without_numba(monkeypatch)
    plain = valued()
    assert plain.adjusted == pytest.approx(compiled.adjusted, abs=1e-3)
    assert (plain.adjustment, plain.notices) == (compiled.adjustment, compiled.notices)


def test_a_browser_refuses_what_is_too_slow_and_never_does_less(monkeypatch):
    def planned(seats, look_ahead):
        return looking_ahead(as_objective(PRIZES), Table([9] * seats, **POSTS), look_ahead).plan

    quick = [(3, "auto"), (4, 3), (6, 2), (10, 1)]
    plans = [planned(*case) for case in quick]
    monkeypatch.setattr(plan, "IN_BROWSER", True)
    assert [planned(*case) for case in quick] == plans
    for look_ahead in ("auto", 2):
        with pytest.raises(icmkit.InputError, match=r"too slow for a browser.*is 1 hand.*serve"):
            planned(9, look_ahead)


def test_the_hand_before_is_push_fold_with_one_hand_less():
    solved = icmkit.push_fold(UNDER_THE_GUN, prizes=PRIZES, look_ahead=1)
    ahead = icmkit.future_equity(UNDER_THE_GUN, prizes=PRIZES, look_ahead=2)
    assert solved.equity_after == pytest.approx(ahead)
    assert solved.by_icm == icmkit.push_fold(UNDER_THE_GUN, prizes=PRIZES)
    # The short stack posts two of its three big blinds next, so it pushes far wider.
    assert solved.node("CO").share > 2 * solved.by_icm.node("CO").share
    assert pickle.loads(pickle.dumps(solved)).look_ahead == icmkit.Horizon(1, 1, False, None, None)


def test_a_call_is_valued_by_the_table_that_it_leaves():
    call = icmkit.call_or_fold(UNDER_THE_GUN, prizes=PRIZES, hero="BB", against="SB", look_ahead=2)
    after_fold = Table([20, 24, 4, 3], **POSTS)
    later = icmkit.future_equity(after_fold, prizes=PRIZES, look_ahead=2)
    assert call.fold == pytest.approx(later[2], abs=0.1)
    assert call.required_equity > call.by_icm.required_equity


def test_bubble_factors_start_from_the_table_as_it_sits():
    factors = icmkit.bubble_factors(POSTS_NEXT, prizes=PRIZES, look_ahead=1)
    ahead = icmkit.future_equity(POSTS_NEXT, prizes=PRIZES, look_ahead=1)
    doubled = icmkit.future_equity(Table([17, 22, 6, 6], **POSTS), prizes=PRIZES, look_ahead=1)
    assert factors.equity == pytest.approx(ahead, abs=0.1)
    assert factors.gain[3, 0] == pytest.approx(doubled[3] - ahead[3], abs=0.1)


def test_a_rise_comes_after_its_hands():
    def equity(*terms):
        return icmkit.future_equity(UNDER_THE_GUN, prizes=PRIZES, look_ahead=LookAhead(2, *terms))

    assert (equity((1, 2), 2) == equity()).all()
    assert equity((1, 2), 1)[0] < equity()[0] - 0.5


def test_a_table_with_two_all_in_by_the_ante_is_valued():
    table = Table([0.1, 0.2, 9, 12, 5], blinds=(0.5, 1), ante=0.2)
    equity = icmkit.future_equity(table, prizes=PRIZES, look_ahead=2)
    assert equity.sum() == pytest.approx(100)
    assert (equity > 0).all()


def test_heads_up_is_icm():
    table = Table([7, 3], **POSTS)
    assert icmkit.future_equity(table, prizes=[65, 35]) == pytest.approx([56, 44])
    ahead = looking_ahead(as_objective([65, 35]), table, 3)
    assert ahead.worth(table, [untouched(table)])[0] == pytest.approx([56, 44])


@pytest.mark.parametrize(
    ("table", "look_ahead", "codes"),
    [
        (Table([3, 20, 19, 6], **POSTS), 1, []),
        (Table([3, 50, 40, 6], **POSTS), 1, ["too_deep_to_look_ahead"]),
        (Table([3, 9, 6], **POSTS, field=[5]), 1, ["other_tables_held"]),
        (Table([3, 9, 6], **POSTS), LookAhead(1, (1, 2), 5), ["rise_not_reached"]),
        (Table([3, 9, 0.3, 6], blinds=(0.5, 1), ante=0.2), 1, []),
        (Table([3, 9, 6], blinds=(50, 100)), 1, ["blinds_above_stacks"]),
        (Table([3, 9], **POSTS), 1, ["nothing_ahead"]),
    ],
)
def test_notices(table, look_ahead, codes):
    factors = icmkit.bubble_factors(table, prizes=[7, 3], look_ahead=look_ahead)
    assert [one.code for one in factors.notices] == codes


@pytest.mark.parametrize("seats", [3, 4, 6, 9, 10])
def test_too_deep_is_refused_with_the_most_that_is_taken(seats):
    table, icm = Table([10] * seats, **POSTS), as_objective(PRIZES)
    with pytest.raises(icmkit.InputError, match=r"The most is (\d+) hand") as refusal:
        icmkit.push_fold(table, prizes=PRIZES, look_ahead=10**9)
    most = int(str(refusal.value).split("The most is ")[1].split()[0])
    assert looking_ahead(icm, table, most).horizon.hands == most >= 2 - seats // 10
    with pytest.raises(icmkit.InputError):
        looking_ahead(icm, table, most + 1)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--look-ahead", "-1"], 'look ahead is "-1"'),
        (["--fgs", "1.5"], "whole number of hands"),
        (["--fgs", "1", "--look-ahead", "2"], "given twice"),
        (["--fgs", "1", "--chip-ev"], "either prizes or chip EV"),
        (["--next-blinds", "1/2"], "Add --look-ahead auto"),
        (["--fgs", "1", "--rise-after", "2"], "Give the next blinds"),
        (["--fgs", "1", "--next-blinds", "2/1"], "small blind, then the big"),
        (["--fgs", "1", "--next-blinds", "0.2/0.4"], "below today's"),
    ],
)
def test_bad_options(cli, options, words):
    assert words in cli.error("pushfold", *SPOT, *options)


def test_an_option_without_its_value_is_not_passed_over(cli):
    for flag in ("--look-ahead", "--fix", "--bounties"):
        result = cli.run("pushfold", *SPOT, flag)
        assert (result.exit_code, "requires an argument" in result.stderr) == (2, True)


def test_it_needs_blinds_and_prizes_and_blinds_need_it(cli):
    assert "needs blinds" in cli.error("bubble", *SPOT[:4], "--fgs", "1")
    assert "no account of --blinds" in cli.error("bubble", *SPOT)
    assert "not for chips" in cli.error("pushfold", *SPOT[:2], *SPOT[4:], "--chip-ev", "--fgs", "1")


@pytest.mark.parametrize(
    "command",
    [
        ["call", "--hero", "BB", "--against", "SB", "--range", "any"],
        ["bubble"],
        ["pushfold"],
        ["pushfold", "--depths", "8"],
        ["preflop", "--tolerance", "0.01"],
    ],
    ids=" ".join,
)
def test_each_command_shows_what_changed(cli, command):
    plain = cli.json(*command, *SPOT[: 4 if command == ["bubble"] else None])
    ahead = cli.json(*command, *SPOT, "--look-ahead", "1")
    assert (plain["look_ahead"], plain["by_icm"], ahead["look_ahead"]["hands"]) == (None, None, 1)
    assert ahead["by_icm"] == {key: plain[key] for key in ahead["by_icm"]}
    assert json.dumps(ahead["by_icm"]) != json.dumps({key: ahead[key] for key in ahead["by_icm"]})
    text = cli.text(*command, *SPOT, "--look-ahead", "1")
    assert "Look-ahead: 1 hand" in text
    assert "What the look-ahead changed" in text or "(by ICM: " in text


def test_a_review_keeps_icms_verdict_beside_its_own(cli):
    command = ["review", "examples/sit-and-go", "--workers", "1", "--max-big-blinds", "8"]
    plain, ahead = (cli.json(*command, *more)["decisions"] for more in ([], ["--fgs", "1"]))
    assert {one["hand_id"]: one["by_icm"] for one in ahead} == {
        one["hand_id"]: one for one in plain
    }
    assert any(abs(one["gain"] - one["by_icm"]["gain"]) > 0.01 for one in ahead)
