from dataclasses import replace

import pytest

import icmkit
import scribe
from dealer import NAMES, play, scripted
from icmkit import InputError, Table, read_hands, read_spot
from icmkit.player.tournaments.known import KnownTournament
from icmkit.player.tournaments.observed import ObservedFacts
from icmkit.player.tournaments.overrides import Overrides
from icmkit.player.tournaments.reconstruction import Reconstruction
from icmkit.readers.histories.hand import table_of

BEST_FIRST = "As Ah Ks Kh Qs Qh Js Jh 9s 9h 8s 8h"


def hand(stacks, *finishes, busts=0, id=1, write=scribe.pokerstars):
    """The first seat beats the next `busts`. A finish is (seat, place, prize)."""
    cards = " ".join(BEST_FIRST.split()[: 2 * len(stacks)]) + " 2c 3d 7c 7d 4c"
    plays = ["push", *["call"] * busts] if busts else ["fold"]
    text = write(play(stacks, scripted(*plays), id=id, cards=cards))
    return text + "".join(
        f"{NAMES[seat]} finished the tournament in {place}th place"
        f"{f' and received {prize}.' if prize else ''}\n"
        for seat, place, prize in finishes
    )


def known(text, title=None, **given):
    hands, facts = read_hands(text), ObservedFacts("PokerStars", "7001")
    read = [one if title is None else replace(one, title=title) for one in hands]
    for one in read:
        facts.add(one)
    assert hands.skipped == []
    given = Overrides(single_table=False, **given).of("7001")
    return KnownTournament(facts, given, hands.summaries), read


def ladders(text, **more):
    context, hands = known(text, **more)
    return [(found := context.prizes_for(one)) and list(map(float, found)) for one in hands]


def players_left(text, **more):
    context, hands = known(text, **more)
    fields = [(one, context.field_options(one)) for one in hands]
    return [None if rest is None else table_of(one, **rest).players_left for one, rest in fields]


def ending(first, second, third):
    return (
        hand([1500, 500, 1000], (1, 3, third), busts=1, id=8)
        + hand([2000, 1000], (1, 2, second), (0, 1, first), busts=1, id=9)
    )  # fmt: skip


@pytest.mark.parametrize(
    ("text", "ladder"),
    [
        (ending("$20", "$10", None), [20, 10]),
        (ending("$30", None, None), [30]),
        (ending("₹1200 .50", "₹600", None), [1200.5, 600]),
        (ending(None, "$10", None), None),
        (ending("$10", "$20", None), None),
        (ending("$20", "€10", None), None),
        (ending("a Sunday ticket", "$10", None), None),
        (ending("$20", None, "$5"), None),
        (ending("$20", None, None) + "Bo wins a 'Step 2' ticket\n", None),
        (hand([1500, 500, 1000], (1, 3, "$5"), busts=1), None),
        # Play stops with two left: paid alike, and then by their chips.
        (hand([1500, 500, 1000], (1, 3, None), (0, 1, "$15"), (2, 1, "$15"), busts=1), [15, 15]),
        (hand([1500, 500, 1000], (1, 3, None), (0, 1, "$18"), (2, 2, "$12"), busts=1), None),
        (hand([1500, 500, 1000], (1, 3, "$4"), (0, 1, "$13"), (2, 1, "$13"), busts=1), None),
        # A tie for second hides what second and third pay, unless that is nothing.
        (hand([2000, 500, 500], (1, 2, "$5"), (2, 2, "$5"), (0, 1, "$20"), busts=2), None),
        (hand([2000, 500, 500], (1, 2, None), (2, 2, None), (0, 1, "$20"), busts=2), [20]),
    ],
)
def test_prizes_from_finishing_lines(text, ladder):
    assert ladders(text)[0] == ladder


def test_the_top_of_a_ladder_values_only_the_last_hands():
    text = hand([900, 500, 900, 700]) + ending("$50", "$30", "$20")
    assert ladders(text) == [None, [50, 30, 20], [50, 30, 20]]
    context, _ = known(text)
    assert (context.prizes, context.currency) == (None, "USD")
    assert "3 players or fewer" in context.prize_assumptions[0]
    assert [bool(read_spot(text, hand_id=id).prizes) for id in (1, 8)] == [False, True]
    assert read_spot(text, hand_id=8, field=[500]).prizes is None
    assert ladders(hand([300, 200]) + ending("$50", "$30", "$20"), chips_in_play=3000)[0] is None


def test_prizes_that_add_up_to_the_pool_are_all():
    start = hand([750] * 4)
    assert ladders(start + ending("$18.40", "$11.04", "$7.36"))[0] == [18.4, 11.04, 7.36]
    assert ladders(start + ending("$18.40", "$11.04", "$5"))[0] is None


