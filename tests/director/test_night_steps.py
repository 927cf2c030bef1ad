import copy
import json
from decimal import Decimal
from pathlib import Path

import pytest

from icmkit import InputError, league, read_night
from icmkit.director.nights.steps import director_view, migrated, public_view, take_step
from running import MINUTE, STRUCTURE, Running

FOLDER = Path(__file__).parent


def refused(night, words, kind, **fields):
    with pytest.raises(InputError, match=words):
        night.do(kind, **fields)


def test_version_1_migrates_whole():
    saved = json.loads((FOLDER / "format-1.json").read_text())
    night = migrated(untouched := copy.deepcopy(saved))
    assert (night["version"], untouched, migrated(night)) == (2, saved, night)
    assert read_night(json.dumps(night).encode()) == read_night(FOLDER / "format-1.json")
    view = director_view(night)
    assert [bust["amount"] for bust in view["unassigned"]] == ["£20.00"] * 5
    step = {"id": "a", "kind": "assign", "event": view["unassigned"][0]["event"], "by": ["Fay"]}
    night["events"] += take_step(night, step, 5)
    assert director_view(night)["standings"][-1]["total"] == "£20.00"


def test_a_running_clock_of_version_1_runs_on():
    old = {"format": "icmkit night", "version": 1, "id": "a", "events": []}
    clock = {"level": 1, "left": 5 * MINUTE, "since": 1000}
    night = migrated(old | {"settings": {"structure": STRUCTURE}, "clock": clock})
    clock = public_view(night, 1000 + 6 * MINUTE)["clock"]
    assert (clock["state"], clock["level"], clock["left"]) == ("running", 2, 9 * MINUTE)


def test_the_second_format_opens_whole():
    # The sample stays as it is for good, as the first format's does.
    night = read_night(FOLDER / "format-2.json")
    assert [(p.name, p.places, p.amount, p.knockouts, str(p.bounties)) for p in night.players] == [
        ("Anne", (1,), 78, 3.5, "52.50"),
        ("Bo", (2,), 42, 0.5, "2.50"),
        ("Cy", (3,), 0, 1, "5.00"),
        ("Eli", (4,), 0, 0, "0.00"),
        ("Di", (5,), 0, 0, "0.00"),
    ]
    assert night.account.total == 6 * 33


def test_a_repeat_counts_once_and_a_second_bust_is_refused():
    night = Running("ABC")
    step_id = night.do("bust", player="A")
    assert take_step(night.night, {"id": step_id, "kind": "bust", "player": "A"}, 1) == []
    refused(night, "A is not playing", "bust", player="A")
    refused(night, "A cannot have knocked out B", "bust", player="B", by=["A"])


def test_a_renamed_player_keeps_their_history_and_debts():
    night = Running(rebuy="20")
    night.do("enter", names="1. Ann\n2. Bo\n\n3. Cy")
    night.do("paid", player="ann")
    rebuy = night.do("rebuy", player="Ann")
    night.do("rename", player="Ann", name="Anne")
    row = night.view["roster"][0]
    assert (row["name"], row["bought"]) == ("Anne", "1 entry, 1 rebuy")
    assert (row["cost"], row["owes_words"], night.view["owed"]) == ("50.00", "Owes 20.00", "80.00")
    refused(night, "another player is called bo", "rename", player="Anne", name="bo")
    night.do("paid", player=row["player"])
    night.do("undo", event=rebuy)
    assert night.view["roster"][0]["owes_words"] == "Is owed 20.00"
    refused(night, "a later step depends", "undo", event="s0")
    night.do("enter", names="Ann")
    assert night.public["players"] == "4 of 4"


def test_the_public_view_is_the_same_whoever_has_spent_the_money():
    views = []
    for spender in "AB":
        night = Running("ABC")
        night.do("bust", player=spender)
        night.do("enter", names=spender)
        for kind in ("rebuy", "add_on", "paid"):
            night.do(kind, player=spender)
        views.append(night.public)
    assert views[0] == views[1]
    assert views[0]["pool"] == "180.00"


