"""What an analyst gets from Python."""

import io
import json
import pickle
import shlex
import typing
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import icmkit
from examples import ROOT
from icmkit import InputError, Table

COUNTS = {"Ann": 5000, "$Bo$ <b>": 3000, "Cy": 1500, "Di": 500}
PRIZES = [45, 27, 18]
NIGHT = ROOT / "examples/sit-and-go"
TABLE = Table(COUNTS, blinds=(100, 200))
NO_SMALL_BLIND = """\
PokerStars Hand #1: Tournament #7001, $9.20+$0.80 USD Hold'em No Limit - Level IV (100/200)
Table '7001 1' 9-max Seat #2 is the button
Seat 1: Ann (1500 in chips)
Seat 2: Bo (2500 in chips)
Seat 3: Cy (800 in chips)
Seat 4: Di (1200 in chips)
Di: posts big blind 200
*** HOLE CARDS ***
Dealt to Bo [7c 2d]
Ann: folds
Bo: folds
Cy: folds
Di collected 200 from pot
"""
BY_PLAYER = {
    "stacks": lambda: icmkit.read_stacks(COUNTS),
    "valuation": lambda: icmkit.valuation(COUNTS, prizes=PRIZES, explain="Di"),
    "finish": lambda: icmkit.finish_chances(COUNTS, prizes=PRIZES),
    "deal": lambda: icmkit.deal(COUNTS, prizes=PRIZES, currency="USD", reserve=5),
    "save": lambda: icmkit.save(COUNTS, prizes=PRIZES, amount=10),
    "call": lambda: icmkit.call_or_fold(TABLE, prizes=PRIZES, hero=2, against=0, range="any"),
    "bubble": lambda: icmkit.bubble_factors(TABLE, prizes=PRIZES),
    "preflop": lambda: icmkit.preflop(TABLE, prizes=PRIZES),
    "pushfold": lambda: icmkit.push_fold(TABLE, prizes=PRIZES),
}
RESULTS = BY_PLAYER | {
    "node": lambda: icmkit.push_fold(TABLE, chip_ev=True).node("BB", "Ann"),
    "ladder": lambda: icmkit.payout_ladder(10**6, places=500),
    "chart": lambda: icmkit.payout_chart(buy_in="20+2", entries="4-30"),
    "odds": lambda: icmkit.hand_odds(["AA", "KK"]),
    "hands": lambda: icmkit.read_hands(NIGHT),
    "review": lambda: icmkit.review(NIGHT, workers=1, max_big_blinds=4),
    "entry": lambda: icmkit.entry_value(COUNTS, prizes=PRIZES, chips=1000, cost=10, player=1),
    "variance": lambda: icmkit.variance(10, entries=9, roi=0.1, games=20, sell=0.5),
    "finishes": lambda: icmkit.finish_report(ROOT / "examples/results.csv"),
}


@pytest.mark.parametrize("kind", RESULTS)
def test_every_result_shows_itself(kind):
    result = RESULTS[kind]()
    text, html, frame = str(result), result._repr_html_(), result.to_frame()
    assert text.splitlines()[0] in html
    assert "--" not in text and "\ue000" not in text + html and "<b>," not in html
    assert json.loads(result.to_json())["warnings"] == list(result.warnings)
    ax = Figure().subplots()
    assert result.plot(ax) is ax and (ax.patches or ax.images or ax.lines)
    ax.figure.savefig(io.BytesIO())
    if kind in BY_PLAYER:
        assert list(frame.index) == list(COUNTS)
        assert all(map(pd.api.types.is_numeric_dtype, frame.dtypes))
        assert "&lt;b&gt;" in html
    if kind != "hands":
        assert str(pickle.loads(pickle.dumps(result))) == text


def test_a_frame_and_a_plot_hold_the_figures():
    result = icmkit.deal([5000, 3000, 2000], prizes=[500, 300, 200])
    assert result.to_frame()["icm"].tolist() == [383.93, 327.5, 288.57]
    bars = result.plot(Figure().subplots()).patches
    assert [bar.get_width() for bar in bars[:6]] == [383.93, 327.5, 288.57, 500, 300, 200]


