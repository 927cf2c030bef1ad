import json
from decimal import Decimal

import pytest

import scribe
from dealer import NAMES, play, scripted
from icmkit import InputError, finish_report, read_hands, read_prizes, review

GGPOKER = """\
Tournament #{id}, {title}, Hold'em No Limit
Buy-in: {buy_in}
{players} Players
Total Prize Pool: {pool}
Tournament started 2026/02/03 19:00:00
{place}th : Hero, {prize}
You finished the tournament in {place}th place.
You {made}received a total of {total}.

"""


def ggpoker(**changes):
    usual = {"id": 7001, "title": "Night Owl, Turbo $3", "buy_in": "$2.76+$0.24", "made": ""}
    usual |= {"players": "1,204", "pool": "$3,323.04", "place": 77, "prize": "$9"}
    return GGPOKER.format(**usual | {"total": changes.get("prize", "$9")} | changes)


def winamax(title="Expresso", players=3, pool="4€", place=3, won="", kind="sitngo"):
    return (
        f"Winamax Poker - Tournament summary : {title}(7001)\nBuy-In : 1.86€ + 0.14€\n"
        f"Registered players : {players}\nType : {kind}\nPrizepool : {pool}\n"
        f"You finished in {place}th place\n{won and f'You won {won}'}\n"
    )


def ots(prizes, names=NAMES[:4], indent=None, **changes):
    paid = zip(names, [*prizes, *[0] * len(names)], strict=False)
    rows = [
        {"player_name": name, "finish_position": place, "prize": prize, "ticket_value": 0}
        for place, (name, prize) in enumerate(paid, 1)
    ]
    data = {"tournament_number": "T#7001", "currency": "USD", "prize_pool": 40}
    data |= {"player_count": len(names), "tournament_finishes_and_winnings": rows}
    return json.dumps(data | changes, indent=indent) + "\n"


def only(text):
    hands = read_hands(text)
    assert hands.skipped == []
    (summary,) = hands.summaries
    return summary


def test_a_ggpoker_summary_counts_reentries():
    text = ggpoker(made="made 2 re-entries and ")
    summary = only(text)
    assert (summary.entrants, summary.place, summary.title) == (1204, 77, "Night Owl, Turbo $3")
    (money,) = finish_report(ggpoker(id=7001, place=900, prize="$0") + text).money
    assert (money.currency, money.tournaments, money.buy_ins, money.prizes) == ("USD", 1, 9, 9)


def test_ggpoker_tickets_yuan_and_flights():
    assert only(ggpoker(prize="$25 Main Event Ticket", total="$0")).prize is None
    assert only(ggpoker(buy_in="¥46+¥4", pool="¥9,000", prize="¥70")).currency == "CNY"
    assert only(ggpoker(prize="T$9")).prize == 9
    assert only(ggpoker(prize="81,200 chips")).advanced
    (skip,) = read_hands(ggpoker().partition("You received")[0]).skipped
    assert skip.reason == "the summary has no winnings"


def test_a_bounty_inside_a_ggpoker_prize_marks_no_bubble():
    more = {"buy_in": "$1.5+$0.2+$1.3", "players": 18}
    report = finish_report(ggpoker(place=7, **more) + ggpoker(id=2, place=5, prize="$0", **more))
    assert report.groups[0].bubble_place is None
    assert (report.cash_rate, report.notices[-1].code) == (None, "bounties_in_prize")
    assert finish_report(ggpoker(place=7, **more), paid=3).cash_rate == 0


def test_a_ggpoker_summary_does_not_cut_into_hands():
    hand = scribe.ggpoker(play([900, 700], scripted("fold")))
    hands = read_hands(hand + ggpoker() + scribe.pokerstars(play([900, 700], scripted("fold"))))
    assert (len(list(hands)), len(hands.summaries), hands.skipped) == (2, 1, [])


@pytest.mark.parametrize(
    ("text", "ladder"),
    [
        (winamax(), [4]),
        (winamax(pool="20€"), None),
        (winamax(pool="20€", place=2), [20]),
        (winamax(pool="200€", place=1, won="200€"), [200]),
        (winamax(pool="200€", place=1, won="160€"), None),
        (winamax(place=2, won="1€"), None),
        (winamax(place=2, won="Ticket Sunday"), None),
        (winamax(title="Trio"), None),
        (winamax(title="Duel", players=2, place=2), [4]),
        (winamax(title="Soir", players=90, place=2), None),
        (winamax("Soir", 6, "11.16€", 4, kind="doubleornothing"), [3.72] * 3),
        (winamax("Soir", 6, "11.16€", 2, "3.72€", "doubleornothing"), [3.72] * 3),
        (winamax("Soir", 6, "11.16€", 2, "5€", "doubleornothing"), None),
        (ggpoker(title="Spin & Gold $3", players=3, pool="$6", place=3, prize="$0"), [6]),
        (ggpoker(title="Spin & Gold $3", players=6, pool="$12", place=4, prize="$0"), None),
        (ggpoker(), None),
        ("***** Tournament Summary *****\nTournament ID: 5\nBuy-In: $2 + $0.20\n"
         "Al finished 1/2 and won $4\n", [4]),
    ],
)  # fmt: skip
def test_a_ladder_that_a_summary_implies(text, ladder):
    found = only(text).ladder
    assert (found and list(map(float, found))) == ladder