def test_purchases_close_after_the_break_and_have_limits():
    night = Running("ABC", entries_close="2", rebuys_close="1", most_rebuys="1", most_add_ons="0")
    night.do("start")
    night.do("rebuy", player="A")
    refused(night, "A has had the limit of 1 rebuy", "rebuy", player="A")
    refused(night, "has no add-ons", "add_on", player="A")
    night.wait(49)
    refused(night, "rebuys closed after level 1", "rebuy", player="B")
    night.do("enter", names="D")
    night.wait(1)
    refused(night, "entries closed after level 2", "enter", names="E")
    night.do("enter", names="E", overrule=True)
    assert night.result.prize_pool == 180


def test_progressive_bounties_follow_the_worked_example():
    night = Running("ABCD", bounty="10", bounty_kind="progressive")
    first = night.do("bust", player="B")
    night.do("bust", player="A", by=["C"])
    assert (night.result.bounties_unassigned, night.each("bounties")["C"]) == (10, 5)
    night.do("assign", event=first, by=["A"])
    assert night.each("bounties") == {"A": 5, "B": 0, "C": 7.5, "D": 0}
    assert night.view["roster"][2]["head"] == "17.50"
    night.do("bust", player="D", by=["C"])
    assert (night.each("bounties")["C"], night.each("total")["C"]) == (35, 80 + 35)


def test_a_split_pot_gives_odd_cents_to_the_first_named():
    night = Running("ABCD", bounty="10")
    night.do("bust", player="A", by=["D", "B", "C"])
    assert [str(night.each("bounties")[name]) for name in "DBC"] == ["3.34", "3.33", "3.33"]
    assert night.each("knockouts")["B"] == pytest.approx(1 / 3)


@pytest.mark.parametrize(("flag", "won", "taken"), [("", 10, 110), ("true", 20, 120)])
def test_a_rebuy_buys_a_head_only_if_the_night_says_so(flag, won, taken):
    night = Running("ABC", bounty="10", rebuy_bounty=flag)
    night.do("bust", player="A", by="B")
    night.do("rebuy", player="A")
    night.do("bust", player="A", by="B")
    assert (night.each("bounties")["B"], night.result.account.total) == (won, taken)


def test_mystery_envelopes_start_at_their_place_and_a_deal_shares_the_rest_by_chips():
    night = Running("ABCDEF", bounty="10", bounty_kind="mystery", mystery_from="5", places="1")
    refused(night, "opens none", "bust", player="F", by="A", envelope="5")
    night.do("bust", player="F", by="A")
    night.do("bust", player="E", by="B")
    refused(night, "only 45.00 is left", "bust", player="D", by="C", envelope="46")
    night.do("bust", player="D", by="C", envelope="5")
    deal = {"players": list("ABC"), "amounts": ["60", "40", "20"], "prizes": ["120"]}
    refused(night, "needs the stacks", "deal", **deal)
    night.do("deal", **deal, stacks=[5, 2, 1])
    assert [night.each("bounties")[name] for name in "ABC"] == [25, 15 + 10, 5 + 5]
    result = night.public["result"]
    assert result["words"] == "A, B and C agree a deal."
    assert [row["total"] for row in result["amounts"]] == ["85.00", "65.00", "30.00"]
    refused(night, "fixed the pool|for a pool of", "settings", settings={"buy_in": "40"})
    refused(night, "fixed the pool", "settings", settings={"places": "2"})


def test_those_with_no_chips_at_a_deal_share_places():
    night = Running("ABCD", shares="40 30 20 10")
    prizes = night.view["deal"]["prizes"]
    night.do("deal", players=["B", "A"], amounts=["44", "40"], prizes=prizes, busted=["C", "D"])
    assert night.each("amount") == {"B": 44, "A": 40, "C": 18, "D": 18}


