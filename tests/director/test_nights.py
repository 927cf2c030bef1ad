import json
import random
from decimal import Decimal
from math import sqrt
from pathlib import Path

import pytest
from pytest import approx

from examples import ROOT
from icmkit import InputError, league, payout_ladder, read_night

# It stays as it is for good: nights that were saved in this format must open in every release.
SAMPLE = Path(__file__).with_name("format-1.json")


def saved(events, id="a", **settings):
    events = [
        dict(zip(("kind", "player", "together"), one, strict=False))
        if isinstance(one, tuple)
        else one
        for one in events
    ]
    typed = {"buy_in": "20", "stack": "1,000", "currency": "GBP"} | settings
    clock = {"level": 0, "left": None, "since": None}
    file = {"format": "icmkit night", "version": 1, "id": id, "settings": typed}
    return json.dumps(file | {"events": events, "clock": clock}, indent=1)


def each(kind, names):
    return [(kind, name) for name in names]


def test_the_first_format_opens_whole():
    night = read_night(SAMPLE)
    assert [(one.name, one.places, str(one.amount), one.spent) for one in night.players] == [
        ("Ann", (1,), "300.00", 140),
        ("=Cy", (2,), "200.00", 90),
        ("Bo", (3,), "300.00", 190),
        ("Eli", (4, 5), "85.01", 90),
        ("Di", (4, 5), "85.00", 140),
        ("Gus", (6,), "0.00", 180),
        ("Fay", (7,), "0.00", 90),
    ]
    assert (night.prize_pool, night.tip, night.is_over) == (Decimal("1000.01"), 30, True)
    assert night.chips_in_play == 8 * 20_000 + 15_000 + 2 * 10_000


@pytest.mark.parametrize("seed", range(40))
def test_any_night_adds_up_to_the_money_taken(seed):
    rng, events, playing, out, taken = random.Random(seed), [], [], [], 0
    while len(events) < 30 or len(playing) > 1:
        kind = (
            rng.choice(["entry", "entry", "rebuy", "add_on", "bust"])
            if len(events) < 30
            else "bust"
        )
        if kind == "entry" or len(playing) < 2:
            kind, name = "entry", rng.choice([*out, f"P{len(events)}"])
        else:
            name = rng.choice(playing + out * (kind == "rebuy"))
        events.append((kind, name, kind == "bust" and rng.random() < 0.3))
        taken += {"entry": Decimal("18.5"), "rebuy": 10, "add_on": 7}.get(kind, 0)
        out = [one for one in out if one != name] + [name] * (kind == "bust")
        playing = [one for one in playing if one != name] + [name] * (kind != "bust")
    unit, save = rng.choice(["", "5"]), rng.choice(["", "10"])
    night = read_night(saved(events, fee="1.50", rebuy="10", add_on="7", unit=unit, save=save))
    assert sum(one.amount for one in night.players) == night.prize_pool == taken
    assert [night.players[0].name] == playing
    assert sorted({p for one in night.players for p in one.places}) == list(range(1, len(out) + 2))


def test_a_night_under_way_and_a_save():
    night = read_night(
        saved([*each("entry", "ABCDE"), ("bust", "B"), ("entry", "F")], shares="70 30")
    )
    assert (night.left, night.prizes, night.is_over) == (list("ACDEF"), (84, 36), False)
    assert (night.players[-1].places, night.players[0].amount) == ((6,), None)
    with_save = read_night(saved(each("entry", "ABCDE"), shares="70/30", save="20"))
    assert with_save.prizes == (Decimal("53.33"), Decimal("26.67"), 20)
    assert read_night(saved(each("entry", "AB"), buy_in="£20 + 2")).prize_pool == 40
    assert "no prizes yet" in read_night(saved(each("entry", "A"), unit="50")).warnings[0]


def test_too_few_players_share_the_whole_pool_in_proportion():
    events = [*each("entry", "AB"), ("bust", "B")]
    night = read_night(saved(events, shares="50/30/20"))
    assert [str(player.amount) for player in night.players] == ["25.00", "15.00"]
    first, second, _ = payout_ladder(40, places=3)
    prizes = read_night(saved(events, places="3")).prizes
    assert (sum(prizes), prizes[0]) == (40, round(40 * first / (first + second), 2))


