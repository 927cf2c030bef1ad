"""The screen, the sheet, the link, the copied text and the files all come from one state."""

import csv
import io
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from examples import ROOT
from screens import check_fits, fresh, unfold
from steps import amounts, answer, games, names, on_the_sheet, open_game, paste, tap, total

THREE = "v=1&name=Ann&stack=5000&name=Bo&stack=3000&name=Cy&stack=2000"
DEAL = f"/#{THREE}&prize=5000&prize=3000&prize=2000&currency=GBP"


@pytest.mark.parametrize(
    ("path", "label", "value"),
    [
        ("/", "Leave for the winner: unit", "%"),
        ("/pushfold", "Play for", "true"),
        ("/bubble", "Kind", "50%"),
    ],
)
def test_a_choice_outlives_neither_a_clear_nor_a_link(phone, path, label, value):
    page = phone(path)
    for leave in (lambda: tap(page, "Clear table"), lambda: page.goto(f"{path}#{THREE}")):
        unfold(page)
        page.get_by_label(label).select_option(value)
        leave()
        expect(page.get_by_label(label)).to_have_value("")


def test_a_lock_is_paid_on_the_sheet_and_follows_its_player(phone):
    page = phone(DEAL)
    page.get_by_label("Chip chop").check()
    unfold(page)
    page.get_by_label("lock for Ann").fill("4,000")
    assert amounts(page)[0] == on_the_sheet(page)[0] == "£4,000.00"
    paste(page, "Cy 1500\nANN 6000\nBo 2500")
    assert amounts(page)[1] == "£4,000.00"
    expect(page.get_by_label("Chips 1")).to_have_value("1,500")
    page.get_by_label("Equal chop").check()
    expect(page.locator("#warned")).to_contain_text("locked amount is no part of Equal chop")
    paste(page, "Cy 1500\nBo 2500")
    expect(page.locator("#toast")).to_contain_text("took away ANN's lock")


def test_the_pages_share_their_blinds(phone):
    page = phone(f"/pushfold#{THREE}&prize=9&pushfold.blinds=200/400&ante=5")
    expect(page.get_by_label("Ante", exact=True)).to_have_value("")
    for tab, typed, found in (("Call", "300/600", "200/400"), ("Push/fold", "", "300/600")):
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.get_by_role("link", name=tab, exact=True)).to_have_attribute(
            "aria-current", "page"
        )
        expect(page.get_by_label("Blinds", exact=True)).to_have_value(found)
        expect(page.locator('[data-rows="players"] [data-row] > span')).to_have_text(
            ["BTN", "SB", "BB"]
        )
        page.get_by_label("Blinds", exact=True).fill(typed)


@pytest.mark.parametrize(
    ("path", "keys", "posts"),
    [
        ("pushfold", "&pushfold.blinds=4000/8000&pushfold.ante=50", ["4000/8000", "50", ""]),
        ("preflop", "&preflop.blinds=5000/9000&preflop.bb_ante=800", ["5000/9000", "", "800"]),
        ("pushfold", "", ["15000/30000", "", ""]),
    ],
)
def test_an_old_link_opens_and_is_copied_with_the_new_keys(phone, path, keys, posts):
    page = phone(f"/{path}#v=1&stack=90000&stack=80000&prize=9{keys}")
    fresh(page)
    for label, value in zip(("Blinds", "Ante", "Big-blind ante"), posts, strict=True):
        expect(page.get_by_label(label, exact=True)).to_have_value(value)
    tap(page, "Copy link")
    fields = parse_qs(urlsplit(page.evaluate("navigator.clipboard.readText()")).fragment)
    assert fields["blinds"] == posts[:1]
    assert not [key for key in fields if key.endswith((".blinds", ".ante", ".bb_ante"))]


