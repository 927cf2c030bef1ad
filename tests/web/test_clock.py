"""A whole night in the browser, with a controlled clock."""

import csv
import json
import re
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from examples import ROOT
from screens import check_fits, fresh, unfold
from steps import amounts, answer, games, names, open_game, paste, tap, total

SOUND = """window.rung = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (time) { window.rung++; start.call(this, time); };"""


def do(page, *names):
    for name in names:
        tap(page, name)
        fresh(page)


def board(page):
    fresh(page)
    return page.locator("#board dd").all_inner_texts()


def test_a_night_from_the_first_entry_to_the_signed_sheet(phone, tmp_path):
    page, seconds = phone("/about"), 1_800_000_000

    def wait(minutes):
        nonlocal seconds
        seconds += 60 * minutes
        page.context.clock.set_fixed_time(seconds)

    wait(0)
    page.add_init_script(SOUND)
    page.get_by_role("link", name="Game", exact=True).click()
    page.get_by_label("Buy-in, with the fee").fill("50")
    page.get_by_label("Currency").fill("GBP")
    page.get_by_text("Fee, rebuys and prizes").click()
    page.get_by_label("Or percentages").fill("50 30 20")
    page.get_by_text("Blinds", exact=True).first.click()
    page.get_by_label("Or paste a structure").fill("100/200\nBreak 10 min\n200/400 ante 400")
    for name in ("Ann", "Bo", "<i>Cy", "Di", "", "ann"):
        page.get_by_placeholder("A name, or paste a list").fill(name)
        do(page, "Add entry")
    expect(page.locator("#toast")).to_contain_text("Ann is already playing")
    assert board(page) == ["5 of 5", "20,000", "100,000", "£250.00", "£125.00", "£75.00", "£50.00"]

    tap(page, "Start")
    wait(7)
    expect(page.locator("#time")).to_have_text("13:00")
    second = page.context.new_page()
    second.goto("/clock")
    expect(second.locator("#time")).to_have_text("13:00")
    tap(second, "Pause")
    wait(30)
    expect(page.locator("#level")).to_have_text("Level 1 · paused")
    tap(page, "+1 minute")
    tap(page, "Resume")
    wait(15)
    expect(page.locator("#time")).to_have_text("9:00")
    assert page.evaluate("rung") > 0
    wait(14)
    page.reload()
    expect(page.locator("#clock")).to_contain_text(
        re.compile(r"Level 2\s+15:00\s+200 / 400\s+Ante 400")
    )
    tap(page, "Back")
    expect(second.locator("#time")).to_have_text("10:00")
    second.close()

    do(
        page,
        "Rebuy: Bo",
        "Add-on: Ann",
        "Bust: Ann",
        "Undo: Ann busts",
        "Bust: Player 5",
        "Bust: Di",
    )
    assert board(page) == ["3 of 5", "46,667", "140,000", "£350.00", "£175.00", "£105.00", "£70.00"]
    check_fits(page)

    with page.expect_download() as download:
        tap(page, "Save to a file")
    text, other = download.value.path().read_text(), phone("/clock")
    for name, contents, said in (
        ("night.json", text, "Opened night.json"),
        ("cut.json", text[:-30], "is damaged"),
        ("newer.json", text.replace('"version": 2', '"version": 3'), "newer icmkit"),
    ):
        (tmp_path / name).write_text(contents)
        other.locator("#night-file").set_input_files(tmp_path / name)
        expect(other.locator("#toast")).to_contain_text(said)
        assert board(other) == board(page)

    tap(page, "Open the deal")
    for row, chips in enumerate(("42,000", "70,000", "27,000"), 1):
        page.get_by_label(f"Chips {row}").fill(chips)
    expect(fresh(page)).to_contain_text("1,000 fewer than the 140,000")
    page.get_by_label("Chips 3").fill("28,000")
    fresh(page)
    tap(page, "Printable sheet")
    # 5/3/2 at 50/30/20 is 38.393%, 32.75% and 28.857%. A tied cent goes to the larger stack.
    expect(page.locator(".sheet tbody td.money")).to_have_text(["£114.62", "£134.38", "£101.00"])
    tap(page, "Back to the table")
    expect(page.locator("#end-night")).to_be_enabled()
    fresh(page)
    page.locator("#end-night").click()
    answer(page, "End the night")
    expect(page.locator("#results")).to_contain_text("Bo finishes first")
    expect(page.get_by_label("Buy-in, with the fee")).not_to_be_editable()
    with page.expect_download() as download:
        do(page, "Download CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [one["name"] for one in rows] == ["Bo", "Ann", "<i>Cy", "Di", "Player 5"]
    assert sum(Decimal(one["amount"]) for one in rows) == 350

    with page.expect_download() as download:
        tap(page, "Save a backup file")
    page.get_by_role("link", name="Add saved nights").click()
    page.wait_for_url(re.compile("/league"))
    page.locator("#pick-files").set_input_files(download.value.path())
    expect(fresh(page)).to_contain_text("Bo leads with 22.4 points")


def deal_for(page, *stacks):
    tap(page, "Open the deal")
    for row, chips in enumerate(stacks, 1):
        page.get_by_label(f"Chips {row}").fill(chips)
    unfold(page)
    fresh(page)


@pytest.mark.parametrize(
    ("kind", "totals"), [("Progressive", ["94.00", "86.00"]), ("Mystery", ["96.00", "84.00"])]
)
def test_the_deal_has_the_nights_bounties_and_then_stands(phone, kind, totals):
    """Prizes of 100 and 60 at 60:40 are 84 and 76. The 20 of bounties go by head, or by chips."""
    page = phone("/clock")
    page.get_by_label("Buy-in, with the fee").fill("90")
    unfold(page)
    page.get_by_label("Or percentages").fill("62.5 37.5")
    page.locator('[name="bounty"]').fill("10")
    page.get_by_label("Kind of bounty").select_option(label=kind)
    do(page, *["Add entry"] * 2)
    deal_for(page, "24,000", "16,000")
    assert page.locator(".pay").all_inner_texts() == totals
    page.locator("#end-night").click()
    answer(page, "End the night")
    page.wait_for_url(re.compile("/clock"))
    assert board(page)[-2:] == totals
    for amount in totals:
        expect(page.locator("#results")).to_contain_text(amount)
    page.goto("/")
    page.get_by_label("Chips 1").fill("1000")
    expect(page.locator("main")).to_contain_text("already recorded")


@pytest.mark.smoke
def test_a_nights_save_is_in_one_place(phone):
    page = phone("/clock")
    page.get_by_label("Buy-in, with the fee").fill("100")
    unfold(page)
    page.get_by_label("Or percentages").fill("70 30")
    do(page, *["Add entry"] * 3)
    deal_for(page, "30,000", "20,000", "10,000")
    before = amounts(page)
    page.locator('[name="amount"]').fill("30")
    fresh(page)
    tap(page, "Agree this save")
    expect(page.get_by_label("3rd prize")).to_have_value("30")
    page.locator("#end-night").click()
    answer(page, "Play on")
    page.locator("#night-save .primary").click()
    assert board(page)[3:] == ["300.00", "187.50", "82.50", "30.00"]
    expect(page.locator("#backup")).to_be_hidden()

    do(page, "Undo: A save is agreed")
    page.get_by_role("link", name="Deal", exact=True).click()
    assert amounts(page) == before
    page.go_back()
    assert board(page)[3:] == ["300.00", "210.00", "90.00"]
    do(page, "Bust: Player 3")
    expect(page.locator("#toast")).to_have_text("Player 3 busts.")
    page.goto("/")
    assert amounts(page) == ["162.00", "138.00"]  # 90 each, and 3/5 and 2/5 of the other 120


def test_shared_places_empty_stacks_and_money_left_for_the_winner(phone):
    page = phone("/clock")
    unfold(page)
    page.get_by_label("Or percentages").fill("40 30 20 10")
    do(page, *["Add entry"] * 6, "Bust: Player 6", "Bust: Player 5", "Bust: Player 4")
    do(page, "Share places with the bust before: Player 4 busts", "Undo: Player 5 busts")
    expect(page.locator("#entrants small")).to_have_text(["5th", "6th"])
    deal_for(page, "0", "60,000", "60,000", "0")
    expect(page.get_by_label("1st prize")).not_to_be_editable()
    page.locator('[name="reserve"]').fill("4")
    fresh(page)
    page.locator("#end-night").click()
    answer(page, "Record the deal")
    do(page, "Bust: Player 2")
    paid = ["44.00", "40.00", "18.00", "18.00", "0.00", "0.00"]
    expect(page.locator("#results tbody td.money")).to_have_text(paid)


def test_double_taps_and_opened_files_leave_the_live_night_whole(phone):
    page = phone("/clock")
    page.get_by_label("Title").fill("Live")
    page.get_by_label("Date").fill("")
    page.get_by_placeholder("A name, or paste a list").fill("Ann")
    page.get_by_role("button", name="Add entry").dblclick()
    assert board(page)[0] == "1 of 1"
    page.get_by_role("button", name="Next", exact=True).dblclick()
    expect(page.locator("#level")).to_have_text("Level 2 · paused")
    saved = sorted((ROOT / "examples/nights").glob("*.json"))
    for file in [*saved, saved[0]]:
        page.locator("#night-file").set_input_files(file)
        expect(page.locator("#toast")).to_contain_text(f"Opened {file.name}")
    assert len(games(page)) == 1 + len(saved)
    open_game(page, "Live")
    expect(page.locator("#level")).to_have_text("Level 2 · paused")
    assert board(page)[0] == "1 of 1"

    # A recount stays in the night, and other players leave it as it is.
    do(page, "Add entry")
    tap(page, "Open the deal")
    paste(page, "Player 2: 10,000\nAnn: 30,000")
    assert (names(page), total(amounts(page))) == (["Player 2", "Ann"], 40)
    paste(page, "Zed 5\nYan 5", reply="New game")
    page.get_by_role("link", name="Game", exact=True).click()
    assert board(page)[0] == "2 of 2"


def test_what_the_last_release_stored_opens_whole(phone):
    last, before = (path.read_text() for path in sorted((ROOT / "examples/nights").glob("*"))[:2])
    table = "v=1&name=Zed&stack=700&name=Yan&stack=300&prize=100&deal.tip=10&payouts.entries=33"
    page = phone("/about")
    stored = {"icmkit.table": table, "icmkit.night": last, "icmkit.night.before": before}
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.goto("/")
    assert amounts(page) == ["63.00", "27.00"]
    assert len(games(page)) == 3
    page.goto("/clock")
    expect(fresh(page)).to_contain_text(json.loads(last)["settings"]["date"])
    page.goto("/payouts")
    expect(page.get_by_label("Entries")).to_have_value("33")


def test_the_league_reads_a_night_in_the_encoding_that_is_named(phone, tmp_path):
    text = (ROOT / "examples/nights/2026-01-09.json").read_text(encoding="utf-8")
    player = json.loads(text)["events"][0]["player"]
    (tmp_path / "night.json").write_text(text.replace(f'"{player}"', '"Иван"'), encoding="cp1251")
    page = phone("/league")
    page.locator("#pick-files").set_input_files(tmp_path / "night.json")
    expect(fresh(page)).not_to_contain_text("Иван")
    unfold(page)
    page.get_by_label("Encoding").fill("cp1251")
    expect(fresh(page)).to_contain_text("Иван")
