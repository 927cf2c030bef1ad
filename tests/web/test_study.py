"""Study: stacks in big blinds, the drawn table, the deck, and the units of the advice."""

import json

import pytest
from playwright.sync_api import expect
from pytest import approx

import icmkit
from icmkit.pages import felt
from screens import check_fits, fresh

SPOT = ("--prizes", "50,30", "--blinds", "100/200", "--hero", "3", "--against", "1", "--win", "50%")
LINK = (
    "#v=1&name=Ann&stack=10bb&name=Bo&stack=5000&name=Cy&stack=3000"
    "&prize=50&prize=30&currency=USD&blinds=100/200"
)


@pytest.mark.parametrize("stacks", ["12bb,20bb,7.5bb", "12bb,4000,7.5 BB"])
def test_stacks_in_big_blinds_give_the_answer_of_their_chips(cli, stacks):
    typed = cli.json("call", "--stacks", stacks, *SPOT, "--invested", "3=2.5bb")
    chips = cli.json("call", "--stacks", "2400,4000,1500", *SPOT, "--invested", "3=500")
    assert (typed["outcomes"], typed["to_call"]) == (chips["outcomes"], 1000)


@pytest.mark.parametrize("command", ["deal", "bubble"])
def test_blinds_settle_mixed_stacks_without_a_look_ahead(cli, command):
    table = ("--stacks", "12bb,4000,1500", "--prizes", "50,30", "--blinds", "100/200")
    answer = cli.json(command, *table)
    assert answer["total_chips"] == 7900
    assert "big_blinds_as_chips" in json.dumps(answer)


def test_the_library_counts_big_blinds_or_asks():
    stacks = icmkit.read_stacks("12bb, 20bb")
    table = icmkit.Table(stacks, blinds=(100, 200), field=icmkit.read_stacks("5bb, 6bb"))
    assert (table.stacks, table.chips_in_play) == ((2400, 4000), 8600)
    assert table.replace(ante=25).stacks == (2400, 4000)
    assert list(icmkit.read_stacks("12bb, 500", big_blind=200).stacks) == [2400, 500]
    with pytest.raises(icmkit.InputError, match="in big blinds but"):
        icmkit.read_stacks("12bb, 500")
    with pytest.raises(icmkit.InputError, match="not both in big blinds"):
        icmkit.Table(stacks, field=[5000])


def test_the_drawn_table_has_each_bet_and_goes_clockwise():
    table = icmkit.Table([1000, 2000, 3000, 4000, 5000], blinds=(100, 200), ante=20)
    drawn = felt.push_or_fold(table, 3, [1], "AhKh")
    assert [(seat.bet, seat.state) for seat in drawn.seats] == [
        ("", "Folded"),
        ("9.9 bb", "All in"),
        ("", "Folded"),
        ("0.5 bb", "To act"),
        ("1 bb", ""),
    ]
    assert drawn.pot == "11.9 bb"
    assert [seat.position for seat in drawn.seats if seat.has_button] == ["BTN"]
    sides = {side: [seat.chips for seat in seats] for side, seats in drawn.sides.items()}
    assert sides == {
        "bottom": ["4,000"],
        "left": ["5,000"],
        "top": ["1,000", "2,000"],
        "right": ["3,000"],
    }


@pytest.mark.slow
def test_a_call_for_chips_is_in_big_blinds(phone):
    # Cy's call wins 20.5 big blinds 60% of the time, and costs 9.
    page = phone(f"/call{LINK}&call.hero=3&call.against=1&call.mode=number&call.win=60%25")
    expect(fresh(page).locator(".verdict")).to_contain_text("$")
    page.get_by_label("Play for").select_option("Chips")
    expect(page.locator(".verdict")).to_have_text("Call: it gains 3.30 big blinds.")
    expect(page.locator(".felt .all-in")).to_contain_text("BTN Ann")
    page.get_by_label("Type stacks in big blinds").check()
    page.get_by_label("Chips 1").fill("")
    page.get_by_label("Chips 1").press_sequentially("7.5")
    expect(page.locator(".felt .all-in")).to_contain_text("1,500")
    page.get_by_role("link", name="Deal", exact=True).tap()
    expect(page.locator('[data-total="Total chips"]')).to_have_text("9,500")


def test_gains_for_chips_are_shown_in_big_blinds():
    table = icmkit.Table([2000, 2000], blinds=(100, 200))
    node = icmkit.push_fold(table, chip_ev=True).nodes[0]
    shown = node._repr_html_().partition('title="AA: ')[2].partition(" big blinds")[0]
    assert float(shown) == approx(node.gain["AA"] / 200, abs=0.005)


def test_cards_are_picked_by_touch_and_by_keyboard(phone):
    page = phone("/odds")
    page.get_by_role("button", name="Pick cards for Board").tap()
    expect(page.get_by_role("button", name="Ace of hearts")).to_be_disabled()
    check_fits(page)
    for key in ("Enter", "ArrowDown", "Enter"):  # The way down passes over the ace of hearts.
        page.keyboard.press(key)
    page.get_by_role("button", name="2 of clubs").tap()
    page.keyboard.press("Escape")
    expect(page.get_by_label("Board", exact=True)).to_have_value("As Ad 2c")
    expect(page.get_by_role("button", name="Pick cards for Board")).to_be_focused()
    expect(fresh(page).locator(".showdown .middle")).to_have_text("A♠A♦2♣")
    page.get_by_role("button", name="Pick cards for Hand 2").tap()
    for card in ("7 of clubs", "7 of spades"):
        page.get_by_role("button", name=card).tap()
    expect(page.locator("#deck")).to_be_hidden()
    expect(page.get_by_label("Hand 2", exact=True)).to_have_value("7c7s")
