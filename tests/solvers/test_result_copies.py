"""A solver's result is an ordinary dataclass, so a copy can do all that the result can."""

import dataclasses

import pytest

import icmkit

TABLE = icmkit.Table({"Ann": 6, "Bo": 9, "Cy": 4}, blinds=(0.5, 1))
PRIZES = [50, 30, 20, 10]  # one too many, so that there is a notice to keep
AHEAD = {"prizes": PRIZES, "look_ahead": 1}
RESULTS = {
    "call": lambda: icmkit.call_or_fold(TABLE, hero="Cy", against="Ann", win=0.5, **AHEAD),
    "bubble": lambda: icmkit.bubble_factors(TABLE, **AHEAD),
    "push/fold": lambda: icmkit.push_fold(TABLE, **AHEAD),
    "chart": lambda: icmkit.push_fold_chart(3, depths=[5], **AHEAD),
    "preflop": lambda: icmkit.preflop(TABLE, all_in_only=True, **AHEAD),
    "finish": lambda: icmkit.finish_chances([6, 9, 4], prizes=PRIZES, skill={0: 0.2}),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_copy_shows_what_the_result_shows(name):
    result = RESULTS[name]()
    copy = dataclasses.replace(result)
    assert "prizes_already_paid" in [notice.code for notice in copy.notices]
    assert copy.by_icm is not None
    assert (copy.to_json(), str(copy)) == (result.to_json(), str(result))


def test_a_copy_can_still_open_a_decision():
    solved = icmkit.push_fold(TABLE, chip_ev=True)
    assert dataclasses.replace(solved, nodes=()).node("Cy", "Ann") == solved.node("Cy", "Ann")
