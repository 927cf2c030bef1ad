"""What is particular to Ignition, iPoker, Poker Now and CoinPoker."""

import re
import tracemalloc
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

import scribe
from dealer import play, random_hand, scripted
from icmkit import read_hands
from icmkit.readers.histories.hand import posting_fault
from scribe import ignition, ipoker, poker_now, poker_now_entries, poker_now_log

CARDS = "As Ah Ks Kh Qs Qh 2c 3d 7c 8d Jc"
WALK = play([1000, 1000, 1000], scripted())
SHOWDOWN = play([100, 300, 500], scripted(*["push"] * 3), id=2, blinds=(5, 10), cards=CARDS)


def only(source):
    hands = read_hands(source)
    assert hands.skipped == []
    (hand,) = hands
    return hand


def nets(hand):
    return [one.net for one in hand.players]


def as_unnamed_posts(text):
    return re.sub(r'type="(1|2|15)" sum="(7|30|20)"', r'type="7" sum="\2"', text)


@pytest.mark.parametrize(
    "write", [ignition, scribe.coinpoker, poker_now, lambda hand: as_unnamed_posts(ipoker(hand))]
)
@pytest.mark.parametrize(
    ("stacks", "ante"),
    [([900, 900, 30], 0), ([900, 30, 900], 10), ([7, 900, 900], 10), ([900, 30, 40], 10)],
)
def test_a_post_that_is_all_in(write, stacks, ante):
    dealt = play(stacks, scripted(*[100] * (stacks[0] > 7 and stacks[2] < 100)), ante=ante)
    hand, twin = only(write(dealt)), only(scribe.pokerstars(dealt))
    assert (hand.actions, nets(hand)) == (twin.actions, nets(twin))
    assert posting_fault(hand) is None
    if max(stacks[1:]) > 100:  # or else only a stated level could tell
        assert (hand.small_blind, hand.big_blind) == (50, 100)


@pytest.mark.parametrize("write", [ipoker, poker_now])
def test_a_lost_line_in_a_whole_file(write):
    for seed in range(6):
        dealt = random_hand(seed)
        whole, lines = only(write(dealt)), write(dealt).splitlines()
        cuts = [lines[:at] for at in range(1, len(lines))]
        for damage in [lines[:at] + lines[at + 1 :] for at in range(len(lines))] + cuts:
            hands = read_hands("\n".join(damage) + "\n")
            assert [nets(hand) for hand in hands] == [nets(whole)] or hands.skipped


@pytest.mark.parametrize(
    ("name", "buy_in", "title"),
    [
        (
            "HH20260301-2015 - 77 - STT - Double-Up (Turbo) - $1,000-$7.50 - HOLDEM - NL - "
            "Tourney No.7001.txt",
            "$1,000+$7.50",
            "STT - Double-Up (Turbo)",
        ),
        ("HH1_-_77_-_MTT_-_Nightly_-_TT_5-_0.50_-_HOLDEM.txt", "$5+$0.50", "MTT - Nightly"),
        ("HH1 - 77 - STT - Turbo - $5-$0.50 - HOLDEM - NL - Tourney No.9.txt", "", ""),
        ("night - 2026-03.txt", "", ""),
    ],
)
def test_ignition_has_the_buy_in_in_the_files_name(tmp_path, name, buy_in, title):
    (tmp_path / name).write_text(ignition(WALK))
    hand = only(tmp_path)
    assert (hand.buy_in, hand.title) == (buy_in, title)


def test_ignition_repeats_lines_and_states_finishes():
    text = re.sub(r".* : (All-in|Hand Result).*\n", r"\g<0>" * 3, ignition(SHOWDOWN))
    ends = "Dealer  [ME] : Ranking 1\nDealer  [ME] : Prize Cash [$1,020.50]\n*** SUMMARY"
    hand = only(text.replace("*** SUMMARY", ends))
    assert nets(hand) == [200, 100, -300]
    assert (hand.hero, hand.players[0].place, hand.players[0].prize) == (
        "Dealer [ME]",
        1,
        "$1,020.50",
    )


def test_an_old_bovada_hand_has_its_board_only_in_the_summary():
    text = re.sub(r"\*\*\* (FLOP|TURN|RIVER).*\n", "", ignition(SHOWDOWN))
    assert only(text + "Board [2c 3d 7c 8d Jc]").board == "2c3d7c8dJc"


