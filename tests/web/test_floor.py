"""A knockout night for thirty, on the director's phone, a TV and a player's phone at once."""

import re
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from screens import check_fits, fresh, unfold
from serving import serving

NAMES = [
    "<i>Al",
    *(f"{first}{last}" for first in "BCDFGH" for last in ("ab", "ed", "im", "ox", "un")),
][:30]


def press(page, selector):
    page.locator(selector).first.dispatch_event("click")
    fresh(page)


@pytest.mark.slow
def test_thirty_players_from_the_draw_to_the_paid_list(phone, tmp_path):
    with serving(tmp_path / "nights.sqlite") as room:
        page = phone(room.link)
        unfold(page)
        for name, text in {
            "buy_in": "30",
            "bounty": "10",
            "shares": "50 30 20",
            "table_size": "10",
        }.items():
            page.locator(f'[name="{name}"]').fill(text)
        page.locator("#entrant").fill("\n".join(NAMES))
        press(page, "#enter button")
        press(page, "#share-night")
        expect(page.locator("#addresses")).to_contain_text(f"{room.site}/tv")
        tv, player = phone(f"{room.site}/tv"), phone(room.director.get("/room/tv").json()["link"])
        press(page, "#draw")
        press(page, "#toggle")
        expect(page.locator("#tables h3")).to_have_count(3)
        expect(tv.locator("#tv")).to_contain_text("Seat moves")
        expect(player.locator("#player")).to_contain_text(re.compile(r"<i>Al\s*Table \d, seat \d"))
        check_fits(page)

        # Al wins every pot, but splits the first with Bab.
        for name in reversed(NAMES[1:]):
            press(page, f'[aria-label="Bust: {name}"]')
            for winner in NAMES[: 2 if name == NAMES[-1] else 1]:
                page.locator("dialog[open]").get_by_label(winner).dispatch_event("click")
            press(page, "dialog[open] .primary")
            while page.locator("#to-do :is(.primary, .seats button)").count():
                press(page, "#to-do :is(.primary, .seats button)")
            if name == NAMES[10]:
                expect(page.locator("#tables h3")).to_have_count(1)

        # The pool is 600. Al also has his own bounty, and all but half of one of the other 29.
        rows = [
            row.all_inner_texts()
            for row in (
                page.locator(f"#results tbody tr:nth-child({at})").first.locator("td")
                for at in (1, 2, 3)
            )
        ]
        paid = [[Decimal(cell) for cell in row if re.fullmatch(r"\d+\.\d\d", cell)] for row in rows]
        assert paid == [[300, 295, 595], [180, 5, 185], [120, 0, 120]]
        expect(tv.locator(".winner")).to_have_text("<i>Al")
        expect(player.locator("#player")).to_contain_text("595.00")
        for screen in (page, tv, player):
            screen.close()


def answer(page, words):
    page.locator("dialog[open]").get_by_role("button", name=words).click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    fresh(page)


def night_on(page, names, **settings):
    unfold(page)
    for name, text in settings.items():
        page.locator(f'[name="{name}"]').fill(text)
    page.locator("#entrant").fill("\n".join(names))
    press(page, "#enter button")


@pytest.mark.slow
def test_a_bust_after_the_bubble_takes_nothing_from_those_who_shared_it(phone):
    page = phone("/clock")
    night_on(page, "ABCDEF", shares="40 25 15 10 10", table_size="5")
    for button in ("#draw", "#toggle", "#to-do button"):
        press(page, button)
    seated = page.locator("#tables [data-player]").all_inner_texts()
    first, later, second = (seated[at][-1] for at in (0, 1, 3))
    press(page, f'[aria-label="Bust: {first}"]')
    press(page, "#to-do .primary")  # the final table's draw
    expect(page.locator("#to-do button")).to_have_text("Start the clock")
    for name, when in ((second, "In that hand"), (later, "In a later hand")):
        press(page, f'[aria-label="Bust: {name}"]')
        answer(page, when)
    expect(page.locator("#toggle")).to_have_text("Pause")
    expect(page.locator("#entrants .out")).to_have_text(
        [re.compile(f"{later} 4th.*Wins 12.00"), *[re.compile("5th-6th.*Wins 6.00")] * 2]
    )


@pytest.mark.slow
def test_a_director_searches_renames_passes_a_limit_and_picks_earlier_names(phone):
    page = phone("/clock")
    night_on(page, ["Zoë", "Typo", *"ABCDEFG"], most_rebuys="1")
    press(page, '[aria-label="Undo: Typo enters"]')
    page.locator("#find").fill("zoe")
    expect(page.locator("#entrants li")).to_have_count(1)
    press(page, '[aria-label="Rebuy: Zoë"]')
    press(page, '[aria-label="Payment and name: Zoë"]')
    answer(page, "Rebuy, past the limit")
    expect(page.locator("#entrants li")).to_contain_text("2 rebuys · Owes 60.00")
    press(page, '[aria-label="Payment and name: Zoë"]')
    page.get_by_role("button", name="Rename", exact=True).click()
    page.get_by_label("New name").fill("Zoë B")
    answer(page, "Rename")
    expect(page.locator("#log li").first).to_contain_text("Zoë is renamed Zoë B")
    press(page, "#set-time")
    page.get_by_label("Level", exact=True).select_option(index=3)
    answer(page, "Set")
    expect(page.locator("#level")).to_contain_text("Level 3")

    press(page, "#new-night")
    if page.locator("dialog[open]").count():
        press(page, "dialog[open] .primary")
    press(page, "#earlier")
    assert page.locator(".picks label").all_inner_texts() == [*"ABCDEFG", "Zoë B"]
    for box in page.locator(".picks input").all():
        box.check()
    answer(page, "Enter them")
    expect(page.locator("#entrants li")).to_have_count(8)


@pytest.mark.slow
def test_a_second_tap_while_the_server_is_away_charges_once(browser, tmp_path):
    with serving(tmp_path / "nights.sqlite") as room, browser.new_context() as context:
        page = context.new_page()
        page.goto(room.link)
        night_on(page, ["Sue", "Tom"])
        press(page, "#share-night")
        context.set_offline(True)
        expect(page.locator("#status")).to_contain_text("No network")
        for said in ("waiting for the server", "waiting already"):
            page.locator('[aria-label="Rebuy: Sue"]').dispatch_event("click")
            expect(page.locator("#toast")).to_contain_text(said)
        context.set_offline(False)
        fresh(page)
        expect(page.locator("#entrants li").first).to_contain_text("1 rebuy · Owes 40.00")