def test_an_implied_ladder_says_so():
    assert "taken to pay only its winner" in read_prizes(winamax()).warnings[0]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_finished_ots_file(tmp_path, cli, indent):
    (path := tmp_path / "night.ots").write_text(ots([26.5, 13.5], indent=indent))
    ladder = read_prizes(path)
    assert (list(ladder), ladder.currency) == ([Decimal("26.5"), Decimal("13.5")], "USD")
    assert cli.json("equity", "--stacks", "5,3,2", "--prizes", path)["prize_pool"] == 40
    report = finish_report(path, hero="Bo")
    assert (report.groups[0].places, report.groups[0].bubble_place, report.roi) == ((2,), 3, None)
    assert [one.code for one in report.notices] == ["buy_in_unknown"]
    (hands := tmp_path / "hands.txt").write_text(scribe.wpn(play([900] * 4, scripted("fold"))))
    assert list(review(hands).decisions[0].prizes) == [26.5, 13.5]


@pytest.mark.parametrize("prizes", [[], [0, 0, 8]])
def test_an_ots_file_saved_at_bust_out_has_the_owners_place_and_no_ladder(prizes):
    assert only(ots(prizes)).finishers == ()
    with pytest.raises(InputError, match="before the tournament ended"):
        read_prizes(ots(prizes))
    assert finish_report(ots(prizes), hero="Di").groups[0].places == (4,)
    with pytest.raises(InputError, match="no finish for"):
        finish_report(ots(prizes), hero=NAMES[0])
    assert finish_report(ots(prizes) + ots([40]), hero="Di").tournaments == 1


def test_a_long_ots_file():
    assert only(ots([30, 10], [f"Player {at}" for at in range(900)])).ladder == [30, 10]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (ots([40])[:-30] + "\n", "cut short"),
        (ots([-40]), "for prize"),
        (ots([float("nan")]), "for prize"),
        (ots([40], player_count="four"), "for player_count"),
        (ots([40], tournament_number=None), "no tournament_number"),
        (ots([40], tournament_finishes_and_winnings=[3]), "no player_name"),
    ],
)
def test_a_damaged_ots_file(text, reason):
    (skip,) = read_hands(text).skipped
    assert reason in skip.reason


@pytest.mark.parametrize(
    ("write", "old", "new", "title"),
    [
        (scribe.pokerstars, "", "", ""),
        (scribe.ggpoker, "", "", "Omaha Lovers $5"),
        (scribe.winamax, "", "", "Soir (2)"),
        (scribe.wpn, "", "", ""),
        (scribe.wpn, "- Tournament", "- Late - $900 GTD Tournament", "Late - $900 GTD"),
        (scribe.old_wpn, "", "", "$5 Turbo"),
        (scribe.pacific, "888poker", "888poker BLAST", "BLAST"),
        (scribe.partypoker, "", "", ""),
        (scribe.partypoker, "Table (1)", "Table $5 SPINS (1)", "$5 SPINS"),
    ],
)
def test_titles(write, old, new, title):
    (hand,) = read_hands(write(play([900, 700], scripted("fold"))).replace(old, new))
    assert hand.title == title


@pytest.mark.parametrize(
    ("write", "line", "finish"),
    [
        (scribe.pokerstars, "Bo finished the tournament in 9th place", (9, None)),
        (scribe.pokerstars, "Bo finished the tournament in 2nd place and received $1,200.50.",
         (2, "$1,200.50")),
        (scribe.pokerstars, "Bo wins the tournament and receives €8 - congratulations!", (1, "€8")),
        (scribe.pokerstars, "Bo wins the tournament - congratulations!", (1, None)),
        (scribe.pokerstars, "Bo wins a 'Step 2' ticket", (None, "a 'Step 2' ticket")),
        (scribe.old_partypoker, "Player Bo finished in 3.", (3, None)),
        (scribe.old_partypoker, "Player Bo finished in 2 place and received $7.50 USD",
         (2, "$7.50 USD")),
    ],
)  # fmt: skip
def test_finishing_lines(write, line, finish):
    (hand,) = read_hands(write(play([900, 700], scripted("fold"))) + line)
    assert (hand.players[1].place, hand.players[1].prize) == finish


def test_real_nights(corpus):
    assert read_hands([corpus / "nights/ggpoker", corpus / "nights/wpn"]).skipped == []
    (money,) = finish_report(corpus / "nights/ggpoker").money
    assert (money.tournaments, money.buy_ins, money.prizes) == (4, 100, 13)
    report = finish_report(corpus / "nights/wpn", hero="PotNoodle99912", settle="buy-in of *=3.30")
    assert (report.groups[0].places, report.money[0].buy_ins) == ((15,), Decimal("6.60"))
