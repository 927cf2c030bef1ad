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
