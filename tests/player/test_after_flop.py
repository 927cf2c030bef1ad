"""Calls of an all-in after the flop, judged against a tight and a loose range."""

import random
from itertools import combinations
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from phevaluator import evaluate_cards
from pytest import approx

from dealer import DECK, play, scripted
from icmkit import Range, Table, call_or_fold, read_hands, review
from icmkit.holdem.cards import COMBO_MASKS, COMBOS, card_names, mask_of, parse_cards
from icmkit.holdem.ranges import combo_weights
from icmkit.pages.links import solver_link
from icmkit.player.reviewing.after_flop import flop_call_at
from icmkit.player.reviewing.shoving_ranges import ENTRIES, Shove, tight_and_loose
from scribe import pokerstars

STACKS = [3000, 5000, 4000]
PRIZES = [50, 30, 20]
FIELD = {"prizes": [1000 / place for place in range(1, 61)], "players_left": 400}
FIELD |= {"chips_in_play": 1_600_000}


def history(*plays, cards, board, stacks=STACKS, **more):
    """The hero is the big blind."""
    spare = [card for card in DECK if card not in f"{cards} {board}"][:4]
    dealt = " ".join([*spare, cards, board])
    return pokerstars(
        play(stacks, scripted(*plays), blinds=(100, 200), cards=dealt, hero=2, **more)
    )


def facing_a_push(answer, cards, board, **more):
    """The button opens and is called. It is checked to the last card, where the button pushes."""
    checks = ["call"] * (2 * (len(board.split()) - 3) + 1)
    return history(500, "fold", "call", *checks, "push", answer, cards=cards, board=board, **more)


def judged(text, **options):
    result = review(read_hands(text), workers=1, chip_ev="prizes" not in options, **options)
    return [*result.decisions, *result.chip_decisions], result.not_reviewed


def equity(cards, hands, board):
    """The hero's share of the pot, with every card dealt and ranked by another evaluator."""
    weights, known = combo_weights(hands, field="range"), [*cards.split(), *board.split()]
    won = total = 0.0
    for combo in np.flatnonzero(weights):
        theirs = [card_names([card]) for card in COMBOS[combo]]
        deck = [card for card in DECK if card not in (*known, *theirs)]
        for rest in () if set(theirs) & set(known) else combinations(deck, 7 - len(known)):
            mine, other = evaluate_cards(*known, *rest), evaluate_cards(*theirs, *known[2:], *rest)
            won += weights[combo] * ((mine < other) + (mine == other) / 2)
            total += weights[combo]
    return won / total


@pytest.mark.parametrize(
    ("cards", "board", "answer", "street", "mistake"),
    [
        ("As Ks", "Qs Js Ts 4d 2h", "fold", "river", "missed call"),
        ("7d 7c", "Kd 7h 2s 9c", "fold", "turn", "missed call"),
        ("7d 7c", "Kd 7h 2s 9c", "call", "turn", None),
        ("5d 3c", "Kd Qh 9s 8c", "call", "turn", "loose call"),
        ("5d 3c", "Kd Qh 9s 8c Jd", "call", "river", "loose call"),
        ("5d 3c", "Kd Qh 9s 8c Jd", "fold", "river", None),
    ],
)
def test_a_clear_play_costs_the_smaller_of_its_two_costs(cards, board, answer, street, mistake):
    (decision,), _ = judged(facing_a_push(answer, cards, board))
    assert (decision.street, decision.played, decision.mistake) == (street, answer, mistake)
    assert {each.action for each in decision.assumed} == {"tight push", "loose push"}
    # The call is 2,500, for a pot of 6,100.
    gains = [(6100 * equity(cards, each.range, board) - 2500) / 200 for each in decision.assumed]
    assert decision.gain == approx(gains[0]) and abs(gains[0]) <= abs(gains[1]) + 1e-9
    assert gains[0] * gains[1] > 0
    assert decision.loss == approx(abs(gains[0]) if mistake else 0)


def test_top_pair_calls_on_the_flop_with_little_behind():
    (decision,), _ = judged(facing_a_push("fold", "Kc Qd", "Kd 7h 2h", stacks=[2000, 5000, 4000]))
    assert (decision.street, decision.verdict) == ("flop", "calling beats folding")