def test_undo_takes_back_one_step_at_a_time_and_outlasts_a_reload(phone):
    page = phone(DEAL)
    page.get_by_label("Remove player 1").dblclick()
    assert names(page) == ["Bo", "Cy"]
    expect(page.locator("#toast")).to_have_text("Ann removed.")
    page.get_by_label("Chips 2").press_sequentially("77")
    typed = page.get_by_label("Chips 2").input_value()
    page.reload()
    page.get_by_role("button", name="Undo").dblclick()
    expect(page.get_by_label("Chips 2")).to_have_value("2000")
    assert names(page) == ["Bo", "Cy"]
    tap(page, "Undo")
    assert names(page) == ["Ann", "Bo", "Cy"]
    tap(page, "Redo")
    tap(page, "Redo")
    expect(page.get_by_label("Chips 2")).to_have_value(typed)


def test_last_weeks_terms_stay_with_last_weeks_game(phone):
    page = phone(f"{DEAL}&name=Di&stack=900&lock=4000&deal.reserve=50&deal.amount=100")
    fresh(page)
    tap(page, "Agree this save")
    before = amounts(page)
    page.goto("/payouts#v=1&payouts.mode=pool&payouts.pool=1800&payouts.entries=20")
    fresh(page)
    tap(page, "Use in a deal")
    expect(page.get_by_role("dialog")).to_contain_text("a save, money left for the winner, and Ann")
    answer(page, "New game")
    paste(page, "Zed 700\nYan 200\nXi 100")
    assert total(amounts(page)) == 1800
    open_game(page, "Ann, Bo, Cy and 1 more")
    assert amounts(page) == before

    # A recount asks nothing, a late entry may stay in the game, and other players start a new one.
    paste(page, "Di 900\nCy 2000\nANN 5000")
    assert amounts(page)[2] == "£4,000.00"
    paste(page, "Di 900\nCy 2000\nAnn 5000\nLate 3000", reply="Same game")
    assert amounts(page)[2] == "£4,000.00"
    paste(page, "Pat 1\nQuin 1\n\n1st 60\n2nd 40", reply="New game")
    assert amounts(page) == ["£50.00", "£50.00"]


def test_a_save_counts_once_on_every_page(phone):
    table = "stack=5000&stack=3000&stack=1500&stack=500&prize=45&prize=27&prize=18"
    page = phone(f"/#v=1&{table}&deal.amount=10")
    fresh(page)
    tap(page, "Agree this save")
    agreed = amounts(page)
    expect(page.get_by_label("1st prize")).not_to_be_editable()
    # The 10 comes off the others in proportion to the 35, 17 and 8 that they are above it.
    for announced in ("39.17\n24.17\n16.66\n10", "39.17\n24.17\n16.66"):
        paste(page, announced, "prizes")
        expect(page.locator("#toast")).to_contain_text("counts once")
        assert amounts(page) == agreed
    page.goto("/bubble")
    expect(fresh(page)).to_contain_text("70.7%")
    tap(page, "Take the save back")
    expect(fresh(page)).to_contain_text("77.1%")
    tap(page, "Undo")
    page.goto("/")
    paste(page, "39\n24\n17\n10", "prizes", reply="Same game: the save is already in these")
    assert total(amounts(page)) == 90
    expect(page.get_by_role("button", name="Take the save back")).to_have_count(0)


def test_leaving_out_a_line_keeps_the_corrections(phone):
    page = phone(DEAL)
    paste(page, "Ann 45000\nBo 32000\nCy 18000\nDi 9000\nHeading 12000")
    page.get_by_label("Chips 2").fill("33,000")
    page.get_by_label("Remove player 3").click()
    page.get_by_label("Leave out: line 5").click()
    expect(page.locator('[data-total="Total chips"]')).to_have_text("87,000")
    assert names(page) == ["Ann", "Bo", "Di"]


