"""Results are ordinary frozen dataclasses, and their refusals say what kind of fault they are."""

import dataclasses
from pathlib import Path

import pytest

import icmkit
from icmkit.core.money import split_buy_in

NIGHT = Path(__file__).parents[1] / "director" / "format-1.json"
RESULTS = {
    "deal": lambda: icmkit.deal([5, 3], prizes=[70, 30, 10], tip=3),
    "save": lambda: icmkit.save([5, 3], prizes=[7, 3], amount=1),
    "ladder": lambda: icmkit.payout_ladder(buy_in="10+20", entries=9),
    "chart": lambda: icmkit.payout_chart(buy_in="10+20", entries="5-9"),
    "blinds": lambda: icmkit.blind_structure(9, stack=100, hours=1),
    "counts": lambda: icmkit.read_stacks("Ann 5000\nBo 3000"),
    "night": lambda: icmkit.read_night(NIGHT),
    "league": lambda: icmkit.league([NIGHT]),
    "finishes": lambda: icmkit.finish_report([(1, 9, 10, 45), (4, 9, 10, 0)]),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_copy_shows_what_the_result_shows(name):
    result = RESULTS[name]()
    copy = dataclasses.replace(result)
    assert (copy.to_json(), str(copy)) == (result.to_json(), str(result))
    noted = dataclasses.replace(result, notices=(icmkit.Notice("odd", "It is odd."),))
    assert noted.warnings == ("It is odd.",)


@pytest.mark.parametrize(
    ("work", "code"),
    [
        (lambda: icmkit.deal([5, 3], prizes=[7, 3], reserve=11), "invalid"),
        (lambda: icmkit.deal([5, 3], prizes=[7, 3], save_places=3), "missing"),
        (lambda: icmkit.deal([5, 3], prizes=[1e30, 3]), "limit"),
        (lambda: icmkit.deal([5, 3], prizes=[7], names=["Al", "Al"], lock={"Al": 1}), "ambiguous"),
        (lambda: icmkit.payout_ladder(100), "missing"),
        (lambda: icmkit.payout_ladder(100, buy_in=10, places=1), "invalid"),
        (lambda: icmkit.read_night("{\n"), "unreadable"),
    ],
)
def test_a_refusal_has_the_code_of_its_fault(work, code):
    with pytest.raises(icmkit.InputError) as refusal:
        work()
    assert refusal.value.code == code


def test_a_plus_inside_a_number_does_not_split_a_buy_in():
    assert split_buy_in(" $100 + $10+25") == ["$100", "$10", "25"]
    assert split_buy_in("+1e+2+10") == ["+1e+2", "10"]