def test_ipoker_gives_the_result_to_the_hand_that_ends_it():
    result = "<place>3</place><win>€7.50</win>"
    bust = play(
        [100, 300, 500], scripted("push", "push"), id=3, cards="Qs Qh As Ah Ks Kh 2c 3d 7c 8d Jc"
    )
    first, last = read_hands(ipoker(WALK, bust, result=result))
    assert [(one.players[0].place, one.players[0].prize) for one in (first, last)] == [
        (None, None),
        (3, "€7.50"),
    ]
    assert (last.tournament, last.title, last.buy_in) == ("7001", "Twister", "€4.65+€0.35")
    assert only(ipoker(WALK, result=result)).players[0].place is None  # moved to another table


def test_ipoker_expands_no_entity():
    text = ipoker(WALK).replace("<session", '<!DOCTYPE s [<!ENTITY who "Zed">]><session')
    assert only(text.replace("Bo", "&who;&amp;")).players[1].name == "&who;&"


@pytest.mark.slow
def test_ipoker_streams_even_on_one_line(tmp_path):
    hands = [replace(WALK, id=number) for number in range(1, 1500)]
    (tmp_path / "a.xml").write_text(ipoker(*hands).replace("\n", ""), "utf-8")
    only(ipoker(WALK))
    tracemalloc.start()
    assert sum(1 for _ in read_hands(tmp_path)) == len(hands)
    held = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert held < (tmp_path / "a.xml").stat().st_size


def test_ipoker_text_that_deals_every_shown_hand_names_no_hero():
    text = scribe.ipoker_text(SHOWDOWN).replace("Dealt to", "Dealt to Cy [SQ HQ]\nDealt to")
    assert only(text).hero is None


def test_titles_and_buy_ins():
    found = [only(write(WALK)) for write in (scribe.coinpoker, scribe.old_coinpoker)]
    assert {(one.title, one.buy_in) for one in found} == {("₮5.50 Nightcap", "₮5.50")}
    assert only(scribe.coinpoker(WALK).replace("5.50 Nightcap", "500 GTD")).buy_in == ""
    hand = only(scribe.ipoker_text(WALK))
    assert (hand.tournament, hand.title, hand.buy_in) == ("7001", "Twister", "€4.65 + €0.35")


def test_poker_now_says_that_it_is_taken_as_a_tournament(cli, tmp_path):
    log = tmp_path / "poker_now_log_ab-C.csv"
    called = play([900] * 2, scripted("push", "call"), id=2, names=["Bo", "Ann"], hero=1)
    log.write_text(poker_now(WALK, called), "utf-8")
    hands = read_hands(log)
    assert [(one.id, one.tournament) for one in hands] == [("1", "ab-C"), ("2", "ab-C")]
    assert [one.code for one in hands.notices] == ["read_as_tournament"]
    call = ("call", "--from-hand", log, "--hand-id", "2", "--single-table", "--prizes", "70,30")
    for command in (("hands", log), call):
        result = cli.run(*command)
        assert "read as a tournament" in " ".join((result.stdout + result.stderr).split())


def test_poker_now_finds_its_owner():
    def heroes(*hands):
        entries = [one for hand in hands for one in poker_now_entries(hand, hero_shows=False)]
        read = read_hands(poker_now_log(entries))
        return {one.hero for one in read}, [one.code for one in read.notices][1:]

    assert heroes(WALK) == ({None}, ["hero_unknown"])
    assert heroes(WALK, SHOWDOWN) == ({"Ann"}, [])
    others_show = play([1000] * 3, scripted("fold", "push", "call"), id=2)
    assert heroes(WALK, others_show) == ({"Ann"}, [])


def test_poker_now_in_a_spreadsheets_hands():
    header, *rows = poker_now(WALK, SHOWDOWN).splitlines()
    expected = [nets(hand) for hand in read_hands(poker_now(WALK, SHOWDOWN))]
    for lines in (
        [header, *rows[::-1]],
        [header, *(row[:-15] + "1E+14" for row in rows)],
        ["Friday", f"note,{header},", *("," + row.replace("'", "’") for row in rows)],
    ):
        assert [nets(hand) for hand in read_hands("\n".join(lines))] == expected


