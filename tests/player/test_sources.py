"""Each site's and tracker's results, against sums worked out by hand."""

from decimal import Decimal

import pytest

from histories.test_summaries import ggpoker, ots
from icmkit import finish_report, read_prizes

DAY_ONE = {"title": "$10 Harbour KO [Stage 1]", "buy_in": "$4.2+$0.8+$5"}
POKERTRACKER = """\
PokerTracker 4 Tournament Summary
Site: iPoker
Tournament #: 1190000500
Buyin: €9.30
Fee: €0.70
Rebuy: €5.00
Prize Pool: €30.00
Players: 3

Place: 1, Player: annlee, Won: €30.00,
Place: 2, Player: Bo, Jr, Won: €0.00, Rebuys: 2, Addons: 0,
Place: 3, Player: cyd, Won: €0.00, KOs: 1,
"""


def totals(source, **options):
    (money,) = finish_report(source, **options).money
    return float(money.buy_ins), float(money.prizes)


def advanced(prize, reentered):
    start = ggpoker(id=2, prize=prize, **DAY_ONE).partition("You received")[0]
    return f"{start}You have {reentered}advanced to Day2 with 41,300 chips.\n"


def test_ggpoker_flights():
    bust = ggpoker(id=1, prize="0 chips", made="made 1 re-entries and ", **DAY_ONE)
    through = advanced("$0 Entry$12.50", "re-entered 2 times, and have ")
    text = bust + through + ggpoker(buy_in="$9.2+$0.8", prize="$22")
    assert totals(text) == (60, 34.5)
    assert (finish_report(text).tournaments, finish_report(text).cash_rate) == (3, 0.5)
    assert totals(advanced("41,300 chips", "")) == (10, 0)
    assert "-100.0%" in str(finish_report(advanced("$0 Entry", "re-entered 1 time, and have ")))


def test_a_second_day_is_not_paid_for_twice():
    text = advanced("41,300 chips", "") + ggpoker(title="Harbour [Day 2]", buy_in="$10")
    assert finish_report(text).roi is None
    assert totals(text, settle="buy-in of 7001=0") == (10, 9)


@pytest.mark.parametrize(("prize", "won"), [("$25 Entry", 25), ("$1,050 Entry + $3.50", 1053.5)])
def test_a_ggpoker_ticket(prize, won):
    assert totals(ggpoker(prize=prize)) == (3, won)


def test_a_ticket_of_no_stated_value_is_asked_about():
    text = ggpoker(prize="Main Event Ticket") + ggpoker(id=2, prize="$0")
    assert (finish_report(text).roi, finish_report(text).cash_rate) == (None, 0.5)
    assert totals(text, settle={"prize of 7001": 55}) == (6, 55)


def test_a_wpn_session(tmp_path):
    sessions = [
        (["Al", "Bo", "Cy", "Di"], [39, 21]),
        (["Bo", "Cy", "Al", "Di"], []),
        (["Bo", "Cy", "Al", "Di", "Al"], []),
    ]
    for number, (names, prizes) in enumerate(sessions, 1):
        name = f"TS20261002 T{number} E14 $1,000 GTD NL Hold’em $10.00 + $1.00 (1).ots"
        (tmp_path / name).write_text(ots(prizes, names, tournament_number=f"T#{number}"))
    assert totals(tmp_path, hero="Al") == (44, 39)
    assert finish_report(tmp_path, hero="Al").cash_rate == 1 / 3


@pytest.mark.parametrize(
    ("heads", "rows"),
    [
        ("Result, Prize", ["-60,", "80,100", "-20,"]),
        ("Result", ["-60", "80", "-20"]),
        ("Result (incl. Rake)", ["-66", "78", "-22"]),
    ],
)
def test_sharkscope(heads, rows):
    text = f"Game ID, Stake, Rake, Entrants, Position, ReEntries/Rebuys, Total ReEntries, {heads}\n"
    for start, rest in zip(
        ("1,20,2,500,310,2", "2,20,2,480,31,", "3,20,2,510,222,"), rows, strict=True
    ):
        text += f"33000020{start},140,{rest}\n"
    assert totals(text) == (110, 100)


def test_a_pokertracker_summary():
    assert totals(POKERTRACKER, hero="annlee") == (10, 30)
    assert totals(POKERTRACKER, hero="Bo, Jr") == (20, 0)
    assert finish_report(POKERTRACKER, hero="cyd").roi is None
    assert totals(POKERTRACKER, hero="cyd", settle="bounties of 1190000500=4") == (10, 4)
    assert list(read_prizes(POKERTRACKER)) == [Decimal(30)]


@pytest.mark.parametrize("loss", ["-$5.00", "$-5.00", "($5.00)", "−5"])
def test_a_pokertracker_report(loss):
    rows = zip((1, 6, 3, 8), ("$15.70", loss, "$3.28", loss), strict=True)
    text = "Buy-In,Players,Finish,My C Net Won\n"
    text += "".join(f"$4.60+$0.40,9,{place},{net}\n" for place, net in rows)
    assert totals(text) == (20, 28.98)
    assert finish_report(text).cash_rate == 0.5
