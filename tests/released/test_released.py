"""Programs and files from the last release keep working."""

import dataclasses
import json
import pickle

import pytest

import icmkit
import release


def recorded(name):
    return json.loads((release.FOLDER / name).read_text(encoding="utf-8"))


def assert_holds(now, before, tolerance, path=""):
    """Everything in `before` is in `now`, which may have more fields."""
    if isinstance(before, dict):
        for key, value in before.items():
            assert key in now, f"{path}.{key}"
            assert_holds(now[key], value, tolerance, f"{path}.{key}")
    elif isinstance(before, list):
        for at, pair in enumerate(zip(now, before, strict=True)):
            assert_holds(*pair, tolerance, f"{path}[{at}]")
    else:
        assert type(now) is type(before), path
        expected = pytest.approx(before, **tolerance) if isinstance(before, float) else before
        assert now == expected, path


@pytest.mark.parametrize(
    ("command", "before"), recorded("answers.json").items(), ids=lambda one: str(one)[:40]
)
def test_answers(command, before):
    # The solver works in single precision, so its last digits depend on the processor.
    solved = command.startswith(("pushfold", "review"))
    tolerance = {"rel": 1e-4, "abs": 2e-3} if solved else {"rel": 1e-9, "abs": 1e-11}
    assert_holds(release.answer(command), before, tolerance)


def test_flags():
    now = release.flags()
    for command, flags in recorded("flags.json").items():
        assert set(flags) <= set(now[command]), command


@pytest.mark.parametrize(
    ("name", "before"), recorded("library.json").items(), ids=lambda one: str(one)[:40]
)
def test_library(name, before):
    now = release.library()[name]
    assert set(before.get("attributes", [])) <= set(now.get("attributes", []))
    old = {parameter[0]: parameter for parameter in before.get("parameters", [])}
    for at, (parameter, kind, default) in enumerate(now["parameters"] if old else []):
        if parameter not in old:
            assert default is not None, f"{parameter} is new, and has no default"
            continue
        _, old_kind, old_default = old.pop(parameter)
        assert kind == old_kind
        assert old_default in (None, default)
        assert kind == "KEYWORD_ONLY" or before["parameters"][at][0] == parameter
    assert not old


def test_results_are_still_plain_dataclasses():
    def results():
        table = icmkit.Table([10, 10], blinds=(0.5, 1))
        return [
            icmkit.deal([5, 3], prizes=[7, 3]),
            icmkit.save([5, 3], prizes=[7], amount=1),
            icmkit.payout_ladder(100, places=3),
            icmkit.hand_odds(["AA", "KK"]),
            icmkit.call_or_fold(table, prizes=[7, 3], hero=1, against=0, win=0.5),
            icmkit.push_fold(table, chip_ev=True),
        ]

    assert results() == results() == pickle.loads(pickle.dumps(results()))
    assert len(set(results()[:5])) == 5
    for result in results():
        assert dataclasses.replace(result).to_json() == result.to_json()


@pytest.mark.parametrize("ending", ["csv", "xlsx", "json"])
def test_saved_deals_read_back_in(cli, ending):
    path = release.FOLDER / f"deal.{ending}"
    answer = cli.json(
        "deal", "--stacks", path, "--prizes", "£500,£300,£200" if ending == "csv" else path
    )
    players = [(one["name"], one["stack"]) for one in answer["players"]]
    assert players == [("=1+1", 5000), ("Final 9", 3000.125), ("007", 8000.125), ("Ron", 4)]
    assert (answer["prizes"], answer["currency"]) == (["500.00", "300.00", "200.00", "0.00"], "GBP")


@pytest.mark.parametrize("ending", ["csv", "xlsx", "json", "hrc.json"])
def test_saved_ladders_read_back_in(cli, ending):
    answer = cli.json("payouts", "--prizes", release.FOLDER / f"ladder.{ending}")
    assert answer["prizes"] == ["500.50", "250.00", "125.00", "125.00"]
