"""The four places, the dock, and the deal as its page shows it."""

import json
import re

from playwright.sync_api import expect

from examples import ROOT
from icmkit.pages.site import PAGES, PLACES
from screens import check_fits, fresh

THREE = (
    "#v=1&name=Ann&stack=5000&name=Bo&stack=3000&name=Cy&stack=2000&prize=500&prize=300&prize=200"
)


def cells(row):
    return [" ".join(text.split()) for text in row.locator("th, td").all_text_contents()]


def test_every_tool_is_in_one_place():
    placed = [view for views in PLACES.values() for view in views]
    assert sorted(placed) == sorted(PAGES.keys() - {"about", "sheet"})


def test_the_styles_have_nothing_that_safari_16_drops():
    sheets = list((ROOT / "src/icmkit/pages/static").glob("*.css"))
    too_new = re.compile(r"light-dark\(|&|@scope|@starting-style|\(from ")
    assert sheets
    assert [sheet.name for sheet in sheets if too_new.search(sheet.read_text("utf-8"))] == []


def test_the_two_lists_of_dark_colours_agree():
    styles = (ROOT / "src/icmkit/pages/static/style.css").read_text("utf-8")
    by_system, by_button = re.findall(r"\{\s*color-scheme: dark;([^}]*)", styles)
    assert by_system == by_button


def test_a_shared_deal_opens_on_its_answer_with_the_main_action_at_hand(phone):
    page = phone(f"/{THREE}&currency=£")
    agreed, compared = (fresh(page).locator("table").nth(at) for at in range(2))
    expect(agreed).to_be_in_viewport()
    expect(page.get_by_role("button", name="Printable sheet")).to_be_in_viewport()
    ann = ["Ann", "5,000", "50.0%", "38.4%", "-11.6%", "£383.93"]
    assert cells(agreed.locator("tbody tr").first) == ann
    chops = ["£500.00 +£116.07", "£400.00 +£16.07", "£333.34 -£50.59"]
    assert cells(compared.locator("tbody tr").first) == ["Ann", "£383.93", *chops]

    page.get_by_role("button", name="Edit", exact=True).tap()
    expect(page.locator("#headline")).to_have_text("ICM pays the chip leader, Ann, £383.93.")
    page.get_by_label("Chips 1").fill("many")
    expect(page.locator("#headline")).to_contain_text("Out of date")


def test_a_reserve_and_a_bust_fit_the_smallest_phone_with_no_warning(phone):
    prizes = "prize=5000&prize=3000&prize=2000&prize=100"
    page = phone(f"/#v=1&stack=50&stack=30&stack=20&{prizes}&deal.reserve=100&currency=USD")
    page.set_viewport_size({"width": 320, "height": 640})
    agreed = fresh(page).locator("table").first
    assert [cells(row)[-1] for row in agreed.locator(".apart, tfoot tr").all()] == [
        "$100.00",
        "$10,000.00",
    ]
    expect(fresh(page)).to_contain_text("Already paid, 4th")
    expect(page.locator(".warning:visible")).to_have_count(0)
    check_fits(page)


def test_a_save_is_agreed_before_the_chips_are_counted(phone):
    page = phone("/#v=1&prize=45&prize=27&prize=18")
    page.get_by_label("Save: everyone gets").fill("10")
    expect(page.locator("#more")).to_contain_text("first prize goes from 45.00 to 39.17")
    expect(page.get_by_role("button", name="Agree this save")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Printable sheet")).to_be_disabled()
    page.get_by_role("button", name="Agree this save").tap()
    expect(page.locator("#drop-save")).to_be_visible()
    for row in (1, 2):
        page.get_by_role("button", name="Add player").click()
        page.get_by_label(f"Chips {row}").fill("1000")
    # The two share the saved first and second prizes, 39.17 and 24.17.
    expect(page.locator(".pay")).to_have_text(["31.67", "31.67"])


def test_a_recorded_deal_is_the_only_one_that_is_shown(client):
    def shown(view, stacks):
        asked = {"stacks": stacks, "names": ["Ann", "Bo"], "prizes": ["70", "30"]}
        asked["recorded"] = {"Ann": "60.00", "Bo": "40.00"}
        return json.loads(client.post(f"/page/{view}", json=asked).text.splitlines()[-1])

    assert shown("deal", ["3", "1"])["amounts"] == ["60.00", "40.00"]
    for view in ("deal", "sheet"):
        assert "already recorded: Ann 60.00 and Bo 40.00" in shown(view, ["1", "3"])["message"]