def entries(*middle):
    stacks = '#1 "Al @ a" (20.00) | #2 "Al @ b" (20.00) | #4 "Cy @ c" (20.00) | #7 "Di @ d" (5.50)'
    return [
        "-- starting hand #1 (No Limit Texas Hold'em) (dead button) --",
        f"Player stacks: {stacks}",
        '"Al @ a" posts a small blind of 0.10',
        '"Al @ b" posts a big blind of 0.20',
        *middle,
        "-- ending hand #1 --",
    ]


def test_poker_now_straddles_missed_blinds_and_cents():
    log = entries(
        '"Cy @ c" posts a straddle of 0.40',
        '"Di @ d" posts a missing small blind of 0.10',
        '"Di @ d" posts a missed big blind of 0.20',
        '"Di @ d" raises to 1.50',
        *(f'"{name}" folds' for name in ("Al @ a", "Al @ b", "Cy @ c")),
        'Uncalled bet of 1.10 returned to "Di @ d"',
        '"Di @ d" collected 1.20 from pot',
    )
    hand = only(poker_now_log(log))
    assert [one.name for one in hand.players] == ["Al @ a", "Al @ b", "Cy", "Di"]
    assert (nets(hand), hand.big_blind) == ([-0.1, -0.2, -0.4, 0.7], 0.2)
    assert posting_fault(hand)


def test_poker_now_run_twice():
    log = entries(
        '"Cy @ c" raises to 6.00',
        '"Di @ d" calls 5.50 and go all in',
        *(f'"{name}" folds' for name in ("Al @ a", "Al @ b")),
        "Flop:  [2♣, 3♣, 10♦]",
        "Turn: 2♣, 3♣, 10♦ [K♠]",
        "River: 2♣, 3♣, 10♦, K♠ [K♥]",
        "Flop (second run):  [4♣, 5♣, 9♦]",
        '"Cy @ c" collected 5.65 from pot with Pair, K\'s',
        '"Di @ d" collected 5.65 from pot with Pair, 9\'s on the second run',
    )
    hand = only(poker_now_log(log))
    assert (nets(hand), hand.board, hand.run_twice) == (
        [-0.1, -0.2, 0.15, 0.15],
        "2c3cTdKsKh",
        True,
    )


def test_a_poker_now_log_that_is_cut_at_both_ends():
    log = [one for hand in (SHOWDOWN, WALK, replace(WALK, id=3)) for one in poker_now_entries(hand)]
    hands = read_hands(poker_now_log(log[4:-5]))
    assert [one.id for one in hands] == ["1"]
    assert [one.code for one in hands.skipped] == ["damaged", "partial_hand"]


def test_real_files(corpus):
    hands = read_hands(corpus / "more-sites")
    assert Counter(one.site for one in hands) == {"Ignition": 150, "iPoker": 44, "Poker Now": 147}
    codes = Counter(one.code for one in hands.skipped)
    assert codes == {"other_game": 25, "damaged": 1, "other_language": 1}
    assert not any(map(posting_fault, hands))


@pytest.mark.parametrize("name", ["Double-Up", "GSPO9", "SNG-2000", "Freeroll", "pgl6kvq"])
def test_real_stacks_carry_over(corpus, name):
    (path,) = (corpus / "more-sites").glob(f"*/*{name}*")
    for before, after in pairwise(read_hands(path)):
        stacks = {one.seat: one.stack for one in after.players}
        stayed = [one for one in before.players if one.seat in stacks]
        assert [one.stack + one.net for one in stayed] == [stacks[one.seat] for one in stayed]
        assert after.players[after.index_of(after.hero)].cards


def test_888_names_the_runout():
    text = scribe.pacific(SHOWDOWN)
    worded = re.sub(r"(?m)^(?=.* collected )", "First runout ", text)
    worded = worded.replace("** Dealing flop", "** First runout **\n** Dealing flop")
    assert worded.count("First runout") > 1
    assert nets(only(worded)) == nets(only(text))
    twice = only(f"{worded.rstrip()}\n** Second runout **\n** Dealing river ** [ 9h ]\n")
    assert (twice.board, twice.run_twice) == (only(text).board, True)


def test_coinpoker_gives_the_chips_added_for_an_all_in_raise():
    text = scribe.pokerstars(SHOWDOWN)
    heading = "CoinPoker Hand #2: Tournament #7, ₮3 Owl Hold'em No Limit (5/10 ante 0 play)\n"
    bare, count = re.subn(r"raises \d+ to 300 and", "raises 295 and", text.partition("\n")[2])
    assert count == 1
    assert only(heading + bare).actions == only(text).actions