def test_undoing_a_shared_bust_never_joins_the_rest_to_an_earlier_one():
    night = Running("ABCDEF")
    night.do("bust", player="A")
    first = night.do("bust", player="B")
    night.do("bust", player="C", together=True)
    last = night.do("bust", player="D", together=True)
    night.do("undo", event=first)
    assert [night.each("places")[name] for name in "ACD"] == [(6,), (4, 5), (4, 5)]
    night.do("share", event=last, together=False)
    assert [night.each("places")[name] for name in "ACD"] == [(6,), (5,), (4,)]


def test_tables_are_balanced_broken_and_drawn_again():
    night = Running("ABCDEFGHIJKL", table_size="4")
    night.do("draw")
    refused(night, "drawn already", "draw")
    for name in night.at_table(2)[:3]:
        night.do("bust", player=name)
    advice = night.view["advice"]
    assert (advice["kind"], advice["step"]["table"]) == ("move", 2)
    assert [table["waits"] for table in night.public["tables"]] == [False, True, False]
    refused(night, "no room", "break_table", table=2)
    mover, seats = advice["players"][0]["name"], night.each("seat")
    move = night.do(**advice["step"], player=mover, seat=advice["seats"][0])
    words = f"{mover} moves to table 2, seat {advice['seats'][0]}"
    assert night.public["moves"][0]["words"] == words
    night.do("undo", event=move)
    assert (night.sizes, night.each("seat")) == ([4, 1, 4], seats)
    night.do("bust", player=night.at_table(1)[0])
    night.do(**night.view["advice"]["step"])
    assert (night.sizes, night.view["advice"]) == ([4, 4], None)
    for name in night.at_table(1)[:2] + night.at_table(3)[:2]:
        night.do("bust", player=name)
    night.do(**night.view["advice"]["step"])
    assert (night.sizes, night.public["moves"][0]["words"]) == ([4], "The final table is drawn")


def test_a_late_entry_sits_at_a_shortest_table_and_an_undone_bust_finds_a_seat():
    night = Running("ABCDEFG", table_size="4")
    night.do("draw")
    night.do("enter", names="H")
    assert night.sizes == [4, 4]
    seat = night.each("table")["A"], night.each("seat")["A"]
    bust = night.do("bust", player="A")
    night.do("enter", names="I")
    night.do("undo", event=bust)
    assert (night.each("table")["I"], night.each("seat")["I"]) == seat
    assert night.at_table(3) == ["A"]
    refused(night, "I is in seat", "move", player="A", table=seat[0], seat=seat[1])
    night.do("move", player="A", table=seat[0], seat=seat[1], swap=True)
    assert night.at_table(3) == ["I"]


def test_hand_for_hand_takes_two_minutes_and_shares_places_across_tables():
    night = Running("ABCDEF", table_size="3", shares="30 25 20 15 10")
    night.do("draw")
    night.do("start")
    assert night.public["hand_for_hand"]["is_on"] is False
    for _ in range(2):
        night.do("hand")
        night.wait(5)
    assert night.clock == ("100 / 200", 16)
    (small, large, _), (other, *_) = night.at_table(1), night.at_table(2)
    for name in (small, large, other):
        night.do("bust", player=name)
    assert [night.each("amount")[name] for name in (small, large, other)] == [0, 22.5, 22.5]
    refused(night, "one bust from the money", "hand")
    night.do("start")
    night.do("bust", player=(last := night.at_table(2)[0]))
    assert (night.each("places")[last], night.public["hand_for_hand"]) == ((3,), None)