def test_a_link_adds_a_game_and_what_is_typed_over_it_is_kept(phone):
    page = phone()
    paste(page, "Me 700\nYou 300")
    bookmark = page.context.new_page()
    bookmark.goto(DEAL)
    bookmark.get_by_label("Name 1").fill("Tonight")
    context = page.context
    page.close()
    bookmark.close()
    page = context.new_page()
    page.goto("/")
    assert names(page) == ["Tonight", "Bo", "Cy"]
    for _ in range(2):
        page.goto("/about")
        page.goto(DEAL)
    assert games(page) == ["Ann, Bo, Cy", "Tonight, Bo, Cy", "Me, You"]

    tap(page, "Games")
    tap(page, "Rename: Me, You")
    page.get_by_label("The game's name").fill("Friday")
    page.keyboard.press("Enter")
    tap(page, "Delete: Ann, Bo, Cy")
    answer(page, "Delete")
    expect(page.locator("#games li b")).to_have_text(["Tonight, Bo, Cy", "Friday"])
    check_fits(page)
    tap(page, "New game")
    assert names(page) == ["", ""]
    page.go_back()
    expect(page.get_by_label("Name 1")).to_have_value("Tonight")


def test_a_design_of_payouts_is_kept_with_its_own_undo(phone):
    first = phone(DEAL)
    first.get_by_label("Remove player 3").click()
    first.goto("/payouts")
    expect(first.get_by_role("button", name="Undo")).to_be_hidden()
    first.get_by_label("Entries").fill("33")
    page = first.context.new_page()
    first.close()
    page.goto("/payouts")
    expect(fresh(page)).to_contain_text("£1,650.00")
    page.get_by_label("Entries").fill("44")
    tap(page, "Undo")
    expect(page.get_by_label("Entries")).to_have_value("33")
    page.goto("/")
    assert names(page) == ["Ann", "Bo"]


def test_the_example_goes_whole(phone):
    page = phone("/pushfold")
    expect(page.get_by_text("This is an example")).to_be_visible()
    page.goto("/")
    page.get_by_label("Chips 1").fill("1500")
    expect(page.get_by_label("Chips 1")).to_be_focused()
    expect(page.get_by_text("This is an example")).to_be_hidden()
    assert parse_qs(urlsplit(page.url).fragment) == {"v": ["1"], "stack": ["1500"]}
    tap(page, "Undo")
    assert total(amounts(page)) == 5000
    paste(page, "Ann 700\nBo 300")
    typed = {"v": ["1"], "name": ["Ann", "Bo"], "stack": ["700", "300"]}
    assert parse_qs(urlsplit(page.url).fragment) == typed


def test_new_results_files_start_afresh(phone):
    page = phone("/results")
    page.locator("#pick-files").set_input_files(ROOT / "examples/results.csv")
    usual = fresh(page).inner_text()
    page.get_by_label("Places paid").fill("2")
    tap(page, "Remove the files")
    page.locator("#pick-files").set_input_files(ROOT / "examples/results.csv")
    expect(page.get_by_label("Places paid")).to_have_value("")
    assert fresh(page).inner_text() == usual


def test_with_no_storage_the_table_lives_in_the_address(phone):
    page = phone("/about")
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.goto(DEAL)
    page.get_by_label("Name 1").fill("Zed")
    expect(page.get_by_text("not keeping this game")).to_be_visible()
    page.reload()
    page.get_by_role("link", name="Study").click()
    expect(page.get_by_label("Name 1")).to_have_value("Zed")


def test_a_fix_follows_its_seats(phone):
    page = phone(f"/pushfold#{THREE}&prize=9&blinds=200/400&pushfold.fix=1:=AA%0A3:2=KK%2B")
    tap(page, "+ Add player")
    page.get_by_label("Remove player 4").click()
    expect(page.locator("#fixed")).to_have_value("1:=AA\n3:2=KK+")
    page.get_by_label("Remove player 1").click()
    expect(page.locator("#fixed")).to_have_value("2:1=KK+")


def test_a_chance_may_be_a_fraction_or_a_percentage(phone):
    page = phone(f"/call#{THREE}&prize=9&call.mode=number")
    said = set()
    for win, tie in (("0.55", "0.005"), ("55", "0.5"), ("55%", "0.5%")):
        page.get_by_label("Win", exact=True).fill(win)
        page.get_by_label("Tie", exact=True).fill(tie)
        said.add(fresh(page).inner_text())
    assert len(said) == 1
    assert "with 55.3% equity" in said.pop()  # and half of the ties


