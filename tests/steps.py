"""What a user does with games on the pages, for the browser tests."""

import re

from playwright.sync_api import expect

from screens import fresh, unfold

# The example's table as a user's own, which stays when it is edited.
FIVE = (
    "/#v=1&name=Ann&stack=450,000&name=Bo&stack=320,000&name=Cy&stack=190,000&name=Di&stack=120,000"
    "&name=Eli&stack=45,000&prize=2,000&prize=1,200&prize=800&prize=550&prize=450&currency=USD"
    "&blinds=15000/30000"
)


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def answer(page, words):
    """Answers the question that the page is asking."""
    page.locator("dialog:not(#games)").get_by_role("button", name=words, exact=True).click()
    expect(page.locator("dialog:not(#games)")).to_have_count(0)


def paste(page, text, what="chip counts", reply=None):
    expect(page.locator("#pasted")).to_be_attached()
    unfold(page)
    page.locator("#pasted").fill(text)
    tap(page, f"Read as {what}")
    if reply:
        answer(page, reply)
    expect(page.locator("#paste")).not_to_have_attribute("open", "")


def names(page):
    expect(page.locator("main")).not_to_have_attribute("inert", "")
    return page.get_by_label(re.compile(r"^Name \d")).evaluate_all("all => all.map(e => e.value)")


def amounts(page):
    expect(page.locator(".paying")).to_be_attached()
    fresh(page)
    return [amount for amount in page.locator(".pay").all_inner_texts() if amount]


def total(shown):
    return sum(int(re.sub(r"\D", "", amount)) for amount in shown) / 100


def on_the_sheet(page):
    tap(page, "Printable sheet")
    page.wait_for_url(re.compile("/sheet"))
    found = fresh(page).locator("tbody tr:not(.apart) td.money").all_inner_texts()
    page.go_back()
    return found


def games(page):
    tap(page, "Games")
    titles = page.locator("#games li b").all_inner_texts()
    tap(page, "Close")
    return titles


def open_game(page, title):
    tap(page, "Games")
    page.locator("[data-open-game]", has_text=title).click()
