"""Estimated tournaments, against the truth of played-out ones and against real nights."""

import statistics
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import icmkit
import scribe
from dealer import NAMES, play, scripted
from icmkit import read_hands, review
from icmkit.player.reviewing import running
from icmkit.player.tournaments.entry_costs import entry_cost, guarantee_in
from icmkit.player.tournaments.known import KnownTournament
from icmkit.player.tournaments.observed import ObservedFacts, moment_of
from icmkit.player.tournaments.overrides import Overrides
from icmkit.player.tournaments.reconstruction import Reconstruction
from icmkit.player.tournaments.usual_ladders import USUAL, through, usual_places, usual_shares
from tournament_files import CONDITIONS, SITES, write
from tournament_play import tournament

EXAMPLE = Path(__file__).parents[2] / "examples" / "sit-and-go"


def reconstructed(source, change=lambda hand: hand, **given):
    """For each tournament's id, its reconstruction and its hands in the order of play."""
    hands, by_id = read_hands(source), defaultdict(list)
    for hand in map(change, hands):
        by_id[hand.tournament].append(hand)
    found = {}
    for id, own in by_id.items():
        facts = ObservedFacts(own[0].site, id)
        for hand in own:
            facts.add(hand)
        summaries = [summary for summary in hands.summaries if summary.tournament == id]
        known = KnownTournament(facts, Overrides(single_table=False, **given).of(id), summaries)
        found[id] = Reconstruction(known), sorted(own, key=moment_of)
    return found


def counts_of(estimate, hands):
    return [estimate.likeliest(hand).table.players_left for hand in hands]


@pytest.mark.slow
def test_players_left_never_rise_and_are_near_the_truth(tmp_path):
    errors = []
    for seed in range(12):
        (folder := tmp_path / str(seed)).mkdir()
        truth = write(tournament(seed), SITES[seed % 3], CONDITIONS[seed % 4], folder)
        ((estimate, hands),) = reconstructed(folder).values()
        counts = counts_of(estimate, hands)
        assert all(later <= earlier for earlier, later in pairwise(counts)), seed
        errors += [
            abs(np.log(count / truth[hand.id].players_left))
            for count, hand in zip(counts, hands, strict=True)
        ]
    assert len(errors) > 500
    assert statistics.median(errors) < 0.15


@pytest.mark.parametrize("entrants", [2, 6, 9, 12, 18, 45, 180, 300, 10_000])
def test_a_usual_ladder_falls_and_pays_the_pool(entrants):
    shares = usual_shares(entrants, usual_places(entrants, USUAL), USUAL)
    assert shares.sum() == approx(1)
    assert (np.diff(shares) <= 0).all()
    assert shares[-1] * entrants > 1  # The least prize is more than an entry.
    if entrants >= 300:  # PokerStars' help pages give 12% to 20% for first place.
        assert 0.12 < shares[0] < 0.2


def test_a_ladder_passes_through_the_prizes_that_are_known():
    prizes = through(usual_shares(100, 15, USUAL), {3: 110, 8: 30, 12: 30}, pool=1000)
    assert prizes[[2, 7, 9, 11]] == approx([110, 30, 30, 30])
    assert prizes.sum() == approx(1000)
    assert (np.diff(prizes) < 1e-9).all()


@pytest.mark.parametrize(
    ("buy_in", "title", "parts"),
    [
        ("$0.98+$0.12 USD", "", (1.1, 0.98, 0, "USD")),
        ("$12.5+$2+$10.5", "", (25, 12.5, 10.5, "USD")),
        ("0,80€ + 1€ + 0,20€", "", (2, 0.8, 1, "EUR")),
        ("Sunday $100K GTD $50", "Sunday $100K GTD $50", (50, 46, 0, "USD")),
        ("L-03: $50 Bounty Hunters", "L-03: $50 Bounty Hunters", (50, 23, 23, "USD")),
        ("Freeroll", "$500 Freeroll", None),
    ],
)
def test_what_an_entry_cost(buy_in, title, parts):
    cost = entry_cost(ObservedFacts("GGPoker", "1", buy_in), None, title)
    assert (cost and (*map(float, cost[:3]), cost.currency)) == parts
    assert guarantee_in("Sunday $100K GTD $50") == (100_000, "USD")


def test_without_its_summary_the_example_is_the_same_tournament(tmp_path):
    (tmp_path / "hands.txt").write_text((EXAMPLE / "hands.txt").read_text())
    ((estimate, hands),) = reconstructed(tmp_path).values()
    ((exact, _),) = reconstructed(EXAMPLE).values()
    assert list(estimate.prizes) == list(exact.prizes)
    assert counts_of(estimate, hands) == counts_of(exact, hands)
    assert (estimate.format, estimate.entrants) == ("sit-and-go", 6)