@pytest.mark.parametrize(
    ("command", "result"),
    [
        ("deal --stacks 5,3 --prizes 30,50,20", lambda: icmkit.deal([5, 3], prizes=[30, 50, 20])),
        (
            "equity --stacks 12k,500k,8k --prizes 60%,30% --pool £10",
            lambda: icmkit.valuation(
                icmkit.read_stacks("12k,500k,8k"), prizes=icmkit.read_prizes("60%,30%", pool="£10")
            ),
        ),
        (
            "save --stacks 5,3 --prizes 5,3,2 --amount 1",
            lambda: icmkit.save([5, 3], prizes=[5, 3, 2], amount=1),
        ),
        ("finish --stacks 5,3 --prizes 1,2", lambda: icmkit.finish_chances([5, 3], prizes=[1, 2])),
        ("bubble --stacks 5,3 --prizes 1,2", lambda: icmkit.bubble_factors([5, 3], prizes=[1, 2])),
        (
            "call --stacks 5,4,3 --prizes 4,3,2,1 --hero BTN --against BB --win 55%",
            lambda: icmkit.call_or_fold(
                Table([5, 4, 3]), prizes=[4, 3, 2, 1], hero="BTN", against="BB", win="55%"
            ),
        ),
        (
            "pushfold --from-hand examples/sit-and-go --hand-id 700117",
            lambda: icmkit.push_fold(
                (spot := icmkit.read_spot(NIGHT, hand_id=700117)).table, prizes=spot.prizes
            ),
        ),
    ],
)
def test_the_library_answers_as_the_command_does(cli, command, result):
    expected = cli.json(*shlex.split(command))
    assert expected["notices"]
    assert json.loads(result().to_json()) == expected


def test_notices_have_codes_and_fields():
    notices = icmkit.deal([5, 3], prizes=[30, 50, 20]).notices[:2]
    found = [(one.code, one.field) for one in notices]
    assert found == [("prizes_already_paid", "prizes"), ("ladder_rises", "prizes")]


def test_the_readers_take_text_paths_files_and_frames(tmp_path):
    text = "Friday\nname,chips,prize\nAnn,5000,£70\nBo,3000,£30\nTotal,8000,\n"
    (path := tmp_path / "night.csv").write_text(text, encoding="utf-8")
    frame = pd.DataFrame({"chips": [5000, 3000], "prize": ["£70", "£30"]}, index=["Ann", "Bo"])
    for source in (text, path, str(path), io.StringIO(text), io.BytesIO(text.encode()), frame):
        read = icmkit.read_stacks(source)
        assert (read.names, read.stacks.tolist(), read.currency) == (
            ["Ann", "Bo"],
            [5e3, 3e3],
            "GBP",
        )
        assert icmkit.deal(read, prizes=read).icm == (Decimal(55), Decimal(45))
        assert icmkit.equity(read, prizes=read).tolist() == pytest.approx([55, 45])
    lines = [
        (one.number, one.role, one.label, one.amount) for one in icmkit.read_stacks(text).lines
    ]
    assert lines[1:] == [
        (2, "heading", "", None),
        (3, "player", "Ann", 5000),
        (4, "player", "Bo", 3000),
        (5, "total", "Total", 8000),
    ]
    with pytest.raises(InputError, match="no prizes"):
        icmkit.deal([5, 3], prizes=icmkit.read_stacks("5,3"))


def test_every_type_that_comes_back_can_be_imported():
    def classes(hint):
        yield from [hint] if isinstance(hint, type) else []
        for part in typing.get_args(hint):
            yield from classes(part)

    missing = set()
    for name in icmkit.__all__:
        thing = getattr(icmkit, name)
        hints = typing.get_type_hints(thing)
        hints = hints if isinstance(thing, type) else {"return": hints["return"]}
        properties = [one.fget for one in vars(thing).values() if isinstance(one, property)]
        hints |= {one.__name__: typing.get_type_hints(one)["return"] for one in properties}
        for kind in (one for key, hint in hints.items() if key[0] != "_" for one in classes(hint)):
            if kind.__module__.startswith("icmkit") and kind.__name__ not in icmkit.__all__:
                missing.add(kind.__name__)
    assert missing == set()


def test_a_seat_is_an_index_a_name_or_a_position():
    solved = icmkit.push_fold(TABLE, prizes=PRIZES, fix={("BB", "any"): "AA", "Ann": "10%"})
    assert solved.node("Di", ["CO"]) == solved.node(3, [0]) == solved.node("bb", "Ann")
    assert (solved.node(3, 2).fixed, solved.node(0).fixed, solved.node(1).fixed) == (
        True,
        True,
        False,
    )
    locked = [icmkit.deal(COUNTS, prizes=PRIZES, lock={seat: 20}) for seat in (2, "Cy", "SB")]
    assert {one.negotiated[2] for one in locked} == {20}
    assert icmkit.finish_probabilities(pd.Series(COUNTS), players=["Di"])[0, 0] == pytest.approx(
        0.05
    )
    assert Table(COUNTS, bounties=pd.Series({"Di": 9, "Ann": 1})).bounties == (1, 0, 0, 9)
    with pytest.raises(InputError, match="names Cy twice"):
        icmkit.deal(COUNTS, prizes=PRIZES, lock={2: 20, "Cy": 21})


