"""The League page keeps its nights and its scoring between visits."""

import pytest
from playwright.sync_api import expect

from examples import ROOT
from screens import check_fits, fresh
from steps import tap


@pytest.mark.slow
def test_the_league_is_kept_between_visits(phone, tmp_path):
    first, second = sorted((ROOT / "examples/nights").glob("*.json"))[:2]
    (tmp_path / "notes.txt").write_text("Bring chairs")
    page = phone("/clock")
    fresh(page)
    page.locator("#night-file").set_input_files(second)
    expect(fresh(page)).to_contain_text("Di finishes first")
    page.goto("/league")
    expect(fresh(page)).to_contain_text("After 1 night, Di leads")
    page.locator("#pick-files").set_input_files([first, tmp_path / "notes.txt"])
    expect(fresh(page)).to_contain_text("After 2 nights, Ann leads with 34.5 points")
    expect(fresh(page)).to_contain_text("notes.txt")
    page.get_by_label("Points", exact=True).fill("100,70,50")
    page.get_by_label("Best nights counted").fill("1")
    expect(fresh(page)).to_contain_text("best 1 night")

    page = page.context.new_page()
    page.goto("/league")
    expect(fresh(page)).to_contain_text("Ann and Di lead with 100.0 points")
    check_fits(page)
    tap(page, "Remove: Friday game · 2026-01-16")
    expect(fresh(page)).to_contain_text("After 1 night, Ann leads")
    tap(page, "Count: Friday game · 2026-01-16")
    tap(page, "Remove: Friday game · 2026-01-09")
    page.reload()
    expect(fresh(page)).to_contain_text("After 1 night, Di leads")