def test_a_final_table_is_recognised_when_its_owner_wins():
    cards = "As Ah 7c 2d 3c 4d 9c 9d Jc"
    text = scribe.ggpoker(play([61_300, 20_450], scripted("push", "call"), cards=cards))
    (hand,) = read_hands(text)
    summary = (
        f"Tournament #{hand.tournament}, Daily $10, Hold'em No Limit\nBuy-in: $9.2+$0.8\n"
        "40 Players\nTotal Prize Pool: $368\n1st : Hero, $120\nYou received a total of $120.\n"
    )
    ((estimate, (hand,)),) = reconstructed(f"{text}\n{summary}").values()
    assert estimate.known.field_options(hand) == {}
    assert (estimate.prizes[0], estimate.entrants) == (120, 40)


def test_hidden_bounties_grow_as_players_go():
    """With half paid at once, a quarter of the field left carries twice the first head each."""
    text = scribe.ggpoker(play([40_000] * 6, scripted("fold"), blinds=(1000, 2000)))
    title = "Bounty Hunters $50"

    def knockout(hand):
        return replace(hand, title=title, buy_in=title)

    given = {"players_left": 50, "chips_in_play": 2_000_000, "prizes": icmkit.read_prizes("$4600")}
    ((estimate, (hand,)),) = reconstructed(text, knockout, **given).values()
    assert estimate.entrants == 50  # The table's equal stacks are taken as the starting ones.
    uneven = scribe.ggpoker(play([40_010, 39_990, 40_020, 39_980], scripted("fold")))
    ((estimate, (hand,)),) = reconstructed(uneven, knockout, **given).values()
    table = estimate.likeliest(hand).table
    assert (estimate.entrants, table.progressive) == (200, 0.5)
    assert table.bounties == approx([46] * 4, abs=0.02)
    assert table.bounty_pool == approx(50 * 46, abs=0.05)
    assert estimate.is_estimated(hand)


def bubble_call(cards):
    """The big blind calls a covering push, four-handed at a table of six with no summary."""
    deal = f"2c 7d 3c 8d Qs Qh {cards} 4c 5d 9c 9d Jc"
    plays = scripted("fold", "fold", "push", "call")
    return scribe.pokerstars(
        play([300, 2700, 4000, 2000], plays, blinds=(100, 200), cards=deal, hero=3)
    )


def test_a_play_is_a_mistake_only_if_it_is_one_in_every_plausible_tournament():
    """With 9,000 chips, it is a sit-and-go of nine on its bubble. The ladder may be steeper."""
    verdicts = {
        cards: review(read_hands(bubble_call(cards)), workers=1).decisions[0]
        for cards in ("6s 2h", "As Ah")
    }
    assert verdicts["6s 2h"].mistake == "loose call"
    least, most = verdicts["6s 2h"].loss_range
    assert 0 < least < verdicts["6s 2h"].loss < most
    assert (verdicts["As Ah"].settled, verdicts["As Ah"].mistake) == (True, None)
    assert all(verdict.estimated for verdict in verdicts.values())
    # A pair of eights is a fold when three are paid, and a call when a table of ten pays five.
    at_ten = bubble_call("8s 8h").replace("9-max", "10-max")
    doubtful = review(read_hands(at_ten), workers=1).decisions[0]
    assert (doubtful.settled, doubtful.mistake, doubtful.loss) == (False, None, 0)
    assert (doubtful.depends_on, doubtful.loss_range[0]) == (("prizes",), 0)
    told = review(read_hands(at_ten), prizes=[50, 30, 20], single_table=True).decisions[0]
    assert (told.settled, told.estimated, told.mistake) == (True, False, "loose call")


def only(text, change=lambda hand: hand, **given):
    ((estimate, hands),) = reconstructed(text, change, **given).values()
    return estimate, hands[0]


@pytest.mark.parametrize("left", [4, 7, 300])
@pytest.mark.parametrize("ending", ["", "Ann finished the tournament in 4th place\n"])
@pytest.mark.slow
def test_a_count_that_is_typed_for_a_hand_wins(cli, left, ending):
    text = bubble_call("As Ah") + ending
    args = ["review", "-", "--players-left", f"1={left}", "--prizes", "5,3,2", "--workers", "1"]
    if left == 300:
        assert cli.json(*args, stdin=text)["decisions"][0]["players_left"] == left
    overrides = Overrides(single_table=False, players_left={"1": left})
    overrides.check_ids({"7001"}, ["1"])
    (hand,), facts = read_hands(text), ObservedFacts("PokerStars", "7001")
    facts.add(hand)
    estimate = Reconstruction(KnownTournament(facts, overrides.of("7001"), []))
    assert estimate.likeliest(hand).table.players_left == left


def test_tickets_show_a_satellite():
    tickets = "".join(f"{name} wins a 'Sunday $27' ticket\n" for name in NAMES[:3])
    estimate, _ = only(bubble_call("As Ah") + tickets)
    assert (estimate.format, list(map(float, estimate.prizes))) == ("satellite", [27.6] * 3)


