import csv
import io
import re
import tracemalloc
import zipfile
from collections import Counter
from itertools import islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scribe
from dealer import play, random_hand, scripted
from icmkit import InputError, read_hands
from icmkit.readers.histories.hand import preflop_order
from scribe import SITES, TEXT_SITES, names_at, pokerstars

sites = pytest.mark.parametrize("write", SITES, ids=lambda write: write.__name__)
ODD_NAMES = [
    "Al",
    "Al folds",
    "Al: calls 50",
    "Seat 1: Bo (5)",
    "*** FLOP ***",
    "Total pot 9",
    "Dealt to Al",
    'Zoë "[Ah Kh]"',
    "=1+1 (90 in chips)",
]
WALK = play([1000, 1000, 1000], scripted())
SHOWDOWN = play(
    [100, 300, 500],
    scripted("push", "push", "push"),
    id=2,
    blinds=(5, 10),
    cards="As Ah Ks Kh Qs Qh 2c 3d 7c 8d Jc",
)


def only(text):
    hands = read_hands(text)
    assert hands.skipped == []
    (hand,) = hands
    return hand


def reasons(source):
    return [one.reason for one in read_hands(source).skipped]


@sites
def test_made_up_hands_read_back(write):
    for seed in range(150):
        dealt = random_hand(seed, ODD_NAMES if seed % 3 == 0 else None)
        hand, names = only(write(dealt)), names_at(write, dealt)
        read = {one.name: (one.stack, one.ante, one.net) for one in hand.players}
        for name, stack, net in zip(names, dealt.stacks, dealt.nets, strict=True):
            # PHH does not say who gets an odd chip.
            assert read[name] == (
                stack,
                dealt.ante,
                pytest.approx(net, abs=3 * (write is scribe.phh)),
            )
        assert (hand.big_blind, hand.pot, sum(one.net for one in hand.players)) == (
            100,
            dealt.pot,
            0,
        )
        assert hand.players[hand.index_of(names[dealt.hero])].cards == "".join(
            dealt.cards[dealt.hero]
        )
        assert hand.hero == (None if write is scribe.phh else names[dealt.hero])
        assert [hand.players[at].name for at in preflop_order(hand)] == names


@sites
def test_known_figures(write):
    def nets(dealt):
        real = dict(zip(names_at(write, dealt), dealt.names, strict=True))
        return {real[one.name]: one.net for one in only(write(dealt)).players}

    assert nets(WALK) == {"Ann": 0, "Bo": -50, "Cy": 50}
    assert nets(SHOWDOWN) == {"Ann": 200, "Bo": 100, "Cy": -300}
    antes = only(write(play([1000] * 3, scripted(), ante=10)))
    assert sum(action.chips for action in antes.actions) == 180


@pytest.mark.parametrize("write", TEXT_SITES, ids=lambda write: write.__name__)
def test_a_lost_line_never_gives_wrong_chips_or_loses_a_hand_unsaid(write):
    for seed in range(6):
        dealt = random_hand(seed)
        lines = write(dealt).splitlines()
        nets = zip(names_at(write, dealt), dealt.nets, strict=True)
        truth = {name: net for name, net in nets if net}
        for damage in [lines[:at] + lines[at + 1 :] for at in range(len(lines))] + [
            lines[:at] for at in range(2, len(lines))
        ]:
            hands = read_hands(write(WALK) + "\n".join(damage) + "\n" + write(SHOWDOWN))
            read = list(hands)
            assert len(read) + len(hands.skipped) == 3
            assert read[0].pot == 100 and read[-1].pot == 700
            if len(read) == 3 and write is not scribe.old_partypoker:
                assert {one.name: one.net for one in read[1].players if one.net} == truth


@settings(max_examples=400)
@given(st.sampled_from(SITES), st.integers(0, 50), st.data())
def test_any_garbling_gives_a_sound_hand_or_a_reason(write, seed, data):
    pieces = re.split(r"(\s|\d+)", write(random_hand(seed)))
    assert len(list(read_hands("".join(pieces) + "\n"))) == 1  # before it is garbled
    junk = st.sampled_from(["", "0", "7", "9" * 30, "1.5", "²", "-1", "\n", "[", "Ann", "k", "/"])
    for at, piece in data.draw(
        st.lists(st.tuples(st.integers(0, len(pieces) - 1), junk), max_size=3)
    ):
        pieces[at] = piece
    hands = read_hands("".join(pieces) + "\n")
    assert [sum(one.net for one in hand.players) for hand in hands] == [0] or hands.skipped


