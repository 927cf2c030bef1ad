"""After any steps, in two tabs, no game is lost and Deal, Game and Study agree.

tests/scripts runs many more sequences against the store alone.
"""

import csv
import io
import random
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from screens import fresh, unfold
from steps import amounts, answer, games, names, on_the_sheet, open_game, paste, tap, total

LINK = "/#v=1&name=Zed&stack=5000&name=Yan&stack=3000&prize=500&prize=300"


def settle(page):
    expect(page.locator("#answer")).to_have_attribute("data-state", re.compile("fresh|stale"))


def visit(page, path):
    if urlsplit(page.url).path != path:
        page.goto(path)
    settle(page)


def double_tap(page, selector):
    if page.locator(f"{selector} >> visible=true").count():
        page.locator(f"{selector} >> visible=true").first.dblclick()


def recount(page, rng):
    players = names(page)
    rng.shuffle(players)
    paste(page, "\n".join(f"{name}: {rng.randint(1, 9)},000" for name in players))
    fresh(page)


def night_steps(rng):
    """Each kind of step once, in a random order."""

    def on_the_clock(page, selector):
        visit(page, "/clock")
        double_tap(page, selector)

    def agree_a_save(page):
        visit(page, "/")
        recount(page, rng)
        unfold(page)
        page.locator('[name="amount"]').fill("10")
        settle(page)
        double_tap(page, "#agree-save")
        settle(page)
        page.locator('[name="amount"]').fill("")

    def take_back(page, selector):
        visit(page, rng.choice(["/", "/bubble"]))
        double_tap(page, selector)

    def open_a_link(page):
        visit(page, f"{LINK}&deal.tip={rng.randint(1, 3)}")
        open_game(page, "Live")

    def paste_strangers(page):
        visit(page, "/")
        paste(page, "Pat 700\nQuin 300", reply="New game")
        open_game(page, "Live")

    steps = [
        lambda page: on_the_clock(page, '[data-event="bust"]'),
        lambda page: on_the_clock(page, "#enter button"),
        lambda page: on_the_clock(page, '[data-event="rebuy"]'),
        lambda page: take_back(page, "[data-drop-save]"),
        agree_a_save,
        open_a_link,
        paste_strangers,
        lambda page: page.reload(),
    ]
    return rng.sample(steps, len(steps))


def numbers(texts):
    return [float(re.sub(r"[^\d.]", "", text)) for text in texts]


def test_every_view_of_a_night_agrees_after_any_steps(phone):
    rng, page = random.Random(1), phone("/clock")
    page.get_by_label("Title").fill("Live")
    for _ in range(4):
        tap(page, "Add entry")
    fresh(page)
    other = page.context.new_page()
    visit(other, "/")
    for step in night_steps(rng):
        before = set(page.evaluate("Object.keys(localStorage)"))
        step(tab := rng.choice([page, other]))
        settle(tab)
        assert before <= set(page.evaluate("Object.keys(localStorage)"))
    assert len(games(page)) == 3

    visit(page, "/clock")
    playing = page.locator("#entrants li:not(.out) b").all_inner_texts()
    prizes = numbers(page.locator("#board .prizes dd").all_inner_texts())
    visit(page, "/")
    recount(page, rng)
    shown = amounts(page)
    assert sorted(names(page)) == sorted(playing)
    assert total(shown) == pytest.approx(sum(prizes[: len(playing)]))
    with other.expect_request("**/page/bubble") as study:
        other.goto("/bubble")
    asked = study.value.post_data_json
    assert (asked["names"], numbers(asked["prizes"])) == (names(page), prizes)


def deal_step(page, rng):
    def set_field(selector, *values):
        unfold(page)
        if page.locator(selector).count():
            page.locator(selector).first.fill(rng.choice(values))

    def bring_counts():
        unfold(page)
        page.locator("#pasted").fill("Yan 4,000\nZed 2,500\nDi 900")
        tap(page, "Read as chip counts")
        expect(page.locator("dialog[open], #paste:not([open])")).to_be_attached()
        if page.locator("dialog[open]").count():
            answer(page, "Same game")

    steps = [
        lambda: set_field('[aria-label="Chips 1"]', "1200", "7,500", "30k"),
        lambda: set_field('[name="reserve"]', "", "10", "25"),
        lambda: set_field('[name="unit"]', "", "5"),
        lambda: set_field('[aria-label="lock for Zed"]', "", "400"),
        lambda: page.get_by_role("radio", name=rng.choice(["Chip chop", "Equal chop"])).check(),
        lambda: double_tap(page, '[aria-label="Remove player 3"]'),
        lambda: double_tap(page, '[data-back="undo"]'),
        lambda: double_tap(page, '[data-back="redo"]'),
        bring_counts,
        page.reload,
    ]
    rng.choice(steps)()
    settle(page)


def test_every_copy_of_a_deal_agrees_after_any_steps(phone):
    rng, page = random.Random(0), phone(LINK)
    for _ in range(2):
        for _ in range(8):
            deal_step(page, rng)
        shown = amounts(page)
        assert len(shown) == len(names(page))
        tap(page, "Copy as text")
        text = page.evaluate("navigator.clipboard.readText()")
        assert re.findall(r"[\d,] +([\d,]+\.\d\d)$", text, re.MULTILINE)[: len(shown)] == shown
        with page.expect_download() as download:
            tap(page, "Download CSV")
        rows = csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig")))
        split = page.locator("#splits :checked").input_value()
        assert [row[split] for row in rows] == shown
        tap(page, "Copy link")
        assert amounts(phone(page.evaluate("navigator.clipboard.readText()"))) == shown
        assert (on_the_sheet(page), amounts(page)) == (shown, shown)