def test_each_press_of_the_clock_can_be_undone():
    night = Running("AB")
    night.do("start")
    night.wait(25)
    presses = {"next": {}, "back": {}, "pause": {}, "set_time": {"left": 5}, "add_time": {"ms": 9}}
    for left, (kind, fields) in zip(range(14, 0, -1), presses.items(), strict=False):
        press = night.do(kind, **fields)
        night.wait(1)
        assert night.clock != ("200 / 400", left)
        night.do("undo", event=press)
        assert night.clock == ("200 / 400", left)
    night.do("next", level=1)
    refused(night, "level has changed", "next", level=1)
    levels = night.public["clock"]["levels"]
    assert [level["to_break"] for level in levels] == [20 * MINUTE, 0, None, None, None]
    assert [level["average"] for level in levels[1:4]] == ["25 BB", "17 BB", "17 BB"]


def test_the_last_bust_stops_the_clock_and_its_undo_resumes_it():
    night = Running("AB")
    night.do("start")
    night.wait(5)
    bust = night.do("bust", player="A")
    night.wait(30)
    assert (night.public["clock"]["state"], night.public["result"]["words"]) == ("over", "B wins.")
    night.do("undo", step=bust)
    night.wait(1)
    assert night.clock == ("100 / 200", 14)
    night.do("enter", names="C")
    assert night.result.prize_pool == 90


def test_a_new_break_skips_no_level():
    night = Running("AB")
    night.do("start")
    night.wait(55)
    change = night.do("settings", settings={"structure": STRUCTURE.replace("\n", "\nBreak 5\n", 1)})
    assert night.clock == ("300 / 600", 15)
    night.wait(16)
    assert night.clock == ("500 / 1,000", 19)
    night.do("undo", event=change)
    assert night.clock == ("500 / 1,000", 19)
    night.do("set_time", level=1, left=MINUTE, afresh=True)
    assert night.clock == ("200 / 400", 1)


@pytest.mark.parametrize("change", [{"level": "10"}, {"hours": "2"}, {"bb_ante": "true"}])
def test_a_new_design_goes_on_from_the_blinds_that_are_being_played(change):
    night = Running("AB", structure="", entries="10", hours="4", stack="20,000")
    night.do("start")
    night.wait(155)
    before = night.clock
    night.do("settings", settings=change)
    clock = night.public["clock"]
    levels = [level for level in clock["levels"] if not level["is_break"]]
    blinds = [Decimal(level["blinds"].split()[-1].replace(",", "")) for level in levels]
    assert night.clock == before
    assert blinds == sorted(set(blinds))
    assert clock["levels"][clock["level"] + 1 :]


def test_a_night_with_no_structure_has_views_and_says_why_it_cannot_start():
    night = Running("AB", structure="")
    assert [notice["code"] for notice in night.view["notices"]] == ["no_structure_yet"]
    refused(night, "entries", "start")
    night.do("settings", settings={"entries": "8"})
    night.do("settings", settings={"hours": "3"})
    night.do("start")
    assert night.clock[1] == 20


ODD = [None, -1, 1.5, 10**30, True, "", "\ud83d", "NaN", "1e999999", [], [[]], {}, {"a": 1}]
GOOD_STEPS = {
    "enter": {"names": "Z", "overrule": True},
    "rename": {"player": "A", "name": "Z"},
    "paid": {"player": "A", "amount": "5"},
    "bust": {"player": "A", "by": ["B"], "together": True, "envelope": "1"},
    "assign": {"event": "s5", "by": ["A"]},
    "move": {"player": "A", "table": 2, "seat": 1, "swap": True},
    "set_time": {"left": 5, "level": 1},
    "settings": {"settings": {"title": "T"}},
    "deal": {
        "players": list("ABC"),
        "amounts": ["30", "30", "19"],
        "prizes": ["80"],
        "tip": "1",
        "stacks": [1, 1, 1],
    },
    "undo": {"event": "s5"},
}


@pytest.mark.parametrize("kind", GOOD_STEPS)
def test_an_odd_field_is_refused_or_leaves_a_night_that_can_be_shown(kind):
    night = Running("ABCD", bounty="10", bounty_kind="mystery")
    night.do("draw")
    night.do("bust", player="D")
    good = {"id": "x", "kind": kind, **GOOD_STEPS[kind]}
    assert take_step(night.night, good, night.now)
    for step in (good | {key: odd} for key in good for odd in ODD):
        try:
            events = take_step(night.night, step, night.now)
        except InputError as error:
            assert str(error).encode()
        else:
            changed = night.night | {"events": night.night["events"] + events}
            assert json.dumps([changed, director_view(changed)], ensure_ascii=False).encode()


