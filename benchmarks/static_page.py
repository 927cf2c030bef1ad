"""The static site in Chromium, beside bare Pyodide with NumPy. Run `make site` first."""

import os
import shutil
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from timing import row

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("tests", "tools")]

from hosting import SITE, hosted
from static_site import downloads

RUNS = 3
STACKS = [52000, 41000, 33500, 27000, 18250, 12000, 9500, 4750, 2000]
PRIZES = [3000, 2000, 1400, 1000, 750, 600, 500, 400, 350]
LINK = "&".join(
    [
        "#v=1&currency=GBP",
        *(f"stack={stack}" for stack in STACKS),
        *(f"prize={prize}" for prize in PRIZES),
    ]
)
BARE = """
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL("numpy-0-py3-none-any.whl", import.meta.url).href);
pyodide.runPython("import numpy");
postMessage(0);
"""
START_BARE = """new Promise((done) => {
  new Worker("bare.js", { type: "module" }).onmessage = () => done(performance.now());
})"""
# From a keystroke, or from the page's start, until the figures are drawn.
WATCH = """
let since = 0;
window.waits = [];
addEventListener("input", () => (since = performance.now()), true);
document.addEventListener("answered", () => waits.push(performance.now() - since));
"""


def bare_start(browser, host):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(host.url)
        return page.evaluate(START_BARE) / 1000


def visit(browser, host):
    """Bytes and seconds before the first figures, and the median seconds for an edit."""
    host.asked.clear()
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        page.goto(host.url + LINK)
        page.wait_for_function("() => waits.length")
        paths = [Path(host.folder, url.split("/", 3)[3] or "index.html") for url in host.asked]
        for edit in range(1, 16):
            page.wait_for_timeout(250)
            page.get_by_label("Chips 1", exact=True).fill(str(STACKS[0] + 100 * edit))
            page.wait_for_timeout(100)
            page.wait_for_function(f"() => waits.length > {edit}")
        first, *edits = page.evaluate("waits")
    return sum(path.stat().st_size for path in paths), first / 1000, statistics.median(edits) / 1000


def write_bare(folder):
    for name, content in downloads.pyodide().items():
        (folder / name).write_bytes(content)
    wheel = downloads.CACHE / f"numpy-{downloads.PINS['pip']['numpy']['version']}"
    shutil.copy(wheel, folder / "numpy-0-py3-none-any.whl")
    (folder / "bare.js").write_text(BARE)
    (folder / "index.html").write_text("<!doctype html>")


def main():
    chromium = os.environ.get("ICMKIT_BROWSER") or shutil.which("chromium")
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_bare(Path(folder))
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )
        with hosted(folder) as bare_host, hosted(SITE) as host:
            runs = [(bare_start(browser, bare_host), *visit(browser, host)) for _ in range(RUNS)]
    bare, size, first, edit = map(min, zip(*runs, strict=True))
    print(f"| Static site: downloads before the first deal | | | {size / 1e6:.1f} MB | 13 MB |")
    against = "against bare Pyodide with NumPy"
    row(f"Its first figures, {against}", first, bare, f"{first / bare:.2f}x as long", "1.25x")
    row(f"Its answer to a nine-player edit, {against}", edit, bare, f"{edit / bare:.2%}", "1%")