def test_positions_at_a_full_table_and_heads_up():
    assert " ".join(Table([5] * 9).positions) == "UTG UTG+1 UTG+2 LJ HJ CO BTN SB BB"
    # Heads-up, the button posts the small blind.
    assert Table([5, 3], bounties={"BTN": 7}).bounties == (7, 0)


def test_positions_are_the_same_in_a_review_and_in_the_solver(cli):
    (hand,) = icmkit.read_hands(NO_SMALL_BLIND)
    assert Table.from_hand(hand).positions == ("HJ", "CO", "BTN", "BB")
    known = ["--prizes", "65,35", "--single-table"]
    assert cli.json("review", "-", *known, stdin=NO_SMALL_BLIND)["decisions"][0]["spot"] == "CO"
    solved = cli.text("pushfold", "--from-hand", "-", *known, "--seat", "CO", stdin=NO_SMALL_BLIND)
    assert "Bo, first in" in solved


def test_a_table_is_hashable_and_can_be_copied_with_changes():
    options = {"blinds": (1, 2), "bounties": 5, "players_left": 9, "chips_in_play": 900}
    table = Table([50, 30, 20], **options)
    assert len({table, Table([50, 30, 20], **options), pickle.loads(pickle.dumps(table))}) == 1
    for change in (
        {"ante": 1},
        {"stacks": [60, 40]},
        {"bounties": [1, 2, 3]},
        {"players_left": 20},
        {"names": ["A", "B", "C"]},
    ):
        expected = Table(**{"stacks": [50, 30, 20], **options, **change})
        assert table.replace(**change) == expected != table
    assert table.replace(field=[7]) == Table([50, 30, 20], blinds=(1, 2), bounties=5, field=[7])


def test_pandas_as_people_pass_it():
    frame = pd.DataFrame({"stack": [5000, 3000, 2000]}, index=["Ann", "Bo", "Cy"])
    expected = icmkit.equity([5000, 3000, 2000], prizes=[50, 30, 20]).tolist()
    assert icmkit.equity(frame[["stack"]], prizes=[50, 30, 20]).tolist() == expected
    assert icmkit.valuation(frame[["stack"]], prizes=[1]).names == ["Ann", "Bo", "Cy"]
    single = np.array([500.10, 300.20], dtype=np.float32)
    assert icmkit.deal(frame, prizes=single, reserve=np.float32(0.1)).prize_pool == Decimal(
        "800.30"
    )
    with pytest.raises(InputError, match="one table at a time"):
        icmkit.equity([[5, 3], [5, 3, 2]], prizes=[1])


@pytest.mark.parametrize(("code", "coin"), [("HUF", "0.01"), ("JPY", "1"), ("KWD", "0.001")])
def test_the_smallest_coin_is_iso_4217s(code, coin):
    assert icmkit.deal([5, 3], prizes=[1000], currency=code).unit == Decimal(coin)


def test_in_a_copy_names_and_bounties_follow_the_new_stacks():
    table = Table(COUNTS, bounties=[1, 2, 3, 4]).replace(stacks=pd.Series({"Di": 7, "Ann": 9}))
    assert (table.names, table.stacks, table.bounties) == (("Di", "Ann"), (7, 9), (4, 1))
    assert Table(COUNTS).replace(stacks=[1, 2, 3, 4]).names == tuple(COUNTS)


def test_float32_money_by_any_route():
    prizes = icmkit.read_prizes(pd.Series([500.1, 300.2], dtype="float32"))
    deal = icmkit.deal(COUNTS, prizes=prizes, lock=pd.Series({"Di": 100.1}, dtype="float32"))
    assert (deal.prize_pool, deal.negotiated[3]) == (Decimal("800.30"), Decimal("100.10"))
    assert list(icmkit.read_prizes(pd.DataFrame([[500, 300, 200]]))) == [500, 300, 200]


def test_a_summarys_prizes_are_checked_like_typed_ones(cli):
    args = ["pushfold", "--from-hand", NIGHT, "--hand-id", "700117"]
    assert "pool_differs" in [one["code"] for one in cli.json(*args, "--pool", 200)["notices"]]
    assert "two currencies" in cli.error(*args, "--bounties", "€5")