def test_deep_stacks_are_judged_too():
    text = facing_a_push("fold", "As Ks", "Qs Js Ts 4d 2h", stacks=[40_000] * 3)
    (decision,), _ = judged(text)
    assert (decision.big_blinds, decision.loss) == (200, approx(40_600 / 200))


@pytest.mark.parametrize("answer", ["call", "fold"])
def test_a_bluff_catcher_gets_no_verdict(answer):
    decisions, left_out = judged(facing_a_push(answer, "9d 8d", "Kd 9h 4s 2c Jh"))
    assert decisions == []
    assert (left_out[-1].code, left_out[-1].street) == ("depends_on_range", "river")


def test_a_third_player_leaves_it_unjudged():
    text = history(500, "call", "call", "push", "fold", "fold", cards="7d 7c", board="Kd 7h 2s")
    decisions, left_out = judged(text)
    assert (decisions, left_out[-1].code) == ([], "several_opponents")


@pytest.mark.parametrize(
    ("plays", "entry"),
    [
        ([500, "fold", "call", "call", "push"], "late raise"),
        (["call", "fold", "call", "call", "push"], "limp"),
        ([500, "fold", 1000, "call", "call", "push"], "call of a re-raise"),
        ([400, 1100, "call", "fold", "push"], "re-raise"),
    ],
)
def test_the_range_follows_the_play_before_the_flop(plays, entry):
    (hand,) = read_hands(history(*plays, "fold", cards="7d 7c", board="Kd 7h 2s"))
    assert flop_call_at(hand, len(hand.actions) - 1).entry == entry


@pytest.mark.parametrize("options", [{}, {"prizes": PRIZES, "single_table": True}, FIELD])
def test_the_link_opens_a_call_with_the_same_cost(options):
    text = facing_a_push("fold", "7d 7c", "Kd 7h 2s 9c", ante=25)
    (decision,), _ = judged(text, **options)
    link = urlsplit(solver_link(decision))
    lists = parse_qs(link.fragment)
    fields = {key: values[0] for key, values in lists.items()}
    others = {key: int(fields[key]) for key in ("players_left", "chips_in_play") if key in fields}
    call = call_or_fold(
        Table([*map(float, lists["stack"])], blinds=(100, 200), ante=25, **others),
        prizes=[*map(float, lists["prize"])],
        hero=int(fields["call.hero"]) - 1,
        against=int(fields["call.against"]) - 1,
        invested=dict(enumerate(map(float, lists["invested"]))),
        pot=float(fields["call.pot"]),
        **{key: fields[f"call.{key}"] for key in ("hand", "range", "board")},
    )
    assert (link.path, call.verdict) == ("../call", "call")
    assert call.call - call.fold == approx(decision.loss * (1 if options else 200))


def test_what_the_ranges_hold():
    board = parse_cards("Kd 8h 7h", field="board")
    tight, loose = map(Range, tight_and_loose(Shove("late raise", 2, 0.4), board, []))
    assert all(hands in tight for hands in ("8s8c", "AsAc", "KsQc", "KcTs"))
    assert not any(hands in tight for hands in ("AhQh", "Ts9s", "AsQc", "3s3c"))
    assert all(hands in loose for hands in ("8s8c", "As8c", "AhQh", "Ts9s", "AsQc"))
    assert loose.frequency["T9s"] == 1 and 0 < loose.frequency["AQo"] <= 0.6
    assert "3s2c" not in loose


def test_on_any_board_the_loose_range_holds_the_tight_one_and_is_not_any_two():
    rng = random.Random(0)
    boards = ["As Ks Qs Js Ts", "7c 7d 7h 7s 2c", "5c 6d 7h 8s 9c", "2h 7h Jh Kh", "Qc Qd Qh"]
    boards += [" ".join(rng.sample(DECK, 3 + number % 3)) for number in range(40)]
    for names in boards:
        board = parse_cards(names, field="board")
        shove = Shove(rng.choice(list(ENTRIES)), rng.choice([0.3, 2, 30]), 0.4)
        possible = COMBO_MASKS & mask_of(board) == 0
        ranges = tight_and_loose(shove, board, [])
        tight, loose = (combo_weights(hands, field="range")[possible] for hands in ranges)
        assert (loose >= tight).all() and tight.any() and loose.mean() < 0.9, (names, shove)