@pytest.mark.parametrize(
    ("stacks", "ante"), [([900, 900, 30], 0), ([900, 30, 900], 0), ([7, 900, 900], 10)]
)
def test_ipoker_text_marks_a_short_post(stacks, ante):
    dealt = play(stacks, scripted(), ante=ante)
    text = scribe.ipoker_text(dealt)
    marked, count = re.subn(r"(Post \w+)(?= \D?(?:30|7)\b)", r"\1 Allin", text)
    assert count == 1
    assert only(marked).actions == only(scribe.pokerstars(dealt)).actions


def test_an_ipoker_session_that_is_cut_short_has_no_result():
    bust = play([500, 100, 300], scripted("push", "push"), cards=CARDS)
    text = ipoker(bust, result="<place>1</place><win>€15</win>")
    assert only(text).players[0].place == 1
    assert only(text.partition("</session>")[0]).players[0].place is None


@pytest.mark.parametrize("broken", ["<![x[", "<!--", "<script>"])
def test_broken_xml_between_ipoker_games_loses_none(broken):
    text = ipoker(WALK, SHOWDOWN).replace("</game>", f"</game>{broken}\n")
    assert len(list(read_hands(text))) == 2


def test_poker_now_logs_a_call_as_a_raise():
    log = entries(
        '"Cy @ c" folds',
        '"Di @ d" raises to 5.50 and go all in',
        '"Al @ a" folds',
        '"Al @ b" raises to 5.50',
        "Flop: [J♣, 5♥, 5♦]",
        "Turn: J♣, 5♥, 5♦ [2♣]",
        "River: J♣, 5♥, 5♦, 2♣ [9♠]",
        '"Di @ d" collected 11.10 from pot',
    )
    hand = only(poker_now_log(log))
    assert (hand.pot, hand.actions[-1].verb) == (11.1, "call")


def test_a_missed_big_blind_takes_in_the_small_blind():
    log = entries(
        '"Al @ a" posts a missed big blind of 0.20',
        '"Cy @ c" raises to 1.00',
        *(f'"{name}" folds' for name in ("Di @ d", "Al @ a", "Al @ b")),
        'Uncalled bet of 0.80 returned to "Cy @ c"',
        '"Cy @ c" collected 0.60 from pot',
    )
    assert nets(only(poker_now_log(log))) == [-0.2, -0.2, 0.4, 0]


def test_poker_now_states_its_blinds():
    def dead_small_blind(number, big, *during):
        return [
            f"-- starting hand #{number} (No Limit Texas Hold'em) (dead button) --",
            'Player stacks: #1 "Al @ a" (900) | #2 "Cy @ c" (900)',
            f'"Al @ a" posts a big blind of {big}',
            *during,
            '"Cy @ c" folds',
            f'"Al @ a" collected {big} from pot',
            f"-- ending hand #{number} --",
        ]

    changes = [
        "The game's small blind was changed from 10 to 25.",
        "The game's big blind was changed from 25 to 75.",
    ]
    log = [*dead_small_blind(1, 25, *changes), *dead_small_blind(2, 75), *dead_small_blind(3, 200)]
    blinds = [(hand.small_blind, hand.big_blind) for hand in read_hands(poker_now_log(log))]
    assert blinds == [(10, 25), (25, 75), (100, 200)]


def test_an_ignition_tournament_id_with_a_letter(tmp_path):
    path = tmp_path / "HH1 - 1 - MTT - Turbo - $10-$1 - HOLDEM - NL -Tourney No.M-7001.txt"
    path.write_text(ignition(WALK).replace("Tournament #", "Tournament #M-"), "utf-8")
    assert (only(path).tournament, only(path).buy_in) == ("M-7001", "$10+$1")


def test_phh_with_a_currency_and_equal_names():
    text = re.sub(r"(?m)^players = .*\n", "", scribe.phh(SHOWDOWN))
    hand = only(f"currency = 'USD'\nplayers = ['Al', 'Bo', 'Al']\n{text}")
    assert [player.name for player in hand.players] == ["Al (p1)", "Bo", "Al (p3)"]
    assert nets(hand) == nets(only(text))
    assert [notice.code for notice in hand.notices] == ["read_as_tournament"]
