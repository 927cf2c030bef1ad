"""Look-ahead and skill on the pages."""

import openpyxl
from playwright.sync_api import expect

from screens import check_fits, fresh

TABLE = (
    "#v=1&name=Di&stack=3&name=Ann&stack=20&name=Bo&stack=22&name=Cy&stack=6"
    "&prize=50&prize=30&prize=20&blinds=0.5/1&bb_ante=1"
)


def test_an_adjusted_deal_reaches_its_sheet(phone):
    page = phone("/" + TABLE)
    expect(fresh(page)).to_contain_text("ICM pays the chip leader")
    expect(page.get_by_label("Blinds", exact=True)).to_be_hidden()
    page.get_by_text("Adjust for the blinds, or skill").tap()
    page.get_by_label("Look ahead").select_option("1")
    page.get_by_label("Next on the button").select_option("3")
    page.get_by_role("radio", name="Adjusted").check()
    expect(page.locator(".pay").first).to_have_text("7.22")
    check_fits(page)
    page.get_by_label("Remove player 3").tap()
    expect(fresh(page)).to_contain_text("Cy posts the next small blind, and Di the big")
    page.get_by_role("button", name="Undo").first.tap()

    page.get_by_label("Look ahead").select_option("")
    expect(fresh(page)).to_contain_text("ICM pays the chip leader")
    page.get_by_label("skill for Di").fill("100")
    expect(page.get_by_role("radio", name="Adjusted")).not_to_be_checked()
    page.get_by_role("radio", name="Adjusted").check()
    # With 6 chips each, Di and Cy are worth the same.
    expect(page.locator(".pay").first).to_have_text("16.23")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download XLSX").tap()
    with download.value.path().open("rb") as file:
        assert openpyxl.load_workbook(file)["About"]["A2"].value.startswith("Adjusted pays")
    page.get_by_role("button", name="Printable sheet").tap()
    expect(fresh(page)).to_contain_text("Di's stack counts as 100% larger")
    expect(fresh(page)).to_contain_text("16.23")


def test_the_look_ahead_follows_the_table_from_page_to_page(phone):
    page = phone("/pushfold" + TABLE)
    expect(fresh(page)).to_contain_text("pushes 17.8%")
    page.get_by_label("Look ahead").select_option("1")
    expect(fresh(page)).to_contain_text("What the look-ahead changed")
    check_fits(page)
    page.get_by_role("link", name="Study").tap()
    page.get_by_role("link", name="Bubble").tap()
    expect(fresh(page)).to_contain_text("The risk premium, less that by ICM alone")
    page.get_by_label("Look ahead").select_option("")
    expect(fresh(page)).not_to_contain_text("by ICM alone")