def test_a_swipe_over_the_grid_scrolls(phone):
    page = phone("/call")
    fresh(page)
    before, cell = page.locator("#range").input_value(), page.locator(".painter button").nth(84)
    cell.scroll_into_view_if_needed()
    box, top = cell.bounding_box(), page.evaluate("scrollY")
    touch = page.context.new_cdp_session(page)
    for step in range(8):
        point = {"x": box["x"] + 9, "y": box["y"] + 9 - 20 * step}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("top => scrollY > top", arg=top)
    expect(page.locator("#range")).to_have_value(before)


def test_the_examples_currency_gives_way_and_a_typed_one_stays(phone):
    page = phone()
    tap(page, "Clear table")
    paste(page, "Ann 700\nBo 300")
    page.get_by_label("1st prize").fill("£500")
    assert amounts(page) == ["£350.00", "£150.00"]
    page.get_by_label("Currency").fill("CAD")
    paste(page, "$500", "prizes")
    assert amounts(page) == ["CA$350.00", "CA$150.00"]


def test_a_failed_request_is_tried_again(phone):
    page = phone(DEAL)
    fresh(page)
    page.evaluate(
        """() => {
            const real = fetch;
            fetch = () => ((fetch = real), Promise.reject(new TypeError()));
        }"""
    )
    page.get_by_label("Chips 1").fill("2000")
    expect(page.locator("#status")).to_contain_text("Trying again")
    assert amounts(page)[0] == "£3,185.72"  # 20/70, 23/70 and 27/70 of the three prizes


def test_the_amounts_are_on_the_first_screen(phone):
    page = phone()
    assert len(amounts(page)) == 5
    expect(page.locator(".pay").last).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.body.scrollHeight") < 2400


def test_bounties_follow_their_players(phone):
    page = phone(f"/bubble#{THREE}&prize=9&bounties=100,200,900")
    paste(page, "Cy 2000\nAnn 5000\nDi 3000")
    expect(page.get_by_label("Each head")).to_have_value("900 100 ?")
    page.get_by_label("Remove player 3").click()
    expect(page.get_by_label("Each head")).to_have_value("900 100")


def test_two_tabs_share_a_game_and_neither_undoes_the_other(phone):
    older = phone(DEAL)
    older.get_by_label("Name 1").fill("Old")
    newer = older.context.new_page()
    newer.goto("/")
    newer.get_by_label("Name 2").fill("New")
    expect(older.get_by_label("Name 2")).to_have_value("New")
    expect(older.get_by_role("button", name="Undo")).to_be_hidden()
    older.get_by_label("Name 3").fill("Late")
    expect(newer.get_by_label("Name 3")).to_have_value("Late")
    assert names(older) == names(newer) == ["Old", "New", "Late"]


def test_an_agreed_save_is_taken_once_everywhere(phone):
    page = phone(f"{DEAL}&name=Di&stack=900&name=Ed&stack=500&deal.amount=200")
    before = amounts(page)
    expect(page.locator("#save-offer")).to_contain_text("not yet part of the deal")
    tap(page, "Agree this save")
    expect(page.locator("#save-offer")).to_have_count(0)
    assert amounts(page) != before
    tap(page, "Take the save back")
    expect(page.locator("#save-offer")).to_be_visible()
    assert amounts(page) == before
    tap(page, "Agree this save")
    for _ in range(2):
        page.locator('[data-remove="players"]').last.click()
    expect(fresh(page)).to_contain_text("Already paid, 4th and 5th")
    shown = amounts(page)
    assert total(shown) == 9600
    with page.expect_download() as download:
        tap(page, "Download CSV")
    rows = csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig")))
    assert [f"£{float(row['icm']):,.2f}" for row in rows] == shown == on_the_sheet(page)
