"""The screen, the sheet, the link, the copied text and the files all come from one state."""

import csv
import io
import random
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from screens import fresh, unfold

THREE = "v=1&name=Ann&stack=5000&name=Bo&stack=3000&name=Cy&stack=2000"
DEAL = f"/#{THREE}&prize=5000&prize=3000&prize=2000&currency=GBP"
FORM = """() => [...document.querySelectorAll("#form :is(input, select, textarea)")]
    .filter((one) => !one.closest("#paste, #curve"))
    .map((one) => (one.type === "radio" ? one.checked : one.value))"""


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def paste(page, text, what="chip counts"):
    unfold(page)
    page.get_by_label("Chip counts or prizes").fill(text)
    tap(page, f"Read as {what}")
    expect(page.locator("#paste")).not_to_have_attribute("open", "")


def names(page):
    return page.get_by_label(re.compile(r"^Name \d")).evaluate_all("all => all.map(e => e.value)")


def amounts(page):
    fresh(page)
    return [one for one in page.locator(".pay").all_inner_texts() if one]


def on_the_sheet(page):
    tap(page, "Printable sheet")
    page.wait_for_url(re.compile("/sheet"))
    found = fresh(page).locator("tbody td.money").all_inner_texts()
    tap(page, "← Back to the table")
    page.wait_for_url(re.compile("/#"))
    return found


def random_step(page, rng):
    def row():
        return rng.randint(1, max(len(names(page)), 1))

    def set_field(label, *values):
        unfold(page)
        if (control := page.get_by_label(label, exact=True)).count():
            is_select = control.evaluate("one => one.tagName === 'SELECT'")
            (control.select_option if is_select else control.fill)(rng.choice(values))

    def maybe(name):
        if page.get_by_role("button", name=name, exact=True).count():
            tap(page, name)

    def start_again():
        tap(page, "Clear table")
        paste(page, "Ann 700\nBo 200\nCy 100")
        paste(page, "900\n600\n300", "prizes")

    steps = [
        lambda: set_field(f"Chips {row()}", "1200", "7,500", "30k"),
        lambda: set_field("Leave for the winner", "", "10", "25"),
        lambda: set_field("Leave for the winner: unit", "", "%"),
        lambda: set_field("Round to", "", "5"),
        lambda: set_field("lock for Ann", "", "700"),
        lambda: page.get_by_label(rng.choice(["Chip chop", "Equal chop"])).check(),
        lambda: maybe(f"Remove player {row()}"),
        lambda: paste(page, "Bo 4,000\nAnn 2,500\nDi 900"),
        lambda: maybe("Undo"),
        lambda: maybe("Redo"),
        lambda: page.goto(f"{DEAL}&deal.reserve={rng.randint(1, 9)}"),
        lambda: maybe("Back to my table"),
        start_again,
        page.reload,
    ]
    rng.choice(steps)()
    expect(page.locator("#answer")).not_to_have_attribute("data-state", "pending")


@pytest.mark.parametrize("seed", range(3))
def test_every_view_of_a_deal_agrees_after_any_steps(phone, seed):
    rng, page, checked = random.Random(seed), phone(DEAL), 0
    while checked < 3:
        for _ in range(6):
            random_step(page, rng)
        if page.locator("#answer").get_attribute("data-state") != "fresh":
            continue
        checked += 1
        shown, form = amounts(page), page.evaluate(FORM)
        assert fresh(page).locator("tbody").first.locator("td.money").all_inner_texts() == shown
        tap(page, "Copy as text")
        text = page.evaluate("navigator.clipboard.readText()")
        assert re.findall(r"[\d,] +(\D?[\d,]+\.\d\d)$", text, re.MULTILINE)[: len(shown)] == shown
        with page.expect_download() as download:
            tap(page, "Download CSV")
        rows = csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig")))
        split = page.locator("#splits :checked").input_value()
        assert [one[split] for one in rows] == [re.sub(r"[^\d.]", "", one) for one in shown]
        tap(page, "Copy link")
        other = phone(page.evaluate("navigator.clipboard.readText()"))
        assert (amounts(other), other.evaluate(FORM)) == (shown, form)
        other.close()
        assert (on_the_sheet(page), amounts(page)) == (shown, shown)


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
    expect(page.locator("#toast")).to_contain_text("took away ann's lock")