def test_given_prizes_win_with_a_notice():
    context, _ = known(ending("$20", "$10", None), prizes=[65, 35])
    assert (list(context.prizes), context.prize_notices[0].code) == ([65, 35], "summary_overruled")


def test_a_double_or_nothing_by_its_title():
    start, bust = hand([750] * 4), hand([1000, 500, 750, 750], (1, 4, None), busts=1, id=2)
    assert ladders(start + bust, title="Double-Up Turbo") == [[18.4, 18.4]] * 2
    assert ladders(start + bust, title="Turbo") == [None] * 2
    assert ladders(start, title="Double-Up Turbo") == ladders(bust, title="Double-Up") == [None]
    paid = hand([1500, 500, 1000], (1, 3, "$5"), busts=1, id=3)
    assert ladders(start + bust + paid, title="Double-Up")[0] is None


def test_a_bust_shows_the_final_table():
    early, final = hand([500, 400, 300]), hand([1500, 500, 1000], (1, 3, None), busts=1, id=5)
    assert players_left(early + final) == [None, 3]
    assert players_left(hand([1500, 500, 1000], (1, 4, None), busts=1)) == [None]
    assert players_left(hand([1500, 500, 900], (1, 4, None), (2, 3, None), busts=2)) == [None]
    assert players_left(final + hand([9000, 500, 1000], id=6)) == [None, None]


def test_a_round_of_a_shootout_is_not_the_final():
    first = hand([2000, 1000], (1, 4, None), busts=1)
    assert players_left(first + hand([2000, 1000], (1, 2, None), busts=1, id=2)) == [None, None]


@pytest.mark.parametrize(
    ("title", "size", "left"),
    [
        ("Expresso Nitro", 3, 3),
        ("Spin & Gold $1", 6, 3),
        ("Twister", 3, 3),
        ("Jackpot Sit & Go", 3, 3),
        ("BLAST", 4, 3),
        ("Expresso", 6, None),
        ("Expresso Freeroll", 3, None),
        ("Sunday Blast", 3, None),
    ],
)
def test_a_spin_is_one_table(title, size, left):
    text = hand([500] * 3).replace("9-max", f"{size}-max")
    assert players_left(text, title=title) == [left]
    assert players_left(text + hand([900] * 3, id=2), title=title) == [None, None]


def estimated(text, **more):
    context, hands = known(text, **more)
    return [Reconstruction(context).likeliest(hand).table.players_left for hand in hands]


def test_players_left_are_estimated_from_the_average_stack():
    text = hand([500, 1000, 1500]) + hand([2000, 3000, 1000], id=2) + hand([15_000] * 2, id=3)
    assert estimated(text, chips_in_play=30_000) == [30, 15, 2]
    assert players_left(text) == [None] * 3
    spot = read_spot(text, hand_id=1, chips_in_play=30_000)
    assert spot.table.players_left == 30
    assert any("estimated" in notice.template for notice in spot.notices)


def test_an_estimate_keeps_within_what_is_known():
    stacks = [1500, 500, 1000]
    for place in (12, 40):
        text = hand(stacks) + hand(stacks, (1, place, None), busts=1, id=2) + hand(stacks, id=3)
        before, during, after = estimated(text, chips_in_play=30_000)
        assert before >= during == place >= after
    names = [f"Player {at}" for at in range(18)]
    beside = scribe.summary(names, [5, 3], place=12, playing=11)
    assert estimated(hand(stacks) + beside, chips_in_play=30_000) == [18]
    assert estimated(hand(stacks) + beside, chips_in_play=5000) == [12]


def test_chips_in_play_that_do_not_fit():
    context, (one,) = known(hand([1500, 500, 1000]), chips_in_play=2000)
    assert context.field_options(one) is None
    assert context.field_notices[0].code == "chips_in_play_differ"
    assert estimated(hand([1500, 500, 1000]), chips_in_play=1e12) == [50_000]


FIXED = hand([900, 800, 700]).replace("$9.20+", "$5+$4.20+")
PROGRESSIVE = hand([900, 800, 700]).replace("in chips)", "in chips, $4 bounty)")


@pytest.mark.parametrize(
    ("text", "more", "head", "share", "words"),
    [
        (FIXED, {}, 4.2, None, "fixed"),
        (FIXED, {"bounties": 3}, 3, None, "as given"),
        (FIXED, {"progressive": True}, 4.2, 0.5, "half paid at once, as given"),
        (FIXED, {"bounties": False}, 0, None, "left out, as given"),
        (FIXED, {"bounties": {"7002": False}}, 4.2, None, "fixed"),
        (FIXED, {"mystery": 30}, 15, None, "as given"),
        (FIXED, {"mystery": [4, 8], "mystery_from": 2}, 0, None, "as given"),
        (PROGRESSIVE, {}, 4, 0.5, "half"),
        (PROGRESSIVE, {"progressive": {"7001": "70%"}}, 4, 0.7, "70% paid"),
        (PROGRESSIVE, {"progressive": 0.7, "bounties": False}, 0, None, "left out"),
        (hand([900, 800]), {"progressive": 0.7}, 0, None, ""),
    ],
)
def test_bounties(text, more, head, share, words):
    context, (one,) = known(text, **more)
    tournament = Reconstruction(context)
    table = tournament.likeliest(one).table
    assert (table.bounties[0], table.progressive) == (head, share)
    assert words in " ".join(tournament.bounties.assumptions)


