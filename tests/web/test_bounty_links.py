"""A link from a review opens a solver on the very table that the review judged."""

import json
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import icmkit
from examples import ROOT
from icmkit.commands.options import Context, Options
from icmkit.commands.pushfold import PUSHFOLD
from icmkit.commands.seating import read_table
from icmkit.pages.links import solver_link
from screens import check_fits, fresh

TABLE = icmkit.Table([900, 1200, 700], names=["A", "B", "C"], blinds=(50, 100), bb_ante=100)
FIELD = {"players_left": 7, "chips_in_play": 9000}


@pytest.fixture(scope="module")
def decision():
    found = icmkit.review(ROOT / "examples/sit-and-go", max_big_blinds=3, workers=1).decisions[0]
    return replace(found, seat=2, facing=(0,), line=None)


@pytest.mark.parametrize(
    "given",
    [
        {"mystery": 118.125, "mystery_from": 9, "online": True},
        {"mystery": 1500, "mystery_from": 5, **FIELD},
        {"mystery": [10, 500, 1.125]},
        {"bounties": [2.5, 3.125, 250], "progressive": 0.5, "bounty_pool": 300.375, **FIELD},
    ],
)
def test_a_link_holds_the_whole_table(decision, given):
    table = TABLE.replace(**given)
    link = parse_qs(urlsplit(solver_link(replace(decision, table=table))).fragment)
    values = {key: texts[0] for key, texts in link.items()} | {"online": "online" in link}
    values |= {"stacks": link["stack"], "names": link["name"], "prizes": link["prize"]}
    assert read_table(Options(values, Context(), PUSHFOLD.options)).table == table


def test_the_page_asks_for_the_mystery_in_a_link(phone, decision):
    table = TABLE.replace(mystery=90, mystery_from=9, online=True)
    page = phone(solver_link(replace(decision, table=table)))
    expect(fresh(page)).to_contain_text("$45.00 for each knockout")
    expect(page.get_by_label("Online")).to_be_checked()
    check_fits(page)
    edited = page.get_by_text("no longer that hand's")
    expect(edited).to_be_hidden()
    with page.expect_request(lambda request: "mystery" in (request.post_data or "")) as asked:
        page.get_by_label("Players left when they start").fill("2")
    assert json.loads(asked.value.post_data)["online"] is True
    expect(fresh(page)).to_contain_text("pays nothing until 2 players are left")
    expect(edited).to_be_visible()