def test_close_top_prizes_are_a_deal():
    summary = scribe.summary([*NAMES[:4], *"VWXYZ"], [31, 27, 24.8])
    estimate, hand = only(bubble_call("As Ah") + summary)
    assert list(map(float, estimate.prizes)) == [41.4, 24.84, 16.56]
    assert estimate.is_estimated(hand)


def test_typed_bounties_in_money_are_not_added_to_shares(cli):
    def prizes(*options):
        args = ["review", "-", "--max-big-blinds", "1", "--workers", "1", *options]
        return cli.json(*args, stdin=bubble_call("As Ah"))["tournaments"][0]["prizes"]

    assert prizes("--prizes", "50,30,20", "--bounties", "$5") == [41.4, 24.84, 16.56]
    assert prizes("--prizes", "0.5,0.3,0.2", "--bounties", "5") == [41.4, 24.84, 16.56]
    assert prizes("--prizes", "50,30,20", "--bounties", "5") == [50, 30, 20]


def test_typed_envelopes_have_started():
    estimate, hand = only(bubble_call("As Ah"), mystery=[50, 30, 20])
    assert estimate.likeliest(hand).table.bounty_pool == approx(100)


def test_a_round_stack_in_the_middle_of_a_game_is_not_the_starting_one():
    estimate, _ = only(scribe.pokerstars(play([1000, 4210, 3790, 4500], scripted("fold"))))
    assert (estimate.format, estimate.entrants) == ("sit-and-go", 9)


@pytest.mark.parametrize(
    ("title", "buy_in", "least_entrants"),
    [("$5.40 Satellite to $108 Bounty Hunters", 5.4, 2), ("$10.80 Daily, $50K GTD", 10.8, 5000)],
)
def test_what_a_title_says(title, buy_in, least_entrants):
    text = scribe.ggpoker(play([1010, 4200, 3790, 4500], scripted("fold")))
    estimate, _ = only(text, lambda hand: replace(hand, title=title, buy_in=title))
    assert (estimate.buy_in, estimate.bounties.kind) == (buy_in, "")
    assert estimate.entrants >= least_entrants * 0.75


def test_a_spins_third_prize_gives_its_ladder():
    dealt = play(
        [700, 300, 500], scripted("push", "call"), cards="As Ah 7c 2d 8c 3d 4c 5d 9c 9d Jc"
    )
    text = scribe.pokerstars(dealt).replace("9-max", "3-max")
    estimate, _ = only(text + "Bo finished the tournament in 3rd place and received $1000.\n")
    assert list(estimate.prizes) == [8000, 1000, 1000]


@pytest.mark.parametrize("cache", [True, {}], ids=["disk", "memory"])
def test_a_second_review_solves_only_what_is_new(monkeypatch, cache):
    def text(tournament):
        dealt = play([900, 700 + tournament], scripted("push", "call"), tournament=tournament)
        return scribe.pokerstars(dealt) + scribe.summary(NAMES[:2], [9], tournament=tournament)

    solved, judge = [], running.judge
    monkeypatch.setattr(running, "judge", lambda job: solved.append(job) or judge(job))

    def jobs_for(*tournaments, **options):
        solved.clear()
        hands = read_hands("\n".join(map(text, tournaments)))
        result = review(hands, cache=cache, workers=1, **options)
        return len(solved), result.to_json()

    assert jobs_for(1)[0] == 2  # the push, and its luck
    count, answer = jobs_for(1, 2)
    assert (count, jobs_for(1, 2)) == (2, (0, answer))
    assert jobs_for(1, 2, prizes={2: [6, 3]})[0] == 2


def test_real_nights(corpus):
    nights = reconstructed(corpus / "nights")
    for estimate, hands in nights.values():
        counts = counts_of(estimate, hands)
        assert all(later <= earlier for earlier, later in pairwise(counts))
    royale, hands = nights["271767841"]
    assert (list(royale.prizes), counts_of(royale, hands)[0]) == ([100, 75, 50], 18)
    stars = nights["3910307458"][0]
    assert (stars.entrants, float(stars.prizes[2])) == (288, 23.29)
    assert float(sum(stars.prizes)) == approx(288 * 0.98, abs=0.1)

    def verdict(id, hand_id):
        estimate, hands = nights[id]
        (hand,) = (hand for hand in hands if hand.id == hand_id)
        table, prizes, _ = estimate.likeliest(hand)
        return icmkit.push_fold(table, prizes=prizes), table.names.index(hand.hero)

    solution, seat = verdict("271768505", "BR1064994395")
    assert solution.node(seat, [1]).gain["55"] == approx(4.5, abs=1)
    solution, seat = verdict("3910307458", "257049060257")
    assert solution.node(seat, [2]).gain["J9o"] < 0
