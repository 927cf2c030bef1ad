"""Every page on the smallest phone, by keyboard alone, and in its own words."""

import os
import re
import tarfile

import pytest
from playwright.sync_api import expect

from examples import ROOT
from icmkit.pages.site import PAGES
from screens import check_fits, fresh, unfold
from static_site.downloads import BuildError, fetched

AXE = {
    "version": "4.14.1",
    "sha256": "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745",
}
TABLE = "#v=1&name=Ann&stack=2000&name=Bo&stack=1500&prize=5000&prize=3000&blinds=50/100"
QUICK = {"preflop": TABLE, "charts": "#v=1&charts.seats=2&charts.depths=7.5,12.5"}
FILES = {
    "review": "examples/sit-and-go/hands.txt",
    "results": "examples/results.csv",
    "league": "tests/director/format-1.json",
}


@pytest.fixture(scope="module")
def axe():
    try:
        path = fetched("axe-core", AXE, ["npm", "pack", f"axe-core@{AXE['version']}"])
    except BuildError as error:
        (pytest.fail if os.environ.get("ICMKIT_REQUIRE_BROWSER") else pytest.skip)(str(error))
    with tarfile.open(path) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_320_pixels_and_has_no_serious_fault(phone, axe, name):
    page = phone(PAGES[name].path + QUICK.get(name, ""))
    page.set_viewport_size({"width": 320, "height": 640})
    if name in FILES:
        page.locator("#pick-files").set_input_files(ROOT / FILES[name])
    if page.locator("#answer").count():
        expect(page.locator("#answer")).to_have_attribute("data-state", "fresh", timeout=120_000)
    unfold(page)
    if name == "deal":
        expect(page.locator("#results")).to_contain_text("Equity, with no deal")
    check_fits(page)
    page.evaluate(axe)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        found = page.evaluate("axe.run({ preload: false })")["violations"]
        assert [one["id"] for one in found if one["impact"] in ("serious", "critical")] == []


def tab_to(page, target):
    for _ in range(150):
        if target.evaluate("one => one === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never comes to {target}")


def press(page, target, key="Enter"):
    tab_to(page, target)
    page.keyboard.press(key)


def test_a_deal_by_keyboard_alone(phone):
    page = phone()
    press(page, page.get_by_role("button", name="Clear table"))
    tab_to(page, page.get_by_label("Name 1"))
    page.keyboard.type("Ann\n700\nBo\n200\nCy\n100")
    tab_to(page, page.get_by_label("1st prize"))
    page.keyboard.type("600\n400")
    fresh(page)
    press(page, page.get_by_label("ICM", exact=True), "ArrowRight")
    expect(page.locator(".pay")).to_have_text(["700.00", "200.00", "100.00"])
    press(page, page.get_by_role("button", name="Printable sheet"))
    page.wait_for_url(re.compile("/sheet"))
    expect(fresh(page)).to_contain_text("Chip chop")


def test_a_grid_is_read_by_keyboard(phone):
    page = phone(f"/pushfold{TABLE}")
    press(page, fresh(page).locator(".gains"), "ArrowRight")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#picked")).to_contain_text("AKo: +")


@pytest.mark.parametrize(
    ("path", "label", "text", "said"),
    [
        ("/", "Round to", "x", '“Round to” is "x"'),
        ("/", "lock for Bo", "x", '“Lock for Bo” is "x"'),
        ("/call", "Big-blind ante", "x", '“Big-blind ante” is "x"'),
        ("/payouts", "Minimum cash", "-1", '“Minimum cash” is "-1"'),
    ],
)
def test_an_error_has_its_fields_label_and_stands_beside_it(phone, path, label, text, said):
    page = phone(path)
    unfold(page)
    page.get_by_label(label, exact=True).fill(text)
    expect(page.locator(".field:has([aria-invalid]) + .error")).to_contain_text(said)
    expect(page.get_by_label(label, exact=True)).to_have_attribute("aria-invalid", "true")


def test_too_few_hands_are_not_shown_as_python(phone):
    page = phone("/odds#v=1&hands=AA")
    expect(page.locator(".error")).to_contain_text("Got 1 hand. Give 2 to 9")