@pytest.mark.parametrize(
    ("write", "old", "new", "reason"),
    [
        (pokerstars, "Total pot 700", "Total pot 750", "pot of 700, but the site states 750"),
        (pokerstars, "Ann collected 300", "Ann collected 700", "the winners collect 1,100"),
        (pokerstars, "Bo collected", "Ann collected", '"Ann" cannot have won 700'),
        (pokerstars, "[Ks Kh]", "[As Kh]", "dealt twice"),
        (pokerstars, "Hold'em No Limit", "Omaha Pot Limit", "not no-limit hold'em"),
        (pokerstars, "Hold'em No Limit", "6+ Hold'em No Limit", "not no-limit hold'em"),
        (pokerstars, "Hold'em No Limit", "Swap Hold'em No Limit", "not no-limit hold'em"),
        (scribe.ggpoker, "Hold'em No Limit - Level4(5/", "ShortDeck No Limit - Level4(", "not no-"),
        (pokerstars, "Hold'em No Limit", "Hold'em Limit", "not no-limit hold'em"),
        (pokerstars, "Tournament #7001, $9.20+$0.80 USD", "", "a cash game"),
        (scribe.ggpoker, "TM2: Tournament #7001, Omaha Lovers $5", "RC2:", "a cash game"),
        (scribe.winamax, 'Tournament "Soir (2)"', "CashGame", "a cash game"),
        (scribe.winamax, "Holdem no limit", "Omaha pot limit", "not no-limit hold'em"),
        (scribe.wpn, "Game Hand #2 - Tournament #7001", "Hand #2", "a cash game"),
        (scribe.wpn, "No Limit", "Fixed Limit", "not no-limit hold'em"),
        (scribe.old_wpn, ", Table 1", "", "a cash game"),
        (scribe.pacific, "Tournament #7001 $5 + $0.50 - Table", "Table Oslo", "a cash game"),
        (scribe.pacific, "No Limit Holdem", "Pot Limit Omaha", "not no-limit hold'em"),
        (scribe.partypoker, "(SNG Tournament #7001) (Buyin $4.8 + $0.2)", "", "a cash game"),
        (scribe.partypoker, "(NL)", "(FL)", "not no-limit hold'em"),
        (scribe.coinpoker, "Tournament '₮5.50 Nightcap' '7001'", "Table '31'", "a cash game"),
        (scribe.coinpoker, "NLH", "PLO", "not no-limit hold'em"),
        (scribe.old_coinpoker, "Tournament #7001, ₮5.50 Nightcap", "", "a cash game"),
        (scribe.old_coinpoker, "Hold'em No Limit", "Omaha Pot Limit", "not no-limit hold'em"),
        (scribe.ignition, "Tournament #7001 TBL#1, Turbo- Level 4 (5/10)", "No Limit", "a cash"),
        (scribe.ignition, "HOLDEM", "OMAHA HiLo", "not no-limit hold'em"),
        (scribe.ignition, "Turbo-", "Limit-", "not no-limit hold'em"),
        (scribe.ipoker_text, "Tournament 2026", "€0.05/€0.10 2026", "a cash game"),
        (scribe.ipoker_text, "Texas Hold'em NL", "Omaha PL", "not no-limit hold'em"),
        (scribe.ipoker, "tournament", "table", "a cash game"),
        (scribe.ipoker, "Holdem NL", "Holdem L", "not no-limit hold'em"),
        (scribe.ipoker, 'type="23"', 'type="99"', 'type "99" in round 1 is not known'),
        (scribe.ipoker, 'bet="100"', 'bet="90"', "not the 90 that the site states"),
        (scribe.poker_now, "No Limit Texas Hold'em", "Pot Limit Omaha Hi", "not no-limit hold'em"),
        (scribe.poker_now, "♠", "?", "lost their suits"),
        (scribe.phh, "'NT'", "'PO'", "not no-limit hold'em"),
        (scribe.phh, "hand =", "finishing_stacks = [400, 200, 301]\nhand =", "winners collect"),
    ],
)
def test_a_hand_is_skipped_with_its_reason(write, old, new, reason):
    assert old in write(SHOWDOWN)
    (found,) = reasons(write(SHOWDOWN).replace(old, new))
    assert reason in found


