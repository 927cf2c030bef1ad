import importlib.util
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from phevaluator import evaluate_cards

from icmkit import InputError, Range, hand_odds
from icmkit.holdem import preflop
from icmkit.holdem.cards import CLASS_NAMES, COMBOS, card_names, parse_cards
from icmkit.holdem.ranges import combo_weights

BOARDS = 1_712_304


def plain_odds(ranges, board="", dead=""):
    """Deal everything, one board at a time, and ask phevaluator."""
    board, dead = parse_cards(board, field=""), parse_cards(dead, field="")
    weights = [combo_weights(one, field="") for one in ranges]
    totals = np.zeros((3, len(ranges)))
    for combos in product(*map(np.flatnonzero, weights)):
        hands = COMBOS[list(combos)].tolist()
        gone = [*board, *dead, *np.ravel(hands)]
        if len(set(gone)) == len(gone):
            weight = np.prod([one[combo] for one, combo in zip(weights, combos, strict=True)])
            runouts = combinations(set(range(52)) - set(gone), 5 - len(board))
            ranks = np.array(
                [[evaluate_cards(*hand, *board, *rest) for hand in hands] for rest in runouts]
            )
            best = ranks == ranks.min(axis=1, keepdims=True)
            share = best / best.sum(axis=1, keepdims=True)
            totals += weight * np.sum([share == 1, best & (share < 1), share], axis=1)
    return totals / totals[2].sum()


@pytest.mark.parametrize(
    ("villain", "counts"), [("KhKs", (1388072, 6538, 317694)), ("QcJh", (1450987, 6554, 254763))]
)
def test_published_board_counts(villain, counts):
    # brainwagon.org/2005/04/09/texas-holdem-trivia
    odds = hand_odds(["AdAc", villain])
    assert np.array([odds.win[0], odds.tie[0], odds.win[1]]) * BOARDS == pytest.approx(
        counts, abs=1e-6
    )


@pytest.mark.parametrize(
    ("hands", "percent"),
    [("AA KK", 81.946), ("AKs QQ", 46.049), ("AKo QQ", 43.242), ("72o AA", 11.8)],
)
def test_widely_published_class_equities(hands, percent):
    assert hand_odds(hands.split()).equity[0] * 100 == pytest.approx(percent, abs=0.0005)


MANY_DEAD = "2c2d2h3c3d3s4c4h4s5d5h6c6d6s7c7h8c8d9c9dTcTdJcJdQcKc"


@pytest.mark.parametrize(
    ("ranges", "board", "dead"),
    [
        (["AhKh", "QsJs", "9h9s"], "", MANY_DEAD),
        (["AhKd", "Qh8h"], "", MANY_DEAD + "2s"),
        (["AhKh", "QsQd", "7c6c", "2d2s"], "Qh7h2c", "3c"),
        (["AKs QQ:0.5", "AQs+ JhTh KK:0.3"], "Ks7h2h", "Ad"),
        (["TT+ AK", "88+ AQs:0.25"], "AsKsTd9s", ""),
        (["3%", "any"], "AsKsQsJs2d", "2c"),
        (["AK", "QQ:0.5 JJ", "AQs"], "Qs7h2hAd", ""),
        ("AhKh QsQd 7c6c 2d2s AcAd KcKd JhTh 9s8s 5c4c".split(), "Qh7h2c", ""),  # noqa: SIM905
    ],
)
def test_exact_odds_match_dealing_everything(ranges, board, dead):
    odds = hand_odds(ranges, board=board, dead=dead)
    assert odds.exact
    assert np.array([odds.win, odds.tie, odds.equity]) == pytest.approx(
        plain_odds(ranges, board, dead), abs=1e-12
    )


def test_the_shipped_table_is_what_its_generator_gives():
    path = Path(__file__).parents[2] / "tools" / "preflop_table.py"
    spec = importlib.util.spec_from_file_location("preflop_table", path)
    spec.loader.exec_module(generator := importlib.util.module_from_spec(spec))
    table = preflop.heads_up()
    for one, other in np.random.default_rng(0).integers(169, size=(25, 2)):
        assert table[:, one, other] * BOARDS == pytest.approx(generator.count(one, other), abs=1e-6)
    assert table.sum() == pytest.approx(1326 * 1225)


def test_the_table_agrees_with_counting_each_matchup():
    # A weight a hair under 1 on each side makes the classes partial, which bypasses the table.
    counted = hand_odds(["AKs QQ AhKh:0.9999999999", "AQo JJ JhJd:0.9999999999"])
    assert counted.equity == pytest.approx(hand_odds(["AKs QQ", "AQo JJ"]).equity, abs=1e-9)


@pytest.mark.parametrize("ranges", [["AA KK:0.2 AKs", "AK QQ", "AQs KK"], ["AhKh", "any", "QsQd"]])
def test_sampling_is_fair_seeded_and_states_its_error(ranges, monkeypatch):
    from icmkit.holdem.showdown import showdown

    exact = hand_odds(ranges, board="Ks7h2d")
    monkeypatch.setitem(showdown.__kwdefaults__, "most_matchups", 0)
    sampled = hand_odds(ranges, board="Ks7h2d")
    assert (exact.exact, sampled.exact, sampled.samples) == (True, False, 200_000)
    assert (
        np.abs(np.subtract(sampled.equity, exact.equity)) < 4 * np.array(sampled.standard_error)
    ).all()
    assert max(sampled.standard_error) < 0.0012
    assert sampled == hand_odds(ranges, board="Ks7h2d") != hand_odds(ranges, board="Ks7h2d", seed=1)


