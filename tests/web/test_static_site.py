"""The site that `make site` writes, under a sub-path of a plain host."""

import base64
import io
import json
import os
import re
import shutil
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import openpyxl
import pytest
import xlwt
from babel import localedata, numbers
from playwright.sync_api import expect

from examples import ROOT
from hosting import SITE, hosted
from icmkit.pages.site import PAGES
from icmkit.pages.views import VIEWS
from running import Running
from screens import check_fits, fresh
from static_site.downloads import BuildError, fetched

LINK = "#v=1&stack=5000&stack=3000&stack=2000&prize=500&prize=300&prize=200&currency=GBP"
# Gives a test the page's own transport.
TRANSPORT = """async () => {
  const script = document.querySelector("script[src$='offline.js']");
  window.server = await import(new URL("server.js", script.src));
}"""


def upload(path):
    return {"name": path.name, "base64": base64.b64encode((ROOT / path).read_bytes()).decode()}


def odd_files():
    """One for each library that is loaded late: chardet, openpyxl and xlrd."""
    xlsx, xls, rows = openpyxl.Workbook(), xlwt.Workbook(), [[5000, 7], [3000, 8]]
    sheet = xls.add_sheet("One")
    for at, row in enumerate(rows):
        xlsx.active.append(row)
        for column, value in enumerate(row):
            sheet.write(at, column, value)
    xlsx.active.column_dimensions["B"].hidden = sheet.col(1).hidden = True
    files = [io.BytesIO("Zoë,5000\nBo,3000".encode("cp1252")), io.BytesIO(), io.BytesIO()]
    xlsx.save(files[1])
    xls.save(files[2])
    return [{"name": "a", "base64": base64.b64encode(file.getvalue()).decode()} for file in files]


NIGHT = [upload(path) for path in sorted((ROOT / "examples/sit-and-go").iterdir())]
THREE = {"stacks": [5000, 3000, 2000], "prizes": [500, 300, 200]}
BUBBLE = {"stacks": [5000, 3000, 1500, 500], "prizes": [50, 30, 20]}
POSTING = BUBBLE | {"blinds": "100/200"}
# Past 32 bits, which is NumPy's usual integer in a browser.
HUGE = {"stacks": [5 * 10**9, 2 * 10**9, 2 * 10**9 - 1], "prizes": [9 * 10**9, 2 * 10**9]}
FIELD = {"players_left": 300, "chips_in_play": 900_000, "prizes": list(range(45, 0, -1))}
SPOT = {"hero": "2", "against": ["1"]}
REQUESTS = [
    ("deal", THREE | {"names": ["Zoë", "李雷", "<b>"], "currency": "JPY", "reserve": "10%"}),
    ("deal", THREE | {"lock": {"1": 400}, "amount": 250, "unit": 5}),
    ("deal", HUGE | {"currency": "IDR"}),
    ("deal", {"stacks": list(range(1000, 46_000, 1000)), "prizes": list(range(900, 0, -100))}),
    ("deal", THREE | {"stacks": ["5000", "lots"]}),
    ("sheet", THREE | {"currency": "EUR"}),
    ("saved", THREE | {"save": 100, "save_places": 4}),
    ("payouts", {"pool": 100_000, "entries": 1000, "currency": "USD"}),
    ("payouts", {"pool": 9 * 10**10, "entries": 8000}),
    ("read", {"stacks": "1. Al – 5,000\n2. Bo – 3k\n1st £500"}),
    ("read", {"prizes": upload(ROOT / "tests/released/ladder.xlsx")}),
    *(("read", {"stacks": file}) for file in odd_files()),
    ("range", {"range": "22+, A2s+, KTo+"}),
    ("range", {"range": "15%"}),
    ("bubble", BUBBLE),
    ("bubble", HUGE),
    ("bubble", BUBBLE | FIELD),
    ("bubble", BUBBLE | FIELD | {"players_left": 50_000}),
    ("call", POSTING | SPOT | {"range": ["30%"], "hand": "AKs"}),
    ("call", POSTING | SPOT | {"against": ["1", "3"], "range": ["30%", "10%"], "bounties": "5"}),
    ("call", HUGE | SPOT | {"range": ["30%"]}),
    ("odds", {"ranges": ["AhKh", "QsQd"]}),
    ("odds", {"ranges": ["AcKc", "QcJc"], "board": "2c3c4c5c"}),
    ("odds", {"ranges": ["22+", "30%"], "board": "Ah7d2c"}),
    ("odds", {"ranges": ["10%", "30%", "any"]}),
    ("odds", {"ranges": ["AsAh", *["any"] * 8]}),
    ("pushfold", POSTING | {"seat": "2"}),
    ("pushfold", POSTING | FIELD | {"stacks": [3000, 1500, 500]}),
    ("deal", POSTING | {"look_ahead": "2", "skill": {"1": "20%"}, "split": "adjusted"}),
    ("deal", POSTING | {"stacks": [3000, 1500, 500], "look_ahead": "auto", "split": "adjusted"}),
    ("charts", {"depths": "6,9", "seats": "2", "ante": "10%"}),
    ("review", {"text": NIGHT, "max_big_blinds": 8}),
    ("results", {"text": [upload(ROOT / "examples/results.csv")]}),
    ("night", {"text": upload(ROOT / "tests/director/format-1.json")}),
    ("night", {"text": (ROOT / "examples/nights/2026-01-09.json").read_text()}),
    ("late_entry", {"text": json.dumps(Running("ABCDEFGHIJKL", bounty="5").night)}),
    ("entry", FIELD | {"chips": 1000, "cost": "1+0.1", "bounties": "0.2"}),
    ("variance", {"buy_in": "$5k+200", "entries": 9000, "roi": "20%", "games": 50, "sell": "30%"}),
    ("variance", {"from_results": [upload(ROOT / "examples/results.csv")], "bankroll": 300}),
    ("league", {"text": list(map(upload, sorted((ROOT / "examples/nights").iterdir())))}),
]