def test_the_pages_share_their_blinds(phone):
    page = phone(f"/pushfold#{THREE}&prize=9&pushfold.blinds=200/400&ante=5")
    expect(page.get_by_label("Ante", exact=True)).to_have_value("")
    for tab, typed, found in (("Call or fold", "300/600", "200/400"), ("Push/fold", "", "300/600")):
        page.get_by_role("link", name=tab).click()
        expect(page.get_by_role("link", name=tab)).to_have_attribute("aria-current", "page")
        expect(page.get_by_label("Blinds", exact=True)).to_have_value(found)
        expect(page.locator('[data-rows="players"] [data-row] > span')).to_have_text(
            ["BTN", "SB", "BB"]
        )
        page.get_by_label("Blinds", exact=True).fill(typed)


@pytest.mark.parametrize(
    ("path", "keys", "posts"),
    [
        ("pushfold", "&pushfold.blinds=200/400&pushfold.ante=50", ["200/400", "50", ""]),
        ("preflop", "&preflop.blinds=400/800&preflop.bb_ante=800", ["400/800", "", "800"]),
        ("pushfold", "", ["15000/30000", "", ""]),
    ],
)
def test_an_old_link_opens_and_is_copied_with_the_new_keys(phone, path, keys, posts):
    page = phone(f"/{path}#v=1&stack=5000&stack=3000&prize=9{keys}")
    fresh(page)
    for label, value in zip(("Blinds", "Ante", "Big-blind ante"), posts, strict=True):
        expect(page.get_by_label(label, exact=True)).to_have_value(value)
    tap(page, "Copy link")
    fields = parse_qs(urlsplit(page.evaluate("navigator.clipboard.readText()")).fragment)
    assert fields["blinds"] == posts[:1]
    assert not [key for key in fields if key.endswith((".blinds", ".ante", ".bb_ante"))]


def test_undo_brings_everything_back_and_keeps_later_typing(phone):
    page = phone()
    page.get_by_label("Remove player 2").dblclick()
    assert names(page) == ["Ann", "Di", "Eli"]
    page.get_by_label("Chips 2").fill("777")
    page.get_by_label("Remove prize 5").click()
    page.get_by_label("1st prize").fill("2,500")
    page.reload()
    tap(page, "Undo")
    tap(page, "Undo")
    assert names(page) == ["Ann", "Bo", "Cy", "Di", "Eli"]
    expect(page.locator(".totals dd")).to_have_text(["5", "1,005,777", "$5,500.00"])
    page.get_by_role("button", name="Clear table").dblclick()
    page.get_by_label("Name 1").fill("Zed")
    tap(page, "Undo")
    expect(page.locator(".totals dd")).to_have_text(["5", "1,005,777", "$5,500.00"])
    tap(page, "Redo")
    assert names(page) == ["Zed", ""]


@pytest.mark.parametrize(("start", "players"), [("/", ["", ""]), (DEAL, ["Ann", "Bo", "Cy"])])
def test_a_ladder_for_a_deal_can_be_taken_back(phone, start, players):
    page = phone(start)
    before = amounts(page)
    page.get_by_role("link", name="Payouts").click()
    tap(page, "Use in a deal")
    expect(page.get_by_label("12th prize")).to_be_visible()
    assert names(page) == players
    tap(page, "Undo")
    assert amounts(page) == before


def test_a_friends_link_leaves_my_table_alone(phone):
    page = phone()
    page.get_by_label("Name 1").fill("Me")
    friends = page.context.new_page()
    friends.goto(f"/pushfold#{THREE}&prize=9&blinds=200/400")
    friends.get_by_label("Seat", exact=True).select_option("2")
    friends.get_by_role("link", name="Deal").click()
    friends.get_by_label("Name 1").fill("Them")
    page.close()
    later = friends.context.new_page()
    later.goto("/")
    assert names(later)[0] == "Me"
    tap(friends, "Make this my table")
    tap(friends, "Undo")
    assert names(friends)[0] == "Me"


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


def test_an_older_tab_replaces_no_newer_table(phone):
    older = phone()
    older.get_by_label("Name 1").fill("Old")
    newer = older.context.new_page()
    newer.goto("/")
    newer.get_by_label("Name 2").fill("New")
    older.get_by_label("Name 3").fill("Late")
    expect(older.locator("#guest")).to_be_visible()
    assert names(older)[:3] == ["Old", "Bo", "Late"]
    tap(older, "Back to my table")
    assert names(older)[:3] == ["Old", "New", "Cy"]


def test_an_agreed_save_is_taken_once_everywhere(phone):
    def dealt(shown):
        return sum(round(float(re.sub("[£,]", "", one)) * 100) for one in shown) / 100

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
    assert dealt(shown) == 9600
    with page.expect_download() as download:
        tap(page, "Download CSV")
    rows = csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig")))
    assert [f"£{float(row['icm']):,.2f}" for row in rows] == shown == on_the_sheet(page)