def test_a_free_entry_with_paid_rebuys_has_a_pool():
    night = read_night(saved([*each("entry", "AB"), ("rebuy", "A")], buy_in="0", rebuy="5"))
    assert night.prizes == (5,)


@pytest.mark.parametrize("form", ["txt", "json", "csv", "xlsx"])
def test_half_an_emoji_is_shown_as_a_mark(cli, tmp_path, form):
    text = saved([*each("entry", ["A\ud83d", "B"]), ("bust", "B")], title="Fri \ude00")
    (file := tmp_path / "night.json").write_text(text)
    cli.text("night", file, "--output", out := tmp_path / f"out.{form}")
    assert out.stat().st_size
    night = read_night(text)
    assert (night.title, night.players[0].name) == ("Fri \ufffd", "A\ufffd")
    assert night._repr_html_().encode()


DEAL = {"kind": "deal", "players": ["A", "B"], "prizes": ["40"], "reserve": "0", "tip": "0"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SAMPLE.read_text()[:-40], "is damaged"),
        (SAMPLE.read_text().replace('"version": 1', '"version": 3'), "newer icmkit"),
        (SAMPLE.read_text().replace('"250.00"', '"251.00"'), "comes to £831.00"),
        (SAMPLE.read_text().replace('"250.00"', '"NaN"'), "no readable event 17"),
        (SAMPLE.read_text().replace("420000", '"soon"'), "no readable clock"),
        (SAMPLE.read_text().replace("1000.01", "2000"), "the night's is £2,000.00"),
        ('{"stacks":\n[1]}', "not a saved night"),
        (saved(each("entry", "Aa")), "a is already playing"),
        (saved(each("bust", "A")), "cannot bust"),
        (saved([*each("entry", "AB"), *each("bust", "AB")]), "nobody left"),
        (saved([*each("entry", "ABC"), DEAL | {"amounts": ["20", "20"]}]), "not between"),
        (saved([*each("entry", "AB"), DEAL | {"amounts": ["20", "20"]}, ("entry", "C")]), "fixed"),
        (saved([], fee="25"), "whole buy-in"),
    ],
    ids=lambda one: one[:20],
)
def test_refusals(text, words):
    with pytest.raises(InputError, match=words):
        read_night(text)


def test_a_league_adds_nights_up():
    standings = league([ROOT / "examples/nights", SAMPLE])
    by_name = {one.name: one for one in standings.players}
    ann, di = by_name["Ann"], by_name["Di"]
    assert (standings.nights, ann.games, ann.wins, ann.cashes) == (3, 3, 2, 2)
    assert (ann.net, ann.points) == (90 + 300 - 22 - 22 - 140, approx(10 * (sqrt(6) + 1 + sqrt(7))))
    assert di.points == approx(10 * (sqrt(6 / 5) + sqrt(5) + (sqrt(7 / 4) + sqrt(7 / 5)) / 2))


def test_a_league_counts_each_ended_night_once(cli, tmp_path):
    ended = [*each("entry", "AB"), ("bust", "A")]
    for name, text in {"a": saved(ended), "b": saved(ended), "c": saved(ended[:2], id="c")}.items():
        (tmp_path / f"{name}.json").write_text(text)
    answer = cli.json("league", tmp_path)
    assert (answer["nights"], answer["players"][0]["net"]) == (1, "20.00")
    assert sorted(one["code"] for one in answer["notices"]) == ["night_not_over", "night_repeated"]
    (tmp_path / "d.json").write_text(saved([*ended[:2], ("bust", "B")]))
    assert "different results" in cli.error("league", tmp_path)
    (tmp_path / "d.json").write_text(saved(ended, id="d", currency="EUR"))
    assert "GBP and EUR" in cli.error("league", tmp_path)
    assert "'=Cy" in cli.text("night", SAMPLE, "--format", "csv")