@pytest.fixture(scope="module", autouse=True)
def built():
    if not SITE.exists():
        refuse = pytest.fail if os.environ.get("ICMKIT_REQUIRE_BROWSER") else pytest.skip
        refuse("these tests need `make site`")


@contextmanager
def visiting(browser, folder=SITE, **options):
    """A phone and a host. A script error, or a request to anywhere else, fails the test."""
    expect.set_options(timeout=60_000)
    size = {"width": 360, "height": 740}
    with hosted(folder) as host, browser.new_context(viewport=size, **options) as context:
        faults, asked = [], []
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda one: "Security Policy" in one.text and faults.append(one.text))
        context.on("request", lambda request: asked.append(request.url))
        context.on("response", lambda one: one.status == 404 and faults.append(one.url))
        yield context.new_page(), host
    assert faults == []
    assert [url for url in asked if not url.startswith((host.url, "blob:"))] == []


@pytest.fixture(scope="module")
def engine(browser):
    with visiting(browser, service_workers="block") as (page, host):
        page.goto(f"{host.url}about/")
        page.evaluate(TRANSPORT)
        yield page


def ask(page, view, request):
    return page.evaluate("([view, request]) => server.ask(view, request)", [view, request])


def served(client, view, request):
    return json.loads(client.post(f"/page/{view}", json=request).text.splitlines()[-1])


def saved(page):
    expect(page.locator("#saved")).to_have_attribute("data-state", "saved")


def build_of(page):
    return json.loads(page.locator("#engine").get_attribute("data-build"))["id"]


