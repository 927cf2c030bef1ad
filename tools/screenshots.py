"""Take the manual's screenshots, from a server that this script starts and stops.

It needs Playwright, and `chromium` on PATH or in ICMKIT_BROWSER.
"""

import io
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

ROOT = Path(__file__).parent.parent
PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1200, "height": 860}
FINAL_TABLE = (
    "#v=1&name=Ann&stack=5000&name=Bo&stack=3000&name=Cy&stack=2000"
    "&prize=500&prize=300&prize=200&currency=GBP"
)
BUBBLE = (
    "#v=1&name=Ann&stack=1500&name=Bo&stack=2500&name=Cy&stack=800&name=Di&stack=1200"
    "&prize=50&prize=30&prize=20&blinds=100/200"
)


@contextmanager
def server() -> Iterator[str]:
    """Run `icmkit serve` on a free port, and give the address that it prints."""
    command = [sys.executable, "-m", "icmkit", "serve", "--port", "0", "--no-cache"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        finally:
            process.terminate()


def opened(browser: Browser, address: str, size: dict[str, int]) -> Page:
    page = browser.new_page(viewport=size)
    page.goto(address)
    page.wait_for_selector("main:not([inert])")
    return page


def save(page: Page, name: str, *, once_shown: str) -> None:
    """Wait for some words of the answer, then write a PNG with a small palette."""
    expect(page.locator("main")).to_contain_text(once_shown, timeout=120_000)
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    picture = picture.quantize(256, Image.Quantize.FASTOCTREE)
    picture.save(ROOT / "docs" / f"{name}.png", optimize=True)
    page.close()


def main() -> None:
    chromium = os.environ.get("ICMKIT_BROWSER") or shutil.which("chromium")
    with server() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        save(opened(browser, f"{address}/{FINAL_TABLE}", LAPTOP), "deal-page", once_shown="383.93")
        save(opened(browser, f"{address}/{FINAL_TABLE}", PHONE), "deal-phone", once_shown="383.93")

        page = opened(browser, f"{address}/clock", PHONE)
        page.set_input_files("#night-file", ROOT / "examples/nights/2026-01-16.json")
        page.wait_for_selector("#toast")
        page.wait_for_selector("#toast", state="hidden")
        save(page, "clock-phone", once_shown="Eli")

        page = opened(browser, f"{address}/pushfold{BUBBLE}", LAPTOP)
        save(page, "pushfold-page", once_shown="Accuracy")

        page = opened(browser, f"{address}/review", LAPTOP)
        page.set_input_files("#pick-files", sorted((ROOT / "examples/sit-and-go").iterdir()))
        save(page, "review-page", once_shown="Costliest mistakes")

        page = opened(browser, f"{address}/variance#v=1&variance.mode=results", LAPTOP)
        page.set_input_files("#pick-files", ROOT / "examples/results.csv")
        save(page, "variance-page", once_shown="Your results put")


if __name__ == "__main__":
    main()
