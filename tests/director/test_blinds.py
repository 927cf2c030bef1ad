import random
from itertools import pairwise

import pytest

from icmkit import InputError, blind_structure, read_structure


def codes(structure):
    return [notice.code for notice in structure.notices]


def requests(count):
    pick = random.Random(7).choice
    for _ in range(count):
        chips = pick([None, None, None, [10, 25, 100, 500], [25, 100], [1, 2, 5, 20, 250], [3, 7]])
        yield {
            "entries": pick([2, 3, 6, 9, 18, 45, 120, 1000, 2_000_000]),
            "stack": pick([100, 1500, 5000, 10_000, 12_345, 20_000, 50_000, 10**6, 10**9]),
            "hours": pick([0.5, 1, 2, 2.5, 3, 3.33, 4, 5, 6, 8, 12, 40]),
            "level": pick([3, 7.5, 10, 12, 15, 20, 20, 25, 30, 45, 60, 90, 150]),
            "smallest_chip": chips[0] if chips else pick([1, 5, 7, 10, 25, 25, 50, 100, 1000]),
            "chips": chips,
            "bb_ante": pick([False, True]),
        }


def check(structure, asked):
    rows, end = [*structure.levels, *structure.overtime], asked["entries"] * asked["stack"] / 20
    playing = [one for one in rows if not one.is_break]
    assert sum(one.minutes for one in structure.levels) == round(asked["hours"] * 60)
    assert all(one.minutes > 0 for one in rows) and len(structure.overtime) >= 3
    assert not (rows[0].is_break or rows[-1].is_break or structure.levels[-1].is_break)
    assert all(a.big_blind < b.big_blind <= 2 * a.big_blind for a, b in pairwise(playing))
    assert (asked["stack"] < 100 * rows[0].big_blind) == ("shallow_start" in codes(structure))
    assert (rows[0].minutes != asked["level"]) == ("levels_lengthened" in codes(structure))
    last = structure.levels[-1].big_blind
    assert last < end if "runs_over" in codes(structure) else end / 1.5 <= last <= end * 1.5
    assert rows[-1].big_blind > end
    played = 0
    for at, row in enumerate(rows):
        played = 0 if row.is_break else played + rows[0].minutes
        assert played <= max(120, rows[0].minutes)
        assert row.ante == row.big_blind * asked["bb_ante"]
        assert row.small_blind % asked["smallest_chip"] == 0 and type(row.small_blind) is int
        if row.note:
            gone = int(row.note.split()[-1].rstrip("s").replace(",", ""))
            assert row.is_break and gone < rows[at + 1].small_blind
            if asked["smallest_chip"] in (1, 5, 25) and not asked["chips"]:
                chip = {1: 5, 5: 25, 25: 100, 500: 1000}.get(gone, gone)
                assert not any(one.small_blind % chip for one in rows[at:])


def test_any_request_gets_a_sound_structure_or_one_error():
    made = 0
    for asked in requests(400):
        try:
            structure = blind_structure(**asked)
        except InputError as error:
            assert error.field in ("stack", "hours")
            continue
        check(structure, asked)
        again = read_structure(structure.as_text())
        assert (again, again.notices) == (structure, ())
        made += 1
    assert made > 250


def test_a_home_game_has_the_familiar_amounts():
    structure = blind_structure(9, stack=5000, hours=4)
    assert [one.label for one in structure.levels[:5]] == [
        "25/50",
        "50/100",
        "75/150",
        "100/200",
        "150/300",
    ]
    assert "Colour up the 25s" in [one.note for one in structure.levels]
    assert not structure.notices


@pytest.mark.parametrize(
    ("entries", "stack", "hours", "chip", "expected"),
    [
        (2, 20_000, 8, None, ["levels_lengthened"]),
        (1000, 20_000, 1, None, ["runs_over"]),
        (18, 100, 3, None, ["shallow_start"]),
        (18, 20_000, 4, 1, []),
        (18, 20_010, 4, 25, ["stack_not_in_chips"]),
    ],
)
def test_an_odd_request_has_a_notice(entries, stack, hours, chip, expected):
    assert codes(blind_structure(entries, stack=stack, hours=hours, smallest_chip=chip)) == expected


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"entries": 1}, "2 or more"),
        ({"stack": 100.5}, "whole number"),
        ({"hours": 240}, "not minutes"),
        ({"hours": 0.5}, "too short for two levels"),
        ({"level": 0}, "a level's minutes"),
        ({"smallest_chip": 1000}, "under 20 big blinds"),
        ({"chips": "25"}, "List up to 20"),
        ({"chips": [25, 100], "smallest_chip": 5}, "not one of the chips"),
        ({"entries": 2, "smallest_chip": 500, "hours": 8}, "only 2 different levels"),
    ],
)
def test_a_bad_request_names_its_cause(change, words):
    with pytest.raises(InputError, match=words):
        blind_structure(**{"entries": 18, "stack": 20_000, "hours": 4} | change)


def test_the_command_answers_as_the_library_does(cli):
    args = ["blinds", "--entries", 18, "--stack", "20k", "--hours", 4, "--bb-ante"]
    chips = [50, 100, 500, 1000]
    expected = blind_structure(18, stack=20_000, hours=4, chips=chips, bb_ante=True).to_json()
    assert cli.text(*args, "--chips", "50,100,500,1,000", "--format", "json") == expected
    assert "entries has no use" in cli.error(*args, "--structure", "100/200")
    assert "hours is missing" in cli.error(*args[:5])