def test_after_one_visit_a_deal_is_settled_with_no_network(browser, phone):
    with visiting(browser) as (page, host):
        page.goto(host.url + LINK)
        expect(fresh(page)).to_contain_text("£383.93")
        saved(page)
        check_fits(page)
        tools = page.context.new_cdp_session(page)
        assert tools.send("Page.getAppManifest")["errors"] == []
        errors = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {error["errorId"] for error in errors} <= {"in-incognito"}

        host.refuses = lambda path: True
        page.context.set_offline(True)
        tools.send("Network.clearBrowserCache")
        page.reload()
        page.get_by_label("Chips 1", exact=True).fill("3000")
        page.get_by_label("Chips 3", exact=True).fill("3000")
        expect(fresh(page)).to_contain_text("£333.34")
        page.wait_for_function("() => sessionStorage['icmkit.reply.sheet']?.includes('333.34')")
        with page.expect_download() as download:
            page.locator("[data-download$=xlsx]").dispatch_event("click")
        with download.value.path().open("rb") as file:
            assert 333.34 in [cell.value for cell in openpyxl.load_workbook(file).active[2]]

        # With no engine at all, the sheet can only be the one that was asked for ahead.
        page.add_init_script("if (/sheet/.test(location)) Worker.prototype.postMessage = () => {}")
        page.get_by_role("button", name="Printable sheet").click()
        page.wait_for_url(re.compile("/club/poker/sheet/"))
        expect(fresh(page)).to_contain_text("£333.34")

        # A stored link has no slash before its #, and the site's own links have one.
        page.goto(f"{host.url}bubble{LINK}")
        shown = fresh(page).inner_text()
        assert fresh(phone(f"/bubble/#{urlsplit(page.url).fragment}")).inner_text() == shown
        for one in PAGES.values():
            page.goto(host.url + one.path[1:])
            expect(page).to_have_title(re.compile(re.escape(one.title)))
        page.goto(f"{host.url}clock/")
        page.get_by_role("button", name="Add entry").click()
        expect(page.locator("#board")).to_contain_text("1 of 1")
        expect(page.locator("#time")).to_have_text("20:00")


def test_an_evicted_file_is_noticed_and_saved_again(browser):
    evict = """async () => {
      const cache = await caches.open((await caches.keys())[0]);
      const file = (await cache.keys()).find(({ url }) => url.endsWith("/clock/"));
      return cache.delete(file);
    }"""
    with visiting(browser) as (page, host):
        page.goto(host.url + LINK)
        saved(page)
        assert page.evaluate(evict)
        host.refuses = lambda path: True
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(page.locator("#saved")).to_contain_text("Not saved")

        host.asked.clear()
        host.refuses = lambda path: False
        page.evaluate("dispatchEvent(new Event('online'))")
        saved(page)
        assert {path for path in host.asked if "service-worker" not in path} == {
            "/club/poker/clock/"
        }
        host.refuses = lambda path: True
        page.goto(f"{host.url}clock/")
        expect(page.locator("#time")).to_be_attached()


def test_every_view_is_compared():
    assert {view for view, _ in REQUESTS} == VIEWS.keys() - {"preflop"}


@pytest.mark.parametrize(("view", "asked"), REQUESTS)
def test_the_figures_are_the_servers(engine, client, view, asked):
    expected = served(client, view, asked)
    assert ("message" in expected) == ("lots" in str(asked.get("stacks"))), expected
    assert ask(engine, view, asked) == expected


def test_the_files_are_the_servers(engine, client):
    def cells(content):
        return [list(sheet.values) for sheet in openpyxl.load_workbook(io.BytesIO(content))]

    fetch = "async ([path, request]) => [...await (await server.post(path, request)).bytes()]"
    for path, read in (("deal.csv", bytes), ("deal.xlsx", cells)):
        ours = bytes(engine.evaluate(fetch, [path, THREE]))
        theirs = client.post(f"/page/{path}", json=THREE)
        assert theirs.status_code == 200
        assert read(ours) == read(theirs.content)


def test_locales_and_currencies_are_the_servers(engine, client):
    locales = [*sorted(localedata.locale_identifiers())[::25], "de-CH", "zh_TW", "iw", "no", "xx"]
    read, shown = set(), set()
    for locale in locales:
        request = {"stacks": "Al 1.500\nBo 2,500", "locale": locale}
        expected = served(client, "read", request)
        assert ask(engine, "read", request) == expected, locale
        if "stacks" in expected:
            read.add(locale)
    assert len(read) > len(locales) / 2
    for code in [*sorted(numbers.list_currencies())[::15], "CAD", "INR", "KWD", "ZZZ"]:
        request = THREE | {"currency": code}
        expected = served(client, "sheet", request)
        assert ask(engine, "sheet", request) == expected, code
        if "html" in expected:
            shown.add(code)
    assert shown >= {"CAD", "INR", "KWD"}