@pytest.mark.parametrize("given", [{"progressive": 70}, {"progressive": "x"}, {"bounties": -5}])
def test_bad_bounty_options(given):
    with pytest.raises(InputError) as error:
        Overrides(single_table=False, **given)
    assert error.value.field in given


def test_shares_are_scaled_by_the_pool_beside_real_bounties(cli):
    """Nine entries put $5 each into the prizes, and each head is $4.20."""
    args = ["--single-table", "--prizes", "50,30,20"]
    loaded = cli.json("pushfold", "--from-hand", FIXED, *args)
    assert (loaded["prizes"], loaded["currency"]) == ([22.5, 13.5, 9], "USD")
    found = icmkit.review(read_hands(FIXED), single_table=True, prizes=[50, 30, 20])
    assert list(found.tournaments[0].prizes) == [22.5, 13.5, 9]
    assert not found.warnings
    with pytest.raises(InputError, match="shares"):
        str(icmkit.push_fold(Table.from_hand(next(iter(read_hands(FIXED)))), prizes=[50, 30, 20]))
    assert "--pool" in cli.error(
        "review", "-", *args, stdin=PROGRESSIVE.replace("$9.20+$0.80 USD", "Freeroll")
    )


def test_real_tournaments(corpus):
    def real(pattern, **given):
        (path,) = corpus.glob(pattern)
        return ladders(path, **given), players_left(path, **given)

    prizes, left = real("hands/pokerstars/*DONturbo*")
    assert (prizes, left[0], left[-1]) == ([[40] * 5] * 61, 10, 6)
    assert real("hands/pokerstars/*T99999*")[0] == [[6]] * 88
    assert real("hands/pokerstars/*T77777*")[0] == [None] * 2
    assert real("nights/winamax/expresso_hands*")[1][0] == 3
    # The hero is third, so the first two prizes are never shown.
    prizes, left = real("nights/pokerstars/*", chips_in_play=864_000)
    assert (any(prizes), left[-1]) == (False, 3)


def test_a_summary_that_rises_gives_no_ladder(cli):
    summary = scribe.summary(NAMES[:4], [15, 21.8])
    text = hand([750] * 4) + summary
    context, _ = known(text)
    assert (context.prizes, read_spot(text).prizes) == (None, None)
    assert "2nd $21.80, more than 1st" in context.prize_assumptions[0]
    assert "after a deal" in cli.error("pushfold", "--from-hand", text)
    assert cli.json("equity", "--stacks", "5,3", "--prizes", summary)["prizes"] == [15, 21.8]


@pytest.mark.parametrize(
    ("prizes", "title", "more", "is_warned"),
    [
        ([20, 20], "", "", True),
        ([20, 20, 8], "", "", True),
        ([20, 20, 20, 8], "", "", True),
        ([20, 20, 20], "", "", False),
        ([20, 20], "Double or Nothing", "", False),
        ([20, 20, 8], "Sunday Satellite", "", False),
        ([20, 20, 8], "", "Target Tournament #9 Buy-In: $20.00\n", False),
    ],
)
def test_an_even_chop_is_warned_of(cli, prizes, title, more, is_warned):
    summary = scribe.summary(NAMES[:6], prizes).replace("Total Prize", f"{more}Total Prize")
    context, _ = known(hand([750] * 6) + summary, title=title)
    assert list(context.prizes) == prizes
    assert [one.code for one in context.prize_notices] == ["prizes_after_a_deal"] * is_warned
    assert not cli.json("equity", "--stacks", "5,3,2,1", "--prizes", summary)["warnings"]


@pytest.mark.parametrize(
    ("hero", "against", "why"),
    [(2, 1, "had folded"), (2, 4, "was not all in"), (4, 2, None)],
)
def test_a_call_that_did_not_happen(cli, hero, against, why):
    text = scribe.pokerstars(play([900] * 4, scripted("fold", "push", "fold", "call")))
    args = ["--from-hand", text, "--single-table", "--prizes", "65,35", "--win", "50%"]
    warnings = cli.json("call", *args, "--hero", str(hero), "--against", str(against))["warnings"]
    assert [why in one for one in warnings if "did not happen" in one] == [True] * bool(why)