@pytest.mark.parametrize(("second_table", "amounts"), [(2, [5, 5]), (1, [0, 10])])
def test_hand_for_hand_goes_by_the_tables_at_the_deal(second_table, amounts):
    night = Running("ABCDEFG", buy_in="20", places="6", table_size="6")
    for kind in ("draw", "start", "hand"):
        night.do(kind)
    busted = [night.at_table(1)[0], night.at_table(second_table)[1]]
    sixth = night.result.prizes[5]
    night.do("bust", player=busted[0])
    night.do("draw")
    night.do("bust", player=busted[1])
    assert [night.each("amount")[name] for name in busted] == [
        pytest.approx(sixth * amount / 10, abs=Decimal("0.01")) for amount in amounts
    ]
    assert night.view["log"][0]["together"] is (second_table == 2)


def test_sharing_with_a_player_who_came_back_reaches_no_earlier_bust():
    night = Running("ABCDE", buy_in="20", shares="40,30,20,10")
    busts = [night.do("bust", player=name) for name in "ABC"]
    night.do("enter", names="B")
    night.do("share", event=busts[2], together=True)
    assert (night.each("amount")["C"], night.each("amount")["A"]) == (12, 0)
    night.do("bust", player="D")
    night.do("rebuy", player="D")
    night.do("bust", player="E", together=True)
    assert (night.each("places")["E"], night.each("places")["C"]) == ((3,), (4,))


def test_a_night_neither_loses_its_prizes_nor_ends_without_them(tmp_path):
    night = Running("ABCD", buy_in="10", shares="50,30,15,5")
    refused(night, "add up to 90%", "settings", settings={"shares": "60,30"})
    night.do("settings", settings={"unit": "10"})
    for name in "DC":
        night.do("bust", player=name)
    refused(night, "no prizes: the pool is too small", "bust", player="B")
    ended = copy.deepcopy(night.night)
    night.do("settings", settings={"unit": "1"})
    refused(night, "no prizes: the pool is too small", "settings", settings={"unit": "10"})
    night.do("bust", player="B")
    assert list(night.each("amount").values()) == [20, 12, 6, 2]

    # A file can still hold such a night. It names no amount, and the league leaves it out.
    ended["events"].append({"id": "last", "at": 1, "kind": "bust", "player": 2})
    (tmp_path / "bad.json").write_text(json.dumps(ended | {"id": "bad"}))
    (tmp_path / "good.json").write_text(json.dumps(night.night))
    assert "A finishes first.\n" in str(read_night(tmp_path / "bad.json"))
    table = league(tmp_path)
    assert (table.nights, [one.code for one in table.notices]) == (1, ["night_without_prizes"])


def test_a_night_that_is_all_bounties_ends():
    night = Running("AB", buy_in="10", bounty="10")
    night.do("bust", player="B", by=["A"])
    assert night.each("total") == {"A": 20, "B": 0}


def test_a_deal_fixes_the_bounties_and_equal_chips_share_places():
    night = Running("ABCD", buy_in="30", bounty="10", shares="40,30,20,10")
    night.do("bust", player="D", by=["A"])
    refused(night, "4th place is decided", "save", prizes=["36", "24", "20"])
    terms = {
        "players": list("ABC"),
        "amounts": ["25", "25", "22"],
        "prizes": ["32", "24", "16", "8"],
    }
    refused(night, "the most first", "deal", stacks=[1, 5, 5], **terms)
    night.do("deal", stacks=[5, 5, 1], **terms)
    assert night.each("places") == {"A": (1, 2), "B": (1, 2), "C": (3,), "D": (4,)}
    assert night.each("total") == {"A": 45, "B": 35, "C": 32, "D": 8}
    assert "A and B share first place" in str(night.result)
    for change in ({"rebuy_bounty": "true"}, {"bounty_kind": "progressive"}):
        refused(night, "deal has fixed", "settings", settings=change)


