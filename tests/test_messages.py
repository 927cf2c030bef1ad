"""Each front end names an option its own way."""

import ast
import json
import re
from html import unescape

import pytest

import icmkit
from examples import ROOT
from icmkit.core.limits import FULL
from icmkit.pages import jobs
from icmkit.pages.site import labels_on, page_html

PERCENTAGES = {"stacks": "5,3", "prizes": "60%,40%"}


def reply(kind, name, request):
    job = jobs.Job(kind, name, json.dumps(request).encode())
    return json.loads(jobs.do(job, FULL, lambda *_: None).content)


def test_one_message_in_four_spellings(cli):
    assert "Add --pool;" in cli.error("deal", "--stacks", "5,3", "--prizes", "60%,40%")
    assert 'Add "pool";' in reply("command", "deal", PERCENTAGES)["message"]
    assert "Add “Pool, for percentages”;" in reply("view", "read", PERCENTAGES)["message"]
    with pytest.raises(icmkit.InputError, match="Add pool=;"):
        icmkit.read_prizes("60%,40%")


def test_advice_is_left_out_where_its_option_does_not_exist():
    refused = reply("view", "deal", {"stacks": ["900", "1.500"], "prizes": ["5"]})
    assert "could be 1.5 or 1500." in refused["message"]
    assert (refused["field"], refused["item"]) == ("stacks", 1)


def test_only_the_terminal_has_a_flag_in_its_text():
    source, found = ROOT / "src/icmkit", []
    for path in set(source.rglob("*.py")) - set(source.glob("cli/*")):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        # A command's example and its options' help are the terminal's.
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Command", "Option"):
                node.args = []
            elif isinstance(node, ast.Expr):  # a docstring
                node.value = (
                    ast.Constant("") if isinstance(node.value, ast.Constant) else node.value
                )
        texts = (str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant))
        found += [(path.name, text) for text in texts if re.search(r"(?<!-)--[a-z]", text)]
    for path in [*source.rglob("*.html"), *source.rglob("*.js")]:
        found += re.findall(r"[ (]--[a-z].*", path.read_text(encoding="utf-8"))
    assert found == []


@pytest.mark.parametrize(
    ("view", "needed"),
    [
        ("read", "locale column prize_column sheet encoding pool"),
        ("deal", "pool currency look_ahead next_blinds tip"),
        ("sheet", "pool currency look_ahead next_blinds"),
        ("call", "pool look_ahead field players_left chips_in_play board pot range"),
        ("bubble", "pool look_ahead field players_left chips_in_play"),
        ("pushfold", "pool look_ahead field players_left chips_in_play"),
        ("preflop", "pool look_ahead field players_left chips_in_play"),
        ("charts", "prizes pool"),
        ("payouts", "pool buy_in fee bounty rebuys add_ons staff guarantee entries curve places"),
        ("review", "prizes single_table raises look_ahead max_big_blinds hero no_bounties"),
        ("results", "paid locale hero settle encoding"),
    ],
)
def test_a_message_uses_a_label_that_is_on_the_page(view, needed):
    html, labels = unescape(page_html("deal" if view == "read" else view)), labels_on(view)
    assert set(needed.split()) <= set(labels)
    assert [label for label in labels.values() if f">{label}" not in html] == []


def test_the_sheet_has_only_the_notices_of_its_split():
    # This player's name would fool a test of a message's words.
    request = {"stacks": [8, 1, 1], "prizes": [5, 3, 2], "names": ["ICM pays", "Bo", "Cy"]}
    assert "first prize" not in reply("view", "sheet", request)["html"]
    assert "first prize" in reply("view", "sheet", request | {"split": "chip"})["html"]


def test_a_command_recommends_only_its_own_options(cli):
    table = ["--stacks", "12bb 3000", "--prizes", "60,40"]
    assert "--blinds" in cli.error("equity", *table)
    assert cli.error("finish", *table).strip().endswith("Write them the same way.")
    counted = ["review", ROOT / "examples/sit-and-go", "--players-left", "700116=12"]
    assert "had 6 entrants" in cli.error(*counted)
