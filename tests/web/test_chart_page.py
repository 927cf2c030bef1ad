"""The page of push/fold charts."""

import openpyxl
from playwright.sync_api import expect

from screens import check_fits, fresh


def test_a_chart_on_the_smallest_phone(phone):
    page = phone("/pushfold#v=1&stack=9&stack=9&prize=1&blinds=1/2&charts.seats=2&charts.depths=8")
    page.set_viewport_size({"width": 320, "height": 640})
    page.get_by_role("link", name="Charts to print").tap()
    page.get_by_label("Stacks, in big blinds").fill("9-5")
    expect(page.locator(".error")).to_contain_text("“Stacks, in big blinds” is")
    page.get_by_label("Stacks, in big blinds").fill("6-8")
    expect(fresh(page)).to_contain_text("63s only at 7")
    expect(page.locator("[title^='63s: pushes'] small")).to_be_visible()
    check_fits(page)

    page.get_by_label("Grids to show").select_option("BB")
    page.reload()
    expect(fresh(page).locator("h3:visible")).to_contain_text(["BB calls SB"])
    expect(page.locator(".lookup:visible")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download XLSX").tap()
    with download.value.path().open("rb") as file:
        assert openpyxl.load_workbook(file).sheetnames == ["Hands", "SB", "BB", "About"]
