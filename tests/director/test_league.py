"""A league's points, ranks and seasons, against figures worked by hand."""

import json

import pytest
from pytest import approx

from icmkit import InputError, league
from icmkit.director.nights.steps import new_night, take_step


def night(order, date="2026-01-09", *, tie="", rebuys="", **settings):
    """A saved night that finishes in this order. The player `tie` shares the place below."""
    events = [{"kind": "entry", "player": name} for name in order]
    events += [{"kind": "rebuy", "player": name} for name in rebuys]
    events += [{"kind": "bust", "player": name, "together": name == tie} for name in order[:0:-1]]
    typed = {"buy_in": "20", "stack": "1000", "shares": "75,25", "date": date} | settings
    clock = {"level": 0, "left": None, "since": None}
    saved = {"format": "icmkit night", "version": 1, "id": order + date, "settings": typed}
    return json.dumps(saved | {"events": events, "clock": clock}, indent=1)


def points(source, **options):
    return {player.name: player.points for player in league(source, **options).players}


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("sqrt", [20, 14.1421, 10.7735, 10.7735]),  # the mean of 11.5470 and 10
        ("linear", [4, 3, 1.5, 1.5]),
        # The root of 4 x 20 x 20 / 20 is 8.9443. With B's rebuy it is 6.3246.
        ("neau", [4.4721, 2.1082, 2.0125, 2.0125]),
        ("money", [75, 25, 0, 0]),
        ([100, 70, 50], [100, 70, 25, 25]),
    ],
)
def test_each_formula(formula, expected):
    found = points(night("ABCD", tie="C", rebuys="B"), points=formula)
    assert [found[name] for name in "ABCD"] == approx(expected, abs=1e-4)


def test_points_for_knockouts():
    saved = new_night("one", {"buy_in": "20", "stack": "1000", "shares": "100"})
    asked = [
        {"kind": "enter", "names": ["A", "B", "C"]},
        {"kind": "bust", "player": "C", "by": ["A", "B"]},
        {"kind": "bust", "player": "B", "by": ["A"]},
    ]
    for number, step in enumerate(asked):
        saved["events"] += take_step(saved, step | {"id": str(number)}, 1000)
    found = points(json.dumps(saved, indent=1), points="linear", knockout_points=10)
    assert found == {"A": 3 + 15, "B": 2 + 5, "C": 1}


def test_ties_share_a_rank_and_only_the_best_nights_count(cli, tmp_path):
    for day, order in enumerate(["ABC", "BAC", "CAB"], 1):
        (tmp_path / f"{day}.json").write_text(night(order, f"2026-01-0{day}"))

    def table(*options):
        players = cli.json("league", tmp_path, "--points", "100,70,50", *options)["players"]
        return [(row["rank"], row["points"], row["games"]) for row in players]

    assert table() == [(1, 240, 3), (2, 220, 3), (3, 200, 3)]
    assert table("--best", "2") == [(1, 170, 3), (1, 170, 3), (3, 150, 3)]
    assert "A and B lead with" in cli.text("league", tmp_path, "--best", "2")


@pytest.mark.parametrize(
    ("season", "nights"),
    [(2026, 2), ("2026-09..2027-06", 2), ("2026-09", 1), ("..2026-08-31", 1), ("2026..", 4)],
)
def test_a_season_is_a_span_of_dates(season, nights):
    days = ["2026-08-31", "2026-09-01", "2027-06-30", "2027-07-01", "Friday"]
    standings = league([night("AB", day) for day in days], season=season)
    assert standings.nights == nights
    assert [notice.code for notice in standings.notices] == ["night_undated"]


def test_a_bad_file_is_named_and_left_out(cli, tmp_path):
    (tmp_path / "cut.json").write_text(night("AB")[:-9])
    assert "cut.json" in cli.error("league", tmp_path)
    (tmp_path / "good.json").write_text(night("AB"))
    (tmp_path / "odd.json").write_text(night("BA", buy_in="lots"))
    answer = cli.json("league", tmp_path)
    cut, odd = (notice["message"] for notice in answer["notices"])
    assert (answer["nights"], "cut.json" in cut, "odd.json" in odd) == (1, True, True)


@pytest.mark.parametrize(
    "given",
    [
        {"points": "elo"},
        {"points": []},
        {"best": 0},
        {"knockout_points": -1},
        {"season": "2026-13"},
        {"season": "2027..2026"},
    ],
)
def test_refusals(given):
    with pytest.raises(InputError) as refusal:
        league(night("AB"), **given)
    assert [refusal.value.field] == list(given)