def test_what_seats_and_chat_can_say():
    text = pokerstars(WALK).replace(
        "(1000 in chips)", "(1000 in chips, $2.50 bounty) is sitting out"
    )
    text = text.replace("Bo: posts", "Seat 5: Di (700 in chips) out of hand (moved)\nBo: posts")
    chat = (
        'Bo said, "Ann: calls 100"\nCy said, "PokerStars Hand #5: Tournament"\nAnn is connected\n'
    )
    hand = only("Your mail\n" + text.replace("Ann: folds", chat + "Ann: folds"))
    assert [(one.bounty, one.dealt_in) for one in hand.players] == [(2.5, True)] * 3 + [(0, False)]
    assert (hand.progressive, hand.line, hand.table_size) == (True, 2, 9)
    fixed = only(pokerstars(WALK).replace("$9.20+$0.80", "$8+$1.20+$0.80"))
    assert (fixed.players[0].bounty, fixed.progressive) == (1.2, False)
    assert only(scribe.ggpoker(WALK)).players[0].bounty is None
    waiting = "Seat 4: Di will be allowed to play after the button\nBo posts"
    assert only(scribe.wpn(WALK).replace("Bo posts", waiting)).waiting == 1
    unsized = {scribe.old_wpn, scribe.old_partypoker, scribe.ignition, scribe.poker_now, scribe.phh}
    sizes = [only(write(SHOWDOWN)).table_size for write in SITES]
    assert sizes == [None if write in unsized else 9 for write in SITES]


@pytest.mark.parametrize("write", TEXT_SITES, ids=lambda write: write.__name__)
def test_a_hand_that_went_through_a_mail_program(write):
    typeset = write(SHOWDOWN).translate(str.maketrans(" '-", "\u00a0’–"))
    assert only(typeset) == only(write(SHOWDOWN))


def test_other_headings_and_endings():
    text = pokerstars(SHOWDOWN).replace("2026/03/01 20:15:00 ET", "2008/01/01 - 12:00:00 (ET)")
    text = text.replace("Bo: shows [Ks Kh]", "Ann wins the tournament - congratulations!")
    hand = only(text + "Seat 2: Bo (small blind) mucked [Ks Kh]")
    assert (hand.big_blind, hand.players[0].place, hand.players[1].cards) == (10, 1, "KsKh")
    assert "has no seat" in reasons(pokerstars(WALK).replace("Ann (1000 in chips)", "Ann (10"))[0]
    chat = "Bo: see Game Hand #5 - lol\nBo: Seat 3 is the button\nCy: he folds\nAnn folds"
    text = scribe.old_partypoker(WALK)
    assert only(text.replace("Ann folds", chat)) == only(text)


def test_a_short_big_blind_leaves_the_level_and_the_price_alone():
    hand = only(pokerstars(play([1000, 1000, 30], scripted(100, "fold"))))
    assert (hand.small_blind, hand.big_blind) == (50, 100)
    assert (hand.actions[2].verb, hand.actions[2].chips) == ("call", 100)


def test_an_odd_chip_goes_to_the_first_winner_after_the_button():
    cards = "2c 3d 4c 5d 2d 3c As Ks Qs Js Ts"
    hand = only(scribe.phh(play([1000] * 3, scripted("call", "fold"), ante=1, cards=cards)))
    # The button and the big blind put in 101 each, and share 253.
    assert {one.name: one.net for one in hand.players} == {"Ann": 25, "Bo": -51, "Cy": 26}


def test_phh_antes_and_repeats():
    short = play(
        [30, 1000, 1000], scripted("call"), ante=100, cards="As Ah Ks Kh Qs Qh 2c 3d 7c 8d Jc"
    )
    text = scribe.phh(short)
    assert only(text + "ante_trimming_status = true").players[2].net == 60
    assert only(text).players[2].net == 200  # as pokerkit has it
    assert len(list(read_hands([text, text, text.replace("Jc", "Qc")]))) == 2


