"""What the browser tests ask of any page."""

from playwright.sync_api import expect


def fresh(page):
    expect(page.locator("#answer")).to_have_attribute("data-state", "fresh")
    return page.locator("#results")


def check_fits(page):
    boxes = "[...document.querySelectorAll('html, .fits, .fits td')]"
    spills = page.evaluate(
        f"{boxes}.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.innerText.slice(0, 40))"
    )
    assert (spills, page.evaluate("innerWidth")) == ([], page.viewport_size["width"])


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