def test_no_envelope_is_asked_for_in_a_hand_that_began_before_they_start():
    night = Running("ABCDEF", bounty="10", bounty_kind="mystery", mystery_from="5")
    night.do("hand", overrule=True)
    night.do("bust", player="F", by=["A"])
    assert not night.view["asks_envelope"]
    night.do("start")
    assert night.view["asks_envelope"]


def test_the_final_table_may_seat_more_than_the_others():
    night = Running("ABCDEFGHIJ", table_size="8")
    night.do("draw")
    night.do("settings", settings={"table_size": "9"})
    night.do("bust", player="A")
    night.do(**night.view["advice"]["step"])
    assert night.sizes == [9]


def test_a_mistyped_level_can_be_put_right_while_it_is_played():
    night = Running("AB", structure=STRUCTURE.replace("200/400", "2000/4000"))
    night.do("start")
    night.wait(25)
    night.do("settings", settings={"structure": STRUCTURE})
    assert night.view["structure"][1]["blinds"] == "200 / 400"
    night.do("set_time", level=1, left=15 * MINUTE, afresh=True)
    night.wait(26)
    assert night.clock == ("300 / 600", 19)


def test_a_league_takes_the_corrected_copy_and_leaves_out_a_night_in_doubt(tmp_path):
    def ended(name, night_id, *steps):
        night = Running("AB")
        for kind, fields in steps:
            night.do(kind, **fields)
        (tmp_path / name).write_text(json.dumps(night.night | {"id": night_id}))

    bust = ("bust", {"player": "B"})
    ended("old.json", "first", bust)
    ended("renamed.json", "first", bust, ("rename", {"player": "A", "name": "Ann"}))
    ended("one.json", "second", bust)
    ended("other.json", "second", ("bust", {"player": "A"}))
    table = league(tmp_path)
    assert (table.nights, [player.name for player in table.players]) == (1, ["Ann", "B"])
    assert [notice.code for notice in table.notices] == ["night_repeated", "night_in_doubt"]


def test_the_tv_shows_what_the_dealers_receive_and_then_the_winner():
    night = Running("ABC", bounty="10", shares="50,30,20")
    night.do("bust", player="C", by=["B"])
    prizes = ["30", "18", "12"]
    night.do("deal", players=["A", "B"], amounts=["22", "20"], reserve="6", prizes=prizes)
    result = night.public["result"]
    assert (result["winner"], result["reserve"]) == (None, "6.00")
    assert [row["total"] for row in result["amounts"]] == ["32.00", "40.00"]
    night.do("bust", player="A")
    assert (night.public["result"]["winner"], night.public["result"]["reserve"]) == ("B", None)


def test_sharing_again_goes_back_to_the_tables_of_that_hand():
    night = Running("ABCDEFGH", buy_in="100", places="7", table_size="4")
    for kind in ("draw", "start", "hand"):
        night.do(kind)
    *_, last = [
        night.do("bust", player=name) for name in (night.at_table(1)[0], *night.at_table(2)[:2])
    ]
    places = night.each("places")
    assert sorted(filter(None, places.values())) == [(6, 7), (6, 7), (8,)]
    night.do("share", event=last, together=False)
    assert night.each("places") != places
    night.do("share", event=last, together=True)
    assert night.each("places") == places


def test_a_bountys_winner_and_its_envelope_can_be_cleared():
    night = Running("ABC", bounty="10", bounty_kind="mystery")
    bust = night.do("bust", player="C", by=["A"], envelope="25")
    night.do("assign", event=bust, by=[], envelope="")
    assert (night.each("bounties")["A"], night.result.bounties_unassigned) == (0, 15)