@pytest.mark.parametrize(
    ("ranges", "options", "words"),
    [
        (["AhKh", "AhQd"], {}, "Ah is dealt twice"),
        (["AhAh", "QQ"], {}, "Ah is dealt twice"),
        (["AhKh", "QQ"], {"board": "Ah7d2c"}, "Ah is dealt twice"),
        (["AK", "QQ"], {"board": "Ah7d2c", "dead": "2c"}, "2c is dealt twice"),
        (["AK", "QQ"], {"board": "Ah7d"}, "3, 4 or 5"),
        (["AK", "QQ"], {"board": "Ah7d2x"}, "like Ks7h2d"),
        (["AK", "QQ"], {"dead": "QhQdQs"}, "already dealt"),
        (["AA", "AA", "AA"], {}, "same cards"),
        (["AA"] * 9, {}, "same cards"),
        (["AK", ""], {}, "empty"),
        (["AK", "0%"], {}, "empty"),
        (["AK"], {}, "2 to 9"),
        ("AK QQ", {}, "2 to 9"),
    ],
)
def test_bad_cards_are_refused(ranges, options, words):
    with pytest.raises(InputError, match=words):
        hand_odds(ranges, **options)


@pytest.mark.parametrize(
    ("text", "combos", "printed"),
    [
        ("AhKh", 1, "AhKh"),
        ("22+", 78, "22+"),
        ("55-99", 30, "99-55"),
        ("a2s-a5s", 16, "A5s-A2s"),
        ("KTo+", 36, "KTo+"),
        ("AQ+", 32, "AQs+ AQo+"),
        ("T9s-76s", 16, "T9s 98s 87s 76s"),
        ("AKs:0.5,AQs:50%", 4, "AQs+:0.5"),
        ("AA AhAd:0", 5, "AsAh AsAd AsAc AhAc AdAc"),
        ("1%", 12, "KK+"),
        ("any", 1326, "any"),
        ("none", 0, "none"),
    ],
)
def test_notation(text, combos, printed):
    assert (Range(text).combos, str(Range(text))) == (combos, printed)


def test_a_percentage_ranks_by_equity_against_a_random_hand():
    top = Range("15%")
    assert top.share == pytest.approx(0.15, abs=0.005)
    assert "44" not in top
    assert "77+ A9s+ AhKd" in top
    # Aces win 85.2% against a random hand, and 32o, the worst, 32.3%.
    assert sorted(preflop.against_random().round(3))[::168] == [0.323, 0.852]


@pytest.mark.parametrize(
    "text",
    [
        "AKx",
        "AAs",
        "A",
        "22++",
        "A5s-K3s",
        "A5s-A2o",
        "AA-AK",
        "AK:2",
        "AK:",
        "101%",
        "AK junk",
        "AhKh+",
    ],
)
def test_notation_is_strict(text):
    with pytest.raises(InputError, match="not a hand or a range"):
        Range(text)


def test_too_long_a_range_is_refused_for_its_length():
    assert Range("AA " * 5000) == Range("AA")
    with pytest.raises(InputError, match="5,001 parts, past the limit of 5,000"):
        Range("AA " * 5001)


@given(
    st.lists(
        st.tuples(
            st.one_of(
                st.sampled_from(CLASS_NAMES),
                st.sampled_from(COMBOS.tolist()).map(card_names),
                st.just("40%"),
            ),
            st.sampled_from(["", "", ":0.1", ":0"]),
        ),
        min_size=1,
        max_size=40,
    )
)
def test_a_printed_range_reads_back(parts):
    made = Range(" ".join(map("".join, parts)))
    assert Range(str(made)) == made


@pytest.mark.parametrize(
    ("copied", "plain", "notices"),
    [
        ("22+ Ax+ K2s+", "22+ A2+ K2s+", []),
        ("Kxs+, Qxo", "K2s+ A2s+ Q2o+", []),
        ("AhKs: 0.5, QQ : 1", "AhKs:0.5 QQ", []),
        ("JJ,[50]AKs,AQs[/50],[12.5]99-77[/12.5]", "JJ AQs+:0.5 99-77:0.125", []),
        ("10h 10d", "ThTd", []),
        ("A10s+ 1010 10%:0.10", "ATs+ TT 10%:0.1", []),
        ("A♠ K♠", "AsKs", []),
        ("A♠️ 10♥️", "AsTh", []),
        ("9.5%, 22+ A2s+", "22+ A2s+", ["range_label"]),
        ("10%, A5s", "A5s 10%", []),
        ("11%, 22+ A2s+", "22+ A2s+ 11%", ["range_label"]),
        ("QQ+ 54s+", "QQ+ AKs-54s", ["range_connectors"]),
        ("64s+ AKo+", "64s 65s AKo", []),
    ],
)
def test_ranges_as_people_copy_them(copied, plain, notices):
    assert Range(copied) == Range(plain)
    assert [notice.code for notice in hand_odds(["any", copied]).notices] == notices
