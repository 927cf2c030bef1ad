"""The Entry and Variance pages, and a late entry on the clock."""

import pytest
from playwright.sync_api import expect

import icmkit
from examples import ROOT
from screens import check_fits, fresh, unfold

pytestmark = pytest.mark.slow


def test_an_entry_and_an_add_on_from_pasted_figures(phone):
    page = phone("/entry")
    expect(fresh(page)).to_contain_text("A new entry with 20,000 chips is worth 109.50")
    page.get_by_label("Every stack").check()
    page.get_by_label("Chip counts").fill("5x1800")
    page.get_by_label("The whole ladder").check()
    page.get_by_label("Prizes", exact=True).fill("£45, £27, £18")
    page.get_by_label("Chips that it buys").fill("1000")
    page.get_by_label("Its whole cost").fill("10")
    expect(fresh(page)).to_contain_text("worth £10.76")
    expect(page.locator(".plot polyline")).to_have_count(2)
    check_fits(page)
    page.get_by_label("A rebuy or add-on").check()
    unfold(page)
    page.get_by_label("Edge, in %").fill("20")
    add_on = icmkit.entry_value(
        [1800] * 5, prizes=[45, 27, 18], chips=1000, cost=10, player=0, skill=0.2
    )
    said = f"To Player 1, 1,000 chips are worth £{add_on.value:.2f}"
    expect(fresh(page)).to_contain_text(said)
    page.locator("#copy-link").click()
    expect(fresh(phone(page.evaluate("navigator.clipboard.readText()")))).to_contain_text(said)


def test_a_mix_and_then_results(phone):
    page = phone("/variance")
    expect(fresh(page)).to_contain_text("Over 1,000 games you expect +8,250.00")
    unfold(page)
    for name, text in {"buy_in": "10", "entries": "9", "games": "200"}.items():
        page.locator(f"#variance-2-{name}").fill(text)
    expect(page.locator("#variance-2-roi")).to_have_attribute("aria-invalid", "true")
    page.locator("#variance-2-roi").fill("-5")
    expect(fresh(page)).to_contain_text("Over 1,200 games you expect +8,150.00")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert "All,57000.0," in download.value.path().read_text()

    page.get_by_label("My results").check()
    page.locator("#pick-files").set_input_files(ROOT / "examples/results.csv")
    page.get_by_label("Share to sell").fill("50")
    expect(fresh(page)).to_contain_text("Over 80 games you expect -$129.32")
    expect(page.locator(".plot :is(polygon, polyline)")).to_have_count(4)
    check_fits(page)


def test_the_clock_shows_a_late_entry_until_entries_close(phone):
    page = phone("/clock")
    unfold(page)
    for name, text in {"buy_in": "20+2", "shares": "100", "entries_close": "1"}.items():
        page.locator(f'[name="{name}"]').fill(text)
    page.locator("#entrant").fill("A\nB\nC")
    for button in ("#enter button", "#toggle"):
        page.locator(button).dispatch_event("click")
        fresh(page)
    expect(page.locator("#late-entry")).to_contain_text("worth about 20.00 now: -9% on its cost")
    page.locator('[data-clock="next"]').dispatch_event("click")
    expect(page.locator("#late-entry")).to_be_hidden()
