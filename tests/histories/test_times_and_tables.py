"""When a hand was dealt, and at which of its tournament's tables."""

from datetime import datetime

import pytest

import scribe
from dealer import play, scripted
from icmkit import read_hands

WALK = play([1000, 1000, 1000], scripted())
EVENING = datetime(2026, 3, 1, 20, 15)


def only(text):
    hands = read_hands(text)
    assert hands.skipped == []
    (hand,) = hands
    return hand


@pytest.mark.parametrize(
    ("write", "old", "new", "time"),
    [
        (scribe.pokerstars, ":00 ET", ":00 CET [2026/03/01 14:15:00 ET]", EVENING),
        (scribe.pokerstars, "2026/03/01", "2026/02/31", None),
        (scribe.pokerstars, "2026/03/01", "01/03/2026", None),
        (scribe.pokerstars, "20:15:00 ET", "8:15:00 PM", None),
        (scribe.ggpoker, "", "", EVENING),
        (scribe.winamax, "", "", EVENING),
        (scribe.wpn, "", "", EVENING),
        (scribe.old_wpn, "2016", "2026", EVENING),
        (scribe.coinpoker, "", "", EVENING),
        (scribe.poker_now, "", "", EVENING),
        (scribe.pacific, "01 03 2026", "01 03 2026 20:15:00", EVENING),
        (scribe.pacific, "", "", None),
        (scribe.partypoker, "Mar 01", "Mar 01 20:15:00 EST 2026", EVENING),
        (scribe.old_partypoker, "Sunday", "Sunday, March 01, 20:15:00 CET 2026", EVENING),
        (scribe.ignition, "- 2026", "- 2026-03-01 20:15:00", EVENING),
        (scribe.ipoker_text, "/GMT", " 20:15:00/GMT", EVENING),
        (scribe.ipoker, "<players>", "<startdate>01-Mar-2026 20:15:00</startdate>", EVENING),
        (scribe.ipoker, "<nickname>", "<startdate>2026-03-01 20:00:00</startdate><nickname>", None),
        (scribe.phh, "hand =", "year = 2026\nmonth = 3\nday = 1\ntime = 20:15:00\nhand =", EVENING),
        (scribe.phh, "hand =", "year = 2026\nmonth = 3\nday = 1\nhand =", None),
    ],
)
def test_the_time_is_the_first_that_is_printed(write, old, new, time):
    assert only(write(WALK).replace(old, new)).time == time


@pytest.mark.parametrize(
    ("write", "old", "new", "number"),
    [
        (scribe.pokerstars, "'7001 1'", "'7001 12'", 12),
        (scribe.pokerstars, "'7001 1'", "'#24 9'", None),
        (scribe.ggpoker, "'7001 1'", "'137'", 137),
        (scribe.ggpoker, "'7001 1'", "'8213377'", None),
        (scribe.winamax, "#0'", "#0030'", 31),
        (scribe.winamax, "", "", 1),
        (scribe.wpn, "'1'", "'25'", 25),
        (scribe.old_wpn, "Table 1", "Table 18", 18),
        (scribe.pacific, "Table #1", "Table #359", 359),
        (scribe.partypoker, "Table #1", "Table #68", 68),
        (scribe.partypoker, "(1) Table #1", "Turbo #2532783", None),
        (scribe.ignition, "TBL#1", "TBL#17", 17),
        (scribe.coinpoker, "", "", None),
        (scribe.ipoker_text, "", "", None),
    ],
)
def test_tables_are_counted_from_one(write, old, new, number):
    assert only(write(WALK).replace(old, new)).table_number == number


def test_a_battle_royale_does_not_count_its_tables():
    text = scribe.ggpoker(WALK).replace("'7001 1'", "'31'").replace("#TM", "#BR")
    assert only(text).table_number is None


def test_a_copy_in_another_time_zone_is_the_same_hand():
    text = scribe.pokerstars(WALK)
    copy = text.replace("20:15:00 ET", "17:15:00 PT")
    assert only(text) == only(copy)
    assert read_hands(text + copy).duplicates == 1