def test_folders_zips_encodings_and_repeats(tmp_path):
    texts = [write(random_hand(seed, ["Zoë", "Bo", "Cy"])) for seed, write in enumerate(SITES)]
    (tmp_path / "deep/er").mkdir(parents=True)
    for at, encoding in enumerate(["utf-8-sig", "utf-16", "utf-16-le", "cp1252"]):
        (tmp_path / f"deep/er/{at}.txt").write_text(texts[at], encoding, newline="\r\n")
    joined = (
        texts[4].strip().encode("cp1252") + texts[6].strip().encode() + texts[7].encode("utf-8-sig")
    )
    (tmp_path / "joined").write_bytes(joined)
    with zipfile.ZipFile(tmp_path / "night.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a/one.txt", texts[5] + texts[0])
        archive.writestr("two.phhs", f"[1]\n{texts[-1]}\n[2]\n{scribe.phh(WALK)}")
        archive.writestr("__MACOSX/._one.txt", b"\0\1")
    (tmp_path / "cut.zip").write_bytes((tmp_path / "night.zip").read_bytes()[:90])
    (tmp_path / "photo.png").write_bytes(b"\x89PNG" + bytes(range(256)))
    hands = read_hands(tmp_path)
    assert Counter(one.name for hand in hands for one in hand.players)["Zoë"] == 9
    assert (len(list(hands)), hands.duplicates) == (10, 1)
    assert [(one.file[-7:], one.reason[:7]) for one in hands.skipped] == [
        ("cut.zip", "cannot "),
        ("oto.png", "no hand"),
    ]


@pytest.mark.slow
def test_reading_streams(tmp_path):
    def peak(count):
        text = pokerstars(WALK)
        (tmp_path / "many.txt").write_text(
            "".join(text.replace("#1:", f"#{n}:") for n in range(count))
        )
        tracemalloc.start()
        assert sum(1 for _ in read_hands(tmp_path)) == count
        held = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return held

    peak(10)
    assert peak(4000) < 800_000 < (tmp_path / "many.txt").stat().st_size / 1.5
    steps = []
    assert (
        len(list(islice(read_hands(tmp_path, progress=lambda *step: steps.append(step)), 5))) == 5
    )
    assert steps[-1][0] < steps[-1][1] / 100


def test_the_command(cli, tmp_path):
    named = play([1000] * 2, scripted(), names=["=1+1", "\x1b[31mBo"])
    (tmp_path / "a.txt").write_text(
        pokerstars(named) + pokerstars(SHOWDOWN).replace("pot 700", "pot 7")
    )
    answer = cli.json("hands", tmp_path)
    assert [one["net"] for one in answer["hands"][0]["players"]] == [-50, 50]
    line = pokerstars(named).count("\n") + 1
    assert [(one["file"], one["line"]) for one in answer["skipped"]] == [
        (str(tmp_path / "a.txt"), line)
    ]
    result = cli.run("hands", tmp_path, "--format", "csv")
    assert [row["name"] for row in csv.DictReader(io.StringIO(result.stdout))] == [
        "'=1+1",
        "\\x1b[31mBo",
    ]
    assert "site states 7" in result.stderr
    long_id = "118267374808858625-31-1343075816-1343075816"
    assert long_id in cli.text("hands", scribe.winamax(WALK).replace("#1 -", f"#{long_id} -"))
    assert "Read 1 hand" in cli.text("hands", "-", stdin=pokerstars(WALK))
    assert (
        "Hands: 1" in cli.run("hands", tmp_path / "a.txt", "--output", tmp_path / "a.xlsx").stderr
    )
    assert "no hands here" in cli.error("hands", tmp_path / "a.xlsx")
    assert "cannot read" in cli.error("hands", tmp_path / "missing")
    with pytest.raises(InputError, match="Give a path"):
        read_hands(5)


def test_every_real_hand_is_read(corpus):
    hands = read_hands(corpus / "hands")
    read = Counter(hand.site for hand in hands)
    assert (hands.skipped, hands.duplicates) == ([], 0)
    assert read == {
        "PokerStars": 205, "GGPoker": 61, "888": 30, "WPN": 13,
        "partypoker": 10, "Winamax": 7, "PHH": 1
    }  # fmt: skip


def test_real_stacks_carry_over_to_the_next_hand(corpus):
    """The site's next hand is a witness that the replay does not use."""
    hands, checked = list(read_hands(corpus / "hands")), 0
    # The files of consecutive hands, without rebuys.
    for name in ("HUSNG-0.25", "202006", "T99999", "Play-STT", "DONturbo", "FullHist", "Hyper"):
        for before, after in pairwise(one for one in hands if name in one.file):
            stacks = {one.name: one.stack for one in after.players}
            stayed = [one for one in before.players if one.name in stacks]
            assert [one.stack + one.net for one in stayed] == [stacks[one.name] for one in stayed]
            checked += len(stayed)
    assert checked == 1224
