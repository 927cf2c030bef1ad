"""Sites and languages that are named, and not read."""

import pytest

import scribe
from dealer import play, scripted
from icmkit import read_hands

WALK = play([1000, 1000, 1000], scripted())
ENGLISH = scribe.pokerstars(WALK)
# Enough to put what follows past the start of the file.
LONG = "".join(ENGLISH.replace("#1:", f"#{number}:") for number in range(2, 30))


def translated(text, **words):
    for english, local in words.items():
        text = text.replace(english.replace("_", " "), local)
    return text


@pytest.mark.parametrize(
    ("first", "site"),
    [
        ("Full Tilt Poker Game #5: $5 Sit & Go (7), Table 1 - 15/30", "Full Tilt"),
        ("BetOnline Poker Game #5: Tournament #7: Hold'em No Limit (15/30)", "BetOnline"),
        ("SwCPoker Hand #5: Tournament #7, Hold'em No Limit - Level I (15/30)", "SwC"),
        ("***** Betfair Poker Hand History for Game 5 *****", "Betfair"),
        ("Hand #5-1 - 2026-03-01 20:15:00", "Mavens"),
        ("PokerBros Hand #5: Tournament #7, Hold'em No Limit - Level I (15/30)", "PokerBros"),
        ("WPT Global Hand #5: Tournament #7, Hold'em No Limit - Level I (15/30)", "WPT Global"),
        ("PPPoker Hand #5: Tournament #7, Hold'em No Limit - Level I (15/30)", "PPPoker"),
        ("Red Kite Poker Hand #RK500001", "Red Kite Poker"),
    ],
)
@pytest.mark.parametrize("before", ["", LONG], ids=["alone", "after others"])
def test_a_site_is_named_once(first, site, before):
    hands = read_hands(before + f"{first}\nSeat 1: Al (1,500)\n*** HOLE CARDS ***\nAl folds\n" * 3)
    assert [(one.code, site in one.reason) for one in hands.skipped] == [("other_site", True)]
    assert len(list(hands)) == before.count("HOLE")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (translated(ENGLISH, Tournament="Turnier", Seat="Platz", folds="passt"), "German"),
        (translated(ENGLISH, Tournament="Toernooi", folds="past"), "Dutch"),
        (translated(ENGLISH, Tournament="Turnering", Seat="Plats", folds="lägger sig"), "another"),
        (
            translated(
                ENGLISH,
                PokerStars_Hand="Mano PokerStars",
                Tournament="Torneo",
                Seat="Posto",
                folds="passa",
            ),
            "in Italian",
        ),
        (translated(scribe.pacific(WALK), Tournament="Torneo", Seat="Asiento"), "in Spanish,"),
        (translated(scribe.partypoker(WALK), Tournament="Турнир", Seat="Место"), "Russian"),
        (translated(scribe.winamax(WALK), Tournament="Tournoi", Seat="Siège"), "French"),
        ("Torneio PokerStars #70010, No Limit Hold'em\n3 jogadores\n", "Portuguese"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
@pytest.mark.parametrize("before", ["", LONG], ids=["alone", "after others"])
def test_a_language_is_named_once(text, language, before):
    hands = read_hands(before + text.replace("#7001", "#70010") * 3)
    (skipped,) = hands.skipped
    assert skipped.code == "other_language"
    assert language in skipped.reason and "to English" in skipped.reason
    assert len(list(hands)) == before.count("HOLE")


def test_each_file_is_named():
    german = translated(ENGLISH, Tournament="Turnier", Seat="Platz", folds="passt")
    assert len(read_hands([german, german]).skipped) == 2


def test_foreign_words_do_not_make_a_foreign_history():
    chat = 'Bo said, "PokerStars Torneio #12345, desiste"\nAnn: folds'
    assert read_hands(ENGLISH.replace("Ann: folds", chat)).skipped == []
    (skipped,) = read_hands("Platz 1: Ann (500)\nPlatz 2: Bo (300)\n").skipped
    assert skipped.code == "unknown_format"


def test_a_real_portuguese_history(corpus):
    (skipped,) = read_hands(corpus / "more-sites/pokerstars-portuguese.txt").skipped
    assert (skipped.code, "Portuguese" in skipped.reason) == ("other_language", True)


def test_a_note_about_a_hand_is_no_site():
    assert read_hands(f"My Hand #3: a bad beat\n{ENGLISH}").skipped == []
