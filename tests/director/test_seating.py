import math
from collections import Counter

import pytest

from icmkit import InputError, draw_seats


def names_of(draw):
    return sorted(seat.name for table in draw.tables for seat in table)


@pytest.mark.parametrize("size", [2, 6, 9])
def test_a_draw_uses_few_and_even_tables(size):
    for count in range(1, 40):
        names = [f"P{number}" for number in range(count)]
        draw = draw_seats(names, table_size=size, seed=count)
        sizes = [len({seat.seat for seat in table}) for table in draw.tables]
        assert (len(sizes), sum(sizes)) == (math.ceil(count / size), count)
        assert max(sizes) - min(sizes) <= 1
        assert max(seat.seat for table in draw.tables for seat in table) <= size
        assert names_of(draw) == sorted(names)


def test_every_seat_is_as_likely_as_any_other():
    draws = (draw_seats(list("ABCD"), table_size=3, seed=seed) for seed in range(1200))
    seats = (seat for draw in draws for table in draw.tables for seat in table)
    counts = Counter((seat.table, seat.seat) for seat in seats if seat.name == "A")
    # Each of six seats is expected 200 times, with a standard deviation of 13.
    assert len(counts) == 6
    assert all(150 < count < 250 for count in counts.values())


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee, Bo",
        "1. Ann  Lee\r\n\r\n2) Bo\r\n",
        "Name\nAnn Lee\nBo",
        "Paid,Player\n20,Ann Lee\n20,Bo",
        "#\tName\n1\tAnn Lee\n2\tBo",
    ],
)
def test_names_are_read_as_people_list_them(text):
    assert names_of(draw_seats(text)) == ["Ann Lee", "Bo"]


@pytest.mark.parametrize(
    ("text", "words"),
    [("Ann\nann", "listed twice"), ("Lee, Ann\nBo", "one name, or several"), (" \n", "no names")],
)
def test_doubtful_names_are_refused(text, words):
    with pytest.raises(InputError, match=words):
        draw_seats(text)


def test_the_command_repeats_a_draw_from_its_seed(cli, tmp_path):
    (file := tmp_path / "names.txt").write_text("\n".join(f"P{number}" for number in range(30)))
    first = cli.json("seats", "--names", file, "--table-size", "9")
    assert [len(table["seats"]) for table in first["tables"]] == [8, 8, 7, 7]
    assert cli.json("seats", "--names", file, "--seed", str(first["seed"])) == first
    assert "2 to 10 seats" in cli.error("seats", "--names", file, "--table-size", "11")