def test_heavy_work_names_the_server(engine):
    for view, request in [
        ("preflop", POSTING),
        ("review", {"text": NIGHT, "raises": True}),
        ("deal", POSTING | {"stacks": list(range(1000, 10_000, 1000)), "look_ahead": "auto"}),
    ]:
        reply = ask(engine, view, request)
        assert "icmkit serve" in reply["message"]
        assert "html" not in reply


def test_an_aborted_request_gives_way(engine):
    script = """async ([slow, quick]) => {
      const stop = new AbortController();
      const options = { signal: stop.signal, onProgress: () => stop.abort() };
      await Promise.all([server.ask("pushfold", slow, options), server.ask("review", {}, options)]);
      return server.ask("sheet", quick);
    }"""
    slow = BUBBLE | {"stacks": list(range(2000, 3000, 100)), "tolerance": 1e-9}
    ask(engine, "range", {"range": "AA"})
    workers = engine.workers
    assert "383.93" in engine.evaluate(script, [slow, THREE])["html"]
    assert engine.workers == workers


def test_the_form_works_before_the_engine_and_a_failed_load_is_tried_again(browser):
    with visiting(browser, service_workers="block") as (page, host):
        host.refuses = lambda path: "wasm" in path
        page.goto(host.url + LINK)
        page.get_by_label("Chips 1", exact=True).fill("3000")
        page.evaluate(TRANSPORT)
        assert ask(page, "sheet", THREE)["unreachable"]
        host.refuses = lambda path: False
        page.get_by_label("Chips 3", exact=True).fill("3000")
        expect(page.locator("#engine progress")).to_be_visible()
        expect(fresh(page)).to_contain_text("£333.34")
        expect(page.locator("#engine")).to_be_hidden()


def test_an_update_waits_for_the_open_deal(browser, tmp_path):
    with visiting(browser) as (page, host):
        page.goto(host.url + LINK)
        saved(page)
        old = build_of(page)
        host.folder = shutil.copytree(SITE, tmp_path / "next")
        (static,) = host.folder.glob("static-*")
        static.rename(static.with_name("static-next"))
        for path in [*host.folder.rglob("index.html"), host.folder / "service-worker.js"]:
            text = path.read_text(encoding="utf-8").replace(static.name, "static-next")
            path.write_text(text.replace(old, "next-build"), encoding="utf-8")
        os.utime(path, (2**31 - 1,) * 2)  # the host tells files apart by the second

        page.evaluate("async () => void (await navigator.serviceWorker.ready).update()")
        expect(page.locator("#saved")).to_contain_text("An update")
        page.reload()
        page.get_by_label("Chips 1", exact=True).fill("2000")
        expect(fresh(page)).to_contain_text("7,000")
        assert build_of(page) == old

        (waiting,) = [
            one for one in page.context.service_workers if one.evaluate("BUILD.id") != old
        ]
        context = page.context
        page.close()
        waiting.evaluate("""async () => {
          while ((await caches.keys()).length > 1) await new Promise((go) => setTimeout(go, 50));
        }""")
        host.refuses = lambda path: True
        page = context.new_page()
        page.goto(host.url + LINK)
        assert build_of(page) == "next-build"
        expect(fresh(page)).to_contain_text("£383.93")


def test_a_download_with_another_hash_is_refused(tmp_path):
    command = [sys.executable, "-c", "open('numpy.whl', 'w').write('other')"]
    with pytest.raises(BuildError, match=r"numpy 1 has the SHA-256 \w+, but pins.toml expects 00"):
        fetched("numpy", {"version": "1", "sha256": "00"}, command, tmp_path)
    assert list(tmp_path.iterdir()) == []
